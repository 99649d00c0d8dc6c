using System;

namespace Lockstep
{
    /// <summary>
    /// The constants of the series in <see cref="Fixed"/>. Coefficients have 64 fraction bits, and start at the highest
    /// power.
    /// </summary>
    internal static class Tables
    {
        public static readonly ulong[] SinSeries = Inverses(6227020800, 39916800, 362880, 5040, 120, 6);
        public static readonly ulong[] CosSeries = Inverses(87178291200, 479001600, 3628800, 40320, 720, 24, 2);
        public static readonly ulong[] AtanSeries = Inverses(9, 7, 5, 3);
        public static readonly ulong[] LogSeries = Inverses(11 * 1024, 9 * 256, 7 * 64, 5 * 16, 3 * 4);

        public static readonly ulong[] ExpSeries = Inverses(
            6402373705728000, 355687428096000, 20922789888000, 1307674368000, 87178291200, 6227020800,
            479001600, 39916800, 3628800, 362880, 40320, 5040, 720, 120, 24, 6, 2);

        /// <summary>atan(k/16), with 62 fraction bits.</summary>
        public static readonly ulong[] AtanQ62 =
        {
            0x0000000000000000, 0x03feab76e59fbd39, 0x07f56ea6ab0bdb72, 0x0bdcbda5e72d8113,
            0x0fadbafc96406eb1, 0x1362773707ebcbcd, 0x16f61941e4def08e, 0x1a64eec3cc23fcb7,
            0x1dac670561bb4f69, 0x20cafd29b6619f8b, 0x23c01757bdfd67e7, 0x268be0399c6f7688,
            0x292f1f464d3dc249, 0x2bab130e2d363020, 0x2e014f8af08c679d, 0x3033a16e2b149990,
            0x3243f6a8885a308d,
        };

        /// <summary>ln(1 + k/16), with 64 fraction bits.</summary>
        public static readonly ulong[] LogQ64 =
        {
            0x0000000000000000, 0x0f85186008b15331, 0x1e27076e2af2e5ea, 0x2bfe60e14f27a791,
            0x391fef8f35344358, 0x459d72aeae98380e, 0x51862f08717b09f4, 0x5ce75fdaef401a74,
            0x67cc8fb2fe612fcb, 0x723fdf1e6a6886b1, 0x7c4a3d7ebc1bb2cd, 0x85f39721295415b5,
            0x8f42faf3820681ef, 0x983eb99a7885f0fe, 0xa0ec7f4233957323, 0xa9516932de2d5774,
        };

        private static ulong[] Inverses(params ulong[] divisors) => Array.ConvertAll(divisors, new Wide(1, 0).Divide);
    }
}
