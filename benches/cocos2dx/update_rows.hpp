// The engine's update against whole updates through the C ABI, with cold caches.
#pragma once

#include "scenes.hpp"
#include "timing.hpp"

inline void updateRow(const Case& what, Setup setup) {
    NodeScene engine(what);
    SystemScene own(what, setup), quads(what, setup, Output::PackedQuads);
    SystemScene instances(what, setup, Output::PackedInstances);
    const std::vector<Timing> times = timeCold({[&] { return engine.update(); }, [&] { return own.update(); },
                                                [&] { return quads.update(); }, [&] { return instances.update(); }},
                                               nullptr);
    std::printf("| %s | %.0f | %.0f |", what.name.c_str(), times[0].live, times[0].microseconds());
    for (size_t way = 1; way < times.size(); ++way) {
        std::printf(" %.0f, %.1f× |", times[way].microseconds(), times[0].microseconds() / times[way].microseconds());
    }
    std::puts("");
}

inline void updateRows(const std::string& folder, Setup setup) {
    std::puts("\n### The update alone, through the C ABI\n\nµs a cold frame, and the engine's over ours.\n");
    std::puts("| Case | Live | Engine | Each into its own quads | Packed quads | Packed instances |");
    std::puts("| --- | ---: | ---: | ---: | ---: | ---: |");
    if (!folder.empty()) updateRow(realMix(folder), setup);
    updateRow(workload("swirl", 200, 50), setup);
    updateRow(workload("plain", 30, 200), setup);
    updateRow(workload("swirl", 10000), setup);
}
