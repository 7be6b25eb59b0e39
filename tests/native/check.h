// Assertions that hold in every build.
#pragma once

#include <quadspark.h>
#include <stdio.h>
#include <stdlib.h>

// What the test is doing, for the message of a failure.
static char context[256];

static inline void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: failed: %s\n  %s\n  last error: %s\n", file, line, condition, context, qs_last_error());
    _Exit(1);
}

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : fail(__FILE__, __LINE__, #__VA_ARGS__))
#define OK(...) CHECK((__VA_ARGS__) == QS_STATUS_OK)
#define LENGTH(array) (sizeof(array) / sizeof *(array))
