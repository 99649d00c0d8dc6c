namespace Lockstep
{
    /// <summary>What a peer is doing.</summary>
    public enum Phase
    {
        /// <summary>It has not been admitted yet.</summary>
        Connecting,

        /// <summary>The match is waiting for players.</summary>
        Gathering,

        /// <summary>It is downloading the state, or catching up.</summary>
        Loading,

        /// <summary>Ticks are running.</summary>
        Playing,

        /// <summary>The match is paused.</summary>
        Paused,

        /// <summary>It has lost the host, and is looking for it or a successor.</summary>
        Reconnecting,

        /// <summary>The last tick has run. Keep updating until it stops, so that the others finish too.</summary>
        Ended,

        /// <summary>It is done. <see cref="Peer.Error"/> says why, if the match did not end.</summary>
        Stopped,
    }

    /// <summary>Who is behind a seat.</summary>
    public enum SeatStatus
    {
        /// <summary>Nobody has taken it.</summary>
        Empty,

        /// <summary>Its player is connected.</summary>
        Present,

        /// <summary>Its player has gone silent, and may return.</summary>
        Absent,

        /// <summary>Its player is out of sync, and is being repaired.</summary>
        Quarantined,

        /// <summary>Its player has given it up.</summary>
        Left,

        /// <summary>A bot fills it, as no player holds it.</summary>
        Bot,
    }

    /// <summary>What a path starts from.</summary>
    public enum Source
    {
        /// <summary>The state to draw. It is predicted if the peer predicts.</summary>
        State,

        /// <summary>The state one tick before that.</summary>
        Previous,

        /// <summary>The latest state that no rollback will change.</summary>
        Confirmed,

        /// <summary>Facts about the session, such as "Invite" or "Stats.RTT".</summary>
        Info,
    }

    /// <summary>When a tick is decided.</summary>
    public enum Mode
    {
        /// <summary>By the clock, without waiting for anyone.</summary>
        Paced,

        /// <summary>Once every seat's input is in.</summary>
        Barrier,
    }

    /// <summary>How a player who hosts is linked to the others.</summary>
    public enum Topology
    {
        /// <summary>Everything goes through the host.</summary>
        Listen,

        /// <summary>Inputs also go directly between all the players.</summary>
        Mesh,
    }
}
