package relay

import (
	"cmp"
	"crypto/rand"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"github.com/lockstep/lockstep/internal/relaywire"
	"github.com/lockstep/lockstep/relay/internal/directory"
	"github.com/lockstep/lockstep/transport/invite"
)

const (
	// A client that asks for a room of a node that is overdue is held until that
	// is settled, which spares it a handshake for each time that it would ask.
	overdueWait = 3 * time.Second
	overduePoll = 50 * time.Millisecond
)

var (
	errOverdue  = errors.New("the room's node is not answering")
	errStopping = errors.New("the relay is shutting down")
)

// admit checks a new connection and passes it to its room, or returns the
// reason why not, which may be that the room is on another node.
func (s *Service) admit(g *guest) error {
	if err := s.identify(g); err != nil {
		return err
	}
	if g.request.Kind == relaywire.List {
		s.sendListings(g)
		return nil
	}
	if g.request.Kind == relaywire.Quick {
		return s.sendOffers(g)
	}
	for deadline := time.Now().Add(overdueWait); s.life.Err() == nil; {
		err := s.route(g)
		if again := errors.Is(err, errOverdue) || errors.Is(err, directory.ErrConflict); !again || time.Now().After(deadline) {
			return err
		}
		time.Sleep(overduePoll)
	}
	return errStopping
}

// identify reads what the guest asks for and checks its ticket. A pass is
// checked later, against its room.
func (s *Service) identify(g *guest) error {
	to, err := invite.ParseTarget(g.Info().Target)
	if err != nil {
		return refuse("request", "%v", err)
	}
	g.request, g.game, g.id = relaywire.ParseRequest(to.Service), to.Game, newID()
	kind := g.request.Kind
	if !slices.Contains([]string{
		relaywire.Match, relaywire.Routed, relaywire.List, relaywire.Quick, relaywire.Create,
		relaywire.Lobby, relaywire.Peer, relaywire.Call, relaywire.Answer,
	}, kind) {
		return refuse("request", "this relay has no service %.20q; the client may be newer than it", kind)
	}
	if s.ticketKeys.Load() != nil && (g.request.Pass == "" || kind == relaywire.List || kind == relaywire.Quick) {
		ticket, err := s.checkTicket(to.Ticket, time.Now())
		if err != nil {
			return err
		}
		if ticket.Control {
			return refuse("ticket.mismatch", "the ticket is a backend's, for giving orders, and admits no player")
		}
		g.player, g.expires, g.booking = ticket.Player, ticket.Expires.Unix(), ticket.Match
		g.seat, g.team = (*int)(ticket.Seat), ticket.Team
		if ticket.Room != AnyRoom {
			if to.Room != "" && !strings.EqualFold(to.Room, ticket.Room) {
				return refuse("ticket.mismatch", "the ticket is for another room")
			}
			to.Room, g.ticketed = ticket.Room, true
		}
	}
	switch {
	case to.Room != "":
		err = checkRoomName(to.Room)
		if err == nil {
			g.code = to.Room
		}
	case kind != relaywire.List && kind != relaywire.Quick && kind != relaywire.Create:
		err = refuse("request", "this is a relay, and the invite names no room")
	}
	return err
}

// newCode leaves out the characters that are mistaken for others.
func newCode() string {
	const alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
	code := make([]byte, 6)
	_, _ = rand.Read(code)
	for i, random := range code {
		code[i] = alphabet[int(random)%len(alphabet)]
	}
	return string(code)
}

// deliver passes the guest to its room, if that is open here.
func (s *Service) deliver(g *guest) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[roomKey(g.code)]
	if r != nil {
		r.arrivals.add(g)
		r.wake()
	}
	return r != nil
}

// route finds the guest's room, or makes it, or takes it from a dead node.
func (s *Service) route(g *guest) error {
	if s.deliver(g) {
		return nil
	}
	code := cmp.Or(g.code, newCode())
	claim := &s.claims[crc32.ChecksumIEEE([]byte(roomKey(code)))%uint32(len(s.claims))]
	claim.Lock()
	defer claim.Unlock()
	if s.deliver(g) {
		return nil
	}
	e, revision, err := s.load(code)
	if err != nil {
		return err
	}
	// An entry that we have opened and do not serve is one that we failed to delete.
	exists := revision != 0 && (e.Node != s.id || !e.Open)
	if exists && g.code == "" {
		return directory.ErrConflict
	}
	if !exists {
		e, err = newEntry(g, code)
		if err == nil && g.booking != nil {
			err = s.book(&e, g)
		}
		if err != nil {
			return err
		}
	} else if err := g.mayEnter(e.roomInfo); err != nil {
		return err
	}
	code = cmp.Or(e.Name, code)

	owner, settled, err := s.ownerOf(e)
	if err != nil {
		return err
	}
	orphaned := exists && owner.ID != e.Node
	if !settled {
		e = e.givenTo(owner.ID)
	}
	switch {
	case owner.ID == s.id:
		err = s.open(code, e, revision, g)
	case !exists:
		err = s.placeElsewhere(code, e, revision)
	case !settled:
		_, err = s.store(code, e.encode(), revision)
	}
	if err != nil {
		return err
	}
	if orphaned {
		s.metrics.moves.WithLabelValues("lease_expired").Inc()
		s.log.Info("room taken from a dead node", "room", code, "to", owner.ID)
	}
	if owner.ID == s.id {
		return nil
	}
	s.metrics.redirects.Inc()
	return movedTo(owner, code)
}

// open starts to serve a room, with its first guest.
func (s *Service) open(code string, e entry, revision uint64, first *guest) error {
	if err := s.quotas.openRoom(e.Creator, e.Resume); err != nil {
		return err
	}
	e.Open = true
	revision, err := s.store(code, e.encode(), revision)
	if err != nil {
		s.quotas.closeRoom(e.Creator)
		return err
	}
	r := newRoom(&s.node, code, e, revision, time.Now())
	s.mu.Lock()
	s.rooms[roomKey(code)] = r
	s.mu.Unlock()
	first.code = code
	s.deliver(first)
	r.log.Info("room opened", "game", e.Game, "lobby", e.Lobby != nil, "taken_over", e.Resume)
	s.workers.Go(func() { s.serve(r) })
	return nil
}

// serve runs a room to its end, and then forgets it.
func (s *Service) serve(r *room) {
	defer s.quotas.closeRoom(r.info.Creator)
	r.guard(r.run)
	r.close()
	s.mu.Lock()
	delete(s.rooms, roomKey(r.code))
	s.mu.Unlock()
	for _, g := range r.arrivals.take() {
		g.Close("the room has just closed")
	}
	r.log.Info("room closed", "reason", r.end.Error())
}

// ownerOf returns the node that is to serve a room, and whether the entry
// already says so.
func (s *Service) ownerOf(e entry) (owner directory.Node, settled bool, err error) {
	if e.Node == s.id && !s.draining.Load() {
		return s.describe(), true, nil
	}
	if e.Node != "" && e.Node != s.id {
		switch owner, health := s.directory.Find(e.Node); health {
		case directory.Alive:
			return owner, true, nil
		case directory.Overdue:
			return owner, false, errOverdue
		}
	}
	owner, ok := s.placement.leastLoaded(append(s.directory.Others(), s.describe()))
	switch {
	case ok:
		return owner, false, nil
	case e.Node != "":
		return owner, false, errStopping // Another node may yet start, and resume it.
	}
	return owner, false, refuse("draining", "the relay is shutting down and takes no new rooms")
}

func newEntry(g *guest, code string) (entry, error) {
	e := entry{roomInfo: roomInfo{Name: code, Ticketed: g.ticketed, Game: g.game, Creator: g.address, Secret: rand.Text()}}
	switch kind := g.request.Kind; {
	case g.request.Pass != "":
		return e, errStalePass
	case g.booking != nil:
	case kind == relaywire.Create && g.game == "":
		return e, refuse("request", "to create a room, the invite must name a game")
	case kind == relaywire.Create:
		e.Lobby = newRoster()
	case g.game == "" || kind == relaywire.Lobby || kind == relaywire.Call || kind == relaywire.Answer:
		return e, refuse("no_room", "there is no room %s", code)
	default:
		e.PeerToPeer = kind == relaywire.Peer
	}
	return e, nil
}

// mayEnter checks the guest against a room, and takes its identity from its pass.
func (g *guest) mayEnter(e roomInfo) (err error) {
	if g.request.Pass != "" {
		g.identity, err = e.verifyPass(g.request.Pass)
		if err != nil {
			return err
		}
	}
	if g.ticketed && e.Ticketed && g.code != e.Name {
		return refuse("ticket.mismatch", "the ticket is for room %s, and another room is open whose name differs only in case", g.code)
	}
	if g.game != "" && !strings.EqualFold(g.game, e.Game) {
		return refuse("request", "the game differs: room %s plays %q, not %q", g.code, e.Game, g.game)
	}
	return g.matchesBooking(e)
}

func movedTo(owner directory.Node, code string) error {
	to, err := invite.Parse(owner.Address)
	if err != nil {
		return errMoved
	}
	to.Room = code
	return errors.New(relaywire.MovedPrefix + to.String())
}
