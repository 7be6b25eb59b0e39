// The parts of the engine's nodes and renderer that the adapter looks into, in every version.
#ifndef QUADSPARK_COCOS2DX_ENGINE_HPP
#define QUADSPARK_COCOS2DX_ENGINE_HPP

#include <cstddef>
#include <vector>

#include "mirror.h"
#include "version.hpp"

// A protected member of a cocos2d::ParticleSystemQuad, for the friends of NodeAccess.
#define QUADSPARK_MEMBER(node, name) ((node).*&::quadspark::detail::NodeAccess::name)

namespace quadspark {
namespace detail {

static_assert(sizeof(cocos2d::V3F_C4B_T2F_Quad) == sizeof(qs_quad) && offsetof(cocos2d::V3F_C4B_T2F, colors) == 12,
              "this engine's vertex is not that of cocos2d-x");
#if !QUADSPARK_AXMOL
static_assert(offsetof(cocos2d::ParticleData, timeToLive) == 16 * sizeof(float*) &&
                  offsetof(cocos2d::ParticleData, maxCount) == QS_MIRROR_ARRAYS * sizeof(float*),
              "this engine's ParticleData is not that of cocos2d-x");
#endif

inline bool succeeded(qs_status status) {
    if (status != QS_STATUS_OK) warn(qs_last_error());
    return status == QS_STATUS_OK;
}

// The most quads in one draw: the engine wants fewer than 65,536 vertices in a command.
constexpr size_t PAGE_QUADS = 16383;

inline unsigned short* quadIndices() {
    static unsigned short indices[6 * PAGE_QUADS];
    static const qs_status filled = qs_fill_indices_16(nullptr, indices, PAGE_QUADS);
    return filled == QS_STATUS_OK ? indices : nullptr;
}

inline const cocos2d::Mat4& projection() {
    return cocos2d::Director::getInstance()->getMatrix(cocos2d::MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
}

struct NodeAccess : cocos2d::ParticleSystemQuad {
    friend class AxmolArrays;
    friend class AxmolStep;
    friend class Driver;
    friend class ImageMemo;
    friend class Layers;
    friend class Lookahead;
    friend class Material;
    friend class NodeRoom;
    friend class PresetSettings;
    friend struct GlState;
    friend struct NodeMemory;
    friend struct NodeState;

    // Early versions have none.
    template <class Self = NodeAccess>
    static auto capacityFactor(int) -> decltype(+Self::__totalParticleCountFactor) {
        return Self::__totalParticleCountFactor;
    }
    static float capacityFactor(...) { return 1; }
};

// Reaches the renderer's protected members.
struct RendererAccess : cocos2d::Renderer {
    friend struct GlState;

    static int currentQueue(cocos2d::Renderer& renderer) {
        return (renderer.*&RendererAccess::_commandGroupStack).top();
    }

    static cocos2d::RenderQueue* queue(cocos2d::Renderer& renderer, int id) {
        std::vector<cocos2d::RenderQueue>& queues = renderer.*&RendererAccess::_renderGroups;
        return static_cast<size_t>(id) < queues.size() ? &queues[static_cast<size_t>(id)] : nullptr;
    }

    static void process(cocos2d::Renderer& renderer, cocos2d::RenderCommand& command) {
        (renderer.*&RendererAccess::processRenderCommand)(&command);
    }
};

// A place in the renderer's queues, until the render sorts them.
struct QueuePlace {
    int queue;
    cocos2d::RenderQueue::QUEUE_GROUP group;
    size_t index;

    // Where the renderer would put this command now.
    static QueuePlace next(cocos2d::Renderer& renderer, const cocos2d::RenderCommand& command) {
        using Queue = cocos2d::RenderQueue;
        const float z = command.getGlobalOrder();
        const Queue::QUEUE_GROUP group = z < 0            ? Queue::GLOBALZ_NEG
                                         : z > 0          ? Queue::GLOBALZ_POS
                                         : command.is3D() ? Queue::TRANSPARENT_3D
                                                          : Queue::GLOBALZ_ZERO;
        QueuePlace place = {RendererAccess::currentQueue(renderer), group, 0};
        place.index = place.commands(renderer).size();
        return place;
    }

    // Only while the renderer has this queue.
    std::vector<cocos2d::RenderCommand*>& commands(cocos2d::Renderer& renderer) const {
        return RendererAccess::queue(renderer, queue)->getSubQueue(group);
    }

    // The command that is `offset` places on, if any.
    cocos2d::RenderCommand* command(cocos2d::Renderer& renderer, int offset) const {
        const size_t wanted = index + static_cast<size_t>(offset);
        const bool isThere = RendererAccess::queue(renderer, queue) && wanted < commands(renderer).size();
        return isThere ? commands(renderer)[wanted] : nullptr;
    }
};

}  // namespace detail
}  // namespace quadspark

#endif
