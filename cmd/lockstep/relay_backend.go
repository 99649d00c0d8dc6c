//go:build !js

package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lockstep/lockstep/relay"
)

const (
	webhookVariable = "LOCKSTEP_WEBHOOK_KEY"
	keyPoll         = time.Second
)

type backendFlags struct {
	Webhook        string `group:"Backend" env:"LOCKSTEP_WEBHOOK" placeholder:"URL" help:"Post each match's events here: started, player left, ended and called off."`
	WebhookKeyFile string `group:"Backend" env:"LOCKSTEP_WEBHOOK_KEY_FILE" placeholder:"FILE" help:"Holds the keys that sign them, one a line. Or set LOCKSTEP_WEBHOOK_KEY."`
	EventDir       string `group:"Backend" env:"LOCKSTEP_EVENT_DIR" placeholder:"DIR" help:"Without --nats, where events wait, through a crash. With --webhook the default is in the user's folder for state."`

	webhook atomic.Pointer[relay.Webhook]
}

// configure adds the webhook to a relay's options.
func (f *backendFlags) configure(options *relay.Options, clustered bool) (err error) {
	options.EventDir = f.EventDir
	if f.Webhook == "" {
		if f.WebhookKeyFile != "" {
			return errors.New("--webhook-key-file needs --webhook")
		}
		return nil
	}
	keys, err := readKeys("--webhook-key-file", f.WebhookKeyFile, webhookVariable)
	if err != nil {
		return err
	}
	if keys == nil {
		return errors.New("a webhook is signed, so that the backend can trust it; add --webhook-key-file")
	}
	if err := f.setKeys(keys...); err != nil {
		return err
	}
	options.OnEvent = func(ctx context.Context, event relay.Event) error { return f.webhook.Load().Post(ctx, event) }
	if f.EventDir == "" && !clustered {
		options.EventDir, err = defaultEventDir(f.Webhook)
	}
	return err
}

func (f *backendFlags) setKeys(keys ...[]byte) error {
	webhook := relay.Webhook{URL: f.Webhook}
	for _, key := range keys {
		webhook.Keys = append(webhook.Keys, string(key))
	}
	if err := webhook.Check(); err != nil {
		return err
	}
	f.webhook.Store(&webhook)
	return nil
}

// defaultEventDir differs by URL, so that no backend gets the events that wait for another.
func defaultEventDir(url string) (string, error) {
	sum := sha256.Sum256([]byte(url))
	name := fmt.Sprintf("events-%x", sum[:8])
	if service := filepath.SplitList(os.Getenv("STATE_DIRECTORY")); len(service) > 0 {
		return filepath.Join(service[0], name), nil
	}
	if state := os.Getenv("XDG_STATE_HOME"); state != "" {
		return filepath.Join(state, "lockstep", name), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("the webhook's events need a folder to wait in; add --event-dir: %w", err)
	}
	return filepath.Join(home, ".local", "state", "lockstep", name), nil
}

// followKeys passes on the keys of a file whenever they have changed, until ctx ends. While
// the file is missing or wrong, as it may be for a moment, the earlier ones stay in use.
func followKeys(ctx context.Context, log *slog.Logger, flag, path string, set func(...[]byte) error) {
	var applied [][]byte
	for complaint := ""; path != "" && ctx.Err() == nil; time.Sleep(keyPoll) {
		keys, err := readKeys(flag, path, "")
		if err == nil && !slices.EqualFunc(keys, applied, bytes.Equal) {
			err = set(keys...)
			if err == nil && applied != nil {
				log.Info("the keys have changed", "flag", flag, "keys", len(keys))
			}
		}
		if err == nil {
			applied, complaint = keys, ""
		} else if err.Error() != complaint {
			complaint = err.Error()
			log.Error("the earlier keys stay in use", "flag", flag, "error", err)
		}
	}
}
