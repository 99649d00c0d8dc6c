package web

import (
	"os/exec"
	"runtime"

	"golang.org/x/sys/unix"
)

// startUnmasked starts a program with no signal blocked. It would inherit the mask of the thread, which
// in the C library blocks even SIGTERM.
func startUnmasked(command *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var none, before unix.Sigset_t
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &none, &before); err != nil {
		return err
	}
	defer unix.PthreadSigmask(unix.SIG_SETMASK, &before, nil) //nolint:errcheck // the same call has just worked
	return command.Start()
}
