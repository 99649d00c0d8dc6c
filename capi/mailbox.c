/* Handles, and the handing of a turn between a host's thread and a handle's goroutine. */
#include "mailbox.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_HANDLES = 1024, MAX_ERROR_BYTES = 8192 };
enum { HOST, WORKER };

/* Waking a thread takes longer than most calls do, so each side spins for a moment. It yields meanwhile,
 * because the system often runs both sides on one core. */
enum { SPIN_NANOSECONDS = 100000, MISSES_BEFORE_REST = 8 };

#define LOAD(field) __atomic_load_n(&(field), __ATOMIC_SEQ_CST)
#define STORE(field, value) __atomic_store_n(&(field), value, __ATOMIC_SEQ_CST)

/* A mailbox is never freed, so a stale handle always finds memory to be refused by. A handle has its
 * mailbox's place in the low bits, and above them how often that has been used. */
static mailbox boxes[MAX_HANDLES];
static lock table = LOCK_INIT;
static condition arrived = CONDITION_INIT;
static mailbox *arriving; /* until the Go side accepts it */
static thread_key error_key;

__attribute__((constructor)) static void make_error_key(void) { make_key(&error_key); }

const char *ls_error(void) {
    const char *text = get_local(error_key);
    return text ? text : "";
}

ls_result lsi_fail(ls_result result, const char *format, ...) {
    char *text = get_local(error_key);
    if (!text) {
        text = malloc(MAX_ERROR_BYTES);
        set_local(error_key, text);
    }
    if (text) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(text, MAX_ERROR_BYTES, format, arguments);
        va_end(arguments);
    }
    return result;
}

int64_t ls_now(void) { return steady_nanoseconds(); }

/* Returns whether the turn came while it spun. On a busy machine it does not, and most spins are skipped. */
static bool spin_for_turn(mailbox *box, int side) {
    int missed = __atomic_load_n(&box->missed_spins[side], __ATOMIC_RELAXED);
    bool came = false;
    if (missed < MISSES_BEFORE_REST || missed == 2 * MISSES_BEFORE_REST) {
        int64_t until = steady_nanoseconds() + SPIN_NANOSECONDS;
        bool in_time = true;
        while (in_time && LOAD(box->turn) != side) {
            yield_core();
            in_time = steady_nanoseconds() < until;
        }
        came = in_time;
    }
    missed = came ? 0 : missed == 2 * MISSES_BEFORE_REST ? MISSES_BEFORE_REST : missed + 1;
    __atomic_store_n(&box->missed_spins[side], missed, __ATOMIC_RELAXED);
    return came;
}

static void await_turn(mailbox *box, int side) {
    if (spin_for_turn(box, side)) return;
    acquire(&box->lock);
    __atomic_add_fetch(&box->sleepers, 1, __ATOMIC_SEQ_CST);
    while (LOAD(box->turn) != side) wait_for(&box->changed, &box->lock);
    __atomic_sub_fetch(&box->sleepers, 1, __ATOMIC_SEQ_CST);
    release(&box->lock);
}

static void pass_turn(mailbox *box, int side) {
    STORE(box->turn, side);
    if (LOAD(box->sleepers) > 0) {
        acquire(&box->lock); /* the sleeper is either not yet looking at the turn, or waiting */
        release(&box->lock);
        wake_all(&box->changed);
    }
}

static bool try_to_enter(mailbox *box) { return !__atomic_exchange_n(&box->entered, 1, __ATOMIC_SEQ_CST); }

ls_result lsi_create(mailbox **created) {
    acquire(&table);
    while (arriving) wait_for(&arrived, &table);
    for (mailbox *box = boxes; box < boxes + MAX_HANDLES; box++) {
        if (LOAD(box->handle) != 0 || !try_to_enter(box)) continue;
        if (box->uses++ == 0) prepare(&box->lock, &box->changed);
        memset(box, 0, offsetof(mailbox, handle));
        STORE(box->handle, (ls_handle)box->uses * MAX_HANDLES + (ls_handle)(box - boxes));
        *created = arriving = box;
        wake_all(&arrived);
        release(&table);
        return LS_OK;
    }
    release(&table);
    return lsi_fail(LS_ERR_FAILED, "%d handles are open, which is the limit; close some", MAX_HANDLES);
}

mailbox *lsi_accept(void) {
    acquire(&table);
    while (!arriving) wait_for(&arrived, &table);
    mailbox *box = arriving;
    arriving = NULL;
    wake_all(&arrived);
    release(&table);
    await_turn(box, WORKER);
    return box;
}

ls_result lsi_enter(ls_handle handle, mailbox **entered) {
    mailbox *box = &boxes[handle % MAX_HANDLES];
    if (handle != 0 && LOAD(box->handle) == handle) {
        if (!try_to_enter(box)) return lsi_fail(LS_ERR_ORDER, "another thread is using the handle");
        if (LOAD(box->handle) == handle) {
            *entered = box;
            return LS_OK;
        }
        STORE(box->entered, 0);
    }
    return lsi_fail(LS_ERR_HANDLE, "the handle is closed, or was never opened");
}

ls_result lsi_leave(mailbox *box, ls_result result) {
    STORE(box->entered, 0);
    return result;
}

ls_result lsi_call(mailbox *box, call arguments) {
    box->call = arguments;
    pass_turn(box, WORKER);
    await_turn(box, HOST);
    return box->result < 0 ? lsi_fail(box->result, "%s", box->error) : box->result;
}

ls_result lsi_destroy(mailbox *box) {
    ls_result result = lsi_call(box, (call){.op = OP_CLOSE});
    free((void *)box->error);
    STORE(box->handle, 0);
    return lsi_leave(box, result);
}

void ls_close_all(void) {
    for (mailbox *box = boxes; box < boxes + MAX_HANDLES; box++) {
        ls_handle handle = LOAD(box->handle);
        while (handle != 0 && ls_close(handle) == LS_ERR_ORDER) nap(); /* until another thread's call returns */
    }
}

void lsi_reply(mailbox *box) { pass_turn(box, HOST); }

void lsi_reply_and_wait(mailbox *box) {
    pass_turn(box, HOST);
    await_turn(box, WORKER);
}
