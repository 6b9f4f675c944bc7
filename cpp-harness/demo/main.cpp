// A small host: it loads a scenery, builds its meshes, runs a train along it and flies a camera
// over it, through the library's public headers alone.

#include "host/command_line.hpp"
#include "host/flight.hpp"
#include "host/meshes.hpp"
#include "host/stopwatch.hpp"
#include "hot_day.hpp"
#include "journey.hpp"

#include <algorithm>

namespace {

constexpr const char *usage = R"(Usage: mzt-demo [OPTIONS] [SCENERY]

Loads a scenery, builds its meshes, runs a train along it and flies a camera over it. Without a
scenery, it takes the built-in one, and then buckles a track under a rolling wagon.
Tracks without an `uneven` value get 18, and switches 18;35.

  --workers N  Threads that build meshes beside the main one. [one for each further processor]
)";

/// Text from a scenery, without the control characters that a terminal would obey.
std::string printable(std::string text) {
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    // The second range of controls is C2 80 to C2 9F in UTF-8.
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i - 1] == '\xc2' && static_cast<unsigned char>(text[i]) < 0xa0) {
            text.replace(i - 1, 2, "??");
        }
    }
    return text;
}

void print_scenery(const host::World &world, double load_ms) {
    std::size_t switches = 0;
    double length_m = 0;
    const std::vector<mzt_track> rails = world.rail_tracks();
    for (const mzt_track track : rails) {
        const mzt_track_info info = world.snapshot.track(track);
        switches += info.kind == MZT_KIND_SWITCH ? 1 : 0;
        for (std::uint32_t path = 0; path < info.path_count; ++path) {
            length_m += world.snapshot.path(track, path).outline.length_m;
        }
    }
    const std::size_t loaded = world.snapshot.tracks().size();
    std::printf(
        "  %.1f km of railway in %zu tracks and %zu switches; %zu pieces of road and river\n",
        length_m / 1000, rails.size() - switches, switches, loaded - rails.size());
    std::printf("  read, linked and settled in %.1f ms\n", load_ms);
    if (loaded < world.tracks.size()) {
        std::printf("  %zu entries are past the library's limits\n", world.tracks.size() - loaded);
    }

    constexpr std::size_t shown = 3;
    const std::vector<mzt_warning> warnings = world.scenery.warnings();
    for (std::size_t i = 0; i < std::min(shown, warnings.size()); ++i) {
        std::printf("  warning: %s:%u: %s\n", printable(warnings[i].file).c_str(), warnings[i].line,
                    printable(warnings[i].message).c_str());
    }
    if (warnings.size() > shown) {
        std::printf("  and %zu more warnings\n", warnings.size() - shown);
    }
}

void build_meshes(const host::World &world, const mzt::Context &context) {
    const std::vector<mzt_track> tracks = world.snapshot.tracks();
    const auto row = [&](const char *name, mzt_parts parts, const mzt_mesh_options &options) {
        const mzt::Plan plan = host::plan_tracks(world.snapshot, tracks, parts, options);
        const std::vector<mzt_chunk> chunks = plan.chunks();
        const host::Storage storage(chunks);
        const double ms = host::time_ms([&] { plan.build(context, storage.buffers()); });
        const host::Totals totals = host::totals(chunks);
        const std::size_t bytes = totals.bytes + 4 * plan.indices<std::uint32_t>().size();
        std::printf("  %-36s %9zu %8.1f %8.2f\n", name, totals.vertices + totals.sleepers,
                    static_cast<double>(bytes) / 1e6, ms);
    };
    std::printf("\nMeshes of the whole scenery, on the main thread and %u more\n",
                context.workers());
    std::printf("  %-36s %9s %8s %8s\n", "", "count", "MB", "ms");
    row("vertices in the simulator's strips", MZT_PARTS_MESHES, mzt::mesh_options());
    row("the same, indexed and packed", MZT_PARTS_MESHES,
        mzt::mesh_options(MZT_LAYOUT_PACKED_24, MZT_TOPOLOGY_INDEXED));
    row("sleeper matrices", MZT_PARTS_SLEEPERS, mzt::mesh_options());
}

void fly(const host::World &world, const mzt::Context &context) {
    const auto row = [](const char *name, const host::Flight &flight) {
        std::printf("  %-36s %11.2f %11.2f\n", name, flight.worst_frame_ms, flight.total_ms);
    };
    const host::Flight baseline = host::fly_with_baseline(world);
    const host::Flight blocking = host::fly_blocking(world, context);
    const host::Flight background = host::fly_in_background(world, context);
    std::printf(
        "\nA camera flies over %zu sections of 1 km: the main thread's ms on their geometry\n",
        blocking.sections);
    std::printf("  %-36s %11s %11s\n", "", "worst frame", "in all");
    row("scalar code, as in the simulator", baseline);
    row("the library, blocking", blocking);
    row("the library, in the background", background);
    std::printf(
        "  The slowest blocking section took %.2f ms. Background builds start %.0f m ahead, "
        "and %zu came late.\n",
        blocking.worst_section_ms, host::Flight::look_ahead_m, background.late_sections);
    std::printf("  Apart from these, the host takes up to %.2f ms to allocate and first touch a "
                "section's memory.\n",
                blocking.worst_allocation_ms);
}

void demo(const host::CommandLine &line) {
    const bool automatic = line.options.at("--workers") == "auto";
    const mzt::Context context(automatic ? MZT_WORKERS_AUTO : line.number("--workers"));

    const host::Stopwatch loading;
    const host::World world(line.scenery);
    const double load_ms = loading.ms();
    std::printf("%s\n", printable(line.scenery).c_str());
    print_scenery(world, load_ms);
    build_meshes(world, context);
    run_train(world);
    fly(world, context);
    if (line.scenery == host::demo_scenery) {
        run_hot_day();
    }
}

} // namespace

int main(int count, char **arguments) {
    host::CommandLine line;
    line.options = {{"--workers", "auto"}};
    return host::run({arguments, arguments + count}, usage, line, demo);
}
