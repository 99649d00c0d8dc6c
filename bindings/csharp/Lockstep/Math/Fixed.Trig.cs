using System;
using static Lockstep.Wide;

namespace Lockstep
{
    // A name that ends in Qn holds its value times 2ⁿ. A turn is a fraction of the circle with 64 bits, so it wraps by itself.
    public readonly partial struct Fixed
    {
        private const ulong PiQ62 = 0xc90fdaa22168c235;
        private const ulong TurnsPerRadianHi = 0x28be60db9391054a, TurnsPerRadianLo = 0x7f09d5f47d4d3770;
        private const ulong QuarterTurn = 1UL << 62, EighthTurn = 1UL << 61;

        /// <summary>The sine of an angle in radians, within 0.51 ulp for every angle.</summary>
        public static Fixed Sin(Fixed angle) => WithSign(SinOfTurn(TurnOf(angle)).Raw, angle.Sign63);

        /// <summary>The cosine of an angle in radians, within 0.51 ulp for every angle.</summary>
        public static Fixed Cos(Fixed angle) => SinOfTurn(TurnOf(angle) + QuarterTurn);

        /// <summary>The sine and the cosine.</summary>
        public static (Fixed Sin, Fixed Cos) SinCos(Fixed angle)
        {
            ulong turn = TurnOf(angle);
            return (WithSign(SinOfTurn(turn).Raw, angle.Sign63), SinOfTurn(turn + QuarterTurn));
        }

        /// <summary>The tangent of an angle in radians, within 1 ulp for results up to 8192 in size.</summary>
        public static Fixed Tan(Fixed angle)
        {
            ulong turn = TurnOf(angle), ahead = turn + QuarterTurn;
            return Divide(SinSizeQ63(turn), SinSizeQ63(ahead), ((long)(turn ^ ahead) >> 63) ^ angle.Sign63);
        }

        /// <summary>
        /// The angle from the positive x axis to (x, y), from -π to π, within 0.51 ulp. The origin gives 0.
        /// </summary>
        public static Fixed Atan2(Fixed y, Fixed x)
        {
            ulong rise = y.Magnitude, run = x.Magnitude;
            if ((rise | run) == 0)
            {
                return Zero;
            }
            ulong angle = rise > run ? PiQ62 / 2 - AtanOfRatioQ62(run, rise) : AtanOfRatioQ62(rise, run);
            if (x.Raw < 0)
            {
                angle = PiQ62 - angle;
            }
            return WithSign((long)ShiftRound(angle, 30), y.Sign63);
        }

        /// <summary>The arctangent, within 0.51 ulp.</summary>
        public static Fixed Atan(Fixed x) => Atan2(x, One);

        /// <summary>The arcsine, within 0.51 ulp. It first clamps x between -1 and 1.</summary>
        public static Fixed Asin(Fixed x) => Atan2(LegQ62(x), OtherLegQ62(x));

        /// <summary>The arccosine, within 0.51 ulp. It first clamps x between -1 and 1.</summary>
        public static Fixed Acos(Fixed x) => Atan2(OtherLegQ62(x), LegQ62(x));

        /// <summary>The same direction as an angle from -π to π. No error grows with the angle.</summary>
        public static Fixed WrapAngle(Fixed angle)
        {
            if (-Pi <= angle && angle <= Pi)
            {
                return angle;
            }
            var turn = new Fixed((long)TurnOf(angle));
            return WithSign((long)ShiftRound(MulHigh(turn.Magnitude, PiQ62), 29), turn.Sign63 ^ angle.Sign63);
        }

        private static ulong TurnOf(Fixed angle)
        {
            Wide turns = Multiply(angle.Magnitude, TurnsPerRadianHi) + MulHigh(angle.Magnitude, TurnsPerRadianLo);
            return turns.Hi << 32 | turns.Lo >> 32;
        }

        private static Fixed SinOfTurn(ulong turn) => WithSign((long)ShiftRound(SinSizeQ63(turn), 31), (long)turn >> 63);

        // Folds the turn into the first octant, where Taylor's series is short.
        private static ulong SinSizeQ63(ulong turn)
        {
            ulong fromZero = new Fixed((long)(turn << 1)).Magnitude >> 1;
            if (fromZero < EighthTurn)
            {
                ulong x = MulHigh(fromZero << 3, PiQ62), square = MulHigh(x, x);
                return (x - MulHigh(MulHigh(x, square), Alternate(Tables.SinSeries, square))) >> 1;
            }
            ulong rest = MulHigh((QuarterTurn - fromZero) << 2, PiQ62) << 1, restSquare = MulHigh(rest, rest);
            return (1UL << 63) - (MulHigh(restSquare, Alternate(Tables.CosSeries, restSquare)) >> 1);
        }

        // Turns the vector back by a tabled angle, which leaves a tangent below 1/16.
        private static ulong AtanOfRatioQ62(ulong small, ulong large)
        {
            int shift = LeadingZeros(large);
            small = small << shift >> 6;
            large = large << shift >> 6;
            ulong k = 16 * small / large;
            ulong x = new Wide(16 * small - k * large, 0).Divide(16 * large + k * small), square = MulHigh(x, x);
            return Tables.AtanQ62[k] + ((x - MulHigh(MulHigh(x, square), Alternate(Tables.AtanSeries, square))) >> 2);
        }

        private static ulong Alternate(ReadOnlySpan<ulong> coefficients, ulong x)
        {
            ulong sum = coefficients[0];
            for (int i = 1; i < coefficients.Length; i++)
            {
                sum = coefficients[i] - MulHigh(x, sum);
            }
            return sum;
        }

        private static Fixed LegQ62(Fixed x) => new Fixed(Clamp(x, -One, One).Raw << 30);

        private static Fixed OtherLegQ62(Fixed x) => new Fixed((long)(Square(new Fixed(1L << 62)) - Square(LegQ62(x))).Sqrt());
    }
}
