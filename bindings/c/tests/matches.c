/* Whole matches in virtual time, on a transport of the host's own. */
#include "harness.h"

#define PLAYER(address) OPT("virtual", "true"), OPT("transport", address), OPT("predict", "10"), OPT("delay", "0"), OPT("bot", "true")

static const Mine *shown(const peer *p) { return p->status.state; }

static void inputs_commands_and_effects(void) {
    peer *p = open_mine(LS_HOST, OPTIONS(OPT("virtual", "true"), OPT("set.goal", "117"), OPT("teams", "3"), {"set.map", "a\0b", 3}));
    UNTIL(p->status.phase == LS_PLAYING);
    CHECK(shown(p)->Goal == 120);
    OK(ls_send(p->handle, 0, "Spend", &(Spend){5}, sizeof(Spend), 0, NULL));
    UNTIL(p->events[LS_EVENT_COMMAND_REFUSED] == 1);
    CHECK(strstr(p->last_text[LS_EVENT_COMMAND_REFUSED], "too little gold"));

    OK(finish(p, ls_set_input(p->handle, 0, &(Input){1}, sizeof(Input))));
    OK(finish(p, ls_set_input(p->handle, 0, &(Input){0}, sizeof(Input))));
    uint32_t tapped = p->status.tick;
    UNTIL(p->status.tick > tapped + 10);
    CHECK(shown(p)->Miners[0].Gold == 1); /* a tap between two ticks counts once */

    OK(finish(p, ls_set_input(p->handle, 0, "{\"Dig\": 1}", LS_JSON)));
    UNTIL(shown(p)->Miners[0].Gold == 20);
    CHECK(((const Mine *)p->status.previous)->Miners[0].Gold == 19);
    ls_value column = {.size = sizeof column};
    OK(ls_get(p->handle, LS_STATE, "Miners[*].At.X", &column));
    CHECK(column.data == &shown(p)->Miners[0].At.x && column.count == 4 && column.stride == sizeof(Miner) && column.type == LS_FIXED);

    OK(ls_send(p->handle, 0, "Spend", &(Spend){5}, sizeof(Spend), 0, NULL));
    UNTIL(p->events[LS_EVENT_ENDED] == 1);
    CHECK(shown(p)->Miners[0].Gold == 120 && shown(p)->Miners[0].Spent == 5 && shown(p)->Gifts == 1);
    CHECK(p->events[LS_EVENT_EFFECT] == (int)p->status.tick / 50);
    CHECK(strcmp(info_text(p, "Result"), "{\"gold\":120,\"spent\":5}") == 0 && info_number(p, "Teams[0]") == 3);
    close_peers();
}

/* Without LS_MERGE the inputs wait on the host's side, which has room for only a few. */
static void a_tap_among_many_inputs_counts_once(void) {
    ls_game game = mine;
    game.answers &= ~(uint32_t)LS_MERGE;
    const peer *p = open_game(&game, answer_mine, LS_HOST, OPTIONS(OPT("virtual", "true")));
    UNTIL(p->status.phase == LS_PLAYING);
    for (int tap = 0; tap < 19; tap++) {
        for (int i = 0; i < 20; i++) OK(ls_set_input(p->handle, 0, &(Input){i == tap}, sizeof(Input)));
        uint32_t tapped = p->status.tick;
        UNTIL(p->status.tick > tapped + 10);
        CHECK(shown(p)->Miners[0].Gold == tap + 1);
    }
    close_peers();
}

static void a_corrupted_peer_is_named_and_repaired(const char *mode, const char *topology) {
    peer *all[] = {
        open_mine(LS_HOST, OPTIONS(PLAYER("0"), OPT("players", "3"), OPT("ticks", "400"), OPT("mode", mode), OPT("topology", topology))),
        open_mine(LS_JOIN, OPTIONS(PLAYER("1"))),
        open_mine(LS_JOIN, OPTIONS(PLAYER("2"))),
        NULL,
    };
    UNTIL(all[2]->status.tick > 100);
    OK(finish(all[2], ls_do(all[2]->handle, "corrupt", "3")));
    UNTIL(all[2]->events[LS_EVENT_REPAIRED] > 0 && all[2]->events[LS_EVENT_DESYNC] > 0);
    CHECK(*all[2]->desync_path && strcmp(all[2]->desync_path, info_text(all[2], "Corrupted")) == 0);
    all[3] = open_mine(LS_JOIN, OPTIONS(OPT("virtual", "true"), OPT("transport", "3"), OPT("spectate", "true")));
    OK(finish(all[1], ls_do(all[1]->handle, "chat", "grüß dich")));
    check_same_end(all, COUNT(all), 400);
    CHECK(strcmp(all[0]->last_text[LS_EVENT_CHAT], "grüß dich") == 0);
    CHECK(strcmp(mode, "paced") != 0 || info_number(all[1], "Stats.Rollbacks") > 10);
    close_peers();
}

static void a_crashed_player_gets_the_seat_back(void) {
    peer *server = open_mine(LS_SERVE, OPTIONS(OPT("virtual", "true"), OPT("transport", "0"), OPT("players", "2"), OPT("ticks", "900")));
    peer *steady = open_mine(LS_JOIN, OPTIONS(PLAYER("1")));
    peer *crashed = open_mine(LS_JOIN, OPTIONS(PLAYER("2")));
    UNTIL(crashed->status.tick > 60);
    crashed->cut_off = true;
    UNTIL(server->status.tick > 400);
    peer *restarted = open_mine(LS_JOIN, OPTIONS(PLAYER("3"), OPT("token", info_text(crashed, "Token"))));
    check_same_end((peer *[]){server, steady, restarted}, 3, 900);
    CHECK(restarted->status.seats == crashed->status.seats);
    close_peers();
}

static void the_players_outlive_their_host(void) {
    peer *host = open_mine(LS_HOST, OPTIONS(PLAYER("0"), OPT("players", "3"), OPT("ticks", "400")));
    peer *others[] = {open_mine(LS_JOIN, OPTIONS(PLAYER("1"))), open_mine(LS_JOIN, OPTIONS(PLAYER("2")))};
    UNTIL(host->status.tick > 100);
    host->cut_off = true;
    check_same_end(others, 2, 400);
    CHECK(others[0]->events[LS_EVENT_HOST] > 0);
    close_peers();
}

void test_matches(void) {
    inputs_commands_and_effects();
    a_tap_among_many_inputs_counts_once();
    a_corrupted_peer_is_named_and_repaired("paced", "listen");
    a_corrupted_peer_is_named_and_repaired("barrier", "listen");
    a_corrupted_peer_is_named_and_repaired("barrier", "mesh");
    a_crashed_player_gets_the_seat_back();
    the_players_outlive_their_host();
}
