package nav

// An Editor is the authority's own copy of a grid, for edits that come from
// outside the simulation, such as a level editor or another engine. It remembers
// what it has sent, so a change goes out once, however long it takes to arrive.
//
// Keep it in the director's memory, not in the state. The zero value is ready.
type Editor struct {
	edited, sent Grid
	change       Change
	started      bool
}

// Grid returns the copy, to edit or to replace. The first call clones current.
// The copy does not follow edits that the simulation makes later: a delta leaves
// those in place, and a whole grid overwrites them.
func (e *Editor) Grid(current *Grid) *Grid {
	if !e.started {
		e.Reset(current)
	}
	return &e.edited
}

// Reset makes the copy equal to current, and forgets any unsent edits. Use it to
// take in what the simulation or another authority has changed.
func (e *Editor) Reset(current *Grid) {
	e.sent.copyFrom(current)
	e.edited.copyFrom(current)
	e.started = true
}

// Flush passes a *[Change] with all unsent edits to send, which is usually the
// director's Send method, and must not keep it. With none it does nothing, in
// constant time, so call it on every tick. If send fails, the edits stay unsent.
func (e *Editor) Flush(encoding Encoding, send func(command any) error) error {
	if e.edited.Checksum() == e.sent.Checksum() {
		return nil
	}
	if err := checkSize(e.edited.Width(), e.edited.Height()); err != nil {
		return err
	}
	e.change.set(&e.sent, &e.edited, encoding)
	if err := send(&e.change); err != nil {
		return err
	}
	e.sent.copyFrom(&e.edited)
	return nil
}
