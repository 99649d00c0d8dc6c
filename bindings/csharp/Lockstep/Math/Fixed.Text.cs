using System;
using System.Globalization;
using System.Numerics;
using System.Text.RegularExpressions;

namespace Lockstep
{
    public readonly partial struct Fixed
    {
        /// <summary>
        /// Reads a decimal such as "-12.5", ".25" or "1e-3" as the nearest number, whatever the culture. No float is
        /// involved.
        /// </summary>
        /// <exception cref="FormatException">The text is not a decimal, or does not fit.</exception>
        public static Fixed Parse(string text) => TryParse(text, out Fixed value)
            ? value
            : throw new FormatException($"\"{text}\" is not a decimal number between -2147483648 and 2147483648, such as -12.5");

        /// <summary>As <see cref="Parse"/>, but returns false in place of throwing.</summary>
        public static bool TryParse(string? text, out Fixed value)
        {
            value = Zero;
            GroupCollection parts = Regex.Match(text ?? "", @"\A([-+]?)([0-9]*)\.?([0-9]*)(?:[eE]([-+]?)([0-9]+))?\z").Groups;
            string all = parts[2].Value + parts[3].Value, digits = all.TrimStart('0');
            if (digits.Length == 0)
            {
                return all.Length > 0;
            }
            long exponent = 0;
            foreach (char digit in parts[5].Value)
            {
                exponent = Math.Min(exponent * 10 + (digit - '0'), 1L << 50);
            }
            long wholeDigits = digits.Length - parts[3].Length + (parts[4].Value == "-" ? -exponent : exponent);
            if (wholeDigits > 10)
            {
                return false;
            }

            // Half an ulp has 33 decimals, so later digits cannot change the result.
            const int decimals = 33;
            int kept = (int)Math.Max(wholeDigits + decimals, 0);
            BigInteger scaled = BigInteger.Parse("0" + digits.PadRight(kept, '0').Substring(0, kept), CultureInfo.InvariantCulture);
            BigInteger size = ((scaled << 33) / BigInteger.Pow(10, decimals) + 1) / 2;
            BigInteger raw = parts[1].Value == "-" ? -size : size;
            if (raw < long.MinValue || raw > long.MaxValue)
            {
                return false;
            }
            value = new Fixed((long)raw);
            return true;
        }

        /// <summary>The shortest decimal that <see cref="Parse"/> reads back as this number.</summary>
        public override string ToString() => Shortest(32);

        /// <summary>The number rounded to some decimals, from 0 to 32. With 32 it is exact.</summary>
        public string ToString(int decimals)
        {
            decimals = Math.Clamp(decimals, 0, 32);
            BigInteger scaled = (Magnitude * BigInteger.Pow(10, decimals) + OneRaw / 2) >> 32;
            string digits = scaled.ToString(CultureInfo.InvariantCulture).PadLeft(decimals + 1, '0');
            string sign = Raw < 0 && !scaled.IsZero ? "-" : "";
            return sign + (decimals == 0 ? digits : digits.Insert(digits.Length - decimals, "."));
        }

        /// <summary>The fewest decimals that err by less than half of a type's last fraction bit.</summary>
        internal string Shortest(int fractionBits)
        {
            long ulp = OneRaw >> fractionBits, rest = (long)(Magnitude & FractionMask);
            int decimals = 0;
            for (; 2 * Math.Min(rest, OneRaw - rest) >= ulp; decimals++)
            {
                rest = (rest * 10) & FractionMask;
                ulp *= 10;
            }
            return ToString(decimals);
        }
    }
}
