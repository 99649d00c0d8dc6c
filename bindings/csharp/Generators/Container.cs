using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Lockstep.Generators
{
    internal enum ContainerKind { FixedArray, FixedList, Pool }

    /// <summary>A struct that is marked as an array, a list or a pool, and the members that make it one.</summary>
    /// <remarks>
    /// The members that give out elements are readonly, though the elements can be written. Otherwise each index into a
    /// state that is passed with <c>in</c> would copy the whole container. The analyzer reports such writes.
    /// </remarks>
    internal sealed class Container
    {
        public const string Storage = "global::Lockstep.CompilerServices.Storage";

        private const string Id = "global::Lockstep.Id";
        private const int MostElements = 1 << 24;

        private readonly INamedTypeSymbol type;

        private Container(INamedTypeSymbol type, ContainerKind kind, ITypeSymbol element, int capacity)
        {
            this.type = type;
            Kind = kind;
            Element = element;
            Capacity = capacity;
        }

        public ContainerKind Kind { get; }

        public ITypeSymbol Element { get; }

        public int Capacity { get; }

        private string Item => Element.Code();

        public static bool IsOne(ITypeSymbol? type) => type != null && Marks(type).Any();

        public static Container? Of(INamedTypeSymbol type)
        {
            if (!IsOne(type))
            {
                return null;
            }
            (ContainerKind kind, AttributeData mark) = Marks(type).First();
            if (Marks(type).Count() > 1 || type.IsReadOnly || (type.IsInSource() && type.InstanceFields().Any()))
            {
                throw Mistake($"{type.Name} is a {kind}, so it cannot be readonly, have fields of its own or be another container too");
            }
            if (mark.Argument(0) is not ITypeSymbol element || !element.IsUnmanagedType)
            {
                throw Mistake($"The elements of {type.Name} must be numbers or structs without references");
            }
            if (mark.Argument(1) is not int capacity || capacity < 1 || capacity > MostElements)
            {
                throw Mistake($"{type.Name} must hold from 1 to {MostElements} elements");
            }
            return new Container(type, kind, element, capacity);

            DeclarationException Mistake(string message) => new DeclarationException(Rules.Declaration, type, message);
        }

        public string Members() => Kind switch
        {
            ContainerKind.FixedArray => ArrayMembers() + Indexing("Length"),
            ContainerKind.FixedList => Counting("count", "items") + ListMembers() + Indexing("count"),
            _ => Counting("items", "generations", "count", "cursor") + PoolMembers() + Blocks("Generations", "uint"),
        } + Blocks("Items", Item);

        private static IEnumerable<(ContainerKind, AttributeData)> Marks(ITypeSymbol type) =>
            from kind in new[] { ContainerKind.FixedArray, ContainerKind.FixedList, ContainerKind.Pool }
            let mark = type.Attribute($"Lockstep.{kind}Attribute")
            where mark != null
            select (kind, mark);

        // C# 9 has no inline arrays of structs. Blocks of 8, 64, 512 and so on hold any number in a few fields.
        private string Blocks(string name, string element)
        {
            string code = "", fields = "", block = element;
            for (int size = 1; size <= Capacity; size *= 8)
            {
                if (size > 1)
                {
                    code += $"\nprivate struct Stored{name}{size} {{ private {block} a, b, c, d, e, f, g, h; }}";
                    block = $"Stored{name}{size}";
                }
                fields += string.Concat(Enumerable.Range(0, Capacity / size % 8).Select(i => $"private {block} part{size}_{i}; "));
            }
            return code + $"\nprivate struct Stored{name} {{ {fields}}}\n";
        }

        private string ArrayMembers() => $@"
/// <summary>The number of elements.</summary>
public const int Length = {Capacity};

private StoredItems items;
";

        private string Indexing(string length) => $@"
/// <summary>One element, in place.</summary>
public readonly ref {Item} this[int index] => ref AsSpan()[index];

/// <summary>The elements, in place.</summary>
public readonly global::System.Span<{Item}> AsSpan() => All.Slice(0, {length});

/// <summary>Lets foreach visit the elements, also by ref.</summary>
public readonly global::System.Span<{Item}>.Enumerator GetEnumerator() => AsSpan().GetEnumerator();
{All()}";

        private string All() => $@"
private readonly global::System.Span<{Item}> All => {Storage}.Span<StoredItems, {Item}>(in items, {Capacity});
";

        private string Counting(params string[] fields) => $@"
/// <summary>The most items that it can hold.</summary>
public const int Capacity = {Capacity};

{string.Join("\n", fields.Select(field => $"private {field switch { "items" => "StoredItems", "generations" => "StoredGenerations", _ => "int" }} {field};"))}

/// <summary>How many items it holds.</summary>
public readonly int Count => count;

/// <summary>Whether adding an item would throw.</summary>
public readonly bool IsFull => count >= Capacity;

/// <summary>Where its fields lie, for the schema.</summary>
[global::System.ComponentModel.EditorBrowsable(global::System.ComponentModel.EditorBrowsableState.Never)]
public readonly int[] FieldOffsets() => new[] {{ {string.Join(", ", fields.Select(field => $"{Storage}.OffsetOf(in this, in {field})"))} }};

private readonly void NeedRoom()
{{
    if (IsFull)
    {{
        throw {Storage}.Full(""{type.Name}"", Capacity);
    }}
}}
";

        private string ListMembers() => $@"
/// <summary>Adds an item at the end. It throws if the list is full.</summary>
public void Add(in {Item} item) => Insert(count, item);

/// <summary>Adds an item at the end, or returns false if the list is full.</summary>
public bool TryAdd(in {Item} item)
{{
    if (IsFull)
    {{
        return false;
    }}
    Add(item);
    return true;
}}

/// <summary>Adds an item before the one at an index. It throws if the list is full.</summary>
public void Insert(int index, in {Item} item)
{{
    NeedRoom();
    {Storage}.Insert(All, ref count, index, item);
}}

/// <summary>Removes an item, and moves the later ones up.</summary>
public void RemoveAt(int index) => {Storage}.RemoveAt(All, ref count, index, keepOrder: true);

/// <summary>Removes an item, and moves the last one into its place.</summary>
public void RemoveAtSwapBack(int index) => {Storage}.RemoveAt(All, ref count, index, keepOrder: false);

/// <summary>Removes every item.</summary>
public void Clear()
{{
    AsSpan().Clear();
    count = 0;
}}
";

        private string PoolMembers() => $@"
/// <summary>One item, in place. It throws if the item has been removed.</summary>
public readonly ref {Item} this[{Id} id] => ref All[{Storage}.SlotOf(Generations, id, ""{type.Name}"")];

/// <summary>Whether an id names an item. Any id is safe to ask about, also one from a command.</summary>
public readonly bool Contains({Id} id) => {Storage}.Contains(Generations, id);

/// <summary>Lets foreach visit the ids of the items, in order of slot.</summary>
public readonly global::Lockstep.IdEnumerator GetEnumerator() => {Storage}.Ids(Generations);

/// <summary>Adds an item in the lowest free slot. It throws if the pool is full.</summary>
public {Id} Add(in {Item} item)
{{
    NeedRoom();
    {Id} id = {Storage}.Take(Generations, ref count, ref cursor);
    All[id.Slot] = item;
    return id;
}}

/// <summary>Adds an item, or returns false if the pool is full.</summary>
public bool TryAdd(in {Item} item, out {Id} id)
{{
    id = IsFull ? {Id}.None : Add(item);
    return id != {Id}.None;
}}

/// <summary>Removes an item, or returns false if it is gone already.</summary>
public bool Remove({Id} id) => {Storage}.Release(All, Generations, ref count, ref cursor, id);

/// <summary>Removes every item. Their ids will find no later one.</summary>
public void Clear()
{{
    foreach ({Id} id in this)
    {{
        Remove(id);
    }}
}}

private readonly global::System.Span<uint> Generations => {Storage}.Span<StoredGenerations, uint>(in generations, Capacity);
{All()}";
    }
}
