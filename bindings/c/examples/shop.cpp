// A miner earns gold and buys picks. With arguments it is the game's command line, and without it plays offline.
#include <chrono>
#include <cstdio>
#include <thread>

#include "lockstep.hpp"

LS_TYPES(types,
    struct Input { bool Dig; };
    struct Buy { int32_t Picks; };
    struct Miner { int32_t Gold, Picks; };
    struct World { Miner Miners[4]; };
);

static lockstep::Game<World, Input> rules() {
    lockstep::Game game("shop", 30, types, LS_NAMED(World), LS_NAMED(Input));
    game.about.max_seats = 4;
    game.on_step = [](World &world, auto &frame) {
        for (int seat = 0; seat < frame.seats(); seat++) {
            if (frame.input(seat).Dig) world.Miners[seat].Gold += 1 + world.Miners[seat].Picks;
        }
    };
    game.on_command(LS_NAMED(Buy), [](World &world, const Buy &buy, auto &frame) {
        if (frame.seat() == LS_NO_SEAT || buy.Picks < 1 || buy.Picks > world.Miners[frame.seat()].Gold / 10) {
            frame.fail("a pick costs 10 gold");
            return;
        }
        world.Miners[frame.seat()].Gold -= 10 * buy.Picks;
        world.Miners[frame.seat()].Picks += buy.Picks;
    });
    game.on_bot = [](const World &, Input &input, auto &frame) { input.Dig = frame.tick() % 10 < 7; };
    return game;
}

int main(int argc, char **argv) {
    lockstep::Peer<World, Input> peer;
    lockstep::Result opened = argc > 1 ? peer.run_command_line(rules(), argc, argv) : peer.open(rules(), LS_HOST, {{"ticks", "30"}});
    if (!opened) {
        std::fprintf(stderr, "%s\n", opened.message().c_str());
        return 1;
    }
    while (peer.status().phase != LS_STOPPED) {
        peer.set_input(peer.seat(), Input{true});
        peer.update();
        if (peer.state() && peer.state()->Miners[0].Gold >= 10) peer.send(peer.seat(), "Buy", Buy{1});
        while (auto event = peer.poll()) {
            if (event->kind == LS_EVENT_COMMAND_RAN) std::printf("bought a pick on tick %u\n", event->tick);
        }
        std::this_thread::sleep_for(std::chrono::nanoseconds(peer.status().idle));
    }
    return peer.status().exit_status;
}
