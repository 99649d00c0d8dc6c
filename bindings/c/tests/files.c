/* Replays, saved games, and the command line. */
#include "harness.h"

/* The next version moves fields, widens one and adds one. */
LS_TYPES(later_types,
    typedef struct { int8_t Dig; } LaterInput;
    typedef struct { ls_vec2 At; int64_t Gold; int32_t Lamps; } LaterMiner;
    typedef struct { int32_t Goal; LaterMiner Miners[4]; ls_rng Dice; } LaterMine;
);

static void answer_later(ls_handle handle, const ls_request *request) {
    ls_value version = {.size = sizeof version};
    if (request->kind != LS_UPGRADE) return;
    OK(ls_get(handle, LS_INFO, "SavedVersion", &version));
    CHECK(strcmp(version.text, "1") == 0);
    ((LaterMine *)request->state)->Miners[0].Lamps = 3;
}

static void answer_with_other_rules(ls_handle handle, const ls_request *request) {
    answer_mine(handle, request);
    if (request->kind == LS_STEP && request->tick == 77) ((Mine *)request->state)->Miners[1].Spent++;
}

static int run_command_line(int argc, const char *const *argv) {
    peer run = {.answer = answer_mine};
    OK(finish(&run, ls_main(&mine, argc, argv, &run.handle)));
    close_peer(&run);
    return run.status.exit_status;
}

void test_files(void) {
    remove("mine.replay");
    remove("mine.save");
    peer *p = open_mine(LS_HOST, OPTIONS(OPT("virtual", "true"), OPT("bot", "true"), OPT("ticks", "200"), OPT("record", "mine.replay")));
    UNTIL(p->status.confirmed_tick >= 120);
    uint32_t saved_tick = p->status.confirmed_tick;
    Miner saved = ((const Mine *)p->status.confirmed)->Miners[0];
    CHECK(saved.Gold > 0);
    OK(finish(p, ls_do(p->handle, "save", "mine.save")));
    check_same_end(&p, 1, 200);
    uint64_t final_hash = p->status.hash;
    close_peers();

    char text[16];
    p = open_mine(LS_REPLAY, OPTIONS(OPT("file", "mine.replay")));
    OK(finish(p, ls_do(p->handle, "verify", NULL)));
    CHECK(info_number(p, "File.Verified") && info_number(p, "File.LastTick") == 200);
    snprintf(text, sizeof text, "%u", (unsigned)saved_tick);
    OK(finish(p, ls_do(p->handle, "seek", text)));
    CHECK(((const Mine *)p->status.state)->Miners[0].Gold == saved.Gold);
    UNTIL(p->status.phase == LS_ENDED);
    CHECK(p->status.hash == final_hash);

    p = open_game(&mine, answer_with_other_rules, LS_REPLAY, OPTIONS(OPT("file", "mine.replay")));
    OK(finish(p, ls_do(p->handle, "verify", NULL)));
    CHECK(!info_number(p, "File.Verified") && strstr(info_text(p, "File.Verdict"), "77"));

    ls_game later = {
        .size = sizeof later, .name = "mine", .version = "2", .types = later_types, .state = LS_TYPE(LaterMine), .input = LS_TYPE(LaterInput),
        .tick_rate = 60, .max_seats = 4, .answers = LS_UPGRADE, .settings = mine.settings, .setting_count = mine.setting_count,
    };
    p = open_game(&later, answer_later, LS_HOST, OPTIONS(OPT("virtual", "true"), OPT("from", "mine.save")));
    UNTIL(p->status.state);
    const LaterMiner *loaded = &((const LaterMine *)p->status.state)->Miners[0];
    CHECK(loaded->Gold == saved.Gold && loaded->At.x == saved.At.x && loaded->Lamps == 3);
    CHECK(info_number(p, "Unplaced") == 2); /* Spent and Gifts */

    CHECK(run_command_line(4, (const char *[]){"mine", "replay", "verify", "mine.replay"}) == 0);
    CHECK(run_command_line(4, (const char *[]){"mine", "check", "--ticks", "60"}) == 0);
    CHECK(run_command_line(4, (const char *[]){"mine", "torture", "--runs", "1"}) == 0);
    CHECK(run_command_line(2, (const char *[]){"mine", "--no-such-flag"}) == 2);
}
