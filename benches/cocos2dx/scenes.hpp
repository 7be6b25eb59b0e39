// Emitters, and their update alone: as the engine's nodes, and through the C ABI.
#pragma once

#include "host.hpp"

struct Emitter {
    std::string file;
    // In place of the file's, with the emission rate following; 0 to keep it.
    int capacity;
    // Whether a system takes its "qs" keys too. Its storage is then at least the file's capacity.
    bool keepsKeys;
};

struct Case {
    std::string name;
    std::vector<Emitter> emitters;
};

inline Case workload(const std::string& name, int capacity, size_t emitters = 1) {
    const std::string copies = emitters > 1 ? std::to_string(emitters) + " × " : "";
    return {"`" + name + "` " + copies + std::to_string(capacity), {emitters, {workloadFile(name), capacity, false}}};
}

// Every effect in a folder that has room for 1 to 10,000 particles.
inline Case realMix(const std::string& folder) {
    Case mix;
    for (const std::string& file : loadablePlists(folder)) {
        auto* node = cocos2d::ParticleSystemQuad::create(file);
        if (node->getTotalParticles() > 0 && node->getTotalParticles() <= 10000) mix.emitters.push_back({file, 0, false});
    }
    mix.name = "real mix of " + std::to_string(mix.emitters.size());
    return mix;
}

// Plays past the first deaths, in longer steps where there are many particles.
template <class Scene>
void warmUp(Scene& scene, const Case& what) {
    const int stride = what.emitters[0].capacity >= 500000 ? 6 : 1;
    for (int frame = 0; frame < 240; frame += stride) scene.update(STEP * stride);
}

// The engine's update without the upload in its postStep, which nothing draws.
struct StockNode : cocos2d::ParticleSystemQuad {
    void postStep() override {}
};

class NodeScene {
public:
    explicit NodeScene(const Case& what) : root(cocos2d::Node::create()) {
        cocos2d::ValueMap settings;
        for (const Emitter& emitter : what.emitters) {
            auto* node = new StockNode();
            if (emitter.capacity) {
                if (settings.empty()) settings = cocos2d::FileUtils::getInstance()->getValueMapFromFile(emitter.file);
                settings["maxParticles"] = emitter.capacity;
                if (!node->initWithDictionary(settings)) die("cannot load " + emitter.file);
            } else if (!node->initWithFile(emitter.file)) {
                die("cannot load " + emitter.file);
            }
            if (!node->getTexture()) node->setTexture(sparkTexture());
            root->addChild(node);
            node->release();
            nodes.push_back(node);
        }
        releaseUnused();
        warmUp(*this, what);
    }

    size_t update(float dt = STEP) {
        size_t live = 0;
        for (cocos2d::ParticleSystemQuad* node : nodes) {
            if (node->getParticleCount() == 0 && !node->isActive()) node->resetSystem();
            node->update(dt);
            live += node->getParticleCount();
        }
        return live;
    }

    cocos2d::RefPtr<cocos2d::Node> root;
    std::vector<cocos2d::ParticleSystemQuad*> nodes;
};

inline void require(qs_status status) {
    if (status != QS_STATUS_OK) die(qs_last_error());
}

// Changes a new system, unless null.
using Setup = qs_status (*)(qs_system*);

enum class Output { OwnQuads, PackedQuads, PackedInstances };

// Systems with the default behaviour.
class SystemScene {
public:
    SystemScene(const Case& what, const Setup& setup, Output output = Output::OwnQuads) {
        for (const Emitter& emitter : what.emitters) {
            qs_effect* effect;
            qs_config config;
            require(qs_effect_load(emitter.file.c_str(), &effect));
            require(qs_effect_config(effect, &config));
            if (emitter.capacity) {
                config.total_particles = static_cast<uint32_t>(emitter.capacity);
                config.emission_rate = emitter.capacity / config.life;
            }
            qs_system* system;
            require(emitter.keepsKeys ? qs_system_from_effect(effect, &system) : qs_system_new(&config, &system));
            if (emitter.keepsKeys) require(qs_system_set_config(system, &config));
            qs_effect_free(effect);
            if (setup) require(setup(system));
            if (config.duration != -1) _finite.push_back(system);
            if (output == Output::PackedInstances) qs_system_use_instances(system);
            const size_t bytes = config.total_particles * qs_system_bytes_per_particle(system);
            if (output != Output::OwnQuads) _packed.resize(_packed.size() + bytes), _systems.push_back(system);
            _items.push_back({system, output == Output::OwnQuads ? std::calloc(bytes, 1) : nullptr, bytes});
        }
        if (_items.size() > 1 || output != Output::OwnQuads) require(qs_batch_new(_items.size(), &_batch));
        warmUp(*this, what);
    }

    SystemScene(const SystemScene&) = delete;

    ~SystemScene() {
        qs_batch_free(_batch);
        for (const qs_batch_item& item : _items) {
            qs_system_free(item.system);
            std::free(item.buffer);
        }
    }

    size_t update(float dt = STEP) {
        for (qs_system* system : _finite) {
            if (qs_system_is_finished(system)) qs_system_reset(system);
        }
        if (!_systems.empty()) {
            require(qs_batch_update_packed(_batch, dt, _systems.data(), _systems.size(), _packed.data(), _packed.size(),
                                           &_live));
            return _live;
        }
        const qs_batch_item& first = _items[0];
        require(_batch ? qs_batch_update(_batch, dt, _items.data(), _items.size(), &_live)
                       : qs_system_update(first.system, dt, first.buffer, first.bytes, &_live));
        return _live;
    }

    // Sets the bytes that the last update wrote.
    size_t fill() {
        for (const qs_batch_item& item : _items) {
            std::memset(item.buffer, 0x55, (_batch ? qs_system_count(item.system) : _live) * sizeof(qs_quad));
        }
        return _live;
    }

private:
    std::vector<qs_batch_item> _items;
    std::vector<qs_system*> _finite;
    // Only for packed output.
    std::vector<qs_system*> _systems;
    std::vector<char> _packed;
    qs_batch* _batch = nullptr;
    size_t _live = 0;
};

// Enough frames for a few milliseconds of the engine's time.
template <class Scene>
size_t framesPerRound(Scene& scene) {
    return std::min<size_t>(std::max<size_t>(400000 / (scene.update() + 1), 2), 2000);
}
