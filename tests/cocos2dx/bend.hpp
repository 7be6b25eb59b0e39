// Gives a node a shader of the game's own.
#pragma once

#include "camera.hpp"
#if QUADSPARK_AXMOL
#include "renderer/backend/DriverBase.h"
#elif QUADSPARK_COCOS_BACKEND
#include "renderer/backend/Device.h"
#endif

// A vertex shader that bends the world.
inline void bend(Stock* node, bool accelerated) {
    const auto shader = [](const std::string& declaration, const std::string& projection) {
        return "attribute vec4 a_position; attribute vec2 a_texCoord; attribute vec4 a_color;" + declaration +
               "varying vec4 v_fragmentColor; varying vec2 v_texCoord;"
               "void main() { v_fragmentColor = a_color.gbra; v_texCoord = a_texCoord; gl_Position = " +
               projection + " * (a_position + vec4(0.0, 40.0 * sin(a_position.x / 30.0), 0.0, 0.0)); }";
    };
#if QUADSPARK_AXMOL
    // Its nodes ignore setProgramState, so a game's class replaces the state of the command.
    static_cast<void>(accelerated);
    const std::string vertex =
        "#version 330\n#define attribute in\n#define varying out\n#define v_fragmentColor v_color\n" +
        shader("layout(std140) uniform vs_ub { mat4 u_MVPMatrix; };", "u_MVPMatrix");
    backend::ProgramState*& state = quadspark::detail::Material::stateOf(*node);
    // Deleting a program confuses Axmol's record of OpenGL's state.
    static backend::Program* const program =
        backend::DriverBase::getInstance()->newProgram(vertex, state->getProgram()->getFragmentShader());
    state->release();
    state = new backend::ProgramState(program);
    quadspark::detail::describeVertex(*state, 3);
    state->setTexture(node->getTexture()->getBackendTexture());
#elif QUADSPARK_COCOS_BACKEND
    const std::string vertex = shader("uniform mat4 u_MVPMatrix;", "u_MVPMatrix");
    backend::Program* program = backend::Device::getInstance()->newProgram(vertex, positionTextureColor_frag);
    auto* state = new backend::ProgramState(program);
    node->setProgramState(state);
    if (!accelerated) Inside::adoptProgramState(node);
    state->release();
    program->release();
#else
    static_cast<void>(accelerated);
    const std::string vertex = shader("", "CC_PMatrix");
    node->setGLProgram(GLProgram::createWithByteArrays(vertex.c_str(), ccPositionTextureColor_noMVP_frag));
#endif
}
