// Which script bindings the game has. Only a game that has them puts their headers on its include path.
#ifndef QUADSPARK_SWITCH_BINDINGS_HPP
#define QUADSPARK_SWITCH_BINDINGS_HPP

#ifdef __has_include
#if !defined(QUADSPARK_LUA) && __has_include("tolua++.h")
#define QUADSPARK_LUA 1
#endif
#if !defined(QUADSPARK_JSB) && __has_include("jsapi.h")
#define QUADSPARK_JSB 1
#endif
#endif

#ifndef QUADSPARK_LUA
#define QUADSPARK_LUA 0
#endif
#ifndef QUADSPARK_JSB
#define QUADSPARK_JSB 0
#endif

#endif
