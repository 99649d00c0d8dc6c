using System;
using System.Text;

namespace Lockstep
{
    /// <summary>
    /// Random numbers that every peer draws alike, and the same as Go's <c>rng.Stream</c>. Keep one in the state, and a
    /// rollback rewinds it. It is a struct, so a copy repeats the draws of the original: pass it by <c>ref</c>.
    /// </summary>
    /// <remarks>
    /// The generator is xoshiro256** by David Blackman and Sebastiano Vigna, seeded by SplitMix64. It is not
    /// cryptographic. No draw is biased, and none throws. The default value is the same as <c>new Rng(0)</c>.
    /// </remarks>
    [CompilerServices.SchemaType("ls_rng")]
    public struct Rng
    {
        internal const ulong Golden = 0x9e3779b97f4a7c15;

        private ulong a, b, c, d;

        /// <summary>The stream that a match's seed has under a name. Streams with different names are independent.</summary>
        public Rng(ulong seed, string name = "")
        {
            seed = Absorb(seed, name);
            a = Mix(seed + Golden);
            b = Mix(seed + unchecked(2 * Golden));
            c = Mix(seed + unchecked(3 * Golden));
            d = Mix(seed + unchecked(4 * Golden));
        }

        /// <summary>The next 64 bits. Every other draw is built on it.</summary>
        public ulong NextUInt64()
        {
            if ((a | b | c | d) == 0) // the generator's one fixed point
            {
                this = new Rng(0);
            }
            ulong result = RotateLeft(b * 5, 7) * 9, shifted = b << 17;
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = RotateLeft(d, 45);
            return result;
        }

        /// <summary>A number below a bound. A bound of 0 gives 0, and draws nothing.</summary>
        public ulong NextUInt64(ulong bound)
        {
            // Lemire's method: scale a draw to the range, and reject those that would make some results likelier.
            while (bound != 0)
            {
                Wide scaled = Wide.Multiply(NextUInt64(), bound);
                if (scaled.Lo >= bound || scaled.Lo >= (0 - bound) % bound)
                {
                    return scaled.Hi;
                }
            }
            return 0;
        }

        /// <summary>A number that is at least 0 and below a bound. A bound of 0 or less gives 0, and draws nothing.</summary>
        public int Next(int bound) => Next(0, bound);

        /// <summary>A number that is at least low and below high. An empty range gives low, and draws nothing.</summary>
        public int Next(int low, int high) => (int)NextFixed(Fixed.FromRaw(low), Fixed.FromRaw(high)).Raw;

        /// <summary>A number that is at least 0 and below 1.</summary>
        public Fixed NextFixed() => Fixed.FromRaw((long)(NextUInt64() >> 32));

        /// <summary>A number that is at least low and below high. An empty range gives low, and draws nothing.</summary>
        public Fixed NextFixed(Fixed low, Fixed high) => low + Fixed.FromRaw((long)NextUInt64(Fixed.Gap(Fixed.Max(high, low), low)));

        /// <summary>True half of the time.</summary>
        public bool NextBool() => NextUInt64() >> 63 == 1;

        /// <summary>True with a probability: never at 0, and always at 1. It draws once in every case.</summary>
        public bool Chance(Fixed probability) => NextFixed() < probability;

        /// <summary>A vector of length 1, with every angle equally likely.</summary>
        public Vec2 Direction()
        {
            (Fixed sin, Fixed cos) = Fixed.SinCos(NextFixed(0, Fixed.TwoPi));
            return new Vec2(cos, sin);
        }

        /// <summary>A point spread evenly over a disc about the origin.</summary>
        public Vec2 InDisc(Fixed radius)
        {
            while (true)
            {
                var point = new Vec2(NextFixed(-1, 1), NextFixed(-1, 1));
                if (point.Within(Vec2.Zero, 1))
                {
                    return point * radius;
                }
            }
        }

        /// <summary>Puts items in a random order, with every order equally likely.</summary>
        public void Shuffle<T>(Span<T> items)
        {
            for (int i = items.Length - 1; i > 0; i--)
            {
                int j = Next(i + 1);
                (items[i], items[j]) = (items[j], items[i]);
            }
        }

        /// <summary>
        /// An index, with a probability in proportion to its weight. A negative weight counts as 0. If no weight is
        /// positive, or they add up to 2⁶⁴ or more, it gives -1 and draws nothing.
        /// </summary>
        public int Weighted(ReadOnlySpan<long> weights)
        {
            Wide total = default;
            foreach (long weight in weights)
            {
                total += (ulong)Math.Max(weight, 0);
            }
            if (total.Hi != 0 || total.Lo == 0)
            {
                return -1;
            }
            int index = 0;
            for (ulong rest = NextUInt64(total.Lo); rest >= (ulong)Math.Max(weights[index], 0); index++)
            {
                rest -= (ulong)Math.Max(weights[index], 0);
            }
            return index;
        }

        internal static ulong Mix(ulong x)
        {
            x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
            x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
            return x ^ (x >> 31);
        }

        internal static ulong Absorb(ulong seed, string name)
        {
            if (name.Length == 0)
            {
                return seed;
            }
            int size = Encoding.UTF8.GetByteCount(name);
            Span<byte> bytes = size <= 256 ? stackalloc byte[size] : new byte[size];
            Encoding.UTF8.GetBytes(name, bytes);
            foreach (byte next in bytes)
            {
                seed = Mix(seed + Golden) ^ next;
            }
            return Mix(seed);
        }

        private static ulong RotateLeft(ulong x, int bits) => x << bits | x >> (64 - bits);
    }

    /// <summary>
    /// Gives random numbers that depend on the tick and the entity alone, and not on what was drawn before.
    /// </summary>
    public readonly struct RngKey
    {
        private readonly ulong hash;

        /// <summary>
        /// The key that a match's seed has under a name. It is independent of the stream with the same name.
        /// </summary>
        public RngKey(ulong seed, string name = "") => hash = Rng.Mix(~Rng.Absorb(seed, name));

        /// <summary>A fresh stream for one entity on one tick. Draw from it as often as needed, and throw it away.</summary>
        public Rng At(ulong tick, ulong entity) => new Rng(Rng.Mix(Rng.Mix(hash + tick * Rng.Golden) + entity * Rng.Golden));
    }
}
