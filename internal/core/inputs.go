package core

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// A variable is one value of a type that is known only at run time.
type variable struct {
	reflect.Value
	pointer any
}

func newVariable(plan *codec.Plan) variable {
	pointer := plan.New()
	return variable{reflect.ValueOf(pointer).Elem(), pointer}
}

// assign copies what source points to.
func (v variable) assign(source any) { v.Set(reflect.ValueOf(source).Elem()) }

// An inputCodec turns the inputs of a log into the game's type.
type inputCodec struct {
	*codec.Plan
	typ    reflect.Type
	size   int
	layout []codec.Scalar

	setup *ledger.Setup
	other bool // the log was made with another input type

	coded   []byte        // the inputs that decoded holds
	decoded reflect.Value // a slice
	handed  reflect.Value // a copy of it, which a step may write to
	scratch variable

	decodedMemory, handedMemory []byte
}

func newInputCodec(t reflect.Type) (c inputCodec, err error) {
	c.Plan, err = codec.Of(t)
	if err != nil {
		return c, err
	}
	size, fixed := c.FixedSize()
	if !fixed {
		return c, fmt.Errorf("input type %v has no fixed size; send slices, strings and maps as commands", t)
	}
	c.typ, c.size, c.scratch = t, size, newVariable(c.Plan)
	c.layout, err = codec.Scalars(c.Schema(), size)
	if err != nil {
		return c, fmt.Errorf("input type %v: %w", t, err)
	}
	return c, nil
}

// bind matches the fields of the log's input to the game's by name.
func (c *inputCodec) bind(s *ledger.Setup) error {
	c.setup, c.other = s, !bytes.Equal(s.InputSchema, c.Schema())
	if c.other && s.Identity.Input == c.Fingerprint() || !c.other && int(s.InputBytes) != c.size {
		return errors.New("the setup's input schema does not fit its input")
	}
	if c.other {
		if _, err := c.Migrate(s.InputSchema, make([]byte, s.InputBytes), c.New()); err != nil {
			return fmt.Errorf("the log's input: %w", err)
		}
	}
	seats, slice := int(s.Seats), reflect.SliceOf(c.typ)
	c.coded, c.decoded, c.handed = make([]byte, s.Width()), reflect.MakeSlice(slice, seats, seats), reflect.MakeSlice(slice, seats, seats)
	c.decodedMemory, c.handedMemory = memoryOf(c.decoded), memoryOf(c.handed)
	return nil
}

// hand fills the slice that a step is given with the inputs of all seats.
func (c *inputCodec) hand(inputs []byte) {
	if !bytes.Equal(inputs, c.coded) {
		for seat := range c.decoded.Len() {
			c.decodeOne(c.setup.Input(inputs, seat), c.decoded.Index(seat).Addr().Interface())
		}
		copy(c.coded, inputs)
	}
	if !bytes.Equal(c.handedMemory, c.decodedMemory) { // which is far cheaper than the copy
		reflect.Copy(c.handed, c.decoded)
	}
}

func memoryOf(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), slice.Len()*int(slice.Type().Elem().Size()))
}

// decodeOne makes an input that does not decode neutral, alike on every peer.
func (c *inputCodec) decodeOne(coded []byte, input any) {
	var err error
	if c.other {
		c.Clear(input)
		_, err = c.Migrate(c.setup.InputSchema, coded, input)
	} else {
		err = c.Decode(coded, input)
	}
	if err != nil {
		c.Clear(input)
	}
}

// latest returns a copy of each input that was last handed out.
func (c *inputCodec) latest() []any {
	inputs := make([]any, c.decoded.Len())
	for seat := range inputs {
		inputs[seat] = c.decoded.Index(seat).Interface()
	}
	return inputs
}
