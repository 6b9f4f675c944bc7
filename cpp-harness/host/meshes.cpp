#include "meshes.hpp"

namespace host {

mzt::Plan plan_tracks(const mzt::Snapshot &snapshot, std::span<const mzt_track> tracks,
                      mzt_parts parts, const mzt_mesh_options &options) {
    std::vector<mzt_mesh_request> requests;
    requests.reserve(tracks.size());
    for (const mzt_track track : tracks) {
        requests.push_back(snapshot.request(track));
        requests.back().parts = parts;
    }
    return {snapshot, requests, options};
}

Totals totals(std::span<const mzt_chunk> chunks) {
    Totals sum;
    for (const mzt_chunk &chunk : chunks) {
        (chunk.primitive == MZT_PRIMITIVE_MATRICES ? sum.sleepers : sum.vertices) += chunk.count;
        sum.indices += chunk.index_count;
        sum.bytes += chunk.size_bytes;
    }
    return sum;
}

std::vector<mzt_buffer> lay_out(std::span<const mzt_chunk> chunks, std::span<std::byte> block) {
    std::vector<mzt_buffer> buffers;
    buffers.reserve(chunks.size());
    for (const mzt_chunk &chunk : chunks) {
        buffers.push_back({block.data(), chunk.size_bytes});
        block = block.subspan(chunk.size_bytes);
    }
    return buffers;
}

Storage::Storage(std::span<const mzt_chunk> chunks)
    : bytes_(totals(chunks).bytes), buffers_(lay_out(chunks, bytes_)) {}

} // namespace host
