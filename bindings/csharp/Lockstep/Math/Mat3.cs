using System;

namespace Lockstep
{
    /// <summary>A 3×3 matrix, held as its columns. The default value is the zero matrix.</summary>
    [CompilerServices.SchemaType("ls_mat3")]
    public struct Mat3 : IEquatable<Mat3>
    {
        /// <summary>The image of the x axis.</summary>
        public Vec3 X;

        /// <summary>The image of the y axis.</summary>
        public Vec3 Y;

        /// <summary>The image of the z axis.</summary>
        public Vec3 Z;

        /// <summary>Makes a matrix from its columns.</summary>
        public Mat3(Vec3 x, Vec3 y, Vec3 z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <summary>The matrix that changes nothing.</summary>
        public static Mat3 Identity => Diagonal(new Vec3(1, 1, 1));

        /// <summary>The sum.</summary>
        public static Mat3 operator +(Mat3 a, Mat3 b) => new Mat3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The difference.</summary>
        public static Mat3 operator -(Mat3 a, Mat3 b) => new Mat3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>The matrix times a number.</summary>
        public static Mat3 operator *(Mat3 m, Fixed s) => new Mat3(m.X * s, m.Y * s, m.Z * s);

        /// <summary>The matrix times a vector, each coordinate with one rounding.</summary>
        public static Vec3 operator *(Mat3 m, Vec3 v) => m.Transposed().TransposedTimes(v);

        /// <summary>The matrix that applies b and then a.</summary>
        public static Mat3 operator *(Mat3 a, Mat3 b) => new Mat3(a * b.X, a * b.Y, a * b.Z);

        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(Mat3 a, Mat3 b) => a.Equals(b);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Mat3 a, Mat3 b) => !a.Equals(b);

        /// <summary>The matrix that scales each axis by a coordinate of d.</summary>
        public static Mat3 Diagonal(Vec3 d) => new Mat3(new Vec3(d.X, 0, 0), new Vec3(0, d.Y, 0), new Vec3(0, 0, d.Z));

        /// <summary>Rows and columns swapped, which undoes a rotation.</summary>
        public readonly Mat3 Transposed() => new Mat3(new Vec3(X.X, Y.X, Z.X), new Vec3(X.Y, Y.Y, Z.Y), new Vec3(X.Z, Y.Z, Z.Z));

        /// <summary>The transpose, times a vector.</summary>
        public readonly Vec3 TransposedTimes(Vec3 v) => new Vec3(Vec3.Dot(X, v), Vec3.Dot(Y, v), Vec3.Dot(Z, v));

        /// <summary>The determinant. It is right while products of two entries fit a <see cref="Fixed"/>.</summary>
        public readonly Fixed Determinant() => Vec3.Dot(X, Vec3.Cross(Y, Z));

        /// <summary>
        /// Finds the matrix that undoes this one. If the columns lie in one plane, it gives zero and returns false.
        /// </summary>
        public readonly bool TryInvert(out Mat3 inverse)
        {
            const int length = 1024; // with columns this long, the determinant fills a Fixed
            Vec3 x = X.WithLength(length), y = Y.WithLength(length), z = Z.WithLength(length);
            Fixed determinant = new Mat3(x, y, z).Determinant();
            if (Fixed.Abs(determinant) < Fixed.Ratio(1, 16))
            {
                inverse = default;
                return false;
            }
            inverse = new Mat3(Row(Vec3.Cross(y, z), X, x), Row(Vec3.Cross(z, x), Y, y), Row(Vec3.Cross(x, y), Z, z)).Transposed();
            return true;

            Vec3 Row(Vec3 cofactors, Vec3 column, Vec3 scaled)
            {
                Fixed Entry(Fixed cofactor) => Fixed.MulDiv(cofactor, scaled.Largest(), determinant) / column.Largest();
                return new Vec3(Entry(cofactors.X), Entry(cofactors.Y), Entry(cofactors.Z));
            }
        }

        /// <inheritdoc/>
        public readonly bool Equals(Mat3 other) => X == other.X && Y == other.Y && Z == other.Z;

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is Mat3 other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => (X.GetHashCode() * 31 + Y.GetHashCode()) * 31 + Z.GetHashCode();

        /// <summary>The fields in parentheses.</summary>
        public override readonly string ToString() => $"({X}, {Y}, {Z})";
    }
}
