// What the baseline knows of a rail track, once it is linked and its amounts are settled.
#pragma once

#include "curve.hpp"
#include "field.hpp"

#include <array>
#include <optional>
#include <vector>

namespace baseline {

/// A point of a cross-section: x to the right, y up.
struct SectionPoint {
    float x = 0, y = 0, normal_x = 0, normal_y = 0, u = 0;
    /// The share of the displacement that the point follows.
    float weight = 1;
};
using Section = std::vector<SectionPoint>;

struct Sizes {
    double gauge_m = 0, height_m = 0, shoulder_m = 0, slope_m = 0;
    /// The height of the ballast's shoulders above the path.
    double top_m = 0;
};

/// The ring that two tracks share where they meet.
struct Joint {
    Vec3 centre, right;
};

struct PathEnd {
    double roll_rad = 0;
    Amounts amounts;
    double dip_mm = 0;
    Sizes sizes;
    std::optional<Joint> joint;
};

/// Rail joints at a fixed spacing, counted along a run of tracks.
struct JointRun {
    double spacing_m = 0;
    double phase_at_start_m = 0;
    /// -1 where the run is counted against the path.
    double sign = 1;
};

struct Path {
    Curve curve;
    PathEnd start, end;
    bool uneven = false;
    Amounts amounts;
    double dip_mm = 0;
    std::optional<JointRun> joints;

    [[nodiscard]] Amounts amounts_at(double distance_m) const;
    /// The distance past the last rail joint, or -1 without joints.
    [[nodiscard]] double joint_phase_m(double distance_m) const;
    [[nodiscard]] double dip_m(double distance_m) const;
};

struct Sleepers {
    double step_m = 0;
    double left_m = 0, forward_m = 0, up_m = 0;
};

struct Track {
    /// One path, or the two of a switch.
    std::vector<Path> paths;
    double gauge_m = 0;
    double texture_length_m = 0;
    /// Whether the rails of each path have a material.
    std::array<bool, 2> has_rails{};
    bool has_ballast = false;
    /// The right rail and its blade tip, with x counted from the gauge line.
    Section rail, tip;
    std::optional<Sleepers> sleepers;
    /// What vertices and sleepers are relative to.
    Vec3 origin;
};

} // namespace baseline
