// Which cocos2d-x or Axmol this is, and one name for each thing that they spell differently.
#ifndef QUADSPARK_COCOS2DX_VERSION_HPP
#define QUADSPARK_COCOS2DX_VERSION_HPP

#include "which.hpp"

#if QUADSPARK_AXMOL
#include "axmol.h"

#define QUADSPARK_COCOS_SUPPORTED (AX_VERSION_MAJOR == 2 && AX_VERSION_MINOR >= 2)
#if !QUADSPARK_COCOS_SUPPORTED
#error "quadspark supports Axmol 2, from 2.2 on, and this engine is not that"
#endif

// Axmol is a fork of 4.0.
#define QUADSPARK_COCOS_VERSION 0x00040000
#define QUADSPARK_ASSERT AXASSERT

namespace quadspark {
namespace cocos2d = ax;
namespace detail {

using Ref = ax::Object;
using Text = std::string_view;
using Dictionary = const ax::ValueMap&;

inline void warn(const std::string& text) { AXLOGW("quadspark: {}", text); }

}  // namespace detail
}  // namespace quadspark

#else
#include "cocos2d.h"

#define QUADSPARK_COCOS_SUPPORTED \
    ((COCOS2D_VERSION >= 0x00031200 && COCOS2D_VERSION < 0x00031800) || COCOS2D_VERSION == 0x00040000)
#if !QUADSPARK_COCOS_SUPPORTED
#error "quadspark supports cocos2d-x 3.12 to 3.17 and 4.0, and this engine is none of them"
#else

#define QUADSPARK_COCOS_VERSION COCOS2D_VERSION
#define QUADSPARK_ASSERT CCASSERT

namespace quadspark {
namespace detail {

using Ref = cocos2d::Ref;
using Text = const std::string&;
using Dictionary = cocos2d::ValueMap&;

inline void warn(const std::string& text) { cocos2d::log("quadspark: %s", text.c_str()); }

}  // namespace detail
}  // namespace quadspark

#endif
#endif

// 4.0 draws through a backend, and 3.x calls OpenGL.
#define QUADSPARK_COCOS_BACKEND (QUADSPARK_COCOS_VERSION >= 0x00040000)

#if QUADSPARK_COCOS_BACKEND && (defined(CC_USE_METAL) || defined(AX_USE_METAL))
#define QUADSPARK_COCOS_OPENGL 0
#else
#define QUADSPARK_COCOS_OPENGL 1
#endif

#endif
