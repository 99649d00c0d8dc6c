package vehicle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/internal/rigid"
	"github.com/lockstep/lockstep/kit/physics3d"
)

// Def describes a vehicle. Only Axles is needed: the defaults of the other
// fields follow from the chassis's mass, and give a brisk road car. At top speed
// the engine's force equals Drag×v², plus 1.5% of the weight for rolling.
type Def struct {
	Axles []Axle

	Torque  fixed.Num   // the engine's greatest, in N·m; zero is 0.7 × mass × a wheel's radius
	MaxRPM  fixed.Num   // where the limiter cuts it off; zero is 7,000
	IdleRPM fixed.Num   // below which the clutch slips; zero is a seventh of MaxRPM
	Curve   []fixed.Num // the share of Torque, at even steps from 0 to MaxRPM

	Gears     []fixed.Num // turns of the engine for one of the wheels, falling; the default has five
	Reverse   fixed.Num   // the same in reverse; zero is as the first gear
	ShiftTime fixed.Num   // seconds without drive at a change of gear; zero is 0.2
	// DifferentialLock is from 0, which lets a lifted wheel spin the power away,
	// to 1, which holds the driven wheels together with up to the load on each.
	DifferentialLock fixed.Num

	Brakes    fixed.Num // the force at full braking, in newtons; zero is 12 × mass
	Drag      fixed.Num // newtons for each (m/s)²; zero is mass/2,000
	Downforce fixed.Num // newtons for each (m/s)² of forward speed
	SteerRate fixed.Num // how fast the wheel is turned, in full locks a second; zero is 5

	// Unassisted lets the brakes lock the wheels, and gives full lock at any speed.
	// Otherwise both go only about as far as the tyres can follow, which a keyboard needs.
	Unassisted bool
	Ignores    uint32 // the categories of shapes that the wheels pass through
}

// Axle describes a pair of wheels, or a single one.
type Axle struct {
	Position fixed.Vec3 // midway between the hubs with the springs fully compressed, in the chassis's coordinates
	Track    fixed.Num  // between the two hubs; zero makes it one wheel
	Radius   fixed.Num  // zero is 0.35

	Travel    fixed.Num // how far a hub can drop below Position; zero is 0.3
	Frequency fixed.Num // at which the springs bounce under an even share of the mass; zero is 1.5 Hz
	Damping   fixed.Num // as a share of what just stops a bounce; zero is 0.5
	AntiRoll  fixed.Num // the stiffness of the bar between the wheels, in springs, up to 4

	// Grip is the tyres' friction; zero is 1.5. As between shapes, what counts is
	// its geometric mean with the ground's, so ground without friction is ice.
	Grip      fixed.Num
	Steer     fixed.Num // the angle at full lock, within ±1.2 rad; a negative one steers the other way
	Drive     fixed.Num // its part of the engine's torque, from 0 to 1; if no axle has any, all share alike
	Handbrake bool
}

const (
	maxAxles = 32
	maxSteps = 32 // in Gears and in Curve
	minMass  = fixed.Half
	maxMass  = 100_000 * fixed.One
)

// withDefaults returns a copy of def that shares no memory with it, with its zeros filled in.
func (def Def) withDefaults(mass fixed.Num) Def {
	def.Axles, def.Curve, def.Gears = slices.Clone(def.Axles), slices.Clone(def.Curve), slices.Clone(def.Gears)
	undriven := !slices.ContainsFunc(def.Axles, func(a Axle) bool { return a.Drive != 0 })
	for i := range def.Axles {
		a := &def.Axles[i]
		a.Radius, a.Travel = cmp.Or(a.Radius, percent(35)), cmp.Or(a.Travel, percent(30))
		a.Frequency, a.Damping = cmp.Or(a.Frequency, percent(150)), cmp.Or(a.Damping, fixed.Half)
		a.Grip = cmp.Or(a.Grip, percent(150))
		if undriven {
			a.Drive = fixed.One
		}
	}
	if len(def.Curve) == 0 {
		def.Curve = []fixed.Num{percent(65), percent(85), fixed.One, fixed.One, percent(80)}
	}
	if len(def.Gears) == 0 {
		def.Gears = []fixed.Num{percent(1200), percent(800), percent(580), percent(440), percent(350)}
	}
	def.Torque = cmp.Or(def.Torque, mass.Mul(def.Axles[0].Radius).Mul(percent(70)))
	def.MaxRPM = cmp.Or(def.MaxRPM, 7000*fixed.One)
	def.IdleRPM = cmp.Or(def.IdleRPM, def.MaxRPM/7)
	def.Reverse, def.ShiftTime = cmp.Or(def.Reverse, def.Gears[0]), cmp.Or(def.ShiftTime, percent(20))
	def.Brakes, def.Drag = cmp.Or(def.Brakes, 12*mass), cmp.Or(def.Drag, mass/2000)
	def.SteerRate = cmp.Or(def.SteerRate, 5*fixed.One)
	return def
}

func percent(n int) fixed.Num { return fixed.One * fixed.Num(n) / 100 }

func (def *Def) check(mass fixed.Num) error {
	if len(def.Gears) > maxSteps || len(def.Curve) > maxSteps {
		return fmt.Errorf("vehicle: Gears and Curve may each have at most %d values", maxSteps)
	}
	ranges := []rigid.Range{
		rigid.Between("the chassis's mass", mass, minMass, maxMass),
		rigid.Between("Torque", def.Torque, 0, 100*mass),
		rigid.Between("MaxRPM", def.MaxRPM, 100*fixed.One, 100_000*fixed.One),
		rigid.Between("IdleRPM", def.IdleRPM, 0, def.MaxRPM/2),
		rigid.Between("Reverse", def.Reverse, percent(10), 200*fixed.One),
		rigid.Between("ShiftTime", def.ShiftTime, 0, 5*fixed.One),
		rigid.Between("DifferentialLock", def.DifferentialLock, 0, fixed.One),
		rigid.Between("Brakes", def.Brakes, 0, 1000*mass),
		rigid.Between("Drag", def.Drag, 0, mass/10),
		rigid.Between("Downforce", def.Downforce, 0, mass/10),
		rigid.Between("SteerRate", def.SteerRate, 0, 1000*fixed.One),
	}
	for i, share := range def.Curve {
		ranges = append(ranges, rigid.Between(fmt.Sprintf("Curve[%d]", i), share, 0, fixed.One))
	}
	before := 200 * fixed.One
	for i, ratio := range def.Gears {
		ranges = append(ranges, rigid.Between(fmt.Sprintf("Gears[%d]", i), ratio, percent(10), before))
		before = ratio
	}
	for i, a := range def.Axles {
		name := fmt.Sprintf("Axles[%d].", i)
		ranges = append(ranges,
			rigid.Within(name+"Position", physics3d.MaxSize, a.Position.X, a.Position.Y, a.Position.Z),
			rigid.Between(name+"Track", a.Track, 0, physics3d.MaxSize),
			rigid.Between(name+"Radius", a.Radius, percent(1), 8*fixed.One),
			rigid.Between(name+"Travel", a.Travel, percent(1), 8*fixed.One),
			rigid.Between(name+"Frequency", a.Frequency, percent(10), 8*fixed.One),
			rigid.Between(name+"Damping", a.Damping, 0, 4*fixed.One),
			rigid.Between(name+"AntiRoll", a.AntiRoll, 0, 4*fixed.One),
			rigid.Between(name+"Grip", a.Grip, 0, 16*fixed.One),
			rigid.Within(name+"Steer", percent(120), a.Steer),
			rigid.Between(name+"Drive", a.Drive, 0, fixed.One),
		)
	}
	return rigid.Check("vehicle", ranges...)
}

func (a *Axle) wheels() int {
	if a.Track == 0 {
		return 1
	}
	return 2
}

func (def *Def) wheels() (count int) {
	for i := range def.Axles {
		count += def.Axles[i].wheels()
	}
	return count
}
