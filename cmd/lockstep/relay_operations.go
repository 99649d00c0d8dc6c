//go:build !js

package main

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// An operationsServer answers the health checks from the start, since a relay
// may wait a long time for NATS before it has a service.
type operationsServer struct {
	service atomic.Pointer[http.Handler]
}

func (o *operationsServer) listen(address string, log *slog.Logger) (stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	server := &http.Server{Handler: o, ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	log.Info("serving /healthz and /metrics", "address", listener.Addr().String())
	return func() {
		server.Close()
		listener.Close()
	}, nil
}

func (o *operationsServer) attach(service http.Handler) { o.service.Store(&service) }

func (o *operationsServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch service := o.service.Load(); {
	case service != nil:
		(*service).ServeHTTP(w, r)
	case r.URL.Path == "/livez":
		fmt.Fprintln(w, "ok")
	default:
		http.Error(w, "starting, or waiting for NATS", http.StatusServiceUnavailable)
	}
}

// outliveTerminal keeps the matches going through SIGHUP, which tools send to
// ask for a reload, and through the end of whatever reads the log.
func outliveTerminal(log *slog.Logger) (stop func()) {
	signal.Reset(syscall.SIGHUP) // The program's own handler would stop the relay.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGHUP, syscall.SIGPIPE)
	go func() {
		for received := range signals {
			if received == syscall.SIGHUP {
				log.Info("SIGHUP changes nothing: a renewed certificate or key is read by itself, and SIGTERM stops the relay")
			}
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
