// quadspark in place of cocos2d-x's particle nodes, for 3.12 to 3.17 and 4.0. See docs/cocos2d-x.md.
// axmol.hpp gives the same classes for Axmol.
//
//     auto* fx = quadspark::ParticleSystemQuad::create("fire.plist");
//     auto* sun = quadspark::Accelerated<cocos2d::ParticleSun>::create();
#ifndef QUADSPARK_COCOS2DX_HPP
#define QUADSPARK_COCOS2DX_HPP

#include "cocos2dx/version.hpp"
#if QUADSPARK_COCOS_SUPPORTED

#include <algorithm>
#include <new>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <vector>

#include "cocos2dx/driver.hpp"
#include "cocos2dx/preset_settings.hpp"
#include "cocos2dx/presets.hpp"

namespace quadspark {
namespace detail {

// A game and an engine that is a DLL must share one.
#if defined(QUADSPARK_IN_ENGINE_DLL) && QUADSPARK_AXMOL
AX_DLL
#elif defined(QUADSPARK_IN_ENGINE_DLL)
CC_DLL
#endif
inline bool& enabled() {
    static bool value = true;
    return value;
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

template <class T>
struct IsEngineClass : std::is_same<T, cocos2d::ParticleSystemQuad> {};

#define QUADSPARK_ENGINE_CLASS(Preset) \
    template <>                        \
    struct IsEngineClass<cocos2d::Preset> : std::true_type {};
QUADSPARK_EACH_PRESET(QUADSPARK_ENGINE_CLASS)
#undef QUADSPARK_ENGINE_CLASS

// What a subclass finds under the name _particleData, so that its old code fails to compile with this hint.
struct Call_particleData_instead {};

}  // namespace detail

// Whether nodes created from now on are accelerated. Those created while it is off run the engine's own code.
inline void setEnabled(bool enabled) { detail::enabled() = enabled; }
inline bool isEnabled() { return detail::enabled(); }

// What quadspark adds to a node of any class. A setter returns false, and changes nothing, if a value is refused or the
// node is not accelerated.
class Extras {
public:
    bool isAccelerated() const { return _driver.mirror() != nullptr; }

    qs_extras getExtras() const {
        if (!isAccelerated()) return qs_extras_default();
        _driver.followEngineLoad();
        return _driver.extras();
    }

    bool setExtras(const qs_extras& extras) {
        return isAccelerated() && detail::succeeded(qs_system_set_extras(extendedSystem(), &extras));
    }

    bool setSpawnPoints(const std::vector<cocos2d::Vec2>& points) {
        const float* numbers = reinterpret_cast<const float*>(points.data());
        return isAccelerated() &&
               detail::succeeded(qs_system_set_spawn_points(extendedSystem(), numbers, points.size()));
    }

    // Replaces the first layer's extras by those of a dictionary's "qs" keys, as in a plist. With qsLayers among them,
    // it replaces the other layers too.
    bool loadExtras(const cocos2d::ValueMap& dictionary) {
        if (!isAccelerated()) return false;
        _driver.followEngineLoad();
        return _driver.loadExtras(dictionary);
    }

    // How many particles an attractor absorbed in the latest update, in all the layers.
    size_t getAbsorbed(size_t attractor) const {
        size_t absorbed = 0;
        for (size_t layer = 0; layer < _driver.layerCount(); ++layer) {
            absorbed += qs_system_absorbed(qs_mirror_system(qs_mirror_of_layer(_driver.mirror(), layer)), attractor);
        }
        return absorbed;
    }

    size_t getLayerCount() const {
        if (isAccelerated()) _driver.followEngineLoad();
        return _driver.layerCount();
    }

    // Replaces the colliders that the game has set, which are in world space. They act on the layers with
    // qsCollidesWithWorld, or on all if none has it.
    bool setColliders(const std::vector<qs_collider>& colliders) {
        return isAccelerated() &&
               detail::succeeded(qs_mirror_set_colliders(_driver.extend(), colliders.data(), colliders.size()));
    }

    // Chooses what getEvents gives, for one layer or for all. `kinds` is a sum of QS_RECORD_ values.
    bool recordEvents(uint32_t kinds, int layer = -1) {
        return isAccelerated() && detail::succeeded(qs_mirror_record_events(_driver.extend(), layer, kinds));
    }

    // Those of the latest update, in world space. They cost least once the node has been drawn.
    std::vector<qs_event> getEvents() const {
        size_t count = 0;
        if (isAccelerated()) qs_mirror_events(_driver.mirror(), nullptr, 0, &count);
        std::vector<qs_event> events(count);
        if (count > 0) qs_mirror_events(_driver.mirror(), events.data(), events.size(), &count);
        return events;
    }

    // The system that runs a layer's particles, or null if there is none or the node is not accelerated. The node owns
    // it, and its own settings, clock, place, layout and behaviour override the system's.
    qs_system* getSystem(size_t layer = 0) {
        qs_mirror* mirror = isAccelerated() ? qs_mirror_of_layer(_driver.extend(), layer) : nullptr;
        if (mirror) qs_mirror_expose(mirror);
        return qs_mirror_system(mirror);
    }

protected:
    explicit Extras(cocos2d::ParticleSystemQuad& node) : _driver(node, isEnabled()) {}
    ~Extras() = default;

private:
    template <class>
    friend class Accelerated;

    qs_system* extendedSystem() { return qs_mirror_system(_driver.extend()); }

    mutable detail::Driver _driver;
};

// The extras of any node, or null if it is not an accelerated particle node.
inline Extras* extrasOf(cocos2d::Node* node) {
    Extras* extras = dynamic_cast<Extras*>(node);
    return extras && extras->isAccelerated() ? extras : nullptr;
}

// T, which is cocos2d::ParticleSystemQuad or a subclass such as a preset, with quadspark running its particles.
template <class T>
class Accelerated : public T, public Extras {
    static_assert(std::is_base_of<cocos2d::ParticleSystemQuad, T>::value, "T must be a cocos2d::ParticleSystemQuad");
    static_assert(detail::KeepsStockMethods<T>::value,
                  "Accelerated<T> would skip T's own update, updateParticleQuads, postStep, draw or initWithFile. "
                  "Derive T from quadspark::ParticleSystemQuad instead.");

public:
    static Accelerated* create() { return createAs<Accelerated>(); }
    static Accelerated* create(detail::Text plistFile) { return createAs<Accelerated>(plistFile); }
    static Accelerated* create(cocos2d::ValueMap& dictionary) { return createAs<Accelerated>(dictionary); }
    static Accelerated* createWithTotalParticles(int total) { return createAs<Accelerated>(total); }

    template <class... Arguments>
    explicit Accelerated(Arguments&&... arguments)
        : T(std::forward<Arguments>(arguments)...), Extras(static_cast<cocos2d::ParticleSystemQuad&>(*this)) {}

    // In place of any that T has.
    using Extras::getAbsorbed;
    using Extras::getEvents;
    using Extras::getExtras;
    using Extras::getLayerCount;
    using Extras::getSystem;
    using Extras::isAccelerated;
    using Extras::loadExtras;
    using Extras::recordEvents;
    using Extras::setColliders;
    using Extras::setExtras;
    using Extras::setSpawnPoints;

    // The first getParticleCount() entries are the live particles, to read and change until the next update. The
    // first call after an update copies them all out, and the next update copies them back.
    cocos2d::ParticleData& particleData() {
        if (isAccelerated()) driver().lend();
        return this->cocos2d::ParticleSystem::_particleData;
    }

    // These three also read the keys that start with "qs".
    bool initWithFile(detail::Text plistFile) {
        return isAccelerated() ? driver().initWithFile(std::string(plistFile)) : T::initWithFile(plistFile);
    }
    bool initWithDictionary(detail::Dictionary dictionary) { return initWithDictionary(dictionary, ""); }
    bool initWithDictionary(detail::Dictionary dictionary, detail::Text folder) {
        if (!isAccelerated()) return T::initWithDictionary(dictionary, folder);
        if (!driver().load([&] { return this->T::initWithDictionary(dictionary, folder); })) return false;
        driver().loadEffect(dictionary, std::string(folder));
        return true;
    }

    bool initWithTotalParticles(int total) override {
        if (!isAccelerated()) return T::initWithTotalParticles(total);
        total = std::max(total, 0);
        driver().beginInit(isGamesClass());
        const bool worked = isGamesClass() || this->_batchNode ? T::initWithTotalParticles(total) : initPlain(total);
        if (worked) driver().endInit();
        return worked;
    }

    void setTexture(cocos2d::Texture2D* texture) override {
        if (!isAccelerated()) return T::setTexture(texture);
        driver().setTexture([&] { this->T::setTexture(texture); });
    }

    void update(float dt) override { isAccelerated() ? driver().update(dt) : T::update(dt); }

    void updateParticleQuads() override { isAccelerated() ? driver().updateQuads() : T::updateParticleQuads(); }

    // In 3.x the engine's uploads a buffer that nothing draws.
    void postStep() override {
        if (!isAccelerated()) T::postStep();
    }

    using cocos2d::Node::draw;
    void draw(cocos2d::Renderer* renderer, const cocos2d::Mat4& transform, uint32_t flags) override {
        isAccelerated() ? driver().draw(*renderer, transform, flags) : T::draw(renderer, transform, flags);
    }

    void setTotalParticles(int total) override {
        if (!isAccelerated()) return T::setTotalParticles(total);
        total = std::max(total, 0);
        driver().setTotalParticles(total, [&] { this->T::setTotalParticles(total); });
    }

    void setBatchNode(cocos2d::ParticleBatchNode* batch) override {
        if (!isAccelerated()) return T::setBatchNode(batch);
        driver().setBatchNode(batch, [&] { this->T::setBatchNode(batch); });
    }

#if QUADSPARK_COCOS_BACKEND && !QUADSPARK_AXMOL
    void setProgramState(cocos2d::backend::ProgramState* state) override {
        if (isAccelerated() && !state) return;
        T::setProgramState(state);
        if (isAccelerated()) driver().followShader();
    }
#endif

protected:
    template <class Node>
    static Node* createAs() {
        return detail::create<Node>([](Node& node) { return untouched(node).init(); });
    }
    template <class Node>
    static Node* createAs(detail::Text plistFile) {
        return detail::create<Node>([&](Node& node) { return node.initWithFile(plistFile); });
    }
    template <class Node>
    static Node* createAs(cocos2d::ValueMap& dictionary) {
        return detail::create<Node>([&](Node& node) { return node.initWithDictionary(dictionary); });
    }
    template <class Node>
    static Node* createAs(int total) {
        return detail::create<Node>([=](Node& node) { return untouched(node).initWithTotalParticles(total); });
    }

    detail::Call_particleData_instead _particleData;

private:
    detail::Driver& driver() { return this->Extras::_driver; }

    // Notes that the node is as its constructor left it.
    template <class Node>
    static Node& untouched(Node& node) {
        return static_cast<Accelerated&>(node)._isUntouched = true, node;
    }

    // The engine's initWithTotalParticles for one of its own classes, without what only a subclass could use.
    bool initPlain(int total) {
        static detail::PresetSettings preset;
        const bool isPreset = !std::is_same<T, cocos2d::ParticleSystemQuad>::value, isNew = _isUntouched;
        _isUntouched = false;
        if (isPreset && !(isNew && preset.holdsFor(total))) {
            const bool worked = T::initWithTotalParticles(total);
            if (worked && isNew) preset.remember(*this);
            return worked;
        }
        if (!cocos2d::ParticleSystem::initWithTotalParticles(total) || !driver().initQuads()) return false;
        if (isPreset) preset.apply(*this);
        return true;
    }

    // Only a class of the game's can see the quads, so only its nodes pay for them.
    virtual bool isGamesClass() const {
        return !detail::IsEngineClass<T>::value || typeid(*this) != typeid(Accelerated);
    }

    bool _isUntouched = false;
};

// A class rather than an alias, so that in a subclass the name ParticleSystemQuad means this and not the engine's.
class ParticleSystemQuad : public Accelerated<cocos2d::ParticleSystemQuad> {
public:
    static ParticleSystemQuad* create() { return createAs<ParticleSystemQuad>(); }
    static ParticleSystemQuad* create(detail::Text plistFile) { return createAs<ParticleSystemQuad>(plistFile); }
    static ParticleSystemQuad* create(cocos2d::ValueMap& values) { return createAs<ParticleSystemQuad>(values); }
    static ParticleSystemQuad* createWithTotalParticles(int total) { return createAs<ParticleSystemQuad>(total); }

private:
    bool isGamesClass() const override { return typeid(*this) != typeid(ParticleSystemQuad); }
};

}  // namespace quadspark

#endif
#endif
