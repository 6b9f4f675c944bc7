#include "curve.hpp"

#include <algorithm>
#include <cstddef>

namespace baseline {

Curve::Curve(const std::array<Vec3, 4> &control, double length_m, int pieces)
    : control_(control), length_m_(length_m), piece_m_(length_m / std::max(pieces, 1)),
      stations_(static_cast<std::size_t>(std::max(pieces, 1)) + 1) {
    const std::size_t last = stations_.size() - 1;
    // Bisection, because Newton's method stalls where a control vector is zero.
    for (std::size_t i = 1; i < last; ++i) {
        const double from = stations_[i - 1].t;
        double low = from;
        double high = 1;
        while (high - low > 1e-11) {
            const double middle = (low + high) / 2;
            (arc_m(from, middle) < piece_m_ ? low : high) = middle;
        }
        stations_[i].t = low;
    }
    stations_[last].t = 1;

    // Three times the neighbouring steps is the most that keeps the interpolation monotonic.
    for (std::size_t i = 0; i <= last; ++i) {
        const double t = stations_[i].t;
        const double speed = length(derivative(t));
        const double before = i > 0 ? t - stations_[i - 1].t : 1;
        const double after = i < last ? stations_[i + 1].t - t : 1;
        stations_[i].t_per_piece =
            speed > 0 ? std::min({piece_m_ / speed, 3 * before, 3 * after}) : 0;
    }
}

Vec3 Curve::point(double t) const {
    const double r = 1 - t;
    return control_[0] * (r * r * r) + control_[1] * (3 * r * r * t) +
           control_[2] * (3 * r * t * t) + control_[3] * (t * t * t);
}

Vec3 Curve::derivative(double t) const {
    const double r = 1 - t;
    return (control_[1] - control_[0]) * (3 * r * r) + (control_[2] - control_[1]) * (6 * r * t) +
           (control_[3] - control_[2]) * (3 * t * t);
}

Vec3 Curve::mesh_direction(double t) const {
    const double step = 0.1 / length_m_;
    if (t <= step) {
        return control_[1] - control_[0];
    }
    if (t >= 1 - step) {
        return control_[3] - control_[2];
    }
    return point(t + step) - point(t - step);
}

double Curve::parameter_of_station(int station) const {
    return stations_[static_cast<std::size_t>(station)].t;
}

double Curve::parameter_at(double distance_m) const {
    const double in_pieces = piece_m_ > 0 ? distance_m / piece_m_ : 0;
    const int piece = std::clamp(static_cast<int>(in_pieces), 0, pieces() - 1);
    const Station &from = stations_[static_cast<std::size_t>(piece)];
    const Station &to = stations_[static_cast<std::size_t>(piece) + 1];
    const double u = in_pieces - piece;
    const double r = 1 - u;
    return mix(from.t, to.t, u * u * (3 - 2 * u)) +
           u * r * (from.t_per_piece * r - to.t_per_piece * u);
}

// Simpson's rule.
double Curve::arc_m(double from_t, double to_t) const {
    constexpr int steps = 16;
    const double step = (to_t - from_t) / steps;
    double sum = length(derivative(from_t)) + length(derivative(to_t));
    for (int i = 1; i < steps; ++i) {
        sum += (i % 2 == 1 ? 4 : 2) * length(derivative(from_t + step * i));
    }
    return sum * step / 3;
}

} // namespace baseline
