package endpoint

import (
	"strings"
	"testing"

	"github.com/lockstep/lockstep/internal/nettest"
)

func TestOriginIsUnderstoodAsPeopleWriteIt(t *testing.T) {
	for written, c := range map[string]struct{ allowed, refused string }{
		"play.example.com":                    {"https://play.example.com http://play.example.com", "https://play.example.com:8443 https://example.com null"},
		"play.example.com:8443":               {"https://play.example.com:8443", "https://play.example.com"},
		" HTTPS://Play.Example.com:443/game/": {"https://play.example.com", "http://play.example.com"},
		"http://[2001:db8::1]:80":             {"http://[2001:db8::1]", "https://[2001:db8::1]"},
		"app://game":                          {"app://game", "https://game"},
		"*":                                   {"https://any.example null", ""},
	} {
		server := nettest.Must(NewServer("", Options{Origins: []string{written}}))
		for origins, want := range map[string]bool{c.allowed: true, c.refused: false} {
			for origin := range strings.FieldsSeq(origins) {
				if server.AllowsOrigin(origin, "relay.example.com") != want {
					t.Errorf("with %q, a page from %s is allowed: %v", written, origin, !want)
				}
			}
		}
	}
}

func TestOriginThatCanMatchNothingIsRefusedAtTheStart(t *testing.T) {
	for written, want := range map[string]string{
		"*.example.com": "name each host", "wss://play.example.com": "like https://", "https://": "like https://",
		"a.example b.example": "like https://", "https:/play.example.com": "like https://", ".example.com": "like https://",
		"spiel.müller.example": "xn--", "play.example.com:70000": "port",
	} {
		if _, err := NewServer("", Options{Origins: []string{written}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", written, err)
		}
	}
}

func FuzzOriginsHaveOneSpelling(f *testing.F) {
	f.Add("https://play.example.com:443/game")
	f.Add("[::1]:80")
	f.Fuzz(func(t *testing.T, written string) {
		origins, _ := parseOrigins([]string{written})
		for _, origin := range origins {
			if again, err := parseOrigins([]string{origin}); err != nil || len(again) != 1 || again[0] != origin {
				t.Errorf("%q became %q, and then %q, %v", written, origin, again, err)
			}
		}
	})
}
