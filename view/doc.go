// Package view holds what presentation needs, and knows no netcode, game or
// graphics library. Nothing in it is deterministic, and none of it belongs in
// a game's state.
//
// To show a game, its Draw fills a [Scene]. To play it, its Controls reads a
// [Device]. The built-in browser client renders the one and feeds the other.
package view
