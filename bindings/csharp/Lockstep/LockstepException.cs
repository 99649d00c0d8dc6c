using System;

namespace Lockstep
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorKind
    {
        /// <summary>The session has been closed.</summary>
        Closed = -1,

        /// <summary>A type, an option, a path or another argument is wrong.</summary>
        Argument = -2,

        /// <summary>The call is not allowed now, or on this kind of session.</summary>
        Order = -3,

        /// <summary>Too much is waiting, or the peer has not joined yet. Try again later.</summary>
        Busy = -4,

        /// <summary>Anything else: a file, the network, a refused command or the game.</summary>
        Failed = -5,
    }

    /// <summary>A failure that the library reports. If the game's own code threw, that is the inner exception.</summary>
    public sealed class LockstepException : Exception
    {
        internal LockstepException(ErrorKind kind, string message, Exception? cause) : base(message, cause) => Kind = kind;

        /// <summary>The sort of failure.</summary>
        public ErrorKind Kind { get; }
    }
}
