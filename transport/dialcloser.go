package transport

// A DialCloser is a Dialer whose connections finish closing in the background.
type DialCloser interface {
	Dialer

	// Close waits a moment for connections that were closed before it to
	// deliver their last bytes. Call it before the process exits, or the other
	// side may never hear the goodbye.
	Close() error
}
