// Screenshots of one scene built from stock nodes and from accelerated ones.

#include <functional>

#include "check.hpp"
#if QUADSPARK_COCOS_BACKEND
#include "renderer/backend/Device.h"
#endif

using namespace cocos2d;

namespace {

constexpr int WIDTH = Host::WIDTH, HEIGHT = Host::HEIGHT;

struct Picture {
    std::vector<unsigned char> pixels;
    long drawCalls;
};

// Fills a scene, and returns what to do before each frame.
using Script = std::function<void(int frame)>;
using Build = std::function<Script(Scene*, Maker)>;

Picture shoot(const Build& build, Maker maker) {
    Director* director = Director::getInstance();
    Scene* scene = Scene::create();
    const Script script = build(scene, maker);
    // 4.0 leaves an error behind when it first compiles its shaders.
    glGetError();
    director->replaceScene(scene);
    director->mainLoop(0);
    std::srand(1);
    // The software renderer is slow, so only some frames are drawn.
    for (int frame = 0; frame < 60; ++frame) {
        if (script) script(frame);
        frame % 20 == 10 ? director->mainLoop(STEP) : director->getScheduler()->update(STEP);
    }
    Picture picture = {std::vector<unsigned char>(4 * WIDTH * HEIGHT), 0};
    EventListener* listener =
        director->getEventDispatcher()->addCustomEventListener(Director::EVENT_AFTER_DRAW, [&](EventCustom*) {
            glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
            picture.drawCalls = director->getRenderer()->getDrawnBatches();
        });
    director->mainLoop(STEP);
    director->getEventDispatcher()->removeEventListener(listener);
    CHECK(glGetError() == GL_NO_ERROR, "");
    director->replaceScene(Scene::create());
    director->mainLoop(0);
    return picture;
}

// Stock on the left.
void save(const std::string& name, const Picture& stock, const Picture& fast) {
    std::vector<unsigned char> rows;
    for (int y = HEIGHT - 1; y >= 0; --y) {
        for (const Picture* side : {&stock, &fast}) {
            rows.insert(rows.end(), side->pixels.begin() + 4 * WIDTH * y, side->pixels.begin() + 4 * WIDTH * (y + 1));
        }
    }
    Image image;
    image.initWithRawData(rows.data(), static_cast<ssize_t>(rows.size()), 2 * WIDTH, HEIGHT, 8);
    CHECK(image.saveToFile(options().pictures + "/" + name + ".png", true), options().pictures);
}

enum class DrawCalls { Same, Any };

void compare(const std::string& name, DrawCalls drawCalls, const Build& build) {
    context() = name;
    const Picture fast = shoot(build, Maker{true});
    const Picture stock = shoot(build, Maker{false});
    if (!options().pictures.empty()) save(name, stock, fast);
    int lit = 0, differing = 0, worst = 0;
    for (size_t pixel = 0; pixel < stock.pixels.size(); pixel += 4) {
        int brightest = 0, difference = 0;
        for (size_t byte = pixel; byte < pixel + 3; ++byte) {
            brightest = std::max<int>(brightest, stock.pixels[byte]);
            difference = std::max(difference, std::abs(stock.pixels[byte] - fast.pixels[byte]));
        }
        lit += brightest > 16;
        // Overlapping particles may each be a level off.
        differing += difference > 4;
        worst = std::max(worst, difference);
    }
    std::printf("%s: %d of %d lit pixels off by more than 4, worst %d; draw calls %ld and %ld\n", name.c_str(),
                differing, lit, worst, stock.drawCalls, fast.drawCalls);
    CHECK(lit > 2000 && differing <= lit / 1000, "the pictures differ");
    CHECK(drawCalls == DrawCalls::Any || stock.drawCalls == fast.drawCalls, "");
}

// Small, spinning, many-coloured particles that cover one another, so that a wrong order shows.
Stock* spray(Maker maker, int total, Vec2 position) {
    Stock* node = maker.preset<ParticleFlower>(total);
    node->setPosition(position);
    node->setBlendAdditive(false);
    node->setLife(0.7f), node->setLifeVar(0.2f), node->setEmissionRate(total / 0.7f);
    node->setSpeed(110), node->setSpeedVar(70);
    node->setStartSize(total > 1000 ? 7 : 22), node->setStartSizeVar(3), node->setEndSpin(200);
    node->setEndColor(Color4F(position.x / WIDTH, position.y / HEIGHT, 0.5f, 0.8f));
    return node;
}

// One node for each way of drawing: by itself, in a run, and tiny.
Node* sprays(Maker maker) {
    Node* group = Node::create();
    group->addChild(spray(maker, 3000, Vec2(220, 240)));
    group->addChild(spray(maker, 300, Vec2(330, 200)));
    group->addChild(spray(maker, 200, Vec2(400, 280)));
    group->addChild(spray(maker, 30, Vec2(300, 320)));
    return group;
}

Sprite* card(Vec2 position, Texture2D* texture) {
    Sprite* sprite = texture ? Sprite::createWithTexture(texture) : Sprite::create();
    if (!texture) sprite->setTextureRect(Rect(0, 0, 32, 32));
    sprite->setScale(2);
    sprite->setColor(Color3B(40, 90, 200));
    sprite->setPosition(position);
    return sprite;
}

// A vertex shader that bends the world.
void bend(Stock* node, bool accelerated) {
    const auto shader = [](const std::string& declaration, const std::string& projection) {
        return "attribute vec4 a_position; attribute vec2 a_texCoord; attribute vec4 a_color;" + declaration +
               "varying vec4 v_fragmentColor; varying vec2 v_texCoord;"
               "void main() { v_fragmentColor = a_color.gbra; v_texCoord = a_texCoord; gl_Position = " +
               projection + " * (a_position + vec4(0.0, 40.0 * sin(a_position.x / 30.0), 0.0, 0.0)); }";
    };
#if QUADSPARK_COCOS_BACKEND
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

// A stock node that draws part of another's quads.
struct Piece : Stock {
    static constexpr int QUADS = 10000;

    explicit Piece(const V3F_C4B_T2F_Quad* source) : _source(source) { initWithTotalParticles(QUADS); }
    void update(float) override {}
    void draw(Renderer* renderer, const Mat4& transform, uint32_t flags) override {
        std::copy_n(_source, _particleCount = QUADS, _quads);
        Stock::draw(renderer, transform, flags);
    }
    const V3F_C4B_T2F_Quad* _source;
};

}  // namespace

TEST(picture_of_moving_parents) {
    for (const Vec3& turn : {Vec3(0, 0, 20), Vec3(35, 20, 10)}) {
        compare(turn.x ? "parents_3d" : "parents", DrawCalls::Any, [&](Scene* scene, Maker maker) -> Script {
            Node* group = sprays(maker);
            group->getChildren().at(1)->setScale(1.5f, 0.7f);
            static_cast<Stock*>(group->getChildren().at(2))->setPositionType(Stock::PositionType::RELATIVE);
            scene->addChild(group);
            return [=](int frame) {
                group->setPosition(2.0f * frame - 260, frame - 30.0f);
                group->setScale(1 + frame / 200.0f);
                group->setRotation3D(turn * (frame / 60.0f));
                group->getChildren().at(2)->setPositionX(300.0f + 3 * frame);
            };
        });
    }
}

TEST(picture_of_clipping) {
    compare("clipping", DrawCalls::Any, [](Scene* scene, Maker maker) -> Script {
        DrawNode* stencil = DrawNode::create();
        stencil->drawTriangle(Vec2(150, 150), Vec2(470, 190), Vec2(290, 360), Color4F::WHITE);
        ClippingNode* clip = ClippingNode::create(stencil);
        clip->addChild(sprays(maker));
        scene->addChild(spray(maker, 200, Vec2(110, 370)));
        scene->addChild(clip);
        scene->addChild(spray(maker, 200, Vec2(530, 110)));
        return nullptr;
    });
}

TEST(picture_of_a_custom_shader) {
    compare("shader", DrawCalls::Any, [](Scene* scene, Maker maker) -> Script {
        Node* group = sprays(maker);
        bend(static_cast<Stock*>(group->getChildren().at(0)), maker.accelerated);
        bend(static_cast<Stock*>(group->getChildren().at(2)), maker.accelerated);
        group->setRotation(10);
        scene->addChild(group);
        return nullptr;
    });
}

TEST(picture_of_order_and_batching) {
    compare("batching", DrawCalls::Same, [](Scene* scene, Maker maker) -> Script {
        for (int index = 0; index < 24; ++index) {
            const Vec2 position(110.0f + 60 * (index % 8), 140.0f + 100 * (index / 8));
            // Among them are stock nodes, and sprites with the particles' material and with another.
            Stock* node = spray(index == 20 ? Maker{false} : maker, index % 5 == 4 ? 40 : 250, position);
            node->setGlobalZOrder(index == 3 || index == 13 ? 1.0f : index == 22 ? -1.0f : 0.0f);
            if (index == 16) node->setBlendAdditive(true);
            scene->addChild(node);
            if (index == 2 || index == 10) scene->addChild(card(position, node->getTexture()));
            if (index == 6 || index == 8) scene->addChild(card(position, nullptr));
        }
        return nullptr;
    });
    compare("global_z", DrawCalls::Any, [](Scene* scene, Maker maker) -> Script {
        scene->addChild(spray(maker, 3000, Vec2(260, 240)));
        scene->getChildren().back()->setGlobalZOrder(2);
        scene->addChild(card(Vec2(320, 240), nullptr));
        scene->addChild(spray(maker, 3000, Vec2(380, 240)));
        scene->getChildren().back()->setGlobalZOrder(-2);
        return nullptr;
    });
}

TEST(picture_of_cameras) {
    compare("cameras", DrawCalls::Any, [](Scene* scene, Maker maker) -> Script {
        Camera* camera = Camera::createPerspective(50, 4.0f / 3, 1, 2000);
        camera->setCameraFlag(CameraFlag::USER1);
        camera->setPosition3D(Vec3(0, -100, 500));
        camera->lookAt(Vec3(200, 100, 0));
        Node* group = sprays(maker);
        group->setPosition(-100, -100);
        group->setCameraMask(static_cast<unsigned short>(CameraFlag::USER1) |
                             static_cast<unsigned short>(CameraFlag::DEFAULT));
        scene->addChild(camera);
        scene->addChild(group);
        return nullptr;
    });
}

TEST(picture_of_a_render_texture) {
    compare("render_texture", DrawCalls::Any, [](Scene* scene, Maker maker) -> Script {
        Node* group = sprays(maker);
        RenderTexture* texture = RenderTexture::create(400, 360);
        texture->setPosition(430, 280);
        texture->setRotation(15);
        group->setPosition(-100, -80);
        scene->addChild(texture);
        scene->addChild(group);
        // Each node is visited twice for one render, with an update between.
        return [=](int frame) {
            if (frame != 50) return;
            texture->beginWithClear(0, 0, 0.05f, 1);
            group->visit(Director::getInstance()->getRenderer(), Mat4::IDENTITY, 0);
            texture->end();
        };
    });
}

TEST(picture_of_a_batch_node) {
    compare("batch_node", DrawCalls::Any, [](Scene* scene, Maker maker) -> Script {
        Node* parent = maker.accelerated ? ParticleBatchNode::createWithTexture(sparkTexture(), 10) : Node::create();
        parent->setRotation(5);
        scene->addChild(parent);
        std::vector<Stock*> nodes;
        for (int index = 0; index < 5; ++index) {
            nodes.push_back(spray(maker, 200, Vec2(100.0f + 100 * index, 200.0f + 90 * (index % 2))));
            nodes.back()->setPositionType(static_cast<Stock::PositionType>(index % 3));
            if (index == 1) nodes.back()->setTextureWithRect(sparkTexture(), Rect(8, 8, 8, 16));
            parent->addChild(nodes.back(), index, index);
        }
        nodes[4]->setAutoRemoveOnFinish(true);
        nodes[4]->setLife(0.2f);
        return [=](int frame) {
            nodes[0]->setPositionY(120.0f + 2 * frame);
            if (frame == 5) nodes[4]->stopSystem();
            if (frame == 15) nodes[1]->setTotalParticles(500);
            if (frame == 15 && !maker.accelerated) nodes[1]->setTextureWithRect(sparkTexture(), Rect(8, 8, 8, 16));
            if (frame == 20) nodes[2]->setTotalParticles(60);
            if (frame == 35) nodes[3]->stopSystem();
        };
    });
}

// The engine cannot draw so many in one node, so its twin is cut into pieces, given the same quads.
TEST(picture_of_100000_particles) {
    for (bool bent : {false, true}) {
        compare(bent ? "100000_shader" : "100000", DrawCalls::Any, [=](Scene* scene, Maker maker) -> Script {
            Stock* whole = spray(maker, 100000, Vec2(320, 240));
            whole->setStartSize(3), whole->setStartSizeVar(0), whole->setSpeed(250), whole->setSpeedVar(250);
            whole->setLife(5), whole->setEmissionRate(200000);
            if (bent) bend(whole, maker.accelerated);
            scene->addChild(whole);
            if (maker.accelerated) return nullptr;
            whole->setVisible(false);
            for (int first = 0; first < 100000; first += Piece::QUADS) {
                Stock* piece = new Piece(Inside::quads(whole) + first);
                piece->setTexture(whole->getTexture());
                piece->setBlendFunc(whole->getBlendFunc());
                piece->setPosition(whole->getPosition());
                if (bent) bend(piece, false);
                scene->addChild(piece);
                piece->release();
            }
            return nullptr;
        });
    }
}

#if !QUADSPARK_COCOS_BACKEND
// The adapter's buffers vanish, and their names go to someone else. In 4.0 the engine's backend restores them.
TEST(picture_after_a_lost_context) {
    std::vector<GLuint> taken;
    compare("lost_context", DrawCalls::Any, [&](Scene* scene, Maker maker) -> Script {
        scene->addChild(sprays(maker));
        return [&, maker](int frame) {
            static PFNGLBINDBUFFERPROC bind = glBindBuffer;
            static std::vector<GLuint> used;
            if (!maker.accelerated) return;
            if (frame == 30)
                glBindBuffer = [](GLenum target, GLuint name) { used.push_back(name), bind(target, name); };
            if (frame != 31) return;
            glBindBuffer = bind;
            for (GLuint name : used) {
                if (!name) continue;
                glBindBuffer(GL_ARRAY_BUFFER, name);
                glBufferData(GL_ARRAY_BUFFER, 4, "mine", GL_STATIC_DRAW);
                taken.push_back(name);
            }
            Director::getInstance()->getEventDispatcher()->dispatchCustomEvent(EVENT_RENDERER_RECREATED);
        };
    });
    CHECK(!taken.empty(), "the adapter used no buffer");
    for (GLuint name : taken) {
        GLint size = 0;
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
        CHECK(size == 4, "buffer " << name << " was used after the context was lost");
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}
#endif
