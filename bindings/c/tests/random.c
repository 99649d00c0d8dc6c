/* Seeded sequences of calls, in any order and with any arguments. None may crash, hang or break a handle.
 * The variable SEEDS says how many sequences to run. */
#include "harness.h"
#include "lockstep_kit.h"

static ls_rng dice;
static ls_handle handles[4], closed;
static long succeeded, refused, steps;

#define ANY(array) (array)[ls_rng_below(&dice, COUNT(array))]
static int below(int n) { return (int)ls_rng_below(&dice, (uint64_t)n); }
static void *maybe(void *pointer) { return below(12) ? pointer : NULL; }

/* None names a socket. */
static const ls_option options[] = {
    OPT("players", "1"), OPT("players", "2"), OPT("players", "-3"), OPT("predict", "8"), OPT("predict", "99999"), OPT("bot", "true"),
    OPT("ticks", "20"), OPT("mode", "barrier"), OPT("topology", "mesh"), OPT("spectate", "true"), OPT("seats", "0,1"), OPT("delay", "auto"),
    OPT("set.goal", "3"), OPT("token", "?"), OPT("keep_previous", "false"), OPT("file", "mine.replay"), OPT("from", "mine.save"), OPT("name", NULL),
};
static const char *const actions[] = {"chat", "delay", "bot", "corrupt", "step", "seek", "verify", "start", "", "corrupt", "chat", "leave"};
static const char *const texts[] = {NULL, "", "true", "3", "-1", "99999999999", "{}", "{\"Gold\": 1}", "{\"Seat\": 1}", "{\"Rate\": 30}", "[", "\xff\xfe"};
static const char *const commands[] = {"Spend", "Gift", "Pause", "Resume", "StepOnce", "Kick", "VoteKick", "SetSpeed", "SetTickRate", "EndMatch", "", NULL};
static const char *const paths[] = {"", "Miners", "Miners[*].Gold", "Miners[4]", "Miners[-1]", "Miners[*].At[*]", "Dice.State[3]", "Stats", "Players[0].Name", "Room.You", "[", "..", NULL};

static ls_result open_any(ls_handle *handle) {
    ls_option chosen[5] = {OPT("virtual", "true"), OPT("transport", "0"), ANY(options), ANY(options), ANY(options)};
    static const int32_t roles[] = {LS_HOST, LS_HOST, LS_HOST, LS_HOST, LS_SERVE, LS_JOIN, LS_LOBBY, LS_REPLAY, 0};
    closed = *handle;
    ls_close(closed);
    return ls_open(maybe((void *)&mine), ANY(roles), chosen, (size_t)(2 + below(4)), handle);
}

static ls_result answer_some(ls_handle handle) {
    ls_request request = {.size = sizeof request};
    ls_result result = 0;
    for (int left = below(4) ? 1000 : 1; left > 0 && (result = ls_next(handle, &request)) > 0; left--) {
        steps += request.kind == LS_STEP;
        answer_mine(handle, &request);
    }
    return result;
}

static ls_result call_any(int64_t now) {
    ls_handle *chosen = &ANY(handles), handle = below(30) ? *chosen : closed;
    uint64_t noise[32];
    for (size_t i = 0; i < COUNT(noise); i++) noise[i] = ls_rng_bits(&dice) >> below(64);
    int32_t seat = below(4) ? below(2) : (int32_t)noise[1];
    switch (below(40)) {
    case 0: return below(4) && *chosen ? LS_OK : open_any(chosen);
    case 1: return below(8) ? LS_OK : ls_fail(handle, ANY(texts), below(2));
    case 2: return ls_emit(handle, maybe(&(ls_effect){.kind = ANY(texts), .key = noise[0]}));
    case 3: return ls_figure(handle, ANY(texts), 1);
    case 4: return ls_set_input(handle, seat, maybe(noise), (size_t)below(3));
    case 5: return ls_set_input(handle, seat, ANY(texts), LS_JSON);
    case 6: return ls_send(handle, seat, ANY(commands), maybe(noise), (size_t)(4 * below(3)), (int64_t)noise[2] - 1, maybe(noise + 9));
    case 7: return ls_send(handle, below(2) ? seat : LS_NO_SEAT, ANY(commands), ANY(texts), LS_JSON, 0, NULL);
    case 8: return ls_do(handle, ANY(actions), ANY(texts));
    case 9: return ls_get_status(handle, maybe(&(ls_status){.size = sizeof(ls_status)}));
    case 10: return ls_get(handle, below(6) - 1, ANY(paths), maybe(&(ls_value){.size = sizeof(ls_value)}));
    case 11: return ls_poll(handle, maybe(&(ls_event){.size = sizeof(ls_event)}));
    case 12: return ls_take_packet(handle, maybe(&(ls_packet){.size = sizeof(ls_packet)}));
    case 13:
    case 14: return ls_give_packet(handle, &(ls_packet){sizeof(ls_packet), below(6), below(5) - 2, maybe(noise), (size_t)below(256)});
    case 15: return ls_kit_call(handle, below(2) ? LS_KIT_PHYSICS3D_WORLD_STEP : noise[3], maybe(noise), NULL, (size_t)below(3));
    case 16: return below(8) ? LS_OK : ls_update(handle, (int64_t)ls_rng_bits(&dice));
    default: return below(2) ? ls_update(handle, now) : answer_some(handle);
    }
}

void test_random_calls(void) {
    const char *seeds = getenv("SEEDS");
    for (int seed = 1; seed <= (seeds ? atoi(seeds) : 20); seed++) {
        dice = ls_rng_new((uint64_t)seed, "calls");
        for (int64_t call = 0; call < 2000; call++) {
            if (call_any(call * 2000000) >= 0) {
                succeeded++;
                continue;
            }
            refused++;
            bool named_and_contained = *ls_error() && !strstr(ls_error(), "can only be closed");
            if (!named_and_contained) fprintf(stderr, "seed %d, call %d\n", seed, (int)call);
            CHECK(named_and_contained);
        }
        ls_close_all();
        memset(handles, 0, sizeof handles);
    }
    printf("     %ld calls succeeded, %ld were refused, and %ld steps ran\n", succeeded, refused, steps);
    CHECK(steps > 0 && refused > 0);
}
