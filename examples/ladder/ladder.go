//go:build !js

package ladder

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"sync"
)

const (
	firstRating = 1000
	// mostGain is what Elo's system calls K.
	mostGain = 32
)

// An Entry is the result of one match.
type Entry struct {
	// ID is that of the event which brought it.
	ID, Room string
	Players  [2]string
	// Winner is a seat, or -1 for a draw.
	Winner int
	Why    string
}

// A Standing is one player's place on the ladder.
type Standing struct {
	Player  string
	Rating  float64
	Matches int
}

// A Ladder keeps results in a file, one a line. It stands where your database would.
type Ladder struct {
	mu      sync.Mutex
	file    *os.File
	size    int64
	entries []Entry
	known   map[string]bool
}

// OpenLadder reads a ladder, or starts one.
func OpenLadder(path string) (*Ladder, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// A line that a crash cut short was never acknowledged, so its event comes again.
	data = data[:bytes.LastIndexByte(data, '\n')+1]
	l := &Ladder{size: int64(len(data)), known: map[string]bool{}}
	for line := range bytes.Lines(data) {
		var e Entry
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(l.entries)+1, err)
		}
		l.entries, l.known[e.ID] = append(l.entries, e), true
	}
	l.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	return l, err
}

// Add returns once the entry is on the disk. It ignores one whose ID it has, since an event may come twice.
func (l *Ladder) Add(e Entry) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.known[e.ID] {
		return nil
	}
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	n, err := l.file.WriteAt(append(line, '\n'), l.size)
	if err := errors.Join(err, l.file.Truncate(l.size+int64(n)), l.file.Sync()); err != nil {
		return err
	}
	l.size += int64(n)
	l.entries, l.known[e.ID] = append(l.entries, e), true
	return nil
}

// Entries returns the results, oldest first.
func (l *Ladder) Entries() []Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.entries)
}

// Standings returns the players by their Elo rating, the best first.
func (l *Ladder) Standings() []Standing {
	var standings []Standing
	place := func(player string) int {
		i := slices.IndexFunc(standings, func(s Standing) bool { return s.Player == player })
		if i < 0 {
			i, standings = len(standings), append(standings, Standing{Player: player, Rating: firstRating})
		}
		return i
	}
	for _, e := range l.Entries() {
		i, j := place(e.Players[0]), place(e.Players[1])
		a, b := &standings[i], &standings[j]
		score := map[int]float64{0: 1, -1: 0.5, 1: 0}[e.Winner]
		gain := mostGain * (score - 1/(1+math.Pow(10, (b.Rating-a.Rating)/400)))
		a.Rating, b.Rating = a.Rating+gain, b.Rating-gain
		a.Matches, b.Matches = a.Matches+1, b.Matches+1
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return cmp.Compare(b.Rating, a.Rating) })
	return standings
}

// Close closes the file.
func (l *Ladder) Close() error { return l.file.Close() }
