using System.Linq;

namespace Lockstep
{
    /// <summary>Writes the little JSON that the library takes. Neither .NET Standard nor Unity has a writer for it.</summary>
    internal static class Json
    {
        public static string Bool(bool value) => value ? "true" : "false";

        public static string Text(string text) =>
            "\"" + string.Concat(text.Select(c => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString())) + "\"";
    }
}
