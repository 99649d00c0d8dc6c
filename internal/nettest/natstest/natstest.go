//go:build !js

// Package natstest runs a real nats-server, with JetStream, inside a test.
package natstest

import (
	"net"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// A Server is on loopback, and keeps its port and its data across a restart.
type Server struct {
	t       testing.TB
	options server.Options
	running *server.Server
}

// Start returns a server that stops when the test ends.
// Each change is applied to its options first.
func Start(t testing.TB, changes ...func(*server.Options)) *Server {
	s := &Server{t: t, options: server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, NoSigs: true}}
	s.LoseData()
	for _, change := range changes {
		change(&s.options)
	}
	s.Restart()
	s.options.Port = s.running.Addr().(*net.TCPAddr).Port
	return s
}

// URL is for clients.
func (s *Server) URL() string { return s.running.ClientURL() }

// Stop returns once the server is down.
func (s *Server) Stop() {
	s.running.Shutdown()
	s.running.WaitForShutdown()
}

// LoseData makes the next start an empty one.
func (s *Server) LoseData() { s.options.StoreDir = s.t.TempDir() }

// SetPassword makes the next start ask for it, of the user "relay".
func (s *Server) SetPassword(password string) {
	s.options.Username, s.options.Password = "relay", password
}

// Running returns the server of the latest start.
func (s *Server) Running() *server.Server { return s.running }

// Restart starts a server that is stopped.
func (s *Server) Restart() {
	s.t.Helper()
	var err error
	s.running, err = server.NewServer(s.options.Clone())
	if err != nil {
		s.t.Fatal(err)
	}
	s.running.Start()
	s.t.Cleanup(s.Stop)
	if !s.running.ReadyForConnections(30 * time.Second) {
		s.t.Fatal("nats-server did not start")
	}
}
