package member

import (
	"encoding/binary"
	"strings"

	"github.com/lockstep/lockstep/internal/engine/wire"
)

// Forgeries are what a modified client may do to its keyframes while it reports the right hashes.
var Forgeries = map[string]func(*donation){
	"garbage": func(d *donation) { d.packed = []byte("garbage") },
	"another state": func(d *donation) {
		d.packed, d.head.Hash, d.head.Base = wire.Pack(binary.LittleEndian.AppendUint64(nil, 999), nil), 999, 0
		d.head.Hashes[len(d.head.Hashes)-1] = 999
	},
	"another ledger": func(d *donation) {
		d.snapshot.ledger.Tick += 7
		d.head.Ledger = d.snapshot.ledger.Encode()
	},
	"a swollen head": func(d *donation) { d.head.Build = strings.Repeat("x", 900<<10) },
}

// Forge alters the keyframe that the member is making, if it is making one.
func (m *Member) Forge(forge func(*donation)) {
	if made := m.donor.donations; len(made) > 0 && len(made[len(made)-1].head.Hashes) > 0 {
		forge(made[len(made)-1])
	}
}

// LoseState has the member give up its state and ask for another.
func (m *Member) LoseState() {
	m.confirmed.markStale()
	m.loader.ask(false)
}
