using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Lockstep.Generators
{
    /// <summary>Follows the calls from every game's simulation through one assembly.</summary>
    internal sealed class CallGraph
    {
        private static readonly IEqualityComparer<ISymbol> BySymbol = SymbolEqualityComparer.Default;

        private readonly INamedTypeSymbol[] types;
        private readonly ILookup<ISymbol, Body> bodies;
        private readonly ILookup<ISymbol, ISymbol> implementations;
        private readonly HashSet<ISymbol> changing;

        public CallGraph(Compilation compilation, IEnumerable<Body> all)
        {
            types = compilation.Assembly.GlobalNamespace.AllTypes().ToArray();
            bodies = all.ToLookup(body => body.Owner, BySymbol);
            implementations = types.SelectMany(Implementations).ToLookup(pair => pair.Declared.OriginalDefinition, pair => pair.Actual.OriginalDefinition, BySymbol);
            changing = new HashSet<ISymbol>(
                from body in all
                from use in body.SharedUses
                where !Initializes(body.Owner, use.Variable) && (use.Written || ChangesItsObject(use.Called, new HashSet<ISymbol>(BySymbol)))
                select use.Variable,
                BySymbol);
        }

        /// <summary>
        /// Searches breadth first, so each finding has the shortest chain. A line has at most one finding of each rule.
        /// </summary>
        public IEnumerable<Diagnostic> Findings()
        {
            var waiting = new Queue<(ISymbol Member, string Chain)>(types.SelectMany(type => type.GetMembers()).Where(IsRoot).Select(root => (root, Show(root))));
            var visited = new HashSet<ISymbol>(BySymbol);
            var reported = new HashSet<(string, SyntaxTree?, int)>();
            while (waiting.Count > 0)
            {
                (ISymbol member, string chain) = waiting.Dequeue();
                if (IsAllowed(member) || !visited.Add(member))
                {
                    continue;
                }
                foreach ((DiagnosticDescriptor rule, Location at, string message) in bodies[member].SelectMany(FindingsIn))
                {
                    if (reported.Add((rule.Id, at.SourceTree, at.GetLineSpan().StartLinePosition.Line)))
                    {
                        yield return Diagnostic.Create(rule, at, $"{message} (in {chain})");
                    }
                }
                foreach (ISymbol next in bodies[member].SelectMany(body => body.Reaches).Concat(implementations[member]))
                {
                    waiting.Enqueue((next, $"{chain} → {Show(next)}"));
                }
            }
        }

        private static bool IsRoot(ISymbol member)
        {
            const string deterministic = "Lockstep.DeterministicAttribute";
            bool isRule = member.IsOverride && member.Name is "New" or "Step" or "Over" or "Upgrade" or "WriteResult" && member.ContainingType.GameBase() != null;
            return member is IMethodSymbol && (isRule || member.Attribute("Lockstep.CommandAttribute") != null || member.Attribute("Lockstep.StandInAttribute") != null
                || member.Attribute(deterministic) != null || member.ContainingType.Attribute(deterministic) != null);
        }

        private static bool IsAllowed(ISymbol member) =>
            member.Attribute("Lockstep.AllowNondeterminismAttribute") != null || (member is IMethodSymbol { AssociatedSymbol: { } property } && IsAllowed(property));

        private static string Show(ISymbol member) => member switch
        {
            IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor } => $"new {member.ContainingType.Name}",
            IMethodSymbol { AssociatedSymbol: { } property } => Show(property),
            _ => $"{member.ContainingType?.Name}.{member.Name}",
        };

        private static bool Initializes(ISymbol writer, ISymbol variable) =>
            writer is IFieldSymbol or IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor }
            && writer.IsStatic == variable.IsStatic && writer.ContainingType.AndBases().Any(type => type.OriginalDefinition.Is(variable.ContainingType));

        /// <summary>
        /// Pairs each virtual or interface method with one of a type's own that a call to it may run. Those of object are
        /// left out, or every ToString would count.
        /// </summary>
        private static IEnumerable<(ISymbol Declared, ISymbol Actual)> Implementations(INamedTypeSymbol type)
        {
            foreach (IMethodSymbol method in type.GetMembers().OfType<IMethodSymbol>())
            {
                if (method.OverriddenMethod is { } overridden && overridden.IsInSource())
                {
                    yield return (overridden, method);
                }
            }
            foreach (IMethodSymbol declared in type.AllInterfaces.SelectMany(contract => contract.GetMembers().OfType<IMethodSymbol>()))
            {
                if (declared.IsInSource() && type.FindImplementationForInterfaceMember(declared) is { } actual)
                {
                    yield return (declared, actual);
                }
            }
        }

        private bool ChangesItsObject(ISymbol? method, HashSet<ISymbol> visited) =>
            method != null && visited.Add(method)
            && bodies[method].Any(body => body.ChangesItsObject || body.CallsOnItsObject.Any(called => ChangesItsObject(called, visited)));

        private IEnumerable<(DiagnosticDescriptor, Location, string)> FindingsIn(Body body) => body.Findings.Concat(
            from use in body.SharedUses
            where changing.Contains(use.Variable) && !IsAllowed(use.Variable) && !Initializes(body.Owner, use.Variable)
            select (Rules.HiddenState, use.At, $"{Show(use.Variable)} changes, but is not saved or rolled back; keep it in the state"));
    }
}
