#include "journey.hpp"

#include "host/stopwatch.hpp"
#include "host/train.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>

namespace {

constexpr double kmh_per_m_s = 3.6;

/// The extremes that the first wagon met on a stretch.
class Stretch {
public:
    void add(const host::Train::Cab &cab, double speed_m_s) {
        const auto widen = [](double &peak, double value) {
            peak = std::max(peak, std::abs(value));
        };
        const double *moved = cab.pivot.displacement;
        widen(speed_m_s_, speed_m_s);
        widen(curvature_per_m_, cab.body.radius_m != 0 ? 1 / cab.body.radius_m : 0);
        widen(grade_, cab.body.grade);
        widen(up_m_, moved[1]);
        widen(side_m_, std::hypot(moved[0], moved[2]));
        widen(roll_rad_, cab.pivot.roll_offset_rad);
        widen(jolt_m_s2_, cab.shake.vertical / host::frame_s);
        joints_ += cab.on_joint ? 1 : 0;
    }

    static void print_heading() {
        std::puts("       from   speed   radius   grade |    up   side   roll    jolt  joints\n"
                  "         km    km/h        m    m/km |    mm     mm    deg   m/s^2");
    }

    void print(double from_m) const {
        std::printf("  %9.1f %7.0f ", from_m / 1000, speed_m_s_ * kmh_per_m_s);
        if (curvature_per_m_ > 1e-4) {
            std::printf("%8.0f ", 1 / curvature_per_m_);
        } else {
            std::printf("%8s ", "-");
        }
        std::printf("%7.1f | %5.1f %6.1f %6.2f %7.2f %7d\n", 1000 * grade_, 1000 * up_m_,
                    1000 * side_m_, roll_rad_ * 180 / std::numbers::pi, jolt_m_s2_, joints_);
    }

private:
    double speed_m_s_ = 0, curvature_per_m_ = 0, grade_ = 0;
    double up_m_ = 0, side_m_ = 0, roll_rad_ = 0, jolt_m_s2_ = 0;
    int joints_ = 0;
};

} // namespace

void run_train(const host::World &world) {
    constexpr double speed_step_m_s = 0.8 * host::frame_s;
    const host::Route route(world);
    std::array<Stretch, 8> stretches;
    const double stretch_m = route.length_m() / stretches.size();

    host::Train train;
    double head_m = host::Train::wagon_m;
    double speed_m_s = route.speed_limit_kmh(head_m) / kmh_per_m_s;
    double library_ms = 0;
    int frames = 0;
    for (; head_m < route.length_m(); ++frames) {
        const std::vector<mzt_axle> pivots = host::Train::pivots(route, head_m);
        const host::Stopwatch watch;
        const host::Train::Cab cab = train.ride(world.snapshot, pivots, speed_m_s);
        library_ms += watch.ms();

        const auto stretch = static_cast<std::size_t>(head_m / stretch_m);
        stretches[std::min(stretch, stretches.size() - 1)].add(cab, speed_m_s);
        const double wanted_m_s = route.speed_limit_kmh(head_m) / kmh_per_m_s;
        speed_m_s += std::clamp(wanted_m_s - speed_m_s, -speed_step_m_s, speed_step_m_s);
        head_m += speed_m_s * host::frame_s;
    }
    if (frames == 0) {
        std::puts("\nNo route is long enough for a wagon.");
        return;
    }

    std::printf(
        "\nA train of %zu wagons runs %.1f km: the most that the first one meets, by design "
        "| by unevenness\n",
        host::Train::wagons, route.length_m() / 1000);
    Stretch::print_heading();
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        stretches[i].print(static_cast<double>(i) * stretch_m);
    }
    std::printf(
        "  Its poses, bodies, clatter and cab shake cost %.4f ms a frame, over %d frames.\n",
        library_ms / frames, frames);
}
