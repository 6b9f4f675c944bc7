// The pieces of work that the benchmark times. All are on the rail tracks of one scenery.
#pragma once

#include "host/world.hpp"

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace bench {

/// Loads a scenery anew at each call.
using Loader = std::function<host::World(mzt_turnouts)>;

/// Work that is ready to run, any number of times, on warm memory.
struct Work {
    /// How many vertices, poses, sleepers, frames or loads one run makes.
    std::size_t items = 0;
    std::function<void()> run;
    /// Comes before each run, and is not timed.
    std::function<void()> reset = [] {};
};

struct Workload {
    std::string name;
    std::function<Work()> prepare;
};

std::vector<Workload> workloads(const Loader &scenery);

} // namespace bench
