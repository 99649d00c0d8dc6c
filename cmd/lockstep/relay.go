//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/lockstep/lockstep/internal/platform/atomicfile"
	"github.com/lockstep/lockstep/internal/tools/commands"
	"github.com/lockstep/lockstep/internal/tools/web"
	"github.com/lockstep/lockstep/relay"
	"github.com/lockstep/lockstep/relay/cluster"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
)

type relayCommand struct {
	Listen         string   `env:"LOCKSTEP_LISTEN" placeholder:"ADDR" default:"127.0.0.1:0" help:"UDP and TCP address for players. The default is a free port on loopback."`
	Advertise      string   `env:"LOCKSTEP_ADVERTISE" placeholder:"HOST[:PORT]" help:"Where players reach this node, if that differs from --listen."`
	InviteFile     string   `env:"LOCKSTEP_INVITE_FILE" placeholder:"FILE" help:"Write the relay's URL to this file."`
	Cert           string   `env:"LOCKSTEP_CERT" placeholder:"FILE" help:"PEM certificate chain, reloaded when renewed. The default is a self-signed one, pinned in the URL."`
	Key            string   `env:"LOCKSTEP_KEY" placeholder:"FILE" help:"PEM key of --cert."`
	Origin         []string `env:"LOCKSTEP_ORIGIN" placeholder:"URL" help:"A web page's origin that may connect, or * for any. Repeatable."`
	Web            string   `env:"LOCKSTEP_WEB" placeholder:"DIR" help:"Serve the site that the web command built, on the players' port."`
	AllowPlaintext bool     `env:"LOCKSTEP_ALLOW_PLAINTEXT" help:"Without --cert, let browsers on other machines use HTTP and WebSocket unencrypted."`

	keyFlags
	TicketAudience string `env:"LOCKSTEP_TICKET_AUDIENCE" placeholder:"NAME" help:"What a ticket's aud must name, if it has one. The default is lockstep."`
	Open           bool   `env:"LOCKSTEP_OPEN" help:"Let anyone in without a ticket, although --listen is not loopback."`

	HTTP         string        `group:"Operations" env:"LOCKSTEP_HTTP" placeholder:"ADDR" help:"Serve /healthz, /livez, /metrics and the backend's orders here."`
	LogFormat    string        `group:"Operations" env:"LOCKSTEP_LOG_FORMAT" placeholder:"text|json" enum:"text,json" default:"text" help:"Form of the log on stderr."`
	RecordDir    string        `group:"Operations" env:"LOCKSTEP_RECORD_DIR" placeholder:"DIR" help:"Record every match into this folder."`
	DrainTimeout time.Duration `group:"Operations" env:"LOCKSTEP_DRAIN_TIMEOUT" default:"10m" help:"How long matches may run on after SIGTERM, if no other node can take them."`

	NATS         string `group:"Cluster" env:"LOCKSTEP_NATS" placeholder:"URL" help:"Share rooms with the other relays on this NATS, which needs JetStream. The relay waits for it."`
	NATSCreds    string `group:"Cluster" name:"nats-creds" env:"LOCKSTEP_NATS_CREDS" placeholder:"FILE" help:"NATS credentials file."`
	NATSReplicas uint8  `group:"Cluster" name:"nats-replicas" env:"LOCKSTEP_NATS_REPLICAS" default:"1" help:"NATS servers that hold the room directory."`
	Cluster      string `group:"Cluster" env:"LOCKSTEP_CLUSTER" default:"lockstep" help:"Name that keeps apart clusters on one NATS."`

	ICE            []string `group:"Peer-to-peer" name:"ice-server" env:"LOCKSTEP_ICE_SERVER" placeholder:"URL" help:"A stun:HOST:PORT or turn:HOST:PORT server. Repeatable; none by default."`
	TURNSecretFile string   `group:"Peer-to-peer" name:"turn-secret-file" env:"LOCKSTEP_TURN_SECRET_FILE" placeholder:"FILE" help:"Holds the secret shared with the TURN servers, from which each peer gets time-limited credentials. Or set LOCKSTEP_TURN_SECRET."`
	TURNUser       string   `hidden:"" name:"turn-user" env:"LOCKSTEP_TURN_USER"`
	TURNPassword   string   `hidden:"" name:"turn-password" env:"LOCKSTEP_TURN_PASSWORD"`
	RelayOnly      bool     `group:"Peer-to-peer" env:"LOCKSTEP_RELAY_ONLY" help:"Allow no direct paths, so that players never see each other's addresses."`

	backendFlags
	limitFlags
}

func (c *relayCommand) Run(env *commands.Env) error {
	options, err := c.options(newLogger(env.Stderr, c.LogFormat))
	if err != nil {
		return err
	}
	// The transports, and the libraries under them, warn through the default.
	slog.SetDefault(options.Logger)
	defer outliveTerminal(options.Logger)()
	var operations operationsServer
	if c.HTTP != "" {
		stop, err := operations.listen(c.HTTP, options.Logger)
		if err != nil {
			return fmt.Errorf("--http: %w", err)
		}
		defer stop()
	}
	if c.NATS != "" {
		shared, err := c.joinCluster(env.Context, options.Logger)
		if err != nil {
			return err
		}
		defer shared.Close()
		options.Cluster = shared
	}
	listener, err := c.listen()
	if err != nil {
		return err
	}
	service, err := relay.New(listener, options)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	defer service.Close()
	following, stopFollowing := context.WithCancel(context.Background())
	defer stopFollowing()
	if keys, err := c.ticketKeys(); err == nil && keys != nil {
		if err := service.SetTicketKeys(keys...); err != nil {
			return err
		}
	}
	go followKeys(following, options.Logger, "--ticket-key-file", c.TicketKeyFile, service.SetTicketKeys)
	go followKeys(following, options.Logger, "--webhook-key-file", c.WebhookKeyFile, c.setKeys)
	operations.attach(service.Handler())
	if c.InviteFile != "" {
		stop, err := atomicfile.Keep(c.InviteFile, listener.Address)
		if err != nil {
			return fmt.Errorf("--invite-file: %w", err)
		}
		defer stop()
	}
	fmt.Fprintln(env.Stdout, listener.Address())
	options.Logger.Info("listening", "url", listener.Address(), "tickets", options.TicketKey != nil, "clustered", c.NATS != "")
	if c.Web != "" {
		options.Logger.Info("in a browser, open", "link", web.SiteURL(listener.Address()))
	}

	<-env.Context.Done()
	ctx, cancel := context.WithTimeout(context.Background(), c.DrainTimeout)
	defer cancel()
	if service.Drain(ctx) != nil {
		options.Logger.Warn("matches are still running at the end of --drain-timeout")
	}
	return service.Close()
}

func newLogger(to io.Writer, format string) *slog.Logger {
	if format == "json" {
		return slog.New(slog.NewJSONHandler(to, nil))
	}
	return slog.New(slog.NewTextHandler(to, nil))
}

func (c *relayCommand) options(log *slog.Logger) (relay.Options, error) {
	options := relay.Options{TicketAudience: c.TicketAudience, Limits: c.limits(), RecordDir: c.RecordDir, RelayOnly: c.RelayOnly, Logger: log}
	if c.TURNUser != "" || c.TURNPassword != "" {
		return options, errors.New("every player would learn a TURN user and password; set the server to take time-limited credentials, and give its shared secret in --turn-secret-file")
	}
	secret, err := readKey("--turn-secret-file", c.TURNSecretFile, turnVariable)
	if err != nil {
		return options, err
	}
	for _, url := range c.ICE {
		if strings.HasPrefix(url, "turn") && secret == nil {
			return options, errors.New("a TURN server needs the secret that it shares with this relay; add --turn-secret-file")
		}
		options.ICEServers = append(options.ICEServers, relay.ICEServer{URL: url, Secret: string(secret)})
	}
	options.TicketKey, err = c.ticketKey()
	if err != nil {
		return options, err
	}
	if options.TicketKey == nil && !c.Open && mayBePublic(c.Listen) {
		return options, fmt.Errorf("%s is not loopback, and without a key anyone could use this relay; add --ticket-key-file, or --open if that is meant", c.Listen)
	}
	if c.Webhook != "" && options.TicketKey != nil && c.RecordDir == "" {
		log.Warn("with no recordings, nothing can settle a booked match that a player quits or disputes; add --record-dir")
	}
	err = c.configure(&options, c.NATS != "")
	return options, err
}

// mayBePublic leaves a malformed address for the listener to report.
func mayBePublic(address string) bool {
	name, _, err := net.SplitHostPort(address)
	if err != nil || name == "localhost" {
		return false
	}
	ip, err := netip.ParseAddr(name)
	return err != nil || !ip.IsLoopback()
}

func (c *relayCommand) joinCluster(ctx context.Context, log *slog.Logger) (*relay.Cluster, error) {
	options := cluster.Options{Name: c.Cluster, Replicas: int(c.NATSReplicas), Wait: true, Logger: log}
	if c.NATSCreds != "" {
		options.NATS = []nats.Option{nats.UserCredentials(c.NATSCreds)}
	}
	shared, err := cluster.Connect(ctx, c.NATS, options)
	if err != nil {
		return nil, fmt.Errorf("--nats: %w", err)
	}
	return shared, nil
}

func (c *relayCommand) listen() (listener transport.Listener, err error) {
	options := auto.Options{
		Advertise: c.Advertise, CertFile: c.Cert, KeyFile: c.Key, Origins: c.Origin, AllowPlaintext: c.AllowPlaintext,
		Open:             true, // A relay has tickets in place of a secret, or --open, or is on loopback.
		HandshakeTimeout: c.MaxHandshake / 2, HandshakesPerAddress: c.MaxConnectionsPerAddress,
	}
	if (c.Cert == "") != (c.Key == "") {
		return nil, errors.New("--cert and --key go together")
	}
	var site *web.Site
	if c.Web != "" {
		site, err = web.OpenSite(c.Web)
		if err != nil {
			return nil, fmt.Errorf("--web: %w", err)
		}
		options.Site = site
	}
	listener, err = auto.Listen(c.Listen, options)
	if err == nil && site != nil {
		site.SetInvite(listener.Address)
	}
	return listener, err
}
