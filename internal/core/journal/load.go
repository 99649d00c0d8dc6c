package journal

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/internal/engine/ledger"
	"github.com/lockstep/lockstep/internal/engine/node"
	"github.com/lockstep/lockstep/internal/engine/protocol"
)

// A segment is one file of the log.
type segment struct {
	number uint32
	first  ledger.Index
}

// An inventory lists a journal's files, each kind in order.
type inventory struct {
	setups, keyframes []uint32
	segments          []segment
}

// Found is a match that an earlier process has left.
type Found struct {
	node.Recovery
	files inventory
}

// last returns the index of the last frame.
func (f *Found) last() ledger.Index {
	if len(f.Frames) == 0 {
		return 0
	}
	return f.Frames[len(f.Frames)-1].Index
}

// Load returns the match on a disk, or nil if there is none. It removes nothing.
func Load(disk Disk) (*Found, error) {
	names, err := disk.List()
	if err != nil {
		return nil, err
	}
	f := &Found{files: inventory{setups: numbersOf(kindSetup, names), keyframes: numbersOf(kindKeyframe, names)}}
	logs := numbersOf(kindLog, names)
	if len(f.files.setups) == 0 || len(logs)+len(f.files.keyframes) == 0 {
		return nil, nil // it was ended, or never begun
	}
	if len(logs) == 0 {
		return nil, errors.New("the files of the log are missing")
	}
	// The last process may still be alive, or may have left frames that only the system's cache holds.
	latest, err := disk.Open(fileName(kindLog, logs[len(logs)-1]))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(latest.Sync(), latest.Close()); err != nil {
		return nil, err
	}
	if err := f.readSetup(disk); err != nil {
		return nil, err
	}
	for _, number := range logs {
		if err := f.readSegment(disk, number); err != nil {
			return nil, err
		}
	}
	return f, f.readKeyframe(disk)
}

func (f *Found) readSetup(disk Disk) (failure error) {
	for _, number := range slices.Backward(f.files.setups) {
		name := fileName(kindSetup, number)
		data, err := disk.Read(name)
		if err != nil {
			return err
		}
		f.Setup, err = decodeSetup(data)
		if err == nil {
			return nil
		}
		failure = fmt.Errorf("%s: %w", name, err)
	}
	return failure
}

func (f *Found) readSegment(disk Disk, number uint32) error {
	name := fileName(kindLog, number)
	data, err := disk.Read(name)
	if err != nil {
		return err
	}
	h, frames, err := decodeSegment(f.Setup.Match, data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if len(f.files.segments) > 0 && h.First > f.last()+1 {
		return fmt.Errorf("the frames just before %s are missing", name)
	}
	f.Frames = append(slices.DeleteFunc(f.Frames, func(k node.KeptFrame) bool { return k.Index >= h.First }), frames...)
	f.Epoch, f.files.segments = max(f.Epoch, h.Epoch+1), append(f.files.segments, segment{number, h.First})
	return nil
}

// readKeyframe takes the latest keyframe that is whole, and drops the frames that are long before it.
func (f *Found) readKeyframe(disk Disk) error {
	first, failure := f.files.segments[0].first, errors.New("there is no keyframe from which the log goes on")
	for _, number := range slices.Backward(f.files.keyframes) {
		name, i := fileName(kindKeyframe, number), ledger.Index(number)
		if i > f.last() {
			return fmt.Errorf("the log ends with frame %d, before %s", f.last(), name)
		}
		data, err := disk.Read(name)
		if err != nil {
			return err
		}
		k, err := decodeState(f.Setup.Match, data)
		if err != nil {
			failure = fmt.Errorf("%s: %w", name, err)
		} else if k.Head.Index == i && i >= first {
			f.State = k
			f.Frames = slices.DeleteFunc(f.Frames, func(k node.KeptFrame) bool { return k.Index+protocol.KeptFrames < i })
			return nil
		}
	}
	if first == 1 {
		return nil
	}
	return failure
}
