//go:build !js

package relay_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/internal/tools/tally"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/webrtc"
)

// rawLobby enters a lobby without a client that would keep to its rules.
func (f *fixture) rawLobby(code, name string) *relaywire.Pipe {
	to := f.invite(code, name)
	to.Service = relaywire.Create
	pipe := &relaywire.Pipe{Conn: f.dial(to)}
	pipe.Send(relaywire.New(relaywire.Enter, "name", name))
	return pipe
}

var abuses = map[string]func(f *fixture){
	"BadTickets":            badTickets,
	"AnotherPlayersSeat":    anotherPlayersSeat,
	"DatagramFlood":         datagramFlood,
	"MessageFlood":          messageFlood,
	"ByteFlood":             byteFlood,
	"ClientThatNeverReads":  neverReads,
	"ClientThatNeverSpeaks": neverSpeaks,
	"OversizedBlock":        oversizedBlock,
	"OverCompressedBlock":   overCompressedBlock,
	"RandomBytes":           randomBytes,
}

func TestAbuseIsRefusedWhileAnotherRoomPlaysOn(t *testing.T) {
	t.Parallel()
	var logs bytes.Buffer
	f := start(t, relay.Options{
		TicketKey: key, Logger: slog.New(slog.NewJSONHandler(&logs, nil)),
		Limits: relay.Limits{RoomBytes: 1 << 20, BytesPerSecond: 20_000, PacketsPerSecond: 200, Unread: time.Second, Handshake: 3 * time.Second},
	})
	match := lockstep.Options{Match: lockstep.Match{Players: 2}}
	bystanders := []*player{f.play("quiet", "Ann", match), f.play("quiet", "Bo", match)}
	playOn(t, bystanders...)
	t.Run("", func(t *testing.T) {
		for name, abuse := range abuses {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				own := *f
				own.T = t
				abuse(&own)
				playOn(t, bystanders...)
			})
		}
	})
	for _, p := range bystanders {
		p.with(func(peer *tallyPeer) {
			if stats := peer.Stats(); stats.Recoveries > 0 {
				t.Errorf("a bystander noticed: %+v", stats)
			}
			// A peer that this machine starves loses the authority, and with it the
			// commands that it sends as director or for an absent seat.
			for _, event := range p.events {
				if event.Kind == lockstep.EventCommandRefused && slices.Contains(peer.Seats(), event.Seat) {
					t.Errorf("a bystander's command was refused: %v", event.Err)
				}
			}
		})
	}

	f.Close()
	wantText(t, logs.String(), `"kind":"packet_rate"`)
	if jwtHeader := "eyJ"; strings.Contains(logs.String(), jwtHeader) || bytes.Contains(logs.Bytes(), key) {
		t.Errorf("the log has a secret:\n%s", &logs)
	}
}

func badTickets(f *fixture) {
	sign := func(room string, life time.Duration, key []byte) string {
		return nettest.Must(relay.Ticket{Room: room, Player: "Eve", Expires: time.Now().Add(life)}.Sign(key))
	}
	parts := strings.Split(sign("other", time.Hour, key), ".")
	payload := nettest.Must(base64.RawURLEncoding.DecodeString(parts[1]))
	parts[1] = base64.RawURLEncoding.EncodeToString(bytes.Replace(payload, []byte("other"), []byte("quiet"), 1))
	claims := jwt.MapClaims{"room": "quiet", "sub": "Eve", "exp": time.Now().Add(time.Hour).Unix()}
	unsigned := nettest.Must(jwt.NewWithClaims(jwt.SigningMethodNone, claims).SignedString(jwt.UnsafeAllowNoneSignatureType))
	delete(claims, "exp")
	eternal := nettest.Must(jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(key))

	for ticket, want := range map[string]string{
		"":                               "needs a ticket",
		sign("quiet", -time.Second, key): "has expired",
		sign("other", time.Hour, key):    "for another room",
		strings.Join(parts, "."):         "not signed with this relay's key",
		sign("quiet", time.Hour, bytes.ToUpper(key)): "not signed with this relay's key",
		unsigned: "not signed with this relay's key",
		eternal:  "must name a room, a player and an expiry",
	} {
		to := f.invite("quiet", "Eve")
		to.Ticket = ticket
		wantText(f, nettest.Refusal(f, f.dial(to)), want)
	}
	for _, service := range []string{"match:made.up.pass", "list:made.up.pass", "create:made.up.pass"} {
		to := f.invite("quiet", "Eve")
		to.Ticket, to.Service = "", service
		nettest.Refusal(f, f.dial(to))
	}
}

func anotherPlayersSeat(f *fixture) {
	for _, token := range []string{"", "a guess"} {
		_, err := f.play("quiet", "Eve", lockstep.Options{Seats: []lockstep.Seat{0}, Token: token}).end(f)
		wantText(f, err, "seat 0")
	}
	roomy := lockstep.Options{Match: lockstep.Match{Players: 1, Seats: 4}}
	playOn(f, f.play("roomy", "Eve", roomy))
	_, err := f.play("roomy", "Eve", roomy).end(f)
	wantText(f, err, "already has a seat")

	ann := f.entered(lobby.Create(f.dialer, f.invite("den", "Ann").String(), lobby.Rules{}, lobby.Options{}))
	eve := f.join("den", lobby.Options{Name: "Eve"})
	f.startRound(ann, eve)
	room := f.awaitRoom(ann, "the start", func(room lobby.Room) bool { return room.Phase == lobby.PhasePlaying })
	play(f, f.matchOf(ann), lockstep.Options{Create: true, Spectate: true, Match: lockstep.Match{Players: 2, Seed: room.Seed}})
	_, err = play(f, f.matchOf(eve), lockstep.Options{Seats: []lockstep.Seat{0}}).end(f)
	wantText(f, err, "has seat 1 in the lobby")
}

// call returns the two ends of a call, and keeps both peers at the switchboard.
func (f *fixture) call(room string) (caller, callee transport.Conn) {
	var nodes [2]*webrtc.Node
	for i := range nodes {
		nodes[i] = nettest.Must(webrtc.Join(f.Context(), f.dialer, f.invite(room, "Eve").String(), webrtc.Options{RelayOnly: true}))
		f.Cleanup(func() { nodes[i].Close() })
	}
	caller = nodes[1].Dial("")
	f.Cleanup(func() { caller.Close("") })
	return caller, nettest.Accept(f, nodes[0])
}

// A spy is a dialer that keeps the last connection of an honest peer, so that a
// test can misuse it once it has been admitted.
type spy struct {
	transport.Dialer
	conn transport.Conn
}

func (s *spy) Dial(address string) transport.Conn {
	s.conn = s.Dialer.Dial(address)
	return s.conn
}

// hijack plays a match of one, and then hands over its connection.
func (f *fixture) hijack(room string) transport.Conn {
	dialer := &spy{Dialer: quic.Dialer(f.invite(room, "Eve").String())}
	peer := nettest.Must(lockstep.Join(tally.Game, dialer, lockstep.Options{Create: true, Match: lockstep.Match{Players: 1}}))
	nettest.Await(f, "the match to start", func() bool {
		peer.Update(time.Now())
		return peer.Tick() > 0
	})
	f.Cleanup(func() { dialer.conn.Close("") })
	return dialer.conn
}

func datagramFlood(f *fixture) {
	conn := f.hijack("flood")
	nettest.Await(f, "the flood to be stopped", func() bool {
		for range 20 {
			conn.SendDatagram([]byte{0})
		}
		conn.ReadStream(make([]byte, 4096))
		return conn.Err() != nil
	})
	wantText(f, nettest.Refusal(f, conn), "200 packets a second")
}

func messageFlood(f *fixture) {
	pipe := f.rawLobby("chatter", "Eve")
	for range 500 {
		pipe.Send(relaywire.New(relaywire.Chat, "text", "spam"))
	}
	wantText(f, nettest.Refusal(f, pipe.Conn), "messages a second")
}

func byteFlood(f *fixture) {
	caller, callee := f.call("torrent")
	chunk := make([]byte, 64<<10)
	nettest.Await(f, "the flood to be stopped", func() bool {
		caller.WriteStream(chunk)
		callee.ReadStream(chunk)
		return caller.Err() != nil
	})
	wantText(f, nettest.Refusal(f, caller), "20000 bytes a second")
}

func neverReads(f *fixture) {
	caller, deaf := f.call("deaf")
	chunk := make([]byte, 64<<10)
	nettest.Await(f, "the call to end", func() bool {
		caller.WriteStream(chunk)
		return caller.Err() != nil
	})
	f.awaitMetric(`refusals_total{kind="unread"} 1`)
	wantText(f, nettest.Refusal(f, deaf), "read nothing for 1s")
}

func neverSpeaks(f *fixture) {
	wantText(f, nettest.Refusal(f, f.dial(f.invite("quiet", "Eve"))), "said nothing for 3s")
}

func randomBytes(f *fixture) {
	dice, noise := rand.NewChaCha8([32]byte{}), make([]byte, 1200)
	udp := nettest.Must(net.Dial("udp", f.base.Address))
	defer udp.Close()
	for range 50 {
		_, _ = dice.Read(noise)
		nettest.Must(udp.Write(noise))
	}
	for _, service := range []string{relaywire.Match, relaywire.Create, relaywire.Peer} {
		to := f.invite("noise-"+service, "Eve")
		to.Service = service
		conn := f.dial(to)
		nettest.Await(f, "noise to be refused by "+service, func() bool {
			_, _ = dice.Read(noise)
			conn.WriteStream(noise)
			conn.ReadStream(noise)
			return conn.Err() != nil
		})
		if closed, ok := errors.AsType[*transport.ClosedError](conn.Err()); !ok || closed.Reason == "" {
			f.Errorf("noise on %s ended with %q, which names no cause", service, conn.Err())
		}
	}
}

func TestLimitsOnRoomsAndConnectionsAreNamed(t *testing.T) {
	t.Parallel()
	for want, limits := range map[string]relay.Limits{
		"relay is at its limit of 1 rooms":         {Rooms: 1},
		"address is at its limit of 1 rooms":       {RoomsPerAddress: 1},
		"relay is at its limit of 1 connections":   {Connections: 1},
		"address is at its limit of 1 connections": {ConnectionsPerAddress: 1},
	} {
		f := start(t, relay.Options{Limits: limits})
		first := f.create(lobby.Rules{}, "Ann")
		wantText(t, f.create(lobby.Rules{}, "Bo").Err(), want)
		first.Leave()
		f.awaitMetric("rooms 0")
		f.awaitMetric("connections 0")
		if err := f.create(lobby.Rules{}, "Bo").Err(); err != nil {
			t.Errorf("after the first left: %v", err)
		}
	}
	f := start(t, relay.Options{Limits: relay.Limits{ConnectionsPerRoom: 1}})
	wantText(t, f.join(f.create(lobby.Rules{}, "Ann").Room().Code, lobby.Options{}).Err(), "room is at its limit of 1 connections")
}

func TestMisdirectedClientsAreToldWhatIsWrong(t *testing.T) {
	t.Parallel()
	f := start(t, relay.Options{})
	f.hijack("taken")
	f.call("mesh")
	wantRefusal(t, f.join("taken", lobby.Options{}).Err(), lobby.ErrNoLobby, "join its match directly")
	wantRefusal(t, f.join("mesh", lobby.Options{}).Err(), lobby.ErrPeerToPeer, "as a mesh")
	for want, change := range map[string]func(*invite.Invite){
		"names no room":           func(to *invite.Invite) { to.Room = "" },
		"letters, digits":         func(to *invite.Invite) { to.Room = "../up" },
		"there is no room absent": func(to *invite.Invite) { to.Game, to.Room = "", "absent" },
		`plays "tally"`:           func(to *invite.Invite) { to.Game = "duel" },
		"has no lobby":            func(to *invite.Invite) { to.Service = relaywire.Lobby },
		"not between its peers":   func(to *invite.Invite) { to.Service = relaywire.Peer },
		"has no service":          func(to *invite.Invite) { to.Service = "teleport" },
	} {
		to := f.invite("taken", "")
		change(&to)
		wantText(t, nettest.Refusal(t, f.dial(to)), want)
	}
}
