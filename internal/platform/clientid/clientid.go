// Package clientid keeps the secret by which matches and lobbies know a client again.
package clientid

import (
	"crypto/rand"
	"sync"
)

// Default returns the secret of this user of this machine, or in a browser of this site. Where
// nothing can be stored, it lasts as long as the process.
var Default = sync.OnceValue(lasting)

func lasting() string {
	if kept := load(); kept != "" {
		return kept
	}
	fresh := rand.Text()
	store(fresh)
	return fresh
}
