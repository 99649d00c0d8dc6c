//go:build !js

package commands

import (
	"bytes"
	"fmt"

	"github.com/lockstep/lockstep/internal/platform/textfile"
	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
)

// listenFlags say where serve listens, and whom it lets in.
type listenFlags struct {
	Listen     string   `placeholder:"ADDR" help:"Address to listen on. The default is a free port on loopback."`
	Advertise  string   `placeholder:"HOST[:PORT]" help:"Address for the invite, where it differs from --listen."`
	Open       bool     `xor:"secret" help:"Put no secret in the invite, so that anyone who can reach the port may join."`
	SecretFile string   `xor:"secret" placeholder:"FILE" help:"Holds the invite's secret, to keep it across restarts. The default is a new one."`
	Cert       string   `placeholder:"FILE" and:"tls" help:"PEM certificate chain. The default is a self-signed one, pinned in the invite."`
	Key        string   `placeholder:"FILE" and:"tls" help:"PEM key of --cert."`
	StateDir   string   `placeholder:"DIR" help:"Keep the match and the invite here. Run again after a crash, the same command takes the match up."`
	Web        string   `placeholder:"DIR" help:"Also serve the site that the web command wrote to DIR, so that a friend joins by a link."`
	Origin     []string `placeholder:"URL" help:"A web page's origin that may connect, or * for any. Repeatable."`

	AllowPlaintext bool `help:"Without --cert, let browsers on other machines use HTTP and WebSocket unencrypted."`
}

func (f *listenFlags) listen(game string) (transport.Listener, error) {
	secret, err := f.secret()
	if err != nil {
		return nil, fmt.Errorf("--secret-file: %w", err)
	}
	options := auto.Options{
		Game: game, Advertise: f.Advertise, Secret: secret, Open: f.Open, StateDir: f.StateDir,
		CertFile: f.Cert, KeyFile: f.Key, Origins: f.Origin, AllowPlaintext: f.AllowPlaintext,
	}
	if f.Web == "" {
		return auto.Listen(f.Listen, options)
	}
	site, err := web.OpenSite(f.Web)
	if err != nil {
		return nil, fmt.Errorf("--web: %w", err)
	}
	options.Site = site
	listener, err := auto.Listen(f.Listen, options)
	if err == nil {
		site.SetInvite(listener.Address)
	}
	return listener, err
}

func (f *listenFlags) secret() (string, error) {
	if f.SecretFile == "" {
		return "", nil
	}
	content, err := readBounded(f.SecretFile)
	if err != nil {
		return "", err
	}
	content, err = textfile.Clean(content)
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.SecretFile, err)
	}
	content = bytes.TrimSpace(content)
	if len(content) == 0 {
		return "", fmt.Errorf("%s is empty", f.SecretFile)
	}
	return string(content), nil
}
