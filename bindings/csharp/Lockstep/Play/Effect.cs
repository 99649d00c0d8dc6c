namespace Lockstep
{
    /// <summary>A sound or a flash. It is not state. It is presented once, and cancelled if a rollback removes it.</summary>
    public readonly struct Effect
    {
        /// <summary>
        /// Makes an effect with up to four numbers of data, such as a place. One that is confirmed is held back until no
        /// rollback can cancel it.
        /// </summary>
        public Effect(string kind, ulong key = 0, long a = 0, long b = 0, long c = 0, long d = 0, bool confirmed = false)
        {
            Kind = kind;
            Key = key;
            (A, B, C, D) = (a, b, c, d);
            Confirmed = confirmed;
            Tick = 0;
            Ordinal = 0;
        }

        internal Effect(string kind, in Native.Effect e, int tick) : this(kind, e.Key, e.A, e.B, e.C, e.D, e.Confirmed != 0)
        {
            Tick = tick;
            Ordinal = e.Ordinal;
        }

        /// <summary>What sort of effect it is, such as "hit".</summary>
        public string Kind { get; }

        /// <summary>What it is about, such as an entity's id.</summary>
        public ulong Key { get; }

        /// <summary>The first number of its data.</summary>
        public long A { get; }

        /// <summary>The second.</summary>
        public long B { get; }

        /// <summary>The third.</summary>
        public long C { get; }

        /// <summary>The fourth.</summary>
        public long D { get; }

        /// <summary>Whether it was held back until its tick was confirmed.</summary>
        public bool Confirmed { get; }

        /// <summary>The tick that emitted it.</summary>
        public int Tick { get; }

        /// <summary>Tells apart the effects of one tick, kind and key.</summary>
        public int Ordinal { get; }

        /// <summary>Whether another is the same effect, whatever its data. Use it to find one that is cancelled.</summary>
        public bool Same(in Effect other) => Kind == other.Kind && Key == other.Key && Tick == other.Tick && Ordinal == other.Ordinal;

        internal unsafe Native.Effect ToNative(byte* kind) =>
            new Native.Effect { Kind = kind, Key = Key, A = A, B = B, C = C, D = D, Confirmed = Confirmed ? (byte)1 : (byte)0 };
    }
}
