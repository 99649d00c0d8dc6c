/* LockstepHandle is lockstep.h in Godot's types. The add-on's scripts are its only users. */
#include <stdlib.h>
#include <string.h>

#include "extension.h"

#define SELF ((handle *)c->self)

/* The match that the kit's functions run in: the one whose request is open, or else the last to be
 * updated or read. */
static ls_handle current;

/* ---- Opening and closing ---- */

/* Reads a dictionary whose values are text, or the bytes of a file. */
static const ls_option *read_options(call *c, const variant *dictionary, size_t *count) {
    const variant *names = scoped(c, invoke(dictionary, CALL_keys, NULL)), *values = scoped(c, invoke(dictionary, CALL_values, NULL));
    *count = size_of(names);
    ls_option *options = scoped_memory(c, *count * sizeof *options);
    for (size_t i = 0; i < *count; i++) {
        const variant *value = item(values, i);
        bool is_file = type_of(value) == TYPE(PACKED_BYTE_ARRAY);
        options[i].name = scoped_text(c, item(names, i));
        options[i].value = is_file ? (const char *)bytes_of(value) : scoped_text(c, value);
        options[i].length = is_file ? size_of(value) : 0;
    }
    return options;
}

static ls_type read_type(call *c, const variant *described) {
    return (ls_type){text_member(c, described, "name"), (size_t)int_member(c, described, "size")};
}

static void read_commands(call *c, const variant *list, ls_game *game) {
    game->command_count = size_of(list);
    ls_command *commands = scoped_memory(c, game->command_count * sizeof *commands);
    SELF->command_bytes = allocate(game->command_count * sizeof(size_t));
    for (size_t i = 0; i < game->command_count; i++) {
        const variant *one = item(list, i);
        commands[i] = (ls_command){text_member(c, one, "name"), read_type(c, member(c, one, "type")), to_bool(member(c, one, "server_only"))};
        SELF->command_bytes[i] = commands[i].type.size;
    }
    game->commands = commands;
}

static void read_settings(call *c, const variant *list, ls_game *game) {
    game->setting_count = size_of(list);
    ls_setting *settings = scoped_memory(c, game->setting_count * sizeof *settings);
    for (size_t i = 0; i < game->setting_count; i++) {
        const variant *one = item(list, i);
        settings[i] = (ls_setting){text_member(c, one, "name"), text_member(c, one, "accepts"), text_member(c, one, "by_default"),
                                   text_member(c, one, "help")};
    }
    game->settings = settings;
}

/* Reads a dictionary with the fields of ls_game. An empty one stands for the game that is built in. */
static const ls_game *read_game(call *c, const variant *described) {
    if (size_of(described) == 0) return NULL;
    ls_game *game = scoped_memory(c, sizeof *game);
    *game = (ls_game){
        .size = sizeof *game,
        .name = text_member(c, described, "name"),
        .version = text_member(c, described, "version"),
        .types = text_member(c, described, "types"),
        .state = read_type(c, member(c, described, "state")),
        .input = read_type(c, member(c, described, "input")),
        .tick_rate = (int32_t)int_member(c, described, "tick_rate"),
        .min_tick_rate = (int32_t)int_member(c, described, "min_tick_rate"),
        .max_tick_rate = (int32_t)int_member(c, described, "max_tick_rate"),
        .min_seats = (int32_t)int_member(c, described, "min_seats"),
        .max_seats = (int32_t)int_member(c, described, "max_seats"),
        .hash_every = (int32_t)int_member(c, described, "hash_every"),
        .answers = (uint32_t)int_member(c, described, "answers"),
        .content = (uint64_t)int_member(c, described, "content"),
    };
    read_commands(c, member(c, described, "commands"), game);
    read_settings(c, member(c, described, "settings"), game);
    game->defaults = read_options(c, member(c, described, "defaults"), &game->default_count);
    SELF->state_bytes = game->state.size;
    SELF->input_bytes = game->input.size;
    return game;
}

static ls_result release(handle *h) {
    ls_result result = h->id ? ls_close(h->id) : LS_OK;
    free(h->command_bytes);
    *h = (handle){0};
    return result;
}

static void destroy(void *self) { release(self); }
static variant close_handle(call *c) { return of_int(release(SELF)); }

static variant open_handle(call *c) {
    release(SELF);
    size_t count;
    const ls_option *options = read_options(c, c->argument[2], &count);
    return of_int(ls_open(read_game(c, c->argument[0]), (int32_t)INT(1), options, count, &SELF->id));
}

static variant run_command_line(call *c) {
    release(SELF);
    size_t count = size_of(c->argument[1]);
    const char **words = scoped_memory(c, (count + 1) * sizeof *words);
    words[0] = "godot";
    for (size_t i = 0; i < count; i++) words[i + 1] = scoped_text(c, item(c->argument[1], i));
    return of_int(ls_main(read_game(c, c->argument[0]), (int)count + 1, words, &SELF->id));
}

/* ---- Requests ---- */

/* Returns the request's kind, having set the properties of a LockstepFrame. */
static variant next_request(call *c) {
    ls_request *r = &SELF->request;
    r->size = sizeof *r;
    current = SELF->id;
    ls_result result = ls_next(SELF->id, r);
    if (result <= 0) {
        *r = (ls_request){0};
        return of_int(result);
    }
    const variant *frame = c->argument[0];
    put(frame, "tick", of_int(r->tick));
    put(frame, "tick_rate", of_int(r->tick_rate));
    put(frame, "seats", of_int(r->seats));
    put(frame, "seat", of_int(r->seat));
    put(frame, "match_seed", of_int((int64_t)r->seed));
    put(frame, "_command", of_int(r->command));
    put(frame, "_joined", of_int(r->joined));
    put(frame, "_left", of_int(r->left));
    put(frame, "_statuses", of_bytes(r->status, sizeof r->status));
    return of_int(r->kind);
}

typedef struct {
    void *at;
    size_t bytes;
} span;

static size_t value_bytes(const handle *h) {
    if (h->request.kind == LS_COMMAND) return h->command_bytes[h->request.command];
    return h->request.kind == LS_TICK ? sizeof(bool) : h->input_bytes;
}

static size_t answer_bytes(const handle *h) {
    if (h->request.kind == LS_RESULT) return LS_RESULT_BYTES;
    return h->request.kind == LS_OVER ? sizeof(bool) : h->input_bytes;
}

/* Finds the request's memory by the name of its pointer. */
static span request_part(const handle *h, const char *name) {
    const ls_request *r = &h->request;
    span found = {0};
    if (strcmp(name, "state") == 0) found = (span){r->state, h->state_bytes};
    if (strcmp(name, "inputs") == 0) found = (span){(void *)r->inputs, h->input_bytes * (size_t)r->seats};
    if (strcmp(name, "value") == 0) found = (span){(void *)r->value, value_bytes(h)};
    if (strcmp(name, "answer") == 0) found = (span){r->answer, answer_bytes(h)};
    return found.at ? found : (span){0};
}

static variant get_part(call *c) {
    span part = request_part(SELF, TEXT(0));
    return of_bytes(part.at, part.bytes);
}

static variant set_part(call *c) {
    span part = request_part(SELF, TEXT(0));
    if (part.bytes != size_of(c->argument[1])) {
        report_error("the bytes do not fit that part of the request");
    } else if (part.bytes > 0) {
        memcpy(part.at, bytes_of(c->argument[1]), part.bytes);
    }
    return NIL;
}

static variant fail(call *c) { return of_int(ls_fail(SELF->id, TEXT(0), to_bool(c->argument[1]))); }
static variant figure(call *c) { return of_int(ls_figure(SELF->id, TEXT(0), to_float(c->argument[1]))); }

static variant emit(call *c) {
    ls_effect effect = {.kind = TEXT(0), .key = (uint64_t)INT(1), .confirmed = to_bool(c->argument[3])};
    size_t count = size_of(c->argument[2]);
    if (count > COUNT(effect.data)) report_error("an effect's data has at most four numbers");
    for (size_t i = 0; i < count && i < COUNT(effect.data); i++) {
        const variant *number = item(c->argument[2], i);
        if (type_of(number) != TYPE(INT)) report_error("an effect's data holds only ints");
        effect.data[i] = to_int(number);
    }
    return of_int(ls_emit(SELF->id, &effect));
}

/* ---- Playing ---- */

static variant now(call *c) {
    (void)c;
    return of_int(ls_now());
}

static variant last_error(call *c) {
    (void)c;
    return of_text(ls_error());
}

static variant update(call *c) { return of_int(ls_update(SELF->id, INT(0))); }
static variant act(call *c) { return of_int(ls_do(SELF->id, TEXT(0), TEXT(1))); }

/* An input or a command is the bytes of a struct, or JSON text. */
static span payload(call *c, const variant *value) {
    if (type_of(value) == TYPE(PACKED_BYTE_ARRAY)) return (span){(void *)bytes_of(value), size_of(value)};
    return (span){(void *)scoped_text(c, value), LS_JSON};
}

static variant set_input(call *c) {
    span input = payload(c, c->argument[1]);
    return of_int(ls_set_input(SELF->id, (int32_t)INT(0), input.at, input.bytes));
}

/* Returns the command's id, or a negative result. */
static variant send_command(call *c) {
    span value = payload(c, c->argument[2]);
    uint64_t id = 0;
    ls_result result = ls_send(SELF->id, (int32_t)INT(0), TEXT(1), value.at, value.bytes, INT(3), &id);
    return of_int(result < 0 ? result : (int64_t)id);
}

static variant status(call *c) {
    ls_status s = {.size = sizeof s, .phase = LS_STOPPED};
    if (ls_get_status(SELF->id, &s) >= 0) current = SELF->id;
    variant made = empty(TYPE(DICTIONARY));
    put(&made, "has_state", of_bool(s.state != NULL));
    put(&made, "alpha", of_float(s.alpha));
    put(&made, "hash", of_int((int64_t)s.hash));
    put(&made, "tick", of_int(s.tick));
    put(&made, "confirmed_tick", of_int(s.confirmed_tick));
    put(&made, "seats", of_int(s.seats));
    put(&made, "phase", of_int(s.phase));
    put(&made, "exit_status", of_int(s.exit_status));
    return made;
}

static variant state_bytes(call *c) {
    ls_status s = {.size = sizeof s};
    if (ls_get_status(SELF->id, &s) >= 0) current = SELF->id;
    const void *state = INT(0) == LS_STATE ? s.state : INT(0) == LS_PREVIOUS ? s.previous : s.confirmed;
    return of_bytes(state, state ? SELF->state_bytes : 0);
}

/* Returns null if no event is waiting. */
static variant poll_event(call *c) {
    ls_event e = {.size = sizeof e};
    if (ls_poll(SELF->id, &e) <= 0) return NIL;
    variant made = empty(TYPE(DICTIONARY));
    put(&made, "kind", of_int(e.kind));
    put(&made, "seat", of_int(e.seat));
    put(&made, "status", of_int(e.status));
    put(&made, "tick", of_int(e.tick));
    put(&made, "command", of_int((int64_t)e.command));
    put(&made, "progress", of_float(e.progress));
    put(&made, "text", of_text(e.text));
    put(&made, "path", of_text(e.path));
    put(&made, "effect", of_text(e.effect.kind));
    put(&made, "key", of_int((int64_t)e.effect.key));
    put(&made, "ordinal", of_int(e.effect.ordinal));
    put(&made, "data", of_bytes(e.effect.data, sizeof e.effect.data));
    put(&made, "correction", of_bool(e.correction));
    put(&made, "to_team", of_bool(e.to_team));
    return made;
}

/* Returns null if no packet is waiting. */
static variant take_packet(call *c) {
    ls_packet p = {.size = sizeof p};
    if (ls_take_packet(SELF->id, &p) <= 0) return NIL;
    variant made = empty(TYPE(DICTIONARY));
    put(&made, "kind", of_int(p.kind));
    put(&made, "connection", of_int(p.connection));
    put(&made, "data", of_bytes(p.data, p.length));
    return made;
}

static variant give_packet(call *c) {
    ls_packet p = {sizeof p, (int32_t)INT(0), INT(1), bytes_of(c->argument[2]), size_of(c->argument[2])};
    return of_int(ls_give_packet(SELF->id, &p));
}

/* ---- The kit ---- */

static variant current_match(call *c) {
    (void)c;
    return of_int((int64_t)current);
}

/* The bytes start with a function's arguments. Each of `pointers` is where they hold an offset into
 * themselves, which becomes an address. Returns the bytes after the call, or a negative result. */
static variant call_kit(call *c) {
    size_t size = size_of(c->argument[1]), count = size_of(c->argument[2]);
    uint8_t *bytes = memcpy(scoped_memory(c, size), bytes_of(c->argument[1]), size);
    for (size_t i = 0; i < count; i++) *(uintptr_t *)(bytes + to_int(item(c->argument[2], i))) += (uintptr_t)bytes;
    ls_result result = ls_kit_call((ls_handle)INT(4), (uint64_t)INT(0), bytes, bytes + INT(3), 1);
    return result < 0 ? of_int(result) : of_bytes(bytes, size);
}

/* Copies a list that the kit has returned. */
METHOD(kit_list, of_bytes((const void *)(uintptr_t)INT(0), (size_t)INT(1)))

static const method methods[] = {
    {"static int now()", now},
    {"static String last_error()", last_error},
    {"int open(Dictionary game, int role, Dictionary options)", open_handle},
    {"int run_command_line(Dictionary game, Array arguments)", run_command_line},
    {"int close()", close_handle},
    {"int update(int now)", update},
    {"int act(String action, String text)", act},
    {"int set_input(int seat, Variant input)", set_input},
    {"int send(int seat, String command, Variant value, int delay)", send_command},
    {"int next(Object frame)", next_request},
    {"PackedByteArray get_part(String part)", get_part},
    {"void set_part(String part, PackedByteArray bytes)", set_part},
    {"int fail(String reason, bool fatal)", fail},
    {"int emit(String kind, int key, Array data, bool confirmed)", emit},
    {"int figure(String figure, float value)", figure},
    {"Dictionary status()", status},
    {"PackedByteArray state_bytes(int from)", state_bytes},
    {"Variant poll()", poll_event},
    {"Variant take_packet()", take_packet},
    {"int give_packet(int kind, int connection, PackedByteArray data)", give_packet},
    {"static int current_match()", current_match},
    {"static Variant call_kit(int function, PackedByteArray bytes, Array pointers, int results_at, int match)", call_kit},
    {"static PackedByteArray kit_list(int address, int size)", kit_list},
    {"Variant read(int from, String path)", read_value},
    {"String read_text(int from, String path)", read_text},
    {"int count(int from, String path)", read_count},
    {"PackedFloat32Array read_floats(int from, String path)", read_floats},
    {"PackedInt64Array read_ints(int from, String path)", read_ints},
    {"bool fill(MultiMesh multimesh, Object columns, float alpha)", fill_multimesh},
};

const native_class handle_class = {"LockstepHandle", sizeof(handle), destroy, methods, COUNT(methods)};
