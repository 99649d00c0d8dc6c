//go:build !js

package reach

import (
	"context"
	"net"
	"net/netip"
	"slices"
)

func resolvesToLoopback(ctx context.Context, host string) bool {
	ips, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", host) // a failure means no
	return len(ips) > 0 && !slices.ContainsFunc(ips, func(ip netip.Addr) bool { return !ip.IsLoopback() })
}
