using System.Globalization;

namespace Lockstep
{
    /// <summary>A recording, a saved game or a desync report, at one of its ticks. Updating plays it in real time.</summary>
    public class Replay : Session
    {
        internal Replay(Handle handle) : base(handle)
        {
        }

        /// <summary>The earliest tick that the file holds.</summary>
        public int FirstTick => Handle.Get("File.FirstTick").AsInt32();

        /// <summary>The last.</summary>
        public int LastTick => Handle.Get("File.LastTick").AsInt32();

        /// <summary>The hash that was recorded for the last tick.</summary>
        public ulong FinalHash => Handle.Get("File.FinalHash").AsUInt64();

        /// <summary>Runs one tick and raises its effects. It returns false at the end of the file.</summary>
        public bool Step()
        {
            if (Tick >= LastTick)
            {
                return false;
            }
            Handle.Do("step");
            RaiseEvents();
            return true;
        }

        /// <summary>Moves to a tick, forward or back.</summary>
        public void Seek(int tick) => Handle.Do("seek", tick.ToString(CultureInfo.InvariantCulture));

        /// <summary>
        /// Runs the whole file again, and returns whether it gave the recorded hashes. The verdict says what was found.
        /// </summary>
        public bool Verify(out string verdict)
        {
            Handle.Do("verify");
            verdict = Handle.Get("File.Verdict").AsString();
            return Handle.Get("File.Verified").AsBool();
        }
    }

    /// <summary>A replay of a game that is written in C#.</summary>
    /// <typeparam name="TState">The game's state.</typeparam>
    public sealed unsafe class Replay<TState> : Replay where TState : unmanaged
    {
        internal Replay(Handle handle) : base(handle)
        {
        }

        /// <summary>The state at <see cref="Session.Tick"/>. Do not change it.</summary>
        public ref readonly TState State => ref StateAt<TState>(Handle.Status.State);

        /// <summary>The state one tick earlier, to blend from by <see cref="Session.Alpha"/>.</summary>
        public ref readonly TState Previous => ref StateAt<TState>(Handle.Status.Previous);
    }
}
