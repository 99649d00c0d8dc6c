#include <stdio.h>

#include "lockstep.h"
#include "lockstep_fixed.h"

#define MAX_PLAYERS 8
#define COINS 5
#define FIELD_RADIUS (8 * LS_ONE) /* in metres */
#define SPEED (5 * LS_ONE)        /* in metres per second */

LS_TYPES(types,
    /* One seat's controls for one tick. */
    typedef struct { int8_t X, Y; } Controls;

    typedef struct { ls_vec2 At; int32_t Score; } Player;

    /* All that is simulated. The library saves, hashes and rolls it back. */
    typedef struct {
        struct { int32_t Count; Player Items[MAX_PLAYERS]; } Players; /* by seat */
        ls_vec2 Coins[COINS];
        ls_rng Dice;
    } World;
);

static void start(World *world, const ls_request *request) {
    world->Dice = ls_rng_new(request->seed, "places");
    world->Players.Count = request->seats;
    for (int seat = 0; seat < request->seats; seat++) world->Players.Items[seat].At = ls_rng_in_disc(&world->Dice, FIELD_RADIUS);
    for (int i = 0; i < COINS; i++) world->Coins[i] = ls_rng_in_disc(&world->Dice, FIELD_RADIUS);
}

/* Runs one tick. It may depend on nothing but its arguments. */
static void step(ls_handle peer, World *world, const ls_request *request) {
    const Controls *controls = request->inputs;
    for (int seat = 0; seat < request->seats; seat++) {
        if (request->status[seat] == LS_EMPTY || request->status[seat] == LS_LEFT) continue;
        Player *player = &world->Players.Items[seat];
        ls_vec2 heading = ls_vec2_normalize(ls_v2(ls_from_int(controls[seat].X), ls_from_int(controls[seat].Y)));
        ls_vec2 move = ls_vec2_scale(ls_vec2_scale(heading, SPEED), ls_ratio(1, request->tick_rate));
        player->At = ls_vec2_clamp_len(ls_vec2_add(player->At, move), FIELD_RADIUS);
        for (int i = 0; i < COINS; i++) {
            if (!ls_vec2_within(player->At, world->Coins[i], LS_HALF)) continue;
            player->Score++;
            world->Coins[i] = ls_rng_in_disc(&world->Dice, FIELD_RADIUS);
            ls_emit(peer, &(ls_effect){.kind = "coin", .key = (uint64_t)seat});
        }
    }
}

/* Heads for the nearest coin, and is about as slow to react as a person. */
static void steer_bot(const World *world, const ls_request *request) {
    if (request->tick % 6 != 0) return;
    ls_vec2 at = world->Players.Items[request->seat].At, goal = world->Coins[0];
    for (int i = 1; i < COINS; i++) {
        if (ls_vec2_dist(at, world->Coins[i]) < ls_vec2_dist(at, goal)) goal = world->Coins[i];
    }
    ls_vec2 way = ls_vec2_scale(ls_vec2_normalize(ls_vec2_sub(goal, at)), ls_from_int(100));
    *(Controls *)request->answer = (Controls){(int8_t)ls_to_int(way.x), (int8_t)ls_to_int(way.y)};
}

/* Answers the requests of the last call, and returns its result. */
static ls_result answer(ls_handle peer) {
    ls_request request = {.size = sizeof request};
    ls_result result;
    while ((result = ls_next(peer, &request)) > 0) {
        if (request.kind == LS_NEW) start(request.state, &request);
        if (request.kind == LS_STEP) step(peer, request.state, &request);
        if (request.kind == LS_BOT) steer_bot(request.state, &request);
    }
    return result;
}

static const ls_option defaults[] = {{"players", "2", 0}, {"predict", "20", 0}};

static const ls_game game = {
    .size = sizeof game, .name = "coins", .version = "1",
    .types = types, .state = LS_TYPE(World), .input = LS_TYPE(Controls),
    .tick_rate = 60, .max_seats = MAX_PLAYERS, .answers = LS_BOT,
    .defaults = defaults, .default_count = 2,
};

int main(int argc, char **argv) {
    ls_handle run;
    ls_status status = {.size = sizeof status};
    if (ls_main(&game, argc, (const char *const *)argv, &run) < 0 || answer(run) < 0 || ls_get_status(run, &status) < 0) {
        fprintf(stderr, "%s\n", ls_error());
        return 1;
    }
    ls_close(run);
    return status.exit_status;
}
