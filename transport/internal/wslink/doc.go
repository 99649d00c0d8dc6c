// Package wslink opens WebSocket links, natively and in the browser, and
// accepts them.
package wslink

// path is the same for every match. The target travels inside the connection,
// which keeps tickets out of the logs of proxies.
const path = "/lockstep"
