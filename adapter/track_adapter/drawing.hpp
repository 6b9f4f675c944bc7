// What the two ways of getting meshes to a renderer share. MPL-2.0.
#pragma once

#include "scene.hpp"

namespace track_adapter {

class Drawing {
public:
    virtual ~Drawing() = default;

    // Redraws what a snapshot changes, and returns its changes.
    virtual std::vector<mzt_change> follow(const mzt::Snapshot &snapshot) = 0;
    // Follows what the library's description does not hold: the drive, visibility and lighting.
    virtual void refresh(mzt_track track) = 0;
    virtual void draw(mzt_track track, const gfx::geometrybank_handle &bank) = 0;
};

// For the OpenGL renderers: batches, at the level of detail that the cameras need.
std::unique_ptr<Drawing> streamed_drawing(const mzt::StreamSettings &settings = {});

// For NVRHI, which copies every track into batches of its own once: the finest form in which the
// whole scenery's meshes fit in a budget.
std::unique_ptr<Drawing> static_drawing(std::size_t budget_bytes = 256'000'000);

// In the simulator's vertex.
mzt_mesh_options mesh_options(mzt_topology topology);

// Where a switch's drive stands.
double drive_m(const TTrack &track);

} // namespace track_adapter
