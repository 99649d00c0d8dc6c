package relay

import (
	"encoding/json"
	"time"

	"github.com/lockstep/lockstep"
)

// An Event is news of a match, for [Options.OnEvent]. As JSON it is the body of a webhook.
type Event struct {
	// ID is the same each time that the event is delivered, from whichever node. A match
	// has one last event, which is [MatchEnded] or [MatchCalledOff], and they share one ID.
	ID        string    `json:"id"`
	Type      EventType `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      Report    `json:"data"`
}

// An EventType says what an [Event] is about. Later versions may add types.
type EventType string

const (
	// MatchStarted says that the first tick has been sealed.
	MatchStarted EventType = "match.started"
	// PlayerLeft says that the player in the report's Seat has given it up, or lost it.
	PlayerLeft EventType = "match.player_left"
	// MatchEnded says that a match was played to its end, or until its players had all gone.
	MatchEnded EventType = "match.ended"
	// MatchCalledOff says that a match never started, or was cut short. The report has the Reason.
	MatchCalledOff EventType = "match.called_off"
)

// A Report describes a match as of an event.
type Report struct {
	Room    string `json:"room"`
	Booked  bool   `json:"booked"`
	Game    string `json:"game"`
	Version string `json:"version"`
	Seed    uint64 `json:"seed,string"`
	// Ticks is how many the match has run.
	Ticks     lockstep.Tick `json:"ticks"`
	FinalHash string        `json:"final_hash"`
	// Disputed says that the players' games differed, and that no majority settled it.
	Disputed bool `json:"disputed"`

	// Result is the game's, or {} if it declares none, and Source says whose word it is. Where no word
	// is good enough, as after a dispute or with one player left, both are empty. [Verify] fills them in.
	Result json.RawMessage `json:"result"`
	Source Source          `json:"source"`
	// Unfinished, from Verify or a server, says that play stopped before the game was over. The Result
	// is then that of the last state, and the players who Left or Diverged are the cause.
	Unfinished bool `json:"unfinished,omitempty"`

	Players []PlayerReport `json:"players"`
	Seat    *lockstep.Seat `json:"seat,omitempty"`
	Reason  string         `json:"reason,omitempty"`
	// Recordings are the names of the match's files, each in the RecordDir of the node that wrote it.
	Recordings []string `json:"recordings,omitempty"`
}

// A Source says why a result can be trusted.
type Source string

const (
	// FromServer is the result of a simulating server.
	FromServer Source = "server"
	// FromPlayers is that of most players: at least two, and not all of one team.
	FromPlayers Source = "players"
	// FromVerifier is that of [Verify].
	FromVerifier Source = "verifier"
)

// A PlayerReport describes one seat.
type PlayerReport struct {
	// Seat is lockstep.NoSeat for a player who came with no seat in its ticket, and never got one.
	Seat lockstep.Seat `json:"seat"`
	Team int           `json:"team"`
	// Player is whom the seat's ticket named. The relay never sees the ticket of a no-show.
	Player string `json:"player"`

	// Left is empty for one who is playing, or played to the end. Otherwise it is "quit", "timeout",
	// "kicked" or "absent", and LeftTick is the last tick that the player played. In a booked match it
	// may also be "no_show", or "not_ready" for one who came but could not play, as with another build.
	Left     string        `json:"left"`
	LeftTick lockstep.Tick `json:"left_tick,omitempty"`

	// Claim is the player's own word for the result, in a report that has none.
	Claim json.RawMessage `json:"claim,omitempty"`
	// Diverged, from [Verify], says that the player reported a state or a result that the log does not give.
	Diverged bool `json:"diverged,omitempty"`
}
