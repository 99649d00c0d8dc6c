package endpoint

import (
	"fmt"
	"sync"

	"github.com/lockstep/lockstep/internal/platform/reach"
)

const (
	defaultPerAddress = 1024
	leastTotal        = 16384
)

// A Gate bounds the connections that a listener holds and has not yet handed to
// its owner, whose own limits cannot see them.
type Gate struct {
	perAddress, total int

	mu       sync.Mutex
	count    int
	byClient map[string]int
}

func newGate(perAddress int) *Gate {
	if perAddress <= 0 {
		perAddress = defaultPerAddress
	}
	return &Gate{perAddress: perAddress, total: max(leastTotal, 2*perAddress), byClient: map[string]int{}}
}

// Enter counts a connection until the first call of leave, unless it is one too many.
func (g *Gate) Enter(remote string) (leave func(), err error) {
	client := reach.ClientOf(remote)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byClient[client] >= g.perAddress {
		return nil, fmt.Errorf("this address is at its limit of %d handshakes", g.perAddress)
	}
	if g.count >= g.total {
		return nil, fmt.Errorf("the server is at its limit of %d handshakes", g.total)
	}
	g.count++
	g.byClient[client]++
	return sync.OnceFunc(func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.count--
		g.byClient[client]--
		if g.byClient[client] == 0 {
			delete(g.byClient, client)
		}
	}), nil
}
