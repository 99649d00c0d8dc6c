// The analyzer must report each line that ends in a rule and a part of its message, and no other line.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Lockstep;

[FixedList(typeof(int), 4)] public partial struct Scores { }

public struct World { public Scores Scores; public Rng Dice; public Fixed Speed; public float Drawn; public int Count; }

public interface IBrain { int Think(); }

public sealed class Moody : IBrain
{
    public int Think() => Mood;

    private static int Mood => DateTime.Now.Second; // LS1003 (in Sloppy.Step → IBrain.Think → Moody.Think → Moody.Mood)
}

public class Animal { public virtual int Speak() => 1; }

public sealed class Parrot : Animal
{
    public override int Speak() => "hello".GetHashCode(); // LS1002 String.GetHashCode differs between processes
}

public sealed class Counter
{
    private int count;

    public int Next() => Add();

    public int Peek() => count;

    private int Add() => ++count;
}

public partial class Sloppy : Game<World, int>
{
    private const float Gravity = 9.81f * 2;
    private static readonly int[] Table = { 1, 2, 3 };
    private static readonly int[] Cache = new int[3];
    private static readonly List<int> Seen = new List<int>();
    private static readonly Counter Ids = new Counter(), Untouched = new Counter();
    private static readonly long Began = Stopwatch.GetTimestamp(); // LS1003 (in Sloppy.New → Sloppy.Began)
    private static readonly Dictionary<string, int> Prices = new Dictionary<string, int> { ["a"] = 1 };
    private static int neverWritten = 3;
    private static Rng sharedDice;
    private readonly Random random = new Random(); // LS1002 (in Sloppy.Step → Sloppy.random)
    private readonly IBrain brain = new Moody();
    private readonly int loaded;
    private int botMood;

    [AllowNondeterminism("it is only printed")]
    private int steps;

    public Sloppy() : base("sloppy") => loaded = System.IO.File.ReadAllText("level").Length;

    public static int Difficulty { get; set; }

    public static void Menu(Peer<World, int> peer)
    {
        Difficulty = DateTime.Now.Hour;
        peer.State.Scores[0] = 1; // LS1007 only to be read
        World copy = peer.State;
        copy.Scores[0] = peer.State.Scores[0];
    }

    protected override void New(ref World world, Setup setup)
    {
        world.Count = (int)Began + loaded + neverWritten + Table[0] + Untouched.Peek() + Prices["a"] + nameof(Difficulty).Length;
        world.Speed = Fixed.FromDouble(Gravity) + (Fixed)0.5m + Math.Max(1, world.Count);
        world.Drawn = (float)world.Speed;
        world.Count += Prices.Values.Sum() + Prices.Count(price => price.Value > 0) + world.Dice.Next(3);
        Array.Sort(new[] { 2, 1 });
        steps++;
        Log();
    }

    protected override void Step(ref World world, Frame<int> frame)
    {
        world.Drawn += 1; // LS1001 Floating-point arithmetic
        world.Count = (int)world.Drawn; // LS1001 use Fixed (in Sloppy.Step)
        world.Speed = Fixed.FromDouble(Math.Sin(1)); // LS1001 Math.Sin calculates with floats
        _ = System.Numerics.Vector2.One * 2; // LS1001 Vector2.op_Multiply
        world.Count = random.Next(); // LS1002 Random.Next is not rolled back
        _ = Guid.NewGuid(); // LS1002 Guid.NewGuid
        Func<int> late = () => Environment.TickCount; // LS1003 Environment.TickCount depends on the clock
        world.Count = Difficulty; // LS1004 Sloppy.Difficulty changes
        world.Count = botMood; // LS1004 Sloppy.botMood changes
        Cache[0]++; // LS1004 Sloppy.Cache changes
        Seen.Add(1); // LS1004 Sloppy.Seen changes
        world.Count = Ids.Next(); // LS1004 Sloppy.Ids changes
        world.Count = sharedDice.Next(6); // LS1004 Sloppy.sharedDice changes
        foreach (var price in Prices) { } // LS1005 The order of Prices is unspecified
        world.Count = Prices.Keys.First().Length; // LS1005 The order of Prices.Keys
        _ = new List<int>(new HashSet<int>()); // LS1005 is unspecified
        new List<int>().Sort((a, b) => a % 2 - b % 2); // LS1005 List.Sort orders ties
        System.Threading.Tasks.Parallel.For(0, 2, i => { }); // LS1005 Parallel.For
        Console.WriteLine(); // LS1006 Console.WriteLine differs between machines
        world.Count = brain.Think() + new Animal().Speak();
        foreach (ref int score in world.Scores) { score++; }
    }

    protected override bool Over(in World world) => DateTime.UtcNow.Year > 3000; // LS1003 (in Sloppy.Over)

    protected override void Bot(in World world, Pilot<int> pilot)
    {
        botMood = (int)(random.NextDouble() * world.Scores[0]);
        world.Scores[0]++; // LS1007 only to be read
    }

    [AllowNondeterminism("it changes no state")]
    private static void Log() => Console.WriteLine(DateTime.Now);

    [Command]
    protected void Roll(ref World world, Frame<int> frame, int seat, long sides) => world.Count = new Random().Next(); // LS1002 (in Sloppy.Roll)
}

public partial class Filled : Sloppy
{
    [StandIn]
    protected override void Bot(in World world, Pilot<int> pilot) => pilot.Input = Environment.TickCount; // LS1003 (in Filled.Bot)

    protected override void WriteResult(in World world, ResultWriter result) => result.Add("day", DateTime.Now.Day); // LS1003 (in Filled.WriteResult)
}

[Deterministic]
public static class Library
{
    public static double Half(double x) => x / 2; // LS1001 (in Library.Half)
}
