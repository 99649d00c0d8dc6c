//go:build !js

package commands

import (
	"bytes"
	"compress/gzip"
	"os"
	"strings"
	"testing"
)

// leastProfile has one sample type, and the empty string.
const leastProfile = "\x0a\x00\x32\x00"

func zipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text)) // to memory
	_ = w.Close()
	return out.String()
}

func TestAProfileReplacesNoOtherGzipFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"text":           zipped("the only copy of my notes\n"),
		"nothing":        zipped(""),
		"zeros":          zipped(strings.Repeat("\x00", 1024)),
		"another buffer": zipped("\x0a\x03abc\x32\x03def"),
		"no strings":     zipped("\x0a\x03abc"),
		"a cut field":    zipped(leastProfile + "\x12\x05ab"),
		"more inside":    zipped(leastProfile + "notes"),
		"more after":     zipped(leastProfile) + "notes that were appended",
		"a cut file":     zipped(leastProfile)[:20],
	} {
		for _, flag := range []string{"--cpuprofile", "--memprofile"} {
			if err := os.WriteFile("kept.gz", []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
			o := runLine(t.Context(), oneGame, "sim --ticks 5 "+flag+" kept.gz")
			after, _ := os.ReadFile("kept.gz")
			if o.status != 2 || !strings.Contains(o.stderr, "not a profile") || o.stdout != "" || string(after) != content {
				t.Errorf("%s, %s: the file holds %q; %+v", name, flag, after, o)
			}
		}
	}
}

func TestAProfileLeavesWhatTheCommandWroteToItsPath(t *testing.T) {
	t.Chdir(t.TempDir())
	flags := pprofFlags{MemProfile: "out"}
	err := flags.around(func() error { return os.WriteFile("out", []byte("a result"), 0o666) })
	if after, _ := os.ReadFile("out"); err == nil || string(after) != "a result" {
		t.Errorf("the file holds %q: %v", after, err)
	}
}

func FuzzIsProfile(f *testing.F) {
	f.Add("")
	f.Add("\x12\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01")
	f.Fuzz(func(t *testing.T, rest string) {
		accepted := isProfile(strings.NewReader(zipped(leastProfile + rest)))
		if rest == "" && !accepted || len(rest) == 1 && accepted {
			t.Errorf("with %q after a profile, the answer is %v", rest, accepted)
		}
	})
}
