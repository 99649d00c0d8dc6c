using System;

namespace Lockstep
{
    /// <summary>The library counts time in nanoseconds.</summary>
    internal static class Clock
    {
        private const long NanosecondsPerUnit = 100;

        public static long Nanoseconds(TimeSpan time) => checked(time.Ticks * NanosecondsPerUnit);

        public static TimeSpan FromNanoseconds(long nanoseconds) => new TimeSpan(nanoseconds / NanosecondsPerUnit);
    }
}
