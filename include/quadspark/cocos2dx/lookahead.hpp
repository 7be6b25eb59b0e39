// Fetches nodes' memory ahead of their updates and draws. With cold caches, waiting is most of a small node's cost.
#ifndef QUADSPARK_COCOS2DX_LOOKAHEAD_HPP
#define QUADSPARK_COCOS2DX_LOOKAHEAD_HPP

#include <cstdint>
#if defined(_M_IX86) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include "engine.hpp"

namespace quadspark {
namespace detail {

// Links each node to the one that was last updated after it, as the next frame will mostly do again.
//
// Each step reads only what an earlier node's update has fetched. The fetches are spread over the update because a
// processor drops those that it has no room for, which is past about twenty lines.
class Lookahead {
public:
    using Node = cocos2d::ParticleSystemQuad;

    Lookahead() = default;
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;

    ~Lookahead() {
        if (latest() == this) latest() = nullptr;
        if (_previous) _previous->unlinkNext();
        unlinkNext();
    }

    // This is a member of `owner`, which is a member of the node.
    template <class Owner>
    void startUpdate(Node& node, const Owner& owner) {
        Lookahead* const previous = latest();
        latest() = this;
        if (previous && previous != this && previous != _previous) {
            if (_previous) _previous->unlinkNext();
            previous->unlinkNext();
            _previous = previous, previous->_next = this;
        }
        const Lookahead* third = _next->_next->_next;
        fetch(third, owner, owner);
        fetch(third, static_cast<Ref&>(node), QUADSPARK_MEMBER(node, _position));
        fetch(third, QUADSPARK_MEMBER(node, _transform), QUADSPARK_MEMBER(node, _transformDirty));
        fetch(third, QUADSPARK_MEMBER(node, _additionalTransform), QUADSPARK_MEMBER(node, _parent));
#if QUADSPARK_AXMOL
        fetch(third, QUADSPARK_MEMBER(node, _visible), QUADSPARK_MEMBER(node, _componentContainer));
#endif
        if (const qs_mirror* second = _next->_next->_mirror) qs_mirror_prefetch_state(second);
    }

    void midUpdate(Node& node) const {
        const Lookahead* third = _next->_next->_next;
        const cocos2d::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
        fetch(third, QUADSPARK_MEMBER(node, _elapsed), QUADSPARK_MEMBER(node, modeB));
#if QUADSPARK_AXMOL
        fetch(third, data, QUADSPARK_MEMBER(node, _quads));
#else
        fetch(third, data.timeToLive, data.timeToLive);
        fetch(third, data.maxCount, QUADSPARK_MEMBER(node, _quads));
#endif
    }

    // `used` is the node's mirror, or null if the update had no need of it.
    void endUpdate(const qs_mirror* used) {
        _mirror = used;
        qs_mirror_prefetch_particles(_next->_mirror);
    }

    // Nodes are mostly visited in the order of their updates too.
    template <class Owner>
    void draw(Node& node, const Owner& owner) const {
        const Lookahead* second = _next->_next;
        fetch(second->_next, owner, owner);
        fetch(second, static_cast<Ref&>(node), QUADSPARK_MEMBER(node, _usingNormalizedPosition));
        fetch(second, QUADSPARK_MEMBER(node, _modelViewTransform), QUADSPARK_MEMBER(node, _modelViewTransform));
        fetch(second, QUADSPARK_MEMBER(node, _transformUpdated), QUADSPARK_MEMBER(node, _cameraMask));
        fetch(second, QUADSPARK_MEMBER(node, _allocatedParticles), QUADSPARK_MEMBER(node, _particleCount));
        fetch(second, QUADSPARK_MEMBER(node, _texture), QUADSPARK_MEMBER(node, _quads));
#if QUADSPARK_COCOS_BACKEND
        const auto& state = QUADSPARK_MEMBER(node, _quadCommand).getPipelineDescriptor().programState;
        fetch(second, state, state);
#endif
        // What the render will read of this one.
        fetchBytes(address(QUADSPARK_MEMBER(node, _quads)), sizeof(qs_quad));
        fetchBytes(address(QUADSPARK_MEMBER(node, _texture)), 64);
    }

    // What drawing reads of a layer's node, which has no place in the chain.
    template <class Drawing>
    static void fetchLayer(Node& node, const Drawing& drawing) {
        fetchLine(address(&node));
        fetchLine(address(&QUADSPARK_MEMBER(node, _globalZOrder)));
        fetchLine(address(&QUADSPARK_MEMBER(node, _texture)));
        fetchLine(address(&QUADSPARK_MEMBER(node, _blendFunc)));
#if QUADSPARK_COCOS_BACKEND
        fetchLine(address(&QUADSPARK_MEMBER(node, _quadCommand).getPipelineDescriptor().programState));
#else
        fetchLine(address(&QUADSPARK_MEMBER(node, _glProgramState)));
#endif
        fetchBytes(address(&drawing), sizeof drawing);
    }

private:
    static Lookahead*& latest() {
        static Lookahead* lookahead = nullptr;
        return lookahead;
    }

    static uintptr_t address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

    static void fetchLine(uintptr_t at) {
#if defined(__GNUC__)
        __builtin_prefetch(reinterpret_cast<const void*>(at));
        // GCC drops calls to a function that does nothing else.
        __asm__ volatile("");
#elif defined(_M_IX86) || defined(_M_X64)
        _mm_prefetch(reinterpret_cast<const char*>(at), _MM_HINT_T0);
#else
        static_cast<void>(at);
#endif
    }

    static void fetchBytes(uintptr_t start, size_t bytes) {
        for (size_t at = 0; at < bytes; at += 64) fetchLine(start + at);
        if (bytes > sizeof(void*)) fetchLine(start + bytes - 1);
    }

    // Fetches the part of another node that is from `first` to `last` in this one. Most are laid out alike.
    template <class First, class Last>
    void fetch(const Lookahead* other, const First& first, const Last& last) const {
        const uintptr_t start = address(&first), end = address(&last + 1);
        if (start < end) fetchBytes(start - address(this) + address(other), end - start);
    }

    void unlinkNext() {
        if (_next != this) _next->_previous = nullptr;
        _next = this;
    }

    Lookahead* _previous = nullptr;
    // Itself if there is none.
    Lookahead* _next = this;
    const qs_mirror* _mirror = nullptr;
};

}  // namespace detail
}  // namespace quadspark

#endif
