// lockstep.hpp, built as Unreal builds: without exceptions or RTTI, and with its macros defined.
#define check(condition) static_assert(false, "Unreal's macro")
#define verify(condition) static_assert(false, "Unreal's macro")
#define ensure(condition) static_assert(false, "Unreal's macro")
#include "lockstep.hpp"
#include "lockstep_kit.h"

#include <cstdio>
#include <cstdlib>

#define CHECK(condition) ((condition) ? void() : (std::fprintf(stderr, "FAIL line %d: %s\n%s\n", __LINE__, #condition, ls_error()), std::_Exit(1)))

LS_TYPES(types,
    struct Input { std::int8_t Push; };
    struct Jump { int32_t To; };
    struct Runner { int32_t Laps; ls_fixed At; };
    struct Track { Runner Runners[2]; int32_t Bytes; };
);
using Peer = lockstep::Peer<Track, Input>;

static lockstep::Game<Track, Input> rules() {
    lockstep::Game game("track", 60, types, LS_NAMED(Track), LS_NAMED(Input));
    game.about.max_seats = 2;
    game.settings = {{"level", "file", "", "Its length is kept."}};
    game.defaults = {{"virtual", "true"}, {"predict", "8"}};
    game.on_new = [](Track &track, auto &frame) { track.Bytes = static_cast<int32_t>(frame.get("Files[level]", LS_INFO)->count); };
    game.on_step = [](Track &track, auto &frame) {
        for (int seat = 0; seat < frame.seats(); seat++) {
            if (frame.taken(seat)) track.Runners[seat].At += frame.input(seat).Push * LS_HALF;
            if (frame.joined(seat)) frame.emit_effect("joined", static_cast<uint64_t>(seat));
        }
    };
    game.on_command(LS_NAMED(Jump), [](Track &track, const Jump &jump, auto &frame) {
        if (jump.To < 0) frame.fail("backwards");
        else track.Runners[frame.seat()].Laps = jump.To;
    });
    game.on_bot = [](const Track &track, Input &input, auto &frame) {
        input.Push = 2;
        if (track.Runners[frame.seat()].Laps == 0) frame.send("Jump", Jump{7}, LS_ENSURE);
    };
    game.on_over = [](const Track &track) { return track.Runners[0].At >= ls_from_int(50); };
    return game;
}

// The guest's one connection is 1 on its side, and -1 on the host's.
static void carry(Peer &from, Peer &to) {
    while (auto packet = from.take_packet()) CHECK(to.give_packet(packet->kind, -packet->connection, packet->data, packet->length));
}

static void two_peers_play_to_the_end() {
    Peer host, guest;
    CHECK(host.open(rules(), LS_HOST, lockstep::Options{{"transport", "host"}, {"players", "2"}}.set_file("level", std::string("a\0b", 3))));
    CHECK(guest.open(rules(), LS_JOIN, {{"transport", "guest"}, {"bot", "true"}}));
    CHECK(!guest.state() && guest.seat() == LS_NO_SEAT);
    int effects = 0;
    std::string refusal;
    for (int64_t tick = 1; host.status().phase != LS_STOPPED || guest.status().phase != LS_STOPPED; tick++) {
        CHECK(tick < 2000 && host.update(tick * 16666667) && guest.update(tick * 16666667));
        carry(host, guest);
        carry(guest, host);
        if (tick == 50) CHECK(host.set_input(host.seat(), Input{1}) && host.send(host.seat(), "Jump", Jump{-1}));
        while (auto event = host.poll()) {
            effects += event->kind == LS_EVENT_EFFECT;
            if (event->kind == LS_EVENT_COMMAND_REFUSED) refusal = event->text;
        }
    }
    CHECK(host.info("Error").empty() && host.status().hash == guest.status().hash);
    CHECK(effects == 2 && refusal.find("backwards") != std::string::npos);
    CHECK(guest.confirmed()->Bytes == 3 && host.state()->Runners[1].Laps == 7);
    auto places = guest.column<ls_fixed>("Runners[*].At");
    CHECK(places && places->size() == 2 && (*places)[0] == ls_from_int(50) && (*places)[1] == guest.state()->Runners[1].At);
    CHECK(!guest.column<int32_t>("Runners[*].At") && !guest.get("Walkers"));
}

static void a_handle_has_one_owner() {
    ls_handle handle;
    {
        Peer first;
        CHECK(first.open(rules(), LS_HOST));
        handle = first.handle();
        Peer second = std::move(first);
        for (int64_t tick = 1; tick < 20; tick++) CHECK(second.update(tick * 16666667));
        CHECK(second.handle() == handle && second.status().tick > 0);
    }
    CHECK(ls_close(handle) == LS_ERR_HANDLE);
}

static void a_failure_keeps_its_message() {
    Peer peer;
    auto game = rules();
    game.on_new = [](Track &, auto &frame) { frame.fail("no level"); };
    lockstep::Result opened = peer.open(game, LS_HOST);
    CHECK(peer.update().code() == LS_ERR_HANDLE && peer.status().phase == LS_STOPPED);
    CHECK(!opened && !peer.is_open() && opened.message().find("no level") != std::string::npos);

    lockstep::Peer<void, Input> built_in;
    CHECK(built_in.open(LS_HOST).message().find("no game is built into") != std::string::npos);
    CHECK(built_in.open(LS_HOST, {{"players", "2"}}).code() == LS_ERR_ARGUMENT);
}

static void each_confirmed_tick_is_shown() {
    Peer peer;
    auto game = rules();
    uint32_t shown = 0;
    game.on_tick = [&shown](const Track &, bool skipped, auto &frame) { CHECK(!skipped && frame.tick() == ++shown); };
    CHECK(peer.open(game, LS_HOST, {{"on_tick", "true"}}));
    for (int64_t tick = 1; tick < 20; tick++) CHECK(peer.update(tick * 16666667));
    CHECK(shown > 0 && shown == peer.status().confirmed_tick);
}

int main() {
    two_peers_play_to_the_end();
    a_handle_has_one_owner();
    a_failure_keeps_its_message();
    each_confirmed_tick_is_shown();
    std::puts("ok   the C++ wrapper");
}
