package relay

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/lockstep/lockstep/internal/codec"
)

const directoryTimeout = 2 * time.Second

// An entry is a room in the directory: all that another node needs to take it
// over, apart from the match's log, which the peers or a MatchStore hold.
type entry struct {
	roomInfo
	matchState

	// Lobby is nil in a room that has only a match.
	Lobby *roster `json:",omitempty"`
}

// A roomInfo is the part of an entry that stays the same while one node serves the room.
type roomInfo struct {
	// Node owns the room. Open says that it has begun to serve it.
	Node string
	Open bool

	// Name is spelled as the room's first guest gave it. Ticketed says that it
	// came from a ticket, so that a ticket with another spelling means another room.
	Name     string
	Ticketed bool `json:",omitempty"`

	Game string

	// Creator is the address that the room counts against, on whichever node.
	Creator string

	// Secret signs the room's passes, and tells it from others of its name.
	Secret string

	Booked *bookedMatch `json:",omitempty"`
}

// A matchState is the part of an entry that describes the present match.
type matchState struct {
	// Resume says that an earlier owner had begun to serve the room.
	Resume bool

	// Handover tells the next owner who plays in the match.
	Handover []byte `json:",omitempty"`

	// PeerToPeer marks a room whose match runs on its peers.
	// HostPeer is the one that a call without an address reaches.
	PeerToPeer bool   `json:",omitempty"`
	HostPeer   string `json:",omitempty"`

	Record matchRecord `json:",omitzero"`
}

// givenTo returns the entry as it is when node is to take the room over.
func (e entry) givenTo(node string) entry {
	e.Node, e.Resume, e.Open = node, e.Resume || e.Open, false
	return e
}

func (e entry) encode() []byte {
	data, err := json.Marshal(e)
	if err != nil {
		panic(err)
	}
	return data
}

// load returns revision 0 for a room that is absent.
func (n *node) load(code string) (e entry, revision uint64, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), directoryTimeout)
	defer cancel()
	data, revision, err := n.directory.Get(ctx, roomKey(code))
	if err == nil && revision != 0 {
		err = json.Unmarshal(data, &e)
	}
	return e, revision, n.directoryError(err)
}

func (n *node) store(code string, encoded []byte, revision uint64) (uint64, error) {
	ctx, cancel := context.WithTimeout(context.Background(), directoryTimeout)
	defer cancel()
	revision, err := n.directory.Put(ctx, roomKey(code), encoded, revision)
	return revision, n.directoryError(err)
}

func (n *node) directoryError(err error) error {
	if err == nil {
		return nil
	}
	n.metrics.directoryErrors.Inc()
	return fmt.Errorf("the room directory: %w", err)
}

// An identity is who a connection belongs to.
type identity struct {
	// id is the relay's own name for the guest, which other guests may see.
	id string

	// The rest is from the ticket.
	player     string
	expires    int64
	seat, team *int
}

func newID() string { return rand.Text()[:16] }

// pass returns the secret with which a guest comes back as the same guest.
func (e roomInfo) pass(who identity) string {
	subject := base64.RawURLEncoding.EncodeToString(codec.Marshal(&who))
	mac := hmac.New(sha256.New, []byte(e.Secret))
	mac.Write([]byte(subject))
	return subject + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:16])
}

var errStalePass = refuse("pass", "the room has closed, or the token is not for it")

func (e roomInfo) verifyPass(pass string) (identity, error) {
	var who identity
	subject, _, _ := strings.Cut(pass, ".")
	encoded, err := base64.RawURLEncoding.DecodeString(subject)
	if err != nil || codec.Unmarshal(encoded, &who) != nil || e.Secret == "" || !hmac.Equal([]byte(pass), []byte(e.pass(who))) {
		return identity{}, errStalePass
	}
	return who, nil
}
