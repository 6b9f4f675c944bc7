#include "workloads.hpp"

#include "baseline/import.hpp"
#include "baseline/mesh.hpp"
#include "baseline/ride.hpp"
#include "edits.hpp"
#include "host/meshes.hpp"
#include "host/train.hpp"

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace bench {
namespace {

/// A world with one set of its buffers, which the library and the baseline both write to.
struct Scene {
    Scene(const Loader &load, mzt_parts wanted, void (*edit)(mzt_track_desc &),
          const mzt_mesh_options &options, mzt_turnouts turnouts)
        : world(load(turnouts)), rails(world.rail_tracks()), parts(wanted) {
        if (edit != nullptr) {
            world.edit_rails(edit);
        }
        const auto chunks = host::plan_tracks(world.snapshot, rails, parts, options).chunks();
        const host::Totals totals = host::totals(chunks);
        items = totals.vertices + totals.sleepers;
        storage = host::Storage(chunks);
        if (items == 0) {
            throw std::runtime_error("the scenery has no visible railway track");
        }
    }

    host::World world;
    std::vector<mzt_track> rails;
    mzt_parts parts;
    std::size_t items = 0;
    host::Storage storage;
};
using SharedScene = std::shared_ptr<Scene>;

/// Makes the scene when it is first needed, so that one workload alone starts quickly.
std::function<SharedScene()> lazy_scene(const Loader &load, mzt_parts parts,
                                        void (*edit)(mzt_track_desc &),
                                        const mzt_mesh_options &options = mzt::mesh_options(),
                                        mzt_turnouts turnouts = MZT_TURNOUTS_OFF) {
    return [=, made = std::make_shared<SharedScene>()] {
        if (!*made) {
            *made = std::make_shared<Scene>(load, parts, edit, options, turnouts);
        }
        return *made;
    };
}

void flatten(mzt_track_desc &desc) {
    desc.uneven = mzt::track_desc().uneven;
}

void lay_sleepers(mzt_track_desc &desc) {
    desc.sleepers.step_m = 0.6F;
}

/// Planning is timed too, since a host pays for it with every build.
Work build(const SharedScene &scene, std::uint32_t workers,
           const mzt_mesh_options &options = mzt::mesh_options()) {
    const auto plan = [=] {
        return host::plan_tracks(scene->world.snapshot, scene->rails, scene->parts, options);
    };
    const host::Totals totals = host::totals(plan().chunks());
    return {totals.vertices + totals.sleepers,
            [=, context = std::make_shared<mzt::Context>(workers)] {
                const mzt::Plan planned = plan();
                std::vector<mzt_buffer> buffers =
                    host::lay_out(planned.chunks(), scene->storage.bytes());
                planned.build(*context, buffers);
            }};
}

/// The same on a snapshot of which nothing has been drawn, so that no cost hides.
Work build_fresh(const SharedScene &scene) {
    Work work = build(scene, 0);
    work.reset = [scene] { scene->world.renew(); };
    return work;
}

Work load(const Loader &loader, mzt_turnouts turnouts) {
    return {1, [=] { const host::World world = loader(turnouts); }};
}

Work plan(const SharedScene &scene) {
    return {scene->items, [=] {
                (void)host::plan_tracks(scene->world.snapshot, scene->rails, scene->parts).chunks();
            }};
}

Work fill(const SharedScene &scene) {
    return {scene->items, [=] {
                const std::span<std::byte> bytes = scene->storage.bytes();
                std::memset(bytes.data(), 1, bytes.size());
            }};
}

template <class Item>
Work build_baseline(const SharedScene &scene, std::size_t (*count)(const baseline::Track &),
                    Item *(*write)(const baseline::Track &, Item *)) {
    auto tracks = baseline::import_tracks(scene->world.snapshot, scene->rails);
    std::size_t items = 0;
    for (const baseline::Track &track : tracks) {
        items += count(track);
    }
    if (items != scene->items) {
        throw std::runtime_error("the baseline makes " + std::to_string(items) +
                                 " items, and the library " + std::to_string(scene->items));
    }
    return {items, [=, tracks = std::move(tracks)] {
                auto *out = reinterpret_cast<Item *>(scene->storage.bytes().data());
                for (const baseline::Track &track : tracks) {
                    out = write(track, out);
                }
            }};
}

Work mesh_baseline(const SharedScene &scene) {
    return build_baseline(scene, baseline::count_vertices, baseline::build_mesh);
}

/// Visits places on every path, as far apart as a train's pivots.
template <class Visit>
std::size_t for_each_pivot(const Scene &scene, Visit visit) {
    constexpr double step_m = host::Train::wagon_m / 2;
    std::size_t count = 0;
    for (std::size_t rail = 0; rail < scene.rails.size(); ++rail) {
        const mzt_track track = scene.rails[rail];
        for (std::uint32_t path = 0; path < scene.world.snapshot.track(track).path_count; ++path) {
            const double length_m = scene.world.snapshot.path(track, path).outline.length_m;
            const double first_m = std::min(step_m, length_m) / 2;
            for (int i = 0; first_m + i * step_m <= length_m; ++i, ++count) {
                visit(rail, mzt_axle{track, first_m + i * step_m, path, 0});
            }
        }
    }
    return count;
}

Work poses(const SharedScene &scene, std::size_t batch, std::uint32_t flags) {
    std::vector<mzt_axle> axles;
    const std::size_t count = for_each_pivot(*scene, [&](std::size_t, mzt_axle axle) {
        axle.flags = flags;
        axles.push_back(axle);
    });
    return {count, [=, out = std::vector<mzt_pose>(batch)]() mutable {
                const mzt_snapshot *snapshot = scene->world.snapshot.get();
                for (std::size_t i = 0; i < count; i += batch) {
                    const std::size_t size = std::min(batch, count - i);
                    mzt::check(batch == 1
                                   ? mzt_snapshot_pose(snapshot, &axles[i], out.data())
                                   : mzt_snapshot_poses(snapshot, &axles[i], size, out.data()));
                }
            }};
}

/// The baseline is in another library, so its calls stay although their results are dropped.
Work poses_baseline(const SharedScene &scene, bool with_bend) {
    std::vector<std::pair<std::size_t, mzt_axle>> axles;
    const std::size_t count = for_each_pivot(
        *scene, [&](std::size_t rail, mzt_axle axle) { axles.emplace_back(rail, axle); });
    return {count, [=, tracks = baseline::import_tracks(scene->world.snapshot, scene->rails)] {
                for (const auto &[rail, axle] : axles) {
                    const baseline::Path &path = tracks[rail].paths[axle.path];
                    baseline::pose(tracks[rail], path, axle.s_m);
                    if (with_bend) {
                        baseline::bend_per_m(path, axle.s_m);
                    }
                }
            }};
}

/// Ten seconds at 72 km/h, from the middle of the longest route.
Work ride(const SharedScene &scene) {
    constexpr double speed_m_s = 20;
    constexpr int frame_count = 600;
    const host::Route route(scene->world);
    std::vector<std::vector<mzt_axle>> frames;
    frames.reserve(frame_count);
    for (int frame = 0; frame < frame_count; ++frame) {
        const double head_m = route.length_m() / 2 + frame * speed_m_s * host::frame_s;
        frames.push_back(host::Train::pivots(route, head_m));
    }
    return {frames.size(), [=, train = host::Train()]() mutable {
                for (const std::vector<mzt_axle> &pivots : frames) {
                    train.ride(scene->world.snapshot, pivots, speed_m_s);
                }
            }};
}

} // namespace

std::vector<Workload> workloads(const Loader &scenery) {
    const auto uneven = lazy_scene(scenery, MZT_PARTS_MESHES, nullptr);
    const auto flat = lazy_scene(scenery, MZT_PARTS_MESHES, flatten);
    const auto sleepers = lazy_scene(scenery, MZT_PARTS_SLEEPERS, lay_sleepers);
    const mzt_mesh_options compact = mzt::mesh_options(MZT_LAYOUT_PACKED_24, MZT_TOPOLOGY_INDEXED);
    const mzt_mesh_options msvc = mzt::mesh_options(MZT_LAYOUT_FLOAT_64);
    const auto uneven_64 = lazy_scene(scenery, MZT_PARTS_MESHES, nullptr, msvc);
    const auto turnouts =
        lazy_scene(scenery, MZT_PARTS_MESHES, nullptr, mzt::mesh_options(), MZT_TURNOUTS_ALL);
    constexpr std::size_t train = 2 * host::Train::wagons;
    return {
        {"load", [=] { return load(scenery, MZT_TURNOUTS_OFF); }},
        {"load_turnouts", [=] { return load(scenery, MZT_TURNOUTS_ALL); }},
        {"crossing_edit", edit_crossing},
        {"plan", [=] { return plan(uneven()); }},
        {"mesh", [=] { return build_fresh(uneven()); }},
        {"mesh_2t", [=] { return build(uneven(), 1); }},
        {"mesh_all", [=] { return build(uneven(), MZT_WORKERS_AUTO); }},
        {"mesh_64", [=] { return build(uneven_64(), 0, msvc); }},
        {"mesh_turnouts", [=] { return build_fresh(turnouts()); }},
        {"mesh_baseline", [=] { return mesh_baseline(uneven()); }},
        {"fill", [=] { return fill(uneven()); }},
        {"compact", [=] { return build(uneven(), 0, compact); }},
        {"flat", [=] { return build(flat(), 0); }},
        {"flat_baseline", [=] { return mesh_baseline(flat()); }},
        {"sleepers", [=] { return build(sleepers(), 0); }},
        {"sleepers_baseline",
         [=] {
             return build_baseline(sleepers(), baseline::count_sleepers, baseline::place_sleepers);
         }},
        {"pose", [=] { return poses(uneven(), train, 0); }},
        {"pose_single", [=] { return poses(uneven(), 1, 0); }},
        {"pose_baseline", [=] { return poses_baseline(uneven(), false); }},
        {"pose_bend", [=] { return poses(uneven(), train, MZT_AXLE_BEND); }},
        {"pose_bend_single", [=] { return poses(uneven(), 1, MZT_AXLE_BEND); }},
        {"pose_bend_baseline", [=] { return poses_baseline(uneven(), true); }},
        {"ride", [=] { return ride(uneven()); }},
    };
}

} // namespace bench
