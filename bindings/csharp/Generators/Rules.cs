using System;
using Microsoft.CodeAnalysis;

namespace Lockstep.Generators
{
    /// <summary>Every diagnostic. Those from LS1001 are the analyzer's.</summary>
    internal static class Rules
    {
        // Without this tag, an editor drops a build's findings as soon as it has checked the open file alone.
        private const string AfterAllFiles = "CompilationEnd";

        public static readonly DiagnosticDescriptor Declaration = Error("LS0001", "A game or a container is declared wrongly");
        public static readonly DiagnosticDescriptor Field = Error("LS0002", "A state, an input or a command holds a type that cannot be saved");
        public static readonly DiagnosticDescriptor Command = Error("LS0003", "A command's handler is declared wrongly");

        public static readonly DiagnosticDescriptor Float = Warning("LS1001", "The simulation calculates with floats", AfterAllFiles);
        public static readonly DiagnosticDescriptor Random = Warning("LS1002", "The simulation uses randomness that peers do not share", AfterAllFiles);
        public static readonly DiagnosticDescriptor Clock = Warning("LS1003", "The simulation reads a clock", AfterAllFiles);
        public static readonly DiagnosticDescriptor HiddenState = Warning("LS1004", "The simulation uses a variable outside its state", AfterAllFiles);
        public static readonly DiagnosticDescriptor Order = Warning("LS1005", "The simulation depends on an unspecified order", AfterAllFiles);
        public static readonly DiagnosticDescriptor Outside = Warning("LS1006", "The simulation reaches outside itself", AfterAllFiles);
        public static readonly DiagnosticDescriptor StrayWrite = Warning("LS1007", "A state that is only to be read is changed");

        private static DiagnosticDescriptor Error(string id, string title) =>
            new DiagnosticDescriptor(id, title, "{0}", "Lockstep", DiagnosticSeverity.Error, isEnabledByDefault: true);

        private static DiagnosticDescriptor Warning(string id, string title, params string[] tags) =>
            new DiagnosticDescriptor(id, title, "{0}", "Determinism", DiagnosticSeverity.Warning, isEnabledByDefault: true, customTags: tags);
    }

    /// <summary>A mistake in the user's declarations, which stops the generation of one type.</summary>
    internal sealed class DeclarationException : Exception
    {
        public DeclarationException(DiagnosticDescriptor rule, ISymbol at, string message) : base(message) =>
            Diagnostic = Diagnostic.Create(rule, at.IsInSource() ? at.Locations[0] : Location.None, message);

        public Diagnostic Diagnostic { get; }
    }
}
