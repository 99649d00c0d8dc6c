package rally

import (
	"math"

	"github.com/lockstep/lockstep/view"
)

// carModel has the meshes that all cars share. The paint is white, to be tinted by the seat's color.
type carModel struct{ paint, trim, lamps, wheel model }

var (
	plainWhite = view.RGB(0xffffff)
	rubber     = view.RGB(0x24252a)
	glass      = view.RGB(0x1b2a3c)
)

func newCarModel() *carModel {
	c := new(carModel)
	paint, trim := &c.paint, &c.trim
	paint.hull(plainWhite, 0,
		rib{-1.9, -0.3, 0.16, 0.8, 0.74}, rib{-1.6, -0.4, 0.24, 0.88, 0.8}, rib{0.8, -0.4, 0.22, 0.88, 0.8},
		rib{1.6, -0.4, 0.08, 0.86, 0.76}, rib{1.92, -0.34, -0.06, 0.74, 0.66})
	trim.hull(glass, 0, rib{-1.62, 0.22, 0.25, 0.76, 0.76}, rib{-1.15, 0.22, 0.68, 0.77, 0.62}, rib{0.1, 0.2, 0.7, 0.77, 0.62}, rib{0.85, 0.2, 0.23, 0.76, 0.76})
	paint.hull(plainWhite, 0, rib{-1.2, 0.66, 0.71, 0.64, 0.6}, rib{-0.4, 0.68, 0.76, 0.65, 0.58}, rib{0.14, 0.68, 0.72, 0.64, 0.6})
	paint.hull(plainWhite, 0, rib{-0.62, 0.2, 0.69, 0.79, 0.64}, rib{-0.48, 0.2, 0.69, 0.79, 0.64})
	paint.hull(plainWhite, 0, rib{-2.02, 0.62, 0.67, 0.88, 0.88}, rib{-1.6, 0.56, 0.59, 0.88, 0.88}) // the wing
	trim.box(rubber, view.V3(0, -0.36, 0), view.V3(0.8, 0.1, 1.95))
	trim.box(rubber, view.V3(0, 0.78, -0.15), view.V3(0.16, 0.04, 0.18))
	trim.box(view.White, view.V3(0, -0.12, -1.9), view.V3(0.24, 0.06, 0.02))
	for _, side := range []float64{-1, 1} {
		trim.box(rubber, view.V3(0.55*side, 0.4, -1.76), view.V3(0.03, 0.2, 0.1))
		trim.box(rubber, view.V3(0.9*side, 0.62, -1.81), view.V3(0.02, 0.11, 0.24))
		trim.box(view.RGB(0xfff6d0), view.V3(0.48*side, -0.13, 1.88), view.V3(0.17, 0.06, 0.06))
		trim.hull(view.White, 0.2*side, rib{0.84, 0.2, 0.225, 0.1, 0.1}, rib{1.6, 0, 0.09, 0.1, 0.1}, rib{1.925, -0.1, -0.05, 0.1, 0.1})
		trim.hull(view.White, 0.2*side, rib{-1.2, 0.68, 0.72, 0.1, 0.1}, rib{-0.4, 0.7, 0.77, 0.1, 0.1}, rib{0.14, 0.7, 0.73, 0.1, 0.1})
		c.lamps.box(view.RGB(0xff2a20), view.V3(0.53*side, 0.04, -1.89), view.V3(0.19, 0.06, 0.03))
		for _, z := range []float64{-wheelbase.Float() / 2, wheelbase.Float() / 2} {
			paint.hull(plainWhite, 0.86*side,
				rib{z - 0.6, -0.2, -0.16, 0.1, 0.08}, rib{z - 0.34, 0.02, 0.14, 0.2, 0.12}, rib{z + 0.3, 0.02, 0.12, 0.2, 0.12}, rib{z + 0.56, -0.2, -0.16, 0.1, 0.08})
		}
		c.addHalfWheel(side)
	}
	return c
}

func (c *carModel) addHalfWheel(side float64) {
	const sides = 14
	radius, across := wheelRadius.Float(), view.V3(0, 1, 0)
	out := func(x float64) view.Vec3 { return view.V3(x*side, 0, 0) }
	c.wheel.band(rubber, sides, out(0), out(0.13), across, radius, radius)
	c.wheel.band(rubber, sides, out(0.13), out(0.18), across, radius, 0.66*radius)
	c.wheel.band(view.RGB(0x50545c), sides, out(0.17), out(0.171), across, 0.72*radius, 0)
	for i := range 5 {
		spoke := view.Turn(out(1), float64(i)*2*math.Pi/5).Rotate(across)
		c.wheel.band(view.White, 4, out(0.17), out(0.17).Add(spoke.Scale(0.68*radius)), out(1), 0.05, 0.035)
	}
}
