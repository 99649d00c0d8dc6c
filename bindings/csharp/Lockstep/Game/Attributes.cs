using System;

namespace Lockstep
{
    /// <summary>
    /// Marks a method of a game as the handler of one type of command. It runs before its tick's step, on every peer.
    /// It returns null to accept the command, or a reason to reject it, and must check before it changes anything.
    /// </summary>
    /// <remarks>The method may return void, and may leave out the seat.</remarks>
    /// <example><code>[Command] string? Jump(ref World world, Frame&lt;Input&gt; frame, int seat, Jump jump)</code></example>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class CommandAttribute : Attribute
    {
        /// <summary>Names the command after the method, with a small first letter.</summary>
        public CommandAttribute()
        {
        }

        /// <summary>Gives the command a name.</summary>
        public CommandAttribute(string name)
        {
        }

        /// <summary>Whether only the authority may send it.</summary>
        public bool ServerOnly { get; set; }
    }

    /// <summary>
    /// Marks a game's Bot as deterministic. The analyzer checks it, and every peer runs it as part of the tick for a seat
    /// that has no player, so nobody can steer that seat. There its input starts as neutral.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class StandInAttribute : Attribute
    {
    }

    /// <summary>
    /// Has the analyzer check a method, or all those of a type, although no game calls it. Use it in libraries.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method | AttributeTargets.Class | AttributeTargets.Struct)]
    public sealed class DeterministicAttribute : Attribute
    {
    }

    /// <summary>Keeps the analyzer out of a member, and out of whatever is reached only through it.</summary>
    [AttributeUsage(AttributeTargets.Method | AttributeTargets.Constructor | AttributeTargets.Property | AttributeTargets.Field)]
    public sealed class AllowNondeterminismAttribute : Attribute
    {
        /// <summary>Says why the member cannot cause a desync.</summary>
        public AllowNondeterminismAttribute(string reason)
        {
        }
    }
}
