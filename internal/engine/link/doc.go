// Package link adds to a connection what both halves of a node need of it: framing, a budget for each
// update, datagram headers, pings, the delivery of entries, and detours round a broken link of a mesh.
package link
