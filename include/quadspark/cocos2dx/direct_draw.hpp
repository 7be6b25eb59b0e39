// Draws particles' triangle commands in the renderer's order, but without its pass over every vertex.
//
// A large command's quads go to the GPU as they are. Small ones are copied into a shared page by a faster pass, where
// a run of them with one material takes one draw call, as it would in the renderer.
#ifndef QUADSPARK_COCOS2DX_DIRECT_DRAW_HPP
#define QUADSPARK_COCOS2DX_DIRECT_DRAW_HPP

#include <algorithm>
#include <memory>
#include <vector>

#include "engine.hpp"
#if QUADSPARK_COCOS_BACKEND
#include "gpu_v4.hpp"
#else
#include "gpu_v3.hpp"
#endif

namespace quadspark {

// Live counts that choose how a node is drawn.
struct DrawThresholds {
    // From here on a node takes a draw call of its own, to save copying its quads.
    size_t large;
    // Below this a node that follows sprites stays in the renderer's buffer, to save splitting that upload in two.
    size_t tiny;
};

inline DrawThresholds& drawThresholds() {
    static DrawThresholds thresholds = {2048, 128};
    return thresholds;
}

namespace detail {

// Objects that keep their address and their buffers from frame to frame.
template <class Item>
class Pool {
public:
    Item& take() {
        if (_taken == _items.size()) _items.emplace_back(new Item());
        return *_items[_taken++];
    }
    void takeBackAll() { _taken = 0; }
    size_t taken() const { return _taken; }
    const std::vector<std::unique_ptr<Item>>& items() const { return _items; }

private:
    std::vector<std::unique_ptr<Item>> _items;
    size_t _taken = 0;
};

class DirectDraw {
public:
    // Lasts until the director is reset.
    static DirectDraw& shared() {
        if (!instance()) instance() = new DirectDraw();
        return *instance();
    }

    // Stands in for Renderer::addCommand, for quads with the engine's shader.
    void add(cocos2d::Renderer& renderer, cocos2d::TrianglesCommand& command, uint32_t flags) {
        recycleIfRendered(renderer);
        const size_t count = quadCount(command);
        const QueuePlace place = QueuePlace::next(renderer, command);
        if (count >= drawThresholds().large) {
            return startRun(renderer, place, takePage(), command, flags, true);
        }
        const cocos2d::RenderCommand* previous = place.command(renderer, -1);
        const bool isTiny = count < drawThresholds().tiny;
        if (!place.keepsOrder() || batchesWith(previous, command) || (isTiny && asTriangles(previous))) {
            return renderer.addCommand(&command);
        }
        if (!_openPage || _openPage->quads + count > PAGE_QUADS) _openPage = &takePage();
        Run* last = _runs.taken() ? _runs.items()[_runs.taken() - 1].get() : nullptr;
        if (last && previous == &last->callback && last->page == _openPage && batchesWith(&last->material(), command)) {
            last->append(command);
        } else {
            startRun(renderer, place, *_openPage, command, flags, false);
        }
    }

private:
    struct Entry {
        cocos2d::TrianglesCommand* command;
        // A node that is visited again before the render sets its command up anew, perhaps with another count.
        size_t quads;
    };

    // Commands whose quads share one upload.
    struct Page {
        std::vector<Entry> commands;
        size_t quads = 0;
        bool isUploaded = false;
        VertexBuffer buffer;
    };

    // Commands, adjacent in a page, that share one draw call.
    struct Run {
        CallbackCommand callback;
        cocos2d::Renderer* renderer;
        QueuePlace place;
        cocos2d::Mat4 projection;
        Page* page;
        size_t firstCommand, endCommand, firstQuad, endQuad;
        bool isLarge;

        cocos2d::TrianglesCommand& material() const { return *page->commands[endCommand - 1].command; }

        void append(cocos2d::TrianglesCommand& command) {
            page->commands.push_back({&command, quadCount(command)});
            endCommand = page->commands.size();
            endQuad = page->quads += quadCount(command);
        }
    };

    static DirectDraw*& instance() {
        static DirectDraw* current = nullptr;
        return current;
    }

    DirectDraw() : _staging(new qs_quad[PAGE_QUADS]) {
        cocos2d::EventDispatcher* events = cocos2d::Director::getInstance()->getEventDispatcher();
        _contextLost = events->addCustomEventListener(EVENT_RENDERER_RECREATED, [this](cocos2d::EventCustom*) {
            _indices.forget();
            for (const auto& page : _pages.items()) page->buffer.forget();
        });
        _reset = events->addCustomEventListener(cocos2d::Director::EVENT_RESET, [this, events](cocos2d::EventCustom*) {
            events->removeEventListener(_contextLost);
            events->removeEventListener(_reset);
            cocos2d::Director::getInstance()->getRenderer()->clean();
            instance() = nullptr;
            delete this;
        });
    }

    static size_t quadCount(const cocos2d::TrianglesCommand& command) {
        return static_cast<size_t>(command.getVertexCount()) / 4;
    }

    static const qs_quad* quadsOf(const cocos2d::TrianglesCommand& command) {
        return reinterpret_cast<const qs_quad*>(command.getVertices());
    }

    static const cocos2d::TrianglesCommand* asTriangles(const cocos2d::RenderCommand* command) {
        const bool matches = command && command->getType() == cocos2d::RenderCommand::Type::TRIANGLES_COMMAND;
        return matches ? static_cast<const cocos2d::TrianglesCommand*>(command) : nullptr;
    }

    // Whether the renderer would draw both in one call.
    static bool batchesWith(const cocos2d::RenderCommand* neighbour, const cocos2d::TrianglesCommand& command) {
        const cocos2d::TrianglesCommand* triangles = asTriangles(neighbour);
        return triangles && triangles->getMaterialID() == command.getMaterialID() && !triangles->isSkipBatching() &&
               !command.isSkipBatching();
    }

    // The renderer empties all its queues at once, so the first run speaks for the rest.
    void recycleIfRendered(cocos2d::Renderer& renderer) {
        if (!_runs.taken()) return;
        const Run& first = *_runs.items().front();
        if (first.place.command(renderer, 0) == &first.callback) return;
        _runs.takeBackAll();
        _openPage = nullptr;
        const unsigned int frame = cocos2d::Director::getInstance()->getTotalFrames();
        if (BUFFERS_REFILL_FREELY || frame != _frame) _pages.takeBackAll();
        _frame = frame;
    }

    Page& takePage() {
        Page& page = _pages.take();
        page.commands.clear();
        page.quads = 0;
        page.isUploaded = false;
        return page;
    }

    void startRun(cocos2d::Renderer& renderer, const QueuePlace& place, Page& page, cocos2d::TrianglesCommand& command,
                  uint32_t flags, bool isLarge) {
        Run* run = &_runs.take();
        if (!run->callback.func) run->callback.func = [this, run] { execute(*run); };
        run->renderer = &renderer;
        run->place = place;
        run->page = &page;
        run->firstCommand = page.commands.size();
        run->firstQuad = page.quads;
        run->isLarge = isLarge;
        run->append(command);
        // Only a page's first run can turn out to be alone in it.
        if (run->firstCommand == 0) run->projection = projection();
        run->callback.init(command.getGlobalOrder(), command.getModelView(), flags);
        renderer.addCommand(&run->callback);
    }

    void execute(const Run& run) {
        Page& page = *run.page;
        if (!run.isLarge && batchesWith(run.place.command(*run.renderer, 1), run.material())) {
            // What was queued next can share its draw call only in the renderer's buffer.
            for (size_t index = run.firstCommand; index < run.endCommand; ++index) {
                RendererAccess::process(*run.renderer, *page.commands[index].command);
            }
            return;
        }
        const bool inNodeSpace = page.commands.size() == 1 && page.quads == quadCount(run.material());
        if (!page.isUploaded) page.buffer.upload(inNodeSpace ? quadsOf(run.material()) : pack(page), page.quads);
        page.isUploaded = true;
        page.buffer.draw(*run.renderer, _indices, run.material(), inNodeSpace, run.projection, run.firstQuad,
                         run.endQuad - run.firstQuad);
    }

    const qs_quad* pack(const Page& page) {
        qs_quad* end = _staging.get();
        for (const Entry& entry : page.commands) {
            const size_t live = std::min(entry.quads, quadCount(*entry.command));
            qs_mirror_transform(quadsOf(*entry.command), live, entry.command->getModelView().m, end);
            end = std::fill_n(end + live, entry.quads - live, qs_quad());
        }
        return _staging.get();
    }

    Pool<Page> _pages;
    Pool<Run> _runs;
    // The page that small commands are being added to.
    Page* _openPage = nullptr;
    unsigned int _frame = 0;
    std::unique_ptr<qs_quad[]> _staging;
    IndexBuffer _indices;
    cocos2d::EventListener* _contextLost;
    cocos2d::EventListener* _reset;
};

}  // namespace detail
}  // namespace quadspark

#endif
