//go:build !js

package e2e

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func openInFirefox(t *testing.T, url string, on screen) *tab {
	t.Helper()
	var created struct{ Context string }
	if err := firefox.session.call("browsingContext.create", object{"type": "tab"}, &created); err != nil {
		t.Fatal(err)
	}
	f := &firefoxTab{id: created.Context}
	p := &tab{t: t, driver: f, close: sync.OnceFunc(func() {
		firefox.session.watch(f.id, nil)
		if err := f.call("browsingContext.close", object{}, nil); err != nil {
			t.Error(err)
		}
	})}
	firefox.session.watch(f.id, p.consoleError)
	t.Cleanup(p.close)
	p.resize(on)
	p.navigate(url)
	return p
}

// A firefoxTab is a driver over WebDriver BiDi.
type firefoxTab struct {
	id      string
	fingers int // that are down
}

func (f *firefoxTab) call(method string, parameters object, result any) error {
	parameters["context"] = f.id
	return firefox.session.call(method, parameters, result)
}

func (f *firefoxTab) navigate(url string) error {
	return f.call("browsingContext.navigate", object{"url": url, "wait": "complete"}, nil)
}

func (f *firefoxTab) reload() error {
	return f.call("browsingContext.reload", object{"wait": "complete"}, nil)
}

func (f *firefoxTab) front() error { return f.call("browsingContext.activate", object{}, nil) }

// resize leaves the pointer a fine one, as Firefox has no way to change that.
func (f *firefoxTab) resize(to screen) error {
	return f.call("browsingContext.setViewport", object{"viewport": object{"width": to.width, "height": to.height}}, nil)
}

func (f *firefoxTab) evaluate(script string) (string, error) {
	var outcome struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := firefox.session.call("script.evaluate", object{"expression": script, "awaitPromise": true, "target": object{"context": f.id}}, &outcome)
	if outcome.ExceptionDetails != nil {
		err = errors.New(outcome.ExceptionDetails.Text)
	}
	return outcome.Result.Value, err
}

func (f *firefoxTab) capture() ([]byte, error) {
	var picture struct{ Data []byte }
	err := f.call("browsingContext.captureScreenshot", object{}, &picture)
	return picture.Data, err
}

func (f *firefoxTab) perform(devices ...object) error {
	return f.call("input.performActions", object{"actions": devices}, nil)
}

func pointer(kind, id string, actions ...object) object {
	return object{"type": "pointer", "id": id, "parameters": object{"pointerType": kind}, "actions": actions}
}

func moveTo(at point) object { return object{"type": "pointerMove", "x": int(at.x), "y": int(at.y)} }

func (f *firefoxTab) mouse(what input.DispatchMouseEventType, button input.MouseButton, at point, shift bool) error {
	if err := f.key("ShiftLeft", shift); err != nil {
		return err
	}
	actions := []object{moveTo(at)}
	if kind := map[input.DispatchMouseEventType]string{chromedp.MousePressed: "pointerDown", chromedp.MouseReleased: "pointerUp"}[what]; kind != "" {
		actions = append(actions, object{"type": kind, "button": map[input.MouseButton]int{input.MouseButtonMiddle: 1, input.MouseButtonRight: 2}[button]})
	}
	return f.perform(pointer("mouse", "mouse", actions...))
}

func (f *firefoxTab) wheel(at point, pixels float64) error {
	scroll := object{"type": "scroll", "x": int(at.x), "y": int(at.y), "deltaX": 0, "deltaY": int(pixels)}
	return f.perform(object{"type": "wheel", "id": "wheel", "actions": []object{scroll}})
}

func (f *firefoxTab) touch(what input.DispatchTouchEventType, fingers []point) error {
	var devices []object
	for i := range max(len(fingers), f.fingers) {
		var actions []object
		switch {
		case i >= len(fingers):
			actions = []object{{"type": "pointerUp", "button": 0}}
		case what == input.DispatchTouchEventTypeTouchStart:
			actions = []object{moveTo(fingers[i]), {"type": "pointerDown", "button": 0}}
		default:
			actions = []object{moveTo(fingers[i])}
		}
		devices = append(devices, pointer("touch", fmt.Sprint("finger ", i), actions...))
	}
	f.fingers = len(fingers)
	return f.perform(devices...)
}

// namedKeys holds WebDriver's values for the keys that type nothing.
var namedKeys = map[string]string{
	"ShiftLeft": "\ue008", "MetaLeft": "\ue03d", "Space": " ",
	"ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015",
}

func (f *firefoxTab) key(code string, down bool) error {
	value, named := namedKeys[code]
	if !named {
		value = strings.ToLower(code[len(code)-1:]) // as in KeyD and Digit1
	}
	return f.press(object{"type": map[bool]string{true: "keyDown", false: "keyUp"}[down], "value": value})
}

func (f *firefoxTab) write(text string) error {
	var actions []object
	for _, c := range strings.NewReplacer("\b", "\ue003", "\r", "\ue006").Replace(text) {
		actions = append(actions, object{"type": "keyDown", "value": string(c)}, object{"type": "keyUp", "value": string(c)})
	}
	return f.press(actions...)
}

func (f *firefoxTab) press(actions ...object) error {
	return f.perform(object{"type": "key", "id": "keyboard", "actions": actions})
}
