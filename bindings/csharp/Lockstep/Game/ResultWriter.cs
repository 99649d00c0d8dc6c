using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Lockstep
{
    /// <summary>Collects how a match ended, as the fields of a JSON object of up to 8 KB.</summary>
    public sealed class ResultWriter
    {
        private readonly List<string> fields = new List<string>();

        internal ResultWriter()
        {
        }

        /// <summary>Adds a number, such as the winner's seat.</summary>
        public void Add(string name, long value) => AddJson(name, Number(value));

        /// <summary>Adds true or false.</summary>
        public void Add(string name, bool value) => AddJson(name, Json.Bool(value));

        /// <summary>Adds text.</summary>
        public void Add(string name, string value) => AddJson(name, Json.Text(value));

        /// <summary>Adds a list of numbers, such as a score for each seat.</summary>
        public void Add(string name, ReadOnlySpan<int> values) => AddJson(name, $"[{string.Join(",", values.ToArray().Select(value => Number(value)))}]");

        /// <summary>Adds any other value, which is given as JSON.</summary>
        public void AddJson(string name, string json) => fields.Add($"{Json.Text(name)}:{json}");

        internal void CopyTo(Span<byte> answer)
        {
            Span<byte> text = Utf8.Encode($"{{{string.Join(",", fields)}}}");
            if (!text.TryCopyTo(answer))
            {
                throw new InvalidOperationException($"The result has {text.Length - 1} bytes as JSON, and the limit is {answer.Length - 1}.");
            }
        }

        private static string Number(long value) => value.ToString(CultureInfo.InvariantCulture);
    }
}
