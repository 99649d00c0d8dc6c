//go:build cgo

package capi

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/invite"
	"github.com/lockstep/lockstep/transport/lag"
	"github.com/lockstep/lockstep/transport/quic"
	"github.com/lockstep/lockstep/transport/webrtc"
)

func (m *match) host() error {
	listener, err := m.listen()
	if err != nil {
		return err
	}
	if listener != nil {
		m.options.Dialer = m.dialer(listener.Address()) // to come back by, if another player succeeds it
	}
	return m.adopt(core.Host(m.game, listener, m.options))
}

func (m *match) serve() error {
	m.chosen.Listens = true
	listener, err := m.listen()
	if err != nil {
		return err
	}
	return m.adopt(core.Serve(m.game, listener, m.options))
}

// listen returns nil for a match that is played offline.
func (m *match) listen() (listener transport.Listener, err error) {
	switch c := m.chosen; {
	case m.network != nil:
		listener = m.network.Listener()
	case c.Listens:
		listener, err = auto.Listen(c.Listen, auto.Options{
			Game: m.game.Name, Advertise: c.Advertise, Secret: c.Secret, CertFile: c.CertFile, KeyFile: c.KeyFile, StateDir: c.Peer.StateDir,
		})
	}
	if listener == nil || err != nil {
		return nil, err
	}
	m.invite = listener.Address()
	return m.worsenListener(listener), nil
}

func (m *match) dialer(address string) transport.Dialer {
	if m.network != nil {
		return m.worsen(m.network)
	}
	dialer := auto.Dialer(address)
	m.closers = append(m.closers, dialer)
	return m.worsen(dialer)
}

// link returns nil unless the options ask for a worse network than the real one.
func (p matchPlan) link() *lag.Link {
	conditions := lag.Conditions{RTT: p.chosen.RTT, Jitter: p.chosen.Jitter, Loss: p.chosen.Loss}
	if conditions == (lag.Conditions{}) {
		return nil
	}
	return lag.New(p.chosen.Peer.Match.Seed, conditions)
}

func (p matchPlan) worsen(dialer transport.Dialer) transport.Dialer {
	if link := p.link(); link != nil {
		return link.Dialer(dialer)
	}
	return dialer
}

func (p matchPlan) worsenListener(listener transport.Listener) transport.Listener {
	if link := p.link(); link != nil {
		return link.Listener(listener)
	}
	return listener
}

// target returns the invite of the options, with their room and ticket.
func (p matchPlan) target() (invite.Invite, error) {
	if p.chosen.Invite == "" {
		return invite.Invite{}, badArgument(`this role needs the option "invite"`)
	}
	target, err := invite.Parse(p.chosen.Invite)
	if err != nil {
		return target, badArgument(`option "invite": %w`, err)
	}
	if target.Game != "" && !strings.EqualFold(target.Game, p.game.Name) {
		return target, badArgument("the invite is to %s, and this game is %s", target.Game, p.game.Name)
	}
	target.Game, target.Room, target.Ticket = p.game.Name, cmp.Or(p.chosen.Room, target.Room), cmp.Or(p.chosen.Ticket, target.Ticket)
	return target, nil
}

func (m *match) join() (err error) {
	if m.network != nil {
		m.options.Listener, err = m.listen()
		return cmp.Or(err, m.adopt(core.Join(m.game, m.dialer(""), m.options)))
	}
	target, err := m.target()
	if err != nil {
		return err
	}
	dialer := m.dialer(target.String())
	switch topology := m.options.Match.Topology; {
	case target.Room != "" && (topology == lockstep.TopologyMesh || topology == lockstep.TopologyListen):
		m.meetPeers(dialer, target.String(), m.playAmongPeers)
		return nil
	case target.Room != "":
		dialer = lobby.Dialer(dialer, target.String())
	case m.chosen.Listens && m.chosen.Listen == "":
		m.options.Listener, err = quic.ListenPeer(target.String(), quic.Options{Game: m.game.Name})
	case m.chosen.Listens:
		m.options.Listener, err = quic.Listen(m.chosen.Listen, quic.Options{Game: m.game.Name, Advertise: m.chosen.Advertise})
	}
	if err != nil {
		return err
	}
	return m.adopt(core.Join(m.game, dialer, m.options))
}

func (m *match) playAmongPeers(node *webrtc.Node) error {
	m.options.Create = false
	if node.Hosts() {
		return m.adopt(core.Host(m.game, node, m.options))
	}
	return m.adopt(core.Join(m.game, node, m.options))
}

// A pendingNode is a WebRTC node for which the relay's answer is awaited, away from the host's thread.
type pendingNode struct {
	done    chan struct{}
	cancel  context.CancelFunc
	node    *webrtc.Node
	err     error
	connect func() error
}

// meetPeers has a later update call play, with the node as the options' Listener and Dialer.
func (m *match) meetPeers(relay transport.Dialer, roomInvite string, play func(*webrtc.Node) error) {
	ctx, cancel := context.WithTimeout(m.ctx, cmp.Or(m.options.ConnectTimeout, 30*time.Second))
	p := &pendingNode{done: make(chan struct{}), cancel: cancel}
	target, _ := m.target() // it has been parsed before
	settings := webrtc.Options{RelayOnly: m.chosen.RelayOnly, Loopback: reach.IsLoopback(target.Host())}
	go func() {
		defer close(p.done)
		p.node, p.err = webrtc.Join(ctx, relay, roomInvite, settings)
	}()
	p.connect = func() error {
		cancel()
		if p.err != nil {
			return p.err
		}
		m.closers = append(m.closers, p.node)
		m.options.Listener, m.options.Dialer = p.node, p.node
		return play(p.node)
	}
	m.node = p
}

func (p *pendingNode) ready() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

func (p *pendingNode) abandon() {
	p.cancel()
	<-p.done
	if p.err == nil {
		_ = p.node.Close() // it was never used
	}
}
