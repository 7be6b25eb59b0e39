// Catches the engine's log.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <functional>
#include <string>

// What the engine logs meanwhile.
inline std::string logged(const std::function<void()>& body) {
    FILE* file = std::tmpfile();
    std::fflush(stdout);
    const int usual = dup(STDOUT_FILENO);
    dup2(fileno(file), STDOUT_FILENO);
    body();
    std::fflush(stdout);
    dup2(usual, STDOUT_FILENO), close(usual);
    std::string text(4096, 0);
    std::rewind(file);
    text.resize(std::fread(&text[0], 1, text.size(), file));
    std::fclose(file);
    return text;
}
