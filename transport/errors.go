package transport

import (
	"errors"
	"strings"
)

const refusalPrefix = "refused: "

// A ClosedError says that the other side closed the connection. If its reason
// came from [RefusedError.Reason], it wraps that refusal.
type ClosedError struct {
	// Reason is the other side's text, and is not to be trusted.
	Reason string
}

func (e *ClosedError) Error() string {
	if refused := e.Unwrap(); refused != nil {
		return refused.Error()
	}
	if e.Reason == "" {
		return "closed by the other side"
	}
	return "closed by the other side: " + e.Reason
}

// Unwrap returns the *RefusedError that the reason stands for, or nil.
func (e *ClosedError) Unwrap() error {
	text, refused := strings.CutPrefix(e.Reason, refusalPrefix)
	if !refused {
		return nil
	}
	if code, rest, ok := strings.Cut(text, "] "); ok && strings.HasPrefix(code, "[") {
		return &RefusedError{Code: code[1:], Cause: errors.New(rest)}
	}
	return &RefusedError{Cause: errors.New(text)}
}

// A RefusedError says that dialling again will not help: the invite is
// malformed, the certificate is wrong, or the service turned the caller away.
// The engine retries after any other error.
type RefusedError struct {
	// Code, if not empty, is a word that tells a program which refusal this is.
	// Package lobby has errors for those of a relay.
	Code string

	// Cause is for people.
	Cause error
}

func (e *RefusedError) Error() string {
	if e.Cause == nil {
		return "refused"
	}
	return e.Cause.Error()
}

// Unwrap returns the Cause.
func (e *RefusedError) Unwrap() error { return e.Cause }

// Is lets errors.Is match two refusals by their Code. A code such as "ticket.expired" also matches "ticket".
func (e *RefusedError) Is(target error) bool {
	other, ok := target.(*RefusedError)
	return ok && e.Code != "" && (e.Code == other.Code || strings.HasPrefix(e.Code, other.Code+"."))
}

// Reason returns what to give to Conn.Close so that the other side gets this error.
func (e *RefusedError) Reason() string { return refusalPrefix + "[" + e.Code + "] " + e.Error() }
