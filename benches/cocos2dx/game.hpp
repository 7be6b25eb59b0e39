// A scene of particle nodes that runs as a game's does: scheduler, visit, renderer and the driver's uploads.
#pragma once

#include <functional>

#include "scenes.hpp"

using ParticleNode = cocos2d::ParticleSystemQuad;

// The draw calls so far, which main.cpp counts in place of making them.
inline long& drawCalls() {
    static long count = 0;
    return count;
}

struct Plan {
    Case what;
    // Above 0, nodes are created from the files as the game runs, and remove themselves.
    int shotsAFrame = 0;
    // Whether the nodes are of a game's own class, which can see its quads.
    bool subclass = false;
    // Above 1, an accelerated node plays each emitter this many times over, as its layers.
    size_t layers = 1;
    // Puts a new node into the scene, in place of addChild.
    std::function<void(cocos2d::Scene&, ParticleNode&)> place;
    // What the game does to each node before each frame.
    std::function<void(ParticleNode&)> handle;

    Plan(Case emitters) : what(std::move(emitters)) {}
    Plan& named(const std::string& name) { return what.name = name, *this; }
};

template <class Base>
struct GameClass : Base {
    template <class Source>
    static ParticleNode* create(Source& source) {
        auto* node = new GameClass();
        node->autorelease();
        return node->load(source) ? node : nullptr;
    }
    bool load(const std::string& file) { return this->initWithFile(file); }
    bool load(cocos2d::ValueMap& settings) { return this->initWithDictionary(settings); }
};

template <class Source>
ParticleNode* createNode(bool accelerated, bool subclass, Source& source) {
    using Fast = quadspark::ParticleSystemQuad;
    if (subclass) return accelerated ? GameClass<Fast>::create(source) : GameClass<ParticleNode>::create(source);
    return accelerated ? Fast::create(source) : ParticleNode::create(source);
}

class Game {
public:
    Game(const Plan& plan, bool accelerated, Setup setup = nullptr)
        : _plan(plan), _accelerated(accelerated), _setup(setup), _scene(cocos2d::Scene::create()) {
        _scene->onEnter();
        while (!plan.shotsAFrame && _made < plan.what.emitters.size()) _kept.push_back(add());
        for (int warming = 0; warming < 240; ++warming) frame();
        _frames = _drawCalls = 0;
    }

    Game(const Game&) = delete;

    ~Game() {
        _scene->onExit();
        _scene->cleanup();
        _scene = nullptr;
        _scheduler->release();
    }

    // Returns the particles that `tend` counted.
    size_t frame() {
        const long before = drawCalls();
        for (int shot = 0; shot < _plan.shotsAFrame; ++shot) add();
        for (size_t node = 0; _plan.handle && node < _kept.size(); ++node) _plan.handle(*_kept[node]);
        _scheduler->update(STEP);
        cocos2d::Renderer* renderer = cocos2d::Director::getInstance()->getRenderer();
        _scene->render(renderer, cocos2d::Mat4::IDENTITY, nullptr);
#if QUADSPARK_COCOS_BACKEND
        struct Inside : cocos2d::Renderer {
            static void end(cocos2d::Renderer* renderer) { (renderer->*&Inside::endFrame)(); }
        };
        struct Frames : cocos2d::Director {
            static void count() { ++(getInstance()->*&Frames::_totalFrames); }
        };
        Inside::end(renderer), Frames::count();
#endif
        releaseUnused();
        _drawCalls += drawCalls() - before, ++_frames;
        return _live;
    }

    // What is not timed: restarts the effects that have finished, and counts the particles.
    void tend() {
        _live = 0;
        for (ParticleNode* node : _kept) {
            if (!node->getParticleCount() && !node->isActive()) node->resetSystem();
            _live += node->getParticleCount();
        }
        for (cocos2d::Node* child : _scene->getChildren()) {
            auto* shot = _plan.shotsAFrame ? dynamic_cast<ParticleNode*>(child) : nullptr;
            if (shot) _live += shot->getParticleCount();
        }
    }

    double drawCallsAFrame() const { return static_cast<double>(_drawCalls) / _frames; }

private:
    ParticleNode* add() {
        const Emitter& emitter = _plan.what.emitters[_made % _plan.what.emitters.size()];
        if (emitter.capacity && _settings.empty()) {
            _settings = cocos2d::FileUtils::getInstance()->getValueMapFromFile(emitter.file);
            _settings["maxParticles"] = emitter.capacity;
            if (_plan.layers > 1) {
                // A layer takes no image from setTexture, so all are given the one that the other nodes get.
                auto* textures = cocos2d::Director::getInstance()->getTextureCache();
                _settings["textureFileName"] = textures->getTextureFilePath(sparkTexture());
                _settings["qsLayers"] = cocos2d::ValueVector(_plan.layers - 1, cocos2d::Value(_settings));
            }
        }
        ParticleNode* node = emitter.capacity ? createNode(_accelerated, _plan.subclass, _settings)
                                              : createNode(_accelerated, _plan.subclass, emitter.file);
        if (!node) die("cannot load " + emitter.file);
        if (_setup) require(_setup(static_cast<quadspark::ParticleSystemQuad*>(node)->getSystem()));
        if (!node->getTexture()) node->setTexture(sparkTexture());
        node->setScheduler(_scheduler);
        node->setPosition(160 + _made * 37 % 320, 100 + _made * 53 % 280);
        node->setAutoRemoveOnFinish(_plan.shotsAFrame > 0);
        _plan.place ? _plan.place(*_scene, *node) : _scene->addChild(node);
        ++_made;
        return node;
    }

    const Plan& _plan;
    const bool _accelerated;
    const Setup _setup;
    cocos2d::Scheduler* const _scheduler = new cocos2d::Scheduler();
    cocos2d::RefPtr<cocos2d::Scene> _scene;
    cocos2d::ValueMap _settings;
    std::vector<ParticleNode*> _kept;
    size_t _made = 0, _live = 0;
    long _frames = 0, _drawCalls = 0;
};
