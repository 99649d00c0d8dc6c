package virtual

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"
)

// Digest, if set, takes in every packet of every network. It holds the
// protocol still while the code under it is rearranged.
var Digest *xxh3.Hasher

func (c *conn) digest(p *packet) {
	if Digest == nil {
		return
	}
	_, _ = Digest.WriteString(c.host.name + ">" + c.other.host.name)
	_, _ = Digest.Write(binary.LittleEndian.AppendUint64([]byte{byte(p.kind)}, uint64(c.host.network.now)))
	_, _ = Digest.Write(p.data)
}
