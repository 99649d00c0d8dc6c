// Command echo is the floor for a relay's cost: a bare quic-go server on
// loopback that sends each datagram back. It prints its address and pin.
package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"log"

	"github.com/quic-go/quic-go"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport/invite"
)

func main() {
	certificate, pin := nettest.SelfSigned()
	listener, err := quic.ListenAddr("127.0.0.1:0",
		&tls.Config{Certificates: []tls.Certificate{*certificate}, NextProtos: []string{"echo"}}, &quic.Config{EnableDatagrams: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(invite.Invite{Address: listener.Addr().String(), Pin: pin})
	for {
		conn, err := listener.Accept(context.Background())
		if err != nil {
			log.Fatal(err)
		}
		go func() {
			for {
				datagram, err := conn.ReceiveDatagram(context.Background())
				if err != nil || conn.SendDatagram(datagram) != nil {
					return
				}
			}
		}()
	}
}
