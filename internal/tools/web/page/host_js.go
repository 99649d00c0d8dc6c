package page

import (
	"errors"
	"syscall/js"
)

// Host returns the link to the page in which this program runs. The other half
// is worker.js.
func Host() (Link, error) {
	link := &hostLink{page: js.Global().Get("lockstepPage"), messages: make(chan []byte, 1024)}
	if link.page.IsUndefined() {
		return nil, errors.New("this build runs only in the site that the web command writes")
	}
	link.page.Call("listen", js.FuncOf(func(_ js.Value, args []js.Value) any {
		select {
		case link.messages <- []byte(args[0].String()):
		default: // blocking a callback would stop the whole worker
		}
		return nil
	}))
	return link, nil
}

type hostLink struct {
	page     js.Value
	messages chan []byte
}

func (l *hostLink) Messages() <-chan []byte { return l.messages }

func (l *hostLink) SendText(text []byte) { l.page.Call("text", string(text)) }

func (l *hostLink) SendPicture(picture []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(picture))
	js.CopyBytesToJS(bytes, picture)
	l.page.Call("picture", bytes)
}
