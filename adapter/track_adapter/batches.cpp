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

// The library's timber is 1 m long, and is placed by the middle of its top. The track's model is
// taken to be 2.6 m long. A timber model has the same origin; a `sleepermodel` has its offsets from
// the top of the rails.
void fit_model(const TTrack &track, std::span<glm::mat4> timbers) {
    constexpr float model_m = 2.6F;
    const bool is_sleeper = scene().entries.at(&track).has_sleeper_model;
    const glm::vec3 offset = is_sleeper ? track.m_sleeper_offset : glm::vec3{};
    const float up_m = is_sleeper ? rail_height_m + offset.z : 0;
    for (glm::mat4 &timber : timbers) {
        timber[0] = timber[0] * (1 / model_m);
        timber[3] = timber[3] + timber[0] * offset.x + timber[1] * up_m + timber[2] * offset.y;
    }
}

std::vector<glm::mat4> fitted_matrices(const mzt::Batch<gfx::basic_vertex, glm::mat4> &batch) {
    std::vector<glm::mat4> matrices = batch.copy_matrices();
    for (const mzt_batch_part &part : std::span(batch.parts, batch.part_count)) {
        // A track may have been removed since the batch was begun.
        const auto track = scene().tracks.find(part.track);
        if (part.role == MZT_ROLE_TIMBERS && track != scene().tracks.end()) {
            fit_model(*track->second, std::span(matrices).subspan(part.first, part.count));
        }
    }
    return matrices;
}

glm::dvec3 nearest_point(const Box &box, const glm::dvec3 &to) {
    return {std::clamp(to.x, box.low.x, box.high.x), std::clamp(to.y, box.low.y, box.high.y),
            std::clamp(to.z, box.low.z, box.high.z)};
}

} // namespace

Batches::Batches() = default;
Batches::~Batches() = default;

std::uint64_t Batches::key_of(const Model &model) {
    const auto key = static_cast<std::size_t>(std::ranges::find(models_, model) - models_.begin());
    if (key == models_.size()) {
        models_.push_back(model);
    }
    return key;
}

mzt_look Batches::look(mzt_track track) {
    const TTrack &owner = *scene().tracks.at(track);
    // A road's surface casts a shadow, and rails never do. Of a railway, only plain track's bed
    // does.
    const bool is_road = owner.iCategoryFlag == 2;
    const bool is_railway = owner.iCategoryFlag == 1;
    mzt_look result = mzt::look();
    result.keys[MZT_LAYER_SURFACE] = mesh_key(owner, is_road);
    result.keys[MZT_LAYER_BED] = mesh_key(owner, !is_railway || owner.eType == tt_Normal);
    result.keys[MZT_LAYER_SLEEPERS] = key_of({owner.m_sleeper_model, owner.m_sleeper_skin});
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
    // Half a timber: a matrix has only the middle of its model.
    const double margin_m = batch.layer == MZT_LAYER_SLEEPERS ? 4 : 0;
    const glm::dvec3 origin = to_glm(batch.origin);
    const auto corner = [&origin](const float(&at)[3], double by_m) {
        return origin + glm::dvec3{at[0] + by_m, at[1] + by_m, at[2] + by_m};
    };
    Held held;
    held.id = batch.id;
    held.origin = origin;
    held.box = {corner(batch.low, -margin_m), corner(batch.high, margin_m)};
    std::size_t casts_shadow = 0;
    if (batch.layer == MZT_LAYER_SLEEPERS) {
        held.sleepers = std::make_unique<TTrack>(::scene::node_data{});
        TTrack &holder = *held.sleepers;
        std::tie(holder.m_sleeper_model, holder.m_sleeper_skin) = models_.at(batch.key);
        holder.m_sleeper_enabled = true;
        holder.m_origin = origin;
        holder.m_sleeper_local_transforms = fitted_matrices(batch);
    } else {
        held.chunk = store(batch.copy_indices(), batch.copy_vertices());
        held.material = static_cast<int>(batch.material);
        held.environment = static_cast<int>(batch.key / 2);
        casts_shadow = batch.key % 2;
    }
    std::vector<Held> &alike = held_.at(casts_shadow);
    const auto place = std::ranges::upper_bound(alike, held.state(), {}, &Held::state);
    alike.insert(place, std::move(held));
}

void Batches::release(std::uint64_t id) {
    for (std::vector<Held> &alike : held_) {
        const auto gone = std::ranges::find(alike, id, &Held::id);
        if (gone == alike.end()) {
            continue;
        }
        if (!gone->sleepers) {
            gfx::index_array indices;
            gfx::vertex_array vertices;
            GfxRenderer->Exchange(indices, vertices, gone->chunk);
            empty_chunks_.push_back(gone->chunk);
        }
        alike.erase(gone);
    }
}

std::span<Group> Batches::visible(Pass pass, const opengl_camera &camera) {
    const View view(camera);
    std::size_t count = 0;
    const Held *last = nullptr;
    for (const std::vector<Held> &alike : std::span(held_).subspan(pass == Pass::shadow ? 1 : 0)) {
        for (const Held &held : alike) {
            if ((held.sleepers && pass != Pass::colour) || !view.meets(held.box)) {
                continue;
            }
            if (last == nullptr || held.sleepers || last->state() != held.state()) {
                Group &group = count < groups_.size() ? groups_[count] : groups_.emplace_back();
                ++count;
                group.chunks.clear();
                group.material = held.material;
                group.environment = held.environment;
                group.origin = held.origin;
                group.sleepers = held.sleepers.get();
            }
            last = &held;
            if (held.sleepers) {
                // The renderer goes by this to leave out sleepers that are too far away.
                held.sleepers->location(nearest_point(held.box, view.position()));
            } else {
                groups_[count - 1].chunks.push_back(held.chunk);
            }
        }
    }
    return std::span(groups_).first(count);
}

} // namespace track_adapter
