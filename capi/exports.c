/* The functions of lockstep.h. They check what can be checked without Go, and post the rest. */
#include "mailbox.h"

#include <string.h>

#define REQUIRE(pointer) \
    if (!(pointer)) return lsi_fail(LS_ERR_ARGUMENT, "%s: %s is null", __func__, #pointer)

/* A caller that was built against a later header has a larger struct, whose rest is left alone. */
#define REQUIRE_SIZE(pointer, type)                               \
    if ((pointer)->size < sizeof(type) || (pointer)->size > 4096) \
    return lsi_fail(LS_ERR_ARGUMENT, "%s: set %s->size to sizeof(%s)", __func__, #pointer, #type)

#define REQUIRE_SIZED(pointer, type) \
    REQUIRE(pointer);                \
    REQUIRE_SIZE(pointer, type)

#define ENTER(handle)                            \
    mailbox *box;                                \
    ls_result result = lsi_enter(handle, &box);  \
    if (result < 0) return result

/* Copies a struct that begins with its size, all but that. */
#define COPY_OUT(to, from) memcpy((char *)(to) + sizeof(size_t), (const char *)&(from) + sizeof(size_t), sizeof(from) - sizeof(size_t))

static ls_result post(ls_handle handle, call arguments) {
    ENTER(handle);
    return lsi_leave(box, lsi_call(box, arguments));
}

static ls_result open_with(call arguments, ls_handle *handle) {
    mailbox *box;
    ls_result result = lsi_create(&box);
    if (result < 0) return result;
    result = lsi_call(box, arguments);
    if (result < 0) {
        lsi_destroy(box);
        return result;
    }
    *handle = box->handle;
    return lsi_leave(box, result);
}

ls_result ls_open(const ls_game *game, int32_t role, const ls_option *options, size_t count, ls_handle *handle) {
    REQUIRE(handle);
    *handle = 0;
    if (game) { REQUIRE_SIZE(game, ls_game); }
    if (count > 0) { REQUIRE(options); }
    return open_with((call){.op = OP_OPEN, .game = game, .number = role, .data = options, .length = count}, handle);
}

ls_result ls_main(const ls_game *game, int argc, const char *const *argv, ls_handle *handle) {
    REQUIRE(handle);
    *handle = 0;
    if (game) { REQUIRE_SIZE(game, ls_game); }
    REQUIRE(argv);
    if (argc < 1) return lsi_fail(LS_ERR_ARGUMENT, "ls_main: argv must begin with the program's name");
    return open_with((call){.op = OP_MAIN, .game = game, .data = argv, .length = (size_t)argc}, handle);
}

ls_result ls_close(ls_handle handle) {
    ENTER(handle);
    return lsi_destroy(box);
}

ls_result ls_update(ls_handle handle, int64_t now) { return post(handle, (call){.op = OP_UPDATE, .time = now}); }

ls_result ls_next(ls_handle handle, ls_request *request) {
    REQUIRE_SIZED(request, ls_request);
    ENTER(handle);
    if (box->asking && !box->unread) result = lsi_call(box, (call){.op = OP_NEXT});
    if (box->asking) {
        box->unread = false;
        COPY_OUT(request, box->request);
        result = 1;
    }
    return lsi_leave(box, result);
}

ls_result ls_fail(ls_handle handle, const char *reason, bool fatal) {
    REQUIRE(reason);
    return post(handle, (call){.op = OP_FAIL, .text = reason, .number = fatal});
}

ls_result ls_emit(ls_handle handle, const ls_effect *effect) {
    REQUIRE(effect);
    REQUIRE(effect->kind);
    return post(handle, (call){.op = OP_EMIT, .data = effect});
}

ls_result ls_figure(ls_handle handle, const char *name, double value) {
    REQUIRE(name);
    return post(handle, (call){.op = OP_FIGURE, .name = name, .figure = value});
}

ls_result ls_set_input(ls_handle handle, int32_t seat, const void *input, size_t size) {
    REQUIRE(input);
    ENTER(handle);
    bool fits = size > 0 && size == box->input_size && size <= MAX_QUEUED_INPUT_BYTES && box->input_count < MAX_QUEUED_INPUTS;
    if (fits && !box->asking && seat >= 0 && seat < LS_MAX_SEATS) {
        queued_input *queued = &box->inputs[box->input_count++];
        queued->seat = seat;
        memcpy(queued->bytes, input, size);
    } else {
        result = lsi_call(box, (call){.op = OP_SET_INPUT, .number = seat, .data = input, .length = size});
    }
    return lsi_leave(box, result);
}

ls_result ls_send(ls_handle handle, int32_t seat, const char *name, const void *value, size_t size, int64_t delay, uint64_t *id) {
    REQUIRE(name);
    if (size > 0) { REQUIRE(value); }
    ENTER(handle);
    box->command_id = 0;
    result = lsi_call(box, (call){.op = OP_SEND, .number = seat, .name = name, .data = value, .length = size, .time = delay});
    if (id) *id = box->command_id;
    return lsi_leave(box, result);
}

ls_result ls_do(ls_handle handle, const char *action, const char *text) {
    REQUIRE(action);
    return post(handle, (call){.op = OP_DO, .name = action, .text = text});
}

ls_result ls_get_status(ls_handle handle, ls_status *status) {
    REQUIRE_SIZED(status, ls_status);
    ENTER(handle);
    if (box->asking) return lsi_leave(box, lsi_fail(LS_ERR_ORDER, "ls_get_status: call ls_next until it returns 0 first"));
    COPY_OUT(status, box->status);
    return lsi_leave(box, LS_OK);
}

ls_result ls_get(ls_handle handle, int32_t from, const char *path, ls_value *value) {
    REQUIRE(path);
    REQUIRE_SIZED(value, ls_value);
    ENTER(handle);
    result = lsi_call(box, (call){.op = OP_GET, .number = from, .text = path});
    if (result >= 0) COPY_OUT(value, box->value);
    return lsi_leave(box, result);
}

ls_result ls_poll(ls_handle handle, ls_event *event) {
    REQUIRE_SIZED(event, ls_event);
    ENTER(handle);
    if (box->has_events) result = lsi_call(box, (call){.op = OP_POLL});
    if (result > 0) COPY_OUT(event, box->event);
    return lsi_leave(box, result);
}

ls_result ls_take_packet(ls_handle handle, ls_packet *packet) {
    REQUIRE_SIZED(packet, ls_packet);
    ENTER(handle);
    if (box->has_packets) result = lsi_call(box, (call){.op = OP_TAKE_PACKET});
    if (result > 0) COPY_OUT(packet, box->packet);
    return lsi_leave(box, result);
}

ls_result ls_give_packet(ls_handle handle, const ls_packet *packet) {
    REQUIRE_SIZED(packet, ls_packet);
    if (packet->length > 0) { REQUIRE(packet->data); }
    return post(handle, (call){.op = OP_GIVE_PACKET, .data = packet});
}

ls_result ls_kit_call(ls_handle handle, uint64_t function, const void *args, void *results, size_t count) {
    if (count > INT32_MAX) return lsi_fail(LS_ERR_ARGUMENT, "ls_kit_call: the count is too large");
    return post(handle, (call){.op = OP_KIT, .function = function, .data = args, .results = results, .length = count});
}
