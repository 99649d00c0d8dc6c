/* Matches in real time on loopback. The relay's invite is in the variable RELAY. */
#include "harness.h"

#define PLAYER OPT("predict", "10"), OPT("bot", "true")

static uint32_t last_shown;
static int skips;

static void answer_and_count(ls_handle handle, const ls_request *request) {
    if (request->kind != LS_TICK) {
        answer_mine(handle, request);
        return;
    }
    bool skipped = *(const bool *)request->value;
    CHECK(request->state && (skipped || request->tick == last_shown + 1));
    skips += skipped;
    last_shown = request->tick;
}

/* The second seat is filled by the game's bot, which the player's peer and both servers run alike. */
static void restart_a_server(void) {
    ls_game game = mine;
    game.defaults = (const ls_option[]){OPT("stand_in", "true")};
    game.default_count = 1;
    const ls_option *options = OPTIONS(OPT("state_dir", "kept-match"), OPT("on_tick", "true"), OPT("players", "1"), OPT("match_seats", "2"), OPT("fill_seats", "true"), OPT("ticks", "240"));
    use_real_time();
    peer *server = open_game(&game, answer_and_count, LS_SERVE, options);
    char invite[512];
    snprintf(invite, sizeof invite, "%s", info_text(server, "Invite"));
    peer *player = open_game(&game, answer_mine, LS_JOIN, OPTIONS(OPT("invite", invite)));
    UNTIL(player->status.confirmed_tick > 60);
    OK(finish(server, ls_do(server->handle, "release", NULL)));
    close_peer(server);
    server = open_game(&game, answer_and_count, LS_SERVE, options);
    CHECK(strcmp(info_text(server, "Invite"), invite) == 0);
    check_same_end((peer *[]){server, player}, 2, 240);
    const Miner *filled = &((const Mine *)player->status.state)->Miners[1];
    CHECK(last_shown == 240 && skips == 1 && filled->Gold + filled->Spent > 0);
    close_peers();
}

static void a_refused_host_frees_its_port(void) {
    char address[64] = "";
    use_real_time();
    const peer *first = open_mine(LS_HOST, OPTIONS(OPT("listen", "")));
    CHECK(sscanf(info_text(first, "Invite"), "%*[^/]//%63[^/?#]", address) == 1);
    close_peers();
    const ls_option options[] = {OPT("listen", address), OPT("spectate", "true")};
    ls_handle handle;
    for (int i = 0; i < 2; i++) REFUSED(ls_open(&mine, LS_HOST, options, 2, &handle), LS_ERR_FAILED, "a host plays");
}

void test_sockets(void) {
    a_refused_host_frees_its_port();
    restart_a_server();
    use_real_time();
    peer *host = open_mine(LS_HOST, OPTIONS(PLAYER, OPT("listen", ""), OPT("players", "2"), OPT("ticks", "60")));
    peer *guest = open_mine(LS_JOIN, OPTIONS(PLAYER, OPT("invite", info_text(host, "Invite")), OPT("rtt", "60ms"), OPT("loss", "5%")));
    check_same_end((peer *[]){host, guest}, 2, 60);
}

static void play_in_room(const char *relay, const char *topology) {
    char room[64];
    snprintf(room, sizeof room, "%s-%lu", topology, (unsigned long)(ls_now() % 1000000000));
    use_real_time();
    peer *both[2];
    for (int i = 0; i < 2; i++) {
        both[i] = open_mine(LS_JOIN, OPTIONS(PLAYER, OPT("invite", relay), OPT("room", room), OPT("create", "true"), OPT("topology", topology), OPT("players", "2"), OPT("ticks", "60")));
    }
    check_same_end(both, 2, 60);
    close_peers();
}

static void act(peer *p, const char *action, const char *text) { OK(finish(p, ls_do(p->handle, action, text))); }

static bool lists(const peer *p, const char *code) {
    for (int i = 0; i < info_number(p, "Rooms"); i++) {
        char path[32];
        snprintf(path, sizeof path, "Rooms[%d].Code", i);
        if (strcmp(info_text(p, path), code) == 0) return true;
    }
    return false;
}

static void meet_by_quick_match(const char *relay) {
    peer *pair[2];
    for (int i = 0; i < 2; i++) {
        pair[i] = open_mine(LS_LOBBY, OPTIONS(PLAYER, OPT("invite", relay)));
        OK(finish(pair[i], ls_do(pair[i]->handle, "quick", "{\"Seats\": 2, \"Teams\": 2}")));
    }
    UNTIL(*info_text(pair[0], "Room.Code") && *info_text(pair[1], "Room.Code"));
    CHECK(strcmp(info_text(pair[0], "Room.Code"), info_text(pair[1], "Room.Code")) == 0);
    CHECK(info_number(pair[0], "Room.You.Team") + info_number(pair[1], "Room.You.Team") == 1);
    close_peers();
}

static void meet_in_lobby(const char *relay) {
    use_real_time();
    peer *ann = open_mine(LS_LOBBY, OPTIONS(PLAYER, OPT("invite", relay), OPT("name", "Ann"), OPT("ticks", "60")));
    peer *bob = open_mine(LS_LOBBY, OPTIONS(PLAYER, OPT("invite", relay), OPT("name", "Bob"), OPT("ticks", "60")));
    REFUSED(ls_do(ann->handle, "start", NULL), LS_ERR_ORDER, "outside a room");
    REFUSED(ls_do(ann->handle, "create", "{\"Chairs\": 2}"), LS_ERR_ARGUMENT, "Chairs");
    act(ann, "create", "{\"Seats\": 2, \"Public\": true, \"Settings\": {\"goal\": \"5000\"}}");
    UNTIL(ann->status.phase == LS_GATHERING);
    char code[64];
    snprintf(code, sizeof code, "%s", info_text(ann, "Room.Code"));
    UNTIL((act(bob, "list", NULL), lists(bob, code)));
    act(bob, "enter", code);
    UNTIL(info_number(ann, "Room.Members") == 2 && bob->status.phase == LS_GATHERING);
    act(bob, "say", "hello");
    act(bob, "ready", "true");
    act(ann, "ready", "true");
    UNTIL(ann->events[LS_EVENT_ROOM_CHAT] > 0 && info_number(ann, "Room.Members[0].Ready") && info_number(ann, "Room.Members[1].Ready"));
    CHECK(strcmp(ann->last_text[LS_EVENT_ROOM_CHAT], "hello") == 0 && strcmp(info_text(ann, "Room.Members[1].Name"), "Bob") == 0);
    act(ann, "start", NULL);
    check_same_end((peer *[]){ann, bob}, 2, 60);
    CHECK(((const Mine *)bob->status.state)->Goal == 5000);
    close_peers();
}

void test_relay(void) {
    const char *relay = getenv("RELAY");
    CHECK(relay);
    play_in_room(relay, "relay");
    play_in_room(relay, "mesh");
    meet_in_lobby(relay);
    meet_by_quick_match(relay);
}
