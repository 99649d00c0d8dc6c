package ledger

// A run of frames or entries is coded as changes from the one before:
//
//	0                                  the same inputs, and nothing else
//	1 0    inputs                      new inputs
//	1 1 0  seats inputs commands controls
//	1 1 1                              the end of the run
//
// Inputs are, for each seat in the set, a flag for "changed" and then a flag
// and a new value for each byte. Players hold keys for many ticks, so repeating
// an unacknowledged frame mostly costs one bit.

import (
	"bytes"
	"errors"

	"github.com/lockstep/lockstep/internal/engine/wire"
)

const (
	maxFrameCommands = 1 << 13
	maxFrameControls = 256
)

// A Form says what a coded frame may hold.
type Form uint8

const (
	// Plain is a member's entry: inputs and inline commands.
	Plain Form = iota
	// Linked adds controls, and blocks by reference.
	Linked
	// Whole has the blocks' payloads too.
	Whole
)

// Write codes f as a change from previous.
func (f *Frame) Write(w *wire.Writer, s *Setup, previous *Frame, form Form) {
	if f.Seats == previous.Seats && len(f.Commands) == 0 && len(f.Controls) == 0 {
		if w.Flag(!bytes.Equal(f.Inputs, previous.Inputs)) {
			w.Flag(false)
			f.writeInputs(w, s, previous)
		}
		return
	}
	w.Bits(0b011, 3)
	if w.Flag(f.Seats != previous.Seats) {
		w.Bits(uint32(f.Seats), uint(s.Seats))
	}
	f.writeInputs(w, s, previous)
	w.Count(uint32(len(f.Commands)))
	for i := range f.Commands {
		f.Commands[i].write(w, s, form)
	}
	w.Count(uint32(len(f.Controls)))
	for i := range f.Controls {
		f.Controls[i].write(w)
	}
}

// EndRun ends a run of frames.
func EndRun(w *wire.Writer) { w.Bits(0b111, 3) }

func (f *Frame) writeInputs(w *wire.Writer, s *Setup, previous *Frame) {
	several := f.Seats.Len() > 1
	for seat := range f.Seats.All() {
		now, before := s.Input(f.Inputs, seat), s.Input(previous.Inputs, seat)
		if several && !w.Flag(!bytes.Equal(now, before)) {
			continue
		}
		for i, b := range now {
			if w.Flag(b != before[i]) {
				w.Bits(uint32(b), 8)
			}
		}
	}
}

// Read replaces f with the frame that follows it in a run. It returns false at
// the end of the run, or if r has failed.
func (f *Frame) Read(r *wire.Reader, s *Setup, form Form) bool {
	f.Commands, f.Controls = f.Commands[:0], nil
	switch {
	case !r.Flag():
	case !r.Flag():
		f.readInputs(r, s)
	case r.Flag():
		return false
	default:
		f.readAll(r, s, form)
	}
	return !r.Failed()
}

func (f *Frame) readAll(r *wire.Reader, s *Setup, form Form) {
	if r.Flag() {
		f.Seats = SeatSet(r.Bits(uint(s.Seats)))
		for seat := range (s.AllSeats() &^ f.Seats).All() {
			clear(s.Input(f.Inputs, seat))
		}
	}
	f.readInputs(r, s)
	for n := r.Count(maxFrameCommands); n > 0 && !r.Failed(); n-- {
		f.Commands = append(f.Commands, Command{})
		f.Commands[len(f.Commands)-1].read(r, s, form)
	}
	controls := r.Count(maxFrameControls)
	if form == Plain && controls > 0 {
		r.Fail()
	}
	for ; controls > 0 && !r.Failed(); controls-- {
		f.Controls = append(f.Controls, readControl(r))
	}
}

func (f *Frame) readInputs(r *wire.Reader, s *Setup) {
	several := f.Seats.Len() > 1
	for seat := range f.Seats.All() {
		if several && !r.Flag() {
			continue
		}
		input := s.Input(f.Inputs, seat)
		for i := range input {
			if r.Flag() {
				input[i] = byte(r.Bits(8))
			}
		}
	}
}

func (c *Command) write(w *wire.Writer, s *Setup, form Form) {
	w.Count(uint32(s.ServerID() - c.Member))
	if w.Flag(int(c.Seat) != int(c.Member)) {
		w.Count(uint32(c.Seat + 1))
	}
	w.Count(uint32(c.Kind))
	w.Bits(uint32(c.Number), NumberBits)
	w.Count(uint32(c.Defer))
	w.Count(uint32(c.Ordinal))
	if c.Ordinal > 0 {
		w.Bits(uint32(c.Prompt), PromptBits)
	}
	if w.Flag(c.Block) {
		w.Count(uint32(c.Refusal))
		w.Count(c.Ref.Epoch)
		w.Count(c.Ref.Number)
	}
	if !c.Block || form == Whole {
		w.Blob(c.Payload())
	}
}

func (c *Command) read(r *wire.Reader, s *Setup, form Form) {
	c.Member = s.ServerID() - MemberID(r.Count(uint32(s.ServerID())))
	c.Seat = int8(c.Member)
	if r.Flag() {
		c.Seat = int8(r.Count(uint32(s.Seats))) - 1
	}
	if c.Seat >= int8(s.Seats) {
		r.Fail() // a server has no seat of its own
	}
	c.Kind = uint8(r.Count(255))
	c.Number = uint16(r.Bits(NumberBits))
	c.Defer = uint16(r.Count(MaxDeferTicks))
	c.Ordinal = uint16(r.Count(1<<16 - 1))
	if c.Ordinal > 0 {
		c.Prompt = uint16(r.Bits(PromptBits))
	}
	c.Block = r.Flag()
	if !c.Block {
		r.Fill(c.Reserve(r.BlobLen(MaxInlineBytes)))
		return
	}
	c.Refusal = Refusal(r.Count(uint32(refusals - 1)))
	c.Ref = Ref{r.Count(1<<32 - 1), r.Count(1<<32 - 1)}
	switch form {
	case Plain:
		r.Fail()
	case Whole:
		r.Fill(c.Reserve(r.BlobLen(s.MaxBlockBytes())))
	}
}

// MaxBlockBytes returns the largest size of a packed payload.
func (s *Setup) MaxBlockBytes() int { return int(s.CommandBytes) + 16 }

func (c *Control) write(w *wire.Writer) {
	w.Count(uint32(c.Kind))
	w.Bits(uint32(c.Member), 8)
	w.Count(c.Value)
	w.Blob([]byte(c.Text))
	if c.Kind == Admit {
		w.Blob([]byte(c.Profile.Name))
		w.Blob([]byte(c.Profile.Address))
		w.Bits(uint32(c.Profile.Process), 32)
		w.Bits(uint32(c.Profile.Process>>32), 32)
		w.Blob(append(c.Profile.SeatKey[:], c.Profile.PlayerKey[:]...))
	}
}

func readControl(r *wire.Reader) Control {
	text := func(limit int) string {
		p := make([]byte, r.BlobLen(limit))
		r.Fill(p)
		return string(p)
	}
	c := Control{Kind: ControlKind(r.Count(uint32(controlKinds - 1))), Member: MemberID(r.Bits(8)), Value: r.Count(1<<32 - 1), Text: text(MaxTextBytes)}
	if c.Kind == Admit {
		c.Profile.Name, c.Profile.Address = text(MaxNameBytes), text(MaxTextBytes)
		c.Profile.Process = uint64(r.Bits(32)) | uint64(r.Bits(32))<<32
		keys := text(2 * len(Key{}))
		copy(c.Profile.PlayerKey[:], keys[copy(c.Profile.SeatKey[:], keys):])
	}
	return c
}

// A Coder codes frames that stand alone, as recordings hold them: each is a
// Whole change from a neutral frame.
type Coder struct {
	w       wire.Writer
	neutral Frame
}

// Encode returns the bytes of f, which are valid until the next call.
func (c *Coder) Encode(s *Setup, f *Frame) []byte {
	c.neutral.Clear(s, s.AllSeats())
	c.w.Reset()
	f.Write(&c.w, s, &c.neutral, Whole)
	return c.w.Finish()
}

// DecodeFrame reverses Coder.Encode.
func DecodeFrame(s *Setup, data []byte, f *Frame) error {
	r := wire.NewReader(data)
	f.Clear(s, s.AllSeats())
	if !f.Read(&r, s, Whole) || r.Remaining() > 0 {
		return errors.New("a frame of the log is damaged")
	}
	return nil
}
