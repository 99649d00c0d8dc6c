// Package wtlink opens WebTransport links, natively and in the browser, and
// accepts them.
package wtlink

const path = "/lockstep"
