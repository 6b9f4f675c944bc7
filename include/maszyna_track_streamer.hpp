// maszyna-track for a moving camera: every track at the level of detail that its distance needs,
// and nothing that is out of range. MPL-2.0.
//
//     MyDisplay display; // An mzt::Display<Vertex, Matrix>: the way into your renderer.
//     mzt::Streamer<Vertex, Matrix> streamer(display, options);
//     streamer.follow(snapshot); // After loading, and after each commit.
//     streamer.update(camera);   // Once a frame, before drawing.
//
// The map is cut into square sections. When a section comes into range, its tracks get a coarse
// form at once, and keep it until the section leaves. Tracks near the camera also get a fine form,
// which the library's workers build a few at a time. So there is always something to draw, and
// giving up detail costs nothing.
#ifndef MASZYNA_TRACK_STREAMER_HPP
#define MASZYNA_TRACK_STREAMER_HPP

#include <maszyna_track_display.hpp>
#include <maszyna_track_view.hpp>

#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>

namespace mzt {

struct StreamSettings {
    // How far the drawn track may lie from the full mesh, in pixels at the middle of the screen.
    double error_px = 1;
    // The levels of detail, by their errors, in rising order. The last is the coarse form.
    std::vector<float> errors_m = {0, 0.05F, 0.08F, 0.125F, 0.25F, 1.1F};
    // The budget of a frame: no further build starts once this much is under way.
    std::size_t frame_bytes = 1'000'000;
    std::size_t frame_tracks = 96;
    // How much memory to keep for reuse, for each of vertices, indices and sleepers.
    std::size_t spare_bytes = 500'000;
    double section_m = 1000;
    std::uint32_t workers = MZT_WORKERS_AUTO;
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

// Keeps a display supplied for one camera. It is for one thread, usually the one that draws.
template <class Vertex, class Matrix>
class Streamer {
    static_assert(sizeof(Matrix) == 16 * sizeof(float));

public:
    // The display outlives the streamer, and keeps what it holds when the streamer is destroyed.
    Streamer(Display<Vertex, Matrix> &display, const mzt_mesh_options &options,
             StreamSettings settings = {})
        : display_(display), options_(options), settings_(std::move(settings)),
          context_(settings_.workers), stock_(settings_.spare_bytes) {
        detail::check_stride<Vertex>(options);
        const std::vector<float> &errors_m = settings_.errors_m;
        detail::require(!errors_m.empty() && errors_m.front() >= 0 &&
                            std::ranges::is_sorted(errors_m),
                        "the levels' errors must rise, from 0 or more");
        detail::require(settings_.error_px > 0 && settings_.section_m >= 1,
                        "error_px must be over 0, and section_m at least 1");
        detail::require(settings_.frame_bytes > 0 && settings_.frame_tracks > 0,
                        "a frame's budget must be over 0");
    }

    // Takes over a snapshot of the network, and returns how it differs from the last one. Removed
    // tracks are released. What is shown of a reshaped track is rebuilt at once, so that the rails
    // never lag behind the wheels.
    std::vector<mzt_change> follow(const Snapshot &snapshot) {
        std::vector<mzt_change> changes = all_changes(snapshot_, snapshot, options_);
        snapshot_ = snapshot.clone();
        std::map<Order, std::vector<Track *>> rebuilds;
        for (const mzt_change &change : changes) {
            if (change.kind == MZT_CHANGE_REMOVED) {
                remove(change.track);
            } else if (change.kind != MZT_CHANGE_OTHER) {
                file(change.track, rebuilds);
            }
        }
        for (const auto &[order, tracks] : rebuilds) {
            build_now(order, tracks);
        }
        return changes;
    }

    // Call once a frame. It never waits for a background build.
    void update(const Camera &camera) {
        const detail::Eye eye(camera, std::exchange(last_position_, camera.position),
                              settings_.error_px);
        // Releasing comes first, so that its memory serves the builds.
        const Entering entering = enter_and_leave(eye);
        collect(eye);
        const Load coarse = build_now({coarsest(), MZT_PARTS_MESHES}, entering.seen);
        build_now({coarsest(), MZT_PARTS_MESHES}, entering.unseen);

        wishes_.clear();
        for (auto &[place, section] : sections_) {
            if (section.is_shown && (section.has_detail ||
                                     needs_detail(section.box.distance_m(camera.position), eye))) {
                section.has_detail = false;
                for (Track *track : section.tracks) {
                    review(*track, eye);
                    section.has_detail |= track->level != coarsest() || track->has_sleepers_shown ||
                                          track->awaits_meshes || track->awaits_sleepers;
                }
                section.has_detail |= !wishes_.empty();
            }
        }
        start_builds(coarse);
    }

    // Call when a switch's drive has moved. It asks the display where the drive now stands.
    void move_blades(mzt_track track) {
        const auto found = tracks_.find(track);
        if (found == tracks_.end() || !found->second.section->is_shown) {
            return;
        }
        Track *const moved = &found->second;
        build_now({coarsest(), MZT_PARTS_BLADES}, {&moved, 1});
        if (moved->level != coarsest()) {
            build_now({moved->level, MZT_PARTS_BLADES}, {&moved, 1});
        }
    }

    // Whether the last update left nothing to build.
    [[nodiscard]] bool is_settled() const {
        return !has_deferred_ && wishes_.empty() && batches_.empty();
    }

    // Whether the workers have something left to do.
    [[nodiscard]] bool is_building() const {
        return std::ranges::any_of(batches_, [](const Batch &one) { return !one.build.poll(); });
    }

    // The error of the form that is drawn, or nothing for a track that is not shown.
    [[nodiscard]] std::optional<float> error_m(mzt_track track) const {
        const auto found = tracks_.find(track);
        if (found == tracks_.end() || !found->second.section->is_shown) {
            return std::nullopt;
        }
        return settings_.errors_m[found->second.level];
    }

    // The memory that the display does not have: spares, builds under way, and the tracks' records.
    [[nodiscard]] std::size_t own_bytes() const {
        return stock_.bytes() + under_way().bytes +
               tracks_.size() * (sizeof(Track) + 4 * sizeof(void *));
    }

private:
    using Level = std::size_t; // An index into `errors_m`.
    using Place = decltype(Slot::section);
    struct Section;

    struct Track {
        mzt_track id = 0;
        Section *section = nullptr;
        detail::Capsule bounds;
        // It changes when the track does, so that a build begun before that is known to be stale.
        std::uint64_t edition = 0;
        // Of the form that is drawn.
        Level level = 0;
        bool has_sleepers = false, has_sleepers_shown = false;
        bool awaits_meshes = false, awaits_sleepers = false;
        bool is_refused = false;
    };

    struct Section {
        Place place;
        std::vector<Track *> tracks;
        detail::Box box;
        bool is_shown = false;
        // False only if none of its tracks has, or awaits, more than its coarse form.
        bool has_detail = false;
    };

    // What one plan builds of its tracks.
    struct Order {
        Level level = 0;
        mzt_parts parts = MZT_PARTS_MESHES;
        // NOLINTNEXTLINE(modernize-use-nullptr): the linter mistakes the comparison with 0.
        auto operator<=>(const Order &) const = default;
    };

    struct Wish {
        // Detail that is missing goes before detail that is to spare.
        bool can_wait = false;
        Order order;
        double distance_m = 0;
        Track *track = nullptr;
    };

    // The tracks of the sections that a frame brings in.
    struct Entering {
        std::vector<Track *> seen, unseen;
    };

    struct Load {
        std::size_t bytes = 0, tracks = 0;
    };

    using Stock = detail::Stock<Vertex, Matrix>;
    using Item = typename Stock::Item;

    struct Batch : Stock::Loan {
        Order order;
        Build build; // Cancelled before the buffers of the base go.
    };

    // Detail is kept until the camera is this many times as far as it takes to do without.
    static constexpr double keep_factor = 1.25;

    [[nodiscard]] Level coarsest() const { return settings_.errors_m.size() - 1; }

    [[nodiscard]] Level level_within(double error_m) const {
        const auto coarser = std::ranges::upper_bound(settings_.errors_m, error_m);
        return std::max<Level>(static_cast<Level>(coarser - settings_.errors_m.begin()), 1) - 1;
    }

    [[nodiscard]] Slot slot(const Track &track, Level level) const {
        return {track.id, level == coarsest() ? Form::coarse : Form::fine, track.section->place};
    }

    // Following the network.

    // Files a new or reshaped track, and lists what must be built for it at once.
    void file(mzt_track id, std::map<Order, std::vector<Track *>> &rebuilds) {
        const mzt_track_desc desc = snapshot_.desc(id);
        const mzt_track_info info = snapshot_.track(id);
        const Place place{std::llround(std::floor(info.cell_centre[0] / settings_.section_m)),
                          std::llround(std::floor(info.cell_centre[2] / settings_.section_m))};
        Track before;
        before.level = coarsest();
        if (const auto known = tracks_.find(id); known != tracks_.end()) {
            before = known->second;
            if (desc.visible == 0 || before.section->place != place) {
                remove(id);
            }
        }
        if (desc.visible == 0) {
            return;
        }
        Section &section = sections_[place];
        const auto [entry, is_new] = tracks_.try_emplace(id);
        Track &track = entry->second;
        if (is_new) {
            section.place = place;
            section.tracks.push_back(&track);
            track.id = id;
            track.section = &section;
            track.level = coarsest();
        }
        track.bounds = detail::Capsule(snapshot_, id);
        track.has_sleepers = has_sleepers(id);
        track.is_refused = false;
        void_builds(track);
        section.box.enclose(track.bounds);
        if (section.is_shown) {
            section.has_detail = true;
            rebuilds[{coarsest(), MZT_PARTS_MESHES}].push_back(&track);
            if (before.level != coarsest()) {
                rebuilds[{before.level, MZT_PARTS_MESHES}].push_back(&track);
            }
            if (before.has_sleepers_shown) {
                rebuilds[{0, MZT_PARTS_SLEEPERS}].push_back(&track);
            }
        }
    }

    // Timbers depend on the settings and the neighbours, so only a plan can tell.
    [[nodiscard]] bool has_sleepers(mzt_track id) const {
        mzt_mesh_request request = snapshot_.request(id);
        request.parts = MZT_PARTS_SLEEPERS;
        try {
            return !Plan(snapshot_, {&request, 1}, options_).chunks().empty();
        } catch (const Error &) {
            return true; // The build will report it.
        }
    }

    void remove(mzt_track id) {
        const auto found = tracks_.find(id);
        if (found == tracks_.end()) {
            return;
        }
        Section &section = *found->second.section;
        if (section.is_shown) {
            release(found->second);
        }
        std::erase(section.tracks, &found->second);
        tracks_.erase(found);
    }

    // Choosing.

    // A section in the picture enters at once. The others wait for a frame with room to spare.
    Entering enter_and_leave(const detail::Eye &eye) {
        Entering entering;
        std::vector<Section *> unseen;
        const auto enter = [](Section &section, std::vector<Track *> &tracks) {
            section.is_shown = true;
            tracks.insert(tracks.end(), section.tracks.begin(), section.tracks.end());
        };
        for (auto &[place, section] : sections_) {
            const double beyond_m =
                section.box.distance_m(eye.camera.position) - eye.camera.range_m;
            if (section.is_shown && beyond_m > settings_.section_m / 4) {
                for (Track *track : section.tracks) {
                    release(*track);
                }
                section.is_shown = section.has_detail = false;
            } else if (!section.is_shown && beyond_m <= 0) {
                if (eye.sees(section.box)) {
                    enter(section, entering.seen);
                } else {
                    unseen.push_back(&section);
                }
            }
        }
        while (!unseen.empty() &&
               entering.seen.size() + entering.unseen.size() < settings_.frame_tracks) {
            enter(*unseen.back(), entering.unseen);
            unseen.pop_back();
        }
        has_deferred_ = !unseen.empty();
        return entering;
    }

    [[nodiscard]] bool needs_detail(double distance_m, const detail::Eye &eye) const {
        return level_within(eye.least_error_m(distance_m)) != coarsest() ||
               eye.sees_sleepers(distance_m);
    }

    // Releases what a track no longer needs, and wishes for what it lacks.
    void review(Track &track, const detail::Eye &eye) {
        if (track.is_refused) {
            return;
        }
        const double distance_m = track.bounds.distance_m(eye.camera.position);
        const double error_m = eye.error_m(track.bounds, distance_m);
        const Level level = level_within(error_m);
        const bool is_too_fine = level_within(error_m / keep_factor) > track.level;
        if (is_too_fine && level == coarsest()) {
            release_fine(track);
        } else if (!track.awaits_meshes && (is_too_fine || level < track.level)) {
            wishes_.push_back({is_too_fine, {level, MZT_PARTS_MESHES}, distance_m, &track});
        }

        if (track.has_sleepers_shown) {
            if (!eye.sees_sleepers(distance_m / keep_factor)) {
                release_sleepers(track);
            }
        } else if (track.has_sleepers && !track.awaits_sleepers && eye.sees_sleepers(distance_m)) {
            wishes_.push_back({false, {0, MZT_PARTS_SLEEPERS}, distance_m, &track});
        }
    }

    // Building.

    [[nodiscard]] Load under_way() const {
        Load load;
        for (const Batch &batch : batches_) {
            load.bytes += batch.bytes;
            load.tracks += batch.items.size();
        }
        return load;
    }

    // Starts the most urgent wishes, in what the frame's coarse forms have left of its budget.
    void start_builds(const Load &spent) {
        std::ranges::sort(wishes_, {}, [](const Wish &wish) {
            return std::tuple(wish.can_wait, wish.order, wish.distance_m);
        });
        for (auto wish = wishes_.begin(); wish != wishes_.end();) {
            const Load load = under_way();
            if (spent.bytes + load.bytes >= settings_.frame_bytes ||
                spent.tracks + load.tracks >= settings_.frame_tracks) {
                return;
            }
            // Only a plan tells the size, so batches are small enough not to overshoot by much.
            const Order order = wish->order;
            const std::size_t room = settings_.frame_tracks - spent.tracks - load.tracks;
            const double most_m = 100 + 4000.0 * settings_.errors_m[order.level];
            std::vector<Track *> tracks;
            for (double length_m = 0; wish != wishes_.end() && wish->order == order &&
                                      tracks.size() < room && length_m < most_m;
                 ++wish) {
                Track &track = *tracks.emplace_back(wish->track);
                (order.parts == MZT_PARTS_SLEEPERS ? track.awaits_sleepers : track.awaits_meshes) =
                    true;
                length_m += track.bounds.length_m();
            }
            Batch batch;
            const Plan plan = prepare(order, tracks, batch);
            batch.build = plan.start(context_, batch.buffers);
            batches_.push_back(std::move(batch));
        }
    }

    // Hands over the finished builds that are still wanted.
    void collect(const detail::Eye &eye) {
        while (!batches_.empty() && batches_.front().build.poll()) {
            Batch batch = std::move(batches_.front());
            batches_.pop_front();
            batch.build.collect();
            for (Item &item : batch.items) {
                const auto found = tracks_.find(item.id);
                if (found != tracks_.end() && found->second.edition == item.edition) {
                    receive(batch.order, found->second, item, eye);
                }
                stock_.take_back(item);
            }
        }
    }

    void receive(const Order &order, Track &track, Item &item, const detail::Eye &eye) {
        if (order.parts == MZT_PARTS_SLEEPERS) {
            track.awaits_sleepers = false;
            hand_over(order, track, item);
            return;
        }
        track.awaits_meshes = false;
        // The camera may have come back since a coarser form was started.
        const double distance_m = track.bounds.distance_m(eye.camera.position);
        if (order.level >
            std::max(track.level, level_within(eye.error_m(track.bounds, distance_m)))) {
            return;
        }
        hand_over(order, track, item);
        if (display_.request(snapshot_, track.id).drive_m != item.drive_m) {
            move_blades(track.id);
        }
    }

    Load build_now(const Order &order, std::span<Track *const> tracks) {
        if (tracks.empty()) {
            return {};
        }
        Batch batch;
        const Plan plan = prepare(order, tracks, batch);
        plan.build(context_, batch.buffers);
        for (Item &item : batch.items) {
            hand_over(order, tracks_.at(item.id), item);
            stock_.take_back(item);
        }
        return {batch.bytes, batch.items.size()};
    }

    // Plans the tracks, and fills the batch with an item and memory for each that the library
    // takes.
    Plan prepare(const Order &order, std::span<Track *const> tracks, Batch &batch) {
        std::vector<mzt_mesh_request> requests;
        requests.reserve(tracks.size());
        for (const Track *track : tracks) {
            if (!track->is_refused) {
                requests.push_back(display_.request(snapshot_, track->id));
                requests.back().parts = order.parts;
            }
        }
        Plan plan = plan_accepted(requests, with_error(options_, settings_.errors_m[order.level]));

        batch.order = order;
        batch.items.reserve(requests.size());
        for (const mzt_mesh_request &request : requests) {
            batch.items.push_back(
                {request.track, tracks_.at(request.track).edition, request.drive_m, {}, {}});
        }
        stock_.lend(plan, batch);
        return plan;
    }

    // One refused request fails a whole plan, so this finds such requests and takes them out.
    Plan plan_accepted(std::vector<mzt_mesh_request> &requests, const mzt_mesh_options &options) {
        try {
            return Plan(snapshot_, requests, options);
        } catch (const Error &) {
            std::erase_if(requests, [&](const mzt_mesh_request &request) {
                try {
                    const Plan alone(snapshot_, {&request, 1}, options);
                    return false;
                } catch (const Error &error) {
                    Track &track = tracks_.at(request.track);
                    track.is_refused = true;
                    release(track);
                    display_.refused(request.track, error);
                    return true;
                }
            });
            return Plan(snapshot_, requests, options);
        }
    }

    void hand_over(const Order &order, Track &track, Item &item) {
        if (order.parts == MZT_PARTS_SLEEPERS) {
            display_.exchange_sleepers(track.id, item.sleepers, item.timbers);
            track.has_sleepers_shown = true;
        } else if (order.parts == MZT_PARTS_BLADES) {
            display_.exchange_blades(slot(track, order.level), item.meshes);
        } else {
            display_.exchange(slot(track, order.level), item.meshes);
            if (order.level != coarsest()) {
                track.level = order.level;
            }
        }
    }

    // Releasing.

    void void_builds(Track &track) {
        track.edition = ++editions_;
        track.awaits_meshes = track.awaits_sleepers = false;
    }

    void empty(const Slot &slot) {
        Item old;
        display_.exchange(slot, old.meshes);
        stock_.take_back(old);
    }

    void release_fine(Track &track) {
        if (track.level != coarsest()) {
            empty(slot(track, std::exchange(track.level, coarsest())));
        }
    }

    void release_sleepers(Track &track) {
        if (std::exchange(track.has_sleepers_shown, false)) {
            Item old;
            display_.exchange_sleepers(track.id, old.sleepers, 0);
            stock_.take_back(old);
        }
    }

    void release(Track &track) {
        void_builds(track);
        release_sleepers(track);
        release_fine(track);
        empty(slot(track, coarsest()));
    }

    Display<Vertex, Matrix> &display_;
    mzt_mesh_options options_;
    StreamSettings settings_;
    Context context_;
    Snapshot snapshot_;
    std::unordered_map<mzt_track, Track> tracks_;
    std::map<Place, Section> sections_;
    std::uint64_t editions_ = 0;
    std::optional<mzt_vec3> last_position_;
    std::vector<Wish> wishes_;
    bool has_deferred_ = false;
    Stock stock_;
    std::deque<Batch> batches_; // Oldest first.
};

} // namespace mzt

#endif // MASZYNA_TRACK_STREAMER_HPP
