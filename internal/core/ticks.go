package core

// A ConfirmedTick is what the hook of [Peer.OnTick] sees, during one call.
type ConfirmedTick struct {
	State   State
	Tick    Tick
	Effects []Effect
	Skipped bool
}

// A tickHook passes each confirmed tick to a function of the program's.
type tickHook struct {
	peer *Peer
	see  func(*ConfirmedTick)

	tick    ConfirmedTick
	reloads int // of the machine, as of the last call
}

func (p *Peer) OnTick(see func(*ConfirmedTick)) {
	p.node.Config().OnTick = nil
	if see == nil {
		return
	}
	h := &tickHook{peer: p, see: see, reloads: p.controls.reloads}
	if !p.recovered || p.clock.begun {
		h.tick.Tick = p.ConfirmedTick()
	}
	p.node.Config().OnTick = h.run
}

func (h *tickHook) run(state State, tick uint32, effects []Effect) (err error) {
	m := h.peer.controls.machine
	m.running = "OnTick"
	defer m.guard(tick, &err)
	t := &h.tick
	t.Skipped = Tick(tick) != t.Tick+1 || m.reloads != h.reloads
	t.State, t.Tick, t.Effects, h.reloads = state, Tick(tick), effects, m.reloads
	h.see(t)
	return nil
}
