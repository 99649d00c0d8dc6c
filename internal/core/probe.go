package core

// A Part is one kind of work that a peer does with its game.
type Part uint8

// The parts that a [Probe] tells apart.
const (
	PartStep Part = iota
	PartSaving
	PartHashing
	PartBots
	PartDirector
	PartDraw
	PartCount
)

// A Probe times what one peer or simulation does. Calls come one at a time, and do not nest.
type Probe interface {
	// End follows each Begin and BeginStep, even after a panic.
	BeginStep(s State, tick Tick)
	Begin(Part)
	End()

	// Copy and Hash do the work of the plan's Copy and HashFields.
	Copy(dst, src State)
	Hash(s State, fields []uint64) uint64
}

// SetProbe starts timing a peer, or with nil stops.
func SetProbe(p *Peer, probe Probe) { p.controls.probe = probe }
