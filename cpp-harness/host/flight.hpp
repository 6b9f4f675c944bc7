// A camera that crosses the scenery while 1 km sections of railway come into view, as they do in
// the simulator, and what each way of building them costs the main thread.
#pragma once

#include "world.hpp"

#include <cstddef>
#include <vector>

namespace host {

struct Flight {
    static constexpr double view_m = 2000;
    /// How much earlier a background build starts.
    static constexpr double look_ahead_m = 500;
    /// At 60 frames a second, this is over ten times the speed of any train.
    static constexpr double step_m = 10;

    /// The most that one frame spent on geometry, and the sum over all frames.
    double worst_frame_ms = 0, total_ms = 0;
    /// The slowest section, where sections are built by a blocking call.
    double worst_section_ms = 0;
    /// The most that the host spent on allocating and first touching one section's memory. The
    /// other figures leave it out.
    double worst_allocation_ms = 0;
    std::size_t sections = 0, vertices = 0;
    /// Background builds that were not finished when their section came into view.
    std::size_t late_sections = 0;
};

Flight fly_with_baseline(const World &world);
Flight fly_blocking(const World &world, const mzt::Context &context);
Flight fly_in_background(const World &world, const mzt::Context &context);

} // namespace host
