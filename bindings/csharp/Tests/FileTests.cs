using System;
using System.Linq;

namespace Lockstep.Tests
{
    public static partial class FileTests
    {
        public static void ARecordingVerifiesSeeksAndPlays()
        {
            using var folder = new Folder();
            ulong hash;
            int shots, effects = 0;
            using (var world = new VirtualWorld())
            {
                var peer = world.Add(new Arena().Host(new Options { Virtual = true, Bot = true, Ticks = 200, Record = folder.File("a.replay") }));
                world.UntilStopped();
                (hash, shots) = (peer.Hash, peer.State.Fighters[0].Shots);
            }
            using var replay = new Arena().OpenReplay(folder.File("a.replay"));
            Check.True(replay.Verify(out string verdict), verdict);
            Check.Equal((0, 200, hash), (replay.FirstTick, replay.LastTick, replay.FinalHash));
            replay.EffectEmitted += _ => effects++;
            while (replay.Step())
            {
                Check.Equal(replay.Previous.Ticks + 1, replay.State.Ticks);
            }
            Check.Equal((hash, shots), (replay.Hash, effects));
            replay.Seek(50);
            replay.Update(TimeSpan.FromSeconds(1));
            replay.Update(TimeSpan.FromMilliseconds(1105));
            Check.Equal(56, replay.State.Ticks);

            using var changed = new Cheating().OpenReplay(folder.File("a.replay"));
            Check.True(!changed.Verify(out verdict), "other rules do not verify");
            Check.Contains("77", verdict);
        }

        public static void ASaveLoadsByFieldNameIntoALaterVersion()
        {
            using var folder = new Folder();
            using var world = new VirtualWorld();
            var old = world.Add(new Arena().Host(new Options { Virtual = true, Bot = true }));
            world.Advance(90);
            old.Save(folder.File("a.save"));
            var (ticks, at, bullets) = (old.Confirmed.Ticks, old.Confirmed.Fighters[0].At, old.Confirmed.Bullets.Count);

            var later = world.Add(new Sequel().Host(new Options { Virtual = true, From = folder.File("a.save") }));
            Check.Equal((ticks, at, bullets, 1), ((int)later.State.Age, later.State.Fighters[0].At, later.State.Bullets.Count, later.State.UpgradedFrom));
            Check.True(later.GetUnplaced().Any(lost => lost.Contains("Dice")), "a dropped field is reported");
            world.Until(() => later.State.Age > ticks + 10);
        }

        public static void AServerTakesUpTheMatchThatAnotherReleased()
        {
            using var folder = new Folder();
            var options = new Options { Listen = "", Players = 1, StateDirectory = folder.File("state") };
            using var first = new Arena().Serve(options);
            using var player = new Arena().Join(first.Invite, new Options { Bot = true });
            RealTime.Until(() => player.ConfirmedTick >= 30, first, player);
            first.Release();
            first.Dispose();
            int reached = player.ConfirmedTick;
            using var second = new Arena().Serve(options);
            RealTime.Until(() => player.ConfirmedTick >= reached + 30, second, player);
            Check.Equal((null, 0), (player.Error, player.Stats.Mismatches));
            Check.True(second.State.Ticks >= reached + 30, "the second server went on from the first one's state");
        }

        public static void TheCommandLineRunsInThisProcess()
        {
            using var folder = new Folder();
            string file = folder.File("sim.replay");
            Check.Equal(0, new Arena().Run("sim", "--players", "3", "--ticks", "300", "--predict", "10", "--rtt", "80ms", "--record", file));
            Check.Equal(0, new Arena().Run("replay", "verify", file));
            Check.Equal(1, new Cheating().Run("replay", "verify", file));
            Check.Equal(0, new Arena().Run("check", "--ticks", "120"));
            Check.Equal(1, new Forgetful().Run("check", "--ticks", "120"));
            Check.Equal(2, new Arena().Run("sim", "--no-such-flag"));
        }

        public struct LaterWorld
        {
            public int UpgradedFrom;
            public Bullets Bullets;
            [Was("Ticks")] public long Age;
            public Fighters Fighters;
        }

        private sealed partial class Sequel : Game<LaterWorld, Input>
        {
            public Sequel() : base("arena") => Version = "2";

            protected override void New(ref LaterWorld world, Setup setup)
            {
            }

            protected override void Upgrade(ref LaterWorld world, string savedVersion) => world.UpgradedFrom = savedVersion == "1" ? 1 : -1;

            protected override void Step(ref LaterWorld world, Frame<Input> frame) => world.Age++;
        }

        private sealed partial class Cheating : Arena
        {
            protected override void Step(ref World world, Frame<Input> frame)
            {
                base.Step(ref world, frame);
                world.LevelSum += frame.Tick == 77 ? 1 : 0;
            }
        }

        private sealed partial class Forgetful : Arena
        {
            [AllowNondeterminism("the sync test is to find it")]
            private int steps;

            protected override void Step(ref World world, Frame<Input> frame) => world.LevelSum = ++steps;
        }
    }
}
