#include <quadspark.h>

int main(void) { return *qs_last_error(); }
