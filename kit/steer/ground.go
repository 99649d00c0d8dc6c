package steer

import (
	"github.com/lockstep/lockstep/kit/fixed"
	"github.com/lockstep/lockstep/kit/navmesh"
)

// A place is a point on the ground. Only a mesh gives it a height and a polygon.
type place struct {
	At      fixed.Vec2
	Height  fixed.Num
	Polygon navmesh.PolygonID
}

func (p place) point() fixed.Vec3 { return fixed.Vec3{X: p.At.X, Y: p.Height, Z: p.At.Y} }

// distance is fine, and measured from above.
func (p place) distance(to place) int64 { return fineVec(to.At).sub(fineVec(p.At)).length() }

func (p place) clamped() place {
	limit := func(n fixed.Num) fixed.Num { return fixed.Clamp(n, -MaxCoordinate, MaxCoordinate) }
	return place{fixed.Vec2{X: limit(p.At.X), Y: limit(p.At.Y)}, limit(p.Height), p.Polygon}
}

func (p place) supported() bool { return p == p.clamped() }

// A waypoint is a corner of a route.
type waypoint struct {
	Place place
	Link  bool // an off-mesh link leads from here to the next
}

// A ground is the level that units walk on.
type ground interface {
	// checksum changes whenever the level does.
	checksum() uint64
	// headroom is the fine difference in height at which units no longer meet.
	headroom() int64
	// settle returns the nearest place to p where u can stand.
	settle(u *unit, p place) (place, bool)
	// regain is settle for u's own place, after the level has changed. It takes u
	// through no wall that was there before, unless there is no other way out.
	regain(u *unit) (place, bool)
	// gauge is the same for units that fit through the same gaps.
	gauge(u *unit) int
	// clear reports whether u can walk straight between two places.
	clear(u *unit, from, to place) bool
	// sees is like clear, from u's place, but passes a corner that u would slide round.
	sees(u *unit, to place) bool
	// direct reports whether that walk is also known to be the cheapest way.
	direct(u *unit, from, to place) bool
	// shortcut reports whether u may walk straight to a place, and skip a corner.
	shortcut(u *unit, corner, to place) bool
	// appendRoute appends a route from u's place, with both of its ends.
	appendRoute(route []waypoint, u *unit, to place) (_ []waypoint, complete bool)
	// appendWalls appends a bound for each wall that u could reach in a step of a
	// fine length. Where move keeps u on the ground, only a crowded unit needs them.
	appendWalls(bounds []bound, u *unit, step int64, crowded bool) []bound
	// roomy reports whether u can go a fine distance in any direction without touching a wall.
	roomy(u *unit, distance int64) bool
	// move returns u's place after a step that keeps within those bounds.
	move(u *unit, step vec) place
}

// oneStorey is the headroom of a level on which all units meet.
const oneStorey = 1 << 62

// openGround is a plane without walls.
type openGround struct{}

func (openGround) checksum() uint64                      { return 0 }
func (openGround) headroom() int64                       { return oneStorey }
func (openGround) settle(_ *unit, p place) (place, bool) { return p, true }
func (openGround) regain(u *unit) (place, bool)          { return u.Place, true }
func (openGround) gauge(*unit) int                       { return 0 }
func (openGround) roomy(*unit, int64) bool               { return true }
func (openGround) clear(*unit, place, place) bool        { return true }
func (openGround) sees(*unit, place) bool                { return true }
func (openGround) direct(*unit, place, place) bool       { return true }
func (openGround) shortcut(*unit, place, place) bool     { return true }

func (openGround) appendRoute(route []waypoint, u *unit, to place) ([]waypoint, bool) {
	return append(route, waypoint{Place: u.Place}, waypoint{Place: to}), true
}

func (openGround) appendWalls(bounds []bound, _ *unit, _ int64, _ bool) []bound { return bounds }

func (openGround) move(u *unit, step vec) place {
	return place{At: u.Place.At.Add(step.coarse()), Height: u.Place.Height}.clamped()
}
