# Generated from the Go kit by go generate ./capi/... DO NOT EDIT.
class_name LockstepKit
## Physics, paths, crowds and the rest of the kit, for a game in GDScript. docs/godot.md has an example.
##
## Lengths, angles and other fractions are ints in fixed point. An object, such as a PhysicsWorld, is
## saved, hashed and rolled back if it is a variable of the state. Any other lasts until the game's
## method returns. A function that fails prints an error, which during a step ends the match.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable", "shadowed_variable_base_class")
@warning_ignore_start("unused_private_class_variable")

const _Call := preload("internal/kit_call.gd")


## Runs [param action], and returns why the kit refused it, or else "". The match goes on.
static func attempt(action: Callable) -> String:
	var outer: Variant = Engine.get_meta(_Call.CAUGHT) if Engine.has_meta(_Call.CAUGHT) else null
	var errors: Array[String] = []
	Engine.set_meta(_Call.CAUGHT, errors)
	action.call()
	Engine.set_meta(_Call.CAUGHT, outer)
	return "\n".join(errors)


class _Stored:
	var _handle: int
	var _number: int:
		set(number):
			_number = number
			_handle = LockstepHandle.current_match()


const CROWD_MAX_SIDE := 4096
const GEOM_MAX_COORDINATE := 288230376151711744
const GEOM_MAX_POINTS := 8
const GEOM_SKIN := 4194304
const GEOM3D_MAX_COORDINATE := 288230376151711744
const GEOM3D_MAX_EXTENT := 35184372088832
const GEOM3D_HOLE := -9223372036854775807
const GEOM3D_MAX_HULL_POINTS := 128
const GEOM3D_MAX_MANIFOLDS := 8
const GEOM3D_MAX_TRIANGLES := 8388608
const GEOM3D_KIND_SPHERE := 0
const GEOM3D_KIND_CAPSULE := 1
const GEOM3D_KIND_BOX := 2
const GEOM3D_KIND_HULL := 3
const GEOM3D_KIND_MESH := 4
const GEOM3D_KIND_HEIGHT_FIELD := 5
const LEVEL3D_MAX_FILE_BYTES := 268435456
const LEVEL3D_MAX_TRIANGLES := 4194304
const LEVEL3D_MAX_VERTICES := 8388608
const LEVEL3D_MAX_NODES := 1048576
const LEVEL3D_MAX_CORNERS := 4096
const LEVEL3D_MAX_COORDINATE := 4294967296000000
const NAV_WALL := 0
const NAV_OPEN := 1
const NAV_MAX_RADIUS := 274877906944
const NAV_MAX_SIDE := 4096
const NAV_UNLIMITED := 67108864
const NAV_NONE := 0
const NAV_EAST := 1
const NAV_SOUTH_EAST := 2
const NAV_SOUTH := 3
const NAV_SOUTH_WEST := 4
const NAV_WEST := 5
const NAV_NORTH_WEST := 6
const NAV_NORTH := 7
const NAV_NORTH_EAST := 8
const NAV_GOAL := 9
const NAV_SMALLEST := 0
const NAV_WHOLE := 1
const NAV_DELTA := 2
const NAVLEVEL_MAX_FILE_BYTES := 268435456
const NAVMESH_MAX_SIDE := 16384
const NAVMESH_MAX_CELLS := 67108864
const NAVMESH_MAX_STOREYS := 256
const NAVMESH_NONE := -4294967296
const NAVMESH_MAX_AREAS := 32
const NAVMESH_UNWALKABLE := 255
const NAVMESH_NO_PATH := 0
const NAVMESH_SEARCHING := 1
const NAVMESH_PARTIAL := 2
const NAVMESH_COMPLETE := 3
const PHYSICS_MIN_SIZE := 42949672
const PHYSICS_MAX_SIZE := 274877906944
const PHYSICS_MAX_SCENERY := 4294967296000
const PHYSICS_MAX_POSITION := 4294967296000000
const PHYSICS_MIN_MASS := 429496
const PHYSICS_MAX_MASS := 4294967296000000
const PHYSICS_MAX_SPEED := 1099511627776
const PHYSICS_MAX_SPIN := 549755813888
const PHYSICS_STATIC := 0
const PHYSICS_KINEMATIC := 1
const PHYSICS_DYNAMIC := 2
const PHYSICS_TOUCH_BEGAN := 1
const PHYSICS_TOUCH_ENDED := 2
const PHYSICS_SENSOR_ENTERED := 3
const PHYSICS_SENSOR_LEFT := 4
const PHYSICS_DISTANCE_JOINT := 1
const PHYSICS_REVOLUTE_JOINT := 2
const PHYSICS_PRISMATIC_JOINT := 3
const PHYSICS_WELD_JOINT := 4
const PHYSICS_WHEEL_JOINT := 5
const PHYSICS3D_MIN_SIZE := 42949672
const PHYSICS3D_MAX_SIZE := 274877906944
const PHYSICS3D_MAX_SCENERY := 4294967296000
const PHYSICS3D_MAX_POSITION := 4294967296000000
const PHYSICS3D_MIN_MASS := 429496
const PHYSICS3D_MAX_MASS := 42949672960000000
const PHYSICS3D_MAX_SPEED := 1099511627776
const PHYSICS3D_MAX_SPIN := 549755813888
const PHYSICS3D_STATIC := 0
const PHYSICS3D_KINEMATIC := 1
const PHYSICS3D_DYNAMIC := 2
const PHYSICS3D_TOUCH_BEGAN := 1
const PHYSICS3D_TOUCH_ENDED := 2
const PHYSICS3D_SENSOR_ENTERED := 3
const PHYSICS3D_SENSOR_LEFT := 4
const PHYSICS3D_DISTANCE_JOINT := 1
const PHYSICS3D_BALL_JOINT := 2
const PHYSICS3D_HINGE_JOINT := 3
const PHYSICS3D_SLIDER_JOINT := 4
const PHYSICS3D_WELD_JOINT := 5
const PHYSICS3D_LOCK_X := 1
const PHYSICS3D_LOCK_Y := 2
const PHYSICS3D_LOCK_Z := 4
const PHYSICS3D_LOCK_SPIN_X := 8
const PHYSICS3D_LOCK_SPIN_Y := 16
const PHYSICS3D_LOCK_SPIN_Z := 32
const PHYSICS3D_LOCK_SPIN := 56
const CHARACTER_AIRBORNE := 0
const CHARACTER_STANDING := 1
const CHARACTER_SLIDING := 2
const SIGHT_MAX_TEAMS := 64
const SIGHT_MAX_TEAM_CELLS := 134217728
const SIGHT_MAX_VIEWERS := 65535
const SIGHT_MAX_RADIUS := 1099511627776
const SIGHT_HIDDEN := 0
const SIGHT_EXPLORED := 1
const SIGHT_VISIBLE := 2
const STEER_MAX_UNITS := 1048576
const STEER_MIN_RADIUS := 67108864
const STEER_MAX_RADIUS := 1099511627776
const STEER_MAX_SPEED := 17592186044416
const STEER_MAX_COORDINATE := 4503599627370496
const STEER_ABSENT := 0
const STEER_IDLE := 1
const STEER_ARRIVED := 2
const STEER_BLOCKED := 3
const STEER_HOLDING := 4
const STEER_PLANNING := 5
const STEER_MOVING := 6
const STEER_CROSSING := 7
const STEER_DRIVEN := 8


## New returns an empty crowd that will walk on grid. It refuses a world beyond MaxSide, and a C that is not
## allowed, on which a zero Crowd would panic.
static func crowd_new(grid: NavGrid, config: CrowdConfig) -> CrowdCrowd:
	var _call := _Call.new(16, 24)
	_call.put_object(0, grid)
	_call.put_struct(8, config)
	if not _call.run(7515727262932942699):
		return null
	return _call.get_object(16, CrowdCrowd)


## Overlap reports whether a and b share a point.
static func geom_overlap(a: GeomShape, b: GeomShape) -> bool:
	var _call := _Call.new(288, 289)
	_call.put_struct(0, a)
	_call.put_struct(144, b)
	if not _call.run(2114091960131081913):
		return false
	return _call.get_bool(288)


## BoxAround returns the box that reaches half in each direction from center.
static func geom_box_around(center: FixedVector2, half: FixedVector2) -> GeomBox:
	var _call := _Call.new(32, 64)
	_call.put_vec2(0, center)
	_call.put_vec2(16, half)
	if not _call.run(6130094176771340037):
		return null
	return _call.get_struct(32, GeomBox)


## BoxBetween returns the box with a and b as opposite corners, in any order.
static func geom_box_between(a: FixedVector2, b: FixedVector2) -> GeomBox:
	var _call := _Call.new(32, 64)
	_call.put_vec2(0, a)
	_call.put_vec2(16, b)
	if not _call.run(1081562931448756251):
		return null
	return _call.get_struct(32, GeomBox)


## Distance measures the gap between a and b. Concentric circles get the normal +X.
static func geom_distance(a: GeomShape, b: GeomShape) -> GeomGap:
	var _call := _Call.new(288, 344)
	_call.put_struct(0, a)
	_call.put_struct(144, b)
	if not _call.run(3722922629671707302):
		return null
	return _call.get_struct(288, GeomGap)


## Cast moves shape along motion and returns where it first meets target. A shape that starts out overlapping hits
## at distance 0, with the normal that leads out soonest. One that only touches hits if it moves inward. The motion
## may have any length. It returns null in place of false.
static func geom_cast(shape: GeomShape, motion: FixedVector2, target: GeomShape) -> GeomHit:
	var _call := _Call.new(304, 360)
	_call.put_struct(0, shape)
	_call.put_vec2(144, motion)
	_call.put_struct(160, target)
	if not _call.run(-3942795819910671490):
		return null
	if not _call.get_bool(352):
		return null
	return _call.get_struct(304, GeomHit)


## Capsule returns all that lies within radius of the segment from a to b.
static func geom_capsule(a: FixedVector2, b: FixedVector2, radius: int) -> GeomShape:
	var _call := _Call.new(40, 184)
	_call.put_vec2(0, a)
	_call.put_vec2(16, b)
	_call.put_int(32, radius)
	if not _call.run(-6588128418556039867):
		return null
	return _call.get_struct(40, GeomShape)


## Circle returns a disc. A radius of zero or less gives a point.
static func geom_circle(center: FixedVector2, radius: int) -> GeomShape:
	var _call := _Call.new(24, 168)
	_call.put_vec2(0, center)
	_call.put_int(16, radius)
	if not _call.run(-3424109129457821471):
		return null
	return _call.get_struct(24, GeomShape)


## OrientedBox returns the rectangle with the given half width and half height, turned by an angle in radians about
## its center.
static func geom_oriented_box(center: FixedVector2, half: FixedVector2, angle: int) -> GeomShape:
	var _call := _Call.new(40, 184)
	_call.put_vec2(0, center)
	_call.put_vec2(16, half)
	_call.put_int(32, angle)
	if not _call.run(-6299803102050136404):
		return null
	return _call.get_struct(40, GeomShape)


## Polygon returns the convex polygon with the given corners, in any order. Repeated points and points along an
## edge are dropped. A point strictly inside the others is an error, since the outline was probably meant to be
## concave. Corners given counterclockwise keep their order and cost no allocation.
static func geom_polygon(points: Array[FixedVector2]) -> GeomShape:
	var _call := _Call.new(16, 160)
	_call.put_list(0, points, 16, _call.put_vec2)
	if not _call.run(5241979970237402296):
		return null
	return _call.get_struct(16, GeomShape)


## Segment returns the line from a to b, which has no thickness.
static func geom_segment(a: FixedVector2, b: FixedVector2) -> GeomShape:
	var _call := _Call.new(32, 176)
	_call.put_vec2(0, a)
	_call.put_vec2(16, b)
	if not _call.run(-5789596196147664025):
		return null
	return _call.get_struct(32, GeomShape)


## MoveAndSlide moves shape by motion, turning along up to four surfaces that it meets on the way. A shape that
## starts inside an obstacle is first pushed out. It passes through nothing at any speed, not even where two walls
## touch only at a corner. A corner that reaches no more than Skin into the shape's way does not stop it. So it
## catches on no seam between tiles, and fits a gap of its own width.
static func geom_move_and_slide(shape: GeomShape, motion: FixedVector2, obstacles: Array[GeomShape]) -> GeomSlide:
	var _call := _Call.new(176, 208)
	_call.put_struct(0, shape)
	_call.put_vec2(144, motion)
	_call.put_list(160, obstacles, 144, _call.put_struct)
	if not _call.run(-6333622458802368177):
		return null
	return _call.get_struct(176, GeomSlide)


## Overlap reports whether two shapes share a point. A mesh or a height field is only its surface, so a shape that
## is wholly inside or under one does not overlap it.
static func geom3d_overlap(a: Geom3DShape, at_a: Geom3DTransform, b: Geom3DShape, at_b: Geom3DTransform) -> bool:
	var _call := _Call.new(128, 129)
	_call.put_object(0, a)
	_call.put_struct(8, at_a)
	_call.put_object(64, b)
	_call.put_struct(72, at_b)
	if not _call.run(-6615518388336990679):
		return false
	return _call.get_bool(128)


## BoundsAround returns the bounds that reach half in each direction from center.
static func geom3d_bounds_around(center: FixedVector3, half: FixedVector3) -> Geom3DBounds:
	var _call := _Call.new(48, 96)
	_call.put_vec3(0, center)
	_call.put_vec3(24, half)
	if not _call.run(2588565554392385619):
		return null
	return _call.get_struct(48, Geom3DBounds)


## BoundsBetween returns the bounds with a and b as opposite corners, in any order.
static func geom3d_bounds_between(a: FixedVector3, b: FixedVector3) -> Geom3DBounds:
	var _call := _Call.new(48, 96)
	_call.put_vec3(0, a)
	_call.put_vec3(24, b)
	if not _call.run(3236695305837147774):
		return null
	return _call.get_struct(48, Geom3DBounds)


## Distance returns the gap between two shapes. For a mesh or a height field, it is the gap to the nearest or
## deepest triangle.
static func geom3d_distance(a: Geom3DShape, at_a: Geom3DTransform, b: Geom3DShape, at_b: Geom3DTransform) -> Geom3DGap:
	var _call := _Call.new(128, 208)
	_call.put_object(0, a)
	_call.put_struct(8, at_a)
	_call.put_object(64, b)
	_call.put_struct(72, at_b)
	if not _call.run(-925548878467674093):
		return null
	return _call.get_struct(128, Geom3DGap)


## DistanceWithin returns the gap between two shapes if it is at most limit. It is faster than Distance for shapes
## that are far apart. It returns null in place of false.
static func geom3d_distance_within(a: Geom3DShape, at_a: Geom3DTransform, b: Geom3DShape, at_b: Geom3DTransform, limit: int) -> Geom3DGap:
	var _call := _Call.new(136, 224)
	_call.put_object(0, a)
	_call.put_struct(8, at_a)
	_call.put_object(64, b)
	_call.put_struct(72, at_b)
	_call.put_int(128, limit)
	if not _call.run(-5018461968421815773):
		return null
	if not _call.get_bool(216):
		return null
	return _call.get_struct(136, Geom3DGap)


## PosedDistance is DistanceWithin for poses. It returns null in place of false.
static func geom3d_posed_distance(a: Geom3DShape, pose_a: Geom3DPose, b: Geom3DShape, pose_b: Geom3DPose, limit: int) -> Geom3DGap:
	var _call := _Call.new(40, 128)
	_call.put_object(0, a)
	var _place8 := _call.point(8, 96)
	_call.put_struct(_place8, pose_a)
	_call.put_object(16, b)
	var _place24 := _call.point(24, 96)
	_call.put_struct(_place24, pose_b)
	_call.put_int(32, limit)
	if not _call.run(-5849333147455633470):
		return null
	pose_a._take(_call, _place8)
	pose_b._take(_call, _place24)
	if not _call.get_bool(120):
		return null
	return _call.get_struct(40, Geom3DGap)


## Cast moves shape along motion, without turning it, and returns where it first comes within a few millionths of
## target. A shape that starts out overlapping hits at distance 0, with the normal that leads out soonest. One that
## only touches hits if it moves inward. The motion may have any length. It returns null in place of false.
static func geom3d_cast(shape: Geom3DShape, from: Geom3DTransform, motion: FixedVector3, target: Geom3DShape, at: Geom3DTransform) -> Geom3DHit:
	var _call := _Call.new(152, 232)
	_call.put_object(0, shape)
	_call.put_struct(8, from)
	_call.put_vec3(64, motion)
	_call.put_object(88, target)
	_call.put_struct(96, at)
	if not _call.run(-7879877072473110934):
		return null
	if not _call.get_bool(224):
		return null
	return _call.get_struct(152, Geom3DHit)


## CastAhead is Cast, but ignores a target, or a triangle of one, that the shape starts in and is not moving deeper
## into. So a shape can always leave what it rests on. It returns null in place of false.
static func geom3d_cast_ahead(shape: Geom3DShape, from: Geom3DTransform, motion: FixedVector3, target: Geom3DShape, at: Geom3DTransform) -> Geom3DHit:
	var _call := _Call.new(152, 232)
	_call.put_object(0, shape)
	_call.put_struct(8, from)
	_call.put_vec3(64, motion)
	_call.put_object(88, target)
	_call.put_struct(96, at)
	if not _call.run(2321117503688709176):
		return null
	if not _call.get_bool(224):
		return null
	return _call.get_struct(152, Geom3DHit)


## Collide appends to found the manifolds between two shapes, with the points that are at most margin apart. Two
## convex shapes give at most one. A mesh or a height field gives one for each direction in which it pushes, and
## none for an edge that lies within its surface, so a shape slides over it without catching. A mesh pushes a shape
## to the side that its center of mass is on, and a height field always pushes it out on top. Two shapes of which
## neither is convex give nothing.
static func geom3d_collide(a: Geom3DShape, pose_a: Geom3DPose, b: Geom3DShape, pose_b: Geom3DPose, margin: int) -> Array[Geom3DManifold]:
	var _call := _Call.new(40, 56)
	_call.put_object(0, a)
	var _place8 := _call.point(8, 96)
	_call.put_struct(_place8, pose_a)
	_call.put_object(16, b)
	var _place24 := _call.point(24, 96)
	_call.put_struct(_place24, pose_b)
	_call.put_int(32, margin)
	if not _call.run(6152885174904856451):
		return []
	pose_a._take(_call, _place8)
	pose_b._take(_call, _place24)
	return _call.get_list(40, [] as Array[Geom3DManifold], 160, _call.get_struct.bind(Geom3DManifold))


## Box returns the box that reaches half in each direction from the origin.
static func geom3d_box(half: FixedVector3) -> Geom3DShape:
	var _call := _Call.new(24, 32)
	_call.put_vec3(0, half)
	if not _call.run(2003565146180156033):
		return null
	return _call.get_object(24, Geom3DShape)


## Capsule returns all points within radius of the Y axis between -halfHeight and halfHeight. So it is
## 2×(halfHeight+radius) tall.
static func geom3d_capsule(half_height: int, radius: int) -> Geom3DShape:
	var _call := _Call.new(16, 24)
	_call.put_int(0, half_height)
	_call.put_int(8, radius)
	if not _call.run(-5991768262958696290):
		return null
	return _call.get_object(16, Geom3DShape)


## Cylinder returns a hull of 24 sides about the Y axis, 2×halfHeight tall. Neither measure can be less than a
## thousandth of the other.
static func geom3d_cylinder(half_height: int, radius: int) -> Geom3DShape:
	var _call := _Call.new(16, 24)
	_call.put_int(0, half_height)
	_call.put_int(8, radius)
	if not _call.run(5231704173458179751):
		return null
	return _call.get_object(16, Geom3DShape)


## HeightField returns the ground through a grid of points, cell apart. The point in column x and row z is at
## (x×cell, heightsz×columns+x, z×cell). The cell that starts there is split from that corner to the opposite
## one, into the triangles numbered 2×(z×(columns-1)+x) and the next. It copies heights, and refuses a point
## beyond MaxExtent.
static func geom3d_height_field(columns: int, rows: int, cell: int, heights: Array[int]) -> Geom3DShape:
	var _call := _Call.new(40, 48)
	_call.put_int(0, columns)
	_call.put_int(8, rows)
	_call.put_int(16, cell)
	_call.put_list(24, heights, 8, _call.put_int)
	if not _call.run(-2998144263629706214):
		return null
	return _call.get_object(40, Geom3DShape)


## Hull returns the smallest convex shape around points, which may repeat or lie inside. If more than MaxHullPoints
## are corners, it keeps those that matter most. It refuses points beyond MaxExtent, and a set that is flat:
## thinner than about 1/4,000 of its length.
static func geom3d_hull(points: Array[FixedVector3]) -> Geom3DShape:
	var _call := _Call.new(16, 24)
	_call.put_list(0, points, 24, _call.put_vec3)
	if not _call.run(1210687766278205063):
		return null
	return _call.get_object(16, Geom3DShape)


## Mesh returns the surface of some triangles, each of which is three indexes into vertices. Both sides of a
## triangle are solid. The triangles need not be welded, closed or wound alike, and those with no area are ignored.
## It copies its arguments, and refuses a vertex beyond MaxExtent.
static func geom3d_mesh(vertices: Array[FixedVector3], triangles: Array[Array]) -> Geom3DShape:
	var _call := _Call.new(32, 40)
	_call.put_list(0, vertices, 24, _call.put_vec3)
	_call.put_list(16, triangles, 12, _call.put_array.bind(3, 4, _call.put_narrow.bind(4, true)))
	if not _call.run(-1847391262838074079):
		return null
	return _call.get_object(32, Geom3DShape)


## Sphere returns a ball about the origin.
static func geom3d_sphere(radius: int) -> Geom3DShape:
	var _call := _Call.new(8, 16)
	_call.put_int(0, radius)
	if not _call.run(-1054725787232424520):
		return null
	return _call.get_object(8, Geom3DShape)


## At returns the transform that moves to position without turning.
static func geom3d_at(position: FixedVector3) -> Geom3DTransform:
	var _call := _Call.new(24, 80)
	_call.put_vec3(0, position)
	if not _call.run(-7920518621373730205):
		return null
	return _call.get_struct(24, Geom3DTransform)


## Parse reads a level from the bytes of one file, and tells the formats apart by their contents. It opens no file,
## so a simulation may call it. For a .gltf whose buffers are separate files, give it the result of Pack.
static func level3d_parse(data: PackedByteArray, options: Level3DOptions) -> Level3DLevel:
	var _call := _Call.new(32, 40)
	_call.put_bytes(0, data)
	_call.put_struct(16, options)
	if not _call.run(3618932580910685983):
		return null
	return _call.get_object(32, Level3DLevel)


## Length returns the distance along a path of cells or waypoints on a grid, whatever the terrain costs.
static func nav_length(path: Array[NavCell]) -> int:
	var _call := _Call.new(16, 24)
	_call.put_list(0, path, 16, _call.put_struct)
	if not _call.run(2028632873701792823):
		return 0
	return _call.get_int(16)


## CellAt returns the cell that holds a point. Cell (X, Y) covers the square from (X, Y) to (X+1, Y+1).
static func nav_cell_at(point: FixedVector2) -> NavCell:
	var _call := _Call.new(16, 32)
	_call.put_vec2(0, point)
	if not _call.run(-1353055440497440340):
		return null
	return _call.get_struct(16, NavCell)


## Delta returns the change in X and Y of one step: each is -1, 0 or 1. The Dictionary has result, dy.
static func nav_direction_delta(self_: int) -> Dictionary:
	var _call := _Call.new(8, 24)
	_call.put_narrow(0, self_, 1, false)
	if not _call.run(4622433542253007232):
		return {}
	return {result = _call.get_int(8), dy = _call.get_int(16)}


## FromCosts returns a grid with a copy of costs, which lists the cells row by row.
static func nav_from_costs(width: int, height: int, costs: PackedByteArray) -> NavGrid:
	var _call := _Call.new(32, 40)
	_call.put_int(0, width)
	_call.put_int(8, height)
	_call.put_bytes(16, costs)
	if not _call.run(6946493438039781663):
		return null
	return _call.get_object(32, NavGrid)


## NewGrid returns a grid of Open cells. Each side must be from 1 to MaxSide.
static func nav_new_grid(width: int, height: int) -> NavGrid:
	var _call := _Call.new(16, 24)
	_call.put_int(0, width)
	_call.put_int(8, height)
	if not _call.run(2831847018421286875):
		return null
	return _call.get_object(16, NavGrid)


## ParseMovingAI reads a map in the format of the Moving AI benchmarks: type octile height 2 width 3 map ..@ T..
## The characters . G and S are Open, and @ O T and W are Wall. Letter case, blank lines, line endings, a
## byte-order mark and UTF-16 make no difference. An error names the line.
static func nav_parse_moving_ai(data: PackedByteArray) -> NavGrid:
	var _call := _Call.new(16, 24)
	_call.put_bytes(0, data)
	if not _call.run(3730966566583984402):
		return null
	return _call.get_object(16, NavGrid)


## Parse returns the grid of the level that ParseMap reads.
static func navlevel_parse(data: PackedByteArray, options: NavlevelOptions) -> NavGrid:
	var _call := _Call.new(88, 96)
	_call.put_bytes(0, data)
	_call.put_struct(16, options)
	if not _call.run(-7019178259634010114):
		return null
	return _call.get_object(88, NavGrid)


## ParseMap reads a level, and tells its format from its contents: - a Moving AI map, as in nav.ParseMovingAI; - a
## PNG mask, with one pixel for each cell: a pixel that is darker than mid-grey when drawn over white is a wall; -
## a Tiled map in XML or JSON, orthogonal or isometric; - the result of Pack.
static func navlevel_parse_map(data: PackedByteArray, options: NavlevelOptions) -> NavlevelMap:
	var _call := _Call.new(88, 96)
	_call.put_bytes(0, data)
	_call.put_struct(16, options)
	if not _call.run(-5178319506463954152):
		return null
	return _call.get_object(88, NavlevelMap)


## ParseScenarios reads a Moving AI scenario file: an optional line "version 1", then rows of bucket, map path,
## width, height, start x, start y, goal x, goal y and length, split by tabs or spaces. The bucket and the path are
## ignored. A row that does not fit grid is an error; one that starts or ends in a wall is not.
static func navlevel_parse_scenarios(data: PackedByteArray, grid: NavGrid) -> Array[NavlevelScenario]:
	var _call := _Call.new(24, 40)
	_call.put_bytes(0, data)
	_call.put_object(16, grid)
	if not _call.run(805666925108380184):
		return []
	return _call.get_list(24, [] as Array[NavlevelScenario], 48, _call.get_struct.bind(NavlevelScenario))


## Bake finds where an agent can walk on a level's triangles. Y is up. Triangles with no area are ignored. A level
## on which the agent fits nowhere gives a mesh with no polygons.
static func navmesh_bake(vertices: Array[FixedVector3], triangles: Array[Array], options: NavmeshOptions) -> NavmeshMesh:
	var _call := _Call.new(240, 248)
	_call.put_list(0, vertices, 24, _call.put_vec3)
	_call.put_list(16, triangles, 12, _call.put_array.bind(3, 4, _call.put_narrow.bind(4, true)))
	_call.put_struct(32, options)
	if not _call.run(5294567213227859960):
		return null
	return _call.get_object(240, NavmeshMesh)


## BakeGrid bakes a grid whose cells have the given side. Its cell (X, Y) starts at (X, 0, Y) times that. The
## bake's Cell is lowered to a whole fraction of the side. Each cost above nav.Open becomes an area of that cost,
## numbered from 1 in rising order.
static func navmesh_bake_grid(grid: NavGrid, cell_size: int, options: NavmeshOptions) -> NavmeshMesh:
	var _call := _Call.new(224, 232)
	_call.put_object(0, grid)
	_call.put_int(8, cell_size)
	_call.put_struct(16, options)
	if not _call.run(-5193111207145370764):
		return null
	return _call.get_object(224, NavmeshMesh)


## BakeShapes bakes a flat level, seen from above: a floor with walls on it. A point (X, Y) of the plane is (X, 0,
## Y) on the mesh.
static func navmesh_bake_shapes(floor: GeomBox, walls: Array[GeomShape], options: NavmeshOptions) -> NavmeshMesh:
	var _call := _Call.new(256, 264)
	_call.put_struct(0, floor)
	_call.put_list(32, walls, 144, _call.put_struct)
	_call.put_struct(48, options)
	if not _call.run(1298057833695521867):
		return null
	return _call.get_object(256, NavmeshMesh)


## Load returns the mesh that Mesh.Save wrote, bit for bit. It opens no file, so a simulation may call it.
static func navmesh_load(file: PackedByteArray) -> NavmeshMesh:
	var _call := _Call.new(16, 24)
	_call.put_bytes(0, file)
	if not _call.run(8374920994641963080):
		return null
	return _call.get_object(16, NavmeshMesh)


## New adds a character to w, with its feet at position. If that is a little inside something, its first Move takes
## it out.
static func character_new(w: Physics3DWorld, position: FixedVector3, def: CharacterDef) -> CharacterCharacter:
	var _call := _Call.new(104, 112)
	_call.put_object(0, w)
	_call.put_vec3(8, position)
	_call.put_struct(32, def)
	if not _call.run(5905219336714748075):
		return null
	return _call.get_object(104, CharacterCharacter)


## New returns a vehicle whose chassis is a dynamic body of w, from 0.5 kg to 100 t. Add the body's shapes first,
## since the defaults depend on its mass.
static func vehicle_new(w: Physics3DWorld, chassis: int, def: VehicleDef) -> VehicleVehicle:
	var _call := _Call.new(152, 160)
	_call.put_object(0, w)
	_call.put_int(8, chassis)
	_call.put_struct(16, def)
	if not _call.run(5200575701744691319):
		return null
	return _call.get_object(152, VehicleVehicle)


## New returns the fog of a level, open ground on which nothing has been seen. Teams are numbered from 0. Allies
## who share their sight are one team.
static func sight_new(width: int, height: int, teams: int) -> SightFog:
	var _call := _Call.new(24, 32)
	_call.put_int(0, width)
	_call.put_int(8, height)
	_call.put_int(16, teams)
	if not _call.run(5645321875987494012):
		return null
	return _call.get_object(24, SightFog)


## To returns the goal at a position on a grid or on open ground.
static func steer_to(position: FixedVector2) -> SteerGoal:
	var _call := _Call.new(16, 48)
	_call.put_vec2(0, position)
	if not _call.run(-2858595916412480361):
		return null
	return _call.get_struct(16, SteerGoal)


## ToPoint returns the goal at a point on a mesh.
static func steer_to_point(point: FixedVector3) -> SteerGoal:
	var _call := _Call.new(24, 56)
	_call.put_vec3(0, point)
	if not _call.run(-3888364531646762514):
		return null
	return _call.get_struct(24, SteerGoal)


## Underway reports whether the unit is still carrying out a Move.
static func steer_state_underway(self_: int) -> bool:
	var _call := _Call.new(8, 9)
	_call.put_narrow(0, self_, 1, false)
	if not _call.run(3612582167602872861):
		return false
	return _call.get_bool(8)


## A Grid holds the cost of each cell of a level. Everything outside it is wall, and the zero value has no cells.
## Keep it by value in the game's state: it is saved and hashed only on ticks that change it. Like a slice, an
## assigned Grid shares its cells with the original, so use only one of the two, or Grid.Clone.
class NavGrid extends _Stored:
	const _KIT_TYPE := "ls_nav_grid"
	const _EMPTY := 5622288900948938558

	## Apply makes a change to the grid. Applying it again changes nothing more, and deltas that touch different cells
	## can be applied in any order. If the change is malformed, or is a delta for a grid of another size, Apply returns
	## an error and leaves the grid as it was.
	func apply(change: NavChange) -> void:
		var _call := _Call.new(48, 48)
		_call.put_object(0, self)
		_call.put_struct(8, change)
		_call.run(-5148418794947495629)

	## CanWalk reports whether a round agent can go straight between two points without overlapping a wall.
	func can_walk(from: FixedVector2, to: FixedVector2, radius: int) -> bool:
		var _call := _Call.new(48, 49)
		_call.put_object(0, self)
		_call.put_vec2(8, from)
		_call.put_vec2(24, to)
		_call.put_int(40, radius)
		if not _call.run(-268028066032062785):
			return false
		return _call.get_bool(48)

	## Checksum identifies the grid's size and contents, in constant time. Store it beside a path, and plan again when
	## the two differ.
	func checksum() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(2218346022403485942):
			return 0
		return _call.get_int(8)

	## Clone returns a grid that can be edited without affecting g.
	func clone() -> NavGrid:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-6109069816323976066):
			return null
		return _call.get_object(8, NavGrid)

	## Contains reports whether c lies on the grid.
	func contains(c: NavCell) -> bool:
		var _call := _Call.new(24, 25)
		_call.put_object(0, self)
		_call.put_struct(8, c)
		if not _call.run(-2015552239347543722):
			return false
		return _call.get_bool(24)

	## Cost returns the cost of entering c.
	func cost(c: NavCell) -> int:
		var _call := _Call.new(24, 25)
		_call.put_object(0, self)
		_call.put_struct(8, c)
		if not _call.run(-6888668468215206769):
			return 0
		return _call.get_narrow(24, 1, false)

	## CostAlong returns the cost of the hardest terrain that a round agent's centre crosses on a straight walk, or
	## Wall if its body would overlap a wall.
	func cost_along(from: FixedVector2, to: FixedVector2, radius: int) -> int:
		var _call := _Call.new(48, 49)
		_call.put_object(0, self)
		_call.put_vec2(8, from)
		_call.put_vec2(24, to)
		_call.put_int(40, radius)
		if not _call.run(-67449877676154833):
			return 0
		return _call.get_narrow(48, 1, false)

	## Costs returns every cell's cost, at index Y*Width+X. The slice belongs to the grid: do not modify it, or keep it
	## beyond the tick.
	func costs() -> PackedByteArray:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-8393882480684344592):
			return []
		return _call.get_bytes(8)

	## Diff returns the change that makes g equal to edited, or false if it already is. The change shares no memory
	## with either grid. The Dictionary has result, differs.
	func diff(edited: NavGrid, encoding: int) -> Dictionary:
		var _call := _Call.new(24, 72)
		_call.put_object(0, self)
		_call.put_object(8, edited)
		_call.put_narrow(16, encoding, 1, false)
		if not _call.run(6094934714384392494):
			return {}
		return {result = _call.get_struct(24, NavChange), differs = _call.get_bool(64)}

	## Fill sets the cost of the rectangle from corner a to corner b, both included. Any part outside the grid is
	## ignored.
	func fill(a: NavCell, b: NavCell, cost: int) -> void:
		var _call := _Call.new(48, 48)
		_call.put_object(0, self)
		_call.put_struct(8, a)
		_call.put_struct(24, b)
		_call.put_narrow(40, cost, 1, false)
		_call.run(7524910247701402812)

	## Fits reports whether a round agent can stand at a point. It may touch a wall.
	func fits(at: FixedVector2, radius: int) -> bool:
		var _call := _Call.new(32, 33)
		_call.put_object(0, self)
		_call.put_vec2(8, at)
		_call.put_int(24, radius)
		if not _call.run(-81629805862428181):
			return false
		return _call.get_bool(32)

	## Height returns the number of rows.
	func height() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(5692203030242876243):
			return 0
		return _call.get_int(8)

	## LineOfSight reports whether the segment between the centres of two cells touches no wall, not even at a corner.
	## It is the same in both directions.
	func line_of_sight(a: NavCell, b: NavCell) -> bool:
		var _call := _Call.new(40, 41)
		_call.put_object(0, self)
		_call.put_struct(8, a)
		_call.put_struct(24, b)
		if not _call.run(-6421396485769847977):
			return false
		return _call.get_bool(40)

	## NearestFit returns a point near at where a round agent can stand: at itself, or at moved clear of the walls that
	## it overlaps, or else the nearest place that a route could pass through. It reports false if the agent fits
	## nowhere. The time that it takes grows with the square of the distance. It returns null in place of false.
	func nearest_fit(at: FixedVector2, radius: int) -> FixedVector2:
		var _call := _Call.new(32, 56)
		_call.put_object(0, self)
		_call.put_vec2(8, at)
		_call.put_int(24, radius)
		if not _call.run(-372898974537441072):
			return null
		if not _call.get_bool(48):
			return null
		return _call.get_vec2(32)

	## Passable reports whether c is on the grid and not a wall.
	func passable(c: NavCell) -> bool:
		var _call := _Call.new(24, 25)
		_call.put_object(0, self)
		_call.put_struct(8, c)
		if not _call.run(-3212513597195801811):
			return false
		return _call.get_bool(24)

	## Set changes the cost of c. A cell outside the grid is ignored.
	func set_item(c: NavCell, cost: int) -> void:
		var _call := _Call.new(32, 32)
		_call.put_object(0, self)
		_call.put_struct(8, c)
		_call.put_narrow(24, cost, 1, false)
		_call.run(5308939667182883992)

	## Smooth drops the cells of a path that a straight line can skip, and returns the waypoints that remain, in the
	## path's own memory. Both ends stay. A shortcut has line of sight, and enters no terrain harder than the easiest
	## on the stretch that it replaces, so a path keeps to its road.
	func smooth(path: Array[NavCell]) -> Array[NavCell]:
		var _call := _Call.new(24, 40)
		_call.put_object(0, self)
		_call.put_list(8, path, 16, _call.put_struct)
		if not _call.run(231306284323346823):
			return []
		return _call.get_list(24, [] as Array[NavCell], 16, _call.get_struct.bind(NavCell))

	## SmoothRoute is Grid.Smooth for a round agent. It drops the points of a route that the agent can skip by walking
	## straight, and returns those that remain, in the route's own memory.
	func smooth_route(route: Array[FixedVector2], radius: int) -> Array[FixedVector2]:
		var _call := _Call.new(32, 48)
		_call.put_object(0, self)
		_call.put_list(8, route, 16, _call.put_vec2)
		_call.put_int(24, radius)
		if not _call.run(647763013999642507):
			return []
		return _call.get_list(32, [] as Array[FixedVector2], 16, _call.get_vec2)

	## Walls returns the grid's wall cells, merged into rectangles and outlines. The edge of the grid gets no wall of
	## its own. It refuses walls with more than 500,000 corners.
	func walls() -> NavWalls:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-5168930047523443707):
			return null
		return _call.get_object(8, NavWalls)

	## Width returns the number of columns.
	func width() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-1880804699768203991):
			return 0
		return _call.get_int(8)


## Config is what holds throughout a crowd.
class CrowdConfig:
	## CellSize is the width of the grid's cells, in units: 1, 2, 4 or 8. Zero means 1. Agents keep about 0.7 of a unit
	## apart, so larger cells give wider corridors, and a smaller flow field for the same crowd.
	var cell_size: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, cell_size)

	func _take(_call: _Call, _at: int) -> void:
		cell_size = _call.get_int(_at)


## A Crowd is a table of agents, one to a row. C is a struct of slices: the game's own columns, which the crowd
## lengthens and reorders with its own. Their elements may hold no pointer, slice, map or string. Use struct{} for
## none. Rows are renumbered by Crowd.Step and by nothing else. To remember an agent for longer, keep its ID. Keep
## a Crowd by value in the game's state. The zero Crowd is empty and ready, with the zero Config, and takes its
## size from its first Step. Its methods, queries included, are not safe for concurrent use.
class CrowdCrowd extends _Stored:
	const _KIT_TYPE := "ls_crowd_crowd"
	const _EMPTY := 1695919524706719232

	## Add appends an agent at rest and returns its row, in which the game's columns are zero. A position outside the
	## world is moved to its edge. The speed is as in Crowd.SetSpeed. Queries find the agent at once. The next Step
	## files it among the others, and it walks from then on. If that puts more than eight agents in one square unit,
	## Step moves the new ones to the nearest free ground that they could walk to.
	func add(position: FixedVector2, speed: int) -> int:
		var _call := _Call.new(32, 40)
		_call.put_object(0, self)
		_call.put_vec2(8, position)
		_call.put_int(24, speed)
		if not _call.run(-6122084757288011537):
			return 0
		return _call.get_int(32)

	## Alive returns the number of agents.
	func alive() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-8397885853215929091):
			return 0
		return _call.get_int(8)

	## Cell returns the cell of the grid that holds a position.
	func cell(position: FixedVector2) -> NavCell:
		var _call := _Call.new(24, 40)
		_call.put_object(0, self)
		_call.put_vec2(8, position)
		if not _call.run(-8969013383157011342):
			return null
		return _call.get_struct(24, NavCell)

	## Center returns the position in the middle of a cell of the grid.
	func center(cell: NavCell) -> FixedVector2:
		var _call := _Call.new(24, 40)
		_call.put_object(0, self)
		_call.put_struct(8, cell)
		if not _call.run(-7624705680129565700):
			return null
		return _call.get_vec2(24)

	## Find returns the row of an agent, or -1 and false if it is gone. It reads the whole ID column; where the agent's
	## place is roughly known, Crowd.Within is quicker. It returns null in place of false.
	func find(id: int) -> Variant:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_narrow(8, id, 4, false)
		if not _call.run(916536688066218174):
			return null
		if not _call.get_bool(24):
			return null
		return _call.get_int(16)

	## Follow turns every agent toward the direction that field gives for its cell, at its own speed. Velocity changes
	## over about a fifth of a second, which rounds off the field's corners and lets a knock-back fade. Where the field
	## has no direction, the agent slows to a stop, as all do in a field of another size. Call it before Step, with the
	## ticks per second. To steer some agents another way, call Crowd.SetVelocity between the two.
	func follow(field: NavFlowField, tick_rate: int) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_object(8, field)
		_call.put_int(16, tick_rate)
		_call.run(-3229347983177398453)

	## ID returns the ID of the agent in a row, or 0 if there is none.
	func id(row: int) -> int:
		var _call := _Call.new(16, 20)
		_call.put_object(0, self)
		_call.put_int(8, row)
		if not _call.run(6562531264491762427):
			return 0
		return _call.get_narrow(16, 4, false)

	## Len returns the number of rows, those removed since the last Step included.
	func len() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-899372816381925803):
			return 0
		return _call.get_int(8)

	## Position returns the centre of an agent. It is stored with 16 fraction bits.
	func position(row: int) -> FixedVector2:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, row)
		if not _call.run(-6263085094222517675):
			return null
		return _call.get_vec2(16)

	## Remove takes an agent out of all queries, and is safe during one. Its row stays, with the ID 0, and pushes its
	## neighbours once more in the next Step, which drops it. If the row has no agent, Remove does nothing.
	func remove(row: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, row)
		_call.run(-2363578657911707412)

	## SetSpeed sets that speed, in units per second. It is rounded to a 256th and kept between 0 and 63.
	func set_speed(row: int, speed: int) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_int(8, row)
		_call.put_int(16, speed)
		_call.run(-718957716244840790)

	## SetVelocity steers one agent, or knocks it back. Each part is rounded to a 256th and limited to ±63. An agent
	## whose |X| + |Y| is over twice its speed counts as thrown, and a press of neighbours does not slow it.
	func set_velocity(row: int, v: FixedVector2) -> void:
		var _call := _Call.new(32, 32)
		_call.put_object(0, self)
		_call.put_int(8, row)
		_call.put_vec2(16, v)
		_call.run(4240463917701086538)

	## Speed returns the speed at which an agent follows a flow field.
	func speed(row: int) -> int:
		var _call := _Call.new(16, 24)
		_call.put_object(0, self)
		_call.put_int(8, row)
		if not _call.run(-7365814970957973089):
			return 0
		return _call.get_int(16)

	## Step moves the crowd by one tick of tickRate to the second. Each agent walks by its velocity, less the more
	## tightly it is packed, and is pushed away from the agents within one unit. It slides along the walls of grid, and
	## passes through none at any speed. Below 20 ticks to the second, Step works in several rounds, and takes that
	## much longer. If the grid has changed its size, the crowd takes the new one: agents beyond it move to its edge,
	## and none walks in that round. A grid with no cells, or wider than MaxSide units, counts as all wall. Step then
	## drops removed rows and renumbers the rest, by place. It panics if the game has changed the length of a column.
	func step(grid: NavGrid, tick_rate: int) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_object(8, grid)
		_call.put_int(16, tick_rate)
		_call.run(-1425826558491409990)

	## Velocity returns how an agent is trying to move, in units per second. Walls and neighbours may hold it back.
	func velocity(row: int) -> FixedVector2:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, row)
		if not _call.run(8458005906250401923):
			return null
		return _call.get_vec2(16)

	## Within yields, in rising order, the rows of the agents whose centres are at most radius from center. The loop's
	## body may change, remove and add agents, and start other queries; it must not call Step. Agents that it adds are
	## not yielded. It reads the agents in the circle's bounding box, and those added since the last Step.
	func within(center: FixedVector2, radius: int) -> Array[int]:
		var _call := _Call.new(32, 48)
		_call.put_object(0, self)
		_call.put_vec2(8, center)
		_call.put_int(24, radius)
		if not _call.run(4844067454155993659):
			return []
		return _call.get_list(32, [] as Array[int], 8, _call.get_int)


## A Cell is a position on a grid. X grows to the east and Y to the south, as in a map file or an image.
class NavCell:
	var x: int
	var y: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, x)
		_call.put_int(_at + 8, y)

	func _take(_call: _Call, _at: int) -> void:
		x = _call.get_int(_at)
		y = _call.get_int(_at + 8)

	## Center returns the point in the middle of c.
	func center() -> FixedVector2:
		var _call := _Call.new(16, 32)
		_call.put_struct(0, self)
		if not _call.run(8943671350369148874):
			return null
		return _call.get_vec2(16)

	## Step returns the neighbour of c in direction d; for None and Goal, c itself.
	func step(d: int) -> NavCell:
		var _call := _Call.new(24, 40)
		_call.put_struct(0, self)
		_call.put_narrow(16, d, 1, false)
		if not _call.run(-2298330788584637120):
			return null
		return _call.get_struct(24, NavCell)


## A FlowField gives every cell the first step of its cheapest route to any of several goals, so that any number of
## agents can steer by one look-up each. The zero value is ready for use. Keep it by value in the game's state: a
## rebuild in progress is saved with it, and a field at rest costs nothing to save or hash.
class NavFlowField extends _Stored:
	const _KIT_TYPE := "ls_nav_flow_field"
	const _EMPTY := 5982008669884846835

	## AppendPath follows the field from a cell, and appends each cell of the way to path, both ends included. If that
	## leads to no goal, it returns path and false. It returns null in place of false.
	func append_path(from: NavCell) -> Variant:
		var _call := _Call.new(24, 48)
		_call.put_object(0, self)
		_call.put_struct(8, from)
		if not _call.run(-7256810136485421452):
			return null
		if not _call.get_bool(40):
			return null
		return _call.get_list(24, [] as Array[NavCell], 16, _call.get_struct.bind(NavCell))

	## At returns the way to go from c. It is None for a wall, a cell off the grid, a cell with no route, and one that
	## the first rebuild has yet to reach.
	func at(c: NavCell) -> int:
		var _call := _Call.new(24, 25)
		_call.put_object(0, self)
		_call.put_struct(8, c)
		if not _call.run(-4849840687190276533):
			return 0
		return _call.get_narrow(24, 1, false)

	## Current reports whether every direction is the best one for the grid and goals of the last Update.
	func current() -> bool:
		var _call := _Call.new(8, 9)
		_call.put_object(0, self)
		if not _call.run(-1773794578095060637):
			return false
		return _call.get_bool(8)

	## Directions returns At for every cell, at index Y*Width+X of the grid last given to Update. The slice belongs to
	## the field: do not modify it, or keep it beyond the tick. Any number of goroutines may read it between updates.
	func directions() -> PackedByteArray:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(1746173381677244500):
			return []
		return _call.get_bytes(8)

	## Update moves the field toward the given grid and goals, doing the work of at most about budget cells, and
	## reports whether it has caught up. Call it once a tick. Goals in walls or off the grid are ignored, and goals is
	## not retained. A rebuild spreads outward from the goals and overwrites directions in place, so distant cells keep
	## their older directions until it arrives. It takes about (passable cells ÷ budget) calls. While goals move, a
	## quarter of the budget goes to the cells nearest them, which therefore never wait for a rebuild.
	func update(grid: NavGrid, goals: Array[NavCell], budget: int) -> bool:
		var _call := _Call.new(40, 41)
		_call.put_object(0, self)
		_call.put_object(8, grid)
		_call.put_list(16, goals, 16, _call.put_struct)
		_call.put_int(32, budget)
		if not _call.run(2984959644542169848):
			return false
		return _call.get_bool(40)


## Shape is a convex shape: all that lies within a radius of a point, a segment or a polygon. The zero value is the
## point at the origin.
class GeomShape:
	var _points: PackedByteArray
	var _radius: PackedByteArray
	var _last: PackedByteArray
	const CAPACITY := {_points = 128, _radius = 8, _last = 8}

	func _put(_call: _Call, _at: int) -> void:
		_call.put_array(_at, _points, 128, 1, _call.put_narrow.bind(1, false))
		_call.put_array(_at + 128, _radius, 8, 1, _call.put_narrow.bind(1, false))
		_call.put_array(_at + 136, _last, 8, 1, _call.put_narrow.bind(1, false))

	func _take(_call: _Call, _at: int) -> void:
		_points = _call.get_slice(_at, 128)
		_radius = _call.get_slice(_at + 128, 8)
		_last = _call.get_slice(_at + 136, 8)

	## Bounds returns the smallest box that encloses s.
	func bounds() -> GeomBox:
		var _call := _Call.new(144, 176)
		_call.put_struct(0, self)
		if not _call.run(57880985756285238):
			return null
		return _call.get_struct(144, GeomBox)

	## Contains reports whether point is inside s or on its boundary.
	func contains(point: FixedVector2) -> bool:
		var _call := _Call.new(160, 161)
		_call.put_struct(0, self)
		_call.put_vec2(144, point)
		if not _call.run(6580956228152166362):
			return false
		return _call.get_bool(160)

	## Len returns the number of points: 1 for a circle, 2 for a capsule or a segment, and more for a polygon.
	func len() -> int:
		var _call := _Call.new(144, 152)
		_call.put_struct(0, self)
		if not _call.run(-663897101567112555):
			return 0
		return _call.get_int(144)

	## Point returns point i, counting counterclockwise from 0 to Len()-1.
	func point(i: int) -> FixedVector2:
		var _call := _Call.new(152, 168)
		_call.put_struct(0, self)
		_call.put_int(144, i)
		if not _call.run(3990603242503199558):
			return null
		return _call.get_vec2(152)

	## Radius returns how far s reaches beyond its points.
	func radius() -> int:
		var _call := _Call.new(144, 152)
		_call.put_struct(0, self)
		if not _call.run(-90228251935084384):
			return 0
		return _call.get_int(144)

	## Rounded returns s with its radius replaced. A negative radius counts as 0.
	func rounded(radius: int) -> GeomShape:
		var _call := _Call.new(152, 296)
		_call.put_struct(0, self)
		_call.put_int(144, radius)
		if not _call.run(-7242840851341041142):
			return null
		return _call.get_struct(152, GeomShape)

	## Transform returns s rotated about the origin and then moved by offset. Rounding builds up, so transform the
	## original each tick and not the result.
	func transform(offset: FixedVector2, rotation: FixedVector2) -> GeomShape:
		var _call := _Call.new(176, 320)
		_call.put_struct(0, self)
		_call.put_vec2(144, offset)
		_call.put_vec2(160, rotation)
		if not _call.run(203499203726685382):
			return null
		return _call.get_struct(176, GeomShape)

	## Translate returns s moved by offset.
	func translate(offset: FixedVector2) -> GeomShape:
		var _call := _Call.new(160, 304)
		_call.put_struct(0, self)
		_call.put_vec2(144, offset)
		if not _call.run(3734049006430854459):
			return null
		return _call.get_struct(160, GeomShape)


## Box is a rectangle aligned with the axes. Min must not exceed Max.
class GeomBox:
	var min := FixedVector2.new()
	var max := FixedVector2.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec2(_at, min)
		_call.put_vec2(_at + 16, max)

	func _take(_call: _Call, _at: int) -> void:
		min = _call.get_vec2(_at)
		max = _call.get_vec2(_at + 16)

	## Center returns the middle of b.
	func center() -> FixedVector2:
		var _call := _Call.new(32, 48)
		_call.put_struct(0, self)
		if not _call.run(-3621530741311440980):
			return null
		return _call.get_vec2(32)

	## Contains reports whether point is inside b or on its edge.
	func contains(point: FixedVector2) -> bool:
		var _call := _Call.new(48, 49)
		_call.put_struct(0, self)
		_call.put_vec2(32, point)
		if not _call.run(7812742149888852950):
			return false
		return _call.get_bool(48)

	## Encloses reports whether all of other lies in b.
	func encloses(other: GeomBox) -> bool:
		var _call := _Call.new(64, 65)
		_call.put_struct(0, self)
		_call.put_struct(32, other)
		if not _call.run(-4777835331813288321):
			return false
		return _call.get_bool(64)

	## Grow returns b with each side moved outward by margin.
	func grow(margin: int) -> GeomBox:
		var _call := _Call.new(40, 72)
		_call.put_struct(0, self)
		_call.put_int(32, margin)
		if not _call.run(-7685286641116482478):
			return null
		return _call.get_struct(40, GeomBox)

	## Overlaps reports whether the two boxes share a point.
	func overlaps(other: GeomBox) -> bool:
		var _call := _Call.new(64, 65)
		_call.put_struct(0, self)
		_call.put_struct(32, other)
		if not _call.run(-5685621109547072223):
			return false
		return _call.get_bool(64)

	## Shape returns b for use in distance queries and casts.
	func shape() -> GeomShape:
		var _call := _Call.new(32, 176)
		_call.put_struct(0, self)
		if not _call.run(7963848036229113557):
			return null
		return _call.get_struct(32, GeomShape)

	## Sweep returns the box that encloses b all along a motion.
	func sweep(motion: FixedVector2) -> GeomBox:
		var _call := _Call.new(48, 80)
		_call.put_struct(0, self)
		_call.put_vec2(32, motion)
		if not _call.run(-2497962117322822978):
			return null
		return _call.get_struct(48, GeomBox)

	## Union returns the smallest box that encloses both.
	func union(other: GeomBox) -> GeomBox:
		var _call := _Call.new(64, 96)
		_call.put_struct(0, self)
		_call.put_struct(32, other)
		if not _call.run(5256531689719900117):
			return null
		return _call.get_struct(64, GeomBox)


## Gap describes the space between two shapes, a and b.
class GeomGap:
	## Distance is negative if the shapes overlap, and is then minus the shortest move that parts them.
	var distance: int
	## Normal has length 1 and points from a to b. Moving a by Normal×Distance makes the two just touch.
	var normal := FixedVector2.new()
	## OnA and OnB are the nearest points of the two boundaries, or the deepest.
	var on_a := FixedVector2.new()
	## OnA and OnB are the nearest points of the two boundaries, or the deepest.
	var on_b := FixedVector2.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, distance)
		_call.put_vec2(_at + 8, normal)
		_call.put_vec2(_at + 24, on_a)
		_call.put_vec2(_at + 40, on_b)

	func _take(_call: _Call, _at: int) -> void:
		distance = _call.get_int(_at)
		normal = _call.get_vec2(_at + 8)
		on_a = _call.get_vec2(_at + 24)
		on_b = _call.get_vec2(_at + 40)


## Hit is where a cast first meets its target.
class GeomHit:
	## how far the cast went
	var distance: int
	## the same as a share of the whole way, from 0 to 1
	var fraction: int
	## on the target's boundary
	var point := FixedVector2.new()
	## of length 1, pointing out of the target
	var normal := FixedVector2.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, distance)
		_call.put_int(_at + 8, fraction)
		_call.put_vec2(_at + 16, point)
		_call.put_vec2(_at + 32, normal)

	func _take(_call: _Call, _at: int) -> void:
		distance = _call.get_int(_at)
		fraction = _call.get_int(_at + 8)
		point = _call.get_vec2(_at + 16)
		normal = _call.get_vec2(_at + 32)


## Index finds boxes by place. Queries append ids in ascending order, so their results depend on the contents
## alone, and not on how those came about. The zero value is empty and ready. In a game's state only the ids and
## boxes are saved and hashed. Queries may run concurrently with each other. Don't copy an Index by assignment once
## it is in use.
class GeomIndex extends _Stored:
	const _KIT_TYPE := "ls_geom_index"
	const _EMPTY := 8493714271197186917

	## Along appends to found the ids of the boxes that moving meets on its way along motion. For a ray, moving is a
	## box with no size.
	func along(moving: GeomBox, motion: FixedVector2) -> Array[int]:
		var _call := _Call.new(56, 72)
		_call.put_object(0, self)
		_call.put_struct(8, moving)
		_call.put_vec2(40, motion)
		if not _call.run(-6850638356113316885):
			return []
		return _call.get_list(56, [] as Array[int], 8, _call.get_int)

	## Get returns the box of id, if it has one. It returns null in place of false.
	func get_item(id: int) -> GeomBox:
		var _call := _Call.new(16, 56)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(2073925212458581051):
			return null
		if not _call.get_bool(48):
			return null
		return _call.get_struct(16, GeomBox)

	## InBox appends to found the ids of the boxes that overlap area.
	func in_box(area: GeomBox) -> Array[int]:
		var _call := _Call.new(40, 56)
		_call.put_object(0, self)
		_call.put_struct(8, area)
		if not _call.run(5137413513820909160):
			return []
		return _call.get_list(40, [] as Array[int], 8, _call.get_int)

	## InCircle appends to found the ids of the boxes within radius of center.
	func in_circle(center: FixedVector2, radius: int) -> Array[int]:
		var _call := _Call.new(32, 48)
		_call.put_object(0, self)
		_call.put_vec2(8, center)
		_call.put_int(24, radius)
		if not _call.run(9132151525675890038):
			return []
		return _call.get_list(32, [] as Array[int], 8, _call.get_int)

	## Len returns the number of boxes.
	func len() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-4293906005411161591):
			return 0
		return _call.get_int(8)

	## Nearest appends to found the ids of the nearest boxes, nearest first. Of boxes at the same distance, the lower
	## id comes first.
	func nearest(near: GeomNear) -> Array[int]:
		var _call := _Call.new(40, 56)
		_call.put_object(0, self)
		_call.put_struct(8, near)
		if not _call.run(-1117233012752097403):
			return []
		return _call.get_list(40, [] as Array[int], 8, _call.get_int)

	## NearestAmong is like Nearest, but considers only the listed ids. It ignores repeats, and ids that have no box.
	func nearest_among(near: GeomNear, among: Array[int]) -> Array[int]:
		var _call := _Call.new(56, 72)
		_call.put_object(0, self)
		_call.put_struct(8, near)
		_call.put_list(40, among, 8, _call.put_int)
		if not _call.run(2368466373178520266):
			return []
		return _call.get_list(56, [] as Array[int], 8, _call.get_int)

	## NearestExcept is like Nearest, but passes over the listed ids, such as the seeker's own.
	func nearest_except(near: GeomNear, except: Array[int]) -> Array[int]:
		var _call := _Call.new(56, 72)
		_call.put_object(0, self)
		_call.put_struct(8, near)
		_call.put_list(40, except, 8, _call.put_int)
		if not _call.run(-1601101831151277817):
			return []
		return _call.get_list(56, [] as Array[int], 8, _call.get_int)

	## Remove deletes the box of id, if it has one.
	func remove(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(7181002930460777369)

	## Set adds or moves the box of id, cut off at MaxCoordinate. A small move leaves the tree as it is.
	func set_item(id: int, box: GeomBox) -> void:
		var _call := _Call.new(48, 48)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, box)
		_call.run(-4012605187794115297)


## Near describes a search for the boxes nearest to a point. The distance to a box is that to its closest point, so
## it is zero from inside.
class GeomNear:
	var point := FixedVector2.new()
	## Count is the most ids to find. Zero means one.
	var count: int
	## Within is the greatest distance. Zero means any.
	var within: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec2(_at, point)
		_call.put_int(_at + 16, count)
		_call.put_int(_at + 24, within)

	func _take(_call: _Call, _at: int) -> void:
		point = _call.get_vec2(_at)
		count = _call.get_int(_at + 16)
		within = _call.get_int(_at + 24)


## Ray is the path from one point to another.
class GeomRay:
	var from := FixedVector2.new()
	var to := FixedVector2.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec2(_at, from)
		_call.put_vec2(_at + 16, to)

	func _take(_call: _Call, _at: int) -> void:
		from = _call.get_vec2(_at)
		to = _call.get_vec2(_at + 16)

	## Cast returns where r first meets target. It follows the rules of Cast. It returns null in place of false.
	func cast(target: GeomShape) -> GeomHit:
		var _call := _Call.new(176, 232)
		_call.put_struct(0, self)
		_call.put_struct(32, target)
		if not _call.run(2460565997614665610):
			return null
		if not _call.get_bool(224):
			return null
		return _call.get_struct(176, GeomHit)

	## Motion returns To-From, saturated.
	func motion() -> FixedVector2:
		var _call := _Call.new(32, 48)
		_call.put_struct(0, self)
		if not _call.run(960815101787506690):
			return null
		return _call.get_vec2(32)


## Slide is the outcome of MoveAndSlide.
class GeomSlide:
	## how far the shape moved; add it to its position
	var offset := FixedVector2.new()
	## of the last surface that blocked it, or zero if none did
	var normal := FixedVector2.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec2(_at, offset)
		_call.put_vec2(_at + 16, normal)

	func _take(_call: _Call, _at: int) -> void:
		offset = _call.get_vec2(_at)
		normal = _call.get_vec2(_at + 16)


## Shape is a solid or a surface in a frame of its own. It never changes, and is cheap to copy: copies of a hull,
## mesh or height field share their data, which is hashed once and costs nothing in a snapshot. The zero value is a
## point.
class Geom3DShape extends _Stored:
	const _KIT_TYPE := "ls_geom3d_shape"
	const _EMPTY := -5892489487506335957

	## Bounds returns a box around s. It is the smallest one, except for a mesh or height field that is turned.
	func bounds(at: Geom3DTransform) -> Geom3DBounds:
		var _call := _Call.new(64, 112)
		_call.put_object(0, self)
		_call.put_struct(8, at)
		if not _call.run(-5814615515776700223):
			return null
		return _call.get_struct(64, Geom3DBounds)

	## Check returns an error if no function of this package could have made s. Only a shape that was loaded from a
	## damaged or hostile file can fail.
	func check() -> void:
		var _call := _Call.new(8, 8)
		_call.put_object(0, self)
		_call.run(2215195004568509736)

	## Convex reports whether s is a solid, and not a mesh or a height field.
	func convex() -> bool:
		var _call := _Call.new(8, 9)
		_call.put_object(0, self)
		if not _call.run(2502684448368744553):
			return false
		return _call.get_bool(8)

	## Half returns the half size of a box. For a capsule, Y is its halfHeight. For other shapes it is zero.
	func half() -> FixedVector3:
		var _call := _Call.new(8, 32)
		_call.put_object(0, self)
		if not _call.run(-781284022193255536):
			return null
		return _call.get_vec3(8)

	## InnerRadius returns the radius of the largest ball in s about its center of mass. It is 0 for a mesh or a height
	## field.
	func inner_radius() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(2577992508973091781):
			return 0
		return _call.get_int(8)

	## Kind returns what s is.
	func kind() -> int:
		var _call := _Call.new(8, 9)
		_call.put_object(0, self)
		if not _call.run(1479311524670763341):
			return 0
		return _call.get_narrow(8, 1, false)

	## Mass returns the mass properties of s. They are zero for a mesh or a height field.
	func mass() -> Geom3DMass:
		var _call := _Call.new(8, 112)
		_call.put_object(0, self)
		if not _call.run(-2989132785878335426):
			return null
		return _call.get_struct(8, Geom3DMass)

	## OuterRadius returns the radius of a ball about the origin that holds s.
	func outer_radius() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(923960545469654506):
			return 0
		return _call.get_int(8)

	## PosedBounds is Shape.Bounds for a pose.
	func posed_bounds(pose: Geom3DPose) -> Geom3DBounds:
		var _call := _Call.new(16, 64)
		_call.put_object(0, self)
		var _place8 := _call.point(8, 96)
		_call.put_struct(_place8, pose)
		if not _call.run(4545865529554069171):
			return null
		pose._take(_call, _place8)
		return _call.get_struct(16, Geom3DBounds)

	## Radius returns the radius of a sphere or a capsule, and 0 for other shapes.
	func radius() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-353451599935931201):
			return 0
		return _call.get_int(8)

	## Reach returns the distance from a point in the frame of s to the farthest point of s, or of the bounds of a mesh
	## or height field.
	func reach(from: FixedVector3) -> int:
		var _call := _Call.new(32, 40)
		_call.put_object(0, self)
		_call.put_vec3(8, from)
		if not _call.run(7888394553814138570):
			return 0
		return _call.get_int(32)

	## Triangles appends the surface of s, placed by at, to vertices and triangles, for drawing it or baking a
	## navigation mesh. A solid's triangles are counterclockwise from outside, and a height field's from above. Those
	## of a sphere or a capsule have their corners on it. The Dictionary has result, result2.
	func triangles(at: Geom3DTransform, vertices: Array[FixedVector3], triangles: Array[Array]) -> Dictionary:
		var _call := _Call.new(96, 128)
		_call.put_object(0, self)
		_call.put_struct(8, at)
		_call.put_list(64, vertices, 24, _call.put_vec3)
		_call.put_list(80, triangles, 12, _call.put_array.bind(3, 4, _call.put_narrow.bind(4, true)))
		if not _call.run(151231443646906703):
			return {}
		return {result = _call.get_list(96, [] as Array[FixedVector3], 24, _call.get_vec3), result2 = _call.get_list(112, [] as Array[Array], 12, _call.get_array.bind([] as Array[int], 3, 4, _call.get_narrow.bind(4, true)))}


## Transform places a shape: it is turned about its origin, and then moved. The zero value changes nothing.
class Geom3DTransform:
	var position := FixedVector3.new()
	var rotation := FixedQuaternion.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, position)
		_call.put_quat(_at + 24, rotation)

	func _take(_call: _Call, _at: int) -> void:
		position = _call.get_vec3(_at)
		rotation = _call.get_quat(_at + 24)

	## Apply takes a point from the shape's frame to the world.
	func apply(point: FixedVector3) -> FixedVector3:
		var _call := _Call.new(80, 104)
		_call.put_struct(0, self)
		_call.put_vec3(56, point)
		if not _call.run(-6228723357450611928):
			return null
		return _call.get_vec3(80)

	## Inverse returns the transform that undoes t.
	func inverse() -> Geom3DTransform:
		var _call := _Call.new(56, 112)
		_call.put_struct(0, self)
		if not _call.run(-6142083863174993845):
			return null
		return _call.get_struct(56, Geom3DTransform)

	## Mul returns the transform that applies local and then t.
	func mul(local: Geom3DTransform) -> Geom3DTransform:
		var _call := _Call.new(112, 168)
		_call.put_struct(0, self)
		_call.put_struct(56, local)
		if not _call.run(2580328415138394311):
			return null
		return _call.get_struct(112, Geom3DTransform)

	## Pose returns t as a pose. It cuts the position off at MaxCoordinate, and normalizes a rotation whose length is
	## not 1.
	func pose() -> Geom3DPose:
		var _call := _Call.new(56, 152)
		_call.put_struct(0, self)
		if not _call.run(6774434117782752025):
			return null
		return _call.get_struct(56, Geom3DPose)

	## Unapply takes a point from the world to the shape's frame.
	func unapply(point: FixedVector3) -> FixedVector3:
		var _call := _Call.new(80, 104)
		_call.put_struct(0, self)
		_call.put_vec3(56, point)
		if not _call.run(-1949714582636199335):
			return null
		return _call.get_vec3(80)


## Bounds is a box aligned with the axes. Min must not exceed Max.
class Geom3DBounds:
	var min := FixedVector3.new()
	var max := FixedVector3.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, min)
		_call.put_vec3(_at + 24, max)

	func _take(_call: _Call, _at: int) -> void:
		min = _call.get_vec3(_at)
		max = _call.get_vec3(_at + 24)

	## Center returns the middle of b.
	func center() -> FixedVector3:
		var _call := _Call.new(48, 72)
		_call.put_struct(0, self)
		if not _call.run(-5448173399161318958):
			return null
		return _call.get_vec3(48)

	## Contains reports whether point is inside b or on its boundary.
	func contains(point: FixedVector3) -> bool:
		var _call := _Call.new(72, 73)
		_call.put_struct(0, self)
		_call.put_vec3(48, point)
		if not _call.run(7919719780742543190):
			return false
		return _call.get_bool(72)

	## Encloses reports whether all of other lies in b.
	func encloses(other: Geom3DBounds) -> bool:
		var _call := _Call.new(96, 97)
		_call.put_struct(0, self)
		_call.put_struct(48, other)
		if not _call.run(-4213044056212132670):
			return false
		return _call.get_bool(96)

	## Grow returns b with each side moved outward by margin.
	func grow(margin: int) -> Geom3DBounds:
		var _call := _Call.new(56, 104)
		_call.put_struct(0, self)
		_call.put_int(48, margin)
		if not _call.run(-6822227711241153589):
			return null
		return _call.get_struct(56, Geom3DBounds)

	## Overlaps reports whether the two share a point.
	func overlaps(other: Geom3DBounds) -> bool:
		var _call := _Call.new(96, 97)
		_call.put_struct(0, self)
		_call.put_struct(48, other)
		if not _call.run(-595426427865834537):
			return false
		return _call.get_bool(96)

	## Sweep returns the bounds that enclose b all along a motion.
	func sweep(motion: FixedVector3) -> Geom3DBounds:
		var _call := _Call.new(72, 120)
		_call.put_struct(0, self)
		_call.put_vec3(48, motion)
		if not _call.run(4825841385289894270):
			return null
		return _call.get_struct(72, Geom3DBounds)

	## Union returns the smallest bounds that enclose both.
	func union(other: Geom3DBounds) -> Geom3DBounds:
		var _call := _Call.new(96, 144)
		_call.put_struct(0, self)
		_call.put_struct(48, other)
		if not _call.run(4610497484642952635):
			return null
		return _call.get_struct(96, Geom3DBounds)


## Gap is the shortest way between two shapes.
class Geom3DGap:
	## if they overlap, minus the shortest move that parts them
	var distance: int
	## the nearest points, or the deepest
	var on_a := FixedVector3.new()
	## the nearest points, or the deepest
	var on_b := FixedVector3.new()
	## of length 1, from the first shape toward the second
	var normal := FixedVector3.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, distance)
		_call.put_vec3(_at + 8, on_a)
		_call.put_vec3(_at + 32, on_b)
		_call.put_vec3(_at + 56, normal)

	func _take(_call: _Call, _at: int) -> void:
		distance = _call.get_int(_at)
		on_a = _call.get_vec3(_at + 8)
		on_b = _call.get_vec3(_at + 32)
		normal = _call.get_vec3(_at + 56)


## Pose is a Transform with its rotation as a matrix, for a shape that takes part in many calls to Collide. Basis
## must be a rotation, so the zero value is not a pose: make one with Transform.Pose.
class Geom3DPose:
	var position := FixedVector3.new()
	var basis: Array[FixedVector3]

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, position)
		_call.put_array(_at + 24, basis, 3, 24, _call.put_vec3)

	func _take(_call: _Call, _at: int) -> void:
		position = _call.get_vec3(_at)
		basis = _call.get_array(_at + 24, [] as Array[FixedVector3], 3, 24, _call.get_vec3)


## Hit is where a cast first meets its target.
class Geom3DHit:
	## how far the cast went
	var distance: int
	## the same as a share of the whole way, from 0 to 1
	var fraction: int
	## on the target's boundary
	var point := FixedVector3.new()
	## of length 1, pointing out of the target
	var normal := FixedVector3.new()
	## of a target that is a mesh or a height field; otherwise -1
	var triangle: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, distance)
		_call.put_int(_at + 8, fraction)
		_call.put_vec3(_at + 16, point)
		_call.put_vec3(_at + 40, normal)
		_call.put_narrow(_at + 64, triangle, 4, true)

	func _take(_call: _Call, _at: int) -> void:
		distance = _call.get_int(_at)
		fraction = _call.get_int(_at + 8)
		point = _call.get_vec3(_at + 16)
		normal = _call.get_vec3(_at + 40)
		triangle = _call.get_narrow(_at + 64, 4, true)


## Index finds bounds by place. Queries append ids in ascending order, so their results depend on the contents
## alone, and not on how those came about. The zero value is empty and ready. In a game's state only the ids and
## bounds are saved and hashed. Queries may run concurrently with each other. Don't copy an Index by assignment
## once it is in use.
class Geom3DIndex extends _Stored:
	const _KIT_TYPE := "ls_geom3d_index"
	const _EMPTY := 1939478362031195888

	## Along appends to found the ids whose bounds moving meets on its way along motion, or misses by less than
	## 10⁻⁹ of that way. For a ray, moving has no size.
	func along(moving: Geom3DBounds, motion: FixedVector3) -> Array[int]:
		var _call := _Call.new(80, 96)
		_call.put_object(0, self)
		_call.put_struct(8, moving)
		_call.put_vec3(56, motion)
		if not _call.run(-3907729445801203665):
			return []
		return _call.get_list(80, [] as Array[int], 8, _call.get_int)

	## AppendIDs appends every id to found, in ascending order.
	func append_ids() -> Array[int]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(6264112537201703014):
			return []
		return _call.get_list(8, [] as Array[int], 8, _call.get_int)

	## Get returns the bounds of id, if it has any. It returns null in place of false.
	func get_item(id: int) -> Geom3DBounds:
		var _call := _Call.new(16, 72)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-2623076132708338180):
			return null
		if not _call.get_bool(64):
			return null
		return _call.get_struct(16, Geom3DBounds)

	## InBounds appends to found the ids whose bounds overlap area.
	func in_bounds(area: Geom3DBounds) -> Array[int]:
		var _call := _Call.new(56, 72)
		_call.put_object(0, self)
		_call.put_struct(8, area)
		if not _call.run(4094633104284562201):
			return []
		return _call.get_list(56, [] as Array[int], 8, _call.get_int)

	## InSphere appends to found the ids whose bounds are within radius of center.
	func in_sphere(center: FixedVector3, radius: int) -> Array[int]:
		var _call := _Call.new(40, 56)
		_call.put_object(0, self)
		_call.put_vec3(8, center)
		_call.put_int(32, radius)
		if not _call.run(8752818410708409506):
			return []
		return _call.get_list(40, [] as Array[int], 8, _call.get_int)

	## Len returns the number of ids.
	func len() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-670658822710401612):
			return 0
		return _call.get_int(8)

	## Remove deletes id, if it is there.
	func remove(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(-4948451809002124639)

	## Set adds or moves the bounds of id, cut off at MaxCoordinate.
	func set_item(id: int, bounds: Geom3DBounds) -> void:
		var _call := _Call.new(64, 64)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, bounds)
		_call.run(-7444422121234967640)


## ContactPoint is a corner of a Manifold.
class Geom3DContactPoint:
	## midway between the two surfaces
	var position := FixedVector3.new()
	## along the normal; negative where the shapes overlap
	var separation: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, position)
		_call.put_int(_at + 24, separation)

	func _take(_call: _Call, _at: int) -> void:
		position = _call.get_vec3(_at)
		separation = _call.get_int(_at + 24)


## Manifold is a patch over which two shapes touch, or nearly do.
class Geom3DManifold:
	## of length 1, from the first shape toward the second
	var normal := FixedVector3.new()
	## of Points, from 1 to 4
	var count: int
	## of the mesh or height field, at the deepest point; otherwise -1
	var triangle: int
	var points: Array[Geom3DContactPoint]

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, normal)
		_call.put_narrow(_at + 24, count, 4, true)
		_call.put_narrow(_at + 28, triangle, 4, true)
		_call.put_array(_at + 32, points, 4, 32, _call.put_struct)

	func _take(_call: _Call, _at: int) -> void:
		normal = _call.get_vec3(_at)
		count = _call.get_narrow(_at + 24, 4, true)
		triangle = _call.get_narrow(_at + 28, 4, true)
		points = _call.get_array(_at + 32, [] as Array[Geom3DContactPoint], 4, 32, _call.get_struct.bind(Geom3DContactPoint))


## Ray is the path from one point to another.
class Geom3DRay:
	var from := FixedVector3.new()
	var to := FixedVector3.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, from)
		_call.put_vec3(_at + 24, to)

	func _take(_call: _Call, _at: int) -> void:
		from = _call.get_vec3(_at)
		to = _call.get_vec3(_at + 24)

	## Cast returns where r first meets target. It follows the rules of Cast. A mesh or a height field is hit from
	## either side, with a normal toward that side, and no ray slips between two triangles that share an edge. It
	## returns null in place of false.
	func cast(target: Geom3DShape, at: Geom3DTransform) -> Geom3DHit:
		var _call := _Call.new(112, 192)
		_call.put_struct(0, self)
		_call.put_object(48, target)
		_call.put_struct(56, at)
		if not _call.run(4067335807564694196):
			return null
		if not _call.get_bool(184):
			return null
		return _call.get_struct(112, Geom3DHit)

	## Motion returns To-From, saturated.
	func motion() -> FixedVector3:
		var _call := _Call.new(48, 72)
		_call.put_struct(0, self)
		if not _call.run(-8259422405027114840):
			return null
		return _call.get_vec3(48)


## Mass describes a solid of even density.
class Geom3DMass:
	## saturates for a cube of side 1,290
	var volume: int
	## of mass, in the shape's frame
	var center := FixedVector3.new()
	## the tensor about Center, for a mass of 1
	var inertia: Array[FixedVector3]

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, volume)
		_call.put_vec3(_at + 8, center)
		_call.put_array(_at + 32, inertia, 3, 24, _call.put_vec3)

	func _take(_call: _Call, _at: int) -> void:
		volume = _call.get_int(_at)
		center = _call.get_vec3(_at + 8)
		inertia = _call.get_array(_at + 32, [] as Array[FixedVector3], 3, 24, _call.get_vec3)


## Options change the space that a file is read into. The zero value changes nothing.
class Level3DOptions:
	## Scale multiplies every coordinate: fixed.One/100 reads centimetres as metres. Zero means 1.
	var scale: int
	## ZUp says that +Z is up in the file. Its point (x, y, z) becomes (x, z, -y).
	var z_up: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, scale)
		_call.put_bool(_at + 8, z_up)

	func _take(_call: _Call, _at: int) -> void:
		scale = _call.get_int(_at)
		z_up = _call.get_bool(_at + 8)


## A Level is a set of triangles in world space, with +Y up.
class Level3DLevel extends _Stored:
	const _KIT_TYPE := "ls_level3d_level"
	const _EMPTY := -7814748461763286955

	## Bounds returns the corners of the box around the level's triangles. The Dictionary has result, high.
	func bounds() -> Dictionary:
		var _call := _Call.new(8, 56)
		_call.put_object(0, self)
		if not _call.run(8000081110718752118):
			return {}
		return {result = _call.get_vec3(8), high = _call.get_vec3(32)}

	## Object returns the parts whose Object or Group is name, as a level of their own.
	func object(name: String) -> Level3DLevel:
		var _call := _Call.new(24, 32)
		_call.put_object(0, self)
		_call.put_text(8, name)
		if not _call.run(6145537940224603186):
			return null
		return _call.get_object(24, Level3DLevel)

	## Vertices are all different, and each belongs to a triangle, so triangles that meet share indices even where the
	## file repeats a vertex.
	func vertices() -> Array[FixedVector3]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(7608913857883022284):
			return []
		return _call.get_list(8, [] as Array[FixedVector3], 24, _call.get_vec3)

	## Sets Vertices.
	func set_vertices(value: Array[FixedVector3]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 24, _call.put_vec3)
		_call.run(558933037874438314)

	## Triangles index Vertices, counterclockwise when seen from the front.
	func triangles() -> Array[Array]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-6947460208399182732):
			return []
		return _call.get_list(8, [] as Array[Array], 12, _call.get_array.bind([] as Array[int], 3, 4, _call.get_narrow.bind(4, true)))

	## Sets Triangles.
	func set_triangles(value: Array[Array]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 12, _call.put_array.bind(3, 4, _call.put_narrow.bind(4, true)))
		_call.run(-8113309504247480610)

	## Parts divide Triangles into runs, in order and with no gap.
	func parts() -> Array[Level3DPart]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-9215983319463120078):
			return []
		return _call.get_list(8, [] as Array[Level3DPart], 56, _call.get_struct.bind(Level3DPart))

	## Sets Parts.
	func set_parts(value: Array[Level3DPart]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 56, _call.put_struct)
		_call.run(1925664585715964525)

	## Markers are a glTF scene's named nodes that have no mesh.
	func markers() -> Array[Level3DMarker]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(8677198820879560852):
			return []
		return _call.get_list(8, [] as Array[Level3DMarker], 88, _call.get_struct.bind(Level3DMarker))

	## Sets Markers.
	func set_markers(value: Array[Level3DMarker]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 88, _call.put_struct)
		_call.run(6794157072461939010)


## An Editor is the authority's own copy of a grid, for edits that come from outside the simulation, such as a
## level editor or another engine. It remembers what it has sent, so a change goes out once, however long it takes
## to arrive. Keep it in the director's memory, not in the state. The zero value is ready.
class NavEditor extends _Stored:
	const _KIT_TYPE := "ls_nav_editor"
	const _EMPTY := 3002300726296489097

	## Grid returns the copy, to edit or to replace. The first call clones current. The copy does not follow edits that
	## the simulation makes later: a delta leaves those in place, and a whole grid overwrites them.
	func grid(current: NavGrid) -> NavGrid:
		var _call := _Call.new(16, 24)
		_call.put_object(0, self)
		_call.put_object(8, current)
		if not _call.run(-4231607329822666469):
			return null
		return _call.get_object(16, NavGrid)

	## Reset makes the copy equal to current, and forgets any unsent edits. Use it to take in what the simulation or
	## another authority has changed.
	func reset(current: NavGrid) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_object(8, current)
		_call.run(-5381072178596159796)


## A Finder searches for cheapest paths with A*. It holds only working memory, about nine bytes for each cell of
## the grid: a result depends on the arguments alone, never on earlier searches, and equal paths are chosen between
## by position. The zero value is ready for use. It may be a field of a game's state, where it is neither saved nor
## hashed. Give each goroutine its own.
class NavFinder extends _Stored:
	const _KIT_TYPE := "ls_nav_finder"
	const _EMPTY := -8297849975732537206

	## AppendPath appends to path a cheapest route between two cells, with every cell of the way, both ends included.
	## If there is none, or either end is a wall, it returns path and false. It returns null in place of false.
	func append_path(grid: NavGrid, from: NavCell, to: NavCell) -> Variant:
		var _call := _Call.new(48, 72)
		_call.put_object(0, self)
		_call.put_object(8, grid)
		_call.put_struct(16, from)
		_call.put_struct(32, to)
		if not _call.run(6833028933771782126):
			return null
		if not _call.get_bool(64):
			return null
		return _call.get_list(48, [] as Array[NavCell], 16, _call.get_struct.bind(NavCell))

	## AppendPathToward is like AppendPath, but examines at most budget cells. If it does not arrive, it reports false
	## and appends the route to the examined cell that lies nearest the destination, which may be a wall or off the
	## grid. It appends nothing only if from is a wall. The Dictionary has result, arrived.
	func append_path_toward(grid: NavGrid, from: NavCell, to: NavCell, budget: int) -> Dictionary:
		var _call := _Call.new(56, 80)
		_call.put_object(0, self)
		_call.put_object(8, grid)
		_call.put_struct(16, from)
		_call.put_struct(32, to)
		_call.put_int(48, budget)
		if not _call.run(-7648781004955948696):
			return {}
		return {result = _call.get_list(56, [] as Array[NavCell], 16, _call.get_struct.bind(NavCell)), arrived = _call.get_bool(72)}

	## AppendRoute appends the waypoints of a smoothed route for a round agent, both ends included. An agent that walks
	## straight from each to the next overlaps no wall. If the agent does not fit at from, the route starts at
	## Grid.NearestFit. If to cannot be reached, or not within the budget, AppendRoute reports false and the route ends
	## as near as the search came. It appends nothing only if the agent fits nowhere. A gap along a row or a column is
	## used whenever it is as wide as the agent. A slanting gap may need up to a cell and a half more. The Dictionary
	## has result, arrived.
	func append_route(grid: NavGrid, from: FixedVector2, to: FixedVector2, options: NavRouteOptions) -> Dictionary:
		var _call := _Call.new(64, 88)
		_call.put_object(0, self)
		_call.put_object(8, grid)
		_call.put_vec2(16, from)
		_call.put_vec2(32, to)
		_call.put_struct(48, options)
		if not _call.run(3858288593956814818):
			return {}
		return {result = _call.get_list(64, [] as Array[FixedVector2], 16, _call.get_vec2), arrived = _call.get_bool(80)}


## RouteOptions describe a search by Finder.AppendRoute.
class NavRouteOptions:
	## Radius is half of the agent's width, in cells.
	var radius: int
	## Budget is the most cells to examine. Zero means no limit.
	var budget: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, radius)
		_call.put_int(_at + 8, budget)

	func _take(_call: _Call, _at: int) -> void:
		radius = _call.get_int(_at)
		budget = _call.get_int(_at + 8)


## A Span is a run of cells, starting at index Y*Width+X.
class NavSpan:
	var start: int
	var length: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, start, 4, false)
		_call.put_narrow(_at + 4, length, 4, false)

	func _take(_call: _Call, _at: int) -> void:
		start = _call.get_narrow(_at, 4, false)
		length = _call.get_narrow(_at + 4, 4, false)


## A Change turns one grid into another. It is plain data, so it can be a command, or part of one: a director makes
## it with Grid.Diff, and the command's handler calls Grid.Apply on every peer.
class NavChange:
	## Width and Height are the size of the grid after the change.
	var width: int
	## Width and Height are the size of the grid after the change.
	var height: int
	## Spans lists the cells that a delta sets. A whole grid has none.
	var spans: Array[NavSpan]
	## Costs holds the new costs: of each span in turn, or of the whole grid.
	var costs: PackedByteArray

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, width, 2, false)
		_call.put_narrow(_at + 2, height, 2, false)
		_call.put_list(_at + 8, spans, 8, _call.put_struct)
		_call.put_bytes(_at + 24, costs)

	func _take(_call: _Call, _at: int) -> void:
		width = _call.get_narrow(_at, 2, false)
		height = _call.get_narrow(_at + 2, 2, false)
		spans = _call.get_list(_at + 8, [] as Array[NavSpan], 8, _call.get_struct.bind(NavSpan))
		costs = _call.get_bytes(_at + 24)


## Walls are the walls of a level as geometry. They are given twice, so use either field. Until they are scaled,
## cell X,Y reaches from the point (X, Y) to (X+1, Y+1).
class NavWalls extends _Stored:
	const _KIT_TYPE := "ls_nav_walls"
	const _EMPTY := -3427423767660059867

	## FlippedY returns a copy of the walls with every Y negated, for a world in which +Y is up. The chains still face
	## the open ground.
	func flipped_y() -> NavWalls:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(4413846187963310968):
			return null
		return _call.get_object(8, NavWalls)

	## Scaled returns a copy of the walls for cells of the given width.
	func scaled(cell_size: int) -> NavWalls:
		var _call := _Call.new(16, 24)
		_call.put_object(0, self)
		_call.put_int(8, cell_size)
		if not _call.run(7970157608648188908):
			return null
		return _call.get_object(16, NavWalls)

	## Shapes are convex, for geom.MoveAndSlide, casts and an index.
	func shapes() -> Array[GeomShape]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(7219666414695717141):
			return []
		return _call.get_list(8, [] as Array[GeomShape], 144, _call.get_struct.bind(GeomShape))

	## Sets Shapes.
	func set_shapes(value: Array[GeomShape]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 144, _call.put_struct)
		_call.run(-8760135076174863851)

	## Chains run along the walls' outside, facing the open ground, for physics.World.AddChain. Walls that touch share
	## a chain, which has no seams.
	func chains() -> Array[Array]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-672217500673530527):
			return []
		return _call.get_list(8, [] as Array[Array], 16, _call.get_list.bind([] as Array[FixedVector2], 16, _call.get_vec2))

	## Sets Chains.
	func set_chains(value: Array[Array]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 16, _call.put_list.bind(16, _call.put_vec2))
		_call.run(-4187782501754838709)


## Options say how a Tiled map becomes walls and costs. Other formats ignore them. Names match in any letter case.
## By default, the walls are the tiles' collision shapes, and the tiles, objects and layers whose property
## "collides" is true. A property may be inherited from a class, a template or an object's tile. One that is nested
## in another is found by its own name, or by its path, as in "physics.collides".
class NavlevelOptions:
	## WallLayers names layers, or groups of them, on which every tile and object is a wall. Unless WallProperty is set
	## too, nothing else is.
	var wall_layers: Array[String]
	## WallProperty names the boolean property to use in place of "collides". Where it is false, a tile's collision
	## shapes do not count.
	var wall_property: String
	## CostProperty, if set, names a property of tiles, objects and layers that holds a cost from 1 to 255. A cell
	## takes the highest cost that lies on it.
	var cost_property: String
	## AllowMissing accepts a map that has no wall, or in which nothing has the WallProperty or the CostProperty.
	## Otherwise those are errors.
	var allow_missing: bool
	## IgnoreClasses says that classes are only labels, which give no properties. Otherwise a map whose walls or costs
	## may depend on a class needs its project.
	var ignore_classes: bool
	## Project is the content of the map's .tiled-project file. If it is nil, Load looks for one beside the map, and
	## then in the folders above.
	var project: PackedByteArray

	func _put(_call: _Call, _at: int) -> void:
		_call.put_list(_at, wall_layers, 16, _call.put_text)
		_call.put_text(_at + 16, wall_property)
		_call.put_text(_at + 32, cost_property)
		_call.put_bool(_at + 48, allow_missing)
		_call.put_bool(_at + 49, ignore_classes)
		_call.put_bytes(_at + 56, project)

	func _take(_call: _Call, _at: int) -> void:
		wall_layers = _call.get_list(_at, [] as Array[String], 16, _call.get_text)
		wall_property = _call.get_text(_at + 16)
		cost_property = _call.get_text(_at + 32)
		allow_missing = _call.get_bool(_at + 48)
		ignore_classes = _call.get_bool(_at + 49)
		project = _call.get_bytes(_at + 56)


## A Map is a level in full. Its geometry lines up with its grid: cell X,Y reaches from the point (X, Y) to (X+1,
## Y+1).
class NavlevelMap extends _Stored:
	const _KIT_TYPE := "ls_navlevel_map"
	const _EMPTY := 5483374698388399877

	## Objects returns a Tiled map's objects, in the order of the file. It is an error if a template or a tileset that
	## only they need could not be read.
	func objects() -> Array[NavlevelObject]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-5630838780630163847):
			return []
		return _call.get_list(8, [] as Array[NavlevelObject], 112, _call.get_struct.bind(NavlevelObject))

	## Walls returns the level's walls as shapes and chains. Those of a Tiled map are as they were drawn, with slopes
	## and curves, and do not follow changes to the grid. It is an error if a polygon crosses itself, if a tileset that
	## only the shapes need could not be read, or if there are over 500,000 corners.
	func walls() -> NavWalls:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(1568913346987036544):
			return null
		return _call.get_object(8, NavWalls)

	## Grid has a wall in each cell that a wall reaches into.
	func grid() -> NavGrid:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-8302654438323696312):
			return null
		return _call.get_object(8, NavGrid)

	## Sets Grid.
	func set_grid(value: NavGrid) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_object(8, value)
		_call.run(-906566204425013459)

	## Origin is what Tiled calls the grid's cell 0,0. Only an infinite map's can be other than zero.
	func origin() -> NavCell:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(3121044244765179255):
			return null
		return _call.get_struct(8, NavCell)

	## Sets Origin.
	func set_origin(value: NavCell) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_struct(8, value)
		_call.run(4268298498682852324)


## An Object is one thing on an object layer of a Tiled map, such as a spawn point.
class NavlevelObject:
	var id: int
	var name: String
	var class_: String
	var layer: String
	## Position is the point that Tiled gives for it, and Bounds the box around it.
	var position := FixedVector2.new()
	var bounds := GeomBox.new()
	## Wall says that it is among the level's walls.
	var wall: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, id)
		_call.put_text(_at + 8, name)
		_call.put_text(_at + 24, class_)
		_call.put_text(_at + 40, layer)
		_call.put_vec2(_at + 56, position)
		_call.put_struct(_at + 72, bounds)
		_call.put_bool(_at + 104, wall)

	func _take(_call: _Call, _at: int) -> void:
		id = _call.get_int(_at)
		name = _call.get_text(_at + 8)
		class_ = _call.get_text(_at + 24)
		layer = _call.get_text(_at + 40)
		position = _call.get_vec2(_at + 56)
		bounds = _call.get_struct(_at + 72, GeomBox)
		wall = _call.get_bool(_at + 104)


## A Scenario is one row of a Moving AI scenario file: a search and its answer.
class NavlevelScenario:
	## in the file, from 1
	var line: int
	var from := NavCell.new()
	var to := NavCell.new()
	## as published, so rounded
	var length: float

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, line)
		_call.put_struct(_at + 8, from)
		_call.put_struct(_at + 24, to)
		_call.put_float(_at + 40, length)

	func _take(_call: _Call, _at: int) -> void:
		line = _call.get_int(_at)
		from = _call.get_struct(_at + 8, NavCell)
		to = _call.get_struct(_at + 24, NavCell)
		length = _call.get_float(_at + 40)


## A Finder is the working memory for finding paths. The zero value is ready. It holds no state and no cache, so
## its results do not depend on earlier searches. It may sit in the game's state. Use one for each goroutine.
class NavmeshFinder extends _Stored:
	const _KIT_TYPE := "ls_navmesh_finder"
	const _EMPTY := 8168641104099514147

	## Continue spends a budget of polygons on a search. It returns Searching, and leaves path alone, until the search
	## ends with the path that Finder.Find gives. For a search that is not running it returns NoPath, and leaves path
	## alone too. If a tile that the search has reached is rebuilt meanwhile, it starts again, and spends twice as much
	## on each call. So it ends, however often the mesh changes.
	func continue_(search: NavmeshSearch, path: NavmeshPath, m: NavmeshMesh, budget: int) -> int:
		var _call := _Call.new(40, 41)
		_call.put_object(0, self)
		_call.put_object(8, search)
		_call.put_object(16, path)
		_call.put_object(24, m)
		_call.put_int(32, budget)
		if not _call.run(-689779079602731872):
			return 0
		return _call.get_narrow(40, 1, false)

	## Find puts the cheapest path that it finds into path, whose memory it reuses, and returns its status. If the goal
	## cannot be reached, the search examines all that can.
	func find(path: NavmeshPath, m: NavmeshMesh, from: NavmeshPoint, to: NavmeshPoint, filter: NavmeshFilter) -> int:
		var _call := _Call.new(224, 225)
		_call.put_object(0, self)
		_call.put_object(8, path)
		_call.put_object(16, m)
		_call.put_struct(24, from)
		_call.put_struct(56, to)
		_call.put_struct(88, filter)
		if not _call.run(5969933479378029333):
			return 0
		return _call.get_narrow(224, 1, false)

	## FindWithin is Find with a budget of polygons. If that runs out, the path is Partial, and leads to the nearest
	## point found so far.
	func find_within(path: NavmeshPath, m: NavmeshMesh, from: NavmeshPoint, to: NavmeshPoint, filter: NavmeshFilter, budget: int) -> int:
		var _call := _Call.new(232, 233)
		_call.put_object(0, self)
		_call.put_object(8, path)
		_call.put_object(16, m)
		_call.put_struct(24, from)
		_call.put_struct(56, to)
		_call.put_struct(88, filter)
		_call.put_int(224, budget)
		if not _call.run(7599291114117904562):
			return 0
		return _call.get_narrow(232, 1, false)


## A Search is a search that is spread over ticks. Keep it in the game's state, so that it rolls back, and ends on
## the same tick for every peer.
class NavmeshSearch extends _Stored:
	const _KIT_TYPE := "ls_navmesh_search"
	const _EMPTY := 1263854263672601282

	## Cancel drops the search.
	func cancel() -> void:
		var _call := _Call.new(8, 8)
		_call.put_object(0, self)
		_call.run(-2155520207366301088)

	## Running reports whether the search has started and not yet ended.
	func running() -> bool:
		var _call := _Call.new(8, 9)
		_call.put_object(0, self)
		if not _call.run(5932328208238182599):
			return false
		return _call.get_bool(8)

	## Start begins a search, and drops any earlier one.
	func start(from: NavmeshPoint, to: NavmeshPoint, filter: NavmeshFilter) -> void:
		var _call := _Call.new(208, 208)
		_call.put_object(0, self)
		_call.put_struct(8, from)
		_call.put_struct(40, to)
		_call.put_struct(72, filter)
		_call.run(8480677539071545628)


## A Path is plain data, and can be kept in the game's state.
class NavmeshPath extends _Stored:
	const _KIT_TYPE := "ls_navmesh_path"
	const _EMPTY := -8970005056795270176

	## Length returns the path's length seen from above, links included.
	func length() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-1741444009704114839):
			return 0
		return _call.get_int(8)

	## Gives Status.
	func status() -> int:
		var _call := _Call.new(8, 9)
		_call.put_object(0, self)
		if not _call.run(1875408013420431179):
			return 0
		return _call.get_narrow(8, 1, false)

	## Sets Status.
	func set_status(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_narrow(8, value, 1, false)
		_call.run(6173975225927393192)

	## Waypoints are joined by lines that are straight seen from above. The ground may rise and fall between them, so
	## follow them with Mesh.Move.
	func waypoints() -> Array[NavmeshWaypoint]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(4656340258919290207):
			return []
		return _call.get_list(8, [] as Array[NavmeshWaypoint], 40, _call.get_struct.bind(NavmeshWaypoint))

	## Sets Waypoints.
	func set_waypoints(value: Array[NavmeshWaypoint]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 40, _call.put_struct)
		_call.run(5305299700122366526)

	## Polygons are those that the path crosses, in order.
	func polygons() -> Array[int]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(7847587658672064659):
			return []
		return _call.get_list(8, [] as Array[int], 8, _call.get_int)

	## Sets Polygons.
	func set_polygons(value: Array[int]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 8, _call.put_int)
		_call.run(43173925571643814)

	## Checksum is the mesh's when the path was found.
	func checksum() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(7159907094605642574):
			return 0
		return _call.get_int(8)

	## Sets Checksum.
	func set_checksum(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(8105560704298272133)


## A Mesh is the ground on which an agent's centre may be, as convex polygons. The zero value has none. Keep it by
## value in the game's state. Snapshots share its tiles, so it costs nothing on a tick that leaves it alone. Like a
## slice, an assigned Mesh shares memory with the original, so use only one of the two, or Mesh.Clone. Queries only
## read it, and may run on many goroutines at once.
class NavmeshMesh extends _Stored:
	const _KIT_TYPE := "ls_navmesh_mesh"
	const _EMPTY := -6218977163212600202

	## AddLink adds a link, both of whose ends must be within its reach of the mesh.
	func add_link(l: NavmeshLink) -> int:
		var _call := _Call.new(80, 84)
		_call.put_object(0, self)
		_call.put_struct(8, l)
		if not _call.run(-700049912785260688):
			return 0
		return _call.get_narrow(80, 4, false)

	## AddObstacle rebuilds the tiles that an obstacle touches, before it returns.
	func add_obstacle(o: NavmeshObstacle) -> int:
		var _call := _Call.new(176, 180)
		_call.put_object(0, self)
		_call.put_struct(8, o)
		if not _call.run(4587654672789690821):
			return 0
		return _call.get_narrow(176, 4, false)

	## AppendCorners appends a polygon's corners, which turn from +X toward +Z, or nothing if it is gone.
	func append_corners(id: int) -> Array[NavmeshCorner]:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-2021852850159150595):
			return []
		return _call.get_list(16, [] as Array[NavmeshCorner], 32, _call.get_struct.bind(NavmeshCorner))

	## AppendLinks appends the id of every link.
	func append_links() -> Array[int]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(6124242558802245353):
			return []
		return _call.get_list(8, [] as Array[int], 4, _call.get_narrow.bind(4, false))

	## AppendPolygons appends the id of every polygon.
	func append_polygons() -> Array[int]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-5264463288492861609):
			return []
		return _call.get_list(8, [] as Array[int], 8, _call.get_int)

	## AppendWalls appends the walls within a radius of a point, on its own storey. The edge of an excluded area counts
	## as a wall.
	func append_walls(at: NavmeshPoint, radius: int, filter: NavmeshFilter) -> Array[NavmeshWall]:
		var _call := _Call.new(184, 200)
		_call.put_object(0, self)
		_call.put_struct(8, at)
		_call.put_int(40, radius)
		_call.put_struct(48, filter)
		if not _call.run(-6879204843019195983):
			return []
		return _call.get_list(184, [] as Array[NavmeshWall], 32, _call.get_struct.bind(NavmeshWall))

	## Area returns a polygon's area, or Unwalkable if it is gone.
	func area(id: int) -> int:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(6709235970070262080):
			return 0
		return _call.get_narrow(16, 1, false)

	## Bounds returns the least and the greatest corner of the level that was baked. The Dictionary has result, high.
	func bounds() -> Dictionary:
		var _call := _Call.new(8, 56)
		_call.put_object(0, self)
		if not _call.run(-4917509794858783220):
			return {}
		return {result = _call.get_vec3(8), high = _call.get_vec3(32)}

	## Checksum identifies the bake with its present obstacles and links, in constant time.
	func checksum() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(3766219983203293030):
			return 0
		return _call.get_int(8)

	## Clone returns a mesh that can be changed without affecting m. The two share their unchanged tiles.
	func clone() -> NavmeshMesh:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-4405643054819802021):
			return null
		return _call.get_object(8, NavmeshMesh)

	## Height returns the height of the mesh straight above or below a position, on the storey that is nearest to it.
	## It returns null in place of false.
	func height(position: FixedVector3) -> Variant:
		var _call := _Call.new(32, 48)
		_call.put_object(0, self)
		_call.put_vec3(8, position)
		if not _call.run(-378183973422658854):
			return null
		if not _call.get_bool(40):
			return null
		return _call.get_int(32)

	## Link returns a link as it was added. It returns null in place of false.
	func link(id: int) -> NavmeshLink:
		var _call := _Call.new(16, 96)
		_call.put_object(0, self)
		_call.put_narrow(8, id, 4, false)
		if not _call.run(-2546350844730542302):
			return null
		if not _call.get_bool(88):
			return null
		return _call.get_struct(16, NavmeshLink)

	## Move takes a step over the mesh, given as X and Z, and slides along any wall that is in the way. The result is
	## on the mesh, at the height of the ground. An agent on which an obstacle was placed is first moved to the nearest
	## ground that no wall parts it from. One that is far from the mesh stays where it is, with no polygon.
	func move(from: NavmeshPoint, step: FixedVector2, filter: NavmeshFilter) -> NavmeshPoint:
		var _call := _Call.new(192, 224)
		_call.put_object(0, self)
		_call.put_struct(8, from)
		_call.put_vec2(40, step)
		_call.put_struct(56, filter)
		if not _call.run(662966311232417672):
			return null
		return _call.get_struct(192, NavmeshPoint)

	## Nearest returns the point of the mesh that is nearest to a position, if any is within reach. A reach of zero
	## means twice the agent's height and radius together. The first Climb of a difference in height is not counted, so
	## a position just above a slope gives the point straight below it. It returns null in place of false.
	func nearest(position: FixedVector3, reach: int, filter: NavmeshFilter) -> NavmeshPoint:
		var _call := _Call.new(176, 216)
		_call.put_object(0, self)
		_call.put_vec3(8, position)
		_call.put_int(32, reach)
		_call.put_struct(40, filter)
		if not _call.run(-2372340759840971525):
			return null
		if not _call.get_bool(208):
			return null
		return _call.get_struct(176, NavmeshPoint)

	## Options returns the options of the bake with their defaults filled in, but for Areas and Obstacles. A Radius,
	## Climb or Slope of None is returned as zero.
	func options() -> NavmeshOptions:
		var _call := _Call.new(8, 216)
		_call.put_object(0, self)
		if not _call.run(1679092907369401534):
			return null
		return _call.get_struct(8, NavmeshOptions)

	## RandomPoint draws a point evenly from all the ground that the filter allows, roofs and other islands included.
	## It looks at every polygon. It returns null in place of false.
	func random_point(stream: LockstepRandom, filter: NavmeshFilter) -> NavmeshPoint:
		var _call := _Call.new(152, 192)
		_call.put_object(0, self)
		var _place8 := _call.point(8, 32)
		_call.put_rng(_place8, stream)
		_call.put_struct(16, filter)
		if not _call.run(-2116044688594066797):
			return null
		_call.get_rng(_place8, stream)
		if not _call.get_bool(184):
			return null
		return _call.get_struct(152, NavmeshPoint)

	## RandomPointNear draws a point evenly from the ground within a radius of a centre, seen from above, that can be
	## walked to from there. It is false if the centre is not near the mesh, or if very little of the circle is such
	## ground. It returns null in place of false.
	func random_point_near(stream: LockstepRandom, centre: NavmeshPoint, radius: int, filter: NavmeshFilter) -> NavmeshPoint:
		var _call := _Call.new(192, 232)
		_call.put_object(0, self)
		var _place8 := _call.point(8, 32)
		_call.put_rng(_place8, stream)
		_call.put_struct(16, centre)
		_call.put_int(48, radius)
		_call.put_struct(56, filter)
		if not _call.run(5119010466321904845):
			return null
		_call.get_rng(_place8, stream)
		if not _call.get_bool(224):
			return null
		return _call.get_struct(192, NavmeshPoint)

	## Raycast walks over the mesh in a straight line, seen from above, until it meets a wall. To graze a corner or to
	## run along a wall is not to meet it. The target's Y is ignored, so compare it with the result's to tell storeys
	## apart.
	func raycast(from: NavmeshPoint, to: FixedVector3, filter: NavmeshFilter) -> NavmeshHit:
		var _call := _Call.new(200, 264)
		_call.put_object(0, self)
		_call.put_struct(8, from)
		_call.put_vec3(40, to)
		_call.put_struct(64, filter)
		if not _call.run(4580012890681859768):
			return null
		return _call.get_struct(200, NavmeshHit)

	## RemoveLink takes a link away, and reports whether it was there.
	func remove_link(id: int) -> bool:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_narrow(8, id, 4, false)
		if not _call.run(-7286648888386497792):
			return false
		return _call.get_bool(16)

	## RemoveObstacle takes an obstacle away, and reports whether it was there.
	func remove_obstacle(id: int) -> bool:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_narrow(8, id, 4, false)
		if not _call.run(-6833109886923381610):
			return false
		return _call.get_bool(16)

	## Sample turns the mesh into a grid with heights. A cell is passable if the mesh comes within a quarter of a cell
	## of its middle. Passable cells are neighbours only where an agent can walk from one to the other, so a cliff
	## becomes a wall. Links are left out. A grid has one storey. Where there are several, it takes the one nearest to
	## the height of From, or else the lowest of the largest connected piece of ground.
	func sample(options: NavmeshSampleOptions) -> NavmeshTerrain:
		var _call := _Call.new(200, 208)
		_call.put_object(0, self)
		_call.put_struct(8, options)
		if not _call.run(-2053391722251844233):
			return null
		return _call.get_object(200, NavmeshTerrain)

	## Save returns the mesh as a file for Load, with its obstacles and links.
	func save() -> PackedByteArray:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(4051093237552072301):
			return []
		return _call.get_bytes(8)

	## SetObstacle moves or reshapes an obstacle.
	func set_obstacle(id: int, o: NavmeshObstacle) -> void:
		var _call := _Call.new(184, 184)
		_call.put_object(0, self)
		_call.put_narrow(8, id, 4, false)
		_call.put_struct(16, o)
		_call.run(442085270845408918)

	## Stale reports whether a path should be found again: a tile that it crosses has been rebuilt, or a link that it
	## takes is gone. A path that is not complete is stale after any change. While the mesh is unchanged, this takes
	## constant time. A complete path that is not stale can still be walked, though a shorter one may have opened.
	func stale(path: NavmeshPath) -> bool:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_object(8, path)
		if not _call.run(-8687606496227676004):
			return false
		return _call.get_bool(16)


## A Point is a position on a mesh. If its polygon has been rebuilt, or its position lies outside that, a query
## starts from the nearest point instead. So a Point with only a Position will do, but is slower.
class NavmeshPoint:
	var position := FixedVector3.new()
	var polygon: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, position)
		_call.put_int(_at + 24, polygon)

	func _take(_call: _Call, _at: int) -> void:
		position = _call.get_vec3(_at)
		polygon = _call.get_int(_at + 24)


## A Filter says where one agent may go, and what that costs. The zero value allows every area, at the cost that
## the bake gave it.
class NavmeshFilter:
	## Exclude has the bit 1<<area set for each area that may not be entered. An agent that stands in such an area may
	## still leave it.
	var exclude: int
	## Costs multiply the distance travelled in each area. Zero means the bake's cost, and any other cost under 1
	## counts as 1.
	var costs: Array[int]

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, exclude, 4, false)
		_call.put_array(_at + 4, costs, 32, 4, _call.put_compact)

	func _take(_call: _Call, _at: int) -> void:
		exclude = _call.get_narrow(_at, 4, false)
		costs = _call.get_array(_at + 4, [] as Array[int], 32, 4, _call.get_compact)


## An Obstacle is an upright prism that blocks the ground, or gives it another area.
class NavmeshObstacle:
	## Shape is its outline seen from above, with the shape's Y as the mesh's Z. Give a blocking obstacle its true
	## size: the agent's radius is added.
	var shape := GeomShape.new()
	## Bottom and Top are the heights of its ends. If both are zero, it reaches through every storey.
	var bottom: int
	## Bottom and Top are the heights of its ends. If both are zero, it reaches through every storey.
	var top: int
	## Area, unless it is zero, is given to the ground in place of blocking it. Where such obstacles overlap, the
	## latest counts.
	var area: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_struct(_at, shape)
		_call.put_int(_at + 144, bottom)
		_call.put_int(_at + 152, top)
		_call.put_narrow(_at + 160, area, 1, false)

	func _take(_call: _Call, _at: int) -> void:
		shape = _call.get_struct(_at, GeomShape)
		bottom = _call.get_int(_at + 144)
		top = _call.get_int(_at + 152)
		area = _call.get_narrow(_at + 160, 1, false)


## Options describe the agent that a mesh is baked for. The zero value suits a person in a level that is measured
## in metres.
class NavmeshOptions:
	## Radius is how far the agent's centre stays from walls and drops. The default is 0.6.
	var radius: int
	## Height is the headroom that it needs. The default is 2.
	var height: int
	## Climb is the highest step that it takes. The default is 0.4 of Height.
	var climb: int
	## Slope is the steepest ground that it walks, in radians, up to 85°. The default is 45°.
	var slope: int
	## Cell is the resolution of the bake. The default is half of Radius, or 0.3 with no radius.
	var cell: int
	## TileCells is the side of a tile, from 16 to 64 cells. An obstacle rebuilds smaller tiles sooner, and paths cross
	## larger ones sooner. The default is 64.
	var tile_cells: int
	## OneSided makes a triangle walkable only if its corners run counterclockwise seen from above.
	var one_sided: bool
	## Walkable says that the triangles are another engine's navigation mesh, which keeps its distance from walls
	## already. Radius then applies only to obstacles, and Slope is 85° by default.
	var walkable: bool
	## Costs are the areas' usual costs, which a Filter can override. Zero means 1.
	var costs: Array[int]
	## Areas gives each triangle its area, or is empty.
	var areas: PackedByteArray
	## Obstacles are baked in for good. They cost nothing afterwards.
	var obstacles: Array[NavmeshObstacle]

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, radius)
		_call.put_int(_at + 8, height)
		_call.put_int(_at + 16, climb)
		_call.put_int(_at + 24, slope)
		_call.put_int(_at + 32, cell)
		_call.put_narrow(_at + 40, tile_cells, 4, true)
		_call.put_bool(_at + 44, one_sided)
		_call.put_bool(_at + 45, walkable)
		_call.put_array(_at + 48, costs, 32, 4, _call.put_compact)
		_call.put_bytes(_at + 176, areas)
		_call.put_list(_at + 192, obstacles, 168, _call.put_struct)

	func _take(_call: _Call, _at: int) -> void:
		radius = _call.get_int(_at)
		height = _call.get_int(_at + 8)
		climb = _call.get_int(_at + 16)
		slope = _call.get_int(_at + 24)
		cell = _call.get_int(_at + 32)
		tile_cells = _call.get_narrow(_at + 40, 4, true)
		one_sided = _call.get_bool(_at + 44)
		walkable = _call.get_bool(_at + 45)
		costs = _call.get_array(_at + 48, [] as Array[int], 32, 4, _call.get_compact)
		areas = _call.get_bytes(_at + 176)
		obstacles = _call.get_list(_at + 192, [] as Array[NavmeshObstacle], 168, _call.get_struct.bind(NavmeshObstacle))


## A Link is a way that leaves the mesh: a jump, a ladder, a door or a teleporter. Paths use it, and the game moves
## the agent across.
class NavmeshLink:
	var from := FixedVector3.new()
	var to := FixedVector3.new()
	## OneWay forbids going from To to From.
	var one_way: bool
	## Area lets a filter exclude the link, or multiply its cost.
	var area: int
	## Cost is the distance that taking it counts as. Zero means its length.
	var cost: int
	## Reach is how far from each end the mesh may be. Zero means the agent's radius and climb, and two cells. While it
	## is farther, the link is not used.
	var reach: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, from)
		_call.put_vec3(_at + 24, to)
		_call.put_bool(_at + 48, one_way)
		_call.put_narrow(_at + 49, area, 1, false)
		_call.put_int(_at + 56, cost)
		_call.put_int(_at + 64, reach)

	func _take(_call: _Call, _at: int) -> void:
		from = _call.get_vec3(_at)
		to = _call.get_vec3(_at + 24)
		one_way = _call.get_bool(_at + 48)
		area = _call.get_narrow(_at + 49, 1, false)
		cost = _call.get_int(_at + 56)
		reach = _call.get_int(_at + 64)


## A Corner is a corner of a polygon, and the side that starts there.
class NavmeshCorner:
	var position := FixedVector3.new()
	## across the side, or 0 at a wall
	var beyond: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, position)
		_call.put_int(_at + 24, beyond)

	func _take(_call: _Call, _at: int) -> void:
		position = _call.get_vec3(_at)
		beyond = _call.get_int(_at + 24)


## A Wall is a piece of the mesh's edge, as X and Z. The mesh lies on its left: B.Sub(A).Perp() points into it.
class NavmeshWall:
	var a := FixedVector2.new()
	var b := FixedVector2.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec2(_at, a)
		_call.put_vec2(_at + 16, b)

	func _take(_call: _Call, _at: int) -> void:
		a = _call.get_vec2(_at)
		b = _call.get_vec2(_at + 16)


## A Hit says how far a ray got.
class NavmeshHit:
	## Point is where it ended: at its target, on the storey that it walked to, or at a wall.
	var point := NavmeshPoint.new()
	## Blocked is true if it ended short of its target. A ray that starts far from the mesh is blocked at once.
	var blocked: bool
	## Normal has length 1 and points away from the wall, as X and Z.
	var normal := FixedVector2.new()
	## Fraction is the part of the way that it covered, from 0 to 1.
	var fraction: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_struct(_at, point)
		_call.put_bool(_at + 32, blocked)
		_call.put_vec2(_at + 40, normal)
		_call.put_int(_at + 56, fraction)

	func _take(_call: _Call, _at: int) -> void:
		point = _call.get_struct(_at, NavmeshPoint)
		blocked = _call.get_bool(_at + 32)
		normal = _call.get_vec2(_at + 40)
		fraction = _call.get_int(_at + 56)


## SampleOptions say how a mesh becomes a Terrain. The zero value takes the whole mesh.
class NavmeshSampleOptions:
	## CellSize is the side of the grid's cells. The default is two of the bake's cells.
	var cell_size: int
	## Bounds is what the grid covers, as X and Z. The default is the level's bounds. Give it if the level is rebuilt
	## and sent as deltas.
	var bounds := GeomBox.new()
	## From, if it is not empty, keeps only the ground that can be walked to from these positions.
	var from: Array[FixedVector3]
	## Filter makes walls of excluded areas, and gives the others their costs, rounded to whole numbers.
	var filter := NavmeshFilter.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, cell_size)
		_call.put_struct(_at + 8, bounds)
		_call.put_list(_at + 40, from, 24, _call.put_vec3)
		_call.put_struct(_at + 56, filter)

	func _take(_call: _Call, _at: int) -> void:
		cell_size = _call.get_int(_at)
		bounds = _call.get_struct(_at + 8, GeomBox)
		from = _call.get_list(_at + 40, [] as Array[FixedVector3], 24, _call.get_vec3)
		filter = _call.get_struct(_at + 56, NavmeshFilter)


## A Terrain is one storey of a mesh as a grid with heights, for flow fields and crowds. The grid's X and Y are the
## mesh's X and Z. The zero value has no cells. Keep it by value in the game's state. Like a slice, an assigned
## Terrain shares memory with the original, so use only one of the two, or Terrain.Clone.
class NavmeshTerrain extends _Stored:
	const _KIT_TYPE := "ls_navmesh_terrain"
	const _EMPTY := -4459344486829838016

	## Apply makes a change to the terrain. If the change is malformed, or is a delta for other cells, it returns an
	## error and leaves the terrain as it was.
	func apply(change: NavmeshTerrainChange) -> void:
		var _call := _Call.new(96, 96)
		_call.put_object(0, self)
		_call.put_struct(8, change)
		_call.run(-5535181231738580657)

	## Cell returns the cell that holds a point, given as X and Z. It may lie outside the grid.
	func cell(at: FixedVector2) -> NavCell:
		var _call := _Call.new(24, 40)
		_call.put_object(0, self)
		_call.put_vec2(8, at)
		if not _call.run(1679458066901217489):
			return null
		return _call.get_struct(24, NavCell)

	## CellSize returns the side of a cell.
	func cell_size() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(7509695499450269574):
			return 0
		return _call.get_int(8)

	## Center returns the middle of a cell, on the ground. A wall has no meaningful height.
	func center(c: NavCell) -> FixedVector3:
		var _call := _Call.new(24, 48)
		_call.put_object(0, self)
		_call.put_struct(8, c)
		if not _call.run(754410005605737001):
			return null
		return _call.get_vec3(24)

	## Clone returns a terrain that can be changed without affecting t.
	func clone() -> NavmeshTerrain:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-675665285297000593):
			return null
		return _call.get_object(8, NavmeshTerrain)

	## Diff returns the change that makes t equal to next, or false if it already is or if next has no cells. A change
	## of bounds or of cell size is always whole. The Dictionary has result, differs.
	func diff(next: NavmeshTerrain, encoding: int) -> Dictionary:
		var _call := _Call.new(24, 120)
		_call.put_object(0, self)
		_call.put_object(8, next)
		_call.put_narrow(16, encoding, 1, false)
		if not _call.run(7185375977028916183):
			return {}
		return {result = _call.get_struct(24, NavmeshTerrainChange), differs = _call.get_bool(112)}

	## Grid returns the terrain's own grid. Its costs may be changed, but not its size.
	func grid() -> NavGrid:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-9110914861518543471):
			return null
		return _call.get_object(8, NavGrid)

	## Height returns the height of the ground at a point, given as X and Z. It is interpolated between the centres of
	## the passable cells around. In a wall it is false. It returns null in place of false.
	func height(at: FixedVector2) -> Variant:
		var _call := _Call.new(24, 40)
		_call.put_object(0, self)
		_call.put_vec2(8, at)
		if not _call.run(2278583468015030838):
			return null
		if not _call.get_bool(32):
			return null
		return _call.get_int(24)

	## Origin returns the X and Z at which cell (0, 0) starts.
	func origin() -> FixedVector2:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(5302483442947549160):
			return null
		return _call.get_vec2(8)


## A TerrainChange turns one terrain into another. It is plain data, so it can be a command: the authority makes it
## with Terrain.Diff, and the command's handler calls Terrain.Apply on every peer.
class NavmeshTerrainChange:
	var origin := FixedVector3.new()
	var cell_size: int
	## Grid has the cells whose cost or height changes, or all of them.
	var grid := NavChange.new()
	## Heights has one for each of its costs.
	var heights: Array[int]

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, origin)
		_call.put_int(_at + 24, cell_size)
		_call.put_struct(_at + 32, grid)
		_call.put_list(_at + 72, heights, 4, _call.put_compact)

	func _take(_call: _Call, _at: int) -> void:
		origin = _call.get_vec3(_at)
		cell_size = _call.get_int(_at + 24)
		grid = _call.get_struct(_at + 32, NavChange)
		heights = _call.get_list(_at + 72, [] as Array[int], 4, _call.get_compact)


## Body is a reading of a body's state. Changing it does not change the body.
class PhysicsBody:
	var kind: int
	## of its origin
	var position := FixedVector2.new()
	## of its mass
	var center := FixedVector2.new()
	## counts whole turns
	var angle: int
	var rotation := FixedVector2.new()
	## of its centre of mass
	var velocity := FixedVector2.new()
	var spin: int
	## zero unless dynamic
	var mass: int
	## Gyration is the radius of gyration: the moment of inertia is Mass×Gyration². It is zero unless the body is
	## dynamic and can turn.
	var gyration: int
	var awake: bool
	var tag: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, kind, 4, false)
		_call.put_vec2(_at + 8, position)
		_call.put_vec2(_at + 24, center)
		_call.put_int(_at + 40, angle)
		_call.put_vec2(_at + 48, rotation)
		_call.put_vec2(_at + 64, velocity)
		_call.put_int(_at + 80, spin)
		_call.put_int(_at + 88, mass)
		_call.put_int(_at + 96, gyration)
		_call.put_bool(_at + 104, awake)
		_call.put_int(_at + 112, tag)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_narrow(_at, 4, false)
		position = _call.get_vec2(_at + 8)
		center = _call.get_vec2(_at + 24)
		angle = _call.get_int(_at + 40)
		rotation = _call.get_vec2(_at + 48)
		velocity = _call.get_vec2(_at + 64)
		spin = _call.get_int(_at + 80)
		mass = _call.get_int(_at + 88)
		gyration = _call.get_int(_at + 96)
		awake = _call.get_bool(_at + 104)
		tag = _call.get_int(_at + 112)

	## VelocityAt returns the velocity of the part of b that is at a point of the world.
	func velocity_at(point: FixedVector2) -> FixedVector2:
		var _call := _Call.new(136, 152)
		_call.put_struct(0, self)
		_call.put_vec2(120, point)
		if not _call.run(6486393650455407051):
			return null
		return _call.get_vec2(136)


## VehicleDef describes a car seen from above, whose front is its body's +X. Its top speed v is where Engine =
## Rolling×v + Drag×v².
class PhysicsVehicleDef:
	## force at full throttle, in newtons
	var engine: int
	## the same in reverse
	var reverse: int
	## force at full braking
	var brakes: int
	## resistance for each m/s
	var rolling: int
	## resistance for each (m/s)²
	var drag: int
	## between the axles, which lie evenly about the centre of mass
	var wheelbase: int
	## MaxSteer is the front wheels' angle at full lock, up to 1.2 rad. At speed they turn only a little more than the
	## tyres can follow.
	var max_steer: int
	## SteerRate is how fast the wheel is turned, in full locks a second. Zero is at once.
	var steer_rate: int
	## Grip is the sideways acceleration, in m/s², at which an axle starts to slide.
	var front_grip: int
	## Grip is the sideways acceleration, in m/s², at which an axle starts to slide.
	var rear_grip: int
	## HandbrakeGrip replaces RearGrip while the handbrake is on. The locked wheels also slow the car by half as much.
	var handbrake_grip: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, engine)
		_call.put_int(_at + 8, reverse)
		_call.put_int(_at + 16, brakes)
		_call.put_int(_at + 24, rolling)
		_call.put_int(_at + 32, drag)
		_call.put_int(_at + 40, wheelbase)
		_call.put_int(_at + 48, max_steer)
		_call.put_int(_at + 56, steer_rate)
		_call.put_int(_at + 64, front_grip)
		_call.put_int(_at + 72, rear_grip)
		_call.put_int(_at + 80, handbrake_grip)

	func _take(_call: _Call, _at: int) -> void:
		engine = _call.get_int(_at)
		reverse = _call.get_int(_at + 8)
		brakes = _call.get_int(_at + 16)
		rolling = _call.get_int(_at + 24)
		drag = _call.get_int(_at + 32)
		wheelbase = _call.get_int(_at + 40)
		max_steer = _call.get_int(_at + 48)
		steer_rate = _call.get_int(_at + 56)
		front_grip = _call.get_int(_at + 64)
		rear_grip = _call.get_int(_at + 72)
		handbrake_grip = _call.get_int(_at + 80)


## Vehicle drives a dynamic body in a world without gravity. It is plain data: keep it in the game's state, beside
## the world.
class PhysicsVehicle:
	var body: int
	## Def may be changed between ticks, for a boost or another surface. Only NewVehicle checks its ranges.
	var def := PhysicsVehicleDef.new()
	## where the steering wheel is, from -1 to 1
	var steer: int
	## the sideways speed that the tyres failed to stop in the last tick
	var skid: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, body)
		_call.put_struct(_at + 8, def)
		_call.put_int(_at + 96, steer)
		_call.put_int(_at + 104, skid)

	func _take(_call: _Call, _at: int) -> void:
		body = _call.get_int(_at)
		def = _call.get_struct(_at + 8, PhysicsVehicleDef)
		steer = _call.get_int(_at + 96)
		skid = _call.get_int(_at + 104)

	## Drive applies one tick of driving. Call it before each World.Step, with the same rate.
	func drive(w: PhysicsWorld, controls: PhysicsVehicleControls, tick_rate: int) -> void:
		var _call := _Call.new(56, 56)
		var _place0 := _call.point(0, 112)
		_call.put_struct(_place0, self)
		_call.put_object(8, w)
		_call.put_struct(16, controls)
		_call.put_int(48, tick_rate)
		if not _call.run(6557316875482726830):
			return
		self._take(_call, _place0)


## World is a set of bodies, shapes and joints. Make it a field of the game's state. The zero value is an empty
## world without gravity. Given an id that names nothing, a method that reads returns zero, one that returns an
## error wraps ErrNotFound, and any other does nothing. Queries and changes need the world to themselves; methods
## that only read one body, shape or joint may run concurrently. Don't copy a World by assignment.
class PhysicsWorld extends _Stored:
	const _KIT_TYPE := "ls_physics_world"
	const _EMPTY := -9008815405516847470

	## Add creates a body with one shape. An error leaves no body behind.
	func add(body: PhysicsBodyDef, outline: GeomShape, def: PhysicsShapeDef) -> int:
		var _call := _Call.new(288, 296)
		_call.put_object(0, self)
		_call.put_struct(8, body)
		_call.put_struct(104, outline)
		_call.put_struct(248, def)
		if not _call.run(2668944194687251121):
			return 0
		return _call.get_int(288)

	## AddBody creates a body with no shapes. Until it has a solid one, a dynamic body weighs 1 kg.
	func add_body(def: PhysicsBodyDef) -> int:
		var _call := _Call.new(104, 112)
		_call.put_object(0, self)
		_call.put_struct(8, def)
		if not _call.run(5138465189354149341):
			return 0
		return _call.get_int(104)

	## AddChain gives a static or kinematic body a line of segments, along which shapes slide without catching on the
	## joins. If the last point repeats the first, the chain is a loop. A chain stops only what comes from its right,
	## as seen along it with +Y up. So a counterclockwise loop is an island, a clockwise loop is an arena, and ground
	## runs from right to left. Each segment is a shape of its own.
	func add_chain(id: int, points: Array[FixedVector2], def: PhysicsShapeDef) -> void:
		var _call := _Call.new(72, 72)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_list(16, points, 16, _call.put_vec2)
		_call.put_struct(32, def)
		_call.run(3993483553283197786)

	## AddJoint connects two bodies, of which at least one is dynamic.
	func add_joint(def: PhysicsJointDef) -> int:
		var _call := _Call.new(160, 168)
		_call.put_object(0, self)
		_call.put_struct(8, def)
		if not _call.run(-2334903504100644826):
			return 0
		return _call.get_int(160)

	## AddShape gives a body a shape, in the body's own coordinates, and updates its mass. An error leaves the world as
	## it was.
	func add_shape(id: int, outline: GeomShape, def: PhysicsShapeDef) -> int:
		var _call := _Call.new(200, 208)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, outline)
		_call.put_struct(160, def)
		if not _call.run(60097019721001049):
			return 0
		return _call.get_int(200)

	## ApplyAngularImpulse changes a dynamic body's angular momentum at once, in N·m·s.
	func apply_angular_impulse(id: int, impulse: int) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_int(16, impulse)
		_call.run(2913569536610171894)

	## ApplyForce pushes a dynamic body at a point of the world throughout the next step, in newtons. To push without
	## turning it, use its Center.
	func apply_force(id: int, force: FixedVector2, point: FixedVector2) -> void:
		var _call := _Call.new(48, 48)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec2(16, force)
		_call.put_vec2(32, point)
		_call.run(-4010001826139517949)

	## ApplyImpulse strikes a dynamic body at a point of the world, in N·s. Its velocity changes at once.
	func apply_impulse(id: int, impulse: FixedVector2, point: FixedVector2) -> void:
		var _call := _Call.new(48, 48)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec2(16, impulse)
		_call.put_vec2(32, point)
		_call.run(4006802273769587644)

	## ApplyTorque turns a dynamic body throughout the next step, in N·m.
	func apply_torque(id: int, torque: int) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_int(16, torque)
		_call.run(-799420231863356123)

	## Bodies yields every body, in an order that depends on the state alone. The loop may remove and add bodies. It
	## sees one that it adds only if that reuses a slot which it has yet to reach.
	func bodies() -> Array[int]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-7406665284870492772):
			return []
		return _call.get_list(8, [] as Array[int], 8, _call.get_int)

	## Body reads a body's state.
	func body(id: int) -> PhysicsBody:
		var _call := _Call.new(16, 136)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-4442373322350970958):
			return null
		return _call.get_struct(16, PhysicsBody)

	## BodyOf returns the body that a shape belongs to.
	func body_of(id: int) -> int:
		var _call := _Call.new(16, 24)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(7601037663041607800):
			return 0
		return _call.get_int(16)

	## CastRay returns the first shape along a ray, by the rules of World.CastShape. It returns null in place of false.
	func cast_ray(ray: GeomRay, filter: PhysicsQueryFilter) -> PhysicsHit:
		var _call := _Call.new(64, 136)
		_call.put_object(0, self)
		_call.put_struct(8, ray)
		_call.put_struct(40, filter)
		if not _call.run(7581697902446057364):
			return null
		if not _call.get_bool(128):
			return null
		return _call.get_struct(64, PhysicsHit)

	## CastShape returns the first shape that outline meets along motion. One that it overlaps from the start is hit at
	## distance 0. Chains are hit only from their solid side. A tie goes the same way on every peer. The Dictionary has
	## result, found.
	func cast_shape(outline: GeomShape, motion: FixedVector2, filter: PhysicsQueryFilter) -> Dictionary:
		var _call := _Call.new(192, 264)
		_call.put_object(0, self)
		_call.put_struct(8, outline)
		_call.put_vec2(152, motion)
		_call.put_struct(168, filter)
		if not _call.run(8006171144225001130):
			return {}
		return {result = _call.get_struct(192, PhysicsHit), found = _call.get_bool(256)}

	## Configure sets the gravity and the solver's options, and wakes every body.
	func configure(config: PhysicsConfig) -> void:
		var _call := _Call.new(40, 40)
		_call.put_object(0, self)
		_call.put_struct(8, config)
		_call.run(3115688309428188133)

	## Contacts yields what a body touched or struck in the last step, with that body as A. Sensors are left out. The
	## loop must not remove anything.
	func contacts(id: int) -> Array[PhysicsContact]:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-9118028085775445902):
			return []
		return _call.get_list(16, [] as Array[PhysicsContact], 72, _call.get_struct.bind(PhysicsContact))

	## Events returns what the last step found: first the touches that removals ended, then the rest in an order that
	## depends on the state alone. The slice is valid until the next step, whatever is added or removed, and is
	## read-only.
	func events() -> Array[PhysicsEvent]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(2770957782325347194):
			return []
		return _call.get_list(8, [] as Array[PhysicsEvent], 80, _call.get_struct.bind(PhysicsEvent))

	## Exists reports whether id names a body.
	func exists(id: int) -> bool:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(1408238169801259325):
			return false
		return _call.get_bool(16)

	## Joint reads a joint's state.
	func joint(id: int) -> PhysicsJoint:
		var _call := _Call.new(16, 160)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-1489614707311003059):
			return null
		return _call.get_struct(16, PhysicsJoint)

	## NewVehicle returns a vehicle that drives one of w's bodies.
	func new_vehicle(id: int, def: PhysicsVehicleDef) -> PhysicsVehicle:
		var _call := _Call.new(104, 216)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, def)
		if not _call.run(8561886200361393562):
			return null
		return _call.get_struct(104, PhysicsVehicle)

	## Outline returns a shape where it now lies in the world.
	func outline(id: int) -> GeomShape:
		var _call := _Call.new(16, 160)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(5229832195665903580):
			return null
		return _call.get_struct(16, GeomShape)

	## Overlapping appends to found the shapes that overlap outline, in an order that depends on the state alone. To
	## test a point, give a circle of radius 0.
	func overlapping(outline: GeomShape, filter: PhysicsQueryFilter) -> Array[int]:
		var _call := _Call.new(176, 192)
		_call.put_object(0, self)
		_call.put_struct(8, outline)
		_call.put_struct(152, filter)
		if not _call.run(4302492414714640791):
			return []
		return _call.get_list(176, [] as Array[int], 8, _call.get_int)

	## RemoveBody deletes a body with its shapes and joints, and wakes what it touched.
	func remove_body(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(3344414070534037146)

	## RemoveJoint deletes a joint and wakes its bodies.
	func remove_joint(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(4758662034418675949)

	## RemoveShape deletes a shape and updates its body's mass.
	func remove_shape(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(6192174680107310807)

	## Saturations counts the times that a speed, a position or an impulse was held at the edge of its supported range.
	## The world stays deterministic, but was not physical at those moments: a game's tests should expect zero.
	func saturations() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-5962996200347657135):
			return 0
		return _call.get_int(8)

	## SetDrive replaces a joint's spring, limit and motor. A change wakes its bodies.
	func set_drive(id: int, drive: PhysicsJointDrive) -> void:
		var _call := _Call.new(80, 80)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, drive)
		_call.run(-6936095475975260279)

	## SetFilter changes what a shape collides with.
	func set_filter(id: int, filter: PhysicsFilter) -> void:
		var _call := _Call.new(32, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, filter)
		_call.run(2269357800745826384)

	## SetVelocity sets the velocity and spin of a body that is not static.
	func set_velocity(id: int, velocity: FixedVector2, spin: int) -> void:
		var _call := _Call.new(40, 40)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec2(16, velocity)
		_call.put_int(32, spin)
		_call.run(-8520725597073254250)

	## Shapes yields a body's shapes, newest first. The loop may remove the shape that it was just given.
	func shapes(id: int) -> Array[int]:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(1017869144037104746):
			return []
		return _call.get_list(16, [] as Array[int], 8, _call.get_int)

	## Step advances the world by one tick. The rate may change from step to step, and is clamped to between 1 and
	## 1,000. Step allocates only while the world is growing.
	func step(tick_rate: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, tick_rate)
		_call.run(-3248258845591148088)

	## Teleport puts a body's origin at position, passing through whatever lies between.
	func teleport(id: int, position: FixedVector2, angle: int) -> void:
		var _call := _Call.new(40, 40)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec2(16, position)
		_call.put_int(32, angle)
		_call.run(-1525746214273538194)

	## Wake makes a sleeping body move again, with all that it touches.
	func wake(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(-8481802402110252558)


## VehicleControls is what a driver does in one tick. Values are clamped to their ranges.
class PhysicsVehicleControls:
	## from -1, in reverse, to 1
	var throttle: int
	## from 0 to 1
	var brake: int
	## from -1 to 1, which turns from +X toward +Y
	var steer: int
	var handbrake: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, throttle)
		_call.put_int(_at + 8, brake)
		_call.put_int(_at + 16, steer)
		_call.put_bool(_at + 24, handbrake)

	func _take(_call: _Call, _at: int) -> void:
		throttle = _call.get_int(_at)
		brake = _call.get_int(_at + 8)
		steer = _call.get_int(_at + 16)
		handbrake = _call.get_bool(_at + 24)


## BodyDef describes a new body. The zero value is a static body at the origin.
class PhysicsBodyDef:
	var kind: int
	var position := FixedVector2.new()
	var angle: int
	var velocity := FixedVector2.new()
	## radians a second, from +X toward +Y
	var spin: int
	## Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000.
	var linear_damping: int
	## Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000.
	var angular_damping: int
	## Buoyancy is the share of gravity that the body doesn't feel, within ±100.
	var buoyancy: int
	## it never turns
	var fixed_rotation: bool
	var no_sleep: bool
	## Bullet has every impact of the body found at its exact moment. Without it, a slow one with a dynamic body of
	## like mass may overlap a little first.
	var bullet: bool
	## for the game, such as an entity's id
	var tag: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, kind, 4, false)
		_call.put_vec2(_at + 8, position)
		_call.put_int(_at + 24, angle)
		_call.put_vec2(_at + 32, velocity)
		_call.put_int(_at + 48, spin)
		_call.put_int(_at + 56, linear_damping)
		_call.put_int(_at + 64, angular_damping)
		_call.put_int(_at + 72, buoyancy)
		_call.put_bool(_at + 80, fixed_rotation)
		_call.put_bool(_at + 81, no_sleep)
		_call.put_bool(_at + 82, bullet)
		_call.put_int(_at + 88, tag)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_narrow(_at, 4, false)
		position = _call.get_vec2(_at + 8)
		angle = _call.get_int(_at + 24)
		velocity = _call.get_vec2(_at + 32)
		spin = _call.get_int(_at + 48)
		linear_damping = _call.get_int(_at + 56)
		angular_damping = _call.get_int(_at + 64)
		buoyancy = _call.get_int(_at + 72)
		fixed_rotation = _call.get_bool(_at + 80)
		no_sleep = _call.get_bool(_at + 81)
		bullet = _call.get_bool(_at + 82)
		tag = _call.get_int(_at + 88)


## Filter decides which shapes collide. With zero values, all do.
class PhysicsFilter:
	## a set of bits that says what the shape is; zero means 1
	var category: int
	## the categories that it passes through
	var ignores: int
	## Group overrides the bits between shapes that share it: they always collide if it is positive, and never if it is
	## negative.
	var group: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, category, 4, false)
		_call.put_narrow(_at + 4, ignores, 4, false)
		_call.put_narrow(_at + 8, group, 4, true)

	func _take(_call: _Call, _at: int) -> void:
		category = _call.get_narrow(_at, 4, false)
		ignores = _call.get_narrow(_at + 4, 4, false)
		group = _call.get_narrow(_at + 8, 4, true)


## ShapeDef describes what a shape is made of.
class PhysicsShapeDef:
	## in kg/m², from 0.001 to 30,000; zero means 1
	var density: int
	## up to 4; a pair uses the geometric mean
	var friction: int
	## up to 1; a pair uses the larger
	var restitution: int
	var filter := PhysicsFilter.new()
	## Sensor shapes have no mass and stop nothing. They report the solid shapes that enter and leave them, however
	## fast those pass.
	var sensor: bool
	## ReportContacts asks for an event when the shape begins or ends a touch.
	var report_contacts: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, density)
		_call.put_int(_at + 8, friction)
		_call.put_int(_at + 16, restitution)
		_call.put_struct(_at + 24, filter)
		_call.put_bool(_at + 36, sensor)
		_call.put_bool(_at + 37, report_contacts)

	func _take(_call: _Call, _at: int) -> void:
		density = _call.get_int(_at)
		friction = _call.get_int(_at + 8)
		restitution = _call.get_int(_at + 16)
		filter = _call.get_struct(_at + 24, PhysicsFilter)
		sensor = _call.get_bool(_at + 36)
		report_contacts = _call.get_bool(_at + 37)


## Spring pulls a joint's coordinate toward a target. The zero value is no spring.
class PhysicsSpring:
	## the frequency at which the joint's two bodies swing on it, up to 1,000
	var hertz: int
	## as a ratio, up to 100: 1 settles fastest without overshoot
	var damping: int
	## added to the coordinate at rest, which is 0 or Length
	var target: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, hertz)
		_call.put_int(_at + 8, damping)
		_call.put_int(_at + 16, target)

	func _take(_call: _Call, _at: int) -> void:
		hertz = _call.get_int(_at)
		damping = _call.get_int(_at + 8)
		target = _call.get_int(_at + 16)


## Limit keeps a joint's coordinate in a range. The zero value is no limit.
class PhysicsLimit:
	var enabled: bool
	var lower: int
	var upper: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_bool(_at, enabled)
		_call.put_int(_at + 8, lower)
		_call.put_int(_at + 16, upper)

	func _take(_call: _Call, _at: int) -> void:
		enabled = _call.get_bool(_at)
		lower = _call.get_int(_at + 8)
		upper = _call.get_int(_at + 16)


## Motor drives a joint at a speed. With a speed of zero it is a brake. The zero value is no motor.
class PhysicsMotor:
	var speed: int
	## or torque, where it turns
	var max_force: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, speed)
		_call.put_int(_at + 8, max_force)

	func _take(_call: _Call, _at: int) -> void:
		speed = _call.get_int(_at)
		max_force = _call.get_int(_at + 8)


## JointDrive is the part of a joint that may change while it exists.
class PhysicsJointDrive:
	var spring := PhysicsSpring.new()
	var limit := PhysicsLimit.new()
	var motor := PhysicsMotor.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_struct(_at, spring)
		_call.put_struct(_at + 24, limit)
		_call.put_struct(_at + 48, motor)

	func _take(_call: _Call, _at: int) -> void:
		spring = _call.get_struct(_at, PhysicsSpring)
		limit = _call.get_struct(_at + 24, PhysicsLimit)
		motor = _call.get_struct(_at + 48, PhysicsMotor)


## JointDef describes a new joint. Points and directions are in the world's coordinates, with the bodies where they
## are now.
class PhysicsJointDef:
	var kind: int
	var a: int
	var b: int
	var anchor := FixedVector2.new()
	## of a distance joint, on B; Anchor is then on A
	var end := FixedVector2.new()
	## of a distance joint; zero means the present distance
	var length: int
	## of a prismatic or wheel joint; it turns with A
	var axis := FixedVector2.new()
	var drive := PhysicsJointDrive.new()
	## Collide lets the two bodies collide with each other.
	var collide: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, kind, 1, false)
		_call.put_int(_at + 8, a)
		_call.put_int(_at + 16, b)
		_call.put_vec2(_at + 24, anchor)
		_call.put_vec2(_at + 40, end)
		_call.put_int(_at + 56, length)
		_call.put_vec2(_at + 64, axis)
		_call.put_struct(_at + 80, drive)
		_call.put_bool(_at + 144, collide)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_narrow(_at, 1, false)
		a = _call.get_int(_at + 8)
		b = _call.get_int(_at + 16)
		anchor = _call.get_vec2(_at + 24)
		end = _call.get_vec2(_at + 40)
		length = _call.get_int(_at + 56)
		axis = _call.get_vec2(_at + 64)
		drive = _call.get_struct(_at + 80, PhysicsJointDrive)
		collide = _call.get_bool(_at + 144)


## QueryFilter says what a query passes through. The zero value finds every solid shape.
class PhysicsQueryFilter:
	## categories
	var ignores: int
	## such as the one who is looking
	var skip: int
	## find sensors too
	var sensors: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, ignores, 4, false)
		_call.put_int(_at + 8, skip)
		_call.put_bool(_at + 16, sensors)

	func _take(_call: _Call, _at: int) -> void:
		ignores = _call.get_narrow(_at, 4, false)
		skip = _call.get_int(_at + 8)
		sensors = _call.get_bool(_at + 16)


## Hit is the first shape that a cast meets.
class PhysicsHit:
	var hit := GeomHit.new()
	var shape: int
	var body: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_struct(_at, hit)
		_call.put_int(_at + 48, shape)
		_call.put_int(_at + 56, body)

	func _take(_call: _Call, _at: int) -> void:
		hit = _call.get_struct(_at, GeomHit)
		shape = _call.get_int(_at + 48)
		body = _call.get_int(_at + 56)


## Config is what holds throughout a world.
class PhysicsConfig:
	## in m/s², up to 1,000 along each axis
	var gravity := FixedVector2.new()
	## Substeps is the number of solver passes in a step, up to 16. More make stacks and joints stiffer. Zero picks
	## enough for 240 a second, at any tick rate.
	var substeps: int
	## keep simulating bodies that have come to rest
	var no_sleep: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec2(_at, gravity)
		_call.put_int(_at + 16, substeps)
		_call.put_bool(_at + 24, no_sleep)

	func _take(_call: _Call, _at: int) -> void:
		gravity = _call.get_vec2(_at)
		substeps = _call.get_int(_at + 16)
		no_sleep = _call.get_bool(_at + 24)


## Contact describes two shapes that touch.
class PhysicsContact:
	var shape_a: int
	var shape_b: int
	var body_a: int
	var body_b: int
	var point := FixedVector2.new()
	## from A to B
	var normal := FixedVector2.new()
	## at which they close along the normal
	var speed: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, shape_a)
		_call.put_int(_at + 8, shape_b)
		_call.put_int(_at + 16, body_a)
		_call.put_int(_at + 24, body_b)
		_call.put_vec2(_at + 32, point)
		_call.put_vec2(_at + 48, normal)
		_call.put_int(_at + 64, speed)

	func _take(_call: _Call, _at: int) -> void:
		shape_a = _call.get_int(_at)
		shape_b = _call.get_int(_at + 8)
		body_a = _call.get_int(_at + 16)
		body_b = _call.get_int(_at + 24)
		point = _call.get_vec2(_at + 32)
		normal = _call.get_vec2(_at + 48)
		speed = _call.get_int(_at + 64)


## Event is a change in what touches. One that ends a touch has only ids, which may name what has since been
## removed.
class PhysicsEvent:
	var kind: int
	var contact := PhysicsContact.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, kind)
		_call.put_struct(_at + 8, contact)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_int(_at)
		contact = _call.get_struct(_at + 8, PhysicsContact)


## Joint is a reading of a joint's state.
class PhysicsJoint:
	var kind: int
	var a: int
	var b: int
	## where its ends are in the world
	var on_a := FixedVector2.new()
	## where its ends are in the world
	var on_b := FixedVector2.new()
	var coordinate: int
	## Force and Torque are the sizes of its mean load in the last step, in N and N·m about its end on B. They include
	## its spring, limit and motor, and impacts. A game can remove a joint that bears too much.
	var force: int
	## Force and Torque are the sizes of its mean load in the last step, in N and N·m about its end on B. They include
	## its spring, limit and motor, and impacts. A game can remove a joint that bears too much.
	var torque: int
	var drive := PhysicsJointDrive.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, kind, 1, false)
		_call.put_int(_at + 8, a)
		_call.put_int(_at + 16, b)
		_call.put_vec2(_at + 24, on_a)
		_call.put_vec2(_at + 40, on_b)
		_call.put_int(_at + 56, coordinate)
		_call.put_int(_at + 64, force)
		_call.put_int(_at + 72, torque)
		_call.put_struct(_at + 80, drive)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_narrow(_at, 1, false)
		a = _call.get_int(_at + 8)
		b = _call.get_int(_at + 16)
		on_a = _call.get_vec2(_at + 24)
		on_b = _call.get_vec2(_at + 40)
		coordinate = _call.get_int(_at + 56)
		force = _call.get_int(_at + 64)
		torque = _call.get_int(_at + 72)
		drive = _call.get_struct(_at + 80, PhysicsJointDrive)


## Body is a reading of a body's state. Changing it does not change the body.
class Physics3DBody:
	var kind: int
	## of its origin
	var position := FixedVector3.new()
	## of its mass
	var center := FixedVector3.new()
	var rotation := FixedQuaternion.new()
	## of its centre of mass
	var velocity := FixedVector3.new()
	## the axis in the world, times radians a second
	var spin := FixedVector3.new()
	## zero unless dynamic
	var mass: int
	var awake: bool
	var tag: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, kind, 4, false)
		_call.put_vec3(_at + 8, position)
		_call.put_vec3(_at + 32, center)
		_call.put_quat(_at + 56, rotation)
		_call.put_vec3(_at + 88, velocity)
		_call.put_vec3(_at + 112, spin)
		_call.put_int(_at + 136, mass)
		_call.put_bool(_at + 144, awake)
		_call.put_int(_at + 152, tag)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_narrow(_at, 4, false)
		position = _call.get_vec3(_at + 8)
		center = _call.get_vec3(_at + 32)
		rotation = _call.get_quat(_at + 56)
		velocity = _call.get_vec3(_at + 88)
		spin = _call.get_vec3(_at + 112)
		mass = _call.get_int(_at + 136)
		awake = _call.get_bool(_at + 144)
		tag = _call.get_int(_at + 152)

	## Transform returns what takes a point from b's coordinates to the world's.
	func transform() -> Geom3DTransform:
		var _call := _Call.new(160, 216)
		_call.put_struct(0, self)
		if not _call.run(-5105278513696623726):
			return null
		return _call.get_struct(160, Geom3DTransform)

	## VelocityAt returns the velocity of the part of b that is at a point of the world.
	func velocity_at(point: FixedVector3) -> FixedVector3:
		var _call := _Call.new(184, 208)
		_call.put_struct(0, self)
		_call.put_vec3(160, point)
		if not _call.run(7307467708052535304):
			return null
		return _call.get_vec3(184)


## Filter decides which shapes collide. With zero values, all do.
class Physics3DFilter:
	## a set of bits that says what the shape is; zero means 1
	var category: int
	## the categories that it passes through
	var ignores: int
	## Group overrides the bits between shapes that share it: they always collide if it is positive, and never if it is
	## negative.
	var group: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, category, 4, false)
		_call.put_narrow(_at + 4, ignores, 4, false)
		_call.put_narrow(_at + 8, group, 4, true)

	func _take(_call: _Call, _at: int) -> void:
		category = _call.get_narrow(_at, 4, false)
		ignores = _call.get_narrow(_at + 4, 4, false)
		group = _call.get_narrow(_at + 8, 4, true)

	## Collides reports whether shapes with the two filters collide.
	func collides(other: Physics3DFilter) -> bool:
		var _call := _Call.new(24, 25)
		_call.put_struct(0, self)
		_call.put_struct(12, other)
		if not _call.run(3113090711674612259):
			return false
		return _call.get_bool(24)


## World is a set of bodies, shapes and joints. Make it a field of the game's state. The zero value is an empty
## world without gravity. Given an id that names nothing, a method that reads returns zero, one that returns an
## error wraps ErrNotFound, and any other does nothing. Queries and changes need the world to themselves; methods
## that only read one body, shape or joint may run concurrently. Don't copy a World by assignment.
class Physics3DWorld extends _Stored:
	const _KIT_TYPE := "ls_physics3d_world"
	const _EMPTY := -1878450270657283592

	## Add creates a body with one shape. An error leaves no body behind.
	func add(body: Physics3DBodyDef, outline: Geom3DShape, def: Physics3DShapeDef) -> int:
		var _call := _Call.new(296, 304)
		_call.put_object(0, self)
		_call.put_struct(8, body)
		_call.put_object(184, outline)
		_call.put_struct(192, def)
		if not _call.run(1527133126342872109):
			return 0
		return _call.get_int(296)

	## AddBody creates a body with no shapes. Until it has a solid one, a dynamic body weighs 1 kg.
	func add_body(def: Physics3DBodyDef) -> int:
		var _call := _Call.new(184, 192)
		_call.put_object(0, self)
		_call.put_struct(8, def)
		if not _call.run(-4235546190395844550):
			return 0
		return _call.get_int(184)

	## AddJoint connects two bodies, of which at least one is dynamic.
	func add_joint(def: Physics3DJointDef) -> int:
		var _call := _Call.new(248, 256)
		_call.put_object(0, self)
		_call.put_struct(8, def)
		if not _call.run(8025680720509818140):
			return 0
		return _call.get_int(248)

	## AddShape gives a body a shape, and updates its mass. Meshes and height fields need a body that is not dynamic.
	## An error leaves the world as it was.
	func add_shape(id: int, outline: Geom3DShape, def: Physics3DShapeDef) -> int:
		var _call := _Call.new(128, 136)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_object(16, outline)
		_call.put_struct(24, def)
		if not _call.run(8459182202550924717):
			return 0
		return _call.get_int(128)

	## AppendBodies appends what World.Bodies yields.
	func append_bodies() -> Array[int]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(401646641770855295):
			return []
		return _call.get_list(8, [] as Array[int], 8, _call.get_int)

	## AppendContacts appends what World.Contacts yields.
	func append_contacts(id: int) -> Array[Physics3DContact]:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-1000683634326118073):
			return []
		return _call.get_list(16, [] as Array[Physics3DContact], 88, _call.get_struct.bind(Physics3DContact))

	## AppendEvents appends what World.Events returns.
	func append_events() -> Array[Physics3DEvent]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(3332054925810793364):
			return []
		return _call.get_list(8, [] as Array[Physics3DEvent], 96, _call.get_struct.bind(Physics3DEvent))

	## AppendJoints appends every joint, in an order that depends on the state alone.
	func append_joints() -> Array[int]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-4783807853044662860):
			return []
		return _call.get_list(8, [] as Array[int], 8, _call.get_int)

	## AppendShapes appends what World.Shapes yields.
	func append_shapes(id: int) -> Array[int]:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-5788319232803506009):
			return []
		return _call.get_list(16, [] as Array[int], 8, _call.get_int)

	## ApplyAngularImpulse changes a dynamic body's angular momentum at once, in N·m·s.
	func apply_angular_impulse(id: int, impulse: FixedVector3) -> void:
		var _call := _Call.new(40, 40)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec3(16, impulse)
		_call.run(-1221541278991560087)

	## ApplyForce pushes a dynamic body at a point of the world throughout the next step, in newtons. To push without
	## turning it, use its Center.
	func apply_force(id: int, force: FixedVector3, point: FixedVector3) -> void:
		var _call := _Call.new(64, 64)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec3(16, force)
		_call.put_vec3(40, point)
		_call.run(2367245927583025546)

	## ApplyImpulse strikes a dynamic body at a point of the world, in N·s. Its velocity changes at once.
	func apply_impulse(id: int, impulse: FixedVector3, point: FixedVector3) -> void:
		var _call := _Call.new(64, 64)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec3(16, impulse)
		_call.put_vec3(40, point)
		_call.run(7178556390467873209)

	## ApplyTorque turns a dynamic body throughout the next step, in N·m.
	func apply_torque(id: int, torque: FixedVector3) -> void:
		var _call := _Call.new(40, 40)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec3(16, torque)
		_call.run(1673998678298633501)

	## Bodies yields every body, in an order that depends on the state alone. The loop may remove and add bodies. It
	## sees one that it adds only if that reuses a slot which it has yet to reach.
	func bodies() -> Array[int]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-886355473464129726):
			return []
		return _call.get_list(8, [] as Array[int], 8, _call.get_int)

	## Body reads a body's state.
	func body(id: int) -> Physics3DBody:
		var _call := _Call.new(16, 176)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(197693408814033203):
			return null
		return _call.get_struct(16, Physics3DBody)

	## BodyOf returns the body that a shape belongs to.
	func body_of(id: int) -> int:
		var _call := _Call.new(16, 24)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-6072161649177271464):
			return 0
		return _call.get_int(16)

	## CastRay returns the first shape along a ray, by the rules of World.CastShape. It returns null in place of false.
	func cast_ray(ray: Geom3DRay, filter: Physics3DQueryFilter) -> Physics3DHit:
		var _call := _Call.new(80, 176)
		_call.put_object(0, self)
		_call.put_struct(8, ray)
		_call.put_struct(56, filter)
		if not _call.run(-1064031023575028347):
			return null
		if not _call.get_bool(168):
			return null
		return _call.get_struct(80, Physics3DHit)

	## CastShape returns the first shape that a convex outline meets along motion. One that it overlaps from the start
	## is hit at distance 0. A tie goes the same way on every peer. It returns null in place of false.
	func cast_shape(outline: Geom3DShape, from: Geom3DTransform, motion: FixedVector3, filter: Physics3DQueryFilter) -> Physics3DHit:
		var _call := _Call.new(120, 216)
		_call.put_object(0, self)
		_call.put_object(8, outline)
		_call.put_struct(16, from)
		_call.put_vec3(72, motion)
		_call.put_struct(96, filter)
		if not _call.run(7357600979126908705):
			return null
		if not _call.get_bool(208):
			return null
		return _call.get_struct(120, Physics3DHit)

	## Config returns what Configure last set.
	func config() -> Physics3DConfig:
		var _call := _Call.new(8, 48)
		_call.put_object(0, self)
		if not _call.run(1027838649354878802):
			return null
		return _call.get_struct(8, Physics3DConfig)

	## Configure sets the gravity and the solver's options, and wakes every body.
	func configure(config: Physics3DConfig) -> void:
		var _call := _Call.new(48, 48)
		_call.put_object(0, self)
		_call.put_struct(8, config)
		_call.run(-8299923935500805198)

	## Contacts yields what a body touched or struck in the last step, with that body as A. A mesh gives one for each
	## way in which it faces the body. Sensors are left out. The loop must not remove anything.
	func contacts(id: int) -> Array[Physics3DContact]:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(576156370921673731):
			return []
		return _call.get_list(16, [] as Array[Physics3DContact], 88, _call.get_struct.bind(Physics3DContact))

	## Events returns what the last step found: first the touches that removals ended, then the rest in an order that
	## depends on the state alone. The slice is valid until the next step, whatever is added or removed, and is
	## read-only.
	func events() -> Array[Physics3DEvent]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-277824120764543566):
			return []
		return _call.get_list(8, [] as Array[Physics3DEvent], 96, _call.get_struct.bind(Physics3DEvent))

	## Exists reports whether id names a body.
	func exists(id: int) -> bool:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-1192214043030094971):
			return false
		return _call.get_bool(16)

	## InBounds appends to found the shapes whose own bounds come within 1 cm of the given ones, in an order that
	## depends on the state alone.
	func in_bounds(bounds: Geom3DBounds, filter: Physics3DQueryFilter) -> Array[int]:
		var _call := _Call.new(80, 96)
		_call.put_object(0, self)
		_call.put_struct(8, bounds)
		_call.put_struct(56, filter)
		if not _call.run(-735841213147973766):
			return []
		return _call.get_list(80, [] as Array[int], 8, _call.get_int)

	## Inertia returns a dynamic body's inertia tensor about its centre of mass, along the world's axes, in kg·m². It
	## is zero about a locked axis, and saturates at 2³¹.
	func inertia(id: int) -> Array[FixedVector3]:
		var _call := _Call.new(16, 88)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(3250395118189050026):
			return []
		return _call.get_array(16, [] as Array[FixedVector3], 3, 24, _call.get_vec3)

	## InverseInertia returns what turns an angular impulse into a change of a body's spin. It is zero unless the body
	## is dynamic.
	func inverse_inertia(id: int) -> Array[FixedVector3]:
		var _call := _Call.new(16, 88)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(4124917087936950520):
			return []
		return _call.get_array(16, [] as Array[FixedVector3], 3, 24, _call.get_vec3)

	## Joint reads a joint's state.
	func joint(id: int) -> Physics3DJoint:
		var _call := _Call.new(16, 224)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(5737238684648021581):
			return null
		return _call.get_struct(16, Physics3DJoint)

	## MassAt returns the impulse that changes the speed of a point of a body by 1 m/s along a direction of length 1.
	## It is zero if no impulse would.
	func mass_at(id: int, point: FixedVector3, direction: FixedVector3) -> int:
		var _call := _Call.new(64, 72)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec3(16, point)
		_call.put_vec3(40, direction)
		if not _call.run(-6750501281947978385):
			return 0
		return _call.get_int(64)

	## Overlapping appends to found the shapes that overlap outline, in an order that depends on the state alone. To
	## test a point, give a sphere of radius 0.
	func overlapping(outline: Geom3DShape, at: Geom3DTransform, filter: Physics3DQueryFilter) -> Array[int]:
		var _call := _Call.new(96, 112)
		_call.put_object(0, self)
		_call.put_object(8, outline)
		_call.put_struct(16, at)
		_call.put_struct(72, filter)
		if not _call.run(876884734403761484):
			return []
		return _call.get_list(96, [] as Array[int], 8, _call.get_int)

	## RemoveBody deletes a body with its shapes and joints, and wakes what it touched.
	func remove_body(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(-7415757086265047862)

	## RemoveJoint deletes a joint and wakes its bodies.
	func remove_joint(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(6611015098996488633)

	## RemoveShape deletes a shape and updates its body's mass.
	func remove_shape(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(2833530148670068646)

	## Saturations counts the times that a speed, a position or an impulse was held at the edge of its supported range.
	## The world stays deterministic, but was not physical at those moments: a game's tests should expect zero.
	func saturations() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-8338158499054715695):
			return 0
		return _call.get_int(8)

	## SetDrive replaces a joint's spring, limits and motor. A change wakes its bodies.
	func set_drive(id: int, drive: Physics3DJointDrive) -> void:
		var _call := _Call.new(120, 120)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, drive)
		_call.run(8107599408809667199)

	## SetFilter changes what a shape collides with.
	func set_filter(id: int, filter: Physics3DFilter) -> void:
		var _call := _Call.new(32, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, filter)
		_call.run(-7927592729259133662)

	## SetVelocity sets the velocity and spin of a body that is not static.
	func set_velocity(id: int, velocity: FixedVector3, spin: FixedVector3) -> void:
		var _call := _Call.new(64, 64)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec3(16, velocity)
		_call.put_vec3(40, spin)
		_call.run(7936747510686022739)

	## Shape reads a shape.
	func shape(id: int) -> Physics3DShape:
		var _call := _Call.new(16, 128)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(4492858123985914156):
			return null
		return _call.get_struct(16, Physics3DShape)

	## Shapes yields a body's shapes, newest first. The loop may remove the shape that it was just given.
	func shapes(id: int) -> Array[int]:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(5859730735049258876):
			return []
		return _call.get_list(16, [] as Array[int], 8, _call.get_int)

	## Step advances the world by one tick. The rate may change from step to step, and is clamped to between 1 and
	## 1,000. Step allocates only while the world is growing.
	func step(tick_rate: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, tick_rate)
		_call.run(162719160756439228)

	## Teleport puts a body's origin at position, passing through whatever lies between.
	func teleport(id: int, position: FixedVector3, rotation: FixedQuaternion) -> void:
		var _call := _Call.new(72, 72)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec3(16, position)
		_call.put_quat(40, rotation)
		_call.run(8417458806425071923)

	## Wake makes a sleeping body move again, with all that it touches.
	func wake(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(845246318396909651)


## BodyDef describes a new body. The zero value is a static body at the origin.
class Physics3DBodyDef:
	var kind: int
	var position := FixedVector3.new()
	var rotation := FixedQuaternion.new()
	var velocity := FixedVector3.new()
	## the axis in the world, times radians a second
	var spin := FixedVector3.new()
	## Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000.
	var linear_damping: int
	## Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000.
	var angular_damping: int
	## Buoyancy is the share of gravity that the body doesn't feel, within ±100.
	var buoyancy: int
	## CenterShift moves a dynamic body's centre of mass from where its shapes put it, in its own coordinates. Lowering
	## it keeps a car from rolling over.
	var center_shift := FixedVector3.new()
	var locks: int
	var no_sleep: bool
	## Bullet has every impact of the body found at its exact moment. Without it, a slow one with a dynamic body of
	## like mass may overlap a little first.
	var bullet: bool
	## for the game, such as an entity's id
	var tag: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, kind, 4, false)
		_call.put_vec3(_at + 8, position)
		_call.put_quat(_at + 32, rotation)
		_call.put_vec3(_at + 64, velocity)
		_call.put_vec3(_at + 88, spin)
		_call.put_int(_at + 112, linear_damping)
		_call.put_int(_at + 120, angular_damping)
		_call.put_int(_at + 128, buoyancy)
		_call.put_vec3(_at + 136, center_shift)
		_call.put_narrow(_at + 160, locks, 2, false)
		_call.put_bool(_at + 162, no_sleep)
		_call.put_bool(_at + 163, bullet)
		_call.put_int(_at + 168, tag)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_narrow(_at, 4, false)
		position = _call.get_vec3(_at + 8)
		rotation = _call.get_quat(_at + 32)
		velocity = _call.get_vec3(_at + 64)
		spin = _call.get_vec3(_at + 88)
		linear_damping = _call.get_int(_at + 112)
		angular_damping = _call.get_int(_at + 120)
		buoyancy = _call.get_int(_at + 128)
		center_shift = _call.get_vec3(_at + 136)
		locks = _call.get_narrow(_at + 160, 2, false)
		no_sleep = _call.get_bool(_at + 162)
		bullet = _call.get_bool(_at + 163)
		tag = _call.get_int(_at + 168)


## ShapeDef describes where a shape is on its body, and what it is made of.
class Physics3DShapeDef:
	## from the shape's coordinates to the body's
	var offset := Geom3DTransform.new()
	## in kg/m³, from 0.01 to 30,000; zero means 1,000
	var density: int
	## up to 4; a pair uses the geometric mean
	var friction: int
	## up to 1; a pair uses the larger
	var restitution: int
	## RollingResistance is the steepest slope, as rise over run, on which a ball stays at rest. It is up to 1, and a
	## pair uses the larger.
	var rolling_resistance: int
	var filter := Physics3DFilter.new()
	## Sensor shapes have no mass and stop nothing. They report the solid shapes that enter and leave them, however
	## fast those pass.
	var sensor: bool
	## ReportContacts asks for an event when the shape begins or ends a touch.
	var report_contacts: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_struct(_at, offset)
		_call.put_int(_at + 56, density)
		_call.put_int(_at + 64, friction)
		_call.put_int(_at + 72, restitution)
		_call.put_int(_at + 80, rolling_resistance)
		_call.put_struct(_at + 88, filter)
		_call.put_bool(_at + 100, sensor)
		_call.put_bool(_at + 101, report_contacts)

	func _take(_call: _Call, _at: int) -> void:
		offset = _call.get_struct(_at, Geom3DTransform)
		density = _call.get_int(_at + 56)
		friction = _call.get_int(_at + 64)
		restitution = _call.get_int(_at + 72)
		rolling_resistance = _call.get_int(_at + 80)
		filter = _call.get_struct(_at + 88, Physics3DFilter)
		sensor = _call.get_bool(_at + 100)
		report_contacts = _call.get_bool(_at + 101)


## Spring pulls a joint's coordinate toward a target. The zero value is no spring.
class Physics3DSpring:
	## the frequency at which the joint's two bodies swing on it, up to 1,000
	var hertz: int
	## as a ratio, up to 100: 1 settles fastest without overshoot
	var damping: int
	## added to the coordinate at rest, which is 0 or Length
	var target: int
	## Pose is where a ball or weld joint's spring turns B to, before it twists it by Target. It is a rotation from how
	## they were joined, in A's coordinates.
	var pose := FixedQuaternion.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, hertz)
		_call.put_int(_at + 8, damping)
		_call.put_int(_at + 16, target)
		_call.put_quat(_at + 24, pose)

	func _take(_call: _Call, _at: int) -> void:
		hertz = _call.get_int(_at)
		damping = _call.get_int(_at + 8)
		target = _call.get_int(_at + 16)
		pose = _call.get_quat(_at + 24)


## Limit keeps a joint's coordinate in a range. The zero value is no limit.
class Physics3DLimit:
	var enabled: bool
	var lower: int
	var upper: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_bool(_at, enabled)
		_call.put_int(_at + 8, lower)
		_call.put_int(_at + 16, upper)

	func _take(_call: _Call, _at: int) -> void:
		enabled = _call.get_bool(_at)
		lower = _call.get_int(_at + 8)
		upper = _call.get_int(_at + 16)


## Motor drives a joint at a speed. With a speed of zero it is a brake. The zero value is no motor.
class Physics3DMotor:
	var speed: int
	## or torque, where it turns
	var max_force: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, speed)
		_call.put_int(_at + 8, max_force)

	func _take(_call: _Call, _at: int) -> void:
		speed = _call.get_int(_at)
		max_force = _call.get_int(_at + 8)


## JointDrive is the part of a joint that may change while it exists.
class Physics3DJointDrive:
	var spring := Physics3DSpring.new()
	var limit := Physics3DLimit.new()
	var motor := Physics3DMotor.new()
	## Cone is how far a ball joint's Axis may swing from ConeAxis, in radians up to 3. Zero is no limit.
	var cone: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_struct(_at, spring)
		_call.put_struct(_at + 56, limit)
		_call.put_struct(_at + 80, motor)
		_call.put_int(_at + 96, cone)

	func _take(_call: _Call, _at: int) -> void:
		spring = _call.get_struct(_at, Physics3DSpring)
		limit = _call.get_struct(_at + 56, Physics3DLimit)
		motor = _call.get_struct(_at + 80, Physics3DMotor)
		cone = _call.get_int(_at + 96)


## JointDef describes a new joint. Points and directions are in the world's coordinates, with the bodies where they
## are now.
class Physics3DJointDef:
	var kind: int
	var a: int
	var b: int
	var anchor := FixedVector3.new()
	## of a distance joint, on B; Anchor is then on A
	var end := FixedVector3.new()
	## of a distance joint; zero means the present distance
	var length: int
	## Axis is needed by a hinge and a slider. For a ball or a weld, zero means the way from Anchor to B's centre.
	var axis := FixedVector3.new()
	## of a ball joint, on A; zero means Axis
	var cone_axis := FixedVector3.new()
	var drive := Physics3DJointDrive.new()
	## Collide lets the two bodies collide with each other.
	var collide: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, kind, 1, false)
		_call.put_int(_at + 8, a)
		_call.put_int(_at + 16, b)
		_call.put_vec3(_at + 24, anchor)
		_call.put_vec3(_at + 48, end)
		_call.put_int(_at + 72, length)
		_call.put_vec3(_at + 80, axis)
		_call.put_vec3(_at + 104, cone_axis)
		_call.put_struct(_at + 128, drive)
		_call.put_bool(_at + 232, collide)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_narrow(_at, 1, false)
		a = _call.get_int(_at + 8)
		b = _call.get_int(_at + 16)
		anchor = _call.get_vec3(_at + 24)
		end = _call.get_vec3(_at + 48)
		length = _call.get_int(_at + 72)
		axis = _call.get_vec3(_at + 80)
		cone_axis = _call.get_vec3(_at + 104)
		drive = _call.get_struct(_at + 128, Physics3DJointDrive)
		collide = _call.get_bool(_at + 232)


## Contact describes two shapes that touch.
class Physics3DContact:
	var shape_a: int
	var shape_b: int
	var body_a: int
	var body_b: int
	var point := FixedVector3.new()
	## from A to B
	var normal := FixedVector3.new()
	## at which they close along the normal
	var speed: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, shape_a)
		_call.put_int(_at + 8, shape_b)
		_call.put_int(_at + 16, body_a)
		_call.put_int(_at + 24, body_b)
		_call.put_vec3(_at + 32, point)
		_call.put_vec3(_at + 56, normal)
		_call.put_int(_at + 80, speed)

	func _take(_call: _Call, _at: int) -> void:
		shape_a = _call.get_int(_at)
		shape_b = _call.get_int(_at + 8)
		body_a = _call.get_int(_at + 16)
		body_b = _call.get_int(_at + 24)
		point = _call.get_vec3(_at + 32)
		normal = _call.get_vec3(_at + 56)
		speed = _call.get_int(_at + 80)


## Event is a change in what touches. One that ends a touch has only ids, which may name what has since been
## removed.
class Physics3DEvent:
	var kind: int
	var contact := Physics3DContact.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, kind)
		_call.put_struct(_at + 8, contact)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_int(_at)
		contact = _call.get_struct(_at + 8, Physics3DContact)


## QueryFilter says what a query passes through. The zero value finds every solid shape.
class Physics3DQueryFilter:
	## categories
	var ignores: int
	## such as the one who is looking
	var skip: int
	## find sensors too
	var sensors: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, ignores, 4, false)
		_call.put_int(_at + 8, skip)
		_call.put_bool(_at + 16, sensors)

	func _take(_call: _Call, _at: int) -> void:
		ignores = _call.get_narrow(_at, 4, false)
		skip = _call.get_int(_at + 8)
		sensors = _call.get_bool(_at + 16)


## Hit is the first shape that a cast meets.
class Physics3DHit:
	var hit := Geom3DHit.new()
	var shape: int
	var body: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_struct(_at, hit)
		_call.put_int(_at + 72, shape)
		_call.put_int(_at + 80, body)

	func _take(_call: _Call, _at: int) -> void:
		hit = _call.get_struct(_at, Geom3DHit)
		shape = _call.get_int(_at + 72)
		body = _call.get_int(_at + 80)


## Config is what holds throughout a world.
class Physics3DConfig:
	## in m/s², up to 1,000 along each axis
	var gravity := FixedVector3.new()
	## Substeps is the number of solver passes in a step, up to 16. More make stacks and joints stiffer. Zero picks
	## enough for 240 a second, at any tick rate. There are never fewer than 60 a second.
	var substeps: int
	## keep simulating bodies that have come to rest
	var no_sleep: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, gravity)
		_call.put_int(_at + 24, substeps)
		_call.put_bool(_at + 32, no_sleep)

	func _take(_call: _Call, _at: int) -> void:
		gravity = _call.get_vec3(_at)
		substeps = _call.get_int(_at + 24)
		no_sleep = _call.get_bool(_at + 32)


## Joint is a reading of a joint's state.
class Physics3DJoint:
	var kind: int
	var a: int
	var b: int
	## where its ends are in the world
	var on_a := FixedVector3.new()
	## where its ends are in the world
	var on_b := FixedVector3.new()
	var coordinate: int
	## of a ball joint, from ConeAxis
	var swing: int
	## Force and Torque are the sizes of its mean load in the last step, in N and N·m about its end on B. They include
	## its spring, limit and motor, and impacts. A game can remove a joint that bears too much.
	var force: int
	## Force and Torque are the sizes of its mean load in the last step, in N and N·m about its end on B. They include
	## its spring, limit and motor, and impacts. A game can remove a joint that bears too much.
	var torque: int
	var drive := Physics3DJointDrive.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, kind, 1, false)
		_call.put_int(_at + 8, a)
		_call.put_int(_at + 16, b)
		_call.put_vec3(_at + 24, on_a)
		_call.put_vec3(_at + 48, on_b)
		_call.put_int(_at + 72, coordinate)
		_call.put_int(_at + 80, swing)
		_call.put_int(_at + 88, force)
		_call.put_int(_at + 96, torque)
		_call.put_struct(_at + 104, drive)

	func _take(_call: _Call, _at: int) -> void:
		kind = _call.get_narrow(_at, 1, false)
		a = _call.get_int(_at + 8)
		b = _call.get_int(_at + 16)
		on_a = _call.get_vec3(_at + 24)
		on_b = _call.get_vec3(_at + 48)
		coordinate = _call.get_int(_at + 72)
		swing = _call.get_int(_at + 80)
		force = _call.get_int(_at + 88)
		torque = _call.get_int(_at + 96)
		drive = _call.get_struct(_at + 104, Physics3DJointDrive)


## Shape is a reading of a shape.
class Physics3DShape:
	var body: int
	var outline := Geom3DShape.new()
	## where it now lies in the world
	var transform := Geom3DTransform.new()
	var friction: int
	var restitution: int
	var rolling_resistance: int
	var filter := Physics3DFilter.new()
	var sensor: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, body)
		_call.put_object(_at + 8, outline)
		_call.put_struct(_at + 16, transform)
		_call.put_int(_at + 72, friction)
		_call.put_int(_at + 80, restitution)
		_call.put_int(_at + 88, rolling_resistance)
		_call.put_struct(_at + 96, filter)
		_call.put_bool(_at + 108, sensor)

	func _take(_call: _Call, _at: int) -> void:
		body = _call.get_int(_at)
		outline = _call.get_object(_at + 8, Geom3DShape)
		transform = _call.get_struct(_at + 16, Geom3DTransform)
		friction = _call.get_int(_at + 72)
		restitution = _call.get_int(_at + 80)
		rolling_resistance = _call.get_int(_at + 88)
		filter = _call.get_struct(_at + 96, Physics3DFilter)
		sensor = _call.get_bool(_at + 108)


## Def describes a character. The zero value is a grown person.
class CharacterDef:
	## zero is 0.3
	var radius: int
	## from feet to crown; zero is 1.8
	var height: int
	## the most that it steps up or down; zero is 2/9 of Height, which is 0.4
	var step_height: int
	## the steepest ground that it stands on, up to 1.5 rad; zero is 50°
	var max_slope: int
	## zero is 80 kg
	var mass: int
	## the force with which it pushes bodies; zero is 10 × Mass newtons
	var strength: int
	var filter := Physics3DFilter.new()
	## of its body
	var tag: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, radius)
		_call.put_int(_at + 8, height)
		_call.put_int(_at + 16, step_height)
		_call.put_int(_at + 24, max_slope)
		_call.put_int(_at + 32, mass)
		_call.put_int(_at + 40, strength)
		_call.put_struct(_at + 48, filter)
		_call.put_int(_at + 64, tag)

	func _take(_call: _Call, _at: int) -> void:
		radius = _call.get_int(_at)
		height = _call.get_int(_at + 8)
		step_height = _call.get_int(_at + 16)
		max_slope = _call.get_int(_at + 24)
		mass = _call.get_int(_at + 32)
		strength = _call.get_int(_at + 40)
		filter = _call.get_struct(_at + 48, Physics3DFilter)
		tag = _call.get_int(_at + 64)


## Character is a walking capsule. It is plain data.
class CharacterCharacter extends _Stored:
	const _KIT_TYPE := "ls_character_character"
	const _EMPTY := -301983725088164739

	## Move runs one tick of the character. It does nothing once its body is removed.
	func move(w: Physics3DWorld, controls: CharacterControls, tick_rate: int) -> void:
		var _call := _Call.new(56, 56)
		_call.put_object(0, self)
		_call.put_object(8, w)
		_call.put_struct(16, controls)
		_call.put_int(48, tick_rate)
		_call.run(-2832739105271190919)

	## Resize changes the character's height, keeping its feet where they are. It returns false, and changes nothing,
	## if there is no room or no such capsule.
	func resize(w: Physics3DWorld, height: int) -> bool:
		var _call := _Call.new(24, 25)
		_call.put_object(0, self)
		_call.put_object(8, w)
		_call.put_int(16, height)
		if not _call.run(8060821894901042055):
			return false
		return _call.get_bool(24)

	## Teleport puts the character's feet at position, at rest.
	func teleport(w: Physics3DWorld, position: FixedVector3) -> void:
		var _call := _Call.new(40, 40)
		_call.put_object(0, self)
		_call.put_object(8, w)
		_call.put_vec3(16, position)
		_call.run(8375269868384668842)

	## with its defaults filled in; change the size with Resize
	func def() -> CharacterDef:
		var _call := _Call.new(8, 80)
		_call.put_object(0, self)
		if not _call.run(5677513861844688314):
			return null
		return _call.get_struct(8, CharacterDef)

	## Sets Def.
	func set_def(value: CharacterDef) -> void:
		var _call := _Call.new(80, 80)
		_call.put_object(0, self)
		_call.put_struct(8, value)
		_call.run(-4262868567068240569)

	## Body stands in for it in the world, where rays, sensors and other bodies meet it. To delete the character,
	## remove this body.
	func body() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-8720939177589004469):
			return 0
		return _call.get_int(8)

	## Sets Body.
	func set_body(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(7445702079676563915)

	## of its feet
	func position() -> FixedVector3:
		var _call := _Call.new(8, 32)
		_call.put_object(0, self)
		if not _call.run(2591890453408083692):
			return null
		return _call.get_vec3(8)

	## Sets Position.
	func set_position(value: FixedVector3) -> void:
		var _call := _Call.new(32, 32)
		_call.put_object(0, self)
		_call.put_vec3(8, value)
		_call.run(-4453849698143810539)

	## Velocity is its motion apart from walking and riding: falling, jumping and being knocked. Add to it for a blast
	## or a launch pad. The ground wears it off.
	func velocity() -> FixedVector3:
		var _call := _Call.new(8, 32)
		_call.put_object(0, self)
		if not _call.run(-8023919098462039226):
			return null
		return _call.get_vec3(8)

	## Sets Velocity.
	func set_velocity(value: FixedVector3) -> void:
		var _call := _Call.new(32, 32)
		_call.put_object(0, self)
		_call.put_vec3(8, value)
		_call.run(-215361876887801483)

	## Gives Ground.
	func ground() -> CharacterGround:
		var _call := _Call.new(8, 80)
		_call.put_object(0, self)
		if not _call.run(-6718073602564747289):
			return null
		return _call.get_struct(8, CharacterGround)

	## Sets Ground.
	func set_ground(value: CharacterGround) -> void:
		var _call := _Call.new(80, 80)
		_call.put_object(0, self)
		_call.put_struct(8, value)
		_call.run(4626324991870037148)

	## how far the last Move took it
	func moved() -> FixedVector3:
		var _call := _Call.new(8, 32)
		_call.put_object(0, self)
		if not _call.run(-4035883865637548645):
			return null
		return _call.get_vec3(8)

	## Sets Moved.
	func set_moved(value: FixedVector3) -> void:
		var _call := _Call.new(32, 32)
		_call.put_object(0, self)
		_call.put_vec3(8, value)
		_call.run(-3764925807557367855)

	## how far its platform turned about +Y meanwhile; add it to the way it faces
	func turned() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(3872456350060565733):
			return 0
		return _call.get_int(8)

	## Sets Turned.
	func set_turned(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(-6296609315866643098)


## Controls is what a character tries to do in one tick.
class CharacterControls:
	## its velocity across the ground, or through the air; Y is ignored
	var walk := FixedVector3.new()
	## the upward speed with which to leave the ground, if it is Standing
	var jump: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, walk)
		_call.put_int(_at + 24, jump)

	func _take(_call: _Call, _at: int) -> void:
		walk = _call.get_vec3(_at)
		jump = _call.get_int(_at + 24)


## Axle describes a pair of wheels, or a single one.
class VehicleAxle:
	## midway between the hubs with the springs fully compressed, in the chassis's coordinates
	var position := FixedVector3.new()
	## between the two hubs; zero makes it one wheel
	var track: int
	## zero is 0.35
	var radius: int
	## how far a hub can drop below Position; zero is 0.3
	var travel: int
	## at which the springs bounce under an even share of the mass; zero is 1.5 Hz
	var frequency: int
	## as a share of what just stops a bounce; zero is 0.5
	var damping: int
	## the stiffness of the bar between the wheels, in springs, up to 4
	var anti_roll: int
	## Grip is the tyres' friction; zero is 1.5. As between shapes, what counts is its geometric mean with the
	## ground's, so ground without friction is ice.
	var grip: int
	## the angle at full lock, within ±1.2 rad; a negative one steers the other way
	var steer: int
	## its part of the engine's torque, from 0 to 1; if no axle has any, all share alike
	var drive: int
	var handbrake: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, position)
		_call.put_int(_at + 24, track)
		_call.put_int(_at + 32, radius)
		_call.put_int(_at + 40, travel)
		_call.put_int(_at + 48, frequency)
		_call.put_int(_at + 56, damping)
		_call.put_int(_at + 64, anti_roll)
		_call.put_int(_at + 72, grip)
		_call.put_int(_at + 80, steer)
		_call.put_int(_at + 88, drive)
		_call.put_bool(_at + 96, handbrake)

	func _take(_call: _Call, _at: int) -> void:
		position = _call.get_vec3(_at)
		track = _call.get_int(_at + 24)
		radius = _call.get_int(_at + 32)
		travel = _call.get_int(_at + 40)
		frequency = _call.get_int(_at + 48)
		damping = _call.get_int(_at + 56)
		anti_roll = _call.get_int(_at + 64)
		grip = _call.get_int(_at + 72)
		steer = _call.get_int(_at + 80)
		drive = _call.get_int(_at + 88)
		handbrake = _call.get_bool(_at + 96)


## Def describes a vehicle. Only Axles is needed: the defaults of the other fields follow from the chassis's mass,
## and give a brisk road car. At top speed the engine's force equals Drag×v², plus 1.5% of the weight for
## rolling.
class VehicleDef:
	var axles: Array[VehicleAxle]
	## the engine's greatest, in N·m; zero is 0.7 × mass × a wheel's radius
	var torque: int
	## where the limiter cuts it off; zero is 7,000
	var max_rpm: int
	## below which the clutch slips; zero is a seventh of MaxRPM
	var idle_rpm: int
	## the share of Torque, at even steps from 0 to MaxRPM
	var curve: Array[int]
	## turns of the engine for one of the wheels, falling; the default has five
	var gears: Array[int]
	## the same in reverse; zero is as the first gear
	var reverse: int
	## seconds without drive at a change of gear; zero is 0.2
	var shift_time: int
	## DifferentialLock is from 0, which lets a lifted wheel spin the power away, to 1, which holds the driven wheels
	## together with up to the load on each.
	var differential_lock: int
	## the force at full braking, in newtons; zero is 12 × mass
	var brakes: int
	## newtons for each (m/s)²; zero is mass/2,000
	var drag: int
	## newtons for each (m/s)² of forward speed
	var downforce: int
	## how fast the wheel is turned, in full locks a second; zero is 5
	var steer_rate: int
	## Unassisted lets the brakes lock the wheels, and gives full lock at any speed. Otherwise both go only about as
	## far as the tyres can follow, which a keyboard needs.
	var unassisted: bool
	## the categories of shapes that the wheels pass through
	var ignores: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_list(_at, axles, 104, _call.put_struct)
		_call.put_int(_at + 16, torque)
		_call.put_int(_at + 24, max_rpm)
		_call.put_int(_at + 32, idle_rpm)
		_call.put_list(_at + 40, curve, 8, _call.put_int)
		_call.put_list(_at + 56, gears, 8, _call.put_int)
		_call.put_int(_at + 72, reverse)
		_call.put_int(_at + 80, shift_time)
		_call.put_int(_at + 88, differential_lock)
		_call.put_int(_at + 96, brakes)
		_call.put_int(_at + 104, drag)
		_call.put_int(_at + 112, downforce)
		_call.put_int(_at + 120, steer_rate)
		_call.put_bool(_at + 128, unassisted)
		_call.put_narrow(_at + 132, ignores, 4, false)

	func _take(_call: _Call, _at: int) -> void:
		axles = _call.get_list(_at, [] as Array[VehicleAxle], 104, _call.get_struct.bind(VehicleAxle))
		torque = _call.get_int(_at + 16)
		max_rpm = _call.get_int(_at + 24)
		idle_rpm = _call.get_int(_at + 32)
		curve = _call.get_list(_at + 40, [] as Array[int], 8, _call.get_int)
		gears = _call.get_list(_at + 56, [] as Array[int], 8, _call.get_int)
		reverse = _call.get_int(_at + 72)
		shift_time = _call.get_int(_at + 80)
		differential_lock = _call.get_int(_at + 88)
		brakes = _call.get_int(_at + 96)
		drag = _call.get_int(_at + 104)
		downforce = _call.get_int(_at + 112)
		steer_rate = _call.get_int(_at + 120)
		unassisted = _call.get_bool(_at + 128)
		ignores = _call.get_narrow(_at + 132, 4, false)


## Vehicle drives a dynamic body.
class VehicleVehicle extends _Stored:
	const _KIT_TYPE := "ls_vehicle_vehicle"
	const _EMPTY := 2709508462717824096

	## Drive works out the forces of the next step, and applies them to the chassis and to what it stands on. Call it
	## once before each Step, with the same rate. It does nothing if the chassis is gone, or if Def no longer matches
	## Wheels.
	func drive(w: Physics3DWorld, controls: VehicleControls, tick_rate: int) -> void:
		var _call := _Call.new(64, 64)
		_call.put_object(0, self)
		_call.put_object(8, w)
		_call.put_struct(16, controls)
		_call.put_int(56, tick_rate)
		_call.run(1706995604071392590)

	## Reset stops the wheels and the engine's run, and selects first gear. Call it after teleporting the chassis.
	func reset() -> void:
		var _call := _Call.new(8, 8)
		_call.put_object(0, self)
		_call.run(7222286970394887363)

	## WheelTransform returns where wheel i is in the world, steered and rolled. Its axle is along X.
	func wheel_transform(w: Physics3DWorld, i: int) -> Geom3DTransform:
		var _call := _Call.new(24, 80)
		_call.put_object(0, self)
		_call.put_object(8, w)
		_call.put_int(16, i)
		if not _call.run(1772039081833600886):
			return null
		return _call.get_struct(24, Geom3DTransform)

	## Gives Body.
	func body() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(7525751007709871800):
			return 0
		return _call.get_int(8)

	## Sets Body.
	func set_body(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(-2263859608424755623)

	## Def has its defaults filled in. Its numbers may be changed between ticks, for a boost or for damage, but only
	## New checks their ranges.
	func def() -> VehicleDef:
		var _call := _Call.new(8, 144)
		_call.put_object(0, self)
		if not _call.run(3798983305413103748):
			return null
		return _call.get_struct(8, VehicleDef)

	## Sets Def.
	func set_def(value: VehicleDef) -> void:
		var _call := _Call.new(144, 144)
		_call.put_object(0, self)
		_call.put_struct(8, value)
		_call.run(-1383223253685775211)

	## axle by axle, the left one first
	func wheels() -> Array[VehicleWheel]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(8560431210728483230):
			return []
		return _call.get_list(8, [] as Array[VehicleWheel], 136, _call.get_struct.bind(VehicleWheel))

	## Sets Wheels.
	func set_wheels(value: Array[VehicleWheel]) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_list(8, value, 136, _call.put_struct)
		_call.run(6570274438221007036)

	## from 1, or -1 in reverse
	func gear() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(7605730851807937142):
			return 0
		return _call.get_int(8)

	## Sets Gear.
	func set_gear(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(5978925815586060991)

	## Gives RPM.
	func rpm() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(2821257165027932451):
			return 0
		return _call.get_int(8)

	## Sets RPM.
	func set_rpm(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(6039208589870127748)

	## forward, over the ground that the wheels are on, in m/s
	func speed() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(7633516348131193456):
			return 0
		return _call.get_int(8)

	## Sets Speed.
	func set_speed(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(-7761893555174297764)

	## where the steering wheel is, from -1 to 1
	func steer() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-4807601564148143951):
			return 0
		return _call.get_int(8)

	## Sets Steer.
	func set_steer(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(143762192734770)

	## the seconds left of a change of gear
	func shifting() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(6829844136784909231):
			return 0
		return _call.get_int(8)

	## Sets Shifting.
	func set_shifting(value: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, value)
		_call.run(6768035947801781376)


## Controls is what a driver does in one tick. Values are clamped to their ranges.
class VehicleControls:
	## Throttle is from -1, in reverse, to 1. Against the way that the vehicle is rolling it brakes, so two keys are
	## enough to drive.
	var throttle: int
	## from 0 to 1
	var brake: int
	## from -1, to the left, to 1
	var steer: int
	var handbrake: bool
	## the forward gear to be in, from 1; zero leaves it to the gearbox
	var gear: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, throttle)
		_call.put_int(_at + 8, brake)
		_call.put_int(_at + 16, steer)
		_call.put_bool(_at + 24, handbrake)
		_call.put_int(_at + 32, gear)

	func _take(_call: _Call, _at: int) -> void:
		throttle = _call.get_int(_at)
		brake = _call.get_int(_at + 8)
		steer = _call.get_int(_at + 16)
		handbrake = _call.get_bool(_at + 24)
		gear = _call.get_int(_at + 32)


## A Fog knows what each team sees, and what it has seen. Keep it by value in the game's state, and don't copy it
## by assignment once it is in use. The zero value has no cells. Any number of goroutines may ask it between
## updates.
class SightFog extends _Stored:
	const _KIT_TYPE := "ls_sight_fog"
	const _EMPTY := -2410853330780765824

	## AppendCells appends At for every cell, row by row, as for a texture.
	func append_cells(team: int) -> PackedByteArray:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, team)
		if not _call.run(8838047326649846442):
			return []
		return _call.get_bytes(16)

	## At returns what a team knows of a cell. It is Hidden if there is no such team or cell.
	func at(team: int, cell: NavCell) -> int:
		var _call := _Call.new(32, 33)
		_call.put_object(0, self)
		_call.put_int(8, team)
		_call.put_struct(16, cell)
		if not _call.run(3728831365321500500):
			return 0
		return _call.get_narrow(32, 1, false)

	## Explore marks the rectangle from corner a to corner b, both included, as seen before by a team.
	func explore(team: int, a: NavCell, b: NavCell) -> void:
		var _call := _Call.new(48, 48)
		_call.put_object(0, self)
		_call.put_int(8, team)
		_call.put_struct(16, a)
		_call.put_struct(32, b)
		_call.run(6662799339437004946)

	## Fill sets the terrain of the rectangle from corner a to corner b, both included, from the next Update on. Any
	## part outside the grid is ignored.
	func fill(a: NavCell, b: NavCell, terrain: SightTerrain) -> void:
		var _call := _Call.new(48, 48)
		_call.put_object(0, self)
		_call.put_struct(8, a)
		_call.put_struct(24, b)
		_call.put_struct(40, terrain)
		_call.run(579059121339032948)

	## Forget hides all that a team has explored but does not see now.
	func forget(team: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, team)
		_call.run(-3491387059988552526)

	## Get returns the viewer with an id, if there is one. It returns null in place of false.
	func get_item(id: int) -> SightViewer:
		var _call := _Call.new(16, 64)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-7790552327636360188):
			return null
		if not _call.get_bool(56):
			return null
		return _call.get_struct(16, SightViewer)

	## Height returns the number of rows.
	func height() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-7543994293074492129):
			return 0
		return _call.get_int(8)

	## Remove deletes the viewer with an id, if there is one, from the next Update on.
	func remove(id: int) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.run(-8668346028214312933)

	## Set adds or moves the viewer with an id of the caller's choosing. It takes effect at the next Update, and costs
	## next to nothing if the viewer is as it was.
	func set_item(id: int, viewer: SightViewer) -> void:
		var _call := _Call.new(56, 56)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, viewer)
		_call.run(-4296185969147246766)

	## SetLevels gives every cell its level, row by row. Walls stay as they are.
	func set_levels(levels: PackedByteArray) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_bytes(8, levels)
		_call.run(4578420827522756930)

	## SetWalls makes the fog's walls those of a grid of the same size. Levels stay as they are.
	func set_walls(grid: NavGrid) -> void:
		var _call := _Call.new(16, 16)
		_call.put_object(0, self)
		_call.put_object(8, grid)
		_call.run(-3175501787576521947)

	## Terrain returns the terrain of a cell. Off the grid it is a wall.
	func terrain(cell: NavCell) -> SightTerrain:
		var _call := _Call.new(24, 26)
		_call.put_object(0, self)
		_call.put_struct(8, cell)
		if not _call.run(7801534534425145231):
			return null
		return _call.get_struct(24, SightTerrain)

	## Update brings what each team sees up to date. It works only for the viewers that have changed, and those near
	## terrain that has.
	func update() -> void:
		var _call := _Call.new(8, 8)
		_call.put_object(0, self)
		_call.run(-2528526905670262499)

	## Visible reports whether a team saw a cell at the last Update.
	func visible(team: int, cell: NavCell) -> bool:
		var _call := _Call.new(32, 33)
		_call.put_object(0, self)
		_call.put_int(8, team)
		_call.put_struct(16, cell)
		if not _call.run(5936113881416234325):
			return false
		return _call.get_bool(32)

	## Width returns the number of columns.
	func width() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(1459653994041298734):
			return 0
		return _call.get_int(8)


## Terrain is what one cell does to sight.
class SightTerrain:
	## Level is the height of the ground. A viewer sees neither onto nor past a level above its eye.
	var level: int
	## Wall blocks sight from any level. The wall itself is seen if the ground before it is.
	var wall: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, level, 1, false)
		_call.put_bool(_at + 1, wall)

	func _take(_call: _Call, _at: int) -> void:
		level = _call.get_narrow(_at, 1, false)
		wall = _call.get_bool(_at + 1)


## A Viewer is something that sees for a team.
class SightViewer:
	var team: int
	## Cell is where it stands. Off the grid it sees nothing.
	var cell := NavCell.new()
	## Radius is how far it sees, from centre to centre, in cells.
	var radius: int
	## Lift raises its eye above the level of its cell, as a tower does.
	var lift: int
	## Flying lets it see over all walls and high ground.
	var flying: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, team)
		_call.put_struct(_at + 8, cell)
		_call.put_int(_at + 24, radius)
		_call.put_narrow(_at + 32, lift, 1, false)
		_call.put_bool(_at + 33, flying)

	func _take(_call: _Call, _at: int) -> void:
		team = _call.get_int(_at)
		cell = _call.get_struct(_at + 8, NavCell)
		radius = _call.get_int(_at + 24)
		lift = _call.get_narrow(_at + 32, 1, false)
		flying = _call.get_bool(_at + 33)


## A Goal is where a unit is sent.
class SteerGoal:
	## Position is on the ground. On a mesh, these are X and Z.
	var position := FixedVector2.new()
	## Height is Y on a mesh, which picks the storey.
	var height: int
	## Within lets the unit stop once this much of its way is left.
	var within: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec2(_at, position)
		_call.put_int(_at + 16, height)
		_call.put_int(_at + 24, within)

	func _take(_call: _Call, _at: int) -> void:
		position = _call.get_vec2(_at)
		height = _call.get_int(_at + 16)
		within = _call.get_int(_at + 24)


## A Unit is a copy of what is known about one unit.
class SteerUnit:
	var id: int
	var state: int
	var position := FixedVector2.new()
	var height: int
	## Velocity is how it really moved, per second, at the end of the last tick.
	var velocity := FixedVector2.new()
	var radius: int
	var speed: int
	## Goal is that of its last Move.
	var goal := FixedVector2.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, id)
		_call.put_narrow(_at + 8, state, 1, false)
		_call.put_vec2(_at + 16, position)
		_call.put_int(_at + 32, height)
		_call.put_vec2(_at + 40, velocity)
		_call.put_int(_at + 56, radius)
		_call.put_int(_at + 64, speed)
		_call.put_vec2(_at + 72, goal)

	func _take(_call: _Call, _at: int) -> void:
		id = _call.get_int(_at)
		state = _call.get_narrow(_at + 8, 1, false)
		position = _call.get_vec2(_at + 16)
		height = _call.get_int(_at + 32)
		velocity = _call.get_vec2(_at + 40)
		radius = _call.get_int(_at + 56)
		speed = _call.get_int(_at + 64)
		goal = _call.get_vec2(_at + 72)

	## Point returns the unit's position on a mesh.
	func point() -> FixedVector3:
		var _call := _Call.new(88, 112)
		_call.put_struct(0, self)
		if not _call.run(-3593996939125540379):
			return null
		return _call.get_vec3(88)


## Units is a set of units that avoid each other. Keep it by value in the game's state, and don't copy it by
## assignment once it is in use. The zero value is empty, with default options.
class SteerUnits extends _Stored:
	const _KIT_TYPE := "ls_steer_units"
	const _EMPTY := -1057715577444843405

	## Add makes a unit, which stands Idle. If it overlaps a wall, the next step puts it on the nearest free ground.
	## Units that overlap each other walk apart.
	func add(def: SteerDef) -> int:
		var _call := _Call.new(64, 72)
		_call.put_object(0, self)
		_call.put_struct(8, def)
		if not _call.run(-408805588845310499):
			return 0
		return _call.get_int(64)

	## AppendAll appends every unit, in an order that is the same on every peer.
	func append_all() -> Array[SteerUnit]:
		var _call := _Call.new(8, 24)
		_call.put_object(0, self)
		if not _call.run(-1159858968390465097):
			return []
		return _call.get_list(8, [] as Array[SteerUnit], 88, _call.get_struct.bind(SteerUnit))

	## AppendRoute appends the corners that lie ahead of a unit, and then the end of its route, as X, height and Y. It
	## appends nothing if the unit has no route.
	func append_route(id: int) -> Array[FixedVector3]:
		var _call := _Call.new(16, 32)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(2852787614871226146):
			return []
		return _call.get_list(16, [] as Array[FixedVector3], 24, _call.get_vec3)

	## Drive has a unit keep a velocity, per second and up to its speed, until its next order. It still avoids walls
	## and units. Use it for a unit that a player controls directly, or that follows a flow field.
	func drive(id: int, velocity: FixedVector2) -> bool:
		var _call := _Call.new(32, 33)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec2(16, velocity)
		if not _call.run(-5421864032409602597):
			return false
		return _call.get_bool(32)

	## Get returns a unit. If there is none, its State is Absent.
	func get_item(id: int) -> SteerUnit:
		var _call := _Call.new(16, 104)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(986302220066425579):
			return null
		return _call.get_struct(16, SteerUnit)

	## Hold ends a unit's order and has it stand its ground, as when it attacks or guards a door. Others walk round it.
	func hold(id: int) -> bool:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-8562769712872304580):
			return false
		return _call.get_bool(16)

	## Len returns the number of units.
	func len() -> int:
		var _call := _Call.new(8, 16)
		_call.put_object(0, self)
		if not _call.run(-648203896107354973):
			return 0
		return _call.get_int(8)

	## Move sends a unit to a goal, and reports whether there is such a unit. Units with the same goal gather round it.
	## A goal in a wall means the nearest free ground. To chase something, call Move on every tick: a goal that has
	## shifted a little keeps its route. Repeating the same goal changes nothing, unless the unit is Blocked, when it
	## tries again.
	func move(id: int, goal: SteerGoal) -> bool:
		var _call := _Call.new(48, 49)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, goal)
		if not _call.run(-3632102223113382587):
			return false
		return _call.get_bool(48)

	## Redefine gives a unit all of a new Def but its position and height.
	func redefine(id: int, def: SteerDef) -> void:
		var _call := _Call.new(72, 72)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_struct(16, def)
		_call.run(4265927472643595825)

	## Remove deletes a unit, and reports whether there was one.
	func remove(id: int) -> bool:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-8935777670410507236):
			return false
		return _call.get_bool(16)

	## SetOptions replaces the options, from the next step on.
	func set_options(options: SteerOptions) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_struct(8, options)
		_call.run(6231997610230023138)

	## SetSpeed changes a unit's speed, which is cut off at 0 and MaxSpeed. At 0 it keeps its order, but neither moves
	## nor makes way.
	func set_speed(id: int, speed: int) -> bool:
		var _call := _Call.new(24, 25)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_int(16, speed)
		if not _call.run(-3136912717461914753):
			return false
		return _call.get_bool(24)

	## Step runs one tick, of tickRate to the second, on a grid whose cells are one unit of length wide. A nil grid
	## means open ground. The grid may change between steps: units find new routes, and one that a wall has covered is
	## put beside it.
	func step(grid: NavGrid, tick_rate: int) -> void:
		var _call := _Call.new(24, 24)
		_call.put_object(0, self)
		_call.put_object(8, grid)
		_call.put_int(16, tick_rate)
		_call.run(4600108119310529272)

	## StepOnMesh runs one tick, of tickRate to the second, on a navigation mesh. The filter applies to every unit,
	## beside each one's own Exclude. Units' centres stay on the mesh, so bake it for the widest of them, or use
	## Units.StepOnMeshes. Units on different storeys ignore each other, and one that takes an off-mesh link is carried
	## straight along it, in the state Crossing. A nil mesh has no ground.
	func step_on_mesh(mesh: NavmeshMesh, filter: NavmeshFilter, tick_rate: int) -> void:
		var _call := _Call.new(160, 160)
		_call.put_object(0, self)
		_call.put_object(8, mesh)
		_call.put_struct(16, filter)
		_call.put_int(152, tick_rate)
		_call.run(456368559396446370)

	## StepOnMeshes is StepOnMesh for units of very different sizes, on bakes of one level for several radii. Each unit
	## walks on the narrowest bake that is as wide as it is, or else on the widest, and avoids the units on all of
	## them.
	func step_on_meshes(meshes: Array[NavmeshMesh], filter: NavmeshFilter, tick_rate: int) -> void:
		var _call := _Call.new(168, 168)
		_call.put_object(0, self)
		_call.put_list(8, meshes, 8, _call.put_object)
		_call.put_struct(24, filter)
		_call.put_int(160, tick_rate)
		_call.run(2799391976561465477)

	## Stop ends a unit's order and leaves it Idle.
	func stop(id: int) -> bool:
		var _call := _Call.new(16, 17)
		_call.put_object(0, self)
		_call.put_int(8, id)
		if not _call.run(-3648150001107253490):
			return false
		return _call.get_bool(16)

	## Teleport puts a unit at a position, or on the nearest free ground at the next step. It keeps its order.
	func teleport(id: int, position: FixedVector2, height: int) -> bool:
		var _call := _Call.new(40, 41)
		_call.put_object(0, self)
		_call.put_int(8, id)
		_call.put_vec2(16, position)
		_call.put_int(32, height)
		if not _call.run(-1023259787748019099):
			return false
		return _call.get_bool(40)


## Def describes a unit. Zero fields take their defaults.
class SteerDef:
	## Position is where its centre is. On a mesh, these are X and Z.
	var position := FixedVector2.new()
	## Height is its Y on a mesh, which picks the storey.
	var height: int
	## Radius is 0.5 by default.
	var radius: int
	## Speed is the distance that it covers in a second, by default 4.
	var speed: int
	## Acceleration is the speed that it gains in a second, by default 8 × Speed.
	var acceleration: int
	## Priority gives a moving unit the right of way over lower ones.
	var priority: int
	## Exclude has a bit for each area of a mesh that this unit may not enter.
	var exclude: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec2(_at, position)
		_call.put_int(_at + 16, height)
		_call.put_int(_at + 24, radius)
		_call.put_int(_at + 32, speed)
		_call.put_int(_at + 40, acceleration)
		_call.put_narrow(_at + 48, priority, 1, true)
		_call.put_narrow(_at + 52, exclude, 4, false)

	func _take(_call: _Call, _at: int) -> void:
		position = _call.get_vec2(_at)
		height = _call.get_int(_at + 16)
		radius = _call.get_int(_at + 24)
		speed = _call.get_int(_at + 32)
		acceleration = _call.get_int(_at + 40)
		priority = _call.get_narrow(_at + 48, 1, true)
		exclude = _call.get_narrow(_at + 52, 4, false)


## Options apply to a whole set of units. Zero fields take their defaults.
class SteerOptions:
	## Searches is the most routes to search for in one tick. The default is 8. Units that can walk straight, or share
	## a neighbour's route, need no search.
	var searches: int
	## NoForesight stops units from swerving ahead of a collision, which saves time. They still make way when they
	## meet, and never overlap.
	var no_foresight: bool

	func _put(_call: _Call, _at: int) -> void:
		_call.put_int(_at, searches)
		_call.put_bool(_at + 8, no_foresight)

	func _take(_call: _Call, _at: int) -> void:
		searches = _call.get_int(_at)
		no_foresight = _call.get_bool(_at + 8)


## A Part is a run of triangles of one object and one material. A name that the file doesn't give is empty.
class Level3DPart:
	## the "o" line of an OBJ file, or the name of a glTF node
	var object: String
	## the "g" line, or the name of the node's parent
	var group: String
	var material: String
	## The part is TrianglesFirst : First+Count.
	var first: int
	## The part is TrianglesFirst : First+Count.
	var count: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_text(_at, object)
		_call.put_text(_at + 16, group)
		_call.put_text(_at + 32, material)
		_call.put_narrow(_at + 48, first, 4, true)
		_call.put_narrow(_at + 52, count, 4, true)

	func _take(_call: _Call, _at: int) -> void:
		object = _call.get_text(_at)
		group = _call.get_text(_at + 16)
		material = _call.get_text(_at + 32)
		first = _call.get_narrow(_at + 48, 4, true)
		count = _call.get_narrow(_at + 52, 4, true)


## A Marker is a named place, such as a Blender empty that marks a spawn point.
class Level3DMarker:
	var name: String
	var position := FixedVector3.new()
	## Forward and Up are the node's +Z and +Y axes, with length 1.
	var forward := FixedVector3.new()
	## Forward and Up are the node's +Z and +Y axes, with length 1.
	var up := FixedVector3.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_text(_at, name)
		_call.put_vec3(_at + 16, position)
		_call.put_vec3(_at + 40, forward)
		_call.put_vec3(_at + 64, up)

	func _take(_call: _Call, _at: int) -> void:
		name = _call.get_text(_at)
		position = _call.get_vec3(_at + 16)
		forward = _call.get_vec3(_at + 40)
		up = _call.get_vec3(_at + 64)


## A Waypoint is where a path starts, bends, takes a link or ends.
class NavmeshWaypoint:
	var point := NavmeshPoint.new()
	## Link, unless it is zero, leads from here to the next waypoint.
	var link: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_struct(_at, point)
		_call.put_narrow(_at + 32, link, 4, false)

	func _take(_call: _Call, _at: int) -> void:
		point = _call.get_struct(_at, NavmeshPoint)
		link = _call.get_narrow(_at + 32, 4, false)


## Ground is what a character is on. It is zero in the air.
class CharacterGround:
	var footing: int
	var body: int
	var shape: int
	var point := FixedVector3.new()
	var normal := FixedVector3.new()

	func _put(_call: _Call, _at: int) -> void:
		_call.put_narrow(_at, footing, 1, false)
		_call.put_int(_at + 8, body)
		_call.put_int(_at + 16, shape)
		_call.put_vec3(_at + 24, point)
		_call.put_vec3(_at + 48, normal)

	func _take(_call: _Call, _at: int) -> void:
		footing = _call.get_narrow(_at, 1, false)
		body = _call.get_int(_at + 8)
		shape = _call.get_int(_at + 16)
		point = _call.get_vec3(_at + 24)
		normal = _call.get_vec3(_at + 48)


## Wheel is the state of a wheel after the last tick.
class VehicleWheel:
	## in the chassis's coordinates
	var hub := FixedVector3.new()
	## its angle to the right
	var steer: int
	## how far it has rolled, within ±π
	var angle: int
	## of its tread about the hub, in m/s
	var speed: int
	## what it is on; zero in the air
	var ground: int
	## where it touches that
	var point := FixedVector3.new()
	## where it touches that
	var normal := FixedVector3.new()
	## on the tyre, in newtons
	var load: int
	## the tyre's force forward
	var traction: int
	## and to the left
	var cornering: int
	## how fast it slides beyond what it can grip, in m/s
	var skid: int

	func _put(_call: _Call, _at: int) -> void:
		_call.put_vec3(_at, hub)
		_call.put_int(_at + 24, steer)
		_call.put_int(_at + 32, angle)
		_call.put_int(_at + 40, speed)
		_call.put_int(_at + 48, ground)
		_call.put_vec3(_at + 56, point)
		_call.put_vec3(_at + 80, normal)
		_call.put_int(_at + 104, load)
		_call.put_int(_at + 112, traction)
		_call.put_int(_at + 120, cornering)
		_call.put_int(_at + 128, skid)

	func _take(_call: _Call, _at: int) -> void:
		hub = _call.get_vec3(_at)
		steer = _call.get_int(_at + 24)
		angle = _call.get_int(_at + 32)
		speed = _call.get_int(_at + 40)
		ground = _call.get_int(_at + 48)
		point = _call.get_vec3(_at + 56)
		normal = _call.get_vec3(_at + 80)
		load = _call.get_int(_at + 104)
		traction = _call.get_int(_at + 112)
		cornering = _call.get_int(_at + 120)
		skid = _call.get_int(_at + 128)
