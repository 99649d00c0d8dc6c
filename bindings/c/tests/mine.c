/* The game of the tests. Miners dig for gold and spend it, and the director gives each a gift once. */
#include "harness.h"

enum { SPEND, GIFT };
static const ls_command commands[] = {{"Spend", LS_TYPE(Spend), false}, {"Gift", LS_TYPE(Spend), true}};
static const ls_setting settings[] = {{"goal", "1..1000000", "1000000", "The gold that ends the match."}, {"map", "file", "", "Adds its length to the goal."}};

const ls_game mine = {
    .size = sizeof mine, .name = "mine", .version = "1", .types = mine_types, .state = LS_TYPE(Mine), .input = LS_TYPE(Input),
    .tick_rate = 60, .max_seats = 4, .answers = LS_OVER | LS_BOT | LS_DIRECTOR | LS_MERGE | LS_PREDICT | LS_FIGURES | LS_RESULT,
    .commands = commands, .command_count = COUNT(commands), .settings = settings, .setting_count = COUNT(settings),
};

static void start(ls_handle handle, Mine *state, uint64_t seed) {
    ls_value value = {.size = sizeof value};
    OK(ls_get(handle, LS_INFO, "Settings[goal]", &value));
    state->Goal = atoi(value.text);
    OK(ls_get(handle, LS_INFO, "Files[map]", &value));
    state->Goal += (int32_t)value.count;
    state->Dice = ls_rng_new(seed, "mine");
}

static void step(ls_handle handle, Mine *state, const ls_request *request) {
    for (int seat = 0; seat < request->seats; seat++) {
        Miner *miner = &state->Miners[seat];
        int dig = ((const Input *)request->inputs)[seat].Dig;
        miner->Gold += dig;
        if (dig) miner->At = ls_vec2_add(miner->At, ls_rng_direction(&state->Dice));
    }
    if (request->tick % 50 == 0) OK(ls_emit(handle, &(ls_effect){.kind = "bell", .data = {request->tick}}));
}

static void run_command(ls_handle handle, Mine *state, const ls_request *request) {
    int32_t gold = ((const Spend *)request->value)->Gold;
    if (request->command == GIFT) {
        state->Gifts++;
    } else if (request->seat == LS_NO_SEAT || gold < 0 || gold > state->Miners[request->seat].Gold) {
        OK(ls_fail(handle, "too little gold", false));
    } else {
        state->Miners[request->seat].Gold -= gold;
        state->Miners[request->seat].Spent += gold;
    }
}

void answer_mine(ls_handle handle, const ls_request *request) {
    Mine *state = request->state;
    Input *input = request->answer;
    switch (request->kind) {
    case LS_NEW: start(handle, state, request->seed); break;
    case LS_STEP: step(handle, state, request); break;
    case LS_COMMAND: run_command(handle, state, request); break;
    case LS_OVER: *(bool *)request->answer = state->Miners[0].Gold >= state->Goal; break;
    case LS_RESULT: snprintf(request->answer, LS_RESULT_BYTES, "{\"spent\": %d, \"gold\": %d}", state->Miners[0].Spent, state->Miners[0].Gold); break;
    case LS_BOT: input->Dig = (int8_t)((request->tick / 7 + (uint32_t)request->seat) % 3); break;
    case LS_DIRECTOR:
        /* It is refused near the end of a match, and by a random sequence of calls. */
        if (state->Gifts == 0) ls_send(handle, LS_NO_SEAT, "Gift", &(Spend){1}, sizeof(Spend), LS_ENSURE, NULL);
        break;
    case LS_MERGE: input->Dig |= ((const Input *)request->value)->Dig; break;
    case LS_PREDICT: input->Dig &= 1; break;
    case LS_FIGURES: OK(ls_figure(handle, "gold", state->Miners[0].Gold)); break;
    default: CHECK(!"a request that the game does not answer");
    }
}
