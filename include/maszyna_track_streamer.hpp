// maszyna-track for moving cameras: all the track in range, within a pixel, in few draw calls.
// This wraps mzt_streamer, which maszyna_track.h describes. MPL-2.0.
//
//     MyDisplay display; // An mzt::Display<Vertex, Matrix>: the way into your renderer.
//     mzt::Streamer<Vertex, Matrix> streamer(display, options);
//     streamer.follow(snapshot); // After loading, and after each commit.
//     streamer.update(camera);   // Once a frame, before drawing.
#ifndef MASZYNA_TRACK_STREAMER_HPP
#define MASZYNA_TRACK_STREAMER_HPP

#include <maszyna_track.hpp>

#include <cstring>
#include <numbers>

namespace mzt {

// An mzt_camera, with defaults.
struct Camera : mzt_camera {
    Camera() : mzt_camera{{}, {}, std::numbers::pi / 4, 1920, 1080, 7500, 250} {}
};

// An mzt_stream_settings, with defaults. The layout and the topology come from the streamer's
// options.
struct StreamSettings : mzt_stream_settings {
    StreamSettings() : mzt_stream_settings(detail::defaults(mzt_stream_settings_init)) {}
};

// The look of a track that was given none.
inline mzt_look look() {
    return {{}, MZT_DRIVE_MAIN_M, 0, 0};
}

// An mzt_batch, which can copy its contents into vectors for a renderer to take over.
template <class Vertex, class Matrix>
struct Batch : mzt_batch {
    static_assert(sizeof(Matrix) == 16 * sizeof(float));

    // One of these two is empty.
    [[nodiscard]] std::vector<Vertex> copy_vertices() const {
        return copy<Vertex>(layer != MZT_LAYER_SLEEPERS);
    }
    [[nodiscard]] std::vector<Matrix> copy_matrices() const {
        return copy<Matrix>(layer == MZT_LAYER_SLEEPERS);
    }
    [[nodiscard]] std::vector<std::uint32_t> copy_indices() const {
        return {indices, indices + index_count};
    }
    [[nodiscard]] std::vector<mzt_batch_part> copy_parts() const {
        return {parts, parts + part_count};
    }

private:
    template <class Item>
    [[nodiscard]] std::vector<Item> copy(bool has_any) const {
        std::vector<Item> items(has_any ? count : 0);
        if (!items.empty()) {
            std::memcpy(static_cast<void *>(items.data()), data, count * sizeof(Item));
        }
        return items;
    }
};

// The host's side of a streamer. The calls come on the streamer's thread, and must not call it.
template <class Vertex, class Matrix>
class Display {
public:
    virtual ~Display() = default;

    // Asked when a track is new, and by Streamer::refresh.
    virtual mzt_look look(mzt_track /*track*/) { return mzt::look(); }
    // Draw this from now on. What it points to lasts only for the call.
    virtual void show(const Batch<Vertex, Matrix> &batch) = 0;
    // Draw the batch with this id no more.
    virtual void release(std::uint64_t id) = 0;
};

// How a snapshot differs from an earlier one. Without an earlier one, all its tracks are new.
inline std::vector<mzt_change> all_changes(const Snapshot &before, const Snapshot &after,
                                           const mzt_mesh_options &options) {
    if (before) {
        return after.changes_since(before, options);
    }
    std::vector<mzt_change> changes;
    for (const mzt_track track : after.tracks()) {
        changes.push_back({track, MZT_CHANGE_ADDED});
    }
    return changes;
}

// Keeps a display supplied. It is for one thread, usually the one that draws.
template <class Vertex, class Matrix>
class Streamer : public detail::Handle<mzt_streamer, mzt_streamer_destroy> {
public:
    // Of the options, only the layout and the topology count. The display outlives the streamer,
    // and keeps what it holds when the streamer is destroyed.
    Streamer(Display<Vertex, Matrix> &display, const mzt_mesh_options &options,
             const StreamSettings &settings = {})
        : Handle(create(options, settings)), display_(&display) {}

    // Takes over a snapshot of the network, and returns how it differs from the last one.
    std::vector<mzt_change> follow(const Snapshot &snapshot) {
        std::vector<mzt_change> changes = all_changes(snapshot_, snapshot, mesh_options());
        for (const mzt_change &change : changes) {
            if (change.kind == MZT_CHANGE_ADDED) {
                refresh(change.track);
            }
        }
        check(mzt_streamer_follow(get(), snapshot.get()));
        snapshot_ = snapshot.clone();
        return changes;
    }

    // Call once a frame.
    void update(std::span<const mzt_camera> cameras) {
        check(mzt_streamer_update(get(), cameras.data(), cameras.size()));
        for (;;) {
            const Batch<Vertex, Matrix> batch{detail::fetch<mzt_batch>(mzt_streamer_next, get())};
            if (batch.id == 0) {
                return;
            }
            batch.count == 0 ? display_->release(batch.id) : display_->show(batch);
        }
    }
    void update(const mzt_camera &camera) { update({&camera, 1}); }

    // Asks the display for a track's look again: when it is hidden or shown, or its keys change.
    void refresh(mzt_track track) {
        const mzt_look now = display_->look(track);
        check(mzt_streamer_set_look(get(), track, &now));
    }
    // The same, when a switch's drive has moved.
    void move_blades(mzt_track track) { refresh(track); }

    [[nodiscard]] mzt_stream_status status() const {
        return detail::fetch<mzt_stream_status>(mzt_streamer_status, get());
    }
    [[nodiscard]] bool is_settled() const { return status().settled != 0; }

    // The shown track that a ray meets first, or 0.
    [[nodiscard]] mzt_track pick(const mzt_vec3 &from, const mzt_vec3 &direction) const {
        return detail::fetch<mzt_track>(mzt_streamer_pick, get(), &from, &direction);
    }

private:
    static mzt_streamer *create(const mzt_mesh_options &options, mzt_stream_settings settings) {
        detail::check_stride<Vertex>(options);
        settings.layout = options.layout;
        settings.topology = options.topology;
        return detail::fetch<mzt_streamer *>(mzt_streamer_create, &settings);
    }

    Display<Vertex, Matrix> *display_;
    Snapshot snapshot_;
};

} // namespace mzt

#endif // MASZYNA_TRACK_STREAMER_HPP
