/* The kit's objects in a C game's state. */
#include "harness.h"
#include "lockstep_kit.h"

LS_TYPES(yard_types,
    typedef struct { bool Kick; } Boot;
    typedef struct { ls_physics3d_world Physics; ls_physics3d_body_id Ball; ls_navmesh_mesh Mesh; ls_navmesh_path Path; } Yard;
);

static ls_vec3 metres(int x, int y, int z) { return ls_v3(ls_from_int(x), ls_from_int(y), ls_from_int(z)); }

static void add_ball(ls_handle handle, Yard *yard) {
    ls_geom3d_shape floor = {0}, ball = {0};
    ls_geom3d_box(handle, metres(20, 1, 20), &floor);
    ls_geom3d_sphere(handle, LS_ONE, &ball);
    ls_physics3d_world_configure(handle, yard->Physics, (ls_physics3d_config){.gravity = metres(0, -10, 0)});
    ls_physics3d_world_add(handle, yard->Physics, (ls_physics3d_body_def){0}, floor, (ls_physics3d_shape_def){0}, NULL);
    ls_physics3d_body_def falling = {.kind = LS_PHYSICS3D_DYNAMIC, .position = metres(0, 9, 0)};
    ls_physics3d_world_add(handle, yard->Physics, falling, ball, (ls_physics3d_shape_def){0}, &yard->Ball);
}

static void plan_path(ls_handle handle, Yard *yard) {
    ls_vec3 corners[] = {metres(0, 0, 0), metres(0, 0, 20), metres(20, 0, 20), metres(20, 0, 0)};
    ls_int32_array3 triangles[] = {{{0, 1, 2}}, {{0, 2, 3}}};
    OK(ls_navmesh_bake(handle, (ls_vec3_list){corners, 4}, (ls_int32_array3_list){triangles, 2}, (ls_navmesh_options){.radius = LS_HALF}, &yard->Mesh));
    ls_navmesh_finder finder = {0};
    ls_navmesh_point from = {0}, to = {0};
    ls_navmesh_filter any = {0};
    ls_navmesh_status status;
    OK(ls_navmesh_empty_finder(handle, &finder));
    OK(ls_navmesh_mesh_nearest(handle, yard->Mesh, metres(2, 0, 2), LS_ONE, any, &from, NULL));
    OK(ls_navmesh_mesh_nearest(handle, yard->Mesh, metres(14, 0, 18), LS_ONE, any, &to, NULL));
    OK(ls_navmesh_finder_find(handle, finder, yard->Path, yard->Mesh, from, to, any, &status));
    CHECK(status == LS_NAVMESH_COMPLETE);
}

static void answer_yard(ls_handle handle, const ls_request *request) {
    Yard *yard = request->state;
    if (request->kind == LS_NEW) {
        add_ball(handle, yard);
        plan_path(handle, yard);
    } else if (request->kind == LS_BOT) {
        ((Boot *)request->answer)->Kick = request->tick > 100 && request->tick < 200 && request->tick % 20 < 3;
    } else {
        ls_physics3d_world_apply_impulse_args kicks[2];
        size_t count = 0;
        ls_physics3d_body ball;
        OK(ls_physics3d_world_body(handle, yard->Physics, yard->Ball, &ball));
        for (int seat = 0; seat < 2; seat++) {
            if (((const Boot *)request->inputs)[seat].Kick) kicks[count++] = (ls_physics3d_world_apply_impulse_args){yard->Physics, yard->Ball, ls_v3(ball.mass / 20, 0, 0), ball.center};
        }
        OK(ls_kit_call(handle, LS_KIT_PHYSICS3D_WORLD_APPLY_IMPULSE, kicks, NULL, count));
        OK(ls_physics3d_world_step(handle, yard->Physics, request->tick_rate));
    }
}

static ls_vec3 ball_position(const peer *p) {
    const Yard *yard = p->status.state;
    ls_physics3d_body ball;
    OK(ls_physics3d_world_body(p->handle, yard->Physics, yard->Ball, &ball));
    return ball.position;
}

static bool is_near(ls_fixed value, double want, double within) { return ls_to_double(value) > want - within && ls_to_double(value) < want + within; }

void test_kit(void) {
    ls_game game = {.size = sizeof game, .name = "yard", .version = "1", .types = yard_types, .state = LS_TYPE(Yard), .input = LS_TYPE(Boot), .tick_rate = 60, .answers = LS_BOT};
#define KICKER(address) OPT("virtual", "true"), OPT("transport", address), OPT("predict", "10"), OPT("delay", "0"), OPT("bot", "true")
    peer *host = open_game(&game, answer_yard, LS_HOST, OPTIONS(KICKER("0"), OPT("players", "2"), OPT("ticks", "260")));
    peer *guest = open_game(&game, answer_yard, LS_JOIN, OPTIONS(KICKER("1")));
    UNTIL(guest->status.tick >= 50);
    double seconds = guest->status.tick / 60.0;
    CHECK(is_near(ball_position(guest).y, 9 - 10 * seconds * seconds / 2, 0.05));
    REFUSED(ls_physics3d_world_step(guest->handle, ((const Yard *)guest->status.state)->Physics, 60), LS_ERR_ORDER, "change");

    UNTIL(host->status.tick >= 150);
    peer *late = open_game(&game, answer_yard, LS_JOIN, OPTIONS(OPT("virtual", "true"), OPT("transport", "2"), OPT("spectate", "true")));
    check_same_end((peer *[]){host, guest, late}, 3, 260);
    CHECK(info_number(guest, "Stats.Rollbacks") > 3);
    CHECK(is_near(ball_position(late).y, 2, 0.02) && ball_position(late).x > LS_ONE / 10);
    ls_fixed length;
    OK(ls_navmesh_path_length(late->handle, ((const Yard *)late->status.state)->Path, &length));
    CHECK(is_near(length, 20, 0.01));
}
