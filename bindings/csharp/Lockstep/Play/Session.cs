using System;
using System.Collections.Generic;

namespace Lockstep
{
    /// <summary>
    /// A peer of a match, or a replay. Any thread may use it, but only one at a time. Its states are the library's
    /// memory: a reference to one lasts only until the session next runs or is disposed.
    /// </summary>
    public abstract unsafe partial class Session : IDisposable
    {
        internal readonly Handle Handle;

        private readonly TextCache texts = new TextCache();

        private protected Session(Handle handle) => Handle = handle;

        /// <summary>Raised for every event, before any of the more specific ones.</summary>
        public event Action<MatchEvent>? EventRaised;

        /// <summary>Raised once for each sound or flash to present.</summary>
        public event Action<Effect>? EffectEmitted;

        /// <summary>Raised when a rollback removes an effect, or changes its data. See <see cref="Effect.Same"/>.</summary>
        public event Action<Effect>? EffectCancelled;

        /// <summary>Whether there is a state to read. A joining peer has none at first.</summary>
        public bool HasState => Handle.Status.State != null;

        /// <summary>The tick of the state to draw.</summary>
        public int Tick => Handle.Status.Tick;

        /// <summary>The hash of the latest confirmed state.</summary>
        public ulong Hash => Handle.Status.Hash;

        /// <summary>How far to blend from the previous state to the present one, from 0 to 1.</summary>
        public float Alpha => (float)Handle.Status.Alpha;

        /// <summary>How long a loop with nothing to draw may sleep before the next update.</summary>
        public TimeSpan Idle => Clock.FromNanoseconds(Math.Max(Handle.Status.Idle, 0));

        /// <summary>
        /// Exchanges any packets, runs the ticks that are due and raises events. Call it at least once per tick.
        /// </summary>
        public void Update() => Update(Native.ls_now());

        /// <summary>Updates by a steady clock of your own. Use one clock for the session's whole life.</summary>
        public void Update(TimeSpan now) => Update(Clock.Nanoseconds(now));

        /// <summary>Lists what a saved game or an old recording held that the state has no place for.</summary>
        public IReadOnlyList<string> GetUnplaced() => Handle.List("Unplaced", path => Handle.Get(path).AsString());

        /// <summary>Reads the value at a path, such as "Fighters[0].Health".</summary>
        public Value Get(string path, Source from = Source.State) => Handle.Get(path, from);

        /// <summary>
        /// Reads a field of every row without a copy. The path has <c>[*]</c> in place of one index, as in
        /// <c>Units[*].Position</c>.
        /// </summary>
        public Column<T> Column<T>(string path, Source from = Source.State) where T : unmanaged => Handle.Get(path, from).AsColumn<T>();

        /// <summary>Writes the confirmed state as a saved game, for <see cref="Options.From"/>.</summary>
        public void Save(string path) => Handle.Do("save", path);

        /// <summary>Leaves the match, finishes its files and frees its memory.</summary>
        public void Dispose()
        {
            try
            {
                if (!Handle.IsClosed)
                {
                    Closing();
                }
            }
            finally
            {
                Handle.Dispose();
                GC.SuppressFinalize(this);
            }
        }

        private protected ref readonly T StateAt<T>(void* state) where T : unmanaged
        {
            if (state == null)
            {
                throw new InvalidOperationException("There is no state yet. Check HasState first.");
            }
            Kit.KitCalls.Select(Handle.Id);
            return ref *(T*)state;
        }

        private protected virtual void RunUntil(long now) => Handle.Finish(Native.ls_update(Handle.Id, now));

        private protected virtual void Closing()
        {
        }

        private protected virtual void Raise(in MatchEvent e)
        {
        }

        private protected void RaiseEvents()
        {
            Native.Event next = default;
            next.Size = (nuint)sizeof(Native.Event);
            while (!Handle.IsClosed && Native.Check(Native.ls_poll(Handle.Id, &next)) > 0) // a handler may dispose
            {
                var e = new MatchEvent(next, texts);
                EventRaised?.Invoke(e);
                if (e.Kind == EventKind.Effect)
                {
                    EffectEmitted?.Invoke(e.Effect);
                }
                else if (e.Kind == EventKind.EffectCancelled)
                {
                    EffectCancelled?.Invoke(e.Effect);
                }
                Raise(e);
            }
        }

        private void Update(long now)
        {
            RunUntil(now);
            RaiseEvents();
        }
    }
}
