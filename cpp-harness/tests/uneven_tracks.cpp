// The checks of the simulator's own unit test that are shown on built tracks: 9 to 11, and 14.

#include "support.hpp"

#include <numbers>

namespace {

double distance(const double *xyz, Vec3 wanted) {
    return length(vec3(xyz) - wanted);
}

/// The cant that each of two tracks has where the end of one meets the start of the other.
std::array<double, 2> cants_at_joint(mzt_kind first, double first_rad, mzt_kind second,
                                     double second_rad) {
    const auto track = [](mzt_kind kind, double from_z_m, double roll_rad) {
        mzt_track_desc desc = straight({0, 0, from_z_m}, {0, 0, from_z_m + 30});
        desc.kind = kind;
        desc.paths[0].start_roll_deg = static_cast<float>(roll_rad * 180 / std::numbers::pi);
        desc.paths[0].end_roll_deg = desc.paths[0].start_roll_deg;
        desc.paths[1] = desc.paths[0];
        desc.paths[1].end[0] = 2;
        return desc;
    };
    const Tracks tracks{track(first, 0, first_rad), track(second, 30, second_rad)};
    return {tracks.path(0).ends[1].cant_rad, tracks.path(1).ends[0].cant_rad};
}

/// How far unevenness moves each vertex of a track's middle ring, and how far the field there
/// would: the ballast's five points, then those of the rails.
struct RingPoint {
    Vec3 moved, field;
};

std::vector<RingPoint> middle_ring(float ballast_height_m) {
    const auto mesh = [&](const char *uneven) {
        mzt_track_desc desc = straight({110, 0, 80}, {110, 0, 180}, uneven);
        desc.ballast_height_m = ballast_height_m;
        // This radius gives even track the same 2 m pieces.
        desc.paths[0].radius_m = 100;
        const Tracks tracks{desc};
        return build<baseline::Vertex>(tracks.snapshot, tracks.ids[0], MZT_PARTS_MESHES);
    };
    const auto even = mesh("0");
    const auto uneven = mesh("18;;;0");
    REQUIRE(even.size() == uneven.size());

    const Vec3 cell_centre{125, 0, 125};
    std::vector<RingPoint> ring;
    for (std::size_t i = 0; i < even.size(); i += 2) {
        const Vec3 place = vec3(even[i].position) + cell_centre;
        if (std::abs(place.z - 130) < 0.01) {
            const mzt_field field = field_at(place);
            ring.push_back({vec3(uneven[i].position) - vec3(even[i].position),
                            vec3(field.displacement) * (18 * field.metres_per_mm)});
        }
    }
    REQUIRE(ring.size() == 5 + 2 * 12);
    return ring;
}

void check_moves_in_full(const RingPoint &point) {
    REQUIRE(length(point.field) > 0.002);
    CHECK(length(point.moved - point.field) < 1e-4);
}

} // namespace

TEST_CASE("9: an axle moves across and up, never along the track, so axles keep their spacing") {
    const Vec3 ahead{-0.8, 0, -0.6};
    const Vec3 right{0.6, 0, -0.8};
    const Tracks tracks{straight({}, ahead * 100, "18")};
    const mzt_pose pose = tracks.snapshot.pose({tracks.ids[0], 50, 0, 0});
    const mzt_field field = field_at(vec3(pose.design_position));
    const Vec3 full = vec3(field.displacement) * (18 * field.metres_per_mm);
    REQUIRE(std::abs(dot(full, ahead)) > 0.001);

    const Vec3 moved = vec3(pose.displacement);
    CHECK(dot(moved, right) == Near{dot(full, right), 1e-6});
    CHECK(moved.y == Near{full.y, 1e-6});
    CHECK(dot(moved, ahead) == Near{0, 1e-9});
}

TEST_CASE("10: an end without a control vector follows its curve, and a point has no direction") {
    const Vec3 end{30, 0, 40};
    const Vec3 right{-0.8, 0, 0.6};
    CHECK(distance(Tracks{straight({}, end)}.path(0).ends[1].right, right) < 1e-12);

    const Tracks with_point{straight({}, end), straight(end, end)};
    REQUIRE(with_point.snapshot.track(with_point.ids[0]).links[MZT_END_P2].track ==
            with_point.ids[1]);
    CHECK(with_point.path(1).outline.length_m == 0);
    CHECK(distance(with_point.path(0).ends[1].right, right) < 1e-12);

    for (const Vec3 control : {Vec3{0, 0, 0}, Vec3{0, 1, 0}}) {
        mzt_track_desc desc = straight({}, {0, 0, 10});
        store(desc.paths[0].start_control, control);
        store(desc.paths[0].end_control, {1, 0, -3});
        // The curve leaves towards its other control point, at (1, 0, 7).
        const Vec3 square_to_it{-7 / std::sqrt(50.0), 0, 1 / std::sqrt(50.0)};
        CHECK(distance(Tracks{desc}.path(0).ends[0].right, square_to_it) < 1e-12);
    }
}

TEST_CASE("11: like tracks meet at their mean cant, and a switch yields to plain track") {
    const auto check = [](std::array<double, 2> cants_rad, double wanted_rad) {
        CHECK(cants_rad[0] == Near{wanted_rad, 1e-7});
        CHECK(cants_rad[1] == Near{wanted_rad, 1e-7});
    };
    check(cants_at_joint(MZT_KIND_SWITCH, 0.1, MZT_KIND_SWITCH, -0.1), 0);
    check(cants_at_joint(MZT_KIND_PLAIN, 0.2, MZT_KIND_PLAIN, 0.4), 0.3);
    check(cants_at_joint(MZT_KIND_SWITCH, 0.1, MZT_KIND_PLAIN, 0), 0);
    check(cants_at_joint(MZT_KIND_PLAIN, 0, MZT_KIND_SWITCH, 0.1), 0);
}

TEST_CASE("14: the rails and the top of the ballast move in full, and its foot stays") {
    const std::vector<RingPoint> ring = middle_ring(0.2F);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (i == 0 || i == 4) {
            CHECK(length(ring[i].moved) == 0);
        } else {
            check_moves_in_full(ring[i]);
        }
    }
    const Vec3 middle_of_slope = (ring[0].moved + ring[1].moved) * 0.5;
    CHECK(length(middle_of_slope - ring[1].field * 0.5) < 1e-4);

    const std::vector<RingPoint> without_ballast = middle_ring(0);
    for (const RingPoint &point : std::span(without_ballast).subspan(5)) {
        check_moves_in_full(point);
    }
}
