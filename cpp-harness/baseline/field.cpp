#include "field.hpp"

#include <array>
#include <cstddef>
#include <numbers>

namespace baseline {
namespace {

constexpr double metres_per_mm = 0.00145;
constexpr double cross_level_share = 0.53;

/// A sum of plane waves, whose directions fan out by the golden angle.
template <std::size_t N>
class Waves {
public:
    using Table = std::array<double, N>;

    Waves(double angle, const Table &lengths_m, const Table &weights) noexcept {
        const double golden = std::numbers::pi * (3 - std::sqrt(5.0));
        for (std::size_t i = 0; i < N; ++i) {
            const double turn = golden * static_cast<double>(i);
            const double per_m = 2 * std::numbers::pi / lengths_m[i];
            waves_[i] = {per_m * std::cos(angle + turn), per_m * std::sin(angle + turn),
                         (turn + golden) * (1 + 3 * angle), weights[i]};
        }
    }

    double operator()(Vec3 point) const {
        double sum = 0;
        for (const Wave &wave : waves_) {
            sum += wave.weight * std::sin(wave.x * point.x + wave.z * point.z + wave.phase);
        }
        return sum;
    }

private:
    struct Wave {
        double x, z, phase, weight;
    };
    std::array<Wave, N> waves_{};
};

constexpr std::array side_lengths_m{5.3, 7.1, 9.7, 13.1, 17.9, 23.9, 31.7, 41.9};
constexpr std::array side_weights{0.0721, 0.0997, 0.1344, 0.1703, 0.1549, 0.1386, 0.1226, 0.1074};
constexpr std::array tilt_lengths_m{23.9, 31.7, 41.9};
constexpr std::array tilt_weights{1.0 / 3, 1.0 / 3, 1.0 / 3};

const Waves<8> along_y{0,
                       {8.3, 11.9, 16.7, 23.9, 37.1, 47.3, 61.9, 83.3},
                       {0.14, 0.19, 0.22, 0.22, 0.23, 0.23, 0.23, 0.23}};
const Waves<8> along_x{1.1, side_lengths_m, side_weights};
const Waves<8> along_z{2.3, side_lengths_m, side_weights};
const Waves<3> tilt_x{0.7, tilt_lengths_m, tilt_weights};
const Waves<3> tilt_z{2.9, tilt_lengths_m, tilt_weights};

} // namespace

double lift_m(Vec3 point, const Amounts &amounts) {
    return metres_per_mm * amounts.up_mm * along_y(point);
}

Vec3 displacement_m(Vec3 point, const Amounts &amounts) {
    const double side_m = metres_per_mm * amounts.side_mm;
    return {side_m * along_x(point), lift_m(point, amounts), side_m * along_z(point)};
}

double cross_level_m(Vec3 centre, Vec3 right, const Amounts &amounts) {
    return cross_level_share * metres_per_mm * amounts.cross_mm *
           (right.x * tilt_x(centre) + right.z * tilt_z(centre));
}

} // namespace baseline
