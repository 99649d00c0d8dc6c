/* The C side of the group "interface". interface.go says what each measurement is.
 *
 *     interface frames PREDICT PAUSE_NANOSECONDS COUNT    prints the median nanoseconds of the full frames, and their number
 *     interface column AGENTS COUNT                       prints the nanoseconds of a read and of a copy */
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "lockstep.h"

LS_TYPES(types,
    typedef struct { uint8_t Value; } Input;
    typedef struct { uint32_t Cells[4096]; } World;
);

enum { WARM_UP = 600, DELAY_TICKS = 6, MAX_PACKETS = 64, TICK_NANOSECONDS = 16666667 };

static int64_t steps;

static void must(ls_result result) {
    if (result >= 0) return;
    fprintf(stderr, "%s\n", ls_error());
    exit(1);
}

static void finish(ls_handle peer, ls_result begun) {
    must(begun);
    ls_request request = {.size = sizeof request};
    ls_result result;
    while ((result = ls_next(peer, &request)) > 0) {
        if (request.kind != LS_STEP) continue;
        const Input *inputs = request.inputs;
        ((World *)request.state)->Cells[request.tick % 4096] += (uint32_t)(inputs[0].Value + inputs[1].Value);
        steps++;
    }
    must(result);
}

static void frame(ls_handle peer, int32_t seat, int64_t tick) {
    ls_status status = {.size = sizeof status};
    ls_event event = {.size = sizeof event};
    must(ls_set_input(peer, seat, &(Input){(uint8_t)(tick % 200 + 1)}, sizeof(Input)));
    finish(peer, ls_update(peer, tick * TICK_NANOSECONDS));
    must(ls_get_status(peer, &status));
    while (ls_poll(peer, &event) > 0) continue;
}

/* The packets of one tick, in one direction. */
typedef struct { ls_packet packets[MAX_PACKETS]; int count; } batch;

static void deliver(batch *b, ls_handle to) {
    for (int i = 0; i < b->count; i++) {
        must(ls_give_packet(to, &b->packets[i]));
        free((void *)b->packets[i].data);
    }
    b->count = 0;
}

static void collect(batch *b, ls_handle from) {
    ls_packet packet = {.size = sizeof packet};
    while (b->count < MAX_PACKETS && ls_take_packet(from, &packet) > 0) {
        void *copy = malloc(packet.length + 1);
        if (!copy) abort();
        if (packet.length > 0) memcpy(copy, packet.data, packet.length);
        b->packets[b->count++] = (ls_packet){sizeof packet, packet.kind, -packet.connection, copy, packet.length};
    }
}

static int ascending(const void *a, const void *b) { return (*(const int64_t *)a > *(const int64_t *)b) - (*(const int64_t *)a < *(const int64_t *)b); }

static long median(int64_t *samples, int count) {
    qsort(samples, (size_t)count, sizeof *samples, ascending);
    return (long)samples[count / 2];
}

static int time_frames(const char *predict, long pause, int count, int64_t *times) {
    int full = 0, depth = atoi(predict) > 0 ? atoi(predict) : 1;
    ls_game game = {.size = sizeof game, .name = "cells", .types = types, .state = LS_TYPE(World), .input = LS_TYPE(Input), .tick_rate = 60};
    ls_option options[] = {{"virtual", "true", 0}, {"transport", "peer", 0}, {"players", "2", 0}, {"predict", predict, 0}};
    ls_handle host, guest;
    ls_result opened = ls_open(&game, LS_HOST, options, 3, &host);
    finish(host, opened);
    opened = ls_open(&game, LS_JOIN, options, 4, &guest);
    finish(guest, opened);
    static batch up[DELAY_TICKS], down[DELAY_TICKS];
    for (int tick = 1; tick <= WARM_UP + count; tick++) {
        deliver(&up[tick % DELAY_TICKS], host);
        frame(host, 0, tick);
        collect(&down[(tick + DELAY_TICKS - 1) % DELAY_TICKS], host);
        deliver(&down[tick % DELAY_TICKS], guest);
        if (tick > WARM_UP && pause > 0) nanosleep(&(struct timespec){.tv_nsec = pause}, NULL);
        steps = 0;
        int64_t began = ls_now();
        frame(guest, 1, tick);
        if (tick > WARM_UP && steps == depth) times[full++] = ls_now() - began;
        collect(&up[tick % DELAY_TICKS], guest);
    }
    return full;
}

static void time_column(const char *agents, int count, int64_t *reads, int64_t *copies) {
    ls_option options[] = {{"virtual", "true", 0}, {"set.agents", agents, 0}, {"set.prefill", "true", 0}};
    ls_handle peer;
    ls_status status = {.size = sizeof status};
    must(ls_open(NULL, LS_HOST, options, 3, &peer));
    for (int64_t tick = 1; status.tick < 3; tick++) must(ls_update(peer, tick * TICK_NANOSECONDS) | ls_get_status(peer, &status));
    size_t bytes = 4 * (size_t)atol(agents);
    char *from = malloc(2 * bytes), *to = malloc(2 * bytes);
    if (!from || !to) abort();
    memset(from, 1, 2 * bytes);
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    for (int i = 0; i < count; i++) {
        int64_t began = ls_now();
        ls_value columns[2] = {{.size = sizeof(ls_value)}, {.size = sizeof(ls_value)}};
        must(ls_get(peer, LS_STATE, "Zombies.X[*]", &columns[0]) | ls_get(peer, LS_STATE, "Zombies.Y[*]", &columns[1]));
        for (size_t c = 0; c < 2; c++) {
            if (columns[c].count * columns[c].stride != bytes) abort();
            copy(to + c * bytes, columns[c].data, bytes);
        }
        reads[i] = ls_now() - began;
        began = ls_now();
        copy(to, from, 2 * bytes);
        copies[i] = ls_now() - began;
    }
    free(from);
    free(to);
}

int main(int argc, char **argv) {
    static int64_t first[10000], second[10000];
    int count = argc < 4 ? 0 : atoi(argv[argc - 1]);
    if (count < 1 || count > 10000) return 2;
    if (strcmp(argv[1], "frames") == 0) {
        int full = time_frames(argv[2], atol(argv[3]), count, first);
        printf("%ld %d\n", median(first, full), full);
    } else {
        time_column(argv[2], count, first, second);
        printf("%ld %ld\n", median(first, count), median(second, count));
    }
    return 0;
}
