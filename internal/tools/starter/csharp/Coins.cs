using Lockstep;

namespace CoinRace
{
    // One seat's controls for one tick.
    public struct Controls { public sbyte X, Y; }

    public struct Player { public Vec2 At; public int Score; }

    [FixedList(typeof(Player), 8)] public partial struct Players { }
    [FixedArray(typeof(Vec2), 5)] public partial struct Places { }

    // All that is simulated. The library saves, hashes and rolls it back.
    public struct World
    {
        public Players Players; // by seat
        public Places Coins;
        public Rng Dice;
    }

    public partial class Coins : Game<World, Controls>
    {
        public const int FieldRadius = 8, Speed = 5; // in metres, and metres per second

        public Coins() : base("coins", tickRate: 60)
        {
            MaxSeats = Players.Capacity;
            Defaults.Players = 2;
            Defaults.Predict = 20;
        }

        protected override void New(ref World world, Setup setup)
        {
            world.Dice = new Rng(setup.Seed, "places");
            for (int seat = 0; seat < setup.Seats; seat++)
                world.Players.Add(new Player { At = world.Dice.InDisc(FieldRadius) });
            foreach (ref Vec2 coin in world.Coins)
                coin = world.Dice.InDisc(FieldRadius);
        }

        // Runs one tick. It may depend on nothing but its arguments.
        protected override void Step(ref World world, Frame<Controls> frame)
        {
            for (int seat = 0; seat < frame.Seats; seat++)
            {
                if (!frame.Taken(seat)) continue;
                ref Player player = ref world.Players[seat];
                Vec2 heading = new Vec2(frame.Inputs[seat].X, frame.Inputs[seat].Y).Normalized();
                player.At = (player.At + heading * Speed * frame.DeltaTime).ClampLength(FieldRadius);
                foreach (ref Vec2 coin in world.Coins)
                {
                    if (!player.At.Within(coin, Fixed.Half)) continue;
                    player.Score++;
                    coin = world.Dice.InDisc(FieldRadius);
                    frame.Emit(new Effect("coin", key: (ulong)seat));
                }
            }
        }

        // Heads for the nearest coin, and is about as slow to react as a person.
        protected override void Bot(in World world, Pilot<Controls> pilot)
        {
            if (pilot.Tick % 6 != 0) return;
            Vec2 at = world.Players[pilot.Seat].At, goal = world.Coins[0];
            foreach (Vec2 coin in world.Coins)
                if (Vec2.Distance(at, coin) < Vec2.Distance(at, goal)) goal = coin;
            Vec2 way = (goal - at).Normalized() * 100;
            pilot.Input = new Controls { X = (sbyte)Fixed.FloorToInt(way.X), Y = (sbyte)Fixed.FloorToInt(way.Y) };
        }
    }
}
