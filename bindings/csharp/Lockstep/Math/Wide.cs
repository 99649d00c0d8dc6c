using System;
using System.Runtime.CompilerServices;

namespace Lockstep
{
    /// <summary>
    /// A 128-bit integer, which holds a product of two <see cref="Fixed"/> exactly, with 64 fraction bits.
    /// Wherever a sign is passed, it is 0, or -1 for a negative number.
    /// </summary>
    internal readonly struct Wide
    {
        public readonly ulong Hi, Lo;

        public Wide(ulong hi, ulong lo)
        {
            Hi = hi;
            Lo = lo;
        }

        public static Wide operator +(Wide a, Wide b)
        {
            ulong lo = a.Lo + b.Lo;
            return new Wide(a.Hi + b.Hi + (lo < a.Lo ? 1UL : 0UL), lo);
        }

        public static Wide operator +(Wide a, ulong b) => a + new Wide(0, b);

        public static Wide operator -(Wide a, Wide b) => new Wide(a.Hi - b.Hi - (a.Lo < b.Lo ? 1UL : 0UL), a.Lo - b.Lo);

        public static Wide operator -(Wide a) => default(Wide) - a;

        /// <summary>The product of unsigned numbers.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Wide Multiply(ulong a, ulong b)
        {
            ulong aLow = (uint)a, aHigh = a >> 32, bLow = (uint)b, bHigh = b >> 32;
            ulong first = aHigh * bLow + (aLow * bLow >> 32);
            ulong second = aLow * bHigh + (uint)first;
            return new Wide(aHigh * bHigh + (first >> 32) + (second >> 32), a * b);
        }

        /// <summary>Multiplies by a fraction of 64 bits, rounding down.</summary>
        public static ulong MulHigh(ulong a, ulong b) => Multiply(a, b).Hi;

        /// <summary>The product in two's complement.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Wide Product(Fixed a, Fixed b)
        {
            Wide w = Multiply((ulong)a.Raw, (ulong)b.Raw);
            return new Wide(w.Hi - (ulong)((a.Sign63 & b.Raw) + (b.Sign63 & a.Raw)), w.Lo);
        }

        public static Wide Square(Fixed a) => Product(a, a);

        /// <summary>a×b + c×d with one rounding.</summary>
        public static Fixed Dot(Fixed a, Fixed b, Fixed c, Fixed d)
        {
            Wide w = Product(a, b) + Product(c, d);
            bool overflowed = w.Hi == 1UL << 63 && w.Lo == 0;
            return overflowed ? Fixed.MaxValue : w.Round();
        }

        /// <summary>a×b - c×d with one rounding.</summary>
        public static Fixed Cross(Fixed a, Fixed b, Fixed c, Fixed d) => (Product(a, b) - Product(c, d)).Round();

        /// <summary>The zeros above the top bit of a number that is not zero.</summary>
        public static int LeadingZeros(ulong a)
        {
            int zeros = 0;
            for (int width = 32; width > 0; width >>= 1)
            {
                if (a >> (64 - width) == 0)
                {
                    zeros += width;
                    a <<= width;
                }
            }
            return zeros;
        }

        /// <summary>a/2ⁿ rounded to nearest with ties up, for n from 1 to 64.</summary>
        public static ulong ShiftRound(ulong a, int n)
        {
            ulong halves = a >> (n - 1);
            return (halves >> 1) + (halves & 1);
        }

        /// <summary>Compares unsigned values.</summary>
        public bool IsAbove(Wide other) => Hi != other.Hi ? Hi > other.Hi : Lo > other.Lo;

        /// <summary>The number nearest to a signed value, with ties away from zero, saturated.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Fixed Round()
        {
            long sign = (long)Hi >> 63;
            Wide w = this + (ulong)((1L << 31) + sign);
            if ((long)w.Hi != (int)w.Hi)
            {
                return Fixed.WithSign(long.MaxValue, sign);
            }
            return Fixed.AtLeastMin((long)(w.Hi << 32 | w.Lo >> 32));
        }

        /// <summary>An unsigned value over a divisor, with ties away from zero, saturated, and given a sign.</summary>
        public Fixed Quotient(ulong divisor, long sign)
        {
            Wide w = this + divisor / 2;
            if (w.Hi >= divisor)
            {
                return (w.Hi | w.Lo) == 0 ? default : Fixed.WithSign(long.MaxValue, sign);
            }
            return Fixed.Saturate(w.Divide(divisor), sign);
        }

        /// <summary>Long division in digits of 32 bits, rounding down. Hi must be below the divisor.</summary>
        public ulong Divide(ulong divisor)
        {
            if (Hi == 0)
            {
                return Lo / divisor;
            }
            int shift = LeadingZeros(divisor);
            divisor <<= shift;
            ulong rest = Hi << shift | Lo >> 1 >> (63 - shift), low = Lo << shift;
            ulong upper = NextDigit(ref rest, low >> 32, divisor);
            return upper << 32 | NextDigit(ref rest, (uint)low, divisor);
        }

        /// <summary>The integer nearest to the root of an unsigned value of at most 3×2¹²⁶.</summary>
        public ulong Sqrt()
        {
            // A float only proposes the root. Integers decide, so no bit depends on how the CPU rounds.
            ulong root = (ulong)Math.Sqrt(Hi * 18446744073709551616.0 + Lo);
            if (root >= 1UL << 48)
            {
                // One step of Newton's method gives the floor of the root or the integer above it.
                ulong other = Divide(root);
                root = (root & other) + ((root ^ other) >> 1);
            }
            return IsAbove(Multiply(root, root + 1)) ? root + 1 : root;
        }

        private static ulong NextDigit(ref ulong rest, ulong broughtDown, ulong divisor)
        {
            ulong top = divisor >> 32, digit = rest / top, spare = rest - digit * top;
            while (spare >> 32 == 0 && (digit >> 32 != 0 || digit * (uint)divisor > (spare << 32 | broughtDown)))
            {
                digit--;
                spare += top;
            }
            rest = (rest << 32 | broughtDown) - digit * divisor;
            return digit;
        }
    }

    /// <summary>Adds signed products without overflow, however large they are.</summary>
    internal readonly struct ProductSum
    {
        private readonly Wide low;
        private readonly long top; // bits 128 and up

        private ProductSum(Wide low, long top)
        {
            this.low = low;
            this.top = top;
        }

        public static ProductSum Of(Fixed a, Fixed b) => default(ProductSum).Plus(a, b);

        public ProductSum Plus(Fixed a, Fixed b) => Add(Wide.Product(a, b));

        public ProductSum Minus(Fixed a, Fixed b) => Add(-Wide.Product(a, b));

        public Fixed Round() => top == (long)low.Hi >> 63 ? low.Round() : Fixed.WithSign(long.MaxValue, top >> 63);

        private ProductSum Add(Wide w)
        {
            Wide sum = low + w;
            return new ProductSum(sum, top + ((long)w.Hi >> 63) + (low.IsAbove(sum) ? 1 : 0));
        }
    }
}
