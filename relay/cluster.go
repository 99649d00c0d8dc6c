package relay

import "github.com/lockstep/lockstep/relay/internal/directory"

// A Cluster is one relay's connection to the others. Package cluster makes one,
// so that a relay on its own links no NATS.
type Cluster struct {
	directoryHandle //nolint:unused // package directory reaches it by a promoted method
}

type directoryHandle = directory.Handle //nolint:unused // as above

// Close gives up this node's lease. Close the Service first.
func (c *Cluster) Close() error {
	directory.Of(c).Close()
	return nil
}
