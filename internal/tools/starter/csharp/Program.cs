// The game gets the whole command line: sim, check, serve, join, replay and more.
return new CoinRace.Coins().Run(args);
