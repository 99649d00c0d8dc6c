package cluster

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/lockstep/lockstep/relay/internal/directory"
)

const (
	heartbeatInterval = 400 * time.Millisecond
	overdue           = 2 * heartbeatInterval
	leaseTime         = 2 * time.Second

	// forgetTime bounds the memory spent on nodes that are long gone.
	forgetTime = time.Minute

	listWait = 500 * time.Millisecond
)

// A heartbeat is how a node renews its lease.
type heartbeat struct {
	directory.Node

	// Gone marks a node's last heartbeat.
	Gone bool `json:",omitempty"`
}

type heardBeat struct {
	heartbeat
	at time.Time
}

// liveness holds the heartbeats that one node has heard. It needs no agreed clock: a
// node hears its own beats too, and counts another's silence only while its own
// are coming back. So an outage of NATS, or of this node, kills nobody's lease.
type liveness struct {
	self  string
	nodes map[string]heardBeat

	// steadySince is when our own beats last began to come back on time, and
	// grace is how long after that the others have to be heard.
	steadySince time.Time
	grace       time.Duration
}

// hear reports whether the node is new to us.
func (r *liveness) hear(b heartbeat, now time.Time) bool {
	last, known := r.nodes[b.ID]
	r.nodes[b.ID] = heardBeat{b, now}
	if b.ID != r.self {
		return !known
	}
	if !known {
		r.steadySince, r.grace = now, leaseTime
	} else if now.Sub(last.at) > leaseTime-overdue {
		// After an outage the nodes reconnect at different moments.
		r.steadySince, r.grace = now, 2*leaseTime
	}
	for id, node := range r.nodes {
		if now.Sub(node.at) > forgetTime {
			delete(r.nodes, id)
		}
	}
	return false
}

func (r *liveness) steady(now time.Time) bool {
	return now.Sub(r.nodes[r.self].at) <= overdue && now.Sub(r.steadySince) > r.grace
}

func (r *liveness) health(id string, now time.Time) directory.Health {
	switch node := r.nodes[id]; {
	case node.Gone || now.Sub(node.at) > leaseTime && r.steady(now):
		return directory.Dead
	case now.Sub(node.at) > overdue:
		return directory.Overdue
	}
	return directory.Alive
}

// leases sends this node's heartbeat and judges those of the others.
type leases struct {
	conn                     func() *nats.Conn
	beatSubject, listSubject string
	askSubject               string // which a node's id completes
	answer                   func([]byte) []byte
	stop, early              chan struct{}
	beating                  sync.WaitGroup
	closing                  sync.Once

	mu         sync.Mutex
	liveness   liveness
	list       func(game string) []string // nil until Join
	subscribed *nats.Conn
}

func newLeases(conn func() *nats.Conn, name string) *leases {
	return &leases{
		conn: conn, beatSubject: name + ".beat", listSubject: name + ".list", askSubject: name + ".ask.",
		stop: make(chan struct{}), early: make(chan struct{}, 1),
		liveness: liveness{nodes: map[string]heardBeat{}},
	}
}

func (l *leases) Join(describe func() directory.Node, list func(game string) []string) {
	self := describe().ID
	l.mu.Lock()
	l.liveness.self, l.list = self, list
	l.mu.Unlock()
	l.subscribe()
	l.beating.Go(func() {
		ticker := time.NewTicker(heartbeatInterval)
		defer ticker.Stop()
		for {
			l.publish(l.beatSubject, heartbeat{Node: describe()})
			select {
			case <-ticker.C:
			case <-l.early:
			case <-l.stop:
				l.publish(l.beatSubject, heartbeat{Node: describe(), Gone: true})
				return
			}
		}
	})
	// A client is told of the other nodes when it connects. One admitted before
	// they have been heard would have nowhere to turn if this node died.
	time.Sleep(overdue)
}

// subscribe listens on the present connection, once the node has joined.
func (l *leases) subscribe() {
	l.mu.Lock()
	defer l.mu.Unlock()
	conn, self, list := l.conn(), l.liveness.self, l.list
	if list == nil || conn == l.subscribed {
		return
	}
	l.subscribed = conn
	// Subscribing fails only on a closed connection; an outage just delays it.
	_, _ = conn.Subscribe(l.beatSubject, l.hear)
	_, _ = conn.Subscribe(l.askSubject+self, l.hearQuestion)
	_, _ = conn.Subscribe(l.listSubject, func(request *nats.Msg) {
		var query listQuery
		if json.Unmarshal(request.Data, &query) == nil && query.From != self {
			l.publish(request.Reply, list(query.Game))
		}
	})
}

func (l *leases) hearsItself() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Since(l.liveness.nodes[l.liveness.self].at) <= leaseTime
}

// publish drops the message while NATS is unreachable, which is what a missed
// heartbeat is meant to show.
func (l *leases) publish(subject string, message any) {
	if data, err := json.Marshal(message); err == nil {
		_ = l.conn().Publish(subject, data)
	}
}

func (l *leases) hear(message *nats.Msg) {
	var b heartbeat
	if json.Unmarshal(message.Data, &b) != nil || b.ID == "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.liveness.hear(b, time.Now()) {
		// A newcomer should not have to wait to learn of us.
		select {
		case l.early <- struct{}{}:
		default:
		}
	}
}

func (l *leases) Others() (others []directory.Node) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	for id, node := range l.liveness.nodes {
		if id != l.liveness.self && l.liveness.health(id, now) == directory.Alive {
			others = append(others, node.Node)
		}
	}
	return others
}

func (l *leases) Find(id string) (directory.Node, directory.Health) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.liveness.nodes[id].Node, l.liveness.health(id, time.Now())
}

func (l *leases) Lapsed() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.liveness.steady(time.Now())
}

type listQuery struct{ From, Game string }

func (l *leases) Listings(ctx context.Context, game string) (listings []string) {
	conn := l.conn()
	replies, err := conn.SubscribeSync(conn.NewInbox())
	if err != nil {
		return nil
	}
	defer func() { _ = replies.Unsubscribe() }()
	query, _ := json.Marshal(listQuery{From: l.liveness.self, Game: game})
	if conn.PublishRequest(l.listSubject, replies.Subject, query) != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, listWait)
	defer cancel()
	for range l.Others() {
		reply, err := replies.NextMsgWithContext(ctx)
		if err != nil {
			break
		}
		var some []string
		if json.Unmarshal(reply.Data, &some) == nil {
			listings = append(listings, some...)
		}
	}
	return listings
}

func (l *leases) Close() {
	l.closing.Do(func() {
		close(l.stop)
		l.beating.Wait()
		_ = l.conn().FlushTimeout(heartbeatInterval)
		l.conn().Close()
	})
}

// Ask puts a question to the node that owns a room.
func (l *leases) Ask(ctx context.Context, node string, question []byte) ([]byte, error) {
	reply, err := l.conn().RequestWithContext(ctx, l.askSubject+node, question)
	if err != nil {
		return nil, err
	}
	return reply.Data, nil
}

// Answer sets what answers the other nodes' questions. It comes before Join.
func (l *leases) Answer(answer func(question []byte) []byte) { l.answer = answer }

func (l *leases) hearQuestion(question *nats.Msg) {
	go func() { _ = question.Respond(l.answer(question.Data)) }() // the one who asked gives up in time
}
