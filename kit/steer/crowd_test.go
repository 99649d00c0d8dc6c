package steer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/steer"
)

func TestUnitsSwapSidesAcrossACircle(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, count := range []int{2, 4, 8, 200} {
			t.Run(fmt.Sprint(count), func(t *testing.T) {
				s, radius := newScene(t, rate, nil), max(float64(count)/5, 8)
				for i := range count {
					from := fixed.RotFromAngle(fixed.TwoPi * fixed.Num(i) / fixed.Num(count)).Rotate(at(radius, 0))
					s.send(steer.Def{Position: from}, from.Neg())
				}
				s.arrive(radius + 2) // twice the time of a lone unit
				s.requireAtGoals(0.01)
			})
		}
	})
}

// twoGroups has a hundred units on each side of x = 30 change places.
func twoGroups(s *scene, oneGoal bool) {
	for i := range 100 {
		x, y := 8+float64(i%10)*1.3, 14.15+float64(i/10)*1.3
		east, west := at(60-x, y), at(x, y)
		if oneGoal {
			s.send(steer.Def{Position: west}, at(48, 20))
			s.send(steer.Def{Position: east}, at(12, 20))
		} else {
			s.send(steer.Def{Position: west}, east)
			s.send(steer.Def{Position: east}, west)
		}
	}
}

func TestTwoGroupsPassThroughOneDoorFromOppositeSides(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, door := range []int{1, 2, 4} {
			for _, oneGoal := range []bool{false, true} {
				if usual := door == 2 && oneGoal == (rate < 30); !usual && !*long {
					continue
				}
				t.Run(fmt.Sprintf("width%d,oneGoal=%v", door, oneGoal), func(t *testing.T) {
					s := newScene(t, rate, room(t, 60, 40, [4]int{29, 0, 30, 18}, [4]int{29, 19 + door, 30, 39}))
					twoGroups(s, oneGoal)
					s.arrive(30 + 240/float64(door))
					if oneGoal {
						s.requireAtGoals(10)
					} else {
						s.requireAtGoals(0.5)
					}
				})
			}
		}
	})
}

func TestTwoBlocksPassThroughEachOtherInTheOpen(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		s := newScene(t, rate, nil)
		twoGroups(s, false)
		s.arrive(30)
		s.requireAtGoals(0.5)
	})
}

func TestFilesThatMeetInACorridorOfOneLaneTakeTurns(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		s := newScene(t, rate, room(t, 50, 15, [4]int{15, 0, 34, 6}, [4]int{15, 8, 34, 14}))
		for i := range 8 {
			west, east := at(10, 2+1.5*float64(i)), at(40, 2+1.5*float64(i))
			s.send(steer.Def{Position: west, Radius: num(0.4)}, east)
			s.send(steer.Def{Position: east, Radius: num(0.4)}, west)
		}
		s.arrive(60)
		s.requireAtGoals(0.5)
	})
}

func TestACrowdRoundsCornersAndGathersInADisc(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		s := newScene(t, rate, room(t, 70, 40, [4]int{20, 0, 21, 29}, [4]int{34, 10, 35, 39}))
		for i := range 150 {
			s.send(steer.Def{Position: at(2+float64(i%12)*1.2, 2+float64(i/12)*1.2)}, at(55, 25))
		}
		s.arrive(60)
		s.requireAtGoals(1.9 * math.Sqrt(150) * 0.5)
	})
}

func TestACrowdSettlesAtAGoalInACornerOrADeadEnd(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for name, goal := range map[string]fixed.Vec2{"corner": at(0, 0), "deadEnd": at(39, 15), "wall": at(35, 5)} {
			t.Run(name, func(t *testing.T) {
				s := newScene(t, rate, room(t, 40, 30, [4]int{28, 0, 39, 13}, [4]int{28, 16, 39, 29}))
				for i := range 60 {
					s.send(steer.Def{Position: at(10+float64(i%8)*1.2, 12+float64(i/8)*1.2)}, goal)
				}
				s.arrive(30)
				s.requireAtGoals(20)
			})
		}
	})
}

func TestUnitsOfMixedSizeAndSpeedCrossAFieldOfPillars(t *testing.T) {
	seeds := uint64(1)
	if *long {
		seeds = 6
	}
	atRates(t, func(t *testing.T, rate int) {
		for seed := range seeds {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				dice := rand.New(rand.NewPCG(seed, 1))
				var pillars [][4]int
				for range 30 {
					x, y := 20+dice.IntN(20), dice.IntN(44)
					pillars = append(pillars, [4]int{x, y, x + dice.IntN(2), y + dice.IntN(2)})
				}
				s := newScene(t, rate, room(t, 60, 52, pillars...))
				for i, goal := range dice.Perm(120) {
					spot := func(i int) fixed.Vec2 { return at(2+float64(i/2%4)*4+float64(i%2)*43, 2+float64(i/8)*3.4) }
					radius := []float64{0.2, 0.3, 0.5, 0.5, 0.8, 1.5}[dice.IntN(6)]
					s.send(steer.Def{Position: spot(i), Radius: num(radius), Speed: num(2 + 5*dice.Float64()), Priority: int8(dice.IntN(2))}, spot(goal))
				}
				s.arrive(80)
				s.requireAtGoals(3)
			})
		}
	})
}

func TestIdleUnitsMakeWayAndGoBack(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for _, radius := range []float64{0.25, 0.5, 2} {
			t.Run(fmt.Sprint(radius), func(t *testing.T) {
				s := newScene(t, rate, room(t, 40, 12))
				for i := range 100 {
					s.add(steer.Def{Position: at(15+float64(i%10)*1.15, 0.8+float64(i/10)*1.15)})
				}
				s.send(steer.Def{Position: at(4, 6), Radius: num(radius)}, at(36, 6))
				s.arrive(20)
				if strayed := s.count(func(u steer.Unit) bool { return apart(u.Position, u.Goal) > 0.5 }); strayed > 10 {
					t.Errorf("%d units have not gone back", strayed)
				}
			})
		}
	})
}

func TestAUnitWalksRoundACupOfHoldingUnitsAndMovesNone(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for name, walls := range map[string][][4]int{"open": nil, "north": {{0, 0, 39, 9}}, "south": {{0, 20, 39, 29}}} {
			t.Run(name, func(t *testing.T) {
				s := newScene(t, rate, room(t, 40, 30, walls...))
				for i := range 13 {
					angle := (float64(i) - 6) * math.Pi / 12
					s.Hold(s.add(steer.Def{Position: at(18+4.4*math.Cos(angle), 15+4.4*math.Sin(angle))}))
				}
				s.send(steer.Def{Position: at(5, 15)}, at(35, 15))
				s.arrive(25)
				if moved := s.count(func(u steer.Unit) bool { return u.Position != u.Goal }); moved > 0 {
					t.Errorf("%d units are out of place", moved)
				}
			})
		}
	})
}

func TestACrowdGivesUpAtADoorThatIsHeld(t *testing.T) {
	s := newScene(t, 20, room(t, 40, 21, [4]int{20, 0, 20, 9}, [4]int{20, 11, 20, 20}))
	s.Hold(s.add(steer.Def{Position: at(20.5, 10.5)}))
	for i := range 30 {
		s.send(steer.Def{Position: at(5+float64(i%5)*1.2, 7+float64(i/5)*1.2)}, at(35, 10))
	}
	s.finish(40)
	s.settle(5)
	if blocked := s.count(func(u steer.Unit) bool { return u.State == steer.Blocked }); blocked != 30 {
		t.Errorf("%d of 30 are Blocked", blocked)
	}
}

func TestUnitsPutOnOneSpotWalkApart(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		for name, spot := range map[string]fixed.Vec2{"open": at(15, 15), "corner": at(0, 0)} {
			t.Run(name, func(t *testing.T) {
				s := newScene(t, rate, room(t, 30, 30))
				for range 100 {
					s.add(steer.Def{Position: spot})
				}
				s.heaped = true
				s.run(12)
				s.heaped = false
				s.settle(3)
			})
		}
	})
}

func TestUnitsSentOffFromOneSpotPartOnTheWay(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		s := newScene(t, rate, nil)
		for range 30 {
			s.send(steer.Def{}, at(40, 0))
		}
		s.heaped = true
		s.run(4)
		s.heaped = false
		s.arrive(15)
	})
}

func TestGoalsTooCloseTogetherStillEndInRest(t *testing.T) {
	atRates(t, func(t *testing.T, rate int) {
		s, dice := newScene(t, rate, nil), rand.New(rand.NewPCG(3, 3))
		for i := range 80 {
			s.send(steer.Def{Position: at(float64(i%8)*1.2, float64(i/8)*1.2)}, at(25+4*dice.Float64(), 4*dice.Float64()))
		}
		s.arrive(40)
		s.requireAtGoals(12)
	})
}
