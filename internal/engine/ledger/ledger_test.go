package ledger

import (
	"bytes"
	"slices"
	"testing"
	"time"
)

const player, server = 0, 1 // kinds

func testSetup() *Setup {
	return &Setup{
		Seats: 3, Players: 3, InputBytes: 2, TickRate: 30, MinTickRate: 10, MaxTickRate: 60, HashEvery: 1,
		Kinds:     []Kind{{Name: "player"}, {Name: "server", ServerOnly: true}},
		WaitLimit: time.Second, RejoinWindow: time.Minute, PauseBudget: time.Second,
		CommandsPerTick: 16, PendingCommands: 100, PendingPerSeat: 60, CommandBytes: 100, PendingBytes: 1000,
	}
}

// A table is a started match, to which a test deals frames.
type table struct {
	*Ledger
	turn Turn
}

func newTable() *table {
	t := &table{Ledger: New(testSetup())}
	t.deal(Opening(t.Setup))
	return t
}

func (t *table) deal(controls []Control, commands ...Command) {
	var f Frame
	f.Clear(t.Setup, t.Setup.AllSeats())
	f.Controls, f.Commands = controls, commands
	t.Apply(&f, &t.turn)
}

// burst returns a member's next n commands.
func (t *table) burst(h Header, size, n int) (commands []Command) {
	for i := range uint32(n) {
		c := Command{Header: h}
		c.Number = Low(t.Next[h.Member] + i)
		c.Reserve(size)
		commands = append(commands, c)
	}
	return commands
}

func (t *table) refused(why Refusal) (n int) {
	for _, o := range t.turn.Outcomes {
		if o.Refusal == why {
			n++
		}
	}
	return n
}

func TestTheGateDeniesWhatIsNotListed(t *testing.T) {
	for _, c := range []struct {
		header Header
		size   int
		want   Refusal
	}{
		{Header{Kind: 2}, 0, Unlisted},
		{Header{Kind: endBuiltin}, 0, Unlisted},
		{Header{Kind: server}, 0, ServerOnly},
		{Header{Kind: server, Seat: NoSeat}, 0, ServerOnly},
		{Header{Kind: End}, 4, ServerOnly},
		{Header{Kind: Pause}, 3, Undecodable},
		{Header{Ordinal: 1}, 0, ServerOnly},
		{Header{Seat: 1}, 0, NotItsSeat},
		{Header{}, 101, TooLarge},
	} {
		m := newTable()
		m.deal(nil, m.burst(c.header, c.size, 1)...)
		if m.refused(c.want) != 1 || len(m.turn.Run) != 0 {
			t.Errorf("%+v: want %v, got %+v", c.header, c.want, m.turn.Outcomes)
		}
	}
}

func TestAFloodIsHeldToItsShareAndSixteenPerTick(t *testing.T) {
	m := newTable()
	m.deal(nil, slices.Concat(m.burst(Header{}, 0, 70), m.burst(Header{Member: 1, Seat: 1}, 0, 50))...)
	if len(m.turn.Run) != 32 || m.refused(ShareFull) != 10 || m.refused(QueueFull) != 10 || len(m.Queue) != 68 {
		t.Errorf("%d ran, %d wait, and %+v were refused", len(m.turn.Run), len(m.Queue), m.turn.Outcomes)
	}
	m = newTable()
	m.deal(nil, m.burst(Header{Defer: 5}, 100, 12)...)
	if m.refused(ShareFull) != 2 {
		t.Errorf("of 1,200 pending bytes, %+v were refused", m.turn.Outcomes)
	}
}

func TestARepeatedOrEarlyCommandDoesNotRun(t *testing.T) {
	m := newTable()
	c := m.burst(Header{}, 0, 3)
	m.deal(nil, c[0], c[0], c[2], c[1], c[0])
	if len(m.turn.Run) != 2 || m.turn.Run[1].Serial != 1 {
		t.Errorf("%+v ran", m.turn.Run)
	}
}

func TestAQuarantinedSeatIsNeutralAndItsCommandsAreHeldThenRefused(t *testing.T) {
	for _, repaired := range []bool{true, false} {
		m := newTable()
		m.deal([]Control{{Kind: Quarantine, Value: 1}}, m.burst(Header{}, 0, 1)...)
		m.Apply(&Frame{Inputs: []byte{1, 2, 3, 4, 5, 6}}, &m.turn)
		if !bytes.Equal(m.turn.Inputs, []byte{0, 0, 3, 4, 5, 6}) || len(m.turn.Run) != 0 || len(m.Queue) != 1 {
			t.Fatalf("inputs %v, with %d commands run", m.turn.Inputs, len(m.turn.Run))
		}
		if repaired {
			m.deal([]Control{{Kind: Quarantine}})
		}
		for len(m.Queue) > 0 {
			m.deal(nil)
		}
		if repaired && len(m.turn.Run) != 1 || !repaired && (m.refused(OutOfSync) != 1 || m.Tick < 90) {
			t.Errorf("repaired %v: on tick %d, %+v", repaired, m.Tick, m.turn)
		}
	}
}

func TestOneOfAPairCannotVoteOutTheOther(t *testing.T) {
	m := newTable()
	m.deal([]Control{{Kind: Remove, Member: 2}})
	vote := m.burst(Header{Kind: VoteFor}, 4, 1)
	vote[0].Payload()[0] = 1
	m.deal(nil, vote...)
	if !m.Members[1].In() || m.turn.Notices[1].Kind != VoteFailed {
		t.Errorf("%+v", m.turn.Notices)
	}
}

func TestCommonFindsWhereTwoLogsPart(t *testing.T) {
	log := func(head Index, epochs ...Epoch) *Ledger {
		return &Ledger{Index: head, Roster: &Roster{Epochs: epochs}}
	}
	for _, c := range []struct {
		a, b *Ledger
		want Index
	}{
		{log(9, Epoch{1, 1}), log(5, Epoch{1, 1}), 5},
		{log(9, Epoch{1, 1}), log(20, Epoch{1, 1}, Epoch{2, 7}), 6},
		{log(9, Epoch{1, 1}, Epoch{2, 4}), log(20, Epoch{1, 1}, Epoch{3, 7}), 3},
		{log(9, Epoch{1, 1}), log(900, Epoch{70, 800}), 0},
	} {
		if got := Common(c.a, c.b); got != c.want || Common(c.b, c.a) != c.want {
			t.Errorf("%v and %v part after %d, not %d", c.a.Epochs, c.b.Epochs, got, c.want)
		}
	}
}

// FuzzFrame holds any frame that decodes to surviving Apply and a round trip.
func FuzzFrame(f *testing.F) {
	m := newTable()
	var coder Coder
	frame := Frame{Seats: 7, Inputs: []byte{1, 0, 0, 0, 9, 9}, Controls: Opening(m.Setup)}
	frame.Commands = slices.Concat(m.burst(Header{Kind: Kick, Seat: NoSeat, Member: 3}, 4, 1), m.burst(Header{Block: true, Defer: 3}, 40, 2))
	f.Add(bytes.Clone(coder.Encode(m.Setup, &frame)))
	f.Fuzz(func(t *testing.T, data []byte) {
		m := newTable()
		var first, second Frame
		if DecodeFrame(m.Setup, data, &first) != nil {
			return
		}
		if err := DecodeFrame(m.Setup, new(Coder).Encode(m.Setup, &first), &second); err != nil || !first.Equal(&second) {
			t.Fatalf("%+v came back as %+v: %v", first, second, err)
		}
		for range 3 {
			m.Apply(&first, &m.turn)
		}
		if _, err := Decode(m.Setup, m.Encode()); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzLedger(f *testing.F) {
	m := newTable()
	m.deal(nil, m.burst(Header{Defer: 2}, 30, 2)...)
	f.Add(m.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := Decode(testSetup(), data)
		if err != nil {
			return
		}
		m := table{Ledger: l}
		for range 3 {
			m.deal(nil, m.burst(Header{Kind: Resume}, 4, 1)...)
		}
		if m.Period() <= 0 {
			t.Fatal("a ledger that decoded has no period")
		}
	})
}

func FuzzSetup(f *testing.F) {
	f.Add(testSetup().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := DecodeSetup(data); err == nil {
			m := table{Ledger: New(s)}
			m.deal(Opening(s))
			if !m.turn.Stepped {
				t.Fatal("a setup that decoded does not start")
			}
		}
	})
}
