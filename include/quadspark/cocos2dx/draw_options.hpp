// How accelerated nodes are drawn. Every choice gives the same picture.
#ifndef QUADSPARK_COCOS2DX_DRAW_OPTIONS_HPP
#define QUADSPARK_COCOS2DX_DRAW_OPTIONS_HPP

#include <cstddef>

namespace quadspark {

// Live counts below which a node goes through the engine's renderer.
struct DrawThresholds {
    // If it shares the material of a sprite or stock node beside it, to share their draw call.
    size_t large;
    // If it follows sprites, to save splitting their upload in two. Nodes in a row count together.
    size_t tiny;
};

inline DrawThresholds& drawThresholds() {
    static DrawThresholds thresholds = {2048, 64};
    return thresholds;
}

// What to use where the context has it. Turn one off to compare, or to avoid a driver's fault.
struct DrawOptions {
    bool instancing;
    // Writing into mapped buffers, rather than copying into them.
    bool mapping;
    // Calling OpenGL at all. Without it 4.0 draws through its backend, as on Metal, and 3.x through its renderer.
    bool openGl;
};

inline DrawOptions& drawOptions() {
    static DrawOptions options = {true, true, true};
    return options;
}

}  // namespace quadspark

#endif
