package model

import (
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A Setup is the start of a match's log, as a game's New receives it. Make one
// with [NewSetup]; changing its fields has no effect.
type Setup struct {
	Game, Version string
	Seed          uint64
	Seats         int
	TickRate      int

	log      *ledger.Setup
	declared []Setting
	limit    int
}

// SetupOf wraps the start of a log, which may be nil. A setting that the log lacks has its declared default.
func SetupOf(s *ledger.Setup, declared []Setting) Setup {
	if s == nil {
		return Setup{}
	}
	return Setup{s.Game, s.Version, s.Seed, int(s.Seats), int(s.TickRate), s, declared, 0}
}

// LogOf returns what s wraps, or nil.
func LogOf(s Setup) *ledger.Setup { return s.log }

// LimitOf returns what [Setup.Limited] set, or 0.
func LimitOf(s Setup) int { return s.limit }

// ErrNoSetup is for the zero Setup.
var ErrNoSetup = errors.New("the setup is empty; make one with NewSetup")

// Match returns the choices that the setup was made from, with the defaults
// filled in and the files' contents in Files.
func (s Setup) Match() Match {
	l := s.log
	if l == nil {
		return Match{}
	}
	m := Match{
		Players: int(l.Players), Seats: int(l.Seats), Seed: l.Seed, ExactSeed: l.Seed == 0, Ticks: int(l.Ticks),
		Mode: ModePaced, Topology: topologyOf(l.Topology),
		Buffer: l.Buffer, WaitLimit: l.WaitLimit, RejoinWindow: l.RejoinWindow, SpectatorDelay: l.SpectatorDelay,
		PauseBudget: l.PauseBudget, AuthorityControls: l.AuthorityControls, NoBots: !l.Bots, FillSeats: l.FillSeats, AllowFork: l.AllowFork,
		HostPowers: l.HostPowers, AllowSpeed: l.AllowSpeed, AllowFiller: l.AllowFiller,
		Limits: Limits{int(l.CommandsPerTick), int(l.PendingCommands), int(l.PendingPerSeat), int(l.CommandBytes), int(l.PendingBytes)},
		Teams:  TeamsOf(l.Teams), Settings: map[string]string{}, Files: map[string][]byte{},
	}
	if l.Barrier {
		m.Mode = ModeBarrier
	}
	for _, setting := range l.Settings {
		m.Settings[setting.Name] = setting.Value
		if len(setting.Content) > 0 {
			m.Files[setting.Name] = setting.Content
		}
	}
	if saved, err := ledger.Saved(l); err == nil {
		m.From = &Keyframe{Tick: Tick(saved.Tick), Ledger: l.SavedLedger, Schema: l.SavedSchema, State: l.SavedState}
	}
	return m
}

// Team returns a seat's team in [Match.Teams], or [NoTeam].
func (s Setup) Team(seat Seat) int {
	if s.log == nil {
		return NoTeam
	}
	return ledger.TeamIn(s.log.Teams, int(seat))
}

func (s Setup) setting(name string) ledger.Setting {
	if s.log != nil {
		if i := slices.IndexFunc(s.log.Settings, func(x ledger.Setting) bool { return x.Name == name }); i >= 0 {
			return s.log.Settings[i]
		}
	}
	// A log from before the game gained this setting gets its default.
	if i := slices.IndexFunc(s.declared, func(x Setting) bool { return x.Name == name }); i >= 0 {
		return ledger.Setting{Value: s.declared[i].Default}
	}
	return ledger.Setting{}
}

// Text returns a setting's value as text. That of a file is its base name.
func (s Setup) Text(name string) string { return s.setting(name).Value }

// Int returns the value of an [IntSetting].
func (s Setup) Int(name string) int {
	n, _ := strconv.Atoi(s.Text(name))
	return n
}

// Bool returns the value of a [BoolSetting].
func (s Setup) Bool(name string) bool { return s.Text(name) == "true" }

// File returns the content of a [FileSetting], or nil if none was given. The
// caller must not change it.
func (s Setup) File(name string) []byte {
	if content := s.setting(name).Content; len(content) > 0 {
		return content
	}
	return nil
}

// A fileRefusal is an error of the kit for a file that an earlier revision may have taken. The kit
// is more lenient with the file's stored form, and its error for that is no fileRefusal.
type fileRefusal interface {
	error
	StoredForm() (file, stored []byte)
}

// Overrule reports whether New failed on a file that its match was played with under an earlier kit
// revision. If so, s now holds the file in its stored form. The log is left as it was.
func Overrule(s *Setup, err error) bool {
	if crash, ok := errors.AsType[*PanicError](err); ok {
		err, _ = crash.Value.(error)
	}
	refusal, ok := errors.AsType[fileRefusal](err)
	if !ok || s.log.Kit >= KitRevision {
		return false
	}
	file, stored := refusal.StoredForm()
	i := slices.IndexFunc(s.log.Settings, func(x ledger.Setting) bool { return bytes.Equal(x.Content, file) })
	if i < 0 {
		return false
	}
	s.log = new(*s.log)
	s.log.Settings = slices.Clone(s.log.Settings)
	s.log.Settings[i].Content = stored
	return true
}

// Limited returns the setup for a log that is not trusted, such as a file's. A [Simulation] of it
// fails on commands of more than limit bytes, and on a state or command that would take twice that
// in memory. Package replay sets this on the setups that it reads.
func (s Setup) Limited(limit int) Setup {
	s.limit = limit
	return s
}

// MarshalBinary returns the setup as a replay stores it.
func (s Setup) MarshalBinary() ([]byte, error) {
	if s.log == nil {
		return nil, ErrNoSetup
	}
	return s.log.Encode(), nil
}

// UnmarshalBinary reverses MarshalBinary. It needs no game code.
func (s *Setup) UnmarshalBinary(data []byte) error {
	l, err := ledger.DecodeSetup(data)
	if err == nil {
		*s = SetupOf(l, nil)
	}
	return err
}
