package lobby

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"strconv"
	"sync"

	"github.com/lockstep/lockstep/internal/platform/clientid"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

const maxEvents = 256

// Options are a member's own choices.
type Options struct {
	// Name has at most 64 bytes.
	Name string

	// Spectate takes no seat.
	Spectate bool

	// Token is an earlier [Client.Token], to return to that place. Without it,
	// a ticket's player gets its place back if that is away and has no seat in a
	// match being played.
	Token string

	// Identity is as in lockstep.Options, and has the same default. [Play]
	// passes it on. The relay sees only a hash, which differs from room to room.
	Identity string

	// Wake is called, from any goroutine, when the room, the events or Err may
	// have changed. It must not block.
	Wake func()
}

// A Client is one member's connection to a room. It reconnects by itself. No
// method but Leave blocks, and all are safe for concurrent use.
//
// A request takes effect when the relay has agreed to it, as shown by Room; if
// it does not agree, there is an [EventDenied].
type Client struct {
	dialer  transport.Dialer
	session *relaywire.Session
	options Options
	rules   Rules
	quick   bool
	leave   context.CancelFunc
	done    chan struct{}

	mu        sync.Mutex
	id, token string
	room      Room
	hosting   hosting
	events    []Event
	unechoed  unechoed
	dropped   bool // and the relay has not shown us the room since
	err       error
}

// Create makes a room for the invite's game and enters it as the host. The
// relay picks the code unless the invite names a room; if that one exists,
// Create joins it and the rules are ignored.
func Create(dialer transport.Dialer, relayInvite string, rules Rules, options Options) *Client {
	return enter(dialer, relayInvite, relaywire.Create, rules, options)
}

// Join enters the room that the invite names. Its code may be in either case.
func Join(dialer transport.Dialer, roomInvite string, options Options) *Client {
	return enter(dialer, roomInvite, relaywire.Lobby, Rules{}, options)
}

func enter(dialer transport.Dialer, roomInvite, kind string, rules Rules, options Options) *Client {
	c := newClient(dialer, roomInvite, kind, rules, options)
	c.start(c.session.Run)
	return c
}

func newClient(dialer transport.Dialer, roomInvite, kind string, rules Rules, options Options) *Client {
	if options.Identity == "" {
		options.Identity = clientid.Default()
	}
	c := &Client{dialer: dialer, options: options, rules: rules, done: make(chan struct{})}
	c.session = relaywire.NewSession(relaywire.NewRouter(dialer, roomInvite, options.Token), kind, c.handle)
	c.session.OnDrop = func() { c.change(func() { c.dropped = true }) }
	return c
}

func (c *Client) start(run func(context.Context) error) {
	ctx, leave := context.WithCancel(context.Background())
	c.leave = leave
	go func() {
		defer close(c.done)
		err := run(ctx)
		if ctx.Err() != nil {
			err = ErrLeft
		}
		c.change(func() { c.err = err })
	}()
}

func (c *Client) change(apply func()) {
	c.mu.Lock()
	apply()
	if len(c.events) > maxEvents {
		c.events = c.events[1:]
	}
	c.mu.Unlock()
	if c.options.Wake != nil {
		c.options.Wake()
	}
}

func (c *Client) handle(pipe *relaywire.Pipe, m relaywire.Message) {
	if m.Kind == relaywire.Welcome {
		entry := relaywire.New(relaywire.Enter, "name", c.options.Name, "spectate", strconv.FormatBool(c.options.Spectate))
		client := sha256.Sum256([]byte("lockstep lobby\x00" + m.Get("room") + "\x00" + c.options.Identity))
		entry.Set("quick", strconv.FormatBool(c.quick))
		entry.Set("client", hex.EncodeToString(client[:16]))
		pipe.Send(relaywire.Rules(c.rules).AddTo(entry))
	}
	c.change(func() {
		switch m.Kind {
		case relaywire.Welcome:
			c.id, c.token = m.Get("id"), m.Get("pass")
			for _, line := range c.unechoed {
				pipe.Send(line)
			}
		case relaywire.Room:
			c.room, c.hosting = parseRoom(m, c.id), hosting{served: m.Bool("served"), hostPeer: m.Get("host_peer")}
			c.dropped = false
		case relaywire.Chat:
			if m.Get("id") == c.id && !c.unechoed.settle(m) {
				break
			}
			c.events = append(c.events, Event{Kind: EventChat, From: m.Get("id"), Name: m.Get("name"), Text: m.Get("text"), ToTeam: m.Bool("team")})
		case relaywire.Denied:
			if m.Get("request") == relaywire.Chat && !c.unechoed.settle(m) {
				break
			}
			c.events = append(c.events, Event{Kind: EventDenied, Request: Request(m.Get("request")), Err: refusal(m.Get("code"), m.Get("text"))})
		}
	})
}

// Room returns the room as we last heard of it.
func (c *Client) Room() Room {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.room
}

// Events yields the events since the last call. The latest 256 are kept.
func (c *Client) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for event, ok := c.nextEvent(); ok && yield(event); {
			event, ok = c.nextEvent()
		}
	}
}

func (c *Client) nextEvent() (event Event, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ok = len(c.events) > 0
	if ok {
		event, c.events = c.events[0], c.events[1:]
	}
	return event, ok
}

// Err is nil while we are in the room or on our way. It is a
// *transport.RefusedError if the relay turned us away or the host kicked us;
// see [ErrNoRoom] and those beside it.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Reconnecting reports whether the connection to the room has dropped, or has been
// silent for three seconds. Room is then out of date, and requests wait. After a minute
// of it, Err says why.
func (c *Client) Reconnecting() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.dropped && c.err == nil
}

// Token is the secret that holds our place. It is empty until we have one.
func (c *Client) Token() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.token
}

func (c *Client) request(m relaywire.Message) {
	if err := c.session.Send(m); err != nil {
		c.change(func() { c.events = append(c.events, Event{Kind: EventDenied, Request: Request(m.Kind), Err: err}) })
	}
}

// SetName changes our name.
func (c *Client) SetName(name string) { c.request(relaywire.New(relaywire.Rename, "name", name)) }

// SetReady says whether the host may start as far as we are concerned.
func (c *Client) SetReady(ready bool) {
	c.request(relaywire.New(relaywire.Ready, "ready", strconv.FormatBool(ready)))
}

// SetTeam moves us to a team, from 0, while the room is gathering.
func (c *Client) SetTeam(team int) {
	c.request(relaywire.New(relaywire.SetTeam, "team", strconv.Itoa(team)))
}

// SetRules is for the host, while gathering. Everyone must then get ready again.
func (c *Client) SetRules(rules Rules) {
	c.request(relaywire.Rules(rules).AddTo(relaywire.New(relaywire.SetRules)))
}

// Kick is for the host. It removes the member with that ID, who cannot come back
// with the same ticket's player or, where there are no tickets, the same Identity.
// A player in a match on the relay can be kicked only if that has HostPowers.
func (c *Client) Kick(id string) { c.request(relaywire.New(relaywire.Kick, "id", id)) }

// Start is for the host, once every other player is present and ready.
func (c *Client) Start() { c.request(relaywire.New(relaywire.Start)) }

// Rematch is for the host. The room gathers again with the same seats. While
// the match is being played on the relay, every player in it must call Rematch,
// unless it has HostPowers. Its peers then stop with [ErrRematch].
func (c *Client) Rematch() { c.request(relaywire.New(relaywire.Rematch)) }

// Leave gives up our place. It waits for no reply from the network.
func (c *Client) Leave() {
	c.leave()
	<-c.done
}
