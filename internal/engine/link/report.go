package link

import "github.com/lockstep/lockstep/internal/engine/model"

// ReportTraffic fills in the traffic of all the node's links.
func (n *Network) ReportTraffic(s *model.Stats) {
	t := &n.traffic
	s.BytesSent, s.BytesReceived, s.PacketsSent, s.PacketsReceived = t.BytesSent, t.BytesReceived, t.PacketsSent, t.PacketsReceived
}

// Report counts the link in a node's figures, which describe the worst one. The link may be nil.
func (l *Link) Report(s *model.Stats) {
	if l == nil || l.Local || l.Conn == nil {
		return
	}
	s.Connections++
	if l.RTT >= s.RTT {
		s.RTT, s.Jitter, s.Loss = l.RTT, l.Jitter, float64(max(l.lossPPM, 0))/1e6
	}
}
