//go:build !linux && !js

package web

import "os/exec"

func startUnmasked(command *exec.Cmd) error { return command.Start() }
