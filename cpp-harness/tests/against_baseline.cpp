// The library and the scalar baseline share no code, so each checks the other.

#include "baseline/ride.hpp"
#include "host/world.hpp"
#include "support.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numbers>
#include <string>

namespace {

/// The largest difference of each kind, and its limit.
class Differences {
public:
    void add(const char *what, double difference, double limit) {
        Worst &worst = worst_[what];
        // A NaN stays.
        if (!std::isnan(worst.difference) && !(std::abs(difference) <= worst.difference)) {
            worst = {std::abs(difference), limit, line};
        }
    }

    void add_position(const char *in_plan, const char *in_height, Vec3 difference) {
        add(in_plan, std::hypot(difference.x, difference.z), 1.5e-3);
        add(in_height, difference.y, 1e-4);
    }

    void check() const {
        REQUIRE(!worst_.empty());
        for (const auto &entry : worst_) {
            INFO(std::string(entry.first), ", of the track on line ", entry.second.line);
            CHECK(entry.second.difference <= entry.second.limit);
        }
    }

    std::uint32_t line = 0;

private:
    struct Worst {
        double difference = -1, limit = 0;
        std::uint32_t line = 0;
    };
    std::map<const char *, Worst> worst_;
};

/// Whether the library eases a path into a joint that it does not quite meet. The baseline, like
/// the simulator, moves only the mesh's end ring there.
bool is_eased(const baseline::Track &track) {
    const auto misses = [&](const baseline::Path &path, const baseline::PathEnd &end, double t) {
        return end.joint &&
               (length(end.joint->centre - path.curve.point(t)) > 2e-5 ||
                length(end.joint->right - right_of(path.curve.mesh_direction(t))) > 1e-3 ||
                end.sizes.gauge_m != track.gauge_m);
    };
    return std::any_of(track.paths.begin(), track.paths.end(), [&](const baseline::Path &path) {
        return misses(path, path.start, 0) || misses(path, path.end, 1);
    });
}

void compare_poses(const mzt::Snapshot &snapshot, mzt_track id, const baseline::Track &track,
                   Differences &differences) {
    // Easing reaches 2 m, and the bend looks 1.5 m further.
    const double margin_m = is_eased(track) ? 3.5 : 0;
    for (std::uint32_t k = 0; k < track.paths.size(); ++k) {
        const baseline::Path &path = track.paths[k];
        for (int step = 0; 2 * margin_m + 1.3 * step < path.curve.length_m(); ++step) {
            const double s_m = margin_m + 1.3 * step;
            const mzt_pose got = snapshot.pose({id, s_m, k, MZT_AXLE_BEND});
            const baseline::Pose wanted = pose(track, path, s_m);
            differences.add_position("pose in plan", "pose height",
                                     vec3(got.design_position) + vec3(got.displacement) -
                                         wanted.position);
            differences.add("roll", got.cant_rad + got.roll_offset_rad - wanted.roll_rad, 1e-4);
            differences.add(
                "yaw", std::remainder(got.yaw_rad - wanted.yaw_rad, 2 * std::numbers::pi), 1e-4);
            differences.add("pitch", got.pitch_rad - wanted.pitch_rad, 1e-4);
            differences.add("bend", length(vec3(got.bend_per_m) - bend_per_m(path, s_m)), 1e-4);
            const double phase_m = got.joint_phase_m - path.joint_phase_m(s_m);
            differences.add("joint phase",
                            path.joints ? std::remainder(phase_m, got.joint_spacing_m) : phase_m,
                            2e-3);
        }
    }
}

void compare_meshes(const mzt::Snapshot &snapshot, mzt_track id, const baseline::Track &track,
                    Differences &differences) {
    const auto got = build<baseline::Vertex>(snapshot, id, MZT_PARTS_MESHES);
    REQUIRE(got.size() == count_vertices(track));
    std::vector<baseline::Vertex> wanted(got.size());
    REQUIRE(build_mesh(track, wanted.data()) == wanted.data() + wanted.size());
    if (is_eased(track)) {
        return;
    }
    // The library's normals follow gradient, cant and waves, and the baseline's do not. Sceneries
    // make buffer stops of very steep track.
    const Vec3 chord = track.paths[0].curve.point(1) - track.paths[0].curve.point(0);
    const double tilt_rad = std::asin(std::abs(normalised(chord).y));
    for (std::size_t i = 0; i < got.size(); ++i) {
        differences.add_position("vertex in plan", "vertex height",
                                 vec3(got[i].position) - vec3(wanted[i].position));
        const double turn = length(vec3(got[i].normal) - vec3(wanted[i].normal));
        differences.add("normal, past the gradient", std::max(turn - tilt_rad, 0.0), 0.15);
        differences.add("u", got[i].uv[0] - wanted[i].uv[0], 1e-3);
        differences.add("v", std::remainder(got[i].uv[1] - wanted[i].uv[1], 1), 1e-3);
    }
}

void compare_sleepers(const mzt::Snapshot &snapshot, mzt_track id, const baseline::Track &track,
                      Differences &differences) {
    const auto got = build<baseline::Matrix>(snapshot, id, MZT_PARTS_SLEEPERS);
    REQUIRE(got.size() == count_sleepers(track));
    if (is_eased(track)) {
        return;
    }
    std::vector<baseline::Matrix> wanted(got.size());
    place_sleepers(track, wanted.data());
    for (std::size_t i = 0; i < got.size(); ++i) {
        const auto column = [&](std::size_t at) {
            return Vec3{got[i][at] - wanted[i][at], got[i][at + 1] - wanted[i][at + 1],
                        got[i][at + 2] - wanted[i][at + 2]};
        };
        for (const std::size_t axis : {0U, 4U, 8U}) {
            differences.add("sleeper axis", length(column(axis)), 1e-3);
        }
        differences.add_position("sleeper in plan", "sleeper height", column(12));
    }
}

/// Returns the share of the tracks that is compared in full.
double compare(const host::World &world) {
    std::map<mzt_track, std::uint32_t> lines;
    const std::vector<mzt_entry> entries = world.scenery.entries();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        lines[world.tracks[i]] = entries[i].line;
    }
    const std::vector<mzt_track> ids = world.rail_tracks();
    const std::vector<baseline::Track> tracks = baseline::import_tracks(world.snapshot, ids);
    Differences differences;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        differences.line = lines[ids[i]];
        compare_poses(world.snapshot, ids[i], tracks[i], differences);
        compare_meshes(world.snapshot, ids[i], tracks[i], differences);
        compare_sleepers(world.snapshot, ids[i], tracks[i], differences);
    }
    differences.check();
    const auto eased = std::count_if(tracks.begin(), tracks.end(), is_eased);
    return 1 - static_cast<double>(eased) / static_cast<double>(tracks.size());
}

const char *shared_folder() {
    return std::getenv("MZT_SHARED");
}

} // namespace

TEST_CASE("the library's poses, meshes and sleepers are the baseline's on the demo scenery") {
    host::World world(host::demo_scenery);
    SUBCASE("as it is") {}
    SUBCASE("without unevenness") {
        world.edit_rails([](mzt_track_desc &desc) { desc.uneven = mzt::track_desc().uneven; });
    }
    CHECK(compare(world) == 1);
}

TEST_CASE("the library's poses, meshes and sleepers are the baseline's on the real sceneries" *
          doctest::skip(shared_folder() == nullptr)) {
    const std::filesystem::path folder = std::filesystem::path(shared_folder()) / "sceneries";
    for (const char *name : {"td.scn", "andrzejki.scn", "linia053-misja5.scm"}) {
        INFO(std::string(name));
        host::World world(folder / name);
        world.edit_rails([](mzt_track_desc &desc) { desc.sleepers.step_m = 2.7F; });
        CHECK(compare(world) > 0.5);
    }
}
