//go:build !js

package web

import (
	"bytes"
	"io/fs"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
)

func TestThePagesScriptRestoresAnAbridgedModule(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	// Every phrase meets numbers of every length, padded and overlong ones, and the module's end.
	random := rand.New(rand.NewPCG(1, 2))
	var module []byte
	for range 20_000 {
		module = append(module, phrases[random.IntN(len(phrases))].text...)
		for range random.IntN(7) {
			module = append(module, []byte{0, 0x7f, 0x80, 0xff, byte(random.Uint32())}[random.IntN(5)])
		}
	}
	module = append(module, phrases[0].text+"\x80"...)

	const run = `
		import { readFileSync } from "node:fs";
		process.stdout.write(unabridge(new Uint8Array(readFileSync(0)).buffer));`
	script := nettest.Must(fs.ReadFile(assets(), "unabridge.js"))
	node := exec.CommandContext(t.Context(), "node", "--input-type=module", "--eval", string(script)+run)
	abridged := abridge(module)
	node.Stdin, node.Stderr = bytes.NewReader(abridged), t.Output()
	if restored := nettest.Must(node.Output()); !bytes.Equal(restored, module) || len(abridged) >= len(module) {
		t.Errorf("%d bytes became %d, and then %d that may differ", len(module), len(abridged), len(restored))
	}
}
