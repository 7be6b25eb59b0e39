// Shows accelerated nodes to Lua as the engine's classes, and adds the table `quadspark`. See docs/whole-game.md.
#ifndef QUADSPARK_LUA_HPP
#define QUADSPARK_LUA_HPP

#include "cocos2dx/version.hpp"
#if QUADSPARK_COCOS_SUPPORTED

#include <cstring>
#include <string>
#include <typeinfo>
#include <vector>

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

enum Depth { KEYS, LIST, FIELDS };

// Refuses what the engine's conversion to a ValueMap would drop in silence, or recurse into for ever.
inline void checkExtras(lua_State* state, int table, int depth) {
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

// True, or false and the cause.
inline int outcome(lua_State* state, const Extras* extras, bool worked) {
    lua_pushboolean(state, worked);
    if (worked) return 1;
    lua_pushstring(state, extras ? qs_last_error() : "the node is not accelerated");
    return 2;
}

inline int setExtras(lua_State* state) {
    Extras* extras = extrasOf(checkNode(state));
    luaL_checktype(state, 2, LUA_TTABLE);
    checkExtras(state, 2, KEYS);
    return outcome(state, extras, extras && load(state, 2, *extras));
}

inline bool loadColliders(lua_State* state, int table, Extras& extras) {
    std::vector<qs_collider> colliders(lua_objlen(state, table));
    for (size_t index = 0; index < colliders.size(); ++index) {
        cocos2d::ValueMap fields;
        lua_rawgeti(state, table, static_cast<int>(index + 1));
        luaval_to_ccvaluemap(state, lua_gettop(state), &fields);
        lua_pop(state, 1);
        ExtraKeys keys(fields, true);
        const qs_status status = qs_mirror_read_collider(keys.entries.data(), keys.entries.size(), &colliders[index]);
        if (!succeeded(status)) return false;
        keys.logUnknown("a collider");
    }
    return extras.setColliders(colliders);
}

inline int setColliders(lua_State* state) {
    Extras* extras = extrasOf(checkNode(state));
    luaL_checktype(state, 2, LUA_TTABLE);
    checkExtras(state, 2, LIST);
    return outcome(state, extras, extras && loadColliders(state, 2, *extras));
}

// In the order of qs_event_kind.
inline const char* const* eventKinds() {
    static const char* const names[] = {"birth", "hit", "death", nullptr};
    return names;
}

inline int recordEvents(lua_State* state) {
    Extras* extras = extrasOf(checkNode(state));
    luaL_checktype(state, 2, LUA_TTABLE);
    const lua_Integer layer = luaL_optinteger(state, 3, -1);
    luaL_argcheck(state, lua_isnoneornil(state, 3) || (layer >= 0 && layer < QS_MAX_LAYERS), 3, "no such layer");
    uint32_t kinds = 0;
    for (lua_pushnil(state); lua_next(state, 2); lua_pop(state, 1)) {
        unsigned kind = 0;
        const char* name = lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "";
        while (eventKinds()[kind] && std::strcmp(eventKinds()[kind], name) != 0) ++kind;
        luaL_argcheck(state, eventKinds()[kind], 2, "a list of \"birth\", \"hit\" and \"death\" expected");
        kinds |= 1u << kind;
    }
    return outcome(state, extras, extras && extras->recordEvents(kinds, static_cast<int>(layer)));
}

inline void pushEvent(lua_State* state, const qs_event& event) {
    const auto set = [&](const char* name, lua_Number value) {
        lua_pushnumber(state, value), lua_setfield(state, -2, name);
    };
    lua_createtable(state, 0, 8);
    lua_pushstring(state, eventKinds()[event.kind]), lua_setfield(state, -2, "kind");
    set("layer", event.layer);
    set("x", event.position[0]), set("y", event.position[1]);
    set("velocityX", event.velocity[0]), set("velocityY", event.velocity[1]);
    if (event.collider != QS_NO_COLLIDER) set(event.in_world ? "collider" : "ownCollider", event.collider + 1);
}

inline int getEvents(lua_State* state) {
    const Extras* extras = extrasOf(checkNode(state));
    lua_newtable(state);
    int index = 0;
    for (const qs_event& event : extras ? extras->getEvents() : std::vector<qs_event>()) {
        pushEvent(state, event);
        lua_rawseti(state, -2, ++index);
    }
    return 1;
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
                                  {"setColliders", lua::setColliders},
                                  {"recordEvents", lua::recordEvents},
                                  {"getEvents", lua::getEvents},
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
