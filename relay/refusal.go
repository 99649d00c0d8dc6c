package relay

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lockstep/lockstep/internal/lanes"
)

const (
	maxNameBytes = 64
	maxCodeBytes = 64
)

// A refusal turns a client away for good. Any other error invites it to retry.
type refusal struct {
	// kind is one of a few fixed words, which label a metric.
	kind string
	text string
}

func (r *refusal) Error() string { return r.text }

func refuse(kind, format string, args ...any) error {
	return &refusal{kind: kind, text: fmt.Sprintf(format, args...)}
}

// closeReason words err so that the client knows whether to try again.
func closeReason(err error) string {
	if _, final := errors.AsType[*refusal](err); final {
		return lanes.RefusalPrefix + err.Error()
	}
	return err.Error()
}

// roomCode returns the one spelling of a room's name, which is also a safe
// file name and directory key.
func roomCode(name string) (string, error) {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	if name == "" || len(name) > maxCodeBytes || strings.Trim(name, allowed) != "" {
		return "", refuse("request", "the room's name %.80q must be 1 to %d letters, digits, - or _", name, maxCodeBytes)
	}
	return strings.ToUpper(name), nil
}

func checkText(what, text string, maxBytes int) error {
	if len(text) > maxBytes {
		return refuse("request", "%s has %d bytes; the limit is %d", what, len(text), maxBytes)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return refuse("request", "%s is not one line of plain text", what)
	}
	return nil
}
