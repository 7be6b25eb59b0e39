// The calls around an effect file. The readers have fuzz targets of their own.
#pragma once

#include <string>

#include "subject.hpp"

static void load_effect() {
    static const std::string plist = "<plist><dict><key>maxParticles</key><integer>9</integer><key>particleLifespan"
                                     "</key><real>1</real><key>speed</key><string>fast</string></dict></plist>";
    const std::vector<char> file(plist.begin(), plist.begin() + long(std::min(any_length(plist.size()), plist.size())));
    qs_effect *loaded = nullptr;
    const char *const path = any_of<const char *>({nullptr, "", ".", "\xff", "examples/effects/fire.plist",
                                                   "examples/effects/showcase/rain.plist"});
    const char *const bytes = or_null(file.data());
    qs_effect **const out = or_null(&loaded);
    accepted(one_in(3) ? qs_effect_load(path, out) : qs_effect_load_bytes(bytes, file.size(), out));
    quadspark::Effect effect(loaded);

    qs_config config;
    qs_blend blend;
    qs_format format;
    qs_image image = qs_image_default();
    float position[2];
    const char *text = "";
    size_t count;
    accepted(qs_effect_read_as_starling(loaded));
    accepted(qs_effect_read_as_y_up(loaded));
    if (one_in(3)) accepted(qs_effect_read_as_creator(loaded));
    if (one_in(3)) accepted(qs_effect_set_search_root(loaded, path));
    accepted(qs_effect_texture_path(loaded, or_null(&text)));
    if (accepted(qs_effect_config(loaded, or_null(&config)))) OK(qs_config_validate(&config));
    qs_extras extras;
    const float *points;
    qs_system *system = nullptr;
    if (accepted(qs_effect_extras(loaded, or_null(&extras)))) OK(qs_extras_validate(&extras));
    accepted(qs_effect_spawn_points(loaded, or_null(&points), &count));
    CHECK(accepted(qs_system_from_effect(loaded, or_null(&system))) == (system != nullptr));
    qs_system_free(system);
    const size_t layer = any_of<size_t>({0, 1, 5, 6, SIZE_MAX});
    qs_effect *copy = nullptr;
    CHECK(accepted(qs_effect_copy_layer(loaded, layer, or_null(&copy))) == (copy != nullptr));
    CHECK(quadspark::Effect(copy).layer_count() == (copy ? 1u : 0u));
    if (accepted(qs_effect_image_number(loaded, layer, or_null(&count)))) CHECK(count <= layer);
    accepted(qs_effect_layer_count(loaded, or_null(&count)));
    accepted(qs_effect_name(loaded, or_null(&text)));
    const std::vector<qs_layer_image> images(any_of<size_t>({0, 1, 6}), qs_layer_image{7, {1, 771}, true});
    qs_prefab *prefab = nullptr;
    CHECK(accepted(qs_prefab_from_effect(loaded, or_null(images.data()), images.size(), or_null(&prefab))) == !!prefab);
    qs_prefab_free(prefab);
    accepted(qs_effect_blend(loaded, or_null(&blend)));
    accepted(qs_effect_format(loaded, or_null(&format)));
    accepted(qs_effect_node_position(loaded, or_null(position)));
    accepted(qs_effect_texture_name(loaded, or_null(&text)));
    accepted(qs_effect_warning_count(loaded, or_null(&count)));
    if (accepted(qs_effect_warning(loaded, any_of<size_t>({0, 1, SIZE_MAX}), &text))) CHECK(std::strlen(text) > 0);
    if (one_in(3)) accepted(qs_effect_supply_texture(loaded, bytes, file.size()));
    accepted(qs_effect_texture(loaded, const_cast<qs_image *>(or_unusable(&image))));
    if (accepted(qs_effect_pixels(loaded, any_enum(3), &image))) {
        CHECK(std::vector<uint8_t>(image.bytes, image.bytes + image.length).size() == 4 * image.width * image.height);
    }
}
