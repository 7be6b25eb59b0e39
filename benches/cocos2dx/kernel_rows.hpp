// The engine's update against whole updates through the C ABI.
#pragma once

#include <cmath>

#include "scenes.hpp"
#include "timing.hpp"

// The engine, quadspark and memset, in that order.
inline std::vector<Timing> timeKernel(const Case& what, bool portable, size_t leastFrames = 0, size_t rounds = 15) {
    NodeScene<StockNode> engine(what);
    SystemScene ours(what, portable);
    ours.update();
    return timeInTurns({[&] { return engine.update(); }, [&] { return ours.update(); }, [&] { return ours.fill(); }},
                       std::max(framesPerRound(engine), leastFrames), rounds);
}

inline void kernelHeading(const char* title) {
    std::printf("\n### %s\n\nns per live particle; the ratios are of whole frames.\n\n", title);
    std::puts("| Case | Live | Engine | quadspark | memset | Faster by | Over memset |");
    std::puts("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
}

inline double kernelRow(const Case& what, bool portable, size_t leastFrames = 0) {
    const std::vector<Timing> times = timeKernel(what, portable, leastFrames);
    const Timing &engine = times[0], &ours = times[1], &fill = times[2];
    std::printf("| %s | %.0f | %.1f | %.2f | %.2f | %.1f× | %.1f× |\n", what.name.c_str(), ours.live,
                engine.perParticle(), ours.perParticle(), fill.perParticle(), engine.over(ours),
                ours.perParticle() / fill.perParticle());
    return engine.over(ours);
}

const char* const STEADY_WORKLOADS[] = {"plain", "swirl", "radius"};

inline void sizeRows(bool portable) {
    kernelHeading(portable ? "One core, portable lanes" : "One core");
    double logs = 0, rows = 0;
    for (int capacity : {100, 1000, 10000, 100000}) {
        for (const char* name : STEADY_WORKLOADS) {
            const double ratio = kernelRow(workload(name, capacity), portable);
            if (capacity >= 1000) logs += std::log(ratio), ++rows;
        }
    }
    std::printf("| geometric mean, 1000 and up | | | | | %.1f× | |\n", std::exp(logs / rows));
    kernelRow(workload("churn", 10000), portable);
}

inline void emitterRows() {
    kernelHeading("Many emitters, one core");
    for (const char* name : STEADY_WORKLOADS) kernelRow(workload(name, 200, 500), false);
}

inline void mixRow(const std::string& folder) {
    kernelHeading("The real mix, one core");
    kernelRow(realMix(folder), false, 120);
}

inline void millionRows() {
    require(qs_threads_set_count(0));
    kernelHeading("All cores; the engine and memset on one");
    for (const char* name : STEADY_WORKLOADS) kernelRow(workload(name, 1000000), false);
    require(qs_threads_set_count(1));
}

inline void effectRows(const std::string& folder) {
    struct Row {
        std::string name;
        std::vector<Timing> times;
        double ratio() const { return times[0].over(times[1]); }
    };
    std::vector<Row> rows;
    for (const Emitter& emitter : realMix(folder).emitters) {
        rows.push_back({fileName(emitter.file), timeKernel({"", {emitter}}, false, 600, 7)});
    }
    std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.ratio() < b.ratio(); });
    std::printf("\n### Each of %zu real effects by itself, one core\n\nns per frame.\n\n", rows.size());
    std::puts("| Rank | Effect | Live | Engine | quadspark | Faster by |\n| --- | --- | ---: | ---: | ---: | ---: |");
    const auto print = [](const std::string& rank, const Row& row) {
        std::printf("| %s | %s | %.1f | %.0f | %.0f | %.1f× |\n", rank.c_str(), row.name.c_str(), row.times[1].live,
                    median(row.times[0].rounds), median(row.times[1].rounds), row.ratio());
    };
    for (size_t rank = 0; rank < std::min<size_t>(5, rows.size()); ++rank) {
        print(rank ? "worst + " + std::to_string(rank) : "worst", rows[rank]);
    }
    print("median", rows[rows.size() / 2]);
    print("best", rows.back());
}
