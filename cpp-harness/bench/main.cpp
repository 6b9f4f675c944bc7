// Times the library against the scalar baseline, in one run and through the C ABI.

#include "edits.hpp"
#include "host/command_line.hpp"
#include "host/flight.hpp"
#include "host/meshes.hpp"
#include "host/stopwatch.hpp"
#include "view.hpp"
#include "workloads.hpp"
#include "yard.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>

/// What callgrind is told to count, by this name.
extern "C" void bench_counted(const bench::Work &work) {
    work.run();
}

namespace {

constexpr const char *usage = R"(Usage: mzt-bench [OPTIONS] [SCENERY]

Times the library and the scalar baseline on a scenery's rail tracks, and ends with lines of
name<TAB>number. Tracks without an `uneven` value get 18, and switches 18;35.

  --rounds N      Each figure is the best of N rounds, in which the workloads take turns. [5]
  --only NAMES    Times just these workloads, separated by commas. `--only view` gives the closing
                  lines of the streamer alone; so do `--only edit`, `turnouts` and `yard` for theirs.
  --profile FILE  A rail profile for every track, in the streamer's lines.
  --copies N      Lays the scenery N times side by side, in the streamer's lines. [1]
  --write-yard FILE  Saves the generated station of the `yard_` lines as a scenery.
  --once NAME     Runs one workload once, and prints its number of items. To count instructions:
                  valgrind --tool=callgrind --toggle-collect=bench_counted mzt-bench --once mesh
  --list all      Prints the names of the workloads.
)";

using host::never_ms;

struct Result {
    bench::Work work;
    double ms = never_ms;

    [[nodiscard]] double items() const { return static_cast<double>(work.items); }
    [[nodiscard]] double item_ns() const { return 1e6 * ms / items(); }
};
using Results = std::map<std::string, Result>;

/// The workloads take turns, so that a busy moment on the machine does not fall on one alone.
Results time_workloads(const std::vector<bench::Workload> &workloads, unsigned rounds) {
    constexpr double turn_ms = 60;
    Results results;
    for (const bench::Workload &workload : workloads) {
        results[workload.name].work = workload.prepare();
    }
    for (unsigned round = 0; round < rounds; ++round) {
        for (auto &[name, result] : results) {
            const host::Stopwatch turn;
            do {
                result.work.reset();
                result.ms = std::min(result.ms, host::time_ms(result.work.run));
            } while (turn.ms() < turn_ms);
        }
    }
    std::printf("%-20s %10s %12s %14s\n", "workload", "items", "ms", "ns an item");
    for (const bench::Workload &workload : workloads) {
        const Result &result = results.at(workload.name);
        std::printf("%-20s %10zu %12.3f %14.2f\n", workload.name.c_str(), result.work.items,
                    result.ms, result.item_ns());
    }
    return results;
}

void figure(const char *name, double value) {
    std::printf("%s\t%.3f\n", name, value);
}

void print_speeds(const Results &results) {
    const auto ms = [&](const char *name) { return results.at(name).ms; };
    const auto ns = [&](const char *name) { return results.at(name).item_ns(); };
    std::printf("vertices\t%zu\n", results.at("mesh").work.items);
    figure("mesh_ms_1t", ms("mesh"));
    figure("mesh_ms_2t", ms("mesh_2t"));
    figure("mesh_ms_all", ms("mesh_all"));
    figure("mesh_speedup_1t", ms("mesh_baseline") / ms("mesh"));
    figure("mesh_over_fill_1t", ms("mesh") / ms("fill"));
    figure("mesh_2t_over_1t_speed", ms("mesh") / ms("mesh_2t"));
    figure("mesh_64_ms_1t", ms("mesh_64"));
    figure("compact_ms_1t", ms("compact"));
    figure("flat_ms_1t", ms("flat"));
    figure("flat_speedup_1t", ms("flat_baseline") / ms("flat"));
    figure("sleeper_ns", ns("sleepers"));
    figure("sleeper_speedup", ms("sleepers_baseline") / ms("sleepers"));
    figure("pose_ns", ns("pose"));
    figure("pose_speedup", ms("pose_baseline") / ms("pose"));
    figure("pose_single_ns", ns("pose_single"));
    figure("pose_single_speedup", ms("pose_baseline") / ms("pose_single"));
    figure("pose_bend_ns", ns("pose_bend"));
    figure("pose_bend_speedup", ms("pose_bend_baseline") / ms("pose_bend"));
    figure("pose_bend_single_speedup", ms("pose_bend_baseline") / ms("pose_bend_single"));
    figure("ride_frame_ms", ns("ride") / 1e6);
    figure("load_ms", ms("load"));
}

/// Each figure is the worst of a flight, from the flight in which that was least.
void print_flights(const host::World &world, unsigned rounds) {
    const mzt::Context context;
    double frame_ms = never_ms;
    double section_ms = never_ms;
    double allocation_ms = never_ms;
    for (unsigned round = 0; round < rounds; ++round) {
        const host::Flight blocking = host::fly_blocking(world, context);
        section_ms = std::min(section_ms, blocking.worst_section_ms);
        allocation_ms = std::min(allocation_ms, blocking.worst_allocation_ms);
        frame_ms = std::min(frame_ms, host::fly_in_background(world, context).worst_frame_ms);
    }
    figure("worst_frame_ms", frame_ms);
    figure("worst_section_ms", section_ms);
    figure("worst_section_baseline_ms", host::fly_with_baseline(world).worst_section_ms);
    figure("worst_section_allocation_ms", allocation_ms);
}

void print_sizes(const host::World &world) {
    const auto size = [&](const char *name, mzt_layout layout, mzt_topology topology, bool shared) {
        const mzt::Plan plan =
            host::plan_tracks(world.snapshot, world.rail_tracks(), MZT_PARTS_MESHES,
                              mzt::mesh_options(layout, topology));
        const std::vector<mzt_chunk> chunks = plan.chunks();
        const host::Totals totals = host::totals(chunks);
        const bool wide = std::any_of(chunks.begin(), chunks.end(),
                                      [](const mzt_chunk &chunk) { return chunk.count > 65536; });
        const std::size_t indices = shared ? plan.indices<std::uint32_t>().size() : totals.indices;
        figure(name, static_cast<double>(totals.bytes + indices * (wide ? 4 : 2)) / 1e6);
    };
    size("strips_mb", MZT_LAYOUT_FLOAT_48, MZT_TOPOLOGY_STRIPS, false);
    size("compact_28_mb", MZT_LAYOUT_PACKED_28, MZT_TOPOLOGY_INDEXED, true);
    size("compact_own_indices_mb", MZT_LAYOUT_PACKED_24, MZT_TOPOLOGY_INDEXED, false);
    size("compact_mb", MZT_LAYOUT_PACKED_24, MZT_TOPOLOGY_INDEXED, true);
}

void print_view(const std::string &prefix, const bench::View &view) {
    const auto line = [&prefix](const char *name, double value) {
        figure((prefix + name).c_str(), value);
    };
    line("flat_mb", view.flat_bytes / 1e6);
    line("view_mb", view.most_bytes / 1e6);
    line("view_over_flat_memory", view.most_bytes / view.flat_bytes);
    line("jump_flat_ms", view.jump_flat_ms);
    line("jump_ms", view.jump_ms);
    line("jump_over_flat_time", view.jump_ms / view.jump_flat_ms);
    line("draws", view.draws);
    line("draws_over_flat", view.draws / view.flat_draws);
    line("flight_upload_over_flat", view.upload_bytes / view.flat_upload_bytes);
    line("flight_frame_ms", view.flight_frame_ms);
    line("train_mean_ms", view.train_mean_ms);
    line("still_frame_ms", view.still_frame_ms);
    line("turn_frame_ms", view.turn_frame_ms);
    line("lens_over_flat_memory", view.lens_bytes / view.flat_bytes);
    line("lens_frame_ms", view.lens_frame_ms);
    line("lens_frames", view.lens_frames);
    line("whole_frames", view.whole_frames);
    line("picture_frames", view.picture_frames);
    line("view_error_px", view.error_px);
}

/// The lines of one world.
void print_view(const host::CommandLine &line, const std::string &prefix, host::World world) {
    if (const std::string &file = line.options.at("--profile"); !file.empty()) {
        const mzt::Profile profile = mzt::Profile::read(file);
        world.edit_rails([&profile](mzt_track_desc &desc) { desc.profile = profile.get(); });
    }
    bench::multiply(world, line.number("--copies"));
    print_view(prefix, bench::measure_view(world, std::max(line.number("--rounds"), 1U)));
}

std::vector<bench::Workload> pick(const std::vector<bench::Workload> &workloads,
                                  const std::string &names) {
    std::vector<bench::Workload> picked;
    for (std::size_t from = 0; from <= names.size();) {
        const std::string name = names.substr(from, names.find(',', from) - from);
        const auto found = std::find_if(workloads.begin(), workloads.end(),
                                        [&](const auto &one) { return one.name == name; });
        if (found == workloads.end()) {
            throw std::runtime_error("no workload is named '" + name + "'; try --list all");
        }
        picked.push_back(*found);
        from += name.size() + 1;
    }
    return picked;
}

Results time_turnouts(const std::vector<bench::Workload> &workloads, unsigned rounds) {
    return time_workloads(pick(workloads, "load,load_turnouts,mesh,mesh_turnouts"), rounds);
}

void print_turnouts(const host::CommandLine &line, const std::string &prefix, host::World world,
                    const Results &results) {
    print_view(line, prefix, std::move(world));
    const auto ms = [&](const char *name) { return results.at(name).ms; };
    const auto ratio = [&prefix](const char *name, double value) {
        figure((prefix + "over_plain_" + name).c_str(), value);
    };
    ratio("vertices", results.at("mesh_turnouts").items() / results.at("mesh").items());
    ratio("mesh", ms("mesh_turnouts") / ms("mesh"));
    ratio("load", ms("load_turnouts") / ms("load"));
}

void print_yard(const host::CommandLine &line, unsigned rounds) {
    const bench::Loader yard = [text = bench::yard_text()](mzt_turnouts turnouts) {
        return host::World::parse(text, turnouts);
    };
    const Results results = time_turnouts(bench::workloads(yard), rounds);
    print_view(line, "yard_", yard(MZT_TURNOUTS_OFF));
    print_turnouts(line, "yard_turnouts_", yard(MZT_TURNOUTS_ALL), results);
}

void print_edit(const Results &results, unsigned rounds) {
    const bench::Edit edit = bench::measure_edit(rounds);
    figure("edit_commit_ms", edit.commit_ms);
    figure("edit_changes_ms", edit.changes_ms);
    figure("changes_over_commit", edit.changes_ms / edit.commit_ms);
    figure("crossing_edit_ms", results.at("crossing_edit").ms);
}

void benchmark(const host::CommandLine &line) {
    const std::vector<bench::Workload> workloads = bench::workloads(
        [&line](mzt_turnouts turnouts) { return host::World(line.scenery, turnouts); });
    const unsigned rounds = std::max(line.number("--rounds"), 1U);
    if (!line.options.at("--list").empty()) {
        for (const bench::Workload &workload : workloads) {
            std::puts(workload.name.c_str());
        }
    } else if (const std::string &file = line.options.at("--write-yard"); !file.empty()) {
        if (!(std::ofstream(file, std::ios::binary) << bench::yard_text() << std::flush)) {
            throw std::runtime_error("cannot write " + file);
        }
    } else if (const std::string &name = line.options.at("--once"); !name.empty()) {
        const bench::Work work = pick(workloads, name).front().prepare();
        work.reset();
        // Through a volatile pointer, so that the call is not inlined away.
        void (*volatile counted)(const bench::Work &) = bench_counted;
        counted(work);
        std::printf("%zu\n", work.items);
    } else if (const std::string &names = line.options.at("--only"); names == "view") {
        print_view(line, "", host::World(line.scenery));
    } else if (names == "yard") {
        print_yard(line, rounds);
    } else if (names == "edit") {
        print_edit(time_workloads(pick(workloads, "crossing_edit"), rounds), rounds);
    } else if (names == "turnouts") {
        print_turnouts(line, "turnouts_", host::World(line.scenery, MZT_TURNOUTS_ALL),
                       time_turnouts(workloads, rounds));
    } else if (!names.empty()) {
        time_workloads(pick(workloads, names), rounds);
    } else {
        const Results results = time_workloads(workloads, rounds);
        std::puts("");
        print_speeds(results);
        const host::World world(line.scenery);
        print_flights(world, rounds);
        print_sizes(world);
        print_edit(results, rounds);
        print_view(line, "", host::World(line.scenery));
        print_turnouts(line, "turnouts_", host::World(line.scenery, MZT_TURNOUTS_ALL), results);
        print_yard(line, rounds);
    }
}

} // namespace

int main(int count, char **arguments) {
    host::CommandLine line;
    line.options = {{"--rounds", "5"}, {"--only", ""},    {"--once", ""},      {"--list", ""},
                    {"--profile", ""}, {"--copies", "1"}, {"--write-yard", ""}};
    return host::run({arguments, arguments + count}, usage, line, benchmark);
}
