//go:build !js

package e2e

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is generous because a test passes as soon as it can, and a loaded
// machine renders in software.
const patience = 90 * time.Second

var pictures = flag.String("pictures", "", "a folder in which to keep the screenshots that tests take")

// One browser serves all the tests, since starting it costs more than most do.
var browser struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

func TestMain(m *testing.M) {
	status := m.Run()
	if browser.stop != nil {
		browser.stop()
	}
	os.Exit(status)
}

func needBrowser(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests do not run under -short")
	}
	for _, name := range []string{
		os.Getenv("LOCKSTEP_BROWSER"), "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			browser.once.Do(func() { startBrowser(path) })
			if browser.err != nil {
				t.Fatalf("start %s: %v", path, browser.err)
			}
			return
		}
	}
	t.Skip("no Chromium or Chrome is installed; put one on the PATH or in $LOCKSTEP_BROWSER")
}

func startBrowser(path string) {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Headless, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.WSURLReadTimeout(patience), chromedp.Flag("disable-features", "WebRtcHideLocalIpsWithMdns"),
	}
	for _, flag := range []string{
		"disable-background-networking", "disable-component-update", "disable-sync", "disable-extensions",
		"disable-dev-shm-usage", "enable-unsafe-swiftshader",
		"allow-loopback-in-peer-connection", "use-fake-ui-for-media-stream", // with these, WebRTC offers loopback
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	browser.ctx, browser.stop = ctx, func() {
		stop()
		stopAllocator()
	}
	browser.err = chromedp.Do(ctx)
}

// A tab is one open page. Any error on its console fails the test.
type tab struct {
	t     *testing.T
	ctx   context.Context
	close func()
	shift bool // is held during mouse events
}

// The window is small, as every pixel is drawn by the CPU.
const width, height = 760, 480

func openTab(t *testing.T, url string, emulate ...chromedp.EmulateViewportOption) *tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(browser.ctx)
	messages := chromedp.Console(ctx)
	var watching sync.WaitGroup
	watching.Go(func() {
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error") {
				t.Errorf("console: %v", m)
			}
		}
	})
	p := &tab{t: t, ctx: ctx, close: func() {
		cancel()
		watching.Wait()
	}}
	t.Cleanup(p.close)
	p.do(chromedp.EmulateViewport(width, height, emulate...), chromedp.Navigate(url))
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	p.check(chromedp.Do(ctx, steps...))
}

func (p *tab) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// eval returns the value of an expression as text. In it, $ finds an element.
func (p *tab) eval(format string, args ...any) string {
	p.t.Helper()
	script := "(async ($) => String(await (" + fmt.Sprintf(format, args...) + ")))((selector) => document.querySelector(selector))"
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	p.check(err)
	return value
}

// text returns what an element shows, or "" if it is absent or hidden.
func (p *tab) text(selector string) string {
	p.t.Helper()
	return p.eval("$(%[1]q)?.checkVisibility() ? $(%[1]q).innerText : ''", selector)
}

// until waits for a condition, and shows the page if it does not come.
func (p *tab) until(what string, holds func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %s; the page shows:\n%s", what, p.text("body"))
		}
	}
}

func (p *tab) untilText(selector, part string) {
	p.t.Helper()
	p.until(fmt.Sprintf("%q in %s", part, selector), func() bool { return strings.Contains(p.text(selector), part) })
}

func (p *tab) click(selector string) {
	p.t.Helper()
	at := p.middleOf(selector)
	p.drag(input.MouseButtonLeft, at, at)
}

// middleOf waits until an element is shown and enabled, and scrolls to it.
func (p *tab) middleOf(selector string) (at point) {
	p.t.Helper()
	p.until(selector+" to be usable", func() bool {
		return p.eval("$(%[1]q)?.checkVisibility() && !$(%[1]q).disabled", selector) == "true"
	})
	_, err := fmt.Sscan(p.eval(`($(%[1]q).scrollIntoView({block: "nearest"}),
		((r) => [r.x + r.width / 2, r.y + r.height / 2].join(" "))($(%[1]q).getBoundingClientRect()))`, selector), &at.x, &at.y)
	p.check(err)
	return at
}

// set gives a form control a value, as the user would.
func (p *tab) set(selector, value string) {
	p.t.Helper()
	p.until(selector, func() bool { return p.eval("$(%q) !== null", selector) == "true" })
	p.eval(`($(%[1]q).value = %[2]q, ["input", "change"].map((type) => $(%[1]q).dispatchEvent(new Event(type, {bubbles: true}))))`, selector, value)
}

type point struct{ x, y float64 }

func (p *tab) mouse(what input.DispatchMouseEventType, button input.MouseButton, at point) {
	p.t.Helper()
	event := input.DispatchMouseEventParams{Type: what, X: at.x, Y: at.y, Button: button, ClickCount: 1}
	if p.shift {
		event.Modifiers = int64(chromedp.ModifierShift)
	}
	if what != chromedp.MouseReleased {
		event.Buttons = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2}[button]
	}
	_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, event)
	p.check(err)
}

func (p *tab) drag(button input.MouseButton, from, to point) {
	p.t.Helper()
	p.mouse(chromedp.MousePressed, button, from)
	if from != to {
		p.mouse(chromedp.MouseMoved, button, to)
	}
	p.mouse(chromedp.MouseReleased, button, to)
}

// hold presses a key by its code, and returns the function that releases it.
func (p *tab) hold(code string) (release func()) {
	p.t.Helper()
	send := func(what input.DispatchKeyEventType) {
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: what, Code: code})
		p.check(err)
	}
	send(input.DispatchKeyEventTypeRawKeyDown)
	return func() { send(input.DispatchKeyEventTypeKeyUp) }
}

// swipe puts a finger down and moves it, and returns the function that lifts it.
func (p *tab) swipe(from, to point) (lift func()) {
	p.t.Helper()
	p.touch(input.DispatchTouchEventTypeTouchStart, from)
	p.touch(input.DispatchTouchEventTypeTouchMove, to)
	return func() { p.touch(input.DispatchTouchEventTypeTouchEnd) }
}

// touch sends one event with all the fingers that are down.
func (p *tab) touch(what input.DispatchTouchEventType, fingers ...point) {
	p.t.Helper()
	event := input.DispatchTouchEventParams{Type: what, TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.x, Y: at.y, ID: new(float64(i + 1))})
	}
	_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
	p.check(err)
}

// typeInto clicks a field and types, and leaves the focus there.
func (p *tab) typeInto(selector, text string) {
	p.t.Helper()
	p.click(selector)
	p.do(chromedp.KeyEvent(text))
}

// screenshot also saves the picture under its name, if -pictures names a folder.
func (p *tab) screenshot(name string) image.Image {
	p.t.Helper()
	data, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.check(err)
	if *pictures != "" {
		p.check(os.WriteFile(filepath.Join(*pictures, name+".png"), data, 0o644))
	}
	picture, err := png.Decode(bytes.NewReader(data))
	p.check(err)
	return picture
}

// front shows a tab that another has hidden.
func (p *tab) front() {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, page.BringToFront, cdp.Empty{})
	p.check(err)
}
