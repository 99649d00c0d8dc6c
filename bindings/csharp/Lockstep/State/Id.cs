using System;

namespace Lockstep
{
    /// <summary>
    /// Names one item of a pool. Once the item is removed, its id finds nothing, even if its slot is used again. The
    /// default value names no item.
    /// </summary>
    [CompilerServices.SchemaType("ls_id")]
    public readonly struct Id : IEquatable<Id>
    {
        /// <summary>The slot in the low 32 bits, and the generation in the high ones. It can be an effect's key.</summary>
        public readonly ulong Raw;

        /// <summary>The id whose <see cref="Raw"/> is given.</summary>
        public Id(ulong raw) => Raw = raw;

        /// <summary>The id of no item.</summary>
        public static Id None => default;

        /// <summary>The item's place in its pool, below the capacity. It suits an array of sprites.</summary>
        public int Slot => (int)Raw;

        /// <summary>How many items have had the slot, including this one.</summary>
        public uint Generation => (uint)(Raw >> 32);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Id a, Id b) => a.Raw == b.Raw;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Id a, Id b) => a.Raw != b.Raw;

        /// <inheritdoc/>
        public bool Equals(Id other) => Raw == other.Raw;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Id other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Slot ^ (int)(Generation << 16);

        /// <summary>The id as reports show it: "412v3" is the third item to have slot 412.</summary>
        public override string ToString() => Raw == 0 ? "none" : $"{Slot}v{Generation}";
    }

    /// <summary>
    /// Visits the ids of a pool's items, in order of slot. Removing items meanwhile is safe. An item that is added
    /// meanwhile is visited if its slot lies ahead.
    /// </summary>
    public ref struct IdEnumerator
    {
        private readonly ReadOnlySpan<uint> generations;
        private int next;

        internal IdEnumerator(ReadOnlySpan<uint> generations)
        {
            this.generations = generations;
            next = 0;
            Current = Id.None;
        }

        /// <summary>The present item's id.</summary>
        public Id Current { get; private set; }

        /// <summary>Moves to the next item, and returns false if there is none.</summary>
        public bool MoveNext()
        {
            while (next < generations.Length)
            {
                Current = CompilerServices.Storage.IdAt(generations, next++);
                if (Current != Id.None)
                {
                    return true;
                }
            }
            return false;
        }
    }
}
