using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Lockstep
{
    /// <summary>Converts text to and from the library's, which is UTF-8 and ends in a zero.</summary>
    internal static unsafe class Utf8
    {
        /// <summary>
        /// The stack that a caller of <see cref="Encode"/> sets aside, so that names and paths allocate nothing.
        /// </summary>
        public const int StackBytes = 256;

        public static Span<byte> Encode(string text, Span<byte> room = default)
        {
            if (text.IndexOf('\0') >= 0)
            {
                throw new ArgumentException("The text holds a zero character, which would cut it short.");
            }
            int size = Encoding.UTF8.GetByteCount(text);
            room = size < room.Length ? room : new byte[size + 1];
            Encoding.UTF8.GetBytes(text, room);
            room[size] = 0;
            return room;
        }

        public static string Decode(byte* text) => text == null ? "" : Encoding.UTF8.GetString(Bytes(text));

        public static ReadOnlySpan<byte> Bytes(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return new ReadOnlySpan<byte>(text, length);
        }
    }

    /// <summary>Decodes texts that recur, such as the kinds of effects, without allocating each time.</summary>
    internal sealed unsafe class TextCache
    {
        private const int MostTexts = 4096;

        private readonly Dictionary<ulong, (byte[] Bytes, string Text)> known = new Dictionary<ulong, (byte[], string)>();

        public string Decode(byte* text)
        {
            ReadOnlySpan<byte> bytes = Utf8.Bytes(text);
            ulong hash = 0;
            foreach (byte next in bytes)
            {
                hash = Rng.Mix(hash + next);
            }
            if (known.TryGetValue(hash, out (byte[] Bytes, string Text) entry) && bytes.SequenceEqual(entry.Bytes))
            {
                return entry.Text;
            }
            if (known.Count == MostTexts)
            {
                known.Clear();
            }
            known[hash] = (bytes.ToArray(), Encoding.UTF8.GetString(bytes));
            return known[hash].Text;
        }
    }

    /// <summary>Unmanaged copies of a call's arguments, freed together.</summary>
    internal sealed unsafe class Arguments : IDisposable
    {
        private readonly List<IntPtr> blocks = new List<IntPtr>();

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(items.Length * sizeof(T) + 1);
            blocks.Add(block);
            items.CopyTo(new Span<T>((void*)block, items.Length));
            return (T*)block;
        }

        public byte* Text(string text) => Copy<byte>(Utf8.Encode(text));

        public void Dispose() => blocks.ForEach(Marshal.FreeHGlobal);
    }
}
