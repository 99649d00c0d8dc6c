// Package invite reads and writes the URL that says where a match is:
//
//	lockstep://HOST:PORT/GAME/ROOM?secret=SECRET&ticket=TICKET#PIN
//
// Only the address is required. GAME is "-" when there is a room but no game.
// PIN is the SHA-256 of the server's certificate in unpadded URL-safe base64;
// without one, the certificate must be signed by an authority that the system
// trusts.
package invite

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	scheme       = "lockstep://"
	noGame       = "-"
	maxBytes     = 4000
	maxNameBytes = 64
	pinBytes     = 32
)

// An Invite names a server and what to ask it for.
type Invite struct {
	// Address is HOST:PORT, with an IPv6 host in brackets.
	Address string

	Game string
	Room string

	// Secret is what the server's listener asks of every caller, unless it is
	// open. Whoever has the invite can enter, so give it only to the players.
	Secret string

	// Plaintext lets a browser use an unencrypted WebSocket beyond loopback. A
	// listener sets it, as plaintext=1, if its operator has allowed that.
	Plaintext bool

	// Ticket admits its bearer to a relay's room. Keep it out of logs.
	Ticket string

	// Service asks for something other than the match, such as a relay's
	// lobby. An invite that is given to a player has none.
	Service string

	// Pin is the SHA-256 of the server's certificate, or empty.
	Pin []byte
}

// Parse reads an invite. It allows for what copying and saving add: space, a
// byte-order mark, and a pair of quotes or angle brackets. Its errors never
// repeat the secret or the ticket.
func Parse(text string) (Invite, error) {
	in, err := parse(text)
	if err != nil {
		return Invite{}, fmt.Errorf("bad invite: %w", err)
	}
	return in, nil
}

func parse(text string) (in Invite, err error) {
	text = strings.Trim(text, " \t\r\n\ufeff\u00a0\"'<>")
	switch {
	case text == "":
		return in, errors.New("it is empty")
	case len(text) > maxBytes:
		return in, fmt.Errorf("it is longer than %d bytes", maxBytes)
	case len(text) < len(scheme) || !strings.EqualFold(text[:len(scheme)], scheme):
		return in, errors.New("it must start with " + scheme)
	case strings.ContainsFunc(text, unicode.IsSpace):
		return in, errors.New("it has a space or a line break inside; copy it as one line")
	}
	text, pin, pinned := strings.Cut(text[len(scheme):], "#")
	end := strings.IndexAny(text, "/?")
	if end < 0 {
		end = len(text)
	}
	if err := checkAddress(text[:end]); err != nil {
		return in, err
	}
	in, err = parseTarget(text[end:])
	if err != nil {
		return in, err
	}
	in.Address = text[:end]
	if pinned {
		in.Pin, err = base64.RawURLEncoding.DecodeString(pin)
		if err != nil || len(in.Pin) != pinBytes {
			return in, errors.New("the certificate pin after # must be 43 characters of URL-safe base64; was the invite cut short?")
		}
	}
	if len(in.String()) > maxBytes {
		return in, fmt.Errorf("it is longer than %d bytes", maxBytes)
	}
	return in, nil
}

func checkAddress(address string) error {
	if strings.Contains(address, "@") {
		return errors.New("the address must be HOST:PORT, with no user name")
	}
	colon := strings.LastIndexByte(address, ':')
	if colon < 0 || strings.HasSuffix(address, "]") {
		return fmt.Errorf("the address %.80q has no port; write HOST:PORT", address)
	}
	host, port := address[:colon], address[colon+1:]
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
		return fmt.Errorf("the port %.20q is not a number from 1 to 65535", port)
	}
	if literal, err := netip.ParseAddrPort(address); err == nil {
		if ip := literal.Addr().Unmap(); ip.IsUnspecified() || ip.IsMulticast() {
			return fmt.Errorf("%s is not the address of one machine", ip)
		}
		return nil
	}
	if strings.ContainsAny(host, ":[]") {
		return fmt.Errorf("the host %.80q is not an IPv6 address in brackets, like [::1]", host)
	}
	const nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"
	if host == "" || len(host) > 253 || strings.Trim(host, nameCharacters) != "" {
		return fmt.Errorf("the host %.80q is neither a name nor an IP address", host)
	}
	return nil
}

// ParseTarget reads the part of an invite that reaches the server, which is
// the Target of an accepted connection. Address and Pin are left empty.
func ParseTarget(target string) (Invite, error) {
	in, err := parseTarget(target)
	if err != nil {
		return Invite{}, fmt.Errorf("bad invite: %w", err)
	}
	return in, nil
}

func parseTarget(target string) (in Invite, err error) {
	path, query, _ := strings.Cut(target, "?")
	game, room, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(path, "/"), "/"), "/")
	if strings.Contains(room, "/") {
		return in, errors.New("the path must be /GAME or /GAME/ROOM")
	}
	in.Game, err = parseName("game", game)
	if err != nil {
		return in, err
	}
	if in.Game == noGame {
		in.Game = ""
	}
	in.Room, err = parseName("room", room)
	if err != nil {
		return in, err
	}
	// Unknown parameters are ignored, so that later versions can add some.
	values, err := url.ParseQuery(query)
	if err != nil {
		return in, errors.New("the part after ? is not a URL query")
	}
	in.Ticket, in.Service = values.Get("ticket"), values.Get("service")
	in.Secret, in.Plaintext = values.Get("secret"), values.Get("plaintext") == "1"
	return in, nil
}

func parseName(what, escaped string) (string, error) {
	name, err := url.PathUnescape(escaped)
	switch {
	case err != nil:
		return "", fmt.Errorf("the %s's name has a stray %%", what)
	case len(name) > maxNameBytes:
		return "", fmt.Errorf("the %s's name is longer than %d bytes", what, maxNameBytes)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("the %s's name %q is not plain text", what, name)
	}
	return name, nil
}

// Target is the path and query, which a dialler sends to the server.
func (in Invite) Target() string {
	target := "/" + url.PathEscape(in.Game)
	if in.Room != "" {
		if in.Game == "" {
			target += noGame
		}
		target += "/" + url.PathEscape(in.Room)
	}
	query := url.Values{}
	if in.Secret != "" {
		query.Set("secret", in.Secret)
	}
	if in.Plaintext {
		query.Set("plaintext", "1")
	}
	if in.Ticket != "" {
		query.Set("ticket", in.Ticket)
	}
	if in.Service != "" {
		query.Set("service", in.Service)
	}
	if len(query) > 0 {
		target += "?" + query.Encode()
	}
	return target
}

// String is the URL, secret and ticket included.
func (in Invite) String() string {
	text := scheme + in.Address + in.Target()
	if len(in.Pin) > 0 {
		text += "#" + base64.RawURLEncoding.EncodeToString(in.Pin)
	}
	return text
}

// Host is the Address without its port and brackets.
func (in Invite) Host() string {
	return strings.Trim(in.Address[:max(0, strings.LastIndexByte(in.Address, ':'))], "[]")
}
