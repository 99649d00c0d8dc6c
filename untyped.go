package lockstep

import (
	"iter"
	"reflect"

	"github.com/lockstep/lockstep/internal/core"
	"github.com/lockstep/lockstep/view"
)

// Untyped returns the game without its type parameters, as the library's own packages take it.
func (g Game[S, I]) Untyped() *core.Game {
	u := &core.Game{
		Name: g.Name, Version: g.Version, Content: g.Content,
		TickRate: g.TickRate, MinTickRate: g.MinTickRate, MaxTickRate: g.MaxTickRate,
		MinSeats: g.MinSeats, MaxSeats: g.MaxSeats, HashEvery: g.HashEvery,
		State: reflect.TypeFor[S](), Input: reflect.TypeFor[I](), Settings: g.Settings, Defaults: g.Defaults,
		Bot: untypedPilot(g.Bot), StandIn: untypedPilot(g.StandIn), Code: []any{g.New, g.Step},
	}
	for _, c := range g.Commands {
		u.Commands = append(u.Commands, c.core)
	}
	g.addRules(u)
	g.addInputRules(u)
	g.addPresentation(u)
	return u
}

func (g *Game[S, I]) addRules(u *core.Game) {
	if g.New != nil {
		u.New = func(setup Setup) (core.State, error) {
			s, err := g.New(setup)
			if s == nil {
				return nil, err
			}
			return s, err
		}
	}
	if g.Upgrade != nil {
		u.Upgrade = func(s core.State, saved Saved) error { return g.Upgrade(s.(*S), saved) }
	}
	if g.Step != nil {
		u.Step = func(s core.State, f *core.Frame) { g.Step(s.(*S), typedFrame[I](f)) }
	}
	if g.Over != nil {
		u.Over = func(s core.State) bool { return g.Over(s.(*S)) }
	}
	if g.Result != nil {
		u.Result = func(s core.State) any { return g.Result(s.(*S)) }
	}
	if g.Director != nil {
		u.Director = func(d *core.Director) {
			typed := facadeOf[Director[S]](&d.Facade)
			*typed = Director[S]{d.State.(*S), d.Tick, d.TickRate, d.Seed, d.Lead, d.Memory, d}
			g.Director(typed)
		}
	}
}

func (g *Game[S, I]) addInputRules(u *core.Game) {
	if g.MergeInput != nil {
		u.MergeInput = func(earlier, later any) { *earlier.(*I) = g.MergeInput(*earlier.(*I), *later.(*I)) }
	}
	if g.Predict != nil {
		u.Predict = func(input any) { *input.(*I) = g.Predict(*input.(*I)) }
	}
	if g.Controls != nil {
		u.Controls = func(p *core.Pilot, device *view.Device) {
			typed := typedPilot[S, I](p)
			g.Controls(typed, device)
			*p.Input.(*I) = typed.Input
		}
	}
}

func (g *Game[S, I]) addPresentation(u *core.Game) {
	if g.Stats != nil {
		u.Stats = func(s core.State) map[string]float64 { return g.Stats(s.(*S)) }
	}
	if g.Draw != nil {
		u.Draw = func(s *core.Sight, scene *view.Scene) {
			g.Draw(&Sight[S, I]{
				State: s.State.(*S), Tick: s.Tick, TickRate: s.TickRate, Seat: s.Seat, Players: s.Players,
				Effects: s.Effects, Corrected: s.Corrected, Cancelled: s.Cancelled,
				PendingInputs: typedInputs[I](s.PendingInputs), PendingCommands: s.PendingCommands, Memory: s.Memory,
			}, scene)
		}
	}
}

// facadeOf returns the T that slot keeps, so that steady play allocates nothing.
func facadeOf[T any](slot *any) *T {
	kept, ok := (*slot).(*T)
	if !ok {
		kept = new(T)
		*slot = kept
	}
	return kept
}

func typedFrame[I any](f *core.Frame) *Frame[I] {
	typed := facadeOf[Frame[I]](&f.Facade)
	*typed = Frame[I]{f.Tick, f.TickRate, f.Inputs.([]I), f}
	return typed
}

func typedPilot[S, I any](p *core.Pilot) *Pilot[S, I] {
	typed := facadeOf[Pilot[S, I]](&p.Facade)
	*typed = Pilot[S, I]{p.State.(*S), p.Seat, p.Tick, p.TickRate, p.Seed, *p.Input.(*I), p.Memory, p}
	return typed
}

func untypedPilot[S, I any](steer func(*Pilot[S, I])) func(*core.Pilot) {
	if steer == nil {
		return nil
	}
	return func(p *core.Pilot) {
		typed := typedPilot[S, I](p)
		steer(typed)
		*p.Input.(*I) = typed.Input
	}
}

func typed[S any](state core.State) *S {
	s, _ := state.(*S)
	return s
}

func typedInputs[I any](inputs iter.Seq[any]) iter.Seq[I] {
	return func(yield func(I) bool) {
		for input := range inputs {
			if !yield(*input.(*I)) {
				return
			}
		}
	}
}
