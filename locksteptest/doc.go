// Package locksteptest plays whole matches inside a test, on a virtual clock
// and network. One seed reproduces a match, faults included, and minutes of play
// take a fraction of a second.
//
//   - To find what breaks determinism, with no network: [Check].
//   - To play one match and judge it: [Play], with a [Scenario].
//   - To step through one and look at its peers: [NewMatch].
//   - To play many random matches with random faults: [Torture].
//   - To play recorded controls or links: [ParseInputs], [ParseTrace].
//
// Peers are named as on the command line: "0", "1" and so on by seat, "s0" and
// "s1" for spectators, "server" or "relay", and "host" for whichever is the
// sequencer at the time. docs/testing.md lists the faults and the checks.
package locksteptest
