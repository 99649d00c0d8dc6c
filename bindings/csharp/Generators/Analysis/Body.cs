using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Lockstep.Generators
{
    /// <summary>What one method or initializer does, with its lambdas and local functions.</summary>
    internal sealed class Body
    {
        public Body(ISymbol owner, IEnumerable<IOperation> blocks)
        {
            Owner = owner;
            foreach (IOperation operation in blocks.SelectMany(block => block.DescendantsAndSelf()).Where(operation => !IsInNameOf(operation)))
            {
                Read(operation);
            }
        }

        public ISymbol Owner { get; }

        /// <summary>The members whose code this may run.</summary>
        public List<ISymbol> Reaches { get; } = new List<ISymbol>();

        public List<(DiagnosticDescriptor Rule, Location At, string Message)> Findings { get; } = new List<(DiagnosticDescriptor, Location, string)>();

        /// <summary>
        /// Each mention of a static variable or of one of the game's class, with the method that is called on it, if any.
        /// </summary>
        public List<(ISymbol Variable, Location At, bool Written, ISymbol? Called)> SharedUses { get; } = new List<(ISymbol, Location, bool, ISymbol?)>();

        /// <summary>Whether it writes to the object that it belongs to.</summary>
        public bool ChangesItsObject { get; private set; }

        /// <summary>The methods that it calls on that object, or on a part of it.</summary>
        public List<ISymbol> CallsOnItsObject { get; } = new List<ISymbol>();

        public List<Location> StrayWrites { get; } = new List<Location>();

        private static bool IsInNameOf(IOperation operation) => operation.Parent != null && (operation.Parent is INameOfOperation || IsInNameOf(operation.Parent));

        private static bool IsShared(ISymbol member) =>
            member is IFieldSymbol { IsConst: false } or IPropertySymbol && member.IsInSource() && (member.IsStatic || member.ContainingType.GameBase() != null);

        private static ISymbol? CalledOn(IOperation place) => (place.Parent as IInvocationOperation)?.TargetMethod.OriginalDefinition;

        private void Read(IOperation operation)
        {
            Location at = operation.Syntax.GetLocation();
            if (Hazards.Of(operation) is { } hazard)
            {
                Findings.Add((hazard.Rule, at, hazard.Message));
            }
            if (Access.IsStrayWrite(operation))
            {
                StrayWrites.Add(at);
            }
            IOperation place = Access.Outermost(operation);
            if (operation is IInstanceReferenceOperation { ReferenceKind: InstanceReferenceKind.ContainingTypeInstance })
            {
                ChangesItsObject |= Access.IsWritten(place);
                Add(CallsOnItsObject, CalledOn(place));
            }
            if (operation is IForEachLoopOperation loop)
            {
                FollowEnumerator(loop.Collection);
            }
            if (Hazards.MemberUsedBy(operation)?.OriginalDefinition is { } member)
            {
                Follow(member, Access.IsWritten(operation));
                if (IsShared(member))
                {
                    SharedUses.Add((member, at, Access.IsWritten(place), CalledOn(place)));
                }
            }
        }

        private static void Add(List<ISymbol> list, ISymbol? symbol)
        {
            if (symbol != null)
            {
                list.Add(symbol.OriginalDefinition);
            }
        }

        private void Follow(ISymbol member, bool written)
        {
            Add(Reaches, member is IMethodSymbol method ? method.PartialImplementationPart ?? method : member);
            if (member is IPropertySymbol property)
            {
                Add(Reaches, property.GetMethod);
                Add(Reaches, written ? property.SetMethod : null);
            }
            if (member is IFieldSymbol or IPropertySymbol && member.IsStatic)
            {
                Add(Reaches, member.ContainingType.StaticConstructors.FirstOrDefault());
            }
        }

        private void FollowEnumerator(IOperation collection)
        {
            ITypeSymbol? type = (collection is IConversionOperation conversion ? conversion.Operand : collection).Type;
            foreach (IMethodSymbol start in type?.GetMembers("GetEnumerator").OfType<IMethodSymbol>() ?? Enumerable.Empty<IMethodSymbol>())
            {
                foreach (ISymbol member in start.ReturnType.GetMembers("MoveNext").Concat(start.ReturnType.GetMembers("Current")).Append(start))
                {
                    Follow(member, written: false);
                }
            }
        }
    }
}
