package lanes

import (
	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/transport/invite"
)

// MayGoPlain reports whether a browser is to reach an invite's server without
// TLS. It cannot check a pin over TCP, so it does on loopback, and elsewhere
// only if the invite says that the operator asked for it.
func MayGoPlain(to invite.Invite) bool {
	return len(to.Pin) > 0 && (to.Plaintext || reach.IsLoopback(to.Host()))
}
