package relay

import (
	"fmt"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// refusalKinds are the codes that refuse is called with.
var refusalKinds = []string{
	"address", "backlog", "byte_rate", "called_off", "connections", "draining", "full", "handshake", "in_room", "internal", "kicked",
	"match", "member", "message_rate", "no_lobby", "no_room", "not_host", "not_ready", "over", "packet_rate", "pass", "peer_to_peer", "phase",
	"rematch", "replaced", "request", "rooms", "ticket", "unread",
}

type metrics struct {
	registry *prometheus.Registry

	received, sent                                       traffic
	refusals, matches, moves, events                     *prometheus.CounterVec
	desyncs, directoryErrors, recordingErrors, redirects prometheus.Counter
	lateness                                             prometheus.Histogram
}

type traffic struct{ bytes, packets prometheus.Counter }

func (t traffic) add(bytes, packets int) {
	t.bytes.Add(float64(bytes))
	t.packets.Add(float64(packets))
}

func newMetrics(n *node) *metrics {
	const prefix = "lockstep_relay_"
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: prefix + name, Help: help})
	}
	// A series that first appears at 1 shows no increase, so each begins at zero.
	counters := func(name, label, help string, values ...string) *prometheus.CounterVec {
		vector := factory.NewCounterVec(prometheus.CounterOpts{Name: prefix + name, Help: help}, []string{label})
		for _, value := range values {
			vector.WithLabelValues(value)
		}
		return vector
	}
	gauge := func(name, help string, read func() int) {
		factory.NewGaugeFunc(prometheus.GaugeOpts{Name: prefix + name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("connections", "Open connections.", func() int { connections, _ := n.quotas.totals(); return connections })
	gauge("rooms", "Rooms that this node serves.", func() int { _, rooms := n.quotas.totals(); return rooms })
	gauge("nodes", "Live nodes, this one included.", func() int { return 1 + len(n.directory.Others()) })
	gauge("directory_up", "1 while rooms can be created and moved, and otherwise 0.", func() int {
		if n.directory.Err() != nil {
			return 0
		}
		return 1
	})
	gauge("events_waiting", "Events that the backend has yet to take.", func() int { return n.outbox.Waiting() })
	bytes := counters("bytes_total", "direction", "Payload on both lanes.")
	packets := counters("datagrams_total", "direction", "Datagrams.")
	return &metrics{
		registry:        registry,
		received:        traffic{bytes.WithLabelValues("in"), packets.WithLabelValues("in")},
		sent:            traffic{bytes.WithLabelValues("out"), packets.WithLabelValues("out")},
		refusals:        counters("refusals_total", "kind", "Clients turned away.", refusalKinds...),
		matches:         counters("matches_total", "event", "Matches opened, resumed, ended and failed.", "opened", "resumed", "ended", "failed"),
		moves:           counters("room_moves_total", "cause", "Rooms that changed owner.", "drained", "lease_expired", "lease_lost"),
		events:          counters("events_total", "outcome", "Tries to deliver an event, and events given up.", "delivered", "failed", "dropped"),
		desyncs:         counter("desyncs_total", "Times that a peer's hash left the reference."),
		directoryErrors: counter("directory_errors_total", "Calls to the directory that failed or lost a race."),
		recordingErrors: counter("recording_errors_total", "Times that a recording could not be written or finished."),
		redirects:       counter("redirects_total", "Clients sent to another node."),
		lateness: factory.NewHistogram(prometheus.HistogramOpts{
			Name: prefix + "lateness_seconds", Help: "How late a room ran after its timer was due.",
			Buckets: []float64{0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5},
		}),
	}
}

// Handler serves /metrics, for Prometheus, two checks, and the backend's orders at
// /rooms/ROOM/ACTION, which need a control [Ticket]. Keep it off the public network.
//
// /healthz fails, and says why, while the node can take no new room: it is
// draining, or cannot use its cluster's directory. Its matches may still be
// running then, so restart a node only if /livez fails to answer.
func (s *Service) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if s.draining.Load() {
			http.Error(w, "draining", http.StatusServiceUnavailable)
			return
		}
		if err := s.directory.Err(); err != nil {
			http.Error(w, "no room can be created or moved: "+err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	routes.HandleFunc("GET /livez", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.HandleFunc("POST /rooms/{room}/{action}", s.serveOrder)
	return routes
}
