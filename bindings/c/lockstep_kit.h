/* Generated from the Go kit by go generate ./capi/... DO NOT EDIT.
 *
 * Physics, paths, crowds and the rest of the kit, for a game in C or C++. docs/c.md has an example.
 *
 * An object, such as an ls_physics_world, is a number that stands for a value inside the library. As a
 * field of the state it starts empty, and is saved, hashed and rolled back. Assigning to that field
 * makes it a copy when the request ends. Any other object, and any list that a call gives, lasts until
 * the request ends.
 *
 * Each function returns an ls_result, and gives its results through pointers, which may be null. For a
 * batch, pass ls_kit_call its constant, an array of its _args and an array of its _results. */
#ifndef LOCKSTEP_KIT_H
#define LOCKSTEP_KIT_H

#include "lockstep.h"
#include "lockstep_fixed.h"

typedef struct ls_text { const char *items; int32_t count; } ls_text;


/* A Grid holds the cost of each cell of a level. Everything outside it is wall, and the zero value has no cells.
 * Keep it by value in the game's state: it is saved and hashed only on ticks that change it. Like a slice, an
 * assigned Grid shares its cells with the original, so use only one of the two, or Grid.Clone. */
typedef struct ls_nav_grid { uint64_t number; } ls_nav_grid;

/* Config is what holds throughout a crowd. */
typedef struct ls_crowd_config {
    /* CellSize is the width of the grid's cells, in units: 1, 2, 4 or 8. Zero means 1. Agents keep about 0.7 of a unit
     * apart, so larger cells give wider corridors, and a smaller flow field for the same crowd. */
    int64_t cell_size;
} ls_crowd_config;

/* A Crowd is a table of agents, one to a row. C is a struct of slices: the game's own columns, which the crowd
 * lengthens and reorders with its own. Their elements may hold no pointer, slice, map or string. Use struct{} for
 * none. Rows are renumbered by Crowd.Step and by nothing else. To remember an agent for longer, keep its ID. Keep
 * a Crowd by value in the game's state. The zero Crowd is empty and ready, with the zero Config, and takes its
 * size from its first Step. Its methods, queries included, are not safe for concurrent use. */
typedef struct ls_crowd_crowd { uint64_t number; } ls_crowd_crowd;

/* A Cell is a position on a grid. X grows to the east and Y to the south, as in a map file or an image. */
typedef struct ls_nav_cell {
    int64_t x;
    int64_t y;
} ls_nav_cell;

/* An ID names one agent for as long as it lives. No agent has the ID 0, and an ID is not given out again until
 * 2³² agents have been added. */
typedef uint32_t ls_crowd_id;

/* A FlowField gives every cell the first step of its cheapest route to any of several goals, so that any number of
 * agents can steer by one look-up each. The zero value is ready for use. Keep it by value in the game's state: a
 * rebuild in progress is saved with it, and a field at rest costs nothing to save or hash. */
typedef struct ls_nav_flow_field { uint64_t number; } ls_nav_flow_field;
typedef struct ls_int64_list { const int64_t *items; int32_t count; } ls_int64_list;

/* Shape is a convex shape: all that lies within a radius of a point, a segment or a polygon. The zero value is the
 * point at the origin. */
typedef struct ls_geom_shape {
    uint64_t private_points[16];
    uint64_t private_radius[1];
    uint64_t private_last[1];
} ls_geom_shape;

/* Box is a rectangle aligned with the axes. Min must not exceed Max. */
typedef struct ls_geom_box {
    ls_vec2 min;
    ls_vec2 max;
} ls_geom_box;

/* Gap describes the space between two shapes, a and b. */
typedef struct ls_geom_gap {
    /* Distance is negative if the shapes overlap, and is then minus the shortest move that parts them. */
    ls_fixed distance;
    /* Normal has length 1 and points from a to b. Moving a by Normal×Distance makes the two just touch. */
    ls_vec2 normal;
    /* OnA and OnB are the nearest points of the two boundaries, or the deepest. */
    ls_vec2 on_a;
    /* OnA and OnB are the nearest points of the two boundaries, or the deepest. */
    ls_vec2 on_b;
} ls_geom_gap;

/* Hit is where a cast first meets its target. */
typedef struct ls_geom_hit {
    /* how far the cast went */
    ls_fixed distance;
    /* the same as a share of the whole way, from 0 to 1 */
    ls_fixed fraction;
    /* on the target's boundary */
    ls_vec2 point;
    /* of length 1, pointing out of the target */
    ls_vec2 normal;
} ls_geom_hit;

/* Index finds boxes by place. Queries append ids in ascending order, so their results depend on the contents
 * alone, and not on how those came about. The zero value is empty and ready. In a game's state only the ids and
 * boxes are saved and hashed. Queries may run concurrently with each other. Don't copy an Index by assignment once
 * it is in use. */
typedef struct ls_geom_index { uint64_t number; } ls_geom_index;
typedef struct ls_uint64_list { const uint64_t *items; int32_t count; } ls_uint64_list;

/* Near describes a search for the boxes nearest to a point. The distance to a box is that to its closest point, so
 * it is zero from inside. */
typedef struct ls_geom_near {
    ls_vec2 point;
    /* Count is the most ids to find. Zero means one. */
    int64_t count;
    /* Within is the greatest distance. Zero means any. */
    ls_fixed within;
} ls_geom_near;

/* Ray is the path from one point to another. */
typedef struct ls_geom_ray {
    ls_vec2 from;
    ls_vec2 to;
} ls_geom_ray;
typedef struct ls_vec2_list { const ls_vec2 *items; int32_t count; } ls_vec2_list;
typedef struct ls_geom_shape_list { const ls_geom_shape *items; int32_t count; } ls_geom_shape_list;

/* Slide is the outcome of MoveAndSlide. */
typedef struct ls_geom_slide {
    /* how far the shape moved; add it to its position */
    ls_vec2 offset;
    /* of the last surface that blocked it, or zero if none did */
    ls_vec2 normal;
} ls_geom_slide;

/* Shape is a solid or a surface in a frame of its own. It never changes, and is cheap to copy: copies of a hull,
 * mesh or height field share their data, which is hashed once and costs nothing in a snapshot. The zero value is a
 * point. */
typedef struct ls_geom3d_shape { uint64_t number; } ls_geom3d_shape;

/* Transform places a shape: it is turned about its origin, and then moved. The zero value changes nothing. */
typedef struct ls_geom3d_transform {
    ls_vec3 position;
    ls_quat rotation;
} ls_geom3d_transform;

/* Bounds is a box aligned with the axes. Min must not exceed Max. */
typedef struct ls_geom3d_bounds {
    ls_vec3 min;
    ls_vec3 max;
} ls_geom3d_bounds;

/* Gap is the shortest way between two shapes. */
typedef struct ls_geom3d_gap {
    /* if they overlap, minus the shortest move that parts them */
    ls_fixed distance;
    /* the nearest points, or the deepest */
    ls_vec3 on_a;
    /* the nearest points, or the deepest */
    ls_vec3 on_b;
    /* of length 1, from the first shape toward the second */
    ls_vec3 normal;
} ls_geom3d_gap;

/* Pose is a Transform with its rotation as a matrix, for a shape that takes part in many calls to Collide. Basis
 * must be a rotation, so the zero value is not a pose: make one with Transform.Pose. */
typedef struct ls_geom3d_pose {
    ls_vec3 position;
    ls_mat3 basis;
} ls_geom3d_pose;

/* Hit is where a cast first meets its target. */
typedef struct ls_geom3d_hit {
    /* how far the cast went */
    ls_fixed distance;
    /* the same as a share of the whole way, from 0 to 1 */
    ls_fixed fraction;
    /* on the target's boundary */
    ls_vec3 point;
    /* of length 1, pointing out of the target */
    ls_vec3 normal;
    /* of a target that is a mesh or a height field; otherwise -1 */
    int32_t triangle;
} ls_geom3d_hit;

/* Index finds bounds by place. Queries append ids in ascending order, so their results depend on the contents
 * alone, and not on how those came about. The zero value is empty and ready. In a game's state only the ids and
 * bounds are saved and hashed. Queries may run concurrently with each other. Don't copy an Index by assignment
 * once it is in use. */
typedef struct ls_geom3d_index { uint64_t number; } ls_geom3d_index;

/* ContactPoint is a corner of a Manifold. */
typedef struct ls_geom3d_contact_point {
    /* midway between the two surfaces */
    ls_vec3 position;
    /* along the normal; negative where the shapes overlap */
    ls_fixed separation;
} ls_geom3d_contact_point;
typedef struct ls_geom3d_contact_point_array4 { ls_geom3d_contact_point at[4]; } ls_geom3d_contact_point_array4;

/* Manifold is a patch over which two shapes touch, or nearly do. */
typedef struct ls_geom3d_manifold {
    /* of length 1, from the first shape toward the second */
    ls_vec3 normal;
    /* of Points, from 1 to 4 */
    int32_t count;
    /* of the mesh or height field, at the deepest point; otherwise -1 */
    int32_t triangle;
    ls_geom3d_contact_point points[4];
} ls_geom3d_manifold;
typedef struct ls_geom3d_manifold_list { const ls_geom3d_manifold *items; int32_t count; } ls_geom3d_manifold_list;

/* Ray is the path from one point to another. */
typedef struct ls_geom3d_ray {
    ls_vec3 from;
    ls_vec3 to;
} ls_geom3d_ray;
typedef struct ls_fixed_list { const ls_fixed *items; int32_t count; } ls_fixed_list;
typedef struct ls_vec3_list { const ls_vec3 *items; int32_t count; } ls_vec3_list;
typedef struct ls_int32_array3 { int32_t at[3]; } ls_int32_array3;
typedef struct ls_int32_array3_list { const ls_int32_array3 *items; int32_t count; } ls_int32_array3_list;

/* Kind says what a Shape is. */
typedef uint8_t ls_geom3d_kind;

/* Mass describes a solid of even density. */
typedef struct ls_geom3d_mass {
    /* saturates for a cube of side 1,290 */
    ls_fixed volume;
    /* of mass, in the shape's frame */
    ls_vec3 center;
    /* the tensor about Center, for a mass of 1 */
    ls_mat3 inertia;
} ls_geom3d_mass;
typedef struct ls_uint8_list { const uint8_t *items; int32_t count; } ls_uint8_list;

/* Options change the space that a file is read into. The zero value changes nothing. */
typedef struct ls_level3d_options {
    /* Scale multiplies every coordinate: fixed.One/100 reads centimetres as metres. Zero means 1. */
    ls_fixed scale;
    /* ZUp says that +Z is up in the file. Its point (x, y, z) becomes (x, z, -y). */
    bool z_up;
} ls_level3d_options;

/* A Level is a set of triangles in world space, with +Y up. */
typedef struct ls_level3d_level { uint64_t number; } ls_level3d_level;
typedef struct ls_nav_cell_list { const ls_nav_cell *items; int32_t count; } ls_nav_cell_list;

/* A Direction says which neighbour of a cell to move to. Its values are below 16, so they can index a small table. */
typedef uint8_t ls_nav_direction;

/* An Editor is the authority's own copy of a grid, for edits that come from outside the simulation, such as a
 * level editor or another engine. It remembers what it has sent, so a change goes out once, however long it takes
 * to arrive. Keep it in the director's memory, not in the state. The zero value is ready. */
typedef struct ls_nav_editor { uint64_t number; } ls_nav_editor;

/* A Finder searches for cheapest paths with A*. It holds only working memory, about nine bytes for each cell of
 * the grid: a result depends on the arguments alone, never on earlier searches, and equal paths are chosen between
 * by position. The zero value is ready for use. It may be a field of a game's state, where it is neither saved nor
 * hashed. Give each goroutine its own. */
typedef struct ls_nav_finder { uint64_t number; } ls_nav_finder;

/* RouteOptions describe a search by Finder.AppendRoute. */
typedef struct ls_nav_route_options {
    /* Radius is half of the agent's width, in cells. */
    ls_fixed radius;
    /* Budget is the most cells to examine. Zero means no limit. */
    int64_t budget;
} ls_nav_route_options;
typedef struct ls_nav_direction_list { const ls_nav_direction *items; int32_t count; } ls_nav_direction_list;

/* A Span is a run of cells, starting at index Y*Width+X. */
typedef struct ls_nav_span {
    uint32_t start;
    uint32_t length;
} ls_nav_span;
typedef struct ls_nav_span_list { const ls_nav_span *items; int32_t count; } ls_nav_span_list;

/* A Change turns one grid into another. It is plain data, so it can be a command, or part of one: a director makes
 * it with Grid.Diff, and the command's handler calls Grid.Apply on every peer. */
typedef struct ls_nav_change {
    /* Width and Height are the size of the grid after the change. */
    uint16_t width;
    /* Width and Height are the size of the grid after the change. */
    uint16_t height;
    /* Spans lists the cells that a delta sets. A whole grid has none. */
    ls_nav_span_list spans;
    /* Costs holds the new costs: of each span in turn, or of the whole grid. */
    ls_uint8_list costs;
} ls_nav_change;

/* An Encoding chooses the form of a Change. */
typedef uint8_t ls_nav_encoding;

/* Walls are the walls of a level as geometry. They are given twice, so use either field. Until they are scaled,
 * cell X,Y reaches from the point (X, Y) to (X+1, Y+1). */
typedef struct ls_nav_walls { uint64_t number; } ls_nav_walls;
typedef struct ls_text_list { const ls_text *items; int32_t count; } ls_text_list;

/* Options say how a Tiled map becomes walls and costs. Other formats ignore them. Names match in any letter case.
 * By default, the walls are the tiles' collision shapes, and the tiles, objects and layers whose property
 * "collides" is true. A property may be inherited from a class, a template or an object's tile. One that is nested
 * in another is found by its own name, or by its path, as in "physics.collides". */
typedef struct ls_navlevel_options {
    /* WallLayers names layers, or groups of them, on which every tile and object is a wall. Unless WallProperty is set
     * too, nothing else is. */
    ls_text_list wall_layers;
    /* WallProperty names the boolean property to use in place of "collides". Where it is false, a tile's collision
     * shapes do not count. */
    ls_text wall_property;
    /* CostProperty, if set, names a property of tiles, objects and layers that holds a cost from 1 to 255. A cell
     * takes the highest cost that lies on it. */
    ls_text cost_property;
    /* AllowMissing accepts a map that has no wall, or in which nothing has the WallProperty or the CostProperty.
     * Otherwise those are errors. */
    bool allow_missing;
    /* IgnoreClasses says that classes are only labels, which give no properties. Otherwise a map whose walls or costs
     * may depend on a class needs its project. */
    bool ignore_classes;
    /* Project is the content of the map's .tiled-project file. If it is nil, Load looks for one beside the map, and
     * then in the folders above. */
    ls_uint8_list project;
} ls_navlevel_options;

/* A Map is a level in full. Its geometry lines up with its grid: cell X,Y reaches from the point (X, Y) to (X+1,
 * Y+1). */
typedef struct ls_navlevel_map { uint64_t number; } ls_navlevel_map;

/* An Object is one thing on an object layer of a Tiled map, such as a spawn point. */
typedef struct ls_navlevel_object {
    int64_t id;
    ls_text name;
    ls_text class_;
    ls_text layer;
    /* Position is the point that Tiled gives for it, and Bounds the box around it. */
    ls_vec2 position;
    ls_geom_box bounds;
    /* Wall says that it is among the level's walls. */
    bool wall;
} ls_navlevel_object;
typedef struct ls_navlevel_object_list { const ls_navlevel_object *items; int32_t count; } ls_navlevel_object_list;

/* A Scenario is one row of a Moving AI scenario file: a search and its answer. */
typedef struct ls_navlevel_scenario {
    /* in the file, from 1 */
    int64_t line;
    ls_nav_cell from;
    ls_nav_cell to;
    /* as published, so rounded */
    double length;
} ls_navlevel_scenario;
typedef struct ls_navlevel_scenario_list { const ls_navlevel_scenario *items; int32_t count; } ls_navlevel_scenario_list;

/* A Finder is the working memory for finding paths. The zero value is ready. It holds no state and no cache, so
 * its results do not depend on earlier searches. It may sit in the game's state. Use one for each goroutine. */
typedef struct ls_navmesh_finder { uint64_t number; } ls_navmesh_finder;

/* A Search is a search that is spread over ticks. Keep it in the game's state, so that it rolls back, and ends on
 * the same tick for every peer. */
typedef struct ls_navmesh_search { uint64_t number; } ls_navmesh_search;

/* A Path is plain data, and can be kept in the game's state. */
typedef struct ls_navmesh_path { uint64_t number; } ls_navmesh_path;

/* A Mesh is the ground on which an agent's centre may be, as convex polygons. The zero value has none. Keep it by
 * value in the game's state. Snapshots share its tiles, so it costs nothing on a tick that leaves it alone. Like a
 * slice, an assigned Mesh shares memory with the original, so use only one of the two, or Mesh.Clone. Queries only
 * read it, and may run on many goroutines at once. */
typedef struct ls_navmesh_mesh { uint64_t number; } ls_navmesh_mesh;

/* A Status says what a search found. */
typedef uint8_t ls_navmesh_status;

/* A PolygonID names a polygon until its tile is rebuilt. Zero is no polygon. */
typedef uint64_t ls_navmesh_polygon_id;

/* A Point is a position on a mesh. If its polygon has been rebuilt, or its position lies outside that, a query
 * starts from the nearest point instead. So a Point with only a Position will do, but is slower. */
typedef struct ls_navmesh_point {
    ls_vec3 position;
    ls_navmesh_polygon_id polygon;
} ls_navmesh_point;
typedef struct ls_fixed32_array32 { ls_fixed32 at[32]; } ls_fixed32_array32;

/* A Filter says where one agent may go, and what that costs. The zero value allows every area, at the cost that
 * the bake gave it. */
typedef struct ls_navmesh_filter {
    /* Exclude has the bit 1<<area set for each area that may not be entered. An agent that stands in such an area may
     * still leave it. */
    uint32_t exclude;
    /* Costs multiply the distance travelled in each area. Zero means the bake's cost, and any other cost under 1
     * counts as 1. */
    ls_fixed32 costs[32];
} ls_navmesh_filter;

/* An Area is a kind of ground or of link, such as mud, water or a door. Area 0 is plain ground. */
typedef uint8_t ls_navmesh_area;
typedef struct ls_navmesh_area_list { const ls_navmesh_area *items; int32_t count; } ls_navmesh_area_list;

/* An Obstacle is an upright prism that blocks the ground, or gives it another area. */
typedef struct ls_navmesh_obstacle {
    /* Shape is its outline seen from above, with the shape's Y as the mesh's Z. Give a blocking obstacle its true
     * size: the agent's radius is added. */
    ls_geom_shape shape;
    /* Bottom and Top are the heights of its ends. If both are zero, it reaches through every storey. */
    ls_fixed bottom;
    /* Bottom and Top are the heights of its ends. If both are zero, it reaches through every storey. */
    ls_fixed top;
    /* Area, unless it is zero, is given to the ground in place of blocking it. Where such obstacles overlap, the
     * latest counts. */
    ls_navmesh_area area;
} ls_navmesh_obstacle;
typedef struct ls_navmesh_obstacle_list { const ls_navmesh_obstacle *items; int32_t count; } ls_navmesh_obstacle_list;

/* Options describe the agent that a mesh is baked for. The zero value suits a person in a level that is measured
 * in metres. */
typedef struct ls_navmesh_options {
    /* Radius is how far the agent's centre stays from walls and drops. The default is 0.6. */
    ls_fixed radius;
    /* Height is the headroom that it needs. The default is 2. */
    ls_fixed height;
    /* Climb is the highest step that it takes. The default is 0.4 of Height. */
    ls_fixed climb;
    /* Slope is the steepest ground that it walks, in radians, up to 85°. The default is 45°. */
    ls_fixed slope;
    /* Cell is the resolution of the bake. The default is half of Radius, or 0.3 with no radius. */
    ls_fixed cell;
    /* TileCells is the side of a tile, from 16 to 64 cells. An obstacle rebuilds smaller tiles sooner, and paths cross
     * larger ones sooner. The default is 64. */
    int32_t tile_cells;
    /* OneSided makes a triangle walkable only if its corners run counterclockwise seen from above. */
    bool one_sided;
    /* Walkable says that the triangles are another engine's navigation mesh, which keeps its distance from walls
     * already. Radius then applies only to obstacles, and Slope is 85° by default. */
    bool walkable;
    /* Costs are the areas' usual costs, which a Filter can override. Zero means 1. */
    ls_fixed32 costs[32];
    /* Areas gives each triangle its area, or is empty. */
    ls_navmesh_area_list areas;
    /* Obstacles are baked in for good. They cost nothing afterwards. */
    ls_navmesh_obstacle_list obstacles;
} ls_navmesh_options;

/* A Link is a way that leaves the mesh: a jump, a ladder, a door or a teleporter. Paths use it, and the game moves
 * the agent across. */
typedef struct ls_navmesh_link {
    ls_vec3 from;
    ls_vec3 to;
    /* OneWay forbids going from To to From. */
    bool one_way;
    /* Area lets a filter exclude the link, or multiply its cost. */
    ls_navmesh_area area;
    /* Cost is the distance that taking it counts as. Zero means its length. */
    ls_fixed cost;
    /* Reach is how far from each end the mesh may be. Zero means the agent's radius and climb, and two cells. While it
     * is farther, the link is not used. */
    ls_fixed reach;
} ls_navmesh_link;

/* A LinkID names a link of one mesh. Ids are never reused, and zero is none. */
typedef uint32_t ls_navmesh_link_id;

/* An ObstacleID names an obstacle of one mesh. Ids are never reused, and zero is none. */
typedef uint32_t ls_navmesh_obstacle_id;

/* A Corner is a corner of a polygon, and the side that starts there. */
typedef struct ls_navmesh_corner {
    ls_vec3 position;
    /* across the side, or 0 at a wall */
    ls_navmesh_polygon_id beyond;
} ls_navmesh_corner;
typedef struct ls_navmesh_corner_list { const ls_navmesh_corner *items; int32_t count; } ls_navmesh_corner_list;
typedef struct ls_navmesh_link_id_list { const ls_navmesh_link_id *items; int32_t count; } ls_navmesh_link_id_list;
typedef struct ls_navmesh_polygon_id_list { const ls_navmesh_polygon_id *items; int32_t count; } ls_navmesh_polygon_id_list;

/* A Wall is a piece of the mesh's edge, as X and Z. The mesh lies on its left: B.Sub(A).Perp() points into it. */
typedef struct ls_navmesh_wall {
    ls_vec2 a;
    ls_vec2 b;
} ls_navmesh_wall;
typedef struct ls_navmesh_wall_list { const ls_navmesh_wall *items; int32_t count; } ls_navmesh_wall_list;

/* A Hit says how far a ray got. */
typedef struct ls_navmesh_hit {
    /* Point is where it ended: at its target, on the storey that it walked to, or at a wall. */
    ls_navmesh_point point;
    /* Blocked is true if it ended short of its target. A ray that starts far from the mesh is blocked at once. */
    bool blocked;
    /* Normal has length 1 and points away from the wall, as X and Z. */
    ls_vec2 normal;
    /* Fraction is the part of the way that it covered, from 0 to 1. */
    ls_fixed fraction;
} ls_navmesh_hit;

/* SampleOptions say how a mesh becomes a Terrain. The zero value takes the whole mesh. */
typedef struct ls_navmesh_sample_options {
    /* CellSize is the side of the grid's cells. The default is two of the bake's cells. */
    ls_fixed cell_size;
    /* Bounds is what the grid covers, as X and Z. The default is the level's bounds. Give it if the level is rebuilt
     * and sent as deltas. */
    ls_geom_box bounds;
    /* From, if it is not empty, keeps only the ground that can be walked to from these positions. */
    ls_vec3_list from;
    /* Filter makes walls of excluded areas, and gives the others their costs, rounded to whole numbers. */
    ls_navmesh_filter filter;
} ls_navmesh_sample_options;

/* A Terrain is one storey of a mesh as a grid with heights, for flow fields and crowds. The grid's X and Y are the
 * mesh's X and Z. The zero value has no cells. Keep it by value in the game's state. Like a slice, an assigned
 * Terrain shares memory with the original, so use only one of the two, or Terrain.Clone. */
typedef struct ls_navmesh_terrain { uint64_t number; } ls_navmesh_terrain;
typedef struct ls_fixed32_list { const ls_fixed32 *items; int32_t count; } ls_fixed32_list;

/* A TerrainChange turns one terrain into another. It is plain data, so it can be a command: the authority makes it
 * with Terrain.Diff, and the command's handler calls Terrain.Apply on every peer. */
typedef struct ls_navmesh_terrain_change {
    ls_vec3 origin;
    ls_fixed cell_size;
    /* Grid has the cells whose cost or height changes, or all of them. */
    ls_nav_change grid;
    /* Heights has one for each of its costs. */
    ls_fixed32_list heights;
} ls_navmesh_terrain_change;

/* BodyKind says what moves a body. */
typedef uint32_t ls_physics_body_kind;

/* Body is a reading of a body's state. Changing it does not change the body. */
typedef struct ls_physics_body {
    ls_physics_body_kind kind;
    /* of its origin */
    ls_vec2 position;
    /* of its mass */
    ls_vec2 center;
    /* counts whole turns */
    ls_fixed angle;
    ls_rot rotation;
    /* of its centre of mass */
    ls_vec2 velocity;
    ls_fixed spin;
    /* zero unless dynamic */
    ls_fixed mass;
    /* Gyration is the radius of gyration: the moment of inertia is Mass×Gyration². It is zero unless the body is
     * dynamic and can turn. */
    ls_fixed gyration;
    bool awake;
    uint64_t tag;
} ls_physics_body;

/* BodyID names a body. Once the body is removed the id matches nothing, even if another body takes its slot. The
 * zero BodyID names none. Any id is safe to pass, such as one from a command. */
typedef uint64_t ls_physics_body_id;

/* VehicleDef describes a car seen from above, whose front is its body's +X. Its top speed v is where Engine =
 * Rolling×v + Drag×v². */
typedef struct ls_physics_vehicle_def {
    /* force at full throttle, in newtons */
    ls_fixed engine;
    /* the same in reverse */
    ls_fixed reverse;
    /* force at full braking */
    ls_fixed brakes;
    /* resistance for each m/s */
    ls_fixed rolling;
    /* resistance for each (m/s)² */
    ls_fixed drag;
    /* between the axles, which lie evenly about the centre of mass */
    ls_fixed wheelbase;
    /* MaxSteer is the front wheels' angle at full lock, up to 1.2 rad. At speed they turn only a little more than the
     * tyres can follow. */
    ls_fixed max_steer;
    /* SteerRate is how fast the wheel is turned, in full locks a second. Zero is at once. */
    ls_fixed steer_rate;
    /* Grip is the sideways acceleration, in m/s², at which an axle starts to slide. */
    ls_fixed front_grip;
    /* Grip is the sideways acceleration, in m/s², at which an axle starts to slide. */
    ls_fixed rear_grip;
    /* HandbrakeGrip replaces RearGrip while the handbrake is on. The locked wheels also slow the car by half as much. */
    ls_fixed handbrake_grip;
} ls_physics_vehicle_def;

/* Vehicle drives a dynamic body in a world without gravity. It is plain data: keep it in the game's state, beside
 * the world. */
typedef struct ls_physics_vehicle {
    ls_physics_body_id body;
    /* Def may be changed between ticks, for a boost or another surface. Only NewVehicle checks its ranges. */
    ls_physics_vehicle_def def;
    /* where the steering wheel is, from -1 to 1 */
    ls_fixed steer;
    /* the sideways speed that the tyres failed to stop in the last tick */
    ls_fixed skid;
} ls_physics_vehicle;

/* World is a set of bodies, shapes and joints. Make it a field of the game's state. The zero value is an empty
 * world without gravity. Given an id that names nothing, a method that reads returns zero, one that returns an
 * error wraps ErrNotFound, and any other does nothing. Queries and changes need the world to themselves; methods
 * that only read one body, shape or joint may run concurrently. Don't copy a World by assignment. */
typedef struct ls_physics_world { uint64_t number; } ls_physics_world;

/* VehicleControls is what a driver does in one tick. Values are clamped to their ranges. */
typedef struct ls_physics_vehicle_controls {
    /* from -1, in reverse, to 1 */
    ls_fixed throttle;
    /* from 0 to 1 */
    ls_fixed brake;
    /* from -1 to 1, which turns from +X toward +Y */
    ls_fixed steer;
    bool handbrake;
} ls_physics_vehicle_controls;

/* BodyDef describes a new body. The zero value is a static body at the origin. */
typedef struct ls_physics_body_def {
    ls_physics_body_kind kind;
    ls_vec2 position;
    ls_fixed angle;
    ls_vec2 velocity;
    /* radians a second, from +X toward +Y */
    ls_fixed spin;
    /* Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000. */
    ls_fixed linear_damping;
    /* Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000. */
    ls_fixed angular_damping;
    /* Buoyancy is the share of gravity that the body doesn't feel, within ±100. */
    ls_fixed buoyancy;
    /* it never turns */
    bool fixed_rotation;
    bool no_sleep;
    /* Bullet has every impact of the body found at its exact moment. Without it, a slow one with a dynamic body of
     * like mass may overlap a little first. */
    bool bullet;
    /* for the game, such as an entity's id */
    uint64_t tag;
} ls_physics_body_def;

/* Filter decides which shapes collide. With zero values, all do. */
typedef struct ls_physics_filter {
    /* a set of bits that says what the shape is; zero means 1 */
    uint32_t category;
    /* the categories that it passes through */
    uint32_t ignores;
    /* Group overrides the bits between shapes that share it: they always collide if it is positive, and never if it is
     * negative. */
    int32_t group;
} ls_physics_filter;

/* ShapeDef describes what a shape is made of. */
typedef struct ls_physics_shape_def {
    /* in kg/m², from 0.001 to 30,000; zero means 1 */
    ls_fixed density;
    /* up to 4; a pair uses the geometric mean */
    ls_fixed friction;
    /* up to 1; a pair uses the larger */
    ls_fixed restitution;
    ls_physics_filter filter;
    /* Sensor shapes have no mass and stop nothing. They report the solid shapes that enter and leave them, however
     * fast those pass. */
    bool sensor;
    /* ReportContacts asks for an event when the shape begins or ends a touch. */
    bool report_contacts;
} ls_physics_shape_def;

/* JointKind says how a joint lets two bodies move. Most kinds leave one coordinate free, on which a spring, a
 * limit and a motor act. */
typedef uint8_t ls_physics_joint_kind;

/* Spring pulls a joint's coordinate toward a target. The zero value is no spring. */
typedef struct ls_physics_spring {
    /* the frequency at which the joint's two bodies swing on it, up to 1,000 */
    ls_fixed hertz;
    /* as a ratio, up to 100: 1 settles fastest without overshoot */
    ls_fixed damping;
    /* added to the coordinate at rest, which is 0 or Length */
    ls_fixed target;
} ls_physics_spring;

/* Limit keeps a joint's coordinate in a range. The zero value is no limit. */
typedef struct ls_physics_limit {
    bool enabled;
    ls_fixed lower;
    ls_fixed upper;
} ls_physics_limit;

/* Motor drives a joint at a speed. With a speed of zero it is a brake. The zero value is no motor. */
typedef struct ls_physics_motor {
    ls_fixed speed;
    /* or torque, where it turns */
    ls_fixed max_force;
} ls_physics_motor;

/* JointDrive is the part of a joint that may change while it exists. */
typedef struct ls_physics_joint_drive {
    ls_physics_spring spring;
    ls_physics_limit limit;
    ls_physics_motor motor;
} ls_physics_joint_drive;

/* JointDef describes a new joint. Points and directions are in the world's coordinates, with the bodies where they
 * are now. */
typedef struct ls_physics_joint_def {
    ls_physics_joint_kind kind;
    ls_physics_body_id a;
    ls_physics_body_id b;
    ls_vec2 anchor;
    /* of a distance joint, on B; Anchor is then on A */
    ls_vec2 end;
    /* of a distance joint; zero means the present distance */
    ls_fixed length;
    /* of a prismatic or wheel joint; it turns with A */
    ls_vec2 axis;
    ls_physics_joint_drive drive;
    /* Collide lets the two bodies collide with each other. */
    bool collide;
} ls_physics_joint_def;

/* JointID names a joint, by the rules of BodyID. */
typedef uint64_t ls_physics_joint_id;

/* ShapeID names a shape, by the rules of BodyID. */
typedef uint64_t ls_physics_shape_id;
typedef struct ls_physics_body_id_list { const ls_physics_body_id *items; int32_t count; } ls_physics_body_id_list;

/* QueryFilter says what a query passes through. The zero value finds every solid shape. */
typedef struct ls_physics_query_filter {
    /* categories */
    uint32_t ignores;
    /* such as the one who is looking */
    ls_physics_body_id skip;
    /* find sensors too */
    bool sensors;
} ls_physics_query_filter;

/* Hit is the first shape that a cast meets. */
typedef struct ls_physics_hit {
    ls_geom_hit hit;
    ls_physics_shape_id shape;
    ls_physics_body_id body;
} ls_physics_hit;

/* Config is what holds throughout a world. */
typedef struct ls_physics_config {
    /* in m/s², up to 1,000 along each axis */
    ls_vec2 gravity;
    /* Substeps is the number of solver passes in a step, up to 16. More make stacks and joints stiffer. Zero picks
     * enough for 240 a second, at any tick rate. */
    int64_t substeps;
    /* keep simulating bodies that have come to rest */
    bool no_sleep;
} ls_physics_config;

/* Contact describes two shapes that touch. */
typedef struct ls_physics_contact {
    ls_physics_shape_id shape_a;
    ls_physics_shape_id shape_b;
    ls_physics_body_id body_a;
    ls_physics_body_id body_b;
    ls_vec2 point;
    /* from A to B */
    ls_vec2 normal;
    /* at which they close along the normal */
    ls_fixed speed;
} ls_physics_contact;
typedef struct ls_physics_contact_list { const ls_physics_contact *items; int32_t count; } ls_physics_contact_list;

/* EventKind says what happened to a pair of shapes. */
typedef uint64_t ls_physics_event_kind;

/* Event is a change in what touches. One that ends a touch has only ids, which may name what has since been
 * removed. */
typedef struct ls_physics_event {
    ls_physics_event_kind kind;
    ls_physics_contact contact;
} ls_physics_event;
typedef struct ls_physics_event_list { const ls_physics_event *items; int32_t count; } ls_physics_event_list;

/* Joint is a reading of a joint's state. */
typedef struct ls_physics_joint {
    ls_physics_joint_kind kind;
    ls_physics_body_id a;
    ls_physics_body_id b;
    /* where its ends are in the world */
    ls_vec2 on_a;
    /* where its ends are in the world */
    ls_vec2 on_b;
    ls_fixed coordinate;
    /* Force and Torque are the sizes of its mean load in the last step, in N and N·m about its end on B. They include
     * its spring, limit and motor, and impacts. A game can remove a joint that bears too much. */
    ls_fixed force;
    /* Force and Torque are the sizes of its mean load in the last step, in N and N·m about its end on B. They include
     * its spring, limit and motor, and impacts. A game can remove a joint that bears too much. */
    ls_fixed torque;
    ls_physics_joint_drive drive;
} ls_physics_joint;
typedef struct ls_physics_shape_id_list { const ls_physics_shape_id *items; int32_t count; } ls_physics_shape_id_list;

/* BodyKind says what moves a body. */
typedef uint32_t ls_physics3d_body_kind;

/* Body is a reading of a body's state. Changing it does not change the body. */
typedef struct ls_physics3d_body {
    ls_physics3d_body_kind kind;
    /* of its origin */
    ls_vec3 position;
    /* of its mass */
    ls_vec3 center;
    ls_quat rotation;
    /* of its centre of mass */
    ls_vec3 velocity;
    /* the axis in the world, times radians a second */
    ls_vec3 spin;
    /* zero unless dynamic */
    ls_fixed mass;
    bool awake;
    uint64_t tag;
} ls_physics3d_body;

/* Filter decides which shapes collide. With zero values, all do. */
typedef struct ls_physics3d_filter {
    /* a set of bits that says what the shape is; zero means 1 */
    uint32_t category;
    /* the categories that it passes through */
    uint32_t ignores;
    /* Group overrides the bits between shapes that share it: they always collide if it is positive, and never if it is
     * negative. */
    int32_t group;
} ls_physics3d_filter;

/* World is a set of bodies, shapes and joints. Make it a field of the game's state. The zero value is an empty
 * world without gravity. Given an id that names nothing, a method that reads returns zero, one that returns an
 * error wraps ErrNotFound, and any other does nothing. Queries and changes need the world to themselves; methods
 * that only read one body, shape or joint may run concurrently. Don't copy a World by assignment. */
typedef struct ls_physics3d_world { uint64_t number; } ls_physics3d_world;

/* Locks is a set of the world's axes along or about which a body can't move. */
typedef uint16_t ls_physics3d_locks;

/* BodyDef describes a new body. The zero value is a static body at the origin. */
typedef struct ls_physics3d_body_def {
    ls_physics3d_body_kind kind;
    ls_vec3 position;
    ls_quat rotation;
    ls_vec3 velocity;
    /* the axis in the world, times radians a second */
    ls_vec3 spin;
    /* Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000. */
    ls_fixed linear_damping;
    /* Damping d slows a body by the factor e⁻ᵈ each second. It is at most 1,000. */
    ls_fixed angular_damping;
    /* Buoyancy is the share of gravity that the body doesn't feel, within ±100. */
    ls_fixed buoyancy;
    /* CenterShift moves a dynamic body's centre of mass from where its shapes put it, in its own coordinates. Lowering
     * it keeps a car from rolling over. */
    ls_vec3 center_shift;
    ls_physics3d_locks locks;
    bool no_sleep;
    /* Bullet has every impact of the body found at its exact moment. Without it, a slow one with a dynamic body of
     * like mass may overlap a little first. */
    bool bullet;
    /* for the game, such as an entity's id */
    uint64_t tag;
} ls_physics3d_body_def;

/* ShapeDef describes where a shape is on its body, and what it is made of. */
typedef struct ls_physics3d_shape_def {
    /* from the shape's coordinates to the body's */
    ls_geom3d_transform offset;
    /* in kg/m³, from 0.01 to 30,000; zero means 1,000 */
    ls_fixed density;
    /* up to 4; a pair uses the geometric mean */
    ls_fixed friction;
    /* up to 1; a pair uses the larger */
    ls_fixed restitution;
    /* RollingResistance is the steepest slope, as rise over run, on which a ball stays at rest. It is up to 1, and a
     * pair uses the larger. */
    ls_fixed rolling_resistance;
    ls_physics3d_filter filter;
    /* Sensor shapes have no mass and stop nothing. They report the solid shapes that enter and leave them, however
     * fast those pass. */
    bool sensor;
    /* ReportContacts asks for an event when the shape begins or ends a touch. */
    bool report_contacts;
} ls_physics3d_shape_def;

/* BodyID names a body. Once the body is removed the id matches nothing, even if another body takes its slot. The
 * zero BodyID names none. Any id is safe to pass, such as one from a command. */
typedef uint64_t ls_physics3d_body_id;

/* JointKind says how a joint lets two bodies move. Each kind has one coordinate, on which a spring, a limit and a
 * motor act. */
typedef uint8_t ls_physics3d_joint_kind;

/* Spring pulls a joint's coordinate toward a target. The zero value is no spring. */
typedef struct ls_physics3d_spring {
    /* the frequency at which the joint's two bodies swing on it, up to 1,000 */
    ls_fixed hertz;
    /* as a ratio, up to 100: 1 settles fastest without overshoot */
    ls_fixed damping;
    /* added to the coordinate at rest, which is 0 or Length */
    ls_fixed target;
    /* Pose is where a ball or weld joint's spring turns B to, before it twists it by Target. It is a rotation from how
     * they were joined, in A's coordinates. */
    ls_quat pose;
} ls_physics3d_spring;

/* Limit keeps a joint's coordinate in a range. The zero value is no limit. */
typedef struct ls_physics3d_limit {
    bool enabled;
    ls_fixed lower;
    ls_fixed upper;
} ls_physics3d_limit;

/* Motor drives a joint at a speed. With a speed of zero it is a brake. The zero value is no motor. */
typedef struct ls_physics3d_motor {
    ls_fixed speed;
    /* or torque, where it turns */
    ls_fixed max_force;
} ls_physics3d_motor;

/* JointDrive is the part of a joint that may change while it exists. */
typedef struct ls_physics3d_joint_drive {
    ls_physics3d_spring spring;
    ls_physics3d_limit limit;
    ls_physics3d_motor motor;
    /* Cone is how far a ball joint's Axis may swing from ConeAxis, in radians up to 3. Zero is no limit. */
    ls_fixed cone;
} ls_physics3d_joint_drive;

/* JointDef describes a new joint. Points and directions are in the world's coordinates, with the bodies where they
 * are now. */
typedef struct ls_physics3d_joint_def {
    ls_physics3d_joint_kind kind;
    ls_physics3d_body_id a;
    ls_physics3d_body_id b;
    ls_vec3 anchor;
    /* of a distance joint, on B; Anchor is then on A */
    ls_vec3 end;
    /* of a distance joint; zero means the present distance */
    ls_fixed length;
    /* Axis is needed by a hinge and a slider. For a ball or a weld, zero means the way from Anchor to B's centre. */
    ls_vec3 axis;
    /* of a ball joint, on A; zero means Axis */
    ls_vec3 cone_axis;
    ls_physics3d_joint_drive drive;
    /* Collide lets the two bodies collide with each other. */
    bool collide;
} ls_physics3d_joint_def;

/* JointID names a joint, by the rules of BodyID. */
typedef uint64_t ls_physics3d_joint_id;

/* ShapeID names a shape, by the rules of BodyID. */
typedef uint64_t ls_physics3d_shape_id;
typedef struct ls_physics3d_body_id_list { const ls_physics3d_body_id *items; int32_t count; } ls_physics3d_body_id_list;

/* Contact describes two shapes that touch. */
typedef struct ls_physics3d_contact {
    ls_physics3d_shape_id shape_a;
    ls_physics3d_shape_id shape_b;
    ls_physics3d_body_id body_a;
    ls_physics3d_body_id body_b;
    ls_vec3 point;
    /* from A to B */
    ls_vec3 normal;
    /* at which they close along the normal */
    ls_fixed speed;
} ls_physics3d_contact;
typedef struct ls_physics3d_contact_list { const ls_physics3d_contact *items; int32_t count; } ls_physics3d_contact_list;

/* EventKind says what happened to a pair of shapes. */
typedef uint64_t ls_physics3d_event_kind;

/* Event is a change in what touches. One that ends a touch has only ids, which may name what has since been
 * removed. */
typedef struct ls_physics3d_event {
    ls_physics3d_event_kind kind;
    ls_physics3d_contact contact;
} ls_physics3d_event;
typedef struct ls_physics3d_event_list { const ls_physics3d_event *items; int32_t count; } ls_physics3d_event_list;
typedef struct ls_physics3d_joint_id_list { const ls_physics3d_joint_id *items; int32_t count; } ls_physics3d_joint_id_list;
typedef struct ls_physics3d_shape_id_list { const ls_physics3d_shape_id *items; int32_t count; } ls_physics3d_shape_id_list;

/* QueryFilter says what a query passes through. The zero value finds every solid shape. */
typedef struct ls_physics3d_query_filter {
    /* categories */
    uint32_t ignores;
    /* such as the one who is looking */
    ls_physics3d_body_id skip;
    /* find sensors too */
    bool sensors;
} ls_physics3d_query_filter;

/* Hit is the first shape that a cast meets. */
typedef struct ls_physics3d_hit {
    ls_geom3d_hit hit;
    ls_physics3d_shape_id shape;
    ls_physics3d_body_id body;
} ls_physics3d_hit;

/* Config is what holds throughout a world. */
typedef struct ls_physics3d_config {
    /* in m/s², up to 1,000 along each axis */
    ls_vec3 gravity;
    /* Substeps is the number of solver passes in a step, up to 16. More make stacks and joints stiffer. Zero picks
     * enough for 240 a second, at any tick rate. There are never fewer than 60 a second. */
    int64_t substeps;
    /* keep simulating bodies that have come to rest */
    bool no_sleep;
} ls_physics3d_config;

/* Joint is a reading of a joint's state. */
typedef struct ls_physics3d_joint {
    ls_physics3d_joint_kind kind;
    ls_physics3d_body_id a;
    ls_physics3d_body_id b;
    /* where its ends are in the world */
    ls_vec3 on_a;
    /* where its ends are in the world */
    ls_vec3 on_b;
    ls_fixed coordinate;
    /* of a ball joint, from ConeAxis */
    ls_fixed swing;
    /* Force and Torque are the sizes of its mean load in the last step, in N and N·m about its end on B. They include
     * its spring, limit and motor, and impacts. A game can remove a joint that bears too much. */
    ls_fixed force;
    /* Force and Torque are the sizes of its mean load in the last step, in N and N·m about its end on B. They include
     * its spring, limit and motor, and impacts. A game can remove a joint that bears too much. */
    ls_fixed torque;
    ls_physics3d_joint_drive drive;
} ls_physics3d_joint;

/* Shape is a reading of a shape. */
typedef struct ls_physics3d_shape {
    ls_physics3d_body_id body;
    ls_geom3d_shape outline;
    /* where it now lies in the world */
    ls_geom3d_transform transform;
    ls_fixed friction;
    ls_fixed restitution;
    ls_fixed rolling_resistance;
    ls_physics3d_filter filter;
    bool sensor;
} ls_physics3d_shape;

/* Def describes a character. The zero value is a grown person. */
typedef struct ls_character_def {
    /* zero is 0.3 */
    ls_fixed radius;
    /* from feet to crown; zero is 1.8 */
    ls_fixed height;
    /* the most that it steps up or down; zero is 2/9 of Height, which is 0.4 */
    ls_fixed step_height;
    /* the steepest ground that it stands on, up to 1.5 rad; zero is 50° */
    ls_fixed max_slope;
    /* zero is 80 kg */
    ls_fixed mass;
    /* the force with which it pushes bodies; zero is 10 × Mass newtons */
    ls_fixed strength;
    ls_physics3d_filter filter;
    /* of its body */
    uint64_t tag;
} ls_character_def;

/* Character is a walking capsule. It is plain data. */
typedef struct ls_character_character { uint64_t number; } ls_character_character;

/* Controls is what a character tries to do in one tick. */
typedef struct ls_character_controls {
    /* its velocity across the ground, or through the air; Y is ignored */
    ls_vec3 walk;
    /* the upward speed with which to leave the ground, if it is Standing */
    ls_fixed jump;
} ls_character_controls;

/* Axle describes a pair of wheels, or a single one. */
typedef struct ls_vehicle_axle {
    /* midway between the hubs with the springs fully compressed, in the chassis's coordinates */
    ls_vec3 position;
    /* between the two hubs; zero makes it one wheel */
    ls_fixed track;
    /* zero is 0.35 */
    ls_fixed radius;
    /* how far a hub can drop below Position; zero is 0.3 */
    ls_fixed travel;
    /* at which the springs bounce under an even share of the mass; zero is 1.5 Hz */
    ls_fixed frequency;
    /* as a share of what just stops a bounce; zero is 0.5 */
    ls_fixed damping;
    /* the stiffness of the bar between the wheels, in springs, up to 4 */
    ls_fixed anti_roll;
    /* Grip is the tyres' friction; zero is 1.5. As between shapes, what counts is its geometric mean with the
     * ground's, so ground without friction is ice. */
    ls_fixed grip;
    /* the angle at full lock, within ±1.2 rad; a negative one steers the other way */
    ls_fixed steer;
    /* its part of the engine's torque, from 0 to 1; if no axle has any, all share alike */
    ls_fixed drive;
    bool handbrake;
} ls_vehicle_axle;
typedef struct ls_vehicle_axle_list { const ls_vehicle_axle *items; int32_t count; } ls_vehicle_axle_list;

/* Def describes a vehicle. Only Axles is needed: the defaults of the other fields follow from the chassis's mass,
 * and give a brisk road car. At top speed the engine's force equals Drag×v², plus 1.5% of the weight for
 * rolling. */
typedef struct ls_vehicle_def {
    ls_vehicle_axle_list axles;
    /* the engine's greatest, in N·m; zero is 0.7 × mass × a wheel's radius */
    ls_fixed torque;
    /* where the limiter cuts it off; zero is 7,000 */
    ls_fixed max_rpm;
    /* below which the clutch slips; zero is a seventh of MaxRPM */
    ls_fixed idle_rpm;
    /* the share of Torque, at even steps from 0 to MaxRPM */
    ls_fixed_list curve;
    /* turns of the engine for one of the wheels, falling; the default has five */
    ls_fixed_list gears;
    /* the same in reverse; zero is as the first gear */
    ls_fixed reverse;
    /* seconds without drive at a change of gear; zero is 0.2 */
    ls_fixed shift_time;
    /* DifferentialLock is from 0, which lets a lifted wheel spin the power away, to 1, which holds the driven wheels
     * together with up to the load on each. */
    ls_fixed differential_lock;
    /* the force at full braking, in newtons; zero is 12 × mass */
    ls_fixed brakes;
    /* newtons for each (m/s)²; zero is mass/2,000 */
    ls_fixed drag;
    /* newtons for each (m/s)² of forward speed */
    ls_fixed downforce;
    /* how fast the wheel is turned, in full locks a second; zero is 5 */
    ls_fixed steer_rate;
    /* Unassisted lets the brakes lock the wheels, and gives full lock at any speed. Otherwise both go only about as
     * far as the tyres can follow, which a keyboard needs. */
    bool unassisted;
    /* the categories of shapes that the wheels pass through */
    uint32_t ignores;
} ls_vehicle_def;

/* Vehicle drives a dynamic body. */
typedef struct ls_vehicle_vehicle { uint64_t number; } ls_vehicle_vehicle;

/* Controls is what a driver does in one tick. Values are clamped to their ranges. */
typedef struct ls_vehicle_controls {
    /* Throttle is from -1, in reverse, to 1. Against the way that the vehicle is rolling it brakes, so two keys are
     * enough to drive. */
    ls_fixed throttle;
    /* from 0 to 1 */
    ls_fixed brake;
    /* from -1, to the left, to 1 */
    ls_fixed steer;
    bool handbrake;
    /* the forward gear to be in, from 1; zero leaves it to the gearbox */
    int64_t gear;
} ls_vehicle_controls;

/* A Fog knows what each team sees, and what it has seen. Keep it by value in the game's state, and don't copy it
 * by assignment once it is in use. The zero value has no cells. Any number of goroutines may ask it between
 * updates. */
typedef struct ls_sight_fog { uint64_t number; } ls_sight_fog;

/* A Visibility is what a team knows of a cell. */
typedef uint8_t ls_sight_visibility;
typedef struct ls_sight_visibility_list { const ls_sight_visibility *items; int32_t count; } ls_sight_visibility_list;

/* Terrain is what one cell does to sight. */
typedef struct ls_sight_terrain {
    /* Level is the height of the ground. A viewer sees neither onto nor past a level above its eye. */
    uint8_t level;
    /* Wall blocks sight from any level. The wall itself is seen if the ground before it is. */
    bool wall;
} ls_sight_terrain;

/* A Viewer is something that sees for a team. */
typedef struct ls_sight_viewer {
    int64_t team;
    /* Cell is where it stands. Off the grid it sees nothing. */
    ls_nav_cell cell;
    /* Radius is how far it sees, from centre to centre, in cells. */
    ls_fixed radius;
    /* Lift raises its eye above the level of its cell, as a tower does. */
    uint8_t lift;
    /* Flying lets it see over all walls and high ground. */
    bool flying;
} ls_sight_viewer;

/* A Goal is where a unit is sent. */
typedef struct ls_steer_goal {
    /* Position is on the ground. On a mesh, these are X and Z. */
    ls_vec2 position;
    /* Height is Y on a mesh, which picks the storey. */
    ls_fixed height;
    /* Within lets the unit stop once this much of its way is left. */
    ls_fixed within;
} ls_steer_goal;

/* A State says what a unit is doing. */
typedef uint8_t ls_steer_state;

/* An ID names a unit. The zero ID, and that of a removed unit, name none: every method that is given one changes
 * nothing. */
typedef uint64_t ls_steer_id;

/* A Unit is a copy of what is known about one unit. */
typedef struct ls_steer_unit {
    ls_steer_id id;
    ls_steer_state state;
    ls_vec2 position;
    ls_fixed height;
    /* Velocity is how it really moved, per second, at the end of the last tick. */
    ls_vec2 velocity;
    ls_fixed radius;
    ls_fixed speed;
    /* Goal is that of its last Move. */
    ls_vec2 goal;
} ls_steer_unit;

/* Units is a set of units that avoid each other. Keep it by value in the game's state, and don't copy it by
 * assignment once it is in use. The zero value is empty, with default options. */
typedef struct ls_steer_units { uint64_t number; } ls_steer_units;

/* Def describes a unit. Zero fields take their defaults. */
typedef struct ls_steer_def {
    /* Position is where its centre is. On a mesh, these are X and Z. */
    ls_vec2 position;
    /* Height is its Y on a mesh, which picks the storey. */
    ls_fixed height;
    /* Radius is 0.5 by default. */
    ls_fixed radius;
    /* Speed is the distance that it covers in a second, by default 4. */
    ls_fixed speed;
    /* Acceleration is the speed that it gains in a second, by default 8 × Speed. */
    ls_fixed acceleration;
    /* Priority gives a moving unit the right of way over lower ones. */
    int8_t priority;
    /* Exclude has a bit for each area of a mesh that this unit may not enter. */
    uint32_t exclude;
} ls_steer_def;
typedef struct ls_steer_unit_list { const ls_steer_unit *items; int32_t count; } ls_steer_unit_list;

/* Options apply to a whole set of units. Zero fields take their defaults. */
typedef struct ls_steer_options {
    /* Searches is the most routes to search for in one tick. The default is 8. Units that can walk straight, or share
     * a neighbour's route, need no search. */
    int64_t searches;
    /* NoForesight stops units from swerving ahead of a collision, which saves time. They still make way when they
     * meet, and never overlap. */
    bool no_foresight;
} ls_steer_options;
typedef struct ls_navmesh_mesh_list { const ls_navmesh_mesh *items; int32_t count; } ls_navmesh_mesh_list;

/* Footing says what holds a character up. */
typedef uint8_t ls_character_footing;

/* A Part is a run of triangles of one object and one material. A name that the file doesn't give is empty. */
typedef struct ls_level3d_part {
    /* the "o" line of an OBJ file, or the name of a glTF node */
    ls_text object;
    /* the "g" line, or the name of the node's parent */
    ls_text group;
    ls_text material;
    /* The part is TrianglesFirst : First+Count. */
    int32_t first;
    /* The part is TrianglesFirst : First+Count. */
    int32_t count;
} ls_level3d_part;
typedef struct ls_level3d_part_list { const ls_level3d_part *items; int32_t count; } ls_level3d_part_list;

/* A Marker is a named place, such as a Blender empty that marks a spawn point. */
typedef struct ls_level3d_marker {
    ls_text name;
    ls_vec3 position;
    /* Forward and Up are the node's +Z and +Y axes, with length 1. */
    ls_vec3 forward;
    /* Forward and Up are the node's +Z and +Y axes, with length 1. */
    ls_vec3 up;
} ls_level3d_marker;
typedef struct ls_level3d_marker_list { const ls_level3d_marker *items; int32_t count; } ls_level3d_marker_list;
typedef struct ls_vec2_list_list { const ls_vec2_list *items; int32_t count; } ls_vec2_list_list;

/* A Waypoint is where a path starts, bends, takes a link or ends. */
typedef struct ls_navmesh_waypoint {
    ls_navmesh_point point;
    /* Link, unless it is zero, leads from here to the next waypoint. */
    ls_navmesh_link_id link;
} ls_navmesh_waypoint;
typedef struct ls_navmesh_waypoint_list { const ls_navmesh_waypoint *items; int32_t count; } ls_navmesh_waypoint_list;

/* Ground is what a character is on. It is zero in the air. */
typedef struct ls_character_ground {
    ls_character_footing footing;
    ls_physics3d_body_id body;
    ls_physics3d_shape_id shape;
    ls_vec3 point;
    ls_vec3 normal;
} ls_character_ground;

/* Wheel is the state of a wheel after the last tick. */
typedef struct ls_vehicle_wheel {
    /* in the chassis's coordinates */
    ls_vec3 hub;
    /* its angle to the right */
    ls_fixed steer;
    /* how far it has rolled, within ±π */
    ls_fixed angle;
    /* of its tread about the hub, in m/s */
    ls_fixed speed;
    /* what it is on; zero in the air */
    ls_physics3d_shape_id ground;
    /* where it touches that */
    ls_vec3 point;
    /* where it touches that */
    ls_vec3 normal;
    /* on the tyre, in newtons */
    ls_fixed load;
    /* the tyre's force forward */
    ls_fixed traction;
    /* and to the left */
    ls_fixed cornering;
    /* how fast it slides beyond what it can grip, in m/s */
    ls_fixed skid;
} ls_vehicle_wheel;
typedef struct ls_vehicle_wheel_list { const ls_vehicle_wheel *items; int32_t count; } ls_vehicle_wheel_list;

#define LS_CROWD_MAX_SIDE 4096
#define LS_GEOM_MAX_COORDINATE 288230376151711744
#define LS_GEOM_MAX_POINTS 8
#define LS_GEOM_SKIN 4194304
#define LS_GEOM3D_MAX_COORDINATE 288230376151711744
#define LS_GEOM3D_MAX_EXTENT 35184372088832
#define LS_GEOM3D_HOLE (-9223372036854775807)
#define LS_GEOM3D_MAX_HULL_POINTS 128
#define LS_GEOM3D_MAX_MANIFOLDS 8
#define LS_GEOM3D_MAX_TRIANGLES 8388608
#define LS_GEOM3D_KIND_SPHERE 0
#define LS_GEOM3D_KIND_CAPSULE 1
#define LS_GEOM3D_KIND_BOX 2
#define LS_GEOM3D_KIND_HULL 3
#define LS_GEOM3D_KIND_MESH 4
#define LS_GEOM3D_KIND_HEIGHT_FIELD 5
#define LS_LEVEL3D_MAX_FILE_BYTES 268435456
#define LS_LEVEL3D_MAX_TRIANGLES 4194304
#define LS_LEVEL3D_MAX_VERTICES 8388608
#define LS_LEVEL3D_MAX_NODES 1048576
#define LS_LEVEL3D_MAX_CORNERS 4096
#define LS_LEVEL3D_MAX_COORDINATE 4294967296000000
#define LS_NAV_WALL 0
#define LS_NAV_OPEN 1
#define LS_NAV_MAX_RADIUS 274877906944
#define LS_NAV_MAX_SIDE 4096
#define LS_NAV_UNLIMITED 67108864
#define LS_NAV_NONE 0
#define LS_NAV_EAST 1
#define LS_NAV_SOUTH_EAST 2
#define LS_NAV_SOUTH 3
#define LS_NAV_SOUTH_WEST 4
#define LS_NAV_WEST 5
#define LS_NAV_NORTH_WEST 6
#define LS_NAV_NORTH 7
#define LS_NAV_NORTH_EAST 8
#define LS_NAV_GOAL 9
#define LS_NAV_SMALLEST 0
#define LS_NAV_WHOLE 1
#define LS_NAV_DELTA 2
#define LS_NAVLEVEL_MAX_FILE_BYTES 268435456
#define LS_NAVMESH_MAX_SIDE 16384
#define LS_NAVMESH_MAX_CELLS 67108864
#define LS_NAVMESH_MAX_STOREYS 256
#define LS_NAVMESH_NONE (-4294967296)
#define LS_NAVMESH_MAX_AREAS 32
#define LS_NAVMESH_UNWALKABLE 255
#define LS_NAVMESH_NO_PATH 0
#define LS_NAVMESH_SEARCHING 1
#define LS_NAVMESH_PARTIAL 2
#define LS_NAVMESH_COMPLETE 3
#define LS_PHYSICS_MIN_SIZE 42949672
#define LS_PHYSICS_MAX_SIZE 274877906944
#define LS_PHYSICS_MAX_SCENERY 4294967296000
#define LS_PHYSICS_MAX_POSITION 4294967296000000
#define LS_PHYSICS_MIN_MASS 429496
#define LS_PHYSICS_MAX_MASS 4294967296000000
#define LS_PHYSICS_MAX_SPEED 1099511627776
#define LS_PHYSICS_MAX_SPIN 549755813888
#define LS_PHYSICS_STATIC 0
#define LS_PHYSICS_KINEMATIC 1
#define LS_PHYSICS_DYNAMIC 2
#define LS_PHYSICS_TOUCH_BEGAN 1
#define LS_PHYSICS_TOUCH_ENDED 2
#define LS_PHYSICS_SENSOR_ENTERED 3
#define LS_PHYSICS_SENSOR_LEFT 4
#define LS_PHYSICS_DISTANCE_JOINT 1
#define LS_PHYSICS_REVOLUTE_JOINT 2
#define LS_PHYSICS_PRISMATIC_JOINT 3
#define LS_PHYSICS_WELD_JOINT 4
#define LS_PHYSICS_WHEEL_JOINT 5
#define LS_PHYSICS3D_MIN_SIZE 42949672
#define LS_PHYSICS3D_MAX_SIZE 274877906944
#define LS_PHYSICS3D_MAX_SCENERY 4294967296000
#define LS_PHYSICS3D_MAX_POSITION 4294967296000000
#define LS_PHYSICS3D_MIN_MASS 429496
#define LS_PHYSICS3D_MAX_MASS 42949672960000000
#define LS_PHYSICS3D_MAX_SPEED 1099511627776
#define LS_PHYSICS3D_MAX_SPIN 549755813888
#define LS_PHYSICS3D_STATIC 0
#define LS_PHYSICS3D_KINEMATIC 1
#define LS_PHYSICS3D_DYNAMIC 2
#define LS_PHYSICS3D_TOUCH_BEGAN 1
#define LS_PHYSICS3D_TOUCH_ENDED 2
#define LS_PHYSICS3D_SENSOR_ENTERED 3
#define LS_PHYSICS3D_SENSOR_LEFT 4
#define LS_PHYSICS3D_DISTANCE_JOINT 1
#define LS_PHYSICS3D_BALL_JOINT 2
#define LS_PHYSICS3D_HINGE_JOINT 3
#define LS_PHYSICS3D_SLIDER_JOINT 4
#define LS_PHYSICS3D_WELD_JOINT 5
#define LS_PHYSICS3D_LOCK_X 1
#define LS_PHYSICS3D_LOCK_Y 2
#define LS_PHYSICS3D_LOCK_Z 4
#define LS_PHYSICS3D_LOCK_SPIN_X 8
#define LS_PHYSICS3D_LOCK_SPIN_Y 16
#define LS_PHYSICS3D_LOCK_SPIN_Z 32
#define LS_PHYSICS3D_LOCK_SPIN 56
#define LS_CHARACTER_AIRBORNE 0
#define LS_CHARACTER_STANDING 1
#define LS_CHARACTER_SLIDING 2
#define LS_SIGHT_MAX_TEAMS 64
#define LS_SIGHT_MAX_TEAM_CELLS 134217728
#define LS_SIGHT_MAX_VIEWERS 65535
#define LS_SIGHT_MAX_RADIUS 1099511627776
#define LS_SIGHT_HIDDEN 0
#define LS_SIGHT_EXPLORED 1
#define LS_SIGHT_VISIBLE 2
#define LS_STEER_MAX_UNITS 1048576
#define LS_STEER_MIN_RADIUS 67108864
#define LS_STEER_MAX_RADIUS 1099511627776
#define LS_STEER_MAX_SPEED 17592186044416
#define LS_STEER_MAX_COORDINATE 4503599627370496
#define LS_STEER_ABSENT 0
#define LS_STEER_IDLE 1
#define LS_STEER_ARRIVED 2
#define LS_STEER_BLOCKED 3
#define LS_STEER_HOLDING 4
#define LS_STEER_PLANNING 5
#define LS_STEER_MOVING 6
#define LS_STEER_CROSSING 7
#define LS_STEER_DRIVEN 8

typedef struct ls_crowd_new_args { ls_nav_grid grid; ls_crowd_config config; } ls_crowd_new_args;
typedef struct ls_crowd_new_results { ls_crowd_crowd result; } ls_crowd_new_results;
#define LS_KIT_CROWD_NEW UINT64_C(0x684d3a2027d63f6b)
/* New returns an empty crowd that will walk on grid. It refuses a world beyond MaxSide, and a C that is not
 * allowed, on which a zero Crowd would panic. */
static inline ls_result ls_crowd_new(ls_handle handle, ls_nav_grid grid, ls_crowd_config config, ls_crowd_crowd *result) {
    ls_crowd_new_args args = {grid, config};
    ls_crowd_new_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_NEW, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_add_args { ls_crowd_crowd self; ls_vec2 position; ls_fixed speed; } ls_crowd_crowd_add_args;
typedef struct ls_crowd_crowd_add_results { int64_t result; } ls_crowd_crowd_add_results;
#define LS_KIT_CROWD_CROWD_ADD UINT64_C(0xab09fc597503b8ef)
/* Add appends an agent at rest and returns its row, in which the game's columns are zero. A position outside the
 * world is moved to its edge. The speed is as in Crowd.SetSpeed. Queries find the agent at once. The next Step
 * files it among the others, and it walks from then on. If that puts more than eight agents in one square unit,
 * Step moves the new ones to the nearest free ground that they could walk to. */
static inline ls_result ls_crowd_crowd_add(ls_handle handle, ls_crowd_crowd self, ls_vec2 position, ls_fixed speed, int64_t *result) {
    ls_crowd_crowd_add_args args = {self, position, speed};
    ls_crowd_crowd_add_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_ADD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_alive_args { ls_crowd_crowd self; } ls_crowd_crowd_alive_args;
typedef struct ls_crowd_crowd_alive_results { int64_t result; } ls_crowd_crowd_alive_results;
#define LS_KIT_CROWD_CROWD_ALIVE UINT64_C(0x8b74b74f76c94cfd)
/* Alive returns the number of agents. */
static inline ls_result ls_crowd_crowd_alive(ls_handle handle, ls_crowd_crowd self, int64_t *result) {
    ls_crowd_crowd_alive_args args = {self};
    ls_crowd_crowd_alive_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_ALIVE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_cell_args { ls_crowd_crowd self; ls_vec2 position; } ls_crowd_crowd_cell_args;
typedef struct ls_crowd_crowd_cell_results { ls_nav_cell result; } ls_crowd_crowd_cell_results;
#define LS_KIT_CROWD_CROWD_CELL UINT64_C(0x8387a9d90f33ac72)
/* Cell returns the cell of the grid that holds a position. */
static inline ls_result ls_crowd_crowd_cell(ls_handle handle, ls_crowd_crowd self, ls_vec2 position, ls_nav_cell *result) {
    ls_crowd_crowd_cell_args args = {self, position};
    ls_crowd_crowd_cell_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_CELL, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_center_args { ls_crowd_crowd self; ls_nav_cell cell; } ls_crowd_crowd_center_args;
typedef struct ls_crowd_crowd_center_results { ls_vec2 result; } ls_crowd_crowd_center_results;
#define LS_KIT_CROWD_CROWD_CENTER UINT64_C(0x962f9a94d2f95bfc)
/* Center returns the position in the middle of a cell of the grid. */
static inline ls_result ls_crowd_crowd_center(ls_handle handle, ls_crowd_crowd self, ls_nav_cell cell, ls_vec2 *result) {
    ls_crowd_crowd_center_args args = {self, cell};
    ls_crowd_crowd_center_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_CENTER, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_find_args { ls_crowd_crowd self; ls_crowd_id id; } ls_crowd_crowd_find_args;
typedef struct ls_crowd_crowd_find_results { int64_t result; bool ok; } ls_crowd_crowd_find_results;
#define LS_KIT_CROWD_CROWD_FIND UINT64_C(0x0cb8314303ccc8be)
/* Find returns the row of an agent, or -1 and false if it is gone. It reads the whole ID column; where the agent's
 * place is roughly known, Crowd.Within is quicker. */
static inline ls_result ls_crowd_crowd_find(ls_handle handle, ls_crowd_crowd self, ls_crowd_id id, int64_t *result, bool *ok) {
    ls_crowd_crowd_find_args args = {self, id};
    ls_crowd_crowd_find_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_FIND, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_crowd_crowd_follow_args { ls_crowd_crowd self; ls_nav_flow_field field; int64_t tick_rate; } ls_crowd_crowd_follow_args;
#define LS_KIT_CROWD_CROWD_FOLLOW UINT64_C(0xd32f0d1e7e96474b)
/* Follow turns every agent toward the direction that field gives for its cell, at its own speed. Velocity changes
 * over about a fifth of a second, which rounds off the field's corners and lets a knock-back fade. Where the field
 * has no direction, the agent slows to a stop, as all do in a field of another size. Call it before Step, with the
 * ticks per second. To steer some agents another way, call Crowd.SetVelocity between the two. */
static inline ls_result ls_crowd_crowd_follow(ls_handle handle, ls_crowd_crowd self, ls_nav_flow_field field, int64_t tick_rate) {
    ls_crowd_crowd_follow_args args = {self, field, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_FOLLOW, &args, NULL, 1);
    return outcome;
}

typedef struct ls_crowd_crowd_id_args { ls_crowd_crowd self; int64_t row; } ls_crowd_crowd_id_args;
typedef struct ls_crowd_crowd_id_results { ls_crowd_id result; } ls_crowd_crowd_id_results;
#define LS_KIT_CROWD_CROWD_ID UINT64_C(0x5b12cb6a4f6d32fb)
/* ID returns the ID of the agent in a row, or 0 if there is none. */
static inline ls_result ls_crowd_crowd_id(ls_handle handle, ls_crowd_crowd self, int64_t row, ls_crowd_id *result) {
    ls_crowd_crowd_id_args args = {self, row};
    ls_crowd_crowd_id_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_ID, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_len_args { ls_crowd_crowd self; } ls_crowd_crowd_len_args;
typedef struct ls_crowd_crowd_len_results { int64_t result; } ls_crowd_crowd_len_results;
#define LS_KIT_CROWD_CROWD_LEN UINT64_C(0xf384c93046e9a655)
/* Len returns the number of rows, those removed since the last Step included. */
static inline ls_result ls_crowd_crowd_len(ls_handle handle, ls_crowd_crowd self, int64_t *result) {
    ls_crowd_crowd_len_args args = {self};
    ls_crowd_crowd_len_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_LEN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_position_args { ls_crowd_crowd self; int64_t row; } ls_crowd_crowd_position_args;
typedef struct ls_crowd_crowd_position_results { ls_vec2 result; } ls_crowd_crowd_position_results;
#define LS_KIT_CROWD_CROWD_POSITION UINT64_C(0xa9150d4a40d2aa55)
/* Position returns the centre of an agent. It is stored with 16 fraction bits. */
static inline ls_result ls_crowd_crowd_position(ls_handle handle, ls_crowd_crowd self, int64_t row, ls_vec2 *result) {
    ls_crowd_crowd_position_args args = {self, row};
    ls_crowd_crowd_position_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_POSITION, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_remove_args { ls_crowd_crowd self; int64_t row; } ls_crowd_crowd_remove_args;
#define LS_KIT_CROWD_CROWD_REMOVE UINT64_C(0xdf32e1bbc07a68ec)
/* Remove takes an agent out of all queries, and is safe during one. Its row stays, with the ID 0, and pushes its
 * neighbours once more in the next Step, which drops it. If the row has no agent, Remove does nothing. */
static inline ls_result ls_crowd_crowd_remove(ls_handle handle, ls_crowd_crowd self, int64_t row) {
    ls_crowd_crowd_remove_args args = {self, row};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_REMOVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_crowd_crowd_set_speed_args { ls_crowd_crowd self; int64_t row; ls_fixed speed; } ls_crowd_crowd_set_speed_args;
#define LS_KIT_CROWD_CROWD_SET_SPEED UINT64_C(0xf605bfc42ab33eaa)
/* SetSpeed sets that speed, in units per second. It is rounded to a 256th and kept between 0 and 63. */
static inline ls_result ls_crowd_crowd_set_speed(ls_handle handle, ls_crowd_crowd self, int64_t row, ls_fixed speed) {
    ls_crowd_crowd_set_speed_args args = {self, row, speed};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_SET_SPEED, &args, NULL, 1);
    return outcome;
}

typedef struct ls_crowd_crowd_set_velocity_args { ls_crowd_crowd self; int64_t row; ls_vec2 v; } ls_crowd_crowd_set_velocity_args;
#define LS_KIT_CROWD_CROWD_SET_VELOCITY UINT64_C(0x3ad92777596f3d4a)
/* SetVelocity steers one agent, or knocks it back. Each part is rounded to a 256th and limited to ±63. An agent
 * whose |X| + |Y| is over twice its speed counts as thrown, and a press of neighbours does not slow it. */
static inline ls_result ls_crowd_crowd_set_velocity(ls_handle handle, ls_crowd_crowd self, int64_t row, ls_vec2 v) {
    ls_crowd_crowd_set_velocity_args args = {self, row, v};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_SET_VELOCITY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_crowd_crowd_speed_args { ls_crowd_crowd self; int64_t row; } ls_crowd_crowd_speed_args;
typedef struct ls_crowd_crowd_speed_results { ls_fixed result; } ls_crowd_crowd_speed_results;
#define LS_KIT_CROWD_CROWD_SPEED UINT64_C(0x99c75e4f46cbb99f)
/* Speed returns the speed at which an agent follows a flow field. */
static inline ls_result ls_crowd_crowd_speed(ls_handle handle, ls_crowd_crowd self, int64_t row, ls_fixed *result) {
    ls_crowd_crowd_speed_args args = {self, row};
    ls_crowd_crowd_speed_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_SPEED, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_step_args { ls_crowd_crowd self; ls_nav_grid grid; int64_t tick_rate; } ls_crowd_crowd_step_args;
#define LS_KIT_CROWD_CROWD_STEP UINT64_C(0xec36724ca5cd41ba)
/* Step moves the crowd by one tick of tickRate to the second. Each agent walks by its velocity, less the more
 * tightly it is packed, and is pushed away from the agents within one unit. It slides along the walls of grid, and
 * passes through none at any speed. Below 20 ticks to the second, Step works in several rounds, and takes that
 * much longer. If the grid has changed its size, the crowd takes the new one: agents beyond it move to its edge,
 * and none walks in that round. A grid with no cells, or wider than MaxSide units, counts as all wall. Step then
 * drops removed rows and renumbers the rest, by place. It panics if the game has changed the length of a column. */
static inline ls_result ls_crowd_crowd_step(ls_handle handle, ls_crowd_crowd self, ls_nav_grid grid, int64_t tick_rate) {
    ls_crowd_crowd_step_args args = {self, grid, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_STEP, &args, NULL, 1);
    return outcome;
}

typedef struct ls_crowd_crowd_velocity_args { ls_crowd_crowd self; int64_t row; } ls_crowd_crowd_velocity_args;
typedef struct ls_crowd_crowd_velocity_results { ls_vec2 result; } ls_crowd_crowd_velocity_results;
#define LS_KIT_CROWD_CROWD_VELOCITY UINT64_C(0x7560df8f2e360883)
/* Velocity returns how an agent is trying to move, in units per second. Walls and neighbours may hold it back. */
static inline ls_result ls_crowd_crowd_velocity(ls_handle handle, ls_crowd_crowd self, int64_t row, ls_vec2 *result) {
    ls_crowd_crowd_velocity_args args = {self, row};
    ls_crowd_crowd_velocity_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_VELOCITY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_crowd_within_args { ls_crowd_crowd self; ls_vec2 center; ls_fixed radius; } ls_crowd_crowd_within_args;
typedef struct ls_crowd_crowd_within_results { ls_int64_list result; } ls_crowd_crowd_within_results;
#define LS_KIT_CROWD_CROWD_WITHIN UINT64_C(0x433995af40ffb23b)
/* Within yields, in rising order, the rows of the agents whose centres are at most radius from center. The loop's
 * body may change, remove and add agents, and start other queries; it must not call Step. Agents that it adds are
 * not yielded. It reads the agents in the circle's bounding box, and those added since the last Step. */
static inline ls_result ls_crowd_crowd_within(ls_handle handle, ls_crowd_crowd self, ls_vec2 center, ls_fixed radius, ls_int64_list *result) {
    ls_crowd_crowd_within_args args = {self, center, radius};
    ls_crowd_crowd_within_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_CROWD_WITHIN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_overlap_args { ls_geom_shape a; ls_geom_shape b; } ls_geom_overlap_args;
typedef struct ls_geom_overlap_results { bool result; } ls_geom_overlap_results;
#define LS_KIT_GEOM_OVERLAP UINT64_C(0x1d56c36fd21f56b9)
/* Overlap reports whether a and b share a point. */
static inline ls_result ls_geom_overlap(ls_handle handle, ls_geom_shape a, ls_geom_shape b, bool *result) {
    ls_geom_overlap_args args = {a, b};
    ls_geom_overlap_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_OVERLAP, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_around_args { ls_vec2 center; ls_vec2 half; } ls_geom_box_around_args;
typedef struct ls_geom_box_around_results { ls_geom_box result; } ls_geom_box_around_results;
#define LS_KIT_GEOM_BOX_AROUND UINT64_C(0x5512782cd6257705)
/* BoxAround returns the box that reaches half in each direction from center. */
static inline ls_result ls_geom_box_around(ls_handle handle, ls_vec2 center, ls_vec2 half, ls_geom_box *result) {
    ls_geom_box_around_args args = {center, half};
    ls_geom_box_around_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_AROUND, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_between_args { ls_vec2 a; ls_vec2 b; } ls_geom_box_between_args;
typedef struct ls_geom_box_between_results { ls_geom_box result; } ls_geom_box_between_results;
#define LS_KIT_GEOM_BOX_BETWEEN UINT64_C(0x0f027bc17b3bb81b)
/* BoxBetween returns the box with a and b as opposite corners, in any order. */
static inline ls_result ls_geom_box_between(ls_handle handle, ls_vec2 a, ls_vec2 b, ls_geom_box *result) {
    ls_geom_box_between_args args = {a, b};
    ls_geom_box_between_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_BETWEEN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_center_args { ls_geom_box self; } ls_geom_box_center_args;
typedef struct ls_geom_box_center_results { ls_vec2 result; } ls_geom_box_center_results;
#define LS_KIT_GEOM_BOX_CENTER UINT64_C(0xcdbdbcfa7cf977ac)
/* Center returns the middle of b. */
static inline ls_result ls_geom_box_center(ls_handle handle, ls_geom_box self, ls_vec2 *result) {
    ls_geom_box_center_args args = {self};
    ls_geom_box_center_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_CENTER, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_contains_args { ls_geom_box self; ls_vec2 point; } ls_geom_box_contains_args;
typedef struct ls_geom_box_contains_results { bool result; } ls_geom_box_contains_results;
#define LS_KIT_GEOM_BOX_CONTAINS UINT64_C(0x6c6c6f9775d8c3d6)
/* Contains reports whether point is inside b or on its edge. */
static inline ls_result ls_geom_box_contains(ls_handle handle, ls_geom_box self, ls_vec2 point, bool *result) {
    ls_geom_box_contains_args args = {self, point};
    ls_geom_box_contains_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_CONTAINS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_encloses_args { ls_geom_box self; ls_geom_box other; } ls_geom_box_encloses_args;
typedef struct ls_geom_box_encloses_results { bool result; } ls_geom_box_encloses_results;
#define LS_KIT_GEOM_BOX_ENCLOSES UINT64_C(0xbdb1b8146bf5567f)
/* Encloses reports whether all of other lies in b. */
static inline ls_result ls_geom_box_encloses(ls_handle handle, ls_geom_box self, ls_geom_box other, bool *result) {
    ls_geom_box_encloses_args args = {self, other};
    ls_geom_box_encloses_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_ENCLOSES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_grow_args { ls_geom_box self; ls_fixed margin; } ls_geom_box_grow_args;
typedef struct ls_geom_box_grow_results { ls_geom_box result; } ls_geom_box_grow_results;
#define LS_KIT_GEOM_BOX_GROW UINT64_C(0x95586084af327452)
/* Grow returns b with each side moved outward by margin. */
static inline ls_result ls_geom_box_grow(ls_handle handle, ls_geom_box self, ls_fixed margin, ls_geom_box *result) {
    ls_geom_box_grow_args args = {self, margin};
    ls_geom_box_grow_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_GROW, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_overlaps_args { ls_geom_box self; ls_geom_box other; } ls_geom_box_overlaps_args;
typedef struct ls_geom_box_overlaps_results { bool result; } ls_geom_box_overlaps_results;
#define LS_KIT_GEOM_BOX_OVERLAPS UINT64_C(0xb1189db97dfc0521)
/* Overlaps reports whether the two boxes share a point. */
static inline ls_result ls_geom_box_overlaps(ls_handle handle, ls_geom_box self, ls_geom_box other, bool *result) {
    ls_geom_box_overlaps_args args = {self, other};
    ls_geom_box_overlaps_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_OVERLAPS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_shape_args { ls_geom_box self; } ls_geom_box_shape_args;
typedef struct ls_geom_box_shape_results { ls_geom_shape result; } ls_geom_box_shape_results;
#define LS_KIT_GEOM_BOX_SHAPE UINT64_C(0x6e8545983ca0e6d5)
/* Shape returns b for use in distance queries and casts. */
static inline ls_result ls_geom_box_shape(ls_handle handle, ls_geom_box self, ls_geom_shape *result) {
    ls_geom_box_shape_args args = {self};
    ls_geom_box_shape_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_SHAPE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_sweep_args { ls_geom_box self; ls_vec2 motion; } ls_geom_box_sweep_args;
typedef struct ls_geom_box_sweep_results { ls_geom_box result; } ls_geom_box_sweep_results;
#define LS_KIT_GEOM_BOX_SWEEP UINT64_C(0xdd5574b066972abe)
/* Sweep returns the box that encloses b all along a motion. */
static inline ls_result ls_geom_box_sweep(ls_handle handle, ls_geom_box self, ls_vec2 motion, ls_geom_box *result) {
    ls_geom_box_sweep_args args = {self, motion};
    ls_geom_box_sweep_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_SWEEP, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_box_union_args { ls_geom_box self; ls_geom_box other; } ls_geom_box_union_args;
typedef struct ls_geom_box_union_results { ls_geom_box result; } ls_geom_box_union_results;
#define LS_KIT_GEOM_BOX_UNION UINT64_C(0x48f2f3b8b456a7d5)
/* Union returns the smallest box that encloses both. */
static inline ls_result ls_geom_box_union(ls_handle handle, ls_geom_box self, ls_geom_box other, ls_geom_box *result) {
    ls_geom_box_union_args args = {self, other};
    ls_geom_box_union_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_BOX_UNION, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_distance_args { ls_geom_shape a; ls_geom_shape b; } ls_geom_distance_args;
typedef struct ls_geom_distance_results { ls_geom_gap result; } ls_geom_distance_results;
#define LS_KIT_GEOM_DISTANCE UINT64_C(0x33aa7a6823d862a6)
/* Distance measures the gap between a and b. Concentric circles get the normal +X. */
static inline ls_result ls_geom_distance(ls_handle handle, ls_geom_shape a, ls_geom_shape b, ls_geom_gap *result) {
    ls_geom_distance_args args = {a, b};
    ls_geom_distance_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_DISTANCE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_cast_args { ls_geom_shape shape; ls_vec2 motion; ls_geom_shape target; } ls_geom_cast_args;
typedef struct ls_geom_cast_results { ls_geom_hit result; bool ok; } ls_geom_cast_results;
#define LS_KIT_GEOM_CAST UINT64_C(0xc94860177454537e)
/* Cast moves shape along motion and returns where it first meets target. A shape that starts out overlapping hits
 * at distance 0, with the normal that leads out soonest. One that only touches hits if it moves inward. The motion
 * may have any length. */
static inline ls_result ls_geom_cast(ls_handle handle, ls_geom_shape shape, ls_vec2 motion, ls_geom_shape target, ls_geom_hit *result, bool *ok) {
    ls_geom_cast_args args = {shape, motion, target};
    ls_geom_cast_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_CAST, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom_index_along_args { ls_geom_index self; ls_geom_box moving; ls_vec2 motion; } ls_geom_index_along_args;
typedef struct ls_geom_index_along_results { ls_uint64_list result; } ls_geom_index_along_results;
#define LS_KIT_GEOM_INDEX_ALONG UINT64_C(0xa0eda4b61b3323eb)
/* Along appends to found the ids of the boxes that moving meets on its way along motion. For a ray, moving is a
 * box with no size. */
static inline ls_result ls_geom_index_along(ls_handle handle, ls_geom_index self, ls_geom_box moving, ls_vec2 motion, ls_uint64_list *result) {
    ls_geom_index_along_args args = {self, moving, motion};
    ls_geom_index_along_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_ALONG, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_index_get_args { ls_geom_index self; uint64_t id; } ls_geom_index_get_args;
typedef struct ls_geom_index_get_results { ls_geom_box result; bool ok; } ls_geom_index_get_results;
#define LS_KIT_GEOM_INDEX_GET UINT64_C(0x1cc80ffe1b51fc3b)
/* Get returns the box of id, if it has one. */
static inline ls_result ls_geom_index_get(ls_handle handle, ls_geom_index self, uint64_t id, ls_geom_box *result, bool *ok) {
    ls_geom_index_get_args args = {self, id};
    ls_geom_index_get_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_GET, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom_index_in_box_args { ls_geom_index self; ls_geom_box area; } ls_geom_index_in_box_args;
typedef struct ls_geom_index_in_box_results { ls_uint64_list result; } ls_geom_index_in_box_results;
#define LS_KIT_GEOM_INDEX_IN_BOX UINT64_C(0x474bc25f23962e68)
/* InBox appends to found the ids of the boxes that overlap area. */
static inline ls_result ls_geom_index_in_box(ls_handle handle, ls_geom_index self, ls_geom_box area, ls_uint64_list *result) {
    ls_geom_index_in_box_args args = {self, area};
    ls_geom_index_in_box_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_IN_BOX, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_index_in_circle_args { ls_geom_index self; ls_vec2 center; ls_fixed radius; } ls_geom_index_in_circle_args;
typedef struct ls_geom_index_in_circle_results { ls_uint64_list result; } ls_geom_index_in_circle_results;
#define LS_KIT_GEOM_INDEX_IN_CIRCLE UINT64_C(0x7ebbeb6daaf3f576)
/* InCircle appends to found the ids of the boxes within radius of center. */
static inline ls_result ls_geom_index_in_circle(ls_handle handle, ls_geom_index self, ls_vec2 center, ls_fixed radius, ls_uint64_list *result) {
    ls_geom_index_in_circle_args args = {self, center, radius};
    ls_geom_index_in_circle_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_IN_CIRCLE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_index_len_args { ls_geom_index self; } ls_geom_index_len_args;
typedef struct ls_geom_index_len_results { int64_t result; } ls_geom_index_len_results;
#define LS_KIT_GEOM_INDEX_LEN UINT64_C(0xc468fb3cf88d1a09)
/* Len returns the number of boxes. */
static inline ls_result ls_geom_index_len(ls_handle handle, ls_geom_index self, int64_t *result) {
    ls_geom_index_len_args args = {self};
    ls_geom_index_len_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_LEN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_index_nearest_args { ls_geom_index self; ls_geom_near near_; } ls_geom_index_nearest_args;
typedef struct ls_geom_index_nearest_results { ls_uint64_list result; } ls_geom_index_nearest_results;
#define LS_KIT_GEOM_INDEX_NEAREST UINT64_C(0xf07eca7e87925f85)
/* Nearest appends to found the ids of the nearest boxes, nearest first. Of boxes at the same distance, the lower
 * id comes first. */
static inline ls_result ls_geom_index_nearest(ls_handle handle, ls_geom_index self, ls_geom_near near_, ls_uint64_list *result) {
    ls_geom_index_nearest_args args = {self, near_};
    ls_geom_index_nearest_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_NEAREST, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_index_nearest_among_args { ls_geom_index self; ls_geom_near near_; ls_uint64_list among; } ls_geom_index_nearest_among_args;
typedef struct ls_geom_index_nearest_among_results { ls_uint64_list result; } ls_geom_index_nearest_among_results;
#define LS_KIT_GEOM_INDEX_NEAREST_AMONG UINT64_C(0x20de7b9e23c372ca)
/* NearestAmong is like Nearest, but considers only the listed ids. It ignores repeats, and ids that have no box. */
static inline ls_result ls_geom_index_nearest_among(ls_handle handle, ls_geom_index self, ls_geom_near near_, ls_uint64_list among, ls_uint64_list *result) {
    ls_geom_index_nearest_among_args args = {self, near_, among};
    ls_geom_index_nearest_among_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_NEAREST_AMONG, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_index_nearest_except_args { ls_geom_index self; ls_geom_near near_; ls_uint64_list except; } ls_geom_index_nearest_except_args;
typedef struct ls_geom_index_nearest_except_results { ls_uint64_list result; } ls_geom_index_nearest_except_results;
#define LS_KIT_GEOM_INDEX_NEAREST_EXCEPT UINT64_C(0xe9c7be5e19002907)
/* NearestExcept is like Nearest, but passes over the listed ids, such as the seeker's own. */
static inline ls_result ls_geom_index_nearest_except(ls_handle handle, ls_geom_index self, ls_geom_near near_, ls_uint64_list except, ls_uint64_list *result) {
    ls_geom_index_nearest_except_args args = {self, near_, except};
    ls_geom_index_nearest_except_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_NEAREST_EXCEPT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_index_remove_args { ls_geom_index self; uint64_t id; } ls_geom_index_remove_args;
#define LS_KIT_GEOM_INDEX_REMOVE UINT64_C(0x63a80c1e61275b99)
/* Remove deletes the box of id, if it has one. */
static inline ls_result ls_geom_index_remove(ls_handle handle, ls_geom_index self, uint64_t id) {
    ls_geom_index_remove_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_REMOVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_geom_index_set_args { ls_geom_index self; uint64_t id; ls_geom_box box; } ls_geom_index_set_args;
#define LS_KIT_GEOM_INDEX_SET UINT64_C(0xc8505cd765a4651f)
/* Set adds or moves the box of id, cut off at MaxCoordinate. A small move leaves the tree as it is. */
static inline ls_result ls_geom_index_set(ls_handle handle, ls_geom_index self, uint64_t id, ls_geom_box box) {
    ls_geom_index_set_args args = {self, id, box};
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_INDEX_SET, &args, NULL, 1);
    return outcome;
}

typedef struct ls_geom_ray_cast_args { ls_geom_ray self; ls_geom_shape target; } ls_geom_ray_cast_args;
typedef struct ls_geom_ray_cast_results { ls_geom_hit result; bool ok; } ls_geom_ray_cast_results;
#define LS_KIT_GEOM_RAY_CAST UINT64_C(0x2225afbcfa3a0f8a)
/* Cast returns where r first meets target. It follows the rules of Cast. */
static inline ls_result ls_geom_ray_cast(ls_handle handle, ls_geom_ray self, ls_geom_shape target, ls_geom_hit *result, bool *ok) {
    ls_geom_ray_cast_args args = {self, target};
    ls_geom_ray_cast_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_RAY_CAST, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom_ray_motion_args { ls_geom_ray self; } ls_geom_ray_motion_args;
typedef struct ls_geom_ray_motion_results { ls_vec2 result; } ls_geom_ray_motion_results;
#define LS_KIT_GEOM_RAY_MOTION UINT64_C(0x0d55803e94e00802)
/* Motion returns To-From, saturated. */
static inline ls_result ls_geom_ray_motion(ls_handle handle, ls_geom_ray self, ls_vec2 *result) {
    ls_geom_ray_motion_args args = {self};
    ls_geom_ray_motion_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_RAY_MOTION, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_capsule_args { ls_vec2 a; ls_vec2 b; ls_fixed radius; } ls_geom_capsule_args;
typedef struct ls_geom_capsule_results { ls_geom_shape result; } ls_geom_capsule_results;
#define LS_KIT_GEOM_CAPSULE UINT64_C(0xa492441bd54fad45)
/* Capsule returns all that lies within radius of the segment from a to b. */
static inline ls_result ls_geom_capsule(ls_handle handle, ls_vec2 a, ls_vec2 b, ls_fixed radius, ls_geom_shape *result) {
    ls_geom_capsule_args args = {a, b, radius};
    ls_geom_capsule_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_CAPSULE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_circle_args { ls_vec2 center; ls_fixed radius; } ls_geom_circle_args;
typedef struct ls_geom_circle_results { ls_geom_shape result; } ls_geom_circle_results;
#define LS_KIT_GEOM_CIRCLE UINT64_C(0xd07b1ee3727e98e1)
/* Circle returns a disc. A radius of zero or less gives a point. */
static inline ls_result ls_geom_circle(ls_handle handle, ls_vec2 center, ls_fixed radius, ls_geom_shape *result) {
    ls_geom_circle_args args = {center, radius};
    ls_geom_circle_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_CIRCLE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_oriented_box_args { ls_vec2 center; ls_vec2 half; ls_fixed angle; } ls_geom_oriented_box_args;
typedef struct ls_geom_oriented_box_results { ls_geom_shape result; } ls_geom_oriented_box_results;
#define LS_KIT_GEOM_ORIENTED_BOX UINT64_C(0xa8929a74db65ceac)
/* OrientedBox returns the rectangle with the given half width and half height, turned by an angle in radians about
 * its center. */
static inline ls_result ls_geom_oriented_box(ls_handle handle, ls_vec2 center, ls_vec2 half, ls_fixed angle, ls_geom_shape *result) {
    ls_geom_oriented_box_args args = {center, half, angle};
    ls_geom_oriented_box_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_ORIENTED_BOX, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_polygon_args { ls_vec2_list points; } ls_geom_polygon_args;
typedef struct ls_geom_polygon_results { ls_geom_shape result; } ls_geom_polygon_results;
#define LS_KIT_GEOM_POLYGON UINT64_C(0x48bf41027db68cb8)
/* Polygon returns the convex polygon with the given corners, in any order. Repeated points and points along an
 * edge are dropped. A point strictly inside the others is an error, since the outline was probably meant to be
 * concave. Corners given counterclockwise keep their order and cost no allocation. */
static inline ls_result ls_geom_polygon(ls_handle handle, ls_vec2_list points, ls_geom_shape *result) {
    ls_geom_polygon_args args = {points};
    ls_geom_polygon_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_POLYGON, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_segment_args { ls_vec2 a; ls_vec2 b; } ls_geom_segment_args;
typedef struct ls_geom_segment_results { ls_geom_shape result; } ls_geom_segment_results;
#define LS_KIT_GEOM_SEGMENT UINT64_C(0xafa738ef27aa6b67)
/* Segment returns the line from a to b, which has no thickness. */
static inline ls_result ls_geom_segment(ls_handle handle, ls_vec2 a, ls_vec2 b, ls_geom_shape *result) {
    ls_geom_segment_args args = {a, b};
    ls_geom_segment_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SEGMENT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_shape_bounds_args { ls_geom_shape self; } ls_geom_shape_bounds_args;
typedef struct ls_geom_shape_bounds_results { ls_geom_box result; } ls_geom_shape_bounds_results;
#define LS_KIT_GEOM_SHAPE_BOUNDS UINT64_C(0x00cda2732b40b936)
/* Bounds returns the smallest box that encloses s. */
static inline ls_result ls_geom_shape_bounds(ls_handle handle, ls_geom_shape self, ls_geom_box *result) {
    ls_geom_shape_bounds_args args = {self};
    ls_geom_shape_bounds_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SHAPE_BOUNDS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_shape_contains_args { ls_geom_shape self; ls_vec2 point; } ls_geom_shape_contains_args;
typedef struct ls_geom_shape_contains_results { bool result; } ls_geom_shape_contains_results;
#define LS_KIT_GEOM_SHAPE_CONTAINS UINT64_C(0x5b5440d2756787da)
/* Contains reports whether point is inside s or on its boundary. */
static inline ls_result ls_geom_shape_contains(ls_handle handle, ls_geom_shape self, ls_vec2 point, bool *result) {
    ls_geom_shape_contains_args args = {self, point};
    ls_geom_shape_contains_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SHAPE_CONTAINS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_shape_len_args { ls_geom_shape self; } ls_geom_shape_len_args;
typedef struct ls_geom_shape_len_results { int64_t result; } ls_geom_shape_len_results;
#define LS_KIT_GEOM_SHAPE_LEN UINT64_C(0xf6c95d1a85ae4a95)
/* Len returns the number of points: 1 for a circle, 2 for a capsule or a segment, and more for a polygon. */
static inline ls_result ls_geom_shape_len(ls_handle handle, ls_geom_shape self, int64_t *result) {
    ls_geom_shape_len_args args = {self};
    ls_geom_shape_len_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SHAPE_LEN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_shape_point_args { ls_geom_shape self; int64_t i; } ls_geom_shape_point_args;
typedef struct ls_geom_shape_point_results { ls_vec2 result; } ls_geom_shape_point_results;
#define LS_KIT_GEOM_SHAPE_POINT UINT64_C(0x3761788184ecdb46)
/* Point returns point i, counting counterclockwise from 0 to Len()-1. */
static inline ls_result ls_geom_shape_point(ls_handle handle, ls_geom_shape self, int64_t i, ls_vec2 *result) {
    ls_geom_shape_point_args args = {self, i};
    ls_geom_shape_point_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SHAPE_POINT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_shape_radius_args { ls_geom_shape self; } ls_geom_shape_radius_args;
typedef struct ls_geom_shape_radius_results { ls_fixed result; } ls_geom_shape_radius_results;
#define LS_KIT_GEOM_SHAPE_RADIUS UINT64_C(0xfebf71e206b470a0)
/* Radius returns how far s reaches beyond its points. */
static inline ls_result ls_geom_shape_radius(ls_handle handle, ls_geom_shape self, ls_fixed *result) {
    ls_geom_shape_radius_args args = {self};
    ls_geom_shape_radius_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SHAPE_RADIUS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_shape_rounded_args { ls_geom_shape self; ls_fixed radius; } ls_geom_shape_rounded_args;
typedef struct ls_geom_shape_rounded_results { ls_geom_shape result; } ls_geom_shape_rounded_results;
#define LS_KIT_GEOM_SHAPE_ROUNDED UINT64_C(0x9b7c429eb321220a)
/* Rounded returns s with its radius replaced. A negative radius counts as 0. */
static inline ls_result ls_geom_shape_rounded(ls_handle handle, ls_geom_shape self, ls_fixed radius, ls_geom_shape *result) {
    ls_geom_shape_rounded_args args = {self, radius};
    ls_geom_shape_rounded_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SHAPE_ROUNDED, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_shape_transform_args { ls_geom_shape self; ls_vec2 offset; ls_rot rotation; } ls_geom_shape_transform_args;
typedef struct ls_geom_shape_transform_results { ls_geom_shape result; } ls_geom_shape_transform_results;
#define LS_KIT_GEOM_SHAPE_TRANSFORM UINT64_C(0x02d2f972963434c6)
/* Transform returns s rotated about the origin and then moved by offset. Rounding builds up, so transform the
 * original each tick and not the result. */
static inline ls_result ls_geom_shape_transform(ls_handle handle, ls_geom_shape self, ls_vec2 offset, ls_rot rotation, ls_geom_shape *result) {
    ls_geom_shape_transform_args args = {self, offset, rotation};
    ls_geom_shape_transform_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SHAPE_TRANSFORM, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_shape_translate_args { ls_geom_shape self; ls_vec2 offset; } ls_geom_shape_translate_args;
typedef struct ls_geom_shape_translate_results { ls_geom_shape result; } ls_geom_shape_translate_results;
#define LS_KIT_GEOM_SHAPE_TRANSLATE UINT64_C(0x33d201c99a361d3b)
/* Translate returns s moved by offset. */
static inline ls_result ls_geom_shape_translate(ls_handle handle, ls_geom_shape self, ls_vec2 offset, ls_geom_shape *result) {
    ls_geom_shape_translate_args args = {self, offset};
    ls_geom_shape_translate_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_SHAPE_TRANSLATE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_move_and_slide_args { ls_geom_shape shape; ls_vec2 motion; ls_geom_shape_list obstacles; } ls_geom_move_and_slide_args;
typedef struct ls_geom_move_and_slide_results { ls_geom_slide result; } ls_geom_move_and_slide_results;
#define LS_KIT_GEOM_MOVE_AND_SLIDE UINT64_C(0xa81a73ee41a6114f)
/* MoveAndSlide moves shape by motion, turning along up to four surfaces that it meets on the way. A shape that
 * starts inside an obstacle is first pushed out. It passes through nothing at any speed, not even where two walls
 * touch only at a corner. A corner that reaches no more than Skin into the shape's way does not stop it. So it
 * catches on no seam between tiles, and fits a gap of its own width. */
static inline ls_result ls_geom_move_and_slide(ls_handle handle, ls_geom_shape shape, ls_vec2 motion, ls_geom_shape_list obstacles, ls_geom_slide *result) {
    ls_geom_move_and_slide_args args = {shape, motion, obstacles};
    ls_geom_move_and_slide_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_MOVE_AND_SLIDE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_overlap_args { ls_geom3d_shape a; ls_geom3d_transform at_a; ls_geom3d_shape b; ls_geom3d_transform at_b; } ls_geom3d_overlap_args;
typedef struct ls_geom3d_overlap_results { bool result; } ls_geom3d_overlap_results;
#define LS_KIT_GEOM3D_OVERLAP UINT64_C(0xa430f5138a1be629)
/* Overlap reports whether two shapes share a point. A mesh or a height field is only its surface, so a shape that
 * is wholly inside or under one does not overlap it. */
static inline ls_result ls_geom3d_overlap(ls_handle handle, ls_geom3d_shape a, ls_geom3d_transform at_a, ls_geom3d_shape b, ls_geom3d_transform at_b, bool *result) {
    ls_geom3d_overlap_args args = {a, at_a, b, at_b};
    ls_geom3d_overlap_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_OVERLAP, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_around_args { ls_vec3 center; ls_vec3 half; } ls_geom3d_bounds_around_args;
typedef struct ls_geom3d_bounds_around_results { ls_geom3d_bounds result; } ls_geom3d_bounds_around_results;
#define LS_KIT_GEOM3D_BOUNDS_AROUND UINT64_C(0x23ec6ea82b5ec853)
/* BoundsAround returns the bounds that reach half in each direction from center. */
static inline ls_result ls_geom3d_bounds_around(ls_handle handle, ls_vec3 center, ls_vec3 half, ls_geom3d_bounds *result) {
    ls_geom3d_bounds_around_args args = {center, half};
    ls_geom3d_bounds_around_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_AROUND, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_between_args { ls_vec3 a; ls_vec3 b; } ls_geom3d_bounds_between_args;
typedef struct ls_geom3d_bounds_between_results { ls_geom3d_bounds result; } ls_geom3d_bounds_between_results;
#define LS_KIT_GEOM3D_BOUNDS_BETWEEN UINT64_C(0x2ceb0d3b5e98f67e)
/* BoundsBetween returns the bounds with a and b as opposite corners, in any order. */
static inline ls_result ls_geom3d_bounds_between(ls_handle handle, ls_vec3 a, ls_vec3 b, ls_geom3d_bounds *result) {
    ls_geom3d_bounds_between_args args = {a, b};
    ls_geom3d_bounds_between_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_BETWEEN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_center_args { ls_geom3d_bounds self; } ls_geom3d_bounds_center_args;
typedef struct ls_geom3d_bounds_center_results { ls_vec3 result; } ls_geom3d_bounds_center_results;
#define LS_KIT_GEOM3D_BOUNDS_CENTER UINT64_C(0xb4643328bc41d1d2)
/* Center returns the middle of b. */
static inline ls_result ls_geom3d_bounds_center(ls_handle handle, ls_geom3d_bounds self, ls_vec3 *result) {
    ls_geom3d_bounds_center_args args = {self};
    ls_geom3d_bounds_center_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_CENTER, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_contains_args { ls_geom3d_bounds self; ls_vec3 point; } ls_geom3d_bounds_contains_args;
typedef struct ls_geom3d_bounds_contains_results { bool result; } ls_geom3d_bounds_contains_results;
#define LS_KIT_GEOM3D_BOUNDS_CONTAINS UINT64_C(0x6de87f2e1bcb3756)
/* Contains reports whether point is inside b or on its boundary. */
static inline ls_result ls_geom3d_bounds_contains(ls_handle handle, ls_geom3d_bounds self, ls_vec3 point, bool *result) {
    ls_geom3d_bounds_contains_args args = {self, point};
    ls_geom3d_bounds_contains_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_CONTAINS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_encloses_args { ls_geom3d_bounds self; ls_geom3d_bounds other; } ls_geom3d_bounds_encloses_args;
typedef struct ls_geom3d_bounds_encloses_results { bool result; } ls_geom3d_bounds_encloses_results;
#define LS_KIT_GEOM3D_BOUNDS_ENCLOSES UINT64_C(0xc58842c0a667acc2)
/* Encloses reports whether all of other lies in b. */
static inline ls_result ls_geom3d_bounds_encloses(ls_handle handle, ls_geom3d_bounds self, ls_geom3d_bounds other, bool *result) {
    ls_geom3d_bounds_encloses_args args = {self, other};
    ls_geom3d_bounds_encloses_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_ENCLOSES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_grow_args { ls_geom3d_bounds self; ls_fixed margin; } ls_geom3d_bounds_grow_args;
typedef struct ls_geom3d_bounds_grow_results { ls_geom3d_bounds result; } ls_geom3d_bounds_grow_results;
#define LS_KIT_GEOM3D_BOUNDS_GROW UINT64_C(0xa152940ad6a513cb)
/* Grow returns b with each side moved outward by margin. */
static inline ls_result ls_geom3d_bounds_grow(ls_handle handle, ls_geom3d_bounds self, ls_fixed margin, ls_geom3d_bounds *result) {
    ls_geom3d_bounds_grow_args args = {self, margin};
    ls_geom3d_bounds_grow_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_GROW, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_overlaps_args { ls_geom3d_bounds self; ls_geom3d_bounds other; } ls_geom3d_bounds_overlaps_args;
typedef struct ls_geom3d_bounds_overlaps_results { bool result; } ls_geom3d_bounds_overlaps_results;
#define LS_KIT_GEOM3D_BOUNDS_OVERLAPS UINT64_C(0xf7bc9ed18d2d5bd7)
/* Overlaps reports whether the two share a point. */
static inline ls_result ls_geom3d_bounds_overlaps(ls_handle handle, ls_geom3d_bounds self, ls_geom3d_bounds other, bool *result) {
    ls_geom3d_bounds_overlaps_args args = {self, other};
    ls_geom3d_bounds_overlaps_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_OVERLAPS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_sweep_args { ls_geom3d_bounds self; ls_vec3 motion; } ls_geom3d_bounds_sweep_args;
typedef struct ls_geom3d_bounds_sweep_results { ls_geom3d_bounds result; } ls_geom3d_bounds_sweep_results;
#define LS_KIT_GEOM3D_BOUNDS_SWEEP UINT64_C(0x42f8d52be895497e)
/* Sweep returns the bounds that enclose b all along a motion. */
static inline ls_result ls_geom3d_bounds_sweep(ls_handle handle, ls_geom3d_bounds self, ls_vec3 motion, ls_geom3d_bounds *result) {
    ls_geom3d_bounds_sweep_args args = {self, motion};
    ls_geom3d_bounds_sweep_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_SWEEP, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_bounds_union_args { ls_geom3d_bounds self; ls_geom3d_bounds other; } ls_geom3d_bounds_union_args;
typedef struct ls_geom3d_bounds_union_results { ls_geom3d_bounds result; } ls_geom3d_bounds_union_results;
#define LS_KIT_GEOM3D_BOUNDS_UNION UINT64_C(0x3ffbc708e9f9a5bb)
/* Union returns the smallest bounds that enclose both. */
static inline ls_result ls_geom3d_bounds_union(ls_handle handle, ls_geom3d_bounds self, ls_geom3d_bounds other, ls_geom3d_bounds *result) {
    ls_geom3d_bounds_union_args args = {self, other};
    ls_geom3d_bounds_union_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOUNDS_UNION, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_distance_args { ls_geom3d_shape a; ls_geom3d_transform at_a; ls_geom3d_shape b; ls_geom3d_transform at_b; } ls_geom3d_distance_args;
typedef struct ls_geom3d_distance_results { ls_geom3d_gap result; } ls_geom3d_distance_results;
#define LS_KIT_GEOM3D_DISTANCE UINT64_C(0xf327ca32e4ac5013)
/* Distance returns the gap between two shapes. For a mesh or a height field, it is the gap to the nearest or
 * deepest triangle. */
static inline ls_result ls_geom3d_distance(ls_handle handle, ls_geom3d_shape a, ls_geom3d_transform at_a, ls_geom3d_shape b, ls_geom3d_transform at_b, ls_geom3d_gap *result) {
    ls_geom3d_distance_args args = {a, at_a, b, at_b};
    ls_geom3d_distance_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_DISTANCE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_distance_within_args { ls_geom3d_shape a; ls_geom3d_transform at_a; ls_geom3d_shape b; ls_geom3d_transform at_b; ls_fixed limit; } ls_geom3d_distance_within_args;
typedef struct ls_geom3d_distance_within_results { ls_geom3d_gap result; bool ok; } ls_geom3d_distance_within_results;
#define LS_KIT_GEOM3D_DISTANCE_WITHIN UINT64_C(0xba5ad76dbd68fa23)
/* DistanceWithin returns the gap between two shapes if it is at most limit. It is faster than Distance for shapes
 * that are far apart. */
static inline ls_result ls_geom3d_distance_within(ls_handle handle, ls_geom3d_shape a, ls_geom3d_transform at_a, ls_geom3d_shape b, ls_geom3d_transform at_b, ls_fixed limit, ls_geom3d_gap *result, bool *ok) {
    ls_geom3d_distance_within_args args = {a, at_a, b, at_b, limit};
    ls_geom3d_distance_within_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_DISTANCE_WITHIN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom3d_posed_distance_args { ls_geom3d_shape a; ls_geom3d_pose *pose_a; ls_geom3d_shape b; ls_geom3d_pose *pose_b; ls_fixed limit; } ls_geom3d_posed_distance_args;
typedef struct ls_geom3d_posed_distance_results { ls_geom3d_gap result; bool ok; } ls_geom3d_posed_distance_results;
#define LS_KIT_GEOM3D_POSED_DISTANCE UINT64_C(0xaed2fe7e54fd47c2)
/* PosedDistance is DistanceWithin for poses. */
static inline ls_result ls_geom3d_posed_distance(ls_handle handle, ls_geom3d_shape a, ls_geom3d_pose *pose_a, ls_geom3d_shape b, ls_geom3d_pose *pose_b, ls_fixed limit, ls_geom3d_gap *result, bool *ok) {
    ls_geom3d_posed_distance_args args = {a, pose_a, b, pose_b, limit};
    ls_geom3d_posed_distance_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_POSED_DISTANCE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom3d_cast_args { ls_geom3d_shape shape; ls_geom3d_transform from; ls_vec3 motion; ls_geom3d_shape target; ls_geom3d_transform at; } ls_geom3d_cast_args;
typedef struct ls_geom3d_cast_results { ls_geom3d_hit result; bool ok; } ls_geom3d_cast_results;
#define LS_KIT_GEOM3D_CAST UINT64_C(0x92a50d8d4d7ec66a)
/* Cast moves shape along motion, without turning it, and returns where it first comes within a few millionths of
 * target. A shape that starts out overlapping hits at distance 0, with the normal that leads out soonest. One that
 * only touches hits if it moves inward. The motion may have any length. */
static inline ls_result ls_geom3d_cast(ls_handle handle, ls_geom3d_shape shape, ls_geom3d_transform from, ls_vec3 motion, ls_geom3d_shape target, ls_geom3d_transform at, ls_geom3d_hit *result, bool *ok) {
    ls_geom3d_cast_args args = {shape, from, motion, target, at};
    ls_geom3d_cast_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_CAST, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom3d_cast_ahead_args { ls_geom3d_shape shape; ls_geom3d_transform from; ls_vec3 motion; ls_geom3d_shape target; ls_geom3d_transform at; } ls_geom3d_cast_ahead_args;
typedef struct ls_geom3d_cast_ahead_results { ls_geom3d_hit result; bool ok; } ls_geom3d_cast_ahead_results;
#define LS_KIT_GEOM3D_CAST_AHEAD UINT64_C(0x20364412614e9438)
/* CastAhead is Cast, but ignores a target, or a triangle of one, that the shape starts in and is not moving deeper
 * into. So a shape can always leave what it rests on. */
static inline ls_result ls_geom3d_cast_ahead(ls_handle handle, ls_geom3d_shape shape, ls_geom3d_transform from, ls_vec3 motion, ls_geom3d_shape target, ls_geom3d_transform at, ls_geom3d_hit *result, bool *ok) {
    ls_geom3d_cast_ahead_args args = {shape, from, motion, target, at};
    ls_geom3d_cast_ahead_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_CAST_AHEAD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom3d_index_along_args { ls_geom3d_index self; ls_geom3d_bounds moving; ls_vec3 motion; } ls_geom3d_index_along_args;
typedef struct ls_geom3d_index_along_results { ls_uint64_list result; } ls_geom3d_index_along_results;
#define LS_KIT_GEOM3D_INDEX_ALONG UINT64_C(0xc9c4f4c5e8af682f)
/* Along appends to found the ids whose bounds moving meets on its way along motion, or misses by less than
 * 10⁻⁹ of that way. For a ray, moving has no size. */
static inline ls_result ls_geom3d_index_along(ls_handle handle, ls_geom3d_index self, ls_geom3d_bounds moving, ls_vec3 motion, ls_uint64_list *result) {
    ls_geom3d_index_along_args args = {self, moving, motion};
    ls_geom3d_index_along_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_INDEX_ALONG, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_index_append_ids_args { ls_geom3d_index self; } ls_geom3d_index_append_ids_args;
typedef struct ls_geom3d_index_append_ids_results { ls_uint64_list result; } ls_geom3d_index_append_ids_results;
#define LS_KIT_GEOM3D_INDEX_APPEND_IDS UINT64_C(0x56ee9929f4fa7866)
/* AppendIDs appends every id to found, in ascending order. */
static inline ls_result ls_geom3d_index_append_ids(ls_handle handle, ls_geom3d_index self, ls_uint64_list *result) {
    ls_geom3d_index_append_ids_args args = {self};
    ls_geom3d_index_append_ids_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_INDEX_APPEND_IDS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_index_get_args { ls_geom3d_index self; uint64_t id; } ls_geom3d_index_get_args;
typedef struct ls_geom3d_index_get_results { ls_geom3d_bounds result; bool ok; } ls_geom3d_index_get_results;
#define LS_KIT_GEOM3D_INDEX_GET UINT64_C(0xdb98f627ab1d35fc)
/* Get returns the bounds of id, if it has any. */
static inline ls_result ls_geom3d_index_get(ls_handle handle, ls_geom3d_index self, uint64_t id, ls_geom3d_bounds *result, bool *ok) {
    ls_geom3d_index_get_args args = {self, id};
    ls_geom3d_index_get_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_INDEX_GET, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom3d_index_in_bounds_args { ls_geom3d_index self; ls_geom3d_bounds area; } ls_geom3d_index_in_bounds_args;
typedef struct ls_geom3d_index_in_bounds_results { ls_uint64_list result; } ls_geom3d_index_in_bounds_results;
#define LS_KIT_GEOM3D_INDEX_IN_BOUNDS UINT64_C(0x38d30f1d326fb319)
/* InBounds appends to found the ids whose bounds overlap area. */
static inline ls_result ls_geom3d_index_in_bounds(ls_handle handle, ls_geom3d_index self, ls_geom3d_bounds area, ls_uint64_list *result) {
    ls_geom3d_index_in_bounds_args args = {self, area};
    ls_geom3d_index_in_bounds_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_INDEX_IN_BOUNDS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_index_in_sphere_args { ls_geom3d_index self; ls_vec3 center; ls_fixed radius; } ls_geom3d_index_in_sphere_args;
typedef struct ls_geom3d_index_in_sphere_results { ls_uint64_list result; } ls_geom3d_index_in_sphere_results;
#define LS_KIT_GEOM3D_INDEX_IN_SPHERE UINT64_C(0x797841f859c61ca2)
/* InSphere appends to found the ids whose bounds are within radius of center. */
static inline ls_result ls_geom3d_index_in_sphere(ls_handle handle, ls_geom3d_index self, ls_vec3 center, ls_fixed radius, ls_uint64_list *result) {
    ls_geom3d_index_in_sphere_args args = {self, center, radius};
    ls_geom3d_index_in_sphere_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_INDEX_IN_SPHERE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_index_len_args { ls_geom3d_index self; } ls_geom3d_index_len_args;
typedef struct ls_geom3d_index_len_results { int64_t result; } ls_geom3d_index_len_results;
#define LS_KIT_GEOM3D_INDEX_LEN UINT64_C(0xf6b1575aa2dd65b4)
/* Len returns the number of ids. */
static inline ls_result ls_geom3d_index_len(ls_handle handle, ls_geom3d_index self, int64_t *result) {
    ls_geom3d_index_len_args args = {self};
    ls_geom3d_index_len_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_INDEX_LEN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_index_remove_args { ls_geom3d_index self; uint64_t id; } ls_geom3d_index_remove_args;
#define LS_KIT_GEOM3D_INDEX_REMOVE UINT64_C(0xbb53914c384a0aa1)
/* Remove deletes id, if it is there. */
static inline ls_result ls_geom3d_index_remove(ls_handle handle, ls_geom3d_index self, uint64_t id) {
    ls_geom3d_index_remove_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_INDEX_REMOVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_geom3d_index_set_args { ls_geom3d_index self; uint64_t id; ls_geom3d_bounds bounds; } ls_geom3d_index_set_args;
#define LS_KIT_GEOM3D_INDEX_SET UINT64_C(0x98b01985e1bad3a8)
/* Set adds or moves the bounds of id, cut off at MaxCoordinate. */
static inline ls_result ls_geom3d_index_set(ls_handle handle, ls_geom3d_index self, uint64_t id, ls_geom3d_bounds bounds) {
    ls_geom3d_index_set_args args = {self, id, bounds};
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_INDEX_SET, &args, NULL, 1);
    return outcome;
}

typedef struct ls_geom3d_collide_args { ls_geom3d_shape a; ls_geom3d_pose *pose_a; ls_geom3d_shape b; ls_geom3d_pose *pose_b; ls_fixed margin; } ls_geom3d_collide_args;
typedef struct ls_geom3d_collide_results { ls_geom3d_manifold_list result; } ls_geom3d_collide_results;
#define LS_KIT_GEOM3D_COLLIDE UINT64_C(0x5563707799f89f83)
/* Collide appends to found the manifolds between two shapes, with the points that are at most margin apart. Two
 * convex shapes give at most one. A mesh or a height field gives one for each direction in which it pushes, and
 * none for an edge that lies within its surface, so a shape slides over it without catching. A mesh pushes a shape
 * to the side that its center of mass is on, and a height field always pushes it out on top. Two shapes of which
 * neither is convex give nothing. */
static inline ls_result ls_geom3d_collide(ls_handle handle, ls_geom3d_shape a, ls_geom3d_pose *pose_a, ls_geom3d_shape b, ls_geom3d_pose *pose_b, ls_fixed margin, ls_geom3d_manifold_list *result) {
    ls_geom3d_collide_args args = {a, pose_a, b, pose_b, margin};
    ls_geom3d_collide_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_COLLIDE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_ray_cast_args { ls_geom3d_ray self; ls_geom3d_shape target; ls_geom3d_transform at; } ls_geom3d_ray_cast_args;
typedef struct ls_geom3d_ray_cast_results { ls_geom3d_hit result; bool ok; } ls_geom3d_ray_cast_results;
#define LS_KIT_GEOM3D_RAY_CAST UINT64_C(0x3872145e081ec2b4)
/* Cast returns where r first meets target. It follows the rules of Cast. A mesh or a height field is hit from
 * either side, with a normal toward that side, and no ray slips between two triangles that share an edge. */
static inline ls_result ls_geom3d_ray_cast(ls_handle handle, ls_geom3d_ray self, ls_geom3d_shape target, ls_geom3d_transform at, ls_geom3d_hit *result, bool *ok) {
    ls_geom3d_ray_cast_args args = {self, target, at};
    ls_geom3d_ray_cast_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_RAY_CAST, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_geom3d_ray_motion_args { ls_geom3d_ray self; } ls_geom3d_ray_motion_args;
typedef struct ls_geom3d_ray_motion_results { ls_vec3 result; } ls_geom3d_ray_motion_results;
#define LS_KIT_GEOM3D_RAY_MOTION UINT64_C(0x8d60a3153a74d0a8)
/* Motion returns To-From, saturated. */
static inline ls_result ls_geom3d_ray_motion(ls_handle handle, ls_geom3d_ray self, ls_vec3 *result) {
    ls_geom3d_ray_motion_args args = {self};
    ls_geom3d_ray_motion_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_RAY_MOTION, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_box_args { ls_vec3 half; } ls_geom3d_box_args;
typedef struct ls_geom3d_box_results { ls_geom3d_shape result; } ls_geom3d_box_results;
#define LS_KIT_GEOM3D_BOX UINT64_C(0x1bce17e2966bfa81)
/* Box returns the box that reaches half in each direction from the origin. */
static inline ls_result ls_geom3d_box(ls_handle handle, ls_vec3 half, ls_geom3d_shape *result) {
    ls_geom3d_box_args args = {half};
    ls_geom3d_box_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_BOX, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_capsule_args { ls_fixed half_height; ls_fixed radius; } ls_geom3d_capsule_args;
typedef struct ls_geom3d_capsule_results { ls_geom3d_shape result; } ls_geom3d_capsule_results;
#define LS_KIT_GEOM3D_CAPSULE UINT64_C(0xacd8f682b5e3389e)
/* Capsule returns all points within radius of the Y axis between -halfHeight and halfHeight. So it is
 * 2×(halfHeight+radius) tall. */
static inline ls_result ls_geom3d_capsule(ls_handle handle, ls_fixed half_height, ls_fixed radius, ls_geom3d_shape *result) {
    ls_geom3d_capsule_args args = {half_height, radius};
    ls_geom3d_capsule_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_CAPSULE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_cylinder_args { ls_fixed half_height; ls_fixed radius; } ls_geom3d_cylinder_args;
typedef struct ls_geom3d_cylinder_results { ls_geom3d_shape result; } ls_geom3d_cylinder_results;
#define LS_KIT_GEOM3D_CYLINDER UINT64_C(0x489abf3a1ce746a7)
/* Cylinder returns a hull of 24 sides about the Y axis, 2×halfHeight tall. Neither measure can be less than a
 * thousandth of the other. */
static inline ls_result ls_geom3d_cylinder(ls_handle handle, ls_fixed half_height, ls_fixed radius, ls_geom3d_shape *result) {
    ls_geom3d_cylinder_args args = {half_height, radius};
    ls_geom3d_cylinder_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_CYLINDER, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_height_field_args { int64_t columns; int64_t rows; ls_fixed cell; ls_fixed_list heights; } ls_geom3d_height_field_args;
typedef struct ls_geom3d_height_field_results { ls_geom3d_shape result; } ls_geom3d_height_field_results;
#define LS_KIT_GEOM3D_HEIGHT_FIELD UINT64_C(0xd66473ad54f9ec1a)
/* HeightField returns the ground through a grid of points, cell apart. The point in column x and row z is at
 * (x×cell, heightsz×columns+x, z×cell). The cell that starts there is split from that corner to the opposite
 * one, into the triangles numbered 2×(z×(columns-1)+x) and the next. It copies heights, and refuses a point
 * beyond MaxExtent. */
static inline ls_result ls_geom3d_height_field(ls_handle handle, int64_t columns, int64_t rows, ls_fixed cell, ls_fixed_list heights, ls_geom3d_shape *result) {
    ls_geom3d_height_field_args args = {columns, rows, cell, heights};
    ls_geom3d_height_field_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_HEIGHT_FIELD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_hull_args { ls_vec3_list points; } ls_geom3d_hull_args;
typedef struct ls_geom3d_hull_results { ls_geom3d_shape result; } ls_geom3d_hull_results;
#define LS_KIT_GEOM3D_HULL UINT64_C(0x10cd3a1be2ec6e87)
/* Hull returns the smallest convex shape around points, which may repeat or lie inside. If more than MaxHullPoints
 * are corners, it keeps those that matter most. It refuses points beyond MaxExtent, and a set that is flat:
 * thinner than about 1/4,000 of its length. */
static inline ls_result ls_geom3d_hull(ls_handle handle, ls_vec3_list points, ls_geom3d_shape *result) {
    ls_geom3d_hull_args args = {points};
    ls_geom3d_hull_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_HULL, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_mesh_args { ls_vec3_list vertices; ls_int32_array3_list triangles; } ls_geom3d_mesh_args;
typedef struct ls_geom3d_mesh_results { ls_geom3d_shape result; } ls_geom3d_mesh_results;
#define LS_KIT_GEOM3D_MESH UINT64_C(0xe65cbf6f31605521)
/* Mesh returns the surface of some triangles, each of which is three indexes into vertices. Both sides of a
 * triangle are solid. The triangles need not be welded, closed or wound alike, and those with no area are ignored.
 * It copies its arguments, and refuses a vertex beyond MaxExtent. */
static inline ls_result ls_geom3d_mesh(ls_handle handle, ls_vec3_list vertices, ls_int32_array3_list triangles, ls_geom3d_shape *result) {
    ls_geom3d_mesh_args args = {vertices, triangles};
    ls_geom3d_mesh_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_MESH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_sphere_args { ls_fixed radius; } ls_geom3d_sphere_args;
typedef struct ls_geom3d_sphere_results { ls_geom3d_shape result; } ls_geom3d_sphere_results;
#define LS_KIT_GEOM3D_SPHERE UINT64_C(0xf15cdc7c14912db8)
/* Sphere returns a ball about the origin. */
static inline ls_result ls_geom3d_sphere(ls_handle handle, ls_fixed radius, ls_geom3d_shape *result) {
    ls_geom3d_sphere_args args = {radius};
    ls_geom3d_sphere_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SPHERE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_bounds_args { ls_geom3d_shape self; ls_geom3d_transform at; } ls_geom3d_shape_bounds_args;
typedef struct ls_geom3d_shape_bounds_results { ls_geom3d_bounds result; } ls_geom3d_shape_bounds_results;
#define LS_KIT_GEOM3D_SHAPE_BOUNDS UINT64_C(0xaf4e55fedca7b0c1)
/* Bounds returns a box around s. It is the smallest one, except for a mesh or height field that is turned. */
static inline ls_result ls_geom3d_shape_bounds(ls_handle handle, ls_geom3d_shape self, ls_geom3d_transform at, ls_geom3d_bounds *result) {
    ls_geom3d_shape_bounds_args args = {self, at};
    ls_geom3d_shape_bounds_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_BOUNDS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_check_args { ls_geom3d_shape self; } ls_geom3d_shape_check_args;
#define LS_KIT_GEOM3D_SHAPE_CHECK UINT64_C(0x1ebdf41ebb869d28)
/* Check returns an error if no function of this package could have made s. Only a shape that was loaded from a
 * damaged or hostile file can fail. */
static inline ls_result ls_geom3d_shape_check(ls_handle handle, ls_geom3d_shape self) {
    ls_geom3d_shape_check_args args = {self};
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_CHECK, &args, NULL, 1);
    return outcome;
}

typedef struct ls_geom3d_shape_convex_args { ls_geom3d_shape self; } ls_geom3d_shape_convex_args;
typedef struct ls_geom3d_shape_convex_results { bool result; } ls_geom3d_shape_convex_results;
#define LS_KIT_GEOM3D_SHAPE_CONVEX UINT64_C(0x22bb523ef9e9d869)
/* Convex reports whether s is a solid, and not a mesh or a height field. */
static inline ls_result ls_geom3d_shape_convex(ls_handle handle, ls_geom3d_shape self, bool *result) {
    ls_geom3d_shape_convex_args args = {self};
    ls_geom3d_shape_convex_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_CONVEX, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_half_args { ls_geom3d_shape self; } ls_geom3d_shape_half_args;
typedef struct ls_geom3d_shape_half_results { ls_vec3 result; } ls_geom3d_shape_half_results;
#define LS_KIT_GEOM3D_SHAPE_HALF UINT64_C(0xf52852523c7b8b90)
/* Half returns the half size of a box. For a capsule, Y is its halfHeight. For other shapes it is zero. */
static inline ls_result ls_geom3d_shape_half(ls_handle handle, ls_geom3d_shape self, ls_vec3 *result) {
    ls_geom3d_shape_half_args args = {self};
    ls_geom3d_shape_half_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_HALF, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_inner_radius_args { ls_geom3d_shape self; } ls_geom3d_shape_inner_radius_args;
typedef struct ls_geom3d_shape_inner_radius_results { ls_fixed result; } ls_geom3d_shape_inner_radius_results;
#define LS_KIT_GEOM3D_SHAPE_INNER_RADIUS UINT64_C(0x23c6de8732f58bc5)
/* InnerRadius returns the radius of the largest ball in s about its center of mass. It is 0 for a mesh or a height
 * field. */
static inline ls_result ls_geom3d_shape_inner_radius(ls_handle handle, ls_geom3d_shape self, ls_fixed *result) {
    ls_geom3d_shape_inner_radius_args args = {self};
    ls_geom3d_shape_inner_radius_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_INNER_RADIUS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_kind_args { ls_geom3d_shape self; } ls_geom3d_shape_kind_args;
typedef struct ls_geom3d_shape_kind_results { ls_geom3d_kind result; } ls_geom3d_shape_kind_results;
#define LS_KIT_GEOM3D_SHAPE_KIND UINT64_C(0x148791fe7424714d)
/* Kind returns what s is. */
static inline ls_result ls_geom3d_shape_kind(ls_handle handle, ls_geom3d_shape self, ls_geom3d_kind *result) {
    ls_geom3d_shape_kind_args args = {self};
    ls_geom3d_shape_kind_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_KIND, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_mass_args { ls_geom3d_shape self; } ls_geom3d_shape_mass_args;
typedef struct ls_geom3d_shape_mass_results { ls_geom3d_mass result; } ls_geom3d_shape_mass_results;
#define LS_KIT_GEOM3D_SHAPE_MASS UINT64_C(0xd68477917f3f803e)
/* Mass returns the mass properties of s. They are zero for a mesh or a height field. */
static inline ls_result ls_geom3d_shape_mass(ls_handle handle, ls_geom3d_shape self, ls_geom3d_mass *result) {
    ls_geom3d_shape_mass_args args = {self};
    ls_geom3d_shape_mass_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_MASS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_outer_radius_args { ls_geom3d_shape self; } ls_geom3d_shape_outer_radius_args;
typedef struct ls_geom3d_shape_outer_radius_results { ls_fixed result; } ls_geom3d_shape_outer_radius_results;
#define LS_KIT_GEOM3D_SHAPE_OUTER_RADIUS UINT64_C(0x0cd291388331e5ea)
/* OuterRadius returns the radius of a ball about the origin that holds s. */
static inline ls_result ls_geom3d_shape_outer_radius(ls_handle handle, ls_geom3d_shape self, ls_fixed *result) {
    ls_geom3d_shape_outer_radius_args args = {self};
    ls_geom3d_shape_outer_radius_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_OUTER_RADIUS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_posed_bounds_args { ls_geom3d_shape self; ls_geom3d_pose *pose; } ls_geom3d_shape_posed_bounds_args;
typedef struct ls_geom3d_shape_posed_bounds_results { ls_geom3d_bounds result; } ls_geom3d_shape_posed_bounds_results;
#define LS_KIT_GEOM3D_SHAPE_POSED_BOUNDS UINT64_C(0x3f16289d35c366b3)
/* PosedBounds is Shape.Bounds for a pose. */
static inline ls_result ls_geom3d_shape_posed_bounds(ls_handle handle, ls_geom3d_shape self, ls_geom3d_pose *pose, ls_geom3d_bounds *result) {
    ls_geom3d_shape_posed_bounds_args args = {self, pose};
    ls_geom3d_shape_posed_bounds_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_POSED_BOUNDS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_radius_args { ls_geom3d_shape self; } ls_geom3d_shape_radius_args;
typedef struct ls_geom3d_shape_radius_results { ls_fixed result; } ls_geom3d_shape_radius_results;
#define LS_KIT_GEOM3D_SHAPE_RADIUS UINT64_C(0xfb1849a47c867cbf)
/* Radius returns the radius of a sphere or a capsule, and 0 for other shapes. */
static inline ls_result ls_geom3d_shape_radius(ls_handle handle, ls_geom3d_shape self, ls_fixed *result) {
    ls_geom3d_shape_radius_args args = {self};
    ls_geom3d_shape_radius_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_RADIUS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_reach_args { ls_geom3d_shape self; ls_vec3 from; } ls_geom3d_shape_reach_args;
typedef struct ls_geom3d_shape_reach_results { ls_fixed result; } ls_geom3d_shape_reach_results;
#define LS_KIT_GEOM3D_SHAPE_REACH UINT64_C(0x6d79350d5c37beca)
/* Reach returns the distance from a point in the frame of s to the farthest point of s, or of the bounds of a mesh
 * or height field. */
static inline ls_result ls_geom3d_shape_reach(ls_handle handle, ls_geom3d_shape self, ls_vec3 from, ls_fixed *result) {
    ls_geom3d_shape_reach_args args = {self, from};
    ls_geom3d_shape_reach_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_REACH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_shape_triangles_args { ls_geom3d_shape self; ls_geom3d_transform at; ls_vec3_list vertices; ls_int32_array3_list triangles; } ls_geom3d_shape_triangles_args;
typedef struct ls_geom3d_shape_triangles_results { ls_vec3_list result; ls_int32_array3_list result2; } ls_geom3d_shape_triangles_results;
#define LS_KIT_GEOM3D_SHAPE_TRIANGLES UINT64_C(0x021948325d71814f)
/* Triangles appends the surface of s, placed by at, to vertices and triangles, for drawing it or baking a
 * navigation mesh. A solid's triangles are counterclockwise from outside, and a height field's from above. Those
 * of a sphere or a capsule have their corners on it. */
static inline ls_result ls_geom3d_shape_triangles(ls_handle handle, ls_geom3d_shape self, ls_geom3d_transform at, ls_vec3_list vertices, ls_int32_array3_list triangles, ls_vec3_list *result, ls_int32_array3_list *result2) {
    ls_geom3d_shape_triangles_args args = {self, at, vertices, triangles};
    ls_geom3d_shape_triangles_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_SHAPE_TRIANGLES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && result2) *result2 = results.result2;
    return outcome;
}

typedef struct ls_geom3d_at_args { ls_vec3 position; } ls_geom3d_at_args;
typedef struct ls_geom3d_at_results { ls_geom3d_transform result; } ls_geom3d_at_results;
#define LS_KIT_GEOM3D_AT UINT64_C(0x9214aa475026f263)
/* At returns the transform that moves to position without turning. */
static inline ls_result ls_geom3d_at(ls_handle handle, ls_vec3 position, ls_geom3d_transform *result) {
    ls_geom3d_at_args args = {position};
    ls_geom3d_at_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_AT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_transform_apply_args { ls_geom3d_transform self; ls_vec3 point; } ls_geom3d_transform_apply_args;
typedef struct ls_geom3d_transform_apply_results { ls_vec3 result; } ls_geom3d_transform_apply_results;
#define LS_KIT_GEOM3D_TRANSFORM_APPLY UINT64_C(0xa98f211b8afa5328)
/* Apply takes a point from the shape's frame to the world. */
static inline ls_result ls_geom3d_transform_apply(ls_handle handle, ls_geom3d_transform self, ls_vec3 point, ls_vec3 *result) {
    ls_geom3d_transform_apply_args args = {self, point};
    ls_geom3d_transform_apply_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_TRANSFORM_APPLY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_transform_inverse_args { ls_geom3d_transform self; } ls_geom3d_transform_inverse_args;
typedef struct ls_geom3d_transform_inverse_results { ls_geom3d_transform result; } ls_geom3d_transform_inverse_results;
#define LS_KIT_GEOM3D_TRANSFORM_INVERSE UINT64_C(0xaac2ef44c2cba84b)
/* Inverse returns the transform that undoes t. */
static inline ls_result ls_geom3d_transform_inverse(ls_handle handle, ls_geom3d_transform self, ls_geom3d_transform *result) {
    ls_geom3d_transform_inverse_args args = {self};
    ls_geom3d_transform_inverse_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_TRANSFORM_INVERSE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_transform_mul_args { ls_geom3d_transform self; ls_geom3d_transform local; } ls_geom3d_transform_mul_args;
typedef struct ls_geom3d_transform_mul_results { ls_geom3d_transform result; } ls_geom3d_transform_mul_results;
#define LS_KIT_GEOM3D_TRANSFORM_MUL UINT64_C(0x23cf2b05bc2bb0c7)
/* Mul returns the transform that applies local and then t. */
static inline ls_result ls_geom3d_transform_mul(ls_handle handle, ls_geom3d_transform self, ls_geom3d_transform local, ls_geom3d_transform *result) {
    ls_geom3d_transform_mul_args args = {self, local};
    ls_geom3d_transform_mul_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_TRANSFORM_MUL, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_transform_pose_args { ls_geom3d_transform self; } ls_geom3d_transform_pose_args;
typedef struct ls_geom3d_transform_pose_results { ls_geom3d_pose result; } ls_geom3d_transform_pose_results;
#define LS_KIT_GEOM3D_TRANSFORM_POSE UINT64_C(0x5e039ff008ba4b19)
/* Pose returns t as a pose. It cuts the position off at MaxCoordinate, and normalizes a rotation whose length is
 * not 1. */
static inline ls_result ls_geom3d_transform_pose(ls_handle handle, ls_geom3d_transform self, ls_geom3d_pose *result) {
    ls_geom3d_transform_pose_args args = {self};
    ls_geom3d_transform_pose_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_TRANSFORM_POSE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_transform_unapply_args { ls_geom3d_transform self; ls_vec3 point; } ls_geom3d_transform_unapply_args;
typedef struct ls_geom3d_transform_unapply_results { ls_vec3 result; } ls_geom3d_transform_unapply_results;
#define LS_KIT_GEOM3D_TRANSFORM_UNAPPLY UINT64_C(0xe4f138eac8920259)
/* Unapply takes a point from the world to the shape's frame. */
static inline ls_result ls_geom3d_transform_unapply(ls_handle handle, ls_geom3d_transform self, ls_vec3 point, ls_vec3 *result) {
    ls_geom3d_transform_unapply_args args = {self, point};
    ls_geom3d_transform_unapply_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_TRANSFORM_UNAPPLY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_level3d_parse_args { ls_uint8_list data; ls_level3d_options options; } ls_level3d_parse_args;
typedef struct ls_level3d_parse_results { ls_level3d_level result; } ls_level3d_parse_results;
#define LS_KIT_LEVEL3D_PARSE UINT64_C(0x323908022744df1f)
/* Parse reads a level from the bytes of one file, and tells the formats apart by their contents. It opens no file,
 * so a simulation may call it. For a .gltf whose buffers are separate files, give it the result of Pack. */
static inline ls_result ls_level3d_parse(ls_handle handle, ls_uint8_list data, ls_level3d_options options, ls_level3d_level *result) {
    ls_level3d_parse_args args = {data, options};
    ls_level3d_parse_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_PARSE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_level3d_level_bounds_args { ls_level3d_level self; } ls_level3d_level_bounds_args;
typedef struct ls_level3d_level_bounds_results { ls_vec3 result; ls_vec3 high; } ls_level3d_level_bounds_results;
#define LS_KIT_LEVEL3D_LEVEL_BOUNDS UINT64_C(0x6f05ff624ab42576)
/* Bounds returns the corners of the box around the level's triangles. */
static inline ls_result ls_level3d_level_bounds(ls_handle handle, ls_level3d_level self, ls_vec3 *result, ls_vec3 *high) {
    ls_level3d_level_bounds_args args = {self};
    ls_level3d_level_bounds_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_BOUNDS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && high) *high = results.high;
    return outcome;
}

typedef struct ls_level3d_level_object_args { ls_level3d_level self; ls_text name; } ls_level3d_level_object_args;
typedef struct ls_level3d_level_object_results { ls_level3d_level result; } ls_level3d_level_object_results;
#define LS_KIT_LEVEL3D_LEVEL_OBJECT UINT64_C(0x5549563238c5f432)
/* Object returns the parts whose Object or Group is name, as a level of their own. */
static inline ls_result ls_level3d_level_object(ls_handle handle, ls_level3d_level self, ls_text name, ls_level3d_level *result) {
    ls_level3d_level_object_args args = {self, name};
    ls_level3d_level_object_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_OBJECT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_length_args { ls_nav_cell_list path; } ls_nav_length_args;
typedef struct ls_nav_length_results { ls_fixed result; } ls_nav_length_results;
#define LS_KIT_NAV_LENGTH UINT64_C(0x1c2726d9b8acdc37)
/* Length returns the distance along a path of cells or waypoints on a grid, whatever the terrain costs. */
static inline ls_result ls_nav_length(ls_handle handle, ls_nav_cell_list path, ls_fixed *result) {
    ls_nav_length_args args = {path};
    ls_nav_length_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_LENGTH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_cell_at_args { ls_vec2 point; } ls_nav_cell_at_args;
typedef struct ls_nav_cell_at_results { ls_nav_cell result; } ls_nav_cell_at_results;
#define LS_KIT_NAV_CELL_AT UINT64_C(0xed38fb3ee3bd89ac)
/* CellAt returns the cell that holds a point. Cell (X, Y) covers the square from (X, Y) to (X+1, Y+1). */
static inline ls_result ls_nav_cell_at(ls_handle handle, ls_vec2 point, ls_nav_cell *result) {
    ls_nav_cell_at_args args = {point};
    ls_nav_cell_at_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_CELL_AT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_cell_center_args { ls_nav_cell self; } ls_nav_cell_center_args;
typedef struct ls_nav_cell_center_results { ls_vec2 result; } ls_nav_cell_center_results;
#define LS_KIT_NAV_CELL_CENTER UINT64_C(0x7c1e4db522975fca)
/* Center returns the point in the middle of c. */
static inline ls_result ls_nav_cell_center(ls_handle handle, ls_nav_cell self, ls_vec2 *result) {
    ls_nav_cell_center_args args = {self};
    ls_nav_cell_center_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_CELL_CENTER, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_cell_step_args { ls_nav_cell self; ls_nav_direction d; } ls_nav_cell_step_args;
typedef struct ls_nav_cell_step_results { ls_nav_cell result; } ls_nav_cell_step_results;
#define LS_KIT_NAV_CELL_STEP UINT64_C(0xe01ab0532a11bd40)
/* Step returns the neighbour of c in direction d; for None and Goal, c itself. */
static inline ls_result ls_nav_cell_step(ls_handle handle, ls_nav_cell self, ls_nav_direction d, ls_nav_cell *result) {
    ls_nav_cell_step_args args = {self, d};
    ls_nav_cell_step_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_CELL_STEP, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_direction_delta_args { ls_nav_direction self; } ls_nav_direction_delta_args;
typedef struct ls_nav_direction_delta_results { int64_t result; int64_t dy; } ls_nav_direction_delta_results;
#define LS_KIT_NAV_DIRECTION_DELTA UINT64_C(0x40262ed0e3d75180)
/* Delta returns the change in X and Y of one step: each is -1, 0 or 1. */
static inline ls_result ls_nav_direction_delta(ls_handle handle, ls_nav_direction self, int64_t *result, int64_t *dy) {
    ls_nav_direction_delta_args args = {self};
    ls_nav_direction_delta_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_DIRECTION_DELTA, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && dy) *dy = results.dy;
    return outcome;
}

typedef struct ls_nav_editor_grid_args { ls_nav_editor self; ls_nav_grid current; } ls_nav_editor_grid_args;
typedef struct ls_nav_editor_grid_results { ls_nav_grid result; } ls_nav_editor_grid_results;
#define LS_KIT_NAV_EDITOR_GRID UINT64_C(0xc5464f8db4fb111b)
/* Grid returns the copy, to edit or to replace. The first call clones current. The copy does not follow edits that
 * the simulation makes later: a delta leaves those in place, and a whole grid overwrites them. */
static inline ls_result ls_nav_editor_grid(ls_handle handle, ls_nav_editor self, ls_nav_grid current, ls_nav_grid *result) {
    ls_nav_editor_grid_args args = {self, current};
    ls_nav_editor_grid_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_EDITOR_GRID, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_editor_reset_args { ls_nav_editor self; ls_nav_grid current; } ls_nav_editor_reset_args;
#define LS_KIT_NAV_EDITOR_RESET UINT64_C(0xb552975d1c09decc)
/* Reset makes the copy equal to current, and forgets any unsent edits. Use it to take in what the simulation or
 * another authority has changed. */
static inline ls_result ls_nav_editor_reset(ls_handle handle, ls_nav_editor self, ls_nav_grid current) {
    ls_nav_editor_reset_args args = {self, current};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_EDITOR_RESET, &args, NULL, 1);
    return outcome;
}

typedef struct ls_nav_finder_append_path_args { ls_nav_finder self; ls_nav_grid grid; ls_nav_cell from; ls_nav_cell to; } ls_nav_finder_append_path_args;
typedef struct ls_nav_finder_append_path_results { ls_nav_cell_list result; bool ok; } ls_nav_finder_append_path_results;
#define LS_KIT_NAV_FINDER_APPEND_PATH UINT64_C(0x5ed3cb9cc16ee7ee)
/* AppendPath appends to path a cheapest route between two cells, with every cell of the way, both ends included.
 * If there is none, or either end is a wall, it returns path and false. */
static inline ls_result ls_nav_finder_append_path(ls_handle handle, ls_nav_finder self, ls_nav_grid grid, ls_nav_cell from, ls_nav_cell to, ls_nav_cell_list *result, bool *ok) {
    ls_nav_finder_append_path_args args = {self, grid, from, to};
    ls_nav_finder_append_path_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FINDER_APPEND_PATH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_nav_finder_append_path_toward_args { ls_nav_finder self; ls_nav_grid grid; ls_nav_cell from; ls_nav_cell to; int64_t budget; } ls_nav_finder_append_path_toward_args;
typedef struct ls_nav_finder_append_path_toward_results { ls_nav_cell_list result; bool arrived; } ls_nav_finder_append_path_toward_results;
#define LS_KIT_NAV_FINDER_APPEND_PATH_TOWARD UINT64_C(0x95da123372d86968)
/* AppendPathToward is like AppendPath, but examines at most budget cells. If it does not arrive, it reports false
 * and appends the route to the examined cell that lies nearest the destination, which may be a wall or off the
 * grid. It appends nothing only if from is a wall. */
static inline ls_result ls_nav_finder_append_path_toward(ls_handle handle, ls_nav_finder self, ls_nav_grid grid, ls_nav_cell from, ls_nav_cell to, int64_t budget, ls_nav_cell_list *result, bool *arrived) {
    ls_nav_finder_append_path_toward_args args = {self, grid, from, to, budget};
    ls_nav_finder_append_path_toward_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FINDER_APPEND_PATH_TOWARD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && arrived) *arrived = results.arrived;
    return outcome;
}

typedef struct ls_nav_finder_append_route_args { ls_nav_finder self; ls_nav_grid grid; ls_vec2 from; ls_vec2 to; ls_nav_route_options options; } ls_nav_finder_append_route_args;
typedef struct ls_nav_finder_append_route_results { ls_vec2_list result; bool arrived; } ls_nav_finder_append_route_results;
#define LS_KIT_NAV_FINDER_APPEND_ROUTE UINT64_C(0x358b6508bbbcbfe2)
/* AppendRoute appends the waypoints of a smoothed route for a round agent, both ends included. An agent that walks
 * straight from each to the next overlaps no wall. If the agent does not fit at from, the route starts at
 * Grid.NearestFit. If to cannot be reached, or not within the budget, AppendRoute reports false and the route ends
 * as near as the search came. It appends nothing only if the agent fits nowhere. A gap along a row or a column is
 * used whenever it is as wide as the agent. A slanting gap may need up to a cell and a half more. */
static inline ls_result ls_nav_finder_append_route(ls_handle handle, ls_nav_finder self, ls_nav_grid grid, ls_vec2 from, ls_vec2 to, ls_nav_route_options options, ls_vec2_list *result, bool *arrived) {
    ls_nav_finder_append_route_args args = {self, grid, from, to, options};
    ls_nav_finder_append_route_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FINDER_APPEND_ROUTE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && arrived) *arrived = results.arrived;
    return outcome;
}

typedef struct ls_nav_flow_field_append_path_args { ls_nav_flow_field self; ls_nav_cell from; } ls_nav_flow_field_append_path_args;
typedef struct ls_nav_flow_field_append_path_results { ls_nav_cell_list result; bool ok; } ls_nav_flow_field_append_path_results;
#define LS_KIT_NAV_FLOW_FIELD_APPEND_PATH UINT64_C(0x9b4aa1a10c551e74)
/* AppendPath follows the field from a cell, and appends each cell of the way to path, both ends included. If that
 * leads to no goal, it returns path and false. */
static inline ls_result ls_nav_flow_field_append_path(ls_handle handle, ls_nav_flow_field self, ls_nav_cell from, ls_nav_cell_list *result, bool *ok) {
    ls_nav_flow_field_append_path_args args = {self, from};
    ls_nav_flow_field_append_path_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FLOW_FIELD_APPEND_PATH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_nav_flow_field_at_args { ls_nav_flow_field self; ls_nav_cell c; } ls_nav_flow_field_at_args;
typedef struct ls_nav_flow_field_at_results { ls_nav_direction result; } ls_nav_flow_field_at_results;
#define LS_KIT_NAV_FLOW_FIELD_AT UINT64_C(0xbcb1e7972ec9864b)
/* At returns the way to go from c. It is None for a wall, a cell off the grid, a cell with no route, and one that
 * the first rebuild has yet to reach. */
static inline ls_result ls_nav_flow_field_at(ls_handle handle, ls_nav_flow_field self, ls_nav_cell c, ls_nav_direction *result) {
    ls_nav_flow_field_at_args args = {self, c};
    ls_nav_flow_field_at_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FLOW_FIELD_AT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_flow_field_current_args { ls_nav_flow_field self; } ls_nav_flow_field_current_args;
typedef struct ls_nav_flow_field_current_results { bool result; } ls_nav_flow_field_current_results;
#define LS_KIT_NAV_FLOW_FIELD_CURRENT UINT64_C(0xe762373aac214963)
/* Current reports whether every direction is the best one for the grid and goals of the last Update. */
static inline ls_result ls_nav_flow_field_current(ls_handle handle, ls_nav_flow_field self, bool *result) {
    ls_nav_flow_field_current_args args = {self};
    ls_nav_flow_field_current_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FLOW_FIELD_CURRENT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_flow_field_directions_args { ls_nav_flow_field self; } ls_nav_flow_field_directions_args;
typedef struct ls_nav_flow_field_directions_results { ls_nav_direction_list result; } ls_nav_flow_field_directions_results;
#define LS_KIT_NAV_FLOW_FIELD_DIRECTIONS UINT64_C(0x183ba770631d6054)
/* Directions returns At for every cell, at index Y*Width+X of the grid last given to Update. The slice belongs to
 * the field: do not modify it, or keep it beyond the tick. Any number of goroutines may read it between updates. */
static inline ls_result ls_nav_flow_field_directions(ls_handle handle, ls_nav_flow_field self, ls_nav_direction_list *result) {
    ls_nav_flow_field_directions_args args = {self};
    ls_nav_flow_field_directions_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FLOW_FIELD_DIRECTIONS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_flow_field_update_args { ls_nav_flow_field self; ls_nav_grid grid; ls_nav_cell_list goals; int64_t budget; } ls_nav_flow_field_update_args;
typedef struct ls_nav_flow_field_update_results { bool result; } ls_nav_flow_field_update_results;
#define LS_KIT_NAV_FLOW_FIELD_UPDATE UINT64_C(0x296cb4fb51cff2f8)
/* Update moves the field toward the given grid and goals, doing the work of at most about budget cells, and
 * reports whether it has caught up. Call it once a tick. Goals in walls or off the grid are ignored, and goals is
 * not retained. A rebuild spreads outward from the goals and overwrites directions in place, so distant cells keep
 * their older directions until it arrives. It takes about (passable cells ÷ budget) calls. While goals move, a
 * quarter of the budget goes to the cells nearest them, which therefore never wait for a rebuild. */
static inline ls_result ls_nav_flow_field_update(ls_handle handle, ls_nav_flow_field self, ls_nav_grid grid, ls_nav_cell_list goals, int64_t budget, bool *result) {
    ls_nav_flow_field_update_args args = {self, grid, goals, budget};
    ls_nav_flow_field_update_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FLOW_FIELD_UPDATE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_from_costs_args { int64_t width; int64_t height; ls_uint8_list costs; } ls_nav_from_costs_args;
typedef struct ls_nav_from_costs_results { ls_nav_grid result; } ls_nav_from_costs_results;
#define LS_KIT_NAV_FROM_COSTS UINT64_C(0x6066e6fa50f1711f)
/* FromCosts returns a grid with a copy of costs, which lists the cells row by row. */
static inline ls_result ls_nav_from_costs(ls_handle handle, int64_t width, int64_t height, ls_uint8_list costs, ls_nav_grid *result) {
    ls_nav_from_costs_args args = {width, height, costs};
    ls_nav_from_costs_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_FROM_COSTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_new_grid_args { int64_t width; int64_t height; } ls_nav_new_grid_args;
typedef struct ls_nav_new_grid_results { ls_nav_grid result; } ls_nav_new_grid_results;
#define LS_KIT_NAV_NEW_GRID UINT64_C(0x274cbddc073ff7db)
/* NewGrid returns a grid of Open cells. Each side must be from 1 to MaxSide. */
static inline ls_result ls_nav_new_grid(ls_handle handle, int64_t width, int64_t height, ls_nav_grid *result) {
    ls_nav_new_grid_args args = {width, height};
    ls_nav_new_grid_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_NEW_GRID, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_parse_moving_ai_args { ls_uint8_list data; } ls_nav_parse_moving_ai_args;
typedef struct ls_nav_parse_moving_ai_results { ls_nav_grid result; } ls_nav_parse_moving_ai_results;
#define LS_KIT_NAV_PARSE_MOVING_AI UINT64_C(0x33c70e532618e112)
/* ParseMovingAI reads a map in the format of the Moving AI benchmarks: type octile height 2 width 3 map ..@ T..
 * The characters . G and S are Open, and @ O T and W are Wall. Letter case, blank lines, line endings, a
 * byte-order mark and UTF-16 make no difference. An error names the line. */
static inline ls_result ls_nav_parse_moving_ai(ls_handle handle, ls_uint8_list data, ls_nav_grid *result) {
    ls_nav_parse_moving_ai_args args = {data};
    ls_nav_parse_moving_ai_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_PARSE_MOVING_AI, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_apply_args { ls_nav_grid self; ls_nav_change change; } ls_nav_grid_apply_args;
#define LS_KIT_NAV_GRID_APPLY UINT64_C(0xb88d24622c35b933)
/* Apply makes a change to the grid. Applying it again changes nothing more, and deltas that touch different cells
 * can be applied in any order. If the change is malformed, or is a delta for a grid of another size, Apply returns
 * an error and leaves the grid as it was. */
static inline ls_result ls_nav_grid_apply(ls_handle handle, ls_nav_grid self, ls_nav_change change) {
    ls_nav_grid_apply_args args = {self, change};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_APPLY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_nav_grid_can_walk_args { ls_nav_grid self; ls_vec2 from; ls_vec2 to; ls_fixed radius; } ls_nav_grid_can_walk_args;
typedef struct ls_nav_grid_can_walk_results { bool result; } ls_nav_grid_can_walk_results;
#define LS_KIT_NAV_GRID_CAN_WALK UINT64_C(0xfc47c5e4de52eebf)
/* CanWalk reports whether a round agent can go straight between two points without overlapping a wall. */
static inline ls_result ls_nav_grid_can_walk(ls_handle handle, ls_nav_grid self, ls_vec2 from, ls_vec2 to, ls_fixed radius, bool *result) {
    ls_nav_grid_can_walk_args args = {self, from, to, radius};
    ls_nav_grid_can_walk_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_CAN_WALK, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_checksum_args { ls_nav_grid self; } ls_nav_grid_checksum_args;
typedef struct ls_nav_grid_checksum_results { uint64_t result; } ls_nav_grid_checksum_results;
#define LS_KIT_NAV_GRID_CHECKSUM UINT64_C(0x1ec925f43e42b0f6)
/* Checksum identifies the grid's size and contents, in constant time. Store it beside a path, and plan again when
 * the two differ. */
static inline ls_result ls_nav_grid_checksum(ls_handle handle, ls_nav_grid self, uint64_t *result) {
    ls_nav_grid_checksum_args args = {self};
    ls_nav_grid_checksum_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_CHECKSUM, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_clone_args { ls_nav_grid self; } ls_nav_grid_clone_args;
typedef struct ls_nav_grid_clone_results { ls_nav_grid result; } ls_nav_grid_clone_results;
#define LS_KIT_NAV_GRID_CLONE UINT64_C(0xab38395e89f2d47e)
/* Clone returns a grid that can be edited without affecting g. */
static inline ls_result ls_nav_grid_clone(ls_handle handle, ls_nav_grid self, ls_nav_grid *result) {
    ls_nav_grid_clone_args args = {self};
    ls_nav_grid_clone_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_CLONE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_contains_args { ls_nav_grid self; ls_nav_cell c; } ls_nav_grid_contains_args;
typedef struct ls_nav_grid_contains_results { bool result; } ls_nav_grid_contains_results;
#define LS_KIT_NAV_GRID_CONTAINS UINT64_C(0xe40751eacb725156)
/* Contains reports whether c lies on the grid. */
static inline ls_result ls_nav_grid_contains(ls_handle handle, ls_nav_grid self, ls_nav_cell c, bool *result) {
    ls_nav_grid_contains_args args = {self, c};
    ls_nav_grid_contains_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_CONTAINS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_cost_args { ls_nav_grid self; ls_nav_cell c; } ls_nav_grid_cost_args;
typedef struct ls_nav_grid_cost_results { uint8_t result; } ls_nav_grid_cost_results;
#define LS_KIT_NAV_GRID_COST UINT64_C(0xa0668886a0992c8f)
/* Cost returns the cost of entering c. */
static inline ls_result ls_nav_grid_cost(ls_handle handle, ls_nav_grid self, ls_nav_cell c, uint8_t *result) {
    ls_nav_grid_cost_args args = {self, c};
    ls_nav_grid_cost_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_COST, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_cost_along_args { ls_nav_grid self; ls_vec2 from; ls_vec2 to; ls_fixed radius; } ls_nav_grid_cost_along_args;
typedef struct ls_nav_grid_cost_along_results { uint8_t result; } ls_nav_grid_cost_along_results;
#define LS_KIT_NAV_GRID_COST_ALONG UINT64_C(0xff105eb190f8202f)
/* CostAlong returns the cost of the hardest terrain that a round agent's centre crosses on a straight walk, or
 * Wall if its body would overlap a wall. */
static inline ls_result ls_nav_grid_cost_along(ls_handle handle, ls_nav_grid self, ls_vec2 from, ls_vec2 to, ls_fixed radius, uint8_t *result) {
    ls_nav_grid_cost_along_args args = {self, from, to, radius};
    ls_nav_grid_cost_along_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_COST_ALONG, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_costs_args { ls_nav_grid self; } ls_nav_grid_costs_args;
typedef struct ls_nav_grid_costs_results { ls_uint8_list result; } ls_nav_grid_costs_results;
#define LS_KIT_NAV_GRID_COSTS UINT64_C(0x8b82f05b446f5af0)
/* Costs returns every cell's cost, at index Y*Width+X. The slice belongs to the grid: do not modify it, or keep it
 * beyond the tick. */
static inline ls_result ls_nav_grid_costs(ls_handle handle, ls_nav_grid self, ls_uint8_list *result) {
    ls_nav_grid_costs_args args = {self};
    ls_nav_grid_costs_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_COSTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_diff_args { ls_nav_grid self; ls_nav_grid edited; ls_nav_encoding encoding; } ls_nav_grid_diff_args;
typedef struct ls_nav_grid_diff_results { ls_nav_change result; bool differs; } ls_nav_grid_diff_results;
#define LS_KIT_NAV_GRID_DIFF UINT64_C(0x54958ed49414212e)
/* Diff returns the change that makes g equal to edited, or false if it already is. The change shares no memory
 * with either grid. */
static inline ls_result ls_nav_grid_diff(ls_handle handle, ls_nav_grid self, ls_nav_grid edited, ls_nav_encoding encoding, ls_nav_change *result, bool *differs) {
    ls_nav_grid_diff_args args = {self, edited, encoding};
    ls_nav_grid_diff_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_DIFF, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && differs) *differs = results.differs;
    return outcome;
}

typedef struct ls_nav_grid_fill_args { ls_nav_grid self; ls_nav_cell a; ls_nav_cell b; uint8_t cost; } ls_nav_grid_fill_args;
#define LS_KIT_NAV_GRID_FILL UINT64_C(0x686dda0068f054bc)
/* Fill sets the cost of the rectangle from corner a to corner b, both included. Any part outside the grid is
 * ignored. */
static inline ls_result ls_nav_grid_fill(ls_handle handle, ls_nav_grid self, ls_nav_cell a, ls_nav_cell b, uint8_t cost) {
    ls_nav_grid_fill_args args = {self, a, b, cost};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_FILL, &args, NULL, 1);
    return outcome;
}

typedef struct ls_nav_grid_fits_args { ls_nav_grid self; ls_vec2 at; ls_fixed radius; } ls_nav_grid_fits_args;
typedef struct ls_nav_grid_fits_results { bool result; } ls_nav_grid_fits_results;
#define LS_KIT_NAV_GRID_FITS UINT64_C(0xfeddfe1fc27c61eb)
/* Fits reports whether a round agent can stand at a point. It may touch a wall. */
static inline ls_result ls_nav_grid_fits(ls_handle handle, ls_nav_grid self, ls_vec2 at, ls_fixed radius, bool *result) {
    ls_nav_grid_fits_args args = {self, at, radius};
    ls_nav_grid_fits_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_FITS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_height_args { ls_nav_grid self; } ls_nav_grid_height_args;
typedef struct ls_nav_grid_height_results { int64_t result; } ls_nav_grid_height_results;
#define LS_KIT_NAV_GRID_HEIGHT UINT64_C(0x4efec47f57075b53)
/* Height returns the number of rows. */
static inline ls_result ls_nav_grid_height(ls_handle handle, ls_nav_grid self, int64_t *result) {
    ls_nav_grid_height_args args = {self};
    ls_nav_grid_height_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_HEIGHT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_line_of_sight_args { ls_nav_grid self; ls_nav_cell a; ls_nav_cell b; } ls_nav_grid_line_of_sight_args;
typedef struct ls_nav_grid_line_of_sight_results { bool result; } ls_nav_grid_line_of_sight_results;
#define LS_KIT_NAV_GRID_LINE_OF_SIGHT UINT64_C(0xa6e29deb0fbf1b57)
/* LineOfSight reports whether the segment between the centres of two cells touches no wall, not even at a corner.
 * It is the same in both directions. */
static inline ls_result ls_nav_grid_line_of_sight(ls_handle handle, ls_nav_grid self, ls_nav_cell a, ls_nav_cell b, bool *result) {
    ls_nav_grid_line_of_sight_args args = {self, a, b};
    ls_nav_grid_line_of_sight_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_LINE_OF_SIGHT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_nearest_fit_args { ls_nav_grid self; ls_vec2 at; ls_fixed radius; } ls_nav_grid_nearest_fit_args;
typedef struct ls_nav_grid_nearest_fit_results { ls_vec2 result; bool ok; } ls_nav_grid_nearest_fit_results;
#define LS_KIT_NAV_GRID_NEAREST_FIT UINT64_C(0xfad3325bbd96a0d0)
/* NearestFit returns a point near at where a round agent can stand: at itself, or at moved clear of the walls that
 * it overlaps, or else the nearest place that a route could pass through. It reports false if the agent fits
 * nowhere. The time that it takes grows with the square of the distance. */
static inline ls_result ls_nav_grid_nearest_fit(ls_handle handle, ls_nav_grid self, ls_vec2 at, ls_fixed radius, ls_vec2 *result, bool *ok) {
    ls_nav_grid_nearest_fit_args args = {self, at, radius};
    ls_nav_grid_nearest_fit_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_NEAREST_FIT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_nav_grid_passable_args { ls_nav_grid self; ls_nav_cell c; } ls_nav_grid_passable_args;
typedef struct ls_nav_grid_passable_results { bool result; } ls_nav_grid_passable_results;
#define LS_KIT_NAV_GRID_PASSABLE UINT64_C(0xd36adbe76b082b2d)
/* Passable reports whether c is on the grid and not a wall. */
static inline ls_result ls_nav_grid_passable(ls_handle handle, ls_nav_grid self, ls_nav_cell c, bool *result) {
    ls_nav_grid_passable_args args = {self, c};
    ls_nav_grid_passable_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_PASSABLE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_set_args { ls_nav_grid self; ls_nav_cell c; uint8_t cost; } ls_nav_grid_set_args;
#define LS_KIT_NAV_GRID_SET UINT64_C(0x49ad247fd46a9498)
/* Set changes the cost of c. A cell outside the grid is ignored. */
static inline ls_result ls_nav_grid_set(ls_handle handle, ls_nav_grid self, ls_nav_cell c, uint8_t cost) {
    ls_nav_grid_set_args args = {self, c, cost};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_SET, &args, NULL, 1);
    return outcome;
}

typedef struct ls_nav_grid_smooth_args { ls_nav_grid self; ls_nav_cell_list path; } ls_nav_grid_smooth_args;
typedef struct ls_nav_grid_smooth_results { ls_nav_cell_list result; } ls_nav_grid_smooth_results;
#define LS_KIT_NAV_GRID_SMOOTH UINT64_C(0x0335c3d70f689987)
/* Smooth drops the cells of a path that a straight line can skip, and returns the waypoints that remain, in the
 * path's own memory. Both ends stay. A shortcut has line of sight, and enters no terrain harder than the easiest
 * on the stretch that it replaces, so a path keeps to its road. */
static inline ls_result ls_nav_grid_smooth(ls_handle handle, ls_nav_grid self, ls_nav_cell_list path, ls_nav_cell_list *result) {
    ls_nav_grid_smooth_args args = {self, path};
    ls_nav_grid_smooth_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_SMOOTH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_smooth_route_args { ls_nav_grid self; ls_vec2_list route; ls_fixed radius; } ls_nav_grid_smooth_route_args;
typedef struct ls_nav_grid_smooth_route_results { ls_vec2_list result; } ls_nav_grid_smooth_route_results;
#define LS_KIT_NAV_GRID_SMOOTH_ROUTE UINT64_C(0x08fd51077c15c78b)
/* SmoothRoute is Grid.Smooth for a round agent. It drops the points of a route that the agent can skip by walking
 * straight, and returns those that remain, in the route's own memory. */
static inline ls_result ls_nav_grid_smooth_route(ls_handle handle, ls_nav_grid self, ls_vec2_list route, ls_fixed radius, ls_vec2_list *result) {
    ls_nav_grid_smooth_route_args args = {self, route, radius};
    ls_nav_grid_smooth_route_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_SMOOTH_ROUTE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_walls_args { ls_nav_grid self; } ls_nav_grid_walls_args;
typedef struct ls_nav_grid_walls_results { ls_nav_walls result; } ls_nav_grid_walls_results;
#define LS_KIT_NAV_GRID_WALLS UINT64_C(0xb84445820885ac05)
/* Walls returns the grid's wall cells, merged into rectangles and outlines. The edge of the grid gets no wall of
 * its own. It refuses walls with more than 500,000 corners. */
static inline ls_result ls_nav_grid_walls(ls_handle handle, ls_nav_grid self, ls_nav_walls *result) {
    ls_nav_grid_walls_args args = {self};
    ls_nav_grid_walls_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_WALLS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_grid_width_args { ls_nav_grid self; } ls_nav_grid_width_args;
typedef struct ls_nav_grid_width_results { int64_t result; } ls_nav_grid_width_results;
#define LS_KIT_NAV_GRID_WIDTH UINT64_C(0xe5e60a172a6e5529)
/* Width returns the number of columns. */
static inline ls_result ls_nav_grid_width(ls_handle handle, ls_nav_grid self, int64_t *result) {
    ls_nav_grid_width_args args = {self};
    ls_nav_grid_width_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_GRID_WIDTH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_walls_flipped_y_args { ls_nav_walls self; } ls_nav_walls_flipped_y_args;
typedef struct ls_nav_walls_flipped_y_results { ls_nav_walls result; } ls_nav_walls_flipped_y_results;
#define LS_KIT_NAV_WALLS_FLIPPED_Y UINT64_C(0x3d4121b8eec3e378)
/* FlippedY returns a copy of the walls with every Y negated, for a world in which +Y is up. The chains still face
 * the open ground. */
static inline ls_result ls_nav_walls_flipped_y(ls_handle handle, ls_nav_walls self, ls_nav_walls *result) {
    ls_nav_walls_flipped_y_args args = {self};
    ls_nav_walls_flipped_y_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_WALLS_FLIPPED_Y, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_walls_scaled_args { ls_nav_walls self; ls_fixed cell_size; } ls_nav_walls_scaled_args;
typedef struct ls_nav_walls_scaled_results { ls_nav_walls result; } ls_nav_walls_scaled_results;
#define LS_KIT_NAV_WALLS_SCALED UINT64_C(0x6e9bb01e0b5a23ec)
/* Scaled returns a copy of the walls for cells of the given width. */
static inline ls_result ls_nav_walls_scaled(ls_handle handle, ls_nav_walls self, ls_fixed cell_size, ls_nav_walls *result) {
    ls_nav_walls_scaled_args args = {self, cell_size};
    ls_nav_walls_scaled_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_WALLS_SCALED, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navlevel_parse_args { ls_uint8_list data; ls_navlevel_options options; } ls_navlevel_parse_args;
typedef struct ls_navlevel_parse_results { ls_nav_grid result; } ls_navlevel_parse_results;
#define LS_KIT_NAVLEVEL_PARSE UINT64_C(0x9e96de8fe35ec7fe)
/* Parse returns the grid of the level that ParseMap reads. */
static inline ls_result ls_navlevel_parse(ls_handle handle, ls_uint8_list data, ls_navlevel_options options, ls_nav_grid *result) {
    ls_navlevel_parse_args args = {data, options};
    ls_navlevel_parse_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_PARSE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navlevel_parse_map_args { ls_uint8_list data; ls_navlevel_options options; } ls_navlevel_parse_map_args;
typedef struct ls_navlevel_parse_map_results { ls_navlevel_map result; } ls_navlevel_parse_map_results;
#define LS_KIT_NAVLEVEL_PARSE_MAP UINT64_C(0xb822e9d843bd6b18)
/* ParseMap reads a level, and tells its format from its contents: - a Moving AI map, as in nav.ParseMovingAI; - a
 * PNG mask, with one pixel for each cell: a pixel that is darker than mid-grey when drawn over white is a wall; -
 * a Tiled map in XML or JSON, orthogonal or isometric; - the result of Pack. */
static inline ls_result ls_navlevel_parse_map(ls_handle handle, ls_uint8_list data, ls_navlevel_options options, ls_navlevel_map *result) {
    ls_navlevel_parse_map_args args = {data, options};
    ls_navlevel_parse_map_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_PARSE_MAP, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navlevel_map_objects_args { ls_navlevel_map self; } ls_navlevel_map_objects_args;
typedef struct ls_navlevel_map_objects_results { ls_navlevel_object_list result; } ls_navlevel_map_objects_results;
#define LS_KIT_NAVLEVEL_MAP_OBJECTS UINT64_C(0xb1db3df6650b9e79)
/* Objects returns a Tiled map's objects, in the order of the file. It is an error if a template or a tileset that
 * only they need could not be read. */
static inline ls_result ls_navlevel_map_objects(ls_handle handle, ls_navlevel_map self, ls_navlevel_object_list *result) {
    ls_navlevel_map_objects_args args = {self};
    ls_navlevel_map_objects_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_MAP_OBJECTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navlevel_map_walls_args { ls_navlevel_map self; } ls_navlevel_map_walls_args;
typedef struct ls_navlevel_map_walls_results { ls_nav_walls result; } ls_navlevel_map_walls_results;
#define LS_KIT_NAVLEVEL_MAP_WALLS UINT64_C(0x15c5e6606a880f80)
/* Walls returns the level's walls as shapes and chains. Those of a Tiled map are as they were drawn, with slopes
 * and curves, and do not follow changes to the grid. It is an error if a polygon crosses itself, if a tileset that
 * only the shapes need could not be read, or if there are over 500,000 corners. */
static inline ls_result ls_navlevel_map_walls(ls_handle handle, ls_navlevel_map self, ls_nav_walls *result) {
    ls_navlevel_map_walls_args args = {self};
    ls_navlevel_map_walls_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_MAP_WALLS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navlevel_parse_scenarios_args { ls_uint8_list data; ls_nav_grid grid; } ls_navlevel_parse_scenarios_args;
typedef struct ls_navlevel_parse_scenarios_results { ls_navlevel_scenario_list result; } ls_navlevel_parse_scenarios_results;
#define LS_KIT_NAVLEVEL_PARSE_SCENARIOS UINT64_C(0x0b2e4dccbe5dc218)
/* ParseScenarios reads a Moving AI scenario file: an optional line "version 1", then rows of bucket, map path,
 * width, height, start x, start y, goal x, goal y and length, split by tabs or spaces. The bucket and the path are
 * ignored. A row that does not fit grid is an error; one that starts or ends in a wall is not. */
static inline ls_result ls_navlevel_parse_scenarios(ls_handle handle, ls_uint8_list data, ls_nav_grid grid, ls_navlevel_scenario_list *result) {
    ls_navlevel_parse_scenarios_args args = {data, grid};
    ls_navlevel_parse_scenarios_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_PARSE_SCENARIOS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_finder_continue_args { ls_navmesh_finder self; ls_navmesh_search search; ls_navmesh_path path; ls_navmesh_mesh m; int64_t budget; } ls_navmesh_finder_continue_args;
typedef struct ls_navmesh_finder_continue_results { ls_navmesh_status result; } ls_navmesh_finder_continue_results;
#define LS_KIT_NAVMESH_FINDER_CONTINUE UINT64_C(0xf66d6994eac884a0)
/* Continue spends a budget of polygons on a search. It returns Searching, and leaves path alone, until the search
 * ends with the path that Finder.Find gives. For a search that is not running it returns NoPath, and leaves path
 * alone too. If a tile that the search has reached is rebuilt meanwhile, it starts again, and spends twice as much
 * on each call. So it ends, however often the mesh changes. */
static inline ls_result ls_navmesh_finder_continue(ls_handle handle, ls_navmesh_finder self, ls_navmesh_search search, ls_navmesh_path path, ls_navmesh_mesh m, int64_t budget, ls_navmesh_status *result) {
    ls_navmesh_finder_continue_args args = {self, search, path, m, budget};
    ls_navmesh_finder_continue_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_FINDER_CONTINUE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_finder_find_args { ls_navmesh_finder self; ls_navmesh_path path; ls_navmesh_mesh m; ls_navmesh_point from; ls_navmesh_point to; ls_navmesh_filter filter; } ls_navmesh_finder_find_args;
typedef struct ls_navmesh_finder_find_results { ls_navmesh_status result; } ls_navmesh_finder_find_results;
#define LS_KIT_NAVMESH_FINDER_FIND UINT64_C(0x52d976de930a0b15)
/* Find puts the cheapest path that it finds into path, whose memory it reuses, and returns its status. If the goal
 * cannot be reached, the search examines all that can. */
static inline ls_result ls_navmesh_finder_find(ls_handle handle, ls_navmesh_finder self, ls_navmesh_path path, ls_navmesh_mesh m, ls_navmesh_point from, ls_navmesh_point to, ls_navmesh_filter filter, ls_navmesh_status *result) {
    ls_navmesh_finder_find_args args = {self, path, m, from, to, filter};
    ls_navmesh_finder_find_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_FINDER_FIND, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_finder_find_within_args { ls_navmesh_finder self; ls_navmesh_path path; ls_navmesh_mesh m; ls_navmesh_point from; ls_navmesh_point to; ls_navmesh_filter filter; int64_t budget; } ls_navmesh_finder_find_within_args;
typedef struct ls_navmesh_finder_find_within_results { ls_navmesh_status result; } ls_navmesh_finder_find_within_results;
#define LS_KIT_NAVMESH_FINDER_FIND_WITHIN UINT64_C(0x69761b0169c7b8b2)
/* FindWithin is Find with a budget of polygons. If that runs out, the path is Partial, and leads to the nearest
 * point found so far. */
static inline ls_result ls_navmesh_finder_find_within(ls_handle handle, ls_navmesh_finder self, ls_navmesh_path path, ls_navmesh_mesh m, ls_navmesh_point from, ls_navmesh_point to, ls_navmesh_filter filter, int64_t budget, ls_navmesh_status *result) {
    ls_navmesh_finder_find_within_args args = {self, path, m, from, to, filter, budget};
    ls_navmesh_finder_find_within_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_FINDER_FIND_WITHIN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_bake_args { ls_vec3_list vertices; ls_int32_array3_list triangles; ls_navmesh_options options; } ls_navmesh_bake_args;
typedef struct ls_navmesh_bake_results { ls_navmesh_mesh result; } ls_navmesh_bake_results;
#define LS_KIT_NAVMESH_BAKE UINT64_C(0x497a14d41fe05ff8)
/* Bake finds where an agent can walk on a level's triangles. Y is up. Triangles with no area are ignored. A level
 * on which the agent fits nowhere gives a mesh with no polygons. */
static inline ls_result ls_navmesh_bake(ls_handle handle, ls_vec3_list vertices, ls_int32_array3_list triangles, ls_navmesh_options options, ls_navmesh_mesh *result) {
    ls_navmesh_bake_args args = {vertices, triangles, options};
    ls_navmesh_bake_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_BAKE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_bake_grid_args { ls_nav_grid grid; ls_fixed cell_size; ls_navmesh_options options; } ls_navmesh_bake_grid_args;
typedef struct ls_navmesh_bake_grid_results { ls_navmesh_mesh result; } ls_navmesh_bake_grid_results;
#define LS_KIT_NAVMESH_BAKE_GRID UINT64_C(0xb7ee5cdf13000b74)
/* BakeGrid bakes a grid whose cells have the given side. Its cell (X, Y) starts at (X, 0, Y) times that. The
 * bake's Cell is lowered to a whole fraction of the side. Each cost above nav.Open becomes an area of that cost,
 * numbered from 1 in rising order. */
static inline ls_result ls_navmesh_bake_grid(ls_handle handle, ls_nav_grid grid, ls_fixed cell_size, ls_navmesh_options options, ls_navmesh_mesh *result) {
    ls_navmesh_bake_grid_args args = {grid, cell_size, options};
    ls_navmesh_bake_grid_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_BAKE_GRID, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_bake_shapes_args { ls_geom_box floor; ls_geom_shape_list walls; ls_navmesh_options options; } ls_navmesh_bake_shapes_args;
typedef struct ls_navmesh_bake_shapes_results { ls_navmesh_mesh result; } ls_navmesh_bake_shapes_results;
#define LS_KIT_NAVMESH_BAKE_SHAPES UINT64_C(0x1203a0b8eb55ac4b)
/* BakeShapes bakes a flat level, seen from above: a floor with walls on it. A point (X, Y) of the plane is (X, 0,
 * Y) on the mesh. */
static inline ls_result ls_navmesh_bake_shapes(ls_handle handle, ls_geom_box floor, ls_geom_shape_list walls, ls_navmesh_options options, ls_navmesh_mesh *result) {
    ls_navmesh_bake_shapes_args args = {floor, walls, options};
    ls_navmesh_bake_shapes_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_BAKE_SHAPES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_load_args { ls_uint8_list file; } ls_navmesh_load_args;
typedef struct ls_navmesh_load_results { ls_navmesh_mesh result; } ls_navmesh_load_results;
#define LS_KIT_NAVMESH_LOAD UINT64_C(0x7439b245bb986848)
/* Load returns the mesh that Mesh.Save wrote, bit for bit. It opens no file, so a simulation may call it. */
static inline ls_result ls_navmesh_load(ls_handle handle, ls_uint8_list file, ls_navmesh_mesh *result) {
    ls_navmesh_load_args args = {file};
    ls_navmesh_load_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_LOAD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_add_link_args { ls_navmesh_mesh self; ls_navmesh_link l; } ls_navmesh_mesh_add_link_args;
typedef struct ls_navmesh_mesh_add_link_results { ls_navmesh_link_id result; } ls_navmesh_mesh_add_link_results;
#define LS_KIT_NAVMESH_MESH_ADD_LINK UINT64_C(0xf648ec5037642f70)
/* AddLink adds a link, both of whose ends must be within its reach of the mesh. */
static inline ls_result ls_navmesh_mesh_add_link(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_link l, ls_navmesh_link_id *result) {
    ls_navmesh_mesh_add_link_args args = {self, l};
    ls_navmesh_mesh_add_link_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_ADD_LINK, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_add_obstacle_args { ls_navmesh_mesh self; ls_navmesh_obstacle o; } ls_navmesh_mesh_add_obstacle_args;
typedef struct ls_navmesh_mesh_add_obstacle_results { ls_navmesh_obstacle_id result; } ls_navmesh_mesh_add_obstacle_results;
#define LS_KIT_NAVMESH_MESH_ADD_OBSTACLE UINT64_C(0x3faa9f9e53ca59c5)
/* AddObstacle rebuilds the tiles that an obstacle touches, before it returns. */
static inline ls_result ls_navmesh_mesh_add_obstacle(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_obstacle o, ls_navmesh_obstacle_id *result) {
    ls_navmesh_mesh_add_obstacle_args args = {self, o};
    ls_navmesh_mesh_add_obstacle_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_ADD_OBSTACLE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_append_corners_args { ls_navmesh_mesh self; ls_navmesh_polygon_id id; } ls_navmesh_mesh_append_corners_args;
typedef struct ls_navmesh_mesh_append_corners_results { ls_navmesh_corner_list result; } ls_navmesh_mesh_append_corners_results;
#define LS_KIT_NAVMESH_MESH_APPEND_CORNERS UINT64_C(0xe3f0ef8b862719fd)
/* AppendCorners appends a polygon's corners, which turn from +X toward +Z, or nothing if it is gone. */
static inline ls_result ls_navmesh_mesh_append_corners(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_polygon_id id, ls_navmesh_corner_list *result) {
    ls_navmesh_mesh_append_corners_args args = {self, id};
    ls_navmesh_mesh_append_corners_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_APPEND_CORNERS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_append_links_args { ls_navmesh_mesh self; } ls_navmesh_mesh_append_links_args;
typedef struct ls_navmesh_mesh_append_links_results { ls_navmesh_link_id_list result; } ls_navmesh_mesh_append_links_results;
#define LS_KIT_NAVMESH_MESH_APPEND_LINKS UINT64_C(0x54fdae28dbbcb6e9)
/* AppendLinks appends the id of every link. */
static inline ls_result ls_navmesh_mesh_append_links(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_link_id_list *result) {
    ls_navmesh_mesh_append_links_args args = {self};
    ls_navmesh_mesh_append_links_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_APPEND_LINKS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_append_polygons_args { ls_navmesh_mesh self; } ls_navmesh_mesh_append_polygons_args;
typedef struct ls_navmesh_mesh_append_polygons_results { ls_navmesh_polygon_id_list result; } ls_navmesh_mesh_append_polygons_results;
#define LS_KIT_NAVMESH_MESH_APPEND_POLYGONS UINT64_C(0xb6f0de880c4c5757)
/* AppendPolygons appends the id of every polygon. */
static inline ls_result ls_navmesh_mesh_append_polygons(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_polygon_id_list *result) {
    ls_navmesh_mesh_append_polygons_args args = {self};
    ls_navmesh_mesh_append_polygons_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_APPEND_POLYGONS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_append_walls_args { ls_navmesh_mesh self; ls_navmesh_point at; ls_fixed radius; ls_navmesh_filter filter; } ls_navmesh_mesh_append_walls_args;
typedef struct ls_navmesh_mesh_append_walls_results { ls_navmesh_wall_list result; } ls_navmesh_mesh_append_walls_results;
#define LS_KIT_NAVMESH_MESH_APPEND_WALLS UINT64_C(0xa08827a492b1a9b1)
/* AppendWalls appends the walls within a radius of a point, on its own storey. The edge of an excluded area counts
 * as a wall. */
static inline ls_result ls_navmesh_mesh_append_walls(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_point at, ls_fixed radius, ls_navmesh_filter filter, ls_navmesh_wall_list *result) {
    ls_navmesh_mesh_append_walls_args args = {self, at, radius, filter};
    ls_navmesh_mesh_append_walls_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_APPEND_WALLS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_area_args { ls_navmesh_mesh self; ls_navmesh_polygon_id id; } ls_navmesh_mesh_area_args;
typedef struct ls_navmesh_mesh_area_results { ls_navmesh_area result; } ls_navmesh_mesh_area_results;
#define LS_KIT_NAVMESH_MESH_AREA UINT64_C(0x5d1bfe91564fb140)
/* Area returns a polygon's area, or Unwalkable if it is gone. */
static inline ls_result ls_navmesh_mesh_area(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_polygon_id id, ls_navmesh_area *result) {
    ls_navmesh_mesh_area_args args = {self, id};
    ls_navmesh_mesh_area_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_AREA, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_bounds_args { ls_navmesh_mesh self; } ls_navmesh_mesh_bounds_args;
typedef struct ls_navmesh_mesh_bounds_results { ls_vec3 result; ls_vec3 high; } ls_navmesh_mesh_bounds_results;
#define LS_KIT_NAVMESH_MESH_BOUNDS UINT64_C(0xbbc17ee549f02e0c)
/* Bounds returns the least and the greatest corner of the level that was baked. */
static inline ls_result ls_navmesh_mesh_bounds(ls_handle handle, ls_navmesh_mesh self, ls_vec3 *result, ls_vec3 *high) {
    ls_navmesh_mesh_bounds_args args = {self};
    ls_navmesh_mesh_bounds_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_BOUNDS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && high) *high = results.high;
    return outcome;
}

typedef struct ls_navmesh_mesh_checksum_args { ls_navmesh_mesh self; } ls_navmesh_mesh_checksum_args;
typedef struct ls_navmesh_mesh_checksum_results { uint64_t result; } ls_navmesh_mesh_checksum_results;
#define LS_KIT_NAVMESH_MESH_CHECKSUM UINT64_C(0x34444d1ed4cf5766)
/* Checksum identifies the bake with its present obstacles and links, in constant time. */
static inline ls_result ls_navmesh_mesh_checksum(ls_handle handle, ls_navmesh_mesh self, uint64_t *result) {
    ls_navmesh_mesh_checksum_args args = {self};
    ls_navmesh_mesh_checksum_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_CHECKSUM, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_clone_args { ls_navmesh_mesh self; } ls_navmesh_mesh_clone_args;
typedef struct ls_navmesh_mesh_clone_results { ls_navmesh_mesh result; } ls_navmesh_mesh_clone_results;
#define LS_KIT_NAVMESH_MESH_CLONE UINT64_C(0xc2dc02fbd64c845b)
/* Clone returns a mesh that can be changed without affecting m. The two share their unchanged tiles. */
static inline ls_result ls_navmesh_mesh_clone(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_mesh *result) {
    ls_navmesh_mesh_clone_args args = {self};
    ls_navmesh_mesh_clone_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_CLONE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_height_args { ls_navmesh_mesh self; ls_vec3 position; } ls_navmesh_mesh_height_args;
typedef struct ls_navmesh_mesh_height_results { ls_fixed result; bool ok; } ls_navmesh_mesh_height_results;
#define LS_KIT_NAVMESH_MESH_HEIGHT UINT64_C(0xfac06bae0c658ada)
/* Height returns the height of the mesh straight above or below a position, on the storey that is nearest to it. */
static inline ls_result ls_navmesh_mesh_height(ls_handle handle, ls_navmesh_mesh self, ls_vec3 position, ls_fixed *result, bool *ok) {
    ls_navmesh_mesh_height_args args = {self, position};
    ls_navmesh_mesh_height_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_HEIGHT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_navmesh_mesh_link_args { ls_navmesh_mesh self; ls_navmesh_link_id id; } ls_navmesh_mesh_link_args;
typedef struct ls_navmesh_mesh_link_results { ls_navmesh_link result; bool ok; } ls_navmesh_mesh_link_results;
#define LS_KIT_NAVMESH_MESH_LINK UINT64_C(0xdca98b65da51f722)
/* Link returns a link as it was added. */
static inline ls_result ls_navmesh_mesh_link(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_link_id id, ls_navmesh_link *result, bool *ok) {
    ls_navmesh_mesh_link_args args = {self, id};
    ls_navmesh_mesh_link_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_LINK, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_navmesh_mesh_move_args { ls_navmesh_mesh self; ls_navmesh_point from; ls_vec2 step; ls_navmesh_filter filter; } ls_navmesh_mesh_move_args;
typedef struct ls_navmesh_mesh_move_results { ls_navmesh_point result; } ls_navmesh_mesh_move_results;
#define LS_KIT_NAVMESH_MESH_MOVE UINT64_C(0x09335458f70f2f88)
/* Move takes a step over the mesh, given as X and Z, and slides along any wall that is in the way. The result is
 * on the mesh, at the height of the ground. An agent on which an obstacle was placed is first moved to the nearest
 * ground that no wall parts it from. One that is far from the mesh stays where it is, with no polygon. */
static inline ls_result ls_navmesh_mesh_move(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_point from, ls_vec2 step, ls_navmesh_filter filter, ls_navmesh_point *result) {
    ls_navmesh_mesh_move_args args = {self, from, step, filter};
    ls_navmesh_mesh_move_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_MOVE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_nearest_args { ls_navmesh_mesh self; ls_vec3 position; ls_fixed reach; ls_navmesh_filter filter; } ls_navmesh_mesh_nearest_args;
typedef struct ls_navmesh_mesh_nearest_results { ls_navmesh_point result; bool ok; } ls_navmesh_mesh_nearest_results;
#define LS_KIT_NAVMESH_MESH_NEAREST UINT64_C(0xdf13c0a5eb7fa4fb)
/* Nearest returns the point of the mesh that is nearest to a position, if any is within reach. A reach of zero
 * means twice the agent's height and radius together. The first Climb of a difference in height is not counted, so
 * a position just above a slope gives the point straight below it. */
static inline ls_result ls_navmesh_mesh_nearest(ls_handle handle, ls_navmesh_mesh self, ls_vec3 position, ls_fixed reach, ls_navmesh_filter filter, ls_navmesh_point *result, bool *ok) {
    ls_navmesh_mesh_nearest_args args = {self, position, reach, filter};
    ls_navmesh_mesh_nearest_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_NEAREST, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_navmesh_mesh_options_args { ls_navmesh_mesh self; } ls_navmesh_mesh_options_args;
typedef struct ls_navmesh_mesh_options_results { ls_navmesh_options result; } ls_navmesh_mesh_options_results;
#define LS_KIT_NAVMESH_MESH_OPTIONS UINT64_C(0x174d561a60a18cbe)
/* Options returns the options of the bake with their defaults filled in, but for Areas and Obstacles. A Radius,
 * Climb or Slope of None is returned as zero. */
static inline ls_result ls_navmesh_mesh_options(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_options *result) {
    ls_navmesh_mesh_options_args args = {self};
    ls_navmesh_mesh_options_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_OPTIONS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_random_point_args { ls_navmesh_mesh self; ls_rng *stream; ls_navmesh_filter filter; } ls_navmesh_mesh_random_point_args;
typedef struct ls_navmesh_mesh_random_point_results { ls_navmesh_point result; bool ok; } ls_navmesh_mesh_random_point_results;
#define LS_KIT_NAVMESH_MESH_RANDOM_POINT UINT64_C(0xe2a24c91277fa293)
/* RandomPoint draws a point evenly from all the ground that the filter allows, roofs and other islands included.
 * It looks at every polygon. */
static inline ls_result ls_navmesh_mesh_random_point(ls_handle handle, ls_navmesh_mesh self, ls_rng *stream, ls_navmesh_filter filter, ls_navmesh_point *result, bool *ok) {
    ls_navmesh_mesh_random_point_args args = {self, stream, filter};
    ls_navmesh_mesh_random_point_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_RANDOM_POINT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_navmesh_mesh_random_point_near_args { ls_navmesh_mesh self; ls_rng *stream; ls_navmesh_point centre; ls_fixed radius; ls_navmesh_filter filter; } ls_navmesh_mesh_random_point_near_args;
typedef struct ls_navmesh_mesh_random_point_near_results { ls_navmesh_point result; bool ok; } ls_navmesh_mesh_random_point_near_results;
#define LS_KIT_NAVMESH_MESH_RANDOM_POINT_NEAR UINT64_C(0x470a60e5be9fb4cd)
/* RandomPointNear draws a point evenly from the ground within a radius of a centre, seen from above, that can be
 * walked to from there. It is false if the centre is not near the mesh, or if very little of the circle is such
 * ground. */
static inline ls_result ls_navmesh_mesh_random_point_near(ls_handle handle, ls_navmesh_mesh self, ls_rng *stream, ls_navmesh_point centre, ls_fixed radius, ls_navmesh_filter filter, ls_navmesh_point *result, bool *ok) {
    ls_navmesh_mesh_random_point_near_args args = {self, stream, centre, radius, filter};
    ls_navmesh_mesh_random_point_near_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_RANDOM_POINT_NEAR, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_navmesh_mesh_raycast_args { ls_navmesh_mesh self; ls_navmesh_point from; ls_vec3 to; ls_navmesh_filter filter; } ls_navmesh_mesh_raycast_args;
typedef struct ls_navmesh_mesh_raycast_results { ls_navmesh_hit result; } ls_navmesh_mesh_raycast_results;
#define LS_KIT_NAVMESH_MESH_RAYCAST UINT64_C(0x3f8f797547cd5eb8)
/* Raycast walks over the mesh in a straight line, seen from above, until it meets a wall. To graze a corner or to
 * run along a wall is not to meet it. The target's Y is ignored, so compare it with the result's to tell storeys
 * apart. */
static inline ls_result ls_navmesh_mesh_raycast(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_point from, ls_vec3 to, ls_navmesh_filter filter, ls_navmesh_hit *result) {
    ls_navmesh_mesh_raycast_args args = {self, from, to, filter};
    ls_navmesh_mesh_raycast_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_RAYCAST, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_remove_link_args { ls_navmesh_mesh self; ls_navmesh_link_id id; } ls_navmesh_mesh_remove_link_args;
typedef struct ls_navmesh_mesh_remove_link_results { bool result; } ls_navmesh_mesh_remove_link_results;
#define LS_KIT_NAVMESH_MESH_REMOVE_LINK UINT64_C(0x9ae09f713cba5300)
/* RemoveLink takes a link away, and reports whether it was there. */
static inline ls_result ls_navmesh_mesh_remove_link(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_link_id id, bool *result) {
    ls_navmesh_mesh_remove_link_args args = {self, id};
    ls_navmesh_mesh_remove_link_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_REMOVE_LINK, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_remove_obstacle_args { ls_navmesh_mesh self; ls_navmesh_obstacle_id id; } ls_navmesh_mesh_remove_obstacle_args;
typedef struct ls_navmesh_mesh_remove_obstacle_results { bool result; } ls_navmesh_mesh_remove_obstacle_results;
#define LS_KIT_NAVMESH_MESH_REMOVE_OBSTACLE UINT64_C(0xa12beac2deb8e496)
/* RemoveObstacle takes an obstacle away, and reports whether it was there. */
static inline ls_result ls_navmesh_mesh_remove_obstacle(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_obstacle_id id, bool *result) {
    ls_navmesh_mesh_remove_obstacle_args args = {self, id};
    ls_navmesh_mesh_remove_obstacle_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_REMOVE_OBSTACLE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_sample_args { ls_navmesh_mesh self; ls_navmesh_sample_options options; } ls_navmesh_mesh_sample_args;
typedef struct ls_navmesh_mesh_sample_results { ls_navmesh_terrain result; } ls_navmesh_mesh_sample_results;
#define LS_KIT_NAVMESH_MESH_SAMPLE UINT64_C(0xe380e31ba2738577)
/* Sample turns the mesh into a grid with heights. A cell is passable if the mesh comes within a quarter of a cell
 * of its middle. Passable cells are neighbours only where an agent can walk from one to the other, so a cliff
 * becomes a wall. Links are left out. A grid has one storey. Where there are several, it takes the one nearest to
 * the height of From, or else the lowest of the largest connected piece of ground. */
static inline ls_result ls_navmesh_mesh_sample(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_sample_options options, ls_navmesh_terrain *result) {
    ls_navmesh_mesh_sample_args args = {self, options};
    ls_navmesh_mesh_sample_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_SAMPLE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_save_args { ls_navmesh_mesh self; } ls_navmesh_mesh_save_args;
typedef struct ls_navmesh_mesh_save_results { ls_uint8_list result; } ls_navmesh_mesh_save_results;
#define LS_KIT_NAVMESH_MESH_SAVE UINT64_C(0x38385fd60047466d)
/* Save returns the mesh as a file for Load, with its obstacles and links. */
static inline ls_result ls_navmesh_mesh_save(ls_handle handle, ls_navmesh_mesh self, ls_uint8_list *result) {
    ls_navmesh_mesh_save_args args = {self};
    ls_navmesh_mesh_save_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_SAVE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_mesh_set_obstacle_args { ls_navmesh_mesh self; ls_navmesh_obstacle_id id; ls_navmesh_obstacle o; } ls_navmesh_mesh_set_obstacle_args;
#define LS_KIT_NAVMESH_MESH_SET_OBSTACLE UINT64_C(0x06229a36292c4696)
/* SetObstacle moves or reshapes an obstacle. */
static inline ls_result ls_navmesh_mesh_set_obstacle(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_obstacle_id id, ls_navmesh_obstacle o) {
    ls_navmesh_mesh_set_obstacle_args args = {self, id, o};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_SET_OBSTACLE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_mesh_stale_args { ls_navmesh_mesh self; ls_navmesh_path path; } ls_navmesh_mesh_stale_args;
typedef struct ls_navmesh_mesh_stale_results { bool result; } ls_navmesh_mesh_stale_results;
#define LS_KIT_NAVMESH_MESH_STALE UINT64_C(0x876f6bebabf9309c)
/* Stale reports whether a path should be found again: a tile that it crosses has been rebuilt, or a link that it
 * takes is gone. A path that is not complete is stale after any change. While the mesh is unchanged, this takes
 * constant time. A complete path that is not stale can still be walked, though a shorter one may have opened. */
static inline ls_result ls_navmesh_mesh_stale(ls_handle handle, ls_navmesh_mesh self, ls_navmesh_path path, bool *result) {
    ls_navmesh_mesh_stale_args args = {self, path};
    ls_navmesh_mesh_stale_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_MESH_STALE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_path_length_args { ls_navmesh_path self; } ls_navmesh_path_length_args;
typedef struct ls_navmesh_path_length_results { ls_fixed result; } ls_navmesh_path_length_results;
#define LS_KIT_NAVMESH_PATH_LENGTH UINT64_C(0xe7d525e6555ab569)
/* Length returns the path's length seen from above, links included. */
static inline ls_result ls_navmesh_path_length(ls_handle handle, ls_navmesh_path self, ls_fixed *result) {
    ls_navmesh_path_length_args args = {self};
    ls_navmesh_path_length_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_LENGTH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_search_cancel_args { ls_navmesh_search self; } ls_navmesh_search_cancel_args;
#define LS_KIT_NAVMESH_SEARCH_CANCEL UINT64_C(0xe2160dcab5c15a60)
/* Cancel drops the search. */
static inline ls_result ls_navmesh_search_cancel(ls_handle handle, ls_navmesh_search self) {
    ls_navmesh_search_cancel_args args = {self};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_SEARCH_CANCEL, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_search_running_args { ls_navmesh_search self; } ls_navmesh_search_running_args;
typedef struct ls_navmesh_search_running_results { bool result; } ls_navmesh_search_running_results;
#define LS_KIT_NAVMESH_SEARCH_RUNNING UINT64_C(0x5253dd13171100c7)
/* Running reports whether the search has started and not yet ended. */
static inline ls_result ls_navmesh_search_running(ls_handle handle, ls_navmesh_search self, bool *result) {
    ls_navmesh_search_running_args args = {self};
    ls_navmesh_search_running_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_SEARCH_RUNNING, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_search_start_args { ls_navmesh_search self; ls_navmesh_point from; ls_navmesh_point to; ls_navmesh_filter filter; } ls_navmesh_search_start_args;
#define LS_KIT_NAVMESH_SEARCH_START UINT64_C(0x75b16b4a0afe511c)
/* Start begins a search, and drops any earlier one. */
static inline ls_result ls_navmesh_search_start(ls_handle handle, ls_navmesh_search self, ls_navmesh_point from, ls_navmesh_point to, ls_navmesh_filter filter) {
    ls_navmesh_search_start_args args = {self, from, to, filter};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_SEARCH_START, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_terrain_apply_args { ls_navmesh_terrain self; ls_navmesh_terrain_change change; } ls_navmesh_terrain_apply_args;
#define LS_KIT_NAVMESH_TERRAIN_APPLY UINT64_C(0xb32f15ff12d0114f)
/* Apply makes a change to the terrain. If the change is malformed, or is a delta for other cells, it returns an
 * error and leaves the terrain as it was. */
static inline ls_result ls_navmesh_terrain_apply(ls_handle handle, ls_navmesh_terrain self, ls_navmesh_terrain_change change) {
    ls_navmesh_terrain_apply_args args = {self, change};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_APPLY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_terrain_cell_args { ls_navmesh_terrain self; ls_vec2 at; } ls_navmesh_terrain_cell_args;
typedef struct ls_navmesh_terrain_cell_results { ls_nav_cell result; } ls_navmesh_terrain_cell_results;
#define LS_KIT_NAVMESH_TERRAIN_CELL UINT64_C(0x174ea236b4cfb0d1)
/* Cell returns the cell that holds a point, given as X and Z. It may lie outside the grid. */
static inline ls_result ls_navmesh_terrain_cell(ls_handle handle, ls_navmesh_terrain self, ls_vec2 at, ls_nav_cell *result) {
    ls_navmesh_terrain_cell_args args = {self, at};
    ls_navmesh_terrain_cell_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_CELL, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_terrain_cell_size_args { ls_navmesh_terrain self; } ls_navmesh_terrain_cell_size_args;
typedef struct ls_navmesh_terrain_cell_size_results { ls_fixed result; } ls_navmesh_terrain_cell_size_results;
#define LS_KIT_NAVMESH_TERRAIN_CELL_SIZE UINT64_C(0x6837cc44c8153f86)
/* CellSize returns the side of a cell. */
static inline ls_result ls_navmesh_terrain_cell_size(ls_handle handle, ls_navmesh_terrain self, ls_fixed *result) {
    ls_navmesh_terrain_cell_size_args args = {self};
    ls_navmesh_terrain_cell_size_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_CELL_SIZE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_terrain_center_args { ls_navmesh_terrain self; ls_nav_cell c; } ls_navmesh_terrain_center_args;
typedef struct ls_navmesh_terrain_center_results { ls_vec3 result; } ls_navmesh_terrain_center_results;
#define LS_KIT_NAVMESH_TERRAIN_CENTER UINT64_C(0x0a7833e72f216229)
/* Center returns the middle of a cell, on the ground. A wall has no meaningful height. */
static inline ls_result ls_navmesh_terrain_center(ls_handle handle, ls_navmesh_terrain self, ls_nav_cell c, ls_vec3 *result) {
    ls_navmesh_terrain_center_args args = {self, c};
    ls_navmesh_terrain_center_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_CENTER, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_terrain_clone_args { ls_navmesh_terrain self; } ls_navmesh_terrain_clone_args;
typedef struct ls_navmesh_terrain_clone_results { ls_navmesh_terrain result; } ls_navmesh_terrain_clone_results;
#define LS_KIT_NAVMESH_TERRAIN_CLONE UINT64_C(0xf69f8e00bacf2f6f)
/* Clone returns a terrain that can be changed without affecting t. */
static inline ls_result ls_navmesh_terrain_clone(ls_handle handle, ls_navmesh_terrain self, ls_navmesh_terrain *result) {
    ls_navmesh_terrain_clone_args args = {self};
    ls_navmesh_terrain_clone_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_CLONE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_terrain_diff_args { ls_navmesh_terrain self; ls_navmesh_terrain next; ls_nav_encoding encoding; } ls_navmesh_terrain_diff_args;
typedef struct ls_navmesh_terrain_diff_results { ls_navmesh_terrain_change result; bool differs; } ls_navmesh_terrain_diff_results;
#define LS_KIT_NAVMESH_TERRAIN_DIFF UINT64_C(0x63b79561a06f13d7)
/* Diff returns the change that makes t equal to next, or false if it already is or if next has no cells. A change
 * of bounds or of cell size is always whole. */
static inline ls_result ls_navmesh_terrain_diff(ls_handle handle, ls_navmesh_terrain self, ls_navmesh_terrain next, ls_nav_encoding encoding, ls_navmesh_terrain_change *result, bool *differs) {
    ls_navmesh_terrain_diff_args args = {self, next, encoding};
    ls_navmesh_terrain_diff_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_DIFF, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && differs) *differs = results.differs;
    return outcome;
}

typedef struct ls_navmesh_terrain_grid_args { ls_navmesh_terrain self; } ls_navmesh_terrain_grid_args;
typedef struct ls_navmesh_terrain_grid_results { ls_nav_grid result; } ls_navmesh_terrain_grid_results;
#define LS_KIT_NAVMESH_TERRAIN_GRID UINT64_C(0x818f8734845c2591)
/* Grid returns the terrain's own grid. Its costs may be changed, but not its size. */
static inline ls_result ls_navmesh_terrain_grid(ls_handle handle, ls_navmesh_terrain self, ls_nav_grid *result) {
    ls_navmesh_terrain_grid_args args = {self};
    ls_navmesh_terrain_grid_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_GRID, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_terrain_height_args { ls_navmesh_terrain self; ls_vec2 at; } ls_navmesh_terrain_height_args;
typedef struct ls_navmesh_terrain_height_results { ls_fixed result; bool ok; } ls_navmesh_terrain_height_results;
#define LS_KIT_NAVMESH_TERRAIN_HEIGHT UINT64_C(0x1f9f27977a1d1236)
/* Height returns the height of the ground at a point, given as X and Z. It is interpolated between the centres of
 * the passable cells around. In a wall it is false. */
static inline ls_result ls_navmesh_terrain_height(ls_handle handle, ls_navmesh_terrain self, ls_vec2 at, ls_fixed *result, bool *ok) {
    ls_navmesh_terrain_height_args args = {self, at};
    ls_navmesh_terrain_height_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_HEIGHT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_navmesh_terrain_origin_args { ls_navmesh_terrain self; } ls_navmesh_terrain_origin_args;
typedef struct ls_navmesh_terrain_origin_results { ls_vec2 result; } ls_navmesh_terrain_origin_results;
#define LS_KIT_NAVMESH_TERRAIN_ORIGIN UINT64_C(0x49963498fc4767e8)
/* Origin returns the X and Z at which cell (0, 0) starts. */
static inline ls_result ls_navmesh_terrain_origin(ls_handle handle, ls_navmesh_terrain self, ls_vec2 *result) {
    ls_navmesh_terrain_origin_args args = {self};
    ls_navmesh_terrain_origin_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_TERRAIN_ORIGIN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_body_velocity_at_args { ls_physics_body self; ls_vec2 point; } ls_physics_body_velocity_at_args;
typedef struct ls_physics_body_velocity_at_results { ls_vec2 result; } ls_physics_body_velocity_at_results;
#define LS_KIT_PHYSICS_BODY_VELOCITY_AT UINT64_C(0x5a044ca8a0be69cb)
/* VelocityAt returns the velocity of the part of b that is at a point of the world. */
static inline ls_result ls_physics_body_velocity_at(ls_handle handle, ls_physics_body self, ls_vec2 point, ls_vec2 *result) {
    ls_physics_body_velocity_at_args args = {self, point};
    ls_physics_body_velocity_at_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_BODY_VELOCITY_AT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_vehicle_drive_args { ls_physics_vehicle *self; ls_physics_world w; ls_physics_vehicle_controls controls; int64_t tick_rate; } ls_physics_vehicle_drive_args;
#define LS_KIT_PHYSICS_VEHICLE_DRIVE UINT64_C(0x5b0044f4c2d281ae)
/* Drive applies one tick of driving. Call it before each World.Step, with the same rate. */
static inline ls_result ls_physics_vehicle_drive(ls_handle handle, ls_physics_vehicle *self, ls_physics_world w, ls_physics_vehicle_controls controls, int64_t tick_rate) {
    ls_physics_vehicle_drive_args args = {self, w, controls, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_VEHICLE_DRIVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_add_args { ls_physics_world self; ls_physics_body_def body; ls_geom_shape outline; ls_physics_shape_def def; } ls_physics_world_add_args;
typedef struct ls_physics_world_add_results { ls_physics_body_id result; } ls_physics_world_add_results;
#define LS_KIT_PHYSICS_WORLD_ADD UINT64_C(0x2509fe9ab9acb2b1)
/* Add creates a body with one shape. An error leaves no body behind. */
static inline ls_result ls_physics_world_add(ls_handle handle, ls_physics_world self, ls_physics_body_def body, ls_geom_shape outline, ls_physics_shape_def def, ls_physics_body_id *result) {
    ls_physics_world_add_args args = {self, body, outline, def};
    ls_physics_world_add_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_ADD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_add_body_args { ls_physics_world self; ls_physics_body_def def; } ls_physics_world_add_body_args;
typedef struct ls_physics_world_add_body_results { ls_physics_body_id result; } ls_physics_world_add_body_results;
#define LS_KIT_PHYSICS_WORLD_ADD_BODY UINT64_C(0x474f7edd6e2a15dd)
/* AddBody creates a body with no shapes. Until it has a solid one, a dynamic body weighs 1 kg. */
static inline ls_result ls_physics_world_add_body(ls_handle handle, ls_physics_world self, ls_physics_body_def def, ls_physics_body_id *result) {
    ls_physics_world_add_body_args args = {self, def};
    ls_physics_world_add_body_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_ADD_BODY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_add_chain_args { ls_physics_world self; ls_physics_body_id id; ls_vec2_list points; ls_physics_shape_def def; } ls_physics_world_add_chain_args;
#define LS_KIT_PHYSICS_WORLD_ADD_CHAIN UINT64_C(0x376bb42221cf4b5a)
/* AddChain gives a static or kinematic body a line of segments, along which shapes slide without catching on the
 * joins. If the last point repeats the first, the chain is a loop. A chain stops only what comes from its right,
 * as seen along it with +Y up. So a counterclockwise loop is an island, a clockwise loop is an arena, and ground
 * runs from right to left. Each segment is a shape of its own. */
static inline ls_result ls_physics_world_add_chain(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_vec2_list points, ls_physics_shape_def def) {
    ls_physics_world_add_chain_args args = {self, id, points, def};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_ADD_CHAIN, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_add_joint_args { ls_physics_world self; ls_physics_joint_def def; } ls_physics_world_add_joint_args;
typedef struct ls_physics_world_add_joint_results { ls_physics_joint_id result; } ls_physics_world_add_joint_results;
#define LS_KIT_PHYSICS_WORLD_ADD_JOINT UINT64_C(0xdf98c1a245442826)
/* AddJoint connects two bodies, of which at least one is dynamic. */
static inline ls_result ls_physics_world_add_joint(ls_handle handle, ls_physics_world self, ls_physics_joint_def def, ls_physics_joint_id *result) {
    ls_physics_world_add_joint_args args = {self, def};
    ls_physics_world_add_joint_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_ADD_JOINT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_add_shape_args { ls_physics_world self; ls_physics_body_id id; ls_geom_shape outline; ls_physics_shape_def def; } ls_physics_world_add_shape_args;
typedef struct ls_physics_world_add_shape_results { ls_physics_shape_id result; } ls_physics_world_add_shape_results;
#define LS_KIT_PHYSICS_WORLD_ADD_SHAPE UINT64_C(0x00d581ebc887a859)
/* AddShape gives a body a shape, in the body's own coordinates, and updates its mass. An error leaves the world as
 * it was. */
static inline ls_result ls_physics_world_add_shape(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_geom_shape outline, ls_physics_shape_def def, ls_physics_shape_id *result) {
    ls_physics_world_add_shape_args args = {self, id, outline, def};
    ls_physics_world_add_shape_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_ADD_SHAPE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_apply_angular_impulse_args { ls_physics_world self; ls_physics_body_id id; ls_fixed impulse; } ls_physics_world_apply_angular_impulse_args;
#define LS_KIT_PHYSICS_WORLD_APPLY_ANGULAR_IMPULSE UINT64_C(0x286f140e8a0c7bf6)
/* ApplyAngularImpulse changes a dynamic body's angular momentum at once, in N·m·s. */
static inline ls_result ls_physics_world_apply_angular_impulse(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_fixed impulse) {
    ls_physics_world_apply_angular_impulse_args args = {self, id, impulse};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_APPLY_ANGULAR_IMPULSE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_apply_force_args { ls_physics_world self; ls_physics_body_id id; ls_vec2 force; ls_vec2 point; } ls_physics_world_apply_force_args;
#define LS_KIT_PHYSICS_WORLD_APPLY_FORCE UINT64_C(0xc8599c95c4494c03)
/* ApplyForce pushes a dynamic body at a point of the world throughout the next step, in newtons. To push without
 * turning it, use its Center. */
static inline ls_result ls_physics_world_apply_force(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_vec2 force, ls_vec2 point) {
    ls_physics_world_apply_force_args args = {self, id, force, point};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_APPLY_FORCE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_apply_impulse_args { ls_physics_world self; ls_physics_body_id id; ls_vec2 impulse; ls_vec2 point; } ls_physics_world_apply_impulse_args;
#define LS_KIT_PHYSICS_WORLD_APPLY_IMPULSE UINT64_C(0x379b0570654383bc)
/* ApplyImpulse strikes a dynamic body at a point of the world, in N·s. Its velocity changes at once. */
static inline ls_result ls_physics_world_apply_impulse(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_vec2 impulse, ls_vec2 point) {
    ls_physics_world_apply_impulse_args args = {self, id, impulse, point};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_APPLY_IMPULSE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_apply_torque_args { ls_physics_world self; ls_physics_body_id id; ls_fixed torque; } ls_physics_world_apply_torque_args;
#define LS_KIT_PHYSICS_WORLD_APPLY_TORQUE UINT64_C(0xf4e7e388dd863525)
/* ApplyTorque turns a dynamic body throughout the next step, in N·m. */
static inline ls_result ls_physics_world_apply_torque(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_fixed torque) {
    ls_physics_world_apply_torque_args args = {self, id, torque};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_APPLY_TORQUE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_bodies_args { ls_physics_world self; } ls_physics_world_bodies_args;
typedef struct ls_physics_world_bodies_results { ls_physics_body_id_list result; } ls_physics_world_bodies_results;
#define LS_KIT_PHYSICS_WORLD_BODIES UINT64_C(0x99363d2a6513ad9c)
/* Bodies yields every body, in an order that depends on the state alone. The loop may remove and add bodies. It
 * sees one that it adds only if that reuses a slot which it has yet to reach. */
static inline ls_result ls_physics_world_bodies(ls_handle handle, ls_physics_world self, ls_physics_body_id_list *result) {
    ls_physics_world_bodies_args args = {self};
    ls_physics_world_bodies_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_BODIES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_body_args { ls_physics_world self; ls_physics_body_id id; } ls_physics_world_body_args;
typedef struct ls_physics_world_body_results { ls_physics_body result; } ls_physics_world_body_results;
#define LS_KIT_PHYSICS_WORLD_BODY UINT64_C(0xc2598500019937b2)
/* Body reads a body's state. */
static inline ls_result ls_physics_world_body(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_physics_body *result) {
    ls_physics_world_body_args args = {self, id};
    ls_physics_world_body_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_BODY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_body_of_args { ls_physics_world self; ls_physics_shape_id id; } ls_physics_world_body_of_args;
typedef struct ls_physics_world_body_of_results { ls_physics_body_id result; } ls_physics_world_body_of_results;
#define LS_KIT_PHYSICS_WORLD_BODY_OF UINT64_C(0x697c4f7b85f5d878)
/* BodyOf returns the body that a shape belongs to. */
static inline ls_result ls_physics_world_body_of(ls_handle handle, ls_physics_world self, ls_physics_shape_id id, ls_physics_body_id *result) {
    ls_physics_world_body_of_args args = {self, id};
    ls_physics_world_body_of_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_BODY_OF, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_cast_ray_args { ls_physics_world self; ls_geom_ray ray; ls_physics_query_filter filter; } ls_physics_world_cast_ray_args;
typedef struct ls_physics_world_cast_ray_results { ls_physics_hit result; bool ok; } ls_physics_world_cast_ray_results;
#define LS_KIT_PHYSICS_WORLD_CAST_RAY UINT64_C(0x69379a129d9f1794)
/* CastRay returns the first shape along a ray, by the rules of World.CastShape. */
static inline ls_result ls_physics_world_cast_ray(ls_handle handle, ls_physics_world self, ls_geom_ray ray, ls_physics_query_filter filter, ls_physics_hit *result, bool *ok) {
    ls_physics_world_cast_ray_args args = {self, ray, filter};
    ls_physics_world_cast_ray_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_CAST_RAY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_physics_world_cast_shape_args { ls_physics_world self; ls_geom_shape outline; ls_vec2 motion; ls_physics_query_filter filter; } ls_physics_world_cast_shape_args;
typedef struct ls_physics_world_cast_shape_results { ls_physics_hit result; bool found; } ls_physics_world_cast_shape_results;
#define LS_KIT_PHYSICS_WORLD_CAST_SHAPE UINT64_C(0x6f1ba23cb6838eaa)
/* CastShape returns the first shape that outline meets along motion. One that it overlaps from the start is hit at
 * distance 0. Chains are hit only from their solid side. A tie goes the same way on every peer. */
static inline ls_result ls_physics_world_cast_shape(ls_handle handle, ls_physics_world self, ls_geom_shape outline, ls_vec2 motion, ls_physics_query_filter filter, ls_physics_hit *result, bool *found) {
    ls_physics_world_cast_shape_args args = {self, outline, motion, filter};
    ls_physics_world_cast_shape_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_CAST_SHAPE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && found) *found = results.found;
    return outcome;
}

typedef struct ls_physics_world_configure_args { ls_physics_world self; ls_physics_config config; } ls_physics_world_configure_args;
#define LS_KIT_PHYSICS_WORLD_CONFIGURE UINT64_C(0x2b3d2602824df3e5)
/* Configure sets the gravity and the solver's options, and wakes every body. */
static inline ls_result ls_physics_world_configure(ls_handle handle, ls_physics_world self, ls_physics_config config) {
    ls_physics_world_configure_args args = {self, config};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_CONFIGURE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_contacts_args { ls_physics_world self; ls_physics_body_id id; } ls_physics_world_contacts_args;
typedef struct ls_physics_world_contacts_results { ls_physics_contact_list result; } ls_physics_world_contacts_results;
#define LS_KIT_PHYSICS_WORLD_CONTACTS UINT64_C(0x817641c3ef51d072)
/* Contacts yields what a body touched or struck in the last step, with that body as A. Sensors are left out. The
 * loop must not remove anything. */
static inline ls_result ls_physics_world_contacts(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_physics_contact_list *result) {
    ls_physics_world_contacts_args args = {self, id};
    ls_physics_world_contacts_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_CONTACTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_events_args { ls_physics_world self; } ls_physics_world_events_args;
typedef struct ls_physics_world_events_results { ls_physics_event_list result; } ls_physics_world_events_results;
#define LS_KIT_PHYSICS_WORLD_EVENTS UINT64_C(0x26746b6bff1b437a)
/* Events returns what the last step found: first the touches that removals ended, then the rest in an order that
 * depends on the state alone. The slice is valid until the next step, whatever is added or removed, and is
 * read-only. */
static inline ls_result ls_physics_world_events(ls_handle handle, ls_physics_world self, ls_physics_event_list *result) {
    ls_physics_world_events_args args = {self};
    ls_physics_world_events_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_EVENTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_exists_args { ls_physics_world self; ls_physics_body_id id; } ls_physics_world_exists_args;
typedef struct ls_physics_world_exists_results { bool result; } ls_physics_world_exists_results;
#define LS_KIT_PHYSICS_WORLD_EXISTS UINT64_C(0x138b11277e26793d)
/* Exists reports whether id names a body. */
static inline ls_result ls_physics_world_exists(ls_handle handle, ls_physics_world self, ls_physics_body_id id, bool *result) {
    ls_physics_world_exists_args args = {self, id};
    ls_physics_world_exists_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_EXISTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_joint_args { ls_physics_world self; ls_physics_joint_id id; } ls_physics_world_joint_args;
typedef struct ls_physics_world_joint_results { ls_physics_joint result; } ls_physics_world_joint_results;
#define LS_KIT_PHYSICS_WORLD_JOINT UINT64_C(0xeb53d350e687ba4d)
/* Joint reads a joint's state. */
static inline ls_result ls_physics_world_joint(ls_handle handle, ls_physics_world self, ls_physics_joint_id id, ls_physics_joint *result) {
    ls_physics_world_joint_args args = {self, id};
    ls_physics_world_joint_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_JOINT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_new_vehicle_args { ls_physics_world self; ls_physics_body_id id; ls_physics_vehicle_def def; } ls_physics_world_new_vehicle_args;
typedef struct ls_physics_world_new_vehicle_results { ls_physics_vehicle result; } ls_physics_world_new_vehicle_results;
#define LS_KIT_PHYSICS_WORLD_NEW_VEHICLE UINT64_C(0x76d1ee22ebdc1d9a)
/* NewVehicle returns a vehicle that drives one of w's bodies. */
static inline ls_result ls_physics_world_new_vehicle(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_physics_vehicle_def def, ls_physics_vehicle *result) {
    ls_physics_world_new_vehicle_args args = {self, id, def};
    ls_physics_world_new_vehicle_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_NEW_VEHICLE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_outline_args { ls_physics_world self; ls_physics_shape_id id; } ls_physics_world_outline_args;
typedef struct ls_physics_world_outline_results { ls_geom_shape result; } ls_physics_world_outline_results;
#define LS_KIT_PHYSICS_WORLD_OUTLINE UINT64_C(0x489418ac51913fdc)
/* Outline returns a shape where it now lies in the world. */
static inline ls_result ls_physics_world_outline(ls_handle handle, ls_physics_world self, ls_physics_shape_id id, ls_geom_shape *result) {
    ls_physics_world_outline_args args = {self, id};
    ls_physics_world_outline_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_OUTLINE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_overlapping_args { ls_physics_world self; ls_geom_shape outline; ls_physics_query_filter filter; } ls_physics_world_overlapping_args;
typedef struct ls_physics_world_overlapping_results { ls_physics_shape_id_list result; } ls_physics_world_overlapping_results;
#define LS_KIT_PHYSICS_WORLD_OVERLAPPING UINT64_C(0x3bb5860e3be0f997)
/* Overlapping appends to found the shapes that overlap outline, in an order that depends on the state alone. To
 * test a point, give a circle of radius 0. */
static inline ls_result ls_physics_world_overlapping(ls_handle handle, ls_physics_world self, ls_geom_shape outline, ls_physics_query_filter filter, ls_physics_shape_id_list *result) {
    ls_physics_world_overlapping_args args = {self, outline, filter};
    ls_physics_world_overlapping_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_OVERLAPPING, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_remove_body_args { ls_physics_world self; ls_physics_body_id id; } ls_physics_world_remove_body_args;
#define LS_KIT_PHYSICS_WORLD_REMOVE_BODY UINT64_C(0x2e69bee0afffde9a)
/* RemoveBody deletes a body with its shapes and joints, and wakes what it touched. */
static inline ls_result ls_physics_world_remove_body(ls_handle handle, ls_physics_world self, ls_physics_body_id id) {
    ls_physics_world_remove_body_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_REMOVE_BODY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_remove_joint_args { ls_physics_world self; ls_physics_joint_id id; } ls_physics_world_remove_joint_args;
#define LS_KIT_PHYSICS_WORLD_REMOVE_JOINT UINT64_C(0x420a29e867a9b0ed)
/* RemoveJoint deletes a joint and wakes its bodies. */
static inline ls_result ls_physics_world_remove_joint(ls_handle handle, ls_physics_world self, ls_physics_joint_id id) {
    ls_physics_world_remove_joint_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_REMOVE_JOINT, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_remove_shape_args { ls_physics_world self; ls_physics_shape_id id; } ls_physics_world_remove_shape_args;
#define LS_KIT_PHYSICS_WORLD_REMOVE_SHAPE UINT64_C(0x55ef061062f6ded7)
/* RemoveShape deletes a shape and updates its body's mass. */
static inline ls_result ls_physics_world_remove_shape(ls_handle handle, ls_physics_world self, ls_physics_shape_id id) {
    ls_physics_world_remove_shape_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_REMOVE_SHAPE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_saturations_args { ls_physics_world self; } ls_physics_world_saturations_args;
typedef struct ls_physics_world_saturations_results { int64_t result; } ls_physics_world_saturations_results;
#define LS_KIT_PHYSICS_WORLD_SATURATIONS UINT64_C(0xad3f2e8c91461c51)
/* Saturations counts the times that a speed, a position or an impulse was held at the edge of its supported range.
 * The world stays deterministic, but was not physical at those moments: a game's tests should expect zero. */
static inline ls_result ls_physics_world_saturations(ls_handle handle, ls_physics_world self, int64_t *result) {
    ls_physics_world_saturations_args args = {self};
    ls_physics_world_saturations_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_SATURATIONS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_set_drive_args { ls_physics_world self; ls_physics_joint_id id; ls_physics_joint_drive drive; } ls_physics_world_set_drive_args;
#define LS_KIT_PHYSICS_WORLD_SET_DRIVE UINT64_C(0x9fbe09e9e24cf789)
/* SetDrive replaces a joint's spring, limit and motor. A change wakes its bodies. */
static inline ls_result ls_physics_world_set_drive(ls_handle handle, ls_physics_world self, ls_physics_joint_id id, ls_physics_joint_drive drive) {
    ls_physics_world_set_drive_args args = {self, id, drive};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_SET_DRIVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_set_filter_args { ls_physics_world self; ls_physics_shape_id id; ls_physics_filter filter; } ls_physics_world_set_filter_args;
#define LS_KIT_PHYSICS_WORLD_SET_FILTER UINT64_C(0x1f7e60e56db77850)
/* SetFilter changes what a shape collides with. */
static inline ls_result ls_physics_world_set_filter(ls_handle handle, ls_physics_world self, ls_physics_shape_id id, ls_physics_filter filter) {
    ls_physics_world_set_filter_args args = {self, id, filter};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_SET_FILTER, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_set_velocity_args { ls_physics_world self; ls_physics_body_id id; ls_vec2 velocity; ls_fixed spin; } ls_physics_world_set_velocity_args;
#define LS_KIT_PHYSICS_WORLD_SET_VELOCITY UINT64_C(0x89c04d36d5ded896)
/* SetVelocity sets the velocity and spin of a body that is not static. */
static inline ls_result ls_physics_world_set_velocity(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_vec2 velocity, ls_fixed spin) {
    ls_physics_world_set_velocity_args args = {self, id, velocity, spin};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_SET_VELOCITY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_shapes_args { ls_physics_world self; ls_physics_body_id id; } ls_physics_world_shapes_args;
typedef struct ls_physics_world_shapes_results { ls_physics_shape_id_list result; } ls_physics_world_shapes_results;
#define LS_KIT_PHYSICS_WORLD_SHAPES UINT64_C(0x0e203297f6299c6a)
/* Shapes yields a body's shapes, newest first. The loop may remove the shape that it was just given. */
static inline ls_result ls_physics_world_shapes(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_physics_shape_id_list *result) {
    ls_physics_world_shapes_args args = {self, id};
    ls_physics_world_shapes_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_SHAPES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_world_step_args { ls_physics_world self; int64_t tick_rate; } ls_physics_world_step_args;
#define LS_KIT_PHYSICS_WORLD_STEP UINT64_C(0xd2ebddca3a04e9c8)
/* Step advances the world by one tick. The rate may change from step to step, and is clamped to between 1 and
 * 1,000. Step allocates only while the world is growing. */
static inline ls_result ls_physics_world_step(ls_handle handle, ls_physics_world self, int64_t tick_rate) {
    ls_physics_world_step_args args = {self, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_STEP, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_teleport_args { ls_physics_world self; ls_physics_body_id id; ls_vec2 position; ls_fixed angle; } ls_physics_world_teleport_args;
#define LS_KIT_PHYSICS_WORLD_TELEPORT UINT64_C(0xead375e6e0d4276e)
/* Teleport puts a body's origin at position, passing through whatever lies between. */
static inline ls_result ls_physics_world_teleport(ls_handle handle, ls_physics_world self, ls_physics_body_id id, ls_vec2 position, ls_fixed angle) {
    ls_physics_world_teleport_args args = {self, id, position, angle};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_TELEPORT, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics_world_wake_args { ls_physics_world self; ls_physics_body_id id; } ls_physics_world_wake_args;
#define LS_KIT_PHYSICS_WORLD_WAKE UINT64_C(0x8a4a95a75f29d9f2)
/* Wake makes a sleeping body move again, with all that it touches. */
static inline ls_result ls_physics_world_wake(ls_handle handle, ls_physics_world self, ls_physics_body_id id) {
    ls_physics_world_wake_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_WORLD_WAKE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_body_transform_args { ls_physics3d_body self; } ls_physics3d_body_transform_args;
typedef struct ls_physics3d_body_transform_results { ls_geom3d_transform result; } ls_physics3d_body_transform_results;
#define LS_KIT_PHYSICS3D_BODY_TRANSFORM UINT64_C(0xb926683d9fadb392)
/* Transform returns what takes a point from b's coordinates to the world's. */
static inline ls_result ls_physics3d_body_transform(ls_handle handle, ls_physics3d_body self, ls_geom3d_transform *result) {
    ls_physics3d_body_transform_args args = {self};
    ls_physics3d_body_transform_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_BODY_TRANSFORM, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_body_velocity_at_args { ls_physics3d_body self; ls_vec3 point; } ls_physics3d_body_velocity_at_args;
typedef struct ls_physics3d_body_velocity_at_results { ls_vec3 result; } ls_physics3d_body_velocity_at_results;
#define LS_KIT_PHYSICS3D_BODY_VELOCITY_AT UINT64_C(0x65695729f21bf808)
/* VelocityAt returns the velocity of the part of b that is at a point of the world. */
static inline ls_result ls_physics3d_body_velocity_at(ls_handle handle, ls_physics3d_body self, ls_vec3 point, ls_vec3 *result) {
    ls_physics3d_body_velocity_at_args args = {self, point};
    ls_physics3d_body_velocity_at_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_BODY_VELOCITY_AT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_filter_collides_args { ls_physics3d_filter self; ls_physics3d_filter other; } ls_physics3d_filter_collides_args;
typedef struct ls_physics3d_filter_collides_results { bool result; } ls_physics3d_filter_collides_results;
#define LS_KIT_PHYSICS3D_FILTER_COLLIDES UINT64_C(0x2b33eb8226eeea23)
/* Collides reports whether shapes with the two filters collide. */
static inline ls_result ls_physics3d_filter_collides(ls_handle handle, ls_physics3d_filter self, ls_physics3d_filter other, bool *result) {
    ls_physics3d_filter_collides_args args = {self, other};
    ls_physics3d_filter_collides_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_FILTER_COLLIDES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_add_args { ls_physics3d_world self; ls_physics3d_body_def body; ls_geom3d_shape outline; ls_physics3d_shape_def def; } ls_physics3d_world_add_args;
typedef struct ls_physics3d_world_add_results { ls_physics3d_body_id result; } ls_physics3d_world_add_results;
#define LS_KIT_PHYSICS3D_WORLD_ADD UINT64_C(0x1531777cc0660c2d)
/* Add creates a body with one shape. An error leaves no body behind. */
static inline ls_result ls_physics3d_world_add(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_def body, ls_geom3d_shape outline, ls_physics3d_shape_def def, ls_physics3d_body_id *result) {
    ls_physics3d_world_add_args args = {self, body, outline, def};
    ls_physics3d_world_add_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_ADD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_add_body_args { ls_physics3d_world self; ls_physics3d_body_def def; } ls_physics3d_world_add_body_args;
typedef struct ls_physics3d_world_add_body_results { ls_physics3d_body_id result; } ls_physics3d_world_add_body_results;
#define LS_KIT_PHYSICS3D_WORLD_ADD_BODY UINT64_C(0xc538512e43b2583a)
/* AddBody creates a body with no shapes. Until it has a solid one, a dynamic body weighs 1 kg. */
static inline ls_result ls_physics3d_world_add_body(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_def def, ls_physics3d_body_id *result) {
    ls_physics3d_world_add_body_args args = {self, def};
    ls_physics3d_world_add_body_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_ADD_BODY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_add_joint_args { ls_physics3d_world self; ls_physics3d_joint_def def; } ls_physics3d_world_add_joint_args;
typedef struct ls_physics3d_world_add_joint_results { ls_physics3d_joint_id result; } ls_physics3d_world_add_joint_results;
#define LS_KIT_PHYSICS3D_WORLD_ADD_JOINT UINT64_C(0x6f60f217eab0551c)
/* AddJoint connects two bodies, of which at least one is dynamic. */
static inline ls_result ls_physics3d_world_add_joint(ls_handle handle, ls_physics3d_world self, ls_physics3d_joint_def def, ls_physics3d_joint_id *result) {
    ls_physics3d_world_add_joint_args args = {self, def};
    ls_physics3d_world_add_joint_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_ADD_JOINT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_add_shape_args { ls_physics3d_world self; ls_physics3d_body_id id; ls_geom3d_shape outline; ls_physics3d_shape_def def; } ls_physics3d_world_add_shape_args;
typedef struct ls_physics3d_world_add_shape_results { ls_physics3d_shape_id result; } ls_physics3d_world_add_shape_results;
#define LS_KIT_PHYSICS3D_WORLD_ADD_SHAPE UINT64_C(0x75650d65015ab5ad)
/* AddShape gives a body a shape, and updates its mass. Meshes and height fields need a body that is not dynamic.
 * An error leaves the world as it was. */
static inline ls_result ls_physics3d_world_add_shape(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_geom3d_shape outline, ls_physics3d_shape_def def, ls_physics3d_shape_id *result) {
    ls_physics3d_world_add_shape_args args = {self, id, outline, def};
    ls_physics3d_world_add_shape_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_ADD_SHAPE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_append_bodies_args { ls_physics3d_world self; } ls_physics3d_world_append_bodies_args;
typedef struct ls_physics3d_world_append_bodies_results { ls_physics3d_body_id_list result; } ls_physics3d_world_append_bodies_results;
#define LS_KIT_PHYSICS3D_WORLD_APPEND_BODIES UINT64_C(0x0592ef7e1ffafb7f)
/* AppendBodies appends what World.Bodies yields. */
static inline ls_result ls_physics3d_world_append_bodies(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id_list *result) {
    ls_physics3d_world_append_bodies_args args = {self};
    ls_physics3d_world_append_bodies_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPEND_BODIES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_append_contacts_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_append_contacts_args;
typedef struct ls_physics3d_world_append_contacts_results { ls_physics3d_contact_list result; } ls_physics3d_world_append_contacts_results;
#define LS_KIT_PHYSICS3D_WORLD_APPEND_CONTACTS UINT64_C(0xf21cdb895371e147)
/* AppendContacts appends what World.Contacts yields. */
static inline ls_result ls_physics3d_world_append_contacts(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_physics3d_contact_list *result) {
    ls_physics3d_world_append_contacts_args args = {self, id};
    ls_physics3d_world_append_contacts_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPEND_CONTACTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_append_events_args { ls_physics3d_world self; } ls_physics3d_world_append_events_args;
typedef struct ls_physics3d_world_append_events_results { ls_physics3d_event_list result; } ls_physics3d_world_append_events_results;
#define LS_KIT_PHYSICS3D_WORLD_APPEND_EVENTS UINT64_C(0x2e3dd64d110afb94)
/* AppendEvents appends what World.Events returns. */
static inline ls_result ls_physics3d_world_append_events(ls_handle handle, ls_physics3d_world self, ls_physics3d_event_list *result) {
    ls_physics3d_world_append_events_args args = {self};
    ls_physics3d_world_append_events_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPEND_EVENTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_append_joints_args { ls_physics3d_world self; } ls_physics3d_world_append_joints_args;
typedef struct ls_physics3d_world_append_joints_results { ls_physics3d_joint_id_list result; } ls_physics3d_world_append_joints_results;
#define LS_KIT_PHYSICS3D_WORLD_APPEND_JOINTS UINT64_C(0xbd9c801a758c7db4)
/* AppendJoints appends every joint, in an order that depends on the state alone. */
static inline ls_result ls_physics3d_world_append_joints(ls_handle handle, ls_physics3d_world self, ls_physics3d_joint_id_list *result) {
    ls_physics3d_world_append_joints_args args = {self};
    ls_physics3d_world_append_joints_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPEND_JOINTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_append_shapes_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_append_shapes_args;
typedef struct ls_physics3d_world_append_shapes_results { ls_physics3d_shape_id_list result; } ls_physics3d_world_append_shapes_results;
#define LS_KIT_PHYSICS3D_WORLD_APPEND_SHAPES UINT64_C(0xafabc2535a2f78a7)
/* AppendShapes appends what World.Shapes yields. */
static inline ls_result ls_physics3d_world_append_shapes(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_physics3d_shape_id_list *result) {
    ls_physics3d_world_append_shapes_args args = {self, id};
    ls_physics3d_world_append_shapes_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPEND_SHAPES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_apply_angular_impulse_args { ls_physics3d_world self; ls_physics3d_body_id id; ls_vec3 impulse; } ls_physics3d_world_apply_angular_impulse_args;
#define LS_KIT_PHYSICS3D_WORLD_APPLY_ANGULAR_IMPULSE UINT64_C(0xef0c36adc33b5269)
/* ApplyAngularImpulse changes a dynamic body's angular momentum at once, in N·m·s. */
static inline ls_result ls_physics3d_world_apply_angular_impulse(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_vec3 impulse) {
    ls_physics3d_world_apply_angular_impulse_args args = {self, id, impulse};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPLY_ANGULAR_IMPULSE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_apply_force_args { ls_physics3d_world self; ls_physics3d_body_id id; ls_vec3 force; ls_vec3 point; } ls_physics3d_world_apply_force_args;
#define LS_KIT_PHYSICS3D_WORLD_APPLY_FORCE UINT64_C(0x20da25a10193898a)
/* ApplyForce pushes a dynamic body at a point of the world throughout the next step, in newtons. To push without
 * turning it, use its Center. */
static inline ls_result ls_physics3d_world_apply_force(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_vec3 force, ls_vec3 point) {
    ls_physics3d_world_apply_force_args args = {self, id, force, point};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPLY_FORCE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_apply_impulse_args { ls_physics3d_world self; ls_physics3d_body_id id; ls_vec3 impulse; ls_vec3 point; } ls_physics3d_world_apply_impulse_args;
#define LS_KIT_PHYSICS3D_WORLD_APPLY_IMPULSE UINT64_C(0x639f5b00e5f2a9b9)
/* ApplyImpulse strikes a dynamic body at a point of the world, in N·s. Its velocity changes at once. */
static inline ls_result ls_physics3d_world_apply_impulse(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_vec3 impulse, ls_vec3 point) {
    ls_physics3d_world_apply_impulse_args args = {self, id, impulse, point};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPLY_IMPULSE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_apply_torque_args { ls_physics3d_world self; ls_physics3d_body_id id; ls_vec3 torque; } ls_physics3d_world_apply_torque_args;
#define LS_KIT_PHYSICS3D_WORLD_APPLY_TORQUE UINT64_C(0x173b3cedbe76a51d)
/* ApplyTorque turns a dynamic body throughout the next step, in N·m. */
static inline ls_result ls_physics3d_world_apply_torque(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_vec3 torque) {
    ls_physics3d_world_apply_torque_args args = {self, id, torque};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPLY_TORQUE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_bodies_args { ls_physics3d_world self; } ls_physics3d_world_bodies_args;
typedef struct ls_physics3d_world_bodies_results { ls_physics3d_body_id_list result; } ls_physics3d_world_bodies_results;
#define LS_KIT_PHYSICS3D_WORLD_BODIES UINT64_C(0xf3b308649b728742)
/* Bodies yields every body, in an order that depends on the state alone. The loop may remove and add bodies. It
 * sees one that it adds only if that reuses a slot which it has yet to reach. */
static inline ls_result ls_physics3d_world_bodies(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id_list *result) {
    ls_physics3d_world_bodies_args args = {self};
    ls_physics3d_world_bodies_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_BODIES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_body_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_body_args;
typedef struct ls_physics3d_world_body_results { ls_physics3d_body result; } ls_physics3d_world_body_results;
#define LS_KIT_PHYSICS3D_WORLD_BODY UINT64_C(0x02be591b9ecbe933)
/* Body reads a body's state. */
static inline ls_result ls_physics3d_world_body(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_physics3d_body *result) {
    ls_physics3d_world_body_args args = {self, id};
    ls_physics3d_world_body_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_BODY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_body_of_args { ls_physics3d_world self; ls_physics3d_shape_id id; } ls_physics3d_world_body_of_args;
typedef struct ls_physics3d_world_body_of_results { ls_physics3d_body_id result; } ls_physics3d_world_body_of_results;
#define LS_KIT_PHYSICS3D_WORLD_BODY_OF UINT64_C(0xabbb5926da09e358)
/* BodyOf returns the body that a shape belongs to. */
static inline ls_result ls_physics3d_world_body_of(ls_handle handle, ls_physics3d_world self, ls_physics3d_shape_id id, ls_physics3d_body_id *result) {
    ls_physics3d_world_body_of_args args = {self, id};
    ls_physics3d_world_body_of_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_BODY_OF, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_cast_ray_args { ls_physics3d_world self; ls_geom3d_ray ray; ls_physics3d_query_filter filter; } ls_physics3d_world_cast_ray_args;
typedef struct ls_physics3d_world_cast_ray_results { ls_physics3d_hit result; bool ok; } ls_physics3d_world_cast_ray_results;
#define LS_KIT_PHYSICS3D_WORLD_CAST_RAY UINT64_C(0xf13bcd6be9d0ad85)
/* CastRay returns the first shape along a ray, by the rules of World.CastShape. */
static inline ls_result ls_physics3d_world_cast_ray(ls_handle handle, ls_physics3d_world self, ls_geom3d_ray ray, ls_physics3d_query_filter filter, ls_physics3d_hit *result, bool *ok) {
    ls_physics3d_world_cast_ray_args args = {self, ray, filter};
    ls_physics3d_world_cast_ray_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_CAST_RAY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_physics3d_world_cast_shape_args { ls_physics3d_world self; ls_geom3d_shape outline; ls_geom3d_transform from; ls_vec3 motion; ls_physics3d_query_filter filter; } ls_physics3d_world_cast_shape_args;
typedef struct ls_physics3d_world_cast_shape_results { ls_physics3d_hit result; bool ok; } ls_physics3d_world_cast_shape_results;
#define LS_KIT_PHYSICS3D_WORLD_CAST_SHAPE UINT64_C(0x661b731bb7ecf721)
/* CastShape returns the first shape that a convex outline meets along motion. One that it overlaps from the start
 * is hit at distance 0. A tie goes the same way on every peer. */
static inline ls_result ls_physics3d_world_cast_shape(ls_handle handle, ls_physics3d_world self, ls_geom3d_shape outline, ls_geom3d_transform from, ls_vec3 motion, ls_physics3d_query_filter filter, ls_physics3d_hit *result, bool *ok) {
    ls_physics3d_world_cast_shape_args args = {self, outline, from, motion, filter};
    ls_physics3d_world_cast_shape_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_CAST_SHAPE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_physics3d_world_config_args { ls_physics3d_world self; } ls_physics3d_world_config_args;
typedef struct ls_physics3d_world_config_results { ls_physics3d_config result; } ls_physics3d_world_config_results;
#define LS_KIT_PHYSICS3D_WORLD_CONFIG UINT64_C(0x0e439dce4d36ff52)
/* Config returns what Configure last set. */
static inline ls_result ls_physics3d_world_config(ls_handle handle, ls_physics3d_world self, ls_physics3d_config *result) {
    ls_physics3d_world_config_args args = {self};
    ls_physics3d_world_config_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_CONFIG, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_configure_args { ls_physics3d_world self; ls_physics3d_config config; } ls_physics3d_world_configure_args;
#define LS_KIT_PHYSICS3D_WORLD_CONFIGURE UINT64_C(0x8cd0bf27d1b65bb2)
/* Configure sets the gravity and the solver's options, and wakes every body. */
static inline ls_result ls_physics3d_world_configure(ls_handle handle, ls_physics3d_world self, ls_physics3d_config config) {
    ls_physics3d_world_configure_args args = {self, config};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_CONFIGURE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_contacts_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_contacts_args;
typedef struct ls_physics3d_world_contacts_results { ls_physics3d_contact_list result; } ls_physics3d_world_contacts_results;
#define LS_KIT_PHYSICS3D_WORLD_CONTACTS UINT64_C(0x07feeb2aafdd5403)
/* Contacts yields what a body touched or struck in the last step, with that body as A. A mesh gives one for each
 * way in which it faces the body. Sensors are left out. The loop must not remove anything. */
static inline ls_result ls_physics3d_world_contacts(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_physics3d_contact_list *result) {
    ls_physics3d_world_contacts_args args = {self, id};
    ls_physics3d_world_contacts_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_CONTACTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_events_args { ls_physics3d_world self; } ls_physics3d_world_events_args;
typedef struct ls_physics3d_world_events_results { ls_physics3d_event_list result; } ls_physics3d_world_events_results;
#define LS_KIT_PHYSICS3D_WORLD_EVENTS UINT64_C(0xfc24f86f23cb4db2)
/* Events returns what the last step found: first the touches that removals ended, then the rest in an order that
 * depends on the state alone. The slice is valid until the next step, whatever is added or removed, and is
 * read-only. */
static inline ls_result ls_physics3d_world_events(ls_handle handle, ls_physics3d_world self, ls_physics3d_event_list *result) {
    ls_physics3d_world_events_args args = {self};
    ls_physics3d_world_events_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_EVENTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_exists_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_exists_args;
typedef struct ls_physics3d_world_exists_results { bool result; } ls_physics3d_world_exists_results;
#define LS_KIT_PHYSICS3D_WORLD_EXISTS UINT64_C(0xef7467a4fcf57b85)
/* Exists reports whether id names a body. */
static inline ls_result ls_physics3d_world_exists(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, bool *result) {
    ls_physics3d_world_exists_args args = {self, id};
    ls_physics3d_world_exists_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_EXISTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_in_bounds_args { ls_physics3d_world self; ls_geom3d_bounds bounds; ls_physics3d_query_filter filter; } ls_physics3d_world_in_bounds_args;
typedef struct ls_physics3d_world_in_bounds_results { ls_physics3d_shape_id_list result; } ls_physics3d_world_in_bounds_results;
#define LS_KIT_PHYSICS3D_WORLD_IN_BOUNDS UINT64_C(0xf5c9c450b738f77a)
/* InBounds appends to found the shapes whose own bounds come within 1 cm of the given ones, in an order that
 * depends on the state alone. */
static inline ls_result ls_physics3d_world_in_bounds(ls_handle handle, ls_physics3d_world self, ls_geom3d_bounds bounds, ls_physics3d_query_filter filter, ls_physics3d_shape_id_list *result) {
    ls_physics3d_world_in_bounds_args args = {self, bounds, filter};
    ls_physics3d_world_in_bounds_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_IN_BOUNDS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_inertia_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_inertia_args;
typedef struct ls_physics3d_world_inertia_results { ls_mat3 result; } ls_physics3d_world_inertia_results;
#define LS_KIT_PHYSICS3D_WORLD_INERTIA UINT64_C(0x2d1bb9237f5278aa)
/* Inertia returns a dynamic body's inertia tensor about its centre of mass, along the world's axes, in kg·m². It
 * is zero about a locked axis, and saturates at 2³¹. */
static inline ls_result ls_physics3d_world_inertia(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_mat3 *result) {
    ls_physics3d_world_inertia_args args = {self, id};
    ls_physics3d_world_inertia_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_INERTIA, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_inverse_inertia_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_inverse_inertia_args;
typedef struct ls_physics3d_world_inverse_inertia_results { ls_mat3 result; } ls_physics3d_world_inverse_inertia_results;
#define LS_KIT_PHYSICS3D_WORLD_INVERSE_INERTIA UINT64_C(0x393ea63c9a6bb0f8)
/* InverseInertia returns what turns an angular impulse into a change of a body's spin. It is zero unless the body
 * is dynamic. */
static inline ls_result ls_physics3d_world_inverse_inertia(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_mat3 *result) {
    ls_physics3d_world_inverse_inertia_args args = {self, id};
    ls_physics3d_world_inverse_inertia_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_INVERSE_INERTIA, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_joint_args { ls_physics3d_world self; ls_physics3d_joint_id id; } ls_physics3d_world_joint_args;
typedef struct ls_physics3d_world_joint_results { ls_physics3d_joint result; } ls_physics3d_world_joint_results;
#define LS_KIT_PHYSICS3D_WORLD_JOINT UINT64_C(0x4f9ec42fbe131e4d)
/* Joint reads a joint's state. */
static inline ls_result ls_physics3d_world_joint(ls_handle handle, ls_physics3d_world self, ls_physics3d_joint_id id, ls_physics3d_joint *result) {
    ls_physics3d_world_joint_args args = {self, id};
    ls_physics3d_world_joint_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_JOINT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_mass_at_args { ls_physics3d_world self; ls_physics3d_body_id id; ls_vec3 point; ls_vec3 direction; } ls_physics3d_world_mass_at_args;
typedef struct ls_physics3d_world_mass_at_results { ls_fixed result; } ls_physics3d_world_mass_at_results;
#define LS_KIT_PHYSICS3D_WORLD_MASS_AT UINT64_C(0xa25166d989abf56f)
/* MassAt returns the impulse that changes the speed of a point of a body by 1 m/s along a direction of length 1.
 * It is zero if no impulse would. */
static inline ls_result ls_physics3d_world_mass_at(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_vec3 point, ls_vec3 direction, ls_fixed *result) {
    ls_physics3d_world_mass_at_args args = {self, id, point, direction};
    ls_physics3d_world_mass_at_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_MASS_AT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_overlapping_args { ls_physics3d_world self; ls_geom3d_shape outline; ls_geom3d_transform at; ls_physics3d_query_filter filter; } ls_physics3d_world_overlapping_args;
typedef struct ls_physics3d_world_overlapping_results { ls_physics3d_shape_id_list result; } ls_physics3d_world_overlapping_results;
#define LS_KIT_PHYSICS3D_WORLD_OVERLAPPING UINT64_C(0x0c2b52051f19554c)
/* Overlapping appends to found the shapes that overlap outline, in an order that depends on the state alone. To
 * test a point, give a sphere of radius 0. */
static inline ls_result ls_physics3d_world_overlapping(ls_handle handle, ls_physics3d_world self, ls_geom3d_shape outline, ls_geom3d_transform at, ls_physics3d_query_filter filter, ls_physics3d_shape_id_list *result) {
    ls_physics3d_world_overlapping_args args = {self, outline, at, filter};
    ls_physics3d_world_overlapping_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_OVERLAPPING, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_remove_body_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_remove_body_args;
#define LS_KIT_PHYSICS3D_WORLD_REMOVE_BODY UINT64_C(0x9915f0386c9604ca)
/* RemoveBody deletes a body with its shapes and joints, and wakes what it touched. */
static inline ls_result ls_physics3d_world_remove_body(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id) {
    ls_physics3d_world_remove_body_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_REMOVE_BODY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_remove_joint_args { ls_physics3d_world self; ls_physics3d_joint_id id; } ls_physics3d_world_remove_joint_args;
#define LS_KIT_PHYSICS3D_WORLD_REMOVE_JOINT UINT64_C(0x5bbf0b34b46df9b9)
/* RemoveJoint deletes a joint and wakes its bodies. */
static inline ls_result ls_physics3d_world_remove_joint(ls_handle handle, ls_physics3d_world self, ls_physics3d_joint_id id) {
    ls_physics3d_world_remove_joint_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_REMOVE_JOINT, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_remove_shape_args { ls_physics3d_world self; ls_physics3d_shape_id id; } ls_physics3d_world_remove_shape_args;
#define LS_KIT_PHYSICS3D_WORLD_REMOVE_SHAPE UINT64_C(0x2752b8a853d6d7a6)
/* RemoveShape deletes a shape and updates its body's mass. */
static inline ls_result ls_physics3d_world_remove_shape(ls_handle handle, ls_physics3d_world self, ls_physics3d_shape_id id) {
    ls_physics3d_world_remove_shape_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_REMOVE_SHAPE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_saturations_args { ls_physics3d_world self; } ls_physics3d_world_saturations_args;
typedef struct ls_physics3d_world_saturations_results { int64_t result; } ls_physics3d_world_saturations_results;
#define LS_KIT_PHYSICS3D_WORLD_SATURATIONS UINT64_C(0x8c48e905c6f07cd1)
/* Saturations counts the times that a speed, a position or an impulse was held at the edge of its supported range.
 * The world stays deterministic, but was not physical at those moments: a game's tests should expect zero. */
static inline ls_result ls_physics3d_world_saturations(ls_handle handle, ls_physics3d_world self, int64_t *result) {
    ls_physics3d_world_saturations_args args = {self};
    ls_physics3d_world_saturations_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_SATURATIONS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_set_drive_args { ls_physics3d_world self; ls_physics3d_joint_id id; ls_physics3d_joint_drive drive; } ls_physics3d_world_set_drive_args;
#define LS_KIT_PHYSICS3D_WORLD_SET_DRIVE UINT64_C(0x7083fab4d7446a7f)
/* SetDrive replaces a joint's spring, limits and motor. A change wakes its bodies. */
static inline ls_result ls_physics3d_world_set_drive(ls_handle handle, ls_physics3d_world self, ls_physics3d_joint_id id, ls_physics3d_joint_drive drive) {
    ls_physics3d_world_set_drive_args args = {self, id, drive};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_SET_DRIVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_set_filter_args { ls_physics3d_world self; ls_physics3d_shape_id id; ls_physics3d_filter filter; } ls_physics3d_world_set_filter_args;
#define LS_KIT_PHYSICS3D_WORLD_SET_FILTER UINT64_C(0x91fb886a388a3522)
/* SetFilter changes what a shape collides with. */
static inline ls_result ls_physics3d_world_set_filter(ls_handle handle, ls_physics3d_world self, ls_physics3d_shape_id id, ls_physics3d_filter filter) {
    ls_physics3d_world_set_filter_args args = {self, id, filter};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_SET_FILTER, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_set_velocity_args { ls_physics3d_world self; ls_physics3d_body_id id; ls_vec3 velocity; ls_vec3 spin; } ls_physics3d_world_set_velocity_args;
#define LS_KIT_PHYSICS3D_WORLD_SET_VELOCITY UINT64_C(0x6e24fdcf6e67fc53)
/* SetVelocity sets the velocity and spin of a body that is not static. */
static inline ls_result ls_physics3d_world_set_velocity(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_vec3 velocity, ls_vec3 spin) {
    ls_physics3d_world_set_velocity_args args = {self, id, velocity, spin};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_SET_VELOCITY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_shape_args { ls_physics3d_world self; ls_physics3d_shape_id id; } ls_physics3d_world_shape_args;
typedef struct ls_physics3d_world_shape_results { ls_physics3d_shape result; } ls_physics3d_world_shape_results;
#define LS_KIT_PHYSICS3D_WORLD_SHAPE UINT64_C(0x3e59d6a8da68892c)
/* Shape reads a shape. */
static inline ls_result ls_physics3d_world_shape(ls_handle handle, ls_physics3d_world self, ls_physics3d_shape_id id, ls_physics3d_shape *result) {
    ls_physics3d_world_shape_args args = {self, id};
    ls_physics3d_world_shape_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_SHAPE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_shapes_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_shapes_args;
typedef struct ls_physics3d_world_shapes_results { ls_physics3d_shape_id_list result; } ls_physics3d_world_shapes_results;
#define LS_KIT_PHYSICS3D_WORLD_SHAPES UINT64_C(0x5151f20eae0cb77c)
/* Shapes yields a body's shapes, newest first. The loop may remove the shape that it was just given. */
static inline ls_result ls_physics3d_world_shapes(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_physics3d_shape_id_list *result) {
    ls_physics3d_world_shapes_args args = {self, id};
    ls_physics3d_world_shapes_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_SHAPES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_world_step_args { ls_physics3d_world self; int64_t tick_rate; } ls_physics3d_world_step_args;
#define LS_KIT_PHYSICS3D_WORLD_STEP UINT64_C(0x02421836ef0988bc)
/* Step advances the world by one tick. The rate may change from step to step, and is clamped to between 1 and
 * 1,000. Step allocates only while the world is growing. */
static inline ls_result ls_physics3d_world_step(ls_handle handle, ls_physics3d_world self, int64_t tick_rate) {
    ls_physics3d_world_step_args args = {self, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_STEP, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_teleport_args { ls_physics3d_world self; ls_physics3d_body_id id; ls_vec3 position; ls_quat rotation; } ls_physics3d_world_teleport_args;
#define LS_KIT_PHYSICS3D_WORLD_TELEPORT UINT64_C(0x74d0d22fd4733133)
/* Teleport puts a body's origin at position, passing through whatever lies between. */
static inline ls_result ls_physics3d_world_teleport(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id, ls_vec3 position, ls_quat rotation) {
    ls_physics3d_world_teleport_args args = {self, id, position, rotation};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_TELEPORT, &args, NULL, 1);
    return outcome;
}

typedef struct ls_physics3d_world_wake_args { ls_physics3d_world self; ls_physics3d_body_id id; } ls_physics3d_world_wake_args;
#define LS_KIT_PHYSICS3D_WORLD_WAKE UINT64_C(0x0bbaeb0c5bc12853)
/* Wake makes a sleeping body move again, with all that it touches. */
static inline ls_result ls_physics3d_world_wake(ls_handle handle, ls_physics3d_world self, ls_physics3d_body_id id) {
    ls_physics3d_world_wake_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_WAKE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_character_new_args { ls_physics3d_world w; ls_vec3 position; ls_character_def def; } ls_character_new_args;
typedef struct ls_character_new_results { ls_character_character result; } ls_character_new_results;
#define LS_KIT_CHARACTER_NEW UINT64_C(0x51f38db315a680ab)
/* New adds a character to w, with its feet at position. If that is a little inside something, its first Move takes
 * it out. */
static inline ls_result ls_character_new(ls_handle handle, ls_physics3d_world w, ls_vec3 position, ls_character_def def, ls_character_character *result) {
    ls_character_new_args args = {w, position, def};
    ls_character_new_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_NEW, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_move_args { ls_character_character self; ls_physics3d_world w; ls_character_controls controls; int64_t tick_rate; } ls_character_character_move_args;
#define LS_KIT_CHARACTER_CHARACTER_MOVE UINT64_C(0xd8b016cad0f3ea79)
/* Move runs one tick of the character. It does nothing once its body is removed. */
static inline ls_result ls_character_character_move(ls_handle handle, ls_character_character self, ls_physics3d_world w, ls_character_controls controls, int64_t tick_rate) {
    ls_character_character_move_args args = {self, w, controls, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_MOVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_character_character_resize_args { ls_character_character self; ls_physics3d_world w; ls_fixed height; } ls_character_character_resize_args;
typedef struct ls_character_character_resize_results { bool result; } ls_character_character_resize_results;
#define LS_KIT_CHARACTER_CHARACTER_RESIZE UINT64_C(0x6fddcace2b448b87)
/* Resize changes the character's height, keeping its feet where they are. It returns false, and changes nothing,
 * if there is no room or no such capsule. */
static inline ls_result ls_character_character_resize(ls_handle handle, ls_character_character self, ls_physics3d_world w, ls_fixed height, bool *result) {
    ls_character_character_resize_args args = {self, w, height};
    ls_character_character_resize_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_RESIZE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_teleport_args { ls_character_character self; ls_physics3d_world w; ls_vec3 position; } ls_character_character_teleport_args;
#define LS_KIT_CHARACTER_CHARACTER_TELEPORT UINT64_C(0x743aef923b19ccaa)
/* Teleport puts the character's feet at position, at rest. */
static inline ls_result ls_character_character_teleport(ls_handle handle, ls_character_character self, ls_physics3d_world w, ls_vec3 position) {
    ls_character_character_teleport_args args = {self, w, position};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_TELEPORT, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_new_args { ls_physics3d_world w; ls_physics3d_body_id chassis; ls_vehicle_def def; } ls_vehicle_new_args;
typedef struct ls_vehicle_new_results { ls_vehicle_vehicle result; } ls_vehicle_new_results;
#define LS_KIT_VEHICLE_NEW UINT64_C(0x482c280c02052877)
/* New returns a vehicle whose chassis is a dynamic body of w, from 0.5 kg to 100 t. Add the body's shapes first,
 * since the defaults depend on its mass. */
static inline ls_result ls_vehicle_new(ls_handle handle, ls_physics3d_world w, ls_physics3d_body_id chassis, ls_vehicle_def def, ls_vehicle_vehicle *result) {
    ls_vehicle_new_args args = {w, chassis, def};
    ls_vehicle_new_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_NEW, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_drive_args { ls_vehicle_vehicle self; ls_physics3d_world w; ls_vehicle_controls controls; int64_t tick_rate; } ls_vehicle_vehicle_drive_args;
#define LS_KIT_VEHICLE_VEHICLE_DRIVE UINT64_C(0x17b0777535d4254e)
/* Drive works out the forces of the next step, and applies them to the chassis and to what it stands on. Call it
 * once before each Step, with the same rate. It does nothing if the chassis is gone, or if Def no longer matches
 * Wheels. */
static inline ls_result ls_vehicle_vehicle_drive(ls_handle handle, ls_vehicle_vehicle self, ls_physics3d_world w, ls_vehicle_controls controls, int64_t tick_rate) {
    ls_vehicle_vehicle_drive_args args = {self, w, controls, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_DRIVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_reset_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_reset_args;
#define LS_KIT_VEHICLE_VEHICLE_RESET UINT64_C(0x643ab7bbf851c4c3)
/* Reset stops the wheels and the engine's run, and selects first gear. Call it after teleporting the chassis. */
static inline ls_result ls_vehicle_vehicle_reset(ls_handle handle, ls_vehicle_vehicle self) {
    ls_vehicle_vehicle_reset_args args = {self};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_RESET, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_wheel_transform_args { ls_vehicle_vehicle self; ls_physics3d_world w; int64_t i; } ls_vehicle_vehicle_wheel_transform_args;
typedef struct ls_vehicle_vehicle_wheel_transform_results { ls_geom3d_transform result; } ls_vehicle_vehicle_wheel_transform_results;
#define LS_KIT_VEHICLE_VEHICLE_WHEEL_TRANSFORM UINT64_C(0x18978c2800cd1776)
/* WheelTransform returns where wheel i is in the world, steered and rolled. Its axle is along X. */
static inline ls_result ls_vehicle_vehicle_wheel_transform(ls_handle handle, ls_vehicle_vehicle self, ls_physics3d_world w, int64_t i, ls_geom3d_transform *result) {
    ls_vehicle_vehicle_wheel_transform_args args = {self, w, i};
    ls_vehicle_vehicle_wheel_transform_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_WHEEL_TRANSFORM, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_sight_new_args { int64_t width; int64_t height; int64_t teams; } ls_sight_new_args;
typedef struct ls_sight_new_results { ls_sight_fog result; } ls_sight_new_results;
#define LS_KIT_SIGHT_NEW UINT64_C(0x4e58365604f9f47c)
/* New returns the fog of a level, open ground on which nothing has been seen. Teams are numbered from 0. Allies
 * who share their sight are one team. */
static inline ls_result ls_sight_new(ls_handle handle, int64_t width, int64_t height, int64_t teams, ls_sight_fog *result) {
    ls_sight_new_args args = {width, height, teams};
    ls_sight_new_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_NEW, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_sight_fog_append_cells_args { ls_sight_fog self; int64_t team; } ls_sight_fog_append_cells_args;
typedef struct ls_sight_fog_append_cells_results { ls_sight_visibility_list result; } ls_sight_fog_append_cells_results;
#define LS_KIT_SIGHT_FOG_APPEND_CELLS UINT64_C(0x7aa70d37b50e0aaa)
/* AppendCells appends At for every cell, row by row, as for a texture. */
static inline ls_result ls_sight_fog_append_cells(ls_handle handle, ls_sight_fog self, int64_t team, ls_sight_visibility_list *result) {
    ls_sight_fog_append_cells_args args = {self, team};
    ls_sight_fog_append_cells_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_APPEND_CELLS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_sight_fog_at_args { ls_sight_fog self; int64_t team; ls_nav_cell cell; } ls_sight_fog_at_args;
typedef struct ls_sight_fog_at_results { ls_sight_visibility result; } ls_sight_fog_at_results;
#define LS_KIT_SIGHT_FOG_AT UINT64_C(0x33bf785edd52a754)
/* At returns what a team knows of a cell. It is Hidden if there is no such team or cell. */
static inline ls_result ls_sight_fog_at(ls_handle handle, ls_sight_fog self, int64_t team, ls_nav_cell cell, ls_sight_visibility *result) {
    ls_sight_fog_at_args args = {self, team, cell};
    ls_sight_fog_at_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_AT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_sight_fog_explore_args { ls_sight_fog self; int64_t team; ls_nav_cell a; ls_nav_cell b; } ls_sight_fog_explore_args;
#define LS_KIT_SIGHT_FOG_EXPLORE UINT64_C(0x5c7704b2bcd99892)
/* Explore marks the rectangle from corner a to corner b, both included, as seen before by a team. */
static inline ls_result ls_sight_fog_explore(ls_handle handle, ls_sight_fog self, int64_t team, ls_nav_cell a, ls_nav_cell b) {
    ls_sight_fog_explore_args args = {self, team, a, b};
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_EXPLORE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_fog_fill_args { ls_sight_fog self; ls_nav_cell a; ls_nav_cell b; ls_sight_terrain terrain; } ls_sight_fog_fill_args;
#define LS_KIT_SIGHT_FOG_FILL UINT64_C(0x08093b33ef5ce574)
/* Fill sets the terrain of the rectangle from corner a to corner b, both included, from the next Update on. Any
 * part outside the grid is ignored. */
static inline ls_result ls_sight_fog_fill(ls_handle handle, ls_sight_fog self, ls_nav_cell a, ls_nav_cell b, ls_sight_terrain terrain) {
    ls_sight_fog_fill_args args = {self, a, b, terrain};
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_FILL, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_fog_forget_args { ls_sight_fog self; int64_t team; } ls_sight_fog_forget_args;
#define LS_KIT_SIGHT_FOG_FORGET UINT64_C(0xcf8c19f793fca4b2)
/* Forget hides all that a team has explored but does not see now. */
static inline ls_result ls_sight_fog_forget(ls_handle handle, ls_sight_fog self, int64_t team) {
    ls_sight_fog_forget_args args = {self, team};
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_FORGET, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_fog_get_args { ls_sight_fog self; uint64_t id; } ls_sight_fog_get_args;
typedef struct ls_sight_fog_get_results { ls_sight_viewer result; bool ok; } ls_sight_fog_get_results;
#define LS_KIT_SIGHT_FOG_GET UINT64_C(0x93e265ef23246404)
/* Get returns the viewer with an id, if there is one. */
static inline ls_result ls_sight_fog_get(ls_handle handle, ls_sight_fog self, uint64_t id, ls_sight_viewer *result, bool *ok) {
    ls_sight_fog_get_args args = {self, id};
    ls_sight_fog_get_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_GET, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    if (outcome >= 0 && ok) *ok = results.ok;
    return outcome;
}

typedef struct ls_sight_fog_height_args { ls_sight_fog self; } ls_sight_fog_height_args;
typedef struct ls_sight_fog_height_results { int64_t result; } ls_sight_fog_height_results;
#define LS_KIT_SIGHT_FOG_HEIGHT UINT64_C(0x974e592905b8851f)
/* Height returns the number of rows. */
static inline ls_result ls_sight_fog_height(ls_handle handle, ls_sight_fog self, int64_t *result) {
    ls_sight_fog_height_args args = {self};
    ls_sight_fog_height_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_HEIGHT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_sight_fog_remove_args { ls_sight_fog self; uint64_t id; } ls_sight_fog_remove_args;
#define LS_KIT_SIGHT_FOG_REMOVE UINT64_C(0x87b3d936d61e201b)
/* Remove deletes the viewer with an id, if there is one, from the next Update on. */
static inline ls_result ls_sight_fog_remove(ls_handle handle, ls_sight_fog self, uint64_t id) {
    ls_sight_fog_remove_args args = {self, id};
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_REMOVE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_fog_set_args { ls_sight_fog self; uint64_t id; ls_sight_viewer viewer; } ls_sight_fog_set_args;
#define LS_KIT_SIGHT_FOG_SET UINT64_C(0xc460e19f8bf60752)
/* Set adds or moves the viewer with an id of the caller's choosing. It takes effect at the next Update, and costs
 * next to nothing if the viewer is as it was. */
static inline ls_result ls_sight_fog_set(ls_handle handle, ls_sight_fog self, uint64_t id, ls_sight_viewer viewer) {
    ls_sight_fog_set_args args = {self, id, viewer};
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_SET, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_fog_set_levels_args { ls_sight_fog self; ls_uint8_list levels; } ls_sight_fog_set_levels_args;
#define LS_KIT_SIGHT_FOG_SET_LEVELS UINT64_C(0x3f89d17c30be7142)
/* SetLevels gives every cell its level, row by row. Walls stay as they are. */
static inline ls_result ls_sight_fog_set_levels(ls_handle handle, ls_sight_fog self, ls_uint8_list levels) {
    ls_sight_fog_set_levels_args args = {self, levels};
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_SET_LEVELS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_fog_set_walls_args { ls_sight_fog self; ls_nav_grid grid; } ls_sight_fog_set_walls_args;
#define LS_KIT_SIGHT_FOG_SET_WALLS UINT64_C(0xd3ee59f2dfe22b25)
/* SetWalls makes the fog's walls those of a grid of the same size. Levels stay as they are. */
static inline ls_result ls_sight_fog_set_walls(ls_handle handle, ls_sight_fog self, ls_nav_grid grid) {
    ls_sight_fog_set_walls_args args = {self, grid};
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_SET_WALLS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_fog_terrain_args { ls_sight_fog self; ls_nav_cell cell; } ls_sight_fog_terrain_args;
typedef struct ls_sight_fog_terrain_results { ls_sight_terrain result; } ls_sight_fog_terrain_results;
#define LS_KIT_SIGHT_FOG_TERRAIN UINT64_C(0x6c449e53235a6f8f)
/* Terrain returns the terrain of a cell. Off the grid it is a wall. */
static inline ls_result ls_sight_fog_terrain(ls_handle handle, ls_sight_fog self, ls_nav_cell cell, ls_sight_terrain *result) {
    ls_sight_fog_terrain_args args = {self, cell};
    ls_sight_fog_terrain_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_TERRAIN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_sight_fog_update_args { ls_sight_fog self; } ls_sight_fog_update_args;
#define LS_KIT_SIGHT_FOG_UPDATE UINT64_C(0xdce8de2d0e81a11d)
/* Update brings what each team sees up to date. It works only for the viewers that have changed, and those near
 * terrain that has. */
static inline ls_result ls_sight_fog_update(ls_handle handle, ls_sight_fog self) {
    ls_sight_fog_update_args args = {self};
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_UPDATE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_fog_visible_args { ls_sight_fog self; int64_t team; ls_nav_cell cell; } ls_sight_fog_visible_args;
typedef struct ls_sight_fog_visible_results { bool result; } ls_sight_fog_visible_results;
#define LS_KIT_SIGHT_FOG_VISIBLE UINT64_C(0x5261501fd0147555)
/* Visible reports whether a team saw a cell at the last Update. */
static inline ls_result ls_sight_fog_visible(ls_handle handle, ls_sight_fog self, int64_t team, ls_nav_cell cell, bool *result) {
    ls_sight_fog_visible_args args = {self, team, cell};
    ls_sight_fog_visible_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_VISIBLE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_sight_fog_width_args { ls_sight_fog self; } ls_sight_fog_width_args;
typedef struct ls_sight_fog_width_results { int64_t result; } ls_sight_fog_width_results;
#define LS_KIT_SIGHT_FOG_WIDTH UINT64_C(0x1441bb92f1cfcf2e)
/* Width returns the number of columns. */
static inline ls_result ls_sight_fog_width(ls_handle handle, ls_sight_fog self, int64_t *result) {
    ls_sight_fog_width_args args = {self};
    ls_sight_fog_width_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_FOG_WIDTH, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_to_args { ls_vec2 position; } ls_steer_to_args;
typedef struct ls_steer_to_results { ls_steer_goal result; } ls_steer_to_results;
#define LS_KIT_STEER_TO UINT64_C(0xd8543a28d5da1497)
/* To returns the goal at a position on a grid or on open ground. */
static inline ls_result ls_steer_to(ls_handle handle, ls_vec2 position, ls_steer_goal *result) {
    ls_steer_to_args args = {position};
    ls_steer_to_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_TO, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_to_point_args { ls_vec3 point; } ls_steer_to_point_args;
typedef struct ls_steer_to_point_results { ls_steer_goal result; } ls_steer_to_point_results;
#define LS_KIT_STEER_TO_POINT UINT64_C(0xca09c10f55f771ee)
/* ToPoint returns the goal at a point on a mesh. */
static inline ls_result ls_steer_to_point(ls_handle handle, ls_vec3 point, ls_steer_goal *result) {
    ls_steer_to_point_args args = {point};
    ls_steer_to_point_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_TO_POINT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_state_underway_args { ls_steer_state self; } ls_steer_state_underway_args;
typedef struct ls_steer_state_underway_results { bool result; } ls_steer_state_underway_results;
#define LS_KIT_STEER_STATE_UNDERWAY UINT64_C(0x3222785755e1421d)
/* Underway reports whether the unit is still carrying out a Move. */
static inline ls_result ls_steer_state_underway(ls_handle handle, ls_steer_state self, bool *result) {
    ls_steer_state_underway_args args = {self};
    ls_steer_state_underway_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_STATE_UNDERWAY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_unit_point_args { ls_steer_unit self; } ls_steer_unit_point_args;
typedef struct ls_steer_unit_point_results { ls_vec3 result; } ls_steer_unit_point_results;
#define LS_KIT_STEER_UNIT_POINT UINT64_C(0xce1f8ed35f94b9e5)
/* Point returns the unit's position on a mesh. */
static inline ls_result ls_steer_unit_point(ls_handle handle, ls_steer_unit self, ls_vec3 *result) {
    ls_steer_unit_point_args args = {self};
    ls_steer_unit_point_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNIT_POINT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_add_args { ls_steer_units self; ls_steer_def def; } ls_steer_units_add_args;
typedef struct ls_steer_units_add_results { ls_steer_id result; } ls_steer_units_add_results;
#define LS_KIT_STEER_UNITS_ADD UINT64_C(0xfa53a17b9eae4ddd)
/* Add makes a unit, which stands Idle. If it overlaps a wall, the next step puts it on the nearest free ground.
 * Units that overlap each other walk apart. */
static inline ls_result ls_steer_units_add(ls_handle handle, ls_steer_units self, ls_steer_def def, ls_steer_id *result) {
    ls_steer_units_add_args args = {self, def};
    ls_steer_units_add_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_ADD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_append_all_args { ls_steer_units self; } ls_steer_units_append_all_args;
typedef struct ls_steer_units_append_all_results { ls_steer_unit_list result; } ls_steer_units_append_all_results;
#define LS_KIT_STEER_UNITS_APPEND_ALL UINT64_C(0xefe75a69d78909b7)
/* AppendAll appends every unit, in an order that is the same on every peer. */
static inline ls_result ls_steer_units_append_all(ls_handle handle, ls_steer_units self, ls_steer_unit_list *result) {
    ls_steer_units_append_all_args args = {self};
    ls_steer_units_append_all_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_APPEND_ALL, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_append_route_args { ls_steer_units self; ls_steer_id id; } ls_steer_units_append_route_args;
typedef struct ls_steer_units_append_route_results { ls_vec3_list result; } ls_steer_units_append_route_results;
#define LS_KIT_STEER_UNITS_APPEND_ROUTE UINT64_C(0x2797233894088722)
/* AppendRoute appends the corners that lie ahead of a unit, and then the end of its route, as X, height and Y. It
 * appends nothing if the unit has no route. */
static inline ls_result ls_steer_units_append_route(ls_handle handle, ls_steer_units self, ls_steer_id id, ls_vec3_list *result) {
    ls_steer_units_append_route_args args = {self, id};
    ls_steer_units_append_route_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_APPEND_ROUTE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_drive_args { ls_steer_units self; ls_steer_id id; ls_vec2 velocity; } ls_steer_units_drive_args;
typedef struct ls_steer_units_drive_results { bool result; } ls_steer_units_drive_results;
#define LS_KIT_STEER_UNITS_DRIVE UINT64_C(0xb4c1ab6387c235db)
/* Drive has a unit keep a velocity, per second and up to its speed, until its next order. It still avoids walls
 * and units. Use it for a unit that a player controls directly, or that follows a flow field. */
static inline ls_result ls_steer_units_drive(ls_handle handle, ls_steer_units self, ls_steer_id id, ls_vec2 velocity, bool *result) {
    ls_steer_units_drive_args args = {self, id, velocity};
    ls_steer_units_drive_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_DRIVE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_get_args { ls_steer_units self; ls_steer_id id; } ls_steer_units_get_args;
typedef struct ls_steer_units_get_results { ls_steer_unit result; } ls_steer_units_get_results;
#define LS_KIT_STEER_UNITS_GET UINT64_C(0x0db00ca4bc3d0aeb)
/* Get returns a unit. If there is none, its State is Absent. */
static inline ls_result ls_steer_units_get(ls_handle handle, ls_steer_units self, ls_steer_id id, ls_steer_unit *result) {
    ls_steer_units_get_args args = {self, id};
    ls_steer_units_get_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_GET, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_hold_args { ls_steer_units self; ls_steer_id id; } ls_steer_units_hold_args;
typedef struct ls_steer_units_hold_results { bool result; } ls_steer_units_hold_results;
#define LS_KIT_STEER_UNITS_HOLD UINT64_C(0x892aee504ac5d03c)
/* Hold ends a unit's order and has it stand its ground, as when it attacks or guards a door. Others walk round it. */
static inline ls_result ls_steer_units_hold(ls_handle handle, ls_steer_units self, ls_steer_id id, bool *result) {
    ls_steer_units_hold_args args = {self, id};
    ls_steer_units_hold_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_HOLD, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_len_args { ls_steer_units self; } ls_steer_units_len_args;
typedef struct ls_steer_units_len_results { int64_t result; } ls_steer_units_len_results;
#define LS_KIT_STEER_UNITS_LEN UINT64_C(0xf7011dfda67f34a3)
/* Len returns the number of units. */
static inline ls_result ls_steer_units_len(ls_handle handle, ls_steer_units self, int64_t *result) {
    ls_steer_units_len_args args = {self};
    ls_steer_units_len_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_LEN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_move_args { ls_steer_units self; ls_steer_id id; ls_steer_goal goal; } ls_steer_units_move_args;
typedef struct ls_steer_units_move_results { bool result; } ls_steer_units_move_results;
#define LS_KIT_STEER_UNITS_MOVE UINT64_C(0xcd982e45936b9545)
/* Move sends a unit to a goal, and reports whether there is such a unit. Units with the same goal gather round it.
 * A goal in a wall means the nearest free ground. To chase something, call Move on every tick: a goal that has
 * shifted a little keeps its route. Repeating the same goal changes nothing, unless the unit is Blocked, when it
 * tries again. */
static inline ls_result ls_steer_units_move(ls_handle handle, ls_steer_units self, ls_steer_id id, ls_steer_goal goal, bool *result) {
    ls_steer_units_move_args args = {self, id, goal};
    ls_steer_units_move_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_MOVE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_redefine_args { ls_steer_units self; ls_steer_id id; ls_steer_def def; } ls_steer_units_redefine_args;
#define LS_KIT_STEER_UNITS_REDEFINE UINT64_C(0x3b339e6f3c805e31)
/* Redefine gives a unit all of a new Def but its position and height. */
static inline ls_result ls_steer_units_redefine(ls_handle handle, ls_steer_units self, ls_steer_id id, ls_steer_def def) {
    ls_steer_units_redefine_args args = {self, id, def};
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_REDEFINE, &args, NULL, 1);
    return outcome;
}

typedef struct ls_steer_units_remove_args { ls_steer_units self; ls_steer_id id; } ls_steer_units_remove_args;
typedef struct ls_steer_units_remove_results { bool result; } ls_steer_units_remove_results;
#define LS_KIT_STEER_UNITS_REMOVE UINT64_C(0x83fdbd8d73506c1c)
/* Remove deletes a unit, and reports whether there was one. */
static inline ls_result ls_steer_units_remove(ls_handle handle, ls_steer_units self, ls_steer_id id, bool *result) {
    ls_steer_units_remove_args args = {self, id};
    ls_steer_units_remove_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_REMOVE, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_set_options_args { ls_steer_units self; ls_steer_options options; } ls_steer_units_set_options_args;
#define LS_KIT_STEER_UNITS_SET_OPTIONS UINT64_C(0x567c80ced6d803e2)
/* SetOptions replaces the options, from the next step on. */
static inline ls_result ls_steer_units_set_options(ls_handle handle, ls_steer_units self, ls_steer_options options) {
    ls_steer_units_set_options_args args = {self, options};
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_SET_OPTIONS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_steer_units_set_speed_args { ls_steer_units self; ls_steer_id id; ls_fixed speed; } ls_steer_units_set_speed_args;
typedef struct ls_steer_units_set_speed_results { bool result; } ls_steer_units_set_speed_results;
#define LS_KIT_STEER_UNITS_SET_SPEED UINT64_C(0xd4777280e846fb7f)
/* SetSpeed changes a unit's speed, which is cut off at 0 and MaxSpeed. At 0 it keeps its order, but neither moves
 * nor makes way. */
static inline ls_result ls_steer_units_set_speed(ls_handle handle, ls_steer_units self, ls_steer_id id, ls_fixed speed, bool *result) {
    ls_steer_units_set_speed_args args = {self, id, speed};
    ls_steer_units_set_speed_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_SET_SPEED, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_step_args { ls_steer_units self; ls_nav_grid grid; int64_t tick_rate; } ls_steer_units_step_args;
#define LS_KIT_STEER_UNITS_STEP UINT64_C(0x3fd6ddf64be4f2f8)
/* Step runs one tick, of tickRate to the second, on a grid whose cells are one unit of length wide. A nil grid
 * means open ground. The grid may change between steps: units find new routes, and one that a wall has covered is
 * put beside it. */
static inline ls_result ls_steer_units_step(ls_handle handle, ls_steer_units self, ls_nav_grid grid, int64_t tick_rate) {
    ls_steer_units_step_args args = {self, grid, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_STEP, &args, NULL, 1);
    return outcome;
}

typedef struct ls_steer_units_step_on_mesh_args { ls_steer_units self; ls_navmesh_mesh mesh; ls_navmesh_filter filter; int64_t tick_rate; } ls_steer_units_step_on_mesh_args;
#define LS_KIT_STEER_UNITS_STEP_ON_MESH UINT64_C(0x065558c96d7b60a2)
/* StepOnMesh runs one tick, of tickRate to the second, on a navigation mesh. The filter applies to every unit,
 * beside each one's own Exclude. Units' centres stay on the mesh, so bake it for the widest of them, or use
 * Units.StepOnMeshes. Units on different storeys ignore each other, and one that takes an off-mesh link is carried
 * straight along it, in the state Crossing. A nil mesh has no ground. */
static inline ls_result ls_steer_units_step_on_mesh(ls_handle handle, ls_steer_units self, ls_navmesh_mesh mesh, ls_navmesh_filter filter, int64_t tick_rate) {
    ls_steer_units_step_on_mesh_args args = {self, mesh, filter, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_STEP_ON_MESH, &args, NULL, 1);
    return outcome;
}

typedef struct ls_steer_units_step_on_meshes_args { ls_steer_units self; ls_navmesh_mesh_list meshes; ls_navmesh_filter filter; int64_t tick_rate; } ls_steer_units_step_on_meshes_args;
#define LS_KIT_STEER_UNITS_STEP_ON_MESHES UINT64_C(0x26d9702bbe065885)
/* StepOnMeshes is StepOnMesh for units of very different sizes, on bakes of one level for several radii. Each unit
 * walks on the narrowest bake that is as wide as it is, or else on the widest, and avoids the units on all of
 * them. */
static inline ls_result ls_steer_units_step_on_meshes(ls_handle handle, ls_steer_units self, ls_navmesh_mesh_list meshes, ls_navmesh_filter filter, int64_t tick_rate) {
    ls_steer_units_step_on_meshes_args args = {self, meshes, filter, tick_rate};
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_STEP_ON_MESHES, &args, NULL, 1);
    return outcome;
}

typedef struct ls_steer_units_stop_args { ls_steer_units self; ls_steer_id id; } ls_steer_units_stop_args;
typedef struct ls_steer_units_stop_results { bool result; } ls_steer_units_stop_results;
#define LS_KIT_STEER_UNITS_STOP UINT64_C(0xcd5f2ae718a9470e)
/* Stop ends a unit's order and leaves it Idle. */
static inline ls_result ls_steer_units_stop(ls_handle handle, ls_steer_units self, ls_steer_id id, bool *result) {
    ls_steer_units_stop_args args = {self, id};
    ls_steer_units_stop_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_STOP, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_units_teleport_args { ls_steer_units self; ls_steer_id id; ls_vec2 position; ls_fixed height; } ls_steer_units_teleport_args;
typedef struct ls_steer_units_teleport_results { bool result; } ls_steer_units_teleport_results;
#define LS_KIT_STEER_UNITS_TELEPORT UINT64_C(0xf1cca6a4fe567465)
/* Teleport puts a unit at a position, or on the nearest free ground at the next step. It keeps its order. */
static inline ls_result ls_steer_units_teleport(ls_handle handle, ls_steer_units self, ls_steer_id id, ls_vec2 position, ls_fixed height, bool *result) {
    ls_steer_units_teleport_args args = {self, id, position, height};
    ls_steer_units_teleport_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_UNITS_TELEPORT, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_empty_grid_results { ls_nav_grid result; } ls_nav_empty_grid_results;
#define LS_KIT_NAV_EMPTY_GRID UINT64_C(0x4e0661f79daecf3e)
/* Makes a new, empty object. */
static inline ls_result ls_nav_empty_grid(ls_handle handle, ls_nav_grid *result) {
    ls_nav_empty_grid_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_EMPTY_GRID, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_crowd_empty_crowd_results { ls_crowd_crowd result; } ls_crowd_empty_crowd_results;
#define LS_KIT_CROWD_EMPTY_CROWD UINT64_C(0x17891dd285cb1600)
/* Makes a new, empty object. */
static inline ls_result ls_crowd_empty_crowd(ls_handle handle, ls_crowd_crowd *result) {
    ls_crowd_empty_crowd_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CROWD_EMPTY_CROWD, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_empty_flow_field_results { ls_nav_flow_field result; } ls_nav_empty_flow_field_results;
#define LS_KIT_NAV_EMPTY_FLOW_FIELD UINT64_C(0x53045d30f3cb12f3)
/* Makes a new, empty object. */
static inline ls_result ls_nav_empty_flow_field(ls_handle handle, ls_nav_flow_field *result) {
    ls_nav_empty_flow_field_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_EMPTY_FLOW_FIELD, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom_empty_index_results { ls_geom_index result; } ls_geom_empty_index_results;
#define LS_KIT_GEOM_EMPTY_INDEX UINT64_C(0x75dfbc20c65fcb65)
/* Makes a new, empty object. */
static inline ls_result ls_geom_empty_index(ls_handle handle, ls_geom_index *result) {
    ls_geom_empty_index_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM_EMPTY_INDEX, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_empty_shape_results { ls_geom3d_shape result; } ls_geom3d_empty_shape_results;
#define LS_KIT_GEOM3D_EMPTY_SHAPE UINT64_C(0xae39ac07e676172b)
/* Makes a new, empty object. */
static inline ls_result ls_geom3d_empty_shape(ls_handle handle, ls_geom3d_shape *result) {
    ls_geom3d_empty_shape_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_EMPTY_SHAPE, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_geom3d_empty_index_results { ls_geom3d_index result; } ls_geom3d_empty_index_results;
#define LS_KIT_GEOM3D_EMPTY_INDEX UINT64_C(0x1aea694b626d06f0)
/* Makes a new, empty object. */
static inline ls_result ls_geom3d_empty_index(ls_handle handle, ls_geom3d_index *result) {
    ls_geom3d_empty_index_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_GEOM3D_EMPTY_INDEX, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_level3d_empty_level_results { ls_level3d_level result; } ls_level3d_empty_level_results;
#define LS_KIT_LEVEL3D_EMPTY_LEVEL UINT64_C(0x938c6fada791a855)
/* Makes a new, empty object. */
static inline ls_result ls_level3d_empty_level(ls_handle handle, ls_level3d_level *result) {
    ls_level3d_empty_level_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_EMPTY_LEVEL, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_level3d_level_vertices_args { ls_level3d_level self; } ls_level3d_level_vertices_args;
typedef struct ls_level3d_level_vertices_results { ls_vec3_list result; } ls_level3d_level_vertices_results;
#define LS_KIT_LEVEL3D_LEVEL_VERTICES UINT64_C(0x69984ad709aa23cc)
/* Vertices are all different, and each belongs to a triangle, so triangles that meet share indices even where the
 * file repeats a vertex. */
static inline ls_result ls_level3d_level_vertices(ls_handle handle, ls_level3d_level self, ls_vec3_list *result) {
    ls_level3d_level_vertices_args args = {self};
    ls_level3d_level_vertices_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_VERTICES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_level3d_level_set_vertices_args { ls_level3d_level self; ls_vec3_list value; } ls_level3d_level_set_vertices_args;
#define LS_KIT_LEVEL3D_LEVEL_SET_VERTICES UINT64_C(0x07c1baa2f7bc60aa)
/* Sets Vertices. */
static inline ls_result ls_level3d_level_set_vertices(ls_handle handle, ls_level3d_level self, ls_vec3_list value) {
    ls_level3d_level_set_vertices_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_SET_VERTICES, &args, NULL, 1);
    return outcome;
}

typedef struct ls_level3d_level_triangles_args { ls_level3d_level self; } ls_level3d_level_triangles_args;
typedef struct ls_level3d_level_triangles_results { ls_int32_array3_list result; } ls_level3d_level_triangles_results;
#define LS_KIT_LEVEL3D_LEVEL_TRIANGLES UINT64_C(0x9f95a9bfeb349474)
/* Triangles index Vertices, counterclockwise when seen from the front. */
static inline ls_result ls_level3d_level_triangles(ls_handle handle, ls_level3d_level self, ls_int32_array3_list *result) {
    ls_level3d_level_triangles_args args = {self};
    ls_level3d_level_triangles_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_TRIANGLES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_level3d_level_set_triangles_args { ls_level3d_level self; ls_int32_array3_list value; } ls_level3d_level_set_triangles_args;
#define LS_KIT_LEVEL3D_LEVEL_SET_TRIANGLES UINT64_C(0x8f67bbfdf6873ede)
/* Sets Triangles. */
static inline ls_result ls_level3d_level_set_triangles(ls_handle handle, ls_level3d_level self, ls_int32_array3_list value) {
    ls_level3d_level_set_triangles_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_SET_TRIANGLES, &args, NULL, 1);
    return outcome;
}

typedef struct ls_level3d_level_parts_args { ls_level3d_level self; } ls_level3d_level_parts_args;
typedef struct ls_level3d_level_parts_results { ls_level3d_part_list result; } ls_level3d_level_parts_results;
#define LS_KIT_LEVEL3D_LEVEL_PARTS UINT64_C(0x801a3fffd379b332)
/* Parts divide Triangles into runs, in order and with no gap. */
static inline ls_result ls_level3d_level_parts(ls_handle handle, ls_level3d_level self, ls_level3d_part_list *result) {
    ls_level3d_level_parts_args args = {self};
    ls_level3d_level_parts_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_PARTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_level3d_level_set_parts_args { ls_level3d_level self; ls_level3d_part_list value; } ls_level3d_level_set_parts_args;
#define LS_KIT_LEVEL3D_LEVEL_SET_PARTS UINT64_C(0x1ab955bcf4265a6d)
/* Sets Parts. */
static inline ls_result ls_level3d_level_set_parts(ls_handle handle, ls_level3d_level self, ls_level3d_part_list value) {
    ls_level3d_level_set_parts_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_SET_PARTS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_level3d_level_markers_args { ls_level3d_level self; } ls_level3d_level_markers_args;
typedef struct ls_level3d_level_markers_results { ls_level3d_marker_list result; } ls_level3d_level_markers_results;
#define LS_KIT_LEVEL3D_LEVEL_MARKERS UINT64_C(0x786b9a5a93f6f094)
/* Markers are a glTF scene's named nodes that have no mesh. */
static inline ls_result ls_level3d_level_markers(ls_handle handle, ls_level3d_level self, ls_level3d_marker_list *result) {
    ls_level3d_level_markers_args args = {self};
    ls_level3d_level_markers_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_MARKERS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_level3d_level_set_markers_args { ls_level3d_level self; ls_level3d_marker_list value; } ls_level3d_level_set_markers_args;
#define LS_KIT_LEVEL3D_LEVEL_SET_MARKERS UINT64_C(0x5e49b1dc444d4142)
/* Sets Markers. */
static inline ls_result ls_level3d_level_set_markers(ls_handle handle, ls_level3d_level self, ls_level3d_marker_list value) {
    ls_level3d_level_set_markers_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_LEVEL3D_LEVEL_SET_MARKERS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_nav_empty_editor_results { ls_nav_editor result; } ls_nav_empty_editor_results;
#define LS_KIT_NAV_EMPTY_EDITOR UINT64_C(0x29aa509a8bccac89)
/* Makes a new, empty object. */
static inline ls_result ls_nav_empty_editor(ls_handle handle, ls_nav_editor *result) {
    ls_nav_empty_editor_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_EMPTY_EDITOR, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_empty_finder_results { ls_nav_finder result; } ls_nav_empty_finder_results;
#define LS_KIT_NAV_EMPTY_FINDER UINT64_C(0x8cd81d6934fa788a)
/* Makes a new, empty object. */
static inline ls_result ls_nav_empty_finder(ls_handle handle, ls_nav_finder *result) {
    ls_nav_empty_finder_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_EMPTY_FINDER, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_empty_walls_results { ls_nav_walls result; } ls_nav_empty_walls_results;
#define LS_KIT_NAV_EMPTY_WALLS UINT64_C(0xd06f583e19e42325)
/* Makes a new, empty object. */
static inline ls_result ls_nav_empty_walls(ls_handle handle, ls_nav_walls *result) {
    ls_nav_empty_walls_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_EMPTY_WALLS, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_walls_shapes_args { ls_nav_walls self; } ls_nav_walls_shapes_args;
typedef struct ls_nav_walls_shapes_results { ls_geom_shape_list result; } ls_nav_walls_shapes_results;
#define LS_KIT_NAV_WALLS_SHAPES UINT64_C(0x6431685a4cc19915)
/* Shapes are convex, for geom.MoveAndSlide, casts and an index. */
static inline ls_result ls_nav_walls_shapes(ls_handle handle, ls_nav_walls self, ls_geom_shape_list *result) {
    ls_nav_walls_shapes_args args = {self};
    ls_nav_walls_shapes_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_WALLS_SHAPES, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_walls_set_shapes_args { ls_nav_walls self; ls_geom_shape_list value; } ls_nav_walls_set_shapes_args;
#define LS_KIT_NAV_WALLS_SET_SHAPES UINT64_C(0x866dbf8fb8286215)
/* Sets Shapes. */
static inline ls_result ls_nav_walls_set_shapes(ls_handle handle, ls_nav_walls self, ls_geom_shape_list value) {
    ls_nav_walls_set_shapes_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_WALLS_SET_SHAPES, &args, NULL, 1);
    return outcome;
}

typedef struct ls_nav_walls_chains_args { ls_nav_walls self; } ls_nav_walls_chains_args;
typedef struct ls_nav_walls_chains_results { ls_vec2_list_list result; } ls_nav_walls_chains_results;
#define LS_KIT_NAV_WALLS_CHAINS UINT64_C(0xf6abcdbea48da561)
/* Chains run along the walls' outside, facing the open ground, for physics.World.AddChain. Walls that touch share
 * a chain, which has no seams. */
static inline ls_result ls_nav_walls_chains(ls_handle handle, ls_nav_walls self, ls_vec2_list_list *result) {
    ls_nav_walls_chains_args args = {self};
    ls_nav_walls_chains_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_WALLS_CHAINS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_nav_walls_set_chains_args { ls_nav_walls self; ls_vec2_list_list value; } ls_nav_walls_set_chains_args;
#define LS_KIT_NAV_WALLS_SET_CHAINS UINT64_C(0xc5e20200a24e614b)
/* Sets Chains. */
static inline ls_result ls_nav_walls_set_chains(ls_handle handle, ls_nav_walls self, ls_vec2_list_list value) {
    ls_nav_walls_set_chains_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAV_WALLS_SET_CHAINS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navlevel_empty_map_results { ls_navlevel_map result; } ls_navlevel_empty_map_results;
#define LS_KIT_NAVLEVEL_EMPTY_MAP UINT64_C(0x4c18dc3c6bce2705)
/* Makes a new, empty object. */
static inline ls_result ls_navlevel_empty_map(ls_handle handle, ls_navlevel_map *result) {
    ls_navlevel_empty_map_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_EMPTY_MAP, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navlevel_map_grid_args { ls_navlevel_map self; } ls_navlevel_map_grid_args;
typedef struct ls_navlevel_map_grid_results { ls_nav_grid result; } ls_navlevel_map_grid_results;
#define LS_KIT_NAVLEVEL_MAP_GRID UINT64_C(0x8cc70bc716e54d48)
/* Grid has a wall in each cell that a wall reaches into. */
static inline ls_result ls_navlevel_map_grid(ls_handle handle, ls_navlevel_map self, ls_nav_grid *result) {
    ls_navlevel_map_grid_args args = {self};
    ls_navlevel_map_grid_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_MAP_GRID, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navlevel_map_set_grid_args { ls_navlevel_map self; ls_nav_grid value; } ls_navlevel_map_set_grid_args;
#define LS_KIT_NAVLEVEL_MAP_SET_GRID UINT64_C(0xf36b3ad71bdf772d)
/* Sets Grid. */
static inline ls_result ls_navlevel_map_set_grid(ls_handle handle, ls_navlevel_map self, ls_nav_grid value) {
    ls_navlevel_map_set_grid_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_MAP_SET_GRID, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navlevel_map_origin_args { ls_navlevel_map self; } ls_navlevel_map_origin_args;
typedef struct ls_navlevel_map_origin_results { ls_nav_cell result; } ls_navlevel_map_origin_results;
#define LS_KIT_NAVLEVEL_MAP_ORIGIN UINT64_C(0x2b502d3461817d77)
/* Origin is what Tiled calls the grid's cell 0,0. Only an infinite map's can be other than zero. */
static inline ls_result ls_navlevel_map_origin(ls_handle handle, ls_navlevel_map self, ls_nav_cell *result) {
    ls_navlevel_map_origin_args args = {self};
    ls_navlevel_map_origin_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_MAP_ORIGIN, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navlevel_map_set_origin_args { ls_navlevel_map self; ls_nav_cell value; } ls_navlevel_map_set_origin_args;
#define LS_KIT_NAVLEVEL_MAP_SET_ORIGIN UINT64_C(0x3b3c0adec15313e4)
/* Sets Origin. */
static inline ls_result ls_navlevel_map_set_origin(ls_handle handle, ls_navlevel_map self, ls_nav_cell value) {
    ls_navlevel_map_set_origin_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVLEVEL_MAP_SET_ORIGIN, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_empty_finder_results { ls_navmesh_finder result; } ls_navmesh_empty_finder_results;
#define LS_KIT_NAVMESH_EMPTY_FINDER UINT64_C(0x715cd7ce0b819723)
/* Makes a new, empty object. */
static inline ls_result ls_navmesh_empty_finder(ls_handle handle, ls_navmesh_finder *result) {
    ls_navmesh_empty_finder_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_EMPTY_FINDER, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_empty_search_results { ls_navmesh_search result; } ls_navmesh_empty_search_results;
#define LS_KIT_NAVMESH_EMPTY_SEARCH UINT64_C(0x118a1cc1b2117ac2)
/* Makes a new, empty object. */
static inline ls_result ls_navmesh_empty_search(ls_handle handle, ls_navmesh_search *result) {
    ls_navmesh_empty_search_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_EMPTY_SEARCH, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_empty_path_results { ls_navmesh_path result; } ls_navmesh_empty_path_results;
#define LS_KIT_NAVMESH_EMPTY_PATH UINT64_C(0x838423ed0c42a3e0)
/* Makes a new, empty object. */
static inline ls_result ls_navmesh_empty_path(ls_handle handle, ls_navmesh_path *result) {
    ls_navmesh_empty_path_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_EMPTY_PATH, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_path_status_args { ls_navmesh_path self; } ls_navmesh_path_status_args;
typedef struct ls_navmesh_path_status_results { ls_navmesh_status result; } ls_navmesh_path_status_results;
#define LS_KIT_NAVMESH_PATH_STATUS UINT64_C(0x1a06c9a6e0d8874b)
/* Gives Status. */
static inline ls_result ls_navmesh_path_status(ls_handle handle, ls_navmesh_path self, ls_navmesh_status *result) {
    ls_navmesh_path_status_args args = {self};
    ls_navmesh_path_status_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_STATUS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_path_set_status_args { ls_navmesh_path self; ls_navmesh_status value; } ls_navmesh_path_set_status_args;
#define LS_KIT_NAVMESH_PATH_SET_STATUS UINT64_C(0x55ae5dc1c176dfa8)
/* Sets Status. */
static inline ls_result ls_navmesh_path_set_status(ls_handle handle, ls_navmesh_path self, ls_navmesh_status value) {
    ls_navmesh_path_set_status_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_SET_STATUS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_path_waypoints_args { ls_navmesh_path self; } ls_navmesh_path_waypoints_args;
typedef struct ls_navmesh_path_waypoints_results { ls_navmesh_waypoint_list result; } ls_navmesh_path_waypoints_results;
#define LS_KIT_NAVMESH_PATH_WAYPOINTS UINT64_C(0x409ea4cb8e3c155f)
/* Waypoints are joined by lines that are straight seen from above. The ground may rise and fall between them, so
 * follow them with Mesh.Move. */
static inline ls_result ls_navmesh_path_waypoints(ls_handle handle, ls_navmesh_path self, ls_navmesh_waypoint_list *result) {
    ls_navmesh_path_waypoints_args args = {self};
    ls_navmesh_path_waypoints_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_WAYPOINTS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_path_set_waypoints_args { ls_navmesh_path self; ls_navmesh_waypoint_list value; } ls_navmesh_path_set_waypoints_args;
#define LS_KIT_NAVMESH_PATH_SET_WAYPOINTS UINT64_C(0x49a035f7f4c7b23e)
/* Sets Waypoints. */
static inline ls_result ls_navmesh_path_set_waypoints(ls_handle handle, ls_navmesh_path self, ls_navmesh_waypoint_list value) {
    ls_navmesh_path_set_waypoints_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_SET_WAYPOINTS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_path_polygons_args { ls_navmesh_path self; } ls_navmesh_path_polygons_args;
typedef struct ls_navmesh_path_polygons_results { ls_navmesh_polygon_id_list result; } ls_navmesh_path_polygons_results;
#define LS_KIT_NAVMESH_PATH_POLYGONS UINT64_C(0x6ce83b65b2e34893)
/* Polygons are those that the path crosses, in order. */
static inline ls_result ls_navmesh_path_polygons(ls_handle handle, ls_navmesh_path self, ls_navmesh_polygon_id_list *result) {
    ls_navmesh_path_polygons_args args = {self};
    ls_navmesh_path_polygons_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_POLYGONS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_path_set_polygons_args { ls_navmesh_path self; ls_navmesh_polygon_id_list value; } ls_navmesh_path_set_polygons_args;
#define LS_KIT_NAVMESH_PATH_SET_POLYGONS UINT64_C(0x00996274e141c9a6)
/* Sets Polygons. */
static inline ls_result ls_navmesh_path_set_polygons(ls_handle handle, ls_navmesh_path self, ls_navmesh_polygon_id_list value) {
    ls_navmesh_path_set_polygons_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_SET_POLYGONS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_path_checksum_args { ls_navmesh_path self; } ls_navmesh_path_checksum_args;
typedef struct ls_navmesh_path_checksum_results { uint64_t result; } ls_navmesh_path_checksum_results;
#define LS_KIT_NAVMESH_PATH_CHECKSUM UINT64_C(0x635d199156c4bb4e)
/* Checksum is the mesh's when the path was found. */
static inline ls_result ls_navmesh_path_checksum(ls_handle handle, ls_navmesh_path self, uint64_t *result) {
    ls_navmesh_path_checksum_args args = {self};
    ls_navmesh_path_checksum_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_CHECKSUM, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_path_set_checksum_args { ls_navmesh_path self; uint64_t value; } ls_navmesh_path_set_checksum_args;
#define LS_KIT_NAVMESH_PATH_SET_CHECKSUM UINT64_C(0x707cbc83f5104585)
/* Sets Checksum. */
static inline ls_result ls_navmesh_path_set_checksum(ls_handle handle, ls_navmesh_path self, uint64_t value) {
    ls_navmesh_path_set_checksum_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_PATH_SET_CHECKSUM, &args, NULL, 1);
    return outcome;
}

typedef struct ls_navmesh_empty_mesh_results { ls_navmesh_mesh result; } ls_navmesh_empty_mesh_results;
#define LS_KIT_NAVMESH_EMPTY_MESH UINT64_C(0xa9b1c13838724c76)
/* Makes a new, empty object. */
static inline ls_result ls_navmesh_empty_mesh(ls_handle handle, ls_navmesh_mesh *result) {
    ls_navmesh_empty_mesh_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_EMPTY_MESH, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_navmesh_empty_terrain_results { ls_navmesh_terrain result; } ls_navmesh_empty_terrain_results;
#define LS_KIT_NAVMESH_EMPTY_TERRAIN UINT64_C(0xc21d39d0db693140)
/* Makes a new, empty object. */
static inline ls_result ls_navmesh_empty_terrain(ls_handle handle, ls_navmesh_terrain *result) {
    ls_navmesh_empty_terrain_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_NAVMESH_EMPTY_TERRAIN, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics_empty_world_results { ls_physics_world result; } ls_physics_empty_world_results;
#define LS_KIT_PHYSICS_EMPTY_WORLD UINT64_C(0x82fa421e931a0692)
/* Makes a new, empty object. */
static inline ls_result ls_physics_empty_world(ls_handle handle, ls_physics_world *result) {
    ls_physics_empty_world_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS_EMPTY_WORLD, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_physics3d_empty_world_results { ls_physics3d_world result; } ls_physics3d_empty_world_results;
#define LS_KIT_PHYSICS3D_EMPTY_WORLD UINT64_C(0xe5ee676e693c79f8)
/* Makes a new, empty object. */
static inline ls_result ls_physics3d_empty_world(ls_handle handle, ls_physics3d_world *result) {
    ls_physics3d_empty_world_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_PHYSICS3D_EMPTY_WORLD, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_empty_character_results { ls_character_character result; } ls_character_empty_character_results;
#define LS_KIT_CHARACTER_EMPTY_CHARACTER UINT64_C(0xfbcf2366ea2bb47d)
/* Makes a new, empty object. */
static inline ls_result ls_character_empty_character(ls_handle handle, ls_character_character *result) {
    ls_character_empty_character_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_EMPTY_CHARACTER, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_def_args { ls_character_character self; } ls_character_character_def_args;
typedef struct ls_character_character_def_results { ls_character_def result; } ls_character_character_def_results;
#define LS_KIT_CHARACTER_CHARACTER_DEF UINT64_C(0x4eca94c6ce9bddba)
/* with its defaults filled in; change the size with Resize */
static inline ls_result ls_character_character_def(ls_handle handle, ls_character_character self, ls_character_def *result) {
    ls_character_character_def_args args = {self};
    ls_character_character_def_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_DEF, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_set_def_args { ls_character_character self; ls_character_def value; } ls_character_character_set_def_args;
#define LS_KIT_CHARACTER_CHARACTER_SET_DEF UINT64_C(0xc4d73f9fb7b81547)
/* Sets Def. */
static inline ls_result ls_character_character_set_def(ls_handle handle, ls_character_character self, ls_character_def value) {
    ls_character_character_set_def_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_SET_DEF, &args, NULL, 1);
    return outcome;
}

typedef struct ls_character_character_body_args { ls_character_character self; } ls_character_character_body_args;
typedef struct ls_character_character_body_results { ls_physics3d_body_id result; } ls_character_character_body_results;
#define LS_KIT_CHARACTER_CHARACTER_BODY UINT64_C(0x86f900060405274b)
/* Body stands in for it in the world, where rays, sensors and other bodies meet it. To delete the character,
 * remove this body. */
static inline ls_result ls_character_character_body(ls_handle handle, ls_character_character self, ls_physics3d_body_id *result) {
    ls_character_character_body_args args = {self};
    ls_character_character_body_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_BODY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_set_body_args { ls_character_character self; ls_physics3d_body_id value; } ls_character_character_set_body_args;
#define LS_KIT_CHARACTER_CHARACTER_SET_BODY UINT64_C(0x67547297aa8241cb)
/* Sets Body. */
static inline ls_result ls_character_character_set_body(ls_handle handle, ls_character_character self, ls_physics3d_body_id value) {
    ls_character_character_set_body_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_SET_BODY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_character_character_position_args { ls_character_character self; } ls_character_character_position_args;
typedef struct ls_character_character_position_results { ls_vec3 result; } ls_character_character_position_results;
#define LS_KIT_CHARACTER_CHARACTER_POSITION UINT64_C(0x23f83ea28c1d6eec)
/* of its feet */
static inline ls_result ls_character_character_position(ls_handle handle, ls_character_character self, ls_vec3 *result) {
    ls_character_character_position_args args = {self};
    ls_character_character_position_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_POSITION, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_set_position_args { ls_character_character self; ls_vec3 value; } ls_character_character_set_position_args;
#define LS_KIT_CHARACTER_CHARACTER_SET_POSITION UINT64_C(0xc230bf4c0b284c15)
/* Sets Position. */
static inline ls_result ls_character_character_set_position(ls_handle handle, ls_character_character self, ls_vec3 value) {
    ls_character_character_set_position_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_SET_POSITION, &args, NULL, 1);
    return outcome;
}

typedef struct ls_character_character_velocity_args { ls_character_character self; } ls_character_character_velocity_args;
typedef struct ls_character_character_velocity_results { ls_vec3 result; } ls_character_character_velocity_results;
#define LS_KIT_CHARACTER_CHARACTER_VELOCITY UINT64_C(0x90a55017adb29346)
/* Velocity is its motion apart from walking and riding: falling, jumping and being knocked. Add to it for a blast
 * or a launch pad. The ground wears it off. */
static inline ls_result ls_character_character_velocity(ls_handle handle, ls_character_character self, ls_vec3 *result) {
    ls_character_character_velocity_args args = {self};
    ls_character_character_velocity_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_VELOCITY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_set_velocity_args { ls_character_character self; ls_vec3 value; } ls_character_character_set_velocity_args;
#define LS_KIT_CHARACTER_CHARACTER_SET_VELOCITY UINT64_C(0xfd02e18395f0f175)
/* Sets Velocity. */
static inline ls_result ls_character_character_set_velocity(ls_handle handle, ls_character_character self, ls_vec3 value) {
    ls_character_character_set_velocity_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_SET_VELOCITY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_character_character_ground_args { ls_character_character self; } ls_character_character_ground_args;
typedef struct ls_character_character_ground_results { ls_character_ground result; } ls_character_character_ground_results;
#define LS_KIT_CHARACTER_CHARACTER_GROUND UINT64_C(0xa2c49ba700330fe7)
/* Gives Ground. */
static inline ls_result ls_character_character_ground(ls_handle handle, ls_character_character self, ls_character_ground *result) {
    ls_character_character_ground_args args = {self};
    ls_character_character_ground_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_GROUND, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_set_ground_args { ls_character_character self; ls_character_ground value; } ls_character_character_set_ground_args;
#define LS_KIT_CHARACTER_CHARACTER_SET_GROUND UINT64_C(0x403402119becec9c)
/* Sets Ground. */
static inline ls_result ls_character_character_set_ground(ls_handle handle, ls_character_character self, ls_character_ground value) {
    ls_character_character_set_ground_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_SET_GROUND, &args, NULL, 1);
    return outcome;
}

typedef struct ls_character_character_moved_args { ls_character_character self; } ls_character_character_moved_args;
typedef struct ls_character_character_moved_results { ls_vec3 result; } ls_character_character_moved_results;
#define LS_KIT_CHARACTER_CHARACTER_MOVED UINT64_C(0xc7fda901d9f18d9b)
/* how far the last Move took it */
static inline ls_result ls_character_character_moved(ls_handle handle, ls_character_character self, ls_vec3 *result) {
    ls_character_character_moved_args args = {self};
    ls_character_character_moved_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_MOVED, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_set_moved_args { ls_character_character self; ls_vec3 value; } ls_character_character_set_moved_args;
#define LS_KIT_CHARACTER_CHARACTER_SET_MOVED UINT64_C(0xcbc04becead7a7d1)
/* Sets Moved. */
static inline ls_result ls_character_character_set_moved(ls_handle handle, ls_character_character self, ls_vec3 value) {
    ls_character_character_set_moved_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_SET_MOVED, &args, NULL, 1);
    return outcome;
}

typedef struct ls_character_character_turned_args { ls_character_character self; } ls_character_character_turned_args;
typedef struct ls_character_character_turned_results { ls_fixed result; } ls_character_character_turned_results;
#define LS_KIT_CHARACTER_CHARACTER_TURNED UINT64_C(0x35bdba888190d4e5)
/* how far its platform turned about +Y meanwhile; add it to the way it faces */
static inline ls_result ls_character_character_turned(ls_handle handle, ls_character_character self, ls_fixed *result) {
    ls_character_character_turned_args args = {self};
    ls_character_character_turned_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_TURNED, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_character_character_set_turned_args { ls_character_character self; ls_fixed value; } ls_character_character_set_turned_args;
#define LS_KIT_CHARACTER_CHARACTER_SET_TURNED UINT64_C(0xa89df330265a7566)
/* Sets Turned. */
static inline ls_result ls_character_character_set_turned(ls_handle handle, ls_character_character self, ls_fixed value) {
    ls_character_character_set_turned_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_CHARACTER_CHARACTER_SET_TURNED, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_empty_vehicle_results { ls_vehicle_vehicle result; } ls_vehicle_empty_vehicle_results;
#define LS_KIT_VEHICLE_EMPTY_VEHICLE UINT64_C(0x259a1b975c35ec60)
/* Makes a new, empty object. */
static inline ls_result ls_vehicle_empty_vehicle(ls_handle handle, ls_vehicle_vehicle *result) {
    ls_vehicle_empty_vehicle_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_EMPTY_VEHICLE, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_body_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_body_args;
typedef struct ls_vehicle_vehicle_body_results { ls_physics3d_body_id result; } ls_vehicle_vehicle_body_results;
#define LS_KIT_VEHICLE_VEHICLE_BODY UINT64_C(0x6870d6ab1a95beb8)
/* Gives Body. */
static inline ls_result ls_vehicle_vehicle_body(ls_handle handle, ls_vehicle_vehicle self, ls_physics3d_body_id *result) {
    ls_vehicle_vehicle_body_args args = {self};
    ls_vehicle_vehicle_body_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_BODY, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_set_body_args { ls_vehicle_vehicle self; ls_physics3d_body_id value; } ls_vehicle_vehicle_set_body_args;
#define LS_KIT_VEHICLE_VEHICLE_SET_BODY UINT64_C(0xe09527ae3a7cce59)
/* Sets Body. */
static inline ls_result ls_vehicle_vehicle_set_body(ls_handle handle, ls_vehicle_vehicle self, ls_physics3d_body_id value) {
    ls_vehicle_vehicle_set_body_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SET_BODY, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_def_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_def_args;
typedef struct ls_vehicle_vehicle_def_results { ls_vehicle_def result; } ls_vehicle_vehicle_def_results;
#define LS_KIT_VEHICLE_VEHICLE_DEF UINT64_C(0x34b8b3303ac99084)
/* Def has its defaults filled in. Its numbers may be changed between ticks, for a boost or for damage, but only
 * New checks their ranges. */
static inline ls_result ls_vehicle_vehicle_def(ls_handle handle, ls_vehicle_vehicle self, ls_vehicle_def *result) {
    ls_vehicle_vehicle_def_args args = {self};
    ls_vehicle_vehicle_def_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_DEF, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_set_def_args { ls_vehicle_vehicle self; ls_vehicle_def value; } ls_vehicle_vehicle_set_def_args;
#define LS_KIT_VEHICLE_VEHICLE_SET_DEF UINT64_C(0xeccdcdc786ffd495)
/* Sets Def. */
static inline ls_result ls_vehicle_vehicle_set_def(ls_handle handle, ls_vehicle_vehicle self, ls_vehicle_def value) {
    ls_vehicle_vehicle_set_def_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SET_DEF, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_wheels_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_wheels_args;
typedef struct ls_vehicle_vehicle_wheels_results { ls_vehicle_wheel_list result; } ls_vehicle_vehicle_wheels_results;
#define LS_KIT_VEHICLE_VEHICLE_WHEELS UINT64_C(0x76ccc2d4bfa3699e)
/* axle by axle, the left one first */
static inline ls_result ls_vehicle_vehicle_wheels(ls_handle handle, ls_vehicle_vehicle self, ls_vehicle_wheel_list *result) {
    ls_vehicle_vehicle_wheels_args args = {self};
    ls_vehicle_vehicle_wheels_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_WHEELS, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_set_wheels_args { ls_vehicle_vehicle self; ls_vehicle_wheel_list value; } ls_vehicle_vehicle_set_wheels_args;
#define LS_KIT_VEHICLE_VEHICLE_SET_WHEELS UINT64_C(0x5b2e4dca6efe08bc)
/* Sets Wheels. */
static inline ls_result ls_vehicle_vehicle_set_wheels(ls_handle handle, ls_vehicle_vehicle self, ls_vehicle_wheel_list value) {
    ls_vehicle_vehicle_set_wheels_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SET_WHEELS, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_gear_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_gear_args;
typedef struct ls_vehicle_vehicle_gear_results { int64_t result; } ls_vehicle_vehicle_gear_results;
#define LS_KIT_VEHICLE_VEHICLE_GEAR UINT64_C(0x698cfbe9af3dc276)
/* from 1, or -1 in reverse */
static inline ls_result ls_vehicle_vehicle_gear(ls_handle handle, ls_vehicle_vehicle self, int64_t *result) {
    ls_vehicle_vehicle_gear_args args = {self};
    ls_vehicle_vehicle_gear_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_GEAR, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_set_gear_args { ls_vehicle_vehicle self; int64_t value; } ls_vehicle_vehicle_set_gear_args;
#define LS_KIT_VEHICLE_VEHICLE_SET_GEAR UINT64_C(0x52f9695a006b7abf)
/* Sets Gear. */
static inline ls_result ls_vehicle_vehicle_set_gear(ls_handle handle, ls_vehicle_vehicle self, int64_t value) {
    ls_vehicle_vehicle_set_gear_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SET_GEAR, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_rpm_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_rpm_args;
typedef struct ls_vehicle_vehicle_rpm_results { ls_fixed result; } ls_vehicle_vehicle_rpm_results;
#define LS_KIT_VEHICLE_VEHICLE_RPM UINT64_C(0x27271e71a583f923)
/* Gives RPM. */
static inline ls_result ls_vehicle_vehicle_rpm(ls_handle handle, ls_vehicle_vehicle self, ls_fixed *result) {
    ls_vehicle_vehicle_rpm_args args = {self};
    ls_vehicle_vehicle_rpm_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_RPM, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_set_rpm_args { ls_vehicle_vehicle self; ls_fixed value; } ls_vehicle_vehicle_set_rpm_args;
#define LS_KIT_VEHICLE_VEHICLE_SET_RPM UINT64_C(0x53cf943723b25a84)
/* Sets RPM. */
static inline ls_result ls_vehicle_vehicle_set_rpm(ls_handle handle, ls_vehicle_vehicle self, ls_fixed value) {
    ls_vehicle_vehicle_set_rpm_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SET_RPM, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_speed_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_speed_args;
typedef struct ls_vehicle_vehicle_speed_results { ls_fixed result; } ls_vehicle_vehicle_speed_results;
#define LS_KIT_VEHICLE_VEHICLE_SPEED UINT64_C(0x69efb2acad7f3270)
/* forward, over the ground that the wheels are on, in m/s */
static inline ls_result ls_vehicle_vehicle_speed(ls_handle handle, ls_vehicle_vehicle self, ls_fixed *result) {
    ls_vehicle_vehicle_speed_args args = {self};
    ls_vehicle_vehicle_speed_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SPEED, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_set_speed_args { ls_vehicle_vehicle self; ls_fixed value; } ls_vehicle_vehicle_set_speed_args;
#define LS_KIT_VEHICLE_VEHICLE_SET_SPEED UINT64_C(0x944836ef93712f5c)
/* Sets Speed. */
static inline ls_result ls_vehicle_vehicle_set_speed(ls_handle handle, ls_vehicle_vehicle self, ls_fixed value) {
    ls_vehicle_vehicle_set_speed_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SET_SPEED, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_steer_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_steer_args;
typedef struct ls_vehicle_vehicle_steer_results { ls_fixed result; } ls_vehicle_vehicle_steer_results;
#define LS_KIT_VEHICLE_VEHICLE_STEER UINT64_C(0xbd47f7d9635668b1)
/* where the steering wheel is, from -1 to 1 */
static inline ls_result ls_vehicle_vehicle_steer(ls_handle handle, ls_vehicle_vehicle self, ls_fixed *result) {
    ls_vehicle_vehicle_steer_args args = {self};
    ls_vehicle_vehicle_steer_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_STEER, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_set_steer_args { ls_vehicle_vehicle self; ls_fixed value; } ls_vehicle_vehicle_set_steer_args;
#define LS_KIT_VEHICLE_VEHICLE_SET_STEER UINT64_C(0x000082c03e6e1a32)
/* Sets Steer. */
static inline ls_result ls_vehicle_vehicle_set_steer(ls_handle handle, ls_vehicle_vehicle self, ls_fixed value) {
    ls_vehicle_vehicle_set_steer_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SET_STEER, &args, NULL, 1);
    return outcome;
}

typedef struct ls_vehicle_vehicle_shifting_args { ls_vehicle_vehicle self; } ls_vehicle_vehicle_shifting_args;
typedef struct ls_vehicle_vehicle_shifting_results { ls_fixed result; } ls_vehicle_vehicle_shifting_results;
#define LS_KIT_VEHICLE_VEHICLE_SHIFTING UINT64_C(0x5ec87b0e6c5953af)
/* the seconds left of a change of gear */
static inline ls_result ls_vehicle_vehicle_shifting(ls_handle handle, ls_vehicle_vehicle self, ls_fixed *result) {
    ls_vehicle_vehicle_shifting_args args = {self};
    ls_vehicle_vehicle_shifting_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SHIFTING, &args, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_vehicle_vehicle_set_shifting_args { ls_vehicle_vehicle self; ls_fixed value; } ls_vehicle_vehicle_set_shifting_args;
#define LS_KIT_VEHICLE_VEHICLE_SET_SHIFTING UINT64_C(0x5dece4d5ffcca480)
/* Sets Shifting. */
static inline ls_result ls_vehicle_vehicle_set_shifting(ls_handle handle, ls_vehicle_vehicle self, ls_fixed value) {
    ls_vehicle_vehicle_set_shifting_args args = {self, value};
    ls_result outcome = ls_kit_call(handle, LS_KIT_VEHICLE_VEHICLE_SET_SHIFTING, &args, NULL, 1);
    return outcome;
}

typedef struct ls_sight_empty_fog_results { ls_sight_fog result; } ls_sight_empty_fog_results;
#define LS_KIT_SIGHT_EMPTY_FOG UINT64_C(0xde8aedab3d3ec180)
/* Makes a new, empty object. */
static inline ls_result ls_sight_empty_fog(ls_handle handle, ls_sight_fog *result) {
    ls_sight_empty_fog_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_SIGHT_EMPTY_FOG, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

typedef struct ls_steer_empty_units_results { ls_steer_units result; } ls_steer_empty_units_results;
#define LS_KIT_STEER_EMPTY_UNITS UINT64_C(0xf1523d494d00c073)
/* Makes a new, empty object. */
static inline ls_result ls_steer_empty_units(ls_handle handle, ls_steer_units *result) {
    ls_steer_empty_units_results results;
    ls_result outcome = ls_kit_call(handle, LS_KIT_STEER_EMPTY_UNITS, NULL, &results, 1);
    if (outcome >= 0 && result) *result = results.result;
    return outcome;
}

#endif
