using System;
using System.Collections.Generic;
using System.Threading;
using Lockstep;
using Lockstep.Tests;

// The code that docs/csharp.md adds to the starter.
namespace CoinRace
{
    public struct Jump { public Vec2 To; }

    public struct Bullet { public Vec2 At; public int TicksLeft; }

    [Pool(typeof(Bullet), 256)] public partial struct Bullets { }

    public partial class Coins
    {
        [Command]
        private string? Jump(ref World world, Frame<Controls> frame, int seat, Jump jump)
        {
            ref Player player = ref world.Players[seat];
            if (!jump.To.Within(Vec2.Zero, FieldRadius)) return "that is off the field";
            if (player.Score < 3) return "a jump costs three coins";
            player.At = jump.To;
            player.Score -= 3;
            return null;
        }
    }

    public static class TutorialTests
    {
        public static void TheLoopPlaysAMatch()
        {
            var drawn = new List<float>();
            Controls ReadControls() => new Controls { X = 1 };
            void Draw(int seat, float x, float y) => drawn.Add(x);
            void PlaySound(string name) { }
            var options = new Options { Players = 1, Ticks = 30 };

            using var peer = new Coins().Host(options);
            peer.EffectEmitted += effect => PlaySound(effect.Kind);
            while (peer.Phase != Phase.Stopped)
            {
                peer.SetInput(ReadControls());
                peer.Update();
                for (int seat = 0; peer.HasState && seat < peer.State.Players.Count; seat++)
                {
                    Vec2 at = Vec2.Lerp(peer.Previous.Players[seat].At, peer.State.Players[seat].At, Fixed.FromDouble(peer.Alpha));
                    Draw(seat, (float)at.X, (float)at.Y);
                }
                Thread.Sleep(peer.Idle); // or wait for the next frame
            }

            Check.True(peer.Error == null && peer.Tick == 30 && drawn[drawn.Count - 1] > drawn[0], "the player ran to the right");
        }

        public static void AGuestJoinsAndTheRecordingVerifies()
        {
            using var folder = new Folder();
            string path = folder.File("match.replay");
            ulong hash;
            {
                using var host = new Coins().Host(new Options { Listen = "", Ticks = 60, Record = path });
                using var guest = new Coins().Join(host.Invite, new Options { Name = "Ann" });

                RealTime.Until(() => host.Phase == Phase.Stopped && guest.Phase == Phase.Stopped, host, guest);
                hash = guest.Hash;
            }

            using var replay = new Coins().OpenReplay(path);
            replay.Seek(replay.LastTick);
            bool verified = replay.Verify(out string verdict);

            Check.True(verified && replay.Hash == hash, verdict);
        }

        public static void AJumpCostsThreeCoins()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Coins().Host(new Options { Virtual = true, Players = 1, Bot = true }));
            string shown = "";
            void Show(string text) => shown = text;
            world.Advance(5);

            peer.CommandRefused += (id, reason) => Show(reason);
            peer.Send(new Jump { To = new Vec2(1, 2) });

            world.Until(() => peer.State.Players[0].Score == 4);
            Check.Contains("a jump costs three coins", shown);
            peer.Send(new Jump { To = new Vec2(1, 2) });
            world.Until(() => peer.State.Players[0].Score < 4, 30);
            Check.True(peer.State.Players[0].At.Within(new Vec2(1, 2), Fixed.Half), "the player jumped");
        }

        public static void ABulletRunsOut()
        {
            (Bullets Bullets, int Unused) world = default;

            Id fired = world.Bullets.Add(new Bullet { TicksLeft = 1 });
            foreach (Id id in world.Bullets)
            {
                ref Bullet bullet = ref world.Bullets[id];
                if (--bullet.TicksLeft == 0) world.Bullets.Remove(id);
            }
            bool flying = world.Bullets.Contains(fired); // false, also once its slot is used again

            Check.True(!flying, "the bullet is gone");
        }

        public static void AGoGameIsPresented()
        {
            int drawn = 0;
            void Draw(float x, float y) => drawn++;

            using Peer peer = BuiltInGame.Host(new Options { Players = 1, Settings = { ["agents"] = "100", ["prefill"] = "true" } });
            peer.SetInputJson(0, "{\"Heading\": 1}");
            peer.Update();
            float health = peer.Get("Players[0].Health").AsSingle();
            ReadOnlySpan<Fixed32> xs = peer.Column<Fixed32>("Zombies.X[*]").AsSpan();
            ReadOnlySpan<Fixed32> ys = peer.Column<Fixed32>("Zombies.Y[*]").AsSpan();
            for (int row = 0; row < xs.Length; row++) Draw((float)xs[row], (float)ys[row]);

            Check.True(drawn == 100 && health >= 0, $"{drawn} zombies were drawn");
        }
    }
}
