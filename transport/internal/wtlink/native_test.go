//go:build !js

package wtlink

import (
	"context"
	"errors"
	"testing"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"

	"github.com/lockstep/lockstep/internal/nettest"
	"github.com/lockstep/lockstep/transport/internal/endpoint"
	"github.com/lockstep/lockstep/transport/internal/lanes"
	"github.com/lockstep/lockstep/transport/internal/quiclink"
	"github.com/lockstep/lockstep/transport/invite"
)

func TestServerSendsTheSettingsThatSafariNeeds(t *testing.T) {
	listener := nettest.Must(Listen(nettest.Must(endpoint.NewServer("", endpoint.Options{}))))
	defer listener.Close()
	var settings map[uint64]uint64
	to := nettest.Must(invite.Parse(listener.Address()))
	_, err := quiclink.Dial(t.Context(), to, http3.NextProtoH3, quicConfig(), func(_ context.Context, conn *quic.Conn) (*lanes.Link, error) {
		client := new(http3.Transport).NewClientConn(conn)
		select {
		case <-client.ReceivedSettings():
			settings = client.Settings().Other
		case <-conn.Context().Done():
		}
		return nil, errors.New("that is all")
	})
	for name, id := range map[string]uint64{
		"WT_MAX_SESSIONS": 0x14e9cd29, "WT_INITIAL_MAX_DATA": 0x2b61, "WT_INITIAL_MAX_STREAMS_UNI": 0x2b64, "WT_INITIAL_MAX_STREAMS_BIDI": 0x2b65,
	} {
		if settings[id] == 0 {
			t.Errorf("%s is not among %v (%v)", name, settings, err)
		}
	}
}
