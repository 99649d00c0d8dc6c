/* The library's threads take none of the host's signals. */
#define _POSIX_C_SOURCE 200112L
#include "harness.h"

#ifdef __linux__
#include <signal.h>
#include <unistd.h>

/* A server blocks its signals in main and waits for them, but the library's threads are older than main. */
void test_signals(void) {
    const int numbers[] = {SIGTERM, SIGINT, SIGHUP, SIGUSR1, SIGALRM};
    const peer *p = open_mine(LS_HOST, OPTIONS(OPT("virtual", "true")));
    for (size_t i = 0; i < COUNT(numbers); i++) {
        sigset_t awaited, before;
        int taken;
        sigemptyset(&awaited);
        sigaddset(&awaited, numbers[i]);
        CHECK(sigprocmask(SIG_BLOCK, &awaited, &before) == 0 && !sigismember(&before, numbers[i]));
        CHECK(kill(getpid(), numbers[i]) == 0);
        UNTIL(p->status.tick > 5 * (i + 1));
        CHECK(sigwait(&awaited, &taken) == 0 && taken == numbers[i]);
        CHECK(sigprocmask(SIG_SETMASK, &before, NULL) == 0);
    }
}
#else
void test_signals(void) {}
#endif
