#include "mesh.hpp"

#include "section.hpp"

#include <algorithm>
#include <numbers>

namespace baseline {
namespace {

constexpr std::size_t ballast_points = 5;
constexpr float open_blade_m = 0.15F;
constexpr float covered_shoulder_drop_m = 0.025F;

/// All that the vertices of one station have in common, for every strip of the path.
struct Ring {
    Vec3 centre, right;
    Amounts amounts;
    double dip_m = 0;
};

class Lofter {
public:
    Lofter(const Track &track, const Path &path) : track_(track), path_(path) {
        const Curve &curve = path.curve;
        rings_.reserve(static_cast<std::size_t>(curve.pieces()) + 1);
        for (int station = 0; station <= curve.pieces(); ++station) {
            const double t = curve.parameter_of_station(station);
            Ring ring{curve.point(t), right_of(curve.mesh_direction(t)), {}, 0};
            if (path.uneven) {
                ring.amounts = path.amounts_at(station * curve.piece_m());
                ring.dip_m = path.dip_m(station * curve.piece_m());
            }
            rings_.push_back(ring);
        }
        share(rings_.front(), path.start);
        share(rings_.back(), path.end);
    }

    /// A strip over the stations `first` to `last`.
    Vertex *loft(const Section &from, const Section &to, int first, int last, Vertex *out) const {
        for (int piece = first; piece < last; ++piece) {
            out = loft_piece(from, to, first, last, piece, out);
        }
        return out;
    }

    Vertex *loft_piece(const Section &from, const Section &to, int first, int last, int piece,
                       Vertex *out) const {
        const Ring &near = rings_[static_cast<std::size_t>(piece)];
        const Ring &far = rings_[static_cast<std::size_t>(piece) + 1];
        const float share_step = 1 / static_cast<float>(last - first);
        const float share = static_cast<float>(piece - first) * share_step;
        const double v_step = path_.curve.piece_m() / track_.texture_length_m;
        const double turns = (first - piece) * v_step;
        const double v = turns - std::floor(turns);
        for (std::size_t i = 0; i < from.size(); ++i) {
            *out++ = vertex(near, mix(from[i], to[i], share), v);
            *out++ = vertex(far, mix(from[i], to[i], share + share_step), v - v_step);
        }
        return out;
    }

private:
    static void share(Ring &ring, const PathEnd &end) {
        if (end.joint) {
            ring.centre = end.joint->centre;
            ring.right = end.joint->right;
        }
    }

    static std::array<float, 3> floats(Vec3 value) {
        return {static_cast<float>(value.x), static_cast<float>(value.y),
                static_cast<float>(value.z)};
    }

    [[nodiscard]] Vertex vertex(const Ring &ring, const SectionPoint &point, double v) const {
        Vec3 position = ring.centre + ring.right * point.x + up * point.y;
        if (path_.uneven) {
            const double side = std::clamp(point.x / std::max(track_.gauge_m, 0.1), -0.5, 0.5);
            const double drop_m =
                ring.dip_m + side * cross_level_m(ring.centre, ring.right, ring.amounts);
            position =
                position + (displacement_m(position, ring.amounts) - up * drop_m) * point.weight;
        }
        const Vec3 normal = normalised(ring.right * point.normal_x + up * point.normal_y);
        return {
            floats(position - track_.origin), floats(normal), {point.u, static_cast<float>(v)}, {}};
    }

    const Track &track_;
    const Path &path_;
    std::vector<Ring> rings_;
};

Vertex *build_rail(const Track &track, const Path &path, const Lofter &lofter, Side side,
                   Vertex *out) {
    return lofter.loft(rail_section(track.rail, side, path.start),
                       rail_section(track.rail, side, path.end), 0, path.curve.pieces(), out);
}

Vertex *build_plain(const Track &track, Vertex *out) {
    const Path &path = track.paths.front();
    const Lofter lofter(track, path);
    if (track.has_ballast) {
        out = lofter.loft(ballast_section(track, path.start), ballast_section(track, path.end), 0,
                          path.curve.pieces(), out);
    }
    if (track.has_rails[0]) {
        out = build_rail(track, path, lofter, Side::right, out);
        out = build_rail(track, path, lofter, Side::left, out);
    }
    return out;
}

Side opposite(Side side) {
    return side == Side::right ? Side::left : Side::right;
}

/// The side to which a switch's second path turns.
Side hand(const Track &track) {
    const auto heading = [](const Path &path) {
        const Vec3 chord = path.curve.point(1) - path.curve.point(0);
        return std::atan2(chord.x, chord.z);
    };
    const double turn = heading(track.paths[1]) - heading(track.paths[0]);
    return std::remainder(turn, 2 * std::numbers::pi) < 0 ? Side::right : Side::left;
}

Section shifted_inwards(Section section, Side side, float shift_m) {
    for (SectionPoint &point : section) {
        point.x -= side == Side::right ? shift_m : -shift_m;
    }
    return section;
}

Vertex *build_blade_and_closure(const Track &track, const Path &path, const Lofter &lofter,
                                Side side, float opening_m, Vertex *out) {
    const int pieces = path.curve.pieces();
    const int heel = static_cast<int>(std::ceil(0.65 * pieces));
    const int taper = heel / 2;
    const Section start = rail_section(track.rail, side, path.start);
    const Section end = rail_section(track.rail, side, path.end);
    const auto rail_at = [&](int station) {
        return mix(start, end, static_cast<float>(station) / static_cast<float>(pieces));
    };
    const Section tip = shifted_inwards(rail_section(track.tip, side, path.start), side, opening_m);
    const Section full = shifted_inwards(rail_at(taper), side, opening_m / 2);
    const Section fixed = rail_at(heel);
    out = lofter.loft(tip, full, 0, taper, out);
    out = lofter.loft(full, fixed, taper, heel, out);
    return lofter.loft(fixed, end, heel, pieces, out);
}

/// The ballast of one path of a switch, with the shoulder that the other path covers lowered.
Section trackbed_section(const Track &track, const PathEnd &end, Side blade_side) {
    Section section = ballast_section(track, end);
    section[blade_side == Side::right ? 1 : 3].y -= covered_shoulder_drop_m;
    return section;
}

Vertex *build_switch(const Track &track, Vertex *out) {
    const std::array lofters{Lofter(track, track.paths[0]), Lofter(track, track.paths[1])};
    const Side turn = hand(track);
    const std::array blade_sides{turn, opposite(turn)};
    std::array<Section, 2> bed_starts;
    std::array<Section, 2> bed_ends;
    for (std::size_t k = 0; k < 2; ++k) {
        const Path &path = track.paths[k];
        if (track.has_rails[k]) {
            out = build_blade_and_closure(track, path, lofters[k], blade_sides[k],
                                          k == 0 ? 0 : open_blade_m, out);
            out = build_rail(track, path, lofters[k], opposite(blade_sides[k]), out);
        }
        bed_starts[k] = trackbed_section(track, path.start, blade_sides[k]);
        bed_ends[k] = trackbed_section(track, path.end, blade_sides[k]);
    }
    const int pieces = track.has_ballast ? track.paths[0].curve.pieces() : 0;
    for (int piece = 0; piece < pieces; ++piece) {
        for (std::size_t k = 0; k < 2; ++k) {
            out = lofters[k].loft_piece(bed_starts[k], bed_ends[k], 0, pieces, piece, out);
        }
    }
    return out;
}

/// A track with a path of no length draws nothing.
bool is_drawn(const Track &track) {
    return std::all_of(track.paths.begin(), track.paths.end(),
                       [](const Path &path) { return path.curve.length_m() > 0; });
}

} // namespace

std::size_t count_vertices(const Track &track) {
    std::size_t count = 0;
    for (std::size_t k = 0; k < track.paths.size() && is_drawn(track); ++k) {
        const std::size_t points = (track.has_rails[k] ? 2 * track.rail.size() : 0) +
                                   (track.has_ballast ? ballast_points : 0);
        count += 2 * points * static_cast<std::size_t>(track.paths[k].curve.pieces());
    }
    return count;
}

Vertex *build_mesh(const Track &track, Vertex *out) {
    if (!is_drawn(track)) {
        return out;
    }
    return track.paths.size() == 2 ? build_switch(track, out) : build_plain(track, out);
}

} // namespace baseline
