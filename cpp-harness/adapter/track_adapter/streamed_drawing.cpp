// The streamer on the banks of the OpenGL renderers. MPL-2.0.
//
// A bank is one vertex buffer, and is uploaded anew whenever a chunk of it changes size. So the
// coarse forms of a section, which come and go together, share a bank, and each fine form has a
// bank to itself. No call removes a bank or a chunk, so they are emptied and used again.
#include "drawing.hpp"

#include "rendering/renderer.h"
#include "world/Track.h"

namespace track_adapter {
namespace {

// Swaps what a chunk holds for a mesh of any size, or for nothing.
//
// `Replace` takes no indices, and only vertices of the same count. But a bank lends out the vectors
// that it draws from, so this swaps those, and has `Replace` swap the vertices with themselves to
// tell the bank. A bank lays out its buffer anew only if the vertex count differs, so a chunk that
// changes size is empty in between.
void exchange_chunk(const gfx::geometry_handle &handle, Mesh &mesh) {
    auto &vertices = const_cast<gfx::vertex_array &>(GfxRenderer->Vertices(handle));
    auto &indices = const_cast<gfx::index_array &>(GfxRenderer->Indices(handle));
    const auto tell_bank = [&] {
        gfx::userdata_array no_userdata;
        GfxRenderer->Replace(vertices, no_userdata, handle, GL_TRIANGLES);
    };
    if (vertices.size() != mesh.vertices.size() || indices.size() != mesh.indices.size()) {
        gfx::vertex_array old = std::exchange(vertices, {});
        tell_bank();
        vertices = std::move(old);
    }
    vertices.swap(mesh.vertices);
    indices.swap(mesh.indices);
    tell_bank();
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

class Bank {
public:
    gfx::geometry_handle insert(Mesh &mesh) {
        if (empty_.empty()) {
            gfx::userdata_array no_userdata;
            return GfxRenderer->Insert(mesh.indices, mesh.vertices, no_userdata, handle_,
                                       GL_TRIANGLES);
        }
        const gfx::geometry_handle chunk = empty_.back();
        empty_.pop_back();
        exchange_chunk(chunk, mesh);
        return chunk;
    }

    Mesh take_out(const gfx::geometry_handle &chunk) {
        Mesh mesh;
        exchange_chunk(chunk, mesh);
        empty_.push_back(chunk);
        return mesh;
    }

private:
    gfx::geometrybank_handle handle_ = GfxRenderer->Create_Bank();
    std::vector<gfx::geometry_handle> empty_;
};

class Banks final : public mzt::Display<gfx::basic_vertex, glm::mat4> {
public:
    mzt_mesh_request request(const mzt::Snapshot & /*snapshot*/, mzt_track track) override {
        return request_of(track);
    }

    void exchange(const mzt::Slot &slot, std::vector<Mesh> &meshes) override {
        Forms &forms = tracks_[slot.track];
        Held &held = forms.of(slot.form);
        if (held.bank == nullptr && !meshes.empty()) {
            held.bank = slot.form == mzt::Form::coarse ? &sections_[slot.section] : take_bank();
        }
        const std::size_t count = meshes.size();
        held.chunks.reserve(count);
        for (std::size_t index = 0; index < count; ++index) {
            Mesh &mesh = meshes[index];
            if (index < held.chunks.size()) {
                exchange_chunk(held.chunks[index].handle, mesh);
                held.chunks[index] = {held.chunks[index].handle, mesh.chunk};
            } else {
                held.chunks.emplace_back(held.bank->insert(mesh), mesh.chunk);
            }
        }
        for (; held.chunks.size() > count; held.chunks.pop_back()) {
            meshes.push_back(held.bank->take_out(held.chunks.back().handle));
        }
        if (count == 0) {
            if (Bank *bank = std::exchange(held.bank, nullptr);
                bank && slot.form == mzt::Form::fine) {
                idle_banks_.push_back(bank);
            }
        }
        show(*scene().tracks.at(slot.track),
             forms.fine.chunks.empty() ? forms.coarse.chunks : forms.fine.chunks);
        if (forms.coarse.chunks.empty() && forms.fine.chunks.empty()) {
            tracks_.erase(slot.track);
        }
    }

    void exchange_blades(const mzt::Slot &slot, std::vector<Mesh> &blades) override {
        if (const auto forms = tracks_.find(slot.track); forms != tracks_.end()) {
            replace_blades(forms->second.of(slot.form).chunks, blades);
        }
    }

    void exchange_sleepers(mzt_track track, std::vector<glm::mat4> &sleepers,
                           std::size_t timbers) override {
        TTrack &owner = *scene().tracks.at(track);
        fit_model(owner, std::span(sleepers).last(timbers));
        owner.m_sleeper_local_transforms.swap(sleepers);
    }

    void refused(mzt_track track, const mzt::Error &error) override {
        complain(*scene().tracks.at(track), error.what());
    }

private:
    struct Held {
        Bank *bank = nullptr;
        std::vector<Chunk> chunks;
    };

    struct Forms {
        Held coarse, fine;
        Held &of(mzt::Form form) { return form == mzt::Form::coarse ? coarse : fine; }
    };

    Bank *take_bank() {
        if (idle_banks_.empty()) {
            return &fine_banks_.emplace_back();
        }
        Bank *bank = idle_banks_.back();
        idle_banks_.pop_back();
        return bank;
    }

    std::unordered_map<mzt_track, Forms> tracks_;
    std::map<decltype(mzt::Slot::section), Bank> sections_;
    std::deque<Bank> fine_banks_;
    std::vector<Bank *> idle_banks_;
};

class StreamedDrawing final : public Drawing {
public:
    explicit StreamedDrawing(const mzt::StreamSettings &settings)
        : streamer_(banks_, mesh_options(), settings) {}

    std::vector<mzt_change> follow(const mzt::Snapshot &snapshot) override {
        return streamer_.follow(snapshot);
    }
    void look(const mzt::Camera &camera) override { streamer_.update(camera); }
    void draw(mzt_track /*track*/, const gfx::geometrybank_handle & /*bank*/) override {}
    void move_blades(mzt_track track) override { streamer_.move_blades(track); }

private:
    Banks banks_;
    mzt::Streamer<gfx::basic_vertex, glm::mat4> streamer_;
};

} // namespace

std::unique_ptr<Drawing> streamed_drawing(const mzt::StreamSettings &settings) {
    return std::make_unique<StreamedDrawing>(settings);
}

} // namespace track_adapter
