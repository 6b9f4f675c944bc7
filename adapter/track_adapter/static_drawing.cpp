// One form for the whole scenery, for the NVRHI renderer. MPL-2.0.
//
// That renderer builds every section at load, and copies the chunks into batches that it never lays
// out again. Afterwards a chunk can get new vertices, but no new count and no new indices.
#include "drawing.hpp"

#include "rendering/renderer.h"
#include "world/Track.h"

#include <array>

namespace track_adapter {
namespace {

struct Mesh {
    mzt_chunk chunk{};
    gfx::vertex_array vertices;
    gfx::index_array indices;
};

// A chunk that the renderer holds.
struct Chunk {
    Chunk(const gfx::geometry_handle &in_renderer, const mzt_chunk &built)
        : handle(in_renderer), role(built.role), path(built.path),
          material(static_cast<int>(built.material)) {}

    gfx::geometry_handle handle;
    std::uint32_t role, path;
    int material;
};

// Makes these the chunks that the renderer draws for a track.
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

// Gives the blades among the chunks new vertices, in exchange for their old ones.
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

// What to ask of the library to draw a track as it stands.
mzt_mesh_request request_of(mzt_track id) {
    const TTrack &track = *scene().tracks.at(id);
    mzt_mesh_request request{id, {}, drive_m(track), MZT_PARTS_MESHES, 0};
    assign(request.origin, track.m_origin);
    return request;
}

class StaticDrawing final : public Drawing {
public:
    explicit StaticDrawing(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

    std::vector<mzt_change> follow(const mzt::Snapshot &snapshot) override {
        std::vector<mzt_change> changes =
            mzt::all_changes(snapshot_, snapshot, mesh_options(MZT_TOPOLOGY_INDEXED));
        snapshot_ = snapshot.clone();
        for (const mzt_change &change : changes) {
            const auto drawn = chunks_.find(change.track);
            if (drawn == chunks_.end()) {
                continue;
            }
            if (change.kind == MZT_CHANGE_MESHES) {
                guarded([&] { reshape(change.track, drawn->second); });
            } else if (change.kind == MZT_CHANGE_REMOVED) {
                collapse(drawn->second);
                show(*scene().tracks.at(change.track), {});
                chunks_.erase(drawn);
            }
        }
        return changes;
    }

    void draw(mzt_track track, const gfx::geometrybank_handle &bank) override {
        std::vector<Chunk> chunks;
        for (Mesh &mesh : build(request_of(track))) {
            gfx::userdata_array no_userdata;
            chunks.emplace_back(
                GfxRenderer->Insert(mesh.indices, mesh.vertices, no_userdata, bank, GL_TRIANGLES),
                mesh.chunk);
        }
        show(*scene().tracks.at(track), chunks);
        chunks_[track] = std::move(chunks);
    }

    void refresh(mzt_track track) override {
        if (const auto drawn = chunks_.find(track); drawn != chunks_.end()) {
            mzt_mesh_request request = request_of(track);
            request.parts = MZT_PARTS_BLADES;
            std::vector<Mesh> blades = build(request);
            replace_blades(drawn->second, blades);
        }
    }

private:
    float error_m() {
        constexpr std::array errors_m{0.0F,  0.01F, 0.02F, 0.03F, 0.04F,
                                      0.05F, 0.06F, 0.08F, 0.125F};
        if (!error_m_) {
            std::vector<mzt_mesh_request> requests;
            for (const mzt_track track : snapshot_.tracks()) {
                requests.push_back(snapshot_.request(track));
                requests.back().parts = MZT_PARTS_MESHES;
            }
            error_m_ = mzt::error_to_fit(snapshot_, requests, mesh_options(MZT_TOPOLOGY_INDEXED),
                                         errors_m, budget_bytes_);
        }
        return *error_m_;
    }

    std::vector<Mesh> build(const mzt_mesh_request &request) {
        // Only the full mesh of a turntable is sure to keep its count as it turns.
        const bool turns = snapshot_.track(request.track).kind == MZT_KIND_TURNTABLE;
        auto built = mzt::build_meshes<gfx::basic_vertex, glm::mat4>(
            snapshot_, {&request, 1},
            mzt::with_error(mesh_options(MZT_TOPOLOGY_INDEXED), turns ? 0 : error_m()));
        std::vector<Mesh> meshes;
        for (auto &[chunk, vertices, indices] : built.front().meshes) {
            meshes.push_back({chunk, std::move(vertices), {indices.begin(), indices.end()}});
        }
        return meshes;
    }

    void reshape(mzt_track track, std::span<const Chunk> chunks) {
        std::vector<Mesh> meshes = build(request_of(track));
        const auto fits = [](const Mesh &mesh, const Chunk &chunk) {
            return mesh.vertices.size() == GfxRenderer->Vertices(chunk.handle).size() &&
                   mesh.indices == GfxRenderer->Indices(chunk.handle);
        };
        if (!std::ranges::equal(meshes, chunks, fits)) {
            complain(*scene().tracks.at(track),
                     "this renderer cannot show its new shape until the scenery is loaded again");
            return;
        }
        for (std::size_t index = 0; index < chunks.size(); ++index) {
            replace(chunks[index], meshes[index].vertices);
        }
    }

    // A batch goes on drawing the chunks of a removed track, so their triangles lose their area.
    static void collapse(std::span<const Chunk> chunks) {
        for (const Chunk &chunk : chunks) {
            const gfx::vertex_array &old = GfxRenderer->Vertices(chunk.handle);
            gfx::vertex_array point(old.size(), old.front());
            replace(chunk, point);
        }
    }

    static void replace(const Chunk &chunk, gfx::vertex_array &vertices) {
        gfx::userdata_array no_userdata;
        GfxRenderer->Replace(vertices, no_userdata, chunk.handle, GL_TRIANGLES);
    }

    std::size_t budget_bytes_;
    std::optional<float> error_m_; // Chosen when the first track is drawn.
    mzt::Snapshot snapshot_;
    std::unordered_map<mzt_track, std::vector<Chunk>> chunks_;
};

} // namespace

std::unique_ptr<Drawing> static_drawing(std::size_t budget_bytes) {
    return std::make_unique<StaticDrawing>(budget_bytes);
}

} // namespace track_adapter
