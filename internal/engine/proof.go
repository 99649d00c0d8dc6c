package engine

// A caller proves two secrets without showing them: the token that holds its seats, and the
// identity of its client. Each is the seed of an Ed25519 key.
//
//	caller                      listener
//	hello or peer hello   →
//	                      ←     challenge: a number that it never uses again
//	proof                 →
//
// The signatures cover the challenge, so that a proof cannot be replayed, and the address that
// was dialled, so that the player who was called cannot pass it on to another.

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// maxInvited is when a doorkeeper forgets the callers who never got a seat.
const maxInvited = 1024

type challenge [sha256.Size]byte

type proof struct {
	Dialled      string // empty for the invite's address
	Seat, Client signature
}

type signature struct {
	Key   [ed25519.PublicKeySize]byte
	Value [ed25519.SignatureSize]byte
}

// credentials are the hashes of a caller's public keys.
type credentials struct{ seat, client ledger.Key }

func keyOf(purpose string, data []byte) ledger.Key {
	sum := sha256.Sum256(slices.Concat([]byte(purpose), []byte{0}, data))
	return ledger.Key(sum[:])
}

func credentialsOf(seat, client []byte) credentials {
	return credentials{keyOf("lockstep seat", seat), keyOf("lockstep client", client)}
}

// A claim is what a proof is about: a connection's first message and where it was sent.
type claim struct {
	opening [sha256.Size]byte
	dialled string
}

func claimOf(opening wire.Message, dialled string) claim {
	return claim{sha256.Sum256(append([]byte{opening.Kind}, opening.Body...)), dialled}
}

func (c claim) statement(asked challenge) []byte {
	return slices.Concat([]byte("lockstep proof\x00"), asked[:], c.opening[:], []byte(c.dialled))
}

// A signer holds a member's private keys.
type signer struct{ seat, client ed25519.PrivateKey }

func newSigner(c *Config) signer {
	derive := func(text string) ed25519.PrivateKey {
		seed := sha256.Sum256([]byte(text))
		return ed25519.NewKeyFromSeed(seed[:])
	}
	// A client has another key in each game, so that games cannot compare their players.
	return signer{derive("lockstep seat\x00" + c.Token), derive("lockstep client\x00" + c.Identity.Game + "\x00" + c.Client)}
}

func (s signer) credentials() credentials {
	return credentialsOf(s.seat.Public().(ed25519.PublicKey), s.client.Public().(ed25519.PublicKey))
}

func (s signer) prove(c claim, asked challenge) proof {
	sign := func(key ed25519.PrivateKey) (signed signature) {
		copy(signed.Key[:], key.Public().(ed25519.PublicKey))
		copy(signed.Value[:], ed25519.Sign(key, c.statement(asked)))
		return signed
	}
	return proof{c.dialled, sign(s.seat), sign(s.client)}
}

// An introduction is the calling side of the exchange.
type introduction struct {
	claim    claim
	answered bool
}

func introduce(l *link, opening wire.Message, dialled string) introduction {
	l.send(opening)
	return introduction{claim: claimOf(opening, dialled)}
}

// answer deals with m if it is the connection's challenge, and reports whether it was.
func (i *introduction) answer(l *link, m wire.Message) bool {
	if m.Kind != kindChallenge || i.answered {
		return false
	}
	i.answered = true
	handle(l, m, func(asked challenge) { l.send(message(kindProof, l.node.member.signer.prove(i.claim, asked))) })
	l.flush()
	return true
}

// verify returns the credentials that p proves, for a connection with that first message.
func (p *proof) verify(opening [sha256.Size]byte, asked challenge) (credentials, bool) {
	statement := claim{opening, p.Dialled}.statement(asked)
	ok := ed25519.Verify(p.Seat.Key[:], statement, p.Seat.Value[:]) && ed25519.Verify(p.Client.Key[:], statement, p.Client.Value[:])
	return credentialsOf(p.Seat.Key[:], p.Client.Key[:]), ok
}

// A doorkeeper is the listening side of the exchange.
type doorkeeper struct {
	challenges uint64

	// invited holds the seat keys of those whose invite led to this node.
	invited map[ledger.Key]bool
}

// challenge returns a number that only this process could have foreseen.
func (d *doorkeeper) challenge(c *Config) challenge {
	d.challenges++
	unique := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, c.Process), d.challenges)
	return sha256.Sum256(slices.Concat([]byte("lockstep challenge\x00"), unique, []byte(c.Token)))
}

// meantFor reports whether a proof was made for n, and not for another player who passes it on.
// A player's node must have a roster.
//
// A caller does not know its invite's address as the listener does, so that one is empty. Such a
// proof counts for a seat only at the node to which its maker came as a newcomer.
func (d *doorkeeper) meantFor(n *Node, dialled string, seat ledger.Key) bool {
	if n.member == nil || n.Dedicated {
		return true // in its match nobody else is called
	}
	if dialled != "" {
		own := n.member.own()
		return dialled == n.Listener.Address() || own != nil && dialled == own.Address
	}
	head := n.Head()
	if n.sequencer != nil {
		head = n.sequencer.head
	}
	seated := func(key ledger.Key) bool { return head.Member(memberOf(head, key)).In() }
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
