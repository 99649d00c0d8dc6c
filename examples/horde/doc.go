// Package horde is a co-op survival game for 1 to 16 players against up to two
// million zombies. Play it with "lockstep demo".
//
// No zombie ever crosses the network. Peers exchange two bytes of input per
// player and a few small commands, and each derives the whole horde from them,
// so the bandwidth is the same for a thousand zombies as for a million.
//
// A way through the code:
//
//   - game.go declares the game, and world.go holds its state and its step;
//   - player.go turns inputs into movement, and aura.go has a player's command;
//   - zombies.go drives a crowd.Crowd by a nav.FlowField;
//   - director.go acts for the authority: it sends the commands of waves.go
//     and gates.go;
//   - controls.go and bot.go steer a seat;
//   - draw.go shows your own avatar at once, without rolling back the world;
//   - mapfile.go turns a 3D level into a grid, and relief.go draws on its heights;
//   - external.go lets another engine move the avatars.
package horde
