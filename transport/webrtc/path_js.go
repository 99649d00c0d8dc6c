package webrtc

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/lockstep/lockstep/internal/platform/jslink"
	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/transport/internal/lanes"
)

type browserPath struct {
	connection js.Value
	handlers   jslink.Handlers
	channel    *jslink.Socket
	gathered   chan struct{}
}

// newPath leaves the choice of interfaces to the browser.
func newPath(servers []relaywire.Message, _ Options) (path, error) {
	class := js.Global().Get("RTCPeerConnection")
	if !class.Truthy() {
		return nil, errors.New("this browser has no WebRTC")
	}
	var list []any
	for _, server := range servers {
		list = append(list, map[string]any{"urls": server.Get("url"), "username": server.Get("username"), "credential": server.Get("password")})
	}
	p := &browserPath{gathered: make(chan struct{}, 1)}
	if err := jslink.Try(func() {
		p.connection = class.New(map[string]any{"iceServers": list})
		p.channel = jslink.NewSocket(p.connection.Call("createDataChannel", "lockstep",
			map[string]any{"negotiated": true, "id": 0, "ordered": false, "maxRetransmits": 0}))
	}); err != nil {
		return nil, err
	}
	p.handlers.Target = p.connection
	p.handlers.On("icegatheringstatechange", func(js.Value) {
		if p.connection.Get("iceGatheringState").String() == "complete" {
			relaywire.Waker(p.gathered)()
		}
	})
	p.handlers.On("connectionstatechange", func(js.Value) {
		if p.connection.Get("connectionState").String() == "failed" {
			p.channel.Close()
		}
	})
	return p, nil
}

func (p *browserPath) setRemote(ctx context.Context, kind, description string) error {
	_, err := jslink.Await(ctx, p.connection.Call("setRemoteDescription", map[string]any{"type": kind, "sdp": description}))
	return err
}

func (p *browserPath) describe(ctx context.Context, offer string) (string, error) {
	if offer != "" {
		if err := p.setRemote(ctx, "offer", offer); err != nil {
			return "", err
		}
	}
	if _, err := jslink.Await(ctx, p.connection.Call("setLocalDescription")); err != nil {
		return "", err
	}
	awaitGathering(ctx, p.gathered)
	return p.connection.Get("localDescription").Get("sdp").String(), nil
}

func (p *browserPath) accept(ctx context.Context, answer string) error {
	return p.setRemote(ctx, "answer", answer)
}

func (p *browserPath) open(ctx context.Context) (lanes.Messages, error) {
	return p.channel, p.channel.AwaitOpen(ctx)
}

func (p *browserPath) close() {
	p.handlers.Release()
	p.channel.Close()
	p.connection.Call("close")
}
