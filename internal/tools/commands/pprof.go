//go:build !js

package commands

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/internal/tools/profiler"
)

// pprofFlags are those of every command.
type pprofFlags struct {
	CPUProfile string `name:"cpuprofile" placeholder:"FILE" help:"Write a CPU profile, for go tool pprof."`
	MemProfile string `name:"memprofile" placeholder:"FILE" help:"Write a profile of allocations at the end, for go tool pprof."`
}

// around runs a command under the profiles that were asked for. It opens their files first, so that a
// bad path does not cost the run.
func (f *pprofFlags) around(run func() error) (err error) {
	cpu, err := createProfile("--cpuprofile", f.CPUProfile)
	if err != nil {
		return err
	}
	if cpu != nil {
		defer func() { err = errors.Join(err, cpu.close()) }()
		if sameFile(f.CPUProfile, f.MemProfile) {
			return errors.New("--cpuprofile and --memprofile need a file each")
		}
		if err := pprof.StartCPUProfile(cpu); err != nil {
			return fmt.Errorf("--cpuprofile: %w", err)
		}
		defer pprof.StopCPUProfile()
		defer profiler.LabelSections()()
	}
	memory, err := createProfile("--memprofile", f.MemProfile)
	if err != nil {
		return err
	}
	err = run()
	if memory != nil {
		runtime.GC() // the profile is as of the last collection
		err = errors.Join(err, pprof.Lookup("allocs").WriteTo(memory, 0), memory.close())
	}
	return err
}

// A profileFile is written whole at the end, as package pprof does not report a failed write.
type profileFile struct {
	bytes.Buffer
	flag, path string
}

// createProfile returns nil for the empty path. It replaces an earlier profile, and nothing else.
func createProfile(flag, path string) (*profileFile, error) {
	if path == "" {
		return nil, nil
	}
	p := &profileFile{flag: flag, path: path}
	if err := p.checkReplaceable(); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return p, file.Close()
}

// checkReplaceable fails if writing the profile would destroy anything but another profile.
func (p *profileFile) checkReplaceable() error {
	info, err := os.Stat(p.path)
	if holdsData := err == nil && info.Mode().IsRegular() && info.Size() > 0; !holdsData {
		return nil
	}
	file, err := os.Open(p.path)
	if err != nil {
		return fmt.Errorf("%s: %w", p.flag, err)
	}
	defer file.Close()
	if !isProfile(file) {
		return fmt.Errorf("%s would replace %s, which is not a profile; choose another name", p.flag, p.path)
	}
	return nil
}

// close checks again, as the command itself may have written to the path. It replaces the file in one
// step, since under demo --watch the next build may be checking it.
func (p *profileFile) close() error {
	if err := p.checkReplaceable(); err != nil {
		return err
	}
	if err := atomicfile.Replace(p.path, p.Bytes()); err != nil {
		return fmt.Errorf("%s: %w", p.flag, err)
	}
	return nil
}
