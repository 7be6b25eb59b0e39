// Stock nodes against accelerated ones, drawing included.
#pragma once

#include <malloc.h>

#include "kernel_rows.hpp"

// While this lives no context is current, so OpenGL calls return at once.
class WithoutDriver {
public:
    WithoutDriver() : _window(glfwGetCurrentContext()), _map(glMapBuffer), _unmap(glUnmapBuffer) {
        glfwMakeContextCurrent(nullptr);
        // 3.17 uploads by copying into a mapped buffer, which is the work that others leave to glBufferData.
        glMapBuffer = [](GLenum, GLenum) -> void* {
            static std::vector<cocos2d::V3F_C4B_T2F> mapped(cocos2d::Renderer::VBO_SIZE);
            uncounted() -= nanoseconds();
            return mapped.data();
        };
        glUnmapBuffer = [](GLenum) -> GLboolean {
            uncounted() += nanoseconds();
            return GL_TRUE;
        };
    }

    ~WithoutDriver() {
        glMapBuffer = _map;
        glUnmapBuffer = _unmap;
        glfwMakeContextCurrent(_window);
    }

private:
    GLFWwindow* _window;
    PFNGLMAPBUFFERPROC _map;
    PFNGLUNMAPBUFFERPROC _unmap;
};

using FastScene = NodeScene<quadspark::ParticleSystemQuad>;

inline void adapterRow(const Case& what) {
    NodeScene<StockNode> stock(what);
    FastScene fast(what);
    const size_t frames = what.emitters[0].capacity ? framesPerRound(stock) : 60;
    const std::vector<Subject> wholeFrames = {[&] { return stock.frame(); }, [&] { return fast.frame(); }};
    const auto update = timeInTurns({[&] { return stock.update(); }, [&] { return fast.update(); }}, frames);
    const auto withDriver = timeInTurns(wholeFrames, frames, 7);
    const WithoutDriver noDriver;
    const auto whole = timeInTurns(wholeFrames, frames);
    std::printf("| %s | %.0f |", what.name.c_str(), whole[0].live);
    for (const auto& times : {update, whole, withDriver}) {
        std::printf(" %.1f → %.1f | %.1f× |", times[0].perParticle(), times[1].perParticle(), times[0].over(times[1]));
    }
    std::printf(" %.0f → %.0f |\n", stock.drawCalls(), fast.drawCalls());
}

inline void adapterRows(const std::string& folder) {
    // Or the first row would pay for the driver's buffers being mapped and unmapped on every frame.
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
    std::puts("\n### The adapter\n\nns per live particle, stock → accelerated.\n");
    std::puts("| Case | Live | Update | | Whole cost | | With the driver | | Draw calls |");
    std::puts("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    for (const char* name : {"plain", "swirl", "radius", "churn"}) adapterRow(workload(name, 10000));
    adapterRow(workload("swirl", 200, 500));
    if (!folder.empty()) adapterRow(realMix(folder));
}

inline void pacedRow(const Case& what) {
    NodeScene<StockNode> stock(what), drawnStock(what);
    SystemScene systems(what, nullptr);
    FastScene fast(what);
    drawnStock.frame(), fast.frame();
    const WithoutDriver noDriver;
    const auto times = timePaced({[&] { return stock.update(); }, [&] { return systems.update(); },
                                  [&] { return drawnStock.frame(); }, [&] { return fast.frame(); }});
    std::printf("| %s |", what.name.c_str());
    for (size_t pair = 0; pair < times.size(); pair += 2) {
        const Timing &engine = times[pair], &ours = times[pair + 1];
        std::printf(" %.0f → %.0f | %.1f× |", engine.microseconds(), ours.microseconds(), engine.over(ours));
    }
    std::puts("");
}

inline void pacedRows(const std::string& folder) {
    std::puts("\n### Paced at 60 Hz, one core\n\nµs a frame, the engine → quadspark.\n");
    std::puts("| Case | Update, C ABI | | Whole cost, adapter | |\n| --- | ---: | ---: | ---: | ---: |");
    for (int capacity : {1000, 10000}) pacedRow(workload("swirl", capacity));
    pacedRow(workload("swirl", 200, 500));
    if (!folder.empty()) pacedRow(realMix(folder));
}

// Times one scene under two sets of thresholds, with the driver.
inline void thresholdRow(int capacity, size_t nodes, bool amongSprites, quadspark::DrawThresholds first,
                         quadspark::DrawThresholds second) {
    const Case what = workload("plain", capacity, nodes);
    FastScene one(what), other(what);
    for (FastScene* scene : {&one, &other}) {
        for (size_t node = 0; amongSprites && node < nodes; ++node) {
            scene->root->addChild(cocos2d::Sprite::create(), 2 * static_cast<int>(node) - 1);
        }
    }
    const quadspark::DrawThresholds usual = quadspark::drawThresholds();
    const auto times = timeInTurns({[&] { return quadspark::drawThresholds() = first, one.frame(); },
                                    [&] { return quadspark::drawThresholds() = second, other.frame(); }},
                                   10);
    quadspark::drawThresholds() = usual;
    std::printf("| %zu × %d | %.0f | %.0f | %.0f | %.0f |\n", nodes, capacity, times[0].microseconds(), one.drawCalls(),
                times[1].microseconds(), other.drawCalls());
}

inline void thresholdRows() {
    const size_t never = SIZE_MAX;
    const char* const rule = "| --- | ---: | ---: | ---: | ---: |";
    std::puts("\n### Nodes of one material\n\nµs per frame, with the driver.\n");
    std::printf("| Nodes | Sharing | Draw calls | Each by itself | Draw calls |\n%s\n", rule);
    for (int capacity = 128; capacity <= 8192; capacity *= 2) {
        thresholdRow(capacity, static_cast<size_t>(32768 / capacity), false, {never, 0}, {0, 0});
    }
    std::puts("\n### Nodes between sprites\n\nµs per frame, with the driver.\n");
    std::printf("| Nodes | Renderer's pass | Draw calls | quadspark's pass | Draw calls |\n%s\n", rule);
    for (int capacity = 16; capacity <= 512; capacity *= 2)
        thresholdRow(capacity, 50, true, {never, never}, {never, 0});
}
