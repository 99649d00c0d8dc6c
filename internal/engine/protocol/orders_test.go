package protocol

import (
	"errors"
	"testing"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/ledger/ledgertest"
	"github.com/lockstep/lockstep/internal/engine/model"
)

func TestAnOrderIsAnsweredAtOnce(t *testing.T) {
	head := ledgertest.Running(ledgertest.Setup(ledger.Listen, false))
	head.Prompt, head.Ordinal = 50, 2
	for name, c := range map[string]struct {
		orders Orders
		order  Order
		id     model.CommandID
		err    error
	}{
		"there is room":         {Orders{}, Order{Seat: 1, Kind: 0}, 1, nil},
		"nothing can be sent":   {Orders{Closed: ErrClosed}, Order{}, 0, ErrClosed},
		"too many wait":         {Orders{Waiting: maxWaitingOrders}, Order{}, 0, ErrBusy},
		"too many bytes wait":   {Orders{WaitingBytes: 8000}, Order{Payload: make([]byte, 200)}, 0, ErrBusy},
		"it is too large":       {Orders{}, Order{Payload: make([]byte, 5000)}, 0, ErrCommandRefused},
		"there is no such seat": {Orders{}, Order{Seat: 3}, 0, ErrCommandRefused},
		"a predecessor sent it": {Orders{}, Order{Seat: -1, Prompt: 50, Ordinal: 2}, 0, nil},
		"it did not get so far": {Orders{}, Order{Seat: -1, Prompt: 50, Ordinal: 3}, 1, nil},
	} {
		c.orders.Head = head
		id, err := c.orders.Add(c.order)
		if id != c.id || !errors.Is(err, c.err) || c.orders.Has(c.order.Seat, c.order.Kind) != (id != 0) {
			t.Errorf("%s: %d, %v, with %d in the batch", name, id, err, len(c.orders.Given))
		}
	}
}

func TestTheOrdersOfOneBatchCountTowardTheLimits(t *testing.T) {
	for _, c := range []struct{ bytes, accepted int }{{0, maxWaitingOrders}, {100, 81}} {
		orders := Orders{Head: ledgertest.Running(ledgertest.Setup(ledger.Listen, false))}
		var err error
		for k := 0; err == nil && k <= maxWaitingOrders; k++ {
			_, err = orders.Add(Order{Payload: make([]byte, c.bytes)})
		}
		if len(orders.Given) != c.accepted || !errors.Is(err, ErrBusy) {
			t.Errorf("it took %d orders of %d bytes, and then gave %v", len(orders.Given), c.bytes, err)
		}
	}
}
