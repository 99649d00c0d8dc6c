using System;

namespace Lockstep
{
    /// <summary>
    /// A peer's gauges, and its counters since it began. Each is read when it is asked for. The rest are under "Stats" in
    /// <see cref="Source.Info"/>.
    /// </summary>
    public readonly struct Stats
    {
        private readonly Handle handle;

        internal Stats(Handle handle) => this.handle = handle;

        /// <summary>The round trip to the host, or on a host that of its worst link.</summary>
        public TimeSpan Rtt => Clock.FromNanoseconds(handle.Get("Stats.RTT").AsInt64());

        /// <summary>How much that varies.</summary>
        public TimeSpan Jitter => Clock.FromNanoseconds(handle.Get("Stats.Jitter").AsInt64());

        /// <summary>The share of packets that are lost, from 0 to 1.</summary>
        public double Loss => handle.Get("Stats.Loss").AsDouble();

        /// <summary>The bytes handed to the transport.</summary>
        public long BytesSent => handle.Get("Stats.BytesSent").AsInt64();

        /// <summary>The bytes that it has delivered.</summary>
        public long BytesReceived => handle.Get("Stats.BytesReceived").AsInt64();

        /// <summary>The playback rate, where 1 is on time.</summary>
        public double Speed => handle.Get("Stats.Speed").AsDouble();

        /// <summary>How far the peer is from where it should be. Behind is negative.</summary>
        public double TicksAhead => handle.Get("Stats.TicksAhead").AsDouble();

        /// <summary>The match's ticks per second at present.</summary>
        public int TickRate => handle.Get("Stats.TickRate").AsInt32();

        /// <summary>The input delay in force.</summary>
        public int DelayTicks => handle.Get("Stats.DelayTicks").AsInt32();

        /// <summary>The buffer in force.</summary>
        public int BufferTicks => handle.Get("Stats.BufferTicks").AsInt32();

        /// <summary>The time for which a tick was due and could not run.</summary>
        public TimeSpan Stall => Clock.FromNanoseconds(handle.Get("Stats.Stall").AsInt64());

        /// <summary>The ticks on which another input replaced this peer's.</summary>
        public int LateInputs => handle.Get("Stats.LateInputs").AsInt32();

        /// <summary>How far the state is ahead of the confirmed one.</summary>
        public int PredictedTicks => handle.Get("Stats.PredictedTicks").AsInt32();

        /// <summary>How often the peer has rolled back.</summary>
        public int Rollbacks => handle.Get("Stats.Rollbacks").AsInt32();

        /// <summary>The ticks that it has run again.</summary>
        public int ResimulatedTicks => handle.Get("Stats.ResimulatedTicks").AsInt32();

        /// <summary>The ticks of its longest rollback.</summary>
        public int MaxRollback => handle.Get("Stats.MaxRollback").AsInt32();

        /// <summary>The desyncs that it has heard of.</summary>
        public int Mismatches => handle.Get("Stats.Mismatches").AsInt32();

        /// <summary>The times that it has replaced its own state.</summary>
        public int Recoveries => handle.Get("Stats.Recoveries").AsInt32();
    }
}
