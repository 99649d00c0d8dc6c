//go:build js

// Command echo runs in a browser, and sends back whatever it is sent over the
// transport that its page names.
package main

import (
	"context"
	"syscall/js"

	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/auto"
	"github.com/lockstep/lockstep/transport/webrtc"
	"github.com/lockstep/lockstep/transport/websocket"
	"github.com/lockstep/lockstep/transport/webtransport"
)

func main() {
	invite := func(name string) string { return js.Global().Get("invites").Get(name).String() }
	go echo(websocket.Dialer(invite("websocket")).Dial(""))
	go echo(webtransport.Dialer(invite("webtransport")).Dial(""))
	go echo(auto.Dialer(invite("fallback")).Dial(""))

	node, err := webrtc.Join(context.Background(), auto.Dialer(invite("room")), invite("room"), webrtc.Options{})
	if err != nil {
		panic(err)
	}
	go echo(node.Dial(""))
	news := watch(node.Notify)
	for {
		for conn := node.Accept(); conn != nil; conn = node.Accept() {
			go echo(conn)
		}
		<-news
	}
}

func watch(notify func(func())) chan struct{} {
	news := make(chan struct{}, 1)
	notify(func() {
		select {
		case news <- struct{}{}:
		default:
		}
	})
	return news
}

func echo(conn transport.Conn) {
	news := watch(conn.Notify)
	datagram, chunk := make([]byte, transport.MaxDatagramBytes), make([]byte, 32<<10)
	var unsent []byte
	for conn.Err() == nil {
		for n := conn.ReceiveDatagram(datagram); n > 0; n = conn.ReceiveDatagram(datagram) {
			conn.SendDatagram(datagram[:n])
		}
		if len(unsent) == 0 {
			unsent = chunk[:conn.ReadStream(chunk)]
		}
		if string(unsent) == "bye" {
			conn.Close("goodbye")
		}
		n := conn.WriteStream(unsent)
		if unsent = unsent[n:]; n == 0 {
			<-news
		}
	}
}
