// Package model defines, once, the values that describe a match: its setup, and the events,
// records and figures that a peer gives its owner. The engine makes them, and the root package
// shows them under the same names.
package model
