using System;
using System.Collections.Generic;
using System.Globalization;

namespace Lockstep
{
    /// <summary>
    /// One machine's part in a match. On every frame, set the input, call <see cref="Session.Update()"/> and draw the state.
    /// </summary>
    public unsafe class Peer : Session
    {
        /// <summary>
        /// Stands for the authority as a sender, for a spectator in an event, and for any seat in
        /// <see cref="Options.Seats"/>.
        /// </summary>
        public const int NoSeat = -1;

        /// <summary>The team of a seat that is in none.</summary>
        public const int NoTeam = -1;

        private readonly TransportLink? link;

        internal Peer(Handle handle, ITransport? transport) : base(handle)
        {
            link = transport == null ? null : new TransportLink(handle, transport);
            Lobby = new Lobby(handle);
        }

        /// <summary>Raised when the first tick has run.</summary>
        public event Action? Started;

        /// <summary>Raised when the last tick is confirmed.</summary>
        public event Action? Ended;

        /// <summary>Raised when the peer is done, with <see cref="Error"/>.</summary>
        public event Action<LockstepException?>? Stopped;

        /// <summary>Raised with a seat and its new status.</summary>
        public event Action<int, SeatStatus>? SeatChanged;

        /// <summary>Raised with a seat and what it said. Show that as plain text.</summary>
        public event Action<int, string>? ChatReceived;

        /// <summary>Raised with a seat and what it said to this peer's team alone.</summary>
        public event Action<int, string>? TeamChatReceived;

        /// <summary>Raised with the number of a command that will never run, and the reason.</summary>
        public event Action<ulong, string>? CommandRefused;

        /// <summary>
        /// Raised when some peer's state has differed, with the field in <see cref="MatchEvent.Path"/>. The library
        /// repairs it. A peer that differs again soon afterwards raises only <see cref="EventKind.Mismatch"/>.
        /// </summary>
        public event Action<MatchEvent>? Desynced;

        /// <summary>What the peer is doing.</summary>
        public Phase Phase => Handle.Status.Phase;

        /// <summary>The latest tick that no rollback will change.</summary>
        public int ConfirmedTick => Handle.Status.ConfirmedTick;

        /// <summary>This peer's first seat, or <see cref="NoSeat"/> if it has none, or none yet.</summary>
        public int Seat
        {
            get
            {
                uint seats = Handle.Status.Seats;
                return seats == 0 ? NoSeat : 63 - Wide.LeadingZeros(seats & (0 - seats));
            }
        }

        /// <summary>What others need to join. It holds a secret.</summary>
        public string Invite => Handle.Get("Invite").AsString();

        /// <summary>
        /// The secret that holds this peer's seats. Keep it for <see cref="Options.Token"/>, to return after a crash.
        /// </summary>
        public string Token => Handle.Get("Token").AsString();

        /// <summary>Whether this peer decides the ticks.</summary>
        public bool IsHost => Handle.Get("IsHost").AsBool();

        /// <summary>Whether this peer may send server commands.</summary>
        public bool IsAuthority => Handle.Get("IsAuthority").AsBool();

        /// <summary>Whether peers differed, and nothing showed who was wrong.</summary>
        public bool IsDisputed => Handle.Get("Disputed").AsBool();

        /// <summary>How the match ended, as JSON. It is empty until then, and if the game writes no result.</summary>
        public string Result => Handle.Get("Result").AsString();

        /// <summary>Why the peer stopped, or null if it has not, or if the match ended.</summary>
        public LockstepException? Error
        {
            get
            {
                string reason = Handle.Get("Error").AsString();
                return reason == "" ? null : Handle.Failure(ErrorKind.Failed, reason);
            }
        }

        /// <summary>Figures about the network and the rollbacks.</summary>
        public Stats Stats => new Stats(Handle);

        /// <summary>The relay's rooms, for a peer that is visiting one.</summary>
        public Lobby Lobby { get; }

        // The authority's powers go with commands that it sends for no seat.
        private int Controller => IsAuthority ? NoSeat : Seat;

        /// <summary>Whether this peer holds a seat.</summary>
        public bool Holds(int seat) => seat >= 0 && seat < 32 && ((Handle.Status.Seats >> seat) & 1) == 1;

        /// <summary>Lists who is in each seat.</summary>
        public IReadOnlyList<PlayerInfo> GetPlayers() => Handle.List("Players", path => new PlayerInfo(Handle, path));

        /// <summary>
        /// Samples a seat's controls, which hold until they are set again. T must have the layout of the game's input.
        /// </summary>
        public void SetInput<T>(int seat, in T input) where T : unmanaged
        {
            fixed (T* value = &input)
            {
                Handle.Finish(Native.ls_set_input(Handle.Id, seat, value, (nuint)sizeof(T)));
            }
        }

        /// <summary>Samples a seat's controls from JSON, such as {"Left": true}.</summary>
        public void SetInputJson(int seat, string json)
        {
            fixed (byte* text = Utf8.Encode(json, stackalloc byte[Utf8.StackBytes]))
            {
                Handle.Finish(Native.ls_set_input(Handle.Id, seat, text, Native.Json));
            }
        }

        /// <summary>
        /// Sends a command by its name, for a seat or for <see cref="NoSeat"/>. T must have the command's layout. It
        /// returns a number by which events refer to the command.
        /// </summary>
        public ulong Send<T>(int seat, string name, in T command) where T : unmanaged
        {
            fixed (T* value = &command)
            {
                return Handle.Send(seat, name, value, (nuint)sizeof(T), 0);
            }
        }

        /// <summary>Sends a command by its name, with its fields as JSON.</summary>
        public ulong SendJson(int seat, string name, string json = "{}")
        {
            fixed (byte* text = Utf8.Encode(json, stackalloc byte[Utf8.StackBytes]))
            {
                return Handle.Send(seat, name, text, Native.Json, 0);
            }
        }

        /// <summary>Stops the ticks until <see cref="Resume"/>, or until this player's share of pauses is used up.</summary>
        public ulong Pause() => SendJson(Controller, "Pause");

        /// <summary>Ends a pause.</summary>
        public ulong Resume() => SendJson(Controller, "Resume");

        /// <summary>Runs one tick during a pause.</summary>
        public ulong StepOnce() => SendJson(Controller, "StepOnce");

        /// <summary>Opens or joins a vote on removing a seat's peer.</summary>
        public ulong VoteKick(int seat, bool against = false) =>
            SendJson(Seat, "VoteKick", FormattableString.Invariant($"{{\"Seat\": {seat}, \"Against\": {Json.Bool(against)}}}"));

        /// <summary>Removes a seat's peer. Only a server or a player who hosts may.</summary>
        public ulong Kick(int seat) => SendJson(Controller, "Kick", FormattableString.Invariant($"{{\"Seat\": {seat}}}"));

        /// <summary>Changes how fast ticks follow each other, from 10 to 400 percent.</summary>
        public ulong SetSpeed(int percent) => SendJson(Controller, "SetSpeed", FormattableString.Invariant($"{{\"Percent\": {percent}}}"));

        /// <summary>Changes the tick rate of a game that opts in.</summary>
        public ulong SetTickRate(int rate) => SendJson(Controller, "SetTickRate", FormattableString.Invariant($"{{\"Rate\": {rate}}}"));

        /// <summary>Ends the match. At a relay, it is a vote.</summary>
        public ulong EndMatch() => SendJson(IsHost ? NoSeat : Seat, "EndMatch");

        /// <summary>Says something to everyone in the match.</summary>
        public void Chat(string text) => Handle.Do("chat", text);

        /// <summary>Says something to this peer's team.</summary>
        public void TeamChat(string text) => Handle.Do("team_chat", text);

        /// <summary>Changes the ticks from sampling an input to using it.</summary>
        public void SetDelay(int ticks) => Handle.Do("delay", ticks.ToString(CultureInfo.InvariantCulture));

        /// <summary>Hands this peer's seats to the game's bot, or takes them back.</summary>
        public void SetBot(bool plays) => Handle.Do("bot", Json.Bool(plays));

        /// <summary>
        /// Changes one value of this peer's state, to try out how the game copes with a desync. It returns that value's path.
        /// </summary>
        public string Corrupt(ulong seed)
        {
            Handle.Do("corrupt", seed.ToString(CultureInfo.InvariantCulture));
            return Handle.Get("Corrupted").AsString();
        }

        /// <summary>Gives up this peer's seats. The peer stops, but its last state can still be read.</summary>
        public void Leave() => Handle.Do("leave");

        /// <summary>Stops a server, and leaves its match in <see cref="Options.StateDirectory"/> for the next one.</summary>
        public void Release() => Handle.Do("release");

        private protected override void Closing()
        {
            // Once the handle is closed, nobody could carry the goodbye.
            if (link != null)
            {
                if (Phase != Phase.Stopped)
                {
                    Leave();
                }
                link.Close();
            }
        }

        private protected override void Raise(in MatchEvent e)
        {
            switch (e.Kind)
            {
                case EventKind.Started:
                    Started?.Invoke();
                    break;
                case EventKind.Ended:
                    Ended?.Invoke();
                    break;
                case EventKind.Stopped:
                    Stopped?.Invoke(e.Text == "" ? null : Handle.Failure(ErrorKind.Failed, e.Text));
                    break;
                case EventKind.Seat:
                    SeatChanged?.Invoke(e.Seat, e.Status);
                    break;
                case EventKind.Chat:
                    (e.ToTeam ? TeamChatReceived : ChatReceived)?.Invoke(e.Seat, e.Text);
                    break;
                case EventKind.CommandRefused:
                    CommandRefused?.Invoke(e.Command, e.Text);
                    break;
                case EventKind.Desync:
                    Desynced?.Invoke(e);
                    break;
                default:
                    Lobby.Raise(e);
                    break;
            }
        }

        private protected override void RunUntil(long now)
        {
            link?.Receive();
            base.RunUntil(now);
            link?.Send();
        }
    }

    /// <summary>
    /// Reads the state after a confirmed tick. <paramref name="skipped"/> says that ticks before it were not shown, as
    /// after a late join.
    /// </summary>
    public delegate void TickHandler<TState>(in TState state, int tick, bool skipped) where TState : unmanaged;

    /// <summary>A peer of a game that is written in C#.</summary>
    /// <typeparam name="TState">The game's state.</typeparam>
    /// <typeparam name="TInput">The game's input.</typeparam>
    public sealed unsafe class Peer<TState, TInput> : Peer where TState : unmanaged where TInput : unmanaged
    {
        private TickHandler<TState>? tickConfirmed;

        internal Peer(Handle handle, ITransport? transport, bool onTick) : base(handle, transport)
        {
            if (onTick)
            {
                handle.ShowTick = request => tickConfirmed?.Invoke(in *(TState*)request->State, request->Tick, *(bool*)request->Value);
            }
        }

        /// <summary>
        /// Raised once for each confirmed tick, for statistics and achievements. It needs <see cref="Options.OnTick"/>. It
        /// comes in the middle of an update, so a handler must not call the peer, and an exception in it ends the match.
        /// </summary>
        public event TickHandler<TState>? TickConfirmed
        {
            add => tickConfirmed += Handle.ShowTick != null ? value : throw new InvalidOperationException("Open the peer with Options.OnTick.");
            remove => tickConfirmed -= value;
        }

        /// <summary>
        /// The state to draw, which is predicted if the peer predicts. Do not change it, or keep the reference past the
        /// next call to the peer.
        /// </summary>
        public ref readonly TState State => ref StateAt<TState>(Handle.Status.State);

        /// <summary>The state one tick earlier, to blend from by <see cref="Session.Alpha"/>.</summary>
        public ref readonly TState Previous => ref StateAt<TState>(Handle.Status.Previous);

        /// <summary>The latest state that no rollback will change. Read a score or a winner from it.</summary>
        public ref readonly TState Confirmed => ref StateAt<TState>(Handle.Status.Confirmed);

        /// <summary>Samples the controls of this peer's first seat. It does nothing while the peer has none.</summary>
        public void SetInput(in TInput input)
        {
            if (Seat != NoSeat)
            {
                SetInput(Seat, input);
            }
        }

        /// <summary>
        /// Sends a command for this peer's first seat, or from a server as the authority. It returns a number by which
        /// events refer to the command.
        /// </summary>
        public ulong Send<T>(in T command) where T : unmanaged => Send(Seat, command);

        /// <summary>
        /// Sends a command for one of this peer's seats, or for <see cref="Peer.NoSeat"/> as the authority, to run after
        /// a delay.
        /// </summary>
        public ulong Send<T>(int seat, in T command, TimeSpan delay = default) where T : unmanaged =>
            Handle.Send(seat, command, Math.Max(Clock.Nanoseconds(delay), 0));
    }

    /// <summary>Who is in a seat.</summary>
    public sealed class PlayerInfo
    {
        internal PlayerInfo(Handle handle, string path)
        {
            Seat = handle.Get(path + ".Seat").AsInt32();
            Name = handle.Get(path + ".Name").AsString();
            Status = (SeatStatus)handle.Get(path + ".Status").AsInt32();
            Account = handle.Get(path + ".Account").AsString();
            Team = handle.Get(path + ".Team").AsInt32();
            IsHost = handle.Get(path + ".Host").AsBool();
        }

        /// <summary>The seat.</summary>
        public int Seat { get; }

        /// <summary>The player's own choice of name. Show it as plain text.</summary>
        public string Name { get; }

        /// <summary>Whom the player's ticket names, or empty. Unlike the name, it is not the player's own word.</summary>
        public string Account { get; }

        /// <summary>The team, or <see cref="Peer.NoTeam"/>.</summary>
        public int Team { get; }

        /// <summary>Whether the player is there.</summary>
        public SeatStatus Status { get; }

        /// <summary>Whether the player's peer decides the ticks.</summary>
        public bool IsHost { get; }
    }
}
