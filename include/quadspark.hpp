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

    size_t count() const noexcept { return qs_system_count(get()); }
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

} // namespace quadspark

#endif // QUADSPARK_HPP
