using System.Collections.Concurrent;
using System.Collections.Immutable;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Lockstep.Generators
{
    /// <summary>
    /// Reports what could cause a desync in the code that a game's simulation can reach, with the calls that lead there.
    /// </summary>
    [DiagnosticAnalyzer(LanguageNames.CSharp)]
    public sealed class DeterminismAnalyzer : DiagnosticAnalyzer
    {
        public override ImmutableArray<DiagnosticDescriptor> SupportedDiagnostics =>
            ImmutableArray.Create(Rules.Float, Rules.Random, Rules.Clock, Rules.HiddenState, Rules.Order, Rules.Outside, Rules.StrayWrite);

        public override void Initialize(AnalysisContext context)
        {
            context.EnableConcurrentExecution();
            context.ConfigureGeneratedCodeAnalysis(GeneratedCodeAnalysisFlags.None);
            context.RegisterCompilationStartAction(Start);
        }

        private static void Start(CompilationStartAnalysisContext context)
        {
            if (context.Compilation.GetTypeByMetadataName("Lockstep.Game") == null)
            {
                return;
            }
            var bodies = new ConcurrentBag<Body>();
            context.RegisterOperationBlockAction(block =>
            {
                var body = new Body(block.OwningSymbol, block.OperationBlocks);
                bodies.Add(body);
                foreach (Location at in body.StrayWrites)
                {
                    block.ReportDiagnostic(Diagnostic.Create(
                        Rules.StrayWrite, at, "This changes a state that is only to be read, which causes a desync; use an input or a command, or read by ref readonly"));
                }
            });
            context.RegisterCompilationEndAction(end =>
            {
                foreach (Diagnostic finding in new CallGraph(end.Compilation, bodies).Findings())
                {
                    end.ReportDiagnostic(finding);
                }
            });
        }
    }
}
