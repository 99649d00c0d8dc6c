package relaywire

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/lockstep/lockstep/transport"
)

// A trickle is a stream that gives back what was written, a byte at a time.
type trickle struct {
	transport.Conn
	bytes.Buffer
}

func (c *trickle) WriteStream(p []byte) int { n, _ := c.Write(p); return n }
func (c *trickle) ReadStream(p []byte) int  { return copy(p, c.Next(1)) }

func TestPipeLeavesWhatFollowsAMessageUnread(t *testing.T) {
	conn := new(trickle)
	pipe := Pipe{Conn: conn}
	pipe.Send(New(Chat, "text", "a&b"))
	if got := conn.String(); got != "\x0f\x00chat?text=a%26b" {
		t.Errorf("the wire has %q", got)
	}
	conn.WriteString("the match")
	if m, ok := pipe.Receive(); !ok || m.Get("text") != "a&b" || conn.String() != "the match" {
		t.Errorf("got %v, leaving %q", m, conn.String())
	}
}

func FuzzPipe(f *testing.F) {
	f.Add([]byte("\x13\x00rules?seats=2&set.a"))
	f.Fuzz(func(t *testing.T, data []byte) {
		pipe := Pipe{Conn: &trickle{Buffer: *bytes.NewBuffer(data)}}
		for m, ok := pipe.Receive(); ok; m, ok = pipe.Receive() {
			if again, err := Parse(m.String()); err != nil || !reflect.DeepEqual(m, again) {
				t.Fatalf("%v came back as %v, %v", m, again, err)
			}
			if rules := m.Rules(); !reflect.DeepEqual(rules.AddTo(New(SetRules)).Rules(), rules) {
				t.Fatalf("the rules %+v changed on the way", rules)
			}
		}
	})
}
