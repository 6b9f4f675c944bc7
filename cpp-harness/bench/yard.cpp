// The station is planned on parallel lanes, which streets of switches cross at 1 in 9. A place in
// the plan is a lane and a distance `s` along the station, from its middle.

#include "yard.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace bench {
namespace {
namespace yard {

/// The scenery's z and x, so that an angle is a heading.
using Point = std::complex<double>;

constexpr Point middle{-2871.6, 1417.3};
constexpr double heading_rad = 0.646;
constexpr double lane_m = 4.75, slope = 9;
constexpr double switch_radius_m = 300, slip_radius_m = 190, slip_switch_m = 8.3;
constexpr double core_m = 250;
constexpr std::ptrdiff_t core_tracks = 543, plain_tracks = 1196;

/// Starts on `lane` at `s_m`, and moves `step` lanes for each letter. The lane that it meets runs
/// through (o), begins there (>), ends there (<) or is missing (-).
struct Street {
    double s_m;
    int lane, step;
    std::string_view meets;
};
/// Nine ladders to the groups of sidings and platforms, then the middle, then the two throats.
constexpr Street streets[] = {
    {-702, 3, 1, "o>>>>>>>"},  {504, 10, -1, "<<<<<<<o"},  {-361, 10, 1, "o>>>>>>>"},
    {471, 11, 1, "<<<<<<<>"},  {-868, 0, -1, "o->>->>->"}, {483, -8, 1, "<<<<<<<<o"},
    {-140, -14, 1, "<<<<<<o"}, {-1003, 8, -1, "<<<<<o"},   {868, 0, -1, "o>>>>>"},
    {-221, 0, 1, "oooo"},      {-204, -3, -1, "oooo"},     {-188, 7, -1, "oooo"},
    {-43, 1, -1, "oooo"},      {-17, 4, 1, "oooo"},        {84, -6, 1, "ooo"},
    {92, 4, -1, "ooo"},        {-139, -1, 1, "oo"},        {-216, 8, 1, "oo"},
    {-93, 10, -1, "oo"},       {-71, -7, 1, "oo"},         {-28, -3, -1, "oo"},
    {151, 7, -1, "oo"},        {133, -2, 1, "oo"},         {62, 9, 1, "oo"},
    {-1046, 3, -1, "oooo"},    {-826, 0, 1, "ooo"},        {-652, 3, -1, "oooo"},
    {-525, 1, 1, "ooooo"},     {-391, 7, -1, "ooo"},       {478, 4, -1, "oooo"},
    {477, -3, 1, "ooo"},       {630, 0, 1, "oooo"},        {852, 3, -1, "oooo"},
    {-1124, 2, 1, "oo"},       {-566, -6, 1, "oo"},        {-640, -3, 1, "oo"},
    {1010, 1, -1, "oo"},       {-560, 2, 1, "oo"}};

/// Ends of lanes that no street makes: buffer stops, and where the lines leave the scenery.
struct Ends {
    int first_lane, last_lane;
    double s_m;
    bool begins;
};
constexpr Ends ends[] = {{0, 3, -1462, true},  {0, 3, 1455, false},   {-1, -1, -296, true},
                         {-4, -4, -303, true}, {-7, -7, -288, true},  {-14, -9, -500, true},
                         {4, 8, -1325, true},  {-5, -1, 1300, false}, {18, 18, 930, false}};

/// Lanes curve together, where no street is. Each side lists its bends from the middle outwards.
struct Bend {
    int first_lane, last_lane;
    double from_m, to_m, radius_m;
};
constexpr Bend bends[] = {{-14, 18, 330, 412, -700},
                          {2, 3, 960, 1360, 600},
                          {-5, 1, 1105, 1270, -1200},
                          {-14, -9, -330, -400, -400},
                          {0, 1, -1160, -1400, -800}};

/// A straight line or an arc.
struct Path {
    Point start;
    double angle_rad = 0, length_m = 0, bend_per_m = 0;

    /// What is left after `m` metres.
    Path from(double m) const {
        const double half_rad = m * bend_per_m / 2;
        const double chord_m = bend_per_m == 0 ? m : 2 * std::sin(half_rad) / bend_per_m;
        return {start + chord_m * std::polar(1.0, angle_rad + half_rad), angle_rad + 2 * half_rad,
                length_m - m, bend_per_m};
    }
    Path until(double m) const { return {start, angle_rad, m, bend_per_m}; }
    Point end() const { return from(length_m).start; }
    double away_m() const { return std::abs(from(length_m / 2).start - middle); }
};

struct Track {
    Path path;
    std::optional<Path> branch = std::nullopt;
    std::string name = "none";
    bool in_slip = false;
};

/// The lane at `s_m`, with its heading and curvature there.
Path place(int lane, double s_m) {
    Path axis{middle, heading_rad};
    double reached_m = 0;
    for (const Bend &bend : bends) {
        if (lane >= bend.first_lane && lane <= bend.last_lane && s_m / bend.from_m > 1) {
            axis = axis.from(bend.from_m - reached_m);
            axis.bend_per_m = 1 / bend.radius_m;
            reached_m = s_m / bend.to_m > 1 ? bend.to_m : s_m;
            axis = axis.from(reached_m - bend.from_m);
            axis.bend_per_m = s_m / bend.to_m > 1 ? 0 : axis.bend_per_m;
        }
    }
    axis = axis.from(s_m - reached_m);
    axis.start += Point(0, lane * lane_m) * std::polar(1.0, axis.angle_rad);
    axis.bend_per_m /= 1 - lane * lane_m * axis.bend_per_m;
    return axis;
}

Path straight(Point from, Point to) {
    return {from, std::arg(to - from), std::abs(to - from)};
}

/// The arc that rounds off the corner at `centre`.
Path rounded(Point from, Point centre, Point to) {
    const double turn_rad = std::arg((to - centre) / (centre - from));
    const double radius_m = std::abs(centre - from) / std::tan(turn_rad / 2);
    return {from, std::arg(centre - from), radius_m * turn_rad, 1 / radius_m};
}

class Station {
public:
    Station() {
        for (const Street &street : streets) {
            lay_street(street);
        }
        for (const Ends &group : ends) {
            for (int lane = group.first_lane; lane <= group.last_lane; ++lane) {
                stops[lane][group.s_m + random(25) - 12] = group.begins;
            }
        }
        for (const auto &[lane, marks] : stops) {
            for (auto mark = marks.begin(); mark != marks.end(); ++mark) {
                if (mark->second) {
                    lay_lane(lane, mark->first, std::next(mark)->first);
                }
            }
        }
        const auto in_core = [](const Track &track) { return track.path.away_m() <= core_m; };
        while (std::ranges::count_if(tracks, in_core) < core_tracks) {
            cut_one(0, core_m);
        }
        while (std::ssize(tracks) - switches < plain_tracks) {
            cut_one(core_m + 50, 1500);
        }
    }

    std::string text() {
        std::string out = "// A generated junction station. MPL-2.0.\n\n";
        for (const Track &track : tracks) {
            out += entry(track);
        }
        return out + "FirstInit\n";
    }

private:
    std::uint32_t random(std::size_t limit) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>((seed >> 33U) % limit);
    }

    /// The first names are the commonest.
    template <std::size_t Count>
    std::string one_of(const std::array<const char *, Count> &names) {
        return names[random(1 + random(Count))];
    }

    void add_switch(const Path &main, const Path &branch, const std::string &suffix) {
        tracks.push_back({main, branch, "yard_" + std::to_string(number) + suffix});
        ++switches;
    }

    /// Four short switches, and four shorter tracks between their heels. Arms 0 and 1 are the
    /// lane's, 2 and 3 the street's, and the even ones point back.
    void lay_slip(Point centre, const std::array<Point, 4> &arms) {
        for (const std::size_t arm : {0U, 3U, 1U, 2U}) {
            const Path main = straight(arms[arm], arms[arm ^ 1U]);
            const Path branch = rounded(arms[arm], centre, arms[arm ^ 3U]);
            add_switch(main.until(slip_switch_m), branch.until(slip_switch_m), {'_', "acbd"[arm]});
            for (const Path &path : {main, branch}) {
                if (arm % 2 == 0) {
                    const double gap_m = path.length_m - 2 * slip_switch_m;
                    tracks.push_back({path.from(slip_switch_m).until(gap_m), {}, "none", true});
                }
            }
        }
    }

    void lay_street(const Street &street) {
        const double turn_rad = street.step * std::atan(1 / slope);
        Point reached;
        const auto last = std::ssize(street.meets) - 1;
        for (int i = 0; i <= last; ++i) {
            const char meets = street.meets[static_cast<std::size_t>(i)];
            if (meets == '-') {
                continue;
            }
            const std::array has{meets != '>', meets != '<', i > 0, i < last};
            const auto arm_count = std::ranges::count(has, true);
            const int lane = street.lane + i * street.step;
            const double s_m = street.s_m + i * slope * lane_m;
            const double arm_m = (arm_count == 4 ? slip_radius_m : switch_radius_m) *
                                 std::tan(std::abs(turn_rad) / 2);
            const Path at = place(lane, s_m);
            const Point along = std::polar(arm_m, at.angle_rad);
            const Point across = std::polar(arm_m, at.angle_rad + turn_rad);
            const std::array arms{at.start - along, at.start + along, at.start - across,
                                  at.start + across};
            stops[lane][s_m - arm_m] = false;
            stops[lane][s_m + arm_m] = has[1];
            if (has[2]) {
                tracks.push_back({straight(reached, arms[2])});
            }
            reached = arms[3];
            ++number;
            if (arm_count == 4) {
                lay_slip(at.start, arms);
            } else if (arm_count == 3) {
                // The toe is the arm from which both others can be reached.
                const auto missing = std::ranges::find(has, false) - has.begin();
                const std::size_t toe = static_cast<std::size_t>(missing) ^ 2U;
                add_switch(straight(arms[toe], arms[toe ^ 1U]),
                           rounded(arms[toe], at.start, arms[toe ^ 3U]), "");
            } else {
                const std::size_t from = has[0] ? 0 : 2;
                tracks.push_back({rounded(arms[from], at.start, arms[from ^ 3U])});
            }
        }
    }

    /// In tracks of at most 100 m, which end where a bend does.
    void lay_lane(int lane, double from_m, double to_m) {
        while (from_m < to_m) {
            double next_m = to_m - from_m > 100 ? from_m + 50 + 25 * random(2) : to_m;
            for (const Bend &bend : bends) {
                for (const double s_m : {bend.from_m, bend.to_m}) {
                    if (lane >= bend.first_lane && lane <= bend.last_lane && s_m > from_m) {
                        next_m = std::min(next_m, s_m);
                    }
                }
            }
            Path path = place(lane, from_m);
            path.bend_per_m = place(lane, (from_m + next_m) / 2).bend_per_m;
            path.length_m = (next_m - from_m) / (1 + lane * lane_m * path.bend_per_m);
            tracks.push_back({path});
            from_m = next_m;
        }
    }

    /// Authors cut tracks for signals, isolated sections and changes of texture.
    void cut_one(double least_away_m, double most_away_m) {
        Track &track = tracks[random(tracks.size())];
        const Path whole = track.path;
        const double cut_m = std::array{0.6, 6.0, 12.0, 15.0, 22.0, 25.0, 25.0, 33.0}[random(8)];
        if (!track.branch && whole.length_m > cut_m + 3.3 && whole.away_m() >= least_away_m &&
            whole.away_m() <= most_away_m) {
            track.path = whole.until(cut_m);
            tracks.push_back({whole.from(cut_m)});
        }
    }

    /// A road passes under the station. The lines leave on a bank and through a cutting.
    static std::string environment(const Path &path) {
        const Point unturn = std::polar(1.0, -heading_rad);
        const double from_m = ((path.start - middle) * unturn).real();
        if (from_m < -271.3 && ((path.end() - middle) * unturn).real() >= -271.3) {
            return "bridge";
        }
        if (from_m < -1310.3) {
            return from_m < -1390.3 ? "tunnel" : "canyon";
        }
        return from_m > 1090.3 ? "bank" : "flat";
    }

    /// To 0.1 mm, whatever the locale.
    static std::string decimal(double value) {
        const long long units = std::llround(std::abs(value) * 1e4);
        std::string digits =
            std::to_string(units / 10000) + "." + std::to_string(10000 + units % 10000).substr(1);
        digits.erase(digits.find_last_not_of('0') + 1);
        digits.erase(digits.find_last_not_of('.') + 1);
        return (value < 0 && units > 0 ? "-" : "") + digits;
    }

    /// A straight's control vectors take `control_share` of its length.
    static std::string lines(const Path &path, double control_share, bool with_radius) {
        const auto line = [](Point point, const char *height, const char *rest) {
            return decimal(point.imag()) + height + decimal(point.real()) + rest;
        };
        const double turn_rad = path.length_m * path.bend_per_m;
        const double share =
            turn_rad == 0 ? control_share : std::tan(turn_rad / 4) / turn_rad / 0.75;
        const Point control = share * std::polar(path.length_m, path.angle_rad);
        const double radius_m = with_radius && turn_rad != 0 ? 1 / std::abs(path.bend_per_m) : 0;
        return line(path.start, " 0.2 ", " 0 //point 1\n") +
               line(control, " 0 ", " //control vector 1\n") +
               line(-control * std::polar(1.0, turn_rad), " 0 ", " //control vector 2\n") +
               line(path.end(), " 0.2 ", " 0 //point 2\n") + decimal(radius_m) + " //radius\n";
    }

    std::string entry(const Track &track) {
        constexpr std::array rails{"rail_screw_used1", "rail_screw_rused1", "rail_screw_unused1",
                                   "rail_screw_used2"};
        constexpr std::array beds{"tpd-oil3",   "tpd-oil2",   "tpd1",      "tpd-oil1", "tpd2",
                                  "tpbps-new2", "tpbps-new1", "tpd-old1",  "tpd-old2", "tpb-old1",
                                  "tpb-oil1",   "tpd-sand1",  "tpd-grass1"};
        std::string out = "node -1 0 " + track.name + " track ";
        out += track.branch ? "switch " : "normal ";
        out += decimal(track.path.length_m) + " 1.435 0.15 " + (track.branch ? "15" : "25");
        out += " 20 0 " + environment(track.path) + " vis\n" + one_of(rails) + " 4 ";
        const std::string bed = "1435mm/" + one_of(beds);
        if (track.branch) {
            out += one_of(rails) + " 0.2 2.75 2.5\n";
            out += lines(track.path, 0, true) + lines(*track.branch, 0, true);
            out += "trackbed " + bed + "\n";
        } else {
            // As in real files, many straights have control vectors, and many curves lack a radius.
            // The simulator divides such a curve more finely, and so a straight whose vectors are
            // not a third of its length.
            const double share = std::array{0.0, 0.0, 0.0, 0.0, 1 / 3.0, 0.3}[random(6)];
            out += (track.in_slip ? "none" : bed) + " 0.2 0.5 1.1\n";
            out += lines(track.path, share, random(2) == 0);
        }
        return out + "velocity 40\nendtrack\n\n";
    }

    /// The peak of memory with turnouts varies by a sixth with the seed. This one is typical.
    std::uint64_t seed = 2;
    std::vector<Track> tracks;
    /// For each lane, the places where plain track begins (true) or may not go on (false).
    std::map<int, std::map<double, bool>> stops;
    int number = 0, switches = 0;
};

} // namespace yard
} // namespace

std::string yard_text() {
    return yard::Station().text();
}

} // namespace bench
