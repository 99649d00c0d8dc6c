using System;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Lockstep.Generators
{
    /// <summary>Says what is nondeterministic about one operation, taken alone.</summary>
    internal static class Hazards
    {
        private const string FloatAdvice = "differs between CPUs, and between .NET, Mono and IL2CPP; use Fixed";

        // A name is a member's, or that of a type or a namespace, which covers all that is in it.
        private static readonly (DiagnosticDescriptor Rule, string Problem, string[] Names)[] Libraries =
        {
            (Rules.Random, "is not rolled back, or seeded alike on every peer; keep an Rng in the state", new[]
            {
                "System.Random", "System.Guid.NewGuid", "System.Security.Cryptography.RandomNumberGenerator",
                "UnityEngine.Random", "Godot.RandomNumberGenerator",
            }),
            (Rules.Random, "differs between processes or runtimes; calculate a number of your own", new[]
            {
                "System.HashCode", "System.String.GetHashCode", "System.Object.GetHashCode", "System.ValueType.GetHashCode",
            }),
            (Rules.Clock, "depends on the clock; count ticks instead", new[]
            {
                "System.DateTime.Now", "System.DateTime.UtcNow", "System.DateTime.Today", "System.DateTimeOffset.Now",
                "System.DateTimeOffset.UtcNow", "System.Diagnostics.Stopwatch", "System.Environment.TickCount",
                "System.Environment.TickCount64", "System.TimeProvider", "System.Timers", "UnityEngine.Time", "Godot.Time",
            }),
            (Rules.Order, "leaves the order of work to the scheduler; use a plain loop", new[]
            {
                "System.Threading.Thread", "System.Threading.ThreadPool", "System.Threading.Tasks", "System.Linq.ParallelEnumerable",
            }),
            (Rules.Outside, "differs between machines, and a rollback repeats it; bring data in by settings and commands, and send it out by effects", new[]
            {
                "System.Console", "System.Environment", "System.GC", "System.IO.File", "System.IO.FileStream", "System.IO.Directory",
                "System.Net.Http", "System.Net.Sockets", "System.Diagnostics.Process", "System.Globalization.CultureInfo.CurrentCulture",
                "UnityEngine.Application", "UnityEngine.GameObject", "UnityEngine.Input", "UnityEngine.InputSystem", "UnityEngine.Object",
                "UnityEngine.Physics", "UnityEngine.Physics2D", "UnityEngine.Transform", "Godot.Input", "Godot.Node", "Godot.OS",
            }),
        };

        private static readonly string[] Unordered =
        {
            "System.Collections.Generic.Dictionary", "System.Collections.Generic.HashSet", "System.Collections.Generic.IDictionary",
            "System.Collections.Generic.IReadOnlyDictionary", "System.Collections.Generic.ISet", "System.Collections.Hashtable",
            "System.Collections.Concurrent", "System.Collections.Frozen", "System.Collections.Immutable.ImmutableDictionary",
            "System.Collections.Immutable.ImmutableHashSet", "System.Collections.ObjectModel.ReadOnlyDictionary",
        };

        private static readonly string[] BlindToOrder = { "All", "Any", "Contains", "Count", "Max", "Min", "Order", "OrderDescending", "Sum" };

        public static (DiagnosticDescriptor Rule, string Message)? Of(IOperation operation)
        {
            if (operation.ConstantValue.HasValue)
            {
                return null;
            }
            ISymbol? member = MemberUsedBy(operation);
            if (member?.ContainingType != null && !member.IsInSource() && OfLibrary(member) is { } hazard)
            {
                return hazard;
            }
            if (CalculatesWithFloats(operation))
            {
                return (Rules.Float, "Floating-point arithmetic " + FloatAdvice);
            }
            if (IsUnordered(operation) && IsVisitedInOrder(operation))
            {
                return (Rules.Order, $"The order of {operation.Syntax} is unspecified; use a list or a sorted collection");
            }
            if (operation is IInvocationOperation { TargetMethod: var method } && IsUnstableSort(method))
            {
                return (Rules.Order, $"{method.ContainingType.Name}.Sort orders ties differently on each runtime; use OrderBy, which is stable");
            }
            return null;
        }

        public static ISymbol? MemberUsedBy(IOperation operation) => operation switch
        {
            IInvocationOperation call => call.TargetMethod,
            IMemberReferenceOperation reference => reference.Member,
            IObjectCreationOperation creation => creation.Constructor,
            IBinaryOperation binary => binary.OperatorMethod,
            IUnaryOperation unary => unary.OperatorMethod,
            IConversionOperation conversion => conversion.OperatorMethod,
            ICompoundAssignmentOperation assignment => assignment.OperatorMethod,
            IIncrementOrDecrementOperation step => step.OperatorMethod,
            _ => null,
        };

        private static (DiagnosticDescriptor, string)? OfLibrary(ISymbol member)
        {
            INamedTypeSymbol type = member.ContainingType;
            string shown = member.Name == ".ctor" ? $"new {type.Name}" : $"{type.Name}.{member.Name}";
            foreach ((DiagnosticDescriptor rule, string problem, string[] names) in Libraries)
            {
                if (IsAmong($"{type.FullName()}.{member.Name}", names))
                {
                    return (rule, $"{shown} {problem}");
                }
            }
            ITypeSymbol? result = member switch
            {
                IMethodSymbol method => method.OriginalDefinition.ReturnType,
                IPropertySymbol { IsStatic: false } property => property.OriginalDefinition.Type,
                _ => null,
            };
            bool takesFloats = member is IMethodSymbol { ReturnsVoid: false } function
                && function.OriginalDefinition.Parameters.Any(parameter => HoldsFloats(parameter.Type));
            bool isOurs = type.FullName().StartsWith("Lockstep.", StringComparison.Ordinal);
            if (!isOurs && (HoldsFloats(result) || takesFloats))
            {
                return (Rules.Float, $"{shown} calculates with floats, which {FloatAdvice}");
            }
            if (member is IFieldSymbol { IsStatic: true, IsReadOnly: false, IsConst: false })
            {
                return (Rules.HiddenState, $"{shown} can change, but is not saved or rolled back; keep it in the state");
            }
            return null;
        }

        private static bool IsAmong(string name, string[] names) => names.Any(listed => (name + ".").StartsWith(listed + ".", StringComparison.Ordinal));

        private static bool IsFloat(ITypeSymbol? type) => type?.SpecialType is SpecialType.System_Single or SpecialType.System_Double;

        private static bool HoldsFloats(ITypeSymbol? type) =>
            IsFloat(type) || (type is { TypeKind: TypeKind.Struct } && type.InstanceFields().Any(field => IsFloat(field.Type)));

        private static bool CalculatesWithFloats(IOperation operation) => operation switch
        {
            IBinaryOperation or IIncrementOrDecrementOperation => IsFloat(operation.Type),
            ICompoundAssignmentOperation assignment => IsFloat(assignment.Type) || IsFloat(assignment.Value.Type),
            IConversionOperation conversion => IsFloat(conversion.Operand.Type) && conversion.Type is { IsValueType: true } && !IsFloat(conversion.Type),
            _ => false,
        };

        private static bool IsUnordered(IOperation operation) =>
            operation is IPropertyReferenceOperation { Property: { Name: "Keys" or "Values" }, Instance: { } collection }
                ? IsUnordered(collection)
                : operation is not IConversionOperation && operation.Type != null && IsAmong(operation.Type.FullName(), Unordered);

        private static bool IsVisitedInOrder(IOperation collection)
        {
            IOperation? user = collection.Parent;
            while (user is IConversionOperation)
            {
                user = user.Parent;
            }
            return user switch
            {
                IForEachLoopOperation => true,
                IInvocationOperation call => call.TargetMethod.Name is "GetEnumerator" or "CopyTo",
                IArgumentOperation { Parent: IInvocationOperation call } when BlindToOrder.Contains(call.TargetMethod.Name) => false,
                IArgumentOperation { Parent: IObjectCreationOperation copy } when IsUnordered(copy) => false,
                IArgumentOperation argument => argument.Parameter?.Type.Name == "IEnumerable",
                _ => false,
            };
        }

        private static bool IsUnstableSort(IMethodSymbol method)
        {
            if (method.Name != "Sort" || !IsAmong(method.ContainingType.FullName(), new[] { "System.Array", "System.MemoryExtensions", "System.Collections" }))
            {
                return false;
            }

            // Equal numbers cannot be told apart, so their order does not matter.
            ITypeSymbol[] sorted = method.TypeArguments.Concat(method.ContainingType.TypeArguments).ToArray();
            bool numbers = sorted.Length == 1 && sorted[0].IsValueType
                && (sorted[0].SpecialType != SpecialType.None || sorted[0].TypeKind == TypeKind.Enum || sorted[0].FullName() == "Lockstep.Fixed");
            return !numbers || method.Parameters.Any(parameter => parameter.Type.Name is "Comparison" or "IComparer");
        }
    }
}
