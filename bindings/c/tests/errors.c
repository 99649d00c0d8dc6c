/* A mistake returns an error that names its cause, and the handle stays usable. */
#include "harness.h"

static void stale_handles_and_null_pointers(void) {
    ls_handle stale = open_mine(LS_HOST, OPTIONS(OPT("virtual", "true")))->handle;
    close_peers();
    const peer *reuser = open_mine(LS_HOST, OPTIONS(OPT("virtual", "true")));
    ls_request request = {.size = sizeof request};
    ls_handle handle = reuser->handle, bad[] = {0, stale, handle + 1, UINT64_MAX};
    for (size_t i = 0; i < COUNT(bad); i++) {
        REFUSED(ls_update(bad[i], 0), LS_ERR_HANDLE, "closed");
        REFUSED(ls_next(bad[i], &request), LS_ERR_HANDLE, "closed");
        REFUSED(ls_close(bad[i]), LS_ERR_HANDLE, "closed");
    }
    REFUSED(ls_next(handle, NULL), LS_ERR_ARGUMENT, "request is null");
    REFUSED(ls_next(handle, &(ls_request){0}), LS_ERR_ARGUMENT, "sizeof(ls_request)");
    REFUSED(ls_set_input(handle, 0, NULL, 1), LS_ERR_ARGUMENT, "input is null");
    REFUSED(ls_do(handle, NULL, NULL), LS_ERR_ARGUMENT, "action is null");
    REFUSED(ls_open(&mine, LS_HOST, NULL, 0, NULL), LS_ERR_ARGUMENT, "handle is null");
    REFUSED(ls_open(&mine, LS_HOST, NULL, 1, &stale), LS_ERR_ARGUMENT, "options is null");
    REFUSED(ls_open(NULL, LS_HOST, NULL, 0, &stale), LS_ERR_ARGUMENT, "no game is built into");
    CHECK(stale == 0);
    UNTIL(reuser->status.tick == 5);
    close_peers();
}

static void bad_schemas(void) {
    static const struct { const char *types, *words; } cases[] = {
        {"struct Input { int8_t Dig; }; struct Mine { int32_t *Gold; };", "a pointer cannot be saved"},
        {"struct Input { int8_t Dig; }; struct Mine { long Gold; };", "differs between platforms"},
        {"struct Input { int8_t Dig; }; struct Mine { union { int8_t a; } U; };", "union"},
        {"struct Input { int8_t Dig; }; struct Mine { Hero H; };", "Hero"},
        {"struct Input { int8_t Dig; }; struct Mine { int32_t Gold; };", "bytes"},
        {"struct Input { int8_t Dig; };", "Mine"},
        {"struct Input { int8_t Dig;", "schema"},
        {NULL, "Mine"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        ls_game game = mine;
        ls_handle handle;
        game.types = cases[i].types;
        REFUSED(ls_open(&game, LS_HOST, NULL, 0, &handle), LS_ERR_ARGUMENT, cases[i].words);
    }
}

static void bad_options(void) {
    static const struct { ls_option option; const char *words; } cases[] = {
        {OPT("predcit", "8"), "predict"}, {OPT("predict", "many"), "many"}, {OPT("set.gaol", "1"), "no such setting"},
        {OPT("set.map", "level.txt"), "give its bytes"}, {OPT(NULL, NULL), "no such option"},
    };
    ls_handle handle;
    for (size_t i = 0; i < COUNT(cases); i++) REFUSED(ls_open(&mine, LS_HOST, &cases[i].option, 1, &handle), LS_ERR_ARGUMENT, cases[i].words);
    REFUSED(ls_open(&mine, 99, NULL, 0, &handle), LS_ERR_ARGUMENT, "role 99");
    REFUSED(ls_open(&mine, LS_JOIN, NULL, 0, &handle), LS_ERR_ARGUMENT, "invite");
    REFUSED(ls_open(&mine, LS_REPLAY, &(ls_option)OPT("file", "absent.replay"), 1, &handle), LS_ERR_FAILED, "absent.replay");
}

static void answer_and_misbehave(ls_handle handle, const ls_request *request) {
    ls_value value = {.size = sizeof value};
    REFUSED(ls_update(handle, 0), LS_ERR_ORDER, "ls_next");
    REFUSED(ls_get_status(handle, &(ls_status){.size = sizeof(ls_status)}), LS_ERR_ORDER, "ls_next");
    if (request->kind == LS_STEP) {
        REFUSED(ls_get(handle, LS_INFO, "Stats.RTT", &value), LS_ERR_ORDER, "nothing but the state");
        REFUSED(ls_send(handle, 0, "Spend", &(Spend){0}, sizeof(Spend), 0, NULL), LS_ERR_ORDER, "LS_BOT");
        if (request->tick == 10) OK(ls_fail(handle, "the roof fell\n  at dig()", false));
    }
    if (request->kind == LS_NEW) REFUSED(ls_emit(handle, &(ls_effect){.kind = "bell"}), LS_ERR_ORDER, "LS_STEP");
    answer_mine(handle, request);
}

static void calls_out_of_order(void) {
    const peer *p = open_game(&mine, answer_and_misbehave, LS_HOST, OPTIONS(OPT("virtual", "true")));
    ls_value value = {.size = sizeof value};
    UNTIL(p->status.tick == 3);
    REFUSED(ls_fail(p->handle, "why", false), LS_ERR_ORDER, "none is open");
    REFUSED(ls_set_input(p->handle, 0, "four", 4), LS_ERR_ARGUMENT, "1 bytes, not 4");
    REFUSED(ls_set_input(p->handle, 40, "x", 1), LS_ERR_ARGUMENT, "seat 40");
    REFUSED(ls_send(p->handle, 0, "Steal", NULL, 0, 0, NULL), LS_ERR_ARGUMENT, "Steal");
    REFUSED(ls_do(p->handle, "dance", NULL), LS_ERR_ARGUMENT, "dance");
    REFUSED(ls_get(p->handle, LS_STATE, "Miners[0].Silver", &value), LS_ERR_ARGUMENT, "Silver");
    REFUSED(ls_kit_call(p->handle, 7, &value, NULL, 1), LS_ERR_ARGUMENT, "function");
    UNTIL(p->status.phase == LS_STOPPED);
    CHECK(strstr(info_text(p, "Error"), "the roof fell"));
    close_peers();
}

static void closing_in_the_middle_of_a_request(void) {
    ls_handle peer_handle, command_line;
    ls_request request = {.size = sizeof request};
    OK(ls_open(&mine, LS_HOST, NULL, 0, &peer_handle));
    CHECK(ls_next(peer_handle, &request) == 1 && request.kind == LS_NEW);
    OK(ls_main(&mine, 2, (const char *[]){"mine", "sim"}, &command_line));
    for (int i = 0; i < 100; i++) {
        CHECK(ls_next(command_line, &request) == 1);
        answer_mine(command_line, &request);
    }
    ls_close_all();
    REFUSED(ls_next(peer_handle, &request), LS_ERR_HANDLE, "closed");
    REFUSED(ls_next(command_line, &request), LS_ERR_HANDLE, "closed");
}

void test_errors(void) {
    stale_handles_and_null_pointers();
    bad_schemas();
    bad_options();
    calls_out_of_order();
    closing_in_the_middle_of_a_request();
}
