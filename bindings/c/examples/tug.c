/* A tug of war. With no argument it hosts and prints an invite, and with an invite it joins. */
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <time.h>

#include "lockstep.h"

LS_TYPES(types,
    typedef struct { bool Pull; } Input;
    typedef struct { int32_t Rope; } World;
);

static const ls_game game = {
    .size = sizeof game, .name = "tug", .version = "1", .tick_rate = 60, .max_seats = 2,
    .types = types, .state = LS_TYPE(World), .input = LS_TYPE(Input), .answers = LS_OVER,
};

/* Answers the requests of the last call, and returns its result. */
static ls_result answer(ls_handle peer) {
    ls_request request = {.size = sizeof request};
    ls_result result;
    while ((result = ls_next(peer, &request)) > 0) {
        World *world = request.state;
        const Input *inputs = request.inputs;
        if (request.kind == LS_STEP) world->Rope += inputs[1].Pull - inputs[0].Pull;
        if (request.kind == LS_OVER) *(bool *)request.answer = world->Rope <= -60 || world->Rope >= 60;
    }
    return result;
}

/* These three stand for your engine. The guest pulls all the time, and the host now and then. */
static bool key_is_down(int seat, uint32_t tick) { return seat == 1 || tick % 3 == 0; }
static void draw(const World *world) { printf("\rthe rope is at %3d", (int)world->Rope); }
static void wait_for(int64_t nanoseconds) { nanosleep(&(struct timespec){.tv_nsec = (long)nanoseconds}, NULL); }

static int fail(void) {
    fprintf(stderr, "%s\n", ls_error());
    return 1;
}

int main(int argc, char **argv) {
    bool hosting = argc < 2;
    ls_option options[] = {{"players", "2", 0}, {"predict", "8", 0}, {hosting ? "listen" : "invite", hosting ? "" : argv[1], 0}};
    ls_handle peer;
    if (ls_open(&game, hosting ? LS_HOST : LS_JOIN, options, 3, &peer) < 0 || answer(peer) < 0) return fail();

    ls_value text = {.size = sizeof text};
    if (hosting && ls_get(peer, LS_INFO, "Invite", &text) == LS_OK) fprintf(stderr, "%s\n", text.text);

    ls_status status = {.size = sizeof status};
    while (status.phase != LS_STOPPED) {
        for (int seat = 0; seat < 2; seat++) {
            Input input = {key_is_down(seat, status.tick)};
            if (status.seats >> seat & 1) ls_set_input(peer, seat, &input, sizeof input);
        }
        if (ls_update(peer, ls_now()) < 0 || answer(peer) < 0) return fail();
        ls_get_status(peer, &status);
        if (status.state) draw(status.state);
        wait_for(status.idle);
    }

    if (ls_get(peer, LS_INFO, "Error", &text) == LS_OK) printf("\n%s\n", *text.text ? text.text : "the match is over");
    return ls_close(peer) < 0 ? fail() : 0;
}
