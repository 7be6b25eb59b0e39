// Times several subjects in turns, so that a noisy machine disturbs them alike.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <numeric>
#include <vector>

inline double nanoseconds() {
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now().time_since_epoch()).count();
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
    double meanMicroseconds() const {
        return std::accumulate(rounds.begin(), rounds.end(), 0.0) / rounds.size() / 1000;
    }
    // The time that only one round in fifty exceeds.
    double slowMicroseconds() const {
        std::vector<double> sorted = rounds;
        std::sort(sorted.begin(), sorted.end());
        return sorted[sorted.size() - 1 - sorted.size() / 50] / 1000;
    }
    double perParticle() const { return median(rounds) / live; }

    // How many times as long a frame takes as the other's: the median over the rounds.
    double over(const Timing& other) const {
        std::vector<double> ratios;
        for (size_t round = 0; round < rounds.size(); ++round) ratios.push_back(rounds[round] / other.rounds[round]);
        return median(ratios);
    }
};

// Calls `prepare` with a subject's number before each of its turns, untimed.
inline std::vector<Timing> timeInTurns(const std::vector<Subject>& subjects, size_t frames, size_t rounds,
                                       const std::function<void(size_t)>& prepare) {
    std::vector<Timing> timings(subjects.size());
    for (size_t round = 0; round < rounds; ++round) {
        for (size_t index = 0; index < subjects.size(); ++index) {
            prepare(index);
            size_t live = 0;
            const double start = nanoseconds();
            for (size_t frame = 0; frame < frames; ++frame) live += subjects[index]();
            timings[index].rounds.push_back((nanoseconds() - start) / frames);
            timings[index].live += static_cast<double>(live) / (frames * rounds);
        }
    }
    return timings;
}

inline std::vector<Timing> timeInTurns(const std::vector<Subject>& subjects, size_t frames, size_t rounds = 15) {
    return timeInTurns(subjects, frames, rounds, [&](size_t index) {
        // The shared cache takes several passes to give a subject's memory its place back.
        for (int frame = 0; frame < 8; ++frame) subjects[index]();
    });
}

inline size_t& coldRounds() {
    static size_t rounds = 101;
    return rounds;
}

// Times single frames, each after `tend` and a pass over 96 MB that stands for the rest of a game.
inline std::vector<Timing> timeCold(const std::vector<Subject>& subjects, const std::function<void(size_t)>& tend) {
    return timeInTurns(subjects, 1, coldRounds(), [&](size_t index) {
        static std::vector<char> other(96 << 20);
        if (tend) tend(index);
        for (size_t byte = 0; byte < other.size(); byte += 64) ++other[byte];
    });
}
