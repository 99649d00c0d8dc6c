package relay

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// quotas count connections and rooms, in all and by address, and hold them to the limits.
type quotas struct {
	limits Limits

	mu                 sync.Mutex
	connections, rooms int
	addresses          map[string]*usage
}

type usage struct {
	connections, rooms int
	arrivals           *rate.Limiter
}

func (q *quotas) usageOf(address string) *usage {
	if q.addresses[address] == nil {
		burst := q.limits.ConnectionsPerAddress
		q.addresses[address] = &usage{arrivals: rate.NewLimiter(rate.Limit(max(burst/10, 10)), max(burst, 100))}
	}
	return q.addresses[address]
}

// enter counts a connection, unless it is one too many.
func (q *quotas) enter(address string) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.connections >= q.limits.Connections {
		return refuse("connections", "the relay is at its limit of %d connections", q.limits.Connections)
	}
	used := q.usageOf(address)
	if used.connections >= q.limits.ConnectionsPerAddress {
		return refuse("address", "this address is at its limit of %d connections", q.limits.ConnectionsPerAddress)
	}
	if !used.arrivals.Allow() {
		return refuse("address", "this address is opening connections too quickly")
	}
	q.connections++
	used.connections++
	return nil
}

func (q *quotas) leave(address string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.connections--
	q.usageOf(address).connections--
}

// openRoom counts a room, unless it is one too many. One that has moved here
// has players, who are not to lose it for what its creator has done since.
func (q *quotas) openRoom(creator string, moved bool) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.rooms >= q.limits.Rooms {
		return refuse("rooms", "the relay is at its limit of %d rooms", q.limits.Rooms)
	}
	if err := q.mayCreate(creator); err != nil && !moved {
		return err
	}
	q.rooms++
	q.usageOf(creator).rooms++
	return nil
}

func (q *quotas) closeRoom(creator string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.rooms--
	q.usageOf(creator).rooms--
}

func (q *quotas) mayCreate(creator string) error {
	if q.usageOf(creator).rooms >= q.limits.RoomsPerAddress {
		return refuse("rooms", "this address is at its limit of %d rooms", q.limits.RoomsPerAddress)
	}
	return nil
}

// reserveRoom counts a room of another node against its creator, until release.
func (q *quotas) reserveRoom(creator string) (release func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if err := q.mayCreate(creator); err != nil {
		return nil, err
	}
	q.usageOf(creator).rooms++
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.usageOf(creator).rooms--
	}, nil
}

func (q *quotas) totals() (connections, rooms int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.connections, q.rooms
}

// forgetIdle drops the addresses that a new record would describe as well.
func (q *quotas) forgetIdle(now time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for address, used := range q.addresses {
		if used.connections == 0 && used.rooms == 0 && used.arrivals.TokensAt(now) >= float64(used.arrivals.Burst()) {
			delete(q.addresses, address)
		}
	}
}
