using System;
using System.Linq;

namespace Lockstep.Tests
{
    /// <summary>The tests' native library has the Go example Horde built in.</summary>
    public static class BuiltInGameTests
    {
        public static void ColumnsAreReadInPlace()
        {
            using var world = new VirtualWorld();
            Peer peer = world.Add(BuiltInGame.Host(Crowded()));
            world.Until(() => peer.Tick == 10);
            Column<uint> ids = peer.Column<uint>("Zombies.ID[*]");
            Column<Fixed32> xs = peer.Column<Fixed32>("Zombies.X[*]");
            Check.True(xs.Length == 500 && xs.IsContiguous, $"{xs.Length} zombies lie side by side");
            Check.Equal(peer.Get($"Zombies.X[{ids[7]}]").AsFixed(), xs.AsSpan()[7]);
            Check.True(xs.AsSpan() == peer.Column<Fixed32>("Zombies.X[*]").AsSpan(), "two reads give the same memory");
            Fixed32[] before = xs.AsSpan().ToArray();
            world.Until(() => peer.Tick == 11);
            Check.True(peer.Column<Fixed32>("Zombies.X[*]", Source.Previous).AsSpan().SequenceEqual(before), "the previous state is the last tick's");
            Check.True(!peer.Column<Fixed32>("Zombies.X[*]").AsSpan().SequenceEqual(before), "the zombies move");

            Column<short> speeds = peer.Column<short>("Zombies.Velocity[*].Y");
            short[] copy = new short[speeds.Length];
            speeds.CopyTo(copy);
            int row = 0;
            foreach (short speed in speeds)
            {
                Check.Equal(copy[row++], speed);
            }
            Check.True(!speeds.IsContiguous && row == copy.Length && copy.Any(speed => speed != 0), "a field of a struct has a stride");
            Check.Throws<InvalidOperationException>(() => peer.Column<short>("Zombies.Velocity[*].Y").AsSpan());
            Check.Throws<IndexOutOfRangeException>(() => _ = peer.Column<short>("Zombies.Velocity[*].Y")[copy.Length]);
        }

        public static void InputsAndCommandsGoAsStructsOrAsJson()
        {
            using var folder = new Folder();
            using var world = new VirtualWorld();
            Options options = Crowded();
            options.Record = folder.File("horde.replay");
            Peer peer = world.Add(BuiltInGame.Host(options));
            int ran = 0;
            peer.EventRaised += e => ran += e.Kind is EventKind.CommandRan or EventKind.CommandRefused ? 1 : 0;
            world.Advance(10);
            peer.SetInput(0, new HordeInput { Heading = 9 });
            peer.Send(0, "aura", (byte)1);
            world.Advance(40);
            Check.Equal(9, peer.Get("Players[0].Input").As<HordeInput>().Heading);
            peer.SetInputJson(0, "{\"Heading\": 17}");
            peer.SendJson(0, "aura", "{\"Element\": 2}");
            world.Advance(40);
            Check.Equal((17, 2), (peer.Get("Players[0].Input.Heading").AsInt32(), ran));
            Check.Throws<LockstepException>(() => peer.SetInput(0, 5L), "2 bytes");
            world.Remove(peer);

            using Replay replay = BuiltInGame.OpenReplay(options.Record);
            replay.Seek(replay.LastTick);
            Check.Equal(17, replay.Get("Players[0].Input.Heading").AsInt32());
            Check.Equal(0, BuiltInGame.Run("replay", "verify", options.Record));
        }

        private static Options Crowded() => new Options { Virtual = true, Players = 1, Settings = { ["agents"] = "500", ["prefill"] = "true" } };

        public struct HordeInput
        {
            public byte Heading;
            public bool Dash;
        }
    }
}
