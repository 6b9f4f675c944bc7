#include "view.hpp"

#include "baseline/import.hpp"
#include "host/meshes.hpp"
#include "host/picture.hpp"
#include "host/screen_error.hpp"
#include "host/stopwatch.hpp"
#include "tour.hpp"

#include <random>
#include <set>
#include <utility>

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

template <class Value>
void keep_peak(Value &peak, Value value) {
    peak = std::max(peak, value);
}

mzt::Camera camera_at(Vec3 eye, Vec3 direction) {
    mzt::Camera camera;
    camera.position = {eye.x, eye.y, eye.z};
    camera.direction = {direction.x, direction.y, direction.z};
    return camera;
}

Vec3 heading(double turns) {
    return {std::sin(2 * std::numbers::pi * turns), 0, std::cos(2 * std::numbers::pi * turns)};
}

/// The keys that the simulator needs: whether the ballast casts a shadow, and the lighting. The
/// reader keeps no environment, so one track in fourteen gets one of two others, as in a real
/// station.
class KeyedDisplay : public host::Display {
public:
    explicit KeyedDisplay(const mzt::Snapshot &snapshot) {
        std::minstd_rand random(1);
        for (const mzt_track track : snapshot.tracks()) {
            const mzt_track_desc desc = snapshot.desc(track);
            const std::uint64_t draw = random() % 28;
            const std::uint64_t lighting = draw < 2 ? 2 * (draw + 1) : 0;
            const bool has_shadow = desc.kind == MZT_KIND_PLAIN && desc.ballast_height_m >= 0.35F;
            looks[track] = {{lighting, lighting + (has_shadow ? 1 : 0), 0}, MZT_DRIVE_MAIN_M, 0, 0};
        }
    }
};

/// Flat track as the simulator draws it, but culled track by track, which is kinder than by cell.
class FlatTrack {
public:
    explicit FlatTrack(const mzt::Snapshot &flat) {
        for (const mzt_track track : flat.tracks()) {
            const auto chunks = host::plan_tracks(flat, {&track, 1}, MZT_PARTS_MESHES).chunks();
            Track &one = tracks_.emplace_back(Track{{}, chunks.size(), host::totals(chunks).bytes});
            for (const mzt_vec3 &point : flat.polyline(track, 0, 1)) {
                one.box.enclose({point.x, point.y, point.z});
            }
            bytes += static_cast<double>(one.bytes);
        }
    }

    /// The chunks in view. Each is uploaded when it is first seen.
    double draw(const host::Picture &picture) {
        std::size_t chunks = 0;
        for (Track &track : tracks_) {
            if (picture.meets(track.box)) {
                chunks += track.chunks;
                uploaded_bytes += static_cast<double>(std::exchange(track.bytes, 0));
            }
        }
        return static_cast<double>(chunks);
    }

    double bytes = 0, uploaded_bytes = 0;

private:
    struct Track {
        host::Box box;
        std::size_t chunks, bytes;
    };
    std::vector<Track> tracks_;
};

class Viewer {
public:
    explicit Viewer(const mzt::Snapshot &snapshot) : display(snapshot), snapshot_(&snapshot) {
        streamer.follow(snapshot);
    }

    /// Returns the main thread's time.
    double frame(const mzt::Camera &camera) {
        const double ms = host::time_ms([&] { streamer.update(camera); });
        keep_peak(most_bytes,
                  static_cast<double>(display.held_bytes + streamer.status().own_bytes));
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
            keep_peak(result.worst_ms, frame(camera));
            ++result.frames;
        } while (!streamer.is_settled());
        return result;
    }

    double error_px(const mzt::Camera &camera, double enough_px = 1e9) {
        return host::screen_error_px(*snapshot_, display, camera, enough_px);
    }

    void count_draws(const mzt::Camera &camera, FlatTrack &flat, View &view) const {
        const host::Picture picture(camera);
        const auto is_seen = [&](const auto &held) { return picture.meets(held.second.box); };
        keep_peak(view.draws, static_cast<double>(std::ranges::count_if(display.batches, is_seen)));
        keep_peak(view.flat_draws, flat.draw(picture));
    }

    KeyedDisplay display;
    host::Streamer streamer{display, host::streamed_form()};
    double most_bytes = 0;

private:
    const mzt::Snapshot *snapshot_;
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

void time_jump(host::World &world, const mzt::Snapshot &flat, const Tour &tour, Vec3 direction,
               unsigned rounds, View &view) {
    double jump_ms = never_ms;
    for (unsigned round = 0; round < rounds; ++round) {
        world.renew();
        Viewer viewer(world.snapshot);
        viewer.settle(camera_at(tour.start, direction));
        forget_pages();
        jump_ms = std::min(jump_ms, viewer.settle(camera_at(tour.station, direction)).worst_ms);

        std::vector<mzt_track> shown;
        for (const auto &[track, parts] : viewer.display.parts()) {
            shown.push_back(track);
        }
        view.jump_flat_ms =
            std::min(view.jump_flat_ms, build_flat_ms(baseline::import_tracks(flat, shown)));
    }
    keep_peak(view.jump_ms, jump_ms);
}

/// Looks at the frames of a jump afterwards, since that takes long, and the workers would go on.
void watch_jump(host::World &world, FlatTrack &flat, const Tour &tour, Vec3 direction, View &view) {
    const mzt::Camera camera = camera_at(tour.station, direction);
    world.renew();
    Viewer viewer(world.snapshot);
    viewer.settle(camera_at(tour.start, direction));
    std::vector<host::Display> frames;
    do {
        viewer.frame(camera);
        frames.push_back(viewer.display);
    } while (!viewer.streamer.is_settled());
    viewer.count_draws(camera, flat, view);
    keep_peak(view.most_bytes, viewer.most_bytes);
    keep_peak(view.error_px, viewer.error_px(camera));

    const auto first = [&frames](auto holds) {
        return static_cast<int>(std::ranges::find_if(frames, holds) - frames.begin()) + 1;
    };
    const host::Picture picture(camera);
    keep_peak(view.whole_frames, first([&](const host::Display &display) {
                  const auto shown = display.parts();
                  return std::ranges::all_of(viewer.display.parts(), [&](const auto &track) {
                      const Vec3 middle =
                          baseline::vec3(world.snapshot.path(track.first).outline.middle);
                      return shown.contains(track.first) || !picture.pixel_m(middle);
                  });
              }));
    keep_peak(view.picture_frames, first([&](host::Display &display) {
                  return host::screen_error_px(world.snapshot, display, camera, 1) <= 1;
              }));
}

/// Moves along the points, looking ahead, and jumps the gaps in the railway. `frame` gets the
/// camera, and `arrive` gets it again at each point.
template <class Frame, class Arrive>
void travel(std::span<const Vec3> points, double step_m, Viewer &viewer, Frame frame,
            Arrive arrive) {
    constexpr double gap_m = 2000;
    Vec3 eye = points.front();
    mzt::Camera camera = camera_at(eye, heading(0));
    viewer.settle(camera);
    for (const Vec3 goal : points) {
        if (length(goal - eye) > gap_m) {
            eye = goal;
            camera = camera_at(eye, heading(0));
            viewer.settle(camera);
        }
        while (length(goal - eye) > step_m) {
            const Vec3 ahead = normalised(goal - eye);
            eye = eye + ahead * step_m;
            camera = camera_at(eye, ahead);
            frame(camera);
        }
        arrive(camera);
    }
}

/// At 10 m a frame, which is over ten times the speed of any train.
void fly(const host::World &world, FlatTrack &flat, const Tour &tour, View &view) {
    constexpr std::size_t checks = 4;
    Viewer viewer(world.snapshot);
    std::size_t arrivals = 0;
    travel(
        tour.points, 10, viewer,
        [&](const mzt::Camera &camera) {
            keep_peak(view.flight_frame_ms, viewer.frame(camera));
            viewer.count_draws(camera, flat, view);
        },
        [&](const mzt::Camera &camera) {
            if (++arrivals % (tour.points.size() / (checks + 1) + 1) == 0) {
                keep_peak(view.error_px, viewer.error_px(camera));
            }
        });
    view.upload_bytes = static_cast<double>(viewer.display.received_bytes);
    view.flat_upload_bytes = flat.uploaded_bytes;
    viewer.settle(camera_at(tour.start, heading(0)));
    viewer.settle(camera_at(tour.station, heading(0)));
    keep_peak(view.most_bytes, viewer.most_bytes);
}

/// Through the station at 160 km/h, standing in it, and turning round at 180° a second.
void ride(const host::World &world, const Tour &tour, View &view) {
    Viewer viewer(world.snapshot);
    const auto is_away = [&](Vec3 point) { return std::abs(length(point - tour.station) - 500); };
    const Vec3 entry = std::ranges::min(tour.points, {}, is_away);
    double total_ms = 0;
    double frames = 0;
    const auto count = [&](const mzt::Camera &camera) {
        total_ms += viewer.frame(camera);
        ++frames;
    };
    travel(std::array{entry, tour.station}, 160 / 3.6 / 60, viewer, count, [](const auto &) {});
    view.train_mean_ms = total_ms / std::max(frames, 1.0);

    constexpr int turn_frames = 120;
    viewer.settle(camera_at(tour.station, heading(0)));
    view.still_frame_ms = never_ms;
    for (int frame = 0; frame < turn_frames; ++frame) {
        view.still_frame_ms =
            std::min(view.still_frame_ms, viewer.frame(camera_at(tour.station, heading(0))));
    }
    for (int frame = 1; frame <= turn_frames; ++frame) {
        const mzt::Camera camera = camera_at(tour.station, heading(1.0 * frame / turn_frames));
        keep_peak(view.turn_frame_ms, viewer.frame(camera));
        if (frame % (turn_frames / 3) == 0) {
            keep_peak(view.error_px, viewer.error_px(camera));
        }
    }
    keep_peak(view.most_bytes, viewer.most_bytes);
}

/// 5° at 4K. The error is measured in the direction in which the lens takes the most memory.
void look_through_lens(const host::World &world, Vec3 station, View &view) {
    constexpr int turns = 24;
    Viewer viewer(world.snapshot);
    viewer.settle(camera_at(station, heading(0)));
    mzt::Camera fullest;
    std::size_t fullest_bytes = 0;
    for (int turn = 0; turn < turns; ++turn) {
        mzt::Camera lens = camera_at(station, heading(1.0 * turn / turns));
        lens.field_of_view_rad = 5 * std::numbers::pi / 180;
        // As in the simulator, sleepers reach as much further as the lens is longer.
        lens.sleeper_range_m *= 9;
        lens.width_px = 3840;
        lens.height_px = 2160;
        const Viewer::Settling settling = viewer.settle(lens);
        keep_peak(view.lens_frame_ms, settling.worst_ms);
        keep_peak(view.lens_frames, settling.frames);
        if (viewer.display.held_bytes > fullest_bytes) {
            fullest_bytes = viewer.display.held_bytes;
            fullest = lens;
        }
    }
    viewer.settle(fullest);
    view.lens_bytes = viewer.most_bytes;
    keep_peak(view.error_px, viewer.error_px(fullest));
}

} // namespace

View measure_view(host::World &world, unsigned rounds) {
    constexpr int headings = 8;
    keep_only_rails(world);
    const mzt::Snapshot flat = flattened(world);
    const Tour tour(world);
    FlatTrack flat_track(flat);

    View view;
    view.flat_bytes = flat_track.bytes;
    view.jump_flat_ms = never_ms;
    fly(world, flat_track, tour, view);
    for (int turn = 0; turn < headings; ++turn) {
        time_jump(world, flat, tour, heading(1.0 * turn / headings), rounds, view);
        watch_jump(world, flat_track, tour, heading(1.0 * turn / headings), view);
    }
    world.renew();
    ride(world, tour, view);
    world.renew();
    look_through_lens(world, tour.station, view);
    return view;
}

void multiply(host::World &world, unsigned copies) {
    constexpr double apart_m = 300;
    for (const mzt_track track : world.rail_tracks()) {
        for (unsigned copy = 1; copy < copies; ++copy) {
            mzt_track_desc desc = world.snapshot.desc(track);
            for (mzt_path_desc &path : desc.paths) {
                path.start[0] += apart_m * copy;
                path.end[0] += apart_m * copy;
            }
            world.network.add(desc);
        }
    }
    world.snapshot = world.network.commit();
}

} // namespace bench
