/* What the C tests share: checks, a game that uses every request, and a table of peers. */
#ifndef HARNESS_H
#define HARNESS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lockstep.h"
#include "lockstep_fixed.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define OPTIONS(...) (const ls_option[]){__VA_ARGS__, {NULL, NULL, 0}}
#define OPT(name, value) {name, value, 0}

#define CHECK(condition) ((condition) ? (void)0 : failed(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) >= 0)
#define REFUSED(call, code, words) CHECK((call) == (code) && strstr(ls_error(), words))
void failed(const char *file, int line, const char *what) __attribute__((noreturn));

LS_TYPES(mine_types,
    typedef struct { int8_t Dig; } Input;
    typedef struct { int32_t Gold; } Spend;
    typedef struct { int32_t Gold, Spent; ls_vec2 At; } Miner;
    typedef struct { Miner Miners[4]; int32_t Goal, Gifts; ls_rng Dice; } Mine;
);
extern const ls_game mine;
void answer_mine(ls_handle handle, const ls_request *request);

/* A handle, with what it has reported. */
typedef struct peer {
    ls_handle handle;
    void (*answer)(ls_handle, const ls_request *);
    ls_status status;
    int events[128];
    char last_text[128][256], desync_path[256];
    bool cut_off; /* its packets are lost, and it is not updated */
} peer;

/* Opens a peer that later calls of tick update. The options end with a null name. */
peer *open_game(const ls_game *game, void (*answer)(ls_handle, const ls_request *), int32_t role, const ls_option *options);
peer *open_mine(int32_t role, const ls_option *options);
void close_peer(peer *p);
void close_peers(void);
ls_result finish(peer *p, ls_result begun);

/* Updates every peer once. A virtual tick takes no time, and carries the packets of the option "transport",
 * whose value must be the peer's place in the order of opening, with a delay of three ticks. */
void tick(void);
void use_real_time(void);
#define UNTIL(condition) for (int ticks_left = 20000; !(condition); tick()) CHECK(ticks_left-- > 0)

int64_t info_number(const peer *p, const char *path);
const char *info_text(const peer *p, const char *path); /* lasts for the next few calls */
void check_same_end(peer *const *peers, size_t count, uint32_t tick);

void test_errors(void), test_matches(void), test_files(void), test_kit(void), test_sockets(void), test_relay(void);
void test_random_calls(void), test_leaks(void), test_signals(void);

#endif
