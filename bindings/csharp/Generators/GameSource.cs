using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Lockstep.Generators
{
    /// <summary>The members that complete a game's class: its description, and the dispatch of its commands.</summary>
    internal sealed class GameSource
    {
        private const string Services = "global::Lockstep.CompilerServices";

        private static readonly string[] OptionalMethods = { "Over", "Bot", "Direct", "Predict", "MergeInput", "Upgrade", "Report", "WriteResult" };

        private readonly Compilation compilation;
        private readonly INamedTypeSymbol game;
        private readonly ITypeSymbol state, input;
        private readonly IMethodSymbol[] methods;

        public GameSource(Compilation compilation, INamedTypeSymbol game)
        {
            this.compilation = compilation;
            this.game = game;
            state = game.GameBase()!.TypeArguments[0];
            input = game.GameBase()!.TypeArguments[1];
            methods = game.AndBases().TakeWhile(type => type.GameBase() != null).Reverse()
                .SelectMany(type => type.GetMembers().OfType<IMethodSymbol>()).ToArray();
        }

        public string Members()
        {
            var schema = new Schema(compilation, game);
            string roots = $"\"{schema.Root(state, game)}\", \"{schema.Root(input, game)}\"";
            var additions = new List<string>();
            var cases = new List<string>();
            foreach ((IMethodSymbol handler, string name, bool serverOnly) in Commands())
            {
                ITypeSymbol type = handler.Parameters.Last().Type;
                string literal = SymbolDisplay.FormatLiteral(name, quote: true);
                additions.Add($"description.AddCommand<{type.Code()}>({literal}, \"{schema.Root(type, handler)}\", {(serverOnly ? "true" : "false")});");
                string seat = handler.Parameters.Length == 4 ? "call.Seat, " : "";
                string call = $"{(handler.IsStatic ? "" : "this.")}@{handler.Name}(ref state, frame, {seat}call.Value<{type.Code()}>())";
                cases.Add($"    case {cases.Count}: " + (handler.ReturnsVoid ? $"{call}; return null;" : $"return {call};"));
            }
            if (BotStandsIn())
            {
                additions.Add("description.BotStandsIn = true;");
            }
            IEnumerable<string> answers = OptionalMethods.Where(name => methods.Any(method => method.IsOverride && method.Name == name))
                .Prepend("None").Select(name => $"{Services}.RequestKinds.{name}");
            return $@"
/// <inheritdoc/>
protected override {Services}.Description Describe()
{{
    var schema = new global::System.Text.StringBuilder();
    {Indented(schema.Statements)}
    var description = new {Services}.Description(schema.ToString(), {roots}, {string.Join(" | ", answers)});
    {Indented(additions)}
    return description;
}}

/// <inheritdoc/>
protected override string? RunCommand(ref {state.Code()} state, global::Lockstep.Frame<{input.Code()}> frame, {Services}.CommandCall call)
{{
    switch (call.Index)
    {{
    {Indented(cases.Append("    default: return \"the game has no such command\";"))}
    }}
}}";
        }

        private static string Indented(IEnumerable<string> lines) => string.Join("\n", lines).Replace("\n", "\n    ");

        // A derived game's own bot needs its own mark, or the analyzer would not check it.
        private bool BotStandsIn()
        {
            static bool IsBot(IMethodSymbol method) => method.IsOverride && method.Name == "Bot";
            static bool IsMarked(IMethodSymbol method) => method.Attribute("Lockstep.StandInAttribute") != null;
            if (methods.FirstOrDefault(method => IsMarked(method) && !IsBot(method)) is { } other)
            {
                throw new DeclarationException(Rules.Declaration, other, $"{other.Name} cannot be the stand-in; mark the override of Bot");
            }
            return methods.LastOrDefault(IsBot) is { } bot && IsMarked(bot);
        }

        private IEnumerable<(IMethodSymbol Handler, string Name, bool ServerOnly)> Commands()
        {
            var taken = new HashSet<string>();
            foreach (IMethodSymbol method in methods)
            {
                if (method.Attribute("Lockstep.CommandAttribute") is not { } mark)
                {
                    continue;
                }
                CheckHandler(method);
                string name = mark.Argument(0) as string ?? char.ToLowerInvariant(method.Name[0]) + method.Name.Substring(1);
                if (!taken.Add(name) || !taken.Add(method.Parameters.Last().Type.Code()))
                {
                    throw new DeclarationException(Rules.Command, method, $"{method.Name} has the name or the type of an earlier command; each needs its own");
                }
                yield return (method, name, mark.NamedArguments.Any(named => named.Key == "ServerOnly" && named.Value.Value is true));
            }
        }

        private void CheckHandler(IMethodSymbol method)
        {
            IList<IParameterSymbol> takes = method.Parameters;
            bool fits = (takes.Count == 3 || (takes.Count == 4 && takes[2].Type.SpecialType == SpecialType.System_Int32))
                && takes[0].RefKind == RefKind.Ref && takes[0].Type.Is(state)
                && takes[1].Type.FullName() == "Lockstep.Frame"
                && takes.Skip(1).All(parameter => parameter.RefKind is RefKind.None or RefKind.In)
                && (method.ReturnsVoid || method.ReturnType.SpecialType == SpecialType.System_String);
            if (!fits)
            {
                throw new DeclarationException(
                    Rules.Command, method, $"{method.Name} must take (ref {state.Name}, Frame<{input.Name}>, int seat, its command), and return string or void");
            }
            if (!compilation.IsSymbolAccessibleWithin(method, game))
            {
                throw new DeclarationException(Rules.Command, method, $"{method.Name} must be protected, so that {game.Name} can call it");
            }
        }
    }
}
