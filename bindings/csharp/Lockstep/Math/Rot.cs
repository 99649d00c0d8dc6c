using System;

namespace Lockstep
{
    /// <summary>A rotation in the plane. Positive angles turn +X toward +Y. The default value turns nothing.</summary>
    [CompilerServices.SchemaType("ls_rot")]
    public struct Rot : IEquatable<Rot>
    {
        /// <summary>The cosine of the angle.</summary>
        public Fixed Cos;

        /// <summary>The sine of the angle.</summary>
        public Fixed Sin;

        /// <summary>Makes a rotation from the cosine and sine of its angle.</summary>
        public Rot(Fixed cos, Fixed sin)
        {
            Cos = cos;
            Sin = sin;
        }

        /// <summary>The rotation that changes nothing.</summary>
        public static Rot Identity => new Rot(1, 0);

        /// <summary>
        /// Both rotations. Each product may change the length by an ulp, so normalize one that accumulates.
        /// </summary>
        public static Rot operator *(Rot a, Rot b)
        {
            Vec2 v = a.Rotate(b == default ? new Vec2(1, 0) : new Vec2(b.Cos, b.Sin));
            return new Rot(v.X, v.Y);
        }

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Rot a, Rot b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Rot a, Rot b) => !a.Equals(b);

        /// <summary>The rotation by an angle in radians.</summary>
        public static Rot FromAngle(Fixed angle)
        {
            (Fixed sin, Fixed cos) = Fixed.SinCos(angle);
            return new Rot(cos, sin);
        }

        /// <summary>The rotation that points +X along a direction. Zero gives the identity.</summary>
        public static Rot Toward(Vec2 direction)
        {
            Vec2 unit = direction.Normalized();
            return direction == Vec2.Zero ? Identity : new Rot(unit.X, unit.Y);
        }

        /// <summary>Turns from a to b the short way, at constant speed. It is exactly a at 0 and b at 1.</summary>
        public static Rot Slerp(Rot a, Rot b, Fixed t)
        {
            if (t == 0 || t == 1)
            {
                return t == 0 ? a : b;
            }
            return a * FromAngle((a.Inverse() * b).Angle() * t);
        }

        /// <summary>The angle, from -π to π.</summary>
        public readonly Fixed Angle() => Fixed.Atan2(Sin, Cos);

        /// <summary>Turns a vector.</summary>
        public readonly Vec2 Rotate(Vec2 v) => this == default ? v : new Vec2(Wide.Cross(Cos, v.X, Sin, v.Y), Wide.Dot(Sin, v.X, Cos, v.Y));

        /// <summary>Turns a vector back.</summary>
        public readonly Vec2 Unrotate(Vec2 v) => Inverse().Rotate(v);

        /// <summary>The rotation that undoes this one.</summary>
        public readonly Rot Inverse() => new Rot(Cos, -Sin);

        /// <summary>The same rotation with length 1.</summary>
        public readonly Rot Normalized() => Toward(new Vec2(Cos, Sin));

        /// <inheritdoc/>
        public readonly bool Equals(Rot other) => Cos == other.Cos && Sin == other.Sin;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Rot other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => Cos.GetHashCode() * 31 + Sin.GetHashCode();

        /// <summary>The fields in parentheses.</summary>
        public override readonly string ToString() => $"({Cos}, {Sin})";
    }
}
