package synccheck

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"

	"github.com/lockstep/lockstep"
	"github.com/lockstep/lockstep/internal/codec"
	"github.com/lockstep/lockstep/internal/core"
)

const (
	attackName = "arbitrary inputs and commands"

	// An attack has short rounds, since nonsense soon leaves a player with nothing to command.
	roundTicks = 25

	maxRemembered = 256
	maxShownBytes = 200
)

// An inventor makes up what players might send: things that they did send at other times, and
// arbitrary values.
type inventor struct {
	*rand.Rand
	inputs   *codec.Plan
	commands []*codec.Plan // of those that a player may send

	pastInputs [][]any
	pastOrders []lockstep.SentCommand
}

func newInventor(game *core.Game, seed uint64) (*inventor, error) {
	inputs, err := codec.Of(game.Input)
	if err != nil {
		return nil, err
	}
	m := &inventor{Rand: rand.New(rand.NewPCG(seed, 2)), inputs: inputs}
	for _, command := range game.Commands {
		if command.Type != nil && !command.ServerOnly {
			plan, err := codec.Of(command.Type)
			if err != nil {
				return nil, err
			}
			m.commands = append(m.commands, plan)
		}
	}
	return m, nil
}

func remember[T any](random *rand.Rand, past []T, value T) []T {
	if len(past) < maxRemembered {
		return append(past, value)
	}
	past[random.IntN(len(past))] = value
	return past
}

func (m *inventor) learn(summary core.Summary) {
	m.pastInputs = remember(m.Rand, m.pastInputs, summary.Inputs)
	for _, order := range summary.Commands {
		if order.Seat != lockstep.NoSeat {
			m.pastOrders = remember(m.Rand, m.pastOrders, order)
		}
	}
}

// replay gives sim the inputs of some earlier tick, and perhaps an earlier command.
func (m *inventor) replay(sim *core.Simulation) {
	for seat, input := range m.pastInputs[m.IntN(len(m.pastInputs))] {
		reflect.ValueOf(sim.InputBuffer()).Elem().Set(reflect.ValueOf(input))
		sim.SetInput(lockstep.Seat(seat), sim.InputBuffer())
	}
	if len(m.pastOrders) > 0 && m.IntN(2) == 0 {
		order := m.pastOrders[m.IntN(len(m.pastOrders))]
		_ = sim.Send(order.Seat, order.Value) // one that is refused makes as good a wrong guess
	}
}

// playAtRandom stands in for a game's bot.
func (m *inventor) playAtRandom(p *core.Pilot) {
	if m.IntN(4) == 0 {
		m.attack(p)
	}
}

// attack plays a seat as a modified client could.
func (m *inventor) attack(p *core.Pilot) {
	if m.IntN(3) > 0 {
		m.inputs.Arbitrary(p.Input, m.Uint64())
	}
	for _, plan := range m.commands {
		for range m.IntN(3) {
			command := plan.New()
			plan.Arbitrary(command, m.Uint64())
			_ = p.Send(m.disguise(reflect.ValueOf(command).Elem()).Interface()) // the gate may refuse it, as in a match
		}
	}
}

// disguise often gives a command all but one field of a real one, to get it past the handler's
// first checks.
func (m *inventor) disguise(command reflect.Value) reflect.Value {
	if len(m.pastOrders) == 0 || command.Kind() != reflect.Struct || command.NumField() == 0 {
		return command
	}
	honest := reflect.ValueOf(m.pastOrders[m.IntN(len(m.pastOrders))].Value)
	if honest.Type() == command.Type() {
		for i, odd := 0, m.IntN(command.NumField()); i < command.NumField(); i++ {
			if i != odd && command.Field(i).CanSet() {
				command.Field(i).Set(honest.Field(i))
			}
		}
	}
	return command
}

// attack lets each seat in turn send nonsense, from several points of the straight run.
func (c *checker) attack() error {
	sim, err := core.NewSimulation(c.game, c.setup)
	if err != nil {
		return err
	}
	var hostile lockstep.Seat
	sim.SetPilot(func(p *core.Pilot) {
		if p.Seat == hostile {
			c.inventor.attack(p)
		} else if c.game.Bot != nil {
			c.game.Bot(p)
		}
	})
	rounds := max(min(c.report.Ticks, 3000)/roundTicks, 2*len(c.marks))
	for round := range rounds {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		if _, err := sim.Load(c.marks[round%len(c.marks)]); err != nil {
			return err
		}
		hostile = lockstep.Seat(round / len(c.marks) % c.setup.Match().Players)
		for range roundTicks {
			c.plan.Hash(sim.State()) // against which the audit finds a write that bypassed a Tracked
			if _, err := sim.Advance(); err != nil {
				c.found(Finding{Tick: sim.Tick(), Problem: describe(err), Runs: []string{attackName}, Advice: sent(sim.Summary(), hostile)})
				return nil
			}
		}
		if !c.audit(sim, nil, attackName) {
			return nil
		}
	}
	c.report.Passed = append(c.report.Passed, attackName)
	return nil
}

func sent(summary core.Summary, seat lockstep.Seat) string {
	var parts []string
	show := func(name string, value any) {
		text := fmt.Sprintf("%s %+v", name, value)
		if len(text) > maxShownBytes {
			text = text[:maxShownBytes] + "..."
		}
		parts = append(parts, text)
	}
	if int(seat) < len(summary.Inputs) {
		show("the input", summary.Inputs[seat])
	}
	for _, order := range summary.Commands {
		if order.Seat == seat {
			show(order.Name, order.Value)
		}
	}
	return fmt.Sprintf("One player can cause this. Validate what seats send; on that tick seat %d sent %s.", seat, strings.Join(parts, ", "))
}
