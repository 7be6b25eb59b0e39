// A system under test, and what must hold after every call on it.
#pragma once

#include <quadspark.hpp>
#include <vector>

#include "values.hpp"

static uint64_t accepted_calls, refused_calls, particles_written, output_hash;

static bool accepted(qs_status status) {
    CHECK(status != QS_STATUS_PANIC && status <= QS_STATUS_WORLD_FULL);
    CHECK(status == QS_STATUS_OK || *qs_last_error());
    ++(status == QS_STATUS_OK ? accepted_calls : refused_calls);
    return status == QS_STATUS_OK;
}

// A buffer at an odd address, with marked bytes around it. Under a sanitizer it ends where its allocation does.
class Fenced {
public:
    explicit Fenced(size_t length) : bytes(length), front_(below(4) * 5), block_(front_ + length + FENCE, MARK) {}
    Fenced(Fenced &&) = default;
    ~Fenced() { CHECK(block_.empty() || (marked(0, front_) && marked(front_ + bytes, block_.size()))); }

    unsigned char *data() { return block_.data() + front_; }
    bool untouched() const { return marked(0, block_.size()); }

    const size_t bytes;

private:
#ifdef EXACT_BUFFERS
    enum { FENCE = 0 };
#else
    enum { FENCE = 256 };
#endif
    enum { MARK = 0xA5 };

    bool marked(size_t from, size_t to) const {
        return std::all_of(block_.data() + from, block_.data() + to, [](unsigned char byte) { return byte == MARK; });
    }

    size_t front_;
    std::vector<unsigned char> block_;
};

template <class T> static bool same_bytes(const T &left, const T &right) {
    return !std::memcmp(&left, &right, sizeof left);
}

static void check_floats(const void *floats, int count) {
    for (int i = 0; i < count; i++) {
        float value;
        std::memcpy(&value, static_cast<const char *>(floats) + 4 * i, 4);
        CHECK(std::isfinite(value));
    }
}

static void hash_output(const unsigned char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) output_hash = output_hash * 31 + bytes[i];
}

static void check_events(const qs_event &own, const qs_event &twins) {
    CHECK(same_bytes(own, twins));
    check_floats(own.position, 2);
    check_floats(own.velocity, 2);
}

// The twin gets only the calls that the system accepted, on the portable instruction set and never in a batch. So a
// refused call that changed anything, even a hidden seed, sets the two apart.
struct Subject {
    quadspark::System system, twin;
    qs_vertex_layout layout;
    bool instances;

    bool create(const qs_config *config) {
        qs_system *made = nullptr;
        if (!accepted(qs_system_new(config, or_null(&made)))) return CHECK(!made), false;
        system = quadspark::System(made);
        OK(twin.create(*config));
        OK(twin.set_isa(QS_ISA_PORTABLE));
        const uint64_t seed = below(UINT32_MAX);
        OK(system.set_seed(seed));
        OK(twin.set_seed(seed));
        layout = qs_vertex_layout_default();
        instances = false;
        return true;
    }

    template <class Function, class... Arguments> bool call(Function function, Arguments... arguments) {
        if (!accepted(function(or_null(system.get()), arguments...))) return false;
        OK(function(twin.get(), arguments...));
        return true;
    }

    void check_like_twin() {
        CHECK(system.count() == twin.count() && system.capacity() == twin.capacity());
        CHECK(system.count() <= system.capacity() && system.bytes_per_particle() == twin.bytes_per_particle());
        CHECK(system.is_full() == twin.is_full() && system.is_finished() == twin.is_finished());
        CHECK(same_bytes(system.clock(), twin.clock()) && same_bytes(system.config(), twin.config()));
        CHECK(same_bytes(system.extras(), twin.extras()));
        qs_event events[2][3];
        size_t counts[2];
        OK(system.events(1, events[0], 3, &counts[0]));
        OK(twin.events(1, events[1], 3, &counts[1]));
        CHECK(counts[0] == counts[1] && system.dropped_events() == twin.dropped_events());
        for (size_t i = 1; i < std::min<size_t>(counts[0], 4); i++) check_events(events[0][i - 1], events[1][i - 1]);
        for (size_t attractor : {size_t(0), size_t(1), SIZE_MAX}) {
            CHECK(system.absorbed(attractor) == twin.absorbed(attractor));
        }
    }

    // Steps the twin as the system was stepped, or only writes it if `dt` is null, and compares what the system wrote.
    void check_written(const unsigned char *written, const float *dt) {
        const size_t each = twin.bytes_per_particle(), count = system.quad_count();
        qs_plan plan = {0, twin.quad_count(), false};
        if (dt) OK(twin.plan(*dt, plan));
        Fenced expected(plan.bound * each);
        const quadspark::Buffer buffer(expected.data(), expected.bytes);
        OK(dt ? twin.update(*dt, buffer) : twin.write(buffer));
        CHECK(count == twin.quad_count() && (count == 0 || !std::memcmp(written, expected.data(), count * each)));
        for (size_t particle = 0; particle < count; particle++) check_finite(written + particle * each);
        hash_output(written, count * each);
        particles_written += count;
    }

private:
    void check_finite(const unsigned char *vertex) const {
        if (instances) return check_floats(vertex, 3);
        for (int corner = 0; corner < 4; corner++, vertex += layout.stride) {
            check_floats(vertex + layout.position_offset, layout.position_format ? 1 + int(layout.position_format) : 0);
            check_floats(vertex + layout.color_offset, layout.color_format == QS_COLOR_FORMAT_RGBA_FLOATS ? 4 : 0);
            check_floats(vertex + layout.uv_offset, layout.uv_format ? 2 : 0);
        }
    }
};
