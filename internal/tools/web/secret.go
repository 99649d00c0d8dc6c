//go:build !js

package web

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// secretPath is where underSecret serves its first page.
func secretPath(secret string) string {
	if secret == "" {
		return "/"
	}
	return "/" + secret + "/"
}

// underSecret serves next in the folder that a secret names, and nothing
// elsewhere. The pages' links are relative, so they carry the secret along.
// With the empty secret it returns next.
func underSecret(secret string, next http.Handler) http.Handler {
	if secret == "" {
		return next
	}
	inside := http.StripPrefix("/"+secret, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		folder, _, hasSlash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case subtle.ConstantTimeCompare([]byte(folder), []byte(secret)) != 1:
			http.Error(w, "This link's secret is missing or wrong. Open the whole link that the program printed.", http.StatusForbidden)
		case !hasSlash:
			target := *r.URL
			target.Path += "/"
			http.Redirect(w, r, target.RequestURI(), http.StatusFound)
		default:
			w.Header().Set("Referrer-Policy", "no-referrer")
			inside.ServeHTTP(w, r)
		}
	})
}
