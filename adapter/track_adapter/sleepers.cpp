// From the streamer's matrices to the renderer's instanced draws. MPL-2.0.
#include "sleepers.hpp"

#include "utilities/Globals.h"
#include "world/Track.h"

#include <bit>

namespace track_adapter {
namespace {

// The length that a track's model is taken to have.
constexpr float model_m = 2.6F;
// A row reaches no further than this from its first sleeper.
constexpr double row_m = 16;
// The first band of distance ends here, and each further one at twice the distance.
constexpr double first_band_m = 24;
// From this share of their range on, sleepers shrink and sink, so that they end at no edge.
constexpr float fade_from = 0.6F;
constexpr float sink_m = 0.06F;

// The library's timber is 1 m long, and is placed by the middle of its top. A timber model has
// the same origin; a `sleepermodel` has its offsets from the top of the rails.
void fit_model(const TTrack &track, std::span<glm::mat4> timbers) {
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

glm::dvec3 xyz(const glm::vec4 &column) {
    return {column.x, column.y, column.z};
}

// Around a sleeper, however it is turned.
Box box_of(const glm::mat4 &matrix, const glm::dvec3 &origin) {
    const double reach_m = 0.6 * model_m * std::max(glm::length(xyz(matrix[0])), 1.0);
    const glm::dvec3 middle = origin + xyz(matrix[3]);
    const glm::dvec3 reach{reach_m, reach_m, reach_m};
    return {middle - reach, middle + reach};
}

// Takes sleepers from their tile to a camera, and fades them out.
class Placing {
public:
    Placing(const View &view, const glm::dvec3 &origin, float range_m)
        : axes_(view.modelview(origin)), range_m2_(range_m * range_m),
          per_m2_(1 / (range_m2_ * (1 - fade_from * fade_from))) {}

    // False if it is out of range.
    bool place(const glm::mat4 &matrix, glm::mat4 &modelview) const {
        const glm::vec4 at = turned(matrix[3]) + axes_[3];
        const float size =
            std::min((range_m2_ - at.x * at.x - at.y * at.y - at.z * at.z) * per_m2_, 1.0F);
        modelview[0] = turned(matrix[0]) * size;
        modelview[1] = turned(matrix[1]) * size;
        modelview[2] = turned(matrix[2]) * size;
        modelview[3] = at + axes_[1] * (sink_m * (size - 1));
        // The shader inverts the matrix, so it may not shrink to nothing.
        return size > 0.01F;
    }

private:
    glm::vec4 turned(const glm::vec4 &column) const {
        return axes_[0] * column.x + axes_[1] * column.y + axes_[2] * column.z;
    }

    glm::mat4 axes_;
    float range_m2_, per_m2_;
};

} // namespace

double sleeper_range_m(const View &view) {
    return draws_sleepers() ? Global.SleeperDistance * view.zoom() : 0;
}

std::uint64_t Sleepers::key_of(const TTrack &track) {
    const std::pair<TModel3d *, int> model{track.m_sleeper_model, track.m_sleeper_skin};
    const auto key = static_cast<std::size_t>(std::ranges::find(models_, model) - models_.begin());
    if (key == models_.size()) {
        models_.push_back(model);
    }
    return key;
}

void Sleepers::show(const mzt::Batch<gfx::basic_vertex, glm::mat4> &batch) {
    if (models_.at(batch.key).first == nullptr) {
        return;
    }
    Tile tile{batch.id, batch.key, to_glm(batch.origin), {}, fitted_matrices(batch), {}};
    for (std::span<const glm::mat4> rest = tile.matrices; !rest.empty();) {
        Box box = box_of(rest.front(), tile.origin);
        std::size_t count = 1;
        for (; count < rest.size(); ++count) {
            const glm::dvec3 way = xyz(rest[count][3]) - xyz(rest.front()[3]);
            if (glm::dot(way, way) > row_m * row_m) {
                break;
            }
            box = box.with(box_of(rest[count], tile.origin));
        }
        tile.box = tile.rows.empty() ? box : tile.box.with(box);
        tile.rows.push_back({box, rest.first(count)});
        rest = rest.subspan(count);
    }
    tiles_.push_back(std::move(tile));
}

void Sleepers::release(std::uint64_t id) {
    std::erase_if(tiles_, [id](const Tile &tile) { return tile.id == id; });
}

void Sleepers::find_seen(const View &view) {
    const double range_m = sleeper_range_m(view);
    const auto is_seen = [&](const Box &box) {
        return view.meets(box) && view.distance_m(box) < range_m;
    };
    seen_.clear();
    for (const Tile &tile : tiles_) {
        if (!is_seen(tile.box)) {
            continue;
        }
        for (const Row &row : tile.rows) {
            if (is_seen(row.box)) {
                const double bands = view.distance_m(row.box) / (view.zoom() * first_band_m);
                const auto band = static_cast<int>(std::bit_width(static_cast<unsigned>(bands)));
                seen_.push_back({{tile.key, band}, &tile, &row});
            }
        }
    }
    std::ranges::sort(seen_, {}, &Seen::kind);
}

void Sleepers::draw(const View &view, std::size_t most,
                    const std::function<void(const Copies &)> &draw) {
    find_seen(view);
    modelviews_.resize(most);
    std::size_t count = 0;
    const auto flush = [&](const Seen &last) {
        const auto &[model, skin] = models_[last.kind.first];
        const auto distance_m = static_cast<float>(std::ldexp(first_band_m / 2, last.kind.second));
        draw({model, skin, distance_m, std::span(modelviews_).first(std::exchange(count, 0))});
    };
    const auto range_m = static_cast<float>(sleeper_range_m(view));
    for (auto seen = seen_.begin(); seen != seen_.end(); ++seen) {
        const Placing placing(view, seen->tile->origin, range_m);
        for (const glm::mat4 &matrix : seen->row->matrices) {
            count += placing.place(matrix, modelviews_[count]) ? 1 : 0;
            if (count == most) {
                flush(*seen);
            }
        }
        if (count > 0 && (seen + 1 == seen_.end() || seen[1].kind != seen->kind)) {
            flush(*seen);
        }
    }
}

} // namespace track_adapter
