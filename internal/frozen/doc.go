// Package frozen holds no code. Its tests keep small games that must never change, and files that
// version 1 wrote of them, which every later build must open and verify. A failure means that a
// format or one of the kit's results has changed, and with it every user's replays.
package frozen
