// A cubic Bézier curve that can be entered by distance.
#pragma once

#include "vec3.hpp"

#include <array>
#include <vector>

namespace baseline {

class Curve {
public:
    /// Finds the stations that cut the curve into equal pieces. The simulator does this while
    /// loading, so no benchmark times it.
    Curve(const std::array<Vec3, 4> &control, double length_m, int pieces);

    [[nodiscard]] double length_m() const { return length_m_; }
    [[nodiscard]] int pieces() const { return static_cast<int>(stations_.size()) - 1; }
    [[nodiscard]] double piece_m() const { return piece_m_; }

    [[nodiscard]] Vec3 point(double t) const;
    [[nodiscard]] Vec3 derivative(double t) const;
    /// The direction that the mesh's rings face: a chord of about 0.2 m.
    [[nodiscard]] Vec3 mesh_direction(double t) const;
    [[nodiscard]] double parameter_of_station(int station) const;
    [[nodiscard]] double parameter_at(double distance_m) const;

private:
    struct Station {
        double t = 0;
        double t_per_piece = 0;
    };

    [[nodiscard]] double arc_m(double from_t, double to_t) const;

    std::array<Vec3, 4> control_;
    double length_m_;
    double piece_m_;
    std::vector<Station> stations_;
};

} // namespace baseline
