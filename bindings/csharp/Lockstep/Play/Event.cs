namespace Lockstep
{
    /// <summary>
    /// What a <see cref="MatchEvent"/> is about, and which of its properties are set. Later versions may add kinds.
    /// </summary>
    public enum EventKind
    {
        /// <summary>The match admitted this peer, for the first time or again.</summary>
        Connected = 1,

        /// <summary>The host is silent, and the peer is looking for it or a successor.</summary>
        Disconnected,

        /// <summary>The peer is downloading or fast-forwarding. Progress runs from 0 to 1.</summary>
        Loading,

        /// <summary>The peer has reached the present.</summary>
        CaughtUp,

        /// <summary>The first tick has run.</summary>
        Started,

        /// <summary>The last tick is confirmed.</summary>
        Ended,

        /// <summary>The peer is done. Text is empty if the match ended, and otherwise says why.</summary>
        Stopped,

        /// <summary>Seat has a new Status. Text is the player's name, or why it left.</summary>
        Seat,

        /// <summary>The host is now Seat's peer, or another relay.</summary>
        Host,

        /// <summary>The authority is now Seat's peer, or a server.</summary>
        Authority,

        /// <summary>Seat has been holding up a barrier for a quarter of a second.</summary>
        Waiting,

        /// <summary>Seat, or the authority, paused the match.</summary>
        Paused,

        /// <summary>The pause is over.</summary>
        Resumed,

        /// <summary>The tick rate or the speed changed.</summary>
        Timing,

        /// <summary>Someone voted on kicking Seat or, without a seat, on ending the match.</summary>
        VoteCast,

        /// <summary>The vote passed.</summary>
        VotePassed,

        /// <summary>The vote failed.</summary>
        VoteFailed,

        /// <summary>Seat said Text.</summary>
        Chat,

        /// <summary>This peer's Command ran.</summary>
        CommandRan,

        /// <summary>This peer's Command will never run, for the reason in Text.</summary>
        CommandRefused,

        /// <summary>Present Effect.</summary>
        Effect,

        /// <summary>Effect came from a wrong guess. Stop it if it still shows.</summary>
        EffectCancelled,

        /// <summary>Seat's hash left the reference, first on Tick.</summary>
        Mismatch,

        /// <summary>The states of a mismatch have been compared. Path names the field, and Text has both values.</summary>
        Desync,

        /// <summary>This peer is in sync again.</summary>
        Repaired,

        /// <summary>Seat keeps leaving the reference, so its repairs are being spaced out.</summary>
        Diverging,

        /// <summary>A change of host withdrew ticks that this peer ran after Tick. It reloads.</summary>
        Withdrawn,

        /// <summary>This peer found no quorum, and goes on in a match of its own.</summary>
        Forked,

        /// <summary>
        /// Peers differed and nothing showed who was wrong. Trust the result only once its recording verifies.
        /// </summary>
        Disputed,

        /// <summary>The lobby's room, or its list of rooms, has changed.</summary>
        Room = 100,

        /// <summary>The member whose name is Path said Text.</summary>
        RoomChat,

        /// <summary>A request to the lobby was denied, or a match was not joined, for the reason in Text.</summary>
        RoomDenied,
    }

    /// <summary>Something that happened in the match or to this peer.</summary>
    public readonly struct MatchEvent
    {
        internal unsafe MatchEvent(in Native.Event e, TextCache texts)
        {
            Kind = e.Kind;
            Tick = e.Tick;
            Seat = e.Seat;
            Status = (SeatStatus)e.Status;
            Text = texts.Decode(e.Text);
            Path = texts.Decode(e.Path);
            Progress = e.Progress;
            Command = e.Command;
            Effect = new Effect(texts.Decode(e.Effect.Kind), e.Effect, e.Tick);
            IsCorrection = e.Correction != 0;
            ToTeam = e.ToTeam != 0;
        }

        /// <summary>What happened.</summary>
        public EventKind Kind { get; }

        /// <summary>The tick that it is about.</summary>
        public int Tick { get; }

        /// <summary>The seat that it is about, or <see cref="Peer.NoSeat"/>.</summary>
        public int Seat { get; }

        /// <summary>The seat's new status.</summary>
        public SeatStatus Status { get; }

        /// <summary>
        /// A name, a line of chat, an error or a desync in words. It may come from another player, so show it as plain
        /// text.
        /// </summary>
        public string Text { get; }

        /// <summary>The field of a desync, or the name of whoever spoke in a room.</summary>
        public string Path { get; }

        /// <summary>How far loading has come, from 0 to 1.</summary>
        public double Progress { get; }

        /// <summary>The number that sending the command returned.</summary>
        public ulong Command { get; }

        /// <summary>The effect to present or to cancel.</summary>
        public Effect Effect { get; }

        /// <summary>
        /// Whether a rollback is changing an effect's data, by cancelling it and presenting it anew. A sound that is
        /// playing already can ignore both.
        /// </summary>
        public bool IsCorrection { get; }

        /// <summary>Whether only this peer's team hears a line of chat.</summary>
        public bool ToTeam { get; }

        /// <inheritdoc/>
        public override string ToString() => $"{Kind} on tick {Tick}" + (Seat < 0 ? "" : $", seat {Seat}") + (Text == "" ? "" : $": {Text}");
    }
}
