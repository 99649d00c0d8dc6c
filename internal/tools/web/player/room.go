package player

import (
	"errors"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/internal/tools/web/page"
	"github.com/lockstep/lockstep/relay/lobby"
	"github.com/lockstep/lockstep/transport"
	"github.com/lockstep/lockstep/transport/invite"
)

// seatPrefix marks a page's token as that of a seat in a room without a lobby.
// The page's other tokens at a relay are a lobby's.
const seatPrefix = "seat:"

// hasOnlyAMatch reports whether a lobby's refusal says that the room has none.
func hasOnlyAMatch(refusal error) bool {
	return errors.Is(refusal, lobby.ErrNoLobby) || errors.Is(refusal, lobby.ErrPeerToPeer)
}

// playRoom plays the match of a room that has no lobby, as the join command makes.
func (v *visit) playRoom(relay transport.Dialer, room invite.Invite, asked *start, peerToPeer bool) error {
	options := v.options(asked)
	options.Create = false
	var node PeerNode
	var dialer transport.Dialer
	if peerToPeer {
		var err error
		node, err = v.joinPeers(relay, room.String(), asked)
		if err != nil {
			return err
		}
		defer node.Close()
		dialer = node
	} else {
		dialer = lobby.Dialer(relay, room.String())
	}
	peer, err := core.Join(v.game, dialer, options)
	if err != nil {
		return err
	}
	defer peer.Close()
	page.Send(v.link, struct{ Room, Token string }{room.Room, seatPrefix + peer.Token()})
	screen := NewScreen(v.game, peer, v.link)
	screen.node = node
	return v.play(screen, func() bool { return true })
}

func (v *visit) joinPeers(relay transport.Dialer, room string, asked *start) (PeerNode, error) {
	if v.peerToPeer == nil {
		return nil, errors.New("the room's match is peer-to-peer, and this page is built without WebRTC; to link it, call p2p.Main in place of cli.Main")
	}
	node, err := v.peerToPeer(v.ctx, PeerRoom{Relay: relay, Invite: room, RelayOnly: asked.RelayOnly})
	if err == nil && node.Hosts() {
		return nil, errors.Join(errors.New("the room's match is peer-to-peer and would fall to this page to host, which a browser cannot"), node.Close())
	}
	return node, err
}
