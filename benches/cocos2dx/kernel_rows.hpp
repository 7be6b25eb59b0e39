// The engine's update against whole updates through the C ABI, back to back.
#pragma once

#include <cmath>

#include "scenes.hpp"
#include "timing.hpp"

// The engine, quadspark and memset, in that order.
inline std::vector<Timing> timeKernel(const Case& what, Setup setup, size_t leastFrames = 0, size_t rounds = 15) {
    NodeScene engine(what);
    SystemScene ours(what, setup);
    ours.update();
    return timeInTurns({[&] { return engine.update(); }, [&] { return ours.update(); }, [&] { return ours.fill(); }},
                       std::max(framesPerRound(engine), leastFrames), rounds);
}

inline void kernelHeading(const char* title) {
    std::printf("\n### %s\n\nBack to back, in ns per live particle; the ratios are of whole frames.\n\n", title);
    std::puts("| Case | Live | Engine | quadspark | memset | Faster by | Over memset |");
    std::puts("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
}

inline double kernelRow(const Case& what, Setup setup, size_t leastFrames = 0) {
    const std::vector<Timing> times = timeKernel(what, setup, leastFrames);
    const Timing &engine = times[0], &ours = times[1], &fill = times[2];
    std::printf("| %s | %.0f | %.1f | %.2f | %.2f | %.1f× | %.1f× |\n", what.name.c_str(), ours.live,
                engine.perParticle(), ours.perParticle(), fill.perParticle(), engine.over(ours),
                ours.perParticle() / fill.perParticle());
    return engine.over(ours);
}

const char* const STEADY_WORKLOADS[] = {"plain", "swirl", "radius"};

inline void sizeRows(Setup setup) {
    kernelHeading("One core");
    double logs = 0, rows = 0;
    for (int capacity : {100, 1000, 10000, 100000}) {
        for (const char* name : STEADY_WORKLOADS) {
            const double ratio = kernelRow(workload(name, capacity), setup);
            if (capacity >= 1000) logs += std::log(ratio), ++rows;
        }
    }
    std::printf("| geometric mean, 1000 and up | | | | | %.1f× | |\n", std::exp(logs / rows));
    kernelRow(workload("churn", 10000), setup);
}

inline void emitterRows() {
    kernelHeading("Many emitters, one core");
    for (const char* name : STEADY_WORKLOADS) kernelRow(workload(name, 200, 500), nullptr);
    for (size_t emitters : {50, 2000}) kernelRow(workload("swirl", 200, emitters), nullptr);
}

inline qs_status addExtras(qs_system* system) {
    qs_extras extras = qs_extras_default();
    extras.shape = QS_SHAPE_CIRCLE, extras.shape_radius = 80;
    extras.color_stop_count = extras.size_stop_count = 4;
    for (int stop = 0; stop < 4; ++stop) {
        const float at = stop / 3.0f;
        extras.color_stops[stop] = {at, {1 - at, at * at, 0.5f, stop % 2 ? 1 : 0.5f}};
        extras.size_stops[stop] = {at, stop % 2 ? 2 : 0.5f};
    }
    extras.atlas_columns = extras.atlas_rows = 4;
    extras.drag = 1;
    extras.attractor_count = 1, extras.attractors[0] = {{100, 200}, 300, 0, 0};
    return qs_system_set_extras(system, &extras);
}

inline void extrasRow() {
    kernelHeading("With a shape, a gradient, a size curve, atlas animation, drag and an attractor; the engine without");
    kernelRow(workload("plain", 10000), addExtras);
}

inline void stormRow(Setup setup) {
    const Case plain = workload("plain", 10000), storm = {"", {{workloadFile("storm"), 10000, true}}};
    NodeScene engine(plain);
    SystemScene ours(storm, setup);
    const std::vector<Subject> subjects = {[&] { return engine.update(); }, [&] { return ours.update(); }};
    std::puts("\n### With collisions, turbulence and stretch; the engine runs `plain`\n\nµs a frame.\n");
    std::puts("| Caches | Live | Engine | quadspark | Faster by |\n| --- | ---: | ---: | ---: | ---: |");
    const auto row = [](const char* name, const std::vector<Timing>& times) {
        std::printf("| %s | %.0f and %.0f | %.0f | %.0f | %.1f× |\n", name, times[0].live, times[1].live,
                    times[0].microseconds(), times[1].microseconds(), times[0].over(times[1]));
    };
    row("Warm", timeInTurns(subjects, framesPerRound(engine)));
    row("Cold", timeCold(subjects, nullptr));
}

inline void mixRow(const std::string& folder) {
    kernelHeading("The real mix, one core");
    kernelRow(realMix(folder), nullptr, 120);
}

inline void millionRows() {
    require(qs_threads_set_count(0));
    kernelHeading("All cores; the engine and memset on one");
    for (const char* name : STEADY_WORKLOADS) kernelRow(workload(name, 1000000), nullptr);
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
        rows.push_back({fileName(emitter.file), timeKernel({"", {emitter}}, nullptr, 600, 7)});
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
