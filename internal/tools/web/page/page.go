// Package page is the link between Go and one open page of the browser client,
// whether Go runs in a native process or in the page itself.
package page

import (
	"context"
	"fmt"
)

// A Link carries messages to and from a page. One goroutine at a time sends.
type Link interface {
	// Messages delivers the page's JSON messages, and is closed when it goes.
	Messages() <-chan []byte

	// SendText and SendPicture copy their argument. Once the page has gone
	// they do nothing.
	SendText(text []byte)
	SendPicture(picture []byte)
}

// Send sends a message as JSON.
func Send(link Link, message any) { link.SendText(AppendJSON(nil, message)) }

// Decode reads one of the page's messages.
func Decode[M any](text []byte) (M, error) {
	var message M
	if err := unmarshal(text, &message); err != nil {
		return message, fmt.Errorf("bad message from the page: %w", err)
	}
	return message, nil
}

// Receive waits for the page's next message. It returns nil if the page goes or
// ctx ends first.
func Receive[M any](ctx context.Context, link Link) (*M, error) {
	select {
	case <-ctx.Done():
	case text, open := <-link.Messages():
		if open {
			message, err := Decode[M](text)
			if err != nil {
				return nil, err
			}
			return &message, nil
		}
	}
	return nil, nil
}

// Fail tells the page why its session has ended.
func Fail(link Link, err error) { Send(link, struct{ Error string }{err.Error()}) }
