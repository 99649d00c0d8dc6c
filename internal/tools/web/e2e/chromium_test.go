//go:build !js

package e2e

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// One browser serves all the tests, since starting it costs more than most do.
var browser struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

func needBrowser(t *testing.T) {
	t.Helper()
	path := findProgram(t, os.Getenv("LOCKSTEP_BROWSER"), "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
	browser.once.Do(func() { startBrowser(path) })
	if browser.err != nil {
		t.Fatalf("start %s: %v", path, browser.err)
	}
}

func startBrowser(path string) {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Headless, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.WSURLReadTimeout(patience),
		// The pages behind the browser's own toolbar cost more CPU than some of ours.
		chromedp.Flag("disable-features", "WebRtcHideLocalIpsWithMdns,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1"),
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

func openTab(t *testing.T, url string, emulate ...chromedp.EmulateViewportOption) *tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(browser.ctx)
	messages := chromedp.Console(ctx)
	var watching sync.WaitGroup
	p := &tab{t: t, driver: chromiumTab{ctx}, ctx: ctx, close: func() {
		cancel()
		watching.Wait()
	}}
	watching.Go(func() {
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == "error") {
				p.consoleError(fmt.Sprint(m))
			}
		}
	})
	t.Cleanup(p.close)
	p.do(chromedp.EmulateViewport(width, height, emulate...), chromedp.Navigate(url))
	return p
}

func openInChromium(t *testing.T, url string, on screen) *tab {
	t.Helper()
	p := openTab(t, "about:blank")
	p.resize(on)
	p.navigate(url)
	return p
}

// do is for what only Chromium can do.
func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.check(chromiumTab{p.ctx}.do(steps...))
}

// A chromiumTab is a driver over the DevTools protocol.
type chromiumTab struct{ ctx context.Context }

func (c chromiumTab) do(steps ...chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	return chromedp.Do(ctx, steps...)
}

func (c chromiumTab) navigate(url string) error { return c.do(chromedp.Navigate(url)) }
func (c chromiumTab) reload() error             { return c.do(chromedp.Reload()) }
func (c chromiumTab) write(text string) error   { return c.do(chromedp.KeyEvent(text)) }

func (c chromiumTab) resize(to screen) error {
	if to.touch {
		return c.do(chromedp.EmulateViewport(to.width, to.height, chromedp.EmulateTouch))
	}
	return c.do(chromedp.EmulateViewport(to.width, to.height))
}

func (c chromiumTab) front() error {
	_, err := chromedp.Call(c.ctx, page.BringToFront, cdp.Empty{})
	return err
}

func (c chromiumTab) evaluate(script string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) capture() ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
}

func (c chromiumTab) mouse(what input.DispatchMouseEventType, button input.MouseButton, at point, shift bool) error {
	event := input.DispatchMouseEventParams{Type: what, X: at.x, Y: at.y, Button: button, ClickCount: 1}
	if shift {
		event.Modifiers = int64(chromedp.ModifierShift)
	}
	if what != chromedp.MouseReleased {
		event.Buttons = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2, input.MouseButtonMiddle: 4}[button]
	}
	_, err := chromedp.Call(c.ctx, input.DispatchMouseEvent, event)
	return err
}

func (c chromiumTab) wheel(at point, pixels float64) error {
	_, err := chromedp.Call(c.ctx, input.DispatchMouseEvent,
		input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, X: at.x, Y: at.y, DeltaX: 0.01, DeltaY: pixels}) // a 0 is left out
	return err
}

func (c chromiumTab) touch(what input.DispatchTouchEventType, fingers []point) error {
	event := input.DispatchTouchEventParams{Type: what, TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.x, Y: at.y, ID: new(float64(i + 1))})
	}
	_, err := chromedp.Call(c.ctx, input.DispatchTouchEvent, event)
	return err
}

func (c chromiumTab) key(code string, down bool) error {
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code}
	if down {
		event.Type = input.DispatchKeyEventTypeRawKeyDown
	}
	_, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, event)
	return err
}
