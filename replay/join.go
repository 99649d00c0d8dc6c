package replay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
)

// Join writes one recording with the frames, hashes and keyframes of several of the same match, such
// as the files of the relays that ran it in turn. They may come in any order, and may overlap or be
// cut short. Files that contradict each other are an error. Predictions are left out.
func Join(w io.Writer, files ...*File) error {
	log, err := commonSetup(files)
	if err != nil {
		return err
	}
	files = slices.Clone(files)
	slices.SortStableFunc(files, func(a, b *File) int { return cmp.Compare(a.frameAfter(0), b.frameAfter(0)) })
	if err := writeSetup(w, &setupBody{files[0].info.HashAlgorithm, files[0].info.Build, log.Encode()}); err != nil {
		return err
	}
	if err := markDispute(w, slices.ContainsFunc(files, func(f *File) bool { return f.info.Disputed })); err != nil {
		return err
	}
	if err := joinFrames(w, log, files); err != nil {
		return err
	}
	if err := joinKeyframes(w, files); err != nil {
		return err
	}
	// The whole is cut short unless a finished file reaches its end.
	last := slices.MaxFunc(files, func(a, b *File) int { return cmp.Compare(a.lastIndex(), b.lastIndex()) }).lastIndex()
	if !slices.ContainsFunc(files, func(f *File) bool { return f.info.Incomplete == nil && f.lastIndex() == last }) {
		return nil
	}
	return writeChunk(w, chunkEnd, span{}, nil)
}

func commonSetup(files []*File) (*ledger.Setup, error) {
	if len(files) == 0 {
		return nil, errors.New("there are no recordings to join")
	}
	var first *ledger.Setup
	for i, f := range files {
		log, err := logOf(f.info.Setup)
		first = cmp.Or(first, log)
		switch {
		case err != nil:
			return nil, err
		case f.info.Desync != nil:
			return nil, fmt.Errorf("file %d is a desync report, not a recording", i+1)
		case !bytes.Equal(log.Encode(), first.Encode()) || f.info.HashAlgorithm != files[0].info.HashAlgorithm:
			return nil, fmt.Errorf("files 1 and %d are of different matches", i+1)
		}
	}
	return first, nil
}

// frameAfter returns the lowest index above index that f has a frame for, or math.MaxInt.
func (f *File) frameAfter(index int) int {
	c, ok := firstWhere(f.runs, func(c chunk) bool { return int(c.Index) > index })
	if !ok {
		return math.MaxInt
	}
	return max(index, int(c.IndexBefore)) + 1
}

func (f *File) lastIndex() (last uint32) {
	for _, chunks := range [...][]chunk{f.runs, f.keyframes} {
		if len(chunks) > 0 {
			last = max(last, chunks[len(chunks)-1].Index)
		}
	}
	return last
}

func joinFrames(w io.Writer, log *ledger.Setup, files []*File) error {
	sources := make([]frameSource, len(files))
	for i, f := range files {
		sources[i].file = f
	}
	out := batch{log: log}
	for last := (frame{}); ; {
		index := math.MaxInt
		for _, f := range files {
			index = min(index, f.frameAfter(last.index))
		}
		if index == math.MaxInt {
			return out.flush(w)
		}
		next, err := mergeFrame(log, sources, index)
		if err != nil {
			return err
		}
		// A relay counts ticks until it hears that the game is over, and one may have heard sooner than another.
		if last.index > 0 && index == last.index+1 && next.tickBefore() != last.tick {
			next.tick, next.stepped = last.tick, false
		}
		if err := out.write(w, next); err != nil {
			return err
		}
		last = next
	}
}

type frameSource struct {
	frameCache
	redactor ledger.Redactor
	work     int64
}

// mergeFrame returns a frame that some file has, with the fullest hash that any has for it.
func mergeFrame(log *ledger.Setup, sources []frameSource, index int) (merged frame, _ error) {
	for i := range sources {
		s := &sources[i]
		f, err := s.at(index)
		if err != nil {
			return merged, err
		}
		if f == nil {
			continue
		}
		if err := ledger.Charge(&s.work, int64(len(f.data)), s.file.limit); err != nil {
			return merged, s.file.explain(err)
		}
		data, _ := s.redactor.Frame(log, f.data)
		switch {
		case merged.index == 0:
			merged = *f
			merged.data = data
		case !bytes.Equal(data, merged.data):
			return merged, fmt.Errorf("the recordings have different logs from tick %d", f.tick)
		case f.hash&merged.mask != merged.hash&f.mask:
			return merged, fmt.Errorf("the recordings have different hashes on tick %d; replay diff tells which is right", f.tick)
		default:
			merged.hash, merged.mask = merged.hash|f.hash, merged.mask|f.mask
		}
	}
	return merged, nil
}

func joinKeyframes(w io.Writer, files []*File) error {
	written := map[uint32]bool{}
	for _, f := range files {
		for _, c := range f.keyframes {
			if written[c.Index] {
				continue
			}
			written[c.Index] = true
			k, err := f.keyframe(c)
			if err == nil {
				err = writeKeyframe(w, chunkKeyframe, k)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
