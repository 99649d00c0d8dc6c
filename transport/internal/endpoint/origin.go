package endpoint

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/reach"
)

var (
	defaultPorts = map[string]string{"http": "80", "https": "443"}
	originHost   = regexp.MustCompile(`^([a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|[0-9a-f.]*:[0-9a-f:.]+)$`)
)

// parseOrigins spells each origin as a browser sends it. A bare host stands for
// its pages by both HTTPS and HTTP.
func parseOrigins(texts []string) (origins []string, err error) {
	for _, text := range texts {
		text = strings.ToLower(strings.TrimSpace(text))
		if text == "" {
			continue
		}
		if text == "*" || text == "null" {
			origins = append(origins, text)
			continue
		}
		pages := []string{text}
		if !strings.Contains(text, "://") {
			pages = []string{"https://" + text, "http://" + text}
		}
		for _, page := range pages {
			origin, problem := originOf(page)
			if problem != "" {
				return nil, fmt.Errorf("the origin %q would match no page: %s", text, problem)
			}
			origins = append(origins, origin)
		}
	}
	return origins, nil
}

func originOf(pageURL string) (origin, problem string) {
	const form = "write it like https://play.example.com"
	page, err := url.Parse(pageURL)
	switch {
	case err != nil || page.User != nil || strings.HasSuffix(page.Host, ":") || slices.Contains([]string{"ws", "wss", "lockstep"}, page.Scheme):
		return "", form
	case strings.Contains(page.Host, "*"):
		return "", "name each host, or give * alone for all"
	case !originHost.MatchString(page.Hostname()):
		return "", form + ", with an international name in its xn-- form"
	}
	origin = page.Scheme + "://" + strings.TrimSuffix(page.Host, ":"+page.Port())
	if page.Port() == "" {
		return origin, ""
	}
	number, err := strconv.ParseUint(page.Port(), 10, 16)
	if err != nil || number == 0 {
		return "", "its port is not from 1 to 65535"
	}
	if port := strconv.FormatUint(number, 10); port != defaultPorts[page.Scheme] {
		origin += ":" + port
	}
	return origin, ""
}

// AllowsOrigin says whether a web page may connect, given the Origin and Host
// of its request. On loopback a matching Host proves nothing, since any site
// can point its own name there.
func (s *Server) AllowsOrigin(origin, requestHost string) bool {
	if origin == "" || slices.Contains(s.origins, "*") || slices.Contains(s.origins, strings.ToLower(origin)) {
		return true
	}
	page, err := url.Parse(origin)
	if err != nil || page.Hostname() == "" {
		return false
	}
	if reach.IsLoopback(page.Hostname()) {
		return true
	}
	return !s.loopback.Load() && strings.EqualFold(page.Hostname(), (&url.URL{Host: requestHost}).Hostname())
}
