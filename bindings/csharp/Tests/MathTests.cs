using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Lockstep.Tests
{
    public static class MathTests
    {
        public static void EveryResultHasTheBitsOfGos()
        {
            string path = Environment.GetEnvironmentVariable("KIT_VECTORS") ?? Path.Combine(AppContext.BaseDirectory, "kit-vectors.txt");
            string[] lines = File.ReadLines(path).Where(line => line[0] != '#').ToArray();
            string[] wrong = lines.Select(line => (line, got: Compute(line))).Where(c => !c.line.EndsWith("= " + c.got, StringComparison.Ordinal))
                .Select(c => $"{c.line}, not {c.got}").ToArray();
            Check.True(lines.Length > 4000 && wrong.Length == 0, $"none of {lines.Length} differ, but {wrong.Length} do:\n{string.Join("\n", wrong.Take(20))}");
        }

        public static void ADecimalLiteralIsWhatItsTextParsesAs()
        {
            foreach (decimal value in new[] { 0m, 0.1m, -9.81m, 123456.789012m, -0.0000000002m, 2147483647.5m })
            {
                Check.Equal(Fixed.Parse(value.ToString(CultureInfo.InvariantCulture)), (Fixed)value);
            }
            Check.Equal(Fixed.MaxValue, (Fixed)decimal.MaxValue);
            Check.Equal(Fixed.MinValue, (Fixed)decimal.MinValue);
        }

        private static string Compute(string line)
        {
            var a = new Words(line);
            string name = a.Next();
            return Show(Scalar(name, a) ?? Plane(name, a) ?? Space(name, a) ?? Draw(name, a) ?? "no such function in C#");
        }

        private static object? Scalar(string name, Words a) => name switch
        {
            "Parse" => (Fixed.TryParse(a.Text, out Fixed parsed) is var ok ? parsed : default, ok),
            "FromFloat" => Fixed.FromDouble(BitConverter.Int64BitsToDouble(a.Long)),
            "FromInt" => (Fixed)a.Int,
            "Ratio" => Fixed.Ratio(a.Int, a.Int),
            "Num.Abs" => Fixed.Abs(a.N),
            "Num.AddSat" => Fixed.AddSat(a.N, a.N),
            "Num.SubSat" => Fixed.SubSat(a.N, a.N),
            "Num.Ceil" => Fixed.Ceiling(a.N),
            "Num.Div" => a.N / a.N,
            "Num.Mul" => a.N * a.N,
            "Num.Float" => (double)a.N,
            "Num.Floor" => Fixed.Floor(a.N),
            "Num.Frac" => Fixed.Frac(a.N),
            "Num.Int" => Fixed.FloorToInt(a.N),
            "Num.Mod" => Fixed.Mod(a.N, a.N),
            "Num.Num32" => (Fixed32)a.N,
            "Num.Round" => Fixed.Round(a.N),
            "Num.Sign" => Fixed.Sign(a.N),
            "Num.Snap" => Fixed.Snap(a.N, a.N),
            "Num.Trunc" => Fixed.Truncate(a.N),
            "Num.Text" => a.N.ToString(a.Int),
            "Num.String" => a.N.ToString(),
            "Num32.String" => a.N32.ToString(),
            "Num32.Abs" => Fixed32.Abs(a.N32),
            "Num32.Div" => a.N32 / a.N32,
            "Num32.Mul" => a.N32 * a.N32,
            "Num32.Float" => (double)a.N32,
            "Num32.Int" => Fixed.FloorToInt(a.N32),
            "Num32.Num" => (Fixed)a.N32,
            "Sqrt32" => Fixed32.Sqrt(a.N32),
            _ => typeof(Fixed).GetMethod(name) is { } same ? same.Invoke(null, same.GetParameters().Select(_ => (object)a.N).ToArray()) : null,
        };

        private static object? Plane(string name, Words a) => name switch
        {
            "Vec2.Add" => a.V2 + a.V2,
            "Vec2.Sub" => a.V2 - a.V2,
            "Vec2.Neg" => -a.V2,
            "Vec2.Scale" => a.V2 * a.N,
            "Vec2.Div" => a.V2 / a.N,
            "Vec2.Angle" => a.V2.Angle(),
            "Vec2.ClampLen" => a.V2.ClampLength(a.N),
            "Vec2.Cross" => Vec2.Cross(a.V2, a.V2),
            "Vec2.Dist" => Vec2.Distance(a.V2, a.V2),
            "Vec2.Dot" => Vec2.Dot(a.V2, a.V2),
            "Vec2.Len" => a.V2.Length(),
            "Vec2.LenSq" => a.V2.LengthSquared(),
            "Vec2.Lerp" => Vec2.Lerp(a.V2, a.V2, a.N),
            "Vec2.MoveToward" => Vec2.MoveToward(a.V2, a.V2, a.N),
            "Vec2.Normalize" => a.V2.Normalized(),
            "Vec2.Perp" => a.V2.Perpendicular(),
            "Vec2.Within" => a.V2.Within(a.V2, a.N),
            "RotFromAngle" => Rot.FromAngle(a.N),
            "RotToward" => Rot.Toward(a.V2),
            "Rot.Angle" => a.R.Angle(),
            "Rot.Inverse" => a.R.Inverse(),
            "Rot.Mul" => a.R * a.R,
            "Rot.Normalize" => a.R.Normalized(),
            "Rot.Rotate" => a.R.Rotate(a.V2),
            "Rot.Unrotate" => a.R.Unrotate(a.V2),
            "Rot.Slerp" => Rot.Slerp(a.R, a.R, a.N),
            _ => null,
        };

        private static object? Space(string name, Words a) => name switch
        {
            "Vec3.Add" => a.V3 + a.V3,
            "Vec3.Sub" => a.V3 - a.V3,
            "Vec3.Neg" => -a.V3,
            "Vec3.Scale" => a.V3 * a.N,
            "Vec3.Div" => a.V3 / a.N,
            "Vec3.Abs" => Vec3.Abs(a.V3),
            "Vec3.Min" => Vec3.Min(a.V3, a.V3),
            "Vec3.Max" => Vec3.Max(a.V3, a.V3),
            "Vec3.Mul" => Vec3.Scale(a.V3, a.V3),
            "Vec3.ClampLen" => a.V3.ClampLength(a.N),
            "Vec3.Cross" => Vec3.Cross(a.V3, a.V3),
            "Vec3.Dist" => Vec3.Distance(a.V3, a.V3),
            "Vec3.Dot" => Vec3.Dot(a.V3, a.V3),
            "Vec3.Len" => a.V3.Length(),
            "Vec3.LenSq" => a.V3.LengthSquared(),
            "Vec3.Lerp" => Vec3.Lerp(a.V3, a.V3, a.N),
            "Vec3.MoveToward" => Vec3.MoveToward(a.V3, a.V3, a.N),
            "Vec3.Normalize" => a.V3.Normalized(),
            "Vec3.Perp" => a.V3.Perpendicular(),
            "Vec3.Within" => a.V3.Within(a.V3, a.N),
            "QuatBetween" => Quat.Between(a.V3, a.V3),
            "QuatFromAxisAngle" => Quat.FromAxisAngle(a.V3, a.N),
            "QuatFromRotationVector" => Quat.FromRotationVector(a.V3),
            "QuatFromMat3" => Quat.FromMatrix(a.M),
            "Quat.AxisAngle" => a.Q.ToAxisAngle(),
            "Quat.Dot" => Quat.Dot(a.Q, a.Q),
            "Quat.Integrate" => a.Q.Integrate(a.V3),
            "Quat.Inverse" => a.Q.Inverse(),
            "Quat.Mat3" => a.Q.ToMatrix(),
            "Quat.Mul" => a.Q * a.Q,
            "Quat.Normalize" => a.Q.Normalized(),
            "Quat.Rotate" => a.Q.Rotate(a.V3),
            "Quat.Unrotate" => a.Q.Unrotate(a.V3),
            "Quat.RotationVector" => a.Q.ToRotationVector(),
            "Quat.Slerp" => Quat.Slerp(a.Q, a.Q, a.N),
            "Mat3.Add" => a.M + a.M,
            "Mat3.Sub" => a.M - a.M,
            "Mat3.Det" => a.M.Determinant(),
            "Mat3.Inverse" => (a.M.TryInvert(out Mat3 inverse) is var ok ? inverse : default, ok),
            "Mat3.Mul" => a.M * a.M,
            "Mat3.MulVec" => a.M * a.V3,
            "Mat3.Scale" => a.M * a.N,
            "Mat3.Transpose" => a.M.Transposed(),
            "Mat3.TransposeMulVec" => a.M.TransposedTimes(a.V3),
            _ => null,
        };

        private static object? Draw(string name, Words a)
        {
            Rng dice = name switch
            {
                "Stream.Zero" => default,
                "New" => new Rng(a.ULong, a.Text),
                "Key.At" => new RngKey(a.ULong, a.Text).At(a.ULong, a.ULong),
                _ => new Rng(a.ULong),
            };
            if (name == "Shuffle")
            {
                int[] items = { 0, 1, 2, 3, 4, 5 };
                dice.Shuffle<int>(items);
                return (items[0], items[1], items[2], items[3], items[4], items[5]);
            }
            object? drawn = name switch
            {
                "Stream.Zero" or "New" or "Key.At" => dice.NextUInt64(),
                "Stream.Uint64N" => dice.NextUInt64(a.ULong),
                "Stream.IntN" => dice.Next(a.Int),
                "Stream.IntRange" => dice.Next(a.Int, a.Int),
                "Stream.Num" => dice.NextFixed(),
                "Stream.NumRange" => dice.NextFixed(a.N, a.N),
                "Stream.Bool" => dice.NextBool(),
                "Stream.Chance" => dice.Chance(a.N),
                "Stream.Direction" => dice.Direction(),
                "Stream.InDisc" => dice.InDisc(a.N),
                "Weighted" => dice.Weighted(new[] { a.Long, a.Long, a.Long, a.Long }),
                _ => null,
            };
            return drawn == null ? null : (drawn, dice.NextUInt64());
        }

        // Structs are shown as they lie in memory, so this also holds their layout to Go's.
        private static string Show(object result) => result switch
        {
            string text => $"\"{text}\"",
            bool truth => truth ? "1" : "0",
            int number => Show((long)number),
            Fixed32 number => Show(number.Raw),
            long number => Memory(number),
            ulong number => Memory(number),
            double number => Memory(number),
            Fixed number => Memory(number),
            Vec2 v => Memory(v),
            Vec3 v => Memory(v),
            Rot r => Memory(r),
            Quat q => Memory(q),
            Mat3 m => Memory(m),
            _ => string.Join(" ", Enumerable.Range(0, ((ITuple)result).Length).Select(i => Show(((ITuple)result)[i]))),
        };

        private static string Memory<T>(T value) where T : struct => string.Join(" ", MemoryMarshal.Cast<T, long>(new Span<T>(new[] { value })).ToArray());

        private sealed class Words
        {
            private readonly Queue<string> words;

            public Words(string line) => words = new Queue<string>(line.Split(' '));

            public string Text => Next().Trim('"');

            public long Long => long.Parse(Next(), CultureInfo.InvariantCulture);

            public ulong ULong => (ulong)Long;

            public int Int => checked((int)Long);

            public Fixed N => Fixed.FromRaw(Long);

            public Fixed32 N32 => Fixed32.FromRaw(Int);

            public Vec2 V2 => new Vec2(N, N);

            public Vec3 V3 => new Vec3(N, N, N);

            public Rot R => new Rot(N, N);

            public Quat Q => new Quat(N, N, N, N);

            public Mat3 M => new Mat3(V3, V3, V3);

            public string Next() => words.Dequeue();
        }
    }
}
