package webrtc

import (
	"net/netip"
	"strings"

	"github.com/lockstep/lockstep/internal/platform/reach"
)

// withAllowedCandidates returns another player's description without the candidates at which it
// may not aim our connectivity checks. A browser has no filter of its own for them.
func withAllowedCandidates(description string, sameMachine bool) string {
	const protocolField, addressField = 2, 4
	var kept strings.Builder
	for line := range strings.FieldsFuncSeq(description, func(r rune) bool { return r == '\r' || r == '\n' }) {
		if strings.Contains(strings.ToLower(line), "candidate:") {
			fields := strings.Fields(line)
			// No peer of ours listens on TCP, where a browser would open a connection to any service.
			if len(fields) <= addressField || !strings.EqualFold(fields[protocolField], "udp") || !allowedCandidate(fields[addressField], sameMachine) {
				continue
			}
			line = strings.Join(fields, " ") // so that no other parser finds another address in it
		}
		kept.WriteString(line + "\r\n")
	}
	return kept.String()
}

func allowedCandidate(address string, sameMachine bool) bool {
	if ip, err := netip.ParseAddr(address); err == nil {
		return reach.Allowed(ip, sameMachine)
	}
	// A browser hides its own address behind a name of this form, which only its own network resolves.
	const uuidBytes = 36
	id, local := strings.CutSuffix(address, ".local")
	return local && len(id) == uuidBytes && strings.Trim(id, "0123456789abcdef-") == ""
}
