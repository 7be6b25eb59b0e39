// Owners for the objects of quadspark.h, in C++11. Nothing here throws or allocates.
//
// Each method is the C function of the same name, which quadspark.h documents. An object starts out empty; `create` or
// `load` fills it, and keeps what it held if that fails. On an empty object, a method that returns a status gives
// QS_STATUS_NULL_POINTER and any other gives a default. `get()` is the pointer for the C functions.

#ifndef QUADSPARK_HPP
#define QUADSPARK_HPP

#include <utility>

#include "quadspark.h"

namespace quadspark {
namespace detail {

template <class T, void (*Free)(T *)> class Owner {
public:
    Owner() noexcept = default;
    explicit Owner(T *owned) noexcept : pointer_(owned) {}
    Owner(Owner &&other) noexcept : pointer_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        own(other.release());
        return *this;
    }
    ~Owner() { Free(pointer_); }

    explicit operator bool() const noexcept { return pointer_ != nullptr; }
    T *get() noexcept { return pointer_; }
    const T *get() const noexcept { return pointer_; }
    // Leaves it to you to free the object.
    T *release() noexcept {
        T *released = pointer_;
        pointer_ = nullptr;
        return released;
    }

protected:
    template <class Make, class... Arguments> qs_status make(Make function, Arguments... arguments) noexcept {
        T *made = nullptr;
        const qs_status status = function(arguments..., &made);
        if (status == QS_STATUS_OK) own(made);
        return status;
    }

    template <class Value, class Get, class... Arguments>
    Value read(Value value, Get function, Arguments... arguments) const noexcept {
        function(pointer_, arguments..., &value);
        return value;
    }

private:
    void own(T *pointer) noexcept {
        Free(pointer_);
        pointer_ = pointer;
    }

    T *pointer_ = nullptr;
};

} // namespace detail

// Vertex memory that you own: `{pointer, bytes}`, an array, or a container with data() and size(). It is never resized.
struct Buffer {
    Buffer(void *start, size_t length) noexcept : data(start), bytes(length) {}
    template <class T, size_t N> Buffer(T (&array)[N]) noexcept : Buffer(array, sizeof array) {}
    template <class Container, class = decltype(std::declval<Container &>().size())>
    Buffer(Container &&items) noexcept : Buffer(items.data(), items.size() * sizeof *items.data()) {}

    void *data;
    size_t bytes;
};

// `modes` is the qs_blend_mode values that your renderer has, joined with |, or 0 for the usual four.
inline qs_status blend_nearest_mode(qs_blend blend, uint32_t modes, qs_blend_mode &nearest,
                                    bool *exact = nullptr) noexcept {
    return qs_blend_nearest_mode(blend, modes, &nearest, exact);
}

// A loaded effect file. It needs the Cargo feature `formats`.
class Effect : public detail::Owner<qs_effect, qs_effect_free> {
public:
    using Owner::Owner;

    qs_status load(const char *path) noexcept { return make(qs_effect_load, path); }
    qs_status load_bytes(const void *bytes, size_t length) noexcept {
        return make(qs_effect_load_bytes, bytes, length);
    }
    qs_status copy_layer(const Effect &effect, size_t layer) noexcept {
        return make(qs_effect_copy_layer, effect.get(), layer);
    }
    qs_status read_as_starling() noexcept { return qs_effect_read_as_starling(get()); }
    qs_status read_as_creator() noexcept { return qs_effect_read_as_creator(get()); }
    qs_status read_as_y_up() noexcept { return qs_effect_read_as_y_up(get()); }
    qs_status set_search_root(const char *path) noexcept { return qs_effect_set_search_root(get(), path); }
    qs_status supply_texture(const void *bytes, size_t length) noexcept {
        return qs_effect_supply_texture(get(), bytes, length);
    }

    // Empty, it gives settings that System::create refuses.
    qs_config config() const noexcept { return read(qs_config(), qs_effect_config); }
    qs_extras extras() const noexcept { return read(qs_extras(), qs_effect_extras); }
    qs_status spawn_points(const float *&xy, size_t &points) const noexcept {
        return qs_effect_spawn_points(get(), &xy, &points);
    }
    qs_blend blend() const noexcept { return read(qs_blend(), qs_effect_blend); }
    qs_format format() const noexcept { return read(QS_FORMAT_PLIST, qs_effect_format); }
    qs_status node_position(float (&xy)[2]) const noexcept { return qs_effect_node_position(get(), xy); }
    size_t layer_count() const noexcept { return read(size_t(0), qs_effect_layer_count); }
    size_t image_number(size_t layer) const noexcept { return read(layer, qs_effect_image_number, layer); }
    const char *name() const noexcept { return read("", qs_effect_name); }
    const char *texture_name() const noexcept { return read("", qs_effect_texture_name); }
    const char *texture_path() const noexcept { return read("", qs_effect_texture_path); }
    size_t warning_count() const noexcept { return read(size_t(0), qs_effect_warning_count); }
    const char *warning(size_t index) const noexcept { return read("", qs_effect_warning, index); }

    // These two fill in `image`, which need not be initialised.
    qs_status texture(qs_image &image) noexcept { return qs_effect_texture(get(), &(image = qs_image_default())); }
    qs_status pixels(qs_alpha alpha, qs_image &image) noexcept {
        return qs_effect_pixels(get(), alpha, &(image = qs_image_default()));
    }
};

// One running emitter.
class System : public detail::Owner<qs_system, qs_system_free> {
public:
    using Owner::Owner;

    qs_status create(const qs_config &settings) noexcept { return make(qs_system_new, &settings); }
    qs_status create(const Effect &effect) noexcept { return make(qs_system_from_effect, effect.get()); }
    qs_status create(qs_preset preset, qs_blend *blend = nullptr) noexcept {
        qs_config settings;
        const qs_status status = qs_config_preset(preset, &settings, blend);
        return status == QS_STATUS_OK ? create(settings) : status;
    }

    qs_config config() const noexcept { return read(qs_config(), qs_system_config); }
    qs_status set_config(const qs_config &settings) noexcept { return qs_system_set_config(get(), &settings); }
    qs_extras extras() const noexcept { return read(qs_extras(), qs_system_extras); }
    qs_status set_extras(const qs_extras &settings) noexcept { return qs_system_set_extras(get(), &settings); }
    qs_status set_spawn_points(const float *xy, size_t points) noexcept {
        return qs_system_set_spawn_points(get(), xy, points);
    }
    qs_layering layering() const noexcept { return read(qs_layering_default(), qs_system_layering); }
    qs_status set_layering(const qs_layering &to) noexcept { return qs_system_set_layering(get(), &to); }
    qs_sub_emitter sub_emitter() const noexcept { return read(qs_sub_emitter_default(), qs_system_sub_emitter); }
    qs_status set_sub_emitter(const qs_sub_emitter &to) noexcept { return qs_system_set_sub_emitter(get(), &to); }
    qs_turbulence turbulence() const noexcept { return read(qs_turbulence_default(), qs_system_turbulence); }
    qs_status set_turbulence(const qs_turbulence &to) noexcept { return qs_system_set_turbulence(get(), &to); }
    qs_wind wind() const noexcept { return read(qs_wind_default(), qs_system_wind); }
    qs_status set_wind(const qs_wind &to) noexcept { return qs_system_set_wind(get(), &to); }
    qs_status set_speed_stops(const qs_curve_stop *items, size_t length) noexcept {
        return qs_system_set_speed_stops(get(), items, length);
    }
    qs_collisions collisions() const noexcept { return read(qs_collisions_default(), qs_system_collisions); }
    qs_status set_collisions(const qs_collisions &to) noexcept { return qs_system_set_collisions(get(), &to); }
    qs_status set_colliders(const qs_collider *items, size_t length) noexcept {
        return qs_system_set_colliders(get(), items, length);
    }
    qs_sprite sprite() const noexcept { return read(qs_sprite_default(), qs_system_sprite); }
    qs_status set_sprite(const qs_sprite &to) noexcept { return qs_system_set_sprite(get(), &to); }
    qs_status set_width_stops(const qs_curve_stop *items, size_t length) noexcept {
        return qs_system_set_width_stops(get(), items, length);
    }
    qs_status set_height_stops(const qs_curve_stop *items, size_t length) noexcept {
        return qs_system_set_height_stops(get(), items, length);
    }
    qs_ribbon ribbon() const noexcept { return read(qs_ribbon_default(), qs_system_ribbon); }
    qs_status set_ribbon(const qs_ribbon &to) noexcept { return qs_system_set_ribbon(get(), &to); }
    qs_status set_ribbon_width_stops(const qs_curve_stop *items, size_t length) noexcept {
        return qs_system_set_ribbon_width_stops(get(), items, length);
    }
    qs_status set_ribbon_color_stops(const qs_color_stop *items, size_t length) noexcept {
        return qs_system_set_ribbon_color_stops(get(), items, length);
    }
    qs_status set_even_places(uint32_t places) noexcept { return qs_system_set_even_places(get(), places); }
    qs_status set_interpolation(bool is_on) noexcept { return qs_system_set_interpolation(get(), is_on); }
    qs_status set_world_colliders(const qs_collider *items, size_t length) noexcept {
        return qs_system_set_world_colliders(get(), items, length);
    }
    qs_status reserve(size_t particles) noexcept { return qs_system_reserve(get(), particles); }
    qs_status set_placement(const qs_placement &place) noexcept { return qs_system_set_placement(get(), &place); }
    qs_status teleport(const qs_placement &place) noexcept { return qs_system_teleport(get(), &place); }
    qs_status set_blend(qs_blend blend) noexcept { return qs_system_set_blend(get(), blend); }
    qs_status set_layout(const qs_vertex_layout &layout) noexcept { return qs_system_set_layout(get(), &layout); }
    qs_status use_instances() noexcept { return qs_system_use_instances(get()); }
    qs_status set_behavior(qs_behavior behavior) noexcept { return qs_system_set_behavior(get(), behavior); }
    qs_status set_seed(uint64_t seed) noexcept { return qs_system_set_seed(get(), seed); }
    qs_status set_isa(qs_isa isa) noexcept { return qs_system_set_isa(get(), isa); }

    qs_status plan(float dt, qs_plan &planned) const noexcept { return qs_system_plan(get(), dt, &planned); }
    qs_status update(float dt, Buffer buffer, size_t *live = nullptr) noexcept {
        return qs_system_update(get(), dt, buffer.data, buffer.bytes, live);
    }
    qs_status advance(float dt, size_t *live = nullptr) noexcept { return qs_system_advance(get(), dt, live); }
    qs_status write(Buffer buffer, size_t *live = nullptr) noexcept {
        return qs_system_write(get(), buffer.data, buffer.bytes, live);
    }
    qs_bounds bounds() noexcept { return read(qs_bounds(), qs_system_bounds); }

    qs_status stop() noexcept { return qs_system_stop(get()); }
    qs_status reset() noexcept { return qs_system_reset(get()); }
    qs_status restart() noexcept { return qs_system_restart(get()); }
    qs_status pause() noexcept { return qs_system_pause(get()); }
    qs_status resume() noexcept { return qs_system_resume(get()); }
    // Not `emit`, which Qt defines as a macro.
    qs_status emit_now(size_t particles, size_t *emitted = nullptr) noexcept {
        return qs_system_emit(get(), particles, emitted);
    }

    qs_status record_events(uint32_t kinds) noexcept { return qs_system_record_events(get(), kinds); }
    qs_status events(size_t first, qs_event *to, size_t room, size_t *in_all = nullptr) noexcept {
        return qs_system_events(get(), first, to, room, in_all);
    }
    size_t dropped_events() const noexcept { return qs_system_dropped_events(get()); }
    qs_status prepare_as_source(qs_trigger trigger) noexcept { return qs_system_prepare_as_source(get(), trigger); }
    qs_status emit_from(System &source, size_t *births = nullptr) noexcept {
        return qs_system_emit_from(get(), source.get(), births);
    }

    size_t count() const noexcept { return qs_system_count(get()); }
    size_t quad_count() const noexcept { return qs_system_quad_count(get()); }
    bool needs_quads() const noexcept { return qs_system_needs_quads(get()); }
    size_t capacity() const noexcept { return qs_system_capacity(get()); }
    size_t bytes_per_particle() const noexcept { return qs_system_bytes_per_particle(get()); }
    size_t absorbed(size_t attractor) const noexcept { return qs_system_absorbed(get(), attractor); }
    bool is_active() const noexcept { return qs_system_is_active(get()); }
    bool is_full() const noexcept { return qs_system_is_full(get()); }
    bool is_finished() const noexcept { return qs_system_is_finished(get()); }

    qs_status copy_from(const System &other) noexcept { return qs_system_copy(get(), other.get()); }
    qs_clock clock() const noexcept { return read(qs_clock(), qs_system_clock); }
    qs_status set_clock(const qs_clock &progress) noexcept { return qs_system_set_clock(get(), &progress); }
    qs_status export_particles(size_t first, qs_particle *to, size_t room, size_t *exported = nullptr) const noexcept {
        return qs_system_export(get(), first, to, room, exported);
    }
    qs_status import_particles(size_t first, const qs_particle *from, size_t particles) noexcept {
        return qs_system_import(get(), first, from, particles);
    }
    qs_status truncate(size_t particles) noexcept { return qs_system_truncate(get(), particles); }
};

// Updates many systems in one call.
class Batch : public detail::Owner<qs_batch, qs_batch_free> {
public:
    using Owner::Owner;

    qs_status create(size_t systems) noexcept { return make(qs_batch_new, systems); }
    qs_status update(float dt, const qs_batch_item *items, size_t count, size_t *live = nullptr) noexcept {
        return qs_batch_update(get(), dt, items, count, live);
    }
    qs_status update_packed(float dt, qs_system *const *systems, size_t count, Buffer buffer,
                            size_t *live = nullptr) noexcept {
        return qs_batch_update_packed(get(), dt, systems, count, buffer.data, buffer.bytes, live);
    }
};

// An effect that is ready for a world to play.
class Prefab : public detail::Owner<qs_prefab, qs_prefab_free> {
public:
    using Owner::Owner;

    qs_status create(const qs_prefab_layer *from, size_t count) noexcept { return make(qs_prefab_new, from, count); }
    qs_status create(const Effect &effect, const qs_layer_image *images = nullptr, size_t count = 0) noexcept {
        return make(qs_prefab_from_effect, effect.get(), images, count);
    }
    qs_status record_events(size_t layer, uint32_t kinds) noexcept {
        return qs_prefab_record_events(get(), layer, kinds);
    }
    size_t layers() const noexcept { return qs_prefab_layers(get()); }
    size_t capacity() const noexcept { return qs_prefab_capacity(get()); }
};

// Items that a world owns, for a range-based for.
template <class T> struct Items {
    const T *data;
    size_t size;

    const T *begin() const noexcept { return data; }
    const T *end() const noexcept { return data + size; }
};

// Plays whole effects into one buffer.
class World : public detail::Owner<qs_world, qs_world_free> {
public:
    using Owner::Owner;

    qs_status create(const qs_world_settings &size = qs_world_settings_default()) noexcept {
        return make(qs_world_new, &size);
    }
    qs_status set_layout(const qs_vertex_layout &layout) noexcept { return qs_world_set_layout(get(), &layout); }
    qs_status use_instances() noexcept { return qs_world_use_instances(get()); }
    qs_status set_seed(uint64_t seed) noexcept { return qs_world_set_seed(get(), seed); }
    qs_status set_isa(qs_isa isa) noexcept { return qs_world_set_isa(get(), isa); }
    qs_status set_colliders(const qs_collider *items, size_t length) noexcept {
        return qs_world_set_colliders(get(), items, length);
    }

    qs_status play(const Prefab &prefab, const qs_placement &place, qs_play_id *id = nullptr) noexcept {
        return qs_world_play(get(), prefab.get(), &place, id);
    }
    bool is_playing(qs_play_id id) const noexcept { return qs_world_is_playing(get(), id); }
    qs_status set_placement(qs_play_id id, const qs_placement &place) noexcept {
        return qs_world_set_placement(get(), id, &place);
    }
    qs_status teleport(qs_play_id id, const qs_placement &place) noexcept {
        return qs_world_teleport(get(), id, &place);
    }
    qs_status stop(qs_play_id id) noexcept { return qs_world_stop(get(), id); }
    qs_status remove(qs_play_id id) noexcept { return qs_world_remove(get(), id); }
    qs_status clear() noexcept { return qs_world_clear(get()); }

    qs_status update(float dt, Buffer buffer, size_t *written = nullptr) noexcept {
        return qs_world_update(get(), dt, buffer.data, buffer.bytes, written);
    }
    qs_status advance(float dt, size_t *live = nullptr) noexcept { return qs_world_advance(get(), dt, live); }
    Items<qs_draw_range> ranges() const noexcept { return list(qs_world_ranges); }
    Items<qs_event> events() const noexcept { return list(qs_world_events); }

    qs_dropped dropped() const noexcept { return read(qs_dropped(), qs_world_dropped); }
    size_t capacity() const noexcept { return qs_world_capacity(get()); }
    size_t bytes_per_particle() const noexcept { return qs_world_bytes_per_particle(get()); }
    size_t plays() const noexcept { return qs_world_plays(get()); }
    size_t count() const noexcept { return qs_world_count(get()); }

private:
    template <class T> Items<T> list(qs_status (*function)(const qs_world *, const T **, size_t *)) const noexcept {
        Items<T> items = {nullptr, 0};
        function(get(), &items.data, &items.size);
        return items;
    }
};

} // namespace quadspark

#endif // QUADSPARK_HPP
