// Scripts on the engine's real Lua bindings.

#include <quadspark/cocostudio.hpp>
#include <quadspark/report.hpp>

#include "enabled.hpp"
#include "scripting/lua-bindings/manual/CCLuaEngine.h"
#include "scripting/lua-bindings/manual/cocostudio/lua_cocos2dx_coco_studio_manual.hpp"
#include "scripting/lua-bindings/manual/ui/lua_cocos2dx_ui_manual.hpp"
#include "studio_scene.hpp"

using namespace cocos2d;

namespace {

// Starts Lua as a game's AppDelegate does.
lua_State* startLua() {
    LuaEngine* engine = LuaEngine::getInstance();
    ScriptEngineManager::getInstance()->setScriptEngine(engine);
    lua_State* state = engine->getLuaStack()->getLuaState();
    register_cocostudio_module(state);
    register_ui_module(state);
    return state;
}

// Runs a chunk with the globals STAGE and STUDIO_SCENE, and gives what it returns.
std::string run(const std::string& chunk, Node* stage) {
    static lua_State* state = startLua();
    const StudioScene scene;
    object_to_luaval<Node>(state, "cc.Node", stage);
    lua_setglobal(state, "STAGE");
    lua_pushstring(state, scene.path.c_str());
    lua_setglobal(state, "STUDIO_SCENE");
    std::srand(1);
    const bool failed = luaL_dostring(state, chunk.c_str());
    const std::string result = lua_tostring(state, -1);
    lua_settop(state, 0);
    CHECK(!failed, result);
    return result;
}

std::string runFile(const std::string& name, Node* stage) {
    return run("return dofile [[" QUADSPARK_ROOT "/tests/switch/" + name + "]]", stage);
}

}  // namespace

TEST(lua_stock_script) {
    Node *fastStage = Node::create(), *stockStage = Node::create();
    const std::string got = runFile("stock_game.lua", fastStage);
    const Enabled off(false);
    const std::string expected = runFile("stock_game.lua", stockStage);
    CHECK(got == expected, got << "\nfor\n" << expected);
    const quadspark::Report fast = quadspark::report(fastStage), stock = quadspark::report(stockStage);
    std::printf("%s\n", fast.text().c_str());
    CHECK(fast.accelerated.nodes == 41 && fast.stock.empty(), fast.text());
    CHECK(stock.accelerated.nodes == 0, stock.text());
}

TEST(lua_extras) {
    Node* stage = Node::create();
    const std::string report = runFile("extras.lua", stage);
    CHECK(report == quadspark::report(stage).text(), report);
    auto* coins = stage->getChildByName<ParticleSystem*>("coins");
    const qs_extras extras = quadspark::extrasOf(coins)->getExtras();
    CHECK(extras.drag == 3 && extras.shape == QS_SHAPE_CIRCLE && extras.shape_radius == 40 && extras.face_velocity, "");
    CHECK(extras.attractor_count == 1 && extras.attractors[0].strength == 900 && coins->getEmissionRate() == 120, "");
}

TEST(lua_layers) { CHECK(std::stoi(runFile("layers.lua", Node::create())) > 0, ""); }

// As in a game without the switch, where Lua starts with no word of our classes. Its name puts it last.
TEST(with_only_the_studio_reader) {
    run("return ''", Node::create());
    g_luaType.erase(typeid(quadspark::ParticleSystemQuad).name());
    quadspark::accelerateCocosStudio();
    const std::string type = run(R"(local fire = cc.CSLoader:createNode(STUDIO_SCENE):getChildren()[1]
                                    fire:resetSystem()
                                    return tolua.type(fire))",
                                 Node::create());
    CHECK(type == "cc.ParticleSystemQuad", type);
}
