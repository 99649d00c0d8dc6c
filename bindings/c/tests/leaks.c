/* A thousand matches leave nothing behind. LeakSanitizer watches C's heap, and testdata/usage.go shows Go's. */
#include "harness.h"

typedef struct { int64_t heap_bytes, goroutines, threads; } usage;
void lstest_usage(int64_t *heap_bytes, int64_t *goroutines, int64_t *threads);

static usage settled_usage(void) {
    usage u;
    lstest_usage(&u.heap_bytes, &u.goroutines, &u.threads);
    return u;
}

/* Each tenth match is played over sockets, and each seventh is closed in the middle of a request. */
static void play_and_close(int number) {
    if (number % 10 == 0) {
        use_real_time();
        peer *host = open_mine(LS_HOST, OPTIONS(OPT("listen", ""), OPT("players", "2")));
        const peer *guest = open_mine(LS_JOIN, OPTIONS(OPT("invite", info_text(host, "Invite"))));
        UNTIL(guest->events[LS_EVENT_CONNECTED] > 0);
    } else {
        remove("leak.replay");
        peer *p = open_mine(LS_HOST, OPTIONS(OPT("virtual", "true"), OPT("bot", "true"), OPT("record", "leak.replay")));
        UNTIL(p->status.tick >= 3);
        if (number % 7 == 0) OK(ls_set_input(p->handle, 0, &(Input){1}, sizeof(Input)) | ls_update(p->handle, INT64_C(1) << 50));
    }
    close_peers();
}

void test_leaks(void) {
    for (int i = 0; i < 50; i++) play_and_close(i);
    usage before = settled_usage();
    for (int i = 0; i < 1000; i++) play_and_close(i);
    usage after = settled_usage();
    printf("     Go's heap: %ld KB, then %ld; goroutines: %ld, then %ld; threads: %ld, then %ld\n", (long)(before.heap_bytes / 1024), (long)(after.heap_bytes / 1024),
           (long)before.goroutines, (long)after.goroutines, (long)before.threads, (long)after.threads);
    CHECK(after.heap_bytes - before.heap_bytes < 256 * 1000);
    CHECK(after.goroutines <= before.goroutines);
    CHECK(after.threads - before.threads < 10); /* Go keeps the most that it has needed at one time */
}
