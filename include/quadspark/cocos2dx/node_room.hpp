// Enlarges a node's memory for the particles of all its layers, which the engine's own methods then count on.
#ifndef QUADSPARK_COCOS2DX_NODE_ROOM_HPP
#define QUADSPARK_COCOS2DX_NODE_ROOM_HPP

#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "node_state.hpp"

namespace quadspark {
namespace detail {

class NodeRoom {
public:
    // Keeps what it holds. False if there is no memory.
    static bool grow(cocos2d::ParticleSystemQuad& node, size_t slots, bool isGamesClass) {
        cocos2d::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
        NodeRoom room{static_cast<size_t>(QUADSPARK_MEMBER(node, _allocatedParticles)), slots};
#if QUADSPARK_AXMOL
        AxmolArrays::forEachShared(data, [&](auto*& array) { room.growParticles(array); });
        room.grow(data.staticRotation, 1, true), room.grow(data.totalTimeToLive, 1, true);
#else
        for (size_t array = 0; array < QS_MIRROR_ARRAYS; ++array) room.growParticles((&data.posx)[array]);
#endif
        // A node in a batch has neither.
        if (auto& quads = QUADSPARK_MEMBER(node, _quads)) room.grow(quads, 1, isGamesClass);
        if (auto& indices = QUADSPARK_MEMBER(node, _indices)) room.grow(indices, 6, true);
        if (!room._worked) return false;
        QUADSPARK_MEMBER(node, _allocatedParticles) = static_cast<int>(data.maxCount = static_cast<unsigned>(slots));
#if QUADSPARK_AXMOL
        AxmolArrays::resizeLooks(node);
#endif
        return true;
    }

private:
    NodeRoom(size_t before, size_t after) : _before(before), _after(after) {}

    // A birth writes all but the last eight arrays, which belong to one emitter mode or the other.
    template <class Value>
    void growParticles(Value*& array) {
        grow(array, 1, ++_arrays > QS_MIRROR_ARRAYS - 8);
    }

    template <class Value>
    void grow(Value*& array, size_t perSlot, bool clears) {
        const size_t bytes = perSlot * sizeof(Value);
        const bool fits = _worked && _after <= SIZE_MAX / bytes;
        void* grown = fits ? std::realloc(static_cast<void*>(array), _after * bytes) : nullptr;
        _worked = grown != nullptr;
        if (!_worked) return;
        array = static_cast<Value*>(grown);
        if (clears) std::memset(static_cast<char*>(grown) + _before * bytes, 0, (_after - _before) * bytes);
    }

    const size_t _before, _after;
    size_t _arrays = 0;
    bool _worked = true;
};

}  // namespace detail
}  // namespace quadspark

#endif
