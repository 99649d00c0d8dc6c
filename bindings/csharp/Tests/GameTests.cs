using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;

namespace Lockstep.Tests
{
    public static partial class GameTests
    {
        public static void TheLibraryFindsEachFieldWhereCSharpPutIt()
        {
            using var peer = new Layouts().Host();
            foreach ((string path, long value) in new[]
            {
                ("AfterBools", 1L), ("Letter", 'x'), ("Hidden.secret", 3), ("Hidden.inner.Value", 4), ("Spaced.Late", 5), ("Pair.Second", 6),
                ("Grid[2][8]", 7), ("Rows.Count", 1), ("Rows[0][1]", 8), ("Größe", 9), ("class", 10),
            })
            {
                Check.Equal((path, value), (path, peer.Get(path).AsInt64()));
            }
            Check.Equal("0v1", peer.Get("Id").AsString());
            Check.Equal((Fixed)1.5m, peer.Get("Small").AsFixed());
        }

        public static void SettingsReachNewInAnyCulture()
        {
            CultureInfo before = CultureInfo.CurrentCulture;
            var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (odd.NumberFormat.NegativeSign, odd.NumberFormat.NumberDecimalSeparator) = ("−", ",");
            CultureInfo.CurrentCulture = odd;
            try
            {
                using var peer = new Arena().Host(new Options
                {
                    Seats = new[] { Peer.NoSeat },
                    Loss = 0.25,
                    Settings = { ["health"] = "42", ["armed"] = "false", ["stance"] = "moving" },
                    Files = { ["level"] = new byte[] { 1, 0, 200 } },
                });
                Fighter fighter = peer.State.Fighters[1];
                Check.Equal((42, false, Stance.Moving, 201), ((int)fighter.Health, fighter.Armed, fighter.Stance, peer.State.LevelSum));
            }
            finally
            {
                CultureInfo.CurrentCulture = before;
            }
        }

        public static void EveryOptionIsOneThatTheLibraryKnows()
        {
            foreach (var property in typeof(Options).GetProperties().Where(property => property.CanWrite && property.Name != "Transport"))
            {
                Type type = Nullable.GetUnderlyingType(property.PropertyType) ?? property.PropertyType;
                var options = new Options { More = { ["the end"] = "" } };
                property.SetValue(options, type == typeof(string) ? "a" : type.IsArray ? new[] { 0, 1 } : Activator.CreateInstance(type));
                Check.Throws<LockstepException>(() => new Arena().Host(options), "the end"); // the first error is reported
            }
        }

        public static void MistakesAreNamed()
        {
            Check.Throws<LockstepException>(() => new Arena().Host(new Options { Settings = { ["health"] = "0" } }), "health");
            Check.Throws<LockstepException>(() => new Arena().Join("nonsense"), "invite");
            Check.Throws<LockstepException>(() => new Arena().OpenReplay("missing.replay"), "missing.replay");
            var peer = new Arena().Host();
            Check.Equal(ErrorKind.Argument, Check.Throws<LockstepException>(() => peer.Get("Fighters[0].Wealth"), "Wealth").Kind);
            Check.Throws<InvalidCastException>(() => peer.Get("Fighters[0].At.X").AsInt32(), "Fighters[0].At.X is a Fixed");
            Check.Throws<InvalidCastException>(() => peer.Column<double>("Fighters[*].At.X"), "not a Double");
            Check.Throws<InvalidCastException>(() => peer.Column<Vec3>("Fighters[*].At"), "16 bytes");
            Check.Throws<ArgumentException>(() => peer.Send(new Bullet()), "Bullet is not a command");
            Check.Throws<ArgumentException>(() => peer.Chat("a\0b"), "zero");
            peer.Dispose();
            peer.Dispose();
            Check.Throws<ObjectDisposedException>(() => _ = peer.State.Ticks);
            Check.Throws<ObjectDisposedException>(peer.Update);
        }

        public static void CommandsRunOrAreRejectedAndOverEndsTheMatch()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Arena().Host(new Options { Virtual = true }));
            var log = new List<string>();
            peer.Started += () => log.Add("started");
            peer.CommandRefused += (id, reason) => log.Add($"{id} {(reason.Contains("off the field") ? "rejected" : reason)}");
            peer.Ended += () => log.Add("ended");
            peer.Stopped += error => log.Add($"stopped{error}");
            world.Advance(5);
            peer.Send(new Teleport { To = new Vec2(3, 4) });
            ulong bad = peer.Send(new Teleport { To = new Vec2(30, 4) });
            world.Advance(150);
            Check.Equal(new Vec2(3, 4), peer.State.Fighters[0].At);
            Check.Equal((107, 1), ((int)peer.State.Fighters[3].Health, peer.State.Joins));
            peer.Send(new Surrender());
            world.UntilStopped();
            Check.Equal($"started, {bad} rejected, ended, stopped", string.Join(", ", log));
        }

        public static void ThePreviousStateIsATickBehindAndEffectsCarryTheirData()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Arena().Host(new Options { Virtual = true }));
            var effects = new List<Effect>();
            peer.EffectEmitted += effects.Add;
            world.Advance(5);
            peer.SetInput(new Input { X = 1, Fire = true });
            world.Advance(40);
            Check.Equal(Fixed.Ratio(1, 60), peer.State.Fighters[0].At.X - peer.Previous.Fighters[0].At.X);
            Check.True(peer.Alpha >= 0 && peer.Alpha <= 1 && effects.Count > 10, "alpha is a share, and shots were fired");
            Check.Equal(peer.State.Fighters[0].Shots, effects.Count);
            Effect last = effects.Last();
            Check.Equal(("shot", -1L, peer.Tick), (last.Kind, last.D, last.Tick));
            Check.True(peer.State.Bullets.Contains(new Id(last.Key)), "the key is the bullet's id");
        }

        public static void APauseHoldsTheTicks()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Arena().Host(new Options { Virtual = true }));
            world.Advance(5);
            peer.Pause();
            world.Until(() => peer.Phase == Phase.Paused);
            int tick = peer.Tick;
            peer.StepOnce();
            world.Advance(60);
            Check.Equal(tick + 1, peer.Tick);
            peer.Resume();
            peer.SetSpeed(200);
            world.Advance(100);
            Check.True(peer.Tick > tick + 150, $"tick {peer.Tick} came at double speed");
            peer.EndMatch();
            world.UntilStopped();
            Check.Equal(null, peer.Error);
        }

        public static void AnExceptionInTheStepEndsTheMatchWithItsStack()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Throwing().Host(new Options { Virtual = true }));
            LockstepException? error = null;
            peer.Stopped += reason => error = reason;
            world.UntilStopped();
            Check.Contains("the bridge is out", error?.Message);
            Check.Contains("CrossTheBridge", error!.ToString());
            Check.True(error.InnerException is InvalidOperationException && peer.Error?.InnerException == error.InnerException, "the cause is kept");
        }

        public static void TheGamesOwnMergeJoinsSamples()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Adding().Host(new Options { Virtual = true }));
            world.Advance(5);
            peer.SetInput(3);
            peer.SetInput(4);
            world.Advance(30);
            Check.Equal(7, peer.State);
        }

        public static void AHandlerMayDisposeItsPeer()
        {
            var peer = new Arena().Host();
            bool disposed = false;
            peer.Started += () =>
            {
                peer.Dispose();
                disposed = true;
            };
            RealTime.Until(() => disposed, peer);
            Check.Throws<ObjectDisposedException>(peer.Update);
        }

        public static void AStateOfNearlyAMegabytePlays()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Swarming().Host(new Options { Virtual = true, Ticks = 5 }));
            world.UntilStopped();
            Check.Equal(null, peer.Error);
            Column<Vec2> places = peer.Column<Vec2>("Places[*]");
            Check.Equal((60_000, new Vec2(5, 0), new Vec2(4, 0)), (places.Length, places[59_999], peer.Previous.Places[59_999]));
        }

        [FixedArray(typeof(Vec2), 60_000)]
        public partial struct Places
        {
        }

        public struct Swarm
        {
            public Places Places;
        }

        public struct Hidden
        {
            private readonly bool flag;
            private readonly long secret;
            private readonly Inner inner;

            public Hidden(long secret, byte value) => (flag, this.secret, inner) = (true, secret, new Inner { Value = value });

            public readonly bool Used => flag && secret > inner.Value;

            private struct Inner
            {
                public byte Value;
            }
        }

        [StructLayout(LayoutKind.Explicit, Size = 32)]
        public struct Spaced
        {
            [FieldOffset(0)] public bool Early;
            [FieldOffset(20)] public int Late;
        }

        public struct Pair<T> where T : unmanaged
        {
            public T First, Second;
        }

        [FixedArray(typeof(byte), 9)]
        public partial struct Row
        {
        }

        [FixedArray(typeof(Row), 3)]
        public partial struct Grid
        {
        }

        [FixedList(typeof(Row), 2)]
        public partial struct Rows
        {
        }

        public struct Odd
        {
            public bool A, B;
            public short AfterBools;
            public char Letter;
            public Hidden Hidden;
            public Spaced Spaced;
            public Pair<short> Pair;
            public Pair<Mat3> Matrices;
            public Surrender Empty;
            public Grid Grid;
            public Rows Rows;
            [Scratch] public long Temporary;
            public byte Größe, @class;
            public Id Id;
            public Fixed32 Small;
        }

        private sealed partial class Layouts : Game<Odd, Surrender>
        {
            public Layouts() : base("layouts")
            {
            }

            protected override void New(ref Odd state, Setup setup)
            {
                state = new Odd { AfterBools = 1, Letter = 'x', Hidden = new Hidden(3, 4), Größe = 9, @class = 10, Id = new Id(1UL << 32), Small = (Fixed32)(Fixed)1.5m };
                state.Spaced.Late = 5;
                state.Pair.Second = 6;
                state.Grid[2][8] = 7;
                state.Rows.Add(default);
                state.Rows[0][1] = 8;
            }

            protected override void Step(ref Odd state, Frame<Surrender> frame)
            {
            }
        }

        private sealed partial class Swarming : Game<Swarm, int>
        {
            public Swarming() : base("swarming")
            {
            }

            protected override void New(ref Swarm swarm, Setup setup)
            {
            }

            protected override void Step(ref Swarm swarm, Frame<int> frame)
            {
                foreach (ref Vec2 place in swarm.Places)
                {
                    place.X += 1;
                }
            }
        }

        private sealed partial class Throwing : Arena
        {
            protected override void Step(ref World world, Frame<Input> frame) => CrossTheBridge(frame.Tick);

            [System.Runtime.CompilerServices.MethodImpl(System.Runtime.CompilerServices.MethodImplOptions.NoInlining)]
            private static int CrossTheBridge(int tick) => tick < 10 ? tick : throw new InvalidOperationException("the bridge is out");
        }

        private sealed partial class Adding : Game<int, int>
        {
            public Adding() : base("adding")
            {
            }

            protected override void New(ref int largest, Setup setup) => largest = -1;

            protected override void Step(ref int largest, Frame<int> frame) => largest = Math.Max(largest, frame.Inputs[0]);

            protected override int MergeInput(int earlier, int later) => earlier + later;
        }
    }
}
