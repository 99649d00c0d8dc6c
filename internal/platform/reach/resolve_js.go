package reach

import "context"

// resolvesToLoopback is false, since a page cannot resolve a name.
func resolvesToLoopback(context.Context, string) bool { return false }
