package link

import (
	"github.com/lockstep/lockstep/internal/engine/protocol"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// An Introduction is the calling side of the exchange.
type Introduction struct {
	claim    protocol.Claim
	Answered bool
}

// Introduce sends a connection's first message.
func Introduce(l *Link, opening wire.Message, dialled string) Introduction {
	l.Send(opening)
	return Introduction{claim: protocol.ClaimOf(opening, dialled)}
}

// Answer deals with m if it is the connection's challenge, and reports whether it was.
func (i *Introduction) Answer(l *Link, m wire.Message, keys protocol.Signer) bool {
	if m.Kind != protocol.KindChallenge || i.Answered {
		return false
	}
	i.Answered = true
	Handle(l, m, func(asked protocol.Challenge) {
		l.Send(protocol.Marshal(protocol.KindProof, keys.Prove(i.claim, asked)))
	})
	l.Flush()
	return true
}
