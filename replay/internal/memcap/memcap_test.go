package memcap

import (
	"testing"
	"testing/fstest"
)

func TestTheLowestCapCounts(t *testing.T) {
	for want, files := range map[int64]map[string]string{
		None: {"proc/self/limits": "Max data size  unlimited  unlimited  bytes\n", "proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"},
		1:    {"proc/self/limits": "Max data size  7  9  bytes\nMax address space  1  unlimited  bytes\n"},
		2:    {"proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "8\n", "sys/fs/cgroup/a/memory.max": "2\n"},
		3:    {"proc/self/cgroup": "5:cpu:/\n4:memory:/docker/x\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "3\n"},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := read(root); got != want {
			t.Errorf("%v gives %d, not %d", files, got, want)
		}
	}
}
