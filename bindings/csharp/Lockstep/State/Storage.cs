using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Lockstep.CompilerServices
{
    /// <summary>Says that the library knows a type under a name of its own.</summary>
    [AttributeUsage(AttributeTargets.Struct | AttributeTargets.Enum)]
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class SchemaTypeAttribute : Attribute
    {
        /// <summary>Gives the name.</summary>
        public SchemaTypeAttribute(string name)
        {
        }
    }

    /// <summary>
    /// The workings of generated arrays, lists and pools, so that a game needs no unsafe code. Only generated code should
    /// call it.
    /// </summary>
    /// <remarks>
    /// A place that is not in use is zero, so equal contents have equal hashes. A pool counts each slot's changes, and
    /// the count is odd while the slot is in use.
    /// </remarks>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static unsafe class Storage
    {
        /// <summary>The elements that start at a field.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
#if NET
        public static Span<T> Span<TBlock, T>(scoped in TBlock first, int length) where TBlock : unmanaged where T : unmanaged
#else
        public static Span<T> Span<TBlock, T>(in TBlock first, int length) where TBlock : unmanaged where T : unmanaged
#endif
        {
            // The span is a reference that the collector tracks, so it needs no pin once it is made.
            fixed (TBlock* start = &first)
            {
                return new Span<T>(start, length);
            }
        }

        /// <summary>A struct's size in memory.</summary>
        public static int SizeOf<T>() where T : unmanaged => sizeof(T);

        /// <summary>A struct to measure, which may be too large for the stack.</summary>
        public static ref T Sample<T>() where T : unmanaged => ref MemoryMarshal.Cast<byte, T>(new Span<byte>(new byte[sizeof(T)]))[0];

        /// <summary>
        /// A field's place in memory. <c>Marshal.OffsetOf</c> gives its place in a marshalled copy, which differs after a
        /// bool.
        /// </summary>
        public static int OffsetOf<TStruct, TField>(in TStruct whole, in TField field) where TStruct : unmanaged where TField : unmanaged
        {
            fixed (void* start = &whole, at = &field)
            {
                return (int)((byte*)at - (byte*)start);
            }
        }

        /// <summary>The error for a container that has no room.</summary>
        public static Exception Full(string name, int capacity) =>
            new InvalidOperationException($"{name} is full at {capacity} items. Raise its capacity, or check IsFull first.");

        /// <summary>Inserts into a list that has room.</summary>
        public static void Insert<T>(Span<T> items, ref int count, int index, T item)
        {
            items.Slice(index, count - index).CopyTo(items.Slice(index + 1));
            items[index] = item;
            count++;
        }

        /// <summary>Removes from a list, and closes the gap with the later items or with the last one.</summary>
        public static void RemoveAt<T>(Span<T> items, ref int count, int index, bool keepOrder) where T : unmanaged
        {
            items = items.Slice(0, count);
            if (keepOrder)
            {
                items.Slice(index).Slice(1).CopyTo(items.Slice(index));
            }
            else
            {
                items[index] = items[count - 1];
            }
            items[--count] = default;
        }

        /// <summary>The id of the item in a pool's slot, or none.</summary>
        public static Id IdAt(ReadOnlySpan<uint> generations, int slot)
        {
            uint changes = generations[slot];
            return (changes & 1) == 0 ? Id.None : new Id((ulong)(changes / 2 + 1) << 32 | (uint)slot);
        }

        /// <summary>Whether an id names an item of a pool.</summary>
        public static bool Contains(ReadOnlySpan<uint> generations, Id id) =>
            id != Id.None && (uint)id.Slot < (uint)generations.Length && IdAt(generations, id.Slot) == id;

        /// <summary>The slot of an item that must be in a pool.</summary>
        public static int SlotOf(ReadOnlySpan<uint> generations, Id id, string name) =>
            Contains(generations, id) ? id.Slot : throw new KeyNotFoundException($"{name} has no item {id}. Check Contains first.");

        /// <summary>Takes the lowest free slot of a pool that has room. Every slot below the cursor is in use.</summary>
        public static Id Take(Span<uint> generations, ref int count, ref int cursor)
        {
            while ((generations[cursor] & 1) == 1)
            {
                cursor++;
            }
            generations[cursor]++;
            count++;
            return IdAt(generations, cursor);
        }

        /// <summary>Removes an item from a pool, if it is there.</summary>
        public static bool Release<T>(Span<T> items, Span<uint> generations, ref int count, ref int cursor, Id id) where T : unmanaged
        {
            if (!Contains(generations, id))
            {
                return false;
            }
            items[id.Slot] = default;
            generations[id.Slot]++;
            count--;
            cursor = Math.Min(cursor, id.Slot);
            return true;
        }

        /// <summary>The ids of a pool's items.</summary>
        public static IdEnumerator Ids(ReadOnlySpan<uint> generations) => new IdEnumerator(generations);
    }
}
