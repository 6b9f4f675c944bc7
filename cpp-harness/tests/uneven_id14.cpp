// Check 2 of the simulator's own unit test: `uneven 18`, measured as PKP PLK's instruction Id-14
// measures track, on 36 straight lines of 2 km.

#include "support.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace {

using Series = std::vector<double>;

constexpr int lines = 36;
constexpr int samples = 4000;
constexpr double sample_m = 0.5;
/// Half the chord, and the base of the twist: 5 m.
constexpr std::size_t reach = 10;

/// What a recording car would measure, in mm.
struct Recording {
    Series vertical, horizontal, twist, gauge, level, centre;
    /// In m/s^2: the part of gravity that the roll turns sideways.
    Series tilt;
};

void add_chord_offsets(const Series &rail, Series &offsets) {
    for (std::size_t i = reach; i + reach < rail.size(); ++i) {
        offsets.push_back(rail[i] - (rail[i - reach] + rail[i + reach]) / 2);
    }
}

Recording record(int line) {
    const Vec3 start{7919 * std::sin(1.7 * line), 0, 6577 * std::cos(2.3 * line)};
    const double heading = std::numbers::pi * (line + 0.37) / lines;
    const Vec3 ahead{std::cos(heading), 0, std::sin(heading)};
    const Vec3 right = right_of(ahead);

    Recording recording;
    std::array<Series, 2> heights;
    std::array<Series, 2> offsets;
    for (int i = 0; i < samples; ++i) {
        const Vec3 centre = start + ahead * (sample_m * i);
        const mzt_field field = field_at(centre, right);
        const double mm = 18 * 1000 * field.metres_per_mm;
        for (const std::size_t rail : {0U, 1U}) {
            const double side = rail == 0 ? -1 : 1;
            const Vec3 moved = vec3(field_at(centre + right * (0.7175 * side)).displacement);
            heights[rail].push_back(mm * (moved.y - side * field.cross_level / 2));
            offsets[rail].push_back(mm * dot(moved, right));
        }
        recording.level.push_back(heights[0].back() - heights[1].back());
        recording.gauge.push_back(offsets[1].back() - offsets[0].back());
        recording.centre.push_back(mm * field.displacement[1]);
        recording.tilt.push_back(9.81 * mm / 1000 * field.roll);
    }
    for (const std::size_t rail : {0U, 1U}) {
        add_chord_offsets(heights[rail], recording.vertical);
        add_chord_offsets(offsets[rail], recording.horizontal);
    }
    for (std::size_t i = reach; i < recording.level.size(); ++i) {
        recording.twist.push_back(recording.level[i] - recording.level[i - reach]);
    }
    return recording;
}

double peak(Series values) {
    for (double &value : values) {
        value = std::abs(value);
    }
    const auto at = values.begin() + static_cast<int>(0.999 * static_cast<double>(values.size()));
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

double mean_square(const Series &values) {
    return std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
           static_cast<double>(values.size());
}

double deviation(const Series &values) {
    const double mean =
        std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    return std::sqrt(mean_square(values) - mean * mean);
}

double quality_index(const Recording &line) {
    return (deviation(line.vertical) + deviation(line.horizontal) + deviation(line.twist) +
            0.5 * deviation(line.gauge)) /
           3.5;
}

} // namespace

TEST_CASE("2: uneven 18 measures as track at the limits of Id-14 for 80 km/h") {
    std::vector<Recording> recordings;
    recordings.reserve(lines);
    for (int line = 0; line < lines; ++line) {
        recordings.push_back(record(line));
    }
    const auto mean = [&](auto figure) {
        return std::transform_reduce(recordings.begin(), recordings.end(), 0.0, std::plus(),
                                     figure) /
               lines;
    };
    const auto mean_peak = [&](Series Recording::*series) {
        return mean([&](const Recording &line) { return peak(line.*series); });
    };

    struct Figure {
        const char *name;
        double measured, in_simulator, limit, margin_share;
    };
    for (const Figure &figure : {
             Figure{"vertical", mean_peak(&Recording::vertical), 17.973750813, 18, 0.1},
             Figure{"horizontal", mean_peak(&Recording::horizontal), 18.739499034, 17, 0.2},
             Figure{"twist", mean_peak(&Recording::twist), 15.046598338, 16, 0.2},
             Figure{"gauge", mean_peak(&Recording::gauge), 9.960308658, 10, 0.2},
             Figure{"level", mean_peak(&Recording::level), 19.815748416, 20, 0.1},
             Figure{"index J", mean(quality_index), 6.067215267, 5.3, 0.2},
         }) {
        INFO(std::string(figure.name));
        CHECK(figure.measured == Near{figure.in_simulator, 0.01});
        CHECK(figure.measured == Near{figure.limit, figure.limit * figure.margin_share});
    }
    const double centre_mm = mean_peak(&Recording::centre);
    CHECK(centre_mm == Near{33.787328274, 0.01});
    CHECK(centre_mm < 40);

    // What the roll adds towards derailment, against the simulator's threshold of 3.2 m/s^2.
    Series tilt;
    for (const Recording &line : recordings) {
        tilt.insert(tilt.end(), line.tilt.begin(), line.tilt.end());
    }
    CHECK(std::sqrt(mean_square(tilt)) == Near{0.045, 0.0005});
    CHECK(peak(tilt) == Near{0.136, 0.0005});
}
