using System;
using System.Collections.Generic;
using System.Linq;

namespace Lockstep.Tests
{
    public static partial class TeamTests
    {
        public static void TeamsReachTheGameAndItsResult()
        {
            using var world = new VirtualWorld();
            var teams = new Options { Players = 3, Teams = new[] { 1, 0, 1 }, Ticks = 120, Seats = new[] { 0 } };
            var peers = new[]
            {
                world.Add(new Racing().Host(world.Connected(teams))),
                world.Add(new Racing().Join("", world.Connected(new Options { Seats = new[] { 1 } }))),
                world.Add(new Racing().Join("", world.Connected(new Options { Seats = new[] { 2 } }))),
            };
            var heard = new List<string>();
            foreach (var peer in peers.Skip(1))
            {
                peer.ChatReceived += (seat, text) => heard.Add($"{peer.Seat} hears {text} from {seat}");
                peer.TeamChatReceived += (seat, text) => heard.Add($"{peer.Seat} hears {text} from its mate {seat}");
            }
            world.Until(() => peers[2].Tick > 10);
            peers[0].TeamChat("left");
            Check.Equal("", peers[0].Result);
            world.UntilStopped();
            Check.Equal("2 hears left from its mate 0", string.Join(", ", heard));
            Check.Equal("1 0 1", string.Join(" ", peers[1].GetPlayers().Select(player => player.Team)));
            foreach (var peer in peers)
            {
                Check.Equal("{\"close\":false,\"first\":1,\"laps\":[120,240],\"note\":\"\\\"é\\\"\"}", peer.Result);
            }
        }

        public static void AResultThatIsTooLongIsReported()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Racing(new string('x', 9000)).Host(new Options { Virtual = true, Ticks = 5 }));
            string said = "";
            peer.EventRaised += e => said += e.Text;
            world.UntilStopped();
            Check.Equal("", peer.Result);
            Check.Contains("the limit is 8191", said);
        }

        public static void AQuickMatchSharesPlayersAmongTeams()
        {
            using var relay = new RelayProcess();
            using var ann = new Racing().Visit(relay.Invite, new Options { Name = "Ann", Ticks = 30 });
            using var bob = new Racing().Visit(relay.Invite, new Options { Name = "Bob", Ticks = 30 });
            void Until(Func<bool> done) => RealTime.Until(done, ann, bob);
            string heard = "";
            ann.Lobby.TeamChatReceived += (name, text) => heard = $"{name}: {text}";
            var rules = new RoomRules { Seats = 4, Teams = 2 };
            ann.Lobby.QuickMatch(rules);
            Until(() => ann.Lobby.GetRoom() != null);
            bob.Lobby.QuickMatch(rules);
            Until(() => bob.Lobby.GetRoom() != null);
            Room room = bob.Lobby.GetRoom()!;
            Check.Equal((ann.Lobby.GetRoom()!.Code, 2, 1), (room.Code, room.Teams, room.You.Team));
            ann.Lobby.SetTeam(1);
            Until(() => ann.Lobby.GetRoom()!.You.Team == 1);
            bob.Lobby.SayToTeam("hi");
            Until(() => heard == "Bob: hi");
            bob.Lobby.SetTeam(0);
            bob.Lobby.SetReady(true);
            ann.Lobby.SetReady(true);
            Until(() => ann.Lobby.GetRoom()!.Members.All(member => member.IsReady));
            ann.Lobby.Start();
            Until(() => bob.Result != "");
            Check.Contains("\"first\":1,\"laps\":[30,30]", bob.Result);
        }

        public struct Race
        {
            public int FirstSeatsTeam, LapsOfTeam0, LapsOfTeam1;
        }

        private sealed partial class Racing : Game<Race, int>
        {
            private readonly string note;

            public Racing(string note = "\"é\"") : base("race") => this.note = note;

            protected override void New(ref Race race, Setup setup) => race.FirstSeatsTeam = setup.Team(0);

            protected override void Step(ref Race race, Frame<int> frame)
            {
                for (int seat = 0; seat < frame.Seats; seat++)
                {
                    race.LapsOfTeam0 += frame.Taken(seat) && frame.Team(seat) == 0 ? 1 : 0;
                    race.LapsOfTeam1 += frame.Taken(seat) && frame.Team(seat) == 1 ? 1 : 0;
                }
            }

            protected override void WriteResult(in Race race, ResultWriter result)
            {
                result.Add("first", race.FirstSeatsTeam);
                result.Add("laps", new[] { race.LapsOfTeam0, race.LapsOfTeam1 });
                result.Add("close", race.LapsOfTeam0 == race.LapsOfTeam1);
                result.Add("note", note);
            }
        }
    }
}
