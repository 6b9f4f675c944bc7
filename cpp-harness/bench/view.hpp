// The streamer against flat track: a camera flies over the scenery's railway, and jumps into its
// densest station with each of eight headings. It draws 7.5 km, at 1080 lines and 45°.
#pragma once

#include "host/world.hpp"

namespace bench {

/// Each figure is the worst that was seen. Times are the main thread's.
struct View {
    /// All the railway without unevenness, in the simulator's strips.
    double flat_bytes = 0;
    /// What the display and the streamer held together.
    double most_bytes = 0;
    /// Batches in view, and flat track's chunks.
    double draws = 0, flat_draws = 0;
    /// What the flight handed to the display, and the flat track that it saw.
    double upload_bytes = 0, flat_upload_bytes = 0;
    double flight_frame_ms = 0;
    /// A frame after the jump, and the baseline's time to build the same tracks flat.
    double jump_ms = 0, jump_flat_ms = 0;
    /// The frame after the jump, counted from 1, from which no track in the picture is missing; and
    /// that from which all of it is within a pixel.
    int whole_frames = 0, picture_frames = 0;
    /// In the station: the mean frame at 160 km/h, a still frame, and a frame of a quick turn.
    double train_mean_ms = 0, still_frame_ms = 0, turn_frame_ms = 0;
    /// There too, as a lens of 5° at 4K steps all round. The frames last until nothing is left to
    /// build.
    double lens_bytes = 0, lens_frame_ms = 0;
    int lens_frames = 0;
    /// As measured: once settled, through both lenses, and in flight and while turning.
    double error_px = 0;
};

/// Takes everything but the railway out of the world. The jump's times are the best of the rounds.
View measure_view(host::World &world, unsigned rounds);

/// Lays the railway so many times, 300 m apart.
void multiply(host::World &world, unsigned copies);

} // namespace bench
