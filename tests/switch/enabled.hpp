// Turns quadspark on or off for a scope.
#pragma once

#include "check.hpp"

struct Enabled {
    explicit Enabled(bool enabled) { quadspark::setEnabled(enabled); }
    ~Enabled() { quadspark::setEnabled(true); }
};
