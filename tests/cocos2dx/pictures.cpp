// Screenshots of one scene built from stock nodes and from accelerated ones.

#include <cstring>

#include "bend.hpp"
#include "camera.hpp"

namespace {

// Large, middling and tiny nodes.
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

struct GamesPreset : quadspark::Accelerated<ParticleFlower> {
    static GamesPreset* createWithTotalParticles(int total) { return createAs<GamesPreset>(total); }
};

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
    compare("clipping", DrawCalls::Same, [](Scene* scene, Maker maker) -> Script {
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

#if !QUADSPARK_COCOS_BACKEND
TEST(picture_with_the_engines_shader_replaced) {
    const std::string name = GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP;
    const RefPtr<GLProgram> usual = GLProgramCache::getInstance()->getGLProgram(name);
    std::string fragment = ccPositionTextureColor_noMVP_frag;
    fragment.insert(fragment.rfind("v_fragmentColor") + std::strlen("v_fragmentColor"), ".gbra");
    GLProgram* replacement = GLProgram::createWithByteArrays(ccPositionTextureColor_noMVP_vert, fragment.c_str());
    GLProgramCache::getInstance()->addGLProgram(replacement, name);
    compare("replaced_shader", DrawCalls::Same,
            [](Scene* scene, Maker maker) -> Script { return scene->addChild(sprays(maker)), nullptr; });
    GLProgramCache::getInstance()->addGLProgram(usual, name);
}
#endif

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

TEST(picture_of_instances) {
    const long instanced = compare("instances", DrawCalls::Same, [](Scene* scene, Maker maker) -> Script {
        Node* group = sprays(maker);
        group->setRotation(-10), group->setScale(0.9f);
        for (Node* node : group->getChildren()) {
            static_cast<Stock*>(node)->setTextureWithRect(sparkTexture(), Rect(4, 10, 14, 20));
        }
        scene->addChild(group);
        return nullptr;
    });
    CHECK((instanced > 0) == quadspark::detail::GlFunctions().hasInstancing(), instanced);
}

// Each row shares a draw call, though its second node needs a larger form than the others.
TEST(picture_of_mixed_neighbours) {
    compare("neighbours", DrawCalls::Same, [](Scene* scene, Maker maker) -> Script {
        std::vector<Stock*> odd;
        for (int index = 0; index < 18; ++index) {
            const int row = index / 3;
            const Vec2 position(80.0f + 95 * row, 130.0f + 110 * (index % 3));
            Stock* node = index == 13 && maker.accelerated ? spray(GamesPreset::createWithTotalParticles(150), position)
                                                           : spray(maker, 150, position);
            node->setTextureWithRect(sparkTexture(), Rect(2, 8, 16, 20));
            node->setBlendAdditive(row % 2);
            scene->addChild(node);
            if (index % 3 == 1) odd.push_back(node);
        }
        odd[0]->setScaleX(0.5f), odd[0]->setScaleY(1.5f);
        odd[1]->setScaleX(-1);
        odd[2]->setRotation3D(Vec3(40, 30, 0));
        odd[3]->setTextureWithRect(sparkTexture(), Rect(12, 0, 12, 18));
        odd[5]->setPositionZ(80);
        return nullptr;
    });
}

TEST(picture_of_lone_nodes_of_any_shape) {
    compare("lone", DrawCalls::Same, [](Scene* scene, Maker maker) -> Script {
        for (int index = 0; index < 4; ++index) {
            Stock* node = spray(maker, 200, Vec2(140.0f + 120 * index, 240));
            node->setTextureWithRect(sparkTexture(), Rect(2, 8, 16, 20));
            node->setBlendAdditive(index % 2);
            if (index == 0) node->setSkewX(30);
            if (index == 1) node->setScaleY(-1.5f);
            if (index == 2) node->setRotation3D(Vec3(50, 20, 10));
            if (index == 3) node->setScale(0);
            scene->addChild(node);
        }
        return nullptr;
    });
}

TEST(picture_of_tiny_nodes_after_sprites) {
    compare("tiny", DrawCalls::Same, [](Scene* scene, Maker maker) -> Script {
        for (int index = 0; index < 21; ++index) {
            const Vec2 position(110.0f + 70 * (index % 7), 140.0f + 100 * (index / 7));
            if (index < 3 || index == 5 || index == 17) scene->addChild(card(position, nullptr));
            scene->addChild(spray(maker, 20, position));
        }
        return nullptr;
    });
}

// What the game does between the update and the draw, and a node that is drawn only at the end.
TEST(picture_of_late_changes) {
    compare("late", DrawCalls::Same, [](Scene* scene, Maker maker) -> Script {
        Node* group = sprays(maker);
        scene->addChild(group);
        const auto node = [=](int index) { return static_cast<Stock*>(group->getChildren().at(index)); };
        auto frames = std::make_shared<int>(0);
        // Timers run after updates.
        scene->schedule(
            [=](float) {
                ++*frames;
                node(0)->setVisible(*frames > 55);
                node(1)->setPositionX(200.0f + 5 * *frames), node(1)->setGravity(Vec2(0, -10.0f * *frames));
                node(2)->setTextureWithRect(sparkTexture(), Rect(*frames % 2 * 12, 8, 14, 14));
            },
            "late");
        return nullptr;
    });
}

// The engine has no twin for these, so the renderer's way of drawing the same node stands for it.
TEST(picture_of_extras) {
    const quadspark::DrawThresholds usual = quadspark::drawThresholds();
    compare("extras", DrawCalls::Same, [=](Scene* scene, Maker maker) -> Script {
        quadspark::drawThresholds() = maker.accelerated ? usual : quadspark::DrawThresholds{SIZE_MAX, SIZE_MAX};
        scene->addChild(card(Vec2(40, 40), nullptr));
        std::vector<Stock*> nodes;
        for (int index = 0; index < 4; ++index) {
            nodes.push_back(spray(Maker{true}, 200, Vec2(140.0f + 120 * index, 240)));
            quadspark::Extras& node = *quadspark::extrasOf(nodes.back());
            qs_extras extras = qs_extras_default();
            if (index == 0) extras.atlas_columns = 3, extras.atlas_rows = 2;
            extras.face_velocity = index == 1, extras.world_space = index == 2;
            if (index == 3) extras.draw_order = QS_DRAW_ORDER_NEWEST_FIRST;
            CHECK(node.setExtras(extras), qs_last_error());
            if (index == 1) {
                qs_config config = qs_config_default();
                qs_system_config(node.getSystem(), &config);
                config.aspect_ratio = 0.4f;
                qs_system_set_config(node.getSystem(), &config);
            }
            nodes.back()->setBlendAdditive(index % 2);
            scene->addChild(nodes.back());
        }
        return [=](int frame) { nodes[2]->setScaleX(frame < 45 ? 0.4f : 1); };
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
        // Once on both sides, since Axmol calls rand() for it.
        Texture2D* spark = sparkTexture();
        Node* parent = maker.accelerated ? ParticleBatchNode::createWithTexture(spark, 10) : Node::create();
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
            // There and back, which smears live quads over others' dead ones.
            if (frame == 45) parent->reorderChild(nodes[3], 1), parent->reorderChild(nodes[3], 3);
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
            whole->setCameraMask(0);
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
