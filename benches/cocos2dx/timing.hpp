// Times several subjects in turns, so that a noisy machine disturbs them alike.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <thread>
#include <vector>

inline double nanoseconds() {
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Nanoseconds so far that the subjects ask to have left out.
inline double& uncounted() {
    static double total = 0;
    return total;
}

// Does one frame and returns the live particles.
using Subject = std::function<size_t()>;

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

struct Timing {
    // Nanoseconds a frame, in each round.
    std::vector<double> rounds;
    double live = 0;

    double microseconds() const { return median(rounds) / 1000; }
    double perParticle() const { return median(rounds) / live; }

    // How many times as long a frame takes as the other's: the median over the rounds.
    double over(const Timing& other) const {
        std::vector<double> ratios;
        for (size_t round = 0; round < rounds.size(); ++round) ratios.push_back(rounds[round] / other.rounds[round]);
        return median(ratios);
    }
};

// Calls `prepare` on a subject before each of its turns, untimed.
inline std::vector<Timing> timeInTurns(const std::vector<Subject>& subjects, size_t frames, size_t rounds,
                                       void (*prepare)(const Subject&)) {
    std::vector<Timing> timings(subjects.size());
    for (size_t round = 0; round < rounds; ++round) {
        for (size_t index = 0; index < subjects.size(); ++index) {
            prepare(subjects[index]);
            size_t live = 0;
            const double start = nanoseconds() - uncounted();
            for (size_t frame = 0; frame < frames; ++frame) live += subjects[index]();
            timings[index].rounds.push_back((nanoseconds() - uncounted() - start) / frames);
            timings[index].live += static_cast<double>(live) / (frames * rounds);
        }
    }
    return timings;
}

inline std::vector<Timing> timeInTurns(const std::vector<Subject>& subjects, size_t frames, size_t rounds = 15) {
    return timeInTurns(subjects, frames, rounds, [](const Subject& subject) {
        // The shared cache takes several passes to give a subject's memory its place back.
        for (int frame = 0; frame < 8; ++frame) subject();
    });
}

// Sleeps 1/60 s before each frame, as a game does, so that each subject starts with cold caches.
inline std::vector<Timing> timePaced(const std::vector<Subject>& subjects) {
    return timeInTurns(subjects, 1, 121,
                       [](const Subject&) { std::this_thread::sleep_for(std::chrono::microseconds(16667)); });
}
