using System;
using Lockstep.Kit;
using Lockstep.Kit.Crowds;
using Lockstep.Kit.Geometry2D;
using Lockstep.Kit.Geometry3D;
using Lockstep.Kit.Grids;
using Lockstep.Kit.NavMeshes;
using Lockstep.Kit.Sight;
using Lockstep.Kit.Steering;
using Characters = Lockstep.Kit.Characters;
using P2 = Lockstep.Kit.Physics2D;
using P3 = Lockstep.Kit.Physics3D;
using Vehicles = Lockstep.Kit.Vehicles;

namespace Lockstep.Tests
{
    public static partial class KitTests
    {
        public static void ABallFallsAndComesToRest()
        {
            using var world = new VirtualWorld();
            var peer = world.Add(new Dropping().Host(new Options { Virtual = true }));
            var other = world.Add(new Dropping().Host(new Options { Virtual = true, Ticks = 1 }));
            world.Until(() => peer.Tick == 60);

            P3.Body ball = peer.State.Physics.Body(peer.State.Ball);
            P3.Body before = peer.Previous.Physics.Body(peer.State.Ball);

            Near(9 - 10 / 2.0, ball.Position.Y, 0.1);
            Near(10 / 60.0, before.Position.Y - ball.Position.Y, 0.01);
            Near(9, other.State.Physics.Body(other.State.Ball).Position.Y, 0.01);
            P3.World mine = peer.State.Physics;
            P3.BodyId id = other.State.Ball;
            Check.Throws<LockstepException>(() => mine.Body(id), "neither a field of the present state");
            Check.Throws<LockstepException>(() => peer.State.Physics.Step(60));
            world.Until(() => peer.Tick == 300);
            Near(2, peer.State.Physics.Body(peer.State.Ball).Position.Y, 0.02);
        }

        public static void EveryContainerRollsBackAndReachesALateJoiner()
        {
            using var world = new VirtualWorld();
            var game = new Playground();
            var host = world.Add(game.Host(world.Connected(new Options { Players = 2, Ticks = 300, Predict = 10, Delay = 0, Bot = true })));
            var guest = world.Add(game.Join("", world.Connected(new Options { Predict = 10, Delay = 0, Bot = true })));
            world.Until(() => host.Tick > 150);
            var late = world.Add(game.Join("", world.Connected(new Options { Spectate = true })));
            world.UntilStopped();
            Check.True(guest.Stats.Rollbacks > 10, "there were rollbacks");
            foreach (var peer in new[] { host, guest, late })
            {
                Check.Equal((null, 300, host.Hash, 0), (peer.Error, peer.Tick, peer.Hash, peer.Stats.Mismatches));
                ref readonly Park park = ref peer.State;
                Check.True(park.Flat.Body(park.Car.Body).Position.Length() > 1, "the car has driven");
                Check.True(park.Heights < 3 * 5 && park.Heights > 3, $"the three balls, read in a batch, lie at {park.Heights} in all");
                Check.True(park.Units.Get(park.Walker).Position.Within(new Vec2(14, 2), 1), "the unit went round the wall");
                Check.True(park.Crowd.Position(0).Within(new Vec2(2, 14), 2), "the agent followed the field");
                Check.True(park.Fog.Visible(0, Cell(13, 2)) && park.Fog.At(0, Cell(1, 1)) == Visibility.Explored, "the fog lifted along its way");
                Check.Equal((Fixed)8, park.Truck.Def().Gears.Span[1]);
                Check.True(park.Truck.Speed() > 1, $"the truck drives, at {park.Truck.Speed()} m/s");
                Near(-30 + 2 * 5, park.Hero.Position().X, 0.1);
                Near(Math.Sqrt(2) * 16, park.PathLength, 0.05);
            }
        }

        public static void SteadyUseOfTheKitAllocatesNothing()
        {
            if (Program.OnBoehm)
            {
                Console.WriteLine("     skipped: Boehm does not count a thread's allocations, so Mono runs this with SGen");
                return;
            }
            using var world = new VirtualWorld();
            world.Add(new Playground().Host(new Options { Virtual = true, Players = 2, Seats = new[] { 0, 1 }, Bot = true }));
            world.Advance(30);
            long before = GC.GetAllocatedBytesForCurrentThread();
            world.Advance(100);
            Check.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        }

        private static void Near(double want, Fixed got, double within) => Check.True(Math.Abs((double)got - want) <= within, $"{got} is near {want}");

        private static Cell Cell(int x, int y) => new Cell { X = x, Y = y };

        public struct Yard
        {
            public P3.World Physics;
            public P3.BodyId Ball;
        }

        [FixedArray(typeof(P3.BodyId), 3)]
        public partial struct Balls
        {
        }

        public struct Park
        {
            public P3.World Physics;
            public Balls Balls;
            public Fixed Heights, PathLength;
            public Characters.Character Hero;
            public Vehicles.Vehicle Truck;
            public P2.World Flat;
            public P2.Vehicle Car;
            public Grid Grid;
            public FlowField Field;
            public Units Units;
            public UnitId Walker;
            public Crowd Crowd;
            public Fog Fog;
            public Mesh Mesh;
            public Kit.NavMeshes.Finder Finder;
            public Path Path;
        }

        private sealed partial class Dropping : Game<Yard, int>
        {
            public Dropping() : base("dropping")
            {
            }

            protected override void New(ref Yard yard, Setup setup)
            {
                yard.Physics.Configure(new P3.Config { Gravity = new Vec3(0, -10, 0) });
                yard.Physics.Add(default, Geometry3DKit.Box(new Vec3(9, 1, 9)), default);
                var ball = new P3.BodyDef { Kind = P3.BodyKind.Dynamic, Position = new Vec3(0, 9, 0) };
                yard.Ball = yard.Physics.Add(ball, Geometry3DKit.Sphere(1), default);
            }

            protected override void Step(ref Yard yard, Frame<int> frame) => yard.Physics.Step(frame.TickRate);
        }

        private sealed partial class Playground : Game<Park, sbyte>
        {
            private static readonly Fixed[] Gears = { 12, 8 };
            private static readonly Vehicles.Axle[] Axles =
            {
                new Vehicles.Axle { Position = new Vec3(0, 0, 1), Track = 2, Steer = Fixed.Half },
                new Vehicles.Axle { Position = new Vec3(0, 0, -1), Track = 2 },
            };

            public Playground() : base("playground")
            {
            }

            protected override void New(ref Park park, Setup setup)
            {
                park.Physics.Configure(new P3.Config { Gravity = new Vec3(0, -10, 0) });
                park.Physics.Add(default, Geometry3DKit.Box(new Vec3(60, 1, 60)), new P3.ShapeDef { Friction = 1 });
                for (int i = 0; i < Balls.Length; i++)
                {
                    park.Balls[i] = park.Physics.Add(new P3.BodyDef { Kind = P3.BodyKind.Dynamic, Position = new Vec3(3 * i, 5, 0) }, Geometry3DKit.Sphere(1), default);
                }
                park.Hero = Characters.CharactersKit.New(park.Physics, new Vec3(-30, 1, 20), default);
                var truck = new P3.BodyDef { Kind = P3.BodyKind.Dynamic, Position = new Vec3(-40, 2, -40) };
                P3.BodyId body = park.Physics.Add(truck, Geometry3DKit.Box(new Vec3(1, Fixed.Ratio(1, 3), 2)), new P3.ShapeDef { Density = 200 });
                park.Truck = Vehicles.VehiclesKit.New(park.Physics, body, new Vehicles.Def { Axles = Axles, Gears = Gears });
                P2.BodyId chassis = park.Flat.Add(new P2.BodyDef { Kind = P2.BodyKind.Dynamic }, Geometry2DKit.OrientedBox(Vec2.Zero, new Vec2(2, 1), 0), default);
                var car = new P2.VehicleDef { Engine = 40, Wheelbase = 3, MaxSteer = Fixed.Half, FrontGrip = 10, RearGrip = 10, HandbrakeGrip = 5 };
                park.Car = park.Flat.NewVehicle(chassis, car);

                Grid grid = GridsKit.NewGrid(16, 16);
                grid.Fill(Cell(8, 0), Cell(8, 5), 0);
                park.Grid = grid;
                park.Walker = park.Units.Add(new Def { Position = new Vec2(2, 2), Radius = Fixed.Ratio(1, 3), Speed = 6 });
                park.Units.Move(park.Walker, SteeringKit.To(new Vec2(14, 2)));
                park.Crowd = CrowdsKit.New(grid, default);
                park.Crowd.Add(new Vec2(12, 12), 4);
                park.Fog = SightKit.New(16, 16, 1);

                Vec3[] corners = { new Vec3(-10, 0, -10), new Vec3(-10, 0, 10), new Vec3(10, 0, 10), new Vec3(10, 0, -10) };
                park.Mesh = NavMeshesKit.Bake(corners, new[] { new IntArray3(0, 1, 2), new IntArray3(0, 2, 3) }, default);
            }

            protected override void Step(ref Park park, Frame<sbyte> frame)
            {
                park.Physics.SetVelocity(park.Balls[0], new Vec3(frame.Inputs[0], -1, frame.Inputs[1]), Vec3.Zero);
                park.Truck.Drive(park.Physics, new Vehicles.Controls { Throttle = Fixed.Half }, frame.TickRate);
                park.Physics.Step(frame.TickRate);
                park.Hero.Move(park.Physics, new Characters.Controls { Walk = new Vec3(2, 0, frame.Inputs[1]) }, frame.TickRate);
                Span<P3.World.BodyArgs> calls = stackalloc P3.World.BodyArgs[Balls.Length];
                Span<P3.World.BodyResults> bodies = stackalloc P3.World.BodyResults[Balls.Length];
                for (int i = 0; i < calls.Length; i++)
                {
                    calls[i].Id = park.Balls[i];
                }
                park.Physics.BodyBatch(calls, bodies);
                park.Heights = bodies[0].Result.Position.Y + bodies[1].Result.Position.Y + bodies[2].Result.Position.Y;

                park.Car.Drive(park.Flat, new P2.VehicleControls { Throttle = 1, Steer = Fixed.Ratio(frame.Inputs[0], 4) }, frame.TickRate);
                park.Flat.Step(frame.TickRate);

                park.Units.Step(park.Grid, frame.TickRate);
                park.Field.Update(park.Grid, stackalloc[] { Cell(2, 14) }, 1000);
                park.Crowd.Follow(park.Field, frame.TickRate);
                park.Crowd.Step(park.Grid, frame.TickRate);
                park.Fog.Set(1, new Viewer { Cell = GridsKit.CellAt(park.Units.Get(park.Walker).Position), Radius = 3 });
                park.Fog.Update();

                if (park.Mesh.Nearest(new Vec3(-8, 0, -8), 1, default, out Point from) && park.Mesh.Nearest(new Vec3(8, 0, 8), 1, default, out Point to))
                {
                    park.Finder.Find(park.Path, park.Mesh, from, to, default);
                    park.PathLength = park.Path.Length();
                }
            }

            protected override void Bot(in Park park, Pilot<sbyte> pilot) => pilot.Input = (sbyte)((pilot.Tick / 7 + pilot.Seat) % 3 - 1);
        }
    }
}
