//go:build !js

package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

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
	TicketKeyFile string `env:"LOCKSTEP_TICKET_KEY_FILE" placeholder:"FILE" help:"Holds the key that signs tickets: one line of at least 32 characters. Or set LOCKSTEP_TICKET_KEY to the key."`
}

func (f *keyFlags) ticketKey() ([]byte, error) {
	return readKey("--ticket-key-file", f.TicketKeyFile, keyVariable)
}

// readKey reads the file that a flag names or, without one, a variable. It
// returns nil if there is neither. A key that is set but empty is an error, so
// that a slip cannot leave a relay open.
func readKey(flag, path, variable string) ([]byte, error) {
	if path == "" {
		text, set := os.LookupEnv(variable)
		if !set {
			return nil, nil
		}
		return parseKey(variable, []byte(text))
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
	return parseKey(path, data)
}

func parseKey(source string, data []byte) (key []byte, err error) {
	const advice = "a key is one line of ASCII text, such as that of `openssl rand -hex 32`"
	data, err = textfile.Clean(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; %s", source, err, advice)
	}
	for number, line := range textfile.Lines(data) {
		if key != nil || bytes.ContainsFunc(line, func(c rune) bool { return c < ' ' || c > '~' }) {
			return nil, fmt.Errorf("%s:%d: %s", source, number, advice)
		}
		key = line
	}
	if key == nil {
		return nil, fmt.Errorf("%s is empty; %s", source, advice)
	}
	return key, nil
}

type ticketCommand struct {
	Room   string        `required:"" placeholder:"NAME" help:"The room that it admits to, or * for any."`
	Player string        `required:"" placeholder:"NAME" help:"Whom it admits."`
	Valid  time.Duration `default:"10m" help:"How long it can be used to enter."`
	keyFlags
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
	ticket, err := relay.Ticket{Room: c.Room, Player: c.Player, Expires: time.Now().Add(c.Valid)}.Sign(key)
	if err == nil {
		_, err = fmt.Fprintln(env.Stdout, ticket)
	}
	return err
}
