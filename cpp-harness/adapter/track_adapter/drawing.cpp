// From the simulator's camera and moving parts to the drawing, and from that to its tracks.
// MPL-2.0.
#include "drawing.hpp"

#include "rendering/renderer.h"
#include "simulation/simulation.h"
#include "utilities/Globals.h"
#include "utilities/utilities.h"
#include "world/Track.h"

namespace track_adapter {
namespace {

// The renderers take a chunk's material from its track, so inherited ballast is written there.
void inherit_ballast(TTrack &track, const mzt::Snapshot &snapshot) {
    const mzt_kind kind = kind_of(track);
    if (kind != MZT_KIND_PLAIN && kind != MZT_KIND_SWITCH) {
        return;
    }
    Entry &entry = scene().entries.at(&track);
    material_handle &ballast =
        kind == MZT_KIND_SWITCH ? track.SwitchExtension->m_material3 : track.m_material2;
    if (ballast == 0 || ballast == entry.inherited_ballast) {
        ballast = static_cast<material_handle>(snapshot.track(entry.id).ballast_material.id);
        entry.inherited_ballast = ballast;
    }
}

mzt::Camera camera() {
    TCamera &eye = DebugCameraFlag ? Global.pDebugCamera : Global.pCamera;
    glm::dmat4 view(1.0);
    eye.SetMatrix(view);

    mzt::Camera result;
    result.position = to_mzt(eye.Pos);
    result.direction = {-view[0][2], -view[1][2], -view[2][2]};
    result.field_of_view_rad = Global.FieldOfView / Global.ZoomFactor * std::numbers::pi / 180;
    // The picture may be drawn larger than its window, which has no size while it is minimised.
    result.width_px = std::max({Global.fb_size.x, Global.gfx_framebuffer_width, 1});
    result.height_px = std::max({Global.fb_size.y, Global.gfx_framebuffer_height, 1});
    // The renderers draw 2 km at least, up to a plane whose corners lie further off than its
    // middle.
    const double far_m = std::max(Global.BaseDrawRange * Global.fDistanceFactor, 2000.0F);
    result.range_m = far_m / std::cos(result.corner_rad());
    result.sleeper_range_m = draws_sleepers() ? Global.SleeperDistance : 0;
    return result;
}

} // namespace

void show(TTrack &track, std::span<const Chunk> chunks) {
    track.Geometry1.clear();
    track.Geometry2.clear();
    if (track.SwitchExtension) {
        track.SwitchExtension->Geometry3 = {};
    }
    for (const Chunk &chunk : chunks) {
        if (chunk.role == MZT_ROLE_TRACKBED) {
            track.SwitchExtension->Geometry3 = chunk.handle;
        } else {
            (chunk.material == track.m_material1 ? track.Geometry1 : track.Geometry2)
                .push_back(chunk.handle);
        }
    }
}

void replace_blades(std::span<const Chunk> chunks, std::span<Mesh> blades) {
    gfx::userdata_array no_userdata;
    for (Mesh &blade : blades) {
        const auto old = std::ranges::find_if(chunks, [&blade](const Chunk &chunk) {
            return chunk.role == blade.chunk.role && chunk.path == blade.chunk.path;
        });
        if (old != chunks.end()) {
            GfxRenderer->Replace(blade.vertices, no_userdata, old->handle, GL_TRIANGLES);
        }
    }
}

mzt_mesh_options mesh_options() {
    using Vertex = gfx::basic_vertex;
    mzt_mesh_options options = mzt::mesh_options_for(&Vertex::position, &Vertex::normal,
                                                     &Vertex::texture, &Vertex::tangent);
    options.topology = MZT_TOPOLOGY_INDEXED;
    return options;
}

mzt_mesh_request request_of(mzt_track id) {
    const TTrack &track = *scene().tracks.at(id);
    mzt_mesh_request request{id, {}, MZT_DRIVE_MAIN_M, MZT_PARTS_MESHES, 0};
    assign(request.origin, track.m_origin);
    if (track.eType == tt_Switch) {
        // An event may give the drive any overtravel.
        request.drive_m = std::clamp(track.SwitchExtension->fOffset, -1.0F, 1.0F);
    }
    return request;
}

void redraw() {
    Scene &all = scene();
    if (!std::exchange(all.is_edited, false)) {
        return;
    }
    if (!all.drawing) {
        all.drawing = Global.NvRenderer ? batched_drawing() : streamed_drawing();
    }
    const mzt::Snapshot &snapshot = all.live.snapshot();
    for (const mzt_change &change : all.drawing->follow(snapshot)) {
        if (change.kind != MZT_CHANGE_REMOVED) {
            inherit_ballast(*all.tracks.at(change.track), snapshot);
        }
    }
}

void update_view() {
    if (simulation::is_ready) {
        guarded([] {
            redraw();
            scene().drawing->look(camera());
        });
    }
}

void draw(TTrack &track, const gfx::geometrybank_handle &bank) {
    guarded([&] {
        redraw();
        scene().drawing->draw(id_of(track), bank);
    });
}

void move_blades(const TTrack &track) {
    // Switches are also set while the scenery loads, when there is nothing to move yet.
    if (scene().drawing) {
        guarded([&] { scene().drawing->move_blades(id_of(track)); });
    }
}

void move_turntable(TTrack &track) {
    guarded([&] {
        const mzt_track id = id_of(track);
        const glm::dvec3 start = track.Segment->FastGetPoint_0();
        mzt_track_desc desc = scene().edit().desc(id);
        mzt_path_desc path{};
        assign(path.start, start);
        assign(path.end, track.Segment->FastGetPoint_1());
        path.radius_m = desc.paths[0].radius_m; // It chooses the number of vertices.
        desc.paths[0] = path;
        scene().live.update_starting_at(id, desc, to_mzt(start));
        // The track keeps its location: the simulator measures a traverser's travel from there.
        bind(*track.Segment, id, 0);
        redraw();
    });
}

} // namespace track_adapter
