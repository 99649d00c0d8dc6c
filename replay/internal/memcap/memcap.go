// Package memcap finds how much memory the system lets this process have.
package memcap

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
)

// None is the cap of a process that has none.
const None = math.MaxInt64

// Bytes returns the lowest of the process's resource limits and those of its control groups.
// It knows only Linux's.
func Bytes() int64 {
	if runtime.GOOS != "linux" {
		return None
	}
	return read(os.DirFS("/"))
}

func read(root fs.FS) int64 {
	text := func(name string) string {
		content, _ := fs.ReadFile(root, name) // a file that is absent sets no cap
		return string(content)
	}
	lowest := int64(None)
	for line := range strings.Lines(text("proc/self/limits")) {
		for _, name := range []string{"Max address space", "Max data size"} {
			if rest, ok := strings.CutPrefix(line, name); ok {
				lowest = min(lowest, leadingNumber(rest))
			}
		}
	}
	for line := range strings.Lines(text("proc/self/cgroup")) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(rest, ":")
		file, ok := limitFiles[controller]
		for group = path.Join("/", group); ok; group = path.Dir(group) {
			lowest = min(lowest, leadingNumber(text(path.Join("sys/fs/cgroup", controller, group, file))))
			ok = group != "/"
		}
	}
	return lowest
}

// limitFiles is by controller. Version 2 of control groups names none.
var limitFiles = map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}

// leadingNumber returns None for a word such as "max" or "unlimited".
func leadingNumber(text string) int64 {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		return n
	}
	return None
}
