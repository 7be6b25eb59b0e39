// The OpenGL functions past ES 2, as far as the present context has them.
#ifndef QUADSPARK_COCOS2DX_GL_FUNCTIONS_HPP
#define QUADSPARK_COCOS2DX_GL_FUNCTIONS_HPP

#include <string>

#include "engine.hpp"
#if QUADSPARK_AXMOL
#include "platform/GL.h"
#else
#include "platform/CCGL.h"
#endif
#if defined(__ANDROID__)
#include <EGL/egl.h>
#elif defined(__APPLE__)
#include <dlfcn.h>
#endif

namespace quadspark {
namespace detail {

// Axmol's desktop contexts have the core profile.
#if QUADSPARK_AXMOL && !AX_GLES_PROFILE
constexpr bool IS_CORE_PROFILE = true;
#else
constexpr bool IS_CORE_PROFILE = false;
#endif

class GlFunctions {
public:
    GlFunctions() {
        const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
        const qs_mirror_gl suffixes =
            qs_mirror_gl_suffixes(text(GL_VERSION), IS_CORE_PROFILE ? nullptr : text(GL_EXTENSIONS));
#if defined(GLAD_GL_H_)
        // It has put each extension's functions under the core names. WebGL has no mapping, whatever its version.
        if (suffixes.instancing) drawInstanced = glDrawArraysInstanced, setDivisor = glVertexAttribDivisor;
#ifndef __EMSCRIPTEN__
        if (suffixes.map) mapRange = glMapBufferRange, unmap = glUnmapBuffer;
#endif
#elif defined(GLEW_VERSION)
        if (suffixes.instancing) {
            const bool isCore = !*suffixes.instancing;
            drawInstanced = isCore || !glDrawArraysInstancedARB ? glDrawArraysInstanced : glDrawArraysInstancedARB;
            setDivisor = isCore && glVertexAttribDivisor ? glVertexAttribDivisor : glVertexAttribDivisorARB;
        }
        if (suffixes.map) mapRange = glMapBufferRange, unmap = glUnmapBuffer;
#else
        find(drawInstanced, "glDrawArraysInstanced", suffixes.instancing);
        find(setDivisor, "glVertexAttribDivisor", suffixes.instancing);
        find(mapRange, "glMapBufferRange", suffixes.map);
        find(unmap, "glUnmapBuffer", suffixes.unmap);
#endif
    }

    bool hasInstancing() const { return drawInstanced && setDivisor; }
    bool hasMapping() const { return mapRange && unmap; }

#if defined(GLEW_VERSION) || defined(GLAD_GL_H_)
    PFNGLDRAWARRAYSINSTANCEDPROC drawInstanced = nullptr;
    PFNGLVERTEXATTRIBDIVISORPROC setDivisor = nullptr;
    PFNGLMAPBUFFERRANGEPROC mapRange = nullptr;
    PFNGLUNMAPBUFFERPROC unmap = nullptr;
#else
    void (*drawInstanced)(GLenum, GLint, GLsizei, GLsizei) = nullptr;
    void (*setDivisor)(GLuint, GLuint) = nullptr;
    void* (*mapRange)(GLenum, GLintptr, GLsizeiptr, GLbitfield) = nullptr;
    GLboolean (*unmap)(GLenum) = nullptr;

private:
    template <class Function>
    static void find(Function& function, const std::string& name, const char* suffix) {
        if (!suffix) return;
#if defined(__ANDROID__)
        function = reinterpret_cast<Function>(eglGetProcAddress((name + suffix).c_str()));
#elif defined(__APPLE__)
        function = reinterpret_cast<Function>(dlsym(RTLD_DEFAULT, (name + suffix).c_str()));
#else
        static_cast<void>(function), static_cast<void>(name);
#endif
    }
#endif
};

}  // namespace detail
}  // namespace quadspark

#endif
