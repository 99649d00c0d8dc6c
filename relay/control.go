package relay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport"
)

const (
	controlTimeout = 5 * time.Second
	maxOrders      = 64
)

// These match, with errors.Is, what [Service.End] and the methods beside it return. Any
// other error means that the order may or may not have been carried out.
var (
	// ErrNoRoom says that no node has such a room.
	ErrNoRoom = refuse("no_room", "there is no such room")
	// ErrNotNow says that the room's match has yet to start, or is over, or runs between its peers.
	ErrNotNow = refuse("phase", "the room is not playing a match on the relay")
	// ErrInvalid says that the match has no such player or command, or that the value does not fit.
	ErrInvalid = refuse("request", "the order is not valid")
)

// End makes the present tick the last of a room's match, which then has a result like any other. It
// works from any node of a cluster, as do CallOff, Kick and Send, and returns once the log has the order.
func (s *Service) End(ctx context.Context, room string) error {
	return s.order(ctx, order{Room: room, Action: "end"})
}

// CallOff stops a room's match with no result, whether or not it has started. The players see the reason.
func (s *Service) CallOff(ctx context.Context, room, reason string) error {
	return s.order(ctx, order{Room: room, Action: "call-off", Reason: reason})
}

// Kick removes the player whom a ticket names from a room's match, for good.
func (s *Service) Kick(ctx context.Context, room, player string) error {
	return s.order(ctx, order{Room: room, Action: "kick", Player: player})
}

// Send sends the game's server command of that name. The value is its type's fields by name, as
// JSON or as anything that marshals to it. A relay without the game's code sends at most 256 bytes.
func (s *Service) Send(ctx context.Context, room, command string, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return refuse("request", "%v", err)
	}
	return s.order(ctx, order{Room: room, Action: "command", Command: command, Value: encoded})
}

// An order is a backend's wish for a match, as nodes pass it on.
type order struct {
	Room, Action string

	Reason  string          `json:"reason"`
	Player  string          `json:"player"`
	Seat    *lockstep.Seat  `json:"seat"`
	Command string          `json:"command"`
	Value   json.RawMessage `json:"value"`
}

// order passes o to its room, on whichever node.
func (s *Service) order(ctx context.Context, o order) error {
	if err := checkRoomName(o.Room); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, controlTimeout+time.Second)
	defer cancel()
	if err := s.orderHere(ctx, o); !errors.Is(err, ErrNoRoom) {
		return err
	}
	e, revision, err := s.load(o.Room)
	if err != nil {
		return err
	}
	if revision == 0 || e.Node == s.id {
		return ErrNoRoom
	}
	question, err := json.Marshal(o)
	if err != nil {
		return err
	}
	answer, err := s.directory.Ask(ctx, e.Node, question)
	if err != nil {
		return fmt.Errorf("%w: %w", errOverdue, err)
	}
	if len(answer) == 0 {
		return nil
	}
	closed := &transport.ClosedError{Reason: string(answer)}
	return cmp.Or(closed.Unwrap(), errors.New(closed.Reason))
}

// answer carries out an order that another node has passed on.
func (s *Service) answer(question []byte) []byte {
	var o order
	err := json.Unmarshal(question, &o)
	if err == nil {
		ctx, cancel := context.WithTimeout(s.life, controlTimeout)
		defer cancel()
		err = s.orderHere(ctx, o)
	}
	if err != nil {
		return []byte(closeReason(err))
	}
	return nil
}

func (s *Service) orderHere(ctx context.Context, o order) error {
	s.mu.Lock()
	r := s.rooms[roomKey(o.Room)]
	s.mu.Unlock()
	if r == nil {
		return ErrNoRoom
	}
	pending := &pendingOrder{order: o, given: ctx, done: make(chan error, 1)}
	select {
	case r.orders.arriving <- pending:
	default:
		return errors.New("too many orders are waiting for that room")
	}
	r.wake()
	select {
	case err := <-pending.done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("the match did not confirm the order in time: %w", ctx.Err())
	}
}

type pendingOrder struct {
	order
	given context.Context
	done  chan error

	match     *core.Supervised
	directive *core.Directive
}

// orders are those that a room has yet to answer.
type orders struct {
	arriving chan *pendingOrder
	logging  []*pendingOrder
}

// obey carries out the orders that have come, and answers those that the log now has.
func (r *room) obey() {
	for len(r.orders.arriving) > 0 && len(r.orders.logging) < maxOrders {
		o := <-r.orders.arriving
		if err := cmp.Or(o.given.Err(), r.carryOut(o)); err != nil || o.directive == nil {
			o.done <- err
		} else {
			r.orders.logging = append(r.orders.logging, o)
		}
	}
	r.orders.logging = slices.DeleteFunc(r.orders.logging, func(o *pendingOrder) bool {
		switch d := o.directive; {
		case d.Refusal != ledger.Ran:
			o.done <- refuse("phase", "the match refused the order: %v", d.Refusal)
		case d.Index != 0 && o.match.Durable(d.Index):
			o.done <- nil
		case o.given.Err() != nil:
			o.match.Withdraw(d)
		default:
			return false
		}
		return true
	})
}

func (r *room) carryOut(o *pendingOrder) (err error) {
	reporter := r.match.reporter
	if o.given.Err() != nil || reporter == nil || reporter.ended {
		return ErrNotNow
	}
	r.log.Info("order from the backend", "action", o.Action)
	if o.Action == "call-off" {
		if err := checkText("the reason", o.Reason, relaywire.MaxLineBytes/2); err != nil {
			return err
		}
		r.callOff(cmp.Or(o.Reason, "the backend gave no reason"))
		return nil
	}
	head := reporter.head()
	if head == nil || !head.Started || head.Ended {
		return ErrNotNow
	}
	kind, payload, err := o.encode(head)
	if err == nil {
		o.match = reporter.match
		o.directive, err = o.match.Send(kind, payload)
	}
	if err != nil {
		return refuse("request", "%v", err)
	}
	return nil
}

// callOff ends the room's match with no result. Its peers get our reason before the match can give its own.
func (r *room) callOff(reason string) {
	if r.lobby != nil {
		r.lobby.callOff(reason)
		return
	}
	r.end = calledOff(reason)
	r.guests.closeAll(r.end)
}

func (o *order) encode(head *ledger.Ledger) (kind uint8, payload []byte, err error) {
	switch o.Action {
	case "end":
		return ledger.End, make([]byte, 4), nil
	case "kick":
		for seat := range int(head.Setup.Seats) {
			named := o.Player != "" && o.Player == head.Account(seat) || o.Player == "" && o.Seat != nil && int(*o.Seat) == seat
			if named && head.Holder(seat) != ledger.Nobody {
				return ledger.Kick, binary.LittleEndian.AppendUint32(nil, uint32(seat)), nil
			}
		}
		return 0, nil, errors.New("the match has no such player")
	}
	i := slices.IndexFunc(head.Setup.Kinds, func(k ledger.Kind) bool { return k.Name == o.Command && k.ServerOnly })
	if i < 0 {
		return 0, nil, fmt.Errorf("the game has no server command %.80q", o.Command)
	}
	var value any
	if len(o.Value) > 0 {
		decoder := json.NewDecoder(bytes.NewReader(o.Value))
		decoder.UseNumber()
		err = decoder.Decode(&value)
	}
	if err == nil {
		payload, err = codec.FromJSON(head.Setup.Kinds[i].Schema, value, maxOrderBytes)
	}
	return uint8(i), payload, err
}
