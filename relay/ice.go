package relay

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// An ICEServer is a STUN or TURN server. Every admitted peer is told of it.
type ICEServer struct {
	// URL is like "stun:example.com:3478", "turn:example.com:3478" or
	// "turns:example.com:443?transport=tcp".
	URL string

	// Username and Password are for TURN.
	Username, Password string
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
	if parts[1] == "turn" && (s.Username == "" || s.Password == "") {
		return fmt.Errorf("the TURN server %q needs a user name and a password", s.URL)
	}
	return nil
}
