// What an accelerated node does in place of the engine's code, whatever its class.
#ifndef QUADSPARK_COCOS2DX_DRIVER_HPP
#define QUADSPARK_COCOS2DX_DRIVER_HPP

#include <cmath>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <string>

#include "batch_node.hpp"
#include "draw_queue.hpp"
#include "effect_file.hpp"
#include "layers.hpp"
#include "lookahead.hpp"
#include "node_room.hpp"
#include "node_state.hpp"
#if QUADSPARK_AXMOL
#include "../axmol/step.hpp"
#endif

namespace quadspark {
namespace detail {

class Driver {
public:
    using Node = cocos2d::ParticleSystemQuad;

    // Only `mirror` may be called on one that is not accelerated.
    Driver(Node& node, bool accelerated)
        : _lookahead(node, *this), _drawing(node, QUADSPARK_MEMBER(node, _quadCommand)) {
        qs_mirror* mirror = nullptr;
        if (accelerated && succeeded(qs_mirror_new(&mirror))) DrawQueue::prepare();
        _mirror.reset(mirror);
    }

    ~Driver() { forgetDraws(); }

    qs_mirror* mirror() const { return _mirror.get(); }

    // The mirror, for a call that may give it extras.
    qs_mirror* extend() {
        followEngineLoad();
        _hasExtras = true;
        return mirror();
    }

    size_t layerCount() const { return _layers.count(); }

    qs_extras extras() const {
        qs_extras extras = qs_extras_default();
        qs_system_extras(qs_mirror_system(mirror()), &extras);
        return extras;
    }

    bool initWithFile(const std::string& name) {
        std::string& path = QUADSPARK_MEMBER(node(), _plistFile);
        path = cocos2d::FileUtils::getInstance()->fullPathForFilename(name);
        const std::shared_ptr<EffectFile> file = EffectFile::open(path);
        QUADSPARK_ASSERT(!file->values.empty(), "the effect file is missing or damaged");
        if (!load([&] { return file->initialize(node(), folderOf(name)); })) return false;
        loadEffect(*file, folderOf(name));
        return true;
    }

    // Runs the engine's initWithDictionary, for a caller that then loads the extras.
    template <class Initialize>
    bool load(Initialize initialize) {
        _isLoading = true;
        const bool worked = initialize();
        _isLoading = _awaitsEngineLoad = false;
        return worked;
    }

    // Replaces the extras by the dictionary's, and the further layers too if it lists any. Leaves them if those are
    // unusable.
    bool loadExtras(const cocos2d::ValueMap& dictionary) {
        if (dictionary.count(LAYERS_KEY)) return loadLayers(dictionary, nullptr, "", "a dictionary");
        ExtraKeys keys(dictionary);
        if (keys.entries.empty() && !_hasExtras) return true;
        float rate = NAN;
        const qs_status status = qs_mirror_load_extras(extend(), keys.entries.data(), keys.entries.size(), &rate);
        keys.logUnknown("a dictionary");
        return succeeded(status) && (loaded(rate), true);
    }

    // Follows the engine's loading of a dictionary. If our keys are unusable, the node plays as the engine's would.
    void loadEffect(const cocos2d::ValueMap& dictionary, const std::string& folder) {
        if (!_hasExtras && ExtraKeys(dictionary).entries.empty()) return;
        if (!loadLayers(dictionary, nullptr, folder, "a dictionary")) unload();
    }

    // The engine's initWithFile is not virtual. If it has run, as through a pointer to its class, loads the extras.
    void followEngineLoad() {
        if (!_awaitsEngineLoad) return;
        _awaitsEngineLoad = false;
        if (QUADSPARK_MEMBER(node(), _configName) == noDictionary()) return;
        const std::string& path = QUADSPARK_MEMBER(node(), _plistFile);
        const std::shared_ptr<EffectFile> file = path.empty() ? nullptr : EffectFile::open(path);
        const float rate = node().getEmissionRate(), usualRate = node().getTotalParticles() / node().getLife();
        // Otherwise it was initWithDictionary, whose keys are out of reach.
        const bool isThatFile = file && file->values["maxParticles"].asInt() == node().getTotalParticles();
        isThatFile ? loadEffect(*file, folderOf(path)) : unload();
        if (rate != usualRate && !std::isnan(usualRate)) node().setEmissionRate(rate);
    }

    void beginInit(bool isGamesClass) {
        forgetDraws();
        _isGamesClass = isGamesClass;
        _awaitsEngineLoad = false;
        // The engine is about to replace its arrays.
        QUADSPARK_MEMBER(node(), _particleCount) = 0;
    }

    // The rest of the engine's initWithTotalParticles after its arrays, but for what only a subclass could use.
    bool initQuads() {
        cocos2d::V3F_C4B_T2F_Quad*& quads = QUADSPARK_MEMBER(node(), _quads);
        std::free(quads);
        quads = static_cast<cocos2d::V3F_C4B_T2F_Quad*>(std::malloc(std::max(allocated(), 1) * sizeof *quads));
        if (!quads) return false;
        // It holds the texture rectangle. The others are never read before they are written.
        *quads = cocos2d::V3F_C4B_T2F_Quad();
        Material::useStockShader(node());
        _lacksBuffers = true;
        return true;
    }

    void endInit() {
#if QUADSPARK_AXMOL
        AxmolArrays::resizeLooks(node());
#endif
        resized(static_cast<size_t>(allocated()));
        _awaitsEngineLoad = !_isLoading && (_hasExtras || !QUADSPARK_MEMBER(node(), _plistFile).empty());
        // The engine sets this right after, if it is loading a dictionary.
        if (_awaitsEngineLoad) QUADSPARK_MEMBER(node(), _configName) = noDictionary();
    }

    // `stock` calls the engine's.
    template <class Stock>
    void setTotalParticles(int total, Stock stock) {
        followEngineLoad();
        const float rate = node().getEmissionRate();
        const bool keepsQuads = total <= allocated() && !batch();
        if (keepsQuads && !_isGamesClass) {
            stock();
        } else {
            forgetDraws();
            // The quads are the engine's only record of the texture rectangle.
            follow(qs_mirror_write);
            const size_t kept = keepsQuads ? static_cast<size_t>(node().getTotalParticles()) : 0;
            batch() ? setTotalParticlesInBatch(total) : stock();
            if (_lacksBuffers) Material::dropBuffers(node());
            resized(kept);
        }
#if QUADSPARK_AXMOL
        AxmolArrays::resizeLooks(node());
#endif
        makeRoom();
        // The engine has chosen the rate that keeps the node full, which would leave bursts no room.
        if (_hasOwnRate || (_hasExtras && extras().burst_count > 0)) node().setEmissionRate(rate);
    }

    template <class Stock>
    void setTexture(Stock stock) {
        // The engine gives the rectangle to this many quads.
        int& total = QUADSPARK_MEMBER(node(), _totalParticles);
        const int present = total;
        if (!_isGamesClass && !batch() && _written < 0) total = std::min(total, 1);
        stock();
        total = present;
        followEngineLoad();
    }

    template <class Stock>
    void setBatchNode(cocos2d::ParticleBatchNode* wanted, Stock stock) {
        if (wanted == batch()) return stock();
        forgetDraws();
        if (wanted && layerCount() > 1) warn("a ParticleBatchNode draws only the first layer of an effect");
        if (wanted) return stock(), follow(qs_mirror_write);
        // The engine would allocate quads for the present capacity, and later grow into more without allocating.
        int& total = QUADSPARK_MEMBER(node(), _totalParticles);
        const int present = total;
        total = allocated();
        stock();
        total = present;
        if (_lacksBuffers) Material::dropBuffers(node());
    }

    void update(float dt) {
        _lookahead.startUpdate();
        followEngineLoad();
#if QUADSPARK_AXMOL
        if (!QUADSPARK_MEMBER(node(), _visible)) return _lookahead.endUpdate(nullptr);
        // This may destroy the node.
        if (AxmolStep::runsBackwards(node(), dt) ? handOver() : _runsStock && AxmolStep::hasUnborn(node())) {
            return node().ParticleSystem::update(dt);
        }
        const AxmolStep step(node(), dt);
        const bool isHeld = step.isHeld();
        if (isHeld && (_runsStock || (isChanged() && handOver()))) return node().updateParticleQuads();
        _runsStock = false;
#else
        const bool isHeld = false;
#endif
        _isLent = false;
        const bool isStill = !batch() || _batchWatch.isStill(node());
        const bool emits = QUADSPARK_MEMBER(node(), _isActive) && QUADSPARK_MEMBER(node(), _emissionRate) != 0;
        const bool hasWork =
            emits || QUADSPARK_MEMBER(node(), _particleCount) || _hadParticles || _hasExtras || !isStill;
        bool emptied = false;
        _hadParticles = false;
        if (hasWork) {
            follow([&](qs_mirror* mirror, qs_mirror_node* state, const qs_mirror_memory* memory) {
                state->batch_is_still = isStill;
#if QUADSPARK_AXMOL
                return step.run(mirror, *state, *memory, _hasExtras, &emptied);
#else
                return qs_mirror_update(mirror, state, memory, dt, rand, &emptied);
#endif
            });
            noteWritten();
        }
        _lookahead.endUpdate(hasWork ? mirror() : nullptr);
        if (emptied && QUADSPARK_MEMBER(node(), _isAutoRemoveOnFinish)) {
            node().unscheduleUpdate();
            // This may destroy the node.
            if (node().getParent()) node().getParent()->removeChild(&node(), true);
            return;
        }
        if (!_isGamesClass) return;
        // The quads are written, but a subclass may have hooked these.
        _isUpdating = true;
        node().updateParticleQuads();
        _isUpdating = QUADSPARK_MEMBER(node(), _transformSystemDirty) = false;
        if (QUADSPARK_MEMBER(node(), _visible) && !batch() && !isHeld) node().postStep();
    }

    void updateQuads() {
#if QUADSPARK_AXMOL
        if (_runsStock || (isChanged() && handOver())) return writeAsStock();
#endif
        if (_isLent || !_isUpdating) follow(qs_mirror_write), noteWritten();
    }

    void lend() {
        if (!_isLent) follow(qs_mirror_lend);
        _isLent = true;
    }

    void draw(cocos2d::Renderer& renderer, const cocos2d::Mat4& transform, uint32_t flags) {
        _lookahead.draw();
        const bool isWritten = _isGamesClass || _written >= 0;
        int count = std::min(QUADSPARK_MEMBER(node(), _particleCount), allocated());
        if (_written >= 0) count = std::min(count, _written);
        qs_quad* quads = reinterpret_cast<qs_quad*>(QUADSPARK_MEMBER(node(), _quads));
        if (count <= 0 || !quads) return;
        if (_hasParts) {
            const size_t room = static_cast<size_t>(allocated());
            return _layers.draw(renderer, _drawing, mirror(), quads, room, isWritten, transform, flags);
        }
        if (!QUADSPARK_MEMBER(node(), _texture)) return;
        const qs_mirror_item item = {isWritten ? nullptr : mirror(), quads,
                                     static_cast<size_t>(isWritten ? count : allocated()), nullptr, false};
        DrawQueue::shared().add(renderer, _drawing, item, static_cast<size_t>(count), transform, flags);
    }

#if !QUADSPARK_AXMOL
    void followShader() { _drawing.material.followShader(node()); }
#endif

private:
    struct FreeMirror {
        void operator()(qs_mirror* mirror) const { qs_mirror_free(mirror); }
    };

    // No plist can hold this text.
    static const char* noDictionary() { return "\1"; }

    Node& node() const { return _drawing.node; }
    int allocated() const { return QUADSPARK_MEMBER(node(), _allocatedParticles); }
    cocos2d::ParticleBatchNode* batch() const { return QUADSPARK_MEMBER(node(), _batchNode); }
    void forgetDraws() const { DrawQueue::shared().forget(_drawing), _layers.forgetDraws(); }
    static std::string folderOf(const std::string& name) { return name.substr(0, name.rfind('/') + 1); }

    void loadEffect(EffectFile& file, const std::string& folder) {
        const char* source = file.isChecked ? nullptr : QUADSPARK_MEMBER(node(), _plistFile).c_str();
        if ((file.hasExtras || _hasExtras) && !loadLayers(file.values, &file, folder, source)) unload();
        file.isChecked = true;
    }

    void unload() {
        if (_hasExtras) loadLayers({}, nullptr, "", nullptr);
    }

    bool loadLayers(const cocos2d::ValueMap& values, EffectFile* file, const std::string& folder, const char* source) {
        float rate = NAN;
        return _layers.load(node(), extend(), values, file, folder, source, &rate) && (loaded(rate), true);
    }

    void loaded(float rate) {
        // The rate is the node's own. Without its extras, an effect of bursts alone would show nothing at this one.
        _hasOwnRate = !std::isnan(rate);
        if (_hasOwnRate) node().setEmissionRate(rate);
        makeRoom();
    }

    // For further layers and ribbons. Without the memory, they are cut short.
    void makeRoom() {
        size_t room = 0;
        const size_t total = static_cast<size_t>(std::max(QUADSPARK_MEMBER(node(), _totalParticles), 0));
        _hasParts = _hasExtras && qs_mirror_room(mirror(), total, &room);
        if (room <= static_cast<size_t>(allocated())) return;
        forgetDraws();
        NodeRoom::grow(node(), room, _isGamesClass);
    }

    // Shows the mirror this node, and takes back what the call changed.
    template <class Call>
    void follow(Call call) {
        if (_hasExtras) makeRoom();
        NodeState state(node(), _isGamesClass, _hasExtras);
        const NodeMemory memory(node(), _isGamesClass);
        succeeded(call(mirror(), &state, &memory));
        state.giveBack(node());
        _hadParticles = _hadParticles || state.count > 0;
        _counted = state.count;
    }

    void noteWritten() {
#if QUADSPARK_AXMOL
        _written = _isGamesClass || AxmolArrays::hasLooks(node()) ? _counted : -1;
#endif
    }

    void resized(size_t firstNewQuad) {
        const NodeMemory memory(node(), _isGamesClass);
        succeeded(qs_mirror_resize(mirror(), &memory, firstNewQuad));
        _drawing.reserve(static_cast<size_t>(allocated()));
        _isLent = _runsStock = false;
        _written = std::min(_written, 0);
    }

#if QUADSPARK_AXMOL
    // Whether a reset or addParticles has come since the last call, which only Axmol's code can show without a step.
    bool isChanged() const {
        const int count = QUADSPARK_MEMBER(node(), _particleCount);
        return !_isLent && count > 0 && (count != _counted || *QUADSPARK_MEMBER(node(), _particleData).timeToLive == 0);
    }

    // Gives the particles to Axmol's own code, unless they have extras.
    bool handOver() {
        if (_runsStock || qs_mirror_is_extended(mirror())) return _runsStock;
        if (batch()) {
            // By these the engine hides the quads of the dead, though not all of them.
            unsigned* places = QUADSPARK_MEMBER(node(), _particleData).atlasIndex;
            std::iota(places, places + node().getTotalParticles(), 0u);
        }
        follow(qs_mirror_hand_over);
        return _runsStock = _isLent = true;
    }

    void writeAsStock() {
        _written = std::max(QUADSPARK_MEMBER(node(), _particleCount), 0);
        _hadParticles = true, _batchWatch = BatchWatch();
        // Only the first has been given the texture rectangle.
        cocos2d::V3F_C4B_T2F_Quad* quads = QUADSPARK_MEMBER(node(), _quads);
        if (quads && !_isGamesClass && _written > 1) std::fill_n(quads + 1, _written - 1, *quads);
        node().ParticleSystemQuad::updateParticleQuads();
    }
#endif

    // The engine's own would write over the quads of the batch's other children.
    void setTotalParticlesInBatch(int total) {
        if (total > allocated()) {
            cocos2d::ParticleData grown;
            if (!grown.init(total)) return grown.release();
            std::swap(grown, QUADSPARK_MEMBER(node(), _particleData));
            grown.release();
            QUADSPARK_MEMBER(node(), _allocatedParticles) = total;
        }
        if (resizeInBatch(node(), total)) QUADSPARK_MEMBER(node(), _totalParticles) = total;
        QUADSPARK_MEMBER(node(), updateTexCoords)();
        node().setEmissionRate(node().getTotalParticles() / node().getLife());
        node().resetSystem();
    }

    std::unique_ptr<qs_mirror, FreeMirror> _mirror;
    Lookahead _lookahead;
    // Whether the node's class is the game's, which can see its quads and hook its update.
    bool _isGamesClass = true;
    // Whether the system may have extras, or anything else that the node does not know of.
    bool _hasExtras = false;
    // Whether it is drawn layer by layer, or has more quads than particles.
    bool _hasParts = false;
    // Whether the emission rate came with the extras, and so does not follow from the capacity.
    bool _hasOwnRate = false;
    bool _lacksBuffers = false;
    bool _isLoading = false;
    bool _awaitsEngineLoad = false;
    // Since the start of the last update. The engine can take them all away between updates.
    bool _hadParticles = false;
    bool _isLent = false;
    bool _isUpdating = false;
    // Whether Axmol's own code has the particles.
    bool _runsStock = false;
    // How many quads to draw as they are, since they have Axmol's looks or come from its code; or -1.
    int _written = -1;
    // The count when the last call to the mirror returned.
    int _counted = 0;
    NodeDrawing _drawing;
    Layers _layers;
    BatchWatch _batchWatch;
};

}  // namespace detail
}  // namespace quadspark

#endif
