// Package reach judges network addresses: which of them another player may make this machine
// send to, which count as one client, and which a browser may reach without TLS.
package reach

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/lockstep/lockstep/transport/invite"
)

// special are ranges that pass for unicast and hold no player.
var special = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),    // this host, on some systems
	netip.MustParsePrefix("192.0.0.0/24"), // protocol assignments
	netip.MustParsePrefix("240.0.0.0/4"),  // reserved
	netip.MustParsePrefix("::/96"),        // IPv4-compatible
	netip.MustParsePrefix("fec0::/10"),    // site-local

	// Services that clouds offer to their own machines, outside the link-local ranges.
	netip.MustParsePrefix("100.100.100.200/32"),
	netip.MustParsePrefix("168.63.129.16/32"),
	netip.MustParsePrefix("fd00:ec2::/32"),
	netip.MustParsePrefix("fd20:ce::254/128"),
}

// nat64 holds IPv6 addresses that a gateway turns into their last four bytes.
var nat64 = netip.MustParsePrefix("64:ff9b::/96")

// Allowed reports whether to send to an address that another player gave.
// Public and private networks pass, since players may share one. Loopback
// passes only if sameMachine says that the match itself was found there.
func Allowed(ip netip.Addr, sameMachine bool) bool {
	ip = ip.Unmap()
	if ip.IsLoopback() {
		return sameMachine
	}
	if nat64.Contains(ip) {
		return Allowed(netip.AddrFrom4([4]byte(ip.AsSlice()[12:])), false)
	}
	isSpecial := slices.ContainsFunc(special, func(p netip.Prefix) bool { return p.Contains(ip) })
	return ip.IsGlobalUnicast() && ip.Zone() == "" && !isSpecial
}

// IsLoopback reports whether a host name or an IP address is this machine's own.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// ClientOf returns what limits count as one address. Anyone with an IPv6
// address has the rest of its /64 too.
func ClientOf(remote string) string {
	address, err := netip.ParseAddrPort(remote)
	if err != nil {
		return remote
	}
	if ip := address.Addr().Unmap(); ip.Is4() {
		return ip.String()
	}
	return netip.PrefixFrom(address.Addr(), 64).Masked().String()
}

// MayGoPlain reports whether a browser is to reach an invite's server without
// TLS. It cannot check a pin over TCP, so it does on loopback, and elsewhere
// only if the invite says that the operator asked for it.
func MayGoPlain(to invite.Invite) bool {
	return len(to.Pin) > 0 && (to.Plaintext || IsLoopback(to.Host()))
}
