// The streamer, for the cameras of the OpenGL renderers. MPL-2.0.
#include "drawing.hpp"

#include "batches.hpp"
#include "utilities/Globals.h"

namespace track_adapter {
namespace {

class StreamedDrawing final : public Drawing {
public:
    explicit StreamedDrawing(const mzt::StreamSettings &settings)
        : streamer(batches, mesh_options(MZT_TOPOLOGY_STRIPS), settings) {}

    std::vector<mzt_change> follow(const mzt::Snapshot &snapshot) override {
        return streamer.follow(snapshot);
    }
    void refresh(mzt_track track) override { streamer.refresh(track); }
    void draw(mzt_track /*track*/, const gfx::geometrybank_handle & /*bank*/) override {
        // The batches come with the views.
    }

    // The other views count as they last were, until a frame has gone by without them.
    void see(const void *viewport, bool is_main, const mzt::Camera &camera) {
        if (!is_main) {
            others_[viewport] = camera;
            return;
        }
        cameras_.assign(1, camera);
        for (const auto &[other, its_camera] : others_) {
            cameras_.push_back(its_camera);
        }
        others_.clear();
        streamer.update(cameras_);
    }

    Batches batches;
    mzt::Streamer<gfx::basic_vertex, glm::mat4> streamer;

private:
    std::map<const void *, mzt::Camera> others_;
    std::vector<mzt_camera> cameras_;
};

// Null until there is something to draw, and under NVRHI.
StreamedDrawing *streamed() {
    return dynamic_cast<StreamedDrawing *>(scene().drawing.get());
}

} // namespace

std::unique_ptr<Drawing> streamed_drawing(const mzt::StreamSettings &settings) {
    return std::make_unique<StreamedDrawing>(settings);
}

void update_view(const void *viewport, bool is_main, const opengl_camera &camera, glm::ivec2 size,
                 float range_m) {
    guarded([&] {
        redraw();
        const View view(camera);
        mzt::Camera seen = view.camera(size, range_m);
        seen.sleeper_range_m = std::min(sleeper_range_m(view), seen.range_m);
        if (StreamedDrawing *drawing = streamed()) {
            drawing->see(viewport, is_main, seen);
        }
    });
}

std::span<Group> batches(Pass pass, const opengl_camera &camera) {
    StreamedDrawing *drawing = streamed();
    return drawing != nullptr ? drawing->batches.visible(pass, camera) : std::span<Group>{};
}

void draw_sleepers(const opengl_camera &camera, std::size_t most,
                   const std::function<void(const Copies &)> &draw) {
    if (StreamedDrawing *drawing = streamed()) {
        drawing->batches.sleepers.draw(View(camera), most, draw);
    }
}

TTrack *pick(const opengl_camera &camera) {
    TTrack *found = nullptr;
    guarded([&] {
        const View view(camera);
        // The cursor counts from the top left of the window.
        const glm::dvec3 ray = view.ray(2.0 * Global.cursor_pos.x / Global.window_size.x - 1,
                                        1 - 2.0 * Global.cursor_pos.y / Global.window_size.y);
        const StreamedDrawing *drawing = streamed();
        const auto track = scene().tracks.find(
            drawing != nullptr ? drawing->streamer.pick(to_mzt(view.position()), to_mzt(ray)) : 0);
        found = track != scene().tracks.end() ? track->second : nullptr;
    });
    return found;
}

} // namespace track_adapter
