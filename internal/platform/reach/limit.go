package reach

import (
	"context"
	"fmt"
	"net/netip"
	"strings"
)

type originKey struct{}

// Limit checks a host that another player gave, in a match that was found at origin. A name can be
// judged only once it is resolved, so whoever dials with the returned context calls Check.
func Limit(ctx context.Context, host, origin string) (context.Context, error) {
	if strings.EqualFold(host, origin) {
		return ctx, nil
	}
	ctx = context.WithValue(ctx, originKey{}, origin)
	if ip, err := netip.ParseAddr(host); err == nil {
		return ctx, Check(ctx, ip)
	}
	name := strings.ToLower(strings.TrimSuffix(host, "."))
	last := name[strings.LastIndexByte(name, '.')+1:]
	if last == "localhost" {
		return ctx, Check(ctx, netip.IPv6Loopback())
	}
	// Browsers and some resolvers read names such as 2130706433 and 0x7f.1 as addresses.
	if strings.Trim(last, "0123456789") == "" || strings.HasPrefix(last, "0x") {
		return ctx, fmt.Errorf("%s is neither a name nor an IP address in its usual form", host)
	}
	return ctx, nil
}

// Check returns an error if ctx comes from Limit and ip is not allowed.
func Check(ctx context.Context, ip netip.Addr) error {
	origin, limited := ctx.Value(originKey{}).(string)
	if !limited || Allowed(ip, false) || Allowed(ip, true) && (IsLoopback(origin) || resolvesToLoopback(ctx, origin)) {
		return nil
	}
	return fmt.Errorf("%v is not an address at which another player may be called", ip.Unmap())
}
