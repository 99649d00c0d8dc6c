using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

namespace Lockstep.Tests
{
    public static partial class NetworkTests
    {
        public static void TenThousandTicksSurviveCollectionsAndCaughtFaults()
        {
            using var world = new VirtualWorld();
            using var stop = new CancellationTokenSource();
            var game = new Faulting();
            var (host, guest) = TwoBots(world, game, 10_000);
            int collections = 0;
            var collector = new Thread(() =>
            {
                for (; !stop.IsCancellationRequested; Thread.Sleep(3))
                {
                    GC.Collect();
                    Interlocked.Increment(ref collections);
                }
            });
            collector.Start();
            try
            {
                world.UntilStopped(11_000);
            }
            finally
            {
                stop.Cancel();
                collector.Join();
            }
            Console.WriteLine($"     {collections} collections, {host.Stats.Rollbacks + guest.Stats.Rollbacks} rollbacks, {game.Caught} caught faults");
            InSync(10_000, host, guest);
            Check.Equal(2 * 10_000 / 10, host.State.LevelSum);
            Check.True(collections > 50 && guest.Stats.Rollbacks > 500, "the match was under stress");
        }

        public static void SteadyPlayAllocatesNothing()
        {
            if (Program.OnBoehm)
            {
                Console.WriteLine("     skipped: Boehm does not count a thread's allocations, so Mono runs this with SGen");
                return;
            }
            using var world = new VirtualWorld();
            var host = world.Add(new Arena().Host(world.Connected(new Options { Players = 2, Predict = 10, Delay = 0, Bot = true })));
            var guest = world.Add(new Arena().Join("", world.Connected(new Options { Predict = 10, Delay = 0 })));
            int effects = 0, cancelled = 0;
            guest.EffectEmitted += _ => effects++;
            guest.EffectCancelled += _ => cancelled++;
            world.Until(() => guest.Tick > 0);
            long Play(int ticks)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int i = 0; i < ticks; i++)
                {
                    guest.SetInput(new Input { X = (sbyte)(i / 9 % 2), Fire = i % 5 == 0 });
                    guest.Send(new Teleport { To = guest.Previous.Fighters[0].At.ClampLength(1) });
                    world.Advance();
                    _ = (guest.Stats.Rtt, guest.Get("Fighters[0].Health").AsInt32(), guest.Column<Vec2>("Fighters[*].At")[1], guest.Alpha);
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Check.True(Play(300) > 0, "the count sees the first ticks' allocations");
            Check.Equal(0, Play(1000));
            Check.True(effects > 500 && cancelled > 0 && guest.Stats.Rollbacks > 50, "there were effects and rollbacks");
        }

        public static void ACorruptedPeerHasItsFieldNamedAndIsRepaired()
        {
            using var world = new VirtualWorld();
            var server = world.Add(new Arena().Serve(world.Connected(new Options { Players = 1, Ticks = 400 })));
            var player = world.Add(new Arena().Join("", world.Connected(new Options { Bot = true })));
            var desyncs = new List<MatchEvent>();
            player.Desynced += desyncs.Add;
            world.Until(() => player.Tick > 50);
#pragma warning disable LS1007 // the very mistake that is being tested
            player.Confirmed.Fighters[2].Health = 9;
#pragma warning restore LS1007
            world.UntilStopped();
            Check.Equal("Fighters[2].Health", desyncs.First().Path);
            Check.Equal((400, server.Hash, (short)100), (player.Tick, player.Hash, player.State.Fighters[2].Health));
        }

        public static void CorruptReturnsThePathThatTheDesyncNames()
        {
            using var world = new VirtualWorld();
            world.Add(new Arena().Serve(world.Connected(new Options { Players = 1 })));
            var player = world.Add(new Arena().Join("", world.Connected(new Options())));
            string? named = null;
            player.Desynced += desync => named = desync.Path;
            world.Until(() => player.Tick > 50);
            string corrupted = player.Corrupt(1);
            world.Until(() => named != null);
            Check.True(corrupted != "" && named == corrupted, $"{named} is {corrupted}");
        }

        public static void ASpectatorJoinsLateAndPlayersChatAndLeave()
        {
            using var world = new VirtualWorld();
            var (host, guest) = TwoBots(world, new Arena(), 400);
            var log = new List<string>();
            world.Until(() => guest.Tick > 100);
            host.ChatReceived += (seat, text) => log.Add($"{seat}: {text}");
            host.SeatChanged += (seat, status) => log.Add($"{seat} {status}");
            var spectator = world.Add(new Arena().Join("", world.Connected(new Options { Spectate = true })));
            Check.Throws<InvalidOperationException>(() => _ = spectator.State.Ticks, "HasState");
            guest.Chat("héllo 🎲");
            world.Advance(60);
            Check.Equal("Ann Present True, Bø Present False", string.Join(", ", spectator.GetPlayers().Select(p => $"{p.Name} {p.Status} {p.IsHost}")));
            Check.True(guest.Holds(1) && !guest.Holds(0) && spectator.Seat == Peer.NoSeat && host.IsHost && host.IsAuthority, "each knows its role");
            world.Remove(guest);
            world.UntilStopped();
            Check.Equal("1: héllo 🎲, 1 Left", string.Join(", ", log));
            InSync(400, host, spectator);
        }

        public static void AStandInPlaysAnEmptySeatOnEveryPeer()
        {
            using var world = new VirtualWorld();
            var filled = new Options { Players = 2, MatchSeats = 3, FillSeats = true, Ticks = 120, Predict = 10 };
            Check.Throws<LockstepException>(() => new Arena().Host(new Options { Listen = "", Players = 2, MatchSeats = 3, FillSeats = true }), "bot");
            var host = world.Add(new Filling().Host(world.Connected(filled)));
            var guest = world.Add(new Filling().Join("", world.Connected(new Options { Predict = 10 })));
            world.UntilStopped();
            InSync(120, host, guest);
            Check.Equal(SeatStatus.Bot, guest.GetPlayers()[2].Status);
            Check.True(guest.State.Fighters[2].Shots > 20 && guest.State.Fighters[1].Shots == 0, "only the empty seat fired");
        }

        public static void EachConfirmedTickIsShownOnceDespiteRollbacks()
        {
            using var world = new VirtualWorld();
            var host = world.Add(new Arena().Host(world.Connected(new Options { Players = 2, Ticks = 120, Bot = true })));
            var guest = world.Add(new Arena().Join("", world.Connected(new Options { Predict = 20, Delay = 0, OnTick = true })));
            var shown = new List<(int, int, bool)>();
            guest.TickConfirmed += (in World state, int tick, bool skipped) => shown.Add((state.Ticks, tick, skipped));
            Check.Throws<InvalidOperationException>(() => host.TickConfirmed += (in World _, int _, bool _) => { }, "Options.OnTick");
            world.UntilStopped();
            Check.Equal(string.Join(" ", Enumerable.Range(1, 120).Select(tick => (tick, tick, false))), string.Join(" ", shown));
            Check.True(guest.Stats.Rollbacks > 0, "there were rollbacks");
        }

        public static void TheGamesOwnGuessIsUsed()
        {
            using var world = new VirtualWorld();
            var game = new Guessing();
            var host = world.Add(game.Host(world.Connected(new Options { Players = 2 })));
            var guest = world.Add(game.Join("", world.Connected(new Options { Predict = 20, Delay = 0 })));
            world.Until(() => guest.Tick > 100);
            Check.True(guest.State.Fighters[0].Shots > 0 && guest.Confirmed.Fighters[0].Shots == 0, "the host fires only in guesses");
        }

        public static void TwoPeersPlayOverSockets()
        {
            using var host = new Arena().Host(new Options { Listen = "", Players = 2, Ticks = 120, Predict = 10, Bot = true });
            using var guest = new Arena().Join(host.Invite, new Options { Predict = 10, Bot = true, Rtt = TimeSpan.FromMilliseconds(40) });
            RealTime.Until(() => host.Phase == Phase.Stopped && guest.Phase == Phase.Stopped, host, guest);
            InSync(120, host, guest);
            foreach (var figure in typeof(Stats).GetProperties())
            {
                Check.True(figure.GetValue(guest.Stats) != null, $"{figure.Name} can be read");
            }
            Check.True(guest.Stats.BytesReceived > 0 && guest.Token != "" && !guest.IsDisputed, "packets were counted");
        }

        public static void PlayersMeetInARelaysLobby()
        {
            using var relay = new RelayProcess();
            using var ann = new Arena().Visit(relay.Invite, new Options { Name = "Ann", Bot = true, Ticks = 60 });
            using var bob = new Arena().Visit(relay.Invite, new Options { Name = "Bob", Bot = true, Ticks = 60 });
            void Until(Func<bool> done) => RealTime.Until(done, ann, bob);
            string said = "", denied = "";
            int changes = 0;
            ann.Lobby.ChatReceived += (name, text) => said = $"{name}: {text}";
            bob.Lobby.Denied += reason => denied = reason;
            bob.Lobby.Changed += () => changes++;
            const string title = "Ann's \"room\" \\ é";

            ann.Lobby.Create(new RoomRules { Title = title, Public = true, Seats = 2, Settings = { ["health"] = "55" } });
            Until(() => ann.Lobby.GetRoom() != null);
            bob.Lobby.RequestRooms();
            Until(() => changes > 0);
            RoomListing listed = bob.Lobby.GetRooms().Single();
            Check.Equal((title, 1, 2), (listed.Title, listed.Players, listed.Seats));
            bob.Lobby.Enter(listed.Code);
            Until(() => bob.Lobby.GetRoom() != null);
            bob.Lobby.Say("hi");
            bob.Lobby.Start();
            bob.Lobby.SetReady(true);
            Until(() => said == "Bob: hi" && denied != "" && ann.Lobby.GetRoom()!.Members.Any(member => member.Name == "Bob" && member.IsReady));
            Check.Equal((RoomPhase.Gathering, true), (ann.Lobby.GetRoom()!.Phase, ann.Lobby.GetRoom()!.You.IsHost));
            ann.Lobby.SetReady(true);
            ann.Lobby.Start();
            Until(() => ann.ConfirmedTick == 60 && bob.ConfirmedTick == 60);
            Check.Equal((ann.Hash, (short)55), (bob.Hash, bob.State.Fighters[0].Health));
        }

        private static (Peer<World, Input>, Peer<World, Input>) TwoBots(VirtualWorld world, Arena game, int ticks) => (
            world.Add(game.Host(world.Connected(new Options { Name = "Ann", Players = 2, Ticks = ticks, Predict = 10, Delay = 0, Bot = true }))),
            world.Add(game.Join("", world.Connected(new Options { Name = "Bø", Predict = 10, Delay = 0, Bot = true }))));

        private static void InSync(int ticks, Peer<World, Input> first, Peer<World, Input> second)
        {
            foreach (var peer in new[] { first, second })
            {
                Check.Equal(null, peer.Error);
                Check.Equal((ticks, first.Hash, 0), (peer.State.Ticks, peer.Hash, peer.Stats.Mismatches));
            }
        }

        private sealed partial class Filling : Arena
        {
            [StandIn]
            protected override void Bot(in World world, Pilot<Input> pilot) => base.Bot(world, pilot);
        }

        private sealed partial class Guessing : Arena
        {
            protected override Input Predict(Input previous) => new Input { Fire = true };
        }

        /// <summary>On every tenth tick it makes the CPU fault twice, which the runtime turns into exceptions.</summary>
        private sealed partial class Faulting : Arena
        {
            private readonly string?[] nothing = { null };
            private readonly int[] zero = { 0 };

            [AllowNondeterminism("it is only printed")]
            public int Caught { get; private set; }

            protected override void Step(ref World world, Frame<Input> frame)
            {
                base.Step(ref world, frame);
                if (frame.Tick % 10 != 0)
                {
                    return;
                }
                try
                {
                    world.LevelSum += nothing[0]!.Length;
                }
                catch (NullReferenceException)
                {
                    world.LevelSum++;
                    Caught++;
                }
                try
                {
                    world.LevelSum /= zero[0];
                }
                catch (DivideByZeroException)
                {
                    world.LevelSum++;
                    Caught++;
                }
            }
        }
    }
}
