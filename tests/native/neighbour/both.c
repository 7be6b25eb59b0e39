// Uses quadspark and neighbour.rs in one program.

#include "../check.h"

bool neighbour_survives_a_panic(size_t index);

int main(void) {
    const qs_config config = qs_config_default();
    qs_system *system;
    size_t count;
    OK(qs_system_new(&config, &system));
    CHECK(neighbour_survives_a_panic(9) && !neighbour_survives_a_panic(0));
    OK(qs_system_advance(system, 0.1f, &count));
    CHECK(count > 0);
    qs_system_free(system);
    return 0;
}
