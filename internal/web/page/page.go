// Package page is the link between Go and one open page of the browser client,
// whether Go runs in a native process or in the page itself.
package page

import (
	"encoding/json"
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
func Send(link Link, message any) error {
	text, err := json.Marshal(message)
	if err != nil {
		return fmt.Errorf("encode a message for the page: %w", err)
	}
	link.SendText(text)
	return nil
}

// Decode reads one of the page's messages.
func Decode[M any](text []byte) (M, error) {
	var message M
	if err := json.Unmarshal(text, &message); err != nil {
		return message, fmt.Errorf("bad message from the page: %w", err)
	}
	return message, nil
}

// Fail tells the page why its session has ended.
func Fail(link Link, err error) {
	_ = Send(link, struct{ Error string }{err.Error()}) // a string always encodes
}
