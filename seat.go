package lockstep

import "github.com/lockstep/lockstep/internal/engine/model"

// A Tick counts the steps of a match. The first step is tick 1.
type Tick = model.Tick

// A Seat is a player's place in a match, from 0.
type Seat = model.Seat

// NoSeat stands where no player is meant: for the authority, a server or a
// spectator. In [Options.Seats] it asks for the lowest free seat.
const NoSeat = model.NoSeat

// NoTeam is the team of a seat that plays for itself.
const NoTeam = model.NoTeam

// MaxSeats is the most seats that a match can have.
const MaxSeats = model.MaxSeats

// KitRevision rises once in each release that changes any result of the kit.
// Peers of different revisions refuse each other, and recordings name theirs.
const KitRevision = model.KitRevision

// A Hash is a 64-bit hash of a state's canonical form, built on XXH3.
type Hash = model.Hash

// A Status says who is behind a seat.
type Status = model.Status

const (
	// StatusEmpty is a seat in which nobody has played.
	StatusEmpty = model.StatusEmpty
	// StatusPresent is a seat whose player is playing.
	StatusPresent = model.StatusPresent
	// StatusAbsent is a seat kept for a player who has gone silent. Its input is
	// a bot's if one may play it, and otherwise neutral; see [Game.Bot].
	StatusAbsent = model.StatusAbsent
	// StatusQuarantined is a seat whose peer is being repaired. Its input is neutral.
	StatusQuarantined = model.StatusQuarantined
	// StatusLeft is a seat that its player has given up. Another may join in it.
	StatusLeft = model.StatusLeft

	// StatusBot takes the place of StatusEmpty and StatusLeft under [Match.FillSeats].
	// It counts as taken, so neither [Frame.Left] nor [Frame.Joined] marks a seat's
	// passing between a player and a bot.
	StatusBot = model.StatusBot
)

// A Player describes who is in a seat.
type Player = model.Player
