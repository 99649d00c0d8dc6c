package directory

import (
	"errors"

	"github.com/lockstep/lockstep/internal/core/journal"
)

// A MatchKeeper is a Directory that can also keep the matches of simulating servers.
type MatchKeeper interface {
	// MatchStore returns the files that go by a key of letters and digits.
	MatchStore(key string) MatchStore
}

// A MatchStore holds one match where every node can reach it.
type MatchStore interface {
	journal.Disk

	// RideOutOutages makes each call wait for as long as the store is unreachable. Until then, one fails with ErrUnavailable.
	RideOutOutages()
}

// ErrUnavailable says that a call to a MatchStore may work if it is made again.
var ErrUnavailable = errors.New("the cluster's store of matches cannot be used at present")
