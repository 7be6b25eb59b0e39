// Shows accelerated nodes to Lua as the engine's classes, and adds the table `quadspark`. See docs/whole-game.md.
#ifndef QUADSPARK_LUA_HPP
#define QUADSPARK_LUA_HPP

#include "cocos2dx/version.hpp"
#if QUADSPARK_COCOS_SUPPORTED

#include <cstring>
#include <string>
#include <typeinfo>

#include "cocos2dx.hpp"
#include "report.hpp"
#if QUADSPARK_AXMOL
#include "lua-bindings/manual/LuaBasicConversions.h"
#define QUADSPARK_LUA_MODULE "ax."
#else
#include "scripting/lua-bindings/manual/LuaBasicConversions.h"
#define QUADSPARK_LUA_MODULE "cc."
#endif

namespace quadspark {
namespace detail {
namespace lua {

// The bindings look an object's class up by its typeid, and leave one that they do not know out of lists.
inline void registerClasses() {
#if QUADSPARK_AXMOL
    auto& names = g_typeCast;
#else
    auto& names = g_luaType;
#endif
#define QUADSPARK_REGISTER(Class) names[typeid(Accelerated<cocos2d::Class>).name()] = QUADSPARK_LUA_MODULE #Class;
    QUADSPARK_EACH_PRESET(QUADSPARK_REGISTER)
    QUADSPARK_REGISTER(ParticleSystemQuad)
#undef QUADSPARK_REGISTER
    names[typeid(ParticleSystemQuad).name()] = QUADSPARK_LUA_MODULE "ParticleSystemQuad";
}

// A Lua error skips destructors, so each function checks its arguments before it makes any C++ object.
inline cocos2d::Node* checkNode(lua_State* state) {
    tolua_Error error;
    const bool isNode = lua_isuserdata(state, 1) && tolua_isusertype(state, 1, QUADSPARK_LUA_MODULE "Node", 0, &error);
    auto* node = isNode ? static_cast<cocos2d::Node*>(tolua_tousertype(state, 1, nullptr)) : nullptr;
    luaL_argcheck(state, node, 1, "a live " QUADSPARK_LUA_MODULE "Node expected");
    return node;
}

// Refuses what the engine's conversion to a ValueMap would drop in silence, or recurse into for ever.
inline void checkExtras(lua_State* state, int table, int depth) {
    const int KEYS = 0, LIST = 1, FIELDS = 2;
    for (lua_pushnil(state); lua_next(state, table); lua_pop(state, 1)) {
        const int key = lua_type(state, -2), value = lua_type(state, -1);
        if (depth == LIST) {
            const double index = key == LUA_TNUMBER ? lua_tonumber(state, -2) : 0;
            const bool isItem = index >= 1 && index <= static_cast<double>(lua_objlen(state, table));
            luaL_argcheck(state, isItem && value == LUA_TTABLE, 2, "a list must be an array of tables");
        } else {
            luaL_argcheck(state, key == LUA_TSTRING, 2, "keys must be strings");
            const char* name = lua_tostring(state, -2);
            if (depth == KEYS && std::strncmp(name, "qs", 2) != 0) {
                luaL_error(state, "%s is not an extra: their names start with qs", name);
            }
            const bool isPlain = value == LUA_TNUMBER || value == LUA_TSTRING || value == LUA_TBOOLEAN;
            if (!isPlain && (value != LUA_TTABLE || depth == FIELDS)) {
                luaL_error(state, "%s cannot be a %s", name, lua_typename(state, value));
            }
        }
        if (value == LUA_TTABLE) checkExtras(state, lua_gettop(state), depth + 1);
    }
}

inline bool load(lua_State* state, int table, Extras& extras) {
    cocos2d::ValueMap keys;
    luaval_to_ccvaluemap(state, table, &keys);
    // The conversion takes an empty table for a dictionary.
    for (auto& pair : keys) {
        if (pair.second.getType() == cocos2d::Value::Type::MAP) pair.second = cocos2d::ValueVector();
    }
    return extras.loadExtras(keys);
}

inline int setExtras(lua_State* state) {
    Extras* extras = extrasOf(checkNode(state));
    luaL_checktype(state, 2, LUA_TTABLE);
    checkExtras(state, 2, 0);
    const bool isSet = extras && load(state, 2, *extras);
    lua_pushboolean(state, isSet);
    if (isSet) return 1;
    lua_pushstring(state, extras ? qs_last_error() : "the node is not accelerated");
    return 2;
}

inline int getAbsorbed(lua_State* state) {
    const Extras* extras = extrasOf(checkNode(state));
    const lua_Integer attractor = luaL_checkinteger(state, 2);
    luaL_argcheck(state, attractor >= 1, 2, "attractors count from 1");
    const size_t absorbed = extras ? extras->getAbsorbed(static_cast<size_t>(attractor - 1)) : 0;
    lua_pushinteger(state, static_cast<lua_Integer>(absorbed));
    return 1;
}

inline int isAccelerated(lua_State* state) {
    lua_pushboolean(state, extrasOf(checkNode(state)) != nullptr);
    return 1;
}

inline int setEnabled(lua_State* state) {
    luaL_checktype(state, 1, LUA_TBOOLEAN);
    quadspark::setEnabled(lua_toboolean(state, 1) != 0);
    return 0;
}

inline int report(lua_State* state) {
    const Report found = lua_isnoneornil(state, 1) ? quadspark::report() : quadspark::report(checkNode(state));
    lua_pushstring(state, found.text().c_str());
    return 1;
}

}  // namespace lua
}  // namespace detail

// Call it after LuaEngine::getInstance(). A game with quadspark_accelerate need not.
inline void registerLua(lua_State* state) {
    namespace lua = detail::lua;
    lua::registerClasses();
    const luaL_Reg functions[] = {{"setExtras", lua::setExtras},
                                  {"getAbsorbed", lua::getAbsorbed},
                                  {"isAccelerated", lua::isAccelerated},
                                  {"setEnabled", lua::setEnabled},
                                  {"report", lua::report},
                                  {nullptr, nullptr}};
    luaL_register(state, "quadspark", functions);
    lua_pop(state, 1);
}

}  // namespace quadspark

#endif
#endif
