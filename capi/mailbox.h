/* What the exports and the Go side share. None of it is public. */
#ifndef LS_MAILBOX_H
#define LS_MAILBOX_H

#include "lockstep.h"
#include "threads.h"

enum {
    OP_OPEN = 1, OP_MAIN, OP_CLOSE, OP_UPDATE, OP_NEXT, OP_FAIL, OP_EMIT, OP_FIGURE, OP_SET_INPUT, OP_SEND,
    OP_DO, OP_GET, OP_POLL, OP_TAKE_PACKET, OP_GIVE_PACKET, OP_KIT
};

/* The arguments of one call. Each op uses a few. */
typedef struct call {
    int32_t op;
    int32_t number; /* a role, a seat, a flag */
    int64_t time;
    double figure;
    const char *name, *text;
    const void *data;
    size_t length;
    uint64_t function;
    void *results;
    const ls_game *game;
} call;

/* Inputs that wait on the host's side for its next call, which saves a turn on every frame. */
enum { MAX_QUEUED_INPUTS = 8, MAX_QUEUED_INPUT_BYTES = 64 };
typedef struct queued_input { int32_t seat; uint8_t bytes[MAX_QUEUED_INPUT_BYTES]; } queued_input;

typedef struct mailbox {
    /* Whoever has the turn may touch these. */
    call call;
    ls_result result;
    const char *error; /* if the result is negative */
    bool asking;       /* the game has a request to answer */
    bool unread;       /* which ls_next has not given out yet */
    bool has_events, has_packets;
    size_t input_size; /* of an input that can neither fail nor make a request, and otherwise 0 */
    int32_t input_count;
    queued_input inputs[MAX_QUEUED_INPUTS];
    uint64_t command_id;
    ls_request request;
    ls_status status;
    ls_value value;
    ls_event event;
    ls_packet packet;

    /* These belong to mailbox.c. */
    ls_handle handle; /* 0 while the mailbox is free */
    uint32_t uses;
    int entered, turn, sleepers, missed_spins[2];
    lock lock;
    condition changed;
} mailbox;

/* For the exports. Each of these that fails has set the thread's error. */
ls_result lsi_fail(ls_result result, const char *format, ...);
ls_result lsi_create(mailbox **box);
ls_result lsi_enter(ls_handle handle, mailbox **box);
ls_result lsi_call(mailbox *box, call arguments);
ls_result lsi_leave(mailbox *box, ls_result result);
ls_result lsi_destroy(mailbox *box);

/* For the Go side. lsi_accept returns each new mailbox, with its first call waiting. */
mailbox *lsi_accept(void);
void lsi_reply(mailbox *box);
void lsi_reply_and_wait(mailbox *box);

#endif
