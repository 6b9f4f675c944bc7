// maszyna-track for a running game: edits committed when they are needed, meshes in the host's own
// vectors, and the streamer, which keeps them supplied for a moving camera. MPL-2.0.
// Each class here is for one thread, usually the one that draws.
#ifndef MASZYNA_TRACK_HOST_HPP
#define MASZYNA_TRACK_HOST_HPP

#include <maszyna_track.hpp>
#include <maszyna_track_streamer.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <future>
#include <map>
#include <system_error>
#include <unordered_map>
#include <utility>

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
        unreported_ = true;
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

    // The tracks whose meshes have changed since the last call. The first call gives none.
    std::vector<mzt_track> take_reshaped(const mzt_mesh_options &options) {
        std::vector<mzt_track> tracks;
        if (!unreported_) {
            return tracks;
        }
        if (reported_) {
            for (const mzt_change &change : snapshot().changes_since(reported_, options)) {
                if (change.kind == MZT_CHANGE_MESHES) {
                    tracks.push_back(change.track);
                }
            }
        }
        reported_ = snapshot().clone();
        unreported_ = false;
        return tracks;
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
    Snapshot reported_;
    bool uncommitted_ = true;
    bool unreported_ = true;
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
    detail::require(!errors_m.empty(), "there must be an error to choose");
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

// Builds tracks a square section of the map at a time, in one form and on a thread of its own, and
// keeps the meshes until they are taken. Prefer Streamer, which needs a fraction of the memory and
// has no long frame after a jump.
template <class Vertex, class Matrix>
class SectionBuilder {
public:
    using Meshes = TrackMeshes<Vertex, Matrix>;
    // Gives a track's origin and drive position. It is never called in the background.
    using RequestOf = std::function<mzt_mesh_request(mzt_track)>;

    SectionBuilder(const mzt_mesh_options &options, RequestOf request_of,
                   double section_size_m = 1000, std::uint32_t workers = MZT_WORKERS_AUTO)
        : options_(options), request_of_(std::move(request_of)), section_size_m_(section_size_m),
          context_(workers) {
        detail::check_stride<Vertex>(options);
    }

    // Files a track under the section that holds a point, and under no other.
    void add(mzt_track track, const mzt_vec3 &point) {
        remove(track);
        const Section section{centre_m(point.x), centre_m(point.z)};
        section_of_[track] = section;
        waiting_[section].push_back(track);
    }

    // Call once a frame. It never waits: unless a section is under way, it starts the nearest one
    // whose centre is in range.
    void look_ahead(const Snapshot &snapshot, const mzt_vec3 &camera, double range_m) {
        if (job_.valid() && job_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            return;
        }
        finish_job();
        const auto distance_m = [&camera](const auto &entry) {
            return std::hypot(entry.first.first - camera.x, entry.first.second - camera.z);
        };
        const auto nearest = std::ranges::min_element(waiting_, {}, distance_m);
        if (nearest == waiting_.end() || distance_m(*nearest) > range_m) {
            return;
        }
        try {
            unless_refused([&] {
                job_ =
                    std::async(std::launch::async, [snapshot = snapshot.clone(), options = options_,
                                                    requests = requests_of(nearest->second)] {
                        return build_meshes<Vertex, Matrix>(snapshot, requests, options);
                    });
            });
        } catch (const std::system_error &) {
            return; // No thread to be had: `take` builds the section when it is needed.
        }
        job_tracks_ = std::move(nearest->second);
        waiting_.erase(nearest);
    }

    // Hands over a track's meshes. If its section is not built yet, this builds it, or waits for
    // it.
    Meshes take(const Snapshot &snapshot, mzt_track track) {
        if (!is_ready(track) && std::ranges::count(job_tracks_, track) != 0) {
            finish_job();
        }
        if (const auto filed = section_of_.find(track);
            !is_ready(track) && filed != section_of_.end()) {
            if (auto section = waiting_.extract(filed->second)) {
                unless_refused([&] {
                    keep(section.mapped(), build_now(snapshot, requests_of(section.mapped())));
                });
            }
        }
        if (auto ready = ready_.extract(track)) {
            return std::move(ready.mapped());
        }
        return build(snapshot, request_of_(track));
    }

    // Builds one request at once, past the sections: a moving switch's blades, say.
    [[nodiscard]] Meshes build(const Snapshot &snapshot, const mzt_mesh_request &request) const {
        return std::move(build_now(snapshot, {&request, 1}).front());
    }

    // Drops what was built, or is being built, for a track that has since changed or moved.
    void discard(mzt_track track) {
        ready_.erase(track);
        std::ranges::replace(job_tracks_, track, mzt_track{0});
    }

    // Forgets a track that has left the network.
    void remove(mzt_track track) {
        discard(track);
        if (const auto filed = section_of_.extract(track)) {
            if (const auto section = waiting_.find(filed.mapped()); section != waiting_.end()) {
                std::erase(section->second, track);
            }
        }
    }

    // Whether `take` would only hand over.
    [[nodiscard]] bool is_ready(mzt_track track) const { return ready_.contains(track); }

private:
    using Section = std::pair<double, double>; // The x and z of its centre.

    // A section in which the library refuses one track is given up. `take` then builds its tracks
    // one by one, and throws only for that one.
    template <class Action>
    static void unless_refused(Action action) {
        try {
            action();
        } catch (const Error &) {
            return;
        }
    }

    [[nodiscard]] double centre_m(double coordinate_m) const {
        return (std::floor(coordinate_m / section_size_m_) + 0.5) * section_size_m_;
    }

    std::vector<mzt_mesh_request> requests_of(const std::vector<mzt_track> &tracks) const {
        std::vector<mzt_mesh_request> requests(tracks.size());
        std::ranges::transform(tracks, requests.begin(), std::cref(request_of_));
        return requests;
    }

    std::vector<Meshes> build_now(const Snapshot &snapshot,
                                  std::span<const mzt_mesh_request> requests) const {
        return build_meshes<Vertex, Matrix>(snapshot, requests, options_, &context_);
    }

    void keep(const std::vector<mzt_track> &tracks, std::vector<Meshes> built) {
        for (std::size_t index = 0; index < tracks.size(); ++index) {
            if (tracks[index] != 0) {
                ready_[tracks[index]] = std::move(built[index]);
            }
        }
    }

    void finish_job() {
        if (job_.valid()) {
            const std::vector<mzt_track> tracks = std::exchange(job_tracks_, {});
            unless_refused([&] { keep(tracks, job_.get()); });
        }
    }

    mzt_mesh_options options_;
    RequestOf request_of_;
    double section_size_m_;
    Context context_;
    std::unordered_map<mzt_track, Section> section_of_;
    std::map<Section, std::vector<mzt_track>> waiting_;
    std::unordered_map<mzt_track, Meshes> ready_;
    std::vector<mzt_track> job_tracks_; // 0 in place of a track that was discarded meanwhile.
    std::future<std::vector<Meshes>> job_;
};

} // namespace mzt

#endif // MASZYNA_TRACK_HOST_HPP
