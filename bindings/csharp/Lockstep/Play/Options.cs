using System;
using System.Collections.Generic;
using System.Globalization;

namespace Lockstep
{
    /// <summary>
    /// One peer's choices. Those from <see cref="Players"/> on describe the match, and count only for the peer that
    /// creates it. One that is null is taken from the game's defaults.
    /// </summary>
    public sealed class Options
    {
        /// <summary>A network of your own, in place of the library's sockets.</summary>
        public ITransport? Transport { get; set; }

        /// <summary>The name that the other players see. It has at most 64 bytes.</summary>
        public string? Name { get; set; }

        /// <summary>How many ticks to run ahead on guesses, at most 60. With none, the peer plays in pure lockstep.</summary>
        public int? Predict { get; set; }

        /// <summary>The ticks from sampling an input to using it. By default it follows the link.</summary>
        public int? Delay { get; set; }

        /// <summary>The seats to take, where <see cref="Peer.NoSeat"/> stands for any. The default is one, any.</summary>
        public int[]? Seats { get; set; }

        /// <summary>Takes no seat.</summary>
        public bool? Spectate { get; set; }

        /// <summary>Lets the game's bot play this peer's seats.</summary>
        public bool? Bot { get; set; }

        /// <summary>An earlier <see cref="Peer.Token"/>, to return to its seats.</summary>
        public string? Token { get; set; }

        /// <summary>Holds every effect back until no rollback can cancel it.</summary>
        public bool? ConfirmedEffects { get; set; }

        /// <summary>Has the peer raise <see cref="Peer{TState,TInput}.TickConfirmed"/>.</summary>
        public bool? OnTick { get; set; }

        /// <summary>How long to keep trying to join. The default is 30 s.</summary>
        public TimeSpan? ConnectTimeout { get; set; }

        /// <summary>
        /// The address at which others can join, such as ":7777". An empty one is a free port on this machine alone.
        /// </summary>
        public string? Listen { get; set; }

        /// <summary>The address to put in the invite, where it differs from <see cref="Listen"/>.</summary>
        public string? Advertise { get; set; }

        /// <summary>The invite's secret. By default it is a new random one.</summary>
        public string? Secret { get; set; }

        /// <summary>The relay's room to join.</summary>
        public string? Room { get; set; }

        /// <summary>A ticket that admits this player to a relay's room.</summary>
        public string? Ticket { get; set; }

        /// <summary>Lets a joining peer create the match on a relay that has none yet.</summary>
        public bool? Create { get; set; }

        /// <summary>The file to record the match in.</summary>
        public string? Record { get; set; }

        /// <summary>The folder in which a server keeps its match and its invite, to take them up again after a crash.</summary>
        public string? StateDirectory { get; set; }

        /// <summary>The folder in which to write a report of each desync.</summary>
        public string? DesyncDirectory { get; set; }

        /// <summary>A round trip to add to the connection, for testing.</summary>
        public TimeSpan? Rtt { get; set; }

        /// <summary>How far one round trip may differ from that.</summary>
        public TimeSpan? Jitter { get; set; }

        /// <summary>The share of packets to lose, from 0 to 1, for testing.</summary>
        public double? Loss { get; set; }

        /// <summary>Makes the peer depend only on the times and packets that it is given, for tests.</summary>
        public bool? Virtual { get; set; }

        /// <summary>How many seats must be taken for the match to start.</summary>
        public int? Players { get; set; }

        /// <summary>How many seats the match has. Those beyond <see cref="Players"/> are for late joiners.</summary>
        public int? MatchSeats { get; set; }

        /// <summary>The team of each seat, from 0.</summary>
        public int[]? Teams { get; set; }

        /// <summary>Has bots play the seats that nobody takes, and those that are given up.</summary>
        public bool? FillSeats { get; set; }

        /// <summary>The root of the game's randomness. By default a match on a network gets a fresh one.</summary>
        public ulong? Seed { get; set; }

        /// <summary>Ends the match after this many ticks.</summary>
        public int? Ticks { get; set; }

        /// <summary>When a tick is decided. The default is <see cref="Lockstep.Mode.Paced"/>.</summary>
        public Mode? Mode { get; set; }

        /// <summary>How a player who hosts is linked to the others.</summary>
        public Topology? Topology { get; set; }

        /// <summary>How long after a paced tick is decided the peers play it. The default is 150 ms.</summary>
        public TimeSpan? Buffer { get; set; }

        /// <summary>How long a silent peer keeps its seats. The default is 60 s.</summary>
        public TimeSpan? RejoinWindow { get; set; }

        /// <summary>A saved game or a recording to go on from.</summary>
        public string? From { get; set; }

        /// <summary>The tick of that file to go on from.</summary>
        public int? FromTick { get; set; }

        /// <summary>Values for the game's settings, by name.</summary>
        public Dictionary<string, string> Settings { get; } = new Dictionary<string, string>();

        /// <summary>The contents of the game's file settings, by name.</summary>
        public Dictionary<string, byte[]> Files { get; } = new Dictionary<string, byte[]>();

        /// <summary>Any other option of the C interface, such as "buffer" set to "auto".</summary>
        public Dictionary<string, string> More { get; } = new Dictionary<string, string>();

        internal unsafe Native.Option[] ToNative(Arguments arguments, params (string Name, string Value)[] unlessEmpty)
        {
            var list = new List<Native.Option>();
            void Add(string name, object? value)
            {
                if (value != null)
                {
                    list.Add(new Native.Option { Name = arguments.Text(name), Value = arguments.Text(Format(value)) });
                }
            }

            Add("transport", Transport?.Address);
            Add("name", Name);
            Add("predict", Predict);
            Add("delay", Delay);
            Add("seats", Seats);
            Add("spectate", Spectate);
            Add("bot", Bot);
            Add("token", Token);
            Add("confirmed_effects", ConfirmedEffects);
            Add("on_tick", OnTick);
            Add("connect_timeout", ConnectTimeout);
            Add("listen", Listen);
            Add("advertise", Advertise);
            Add("secret", Secret);
            Add("room", Room);
            Add("ticket", Ticket);
            Add("create", Create);
            Add("record", Record);
            Add("state_dir", StateDirectory);
            Add("desync_dir", DesyncDirectory);
            Add("rtt", Rtt);
            Add("jitter", Jitter);
            Add("loss", Loss);
            Add("virtual", Virtual);
            Add("players", Players);
            Add("match_seats", MatchSeats);
            Add("teams", Teams);
            Add("fill_seats", FillSeats);
            Add("seed", Seed);
            Add("ticks", Ticks);
            Add("mode", Mode);
            Add("topology", Topology);
            Add("buffer", Buffer);
            Add("rejoin_window", RejoinWindow);
            Add("from", From);
            Add("from_tick", FromTick);
            foreach ((string name, string value) in Settings)
            {
                Add("set." + name, value);
            }
            foreach ((string name, byte[] content) in Files)
            {
                if (content.Length > 0) // a length of 0 would mean text
                {
                    list.Add(new Native.Option { Name = arguments.Text("set." + name), Value = arguments.Copy<byte>(content), Length = (nuint)content.Length });
                }
            }
            foreach ((string name, string value) in More)
            {
                Add(name, value);
            }
            foreach ((string name, string value) in unlessEmpty)
            {
                Add(name, value == "" ? null : value);
            }
            return list.ToArray();
        }

        private static string Format(object value) => value switch
        {
            bool or Enum => value.ToString()!.ToLowerInvariant(),
            TimeSpan time => Format(Clock.Nanoseconds(time)) + "ns",
            int[] numbers => string.Join(",", Array.ConvertAll(numbers, number => Format(number))),
            _ => Convert.ToString(value, CultureInfo.InvariantCulture)!,
        };
    }
}
