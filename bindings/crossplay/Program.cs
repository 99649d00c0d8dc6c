// Takes the place of the C# starter's Program.cs. With --faulty first, the game goes wrong on one tick.
using CoinRace;
using Lockstep;

return args is ["--faulty", .. var rest] ? new Faulty().Run(rest) : new Coins().Run(args);

partial class Faulty : Coins
{
    protected override void Step(ref World world, Frame<Controls> frame)
    {
        base.Step(ref world, frame);
        if (frame.Tick == 90) world.Players[1].Score += 1000;
    }
}
