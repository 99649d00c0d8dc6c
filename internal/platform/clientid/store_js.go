package clientid

import (
	"syscall/js"

	"github.com/lockstep/lockstep/internal/platform/jslink"
)

const item = "lockstep identity"

// withStorage does nothing in a worker, which has no local storage, or where the user has
// blocked it. Reading the property then throws, which Go can catch only in a call.
func withStorage(use func(js.Value)) {
	_ = jslink.Try(func() {
		if storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage"); storage.Truthy() {
			use(storage)
		}
	})
}

func load() (secret string) {
	withStorage(func(storage js.Value) {
		if kept := storage.Call("getItem", item); kept.Truthy() {
			secret = kept.String()
		}
	})
	return secret
}

func store(secret string) {
	withStorage(func(storage js.Value) { storage.Call("setItem", item, secret) })
}
