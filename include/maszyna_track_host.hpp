// maszyna-track for a running game: edits committed when they are needed, meshes in the host's own
// vectors, and the streamer, which keeps them supplied for a moving camera. MPL-2.0.
// Each class here is for one thread, usually the one that draws.
#ifndef MASZYNA_TRACK_HOST_HPP
#define MASZYNA_TRACK_HOST_HPP

#include <maszyna_track.hpp>
#include <maszyna_track_streamer.hpp>

#include <algorithm>

namespace mzt {

// Strips in the host's own vertex of floats, wherever its compiler has put the members.
template <class Vertex, class Position, class Normal, class Uv, class Tangent>
mzt_mesh_options mesh_options_for(Position Vertex::*position, Normal Vertex::*normal,
                                  Uv Vertex::*uv, Tangent Vertex::*tangent) {
    static_assert(sizeof(Position) >= 3 * sizeof(float) && sizeof(Normal) >= 3 * sizeof(float) &&
                  sizeof(Uv) >= 2 * sizeof(float) && sizeof(Tangent) >= 4 * sizeof(float));
    const Vertex vertex{};
    const auto offset = [&vertex](auto member) {
        return static_cast<std::int32_t>(reinterpret_cast<const char *>(&(vertex.*member)) -
                                         reinterpret_cast<const char *>(&vertex));
    };
    mzt_mesh_options options = mesh_options();
    options.layout.stride = sizeof(Vertex);
    options.layout.position = offset(position);
    options.layout.normal = offset(normal);
    options.layout.uv = offset(uv);
    options.layout.tangent = offset(tangent);
    return options;
}

// Where Clatter::step wants a wheelset that lies `offset_m` ahead of its vehicle's middle.
inline mzt_axle wheelset(const mzt_axle &front, const mzt_axle &rear, double pivot_distance_m,
                         double offset_m) {
    mzt_axle axle = offset_m >= 0 ? front : rear;
    const double ahead_m = offset_m - (offset_m >= 0 ? pivot_distance_m : -pivot_distance_m) / 2;
    axle.s_m += (axle.flags & MZT_AXLE_REVERSED) != 0 ? -ahead_m : ahead_m;
    return axle;
}

// A network that commits when a snapshot is next asked for, so that a host which mixes edits with
// queries pays for no commit that it does not use.
class LiveNetwork {
public:
    explicit LiveNetwork(const mzt_settings &settings = mzt::settings()) : network_(settings) {}

    [[nodiscard]] const Network &network() const { return network_; }

    // Ask again for each edit; do not keep the reference.
    Network &edit() {
        uncommitted_ = true;
        return network_;
    }

    // Valid until the next edit. Another thread takes a clone.
    const Snapshot &snapshot() {
        if (uncommitted_) {
            snapshot_ = network_.commit();
            uncommitted_ = false;
        }
        return snapshot_;
    }

    // Updates a track, and then shifts it so that its design line starts at `start`. This is for
    // tracks made from poses, whose heights already hold the rails and the roll fix.
    void update_starting_at(mzt_track track, mzt_track_desc desc, const mzt_vec3 &start) {
        edit().update(track, desc);
        const mzt_outline outline = network_.outline(track);
        const double wanted[3] = {start.x, start.y, start.z};
        for (mzt_path_desc &path : desc.paths) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const double shift_m = wanted[axis] - outline.controls[0][axis];
                path.start[axis] += shift_m;
                path.end[axis] += shift_m;
            }
        }
        edit().update(track, desc);
    }

private:
    Network network_;
    Snapshot snapshot_;
    bool uncommitted_ = true;
};

// What one request gave, in vectors that a renderer can take over.
template <class Vertex, class Matrix>
struct TrackMeshes {
    static_assert(sizeof(Matrix) == 16 * sizeof(float));

    struct Mesh {
        mzt_chunk chunk;
        std::vector<Vertex> vertices;
        // For MZT_PRIMITIVE_TRIANGLES: the chunk's range of `all_indices`.
        std::span<const std::uint32_t> indices;
    };
    std::vector<Mesh> meshes;
    std::vector<Matrix> sleepers;
    // The one list of all the tracks that were built together.
    std::shared_ptr<const std::vector<std::uint32_t>> all_indices;
    // Only with the setting `turnouts`.
    std::vector<Matrix> timbers{};
};

// Plans, allocates and builds, and gives one result for each request. `context` may be null.
// Any thread may call this.
template <class Vertex, class Matrix>
std::vector<TrackMeshes<Vertex, Matrix>>
build_meshes(const Snapshot &snapshot, std::span<const mzt_mesh_request> requests,
             const mzt_mesh_options &options, const Context *context = nullptr) {
    detail::check_stride<Vertex>(options);
    const Plan plan(snapshot, requests, options);
    const auto indices =
        std::make_shared<const std::vector<std::uint32_t>>(plan.indices<std::uint32_t>());
    std::vector<TrackMeshes<Vertex, Matrix>> tracks(requests.size(), {{}, {}, indices});
    std::vector<mzt_buffer> buffers;
    const auto lend = [&buffers](auto &items, std::size_t count) {
        items.resize(count);
        buffers.push_back({items.data(), std::span(items).size_bytes()});
    };
    for (const mzt_chunk &chunk : plan.chunks()) {
        auto &track = tracks[chunk.request];
        if (chunk.primitive == MZT_PRIMITIVE_MATRICES) {
            lend(chunk.role == MZT_ROLE_SLEEPERS ? track.sleepers : track.timbers, chunk.count);
        } else {
            track.meshes.push_back(
                {chunk, {}, std::span(*indices).subspan(chunk.first_index, chunk.index_count)});
            lend(track.meshes.back().vertices, chunk.count);
        }
    }
    check(mzt_plan_build(plan.get(), context != nullptr ? context->get() : nullptr, buffers.data(),
                         buffers.size()));
    return tracks;
}

// For a renderer that cannot stream, and so draws everything in one form: the first of the rising
// `errors_m` at which the requests' meshes fit in a budget, or the last if none does. Each chunk
// counts with 32-bit indices of its own.
inline float error_to_fit(const Snapshot &snapshot, std::span<const mzt_mesh_request> requests,
                          const mzt_mesh_options &options, std::span<const float> errors_m,
                          std::size_t budget_bytes) {
    if (errors_m.empty()) {
        throw std::invalid_argument("there must be an error to choose");
    }
    const auto fits = [&](float error_m) {
        std::size_t bytes = 0;
        for (const mzt_chunk &chunk :
             Plan(snapshot, requests, with_error(options, error_m)).chunks()) {
            bytes += chunk.size_bytes + chunk.index_count * sizeof(std::uint32_t);
        }
        return bytes <= budget_bytes;
    };
    return *std::find_if(errors_m.begin(), errors_m.end() - 1, fits);
}

} // namespace mzt

#endif // MASZYNA_TRACK_HOST_HPP
