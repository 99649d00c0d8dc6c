using System;

namespace Lockstep
{
    /// <summary>
    /// A right-handed rotation in space, held as a quaternion of length 1. The default value turns nothing.
    /// </summary>
    [CompilerServices.SchemaType("ls_quat")]
    public struct Quat : IEquatable<Quat>
    {
        /// <summary>The first coordinate of the vector part.</summary>
        public Fixed X;

        /// <summary>The second coordinate of the vector part.</summary>
        public Fixed Y;

        /// <summary>The third coordinate of the vector part.</summary>
        public Fixed Z;

        /// <summary>The scalar part.</summary>
        public Fixed W;

        /// <summary>Makes a quaternion from its coordinates.</summary>
        public Quat(Fixed x, Fixed y, Fixed z, Fixed w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }

        private Quat(Vec3 v, Fixed w) : this(v.X, v.Y, v.Z, w)
        {
        }

        /// <summary>The rotation that changes nothing.</summary>
        public static Quat Identity => new Quat(0, 0, 0, 1);

        private readonly Vec3 Vector => new Vec3(X, Y, Z);

        private readonly Quat OrIdentity => this == default ? Identity : this;

        /// <summary>The rotation by b and then by a. Normalize one that accumulates.</summary>
        public static Quat operator *(Quat a, Quat b) => Times(a.OrIdentity, b.OrIdentity);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Quat a, Quat b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Quat a, Quat b) => !a.Equals(b);

        /// <summary>
        /// The rotation by an angle in radians about an axis of any length. A zero axis gives the identity.
        /// </summary>
        public static Quat FromAxisAngle(Vec3 axis, Fixed angle)
        {
            (Fixed sin, Fixed cos) = Fixed.SinCos(angle * Fixed.Half);
            return axis == Vec3.Zero ? Identity : new Quat(axis.WithLength(sin), cos);
        }

        /// <summary>The rotation about a vector by its length in radians.</summary>
        public static Quat FromRotationVector(Vec3 v) => FromAxisAngle(v, v.Length());

        /// <summary>
        /// The rotation whose axes are the columns of a matrix. They must be perpendicular, right-handed and of length 1.
        /// </summary>
        public static Quat FromMatrix(Mat3 m)
        {
            // Each case is the quaternion times its own largest coordinate.
            Fixed trace = m.X.X + m.Y.Y + m.Z.Z, top = Fixed.Max(Fixed.Max(trace, m.X.X), Fixed.Max(m.Y.Y, m.Z.Z));
            Fixed own = 1 + top + top - trace;
            Quat q = top == trace ? new Quat(m.Y.Z - m.Z.Y, m.Z.X - m.X.Z, m.X.Y - m.Y.X, own)
                : top == m.X.X ? new Quat(own, m.X.Y + m.Y.X, m.Z.X + m.X.Z, m.Y.Z - m.Z.Y)
                : top == m.Y.Y ? new Quat(m.X.Y + m.Y.X, own, m.Y.Z + m.Z.Y, m.Z.X - m.X.Z)
                : new Quat(m.Z.X + m.X.Z, m.Y.Z + m.Z.Y, own, m.X.Y - m.Y.X);
            return q.Normalized();
        }

        /// <summary>The shortest rotation that turns one direction into another. A zero vector gives the identity.</summary>
        public static Quat Between(Vec3 from, Vec3 to)
        {
            if (from == Vec3.Zero || to == Vec3.Zero)
            {
                return Identity;
            }
            const int length = 1 << 14; // the longest whose products fit
            from = from.WithLength(length);
            to = to.WithLength(length);
            Fixed angle = Fixed.Atan2(Vec3.Cross(from, to).Length(), Vec3.Dot(from, to));
            if (angle == Fixed.Pi)
            {
                return FromAxisAngle(Fixed.Abs(from.Z) > Fixed.Abs(from.X) ? new Vec3(0, -from.Z, from.Y) : new Vec3(-from.Y, from.X, 0), angle);
            }

            // Crossing with the bisector keeps the axis precise when they are nearly opposite.
            return FromAxisAngle(Vec3.Cross(from, (from + to).WithLength(length)), angle);
        }

        /// <summary>The cosine of half the angle between two rotations, up to sign.</summary>
        public static Fixed Dot(Quat a, Quat b)
        {
            a = a.OrIdentity;
            b = b.OrIdentity;
            return ProductSum.Of(a.X, b.X).Plus(a.Y, b.Y).Plus(a.Z, b.Z).Plus(a.W, b.W).Round();
        }

        /// <summary>Turns from a to b the short way, at constant speed. It is exactly a at 0 and b at 1.</summary>
        public static Quat Slerp(Quat a, Quat b, Fixed t)
        {
            if (t == 0 || t == 1)
            {
                return t == 0 ? a : b;
            }
            (Vec3 axis, Fixed angle) = (a.Inverse() * b).ToAxisAngle();
            return a * FromAxisAngle(axis, angle * t);
        }

        /// <summary>A unit axis and an angle from 0 to π that give the same rotation. The identity has the axis +X.</summary>
        public readonly (Vec3 Axis, Fixed Angle) ToAxisAngle()
        {
            Vec3 axis = W < 0 ? -Vector : Vector;
            if (axis == Vec3.Zero)
            {
                return (new Vec3(1, 0, 0), Fixed.Zero);
            }
            return (axis.Normalized(), Fixed.Min(2 * Fixed.Atan2(axis.Length(), Fixed.Abs(W)), Fixed.Pi));
        }

        /// <summary>The axis, as long as the angle.</summary>
        public readonly Vec3 ToRotationVector()
        {
            (Vec3 axis, Fixed angle) = ToAxisAngle();
            return axis * angle;
        }

        /// <summary>The same rotation as a matrix, which turns many vectors faster.</summary>
        public readonly Mat3 ToMatrix()
        {
            Fixed x = X + X, y = Y + Y, z = Z + Z;
            return new Mat3(
                new Vec3(1 - Wide.Dot(y, Y, z, Z), Wide.Dot(x, Y, z, W), Wide.Cross(x, Z, y, W)),
                new Vec3(Wide.Cross(x, Y, z, W), 1 - Wide.Dot(x, X, z, Z), Wide.Dot(y, Z, x, W)),
                new Vec3(Wide.Dot(x, Z, y, W), Wide.Cross(y, Z, x, W), 1 - Wide.Dot(x, X, y, Y)));
        }

        /// <summary>The rotation that undoes this one.</summary>
        public readonly Quat Inverse() => new Quat(-Vector, W);

        /// <summary>Turns a vector.</summary>
        public readonly Vec3 Rotate(Vec3 v) => Times(Times(OrIdentity, new Quat(v, 0)), OrIdentity.Inverse()).Vector;

        /// <summary>Turns a vector back.</summary>
        public readonly Vec3 Unrotate(Vec3 v) => Inverse().Rotate(v);

        /// <summary>
        /// Turns further by a rotation vector in world space, such as an angular velocity times a time step.
        /// </summary>
        public readonly Quat Integrate(Vec3 turn) => (FromRotationVector(turn) * this).Normalized();

        /// <summary>The same rotation with length 1.</summary>
        public readonly Quat Normalized()
        {
            ulong all = X.Magnitude | Y.Magnitude | Z.Magnitude | W.Magnitude;
            if (all == 0)
            {
                return Identity;
            }
            var v = new Vec3(X.Rescale(all), Y.Rescale(all), Z.Rescale(all));
            Fixed w = W.Rescale(all), length = Fixed.FromRaw((long)(v.Squares() + Wide.Square(w)).Sqrt());
            return new Quat(v / length, w / length);
        }

        /// <inheritdoc/>
        public readonly bool Equals(Quat other) => X == other.X && Y == other.Y && Z == other.Z && W == other.W;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Quat other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => ((X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode()) * 31 + W.GetHashCode();

        /// <summary>The fields in parentheses.</summary>
        public override readonly string ToString() => $"({X}, {Y}, {Z}, {W})";

        private static Quat Times(Quat a, Quat b) => new Quat(
            ProductSum.Of(a.W, b.X).Plus(a.X, b.W).Plus(a.Y, b.Z).Minus(a.Z, b.Y).Round(),
            ProductSum.Of(a.W, b.Y).Plus(a.Y, b.W).Plus(a.Z, b.X).Minus(a.X, b.Z).Round(),
            ProductSum.Of(a.W, b.Z).Plus(a.Z, b.W).Plus(a.X, b.Y).Minus(a.Y, b.X).Round(),
            ProductSum.Of(a.W, b.W).Minus(a.X, b.X).Minus(a.Y, b.Y).Minus(a.Z, b.Z).Round());
    }
}
