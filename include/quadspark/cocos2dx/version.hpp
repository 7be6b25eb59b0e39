// Which cocos2d-x this is.
#ifndef QUADSPARK_COCOS2DX_VERSION_HPP
#define QUADSPARK_COCOS2DX_VERSION_HPP

#include "cocos2d.h"

#if (COCOS2D_VERSION >= 0x00031200 && COCOS2D_VERSION < 0x00031800) || COCOS2D_VERSION == 0x00040000
#define QUADSPARK_COCOS_SUPPORTED 1
#else
#define QUADSPARK_COCOS_SUPPORTED 0
#error "quadspark supports cocos2d-x 3.12 to 3.17 and 4.0, and this engine is none of them"
#endif

// 4.0 draws through a backend, and 3.x calls OpenGL.
#define QUADSPARK_COCOS_BACKEND (COCOS2D_VERSION >= 0x00040000)

#if QUADSPARK_COCOS_BACKEND && defined(CC_USE_METAL)
#define QUADSPARK_COCOS_OPENGL 0
#else
#define QUADSPARK_COCOS_OPENGL 1
#endif

#endif
