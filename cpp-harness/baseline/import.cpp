#include "import.hpp"

namespace baseline {
namespace {

Amounts import_amounts(const mzt_amounts &amounts) {
    return {amounts.up_mm, amounts.side_mm, amounts.cross_mm};
}

PathEnd import_end(const mzt_path_end &end) {
    return {end.cant_rad,
            import_amounts(end.amounts),
            end.dip_mm,
            {end.width_m, end.height_m, end.shoulder_m, end.slope_m, end.top_m},
            end.shared ? std::optional(Joint{vec3(end.position), vec3(end.right)}) : std::nullopt};
}

Path import_path(const mzt_path_info &info) {
    const auto &controls = info.outline.controls;
    const JointRun run{info.joint_spacing_m, info.run_origin_m, info.run_sign};
    return {Curve({vec3(controls[0]), vec3(controls[1]), vec3(controls[2]), vec3(controls[3])},
                  info.outline.length_m, static_cast<int>(info.pieces)),
            import_end(info.ends[0]),
            import_end(info.ends[1]),
            info.uneven != 0,
            import_amounts(info.amounts),
            info.dip_mm,
            info.run_sign != 0 ? std::optional(run) : std::nullopt};
}

Track import_track(const mzt::Snapshot &snapshot, mzt_track id) {
    const mzt_track_desc desc = snapshot.desc(id);
    const mzt_track_info info = snapshot.track(id);
    Track track;
    for (std::uint32_t path = 0; path < info.path_count; ++path) {
        track.paths.push_back(import_path(snapshot.path(id, path)));
        track.has_rails.at(path) = desc.visible != 0 && desc.materials[path].id != 0;
    }
    track.has_ballast = desc.visible != 0 && info.ballast_material.id != 0;
    track.gauge_m = std::abs(desc.width_m);
    track.texture_length_m = desc.texture_length_m < 0.01F ? 4 : desc.texture_length_m;
    track.origin = vec3(info.cell_centre);

    const std::vector<mzt_profile_point> points = mzt::profile_points(desc.profile);
    for (const mzt_profile_point &point : points) {
        Section &outline = track.rail.size() < points.size() / 2 ? track.rail : track.tip;
        outline.push_back({point.x_m, point.y_m, point.normal[0], point.normal[1], point.u});
    }
    if (const mzt_sleepers &sleepers = desc.sleepers; desc.visible != 0 && sleepers.step_m > 0) {
        track.sleepers = {sleepers.step_m, sleepers.offset_m[0], sleepers.offset_m[1],
                          sleepers.offset_m[2]};
    }
    return track;
}

} // namespace

std::vector<Track> import_tracks(const mzt::Snapshot &snapshot, std::span<const mzt_track> tracks) {
    std::vector<Track> imported;
    imported.reserve(tracks.size());
    for (const mzt_track id : tracks) {
        imported.push_back(import_track(snapshot, id));
    }
    return imported;
}

} // namespace baseline
