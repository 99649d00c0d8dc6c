using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Lockstep.Generators
{
    /// <summary>
    /// Writes the statements that build a game's schema, such as
    /// <c>struct Fighter @8 { bool Alive @0; int32_t Health @4; };</c>. Sizes and offsets are measured when the game
    /// runs. A field that the game's class cannot see gets no offset: the library lays it out as C would, and checks the size.
    /// </summary>
    internal sealed class Schema
    {
        private const string Storage = Container.Storage;

        private readonly Compilation compilation;
        private readonly INamedTypeSymbol game;
        private readonly Dictionary<string, string> names = new Dictionary<string, string>();
        private readonly HashSet<string> unfinished = new HashSet<string>();

        public Schema(Compilation compilation, INamedTypeSymbol game)
        {
            this.compilation = compilation;
            this.game = game;
        }

        /// <summary>Each appends one struct to a variable named schema, after those that it holds.</summary>
        public List<string> Statements { get; } = new List<string>();

        /// <summary>Declares a state, an input or a command, and returns its name in the schema.</summary>
        public string Root(ITypeSymbol type, ISymbol usedBy)
        {
            var place = new Place(type.Name, usedBy);
            (string name, string lengths) = Describe(type, place);
            if (lengths == "" && names.ContainsKey(type.Code()))
            {
                return name;
            }

            // The library wants a struct, so a lone number, vector or array becomes the one field of one.
            return Declare("wrapped " + type.Code(), type, () => new[] { $"{name} Value{lengths};" });
        }

        private static string? Primitive(ITypeSymbol type) => type.SpecialType switch
        {
            SpecialType.System_Boolean => "bool",
            SpecialType.System_SByte => "int8_t",
            SpecialType.System_Byte => "uint8_t",
            SpecialType.System_Int16 => "int16_t",
            SpecialType.System_UInt16 or SpecialType.System_Char => "uint16_t",
            SpecialType.System_Int32 => "int32_t",
            SpecialType.System_UInt32 => "uint32_t",
            SpecialType.System_Int64 => "int64_t",
            SpecialType.System_UInt64 => "uint64_t",
            SpecialType.System_Single => "float",
            SpecialType.System_Double => "double",
            _ => type.Attribute("Lockstep.CompilerServices.SchemaTypeAttribute")?.Argument(0) as string
                ?? (type is INamedTypeSymbol { EnumUnderlyingType: { } underlying } ? Primitive(underlying) : null),
        };

        private static string? Advice(ITypeSymbol type) => type switch
        {
            IArrayTypeSymbol => "declare a partial struct with [FixedArray] or [FixedList]",
            { SpecialType: SpecialType.System_String } => "use an enum, or a [FixedList] of char",
            { IsReferenceType: true } => "use a struct, and a [FixedList] or a [Pool] for a collection",
            { TypeKind: not TypeKind.Struct } or { SpecialType: SpecialType.System_IntPtr or SpecialType.System_UIntPtr } => "use an index or an Id",
            { SpecialType: SpecialType.System_Decimal } => "use Fixed",
            _ when type.ContainingNamespace.ToDisplayString() == "System" => "use numbers, or a struct of your own",
            _ => null,
        };

        private static string Tag(IFieldSymbol field)
        {
            ISymbol[] marked = { field, field.AssociatedSymbol ?? field };
            if (marked.Any(member => member.Attribute("Lockstep.ScratchAttribute") != null))
            {
                return Quote("-");
            }
            object? was = marked.Select(member => member.Attribute("Lockstep.WasAttribute")?.Argument(0)).FirstOrDefault(name => name != null);
            return was == null ? "" : Quote("was=" + string.Concat(was.ToString()!.Where(c => char.IsLetterOrDigit(c) || c == '_')));
        }

        private static string Quote(string tag) => $" \\\"{tag}\\\"";

        // The field behind a property is named <Name>k__BackingField.
        private static string NameOf(IFieldSymbol field) => field.Name.TrimStart('<').Split('>')[0];

        private (string Name, string Lengths) Describe(ITypeSymbol type, Place place)
        {
            if (Primitive(type) is string primitive)
            {
                return (primitive, "");
            }
            if (Advice(type) is string advice)
            {
                throw place.Mistake($"is of type {type.ToDisplayString()}, which lockstep cannot save; {advice}");
            }
            if (!unfinished.Add(type.Code()))
            {
                throw place.Mistake("holds itself");
            }
            (string, string) described = DescribeStruct((INamedTypeSymbol)type, place);
            unfinished.Remove(type.Code());
            return described;
        }

        private (string Name, string Lengths) DescribeStruct(INamedTypeSymbol type, Place place)
        {
            if (type.Attribute("System.Runtime.CompilerServices.InlineArrayAttribute")?.Argument(0) is int length)
            {
                return ArrayOf(type.InstanceFields().First().Type, length, place);
            }
            return Container.Of(type) switch
            {
                { Kind: ContainerKind.FixedArray } array => ArrayOf(array.Element, array.Capacity, place),
                { } container => (Declare(type.Code(), type, () => ContainerFields(type, container, place)), ""),
                null => (Declare(type.Code(), type, () => type.InstanceFields().Select(field => Field(type, field, place))), ""),
            };
        }

        private (string Name, string Lengths) ArrayOf(ITypeSymbol element, int length, Place place)
        {
            (string name, string lengths) = Describe(element, new Place(place.Path + "[]", place.Symbol));
            return (name, $"[{length}]{lengths}");
        }

        private IEnumerable<string> ContainerFields(INamedTypeSymbol type, Container container, Place place)
        {
            (string name, string lengths) = ArrayOf(container.Element, container.Capacity, place);
            (string, string) items = ($"{name} Items{lengths}", Quote("inline"));
            (string Field, string Tag)[] fields = container.Kind == ContainerKind.FixedList
                ? new[] { ("int32_t Count", ""), items }
                : new[] { items, ($"uint32_t Generations[{container.Capacity}]", ""), ("int32_t Count", ""), ("int32_t Cursor", "") };
            return fields.Select((field, i) => field.Field + (CanSee(type) ? Measured($"sample.FieldOffsets()[{i}]") : "") + field.Tag + ";");
        }

        private string Field(INamedTypeSymbol owner, IFieldSymbol field, Place outer)
        {
            var place = new Place($"{outer.Path}.{NameOf(field)}", field.IsInSource() ? field : outer.Symbol);
            (string name, string lengths) = field.IsFixedSizeBuffer
                ? ArrayOf(((IPointerTypeSymbol)field.Type).PointedAtType, BufferLength(field, place), place)
                : Describe(field.Type, place);
            bool measurable = CanSee(owner) && CanSee(field) && field.CanBeReferencedByName && !field.IsFixedSizeBuffer;
            if (!measurable && HasOwnLayout(owner))
            {
                throw place.Mistake($"must be a public field, because {owner.Name} chooses its own layout");
            }
            string offset = measurable ? Measured($"{Storage}.OffsetOf(in sample, in sample.@{field.Name})") : "";
            return $"{name} {NameOf(field)}{lengths}{offset}{Tag(field)};";
        }

        private int BufferLength(IFieldSymbol field, Place place)
        {
            SyntaxNode? size = field.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax()
                .DescendantNodes().OfType<ArgumentSyntax>().First().Expression;
            return size != null && compilation.GetSemanticModel(size.SyntaxTree).GetConstantValue(size).Value is int length
                ? length
                : throw place.Mistake("is a fixed buffer whose length lockstep cannot see; declare a partial struct with [FixedArray]");
        }

        private static bool HasOwnLayout(INamedTypeSymbol type) =>
            type.Attribute("System.Runtime.InteropServices.StructLayoutAttribute") is { } layout
            && (layout.Argument(0) is not 0 || layout.NamedArguments.Length > 0);

        // Without the parentheses, the colons of global:: would start a format.
        private static string Measured(string expression) => $" @{{({expression})}}";

        private bool CanSee(ISymbol symbol) => compilation.IsSymbolAccessibleWithin(symbol, game);

        private string Declare(string key, ITypeSymbol type, Func<IEnumerable<string>> describeFields)
        {
            if (names.TryGetValue(key, out string? known))
            {
                return known;
            }
            string[] fields = describeFields().ToArray();
            string name = type.Name;
            for (int n = 2; names.ContainsValue(name); n++)
            {
                name = type.Name + n;
            }
            names[key] = name;
            string sample = CanSee(type) ? $"    ref {type.Code()} sample = ref {Storage}.Sample<{type.Code()}>();\n" : "";
            string size = CanSee(type) ? Measured($"{Storage}.SizeOf<{type.Code()}>()") : "";
            IEnumerable<string> lines = fields.Prepend($"struct {name}{size} {{{{").Append("}};");
            Statements.Add("{\n" + sample + string.Concat(lines.Select(line => $"    schema.AppendLine($\"{line}\");\n")) + "}");
            return name;
        }

        /// <summary>A field's path for messages, and the nearest declaration to show them at.</summary>
        private readonly struct Place
        {
            public Place(string path, ISymbol symbol)
            {
                Path = path;
                Symbol = symbol;
            }

            public string Path { get; }

            public ISymbol Symbol { get; }

            public DeclarationException Mistake(string problem) => new DeclarationException(Rules.Field, Symbol, $"{Path} {problem}");
        }
    }
}
