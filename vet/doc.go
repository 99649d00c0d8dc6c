// Package vet finds code that can give different results on different peers.
//
// It starts from a game's New, Upgrade, Step and command handlers, and from any function
// or package marked //lockstep:deterministic, and follows calls across packages.
// A comment //lockstep:allow, with a reason, silences a line.
// docs/determinism.md lists the rules.
//
//   - From a terminal: lockstep vet ./...
//   - With go vet: go vet -vettool=$(which lockstep) ./...
//   - In a linter or an editor of your own: [Analyzer].
//   - From a test or a tool: [Check], and [Fix].
package vet
