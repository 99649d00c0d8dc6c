using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;

namespace Lockstep.Tests
{
    /// <summary>
    /// The tests' runner and assertions. They run on Mono, in script domains and without a package feed, so they use no
    /// framework.
    /// </summary>
    public static class Check
    {
        /// <summary>
        /// Runs each public static method of the classes named ...Tests whose full name holds the filter, and returns an
        /// exit status.
        /// </summary>
        public static int RunAll(string filter)
        {
            MethodInfo[] tests = typeof(Check).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => NameOf(test).Contains(filter)).ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length} tests, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        public static void True(bool holds, string what)
        {
            if (!holds)
            {
                throw new Exception($"expected that {what}");
            }
        }

        public static void Equal<T>(T want, T got) => True(EqualityComparer<T>.Default.Equals(want, got), $"{got} is {want}");

        public static void Contains(string want, string? got) => True(got != null && got.Contains(want), $"\"{got}\" holds \"{want}\"");

        public static T Throws<T>(Action action, string message = "") where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                Contains(message, thrown.Message);
                return thrown;
            }
            throw new Exception($"expected a {typeof(T).Name}");
        }

        private static string NameOf(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            var watch = Stopwatch.StartNew();
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"ok   {NameOf(test)} ({watch.ElapsedMilliseconds} ms)");
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAIL {NameOf(test)}: {failure.InnerException}");
                return false;
            }
        }
    }
}
