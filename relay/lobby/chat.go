package lobby

import (
	"crypto/rand"
	"errors"
	"slices"

	"github.com/lockstep/lockstep/internal/relaywire"
)

// Say sends a line of at most 512 bytes to every member, including us. If the
// connection drops on the way, the line is sent again, and nobody gets it twice.
func (c *Client) Say(text string) { c.say(text, "false") }

// SayToTeam is Say for the members of our team alone. Its events have ToTeam set.
func (c *Client) SayToTeam(text string) { c.say(text, "true") }

func (c *Client) say(text, toTeam string) {
	line := relaywire.New(relaywire.Chat, "text", text, "line", rand.Text()[:12], "team", toTeam)
	c.change(func() {
		err := errors.New("too many lines are waiting")
		if len(c.unechoed) < relaywire.MaxUnechoedLines {
			err = c.session.Send(line)
		}
		if err == nil {
			c.unechoed = append(c.unechoed, line)
		} else {
			c.events = append(c.events, Event{Kind: EventDenied, Request: RequestSay, Err: err})
		}
	})
}

// Unsent returns our lines of chat that the relay has yet to answer, oldest first.
// Once Err is set, they may never have arrived.
func (c *Client) Unsent() (lines []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, line := range c.unechoed {
		lines = append(lines, line.Get("text"))
	}
	return lines
}

// unechoed holds the lines that the relay has neither echoed nor denied.
type unechoed []relaywire.Message

// settle forgets the line that a message answers, and reports whether that is its first answer.
func (u *unechoed) settle(answer relaywire.Message) bool {
	before := len(*u)
	*u = slices.DeleteFunc(*u, func(line relaywire.Message) bool { return line.Get("line") == answer.Get("line") })
	return len(*u) < before
}
