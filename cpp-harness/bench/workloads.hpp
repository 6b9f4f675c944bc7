// The pieces of work that the benchmark times. All are on the rail tracks of one scenery.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace bench {

/// Work that is ready to run, any number of times, on warm memory.
struct Work {
    /// How many vertices, poses, sleepers, frames or loads one run makes.
    std::size_t items = 0;
    std::function<void()> run;
};

struct Workload {
    std::string name;
    std::function<Work()> prepare;
};

std::vector<Workload> workloads(const std::filesystem::path &scenery);

} // namespace bench
