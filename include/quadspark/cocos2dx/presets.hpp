// The engine's built-in effects.
#ifndef QUADSPARK_COCOS2DX_PRESETS_HPP
#define QUADSPARK_COCOS2DX_PRESETS_HPP

#define QUADSPARK_EACH_PRESET(apply) \
    apply(ParticleExplosion)         \
    apply(ParticleFire)              \
    apply(ParticleFireworks)         \
    apply(ParticleFlower)            \
    apply(ParticleGalaxy)            \
    apply(ParticleMeteor)            \
    apply(ParticleRain)              \
    apply(ParticleSmoke)             \
    apply(ParticleSnow)              \
    apply(ParticleSpiral)            \
    apply(ParticleSun)

#endif
