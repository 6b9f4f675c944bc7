#pragma once

#include <chrono>
#include <limits>

namespace host {

/// Where the search for a best time starts.
inline constexpr double never_ms = std::numeric_limits<double>::infinity();

class Stopwatch {
public:
    [[nodiscard]] double ms() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

template <class Work>
double time_ms(const Work &work) {
    const Stopwatch watch;
    work();
    return watch.ms();
}

} // namespace host
