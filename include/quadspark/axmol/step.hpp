// The parts of a step that are Axmol's own: its pace and its births.
#ifndef QUADSPARK_AXMOL_STEP_HPP
#define QUADSPARK_AXMOL_STEP_HPP

#include <cmath>
#include <functional>
#include <utility>

#include "../cocos2dx/node_state.hpp"
#include "2d/ComponentContainer.h"

namespace quadspark {
namespace detail {

class AxmolStep {
public:
    using Node = ax::ParticleSystemQuad;

    // As the engine's update starts: visits the components, and gathers time for a fixed frame rate.
    AxmolStep(Node& node, float dt) : _node(node) {
        ax::ComponentContainer* components = QUADSPARK_MEMBER(node, _componentContainer);
        if (components && !components->isEmpty()) components->visit(dt);
        if (const float rate = QUADSPARK_MEMBER(node, _fixedFPS); rate != 0) {
            float& gathered = QUADSPARK_MEMBER(node, _fixedFPSDelta);
            _isHeld = (gathered += dt) < 1 / rate;
            if (!_isHeld) dt = std::exchange(gathered, 0.0f);
        }
        _dt = dt * QUADSPARK_MEMBER(node, _timeScale);
        _animationDt = QUADSPARK_MEMBER(node, _animationTimescaleInd) ? dt : _dt;
    }

    // Whether this update takes no step.
    bool isHeld() const { return _isHeld; }

    // Whether an update would run time backwards, as the last of simulate's does. Only the engine's code can.
    static bool runsBackwards(Node& node, float dt) {
        const float scale = QUADSPARK_MEMBER(node, _timeScale);
        return (dt < 0 || scale < 0) && std::isfinite(dt * scale);
    }

    // Whether that has left a particle in the engine's arrays from before its birth, whose colour ours could not hold.
    static bool hasUnborn(Node& node) {
        const ax::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
        const float* end = data.timeToLive + std::max(QUADSPARK_MEMBER(node, _particleCount), 0);
        return !std::equal<const float*>(data.timeToLive, end, data.totalTimeToLive, std::not_fn(std::greater<>()));
    }

    // `hasExtras` may be true of a mirror that has none.
    qs_status run(qs_mirror* mirror, qs_mirror_node& state, const qs_mirror_memory& memory, bool hasExtras,
                  bool* emptied) const {
        if (hasExtras && qs_mirror_is_extended(mirror)) {
            const bool hasLooks = AxmolArrays::hasLooks(_node);
            if (hasLooks || _node.isEmissionShapes() || _node.getSpawnAngle() != 0 || _node.getSpawnAngleVar() != 0) {
                succeeded(qs_mirror_make_way_for_axmol(mirror, hasLooks));
            } else if (!_isHeld) {
                // Extras such as bursts and prewarm need the library's own births.
                return qs_mirror_update(mirror, &state, &memory, _dt, rand, emptied);
            }
        }
        if (_isHeld) return qs_mirror_hold(mirror, &state, &memory);
        int32_t births = 0;
        const bool emits = state.clock.active && state.config.emission_rate != 0;
        if (emits) succeeded(qs_mirror_take_births(&state, _dt, &births));
        const qs_mirror_memory* newborn = nullptr;
        if (births < 0 || births > Scratch::SLOTS || (emits && memory.axmol->looks)) {
            _node.addParticles(births);
            state.count = QUADSPARK_MEMBER(_node, _particleCount);
        } else if (births > 0) {
            static Scratch scratch;
            newborn = &scratch.addParticles(_node, births);
        }
        return qs_mirror_update_axmol(mirror, &state, &memory, newborn, _dt, _animationDt, emptied);
    }

private:
    // Arrays that all nodes give birth into, so that they stay in the cache. A node's own would be 27 misses a step.
    class Scratch {
    public:
        static constexpr int SLOTS = 48;

        Scratch() : _arrays(pointAtFloats()) { _arrays.describe(_memory); }

        const qs_mirror_memory& addParticles(Node& node, int births) {
            ax::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
            int& count = QUADSPARK_MEMBER(node, _particleCount);
            const ax::ParticleData own = std::exchange(data, _data);
            const int live = std::exchange(count, 0);
            node.addParticles(births);
            _memory.slots = static_cast<size_t>(std::exchange(count, live));
            data = own;
            return _memory;
        }

    private:
        ax::ParticleData& pointAtFloats() {
            float(*next)[SLOTS] = _floats;
            AxmolArrays::forEachShared(_data, [&]<class Value>(Value*& to) { to = reinterpret_cast<Value*>(*next++); });
            _data.staticRotation = next[0], _data.totalTimeToLive = next[1];
            return _data;
        }

        alignas(64) float _floats[QS_MIRROR_ARRAYS + 2][SLOTS] = {};
        ax::ParticleData _data;
        AxmolArrays _arrays;
        qs_mirror_memory _memory = {};
    };

    Node& _node;
    float _dt, _animationDt;
    bool _isHeld = false;
};

}  // namespace detail
}  // namespace quadspark

#endif
