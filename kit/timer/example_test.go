package timer_test

import (
	"fmt"

	"github.com/lockstep/lockstep/kit/ecs"
	"github.com/lockstep/lockstep/kit/timer"
)

// WaveScript is the variables of the task that runs the waves.
type WaveScript struct {
	Wave     int
	Fighting bool
}

// Arrival is a deferred spawn.
type Arrival struct{ Monster string }

// Monster is a template.
type Monster struct{ Health int32 }

func (m Monster) Apply(c *Components, row ecs.Row) { c.Health.Set(row, m.Health) }

type Components struct{ Health ecs.Column[int32] }

// Siege is the whole state. A keyframe taken on any tick resumes the script.
type Siege struct {
	Tick      int
	Monsters  ecs.World[Components]
	Templates ecs.Templates[Monster]
	Scripts   timer.Queue[WaveScript]
	Arrivals  timer.Queue[Arrival]
	Log       []string
}

var waves = [][]string{{"rat", "rat"}, {"rat", "rat", "ogre"}}

func (s *Siege) runWaves(task *timer.Task[WaveScript]) {
	script := &task.Vars
	switch {
	case s.Monsters.Len()+s.Arrivals.Len() > 0:
		task.Sleep(1) // until the wave is beaten
	case script.Fighting:
		s.announce("the wave is beaten")
		script.Wave++
		script.Fighting = false
		task.Sleep(60)
	case script.Wave < len(waves):
		s.announce(fmt.Sprint("wave ", script.Wave+1))
		for i, monster := range waves[script.Wave] {
			s.Arrivals.After(10*(i+1), Arrival{monster})
		}
		script.Fighting = true
		task.Sleep(1)
	default:
		s.announce("victory") // and with no Sleep, the task ends
	}
}

func (s *Siege) arrive(task *timer.Task[Arrival]) {
	if _, err := ecs.Instantiate(&s.Monsters, &s.Templates, task.Vars.Monster); err != nil {
		s.announce(err.Error())
	}
}

func (s *Siege) Step() {
	s.Tick++
	s.Arrivals.Advance(s.arrive)
	s.Scripts.Advance(s.runWaves)

	health := s.Monsters.Columns().Health.Write()
	for row := range s.Monsters.Query().All() {
		health[row]--
		if health[row] == 0 { // the towers' fire
			s.Monsters.Despawn(row)
		}
	}
}

func (s *Siege) announce(news string) { s.Log = append(s.Log, fmt.Sprint(s.Tick, ": ", news)) }

func NewSiege() *Siege {
	s := new(Siege)
	if s.Templates.Register("rat", Monster{15}) != nil || s.Templates.Register("ogre", Monster{80}) != nil {
		panic("a key is repeated")
	}
	s.Scripts.After(30, WaveScript{})
	return s
}

// A script sends waves of monsters, each one two seconds after the last is beaten.
func Example_waves() {
	siege := NewSiege()
	for siege.Scripts.Len() > 0 {
		siege.Step()
	}
	for _, line := range siege.Log {
		fmt.Println(line)
	}
	// Output:
	// 30: wave 1
	// 65: the wave is beaten
	// 125: wave 2
	// 235: the wave is beaten
	// 295: victory
}
