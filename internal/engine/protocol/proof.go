package protocol

import (
	"crypto/ed25519"
	"crypto/sha256"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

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

// A Challenge is a number that a listener never uses again.
type Challenge [sha256.Size]byte

// A Proof answers a challenge.
type Proof struct {
	Dialled      string // empty for the invite's address
	Seat, Client Signature
}

// A Signature is a public key, and its signature of a claim and a challenge.
type Signature struct {
	Key   [ed25519.PublicKeySize]byte
	Value [ed25519.SignatureSize]byte
}

// Credentials are the hashes of a caller's public keys.
type Credentials struct{ Seat, Client ledger.Key }

// KeyOf hashes data to a key that is of no use for any other purpose.
func KeyOf(purpose string, data []byte) ledger.Key {
	sum := sha256.Sum256(slices.Concat([]byte(purpose), []byte{0}, data))
	return ledger.Key(sum[:])
}

func credentialsOf(seat, client []byte) Credentials {
	return Credentials{KeyOf("lockstep seat", seat), KeyOf("lockstep client", client)}
}

// A Claim is what a proof is about: a connection's first message and where it was sent.
type Claim struct {
	Opening [sha256.Size]byte
	Dialled string
}

// ClaimOf returns the claim for a first message and the address that it went to.
func ClaimOf(opening wire.Message, dialled string) Claim {
	return Claim{sha256.Sum256(append([]byte{opening.Kind}, opening.Body...)), dialled}
}

func (c Claim) statement(asked Challenge) []byte {
	return slices.Concat([]byte("lockstep proof\x00"), asked[:], c.Opening[:], []byte(c.Dialled))
}

// A Signer holds a member's private keys.
type Signer struct{ seat, client ed25519.PrivateKey }

// NewSigner derives a member's keys from its secrets.
func NewSigner(game, token, client string) Signer {
	derive := func(text string) ed25519.PrivateKey {
		seed := sha256.Sum256([]byte(text))
		return ed25519.NewKeyFromSeed(seed[:])
	}
	// A client has another key in each game, so that games cannot compare their players.
	return Signer{derive("lockstep seat\x00" + token), derive("lockstep client\x00" + game + "\x00" + client)}
}

// Credentials returns the hashes of the public keys.
func (s Signer) Credentials() Credentials {
	return credentialsOf(s.seat.Public().(ed25519.PublicKey), s.client.Public().(ed25519.PublicKey))
}

// Prove signs a claim for a challenge.
func (s Signer) Prove(c Claim, asked Challenge) Proof {
	sign := func(key ed25519.PrivateKey) (signed Signature) {
		copy(signed.Key[:], key.Public().(ed25519.PublicKey))
		copy(signed.Value[:], ed25519.Sign(key, c.statement(asked)))
		return signed
	}
	return Proof{c.Dialled, sign(s.seat), sign(s.client)}
}

// Verify returns the credentials that p proves, for a connection with that first message.
func (p *Proof) Verify(opening [sha256.Size]byte, asked Challenge) (Credentials, bool) {
	statement := Claim{opening, p.Dialled}.statement(asked)
	ok := ed25519.Verify(p.Seat.Key[:], statement, p.Seat.Value[:]) && ed25519.Verify(p.Client.Key[:], statement, p.Client.Value[:])
	return credentialsOf(p.Seat.Key[:], p.Client.Key[:]), ok
}
