// The engine's ParticleSystemQuad and presets, compiled from its own sources with only their factories renamed.
//
// This file and factories.cpp together define everything that those two sources do, so a linker never takes the
// engine's objects for them out of its archive, and every caller gets our factories.

#include "../cocos2dx/presets.hpp"
#include "../cocos2dx/which.hpp"
#include "stock.hpp"

// What those sources include that has a create of its own, which must not be renamed.
#if QUADSPARK_AXMOL
#include "2d/ParticleBatchNode.h"
#include "2d/ParticleSystem.h"
#include "base/Director.h"
#include "base/EventDispatcher.h"
#include "base/EventListenerCustom.h"
#include "renderer/QuadCommand.h"
#define cocos2d ax
using FileName = const std::string_view;
#else
#include "2d/CCParticleSystem.h"
#include "base/CCDirector.h"
#include "base/CCEventDispatcher.h"
#include "base/CCEventListenerCustom.h"
#include "renderer/CCQuadCommand.h"
using FileName = const std::string;
#endif

namespace cocos2d {

// Where a GL context can be lost, those sources call one other create, which must survive the renaming.
class QuadsparkListenerFactory {
public:
    static EventListenerCustom* stockCreate(const std::string& event, const std::function<void(EventCustom*)>& call) {
        return EventListenerCustom::create(event, call);
    }
};

}  // namespace cocos2d

#define EventListenerCustom QuadsparkListenerFactory
#define create stockCreate
#define createWithTotalParticles stockCreateWithTotal
#if QUADSPARK_AXMOL
#include "2d/ParticleExamples.cpp"
#include "2d/ParticleSystemQuad.cpp"
#else
#include "2d/CCParticleExamples.cpp"
#include "2d/CCParticleSystemQuad.cpp"
#endif

namespace quadspark {
namespace detail {

template <class Node, class... Arguments>
Node* createStock(Arguments&... arguments) {
    return Node::stockCreate(arguments...);
}

template <class Node>
Node* createStockWithTotal(int total) {
    return Node::stockCreateWithTotal(total);
}

#define QUADSPARK_KEEP_FACTORIES(Class)                     \
    template cocos2d::Class* createStock<cocos2d::Class>(); \
    template cocos2d::Class* createStockWithTotal<cocos2d::Class>(int);

QUADSPARK_EACH_PRESET(QUADSPARK_KEEP_FACTORIES)
QUADSPARK_KEEP_FACTORIES(ParticleSystemQuad)
template cocos2d::ParticleSystemQuad* createStock<cocos2d::ParticleSystemQuad>(FileName&);
template cocos2d::ParticleSystemQuad* createStock<cocos2d::ParticleSystemQuad>(cocos2d::ValueMap&);

}  // namespace detail
}  // namespace quadspark
