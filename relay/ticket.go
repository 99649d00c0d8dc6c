package relay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

const (
	minKeyBytes = 32
	// maxTicketBytes leaves room in an invite for all else.
	maxTicketBytes = 3300

	// AnyRoom, as a ticket's room, admits its bearer to every room.
	AnyRoom = "*"

	// clockLeeway allows for a matchmaker whose clock is ahead of the relay's.
	clockLeeway = time.Minute

	defaultAudience = "lockstep"

	// lastSecond ends the year 9999. A later time was written in a smaller unit.
	lastSecond = 253402300799
)

// A Ticket admits one player to one room. Signed, it is a JWT with the
// algorithm HS256 and the claims room, sub and exp, so a matchmaker in any
// language can make one. The room and sub are text or whole numbers, and exp is
// in seconds. An aud, if there is one, must name [Options.TicketAudience].
type Ticket struct {
	Room, Player string

	// Expires is the last moment at which the player can first enter. One who
	// is in stays in, and can reconnect.
	Expires time.Time

	// Seat and Team, if set, are the player's in a room without a lobby. A Seat of lockstep.NoSeat only watches.
	Seat *lockstep.Seat
	Team *int
	// Match, if set, books the room's match.
	Match *Booking

	// Control makes it a backend's ticket, which needs no Player. It admits nobody, and
	// is the bearer token for orders about its room; see [Service.Handler].
	Control bool
}

type claims struct {
	Room    string         `json:"room"`
	Seat    *lockstep.Seat `json:"seat,omitempty"`
	Team    *int           `json:"team,omitempty"`
	Match   *Booking       `json:"match,omitempty"`
	Control bool           `json:"control,omitempty"`
	jwt.RegisteredClaims
}

// Sign returns the text for an invite's Ticket.
func (t Ticket) Sign(key []byte) (string, error) {
	if err := errors.Join(checkKey(key), t.check()); err != nil {
		return "", err
	}
	text, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims{
		Room: t.Room, Seat: t.Seat, Team: t.Team, Match: t.Match, Control: t.Control,
		RegisteredClaims: jwt.RegisteredClaims{Subject: t.Player, ExpiresAt: jwt.NewNumericDate(t.Expires)},
	}).SignedString(key)
	if err != nil {
		return "", err
	}
	if len(text) > maxTicketBytes {
		return "", fmt.Errorf("the ticket has %d bytes, and an invite has room for %d; use fewer settings", len(text), maxTicketBytes)
	}
	_, err = verifyTicket(text, [][]byte{key}, defaultAudience, t.Expires.Add(-time.Second))
	return text, err
}

// SetTicketKeys replaces the keys whose tickets are taken. To change a key with no restart, set both,
// sign with the new one, and drop the old one once its tickets have expired. Those who are in stay in.
func (s *Service) SetTicketKeys(keys ...[]byte) error {
	if s.ticketKeys.Load() == nil || len(keys) == 0 {
		return errors.New("a relay cannot begin or cease to ask for tickets while it runs")
	}
	var own [][]byte
	for _, key := range keys {
		if err := checkKey(key); err != nil {
			return err
		}
		own = append(own, slices.Clone(key))
	}
	s.ticketKeys.Store(&own)
	return nil
}

func (n *node) checkTicket(text string, now time.Time) (Ticket, error) {
	return verifyTicket(text, *n.ticketKeys.Load(), cmp.Or(n.options.TicketAudience, defaultAudience), now)
}

func checkKey(key []byte) error {
	if len(key) < minKeyBytes {
		return fmt.Errorf("the ticket key has %d bytes; it needs at least %d", len(key), minKeyBytes)
	}
	return nil
}

func (t Ticket) check() error {
	if t.Player == "" && !t.Control || t.Room == "" || t.Expires.IsZero() {
		return errors.New("a ticket must name a room, a player and an expiry")
	}
	if t.Expires.Unix() > lastSecond {
		return errors.New("a ticket must expire before the year 10000; was a time in milliseconds taken for seconds?")
	}
	if t.Room != AnyRoom {
		if err := checkRoomName(t.Room); err != nil {
			return err
		}
	}
	return cmp.Or(t.checkPlace(), checkText("the player's name", t.Player, maxNameBytes))
}

// checkPlace holds the seat and the team to the booking.
func (t Ticket) checkPlace() error {
	switch b := t.Match; {
	case b == nil:
	case t.Room == AnyRoom:
		return errors.New("a ticket that books a match must name its room")
	case t.Seat == nil || *t.Seat < 0:
	case b.seats() > 0 && int(*t.Seat) >= b.seats():
		return fmt.Errorf("its seat is %d, and its match has %d seats, which count from 0", *t.Seat, b.seats())
	case t.Team != nil && int(*t.Seat) < len(b.Teams) && b.Teams[*t.Seat] != *t.Team:
		return fmt.Errorf("its team is %d, and its match has seat %d in team %d", *t.Team, *t.Seat, b.Teams[*t.Seat])
	}
	return nil
}

func verifyTicket(text string, keys [][]byte, audience string, now time.Time) (Ticket, error) {
	if text == "" {
		return Ticket{}, refuse("ticket", "this relay needs a ticket")
	}
	c, set := jwt.MapClaims{}, jwt.VerificationKeySet{}
	for _, key := range keys {
		set.Keys = append(set.Keys, key)
	}
	token, err := jwt.ParseWithClaims(text, c, func(*jwt.Token) (any, error) { return set, nil }, jwt.WithJSONNumber(),
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithStrictDecoding(), jwt.WithoutClaimsValidation())
	switch {
	case errors.Is(err, jwt.ErrTokenMalformed):
		return Ticket{}, refuse("ticket", "the ticket is damaged: it is not a JWT")
	case err != nil && token != nil && token.Method != jwt.SigningMethodHS256:
		return Ticket{}, refuse("ticket.forged", "the ticket is not signed with this relay's key: its algorithm must be HS256")
	case err != nil:
		return Ticket{}, refuse("ticket.forged", "the ticket is damaged, or is not signed with this relay's key")
	}
	audiences, err := c.GetAudience()
	if err != nil || len(audiences) > 0 && !slices.Contains(audiences, audience) {
		return Ticket{}, refuse("ticket.mismatch", "the ticket is for another service: its aud is %.80q, and this relay is %q", fmt.Sprint(c["aud"]), audience)
	}
	t, notBefore, err := readClaims(c)
	switch {
	case err != nil:
		return Ticket{}, refuse("ticket", "the ticket is malformed: %v", err)
	case now.After(t.Expires):
		return Ticket{}, refuse("ticket.expired", "the ticket has expired")
	case now.Add(clockLeeway).Before(notBefore):
		return Ticket{}, refuse("ticket", "the ticket is not valid yet")
	}
	return t, nil
}

func readClaims(c jwt.MapClaims) (t Ticket, notBefore time.Time, err error) {
	t.Room, err = nameClaim(c, "room")
	if err != nil {
		return t, notBefore, err
	}
	t.Player, err = nameClaim(c, "sub")
	if err != nil {
		return t, notBefore, err
	}
	t.Expires, err = timeClaim(c, "exp")
	if err != nil {
		return t, notBefore, err
	}
	notBefore, err = timeClaim(c, "nbf")
	if err != nil {
		return t, notBefore, err
	}
	if err := t.readPlace(c); err != nil {
		return t, notBefore, err
	}
	return t, notBefore, t.check()
}

func (t *Ticket) readPlace(c jwt.MapClaims) (err error) {
	if c["seat"] != nil {
		seat, err := wholeClaim(c["seat"], "seat", int(lockstep.NoSeat), lockstep.MaxSeats-1)
		if err != nil {
			return err
		}
		t.Seat = new(lockstep.Seat(seat))
	}
	if c["team"] != nil {
		team, err := wholeClaim(c["team"], "team", lockstep.NoTeam, ledger.MaxTeam)
		if err != nil {
			return err
		}
		t.Team = &team
	}
	t.Control, err = flagClaim(c["control"], "control")
	if c["match"] != nil && err == nil {
		claim, _ := json.Marshal(c["match"]) // it was JSON
		t.Match = new(Booking)
		err = t.Match.UnmarshalJSON(claim)
	}
	return err
}

// nameClaim takes a whole number as its digits. Any other number may have been
// rounded, so that two players would share it.
func nameClaim(c jwt.MapClaims, name string) (string, error) {
	switch value := c[name].(type) {
	case nil:
		return "", nil
	case string:
		return value, nil
	case json.Number:
		if !strings.ContainsAny(value.String(), ".eE") {
			return value.String(), nil
		}
	}
	return "", fmt.Errorf("its %s must be text or a whole number", name)
}

// timeClaim returns the zero time for a claim that is absent.
func timeClaim(c jwt.MapClaims, name string) (time.Time, error) {
	if c[name] == nil {
		return time.Time{}, nil
	}
	seconds, err := json.Number(fmt.Sprint(c[name])).Float64()
	if err == nil && seconds > lastSecond {
		return time.Time{}, fmt.Errorf("its %s is %.30v, which looks like milliseconds or less; give seconds since 1970", name, c[name])
	}
	if err == nil && seconds >= 0 {
		return time.Unix(int64(seconds), 0), nil
	}
	return time.Time{}, fmt.Errorf("its %s must be a number of seconds since 1970", name)
}
