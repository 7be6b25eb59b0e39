// The engine, and the parts of its renderer that the adapter looks into.
#ifndef QUADSPARK_COCOS2DX_ENGINE_HPP
#define QUADSPARK_COCOS2DX_ENGINE_HPP

#include <cstddef>
#include <vector>

#include "cocos2d.h"
#include "mirror.h"

// 4.0 draws through a backend, and 3.17 calls OpenGL.
#define QUADSPARK_COCOS_BACKEND (COCOS2D_VERSION >= 0x00040000)

namespace quadspark {
namespace detail {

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

// Reaches the renderer's protected members.
struct RendererAccess : cocos2d::Renderer {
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

// A place in the renderer's queues.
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
        const int queue = RendererAccess::currentQueue(renderer);
        return {queue, group, RendererAccess::queue(renderer, queue)->getSubQueue(group).size()};
    }

    // Whether the renderer draws this queue in the order that it was filled.
    bool keepsOrder() const { return group == cocos2d::RenderQueue::GLOBALZ_ZERO; }

    // The command that is `offset` places on, if any.
    cocos2d::RenderCommand* command(cocos2d::Renderer& renderer, int offset) const {
        cocos2d::RenderQueue* found = RendererAccess::queue(renderer, queue);
        const size_t wanted = index + static_cast<size_t>(offset);
        return found && wanted < found->getSubQueue(group).size() ? found->getSubQueue(group)[wanted] : nullptr;
    }
};

}  // namespace detail
}  // namespace quadspark

#endif
