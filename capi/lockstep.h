/* The C interface of lockstep. It is C99, and docs/c.md is its manual.
 *
 * A handle is one peer of a match, one place in a relay's lobby, one replay or one run of the command
 * line. The library never calls back. A call that needs the game's code stops, and ls_next then returns
 * one request at a time:
 *
 *     ls_update(peer, ls_now());
 *     while (ls_next(peer, &request) > 0) answer(&request);
 *
 * A game that `lockstep lib` has built into the library makes no requests.
 *
 * A call returns a negative ls_result if it fails, and ls_error says why. Text is UTF-8. Any thread may
 * use a handle, but only one at a time. Text that a call gives out lasts until the handle's next call,
 * and may be passed to that call.
 * A struct that begins with `size` needs it set to its sizeof, so that later versions can add fields. */
#ifndef LOCKSTEP_H
#define LOCKSTEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(LS_BUILDING)
#define LS_API __declspec(dllexport)
#else
#define LS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Results ---- */

typedef int32_t ls_result;
enum {
    LS_OK = 0,
    LS_ERR_HANDLE = -1,   /* The handle is closed, or never was one. */
    LS_ERR_ARGUMENT = -2, /* A null pointer, a wrong size, or a bad schema, option or path. */
    LS_ERR_ORDER = -3,    /* The call is not allowed now, or on this kind of handle. */
    LS_ERR_BUSY = -4,     /* Too much is waiting, or the peer has not joined yet. Try again later. */
    LS_ERR_FAILED = -5    /* Anything else: a file, the network, a refused command or the game. */
};

/* Describes the last failure of a call on this thread. It is never null. */
LS_API const char *ls_error(void);

/* ---- Describing a game ---- */

/* Declares structs, and keeps their text under a name, as the schema for ls_game.types. A field is a
 * bool, a fixed-width integer, an enum, a type of lockstep_fixed.h or lockstep_kit.h, an earlier struct
 * or an array. */
#define LS_TYPES(name, ...) __VA_ARGS__ static const char name[] = LS_TEXT_OF(__VA_ARGS__)
#define LS_TEXT_OF(...) #__VA_ARGS__

/* Names a struct of the schema. Its size is checked against the schema's. */
typedef struct ls_type { const char *name; size_t size; } ls_type;
#define LS_TYPE(type) {#type, sizeof(type)}

/* A kind of command. Only the authority may send one that is server_only. */
typedef struct ls_command { const char *name; ls_type type; bool server_only; } ls_command;

/* A choice for whoever creates a match. `accepts` is "LOW..HIGH", "bool", "file" or "a|b|c". */
typedef struct ls_setting { const char *name, *accepts, *by_default, *help; } ls_setting;

/* A name and its value, such as {"predict", "8"}. docs/c.md lists the names. `length` is 0 for text,
 * and otherwise counts the bytes of a file setting. */
typedef struct ls_option { const char *name, *value; size_t length; } ls_option;

/* The kinds of request. Every game answers the first three, and ls_game.answers lists the rest. */
enum {
    LS_NEW = 1,        /* Fill the zeroed state. ls_get reads "Settings[NAME]" from LS_INFO. */
    LS_STEP = 2,       /* Advance the state by one tick. */
    LS_COMMAND = 4,    /* Run a command, before its tick's step. ls_fail rejects it. */
    LS_OVER = 8,       /* Set the bool at `answer` if the match is over. */
    LS_BOT = 16,       /* Steer `seat` by changing the input at `answer`. It may ls_send. */
    LS_DIRECTOR = 32,  /* Act as the authority on a confirmed state, by ls_send. */
    LS_PREDICT = 64,   /* Change the input at `answer` into a guess at the next one. */
    LS_MERGE = 128,    /* Merge the later sample at `value` into the one at `answer`. */
    LS_UPGRADE = 256,  /* Complete a state that another version saved, named by "SavedVersion". */
    LS_FIGURES = 512,  /* Describe the state for reports, by ls_figure. */
    LS_RESULT = 1024,  /* Write how the match ended, as JSON text, into the zeroed LS_RESULT_BYTES at `answer`. */
    LS_TICK = 2048     /* Read a confirmed state, under the option "on_tick". The bool at `value` says that ticks were skipped. */
};

enum { LS_RESULT_BYTES = 8192 }; /* with the zero that ends the text */

/* A game that the host program runs. Peers play together only if name, version, content and the fields
 * of all types are equal. Zero is a good default for each field after tick_rate. It is copied. */
typedef struct ls_game {
    size_t size;
    const char *name, *version;
    const char *types; /* from LS_TYPES */
    ls_type state, input;
    int32_t tick_rate, min_tick_rate, max_tick_rate, min_seats, max_seats, hash_every;
    uint32_t answers; /* LS_OVER | LS_BOT and so on */
    uint64_t content;
    const ls_command *commands; size_t command_count;
    const ls_setting *settings; size_t setting_count;
    const ls_option *defaults;  size_t default_count;
} ls_game;

/* ---- Opening and closing ---- */

typedef uint64_t ls_handle;

enum {
    LS_HOST = 1, /* Create a match and play in it: offline, unless "listen" or "transport" is set. */
    LS_SERVE,    /* Create a match as a dedicated server. */
    LS_JOIN,     /* Join the match behind "invite", or with "create" make it on a relay. */
    LS_LOBBY,    /* Visit the relay behind "invite". ls_update joins each match that the room starts. */
    LS_REPLAY    /* Open the replay, saved game or desync report at "file". */
};

/* Opens a handle in one of the roles above. A null game is the one built into the library. It may
 * make requests. If it fails at once, *handle is 0. */
LS_API ls_result ls_open(const ls_game *game, int32_t role, const ls_option *options, size_t count, ls_handle *handle);

/* Runs the command line (sim, check, torture, serve, join, replay and more) on the arguments of main.
 * It makes requests until the command ends. ls_status.exit_status then has the result. */
LS_API ls_result ls_main(const ls_game *game, int argc, const char *const *argv, ls_handle *handle);

/* Leaves the match, finishes its files and frees the handle, also in the middle of a request. */
LS_API ls_result ls_close(ls_handle handle);

/* Closes every handle, as before an editor reloads its scripts. It waits for other threads' calls to
 * return. The library cannot be unloaded. */
LS_API void ls_close_all(void);

/* ---- Running ---- */

/* Returns a steady time in nanoseconds. */
LS_API int64_t ls_now(void);

/* Exchanges packets and runs the ticks that are due by `now`, in nanoseconds on any steady clock.
 * Call it at least once per tick and ten times a second. It may make requests. */
LS_API ls_result ls_update(ls_handle handle, int64_t now);

enum { LS_NO_SEAT = -1, LS_NO_TEAM = -1, LS_MAX_SEATS = 32 };
enum { LS_EMPTY, LS_PRESENT, LS_ABSENT, LS_QUARANTINED, LS_LEFT, LS_FILLED }; /* who is behind a seat */

/* What the library wants from the game. Its pointers last until the next ls_next. Only LS_NEW, LS_STEP,
 * LS_COMMAND and LS_UPGRADE may change the state, and they may depend on nothing but the request. */
typedef struct ls_request {
    size_t size;
    uint32_t kind, tick;
    int32_t tick_rate, seats;
    int32_t seat;       /* of a bot, or of a command's sender */
    int32_t command;    /* its index in ls_game.commands */
    uint64_t seed;      /* the match's, for LS_NEW, LS_UPGRADE, LS_BOT and LS_DIRECTOR */
    void *state;
    const void *inputs; /* one for each seat, for LS_STEP and LS_COMMAND */
    const void *value;  /* the command's struct */
    void *answer;
    uint32_t joined, left;        /* a bit for each seat that is taken, or given up, on this tick */
    uint8_t status[LS_MAX_SEATS]; /* LS_PRESENT and so on, on this tick */
} ls_request;

/* Finishes the last request, and returns 1 with the next one, or 0 if the call that made them is
 * done, or that call's error. */
LS_API ls_result ls_next(ls_handle handle, ls_request *request);

/* Fails the present request. A command is rejected, with this reason for its sender. Any other
 * request, or any with `fatal` set, ends the match; the lines after the first are taken as a stack. */
LS_API ls_result ls_fail(ls_handle handle, const char *reason, bool fatal);

/* A sound or a flash. However often its tick runs again, LS_EVENT_EFFECT presents it once. */
typedef struct ls_effect {
    const char *kind;
    uint64_t key; /* what it is about, such as an entity's id */
    int64_t data[4];
    int32_t ordinal; /* set by the library, to tell apart those of one tick, kind and key */
    bool confirmed;  /* holds it back until no rollback can cancel it */
} ls_effect;

/* Emits an effect, during LS_STEP or LS_COMMAND. */
LS_API ls_result ls_emit(ls_handle handle, const ls_effect *effect);

/* Reports one figure, during LS_FIGURES. */
LS_API ls_result ls_figure(ls_handle handle, const char *name, double value);

/* As the size of an input or a command, says that it is JSON text and not a struct. */
#define LS_JSON ((size_t)-1)

/* Samples the controls of one of this peer's seats. They hold until they are set again. It may make
 * an LS_MERGE request. */
LS_API ls_result ls_set_input(ls_handle handle, int32_t seat, const void *input, size_t size);

/* As a delay, for a bot or the director: send it only if none of its kind is on its way. */
#define LS_ENSURE ((int64_t)-1)

/* Sends a command for a seat, or with LS_NO_SEAT as the authority, to run after `delay` nanoseconds.
 * Every game also takes, as JSON, Pause, Resume, StepOnce, VoteKick, Kick, SetSpeed, SetTickRate and
 * EndMatch. `id` may be null; it tells which command a later event is about. */
LS_API ls_result ls_send(ls_handle handle, int32_t seat, const char *name, const void *value, size_t size, int64_t delay, uint64_t *id);

/* Does one of the things that need only a name and a text, which may be null. It may make requests.
 *   A peer:    chat TEXT, team_chat TEXT, delay TICKS, bot true|false, save PATH, corrupt SEED, leave, release
 *   A lobby:   list, create RULES, quick RULES, enter CODE, name NAME, ready true|false, team NUMBER,
 *              say TEXT, team_say TEXT, rules RULES, kick ID, start, rematch, exit.
 *              RULES is JSON, such as {"Seats": 4, "Public": true}.
 *   A replay:  step, seek TICK, verify, save PATH */
LS_API ls_result ls_do(ls_handle handle, const char *action, const char *text);

/* ---- Reading ---- */

enum { LS_CONNECTING, LS_GATHERING, LS_LOADING, LS_PLAYING, LS_PAUSED, LS_RECONNECTING, LS_ENDED, LS_STOPPED };

/* What a loop needs on every frame. The states are null until there is one. They must not be changed,
 * and last until the next call that may make requests. */
typedef struct ls_status {
    size_t size;
    const void *state;     /* to draw; it is predicted if the peer predicts */
    const void *previous;  /* a tick before it */
    const void *confirmed; /* which no rollback changes */
    double alpha;          /* how far to blend from previous to state */
    int64_t idle;          /* nanoseconds until the next ls_update is due */
    uint64_t hash;         /* the latest of a confirmed state */
    uint32_t tick, confirmed_tick;
    uint32_t seats;        /* a bit for each that this peer holds */
    int32_t phase;         /* LS_PLAYING and so on */
    int32_t exit_status;   /* of ls_main */
} ls_status;

/* Gives the status as of the last finished call. It costs only a copy. */
LS_API ls_result ls_get_status(ls_handle handle, ls_status *status);

/* What a path starts from. LS_INFO has Invite, Token, Error, Settings, Players, Stats, Result, Room and more. */
enum { LS_STATE, LS_PREVIOUS, LS_CONFIRMED, LS_INFO };
enum { LS_BOOL = 1, LS_INT, LS_UINT, LS_FLOAT, LS_FIXED, LS_STRING, LS_LIST, LS_STRUCT };

/* One value, or a column of them. */
typedef struct ls_value {
    size_t size;
    int32_t type;          /* LS_INT and so on; in a column, that of each row */
    int32_t fraction_bits; /* of LS_FIXED */
    int64_t integer;       /* a bool or an integer, or the raw bits of LS_FIXED */
    double number;         /* any number, with fixed point converted */
    const char *text;      /* a string, or any other single value as reports print it */
    const void *data;      /* the value, or the first row, in place; it lasts as the states do */
    size_t bytes;          /* of the value, or of one row */
    size_t count, stride;  /* the rows of a column or a list, and the bytes from one to the next */
} ls_value;

/* Reads the value at a path, such as "Fighters[0].Health" or "Stats.RTT". With [*] in place of one
 * index, as in "Units[*].Position.X", it gives a whole column without a copy. During a request, every
 * state is that of the request. */
LS_API ls_result ls_get(ls_handle handle, int32_t from, const char *path, ls_value *value);

/* The Go package documents each of these, as EventConnected and so on. */
enum {
    LS_EVENT_CONNECTED = 1, LS_EVENT_DISCONNECTED, LS_EVENT_LOADING, LS_EVENT_CAUGHT_UP, LS_EVENT_STARTED,
    LS_EVENT_ENDED, LS_EVENT_STOPPED, LS_EVENT_SEAT, LS_EVENT_HOST, LS_EVENT_AUTHORITY, LS_EVENT_WAITING,
    LS_EVENT_PAUSED, LS_EVENT_RESUMED, LS_EVENT_TIMING, LS_EVENT_VOTE_CAST, LS_EVENT_VOTE_PASSED,
    LS_EVENT_VOTE_FAILED, LS_EVENT_CHAT, LS_EVENT_COMMAND_RAN, LS_EVENT_COMMAND_REFUSED, LS_EVENT_EFFECT,
    LS_EVENT_EFFECT_CANCELLED, LS_EVENT_MISMATCH, LS_EVENT_DESYNC, LS_EVENT_REPAIRED, LS_EVENT_DIVERGING,
    LS_EVENT_WITHDRAWN, LS_EVENT_FORKED, LS_EVENT_DISPUTED,
    /* A lobby's: Room or Rooms has changed; a member spoke; a request was denied, or a match not joined. */
    LS_EVENT_ROOM = 100, LS_EVENT_ROOM_CHAT, LS_EVENT_ROOM_DENIED
};

/* Something that happened. Later versions may add kinds. No text is null. */
typedef struct ls_event {
    size_t size;
    int32_t kind, seat, status;
    uint32_t tick;
    uint64_t command;
    double progress;
    const char *text; /* a name, a line of chat, an error or a desync in words; show it as text */
    const char *path; /* the field of a desync, or the name of whoever spoke in a room */
    ls_effect effect;
    bool correction; /* a rollback is changing the effect's data */
    bool to_team;    /* only our team hears this line of chat */
} ls_event;

/* Returns 1 with the oldest event that has not been read, or 0 if there is none. */
LS_API ls_result ls_poll(ls_handle handle, ls_event *event);

/* Calls a function of lockstep_kit.h once for each of `count` argument structs, in one crossing. It
 * stops at the first that fails. Outside a request it reads the state to draw. `results` may be null. */
LS_API ls_result ls_kit_call(ls_handle handle, uint64_t function, const void *args, void *results, size_t count);

/* ---- A transport of your own, for the option "transport" ---- */

enum {
    LS_OPEN = 1,   /* Out: connect to the address in data; empty means the host's. In: accepted from it. */
    LS_DATAGRAM,   /* Up to 1,100 bytes, which may be lost, repeated or reordered. */
    LS_RELIABLE,   /* Bytes that must arrive once and in order. They may be split or joined. */
    LS_CLOSED      /* The connection has ended, for the reason in data. */
};

/* One piece of work for the network, or of news from it. The library numbers the connections that it
 * opens with positive numbers. Give those that you accept negative ones. */
typedef struct ls_packet { size_t size; int32_t kind; int64_t connection; const void *data; size_t length; } ls_packet;

/* Returns 1 with the next packet to send, or 0. Call it until 0 after each ls_update. */
LS_API ls_result ls_take_packet(ls_handle handle, ls_packet *packet);

/* Hands in what the network has delivered. It is copied. LS_ERR_BUSY asks for it again after ls_update. */
LS_API ls_result ls_give_packet(ls_handle handle, const ls_packet *packet);

#ifdef __cplusplus
}
#endif
#endif
