using System;
using System.ComponentModel;

namespace Lockstep
{
    /// <summary>What a match starts from. It is the same on every peer.</summary>
    public readonly unsafe ref partial struct Setup
    {
        internal readonly Handle Handle;
        private readonly Native.Request* request;

        internal Setup(Handle handle, Native.Request* request)
        {
            Handle = handle;
            this.request = request;
        }

        /// <summary>The root of the game's randomness, for an <see cref="Rng"/>.</summary>
        public ulong Seed => request->Seed;

        /// <summary>How many seats the match has, taken or not.</summary>
        public int Seats => request->Seats;

        /// <summary>The ticks per second.</summary>
        public int TickRate => request->TickRate;

        /// <summary>A seat's team, or <see cref="Peer.NoTeam"/>.</summary>
        public int Team(int seat) => seat >= 0 && seat < Seats ? Handle.TeamOf(seat) : Peer.NoTeam;

        /// <summary>The value of a <see cref="Setting.Int"/>.</summary>
        public int Int(string name) => int.Parse(Choice(name), System.Globalization.CultureInfo.InvariantCulture);

        /// <summary>The value of a <see cref="Setting.Bool"/>.</summary>
        public bool Bool(string name) => bool.Parse(Choice(name));

        /// <summary>The value of a <see cref="Setting.Choice"/>.</summary>
        public string Choice(string name) => Handle.Get($"Settings[{name}]").AsString();

        /// <summary>
        /// The content of a <see cref="Setting.File"/>, which is empty if none was given. It may come from another
        /// player.
        /// </summary>
        public byte[] File(string name) => Handle.Get($"Files[{name}]").Bytes.ToArray();
    }

    /// <summary>All that one tick consumes.</summary>
    /// <typeparam name="TInput">The game's input.</typeparam>
    public readonly unsafe ref partial struct Frame<TInput> where TInput : unmanaged
    {
        internal readonly Handle Handle;
        private readonly Native.Request* request;

        internal Frame(Handle handle, Native.Request* request)
        {
            Handle = handle;
            this.request = request;
        }

        /// <summary>The number of this tick.</summary>
        public int Tick => request->Tick;

        /// <summary>The ticks per second of game time.</summary>
        public int TickRate => request->TickRate;

        /// <summary>The seconds that one tick lasts.</summary>
        public Fixed DeltaTime => Fixed.Ratio(1, TickRate);

        /// <summary>How many seats the match has, taken or not.</summary>
        public int Seats => request->Seats;

        /// <summary>One input for each seat. Another player's may hold any value.</summary>
        public ReadOnlySpan<TInput> Inputs => new ReadOnlySpan<TInput>(request->Inputs, Seats);

        /// <summary>Who is behind a seat on this tick.</summary>
        public SeatStatus Status(int seat) => IsSeat(seat) ? (SeatStatus)request->Status[seat] : SeatStatus.Empty;

        /// <summary>
        /// A seat's team, or <see cref="Peer.NoTeam"/>. It asks the library, so keep it in the state when the seat joins.
        /// </summary>
        public int Team(int seat) => IsSeat(seat) ? Handle.TeamOf(seat) : Peer.NoTeam;

        /// <summary>Whether a player or a bot holds a seat on this tick, present or not.</summary>
        public bool Taken(int seat) => Status(seat) != SeatStatus.Empty && Status(seat) != SeatStatus.Left;

        /// <summary>Whether a player takes a seat on this tick. Those who start the match join on its first tick.</summary>
        public bool Joined(int seat) => IsSeat(seat) && ((request->Joined >> seat) & 1) == 1;

        /// <summary>Whether a seat's player gives it up on this tick.</summary>
        public bool Left(int seat) => IsSeat(seat) && ((request->Left >> seat) & 1) == 1;

        /// <summary>
        /// Hands a sound or a flash to the presentation. However often this tick runs again, it is presented once.
        /// </summary>
        public void Emit(in Effect effect)
        {
            fixed (byte* kind = Utf8.Encode(effect.Kind, stackalloc byte[Utf8.StackBytes]))
            {
                Native.Effect native = effect.ToNative(kind);
                Native.Check(Native.ls_emit(Handle.Id, &native));
            }
        }

        private bool IsSeat(int seat) => seat >= 0 && seat < Seats;
    }

    /// <summary>The controls of one seat, in the hands of a bot.</summary>
    /// <typeparam name="TInput">The game's input.</typeparam>
    public readonly unsafe ref partial struct Pilot<TInput> where TInput : unmanaged
    {
        internal readonly Handle Handle;
        private readonly Native.Request* request;

        internal Pilot(Handle handle, Native.Request* request)
        {
            Handle = handle;
            this.request = request;
        }

        /// <summary>The seat to play.</summary>
        public int Seat => request->Seat;

        /// <summary>The tick that the input is meant for.</summary>
        public int Tick => request->Tick;

        /// <summary>The ticks per second.</summary>
        public int TickRate => request->TickRate;

        /// <summary>The match's seed, for a bot's own randomness.</summary>
        public ulong Seed => request->Seed;

        /// <summary>It starts as the seat's previous input. Change it to steer.</summary>
        public ref TInput Input => ref *(TInput*)request->Answer;

        /// <summary>
        /// Sends a command for the seat. It returns false if too many are waiting, or the match takes no more.
        /// </summary>
        public bool Send<T>(in T command) where T : unmanaged => Handle.TrySend(Seat, command, 0);

        /// <summary>
        /// Sends a command unless one of its type is on its way, so a bot can call it on every tick of its turn.
        /// </summary>
        public bool Ensure<T>(in T command) where T : unmanaged => Handle.TrySend(Seat, command, Native.Ensure);
    }

    /// <summary>
    /// The authority's view of a confirmed tick. Nobody directs during a handover, so act on what the state lacks with
    /// <see cref="Ensure"/>, and not on one tick's number.
    /// </summary>
    public readonly unsafe ref partial struct Director
    {
        internal readonly Handle Handle;
        private readonly Native.Request* request;

        internal Director(Handle handle, Native.Request* request)
        {
            Handle = handle;
            this.request = request;
        }

        /// <summary>The tick that was confirmed.</summary>
        public int Tick => request->Tick;

        /// <summary>The ticks per second.</summary>
        public int TickRate => request->TickRate;

        /// <summary>The match's seed, for the director's own randomness.</summary>
        public ulong Seed => request->Seed;

        /// <summary>
        /// Sends a server command, to run after a delay. It returns false if too many are waiting, or the match takes no
        /// more.
        /// </summary>
        public bool Send<T>(in T command, TimeSpan delay = default) where T : unmanaged =>
            Handle.TrySend(Peer.NoSeat, command, Math.Max(Clock.Nanoseconds(delay), 0));

        /// <summary>Sends a server command unless one of its type is on its way.</summary>
        public bool Ensure<T>(in T command) where T : unmanaged => Handle.TrySend(Peer.NoSeat, command, Native.Ensure);
    }

    /// <summary>Collects figures about a state.</summary>
    public readonly unsafe ref struct Figures
    {
        private readonly Handle handle;

        internal Figures(Handle handle) => this.handle = handle;

        /// <summary>Reports one figure.</summary>
        public void Add(string name, double value)
        {
            fixed (byte* text = Utf8.Encode(name, stackalloc byte[Utf8.StackBytes]))
            {
                Native.Check(Native.ls_figure(handle.Id, text, value));
            }
        }
    }
}

namespace Lockstep.CompilerServices
{
    /// <summary>A command on its way to its handler.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public readonly unsafe ref struct CommandCall
    {
        private readonly Native.Request* request;

        internal CommandCall(Native.Request* request) => this.request = request;

        /// <summary>Its place in the game's <see cref="Description"/>.</summary>
        public int Index => request->Command;

        /// <summary>Its sender.</summary>
        public int Seat => request->Seat;

        /// <summary>Its struct.</summary>
        public ref readonly T Value<T>() where T : unmanaged => ref *(T*)request->Value;
    }
}
