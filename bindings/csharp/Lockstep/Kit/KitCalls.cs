using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Lockstep.Kit
{
    /// <summary>Carries the generated classes' calls to the session that this thread last updated, or whose state it last took.</summary>
    internal static unsafe class KitCalls
    {
        private const int BlockBytes = 64 << 10;

        [ThreadStatic]
        private static ulong session;

        [ThreadStatic]
        private static int round;

        // The lists that the game has made in this round. The blocks are used again, and never freed.
        [ThreadStatic]
        private static List<(IntPtr Start, int Bytes)>? blocks;

        [ThreadStatic]
        private static int block, used;

        /// <summary>Counts the requests and calls of this thread. It is never 0.</summary>
        public static int Round => round | 1;

        /// <summary>Starts a request of a session, or the time until its next call.</summary>
        public static void Enter(ulong handle)
        {
            session = handle;
            round = unchecked(round + 2);
            block = used = 0;
        }

        /// <summary>Turns to the session whose state is about to be read.</summary>
        public static void Select(ulong handle) => session = handle;

        public static void Call(ulong function, void* args, void* results, int count)
        {
            if (session == 0)
            {
                throw new InvalidOperationException("The kit runs inside the library, so call it from the game's methods, or after a session's Update.");
            }
            Native.Check(ls_kit_call(session, function, args, results, (nuint)count));
        }

        public static int Checked(int index, int length) => (uint)index < (uint)length ? index : throw new IndexOutOfRangeException();

        public static void* Allocate(int bytes)
        {
            bytes = checked(bytes + 7) & ~7;
            blocks ??= new List<(IntPtr, int)>();
            while (block < blocks.Count && blocks[block].Bytes - used < bytes)
            {
                block++;
                used = 0;
            }
            if (block == blocks.Count)
            {
                int size = Math.Max(bytes, BlockBytes);
                blocks.Add((Marshal.AllocHGlobal(size), size));
            }
            used += bytes;
            return (byte*)blocks[block].Start + used - bytes;
        }

        [DllImport(Native.Library, CallingConvention = CallingConvention.Cdecl)]
        private static extern int ls_kit_call(ulong handle, ulong function, void* args, void* results, nuint count);
    }
}
