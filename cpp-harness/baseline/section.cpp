#include "section.hpp"

#include <algorithm>
#include <cstddef>
#include <numbers>

namespace baseline {

Section rail_section(const Section &outline, Side side, const PathEnd &end) {
    const auto cos = static_cast<float>(std::cos(end.roll_rad));
    const auto sin = static_cast<float>(std::sin(end.roll_rad));
    const auto half_gauge = static_cast<float>(end.sizes.gauge_m / 2);
    const float mirror = side == Side::right ? 1.0F : -1.0F;
    Section section = outline;
    for (SectionPoint &point : section) {
        const float x = mirror * (half_gauge + point.x);
        const float normal_x = mirror * point.normal_x;
        point = {x * cos + point.y * sin, point.y * cos - x * sin,
                 normal_x * cos + point.normal_y * sin, point.normal_y * cos - normal_x * sin,
                 point.u};
    }
    if (side == Side::left) {
        std::reverse(section.begin(), section.end());
    }
    return section;
}

Section ballast_section(const Track &track, const PathEnd &end) {
    const Sizes &sizes = end.sizes;
    const double shoulder = sizes.gauge_m / 2 + std::abs(sizes.shoulder_m);
    const double foot = shoulder + std::abs(sizes.slope_m);
    const double top = sizes.top_m;

    // A texture length of exactly 4 asks for a fixed mapping.
    constexpr double fixed_normal_rad = 75 * std::numbers::pi / 180;
    double normal_x = std::cos(fixed_normal_rad);
    double normal_y = std::sin(fixed_normal_rad);
    double shoulder_u = 0.17;
    double foot_u = 0.5;
    if (track.texture_length_m != 4) {
        const double slant = std::hypot(sizes.slope_m, sizes.height_m);
        normal_x = slant > 0 ? sizes.height_m / slant : 1;
        normal_y = slant > 0 ? sizes.slope_m / slant : 0;
        shoulder_u = shoulder / track.texture_length_m;
        foot_u = (shoulder + (slant > 0 ? slant : 1)) / track.texture_length_m;
    }

    const auto point = [](auto... numbers) { return SectionPoint{static_cast<float>(numbers)...}; };
    const double x = shoulder * std::cos(end.roll_rad);
    const double drop = shoulder * std::sin(end.roll_rad);
    return {point(foot, top - sizes.height_m, normal_x, normal_y, 0.5 - foot_u, 0),
            point(x, top - drop, normal_x, normal_y, 0.5 - shoulder_u, 1),
            point(0, top + 0.01, 0, 1, 0.5, 1),
            point(-x, top + drop, -normal_x, normal_y, 0.5 + shoulder_u, 1),
            point(-foot, top - sizes.height_m, -normal_x, normal_y, 0.5 + foot_u, 0)};
}

Section mix(const Section &from, const Section &to, float share) {
    Section section(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) {
        section[i] = mix(from[i], to[i], share);
    }
    return section;
}

} // namespace baseline
