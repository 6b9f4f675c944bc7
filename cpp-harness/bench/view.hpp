// The streamer against flat track: a camera flies over the scenery's railway, and jumps into its
// densest station. It draws 7.5 km, at 1080 lines and 45°.
#pragma once

#include "host/world.hpp"

namespace bench {

struct View {
    /// All the railway without unevenness, in the simulator's strips.
    double flat_bytes = 0;
    /// The most that the display and the streamer ever held together.
    double most_bytes = 0;
    /// The same in the station, while a lens of 10° turns all round.
    double lens_bytes = 0;
    /// The main thread's worst frame in flight.
    double flight_frame_ms = 0;
    /// Its worst frame after the jump, and the baseline's time to build the same tracks flat.
    double jump_ms = 0, jump_flat_ms = 0;
    /// The frames until nothing was left to build, that of the jump included.
    int jump_frames = 0;
    /// The largest measured error: in the station once settled, through both lenses, and in flight.
    double error_px = 0;
};

/// Takes everything but the railway out of the world. Times are the best of the rounds.
View measure_view(host::World &world, unsigned rounds);

/// Lays two more copies of every track within 1 km of the densest station beside it.
void triple_densest_station(host::World &world);

} // namespace bench
