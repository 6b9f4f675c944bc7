// A renderer's part in streaming, without a screen: it holds what it is given, and counts it.
#pragma once

#include "baseline/mesh.hpp"
#include "baseline/ride.hpp"
#include "picture.hpp"

#include <maszyna_track_streamer.hpp>

#include <map>
#include <unordered_map>
#include <vector>

namespace host {

using Streamer = mzt::Streamer<baseline::Vertex, baseline::Matrix>;

/// The simulator's form under GCC: 48-byte vertices, and a strip of 32-bit indices.
inline mzt_mesh_options streamed_form() {
    return mzt::mesh_options(MZT_LAYOUT_FLOAT_48, MZT_TOPOLOGY_STRIPS);
}

class Display : public mzt::Display<baseline::Vertex, baseline::Matrix> {
public:
    struct Held {
        std::uint64_t material = 0, key = 0;
        baseline::Vec3 origin;
        Box box;
        std::vector<baseline::Vertex> vertices;
        std::vector<std::uint32_t> indices;
        std::vector<baseline::Matrix> matrices;
        /// A renderer needs none of these, so they are not counted.
        std::vector<mzt_batch_part> parts;

        [[nodiscard]] std::size_t bytes() const;
    };

    struct Part {
        const Held *batch;
        mzt_batch_part part;
    };

    mzt_look look(mzt_track track) override;
    void show(const mzt::Batch<baseline::Vertex, baseline::Matrix> &batch) override;
    void release(std::uint64_t id) override;

    /// What it holds of each track.
    [[nodiscard]] std::map<mzt_track, std::vector<Part>> parts() const;

    /// Of the tracks that do not have the usual one.
    std::unordered_map<mzt_track, mzt_look> looks;
    std::unordered_map<std::uint64_t, Held> batches;
    /// The size of all that it holds, and of all that it has ever been given.
    std::size_t held_bytes = 0, received_bytes = 0;
};

/// Stands in for drawing a frame. To save time, it ends as soon as the workers are idle.
void pass_frame(const Streamer &streamer);

} // namespace host
