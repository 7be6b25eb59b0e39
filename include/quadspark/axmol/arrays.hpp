// Axmol's ParticleData, as the library takes it.
#ifndef QUADSPARK_AXMOL_ARRAYS_HPP
#define QUADSPARK_AXMOL_ARRAYS_HPP

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "../cocos2dx/engine.hpp"

namespace quadspark {
namespace detail {

// Points into itself.
class AxmolArrays {
public:
    using Node = ax::ParticleSystemQuad;

    explicit AxmolArrays(Node& node) {
        ax::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
        size_t next = 0;
        forEachShared(data, [&](auto* array) { _shared[next++] = reinterpret_cast<float*>(array); });
        _added = {data.staticRotation, data.totalTimeToLive, nullptr, draw, &QUADSPARK_MEMBER(node, _rng)};
        if (hasLooks(node)) addLooks(node);
    }
    AxmolArrays(const AxmolArrays&) = delete;

    void describe(qs_mirror_memory& memory) const { memory.arrays = _shared, memory.axmol = &_added; }

    // The arrays that cocos2d-x has too, in its order.
    template <class Visit>
    static void forEachShared(ax::ParticleData& d, Visit visit) {
        [&](auto&... arrays) {
            static_assert(sizeof...(arrays) == QS_MIRROR_ARRAYS);
            (visit(arrays), ...);
        }(d.posx, d.posy, d.startPosX, d.startPosY, d.colorR, d.colorG, d.colorB, d.colorA, d.deltaColorR,
          d.deltaColorG, d.deltaColorB, d.deltaColorA, d.size, d.deltaSize, d.rotation, d.deltaRotation, d.timeToLive,
          d.atlasIndex, d.modeA.dirX, d.modeA.dirY, d.modeA.radialAccel, d.modeA.tangentialAccel, d.modeB.angle,
          d.modeB.degreesPerSecond, d.modeB.radius, d.modeB.deltaRadius);
    }

    // Whether the node has HSV, fade-in, scale-in or animation.
    static bool hasLooks(Node& node) {
        return QUADSPARK_MEMBER(node, _isHSVAllocated) || QUADSPARK_MEMBER(node, _isOpacityFadeInAllocated) ||
               QUADSPARK_MEMBER(node, _isScaleInAllocated) || QUADSPARK_MEMBER(node, _isAnimAllocated);
    }

    // A change of capacity frees the arrays of the looks or leaves them short, and Axmol goes on using them.
    static void resizeLooks(Node& node) {
        ax::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
        const size_t slots = static_cast<size_t>(std::max(QUADSPARK_MEMBER(node, _allocatedParticles), 1));
        const auto resize = [&](bool isOn, void (ax::ParticleSystem::*turnOff)(), auto&... arrays) {
            if (isOn && !(grow(arrays, slots) && ...)) (node.*turnOff)();
        };
        resize(QUADSPARK_MEMBER(node, _isHSVAllocated), &NodeAccess::deallocHSVMem, data.hue, data.sat, data.val);
        resize(QUADSPARK_MEMBER(node, _isOpacityFadeInAllocated), &NodeAccess::deallocOpacityFadeInMem,
               data.opacityFadeInDelta, data.opacityFadeInLength);
        resize(QUADSPARK_MEMBER(node, _isScaleInAllocated), &NodeAccess::deallocScaleInMem, data.scaleInDelta,
               data.scaleInLength);
        const bool isAnimated = QUADSPARK_MEMBER(node, _isAnimAllocated);
        resize(isAnimated, &NodeAccess::deallocAnimationMem, data.animTimeDelta, data.animTimeLength, data.animIndex,
               data.animCellIndex);
        if (isAnimated && !QUADSPARK_MEMBER(node, _isAnimAllocated)) node.setLifeAnimation(false);
    }

private:
    static void draw(void* stream, float* values, size_t count) {
        ax::FastRNG& random = *static_cast<ax::FastRNG*>(stream);
        std::generate_n(values, count, [&] { return random.float01(); });
    }

    // They hold until the next call, on any node.
    void addLooks(Node& node) {
        static qs_mirror_looks looks;
        const ax::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
        looks = {};
        looks.slots = static_cast<size_t>(std::max(QUADSPARK_MEMBER(node, _totalParticles), 0));
        looks.hsv[0] = data.hue, looks.hsv[1] = data.sat, looks.hsv[2] = data.val;
        looks.fade_in[0] = data.opacityFadeInDelta, looks.fade_in[1] = data.opacityFadeInLength;
        looks.scale_in[0] = data.scaleInDelta, looks.scale_in[1] = data.scaleInLength;
        looks.timer[0] = data.animTimeDelta, looks.timer[1] = data.animTimeLength;
        looks.numbers[0] = data.animIndex, looks.numbers[1] = data.animCellIndex;
        looks.mode = node.isEmitterAnimated() ? QS_MIRROR_ANIMATION_MODE_EMITTER
                     : node.isLifeAnimated()  ? QS_MIRROR_ANIMATION_MODE_LIFE
                     : node.isLoopAnimated()  ? QS_MIRROR_ANIMATION_MODE_LOOP
                                              : QS_MIRROR_ANIMATION_MODE_OFF;
        if (looks.mode != QS_MIRROR_ANIMATION_MODE_OFF) describeAnimation(node, looks);
        _added.looks = &looks;
    }

    template <class Value>
    static bool grow(Value*& array, size_t slots) {
        void* grown = array ? std::realloc(array, slots * sizeof(Value)) : std::calloc(slots, sizeof(Value));
        return grown && (array = static_cast<Value*>(grown));
    }

    // The node keeps these in hash tables, and tells nobody of a change.
    static void describeAnimation(Node& node, qs_mirror_looks& looks) {
        static std::vector<qs_mirror_cell> cells;
        static std::vector<qs_mirror_animation> animations;
        cells.clear(), animations.clear();
        const ax::Texture2D* texture = QUADSPARK_MEMBER(node, _texture);
        const float width = static_cast<float>(texture ? texture->getPixelsWide() : 1);
        const float height = static_cast<float>(texture ? texture->getPixelsHigh() : 1);
        for (const auto& [number, cell] : QUADSPARK_MEMBER(node, _animationIndices)) {
            const ax::Vec2 start = cell.rect.origin, end = start + cell.rect.size;
            cells.push_back({number, {start.x / width, start.y / height, end.x / width, end.y / height}});
        }
        for (const auto& [number, animation] : QUADSPARK_MEMBER(node, _animations)) {
            const std::vector<unsigned short>& sequence = animation.animationIndices;
            animations.push_back({number, animation.reverseIndices, sequence.data(), sequence.size()});
        }
        const auto byNumber = [](const auto& one, const auto& other) { return one.number < other.number; };
        std::sort(cells.begin(), cells.end(), byNumber), std::sort(animations.begin(), animations.end(), byNumber);
        looks.is_reversed = node.isAnimationReversed();
        looks.cells = cells.data(), looks.cell_count = cells.size();
        looks.animations = animations.data(), looks.animation_count = animations.size();
    }

    float* _shared[QS_MIRROR_ARRAYS];
    qs_mirror_axmol_arrays _added;
};

}  // namespace detail
}  // namespace quadspark

#endif
