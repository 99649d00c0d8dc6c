using System;

namespace Lockstep
{
    /// <summary>A point or a direction in space. It follows the rules of <see cref="Vec2"/>.</summary>
    [CompilerServices.SchemaType("ls_vec3")]
    public struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>The first coordinate.</summary>
        public Fixed X;

        /// <summary>The second coordinate.</summary>
        public Fixed Y;

        /// <summary>The third coordinate.</summary>
        public Fixed Z;

        /// <summary>Makes a vector from its coordinates.</summary>
        public Vec3(Fixed x, Fixed y, Fixed z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The origin.</summary>
        public static Vec3 Zero => default;

        /// <summary>The sum, which wraps as an integer's does.</summary>
        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The difference, which wraps as an integer's does.</summary>
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>The opposite vector.</summary>
        public static Vec3 operator -(Vec3 v) => new Vec3(-v.X, -v.Y, -v.Z);

        /// <summary>The vector times a number.</summary>
        public static Vec3 operator *(Vec3 v, Fixed s) => new Vec3(v.X * s, v.Y * s, v.Z * s);

        /// <summary>The vector times a number.</summary>
        public static Vec3 operator *(Fixed s, Vec3 v) => v * s;

        /// <summary>The vector over a number.</summary>
        public static Vec3 operator /(Vec3 v, Fixed s) => new Vec3(v.X / s, v.Y / s, v.Z / s);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Vec3 a, Vec3 b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Vec3 a, Vec3 b) => !a.Equals(b);

        /// <summary>Interpolates each coordinate as <see cref="Fixed.Lerp"/> does.</summary>
        public static Vec3 Lerp(Vec3 a, Vec3 b, Fixed t) => new Vec3(Fixed.Lerp(a.X, b.X, t), Fixed.Lerp(a.Y, b.Y, t), Fixed.Lerp(a.Z, b.Z, t));

        /// <summary>The distance between two points.</summary>
        public static Fixed Distance(Vec3 a, Vec3 b) => Offset(b, a).Length();

        /// <summary>Moves by at most step toward a target, without passing it.</summary>
        public static Vec3 MoveToward(Vec3 from, Vec3 to, Fixed step) => from + Offset(from, to).ClampLength(step);

        /// <summary>The dot product.</summary>
        public static Fixed Dot(Vec3 a, Vec3 b) => ProductSum.Of(a.X, b.X).Plus(a.Y, b.Y).Plus(a.Z, b.Z).Round();

        /// <summary>The right-handed cross product.</summary>
        public static Vec3 Cross(Vec3 a, Vec3 b) =>
            new Vec3(Wide.Cross(a.Y, b.Z, a.Z, b.Y), Wide.Cross(a.Z, b.X, a.X, b.Z), Wide.Cross(a.X, b.Y, a.Y, b.X));

        /// <summary>The product, coordinate by coordinate.</summary>
        public static Vec3 Scale(Vec3 a, Vec3 b) => new Vec3(a.X * b.X, a.Y * b.Y, a.Z * b.Z);

        /// <summary>The lesser of each coordinate.</summary>
        public static Vec3 Min(Vec3 a, Vec3 b) => new Vec3(Fixed.Min(a.X, b.X), Fixed.Min(a.Y, b.Y), Fixed.Min(a.Z, b.Z));

        /// <summary>The greater of each coordinate.</summary>
        public static Vec3 Max(Vec3 a, Vec3 b) => new Vec3(Fixed.Max(a.X, b.X), Fixed.Max(a.Y, b.Y), Fixed.Max(a.Z, b.Z));

        /// <summary>The absolute value of each coordinate.</summary>
        public static Vec3 Abs(Vec3 v) => new Vec3(Fixed.Abs(v.X), Fixed.Abs(v.Y), Fixed.Abs(v.Z));

        /// <summary>The length.</summary>
        public readonly Fixed Length() => Fixed.Saturate(Squares().Sqrt(), 0);

        /// <summary>
        /// The squared length, which saturates from a length of 46,341. To compare distances, use <see cref="Within"/>.
        /// </summary>
        public readonly Fixed LengthSquared() => Dot(this, this);

        /// <summary>Whether another point is at most radius away. It is exact at any scale, and takes no root.</summary>
        public readonly bool Within(Vec3 other, Fixed radius)
        {
            ulong reach = radius.Magnitude;
            bool inBox = Fixed.Gap(X, other.X) <= reach && Fixed.Gap(Y, other.Y) <= reach && Fixed.Gap(Z, other.Z) <= reach;
            return radius >= 0 && inBox && !(this - other).Squares().IsAbove(Wide.Square(radius));
        }

        /// <summary>The same direction with length 1, however long or short the vector is. Zero stays zero.</summary>
        public readonly Vec3 Normalized() => WithLength(Fixed.One);

        /// <summary>The vector, shortened to a limit if it is longer. A negative limit counts as 0.</summary>
        public readonly Vec3 ClampLength(Fixed limit) => Within(Zero, limit) ? this : WithLength(Fixed.Max(limit, 0));

        /// <summary>A vector of length 1 at a right angle to this one. Zero gives +X.</summary>
        public readonly Vec3 Perpendicular()
        {
            if (this == Zero)
            {
                return new Vec3(1, 0, 0);
            }
            return (Fixed.Abs(X) > Fixed.Abs(Z) ? new Vec3(-Y, X, 0) : new Vec3(0, -Z, Y)).Normalized();
        }

        /// <inheritdoc/>
        public readonly bool Equals(Vec3 other) => X == other.X && Y == other.Y && Z == other.Z;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Vec3 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => (X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode();

        /// <summary>The fields in parentheses.</summary>
        public override readonly string ToString() => $"({X}, {Y}, {Z})";

        internal readonly Fixed Largest() => Fixed.Max(Fixed.Abs(X), Fixed.Max(Fixed.Abs(Y), Fixed.Abs(Z)));

        internal readonly Wide Squares() => Wide.Square(X) + Wide.Square(Y) + Wide.Square(Z);

        internal readonly Vec3 WithLength(Fixed length)
        {
            ulong all = X.Magnitude | Y.Magnitude | Z.Magnitude;
            var v = new Vec3(X.Rescale(all), Y.Rescale(all), Z.Rescale(all));
            Fixed old = v.Length();
            return new Vec3(Fixed.MulDiv(v.X, length, old), Fixed.MulDiv(v.Y, length, old), Fixed.MulDiv(v.Z, length, old));
        }

        private static Vec3 Offset(Vec3 from, Vec3 to) => new Vec3(Fixed.SubSat(to.X, from.X), Fixed.SubSat(to.Y, from.Y), Fixed.SubSat(to.Z, from.Z));
    }
}
