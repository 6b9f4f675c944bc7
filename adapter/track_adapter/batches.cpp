// Which tracks may share a batch, and how the renderer holds one. MPL-2.0.
#include "batches.hpp"

#include "drawing.hpp"
#include "rendering/openglcamera.h"
#include "rendering/renderer.h"
#include "world/Track.h"

namespace track_adapter {
namespace {

// The key of a mesh is twice its environment, plus 1 if it casts a shadow.
std::uint64_t mesh_key(const TTrack &track, bool may_cast_shadow) {
    constexpr float least_height_m = 0.35F;
    // The renderers light every other environment as flat land.
    const bool is_dark = track.eEnvironment == e_canyon || track.eEnvironment == e_tunnel;
    const bool casts_shadow = may_cast_shadow && std::abs(track.fTexHeight1) >= least_height_m;
    return 2 * static_cast<std::uint64_t>(is_dark ? track.eEnvironment : e_flat) +
           (casts_shadow ? 1 : 0);
}

} // namespace

mzt_look Batches::look(mzt_track track) {
    const TTrack &owner = *scene().tracks.at(track);
    // A road's surface casts a shadow, and rails never do. Of a railway, only plain track's bed
    // does.
    const bool is_road = owner.iCategoryFlag == 2;
    const bool is_railway = owner.iCategoryFlag == 1;
    mzt_look result = mzt::look();
    result.keys[MZT_LAYER_SURFACE] = mesh_key(owner, is_road);
    result.keys[MZT_LAYER_BED] = mesh_key(owner, !is_railway || owner.eType == tt_Normal);
    result.keys[MZT_LAYER_SLEEPERS] = sleepers.key_of(owner);
    result.drive_m = drive_m(owner);
    result.hidden = owner.visible() ? 0 : 1;
    return result;
}

gfx::geometry_handle Batches::store(gfx::index_array indices, gfx::vertex_array vertices) {
    if (empty_chunks_.empty()) {
        gfx::userdata_array no_userdata;
        return GfxRenderer->Insert(indices, vertices, no_userdata, GfxRenderer->Create_Bank(),
                                   GL_TRIANGLE_STRIP);
    }
    const gfx::geometry_handle chunk = empty_chunks_.back();
    empty_chunks_.pop_back();
    GfxRenderer->Exchange(indices, vertices, chunk);
    return chunk;
}

void Batches::show(const mzt::Batch<gfx::basic_vertex, glm::mat4> &batch) {
    if (batch.layer == MZT_LAYER_SLEEPERS) {
        sleepers.show(batch);
        return;
    }
    const glm::dvec3 origin = to_glm(batch.origin);
    const auto corner = [&origin](const float(&at)[3]) {
        return origin + glm::dvec3{at[0], at[1], at[2]};
    };
    const Held held{batch.id,
                    static_cast<int>(batch.key / 2),
                    static_cast<int>(batch.material),
                    origin,
                    {corner(batch.low), corner(batch.high)},
                    store(batch.copy_indices(), batch.copy_vertices())};
    std::vector<Held> &alike = held_.at(batch.key % 2);
    const auto place = std::ranges::upper_bound(alike, held.state(), {}, &Held::state);
    alike.insert(place, held);
}

void Batches::release(std::uint64_t id) {
    sleepers.release(id);
    for (std::vector<Held> &alike : held_) {
        const auto gone = std::ranges::find(alike, id, &Held::id);
        if (gone == alike.end()) {
            continue;
        }
        gfx::index_array indices;
        gfx::vertex_array vertices;
        GfxRenderer->Exchange(indices, vertices, gone->chunk);
        empty_chunks_.push_back(gone->chunk);
        alike.erase(gone);
    }
}

std::span<Group> Batches::visible(Pass pass, const opengl_camera &camera) {
    const View view(camera);
    std::size_t count = 0;
    const Held *last = nullptr;
    for (const std::vector<Held> &alike : std::span(held_).subspan(pass == Pass::shadow ? 1 : 0)) {
        for (const Held &held : alike) {
            if (!view.meets(held.box)) {
                continue;
            }
            if (last == nullptr || last->state() != held.state()) {
                Group &group = count < groups_.size() ? groups_[count] : groups_.emplace_back();
                ++count;
                group.chunks.clear();
                group.material = held.material;
                group.environment = held.environment;
                group.origin = held.origin;
            }
            last = &held;
            groups_[count - 1].chunks.push_back(held.chunk);
        }
    }
    return std::span(groups_).first(count);
}

} // namespace track_adapter
