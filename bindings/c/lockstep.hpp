// lockstep.h for C++17: handles that close themselves, and typed states, inputs and commands. It throws
// nothing and needs no RTTI. docs/c.md has an example, and lockstep.h documents what each call does.
#ifndef LOCKSTEP_HPP
#define LOCKSTEP_HPP

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "lockstep.h"

namespace lockstep {

// How a call went. It is true if it succeeded.
class Result {
public:
    Result(ls_result code = LS_OK) : code_(code), message_(code < 0 ? ls_error() : "") {}
    explicit operator bool() const { return code_ >= 0; }
    ls_result code() const { return code_; }
    const std::string &message() const { return message_; }

private:
    ls_result code_;
    std::string message_;
};

// Names and values, such as {{"players", "2"}, {"predict", "8"}}. It keeps copies of them.
class Options {
public:
    Options() = default;
    Options(std::initializer_list<std::pair<std::string, std::string>> options) {
        for (const auto &[name, value] : options) set(name, value);
    }

    Options &set(std::string name, std::string value) {
        entries_.push_back({std::move(name), std::move(value), false});
        return *this;
    }

    // Gives the bytes of a file setting.
    Options &set_file(const std::string &setting, std::string bytes) {
        entries_.push_back({"set." + setting, std::move(bytes), true});
        return *this;
    }

    // The result points into this object.
    std::vector<ls_option> list() const {
        std::vector<ls_option> options;
        for (const Entry &entry : entries_) options.push_back({entry.name.c_str(), entry.value.c_str(), entry.is_file ? entry.value.size() : 0});
        return options;
    }

private:
    struct Entry {
        std::string name, value;
        bool is_file;
    };
    std::vector<Entry> entries_;
};

// One field of every row of a list or a table, read in place. It lasts as the states do.
template <class T>
class Column {
public:
    Column() = default;
    explicit Column(const ls_value &value) : first_(static_cast<const char *>(value.data)), count_(value.count), stride_(value.stride) {}
    size_t size() const { return count_; }
    const T &operator[](size_t row) const { return *static_cast<const T *>(static_cast<const void *>(first_ + row * stride_)); }

private:
    const char *first_ = nullptr;
    size_t count_ = 0, stride_ = 0;
};

// A struct of the schema with its name. Write LS_NAMED(World).
template <class T>
struct Named {
    static_assert(std::is_trivially_copyable_v<T>, "the library copies it as bytes");
    const char *name;
    ls_type type() const { return {name, sizeof(T)}; }
};
#define LS_NAMED(type) (::lockstep::Named<type>{#type})

// Reads a state or LS_INFO by path. A path that names nothing gives no value, and ls_error says why.
class Reader {
public:
    explicit Reader(ls_handle handle = 0) : handle_(handle) {}

    // For the functions of lockstep.h and lockstep_kit.h.
    ls_handle handle() const { return handle_; }

    std::optional<ls_value> get(const char *path, int32_t from = LS_STATE) const {
        ls_value value = {};
        value.size = sizeof value;
        if (ls_get(handle_, from, path, &value) < 0) return std::nullopt;
        return value;
    }

    // Takes a path with [*]. It gives no value if the rows are not of T's size.
    template <class T>
    std::optional<Column<T>> column(const char *path, int32_t from = LS_STATE) const {
        std::optional<ls_value> value = get(path, from);
        if (!value || value->bytes != sizeof(T)) return std::nullopt;
        return Column<T>(*value);
    }

    // A path of LS_INFO as text, such as "Invite" or "Error". It is empty if there is none.
    std::string info(const char *path) const {
        std::optional<ls_value> value = get(path, LS_INFO);
        return value ? value->text : "";
    }

protected:
    ls_handle handle_;
};

// What the game's functions are given beside the state.
template <class Input>
class Frame : public Reader {
public:
    Frame(ls_handle handle, const ls_request &request) : Reader(handle), request_(request) {}

    const ls_request &request() const { return request_; }
    uint32_t tick() const { return request_.tick; }
    int32_t tick_rate() const { return request_.tick_rate; }
    int32_t seats() const { return request_.seats; }
    int32_t seat() const { return request_.seat; } // of a bot, or of a command's sender
    uint64_t seed() const { return request_.seed; }

    // These are for a step or a command.
    const Input &input(int32_t seat) const { return static_cast<const Input *>(request_.inputs)[seat]; }
    bool taken(int32_t seat) const { return request_.status[seat] != LS_EMPTY && request_.status[seat] != LS_LEFT; }
    bool joined(int32_t seat) const { return (request_.joined >> seat & 1) != 0; }
    bool left(int32_t seat) const { return (request_.left >> seat & 1) != 0; }
    Result emit_effect(const ls_effect &effect) { return ls_emit(handle_, &effect); }
    Result emit_effect(const char *kind, uint64_t key = 0) { return emit_effect(ls_effect{kind, key, {}, 0, false}); }

    // Rejects a command, or in any other function ends the match.
    Result fail(const char *reason) { return ls_fail(handle_, reason, false); }

    // For a bot or the director.
    template <class Command>
    Result send(const char *name, const Command &command, int64_t delay = 0) {
        return ls_send(handle_, request_.seat, name, &command, sizeof command, delay, nullptr);
    }

    // For on_figures.
    Result figure(const char *name, double value) { return ls_figure(handle_, name, value); }

private:
    const ls_request &request_;
};

// The rules of a game. Set the functions that it has; only on_step is needed. Its texts are not copied.
template <class State, class Input>
class Game {
public:
    using Context = Frame<Input>;

    // `schema` is from LS_TYPES.
    Game(const char *name, int32_t tick_rate, const char *schema, Named<State> state, Named<Input> input) {
        about.size = sizeof about;
        about.name = name;
        about.version = "1";
        about.tick_rate = tick_rate;
        about.types = schema;
        about.state = state.type();
        about.input = input.type();
    }

    ls_game about = {}; // for the version, the limits on seats and the like
    std::vector<ls_setting> settings;
    Options defaults;

    std::function<void(State &, Context &)> on_new, on_step, on_upgrade;
    std::function<bool(const State &)> on_over;
    std::function<std::string(const State &)> on_result; // as JSON
    std::function<void(const State &, Input &, Context &)> on_bot;
    std::function<void(const State &, Context &)> on_director, on_figures;
    std::function<void(const State &, bool skipped, Context &)> on_tick; // under the option "on_tick"
    std::function<void(Input &)> on_predict;
    std::function<void(Input &earlier, const Input &later)> on_merge;

    // Adds a kind of command, named as its struct is. `run` takes (State &, const Command &, Context &).
    template <class Command, class Run>
    void on_command(Named<Command> command, Run run, bool server_only = false) {
        commands_.push_back({command.name, command.type(), server_only});
        command_runs_.push_back([run](State &state, Context &frame) { run(state, *static_cast<const Command *>(frame.request().value), frame); });
    }

    // Calls `use` with the game as lockstep.h takes it.
    template <class Use>
    ls_result describe(Use use) const {
        std::vector<ls_option> options = defaults.list();
        ls_game game = about;
        game.answers = flag(on_over, LS_OVER) | flag(on_bot, LS_BOT) | flag(on_director, LS_DIRECTOR) | flag(on_predict, LS_PREDICT) |
                       flag(on_merge, LS_MERGE) | flag(on_upgrade, LS_UPGRADE) | flag(on_figures, LS_FIGURES) | flag(on_result, LS_RESULT);
        game.commands = commands_.data();
        game.command_count = commands_.size();
        game.settings = settings.data();
        game.setting_count = settings.size();
        game.defaults = options.data();
        game.default_count = options.size();
        return use(&game);
    }

    // Answers one request.
    void operator()(ls_handle handle, const ls_request &request) const {
        Context frame(handle, request);
        State *state = static_cast<State *>(request.state);
        Input *input = static_cast<Input *>(request.answer);
        switch (request.kind) {
        case LS_NEW: if (on_new) on_new(*state, frame); break;
        case LS_STEP: if (on_step) on_step(*state, frame); else frame.fail("the game has no on_step"); break;
        case LS_COMMAND: command_runs_[static_cast<size_t>(request.command)](*state, frame); break;
        case LS_OVER: *static_cast<bool *>(request.answer) = on_over(*state); break;
        case LS_RESULT: on_result(*state).copy(static_cast<char *>(request.answer), LS_RESULT_BYTES); break;
        case LS_BOT: on_bot(*state, *input, frame); break;
        case LS_DIRECTOR: on_director(*state, frame); break;
        case LS_PREDICT: on_predict(*input); break;
        case LS_MERGE: on_merge(*input, *static_cast<const Input *>(request.value)); break;
        case LS_UPGRADE: on_upgrade(*state, frame); break;
        case LS_FIGURES: on_figures(*state, frame); break;
        case LS_TICK: if (on_tick) on_tick(*state, *static_cast<const bool *>(request.value), frame); break;
        default: break;
        }
    }

private:
    template <class Function>
    static uint32_t flag(const Function &function, uint32_t kind) { return function ? kind : 0; }

    std::vector<ls_command> commands_;
    std::vector<std::function<void(State &, Context &)>> command_runs_;
};

// One peer of a match, place in a lobby or replay. Each call answers the requests that it makes before it
// returns. For a Go game that is built into the library, State is void and the state is read by path.
template <class State, class Input>
class Peer : public Reader {
public:
    Peer() = default;
    Peer(Peer &&other) noexcept { *this = std::move(other); }
    Peer &operator=(Peer &&other) noexcept {
        if (this != &other) {
            close();
            handle_ = std::exchange(other.handle_, 0);
            answer_ = std::move(other.answer_);
        }
        return *this;
    }
    ~Peer() { close(); }

    // Takes a role such as LS_HOST or LS_JOIN, and keeps a copy of the game. It first closes what was open.
    template <class Own> // deduced, since there is no Game<void, Input> to try the other overload's role against
    [[nodiscard]] Result open(const Game<Own, Input> &game, int32_t role, const Options &options = {}) {
        static_assert(std::is_same_v<Own, State>, "the game's state is not the peer's");
        std::vector<ls_option> list = options.list();
        close();
        answer_ = game;
        return opened(game.describe([&](const ls_game *about) { return ls_open(about, role, list.data(), list.size(), &handle_); }));
    }

    // The same for the game that is built into the library.
    [[nodiscard]] Result open(int32_t role, const Options &options = {}) {
        static_assert(std::is_void_v<State>, "a Go game's state is read by path");
        std::vector<ls_option> list = options.list();
        close();
        return opened(ls_open(nullptr, role, list.data(), list.size(), &handle_));
    }

    // Runs the command line to its end. status().exit_status then has the result.
    [[nodiscard]] Result run_command_line(const Game<State, Input> &game, int argc, const char *const *argv) {
        close();
        answer_ = game;
        return opened(game.describe([&](const ls_game *about) { return ls_main(about, argc, argv, &handle_); }));
    }

    bool is_open() const { return handle_ != 0; }
    Result close() { return handle_ ? ls_close(std::exchange(handle_, 0)) : LS_OK; }

    Result update(int64_t now = ls_now()) { return finish(ls_update(handle_, now)); }
    Result act(const char *action, const char *text = nullptr) { return finish(ls_do(handle_, action, text)); }
    Result set_input(int32_t seat, const Input &input) { return finish(ls_set_input(handle_, seat, &input, sizeof input)); }

    template <class Command>
    Result send(int32_t seat, const char *name, const Command &command, int64_t delay = 0, uint64_t *id = nullptr) {
        static_assert(std::is_class_v<Command> && std::is_trivially_copyable_v<Command>, "a command is a plain struct; for text, use send_json");
        return ls_send(handle_, seat, name, &command, sizeof command, delay, id);
    }
    Result send_json(int32_t seat, const char *name, const char *json = "{}", int64_t delay = 0, uint64_t *id = nullptr) {
        return ls_send(handle_, seat, name, json, LS_JSON, delay, id);
    }

    // A peer that is not open has the phase LS_STOPPED.
    ls_status status() const {
        ls_status status = {};
        status.size = sizeof status;
        if (ls_get_status(handle_, &status) < 0) status.phase = LS_STOPPED;
        return status;
    }

    // These are null until there is a state, and last until the next update, act or set_input.
    const State *state() const { return static_cast<const State *>(status().state); }
    const State *previous() const { return static_cast<const State *>(status().previous); }
    const State *confirmed() const { return static_cast<const State *>(status().confirmed); }

    // The lowest seat that this peer holds, or LS_NO_SEAT.
    int32_t seat() const {
        uint32_t seats = status().seats;
        for (int32_t seat = 0; seat < LS_MAX_SEATS; seat++) {
            if (seats >> seat & 1) return seat;
        }
        return LS_NO_SEAT;
    }

    std::optional<ls_event> poll() {
        ls_event event = {};
        event.size = sizeof event;
        if (ls_poll(handle_, &event) <= 0) return std::nullopt;
        return event;
    }

    // For the option "transport".
    std::optional<ls_packet> take_packet() {
        ls_packet packet = {};
        packet.size = sizeof packet;
        if (ls_take_packet(handle_, &packet) <= 0) return std::nullopt;
        return packet;
    }
    Result give_packet(int32_t kind, int64_t connection, const void *data, size_t length) {
        ls_packet packet = {sizeof packet, kind, connection, data, length};
        return ls_give_packet(handle_, &packet);
    }

private:
    Result finish(ls_result result) {
        if (result < 0) return result;
        ls_request request = {};
        request.size = sizeof request;
        while ((result = ls_next(handle_, &request)) > 0) answer_(handle_, request);
        return result;
    }

    Result opened(ls_result begun) {
        Result result = finish(begun);
        if (!result) close();
        return result;
    }

    std::function<void(ls_handle, const ls_request &)> answer_;
};

} // namespace lockstep
#endif
