// Cross-sections of rails and ballast, rolled to a path's end.
#pragma once

#include "track.hpp"

namespace baseline {

enum class Side { left, right };

/// A rail or blade tip with the given outline.
Section rail_section(const Section &outline, Side side, const PathEnd &end);

/// Foot, shoulder, crown, shoulder and foot, from right to left.
Section ballast_section(const Track &track, const PathEnd &end);

inline SectionPoint mix(const SectionPoint &from, const SectionPoint &to, float share) {
    return {mix(from.x, to.x, share),
            mix(from.y, to.y, share),
            mix(from.normal_x, to.normal_x, share),
            mix(from.normal_y, to.normal_y, share),
            mix(from.u, to.u, share),
            from.weight};
}

Section mix(const Section &from, const Section &to, float share);

} // namespace baseline
