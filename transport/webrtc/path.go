//go:build !js

package webrtc

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"

	"github.com/pion/datachannel"
	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"github.com/lockstep/lockstep/internal/platform/reach"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport/internal/lanes"
)

const (
	// Past this much unsent data, the path is blocked and more would go stale.
	maxBufferedBytes = 8 << 10

	maxMessageBytes    = 2 << 10
	receiveBufferBytes = 256 << 10
)

type pionPath struct {
	connection     *webrtc.PeerConnection
	channel        *webrtc.DataChannel
	opened, failed chan struct{}

	raw    datachannel.ReadWriteCloser
	buffer []byte
}

func newPath(servers []relaywire.Message, options Options) (path, error) {
	settings := webrtc.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard}}
	settings.DetachDataChannels()
	settings.SetSTUNGatherTimeout(gatherTime)
	settings.SetSCTPMaxReceiveBufferSize(receiveBufferBytes)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	// A browser hides its local addresses behind mDNS names, but it can still
	// reach ours, and we learn its address from that.
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	if options.Loopback {
		settings.SetIncludeLoopbackCandidate(true)
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetRemoteIPFilter(net.IP.IsLoopback)
	} else {
		// The other player names the candidates, and must not aim our checks at
		// this machine's loopback or at a link-local service. Private networks pass.
		settings.SetRemoteIPFilter(func(ip net.IP) bool {
			address, _ := netip.AddrFromSlice(ip)
			return reach.Allowed(address, false)
		})
	}
	var config webrtc.Configuration
	if options.turnOnly {
		config.ICETransportPolicy = webrtc.ICETransportPolicyRelay
		settings.SetRelayAcceptanceMinWait(0)
	}
	for _, server := range servers {
		config.ICEServers = append(config.ICEServers, webrtc.ICEServer{
			URLs: []string{server.Get("url")}, Username: server.Get("username"), Credential: server.Get("password"),
		})
	}
	connection, err := webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(config)
	if err != nil {
		return nil, err
	}
	p := &pionPath{connection: connection, opened: make(chan struct{}, 1), failed: make(chan struct{}, 1)}
	p.channel, err = connection.CreateDataChannel("lockstep", &webrtc.DataChannelInit{
		Negotiated: new(true), ID: new(uint16(0)), Ordered: new(false), MaxRetransmits: new(uint16(0)),
	})
	if err != nil {
		p.close()
		return nil, err
	}
	p.channel.OnOpen(relaywire.Waker(p.opened))
	connection.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed {
			relaywire.Waker(p.failed)()
			go p.close()
		}
	})
	return p, nil
}

func (p *pionPath) describe(ctx context.Context, offer string) (string, error) {
	var local webrtc.SessionDescription
	var err error
	if offer == "" {
		local, err = p.connection.CreateOffer(nil)
	} else {
		err = p.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer})
		if err == nil {
			local, err = p.connection.CreateAnswer(nil)
		}
	}
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(p.connection)
	if err := p.connection.SetLocalDescription(local); err != nil {
		return "", err
	}
	awaitGathering(ctx, gathered)
	return p.connection.LocalDescription().SDP, nil
}

func (p *pionPath) accept(_ context.Context, answer string) error {
	return p.connection.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer})
}

func (p *pionPath) open(ctx context.Context) (_ lanes.Messages, err error) {
	select {
	case <-p.opened:
	case <-p.failed:
		return nil, errors.New("there is no direct path")
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	p.buffer = make([]byte, maxMessageBytes)
	p.raw, err = p.channel.Detach()
	return p, err
}

func (p *pionPath) Send(message []byte) error {
	if p.channel.BufferedAmount() > maxBufferedBytes {
		return nil
	}
	_, err := p.raw.Write(message)
	return err
}

func (p *pionPath) Receive() ([]byte, error) {
	n, err := p.raw.Read(p.buffer)
	if err != nil {
		return nil, err
	}
	return p.buffer[:n], nil
}

func (p *pionPath) close() { _ = p.connection.Close() }
