package member

import (
	"slices"

	"github.com/zeebo/xxh3"
)

const (
	// maxBaseBytes is the largest keyframe that is kept as the base of a delta.
	maxBaseBytes = 64 << 20

	// Beside the newest, older ones are kept while all of them stay within these.
	keptBases, keptBaseBytes = 3, 24 << 20
)

// A base is an encoded keyframe against which a later one can be packed.
type base struct {
	id   uint64
	data []byte
}

func newBase(data []byte) base {
	if len(data) > maxBaseBytes {
		return base{}
	}
	return base{xxh3.Hash(data) | 1, data}
}

// bases are the last few keyframes that the member has made or taken, newest last.
type bases struct{ list []base }

func (b *bases) latestID() uint64 {
	if len(b.list) == 0 {
		return 0
	}
	return b.list[len(b.list)-1].id
}

func (b *bases) find(id uint64) base {
	if i := slices.IndexFunc(b.list, func(kept base) bool { return kept.id == id }); i >= 0 {
		return b.list[i]
	}
	return base{}
}

func (b *bases) keep(next base) {
	if next.id == 0 {
		return
	}
	first, total := len(b.list), len(next.data)
	for first > 0 && len(b.list)-first+1 < keptBases && total+len(b.list[first-1].data) <= keptBaseBytes {
		first--
		total += len(b.list[first].data)
	}
	b.list = append(slices.Delete(b.list, 0, first), next)
}

func (b *bases) clear() { b.list = nil }
