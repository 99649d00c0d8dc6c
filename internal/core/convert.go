package core

import (
	"github.com/lockstep/lockstep/internal/engine"
	"github.com/lockstep/lockstep/internal/engine/model"
)

func eventOf(e *engine.Event, setup Setup) Event {
	event := Event{
		Kind: EventKind(e.Kind), Tick: Tick(e.Tick), Seat: Seat(e.Seat), Status: Status(e.Status), Text: e.Text,
		Err: e.Err, Progress: e.Progress, Command: CommandID(e.Command), Effect: effectOf(e.Effect), Correction: e.Correction,
	}
	if d := e.Desync; d != nil {
		event.Desync = &Desync{Tick: Tick(d.Tick), Seat: Seat(d.Seat), Own: d.Own, Undecided: d.Undecided, Path: d.Path, Got: d.Mine, Want: d.Reference, Fields: d.Fields, Repaired: d.Repaired}
		if v := d.Evidence; v != nil {
			event.Desync.Evidence = &Evidence{
				Setup: setup, Good: keyframeOf(v.Good), Frames: v.Frames,
				Got: keyframeOf(v.Mine), Want: keyframeOf(v.Reference), GotBuild: v.Build, WantBuild: v.ReferenceBuild,
			}
		}
	}
	return event
}
func statsOf(node *engine.Node) Stats {
	s := node.Stats()
	stats := Stats{
		RTT: s.RTT, Jitter: s.Jitter, Loss: s.Loss,
		BytesSent: s.BytesSent, BytesReceived: s.BytesReceived, PacketsSent: s.PacketsSent, PacketsReceived: s.PacketsReceived,
		Connections: s.Connections, Pacing: Pacing(s.Pacing), Speed: s.Speed, TicksAhead: s.TicksAhead,
		DelayTicks: s.DelayTicks, BufferTicks: s.BufferTicks, FramesWaiting: s.FramesWaiting,
		Stall: s.Stall, InputDelayP50: s.InputDelay50, InputDelayP99: s.InputDelay99, LateInputs: s.LateInputs,
		PredictedTicks: s.PredictedTicks, Rollbacks: s.Rollbacks, ResimulatedTicks: s.ResimulatedTicks, MaxRollback: s.MaxRollback,
		CommandsWaiting: s.CommandsWaiting, CommandsSent: s.CommandsSent,
		CommandsExecuted: s.CommandsExecuted, CommandsRefused: s.CommandsRefused,
		Hash: Hash(s.Hash), CheckedTick: Tick(s.CheckedTick), Digest: s.Digest, ReferenceDigest: s.ReferenceDigest,
		Mismatches: s.Mismatches, Recoveries: s.Recoveries, KeyframeBytes: s.KeyframeBytes, HeldBytes: s.HeldBytes,
		Epoch: int(s.Epoch), DurableTick: Tick(s.DurableTick),
	}
	if l := node.Head(); l != nil {
		stats.TickRate, stats.SpeedPercent = int(l.Rate), int(l.SpeedPercent)
	}
	stats.WaitingFor = model.SeatsOf(s.WaitingFor)
	return stats
}
func keyframeOf(k *engine.Keyframe) *Keyframe {
	if k == nil {
		return nil
	}
	return &Keyframe{Index: int(k.Index), Tick: Tick(k.Tick), Hash: Hash(k.Hash), Ledger: k.Ledger, Schema: k.Schema, State: k.State}
}

// recorder adapts a user's function to the engine's records.
func recorder(record func(*Record), setup func() Setup) func(*engine.Record) {
	if record == nil {
		return nil
	}
	var out Record
	return func(r *engine.Record) {
		out = Record{
			Kind: RecordKind(r.Kind), Setup: setup(), Index: int(r.Index), Tick: Tick(r.Tick), Stepped: r.Stepped,
			Epoch: int(r.Epoch), Frame: r.Frame, Hash: Hash(r.Hash), Hashed: r.Hashed, Keyframe: keyframeOf(r.Keyframe),
		}
		record(&out)
	}
}
func effectOf(e engine.Effect) Effect {
	return Effect{Tick: Tick(e.Tick), Kind: e.Kind, Key: e.Key, Data: e.Data, Confirmed: e.Confirmed, Ordinal: e.Ordinal}
}
