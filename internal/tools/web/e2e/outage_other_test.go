//go:build !unix && !js

package e2e

import "testing"

func testRelayStops(t *testing.T, _ opener, _ string) {
	t.Skip("it needs a signal that freezes a process")
}
