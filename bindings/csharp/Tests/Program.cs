using System;
using System.Linq;

namespace Lockstep.Tests
{
    public static class Program
    {
        public static int Main(string[] args) => args.FirstOrDefault() switch
        {
            "--reload" => Reload.RunTestsAfterReloads(),
            "--abandon" => Reload.AbandonAMatch(args[1], args[2]),
            "--game" => new Arena().Run(args.Skip(1).ToArray()),
            var filter => Check.RunAll(filter ?? ""),
        };

        // It is the one collector that has no generations.
        public static bool OnBoehm => GC.MaxGeneration == 0;
    }
}
