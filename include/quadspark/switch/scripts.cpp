// Tells each script engine about our classes as it starts, before any script runs.
//
// As in engine_nodes.cpp, this takes the place of an object in the engine's archive: for each language, a small one
// whose function runs after the particle classes are bound.

#include "bindings.hpp"

#if QUADSPARK_LUA || QUADSPARK_JSB
#include "../cocos2dx/version.hpp"
#endif

#if QUADSPARK_LUA && QUADSPARK_COCOS_SUPPORTED
#include "../lua.hpp"

#if QUADSPARK_AXMOL
#include "lua-bindings/manual/base/LuaScriptHandlerMgr.h"
#define tolua_script_handler_mgr_open quadspark_stock_script_handler_mgr_open
#include "lua-bindings/manual/base/LuaScriptHandlerMgr.cpp"
namespace cocos2d = ax;
#else
#include "scripting/lua-bindings/manual/cocos2d/LuaScriptHandlerMgr.h"
#define tolua_script_handler_mgr_open quadspark_stock_script_handler_mgr_open
#include "scripting/lua-bindings/manual/cocos2d/LuaScriptHandlerMgr.cpp"
#endif
#undef tolua_script_handler_mgr_open

namespace {

// The bindings' `new` calls no factory.
template <class Stock, class Fast>
int construct(lua_State* state) {
    if (lua_gettop(state) != 1) return luaL_error(state, "new takes no arguments");
    Stock* node = quadspark::isEnabled() ? new Fast() : new Stock();
    node->autorelease();
    object_to_luaval<cocos2d::Node>(state, QUADSPARK_LUA_MODULE "Node", node);
    return 1;
}

void replaceConstructor(lua_State* state, const char* luaClass, lua_CFunction constructor) {
    luaL_getmetatable(state, luaClass);
    // Games trim classes that they do not use from the bindings.
    if (lua_istable(state, -1)) tolua_function(state, "new", constructor);
    lua_pop(state, 1);
}

}  // namespace

int tolua_script_handler_mgr_open(lua_State* state) {
    const int result = quadspark_stock_script_handler_mgr_open(state);
    quadspark::registerLua(state);
#define QUADSPARK_REPLACE(Preset)                           \
    replaceConstructor(state, QUADSPARK_LUA_MODULE #Preset, \
                       construct<cocos2d::Preset, quadspark::Accelerated<cocos2d::Preset>>);
    QUADSPARK_EACH_PRESET(QUADSPARK_REPLACE)
    replaceConstructor(state, QUADSPARK_LUA_MODULE "ParticleSystemQuad",
                       construct<cocos2d::ParticleSystemQuad, quadspark::ParticleSystemQuad>);
    return result;
}
#endif

#if QUADSPARK_JSB && QUADSPARK_COCOS_SUPPORTED
#include "../jsb.hpp"

#define jsb_register_system quadspark_stock_register_system
#include "scripting/js-bindings/manual/localstorage/js_bindings_system_registration.cpp"
#undef jsb_register_system

void jsb_register_system(JSContext* context, JS::HandleObject global) {
    quadspark_stock_register_system(context, global);
    quadspark::registerJsb(context, global);
}
#endif
