using static Lockstep.Wide;

namespace Lockstep
{
    public readonly partial struct Fixed
    {
        private const ulong Ln2Q64 = 0xb17217f7d1cf79ac;
        private const ulong Log2EHi = 0x5c551d94ae0bf85d, Log2ELo = 0xdf43ff68348e9f44; // 126 fraction bits
        private const ulong Log2EMinusOneQ64 = Log2EHi << 2 | Log2ELo >> 62;

        /// <summary>The natural logarithm, within 0.51 ulp. Zero and negative numbers give <see cref="MinValue"/>.</summary>
        public static Fixed Log(Fixed x)
        {
            if (x.Raw <= 0)
            {
                return MinValue;
            }
            (long exponent, ulong logOfMantissa) = SplitLog(x);
            Wide whole = Multiply(new Fixed(exponent).Magnitude, Ln2Q64);
            return ((exponent < 0 ? -whole : whole) + logOfMantissa).Round();
        }

        /// <summary>
        /// The binary logarithm, exact for a power of two. Zero and negative numbers give <see cref="MinValue"/>.
        /// </summary>
        public static Fixed Log2(Fixed x) => x.Raw <= 0 ? MinValue : Log2Q64(x).Round();

        /// <summary>eˣ, within 1 ulp for results up to 10⁸.</summary>
        public static Fixed Exp(Fixed x)
        {
            ulong size = Clamp(x, -64, 64).Magnitude;
            Wide power = Multiply(size, Log2EHi) + MulHigh(size, Log2ELo);
            return Exp2(new Wide(power.Hi >> 30, power.Hi << 34 | power.Lo >> 30), x.Sign63);
        }

        /// <summary>
        /// xʸ. A whole number to a whole, positive power is exact. Anything to the power 0 is 1, and zero to a negative
        /// power is <see cref="MaxValue"/>. A negative x needs a whole y, and gives 0 otherwise.
        /// </summary>
        public static Fixed Pow(Fixed x, Fixed y)
        {
            if (y == Zero)
            {
                return One;
            }
            if (y == One)
            {
                return AtLeastMin(x.Raw);
            }
            if (x == Zero)
            {
                return y < Zero ? MaxValue : Zero;
            }
            if (y > Zero && Frac(x) == Zero && Frac(y) == Zero)
            {
                return WholePower(x, FloorToInt(y));
            }
            if (x < Zero)
            {
                return Frac(y) == Zero ? WithSign(Pow(Abs(x), y).Raw, -(FloorToInt(y) & 1)) : Zero;
            }
            Wide log = Log2Q64(x);
            long logSign = (long)log.Hi >> 63;
            log = logSign < 0 ? -log : log;

            // The product has 96 fraction bits, in three words.
            Wide lower = Multiply(log.Lo, y.Magnitude), upper = Multiply(log.Hi, y.Magnitude) + lower.Hi;
            return Exp2(new Wide(upper.Hi << 32 | upper.Lo >> 32, upper.Lo << 32 | lower.Lo >> 32), logSign ^ y.Sign63);
        }

        private static Fixed WholePower(Fixed factor, int exponent)
        {
            Fixed result = One;
            for (; exponent > 0; exponent >>= 1)
            {
                if ((exponent & 1) == 1)
                {
                    result *= factor;
                }
                factor *= factor;
            }
            return result;
        }

        // Writes a positive x as m×2^exponent with m from 1 to 2. With c the tabled value below m,
        // ln(m/c) = 2 atanh((m-c)/(m+c)).
        private static (long Exponent, ulong LogOfMantissaQ64) SplitLog(Fixed x)
        {
            int zeros = LeadingZeros(x.Magnitude);
            ulong mantissa = x.Magnitude << (zeros - 1), tabled = mantissa >> 58 << 58;
            ulong s = new Wide(2 * (mantissa - tabled), 0).Divide(mantissa + tabled), square = MulHigh(s, s);
            return (31 - zeros, Tables.LogQ64[(mantissa >> 58) & 15] + s + MulHigh(s, MulHigh(square, Horner(Tables.LogSeries, square))));
        }

        private static Wide Log2Q64(Fixed x)
        {
            (long exponent, ulong log) = SplitLog(x);
            return new Wide((ulong)exponent, log) + MulHigh(log, Log2EMinusOneQ64);
        }

        private static Fixed Exp2(Wide sizeQ64, long sign)
        {
            Wide power = sign < 0 ? -sizeQ64 : sizeQ64;
            long whole = (long)power.Hi;
            if (whole >= 31)
            {
                return MaxValue;
            }
            if (whole < -33)
            {
                return Zero;
            }
            ulong r = MulHigh(power.Lo, Ln2Q64);
            ulong mantissa = (1UL << 63) + ((r + MulHigh(r, MulHigh(r, Horner(Tables.ExpSeries, r)))) >> 1);
            return Saturate(ShiftRound(mantissa, (int)(31 - whole)), 0);
        }

        private static ulong Horner(ulong[] coefficients, ulong x)
        {
            ulong sum = 0;
            foreach (ulong coefficient in coefficients)
            {
                sum = coefficient + MulHigh(x, sum);
            }
            return sum;
        }
    }
}
