package relay

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lockstep/lockstep/transport"
)

const (
	maxNameBytes = 64
	maxCodeBytes = 64

	maxTitleCharacters = 64
)

// refuse turns a client away for good. Any other error invites it to retry. The
// code is one of a few fixed words, which clients match and which label a metric.
func refuse(code, format string, args ...any) error {
	return &transport.RefusedError{Code: code, Cause: fmt.Errorf(format, args...)}
}

// closeReason words err so that the client knows whether to try again.
func closeReason(err error) string {
	if refused, final := errors.AsType[*transport.RefusedError](err); final {
		return refused.Reason()
	}
	return err.Error()
}

// checkRoomName allows only what is safe in a file's name and a directory key.
func checkRoomName(name string) error {
	const allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	if name == "" || len(name) > maxCodeBytes || strings.Trim(name, allowed) != "" {
		return refuse("request", "the room's name %.80q must be 1 to %d letters, digits, - or _", name, maxCodeBytes)
	}
	return nil
}

// roomKey returns what a room is found by, so that its name may be typed in either case.
func roomKey(name string) string { return strings.ToUpper(name) }

// checkTitle counts characters, so that a title may be as long in any script.
func checkTitle(title string) error {
	if length := utf8.RuneCountInString(title); length > maxTitleCharacters {
		return refuse("request", "the title has %d characters; the limit is %d", length, maxTitleCharacters)
	}
	return checkText("the title", title, maxTitleCharacters*utf8.UTFMax)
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
