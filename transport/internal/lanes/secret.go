package lanes

import (
	"crypto/subtle"
	"errors"
	"sync/atomic"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
)

// ErrUninvited refuses a caller that lacks the listener's secret.
var ErrUninvited = &transport.RefusedError{
	Code:  "secret",
	Cause: errors.New("the invite's secret is missing or wrong; use the whole invite, and get a new one if the server was restarted"),
}

// A Secret is what the sockets of one listener ask of their callers. A nil or
// empty one admits everyone. It is safe for concurrent use.
type Secret struct {
	text    string
	dropped atomic.Bool
}

// NewSecret returns a Secret that asks for text.
func NewSecret(text string) *Secret { return &Secret{text: text} }

// Text is for the listener's invite.
func (s *Secret) Text() string {
	if s == nil || s.dropped.Load() {
		return ""
	}
	return s.text
}

func (s *Secret) drop() {
	if s != nil {
		s.dropped.Store(true)
	}
}

// check reports whether a caller's target holds the secret, and returns the
// target without what only the transport needs, since owners may log it.
func (s *Secret) check(target string) (rest string, invited bool) {
	in, err := invite.ParseTarget(target)
	want := s.Text()
	invited = want == "" || subtle.ConstantTimeCompare([]byte(in.Secret), []byte(want)) == 1
	if err != nil || in.Secret == "" && !in.Plaintext {
		return target, invited
	}
	in.Secret, in.Plaintext = "", false
	return in.Target(), invited
}
