// Shows accelerated nodes to JavaScript as the engine's classes. See docs/whole-game.md.
#ifndef QUADSPARK_JSB_HPP
#define QUADSPARK_JSB_HPP

#include "cocos2dx/version.hpp"
#if QUADSPARK_COCOS_SUPPORTED

#include <cstdlib>
#include <typeinfo>

#include "cocos2dx.hpp"
#include "scripting/js-bindings/manual/ScriptingCore.h"

namespace quadspark {
namespace detail {

template <class Stock, class Fast = Accelerated<Stock>>
void registerJsbClass(JSContext* context) {
    const auto found = _js_global_type_map.find(typeid(Stock).name());
    if (found == _js_global_type_map.end()) return;
    js_type_class_t& stock = *found->second;
    JS::RootedObject prototype(context, stock.proto.ref()), parent(context, stock.parentProto.ref());
    // The engine frees each entry's class as it shuts down, so two entries cannot share one.
    auto* copy = static_cast<JSClass*>(std::malloc(sizeof(JSClass)));
    if (!copy) return;
    *copy = *stock.jsclass;
    if (!jsb_register_class<Fast>(context, copy, prototype, parent)) std::free(copy);
}

}  // namespace detail

// For ScriptingCore::addRegisterCallback, after register_all_cocos2dx.
inline void registerJsb(JSContext* context, JS::HandleObject /* global */) {
#define QUADSPARK_REGISTER(Class) detail::registerJsbClass<cocos2d::Class>(context);
    QUADSPARK_EACH_PRESET(QUADSPARK_REGISTER)
    QUADSPARK_REGISTER(ParticleSystemQuad)
#undef QUADSPARK_REGISTER
    detail::registerJsbClass<cocos2d::ParticleSystemQuad, ParticleSystemQuad>(context);
}

}  // namespace quadspark

#endif
#endif
