// quadspark in place of Axmol 2's particle nodes. See docs/axmol.md.
//
//     auto* fx = quadspark::ParticleSystemQuad::create("fire.plist");
//     auto* sun = quadspark::Accelerated<ax::ParticleSun>::create();
#ifndef QUADSPARK_AXMOL_HPP
#define QUADSPARK_AXMOL_HPP

#ifndef QUADSPARK_AXMOL
#define QUADSPARK_AXMOL 1
#endif

// The classes are the same, and axmol/ holds what differs.
#include "cocos2dx.hpp"

#endif
