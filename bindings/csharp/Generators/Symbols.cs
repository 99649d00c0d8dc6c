using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Lockstep.Generators
{
    /// <summary>Questions about symbols that the generator and the analyzer share.</summary>
    internal static class Symbols
    {
        public static AttributeData? Attribute(this ISymbol symbol, string fullName) =>
            symbol.GetAttributes().FirstOrDefault(attribute => attribute.AttributeClass?.ToDisplayString() == fullName);

        public static object? Argument(this AttributeData attribute, int index) =>
            index < attribute.ConstructorArguments.Length ? attribute.ConstructorArguments[index].Value : null;

        /// <summary>The type as generated code must write it.</summary>
        public static string Code(this ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);

        /// <summary>The namespace and name, without type arguments.</summary>
        public static string FullName(this ITypeSymbol type) =>
            (type.ContainingType?.FullName() ?? type.ContainingNamespace?.ToDisplayString()) + "." + type.Name;

        public static IEnumerable<INamedTypeSymbol> AndBases(this INamedTypeSymbol? type)
        {
            for (; type != null; type = type.BaseType)
            {
                yield return type;
            }
        }

        public static IEnumerable<INamedTypeSymbol> AndOuterTypes(this INamedTypeSymbol? type)
        {
            for (; type != null; type = type.ContainingType)
            {
                yield return type;
            }
        }

        /// <summary>The library's base class of a game, with its state and input, or null for any other type.</summary>
        public static INamedTypeSymbol? GameBase(this INamedTypeSymbol? type) =>
            type?.BaseType.AndBases().FirstOrDefault(candidate => candidate.Arity == 2 && candidate.FullName() == "Lockstep.Game");

        public static IEnumerable<IFieldSymbol> InstanceFields(this ITypeSymbol type) =>
            type.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic);

        public static IEnumerable<INamedTypeSymbol> AllTypes(this INamespaceOrTypeSymbol scope) =>
            scope.GetMembers().OfType<INamespaceOrTypeSymbol>()
                .SelectMany(member => member is INamedTypeSymbol type ? type.AllTypes().Prepend(type) : member.AllTypes());

        public static bool IsInSource(this ISymbol symbol) => symbol.Locations.Any(location => location.IsInSource);

        public static bool Is(this ISymbol? symbol, ISymbol? other) => SymbolEqualityComparer.Default.Equals(symbol, other);
    }
}
