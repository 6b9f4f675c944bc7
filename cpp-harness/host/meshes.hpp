// The host's side of a build: asking for tracks, and owning the memory that they go into.
#pragma once

#include <maszyna_track.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace host {

/// Plans the tracks, each from the centre of its cell.
mzt::Plan plan_tracks(const mzt::Snapshot &snapshot, std::span<const mzt_track> tracks,
                      mzt_parts parts = MZT_PARTS_ALL,
                      const mzt_mesh_options &options = mzt::mesh_options());

struct Totals {
    std::size_t vertices = 0, sleepers = 0, indices = 0, bytes = 0;
};

Totals totals(std::span<const mzt_chunk> chunks);

/// The chunks' buffers, back to back in a block that has room for them.
std::vector<mzt_buffer> lay_out(std::span<const mzt_chunk> chunks, std::span<std::byte> block);

/// One block for all the chunks. It is zeroed, so its pages are already mapped
/// when a build is timed.
class Storage {
public:
    Storage() = default;
    explicit Storage(std::span<const mzt_chunk> chunks);
    // A copy's buffers would point into the original.
    Storage(Storage &&) = default;
    Storage &operator=(Storage &&) = default;

    [[nodiscard]] std::span<const mzt_buffer> buffers() const { return buffers_; }
    [[nodiscard]] std::span<std::byte> bytes() { return bytes_; }

private:
    std::vector<std::byte> bytes_;
    std::vector<mzt_buffer> buffers_;
};

} // namespace host
