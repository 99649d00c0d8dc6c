using System;

namespace Lockstep
{
    /// <summary>
    /// A point or a direction in the plane. Products and lengths use 128-bit intermediates, round once and saturate.
    /// </summary>
    [CompilerServices.SchemaType("ls_vec2")]
    public struct Vec2 : IEquatable<Vec2>
    {
        /// <summary>The first coordinate.</summary>
        public Fixed X;

        /// <summary>The second coordinate.</summary>
        public Fixed Y;

        /// <summary>Makes a vector from its coordinates.</summary>
        public Vec2(Fixed x, Fixed y)
        {
            X = x;
            Y = y;
        }

        /// <summary>The origin.</summary>
        public static Vec2 Zero => default;

        /// <summary>The sum, which wraps as an integer's does.</summary>
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        /// <summary>The difference, which wraps as an integer's does.</summary>
        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        /// <summary>The opposite vector.</summary>
        public static Vec2 operator -(Vec2 v) => new Vec2(-v.X, -v.Y);

        /// <summary>The vector times a number.</summary>
        public static Vec2 operator *(Vec2 v, Fixed s) => new Vec2(v.X * s, v.Y * s);

        /// <summary>The vector times a number.</summary>
        public static Vec2 operator *(Fixed s, Vec2 v) => v * s;

        /// <summary>The vector over a number.</summary>
        public static Vec2 operator /(Vec2 v, Fixed s) => new Vec2(v.X / s, v.Y / s);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Vec2 a, Vec2 b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Vec2 a, Vec2 b) => !a.Equals(b);

        /// <summary>Interpolates each coordinate as <see cref="Fixed.Lerp"/> does.</summary>
        public static Vec2 Lerp(Vec2 a, Vec2 b, Fixed t) => new Vec2(Fixed.Lerp(a.X, b.X, t), Fixed.Lerp(a.Y, b.Y, t));

        /// <summary>The distance between two points.</summary>
        public static Fixed Distance(Vec2 a, Vec2 b) => Offset(b, a).Length();

        /// <summary>Moves by at most step toward a target, without passing it.</summary>
        public static Vec2 MoveToward(Vec2 from, Vec2 to, Fixed step) => from + Offset(from, to).ClampLength(step);

        /// <summary>The dot product.</summary>
        public static Fixed Dot(Vec2 a, Vec2 b) => Wide.Dot(a.X, b.X, a.Y, b.Y);

        /// <summary>The cross product, which is positive if b lies counterclockwise of a.</summary>
        public static Fixed Cross(Vec2 a, Vec2 b) => Wide.Cross(a.X, b.Y, a.Y, b.X);

        /// <summary>The length.</summary>
        public readonly Fixed Length() => Fixed.Saturate(Squares().Sqrt(), 0);

        /// <summary>
        /// The squared length, which saturates from a length of 46,341. To compare distances, use <see cref="Within"/>.
        /// </summary>
        public readonly Fixed LengthSquared() => Dot(this, this);

        /// <summary>Whether another point is at most radius away. It is exact at any scale, and takes no root.</summary>
        public readonly bool Within(Vec2 other, Fixed radius)
        {
            ulong reach = radius.Magnitude;
            bool inBox = Fixed.Gap(X, other.X) <= reach && Fixed.Gap(Y, other.Y) <= reach;
            return radius >= 0 && inBox && !(this - other).Squares().IsAbove(Wide.Square(radius));
        }

        /// <summary>The same direction with length 1, however long or short the vector is. Zero stays zero.</summary>
        public readonly Vec2 Normalized() => WithLength(Fixed.One);

        /// <summary>The vector, shortened to a limit if it is longer. A negative limit counts as 0.</summary>
        public readonly Vec2 ClampLength(Fixed limit) => Within(Zero, limit) ? this : WithLength(Fixed.Max(limit, 0));

        /// <summary>The vector turned a quarter, from +X toward +Y.</summary>
        public readonly Vec2 Perpendicular() => new Vec2(-Y, X);

        /// <summary>The angle from +X, from -π to π.</summary>
        public readonly Fixed Angle() => Fixed.Atan2(Y, X);

        /// <inheritdoc/>
        public readonly bool Equals(Vec2 other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec2 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => X.GetHashCode() * 31 + Y.GetHashCode();

        /// <summary>The fields in parentheses.</summary>
        public override readonly string ToString() => $"({X}, {Y})";

        internal readonly Wide Squares() => Wide.Square(X) + Wide.Square(Y);

        internal readonly Vec2 WithLength(Fixed length)
        {
            ulong all = X.Magnitude | Y.Magnitude;
            var v = new Vec2(X.Rescale(all), Y.Rescale(all));
            Fixed old = v.Length();
            return new Vec2(Fixed.MulDiv(v.X, length, old), Fixed.MulDiv(v.Y, length, old));
        }

        private static Vec2 Offset(Vec2 from, Vec2 to) => new Vec2(Fixed.SubSat(to.X, from.X), Fixed.SubSat(to.Y, from.Y));
    }
}
