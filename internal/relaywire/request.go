package relaywire

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The kinds of service that a connection can ask for. All but Match begin with
// a Welcome from the relay.
const (
	Match  = "match"  // the room's match; also what no service means
	Routed = "routed" // the same, for a client that follows the room; the argument may be a round
	List   = "list"   // the public rooms
	Quick  = "quick"  // rooms for a quick match; the argument is a room that was full, a colon, and the Tags of the rules
	Create = "create" // the lobby, of a room that is made if it is absent
	Lobby  = "lobby"  // the lobby of a room that exists
	Peer   = "peer"   // a place at the room's switchboard
	Call   = "call"   // a line to the peer in the argument, or without one to the host
	Answer = "answer" // the other end of the call in the argument
)

// The kinds of message.
const (
	Welcome  = "welcome"
	Nodes    = "nodes"
	Ping     = "ping"
	Denied   = "denied"
	Room     = "room"
	Chat     = "chat"
	Enter    = "enter"
	Rename   = "rename"
	Ready    = "ready"
	SetTeam  = "team"
	SetRules = "rules"
	Start    = "start"
	Rematch  = "rematch"
	CallOff  = "calloff"
	Kick     = "kick"
	Ring     = "ring"
	Signal   = "signal"
	Servers  = "ice"
)

const (
	// MovedPrefix starts the reason with which a node sends a client to another.
	// An invite follows it.
	MovedPrefix = "the room is at "

	// PeerPrefix starts the address of a peer at the switchboard. Its id follows.
	PeerPrefix = "webrtc:"

	// Leaving is the reason with which a client gives up its place.
	Leaving = "leaving"

	// MaxLineBytes bounds a line of chat, and the reason that a round was called off.
	MaxLineBytes = 512

	// MaxUnechoedLines is how many lines of chat a client may have to send again.
	MaxUnechoedLines = 64

	// The relay pings lobbies and switchboards, and the client answers: a
	// hidden tab's timers stop, but it still handles what arrives.
	PingInterval = time.Second
	Silence      = 3 * PingInterval
)

// A Request is the service parameter of an invite.
type Request struct {
	Kind string

	// Pass is from an earlier Welcome. It stands for the same guest of the same
	// room on any node, and outlasts the ticket.
	Pass string

	Argument string
}

// ParseRequest reverses String.
func ParseRequest(service string) Request {
	var r Request
	r.Kind, service, _ = strings.Cut(service, ":")
	r.Pass, r.Argument, _ = strings.Cut(service, ":")
	if r.Kind == "" {
		r.Kind = Match
	}
	return r
}

func (r Request) String() string {
	return strings.TrimRight(r.Kind+":"+r.Pass+":"+r.Argument, ":")
}

// Rules is lobby.Rules, which has the comments.
type Rules struct {
	Title      string
	Public     bool
	Seats      int
	Teams      int
	PeerToPeer bool
	Settings   map[string]string
}

const settingPrefix = "set."

// AddTo puts the rules among m's fields.
func (r Rules) AddTo(m Message) Message {
	m.Set("title", r.Title)
	m.Set("public", strconv.FormatBool(r.Public))
	m.Set("seats", strconv.Itoa(r.Seats))
	m.Set("teams", strconv.Itoa(r.Teams))
	m.Set("peers", strconv.FormatBool(r.PeerToPeer))
	for name, value := range r.Settings {
		m.Set(settingPrefix+name, value)
	}
	return m
}

// Rules reverses AddTo.
func (m Message) Rules() Rules {
	r := Rules{Title: m.Get("title"), Public: m.Bool("public"), Seats: m.Int("seats"), Teams: m.Int("teams"), PeerToPeer: m.Bool("peers"), Settings: map[string]string{}}
	for key := range m.Values {
		if name, ok := strings.CutPrefix(key, settingPrefix); ok {
			r.Settings[name] = m.Get(key)
		}
	}
	return r
}

// Tags returns a short hash of each rule that a quick match goes by, with dots between them.
func (r Rules) Tags() string {
	var tags []string
	add := func(name, value string) {
		sum := sha256.Sum256([]byte(name + "\x00" + value))
		tags = append(tags, hex.EncodeToString(sum[:4]))
	}
	add("teams and peers", strconv.Itoa(r.Teams)+strconv.FormatBool(r.PeerToPeer))
	if r.Seats != 0 {
		add("seats", strconv.Itoa(r.Seats))
	}
	for name, value := range r.Settings {
		add(settingPrefix+name, value)
	}
	slices.Sort(tags)
	return strings.Join(tags, ".")
}
