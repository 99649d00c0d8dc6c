using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Lockstep.Generators
{
    /// <summary>Finds out what an expression does to the variable at which it starts.</summary>
    internal static class Access
    {
        private static readonly string[] ChangingMethods =
        {
            "Add", "AddRange", "Append", "Clear", "Dequeue", "Enqueue", "Fill", "Insert", "Pop", "Push", "Remove", "RemoveAll", "RemoveAt",
            "RemoveAtSwapBack", "RemoveRange", "Reverse", "Sort", "TryAdd", "TryDequeue", "TryPop",
        };

        /// <summary>The longest expression that is still a part of a variable: <c>a.b[1].c</c>, given <c>a</c>.</summary>
        public static IOperation Outermost(IOperation part)
        {
            while (part.Parent != null && Owner(part.Parent) == part)
            {
                part = part.Parent;
            }
            return part;
        }

        /// <summary>What an expression is a field or an element of, or null.</summary>
        public static IOperation? Owner(IOperation part) => part switch
        {
            IFieldReferenceOperation field => field.Instance,
            IPropertyReferenceOperation property => property.Instance,
            IArrayElementReferenceOperation element => element.ArrayReference,
            IInvocationOperation { TargetMethod: { Name: "AsSpan" } } call => call.Instance,
            _ => null,
        };

        public static bool IsWritten(IOperation place) => place.Parent switch
        {
            IAssignmentOperation assignment => assignment.Target == place,
            IIncrementOrDecrementOperation => true,
            ITupleOperation tuple => IsWritten(tuple),
            IArgumentOperation argument => argument.Parameter?.RefKind is RefKind.Ref or RefKind.Out,
            IVariableInitializerOperation { Parent: IVariableDeclaratorOperation declarator } => declarator.Symbol.RefKind == RefKind.Ref,
            IInvocationOperation call => Changes(call.TargetMethod),
            _ => false,
        };

        /// <summary>
        /// Whether a write goes through a generated container, into a state that was given out to be read. The compiler
        /// allows that.
        /// </summary>
        public static bool IsStrayWrite(IOperation element)
        {
            if (element is not IPropertyReferenceOperation { Property: { IsIndexer: true } } || !IsWritten(Outermost(element)))
            {
                return false;
            }
            bool contained = false;
            IOperation root = element;
            while (Owner(root) is { } owner && !IsReadOnlyView(root))
            {
                root = owner;
                contained |= Container.IsOne(root.Type);
            }
            return contained && IsReadOnlyView(root);
        }

        private static bool IsReadOnlyView(IOperation root) => root switch
        {
            IParameterReferenceOperation parameter => parameter.Parameter.RefKind == RefKind.In,
            ILocalReferenceOperation local => local.Local.RefKind == RefKind.RefReadOnly,
            IPropertyReferenceOperation property => property.Property.ReturnsByRefReadonly,
            _ => false,
        };

        // What the game's own methods change is found by reading them.
        private static bool Changes(IMethodSymbol method) =>
            method.ContainingType.FullName() == "Lockstep.Rng"
            || (ChangingMethods.Contains(method.Name) && !method.ContainingType.FullName().Contains(".Immutable.")
                && method.ContainingType.SpecialType == SpecialType.None && (!method.IsInSource() || Container.IsOne(method.ContainingType)));
    }
}
