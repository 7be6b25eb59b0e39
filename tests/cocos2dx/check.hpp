// Registers tests, and reads the protected members of stock and accelerated nodes alike.
#pragma once

#include <map>
#include <sstream>

#include "host.hpp"

struct Options {
    // Plists to try besides the project's own.
    std::string effects;
    // Where to save pictures.
    std::string pictures;
    // The quadspark command, and the plists to compare with its pictures in place of the showcase.
    std::string command;
    std::vector<std::string> rendered;
};

Options& options();
std::map<std::string, void (*)()>& tests();

long& instancedDraws();

// What a failure is reported with.
std::string& context();

#define TEST(name)                                                   \
    static void name();                                              \
    static const bool name##_listed = (tests()[#name] = name, true); \
    static void name()

#define CHECK(condition, details)                                                                          \
    do {                                                                                                   \
        if (!(condition)) {                                                                                \
            std::ostringstream failure;                                                                    \
            failure << __FILE__ ":" << __LINE__ << ": " #condition "\n  " << context() << ": " << details; \
            die(failure.str());                                                                            \
        }                                                                                                  \
    } while (false)

using Stock = cocos2d::ParticleSystemQuad;
using Fast = quadspark::ParticleSystemQuad;

struct Inside : Stock {
    static cocos2d::V3F_C4B_T2F_Quad* quads(Stock* node) {
        cocos2d::ParticleBatchNode* batch = node->getBatchNode();
        // quadspark's own classes write them only when asked.
        if (!batch && std::string(typeid(*node).name()).find("N9quadspark") == 0) node->updateParticleQuads();
        return batch ? batch->getTextureAtlas()->getQuads() + node->getAtlasIndex() : node->*&Inside::_quads;
    }
    static cocos2d::ParticleData& data(Stock* node) { return node->*&Inside::_particleData; }
    static int allocated(Stock* node) { return node->*&Inside::_allocatedParticles; }
#if QUADSPARK_COCOS_VERSION >= 0x00031700
    static void setCapacityFactor(float factor) { __totalParticleCountFactor = factor; }
#else
    // Not every older engine has one.
    static void setCapacityFactor(float) {}
#endif

#if QUADSPARK_AXMOL
    static ax::FastRNG& random(Stock* node) { return node->*&Inside::_rng; }
#elif QUADSPARK_COCOS_BACKEND
    // What a game's subclass must do for a stock node to draw with its program state.
    static void adoptProgramState(Stock* node) { quadspark::detail::Material().followShader(*node); }
#endif
};

inline bool hasExtras(const std::string& file) {
    const cocos2d::ValueMap values = cocos2d::FileUtils::getInstance()->getValueMapFromFile(file);
    return !quadspark::detail::ExtraKeys(values).entries.empty();
}

// A game's own class, which can see its quads.
struct GamesClass : Fast {
    static GamesClass* createWithTotalParticles(int total) { return createAs<GamesClass>(total); }
};

// Makes the same effect as a stock node or an accelerated one.
struct Maker {
    bool accelerated;

    Stock* file(const std::string& path) const { return accelerated ? Fast::create(path) : Stock::create(path); }

    template <class Preset>
    Stock* preset(int total) const {
        if (accelerated) return quadspark::Accelerated<Preset>::createWithTotalParticles(total);
        return Preset::createWithTotalParticles(total);
    }
};
