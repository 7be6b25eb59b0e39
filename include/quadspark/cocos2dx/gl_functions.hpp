// The OpenGL functions past ES 2, as far as the present context has them.
#ifndef QUADSPARK_COCOS2DX_GL_FUNCTIONS_HPP
#define QUADSPARK_COCOS2DX_GL_FUNCTIONS_HPP

#include <string>

#include "engine.hpp"
#include "platform/CCGL.h"
#if defined(__ANDROID__)
#include <EGL/egl.h>
#elif defined(__APPLE__)
#include <dlfcn.h>
#endif

namespace quadspark {
namespace detail {

class GlFunctions {
public:
    GlFunctions() {
        const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
        const qs_mirror_gl suffixes = qs_mirror_gl_suffixes(text(GL_VERSION), text(GL_EXTENSIONS));
#ifdef GLEW_VERSION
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

#ifdef GLEW_VERSION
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
