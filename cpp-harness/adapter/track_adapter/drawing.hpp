// What the two ways of getting meshes to a renderer share. MPL-2.0.
#pragma once

#include "scene.hpp"

namespace track_adapter {

using Mesh = mzt::Mesh<gfx::basic_vertex>;

class Drawing {
public:
    virtual ~Drawing() = default;

    // Redraws what a snapshot changes, and returns its changes.
    virtual std::vector<mzt_change> follow(const mzt::Snapshot &snapshot) = 0;
    virtual void look(const mzt::Camera &camera) = 0;
    virtual void draw(mzt_track track, const gfx::geometrybank_handle &bank) = 0;
    virtual void move_blades(mzt_track track) = 0;
};

// For the OpenGL renderers: each track at the level of detail that the camera needs.
std::unique_ptr<Drawing> streamed_drawing(const mzt::StreamSettings &settings = {});

// For NVRHI, which copies every track into its batches once: the finest form in which the whole
// scenery's meshes fit in a budget.
std::unique_ptr<Drawing> batched_drawing(std::size_t budget_bytes = 256'000'000);

// A chunk that the renderer holds.
struct Chunk {
    Chunk(const gfx::geometry_handle &in_renderer, const mzt_chunk &built)
        : handle(in_renderer), role(built.role), path(built.path),
          material(static_cast<int>(built.material)) {}

    gfx::geometry_handle handle;
    std::uint32_t role, path;
    int material;
};

// Makes these the chunks that the renderer draws for a track.
void show(TTrack &track, std::span<const Chunk> chunks);

// Gives the blades among the chunks new vertices, in exchange for their old ones.
void replace_blades(std::span<const Chunk> chunks, std::span<Mesh> blades);

// Indexed meshes in the simulator's vertex.
mzt_mesh_options mesh_options();

// What to ask of the library to draw a track as it stands.
mzt_mesh_request request_of(mzt_track id);

} // namespace track_adapter
