using System.Runtime.InteropServices;

namespace Lockstep
{
    /// <summary>The calls and structs of lockstep.h, which documents them. A C bool is a byte here.</summary>
    internal static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        public const string Library = "__Internal";
#else
        public const string Library = "lockstep";
#endif
        public const long Ensure = -1;
        public const int ResultBytes = 8192;
        public static readonly nuint Json = unchecked((nuint)(-1));

        public enum Role { Host = 1, Serve, Join, Lobby, Replay }

        public enum PacketKind { Open = 1, Datagram, Reliable, Closed }

        public static int Check(int result) => result >= 0 ? result : throw new LockstepException((ErrorKind)result, Utf8.Decode(ls_error()), null);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* ls_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_open(Game* game, Role role, Option* options, nuint count, ulong* handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_main(Game* game, int argc, byte** argv, ulong* handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_close(ulong handle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern long ls_now();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_update(ulong handle, long now);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_next(ulong handle, Request* request);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_fail(ulong handle, byte* reason, byte fatal);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_emit(ulong handle, Effect* effect);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_figure(ulong handle, byte* name, double value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_set_input(ulong handle, int seat, void* input, nuint size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_send(ulong handle, int seat, byte* name, void* value, nuint size, long delay, ulong* id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_do(ulong handle, byte* action, byte* text);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_get_status(ulong handle, Status* status);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_get(ulong handle, Source from, byte* path, Value* value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_poll(ulong handle, Event* next);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_take_packet(ulong handle, Packet* packet);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int ls_give_packet(ulong handle, Packet* packet);

        [StructLayout(LayoutKind.Sequential)]
        public struct Type
        {
            public byte* Name;
            public nuint Size;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Command
        {
            public byte* Name;
            public Type Type;
            public byte ServerOnly;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Setting
        {
            public byte* Name, Accepts, ByDefault, Help;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Option
        {
            public byte* Name, Value;
            public nuint Length;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Game
        {
            public nuint Size;
            public byte* Name, Version, Types;
            public Type State, Input;
            public int TickRate, MinTickRate, MaxTickRate, MinSeats, MaxSeats, HashEvery;
            public CompilerServices.RequestKinds Answers;
            public ulong Content;
            public Command* Commands;
            public nuint CommandCount;
            public Setting* Settings;
            public nuint SettingCount;
            public Option* Defaults;
            public nuint DefaultCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Request
        {
            public nuint Size;
            public CompilerServices.RequestKinds Kind;
            public int Tick, TickRate, Seats, Seat, Command;
            public ulong Seed;
            public void* State, Inputs, Value, Answer;
            public uint Joined, Left;
            public fixed byte Status[32];
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Effect
        {
            public byte* Kind;
            public ulong Key;
            public long A, B, C, D;
            public int Ordinal;
            public byte Confirmed;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Status
        {
            public nuint Size;
            public void* State, Previous, Confirmed;
            public double Alpha;
            public long Idle;
            public ulong Hash;
            public int Tick, ConfirmedTick;
            public uint Seats;
            public Phase Phase;
            public int ExitStatus;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Value
        {
            public nuint Size;
            public ValueKind Type;
            public int FractionBits;
            public long Integer;
            public double Number;
            public byte* Text, Data;
            public nuint Bytes, Count, Stride;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Event
        {
            public nuint Size;
            public EventKind Kind;
            public int Seat, Status, Tick;
            public ulong Command;
            public double Progress;
            public byte* Text, Path;
            public Effect Effect;
            public byte Correction, ToTeam;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Packet
        {
            public nuint Size;
            public PacketKind Kind;
            public long Connection;
            public byte* Data;
            public nuint Length;
        }
    }
}
