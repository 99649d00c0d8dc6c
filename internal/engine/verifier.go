package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// maxInvited is when a verifier forgets the callers who never got a seat.
const maxInvited = 1024

// A verifier is the listening side of the exchange of proofs.
type verifier struct {
	challenges uint64

	// invited holds the seat keys of those whose invite led to this node.
	invited map[ledger.Key]bool
}

// challenge returns a number that only this process could have foreseen.
func (d *verifier) challenge(c *node.Config) protocol.Challenge {
	d.challenges++
	unique := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, c.Process), d.challenges)
	return sha256.Sum256(slices.Concat([]byte("lockstep challenge\x00"), unique, []byte(c.Token)))
}

// invite reports whether a proof that was made for an invite's address counts here.
//
// A caller does not know that address as the listener does, so the proof names none. Such a
// proof counts for a seat only at the node to which its maker came as a newcomer.
func (d *verifier) invite(head *ledger.Ledger, seat ledger.Key) bool {
	seated := func(key ledger.Key) bool { return head.Member(ledger.MemberOf(head, key)).In() }
	if seated(seat) {
		return d.invited[seat]
	}
	if d.invited == nil {
		d.invited = map[ledger.Key]bool{}
	}
	if len(d.invited) >= maxInvited {
		maps.DeleteFunc(d.invited, func(key ledger.Key, _ bool) bool { return !seated(key) })
	}
	d.invited[seat] = true
	return true
}
