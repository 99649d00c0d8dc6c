package ledger

import (
	"iter"
	"math/bits"
	"slices"
)

// Each yields the members of a set.
func Each(set uint64) iter.Seq[MemberID] {
	return func(yield func(MemberID) bool) {
		for ; set != 0 && yield(MemberID(bits.TrailingZeros64(set))); set &= set - 1 {
		}
	}
}

// SeatOf returns a member's first seat, or NoSeat.
func SeatOf(l *Ledger, id MemberID) int {
	if m := l.Member(id); m != nil {
		return m.Seats.First()
	}
	return NoSeat
}

// MemberOf returns the member whose token has that key, or Nobody.
func MemberOf(l *Ledger, key Key) MemberID {
	found := Nobody
	for id := range l.Members {
		// A token that left and joined again in another seat is there twice.
		if m := &l.Members[id]; m.Standing != Vacant && m.SeatKey == key && (found == Nobody || m.Incarnation > l.Members[found].Incarnation) {
			found = MemberID(id)
		}
	}
	return found
}

// VoterOf is MemberOf for a process that has a vote.
func VoterOf(l *Ledger, key Key, incarnation Index) MemberID {
	if id := MemberOf(l, key); id != Nobody && incarnation != 0 && l.Members[id].Voter == incarnation {
		return id
	}
	return Nobody
}

// Back returns the index n before i, or 0.
func Back(i, n Index) Index { return i - min(i, n) }

// Assemble builds the frame after head from the entries of all who play in it,
// and reports whether they were all there. Every peer of a barrier mesh does
// this for itself, and gets the same frame.
func Assemble(head *Ledger, f *Frame, entryOf func(MemberID) *Frame) bool {
	f.Clear(head.Setup, head.Setup.AllSeats())
	for k := range head.Members {
		if id := MemberID(k); head.Members[id].Plays(head.Index + 1) {
			entry := entryOf(id)
			if entry == nil {
				return false
			}
			head.Merge(f, id, entry)
		}
	}
	return true
}

// HostsOf returns the addresses of the players who host or could, the host first, and leaves one member out.
func HostsOf(setup *Setup, r *Roster, except MemberID) (addresses []string) {
	if !setup.PlayerHosted() {
		return nil
	}
	for id := range r.Members {
		if m := &r.Members[id]; m.In() && m.Address != "" && MemberID(id) != except {
			addresses = append(addresses, m.Address)
			if MemberID(id) == r.Host {
				slices.Reverse(addresses)
			}
		}
	}
	return addresses
}
