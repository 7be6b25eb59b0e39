// A build without features plays a preset, and says why it refuses extras.

#include <string.h>

#include "check.h"

int main(void) {
    static qs_quad quads[250];
    qs_config config;
    qs_system *system;
    qs_extras extras = qs_extras_default();
    size_t count;
    OK(qs_config_preset(QS_PRESET_FIRE, &config, NULL));
    OK(qs_system_new(&config, &system));
    OK(qs_system_set_extras(system, &extras));
    extras.drag = 1;
    CHECK(qs_system_set_extras(system, &extras) == QS_STATUS_INVALID_VALUE && strstr(qs_last_error(), "feature"));
    OK(qs_system_update(system, 0.5f, quads, sizeof quads, &count));
    CHECK(count > 30);
    qs_system_free(system);
    return 0;
}
