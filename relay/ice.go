package relay

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/pion/turn/v5"

	"github.com/lockstep/lockstep/internal/relaywire"
)

// An ICEServer is a STUN or TURN server. Every admitted peer is told of it.
type ICEServer struct {
	// URL is like "stun:example.com:3478", "turn:example.com:3478" or
	// "turns:example.com:443?transport=tcp".
	URL string

	// Secret is shared with a TURN server, as coturn's static-auth-secret is. No
	// peer is told it: each gets credentials of its own, which last for an hour
	// and are renewed while it is in a room.
	Secret string
}

const (
	turnCredentialLife = time.Hour
	turnRenewal        = turnCredentialLife / 6
)

// offerICE adds the servers to a message for one peer.
func (g *guest) offerICE(m relaywire.Message, now time.Time) {
	g.iceAt = now
	for _, server := range g.node.options.ICEServers {
		offer := relaywire.New("ice", "url", server.URL)
		if strings.HasPrefix(server.URL, "turn") {
			username, password, err := turn.GenerateLongTermTURNRESTCredentials(server.Secret, g.id, turnCredentialLife)
			if err != nil {
				continue
			}
			offer.Set("username", username)
			offer.Set("password", password)
		}
		m.Add("ice", offer.String())
	}
}

// renewICE sends a peer new credentials well before its last ones run out.
func (c *client) renewICE(now time.Time) {
	if !c.iceAt.IsZero() && now.Sub(c.iceAt) > turnRenewal {
		m := relaywire.New(relaywire.Servers)
		c.offerICE(m, now)
		c.pipe.Send(m)
	}
}

// One URL that WebRTC cannot read would leave every peer without any path of
// its own, and nobody would be told.
var iceURL = regexp.MustCompile(`^(stun|turn)s?:(?:[\w.-]+|\[[[:xdigit:]:.]+\])(?::(\d+))?(\?transport=(?:udp|tcp))?$`)

func (s ICEServer) check() error {
	if scheme, _, _ := strings.Cut(s.URL, ":"); strings.Contains(s.URL, "@") {
		return fmt.Errorf("the URL of a %.10q server must not hold its user name and password", scheme)
	}
	parts := iceURL.FindStringSubmatch(s.URL)
	if parts == nil || parts[1] == "stun" && parts[3] != "" {
		return fmt.Errorf("the ICE server %q must be like stun:HOST:PORT, turn:HOST:PORT or turn:HOST:PORT?transport=tcp", s.URL)
	}
	if port, err := strconv.ParseUint(parts[2], 10, 16); parts[2] != "" && (err != nil || port == 0) {
		return fmt.Errorf("the port of the ICE server %q is not from 1 to 65535", s.URL)
	}
	if parts[1] == "turn" && s.Secret == "" {
		return fmt.Errorf("the TURN server %q needs the secret that it shares with this relay, for time-limited credentials", s.URL)
	}
	return nil
}
