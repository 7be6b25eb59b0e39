-- quadspark.h for LuaJIT's FFI. Generated from that header, which has the comments; do not edit.
--
--     require 'quadspark_cdef'
--     local qs = require('ffi').load('quadspark')
--     assert(qs.qs_abi_version() >= qs.QS_ABI_VERSION)
require('ffi').cdef [==[
static const uint32_t QS_MAX_PARTICLES = 16777216;
static const uint32_t QS_MAX_STOPS = 8;
static const uint32_t QS_MAX_BURSTS = 8;
static const uint32_t QS_MAX_ATTRACTORS = 4;
static const uint32_t QS_MAX_SPAWN_POINTS = 1048576;
static const uint32_t QS_MAX_COLLIDERS = 16;
static const uint32_t QS_MAX_WORLD_COLLIDERS = 256;
static const uint32_t QS_MAX_LAYERS = 32;
static const uint32_t QS_MAX_SUB_EMITTER_DEPTH = 4;
static const uint32_t QS_MAX_SEGMENTS = 16;
static const uint32_t QS_NO_COLLIDER = 4294967295;
static const uint32_t QS_ABI_VERSION = 2;
static const uint32_t QS_RECORD_BIRTHS = 1;
static const uint32_t QS_RECORD_HITS = 2;
static const uint32_t QS_RECORD_DEATHS = 4;
enum qs_status {
    QS_STATUS_OK,
    QS_STATUS_NULL_POINTER,
    QS_STATUS_INVALID_VALUE,
    QS_STATUS_BUFFER_TOO_SMALL,
    QS_STATUS_OUT_OF_MEMORY,
    QS_STATUS_IO,
    QS_STATUS_BAD_FILE,
    QS_STATUS_PANIC,
    QS_STATUS_WORLD_FULL,
};
typedef uint32_t qs_status;
enum qs_emitter_mode {
    QS_EMITTER_MODE_GRAVITY,
    QS_EMITTER_MODE_RADIUS,
};
typedef uint32_t qs_emitter_mode;
enum qs_position_type {
    QS_POSITION_TYPE_FREE,
    QS_POSITION_TYPE_RELATIVE,
    QS_POSITION_TYPE_GROUPED,
};
typedef uint32_t qs_position_type;
enum qs_shape {
    QS_SHAPE_NONE,
    QS_SHAPE_CIRCLE,
    QS_SHAPE_LINE,
    QS_SHAPE_RECTANGLE_OUTLINE,
    QS_SHAPE_POINTS,
};
typedef uint32_t qs_shape;
enum qs_atlas_mode {
    QS_ATLAS_MODE_OVER_LIFE,
    QS_ATLAS_MODE_LOOP,
    QS_ATLAS_MODE_LOOP_FROM_RANDOM,
    QS_ATLAS_MODE_RANDOM,
};
typedef uint32_t qs_atlas_mode;
enum qs_draw_order {
    QS_DRAW_ORDER_ENGINE,
    QS_DRAW_ORDER_OLDEST_FIRST,
    QS_DRAW_ORDER_NEWEST_FIRST,
};
typedef uint32_t qs_draw_order;
enum qs_format {
    QS_FORMAT_PLIST,
    QS_FORMAT_EGRET,
    QS_FORMAT_PEX,
    QS_FORMAT_STARLING_PEX,
    QS_FORMAT_DESIGNER_JSON,
    QS_FORMAT_CREATOR_PLIST,
    QS_FORMAT_Y_UP_JSON,
};
typedef uint32_t qs_format;
enum qs_texture_source {
    QS_TEXTURE_SOURCE_FILE,
    QS_TEXTURE_SOURCE_EMBEDDED,
    QS_TEXTURE_SOURCE_SUPPLIED,
};
typedef uint32_t qs_texture_source;
enum qs_trigger {
    QS_TRIGGER_NONE,
    QS_TRIGGER_BIRTH,
    QS_TRIGGER_TRAVEL,
    QS_TRIGGER_HIT,
    QS_TRIGGER_DEATH,
};
typedef uint32_t qs_trigger;
enum qs_response {
    QS_RESPONSE_BOUNCE,
    QS_RESPONSE_DIE,
};
typedef uint32_t qs_response;
enum qs_collider_shape {
    QS_COLLIDER_SHAPE_LINE,
    QS_COLLIDER_SHAPE_CIRCLE,
    QS_COLLIDER_SHAPE_BOX,
};
typedef uint32_t qs_collider_shape;
enum qs_collider_role {
    QS_COLLIDER_ROLE_SOLID,
    QS_COLLIDER_ROLE_CONTAINER,
    QS_COLLIDER_ROLE_KILL_INSIDE,
    QS_COLLIDER_ROLE_KILL_OUTSIDE,
};
typedef uint32_t qs_collider_role;
enum qs_image_rotation {
    QS_IMAGE_ROTATION_NONE,
    QS_IMAGE_ROTATION_CLOCKWISE,
    QS_IMAGE_ROTATION_ANTICLOCKWISE,
};
typedef uint32_t qs_image_rotation;
enum qs_ribbon_mode {
    QS_RIBBON_MODE_NONE,
    QS_RIBBON_MODE_BEHIND,
    QS_RIBBON_MODE_THROUGH,
};
typedef uint32_t qs_ribbon_mode;
enum qs_position_format {
    QS_POSITION_FORMAT_SKIP,
    QS_POSITION_FORMAT_XY,
    QS_POSITION_FORMAT_XYZ,
};
typedef uint32_t qs_position_format;
enum qs_color_format {
    QS_COLOR_FORMAT_SKIP,
    QS_COLOR_FORMAT_RGBA_BYTES,
    QS_COLOR_FORMAT_BGRA_BYTES,
    QS_COLOR_FORMAT_RGBA_FLOATS,
};
typedef uint32_t qs_color_format;
enum qs_uv_format {
    QS_UV_FORMAT_SKIP,
    QS_UV_FORMAT_FLOATS,
};
typedef uint32_t qs_uv_format;
enum qs_corner {
    QS_CORNER_TOP_LEFT,
    QS_CORNER_BOTTOM_LEFT,
    QS_CORNER_TOP_RIGHT,
    QS_CORNER_BOTTOM_RIGHT,
};
typedef uint32_t qs_corner;
enum qs_blend_mode {
    QS_BLEND_MODE_ALPHA = 1,
    QS_BLEND_MODE_ALPHA_PREMULTIPLIED = 2,
    QS_BLEND_MODE_ADD = 4,
    QS_BLEND_MODE_ADD_PREMULTIPLIED = 8,
    QS_BLEND_MODE_MODULATE = 16,
    QS_BLEND_MODE_MULTIPLY = 32,
    QS_BLEND_MODE_SCREEN = 64,
    QS_BLEND_MODE_REPLACE = 128,
};
typedef uint32_t qs_blend_mode;
enum qs_event_kind {
    QS_EVENT_KIND_BIRTH,
    QS_EVENT_KIND_HIT,
    QS_EVENT_KIND_DEATH,
};
typedef uint32_t qs_event_kind;
enum qs_alpha {
    QS_ALPHA_STRAIGHT,
    QS_ALPHA_PREMULTIPLIED,
    QS_ALPHA_AS_COCOS,
};
typedef uint32_t qs_alpha;
enum qs_behavior {
    QS_BEHAVIOR_STANDARD,
    QS_BEHAVIOR_ENGINE_EXACT,
};
typedef uint32_t qs_behavior;
enum qs_isa {
    QS_ISA_PORTABLE,
    QS_ISA_AVX2,
    QS_ISA_AVX512,
};
typedef uint32_t qs_isa;
enum qs_preset {
    QS_PRESET_FIRE,
    QS_PRESET_FIREWORKS,
    QS_PRESET_SUN,
    QS_PRESET_GALAXY,
    QS_PRESET_FLOWER,
    QS_PRESET_METEOR,
    QS_PRESET_SPIRAL,
    QS_PRESET_EXPLOSION,
    QS_PRESET_SMOKE,
    QS_PRESET_SNOW,
    QS_PRESET_RAIN,
};
typedef uint32_t qs_preset;
typedef struct qs_batch qs_batch;
typedef struct qs_effect qs_effect;
typedef struct qs_prefab qs_prefab;
typedef struct qs_system qs_system;
typedef struct qs_world qs_world;
typedef struct qs_config {
    uint32_t struct_size;
    uint32_t total_particles;
    float capacity_factor;
    qs_emitter_mode emitter_mode;
    qs_position_type position_type;
    float duration;
    float emission_rate;
    float life;
    float life_var;
    float angle;
    float angle_var;
    float start_size;
    float start_size_var;
    float end_size;
    float end_size_var;
    float start_spin;
    float start_spin_var;
    float end_spin;
    float end_spin_var;
    float speed;
    float speed_var;
    float radial_accel;
    float radial_accel_var;
    float tangential_accel;
    float tangential_accel_var;
    float start_radius;
    float start_radius_var;
    float end_radius;
    float end_radius_var;
    float rotate_per_second;
    float rotate_per_second_var;
    float gravity[2];
    float source_position[2];
    float pos_var[2];
    float start_color[4];
    float start_color_var[4];
    float end_color[4];
    float end_color_var[4];
    int32_t y_coord_flipped;
    bool rotation_is_dir;
    bool opacity_modify_rgb;
    uint8_t reserved[2];
    float aspect_ratio;
    float texture_rect[4];
} qs_config;
typedef struct qs_color_stop {
    float at;
    float color[4];
} qs_color_stop;
typedef struct qs_size_stop {
    float at;
    float scale;
} qs_size_stop;
typedef struct qs_burst {
    float time;
    uint32_t count;
} qs_burst;
typedef struct qs_attractor {
    float position[2];
    float strength;
    float range;
    float absorb_radius;
} qs_attractor;
typedef struct qs_extras {
    uint32_t struct_size;
    float prewarm;
    float time_scale;
    float fixed_step;
    uint32_t max_steps;
    qs_shape shape;
    float shape_radius;
    float shape_inner_radius;
    float shape_angle;
    float shape_arc;
    float shape_size[2];
    float inherit_velocity;
    float burst_period;
    float fade_in;
    float scale_in;
    float hue_var;
    float saturation_var;
    float value_var;
    uint32_t atlas_columns;
    uint32_t atlas_rows;
    uint32_t atlas_frames;
    qs_atlas_mode atlas_mode;
    float atlas_rate;
    float drag;
    float opacity;
    float tint[3];
    qs_draw_order draw_order;
    bool smooth_births;
    bool outward;
    bool face_velocity;
    bool world_space;
    bool attractors_in_world;
    uint8_t reserved[3];
    uint32_t color_stop_count;
    struct qs_color_stop color_stops[QS_MAX_STOPS];
    uint32_t size_stop_count;
    struct qs_size_stop size_stops[QS_MAX_STOPS];
    uint32_t burst_count;
    struct qs_burst bursts[QS_MAX_BURSTS];
    uint32_t attractor_count;
    struct qs_attractor attractors[QS_MAX_ATTRACTORS];
} qs_extras;
typedef struct qs_blend {
    uint32_t source;
    uint32_t destination;
} qs_blend;
typedef struct qs_image {
    uint32_t struct_size;
    qs_texture_source source;
    uint32_t width;
    uint32_t height;
    const uint8_t *bytes;
    size_t length;
    struct qs_blend blend;
    bool opacity_modify_rgb;
    bool premultiplied;
} qs_image;
typedef struct qs_layer_image {
    uint64_t id;
    struct qs_blend blend;
    bool opacity_modify_rgb;
} qs_layer_image;
typedef struct qs_layering {
    uint32_t struct_size;
    float offset[2];
    float delay;
} qs_layering;
typedef struct qs_sub_emitter {
    uint32_t struct_size;
    qs_trigger trigger;
    uint32_t source;
    uint32_t count;
    float rate;
    float chance;
    float inherit_velocity;
    float inherit_color;
} qs_sub_emitter;
typedef struct qs_turbulence {
    uint32_t struct_size;
    float strength;
    float size;
    float drift[2];
    uint32_t octaves;
} qs_turbulence;
typedef struct qs_wind {
    uint32_t struct_size;
    float velocity[2];
    float grip;
} qs_wind;
typedef struct qs_curve_stop {
    float at;
    float scale;
} qs_curve_stop;
typedef struct qs_collisions {
    uint32_t struct_size;
    qs_response response;
    float bounce;
    float friction;
    float rest_speed;
    bool with_world;
    uint8_t reserved[3];
} qs_collisions;
typedef struct qs_collider {
    qs_collider_shape shape;
    qs_collider_role role;
    float position[2];
    float end[2];
    float radius;
    float size[2];
    float angle;
} qs_collider;
typedef struct qs_sprite {
    uint32_t struct_size;
    float stretch;
    float pivot[2];
    float curve_repeats;
    qs_image_rotation image_rotation;
} qs_sprite;
typedef struct qs_ribbon {
    uint32_t struct_size;
    qs_ribbon_mode mode;
    float length;
    uint32_t segments;
} qs_ribbon;
typedef struct qs_vertex_layout {
    uint32_t struct_size;
    uint32_t stride;
    qs_position_format position_format;
    uint32_t position_offset;
    qs_color_format color_format;
    uint32_t color_offset;
    qs_uv_format uv_format;
    uint32_t uv_offset;
    qs_corner corners[4];
} qs_vertex_layout;
typedef struct qs_placement {
    uint32_t struct_size;
    float world[6];
    float position[2];
    bool y_down;
    uint8_t reserved[3];
    float output[6];
} qs_placement;
typedef struct qs_plan {
    size_t births;
    size_t bound;
    bool needs_seed;
} qs_plan;
typedef struct qs_bounds {
    float min[2];
    float max[2];
} qs_bounds;
typedef uint64_t qs_play_id;
typedef struct qs_event {
    qs_play_id effect;
    uint32_t layer;
    qs_event_kind kind;
    float position[2];
    float velocity[2];
    uint8_t color[4];
    uint32_t collider;
    bool in_world;
    uint8_t reserved[7];
} qs_event;
typedef struct qs_clock {
    uint32_t struct_size;
    bool active;
    bool paused;
    uint8_t reserved[2];
    float elapsed;
    float emit_counter;
    uint32_t random_state[2];
    float step_counter;
} qs_clock;
typedef struct qs_particle {
    float life;
    float lifetime;
    float origin[2];
    float color[4];
    float color_rate[4];
    float size;
    float size_rate;
    float spin;
    float spin_rate;
    float position[2];
    float velocity[2];
    float radial_accel;
    float tangential_accel;
    float angle;
    float angle_rate;
    float radius;
    float radius_rate;
} qs_particle;
typedef struct qs_batch_item {
    struct qs_system *system;
    void *buffer;
    size_t bytes;
} qs_batch_item;
typedef struct qs_prefab_layer {
    const struct qs_system *system;
    struct qs_blend blend;
    uint64_t image;
} qs_prefab_layer;
typedef struct qs_world_settings {
    uint32_t struct_size;
    uint32_t layers;
    uint32_t particles;
    uint32_t events;
} qs_world_settings;
typedef struct qs_draw_range {
    uint64_t image;
    struct qs_blend blend;
    size_t first;
    size_t count;
} qs_draw_range;
typedef struct qs_dropped {
    uint64_t plays;
    uint64_t events;
} qs_dropped;
typedef struct qs_vertex {
    float position[3];
    uint8_t color[4];
    float uv[2];
} qs_vertex;
typedef struct qs_quad {
    struct qs_vertex vertices[4];
} qs_quad;
typedef struct qs_instance {
    float center[2];
    float size;
    uint16_t rotation;
    uint16_t frame;
    uint8_t color[4];
} qs_instance;
const char *qs_last_error(void);
uint32_t qs_abi_version(void);
const char *qs_version(void);
qs_status qs_effect_load(const char *path, struct qs_effect **out);
qs_status qs_effect_load_bytes(const void *bytes, size_t length, struct qs_effect **out);
void qs_effect_free(struct qs_effect *effect);
qs_status qs_effect_read_as_starling(struct qs_effect *effect);
qs_status qs_effect_read_as_creator(struct qs_effect *effect);
qs_status qs_effect_read_as_y_up(struct qs_effect *effect);
qs_status qs_effect_set_search_root(struct qs_effect *effect, const char *path);
qs_status qs_effect_config(const struct qs_effect *effect, struct qs_config *out);
qs_status qs_effect_extras(const struct qs_effect *effect, struct qs_extras *out);
qs_status qs_effect_spawn_points(const struct qs_effect *effect, const float **points, size_t *count);
qs_status qs_system_from_effect(const struct qs_effect *effect, struct qs_system **out);
qs_status qs_effect_blend(const struct qs_effect *effect, struct qs_blend *out);
qs_status qs_effect_node_position(const struct qs_effect *effect, float *out);
qs_status qs_effect_format(const struct qs_effect *effect, qs_format *out);
qs_status qs_effect_texture_name(const struct qs_effect *effect, const char **out);
qs_status qs_effect_texture_path(const struct qs_effect *effect, const char **out);
qs_status qs_effect_warning_count(const struct qs_effect *effect, size_t *out);
qs_status qs_effect_warning(const struct qs_effect *effect, size_t index, const char **out);
struct qs_image qs_image_default(void);
qs_status qs_effect_supply_texture(struct qs_effect *effect, const void *bytes, size_t length);
qs_status qs_effect_texture(struct qs_effect *effect, struct qs_image *image);
qs_status qs_effect_pixels(struct qs_effect *effect, uint32_t alpha, struct qs_image *image);
qs_status qs_effect_layer_count(const struct qs_effect *effect, size_t *out);
qs_status qs_effect_copy_layer(const struct qs_effect *effect, size_t layer, struct qs_effect **out);
qs_status qs_effect_name(const struct qs_effect *effect, const char **out);
qs_status qs_effect_image_number(const struct qs_effect *effect, size_t layer, size_t *out);
qs_status qs_prefab_from_effect(const struct qs_effect *effect,
                                const struct qs_layer_image *images,
                                size_t count,
                                struct qs_prefab **out);
struct qs_config qs_config_default(void);
qs_status qs_config_preset(uint32_t preset, struct qs_config *config, struct qs_blend *blend);
qs_status qs_config_validate(const struct qs_config *config);
qs_status qs_system_new(const struct qs_config *config, struct qs_system **system);
void qs_system_free(struct qs_system *system);
qs_status qs_system_config(const struct qs_system *system, struct qs_config *config);
qs_status qs_system_set_config(struct qs_system *system, const struct qs_config *config);
qs_status qs_system_reserve(struct qs_system *system, size_t capacity);
qs_status qs_system_set_blend(struct qs_system *system, struct qs_blend blend);
qs_status qs_system_set_behavior(struct qs_system *system, uint32_t behavior);
qs_status qs_system_set_seed(struct qs_system *system, uint64_t seed);
qs_status qs_system_set_isa(struct qs_system *system, uint32_t isa);
struct qs_extras qs_extras_default(void);
qs_status qs_extras_validate(const struct qs_extras *extras);
qs_status qs_system_extras(const struct qs_system *system, struct qs_extras *extras);
qs_status qs_system_set_extras(struct qs_system *system, const struct qs_extras *extras);
qs_status qs_system_set_spawn_points(struct qs_system *system, const float *points, size_t count);
size_t qs_system_absorbed(const struct qs_system *system, size_t attractor);
struct qs_layering qs_layering_default(void);
qs_status qs_system_layering(const struct qs_system *system, struct qs_layering *layering);
qs_status qs_system_set_layering(struct qs_system *system, const struct qs_layering *layering);
struct qs_sub_emitter qs_sub_emitter_default(void);
qs_status qs_system_sub_emitter(const struct qs_system *system, struct qs_sub_emitter *sub_emitter);
qs_status qs_system_set_sub_emitter(struct qs_system *system, const struct qs_sub_emitter *sub_emitter);
struct qs_turbulence qs_turbulence_default(void);
qs_status qs_system_turbulence(const struct qs_system *system, struct qs_turbulence *turbulence);
qs_status qs_system_set_turbulence(struct qs_system *system, const struct qs_turbulence *turbulence);
struct qs_wind qs_wind_default(void);
qs_status qs_system_wind(const struct qs_system *system, struct qs_wind *wind);
qs_status qs_system_set_wind(struct qs_system *system, const struct qs_wind *wind);
qs_status qs_system_set_speed_stops(struct qs_system *system, const struct qs_curve_stop *stops, size_t count);
struct qs_collisions qs_collisions_default(void);
qs_status qs_system_collisions(const struct qs_system *system, struct qs_collisions *collisions);
qs_status qs_system_set_collisions(struct qs_system *system, const struct qs_collisions *collisions);
qs_status qs_system_set_colliders(struct qs_system *system, const struct qs_collider *colliders, size_t count);
struct qs_sprite qs_sprite_default(void);
qs_status qs_system_sprite(const struct qs_system *system, struct qs_sprite *sprite);
qs_status qs_system_set_sprite(struct qs_system *system, const struct qs_sprite *sprite);
qs_status qs_system_set_width_stops(struct qs_system *system, const struct qs_curve_stop *stops, size_t count);
qs_status qs_system_set_height_stops(struct qs_system *system, const struct qs_curve_stop *stops, size_t count);
struct qs_ribbon qs_ribbon_default(void);
qs_status qs_system_ribbon(const struct qs_system *system, struct qs_ribbon *ribbon);
qs_status qs_system_set_ribbon(struct qs_system *system, const struct qs_ribbon *ribbon);
qs_status qs_system_set_ribbon_width_stops(struct qs_system *system, const struct qs_curve_stop *stops, size_t count);
qs_status qs_system_set_ribbon_color_stops(struct qs_system *system, const struct qs_color_stop *stops, size_t count);
qs_status qs_system_set_even_places(struct qs_system *system, uint32_t places);
qs_status qs_system_set_interpolation(struct qs_system *system, bool is_on);
qs_status qs_system_set_world_colliders(struct qs_system *system, const struct qs_collider *colliders, size_t count);
size_t qs_system_quad_count(const struct qs_system *system);
bool qs_system_needs_quads(const struct qs_system *system);
struct qs_vertex_layout qs_vertex_layout_default(void);
struct qs_vertex_layout qs_vertex_layout_axmol(void);
struct qs_vertex_layout qs_vertex_layout_sdl(void);
struct qs_vertex_layout qs_vertex_layout_sdl3(void);
struct qs_vertex_layout qs_vertex_layout_love(void);
qs_status qs_system_set_layout(struct qs_system *system, const struct qs_vertex_layout *layout);
qs_status qs_system_use_instances(struct qs_system *system);
size_t qs_system_bytes_per_particle(const struct qs_system *system);
qs_status qs_fill_indices_16(const struct qs_vertex_layout *layout, uint16_t *indices, size_t particles);
qs_status qs_fill_indices_32(const struct qs_vertex_layout *layout, uint32_t *indices, size_t particles);
qs_status qs_blend_nearest_mode(struct qs_blend blend, uint32_t modes, qs_blend_mode *nearest, bool *exact);
struct qs_placement qs_placement_default(void);
struct qs_placement qs_placement_at(float x, float y);
qs_status qs_system_set_placement(struct qs_system *system, const struct qs_placement *placement);
qs_status qs_system_teleport(struct qs_system *system, const struct qs_placement *placement);
qs_status qs_system_plan(const struct qs_system *system, float dt, struct qs_plan *plan);
qs_status qs_system_update(struct qs_system *system, float dt, void *buffer, size_t bytes, size_t *count);
qs_status qs_system_advance(struct qs_system *system, float dt, size_t *count);
qs_status qs_system_write(struct qs_system *system, void *buffer, size_t bytes, size_t *count);
qs_status qs_system_bounds(struct qs_system *system, struct qs_bounds *bounds);
qs_status qs_system_stop(struct qs_system *system);
qs_status qs_system_reset(struct qs_system *system);
qs_status qs_system_restart(struct qs_system *system);
qs_status qs_system_pause(struct qs_system *system);
qs_status qs_system_resume(struct qs_system *system);
qs_status qs_system_emit(struct qs_system *system, size_t count, size_t *emitted);
size_t qs_system_count(const struct qs_system *system);
size_t qs_system_capacity(const struct qs_system *system);
bool qs_system_is_active(const struct qs_system *system);
bool qs_system_is_full(const struct qs_system *system);
bool qs_system_is_finished(const struct qs_system *system);
qs_status qs_system_record_events(struct qs_system *system, uint32_t kinds);
qs_status qs_system_events(struct qs_system *system, size_t first, struct qs_event *events, size_t room, size_t *count);
size_t qs_system_dropped_events(const struct qs_system *system);
qs_status qs_system_prepare_as_source(struct qs_system *system,
                                      uint32_t trigger);
qs_status qs_system_emit_from(struct qs_system *system, struct qs_system *source, size_t *births);
qs_status qs_system_copy(struct qs_system *to, const struct qs_system *from);
struct qs_clock qs_clock_default(void);
qs_status qs_system_clock(const struct qs_system *system, struct qs_clock *clock);
qs_status qs_system_set_clock(struct qs_system *system, const struct qs_clock *clock);
qs_status qs_system_export(const struct qs_system *system,
                           size_t first,
                           struct qs_particle *particles,
                           size_t room,
                           size_t *exported);
qs_status qs_system_import(struct qs_system *system, size_t first, const struct qs_particle *particles, size_t count);
qs_status qs_system_truncate(struct qs_system *system, size_t count);
qs_status qs_batch_new(size_t systems, struct qs_batch **batch);
void qs_batch_free(struct qs_batch *batch);
qs_status qs_batch_update(struct qs_batch *batch,
                          float dt,
                          const struct qs_batch_item *items,
                          size_t item_count,
                          size_t *count);
qs_status qs_batch_update_packed(struct qs_batch *batch,
                                 float dt,
                                 struct qs_system *const *systems,
                                 size_t system_count,
                                 void *buffer,
                                 size_t bytes,
                                 size_t *count);
qs_status qs_prefab_new(const struct qs_prefab_layer *layers, size_t count, struct qs_prefab **prefab);
void qs_prefab_free(struct qs_prefab *prefab);
qs_status qs_prefab_record_events(struct qs_prefab *prefab, size_t layer, uint32_t kinds);
size_t qs_prefab_layers(const struct qs_prefab *prefab);
size_t qs_prefab_capacity(const struct qs_prefab *prefab);
struct qs_world_settings qs_world_settings_default(void);
qs_status qs_world_new(const struct qs_world_settings *size, struct qs_world **world);
void qs_world_free(struct qs_world *world);
qs_status qs_world_set_layout(struct qs_world *world, const struct qs_vertex_layout *layout);
qs_status qs_world_use_instances(struct qs_world *world);
qs_status qs_world_set_seed(struct qs_world *world, uint64_t seed);
qs_status qs_world_set_isa(struct qs_world *world, uint32_t isa);
qs_status qs_world_set_colliders(struct qs_world *world,
                                 const struct qs_collider *colliders,
                                 size_t count);
qs_status qs_world_play(struct qs_world *world,
                        const struct qs_prefab *prefab,
                        const struct qs_placement *placement,
                        qs_play_id *id);
bool qs_world_is_playing(const struct qs_world *world, qs_play_id id);
qs_status qs_world_set_placement(struct qs_world *world, qs_play_id id, const struct qs_placement *placement);
qs_status qs_world_teleport(struct qs_world *world, qs_play_id id, const struct qs_placement *placement);
qs_status qs_world_stop(struct qs_world *world, qs_play_id id);
qs_status qs_world_remove(struct qs_world *world, qs_play_id id);
qs_status qs_world_clear(struct qs_world *world);
qs_status qs_world_update(struct qs_world *world,
                          float dt,
                          void *buffer,
                          size_t bytes,
                          size_t *count);
qs_status qs_world_advance(struct qs_world *world, float dt, size_t *count);
qs_status qs_world_ranges(const struct qs_world *world, const struct qs_draw_range **ranges, size_t *count);
qs_status qs_world_events(const struct qs_world *world,
                          const struct qs_event **events,
                          size_t *count);
qs_status qs_world_dropped(const struct qs_world *world, struct qs_dropped *dropped);
size_t qs_world_capacity(const struct qs_world *world);
size_t qs_world_bytes_per_particle(const struct qs_world *world);
size_t qs_world_plays(const struct qs_world *world);
size_t qs_world_count(const struct qs_world *world);
qs_status qs_threads_set_count(size_t count);
qs_status qs_threads_shut_down(void);
qs_status qs_threads_use_host(size_t count, void (*request)(void *user, size_t jobs), void *user);
void qs_threads_help(void);
]==]
