// Package repair holds the rules by which states are compared and replaced: hashes and checkpoints, the
// ruling of an audit, a peer's health, and the choice of a keyframe. It sends nothing.
package repair
