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
        const bool hasLooks = memory.axmol->looks, isExtended = hasExtras && qs_mirror_is_extended(mirror);
        const bool hasFeatures =
            hasLooks || _node.isEmissionShapes() || _node.getSpawnAngle() != 0 || _node.getSpawnAngleVar() != 0;
        if (isExtended && hasFeatures) succeeded(qs_mirror_make_way_for_axmol(mirror, hasLooks));
        if (_isHeld) return qs_mirror_hold(mirror, &state, &memory);
        // Extras such as bursts and prewarm need the library's own births.
        if (isExtended && !hasFeatures) return qs_mirror_update(mirror, &state, &memory, _dt, rand, emptied);

        int32_t births = 0;
        if (state.clock.active && state.config.emission_rate != 0) {
            succeeded(qs_mirror_take_births(&state, _dt, &births));
            // Ours are quicker, since the engine's go through 27 arrays that are not in the cache.
            if (hasFeatures || !KNOWS_BIRTHS || state.clock.paused || births < 0 || births > QS_MIRROR_MOST_BIRTHS) {
                _node.addParticles(std::exchange(births, 0));
                state.count = QUADSPARK_MEMBER(_node, _particleCount);
            }
        }
        return qs_mirror_update_axmol(mirror, &state, &memory, static_cast<size_t>(births), _dt, _animationDt, emptied);
    }

private:
    // A later version may draw its random values in another order.
    static constexpr bool KNOWS_BIRTHS = AX_VERSION_NUM <= AX_VERSION_MAKE(2, 3, 1);

    Node& _node;
    float _dt, _animationDt;
    bool _isHeld = false;
};

}  // namespace detail
}  // namespace quadspark

#endif
