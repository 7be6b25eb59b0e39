// quadspark in place of cocos2d-x's particle nodes, for 3.17 and 4.0. See docs/cocos2d-x.md.
//
//     auto* fx = quadspark::ParticleSystemQuad::create("fire.plist");
//     auto* sun = quadspark::Accelerated<cocos2d::ParticleSun>::create();
#ifndef QUADSPARK_COCOS2DX_HPP
#define QUADSPARK_COCOS2DX_HPP

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "cocos2dx/batch_node.hpp"
#include "cocos2dx/extras.hpp"
#include "cocos2dx/node_drawing.hpp"

namespace quadspark {
namespace detail {

static_assert(sizeof(cocos2d::V3F_C4B_T2F_Quad) == sizeof(qs_quad) && offsetof(cocos2d::V3F_C4B_T2F, colors) == 12,
              "this engine's vertex is not that of cocos2d-x 3.17 or 4.0");
static_assert(offsetof(cocos2d::ParticleData, timeToLive) == 16 * sizeof(float*) &&
                  offsetof(cocos2d::ParticleData, maxCount) == QS_MIRROR_ARRAYS * sizeof(float*),
              "this engine's ParticleData is not that of cocos2d-x 3.17 or 4.0");

inline bool& enabled() {
    static bool value = true;
    return value;
}

inline bool succeeded(qs_status status) {
    if (status != QS_STATUS_OK) cocos2d::log("quadspark: %s", qs_last_error());
    return status == QS_STATUS_OK;
}

template <class Node, class Init>
Node* create(Init init) {
    Node* node = new (std::nothrow) Node();
    if (node && init(*node)) {
        node->autorelease();
        return node;
    }
    delete node;
    return nullptr;
}

template <class Member, class Class>
Class* declarer(Member Class::*);

// Whether T has the engine's own versions of the methods that Accelerated<T> replaces.
template <class T, class = void>
struct KeepsStockMethods : std::false_type {};

template <class T>
struct KeepsStockMethods<
    T, typename std::enable_if<
           std::is_same<decltype(declarer<void(float)>(&T::update)), cocos2d::ParticleSystem*>::value &&
           std::is_convertible<cocos2d::ParticleSystemQuad*, decltype(declarer(&T::postStep))>::value &&
           std::is_same<decltype(declarer(&T::initWithFile)), cocos2d::ParticleSystem*>::value &&
           std::is_same<decltype(declarer(&T::updateParticleQuads)), cocos2d::ParticleSystemQuad*>::value &&
           std::is_same<decltype(declarer<void(cocos2d::Renderer*, const cocos2d::Mat4&, uint32_t)>(&T::draw)),
                        cocos2d::ParticleSystemQuad*>::value>::type> : std::true_type {};

// What a subclass finds under the name _particleData, so that its old code fails to compile with this hint.
struct Call_particleData_instead {};

}  // namespace detail

// Whether nodes created from now on are accelerated. Those created while it is off run the engine's own code.
inline void setEnabled(bool enabled) { detail::enabled() = enabled; }
inline bool isEnabled() { return detail::enabled(); }

// T, which is cocos2d::ParticleSystemQuad or a subclass such as a preset, with quadspark running its particles.
template <class T>
class Accelerated : public T {
    static_assert(std::is_base_of<cocos2d::ParticleSystemQuad, T>::value, "T must be a cocos2d::ParticleSystemQuad");
    static_assert(detail::KeepsStockMethods<T>::value,
                  "Accelerated<T> would skip T's own update, updateParticleQuads, postStep, draw or initWithFile. "
                  "Derive T from quadspark::ParticleSystemQuad instead.");

public:
    static Accelerated* create() { return createAs<Accelerated>(); }
    static Accelerated* create(const std::string& plistFile) { return createAs<Accelerated>(plistFile); }
    static Accelerated* create(cocos2d::ValueMap& dictionary) { return createAs<Accelerated>(dictionary); }
    static Accelerated* createWithTotalParticles(int total) { return createAs<Accelerated>(total); }

    template <class... Arguments>
    explicit Accelerated(Arguments&&... arguments) : T(std::forward<Arguments>(arguments)...) {
        qs_mirror* mirror = nullptr;
        if (isEnabled()) detail::succeeded(qs_mirror_new(&mirror));
        _mirror.reset(mirror);
    }

    bool isAccelerated() const { return _mirror != nullptr; }

    // The system that runs this node's particles, or null if the node is not accelerated. The node owns it, and its own
    // settings, clock, place and behaviour override the system's.
    qs_system* getSystem() {
        _isExtended = true;
        return qs_mirror_system(_mirror.get());
    }

    // What quadspark adds to the engine's settings. A setter returns false, and changes nothing, if a value is refused
    // or the node is not accelerated.
    qs_extras getExtras() const {
        qs_extras extras = qs_extras_default();
        if (_mirror) qs_system_extras(qs_mirror_system(_mirror.get()), &extras);
        return extras;
    }
    bool setExtras(const qs_extras& extras) {
        return _mirror && detail::succeeded(qs_system_set_extras(getSystem(), &extras));
    }
    bool setSpawnPoints(const std::vector<cocos2d::Vec2>& points) {
        const float* coordinates = reinterpret_cast<const float*>(points.data());
        return _mirror && detail::succeeded(qs_system_set_spawn_points(getSystem(), coordinates, points.size()));
    }

    // How many particles an attractor absorbed in the latest update.
    size_t getAbsorbed(size_t attractor) const {
        return qs_system_absorbed(qs_mirror_system(_mirror.get()), attractor);
    }

    // The first getParticleCount() entries are the live particles, to read and change until the next update. The
    // first call after an update copies them all out, and the next update copies them back.
    cocos2d::ParticleData& particleData() {
        if (_mirror && !_isLent) follow(qs_mirror_lend);
        _isLent = true;
        return this->cocos2d::ParticleSystem::_particleData;
    }

    // These three also read the keys that start with "qs".
    bool initWithFile(const std::string& plistFile) {
        cocos2d::FileUtils* files = cocos2d::FileUtils::getInstance();
        this->_plistFile = files->fullPathForFilename(plistFile);
        cocos2d::ValueMap dictionary = files->getValueMapFromFile(this->_plistFile);
        CCASSERT(!dictionary.empty(), "the effect file is missing or damaged");
        return initWithDictionary(dictionary, plistFile.substr(0, plistFile.rfind('/') + 1));
    }
    bool initWithDictionary(cocos2d::ValueMap& dictionary) { return initWithDictionary(dictionary, ""); }
    bool initWithDictionary(cocos2d::ValueMap& dictionary, const std::string& folder) {
        if (!T::initWithDictionary(dictionary, folder)) return false;
        const detail::ExtraKeys keys(dictionary);
        _isExtended = _isExtended || !keys.entries.empty();
        if (_mirror && _isExtended &&
            detail::succeeded(qs_mirror_load_extras(_mirror.get(), keys.entries.data(), keys.entries.size()))) {
            // The rate is the node's own. Without its extras, an effect of bursts alone would show nothing at this one.
            const auto rate = dictionary.find("qsEmissionRate");
            if (rate != dictionary.end()) this->setEmissionRate(rate->second.asFloat());
        }
        return true;
    }

    bool initWithTotalParticles(int total) override {
        if (!_mirror) return T::initWithTotalParticles(total);
        total = std::max(total, 0);
        // The engine is about to replace its arrays.
        this->_particleCount = 0;
        if (!T::initWithTotalParticles(total)) return false;
        resized(static_cast<size_t>(total));
        return true;
    }

    void update(float dt) override {
        if (!_mirror) return T::update(dt);
        _isLent = false;
        if (this->_isActive || this->_particleCount || this->_batchNode || _isExtended) {
            bool emptied = false;
            follow([&](qs_mirror* mirror, qs_mirror_node* node, const qs_mirror_memory* memory) {
                return qs_mirror_update(mirror, node, memory, dt, rand, &emptied);
            });
            if (emptied && this->_isAutoRemoveOnFinish) {
                this->unscheduleUpdate();
                // This may destroy the node.
                if (this->_parent) this->_parent->removeChild(this, true);
                return;
            }
        }
        // The quads are written, but a subclass may have hooked these.
        _isUpdating = true;
        this->updateParticleQuads();
        _isUpdating = this->_transformSystemDirty = false;
        if (this->_visible && !this->_batchNode) this->postStep();
    }

    void updateParticleQuads() override {
        if (!_mirror) return T::updateParticleQuads();
        if (_isLent || !_isUpdating) follow(qs_mirror_write);
    }

    // In 3.17 the engine's uploads a buffer that nothing draws.
    void postStep() override {
        if (!_mirror) T::postStep();
    }

    using cocos2d::Node::draw;
    void draw(cocos2d::Renderer* renderer, const cocos2d::Mat4& transform, uint32_t flags) override {
        if (!_mirror) return T::draw(renderer, transform, flags);
        const int count = std::min(this->_particleCount, this->_allocatedParticles);
        if (count <= 0 || !this->_quads || !this->_texture) return;
#if QUADSPARK_COCOS_BACKEND
        cocos2d::backend::ProgramState* state = this->_quadCommand.getPipelineDescriptor().programState;
        state->setTexture(this->_textureLocation, 0, this->_texture->getBackendTexture());
        state->setUniform(this->_mvpMatrixLocaiton, detail::projection().m, sizeof(cocos2d::Mat4));
#endif
        _drawing.draw(*renderer, *this, this->_quadCommand, this->_quads, static_cast<size_t>(count), transform, flags);
    }

    void setTotalParticles(int total) override {
        if (!_mirror) return T::setTotalParticles(total);
        total = std::max(total, 0);
        // The quads are the engine's only record of the texture rectangle.
        follow(qs_mirror_write);
        const bool keepsQuads = total <= this->_allocatedParticles && !this->_batchNode;
        const size_t kept = keepsQuads ? static_cast<size_t>(this->_totalParticles) : 0;
        if (this->_batchNode) {
            setTotalParticlesInBatch(total);
        } else {
            T::setTotalParticles(total);
        }
        resized(kept);
    }

    void setBatchNode(cocos2d::ParticleBatchNode* batch) override {
        if (!_mirror || batch == this->_batchNode) return T::setBatchNode(batch);
        if (batch) {
            T::setBatchNode(batch);
            follow(qs_mirror_write);
            return;
        }
        // The engine would allocate quads for the present capacity, and later grow into more without allocating.
        const int total = this->_totalParticles;
        this->_totalParticles = this->_allocatedParticles;
        T::setBatchNode(nullptr);
        this->_totalParticles = total;
    }

#if QUADSPARK_COCOS_BACKEND
    // The engine's frees the program state that it goes on drawing with.
    void setProgramState(cocos2d::backend::ProgramState* state) override {
        if (_mirror && !state) return;
        T::setProgramState(state);
        if (!_mirror) return;
        detail::useProgramState(this->_quadCommand, *state);
        this->_textureLocation = state->getUniformLocation("u_texture");
        this->_mvpMatrixLocaiton = state->getUniformLocation("u_MVPMatrix");
    }
#endif

protected:
    template <class Node>
    static Node* createAs() {
        return detail::create<Node>([](Node& node) { return node.init(); });
    }
    template <class Node>
    static Node* createAs(const std::string& plistFile) {
        return detail::create<Node>([&](Node& node) { return node.initWithFile(plistFile); });
    }
    template <class Node>
    static Node* createAs(cocos2d::ValueMap& dictionary) {
        return detail::create<Node>([&](Node& node) { return node.initWithDictionary(dictionary); });
    }
    template <class Node>
    static Node* createAs(int total) {
        return detail::create<Node>([=](Node& node) { return node.initWithTotalParticles(total); });
    }

    detail::Call_particleData_instead _particleData;

private:
    struct FreeMirror {
        void operator()(qs_mirror* mirror) const { qs_mirror_free(mirror); }
    };

    // Shows the mirror this node, and takes back what the call changed.
    template <class Call>
    void follow(Call call) {
        qs_mirror_node node;
        describeSettings(node.config);
        node.clock = qs_clock{sizeof(qs_clock), this->_isActive, this->_paused, {}, this->_elapsed, this->_emitCounter};
        node.count = this->_particleCount;
        copy(node.position, this->_position);
        if (_isExtended || this->_positionType == T::PositionType::FREE) {
            std::memcpy(node.world, this->getNodeToWorldTransform().m, sizeof node.world);
        } else {
            std::memset(node.world, 0, sizeof node.world);
        }
        node.batched = this->_batchNode != nullptr;
        node.extended = _isExtended;
        const qs_mirror_memory memory = describeMemory();
        detail::succeeded(call(_mirror.get(), &node, &memory));
        this->_isActive = node.clock.active;
        this->_elapsed = node.clock.elapsed;
        this->_emitCounter = node.clock.emit_counter;
        this->_particleCount = node.count;
    }

    static void copy(float (&to)[2], const cocos2d::Vec2& from) { to[0] = from.x, to[1] = from.y; }
    static void copy(float (&to)[4], const cocos2d::Color4F& from) { std::memcpy(to, &from, sizeof to); }

    void describeSettings(qs_config& config) const {
        static const qs_config defaults = qs_config_default();
        config = defaults;
        config.total_particles = static_cast<uint32_t>(std::max(this->_totalParticles, 0));
        config.capacity_factor = T::__totalParticleCountFactor;
        config.emitter_mode = this->_emitterMode == T::Mode::GRAVITY ? QS_EMITTER_MODE_GRAVITY : QS_EMITTER_MODE_RADIUS;
        config.position_type = this->_positionType == T::PositionType::FREE      ? QS_POSITION_TYPE_FREE
                               : this->_positionType == T::PositionType::GROUPED ? QS_POSITION_TYPE_GROUPED
                                                                                 : QS_POSITION_TYPE_RELATIVE;
        config.duration = this->_duration;
        config.emission_rate = this->_emissionRate;
        config.life = this->_life;
        config.life_var = this->_lifeVar;
        config.angle = this->_angle;
        config.angle_var = this->_angleVar;
        config.start_size = this->_startSize;
        config.start_size_var = this->_startSizeVar;
        config.end_size = this->_endSize;
        config.end_size_var = this->_endSizeVar;
        config.start_spin = this->_startSpin;
        config.start_spin_var = this->_startSpinVar;
        config.end_spin = this->_endSpin;
        config.end_spin_var = this->_endSpinVar;
        config.speed = this->modeA.speed;
        config.speed_var = this->modeA.speedVar;
        config.radial_accel = this->modeA.radialAccel;
        config.radial_accel_var = this->modeA.radialAccelVar;
        config.tangential_accel = this->modeA.tangentialAccel;
        config.tangential_accel_var = this->modeA.tangentialAccelVar;
        config.start_radius = this->modeB.startRadius;
        config.start_radius_var = this->modeB.startRadiusVar;
        config.end_radius = this->modeB.endRadius;
        config.end_radius_var = this->modeB.endRadiusVar;
        config.rotate_per_second = this->modeB.rotatePerSecond;
        config.rotate_per_second_var = this->modeB.rotatePerSecondVar;
        copy(config.gravity, this->modeA.gravity);
        copy(config.source_position, this->_sourcePosition);
        copy(config.pos_var, this->_posVar);
        copy(config.start_color, this->_startColor);
        copy(config.start_color_var, this->_startColorVar);
        copy(config.end_color, this->_endColor);
        copy(config.end_color_var, this->_endColorVar);
        config.y_coord_flipped = this->_yCoordFlipped;
        config.rotation_is_dir = this->modeA.rotationIsDir;
        config.opacity_modify_rgb = this->_opacityModifyRGB;
    }

    qs_mirror_memory describeMemory() {
        cocos2d::ParticleData& data = this->cocos2d::ParticleSystem::_particleData;
        const size_t total = static_cast<size_t>(std::max(this->_totalParticles, 0));
        cocos2d::V3F_C4B_T2F_Quad* quads = this->_quads;
        size_t quadCount = quads ? static_cast<size_t>(this->_allocatedParticles) : 0;
        if (this->_batchNode) {
            quads = this->_batchNode->getTextureAtlas()->getQuads() + this->_atlasIndex;
            quadCount = total;
        }
        return {&data.posx, data.posx ? data.maxCount : 0, reinterpret_cast<qs_quad*>(quads), quadCount, total};
    }

    void resized(size_t firstNewQuad) {
        const qs_mirror_memory memory = describeMemory();
        detail::succeeded(qs_mirror_resize(_mirror.get(), &memory, firstNewQuad));
        _drawing.reserve(static_cast<size_t>(this->_allocatedParticles));
        _isLent = false;
    }

    // The engine's own would write over the quads of the batch's other children.
    void setTotalParticlesInBatch(int total) {
        if (total > this->_allocatedParticles) {
            cocos2d::ParticleData grown;
            if (!grown.init(total)) return grown.release();
            std::swap(grown, this->cocos2d::ParticleSystem::_particleData);
            grown.release();
            this->_allocatedParticles = total;
        }
        if (detail::resizeInBatch(*this, total)) this->_totalParticles = total;
        this->updateTexCoords();
        this->setEmissionRate(this->_totalParticles / this->_life);
        this->resetSystem();
    }

    // Whether the system may have extras, or anything else that the node does not know of.
    bool _isExtended = false;
    bool _isLent = false;
    bool _isUpdating = false;
    std::unique_ptr<qs_mirror, FreeMirror> _mirror;
    detail::NodeDrawing _drawing;
};

// A class rather than an alias, so that in a subclass the name ParticleSystemQuad means this and not the engine's.
class ParticleSystemQuad : public Accelerated<cocos2d::ParticleSystemQuad> {
public:
    static ParticleSystemQuad* create() { return createAs<ParticleSystemQuad>(); }
    static ParticleSystemQuad* create(const std::string& plistFile) { return createAs<ParticleSystemQuad>(plistFile); }
    static ParticleSystemQuad* create(cocos2d::ValueMap& values) { return createAs<ParticleSystemQuad>(values); }
    static ParticleSystemQuad* createWithTotalParticles(int total) { return createAs<ParticleSystemQuad>(total); }
};

}  // namespace quadspark

#endif
