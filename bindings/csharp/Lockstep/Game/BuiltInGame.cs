namespace Lockstep
{
    /// <summary>
    /// The Go game that <c>lockstep lib</c> has built into the native library. Read its state with
    /// <see cref="Session.Get"/> and <see cref="Session.Column"/>.
    /// </summary>
    public static class BuiltInGame
    {
        /// <summary>
        /// Creates a match and plays in it. It is offline unless <see cref="Options.Listen"/> or
        /// <see cref="Options.Transport"/> is set.
        /// </summary>
        public static Peer Host(Options? options = null) => Open(Native.Role.Host, options, "");

        /// <summary>Creates a match as a dedicated server, which takes no seat.</summary>
        public static Peer Serve(Options? options = null) => Open(Native.Role.Serve, options, "");

        /// <summary>
        /// Joins the match behind an invite, or with <see cref="Options.Create"/> makes it on a relay. With
        /// <see cref="Options.Transport"/>, the invite is empty.
        /// </summary>
        public static Peer Join(string invite, Options? options = null) => Open(Native.Role.Join, options, invite);

        /// <summary>
        /// Visits the relay behind an invite. Use <see cref="Peer.Lobby"/> to find a room. The peer joins each match that
        /// the room starts.
        /// </summary>
        public static Peer Visit(string invite, Options? options = null) => Open(Native.Role.Lobby, options, invite);

        /// <summary>Opens a recording, a saved game or a desync report.</summary>
        public static Replay OpenReplay(string path) => new Replay(Handle.Open(null, Native.Role.Replay, null, ("file", path)));

        /// <inheritdoc cref="Game.Run"/>
        public static int Run(params string[] args) => Handle.RunCommandLine(null, args);

        private static Peer Open(Native.Role role, Options? options, string invite) =>
            new Peer(Handle.Open(null, role, options, ("invite", invite)), options?.Transport);
    }
}
