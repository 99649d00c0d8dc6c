package ledger

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/lockstep/lockstep/internal/codec"
)

// A Booking is what a backend has fixed of a match. The rest of the setup follows from
// the game alone, so each peer can check the setup that another has made.
type Booking struct {
	// An empty Version, and a zero Content, Players, Seats or Ticks, leave that to the game.
	Game, Version  string
	Content, Seed  uint64
	Players, Seats uint8
	Ticks          uint32
	Teams          []uint8
	Settings       map[string]string
	// Bots play the seats of those who do not come.
	Bots bool
	// PlayerAuthority lets a player's peer send server commands.
	PlayerAuthority bool
}

// Differs names the first part in which a build is not the one that was booked.
func (b *Booking) Differs(build Identity) error {
	booked := build
	booked.Game = b.Game
	if b.Version != "" {
		booked.Version = b.Version
	}
	if b.Content != 0 {
		booked.Content = b.Content
	}
	return booked.Differs(build)
}

// ErrNotAsBooked is for a setup that its booking does not give.
var ErrNotAsBooked = errors.New("the setup is not the one that was booked")

// Admits returns why a setup cannot be that of b, as far as that shows without the game.
// With no booking, it admits the setups that claim none.
func (b *Booking) Admits(s *Setup) error {
	if b == nil && s.Booking == nil {
		return nil
	}
	if b == nil || s.Booking == nil || !bytes.Equal(codec.Marshal(b), codec.Marshal(s.Booking)) {
		return ErrNotAsBooked
	}
	kept := b.Differs(s.Identity) == nil && s.Seed == b.Seed && (b.Ticks == 0 || s.Ticks == b.Ticks) &&
		(b.Players == 0 || s.Players == b.Players) && (b.Seats == 0 || s.Seats == b.Seats) &&
		(len(b.Teams) == 0 || slices.Equal(s.Teams, b.Teams))
	if !kept || s.HostPowers || s.AllowFork || len(s.SavedLedger) > 0 {
		return ErrNotAsBooked
	}
	return nil
}

// fromBackend reports whether the relay itself has put c in the log. It uses the server's place, which is vacant there.
func (s *Setup) fromBackend(c *Command) bool { return s.Topology == Relay && c.Member == s.ServerID() }

// barsAuthority reports whether the booking keeps c's sender from acting as the authority.
func (s *Setup) barsAuthority(c *Command) bool {
	return s.Booking != nil && !s.Booking.PlayerAuthority && c.Member != s.ServerID()
}

// ClaimText is the text of a Testify or a Claim. The first has no result.
func ClaimText(hash uint64, result string) string {
	return fmt.Sprintf("%016x%016x", hash, xxh3.HashString(result))
}
