package endpoint

import "testing"

func TestGateBoundsAllAddressesTogether(t *testing.T) {
	gate := newGate(1)
	gate.total = 2
	leave, _ := gate.Enter("a")
	if _, err := gate.Enter("b"); err != nil {
		t.Fatal(err)
	}
	if _, err := gate.Enter("c"); err == nil {
		t.Error("a third got in")
	}
	leave()
	leave()
	if gate.count != 1 || len(gate.byClient) != 1 {
		t.Errorf("after one left, the gate counts %d: %v", gate.count, gate.byClient)
	}
}
