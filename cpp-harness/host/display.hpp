// A renderer's part in streaming, without a screen: it holds what it is given, and counts it.
#pragma once

#include "baseline/mesh.hpp"
#include "baseline/ride.hpp"

#include <maszyna_track_streamer.hpp>

#include <unordered_map>
#include <vector>

namespace host {

using Mesh = mzt::Mesh<baseline::Vertex>;
using Streamer = mzt::Streamer<baseline::Vertex, baseline::Matrix>;

/// The simulator's form under GCC: 48-byte vertices, and 32-bit indices for each chunk.
inline mzt_mesh_options streamed_form() {
    return mzt::mesh_options(MZT_LAYOUT_FLOAT_48, MZT_TOPOLOGY_INDEXED);
}

class Display : public mzt::Display<baseline::Vertex, baseline::Matrix> {
public:
    struct Held {
        std::vector<Mesh> coarse, fine;
        std::vector<baseline::Matrix> sleepers;

        [[nodiscard]] const std::vector<Mesh> &drawn() const {
            return fine.empty() ? coarse : fine;
        }
    };

    mzt_mesh_request request(const mzt::Snapshot &snapshot, mzt_track track) override;
    void exchange(const mzt::Slot &slot, std::vector<Mesh> &meshes) override;
    void exchange_blades(const mzt::Slot &slot, std::vector<Mesh> &blades) override;
    void exchange_sleepers(mzt_track track, std::vector<baseline::Matrix> &sleepers,
                           std::size_t timbers) override;
    void refused(mzt_track track, const mzt::Error &error) override;

    /// Empty for a track of which it has nothing.
    [[nodiscard]] const Held &held(mzt_track track) const;

    /// The switches that are not at rest on their first path.
    std::unordered_map<mzt_track, double> drives_m;
    std::vector<mzt_track> refusals;
    /// The capacity of all that it holds, and the size of all that it has ever been given.
    std::size_t held_bytes = 0, received_bytes = 0;

private:
    std::vector<Mesh> &meshes_of(const mzt::Slot &slot);
    template <class Item>
    void count(const std::vector<Item> &taken, const std::vector<Item> &given_back);

    std::unordered_map<mzt_track, Held> tracks_;
};

/// Stands in for drawing a frame. To save time, it ends as soon as the workers are idle.
void pass_frame(const Streamer &streamer);

} // namespace host
