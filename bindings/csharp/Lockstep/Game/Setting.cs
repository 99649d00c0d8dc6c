using System;

namespace Lockstep
{
    /// <summary>A choice for whoever creates a match. The game reads it from <see cref="Setup"/>.</summary>
    public sealed class Setting
    {
        private readonly string name, accepts, byDefault, help;

        private Setting(string name, string accepts, string byDefault, string help)
        {
            this.name = name;
            this.accepts = accepts;
            this.byDefault = byDefault;
            this.help = help;
        }

        /// <summary>A whole number from low to high.</summary>
        public static Setting Int(string name, int byDefault, int low, int high, string help = "") =>
            new Setting(name, FormattableString.Invariant($"{low}..{high}"), FormattableString.Invariant($"{byDefault}"), help);

        /// <summary>True or false.</summary>
        public static Setting Bool(string name, bool byDefault, string help = "") => new Setting(name, "bool", byDefault ? "true" : "false", help);

        /// <summary>One of some words, of which the first is the default.</summary>
        public static Setting Choice(string name, string[] choices, string help = "") => new Setting(name, string.Join("|", choices), choices[0], help);

        /// <summary>The content of a file, such as a level. It is sent to every peer.</summary>
        public static Setting File(string name, string help = "") => new Setting(name, "file", "", help);

        internal unsafe Native.Setting ToNative(Arguments arguments) => new Native.Setting
        {
            Name = arguments.Text(name),
            Accepts = arguments.Text(accepts),
            ByDefault = arguments.Text(byDefault),
            Help = arguments.Text(help),
        };
    }
}
