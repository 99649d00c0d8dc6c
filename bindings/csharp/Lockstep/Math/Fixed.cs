using System;
using System.Runtime.CompilerServices;

namespace Lockstep
{
    /// <summary>
    /// A number with 32 integer and 32 fraction bits, which gives the same bits on every CPU and runtime, and the same
    /// as Go's <c>fixed.Num</c>.
    /// </summary>
    /// <remarks>
    /// An ulp is one unit in the last place, 2⁻³². Products, quotients and roots are rounded to nearest, with ties away
    /// from zero. A result that doesn't fit saturates; only + and - wrap. No calculation throws, and there is no NaN.
    /// </remarks>
    /// <example><code>Fixed speed = 3, drag = Fixed.Ratio(1, 10), gravity = (Fixed)9.81m;</code></example>
    [CompilerServices.SchemaType("ls_fixed")]
    public readonly partial struct Fixed : IEquatable<Fixed>, IComparable<Fixed>
    {
        private const long OneRaw = 1L << 32, FractionMask = OneRaw - 1;
        private const double Scale = OneRaw;

        /// <summary>The value times 2³².</summary>
        public readonly long Raw;

        private Fixed(long raw) => Raw = raw;

        /// <summary>The number 0.</summary>
        public static Fixed Zero => default;

        /// <summary>The number 1.</summary>
        public static Fixed One => new Fixed(OneRaw);

        /// <summary>The number 0.5.</summary>
        public static Fixed Half => new Fixed(OneRaw / 2);

        /// <summary>One ulp, the least positive number.</summary>
        public static Fixed Epsilon => new Fixed(1);

        /// <summary>Where results saturate, just below 2³¹.</summary>
        public static Fixed MaxValue => new Fixed(long.MaxValue);

        /// <summary>The negation of <see cref="MaxValue"/>, so negating a result is always safe.</summary>
        public static Fixed MinValue => new Fixed(-long.MaxValue);

        /// <summary>The number nearest to π.</summary>
        public static Fixed Pi => new Fixed(13493037705);

        /// <summary>The number nearest to 2π.</summary>
        public static Fixed TwoPi => new Fixed(26986075409);

        /// <summary>The number nearest to π/2.</summary>
        public static Fixed HalfPi => new Fixed(6746518852);

        /// <summary>The number nearest to e.</summary>
        public static Fixed E => new Fixed(11674931555);

        internal long Sign63 => Raw >> 63;

        internal ulong Magnitude => (ulong)((Raw ^ Sign63) - Sign63);

        /// <summary>Converts a whole number.</summary>
        public static implicit operator Fixed(int whole) => AtLeastMin((long)whole << 32);

        /// <summary>Converts a literal such as <c>0.25m</c> to the nearest number, saturated. No float is involved.</summary>
        public static explicit operator Fixed(decimal value)
        {
            const decimal limit = 2147483648m;
            decimal size = Math.Round(Math.Min(Math.Abs(value), limit) * OneRaw, MidpointRounding.AwayFromZero);
            return Saturate((ulong)size, value < 0 ? -1 : 0);
        }

        /// <summary>The nearest double, for drawing.</summary>
        public static explicit operator double(Fixed a) => a.Raw / Scale;

        /// <summary>The nearest float, for drawing.</summary>
        public static explicit operator float(Fixed a) => (float)(double)a;

        /// <summary>The sum, which wraps as an integer's does.</summary>
        public static Fixed operator +(Fixed a, Fixed b) => new Fixed(a.Raw + b.Raw);

        /// <summary>The difference, which wraps as an integer's does.</summary>
        public static Fixed operator -(Fixed a, Fixed b) => new Fixed(a.Raw - b.Raw);

        /// <summary>The negation.</summary>
        public static Fixed operator -(Fixed a) => new Fixed(-a.Raw);

        /// <summary>The product.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Fixed operator *(Fixed a, Fixed b) => Wide.Product(a, b).Round();

        /// <summary>The quotient. Dividing by zero saturates by the sign of a, and 0/0 is 0.</summary>
        public static Fixed operator /(Fixed a, Fixed b) => Divide(a.Magnitude, b.Magnitude, a.Sign63 ^ b.Sign63);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Fixed a, Fixed b) => a.Raw == b.Raw;

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Fixed a, Fixed b) => a.Raw != b.Raw;

        /// <summary>Whether a is less than b.</summary>
        public static bool operator <(Fixed a, Fixed b) => a.Raw < b.Raw;

        /// <summary>Whether a is greater than b.</summary>
        public static bool operator >(Fixed a, Fixed b) => a.Raw > b.Raw;

        /// <summary>Whether a is at most b.</summary>
        public static bool operator <=(Fixed a, Fixed b) => a.Raw <= b.Raw;

        /// <summary>Whether a is at least b.</summary>
        public static bool operator >=(Fixed a, Fixed b) => a.Raw >= b.Raw;

        /// <summary>The number whose <see cref="Raw"/> is given.</summary>
        public static Fixed FromRaw(long raw) => new Fixed(raw);

        /// <summary>The quotient of two whole numbers.</summary>
        public static Fixed Ratio(int numerator, int denominator) => new Fixed(numerator) / new Fixed(denominator);

        /// <summary>
        /// The nearest number, saturated, or 0 for NaN. The conversion is deterministic, but a computed float is not: let
        /// one peer convert it, and send the result as an input or a command.
        /// </summary>
        public static Fixed FromDouble(double value)
        {
            double size = Math.Abs(value) * Scale;
            if (double.IsNaN(size))
            {
                return Zero;
            }
            long sign = value < 0 ? -1 : 0;
            if (size >= 9223372036854775808.0)
            {
                return WithSign(long.MaxValue, sign);
            }
            long whole = (long)size;
            return WithSign(size - whole >= 0.5 ? whole + 1 : whole, sign);
        }

        /// <summary>a×b/c with one rounding, even where a×b alone would saturate.</summary>
        public static Fixed MulDiv(Fixed a, Fixed b, Fixed c) =>
            Wide.Multiply(a.Magnitude, b.Magnitude).Quotient(c.Magnitude, a.Sign63 ^ b.Sign63 ^ c.Sign63);

        /// <summary>The sum, saturated where + would wrap.</summary>
        public static Fixed AddSat(Fixed a, Fixed b)
        {
            long sum = a.Raw + b.Raw;
            return ((sum ^ a.Raw) & (sum ^ b.Raw)) < 0 ? WithSign(long.MaxValue, a.Sign63) : AtLeastMin(sum);
        }

        /// <summary>The difference, saturated where - would wrap.</summary>
        public static Fixed SubSat(Fixed a, Fixed b)
        {
            long difference = a.Raw - b.Raw;
            return ((a.Raw ^ b.Raw) & (difference ^ a.Raw)) < 0 ? WithSign(long.MaxValue, a.Sign63) : AtLeastMin(difference);
        }

        /// <summary>The absolute value.</summary>
        public static Fixed Abs(Fixed a) => Saturate(a.Magnitude, 0);

        /// <summary>-1, 0 or 1.</summary>
        public static int Sign(Fixed a) => Math.Sign(a.Raw);

        /// <summary>The lesser of two numbers.</summary>
        public static Fixed Min(Fixed a, Fixed b) => a < b ? a : b;

        /// <summary>The greater of two numbers.</summary>
        public static Fixed Max(Fixed a, Fixed b) => a > b ? a : b;

        /// <summary>Limits x to the range from low to high. If low is above high, the result is high.</summary>
        public static Fixed Clamp(Fixed x, Fixed low, Fixed high) => Min(Max(x, low), high);

        /// <summary>The greatest whole number that is at most a.</summary>
        public static Fixed Floor(Fixed a) => AtLeastMin(a.Raw & ~FractionMask);

        /// <summary>The same as an int, so that -0.5 lies in grid cell -1.</summary>
        public static int FloorToInt(Fixed a) => (int)(a.Raw >> 32);

        /// <summary>The least whole number that is at least a.</summary>
        public static Fixed Ceiling(Fixed a) => a.Raw > long.MaxValue - FractionMask ? MaxValue : Floor(new Fixed(a.Raw + FractionMask));

        /// <summary>a without its fraction, so rounded toward zero.</summary>
        public static Fixed Truncate(Fixed a) => AtLeastMin(a.Raw - a.Raw % OneRaw);

        /// <summary>The nearest whole number, with ties away from zero.</summary>
        public static Fixed Round(Fixed a) => Saturate((a.Magnitude + OneRaw / 2) >> 32 << 32, a.Sign63);

        /// <summary>How far a lies above the whole number below it: at least 0, and less than 1.</summary>
        public static Fixed Frac(Fixed a) => new Fixed(a.Raw & FractionMask);

        /// <summary>The multiple of step nearest to a. The sign of step is ignored, and a zero step gives a.</summary>
        public static Fixed Snap(Fixed a, Fixed step)
        {
            ulong size = step.Magnitude;
            return size == 0 ? a : Saturate((a.Magnitude + size / 2) / size * size, a.Sign63);
        }

        /// <summary>
        /// The exact remainder of a/b with the sign of b, so that an angle modulo 2π is never negative. A zero b gives 0.
        /// </summary>
        public static Fixed Mod(Fixed a, Fixed b)
        {
            if (b.Magnitude <= 1) // long.MinValue % -1 would throw
            {
                return Zero;
            }
            long remainder = a.Raw % b.Raw;
            return new Fixed(remainder != 0 && (remainder ^ b.Raw) < 0 ? remainder + b.Raw : remainder);
        }

        /// <summary>a + (b-a)×t with one rounding. It is exactly a at 0 and b at 1, and extrapolates outside them.</summary>
        public static Fixed Lerp(Fixed a, Fixed b, Fixed t) => (Wide.Product(b, t) - Wide.Product(a, t) + Wide.Product(a, One)).Round();

        /// <summary>The t at which <see cref="Lerp"/> gives x, or 0 if a equals b.</summary>
        public static Fixed InverseLerp(Fixed a, Fixed b, Fixed x) => a == b ? Zero : Divide(Gap(x, a), Gap(b, a), (x < a) != (b < a) ? -1 : 0);

        /// <summary>Rises from 0 at a to 1 at b along 3t² - 2t³, and is flat outside them.</summary>
        public static Fixed SmoothStep(Fixed a, Fixed b, Fixed x)
        {
            Fixed t = Clamp(InverseLerp(a, b, x), Zero, One);
            return Min(t * (t * (3 - t - t)), One);
        }

        /// <summary>Moves by at most step toward a target, without passing it. A negative step counts as 0.</summary>
        public static Fixed MoveToward(Fixed from, Fixed to, Fixed step)
        {
            step = Max(step, Zero);
            if (Gap(from, to) <= step.Magnitude)
            {
                return to;
            }
            return from < to ? from + step : from - step;
        }

        /// <summary>The square root. A negative x gives 0.</summary>
        public static Fixed Sqrt(Fixed x) => new Fixed((long)Wide.Product(Max(x, Zero), One).Sqrt());

        /// <summary>√(x² + y²). The squares cannot overflow.</summary>
        public static Fixed Hypot(Fixed x, Fixed y) => Saturate((Wide.Square(x) + Wide.Square(y)).Sqrt(), 0);

        /// <inheritdoc/>
        public bool Equals(Fixed other) => Raw == other.Raw;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Fixed other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (int)Raw ^ (int)(Raw >> 32);

        /// <inheritdoc/>
        public int CompareTo(Fixed other) => Raw.CompareTo(other.Raw);

        internal static Fixed WithSign(long raw, long sign) => new Fixed((raw ^ sign) - sign);

        internal static Fixed Saturate(ulong size, long sign) => WithSign((long)Math.Min(size, long.MaxValue), sign);

        internal static Fixed AtLeastMin(long raw) => new Fixed(raw == long.MinValue ? -long.MaxValue : raw);

        /// <summary>|a-b|, which may exceed <see cref="MaxValue"/>.</summary>
        internal static ulong Gap(Fixed a, Fixed b) => (ulong)(Max(a, b) - Min(a, b)).Raw;

        /// <summary>
        /// Multiplies by the power of two that gives 47 bits to all, the OR of the sizes of a vector's coordinates. That
        /// keeps the direction, and makes the length precise.
        /// </summary>
        internal Fixed Rescale(ulong all) => WithSign((long)(Magnitude << Wide.LeadingZeros(all) >> 17), Sign63);

        private static Fixed Divide(ulong size, ulong divisor, long sign) => new Wide(size >> 32, size << 32).Quotient(divisor, sign);
    }
}
