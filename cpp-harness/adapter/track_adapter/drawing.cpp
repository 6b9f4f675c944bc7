// From the library's chunks to the simulator's renderer. MPL-2.0.
#include "scene.hpp"

#include "rendering/renderer.h"
#include "world/Track.h"

namespace track_adapter {
namespace {

using Meshes = Scene::Builder::Meshes;

// A section is drawn when its edge is in range, which is some 700 m before its centre. The rest is
// a head start.
constexpr double look_ahead_margin_m = 1500;

bool uses_second_material(const mzt_chunk &chunk) {
    switch (chunk.role) {
    case MZT_ROLE_BLADE:
    case MZT_ROLE_CLOSURE_RAIL:
    case MZT_ROLE_STOCK_RAIL:
        return chunk.path == 1;
    case MZT_ROLE_BALLAST:
    case MZT_ROLE_RIGHT_VERGE:
    case MZT_ROLE_LEFT_VERGE:
        return true;
    default:
        return false;
    }
}

// The renderer takes over the vertices. It can replace a chunk only by one of the same size.
void upload(Meshes::Mesh &mesh, gfx::geometry_handle &handle,
            const gfx::geometrybank_handle &bank) {
    const int type =
        mesh.chunk.primitive == MZT_PRIMITIVE_FAN ? GL_TRIANGLE_FAN : GL_TRIANGLE_STRIP;
    gfx::userdata_array no_userdata;
    if (handle.chunk != 0 && GfxRenderer->Vertices(handle).size() == mesh.vertices.size()) {
        GfxRenderer->Replace(mesh.vertices, no_userdata, handle, type);
    } else {
        handle = GfxRenderer->Insert(mesh.vertices, no_userdata, bank, type);
    }
}

// Puts the meshes over the track's handles from the first, and tells how many each material has.
std::pair<std::size_t, std::size_t> upload(Meshes &built, TTrack &track) {
    const gfx::geometrybank_handle bank = scene().banks.at(track.m_entry.id);
    std::size_t first = 0;
    std::size_t second = 0;
    for (Meshes::Mesh &mesh : built.meshes) {
        // Ballast may have taken a neighbour's material.
        const auto material = static_cast<material_handle>(mesh.chunk.material);
        if (mesh.chunk.role == MZT_ROLE_TRACKBED) {
            track.SwitchExtension->m_material3 = material;
            upload(mesh, track.SwitchExtension->Geometry3, bank);
            continue;
        }
        const bool is_second = uses_second_material(mesh.chunk);
        (is_second ? track.m_material2 : track.m_material1) = material;
        auto &handles = is_second ? track.Geometry2 : track.Geometry1;
        const std::size_t index = is_second ? second++ : first++;
        handles.resize(std::max(handles.size(), index + 1));
        upload(mesh, handles[index], bank);
    }
    return {first, second};
}

void upload_whole(Meshes built, TTrack &track) {
    const auto is_trackbed = [](const auto &mesh) { return mesh.chunk.role == MZT_ROLE_TRACKBED; };
    if (track.SwitchExtension && std::ranges::none_of(built.meshes, is_trackbed)) {
        track.SwitchExtension->Geometry3 = {};
    }
    const auto [first, second] = upload(built, track);
    track.Geometry1.resize(first);
    track.Geometry2.resize(second);
    track.m_sleeper_local_transforms = std::move(built.sleepers);
}

} // namespace

mzt_mesh_request request_of(const TTrack &track) {
    mzt_mesh_request request{track.m_entry.id, {}, MZT_DRIVE_MAIN_M, MZT_PARTS_ALL, 0};
    assign(request.origin, track.m_origin);
    if (track.eType == tt_Switch) {
        // An event may give the drive any overtravel.
        request.drive_m = std::clamp(track.SwitchExtension->fOffset, -1.0F, 1.0F);
    }
    return request;
}

void redraw_reshaped() {
    Scene &all = scene();
    for (const mzt_track id : all.live.take_reshaped(all.options)) {
        all.builder.discard(id);
        if (all.banks.contains(id)) {
            upload_whole(all.builder.take(all.live.snapshot(), id), *all.tracks.at(id));
        }
    }
}

void look_ahead(const glm::dvec3 &camera, double draw_range_m) {
    guarded([&] {
        redraw_reshaped();
        scene().builder.look_ahead(scene().live.snapshot(), to_mzt(camera),
                                   draw_range_m + look_ahead_margin_m);
    });
}

void draw(TTrack &track, const gfx::geometrybank_handle &bank) {
    guarded([&] {
        redraw_reshaped();
        scene().banks[track.m_entry.id] = bank;
        upload_whole(scene().builder.take(scene().live.snapshot(), track.m_entry.id), track);
    });
}

void move_blades(TTrack &track) {
    Scene &all = scene();
    if (!all.banks.contains(track.m_entry.id)) {
        all.builder.discard(track.m_entry.id);
        return;
    }
    guarded([&] {
        mzt_mesh_request request = request_of(track);
        request.parts = MZT_PARTS_BLADES;
        Meshes blades = all.builder.build(all.live.snapshot(), request);
        upload(blades, track); // Each blade is the first chunk of its material.
    });
}

void move_turntable(TTrack &track, const glm::dvec3 &start, const glm::dvec3 &end) {
    guarded([&] {
        const mzt_track id = track.m_entry.id;
        mzt::LiveNetwork &live = scene().live;
        mzt_track_desc desc = live.network().desc(id);
        mzt_path_desc path{};
        assign(path.start, start);
        assign(path.end, end);
        path.radius_m = desc.paths[0].radius_m; // It chooses the number of vertices.
        desc.paths[0] = path;
        live.update_starting_at(id, desc, to_mzt(start));
        track.Segment->bind(id, 0, live.network().outline(id));
        redraw_reshaped();
    });
}

} // namespace track_adapter
