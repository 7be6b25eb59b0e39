// The adapter's GL objects, as contexts and directors come and go, and its use of a buffer that the GPU may be reading.

#include <set>

#include "camera.hpp"

static Script oneSpray(Scene* scene, Maker maker) {
    scene->addChild(spray(maker, 3000, Vec2(320, 240)));
    return nullptr;
}

static void compareOneSpray(const std::string& name) {
    compare(name, DrawCalls::Same, shoot(oneSpray, Maker{false}), shoot(oneSpray, Maker{true}));
}

// The adapter's buffers vanish, and their names go to someone else.
TEST(picture_after_a_lost_context) {
    static const PFNGLBINDBUFFERPROC bind = glBindBuffer;
    static std::set<GLuint> used;
    glBindBuffer = [](GLenum target, GLuint name) { used.insert(name), bind(target, name); };
    RefPtr<Stock> node = spray(Maker{true}, 300, Vec2::ZERO);
    node->update(0.3f);
    used.clear();
    const auto draw = [&] { node->visit(), Director::getInstance()->getRenderer()->render(); };
    draw();
    glBindBuffer = bind;
    used.erase(0);
    CHECK(!used.empty(), "the adapter used no buffer");
    for (GLuint name : used)
        glBindBuffer(GL_ARRAY_BUFFER, name), glBufferData(GL_ARRAY_BUFFER, 4, "mine", GL_STATIC_DRAW);

    Director::getInstance()->getEventDispatcher()->removeAllEventListeners();
    Director::getInstance()->getEventDispatcher()->dispatchCustomEvent(EVENT_RENDERER_RECREATED);
    draw();
    compareOneSpray("lost_context");
    // Axmol remembers what it has bound, so the binding must end as it is now.
    GLint bound = 0;
    glGetIntegerv(GL_ARRAY_BUFFER_BINDING, &bound);
    for (GLuint name : used) {
        GLint size = 0;
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
        CHECK(size == 4, "buffer " << name << " was used after the context was lost");
    }
    glBindBuffer(GL_ARRAY_BUFFER, static_cast<GLuint>(bound));
}

// Its name puts it last, since other tests keep things of the first context. 4.0 itself cannot start again.
#if !QUADSPARK_COCOS_BACKEND
TEST(view_after_the_directors_end) {
    compareOneSpray("first_view");
    for (bool removesListeners : {true, false}) {
        if (removesListeners) Director::getInstance()->getEventDispatcher()->removeAllEventListeners();
        Host::close();
        Host::get().open();
        Director::getInstance()->runWithScene(Scene::create());
        Director::getInstance()->mainLoop();
        compareOneSpray("new_view");
    }
}
#endif

// A driver waits for the GPU unless a mapping is unsynchronised, and then it must avoid all that has been drawn from.
TEST(streaming_never_waits_or_overwrites) {
    if (!quadspark::detail::GlFunctions().hasMapping()) return;
    static const PFNGLMAPBUFFERRANGEPROC map = glMapBufferRange;
    static const PFNGLBUFFERDATAPROC allocate = glBufferData;
    static GLsizeiptr written, size;
    static int maps, orphans;
    glBufferData = [](GLenum target, GLsizeiptr bytes, const void* data, GLenum usage) {
        if (usage == GL_STREAM_DRAW) written = 0, size = bytes, ++orphans;
        allocate(target, bytes, data, usage);
    };
    glMapBufferRange = [](GLenum target, GLintptr start, GLsizeiptr bytes, GLbitfield access) {
        CHECK(access & GL_MAP_UNSYNCHRONIZED_BIT && !(access & GL_MAP_READ_BIT), access);
        CHECK(start >= written && start + bytes <= size, start << " after " << written);
        written = start + bytes, ++maps;
        return map(target, start, bytes, access);
    };
    const auto startAfresh = [] {
        Director::getInstance()->getEventDispatcher()->dispatchCustomEvent(EVENT_RENDERER_RECREATED);
    };
    startAfresh();
    Stock* node = spray(Maker{true}, 60000, Vec2(-5000, 0));
    GLsizeiptr largest = 0;
    for (int frame = 0; frame < 400; ++frame) {
        if (frame == 8) node->setTotalParticles(2000);
        node->update(0.1f), node->visit();
        Director::getInstance()->getRenderer()->render();
        largest = std::max(largest, size);
    }
    glMapBufferRange = map, glBufferData = allocate;
    startAfresh();
    CHECK(maps >= 399 && orphans > 2 && orphans < maps / 3, maps << " mappings and " << orphans << " orphans");
    CHECK(size < largest, "the buffer keeps the size of its busiest frame");
}
