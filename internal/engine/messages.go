package engine

// A message on the stream is a kind and a body. Unless its kind says otherwise,
// the body is the canonical form of one of the structs below.

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/wire"
)

// protocolVersion starts every hello. That, and the form of a refusal, never change.
const protocolVersion = 2

const (
	kindHello     = iota + 1 // two bytes of protocolVersion, then a hello
	kindRefusal              // a byte for the cause, then text
	kindRedirect             // []string: addresses at which to ask
	kindWantSetup            // empty
	kindSetup                // a packed setup
	kindWelcome
	kindResume
	kindFrames // four bytes of the first index, then a run of frames
	kindUpload // the packed payload follows as kindPayload
	kindOffer  // likewise
	kindPayload
	kindHeld // the Ref of a block
	kindWantState
	kindStateRequest
	kindState // a stateHead; the packed state follows as kindPayload
	kindLoaded
	kindAudit
	kindHashes
	kindVerdict
	kindExplanation
	kindVerified // empty
	kindBallot
	kindVote
	kindHandover
	kindChat
	kindChallenge
	kindProof
	kindUnveil    // the whole ledger of a delayed spectator's welcome
	kindGoodbye   // string
	kindFinal     // empty: the member's last state is durable and agreed; it is sent back
	kindFinish    // empty: nobody needs the member any more
	kindPeerHello // peerHello
	kindResult    // a mark
	kindRerun     // a rerunOrder
	kindReran     // a rerunReport
	kindPast
	kindReceipt
	kindVouch   // an index
	kindVouched // a mark
)

// Causes of a refusal.
const (
	causeRefused = iota
	causeRemoved
	causeLost
	causeIncompatible
	causeFull
	causeShutDown
)

const smallMessageBytes = 32 << 10

func smallOnly(byte) int { return smallMessageBytes }

type hello struct {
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

type welcome struct {
	Session uint8
	Member  ledger.MemberID
	First   ledger.Index // frames after it can be had
	Ledger  []byte
}

type resume struct {
	Session uint8
	Head    ledger.Index
	Want    bool // a state
	State   wantState
}

// An upload announces a member's large command.
type upload struct{ Header ledger.Header }

// An offer announces a block that the log is going to refer to.
type offer struct {
	Ref ledger.Ref

	// No payload follows if the block is the member's Own command of that
	// Number, or if it is Withdrawn and can be forgotten.
	Own, Withdrawn bool
	Number         uint16
}

type ballot struct {
	Epoch     uint32
	Candidate ledger.MemberID
	Renewal   bool
	Ledger    []byte // the candidate's, if it has one
}

type vote struct {
	Epoch     uint32
	Ledger    []byte
	From      ledger.Index
	Frames    []byte // from there on, if the candidate may lack them
	Stateless bool   // it is waiting for a keyframe
}

type handover struct {
	Successor ledger.MemberID
	Vote      vote // for the successor only
}

type chat struct {
	Seat int8
	Text string
}

type peerHello struct {
	Match       uint64
	Member      ledger.MemberID
	Incarnation ledger.Index
	Callee      ledger.MemberID
}

func message[T any](kind byte, body T) wire.Message {
	return wire.Message{Kind: kind, Body: codec.Marshal(&body)}
}

// handle decodes m and passes it to act. A message that does not decode fails the link.
func handle[T any](l *link, m wire.Message, act func(T)) {
	var body T
	if l.decode(m, &body) {
		act(body)
	}
}

func (l *link) decode(m wire.Message, body any) bool {
	err := codec.Unmarshal(m.Body, body)
	if err != nil {
		l.fail(fmt.Sprintf("a message of kind %d is malformed", m.Kind))
	}
	return err == nil
}

func (h hello) message() wire.Message {
	m := message(kindHello, h)
	m.Body = append(binary.LittleEndian.AppendUint16(nil, protocolVersion), m.Body...)
	return m
}

func parseHello(body []byte) (h hello, err error) {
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

var (
	errMalformedHello = errors.New("the hello is malformed")
	errOtherProtocol  = errors.New("the protocol version differs")
)

func unpackSetup(packed []byte, limit int) (*ledger.Setup, error) {
	data, err := wire.Unpack(packed, nil, limit)
	if err != nil {
		return nil, err
	}
	return ledger.DecodeSetup(data)
}

func refusal(cause byte, text string) wire.Message {
	return wire.Message{Kind: kindRefusal, Body: append([]byte{cause}, clip(text)...)}
}

// causeOf returns the cause under which to refuse a caller for err.
func causeOf(err error) byte {
	switch {
	case errors.Is(err, errOtherProtocol):
		return causeIncompatible
	case errors.Is(err, errNoFreeSeat):
		return causeFull
	case errors.Is(err, errKicked):
		return causeRemoved
	}
	return causeRefused
}

func refusalError(body []byte) error {
	if len(body) == 0 {
		return ErrRefused
	}
	cause := ErrRefused
	switch body[0] {
	case causeRemoved:
		cause = ErrRemoved
	case causeLost:
		cause = ErrLost
	case causeIncompatible:
		cause = ErrIncompatible
	case causeFull:
		cause = ErrFull
	case causeShutDown:
		cause = ErrShutDown
	}
	return fmt.Errorf("%w: %s", cause, printable(string(body[1:])))
}

func clip(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), ledger.MaxTextBytes)], "")
}

// printable makes another peer's text safe to put in an error.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, clip(text))
}
