package relay

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const (
	minKeyBytes = 32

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
}

type claims struct {
	Room string `json:"room"`
	jwt.RegisteredClaims
}

// Sign returns the text for an invite's Ticket.
func (t Ticket) Sign(key []byte) (string, error) {
	if err := errors.Join(checkKey(key), t.check()); err != nil {
		return "", err
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims{
		Room:             t.Room,
		RegisteredClaims: jwt.RegisteredClaims{Subject: t.Player, ExpiresAt: jwt.NewNumericDate(t.Expires)},
	}).SignedString(key)
}

func checkKey(key []byte) error {
	if len(key) < minKeyBytes {
		return fmt.Errorf("the ticket key has %d bytes; it needs at least %d", len(key), minKeyBytes)
	}
	return nil
}

func (t Ticket) check() error {
	if t.Player == "" || t.Room == "" || t.Expires.IsZero() {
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
	return checkText("the player's name", t.Player, maxNameBytes)
}

func verifyTicket(text string, key []byte, audience string, now time.Time) (Ticket, error) {
	if text == "" {
		return Ticket{}, refuse("ticket", "this relay needs a ticket")
	}
	c := jwt.MapClaims{}
	token, err := jwt.ParseWithClaims(text, c, func(*jwt.Token) (any, error) { return key, nil }, jwt.WithJSONNumber(),
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}), jwt.WithStrictDecoding(), jwt.WithoutClaimsValidation())
	switch {
	case errors.Is(err, jwt.ErrTokenMalformed):
		return Ticket{}, refuse("ticket", "the ticket is damaged: it is not a JWT")
	case err != nil && token != nil && token.Method != jwt.SigningMethodHS256:
		return Ticket{}, refuse("ticket", "the ticket is not signed with this relay's key: its algorithm must be HS256")
	case err != nil:
		return Ticket{}, refuse("ticket", "the ticket is damaged, or is not signed with this relay's key")
	}
	audiences, err := c.GetAudience()
	if err != nil || len(audiences) > 0 && !slices.Contains(audiences, audience) {
		return Ticket{}, refuse("ticket", "the ticket is for another service: its aud is %.80q, and this relay is %q", fmt.Sprint(c["aud"]), audience)
	}
	t, notBefore, err := readClaims(c)
	switch {
	case err != nil:
		return Ticket{}, refuse("ticket", "the ticket is malformed: %v", err)
	case now.After(t.Expires):
		return Ticket{}, refuse("ticket", "the ticket has expired")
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
	return t, notBefore, t.check()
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
