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
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// patience is generous because a test passes as soon as it can, and a loaded
// machine renders in software.
const patience = 90 * time.Second

var pictures = flag.String("pictures", "", "a folder in which to keep the screenshots that tests take")

func TestMain(m *testing.M) {
	status := m.Run()
	if browser.stop != nil {
		browser.stop()
	}
	if firefox.session != nil {
		firefox.session.stop()
	}
	os.Exit(status)
}

// findProgram skips the test unless one of the names is that of a program.
func findProgram(t *testing.T, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("browser tests do not run under -short")
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("none of %q is installed", names)
	return ""
}

// An opener opens a page in one of the browsers.
type opener func(t *testing.T, url string, on screen) *tab

// inBothBrowsers runs a story in Chromium and in Firefox.
func inBothBrowsers(t *testing.T, story func(*testing.T, opener)) {
	t.Run("Chromium", func(t *testing.T) {
		needBrowser(t)
		story(t, openInChromium)
	})
	t.Run("Firefox", func(t *testing.T) {
		needFirefox(t)
		story(t, openInFirefox)
	})
}

// A driver is one browser's way to work a tab. The input is real: a page cannot tell it from a person's.
type driver interface {
	navigate(url string) error
	reload() error
	resize(screen) error
	front() error

	// evaluate awaits a promise of a string.
	evaluate(script string) (string, error)
	capture() (png []byte, err error)

	mouse(what input.DispatchMouseEventType, button input.MouseButton, at point, shift bool) error
	wheel(at point, pixels float64) error
	touch(what input.DispatchTouchEventType, fingers []point) error
	key(code string, down bool) error
	write(text string) error
}

// A tab is one open page. Any error on its console fails the test.
type tab struct {
	t       *testing.T
	driver  driver
	ctx     context.Context // only in Chromium
	close   func()
	lenient atomic.Bool // failed connections are expected
	shift   bool        // is held during mouse events
}

// The window is small, as every pixel is drawn by the CPU.
const width, height = 760, 480

// A screen is a window's size, and whether it is a phone's.
type screen struct {
	width, height int64
	touch         bool
}

var (
	smallWindow  = screen{width, height, false}
	tablet       = screen{width, height, true}
	desktop      = screen{1280, 720, false}
	phoneUpright = screen{390, 700, true}
	phoneOnSide  = screen{740, 340, true}
)

// consoleError fails the test, unless the error is of a connection that the test has broken.
func (p *tab) consoleError(text string) {
	if !p.lenient.Load() || !strings.Contains(text, "WebSocket") && !strings.Contains(text, "WebTransport") && !strings.Contains(text, "Failed to establish") {
		p.t.Errorf("console: %s", text)
	}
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
	value, err := p.driver.evaluate(script)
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
	_, err := fmt.Sscan(p.eval(`($(%[1]q).scrollIntoView({block: $(%[1]q).closest("#lobby") ? "center" : "nearest"}),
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

func (p *tab) drag(button input.MouseButton, from, to point) {
	p.t.Helper()
	p.mouse(chromedp.MousePressed, button, from)
	if from != to {
		p.mouse(chromedp.MouseMoved, button, to)
	}
	p.mouse(chromedp.MouseReleased, button, to)
}

// swipe puts a finger down and moves it, and returns the function that lifts it.
func (p *tab) swipe(from, to point) (lift func()) {
	p.t.Helper()
	p.touch(input.DispatchTouchEventTypeTouchStart, from)
	p.touch(input.DispatchTouchEventTypeTouchMove, to)
	return func() { p.touch(input.DispatchTouchEventTypeTouchEnd) }
}

// typeInto clicks a field and types, and leaves the focus there.
func (p *tab) typeInto(selector, text string) {
	p.t.Helper()
	p.click(selector)
	p.check(p.driver.write(text))
}

// screenshot also saves the picture under its name, if -pictures names a folder.
func (p *tab) screenshot(name string) image.Image {
	p.t.Helper()
	data, err := p.driver.capture()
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
	p.check(p.driver.front())
}

func (p *tab) navigate(url string) {
	p.t.Helper()
	p.check(p.driver.navigate(url))
}

func (p *tab) reload() {
	p.t.Helper()
	p.check(p.driver.reload())
}

func (p *tab) resize(to screen) {
	p.t.Helper()
	p.check(p.driver.resize(to))
}

func (p *tab) mouse(what input.DispatchMouseEventType, button input.MouseButton, at point) {
	p.t.Helper()
	p.check(p.driver.mouse(what, button, at, p.shift))
}

// hold presses a key by its code, and returns the function that releases it.
func (p *tab) hold(code string) (release func()) {
	p.t.Helper()
	p.check(p.driver.key(code, true))
	return func() { p.check(p.driver.key(code, false)) }
}

// touch sends one event with all the fingers that are down.
func (p *tab) touch(what input.DispatchTouchEventType, fingers ...point) {
	p.t.Helper()
	p.check(p.driver.touch(what, fingers))
}

// tap touches an element. Firefox makes no click of a driven touch, so there it uses the mouse.
func (p *tab) tap(selector string) {
	p.t.Helper()
	if p.ctx == nil {
		p.click(selector)
		return
	}
	p.touch(input.DispatchTouchEventTypeTouchStart, p.middleOf(selector))
	p.touch(input.DispatchTouchEventTypeTouchEnd)
}
