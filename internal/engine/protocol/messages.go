package protocol

import (
	"encoding/binary"
	"fmt"
	"time"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// A message on the stream is a kind and a body. Unless its kind says otherwise,
// the body is the canonical form of one of the structs below.

// protocolVersion starts every hello. That, and the form of a refusal, never change.
const protocolVersion = 2

const (
	KindHello     = iota + 1 // two bytes of protocolVersion, then a hello
	KindRefusal              // a byte for the cause, then text
	KindRedirect             // []string: addresses at which to ask
	KindWantSetup            // empty, or the Booking that it is to be for
	KindSetup                // a packed setup
	KindWelcome
	KindResume
	KindFrames // four bytes of the first index, then a run of frames
	KindUpload // the packed payload follows as KindPayload
	KindOffer  // likewise
	KindPayload
	KindHeld // the Ref of a block
	KindWantState
	KindStateRequest
	KindState // a StateHead; the packed state follows as KindPayload
	KindLoaded
	KindAudit
	KindHashes
	KindVerdict
	KindExplanation
	KindVerified // empty
	KindBallot
	KindVote
	KindHandover
	KindChat
	KindChallenge
	KindProof
	KindUnveil    // the whole ledger of a delayed spectator's welcome
	KindGoodbye   // string
	KindFinal     // empty: the member's last state is durable and agreed; it is sent back
	KindFinish    // empty: nobody needs the member any more
	KindPeerHello // PeerHello
	KindResult    // a Result
	KindRerun     // a RerunOrder
	KindReran     // a RerunReport
	KindPast
	KindReceipt
	KindVouch    // an index
	KindVouched  // a mark
	KindTeamChat // a Chat
)

// Causes of a refusal.
const (
	CauseRefused = iota
	CauseRemoved
	CauseLost
	CauseIncompatible
	CauseFull
	CauseShutDown
)

// SmallMessageBytes is the most that a message may have unless a large one was asked for.
const SmallMessageBytes = 32 << 10

// SmallOnly is the limit of a link that expects no large message.
func SmallOnly(byte) int { return SmallMessageBytes }

// A Hello is a peer's first message to a node that may have a sequencer.
type Hello struct {
	Identity  ledger.Identity
	Process   uint64
	Upstreams uint32 // how many it has followed, which dates the hello
	Name      string
	Address   string
	Seats     []int8
	Predicts  bool
	Offers    bool // it has a setup for a relay that lacks one

	AcceptsPowers bool

	// The rest is zero from a process that holds no log.
	Match            uint64
	Incarnation      ledger.Index
	IncarnationEpoch uint32
	Promised         uint32
	VotedFor         ledger.MemberID
}

// A Welcome starts a session, and carries the sequencer's ledger.
type Welcome struct {
	Session uint8
	Member  ledger.MemberID
	First   ledger.Index // frames after it can be had
	Ledger  []byte
}

// A Resume answers a welcome with where the member's log ends.
type Resume struct {
	Session uint8
	Head    ledger.Index
	Want    bool // a state
	State   WantState
}

// An Upload announces a member's large command.
type Upload struct{ Header ledger.Header }

// An Offer announces a block that the log is going to refer to.
type Offer struct {
	Ref ledger.Ref

	// No payload follows if the block is the member's Own command of that
	// Number, or if it is Withdrawn and can be forgotten.
	Own, Withdrawn bool
	Number         uint16
}

// A Ballot asks a member for its vote.
type Ballot struct {
	Epoch     uint32
	Candidate ledger.MemberID
	Renewal   bool
	Ledger    []byte // the candidate's, if it has one
}

// A Vote promises an epoch to a candidate, and brings it the voter's log.
type Vote struct {
	Epoch     uint32
	Ledger    []byte
	From      ledger.Index
	Frames    []byte // from there on, if the candidate may lack them
	Stateless bool   // it is waiting for a keyframe
}

// A Handover is a host's goodbye, which names its successor.
type Handover struct {
	Successor ledger.MemberID
	Vote      Vote // for the successor only
}

// A Chat is a line of text for every peer.
type Chat struct {
	Seat int8
	Text string
}

// A Result is a member's last state, and what the game makes of it, as JSON.
type Result struct {
	Mark
	Value string
}

// A PeerHello is the first message between two players of a mesh.
type PeerHello struct {
	Match       uint64
	Member      ledger.MemberID
	Incarnation ledger.Index
	Callee      ledger.MemberID
}

// Marshal returns a message whose body is the canonical form of a value.
func Marshal[T any](kind byte, body T) wire.Message {
	return wire.Message{Kind: kind, Body: codec.Marshal(&body)}
}

// Message returns the hello after the protocol's version.
func (h Hello) Message() wire.Message {
	m := Marshal(KindHello, h)
	m.Body = append(binary.LittleEndian.AppendUint16(nil, protocolVersion), m.Body...)
	return m
}

// ParseHello decodes the body of a hello, and checks its limits.
func ParseHello(body []byte) (h Hello, err error) {
	if len(body) < 2 {
		return h, errMalformedHello
	}
	if v := binary.LittleEndian.Uint16(body); v != protocolVersion {
		return h, fmt.Errorf("%w: the match speaks %d, not %d", errOtherProtocol, protocolVersion, v)
	}
	if codec.Unmarshal(body[2:], &h) != nil || len(h.Name) > ledger.MaxNameBytes ||
		len(h.Address) > ledger.MaxTextBytes || len(h.Seats) > ledger.MaxSeats || h.Promised > 1<<30 {
		return h, errMalformedHello
	}
	return h, nil
}

// UnpackSetup decodes a packed setup of at most limit bytes.
func UnpackSetup(packed []byte, limit int) (*ledger.Setup, error) {
	data, err := wire.Unpack(packed, nil, limit)
	if err != nil {
		return nil, err
	}
	return ledger.DecodeSetup(data)
}

// A Receipt says how many bulk bytes have arrived on a link, and for how long
// they may have lain unread.
type Receipt struct {
	Bytes  uint64
	Unread time.Duration
}
