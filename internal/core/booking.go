package core

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/model"
)

// A Booking is what a backend has fixed of a match.
type Booking = ledger.Booking

// bookedSetup returns the setup that a booking gives, with the rest from defaults. The
// booking names the content of a file setting by its SHA-256, which is looked for in files.
func (m *machine) bookedSetup(b *Booking, defaults Match, files map[string][]byte) (*ledger.Setup, error) {
	if err := b.Differs(m.identity); err != nil {
		return nil, err
	}
	if m.game.Director != nil && defaults.Topology == model.TopologyRelay && !b.PlayerAuthority {
		return nil, fmt.Errorf("game %s has a Director, which at a relay runs on a player's peer; "+
			"book it with player_authority, or use a simulating server", m.game.Name)
	}
	match := Match{
		Players: int(b.Players), Seats: int(b.Seats), Seed: b.Seed, ExactSeed: true, Ticks: int(b.Ticks),
		FillSeats: b.Bots, Teams: model.TeamsOf(b.Teams), Settings: maps.Clone(b.Settings), Files: map[string][]byte{},
	}
	if match.Seats == 0 {
		match.Seats = match.Players
	}
	for _, setting := range m.game.Settings {
		if sum := b.Settings[setting.Name]; setting.File && sum != "" {
			match.Files[setting.Name] = files[setting.Name]
		}
	}
	defaults.HostPowers, defaults.AllowFork, defaults.AllowSpeed, defaults.From = false, false, false, nil
	s, err := m.newSetup(Options{Match: match}.WithDefaults(Options{Match: defaults}).Match)
	if err != nil {
		return nil, fmt.Errorf("the booking: %w", err)
	}
	for _, setting := range s.Settings {
		if sum := fmt.Sprintf("%x", sha256.Sum256(setting.Content)); match.Files[setting.Name] != nil && sum != setting.Value {
			return nil, fmt.Errorf("the booking: the file of setting %s has the SHA-256 %s, not %s", setting.Name, sum, setting.Value)
		}
	}
	s.Booking = b
	return s, nil
}

// offer returns the setup for a booked match at a relay, which owes nothing to this peer's options.
func (m *machine) offer(b *Booking, files map[string][]byte) (*ledger.Setup, error) {
	defaults := m.game.Defaults.Match
	defaults.Topology = model.TopologyRelay
	return m.bookedSetup(b, defaults, files)
}

// checkBooked holds the setup that a player has made for a relay to the one that this build makes.
func (m *machine) checkBooked(s *ledger.Setup) error {
	if s.Booking == nil || s.Topology != ledger.Relay {
		return nil
	}
	own, err := m.offer(s.Booking, model.SetupOf(s, nil).Match().Files)
	if err != nil {
		return err
	}
	own.Match, own.Legend = s.Match, s.Legend
	if !bytes.Equal(own.Encode(), s.Encode()) {
		return fmt.Errorf("%w: the player who came first has another build of the game", ledger.ErrNotAsBooked)
	}
	return nil
}

// CheckBooked returns why a simulation's setup is not the one that its booking, if any, gives with this
// game. If it is, its limits are the game's own, and the simulation takes any log within them as a peer
// does. Otherwise a loser could send more large commands than a file may hold, and leave no verdict.
func CheckBooked(s *Simulation) error {
	m, err := newMachine(s.Game())
	if err != nil {
		return err
	}
	setup := s.ledger.Setup
	err = m.checkBooked(setup)
	if err == nil && setup.Booking != nil && setup.Topology == ledger.Relay {
		s.controls.limit, s.controls.commands.limit = 0, 0
	}
	return err
}

// LedgerOf returns a simulation's ledger, for reading.
func LedgerOf(s *Simulation) *ledger.Ledger { return s.ledger }
