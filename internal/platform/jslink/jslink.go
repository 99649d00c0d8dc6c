//go:build js

// Package jslink gives the browser's asynchronous APIs a blocking form.
package jslink

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"syscall/js"
)

var uint8Array = js.Global().Get("Uint8Array")

// Ignore is a promise handler that keeps an expected rejection off the console.
var Ignore = js.FuncOf(func(js.Value, []js.Value) any { return nil })

// Try calls f and returns the JavaScript exception that it throws, if any.
func Try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = describe(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

func describe(thrown js.Value) error {
	return errors.New(js.Global().Call("String", thrown).String())
}

// Await waits for a promise. It must not be called from a JavaScript callback.
func Await(ctx context.Context, promise js.Value) (js.Value, error) {
	var (
		value           js.Value
		err             error
		resolve, reject js.Func
		settled         = make(chan struct{})
	)
	settle := func(record func(js.Value)) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			record(args[0])
			resolve.Release()
			reject.Release()
			close(settled)
			return nil
		})
	}
	resolve = settle(func(result js.Value) { value = result })
	reject = settle(func(thrown js.Value) { err = describe(thrown) })
	promise.Call("then", resolve, reject)
	select {
	case <-settled:
		return value, err
	case <-ctx.Done():
		return js.Undefined(), ctx.Err()
	}
}

// Bytes copies p into a new Uint8Array.
func Bytes(p []byte) js.Value {
	array := uint8Array.New(len(p))
	js.CopyBytesToJS(array, p)
	return array
}

// Copy copies a Uint8Array into buffer, growing it as needed.
func Copy(buffer []byte, array js.Value) []byte {
	buffer = slices.Grow(buffer[:0], array.Length())[:array.Length()]
	js.CopyBytesToGo(buffer, array)
	return buffer
}

// Handlers are the event handlers set on one object.
type Handlers struct {
	Target   js.Value
	releases []func()
}

// On sets the handler of an event. The handler must not block.
func (h *Handlers) On(event string, handle func(event js.Value)) {
	handler := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	h.Target.Set("on"+event, handler)
	h.releases = append(h.releases, func() {
		h.Target.Set("on"+event, js.Null())
		handler.Release()
	})
}

// Release removes the handlers.
func (h *Handlers) Release() {
	for _, release := range h.releases {
		release()
	}
	h.releases = nil
}

// A Duplex is an object with a readable and a writable stream of bytes.
type Duplex struct {
	reader, writer js.Value
	buffer         []byte
}

// NewDuplex locks the two streams.
func NewDuplex(readable, writable js.Value) *Duplex {
	return &Duplex{reader: readable.Call("getReader"), writer: writable.Call("getWriter")}
}

// Send writes one chunk.
func (d *Duplex) Send(p []byte) error {
	_, err := Await(context.Background(), d.writer.Call("write", Bytes(p)))
	return err
}

// Receive reads one chunk, which is valid until the next call.
func (d *Duplex) Receive() ([]byte, error) {
	result, err := Await(context.Background(), d.reader.Call("read"))
	if err != nil {
		return nil, fmt.Errorf("reading: %w", err)
	}
	if result.Get("done").Bool() {
		return nil, io.EOF
	}
	d.buffer = Copy(d.buffer, result.Get("value"))
	return d.buffer, nil
}
