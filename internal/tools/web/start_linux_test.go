package web

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestABrowserInheritsNoBlockedSignal(t *testing.T) {
	runtime.LockOSThread() // and never unlocked, so that the thread ends with the test
	var blocked unix.Sigset_t
	blocked.Val[0] = 1 << (unix.SIGTERM - 1)
	if err := unix.PthreadSigmask(unix.SIG_BLOCK, &blocked, nil); err != nil {
		t.Fatal(err)
	}
	var status strings.Builder
	command := exec.Command("cat", "/proc/self/status")
	command.Stdout = &status
	if err := startUnmasked(command); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); err != nil || !strings.Contains(status.String(), "SigBlk:\t0000000000000000\n") {
		t.Errorf("got %v, and the status\n%s", err, &status)
	}
}
