/* Runs the suites that its arguments name, or all of them. It writes files in the working folder. */
#define _POSIX_C_SOURCE 199309L
#include "harness.h"

#ifdef _WIN32
#include <windows.h>
static void nap(void) { Sleep(5); }
#else
#include <time.h>
static void nap(void) { nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL); }
#endif

enum { MAX_PEERS = 8, MAX_IN_FLIGHT = 4096, MAX_LINKS = 256, DELAY_TICKS = 3, TICK_NANOSECONDS = 16666667 };

static peer peers[MAX_PEERS];
static int peer_count;
static bool real_time;
static int64_t virtual_ticks;

/* A link joins the connection that one peer opened to the one that another accepted. */
static struct { int from, to; int64_t opened; } links[MAX_LINKS];
static int link_count;
static struct { int to; int64_t due; ls_packet packet; } in_flight[MAX_IN_FLIGHT];
static int in_flight_count;

void failed(const char *file, int line, const char *what) {
    fprintf(stderr, "FAIL %s:%d: %s\nthe last error was: %s\n", file, line, what, ls_error());
    for (int i = 0; i < peer_count; i++) {
        ls_value error = {.size = sizeof error};
        if (ls_get(peers[i].handle, LS_INFO, "Error", &error) == LS_OK) {
            fprintf(stderr, "peer %d: phase %d, tick %u: %s%s\n", i, (int)peers[i].status.phase, (unsigned)peers[i].status.tick, error.text, peers[i].last_text[LS_EVENT_ROOM_DENIED]);
        }
    }
    _Exit(1);
}

ls_result finish(peer *p, ls_result begun) {
    if (begun < 0) return begun;
    ls_request request = {.size = sizeof request};
    ls_result result;
    while ((result = ls_next(p->handle, &request)) > 0) p->answer(p->handle, &request);
    if (result < 0) return result;
    p->status.size = sizeof p->status;
    OK(ls_get_status(p->handle, &p->status));
    ls_event event = {.size = sizeof event};
    while (ls_poll(p->handle, &event) > 0) {
        CHECK(event.kind > 0 && event.kind < (int)COUNT(p->events));
        p->events[event.kind]++;
        snprintf(p->last_text[event.kind], sizeof *p->last_text, "%s", event.text);
        if (event.kind == LS_EVENT_DESYNC) snprintf(p->desync_path, sizeof p->desync_path, "%s", event.path);
    }
    return result;
}

peer *open_game(const ls_game *game, void (*answer)(ls_handle, const ls_request *), int32_t role, const ls_option *options) {
    CHECK(peer_count < MAX_PEERS);
    size_t count = 0;
    while (options[count].name) count++;
    peer *p = &peers[peer_count++];
    memset(p, 0, sizeof *p);
    p->answer = answer;
    OK(finish(p, ls_open(game, role, options, count, &p->handle)));
    return p;
}

peer *open_mine(int32_t role, const ls_option *options) { return open_game(&mine, answer_mine, role, options); }

void close_peer(peer *p) {
    if (p->handle) OK(ls_close(p->handle));
    p->handle = 0;
}

void close_peers(void) {
    while (peer_count > 0) close_peer(&peers[--peer_count]);
    while (in_flight_count > 0) free((void *)in_flight[--in_flight_count].packet.data);
    link_count = 0;
    real_time = false;
}

void use_real_time(void) { real_time = true; }

static void send_packet(int from, ls_packet packet) {
    if (packet.kind == LS_OPEN) {
        CHECK(link_count < MAX_LINKS);
        links[link_count].from = from;
        links[link_count].to = packet.length ? *(const char *)packet.data - '0' : 0;
        links[link_count++].opened = packet.connection;
    }
    int link = (int)-packet.connection - 1;
    for (int i = 0; i < link_count && packet.connection > 0; i++) {
        if (links[i].from == from && links[i].opened == packet.connection) link = i;
    }
    CHECK(link >= 0 && link < link_count && in_flight_count < MAX_IN_FLIGHT);
    char name = (char)('0' + from);
    if (packet.kind == LS_OPEN) packet.length = 1;
    char *copy = malloc(packet.length + 1);
    CHECK(copy);
    if (packet.length) memcpy(copy, packet.kind == LS_OPEN ? &name : packet.data, packet.length);
    in_flight[in_flight_count].to = packet.connection > 0 ? links[link].to : links[link].from;
    packet.connection = packet.connection > 0 ? -link - 1 : links[link].opened;
    packet.data = copy;
    in_flight[in_flight_count].due = virtual_ticks + DELAY_TICKS;
    in_flight[in_flight_count++].packet = packet;
}

static void deliver_packets(void) {
    int done = 0;
    for (; done < in_flight_count && in_flight[done].due <= virtual_ticks; done++) {
        const peer *to = &peers[in_flight[done].to];
        if (to->handle && !to->cut_off) OK(ls_give_packet(to->handle, &in_flight[done].packet));
        free((void *)in_flight[done].packet.data);
    }
    in_flight_count -= done;
    memmove(in_flight, in_flight + done, (size_t)in_flight_count * sizeof *in_flight);
}

void tick(void) {
    if (real_time) nap();
    virtual_ticks++;
    deliver_packets();
    for (int i = 0; i < peer_count; i++) {
        peer *p = &peers[i];
        if (!p->handle || p->cut_off) continue;
        OK(finish(p, ls_update(p->handle, real_time ? ls_now() : virtual_ticks * TICK_NANOSECONDS)));
        ls_packet packet = {.size = sizeof packet};
        while (ls_take_packet(p->handle, &packet) > 0) send_packet(i, packet);
    }
}

int64_t info_number(const peer *p, const char *path) {
    ls_value value = {.size = sizeof value};
    OK(ls_get(p->handle, LS_INFO, path, &value));
    return value.type == LS_LIST ? (int64_t)value.count : value.integer;
}

const char *info_text(const peer *p, const char *path) {
    static char texts[4][1024];
    static unsigned next;
    char *text = texts[next++ % COUNT(texts)];
    ls_value value = {.size = sizeof value};
    OK(ls_get(p->handle, LS_INFO, path, &value));
    snprintf(text, sizeof *texts, "%s", value.text);
    return text;
}

void check_same_end(peer *const *list, size_t count, uint32_t end) {
    for (size_t i = 0; i < count; i++) UNTIL(list[i]->events[LS_EVENT_STOPPED] > 0);
    for (size_t i = 0; i < count; i++) {
        CHECK(strcmp(info_text(list[i], "Error"), "") == 0 && !info_number(list[i], "Disputed"));
        CHECK(list[i]->status.confirmed_tick == end);
        CHECK(list[i]->status.hash != 0 && list[i]->status.hash == list[0]->status.hash);
    }
}

int main(int argc, char **argv) {
    static const struct { const char *name; void (*run)(void); } suites[] = {
        {"errors", test_errors},   {"matches", test_matches}, {"files", test_files},         {"kit", test_kit},
        {"sockets", test_sockets}, {"relay", test_relay},     {"random", test_random_calls}, {"leaks", test_leaks},
        {"signals", test_signals},
    };
    int ran = 0;
    for (size_t i = 0; i < COUNT(suites); i++) {
        bool chosen = argc == 1;
        for (int arg = 1; arg < argc; arg++) chosen |= strcmp(argv[arg], suites[i].name) == 0;
        if (!chosen) continue;
        suites[i].run();
        close_peers();
        printf("ok   %s\n", suites[i].name);
        fflush(stdout);
        ran++;
    }
    CHECK(argc == 1 || ran == argc - 1);
    return 0;
}
