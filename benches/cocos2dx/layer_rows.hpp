// A game's whole cost for effects of several layers, with cold caches.
#pragma once

#include "game.hpp"
#include "timing.hpp"

// Less an empty scene's time.
inline std::vector<Timing> timeGames(std::vector<Game*> games) {
    const Plan nothing(Case{});
    Game empty(nothing, false);
    games.push_back(&empty);
    std::vector<Subject> subjects;
    for (Game* game : games) subjects.push_back([=] { return game->frame(); });
    std::vector<Timing> times = timeCold(subjects, [&](size_t game) { games[game]->tend(); });
    const double base = median(times.back().rounds);
    for (Timing& timing : times) {
        for (double& round : timing.rounds) round -= base;
    }
    return times;
}

inline void layerRows() {
    constexpr size_t EFFECTS = 25, LAYERS = 4;
    std::puts("\n### Layers that the engine can play\n\nµs a cold frame over an empty scene's.\n");
    std::puts("| Effects × layers × particles | Live | A stock node a layer | An accelerated one | One node an effect "
              "| Faster by |\n| --- | ---: | ---: | ---: | ---: | ---: |");
    for (const auto& each : {std::make_pair("swirl", 200), std::make_pair("plain", 30)}) {
        const Plan apart(workload(each.first, each.second, EFFECTS * LAYERS));
        Plan together(workload(each.first, each.second, EFFECTS));
        together.layers = LAYERS;
        Game stock(apart, false), fast(apart, true), layered(together, true);
        const std::vector<Timing> times = timeGames({&stock, &fast, &layered});
        if (times[2].live < 0.9 * times[0].live) die("the layered nodes have too few particles");
        if (layered.drawCallsAFrame() < 1) die("the layered nodes draw nothing");
        std::printf("| `%s` %zu × %zu × %d | %.0f | %.0f | %.0f | %.0f | %.1f× |\n", each.first, EFFECTS, LAYERS,
                    each.second, times[0].live, times[0].microseconds(), times[1].microseconds(),
                    times[2].microseconds(), times[0].microseconds() / times[2].microseconds());
    }

    std::puts("\n### The showcase, which it cannot\n\n| Case | Live | µs a cold frame | ns a particle | Draw calls |");
    std::puts("| --- | ---: | ---: | ---: | ---: |");
    const std::string folder = QUADSPARK_ROOT "/examples/effects/showcase";
    Plan all(Case{"Five of each effect", {}}), shots(Case{"A new explosion on each frame", {}});
    for (const std::string& file : loadablePlists(folder)) {
        all.what.emitters.insert(all.what.emitters.end(), 5, Emitter{file, 0, true});
    }
    shots.what.emitters = {{folder + "/explosion.plist", 0, true}}, shots.shotsAFrame = 1;
    for (const Plan* plan : {&all, &shots}) {
        Game game(*plan, true);
        const Timing time = timeGames({&game})[0];
        std::printf("| %s | %.0f | %.0f | %.0f | %.0f |\n", plan->what.name.c_str(), time.live, time.microseconds(),
                    time.perParticle(), game.drawCallsAFrame());
    }
}
