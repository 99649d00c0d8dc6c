using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Lockstep.Kit
{
    /// <summary>
    /// A list inside one of the kit's structs. Assign it an array or a span, which it copies. It lasts until the
    /// present method of the game returns.
    /// </summary>
    /// <typeparam name="T">The type of the items.</typeparam>
    [StructLayout(LayoutKind.Sequential)]
    public readonly unsafe struct KitList<T> where T : unmanaged
    {
        private readonly IntPtr items;
        private readonly int count;
        private readonly int round; // in which it was copied, or 0 if the memory is another's

        internal KitList(T* items, int count, int round = 0)
        {
            this.items = (IntPtr)items;
            this.count = count;
            this.round = round;
        }

        /// <summary>The items.</summary>
        public ReadOnlySpan<T> Span
        {
            get
            {
                Check();
                return new ReadOnlySpan<T>((void*)items, count);
            }
        }

        /// <summary>Copies the items of a span.</summary>
        public static implicit operator KitList<T>(ReadOnlySpan<T> source)
        {
            var copy = (T*)KitCalls.Allocate(checked(source.Length * sizeof(T)));
            source.CopyTo(new Span<T>(copy, source.Length));
            return new KitList<T>(copy, source.Length, KitCalls.Round);
        }

        /// <summary>Copies the items of an array.</summary>
        public static implicit operator KitList<T>(T[] source) => new ReadOnlySpan<T>(source);

        internal void Check()
        {
            if (round != 0 && round != KitCalls.Round)
            {
                throw new InvalidOperationException("A list in one of the kit's structs was made in an earlier call of the game. Make it where it is used.");
            }
        }
    }

    /// <summary>A string inside one of the kit's structs. It lasts as a <see cref="KitList{T}"/> does.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct KitText
    {
        private readonly KitList<byte> bytes;

        private KitText(KitList<byte> bytes) => this.bytes = bytes;

        /// <summary>Copies a string.</summary>
        public static implicit operator KitText(string text) => new KitText(Encoding.UTF8.GetBytes(text));

        /// <inheritdoc/>
        public override string ToString() => Encoding.UTF8.GetString(bytes.Span);

        internal void Check() => bytes.Check();
    }
}
