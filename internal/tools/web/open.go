//go:build !js

package web

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
)

// Open asks the desktop to show a URL in the user's browser, or in the program
// that $BROWSER names. It does not wait for the browser.
func Open(url string) error {
	var command *exec.Cmd
	switch browser := os.Getenv("BROWSER"); {
	case browser != "":
		command = exec.Command(browser, url)
	case runtime.GOOS == "darwin":
		command = exec.Command("open", url)
	case runtime.GOOS == "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	case os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "":
		// xdg-open would start a text browser in the user's terminal.
		return errors.New("there is no desktop")
	default:
		command = exec.Command("xdg-open", url)
	}
	if err := startUnmasked(command); err != nil {
		return err
	}
	go command.Wait() //nolint:errcheck // only reaps the process
	return nil
}
