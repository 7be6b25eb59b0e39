// A node's members, as the library takes them.
#ifndef QUADSPARK_COCOS2DX_NODE_STATE_HPP
#define QUADSPARK_COCOS2DX_NODE_STATE_HPP

#include <algorithm>
#include <cstring>

#include "engine.hpp"
#if QUADSPARK_AXMOL
#include "../axmol/arrays.hpp"
#endif

namespace quadspark {
namespace detail {

struct NodeState : qs_mirror_node {
    using Node = cocos2d::ParticleSystemQuad;

    // `isGamesClass` says whether code of the game's can see the node's quads.
    NodeState(Node& node, bool isGamesClass, bool hasExtras) {
        describeSettings(node);
        clock = qs_clock{sizeof(qs_clock),
                         QUADSPARK_MEMBER(node, _isActive),
                         QUADSPARK_MEMBER(node, _paused),
                         {},
                         QUADSPARK_MEMBER(node, _elapsed),
                         QUADSPARK_MEMBER(node, _emitCounter),
                         {0, 0},
                         0};
        count = QUADSPARK_MEMBER(node, _particleCount);
        copy(position, QUADSPARK_MEMBER(node, _position));
        if (hasExtras || config.position_type == QS_POSITION_TYPE_FREE) {
            std::memcpy(world, node.getNodeToWorldTransform().m, sizeof world);
        } else {
            std::memset(world, 0, sizeof world);
        }
        blend = hasExtras ? glBlend(QUADSPARK_MEMBER(node, _blendFunc)) : qs_blend{};
        hasExtras ? describeColor(node, color) : static_cast<void>(std::memset(color, 255, sizeof color));
        batch_is_still = false;
        batched = QUADSPARK_MEMBER(node, _batchNode) != nullptr;
        shows_quads = batched || isGamesClass;
#if QUADSPARK_AXMOL
        // Looks are applied to finished quads.
        shows_quads = shows_quads || AxmolArrays::hasLooks(node);
#endif
    }

    static void describeColor(Node& node, uint8_t (&to)[4]) {
        const cocos2d::Color3B& color = QUADSPARK_MEMBER(node, _displayedColor);
        to[0] = color.r, to[1] = color.g, to[2] = color.b, to[3] = QUADSPARK_MEMBER(node, _displayedOpacity);
    }

    // Gives the node what a call has changed.
    void giveBack(Node& node) const {
        QUADSPARK_MEMBER(node, _isActive) = clock.active;
        QUADSPARK_MEMBER(node, _elapsed) = clock.elapsed;
        QUADSPARK_MEMBER(node, _emitCounter) = clock.emit_counter;
        QUADSPARK_MEMBER(node, _particleCount) = count;
    }

private:
    static qs_blend glBlend(const cocos2d::BlendFunc& blend) {
#if QUADSPARK_COCOS_BACKEND
        return {static_cast<uint32_t>(cocos2d::utils::toGLBlendFactor(blend.src)),
                static_cast<uint32_t>(cocos2d::utils::toGLBlendFactor(blend.dst))};
#else
        return {blend.src, blend.dst};
#endif
    }

    static void copy(float (&to)[2], const cocos2d::Vec2& from) { to[0] = from.x, to[1] = from.y; }
    static void copy(float (&to)[4], const cocos2d::Color4F& from) { std::memcpy(to, &from, sizeof to); }

    void describeSettings(Node& node) {
        const auto& gravity = QUADSPARK_MEMBER(node, modeA);
        const auto& radius = QUADSPARK_MEMBER(node, modeB);
        static const qs_config defaults = qs_config_default();
        config = defaults;
        config.total_particles = static_cast<uint32_t>(std::max(QUADSPARK_MEMBER(node, _totalParticles), 0));
        config.capacity_factor = NodeAccess::capacityFactor(0);
        const bool isGravity = QUADSPARK_MEMBER(node, _emitterMode) == Node::Mode::GRAVITY;
        config.emitter_mode = isGravity ? QS_EMITTER_MODE_GRAVITY : QS_EMITTER_MODE_RADIUS;
        const Node::PositionType type = QUADSPARK_MEMBER(node, _positionType);
        config.position_type = type == Node::PositionType::FREE      ? QS_POSITION_TYPE_FREE
                               : type == Node::PositionType::GROUPED ? QS_POSITION_TYPE_GROUPED
                                                                     : QS_POSITION_TYPE_RELATIVE;
        config.duration = QUADSPARK_MEMBER(node, _duration);
        config.emission_rate = QUADSPARK_MEMBER(node, _emissionRate);
        config.life = QUADSPARK_MEMBER(node, _life);
        config.life_var = QUADSPARK_MEMBER(node, _lifeVar);
        config.angle = QUADSPARK_MEMBER(node, _angle);
        config.angle_var = QUADSPARK_MEMBER(node, _angleVar);
        config.start_size = QUADSPARK_MEMBER(node, _startSize);
        config.start_size_var = QUADSPARK_MEMBER(node, _startSizeVar);
        config.end_size = QUADSPARK_MEMBER(node, _endSize);
        config.end_size_var = QUADSPARK_MEMBER(node, _endSizeVar);
        config.start_spin = QUADSPARK_MEMBER(node, _startSpin);
        config.start_spin_var = QUADSPARK_MEMBER(node, _startSpinVar);
        config.end_spin = QUADSPARK_MEMBER(node, _endSpin);
        config.end_spin_var = QUADSPARK_MEMBER(node, _endSpinVar);
        config.speed = gravity.speed;
        config.speed_var = gravity.speedVar;
        config.radial_accel = gravity.radialAccel;
        config.radial_accel_var = gravity.radialAccelVar;
        config.tangential_accel = gravity.tangentialAccel;
        config.tangential_accel_var = gravity.tangentialAccelVar;
        config.start_radius = radius.startRadius;
        config.start_radius_var = radius.startRadiusVar;
        config.end_radius = radius.endRadius;
        config.end_radius_var = radius.endRadiusVar;
        config.rotate_per_second = radius.rotatePerSecond;
        config.rotate_per_second_var = radius.rotatePerSecondVar;
        copy(config.gravity, gravity.gravity);
        copy(config.source_position, QUADSPARK_MEMBER(node, _sourcePosition));
        copy(config.pos_var, QUADSPARK_MEMBER(node, _posVar));
        copy(config.start_color, QUADSPARK_MEMBER(node, _startColor));
        copy(config.start_color_var, QUADSPARK_MEMBER(node, _startColorVar));
        copy(config.end_color, QUADSPARK_MEMBER(node, _endColor));
        copy(config.end_color_var, QUADSPARK_MEMBER(node, _endColorVar));
        config.y_coord_flipped = QUADSPARK_MEMBER(node, _yCoordFlipped);
        config.rotation_is_dir = gravity.rotationIsDir;
        config.opacity_modify_rgb = QUADSPARK_MEMBER(node, _opacityModifyRGB);
    }
};

struct NodeMemory : qs_mirror_memory {
    using Node = cocos2d::ParticleSystemQuad;

    NodeMemory(Node& node, bool isGamesClass)
#if QUADSPARK_AXMOL
        : _arrays(node)
#endif
    {
        cocos2d::ParticleData& data = QUADSPARK_MEMBER(node, _particleData);
        const size_t total = static_cast<size_t>(std::max(QUADSPARK_MEMBER(node, _totalParticles), 0));
        cocos2d::V3F_C4B_T2F_Quad* first = QUADSPARK_MEMBER(node, _quads);
        quad_count = first ? static_cast<size_t>(QUADSPARK_MEMBER(node, _allocatedParticles)) : 0;
        if (cocos2d::ParticleBatchNode* batch = QUADSPARK_MEMBER(node, _batchNode)) {
            first = batch->getTextureAtlas()->getQuads() + node.getAtlasIndex();
            quad_count = total;
        }
        quads = reinterpret_cast<qs_quad*>(first);
        // Only a game's class can give quads texture coordinates of their own.
        textured_quads = isGamesClass ? total : 1;
        slots = data.timeToLive ? data.maxCount : 0;
#if QUADSPARK_AXMOL
        _arrays.describe(*this);
#else
        arrays = &data.posx, axmol = nullptr;
#endif
    }

#if QUADSPARK_AXMOL
private:
    AxmolArrays _arrays;
#endif
};

}  // namespace detail
}  // namespace quadspark

#endif
