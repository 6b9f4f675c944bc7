#include "flight.hpp"

#include "baseline/import.hpp"
#include "baseline/mesh.hpp"
#include "baseline/ride.hpp"
#include "meshes.hpp"
#include "stopwatch.hpp"
#include "train.hpp"

#include <algorithm>
#include <cmath>
#include <list>
#include <map>
#include <thread>
#include <utility>

namespace host {
namespace {

using baseline::Vec3;

constexpr double section_m = 1000;

struct Section {
    Vec3 centre;
    std::vector<mzt_track> tracks;

    [[nodiscard]] bool is_within(double range_m, Vec3 camera) const {
        return length(centre - camera) <= range_m;
    }
};

/// The sections in the order of a tour: from the lowest x, always on to the nearest one left.
std::vector<Section> tour(const World &world) {
    const auto middle = [](double m) { return (std::floor(m / section_m) + 0.5) * section_m; };
    std::map<std::pair<double, double>, std::vector<mzt_track>> tracks_at;
    for (const mzt_track track : world.rail_tracks()) {
        const Vec3 cell = baseline::vec3(world.snapshot.track(track).cell_centre);
        tracks_at[{middle(cell.x), middle(cell.z)}].push_back(track);
    }
    std::vector<Section> sections;
    sections.reserve(tracks_at.size());
    for (auto &[place, tracks] : tracks_at) {
        sections.push_back({{place.first, 0, place.second}, std::move(tracks)});
    }
    for (auto at = sections.begin(); sections.end() - at > 1; ++at) {
        const auto nearer = [&](const Section &a, const Section &b) {
            return length(a.centre - at->centre) < length(b.centre - at->centre);
        };
        std::iter_swap(at + 1, std::min_element(at + 1, sections.end(), nearer));
    }
    return sections;
}

/// Flies the tour from out of sight. In each frame, `frame` gets the camera and the sections that
/// have just come within range, and returns its time spent on geometry.
template <class Frame>
void fly(const World &world, double range_m, Flight &flight, Frame frame) {
    const std::vector<Section> sections = tour(world);
    flight.sections = sections.size();
    if (sections.empty()) {
        return;
    }
    std::list<Section> unseen(sections.begin(), sections.end());
    Vec3 camera = sections.front().centre - Vec3{Flight::view_m + 2 * Flight::look_ahead_m, 0, 0};
    for (const Section &goal : sections) {
        while (!goal.is_within(Flight::step_m, camera)) {
            camera = camera + normalised(goal.centre - camera) * Flight::step_m;
            std::vector<Section> seen;
            unseen.remove_if([&](const Section &section) {
                const bool near = section.is_within(range_m, camera);
                if (near) {
                    seen.push_back(section);
                }
                return near;
            });
            const double ms = frame(camera, seen);
            flight.worst_frame_ms = std::max(flight.worst_frame_ms, ms);
            flight.total_ms += ms;
        }
    }
}

/// `build` makes one section at once, and returns its time.
template <class Build>
Flight fly_building_at_sight(const World &world, Build build) {
    Flight flight;
    fly(world, Flight::view_m, flight, [&](Vec3, const std::vector<Section> &seen) {
        double frame_ms = 0;
        for (const Section &section : seen) {
            const double ms = build(section, flight);
            flight.worst_section_ms = std::max(flight.worst_section_ms, ms);
            frame_ms += ms;
        }
        return frame_ms;
    });
    return flight;
}

template <class Work>
void time_allocation(Flight &flight, const Work &allocate) {
    flight.worst_allocation_ms = std::max(flight.worst_allocation_ms, time_ms(allocate));
}

/// Plans a section and gives it memory. Returns the time spent in the library.
double prepare(const World &world, const Section &section, mzt::Plan &plan, Storage &storage,
               Flight &flight) {
    std::vector<mzt_chunk> chunks;
    const double ms = time_ms([&] {
        plan = plan_tracks(world.snapshot, section.tracks);
        chunks = plan.chunks();
    });
    time_allocation(flight, [&] { storage = Storage(chunks); });
    flight.vertices += totals(chunks).vertices;
    return ms;
}

} // namespace

// Like the simulator, each flight keeps the memory of every section that it has seen.

Flight fly_with_baseline(const World &world) {
    std::list<std::vector<baseline::Vertex>> meshes;
    std::list<std::vector<baseline::Matrix>> sleepers;
    return fly_building_at_sight(world, [&](const Section &section, Flight &flight) {
        const auto tracks = baseline::import_tracks(world.snapshot, section.tracks);
        Totals counts;
        for (const baseline::Track &track : tracks) {
            counts.vertices += count_vertices(track);
            counts.sleepers += count_sleepers(track);
        }
        flight.vertices += counts.vertices;
        time_allocation(flight, [&] {
            meshes.emplace_back(counts.vertices);
            sleepers.emplace_back(counts.sleepers);
        });
        return time_ms([&] {
            baseline::Vertex *vertex = meshes.back().data();
            baseline::Matrix *matrix = sleepers.back().data();
            for (const baseline::Track &track : tracks) {
                vertex = build_mesh(track, vertex);
                matrix = place_sleepers(track, matrix);
            }
        });
    });
}

Flight fly_blocking(const World &world, const mzt::Context &context) {
    std::list<Storage> meshes;
    return fly_building_at_sight(world, [&](const Section &section, Flight &flight) {
        mzt::Plan plan;
        const double plan_ms = prepare(world, section, plan, meshes.emplace_back(), flight);
        return plan_ms +
               time_ms([&] { std::exchange(plan, {}).build(context, meshes.back().buffers()); });
    });
}

Flight fly_in_background(const World &world, const mzt::Context &context) {
    struct Pending {
        Section section;
        mzt::Build build;
    };
    std::vector<std::shared_ptr<Storage>> meshes;
    std::list<Pending> pending;
    Flight flight;
    const auto frame = [&](Vec3 camera, const std::vector<Section> &seen) {
        double ms = time_ms([&] {
            pending.remove_if([&](Pending &one) {
                const bool done = one.build.poll();
                if (!done && !one.section.is_within(Flight::view_m, camera)) {
                    return false;
                }
                flight.late_sections += done ? 0 : 1;
                one.build.collect();
                return true;
            });
        });
        for (const Section &section : seen) {
            mzt::Plan plan;
            const auto storage = meshes.emplace_back(std::make_shared<Storage>());
            ms += prepare(world, section, plan, *storage, flight);
            mzt::Build &build = pending.emplace_back(Pending{section, {}}).build;
            ms += time_ms([&] {
                build = std::exchange(plan, {}).start(context, storage->buffers(), storage);
            });
        }
        // Stands in for drawing. Frames in which no worker is busy are skipped, to save time.
        if (!pending.empty()) {
            std::this_thread::sleep_for(std::chrono::duration<double>(frame_s));
        }
        return ms;
    };
    fly(world, Flight::view_m + Flight::look_ahead_m, flight, frame);
    return flight;
}

} // namespace host
