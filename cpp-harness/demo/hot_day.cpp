#include "hot_day.hpp"

#include "host/stopwatch.hpp"
#include "host/world.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

constexpr double pivots_apart_m = 8;
constexpr double bogie_m = 1.8;

/// Sets or clears a buckle. This is all that a host does, and the next pose has it.
void set_buckle(host::World &world, mzt_track track, const mzt_buckle &buckle) {
    const mzt::Snapshot before = world.snapshot.clone();
    std::vector<mzt_change> changes;
    const double ms = host::time_ms([&] {
        mzt_track_desc desc = world.network.desc(track);
        desc.buckle = buckle;
        world.network.update(track, desc);
        world.snapshot = world.network.commit();
        changes = world.snapshot.changes_since(before);
    });
    std::printf("  The edit takes %.3f ms, and changes the meshes of %td of the %zu tracks.\n", ms,
                std::ranges::count(changes, MZT_CHANGE_MESHES, &mzt_change::kind),
                world.tracks.size());
}

void print_wagon(const mzt::Snapshot &snapshot, mzt_track track, double s_m) {
    const mzt_axle front{track, s_m + pivots_apart_m / 2, 0, 0};
    const mzt_axle rear{track, s_m - pivots_apart_m / 2, 0, 0};
    const double curvature_per_m =
        (snapshot.buckle_curvature(front, bogie_m) + snapshot.buckle_curvature(rear, bogie_m)) / 2;
    // The line runs along z, so its right is -x.
    std::printf("  %9.0f %12.0f %12.0f %18.2f\n", s_m, -1000 * snapshot.pose(front).displacement[0],
                -1000 * snapshot.pose(rear).displacement[0], 1000 * curvature_per_m);
}

} // namespace

void run_hot_day() {
    host::World world(host::hot_day_scenery);
    std::puts("\nA hot day, on a scenery of its own");
    const std::vector<mzt_entry> entries = world.scenery.entries();
    for (std::size_t entry = 0; entry < entries.size(); ++entry) {
        const std::string text = mzt::format_attributes(world.scenery.desc(entry));
        std::printf("  %-8s %.50s%s\n", entries[entry].name, text.c_str(),
                    text.size() > 50 ? "..." : "");
    }

    const mzt_track track = world.tracks.at(1);
    const mzt_heat_limits heat = world.snapshot.heat_limits(track);
    const mzt_buckle_shape shape = world.snapshot.try_buckle(track, heat.natural);
    std::printf("  A train may buckle `%s` once its rails reach %.0f C; at %.0f C it needs none.\n",
                entries[1].name, heat.low_c, heat.high_c);
    std::printf("  %9s %12s %12s %18s\n", "wagon at", "front pivot", "rear pivot",
                "buckle's curvature");
    std::printf("  %9s %12s %12s %18s\n", "m", "mm right", "mm right", "1/km");
    constexpr double step_m = 4;
    for (int step = -3; step <= 7; ++step) {
        const double s_m = shape.centre_m + step * step_m;
        print_wagon(world.snapshot, track, s_m);
        if (step == -1) {
            std::printf("  The track buckles under the wagon, %.0f mm to the %s at %.0f m.\n",
                        1000 * std::abs(shape.amplitude_m),
                        shape.amplitude_m > 0 ? "right" : "left", shape.centre_m);
            set_buckle(world, track, heat.natural);
            print_wagon(world.snapshot, track, s_m);
        }
    }
    std::puts("  The track is repaired.");
    set_buckle(world, track, mzt::track_desc().buckle);
}
