package relay

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A census counts connections and rooms, in all and by address.
type census struct {
	limits Limits

	mu                 sync.Mutex
	connections, rooms int
	addresses          map[string]*usage
}

type usage struct {
	connections, rooms int
	arrivals           *rate.Limiter
}

func (c *census) usageOf(address string) *usage {
	if c.addresses[address] == nil {
		burst := c.limits.ConnectionsPerAddress
		c.addresses[address] = &usage{arrivals: rate.NewLimiter(rate.Limit(max(burst/10, 10)), max(burst, 100))}
	}
	return c.addresses[address]
}

// enter counts a connection, unless it is one too many.
func (c *census) enter(address string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.connections >= c.limits.Connections {
		return refuse("connections", "the relay is at its limit of %d connections", c.limits.Connections)
	}
	used := c.usageOf(address)
	if used.connections >= c.limits.ConnectionsPerAddress {
		return refuse("address", "this address is at its limit of %d connections", c.limits.ConnectionsPerAddress)
	}
	if !used.arrivals.Allow() {
		return refuse("address", "this address is opening connections too quickly")
	}
	c.connections++
	used.connections++
	return nil
}

func (c *census) leave(address string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.connections--
	c.usageOf(address).connections--
}

// openRoom counts a room, unless it is one too many. One that has moved here
// has players, who are not to lose it for what its creator has done since.
func (c *census) openRoom(creator string, moved bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.rooms >= c.limits.Rooms {
		return refuse("rooms", "the relay is at its limit of %d rooms", c.limits.Rooms)
	}
	if err := c.mayCreate(creator); err != nil && !moved {
		return err
	}
	c.rooms++
	c.usageOf(creator).rooms++
	return nil
}

func (c *census) closeRoom(creator string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rooms--
	c.usageOf(creator).rooms--
}

func (c *census) mayCreate(creator string) error {
	if c.usageOf(creator).rooms >= c.limits.RoomsPerAddress {
		return refuse("rooms", "this address is at its limit of %d rooms", c.limits.RoomsPerAddress)
	}
	return nil
}

// reserveRoom counts a room of another node against its creator, until release.
func (c *census) reserveRoom(creator string) (release func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.mayCreate(creator); err != nil {
		return nil, err
	}
	c.usageOf(creator).rooms++
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.usageOf(creator).rooms--
	}, nil
}

func (c *census) totals() (connections, rooms int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.connections, c.rooms
}

// forgetIdle drops the addresses that a new record would describe as well.
func (c *census) forgetIdle(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for address, used := range c.addresses {
		if used.connections == 0 && used.rooms == 0 && used.arrivals.TokensAt(now) >= float64(used.arrivals.Burst()) {
			delete(c.addresses, address)
		}
	}
}
