#include "view.hpp"

#include "baseline/import.hpp"
#include "host/meshes.hpp"
#include "host/screen_error.hpp"
#include "host/stopwatch.hpp"

#include <set>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {
namespace {

using baseline::Vec3;
using host::never_ms;

/// Hands freed memory back to the system, so that what is timed next pays for its pages.
void forget_pages() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// A driver's eye over the middle of a track.
struct Stand {
    Vec3 eye;
    double track_m = 0;
};

std::vector<Stand> stands(const host::World &world) {
    std::vector<Stand> all;
    for (const mzt_track track : world.rail_tracks()) {
        const double length_m = world.snapshot.path(track).outline.length_m;
        const Vec3 middle = baseline::vec3(world.snapshot.place(track, 0, length_m / 2).position);
        all.push_back({middle + Vec3{0, 3, 0}, length_m * world.snapshot.track(track).path_count});
    }
    if (all.empty()) {
        throw std::runtime_error("the scenery has no railway track");
    }
    return all;
}

/// The stand with the most track within 250 m.
Vec3 densest(const std::vector<Stand> &all) {
    Vec3 best;
    double most_m = -1;
    for (const Stand &stand : all) {
        double near_m = 0;
        for (const Stand &other : all) {
            const Vec3 way = other.eye - stand.eye;
            near_m += dot(way, way) <= 250 * 250 ? other.track_m : 0;
        }
        if (near_m > most_m) {
            most_m = near_m;
            best = stand.eye;
        }
    }
    return best;
}

/// One stand in each 100 m square that has any, from a start always on to the nearest one left.
std::vector<Vec3> tour(const std::vector<Stand> &all, Vec3 start) {
    std::set<std::pair<double, double>> squares;
    std::vector<Vec3> points{start};
    for (const Stand &stand : all) {
        if (squares.emplace(std::floor(stand.eye.x / 100), std::floor(stand.eye.z / 100)).second) {
            points.push_back(stand.eye);
        }
    }
    for (auto at = points.begin(); points.end() - at > 1; ++at) {
        const auto away = [&at](Vec3 point) { return dot(point - *at, point - *at); };
        std::iter_swap(at + 1, std::ranges::min_element(at + 1, points.end(), {}, away));
    }
    return points;
}

mzt::Camera camera_at(Vec3 eye) {
    mzt::Camera camera;
    camera.position = {eye.x, eye.y, eye.z};
    return camera;
}

class Viewer {
public:
    explicit Viewer(const mzt::Snapshot &snapshot) { streamer.follow(snapshot); }

    /// Returns the main thread's time.
    double frame(const mzt::Camera &camera) {
        const double ms = host::time_ms([&] { streamer.update(camera); });
        most_bytes = std::max(most_bytes, display.held_bytes + streamer.own_bytes());
        host::pass_frame(streamer);
        return ms;
    }

    struct Settling {
        double worst_ms = 0;
        int frames = 0;
    };

    Settling settle(const mzt::Camera &camera) {
        Settling result;
        do {
            result.worst_ms = std::max(result.worst_ms, frame(camera));
            ++result.frames;
        } while (!streamer.is_settled());
        return result;
    }

    host::Display display;
    host::Streamer streamer{display, host::streamed_form()};
    std::size_t most_bytes = 0;
};

/// Like the simulator, the baseline gives each track memory of its own, and keeps it.
double build_flat_ms(const std::vector<baseline::Track> &tracks) {
    std::vector<std::vector<baseline::Vertex>> meshes;
    meshes.reserve(tracks.size());
    forget_pages();
    return host::time_ms([&] {
        for (const baseline::Track &track : tracks) {
            build_mesh(track, meshes.emplace_back(count_vertices(track)).data());
        }
    });
}

/// The same tracks as the simulator has them today: without unevenness, and without turnouts.
mzt::Snapshot flattened(host::World &world) {
    const mzt::Snapshot uneven = world.snapshot.clone();
    world.network.configure(world.scenery.settings());
    world.edit_rails([](mzt_track_desc &desc) { desc.uneven = mzt::track_desc().uneven; });
    mzt::Snapshot flat = world.snapshot.clone();
    world.network.configure(world.settings);
    for (const mzt_track track : world.rail_tracks()) {
        world.network.update(track, uneven.desc(track));
    }
    world.snapshot = world.network.commit();
    return flat;
}

void keep_only_rails(host::World &world) {
    const std::vector<mzt_track> rails = world.rail_tracks();
    const std::set<mzt_track> kept(rails.begin(), rails.end());
    for (const mzt_track track : world.snapshot.tracks()) {
        if (!kept.contains(track)) {
            world.network.remove(track);
        }
    }
    world.snapshot = world.network.commit();
}

/// The jump starts from the farthest track, or from empty land if the station is in sight of that.
Vec3 jump_start(const std::vector<Stand> &all, Vec3 station) {
    const auto away_m = [station](const Stand &stand) { return length(stand.eye - station); };
    const Stand farthest = std::ranges::max(all, {}, away_m);
    const double apart_m = 2 * mzt::Camera{}.range_m + 3000;
    return away_m(farthest) > apart_m ? farthest.eye : station + Vec3{1e6, 0, 0};
}

void measure_jump(const host::World &world, const mzt::Snapshot &flat, Vec3 start, Vec3 station,
                  unsigned rounds, View &view) {
    view.jump_ms = view.jump_flat_ms = never_ms;
    view.jump_frames = std::numeric_limits<int>::max();
    for (unsigned round = 0; round < rounds; ++round) {
        Viewer viewer(world.snapshot);
        viewer.settle(camera_at(start));
        forget_pages();
        const Viewer::Settling jump = viewer.settle(camera_at(station));
        view.jump_ms = std::min(view.jump_ms, jump.worst_ms);
        view.jump_frames = std::min(view.jump_frames, jump.frames);

        std::vector<mzt_track> shown = world.rail_tracks();
        std::erase_if(shown, [&](mzt_track track) { return !viewer.streamer.error_m(track); });
        view.jump_flat_ms =
            std::min(view.jump_flat_ms, build_flat_ms(baseline::import_tracks(flat, shown)));
    }
}

/// At 10 m a frame, which is over ten times the speed of any train. Gaps in the railway are jumped.
void fly(const host::World &world, const std::vector<Vec3> &points, Viewer &viewer, View &view) {
    constexpr double step_m = 10;
    constexpr double gap_m = 2000;
    Vec3 eye = points.front();
    viewer.settle(camera_at(eye));
    for (std::size_t goal = 0; goal < points.size(); ++goal) {
        if (length(points[goal] - eye) > gap_m) {
            eye = points[goal];
            viewer.settle(camera_at(eye));
        }
        while (length(points[goal] - eye) > step_m) {
            eye = eye + normalised(points[goal] - eye) * step_m;
            view.flight_frame_ms = std::max(view.flight_frame_ms, viewer.frame(camera_at(eye)));
        }
        if (goal == points.size() / 2) {
            view.error_px = host::screen_error_px(world.snapshot, viewer.display, camera_at(eye));
        }
    }
}

/// The error is measured in the direction in which the lens takes the most memory.
void look_through_lens(const host::World &world, Vec3 station, Viewer &viewer, View &view) {
    constexpr int turns = 24;
    mzt::Camera lens = camera_at(station);
    lens.field_of_view_rad = 10 * std::numbers::pi / 180;
    mzt::Camera fullest = lens;
    std::size_t fullest_bytes = 0;
    for (int turn = 0; turn < turns; ++turn) {
        const double yaw_rad = 2 * std::numbers::pi * turn / turns;
        lens.direction = {std::sin(yaw_rad), 0, std::cos(yaw_rad)};
        viewer.settle(lens);
        if (viewer.display.held_bytes > fullest_bytes) {
            fullest_bytes = viewer.display.held_bytes;
            fullest = lens;
        }
    }
    viewer.settle(fullest);
    view.lens_bytes = static_cast<double>(viewer.most_bytes);
    view.error_px =
        std::max(view.error_px, host::screen_error_px(world.snapshot, viewer.display, fullest));
}

} // namespace

View measure_view(host::World &world, unsigned rounds) {
    keep_only_rails(world);
    const mzt::Snapshot flat = flattened(world);
    const std::vector<Stand> all = stands(world);
    const Vec3 station = densest(all);
    const Vec3 start = jump_start(all, station);

    View view;
    view.flat_bytes = static_cast<double>(
        host::totals(host::plan_tracks(flat, flat.tracks(), MZT_PARTS_MESHES).chunks()).bytes);
    measure_jump(world, flat, start, station, rounds, view);

    Viewer viewer(world.snapshot);
    fly(world, tour(all, start), viewer, view);
    viewer.settle(camera_at(start));
    viewer.settle(camera_at(station));
    view.most_bytes = static_cast<double>(viewer.most_bytes);
    view.error_px = std::max(
        view.error_px, host::screen_error_px(world.snapshot, viewer.display, camera_at(station)));
    look_through_lens(world, station, viewer, view);
    return view;
}

void triple_densest_station(host::World &world) {
    const Vec3 station = densest(stands(world));
    for (const mzt_track track : world.rail_tracks()) {
        if (length(baseline::vec3(world.snapshot.path(track).outline.middle) - station) > 1000) {
            continue;
        }
        for (const double shift_m : {-1.5, 1.5}) {
            mzt_track_desc desc = world.snapshot.desc(track);
            for (mzt_path_desc &path : desc.paths) {
                for (const std::size_t axis : {0U, 2U}) {
                    path.start[axis] += shift_m;
                    path.end[axis] += shift_m;
                }
            }
            world.network.add(desc);
        }
    }
    world.snapshot = world.network.commit();
}

} // namespace bench
