#include "tour.hpp"

#include "baseline/import.hpp"

#include <maszyna_track_streamer.hpp>

#include <algorithm>
#include <set>

namespace bench {
namespace {

using baseline::Vec3;

struct Stand {
    Vec3 eye;
    double track_m = 0;
};

std::vector<Stand> stands(const host::World &world) {
    std::vector<Stand> all;
    for (const mzt_track track : world.rail_tracks()) {
        const double length_m = world.snapshot.path(track).outline.length_m;
        const Vec3 middle = baseline::vec3(world.snapshot.place(track, 0, length_m / 2).position);
        all.push_back({middle + Vec3{0, 3, 0}, length_m * world.snapshot.track(track).path_count});
    }
    if (all.empty()) {
        throw std::runtime_error("the scenery has no railway track");
    }
    return all;
}

Vec3 densest(const std::vector<Stand> &all) {
    Vec3 best;
    double most_m = -1;
    for (const Stand &stand : all) {
        double near_m = 0;
        for (const Stand &other : all) {
            const Vec3 way = other.eye - stand.eye;
            near_m += dot(way, way) <= 250 * 250 ? other.track_m : 0;
        }
        if (near_m > most_m) {
            most_m = near_m;
            best = stand.eye;
        }
    }
    return best;
}

std::vector<Vec3> visit_all(const std::vector<Stand> &all, Vec3 start) {
    std::set<std::pair<double, double>> squares;
    std::vector<Vec3> points{start};
    for (const Stand &stand : all) {
        if (squares.emplace(std::floor(stand.eye.x / 100), std::floor(stand.eye.z / 100)).second) {
            points.push_back(stand.eye);
        }
    }
    for (auto at = points.begin(); points.end() - at > 1; ++at) {
        const auto away = [&at](Vec3 point) { return dot(point - *at, point - *at); };
        std::iter_swap(at + 1, std::ranges::min_element(at + 1, points.end(), {}, away));
    }
    return points;
}

Vec3 jump_start(const std::vector<Stand> &all, Vec3 station) {
    const auto away_m = [station](const Stand &stand) { return length(stand.eye - station); };
    const Stand farthest = std::ranges::max(all, {}, away_m);
    const double apart_m = 2 * mzt::Camera{}.range_m + 3000;
    return away_m(farthest) > apart_m ? farthest.eye : station + Vec3{1e6, 0, 0};
}

} // namespace

Tour::Tour(const host::World &world) {
    const std::vector<Stand> all = stands(world);
    station = densest(all);
    start = jump_start(all, station);
    points = visit_all(all, start);
}

} // namespace bench
