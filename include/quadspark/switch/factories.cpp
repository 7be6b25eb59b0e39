// The factories of cocos2d::ParticleSystemQuad and its presets, in place of the engine's. See engine_nodes.cpp.

#include "../cocos2dx.hpp"
#include "stock.hpp"

#if QUADSPARK_COCOS_SUPPORTED

#if QUADSPARK_AXMOL
namespace ax {
#else
namespace cocos2d {
#endif
namespace {

template <class Stock, class Fast, class... Arguments>
Stock* createEither(Arguments&... arguments) {
    if (quadspark::isEnabled()) return Fast::create(arguments...);
    return quadspark::detail::createStock<Stock>(arguments...);
}

}  // namespace

#define QUADSPARK_FACTORIES(Stock, Fast)                                          \
    Stock* Stock::create() { return createEither<Stock, Fast>(); }                \
    Stock* Stock::createWithTotalParticles(int total) {                           \
        if (quadspark::isEnabled()) return Fast::createWithTotalParticles(total); \
        return quadspark::detail::createStockWithTotal<Stock>(total);             \
    }
#define QUADSPARK_PRESET_FACTORIES(Preset) QUADSPARK_FACTORIES(Preset, quadspark::Accelerated<Preset>)

QUADSPARK_EACH_PRESET(QUADSPARK_PRESET_FACTORIES)
QUADSPARK_FACTORIES(ParticleSystemQuad, quadspark::ParticleSystemQuad)

ParticleSystemQuad* ParticleSystemQuad::create(quadspark::detail::Text file) {
    const auto& name = file;
    return createEither<ParticleSystemQuad, quadspark::ParticleSystemQuad>(name);
}

ParticleSystemQuad* ParticleSystemQuad::create(ValueMap& dictionary) {
    return createEither<ParticleSystemQuad, quadspark::ParticleSystemQuad>(dictionary);
}

}  // the engine's namespace
#endif
