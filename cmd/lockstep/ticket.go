//go:build !js

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/platform/textfile"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/relay"
)

const (
	keyVariable     = "LOCKSTEP_TICKET_KEY"
	turnVariable    = "LOCKSTEP_TURN_SECRET"
	maxKeyFileBytes = 16 << 10
)

// keyFlags name the ticket key. No flag takes the key itself, since any user of
// the machine can read a command line.
type keyFlags struct {
	TicketKeyFile string `env:"LOCKSTEP_TICKET_KEY_FILE" placeholder:"FILE" help:"Holds the key that signs tickets: one line of at least 32 characters. A relay also takes those on further lines, and follows changes. Or set LOCKSTEP_TICKET_KEY to the key."`
}

func (f *keyFlags) ticketKeys() ([][]byte, error) {
	return readKeys("--ticket-key-file", f.TicketKeyFile, keyVariable)
}

// ticketKey returns the one that signs.
func (f *keyFlags) ticketKey() ([]byte, error) {
	keys, err := f.ticketKeys()
	if len(keys) == 0 {
		return nil, err
	}
	return keys[0], nil
}

// readKey is readKeys where there is only one.
func readKey(flag, path, variable string) ([]byte, error) {
	keys, err := readKeys(flag, path, variable)
	switch {
	case len(keys) == 0:
		return nil, err
	case len(keys) > 1:
		return nil, fmt.Errorf("%s holds %d lines; a key is one line", flag, len(keys))
	}
	return keys[0], nil
}

// readKeys reads the file that a flag names or, without one, a variable. It
// returns nil if there is neither. A key that is set but empty is an error, so
// that a slip cannot leave a relay open.
func readKeys(flag, path, variable string) ([][]byte, error) {
	if path == "" {
		text, set := os.LookupEnv(variable)
		if !set {
			return nil, nil
		}
		return parseKeys(variable, []byte(text))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKeyFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	if len(data) > maxKeyFileBytes {
		return nil, fmt.Errorf("%s is over %d bytes, too long for a key", path, maxKeyFileBytes)
	}
	return parseKeys(path, data)
}

// parseKeys takes several lines only if each is one word, so that a comment, or the first
// line of a PEM file, does not become a key that anyone can guess.
func parseKeys(source string, data []byte) (keys [][]byte, err error) {
	const advice = "a key is one line of ASCII text, such as that of `openssl rand -hex 32`"
	data, err = textfile.Clean(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; %s", source, err, advice)
	}
	for number, line := range textfile.Lines(data) {
		keys = append(keys, line)
		prose := len(keys) > 1 && slices.ContainsFunc(keys, func(key []byte) bool { return bytes.ContainsAny(key, " #") })
		if prose || bytes.ContainsFunc(line, func(c rune) bool { return c < ' ' || c > '~' }) {
			return nil, fmt.Errorf("%s:%d: %s", source, number, advice)
		}
	}
	if keys == nil {
		return nil, fmt.Errorf("%s is empty; %s", source, advice)
	}
	return keys, nil
}

type ticketCommand struct {
	Room   string        `required:"" placeholder:"NAME" help:"The room that it admits to, or * for any."`
	Player string        `placeholder:"NAME" help:"Whom it admits. It is required, unless --control is given."`
	Valid  time.Duration `default:"10m" help:"How long it can be used to enter."`
	keyFlags

	Seat    *lockstep.Seat `group:"Booking" placeholder:"N" help:"The player's seat, from 0. With --seat=-1 it only watches."`
	Team    *int           `group:"Booking" placeholder:"N" help:"The player's team."`
	Match   string         `group:"Booking" placeholder:"JSON" help:"Book the match. Give every ticket to the room the same, such as '{\"game\": \"duel\", \"players\": 2}'."`
	Control bool           `group:"Booking" help:"Make a backend's ticket, for orders about the room, in place of a player's."`
}

func (c *ticketCommand) Run(env *commands.Env) error {
	key, err := c.ticketKey()
	if err != nil {
		return err
	}
	if key == nil {
		return errors.New("a ticket needs the relay's key; add --ticket-key-file, or set " + keyVariable)
	}
	if c.Valid <= 0 {
		return fmt.Errorf("--valid is %v; it must be above 0", c.Valid)
	}
	if c.Player == "" && !c.Control {
		return errors.New("a ticket needs --player")
	}
	claims := relay.Ticket{Room: c.Room, Player: c.Player, Expires: time.Now().Add(c.Valid), Seat: c.Seat, Team: c.Team, Control: c.Control}
	if c.Match != "" {
		if err := json.Unmarshal([]byte(c.Match), &claims.Match); err != nil {
			return fmt.Errorf("--match: %w", err)
		}
	}
	ticket, err := claims.Sign(key)
	if err == nil {
		_, err = fmt.Fprintln(env.Stdout, ticket)
	}
	return err
}
