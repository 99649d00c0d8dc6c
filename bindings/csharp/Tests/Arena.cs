namespace Lockstep.Tests
{
    public enum Stance : byte { Standing, Moving }

    public struct Input
    {
        public sbyte X, Y;
        public bool Fire;
    }

    // The bools put each later field where Marshal.OffsetOf would not look for it.
    public struct Fighter
    {
        public bool Alive, Armed;
        public Stance Stance;
        public short Health;
        public Vec2 At;

        public int Shots { get; set; }
    }

    public struct Bullet
    {
        public Vec2 At, Velocity;
        public int TicksLeft;
    }

    public struct Teleport
    {
        public Vec2 To;
    }

    public struct Surrender
    {
    }

    public struct Bonus
    {
        public short Health;
    }

    [FixedArray(typeof(Fighter), 4)]
    public partial struct Fighters
    {
    }

    [Pool(typeof(Bullet), 75)]
    public partial struct Bullets
    {
    }

    [FixedList(typeof(Vec2), 9)]
    public partial struct Marks
    {
    }

    public struct World
    {
        public bool Surrendered, Blessed;
        public Fighters Fighters;
        public Bullets Bullets;
        public Marks Marks;
        public Rng Dice;
        public int Ticks, Joins, LevelSum;
    }

    /// <summary>A game that uses every part of the interface.</summary>
    public partial class Arena : Game<World, Input>
    {
        public Arena() : base("arena")
        {
            MaxSeats = Fighters.Length;
            Settings.Add(Setting.Int("health", 100, 1, 1000));
            Settings.Add(Setting.Bool("armed", true));
            Settings.Add(Setting.Choice("stance", new[] { "standing", "moving" }));
            Settings.Add(Setting.File("level"));
        }

        protected override void New(ref World world, Setup setup)
        {
            world.Dice = new Rng(setup.Seed, "places");
            foreach (byte cell in setup.File("level"))
            {
                world.LevelSum += cell;
            }
            foreach (ref Fighter fighter in world.Fighters)
            {
                fighter = new Fighter { Alive = true, Armed = setup.Bool("armed"), Health = (short)setup.Int("health"), At = world.Dice.InDisc(10) };
                fighter.Stance = setup.Choice("stance") == "moving" ? Stance.Moving : Stance.Standing;
            }
        }

        protected override void Step(ref World world, Frame<Input> frame)
        {
            world.Ticks++;
            for (int seat = 0; seat < frame.Seats; seat++)
            {
                ref Fighter fighter = ref world.Fighters[seat];
                Input input = frame.Inputs[seat];
                world.Joins += frame.Joined(seat) && frame.Taken(seat) ? 1 : 0;
                fighter.At += new Vec2(input.X, input.Y).Normalized() * frame.DeltaTime;
                if (input.Fire && fighter.Armed && world.Bullets.TryAdd(new Bullet { At = fighter.At, Velocity = world.Dice.Direction(), TicksLeft = 20 }, out Id id))
                {
                    fighter.Shots++;
                    frame.Emit(new Effect("shot", id.Raw, seat, d: -1));
                }
            }
            foreach (Id id in world.Bullets)
            {
                ref Bullet bullet = ref world.Bullets[id];
                bullet.At += bullet.Velocity;
                if (--bullet.TicksLeft == 0)
                {
                    if (world.Marks.IsFull)
                    {
                        world.Marks.RemoveAt(0);
                    }
                    world.Marks.Add(bullet.At);
                    world.Bullets.Remove(id);
                }
            }
        }

        protected override bool Over(in World world) => world.Surrendered;

        protected override void Bot(in World world, Pilot<Input> pilot)
        {
            Rng dice = new RngKey(pilot.Seed, "bot").At((ulong)pilot.Tick / 7, (ulong)pilot.Seat);
            pilot.Input = new Input { X = (sbyte)dice.Next(-1, 2), Y = (sbyte)dice.Next(-1, 2), Fire = dice.NextBool() };
            if (pilot.Tick % 100 == 0)
            {
                pilot.Send(new Teleport { To = dice.InDisc(5) });
            }
        }

        protected override void Direct(in World world, Director director)
        {
            if (world.Ticks >= 100 && !world.Blessed)
            {
                director.Ensure(new Bonus { Health = 7 });
            }
        }

        protected override void Report(in World world, Figures figures) => figures.Add("ticks_stepped", world.Ticks);

        [Command]
        protected static string? Teleport(ref World world, Frame<Input> frame, int seat, in Teleport teleport)
        {
            if (!teleport.To.Within(Vec2.Zero, 10))
            {
                return "that is off the field";
            }
            world.Fighters[seat].At = teleport.To;
            return null;
        }

        [Command("give-up")]
        protected void Surrender(ref World world, Frame<Input> frame, int seat, Surrender surrender) => world.Surrendered = true;

        [Command(ServerOnly = true)]
        protected void Bless(ref World world, Frame<Input> frame, Bonus bonus)
        {
            world.Blessed = true;
            world.Fighters[3].Health += bonus.Health;
        }
    }
}
