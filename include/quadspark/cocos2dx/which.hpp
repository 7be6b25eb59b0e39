// Whether the engine is Axmol, without including any of it.
#ifndef QUADSPARK_COCOS2DX_WHICH_HPP
#define QUADSPARK_COCOS2DX_WHICH_HPP

#if !defined(QUADSPARK_AXMOL) && defined(__has_include)
#if __has_include("axmol.h")
#define QUADSPARK_AXMOL 1
#endif
#endif

#ifndef QUADSPARK_AXMOL
#define QUADSPARK_AXMOL 0
#endif

#endif
