using System;

namespace Lockstep
{
    /// <summary>
    /// A compact number with 16 integer and 16 fraction bits, for large columns and for inputs: Go's <c>fixed.Num32</c>.
    /// It follows the rules of <see cref="Fixed"/>, and converts to it for other functions.
    /// </summary>
    [CompilerServices.SchemaType("ls_fixed32")]
    public readonly struct Fixed32 : IEquatable<Fixed32>, IComparable<Fixed32>
    {
        /// <summary>The value times 2¹⁶.</summary>
        public readonly int Raw;

        private Fixed32(int raw) => Raw = raw;

        /// <summary>The number 1.</summary>
        public static Fixed32 One => new Fixed32(1 << 16);

        /// <summary>Where results saturate, just below 32,768.</summary>
        public static Fixed32 MaxValue => new Fixed32(int.MaxValue);

        /// <summary>The negation of <see cref="MaxValue"/>.</summary>
        public static Fixed32 MinValue => new Fixed32(-int.MaxValue);

        /// <summary>Widens a number exactly.</summary>
        public static implicit operator Fixed(Fixed32 a) => Fixed.FromRaw((long)a.Raw << 16);

        /// <summary>Narrows a number, rounded to nearest and saturated.</summary>
        public static explicit operator Fixed32(Fixed a) => Saturate(Fixed.WithSign((long)Wide.ShiftRound(a.Magnitude, 16), a.Sign63).Raw);

        /// <summary>Converts a whole number, saturated.</summary>
        public static explicit operator Fixed32(int whole) => Saturate((long)whole << 16);

        /// <summary>The same value as a double, for drawing.</summary>
        public static explicit operator double(Fixed32 a) => a.Raw / 65536.0;

        /// <summary>The nearest float, for drawing.</summary>
        public static explicit operator float(Fixed32 a) => (float)(double)a;

        /// <summary>The sum, which wraps as an integer's does.</summary>
        public static Fixed32 operator +(Fixed32 a, Fixed32 b) => new Fixed32(a.Raw + b.Raw);

        /// <summary>The difference, which wraps as an integer's does.</summary>
        public static Fixed32 operator -(Fixed32 a, Fixed32 b) => new Fixed32(a.Raw - b.Raw);

        /// <summary>The negation.</summary>
        public static Fixed32 operator -(Fixed32 a) => new Fixed32(-a.Raw);

        /// <summary>The product.</summary>
        public static Fixed32 operator *(Fixed32 a, Fixed32 b)
        {
            long exact = (long)a.Raw * b.Raw;
            return Saturate((exact + (1 << 15) + (exact >> 63)) >> 16);
        }

        /// <summary>The quotient. Dividing by zero saturates by the sign of a, and 0/0 is 0.</summary>
        public static Fixed32 operator /(Fixed32 a, Fixed32 b)
        {
            if (b.Raw == 0)
            {
                return new Fixed32(int.MaxValue * Math.Sign(a.Raw));
            }
            long divisor = Math.Abs((long)b.Raw), size = ((Math.Abs((long)a.Raw) << 16) + divisor / 2) / divisor;
            return Saturate((a.Raw ^ b.Raw) < 0 ? -size : size);
        }

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Fixed32 a, Fixed32 b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Fixed32 a, Fixed32 b) => !a.Equals(b);

        /// <summary>Whether a is less than b.</summary>
        public static bool operator <(Fixed32 a, Fixed32 b) => a.Raw < b.Raw;

        /// <summary>Whether a is greater than b.</summary>
        public static bool operator >(Fixed32 a, Fixed32 b) => a.Raw > b.Raw;

        /// <summary>Whether a is at most b.</summary>
        public static bool operator <=(Fixed32 a, Fixed32 b) => a.Raw <= b.Raw;

        /// <summary>Whether a is at least b.</summary>
        public static bool operator >=(Fixed32 a, Fixed32 b) => a.Raw >= b.Raw;

        /// <summary>The number whose <see cref="Raw"/> is given.</summary>
        public static Fixed32 FromRaw(int raw) => new Fixed32(raw);

        /// <summary>The absolute value.</summary>
        public static Fixed32 Abs(Fixed32 a) => Saturate(Math.Abs((long)a.Raw));

        /// <summary>The square root. A negative x gives 0.</summary>
        public static Fixed32 Sqrt(Fixed32 x) => new Fixed32((int)new Wide(0, (ulong)Math.Max(x.Raw, 0) << 16).Sqrt());

        /// <inheritdoc/>
        public bool Equals(Fixed32 other) => Raw == other.Raw;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Fixed32 other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Raw.GetHashCode();

        /// <inheritdoc/>
        public int CompareTo(Fixed32 other) => Raw.CompareTo(other.Raw);

        /// <summary>The shortest decimal that reads back as this number.</summary>
        public override string ToString() => ((Fixed)this).Shortest(16);

        private static Fixed32 Saturate(long raw) => new Fixed32((int)Math.Clamp(raw, -int.MaxValue, int.MaxValue));
    }
}
