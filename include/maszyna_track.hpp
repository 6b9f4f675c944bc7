// maszyna-track for C++20: owning handles, spans, and exceptions in place of statuses. MPL-2.0.
// maszyna_track.h says what each call does, and what threads may do with each type.
#ifndef MASZYNA_TRACK_HPP
#define MASZYNA_TRACK_HPP

#include <maszyna_track.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mzt {

// A call that the library refused. what() is its message.
class Error : public std::runtime_error {
public:
    explicit Error(mzt_status status) : std::runtime_error(mzt_error_message()), status_(status) {}
    [[nodiscard]] mzt_status status() const noexcept { return status_; }

private:
    mzt_status status_;
};

inline void check(mzt_status status) {
    if (status != MZT_OK) {
        throw Error(status);
    }
}

namespace detail {

// Calls a function whose last argument is its result.
template <class Result, class Function, class... Arguments>
Result fetch(Function function, Arguments... arguments) {
    Result result; // The library writes all of it, or check throws.
    check(function(arguments..., &result));
    return result;
}

// Calls a function that lists: once for the count, and once for the items.
template <class Item, class Function, class... Arguments>
std::vector<Item> list(Function function, Arguments... arguments) {
    std::vector<Item> items(fetch<std::size_t>(function, arguments..., nullptr, std::size_t{0}));
    fetch<std::size_t>(function, arguments..., items.data(), items.size());
    return items;
}

template <class Description>
Description defaults(mzt_status (*init)(Description *, std::size_t)) {
    Description description;
    check(init(&description, sizeof description));
    return description;
}

inline std::string native(const std::filesystem::path &path) {
#ifdef _WIN32
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
#else
    return path.native();
#endif
}

// The same vertex has another size under another compiler, so a preset layout may not fit it.
template <class Vertex>
void check_stride(const mzt_mesh_options &options) {
    if (options.layout.stride != sizeof(Vertex)) {
        throw std::invalid_argument("the layout's stride is " +
                                    std::to_string(options.layout.stride) +
                                    " bytes, and the vertex has " + std::to_string(sizeof(Vertex)) +
                                    "; use mzt::mesh_options_for");
    }
}

// Owns one handle of the library, or none.
template <class Raw, void (*Destroy)(Raw *)>
class Handle {
public:
    Handle() = default;
    explicit Handle(Raw *raw) noexcept : raw_(raw) {}
    [[nodiscard]] Raw *get() const noexcept { return raw_.get(); }
    explicit operator bool() const noexcept { return raw_ != nullptr; }

private:
    struct Deleter {
        void operator()(Raw *raw) const noexcept { Destroy(raw); }
    };
    std::unique_ptr<Raw, Deleter> raw_;
};

} // namespace detail

// Descriptions, set to their defaults.

inline mzt_settings settings() {
    return detail::defaults(mzt_settings_init);
}
inline mzt_read_options read_options() {
    return detail::defaults(mzt_read_options_init);
}

inline mzt_track_desc track_desc(mzt_kind kind = MZT_KIND_PLAIN) {
    mzt_track_desc desc = detail::defaults(mzt_track_desc_init);
    desc.kind = kind;
    return desc;
}

inline mzt_mesh_options mesh_options(mzt_layout layout = MZT_LAYOUT_FLOAT_48,
                                     mzt_topology topology = MZT_TOPOLOGY_STRIPS) {
    mzt_mesh_options options = detail::defaults(mzt_mesh_options_init);
    check(mzt_vertex_layout_init(&options.layout, layout));
    options.topology = topology;
    return options;
}

// The same at a level of detail: within `error_m` of the full mesh.
inline mzt_mesh_options with_error(mzt_mesh_options options, float error_m) {
    options.error_mm = 1000 * error_m;
    return options;
}

// The attribute. `warnings` gets a line for each thing that was not read as it stands.

inline mzt_uneven uneven(float overall_mm) {
    mzt_uneven value;
    check(mzt_uneven_init(&value, overall_mm));
    return value;
}

inline mzt_uneven parse_uneven(std::string_view token, mzt_kind kind,
                               std::string *warnings = nullptr) {
    mzt_uneven uneven;
    mzt_text text;
    check(mzt_uneven_parse(token.data(), token.size(), kind, &uneven, &text));
    if (warnings != nullptr) {
        *warnings = static_cast<const char *>(text.text);
    }
    return uneven;
}

inline std::string format_uneven(const mzt_uneven &uneven, mzt_kind kind) {
    const auto text = detail::fetch<mzt_text>(mzt_uneven_format, &uneven, kind);
    return static_cast<const char *>(text.text);
}

// All the attributes that the library knows.

inline mzt_syntax attribute_syntax(std::string_view keyword) {
    return detail::fetch<mzt_syntax>(mzt_attribute_syntax, keyword.data(), keyword.size());
}

// Holds what a parsed description points to. Keep it until the track has been added or updated:
// without it, a call that would read its pieces or names throws.
class Attributes : public detail::Handle<mzt_attributes, mzt_attributes_destroy> {
public:
    using Handle::Handle;

    [[nodiscard]] static Attributes parse(std::string_view text, mzt_track_desc &desc,
                                          const mzt_vec3 &origin = {},
                                          std::string *warnings = nullptr) {
        mzt_attributes *storage = nullptr;
        mzt_text lines;
        check(mzt_attributes_parse(text.data(), text.size(), &origin, &desc, &storage, &lines));
        Attributes result(storage);
        if (warnings != nullptr) {
            *warnings = static_cast<const char *>(lines.text);
        }
        return result;
    }
};

inline std::string format_attributes(const mzt_track_desc &desc) {
    const std::vector<char> text = detail::list<char>(mzt_attributes_format, &desc);
    return {text.begin(), text.end()};
}

// A line for each thing in a description that a network will not heed.
inline std::string warnings(const mzt_track_desc &desc) {
    const auto lines = detail::fetch<mzt_text>(mzt_track_desc_warnings, &desc);
    return static_cast<const char *>(lines.text);
}

inline std::uint64_t name_key(std::string_view name) {
    return detail::fetch<std::uint64_t>(mzt_name_key, name.data(), name.size());
}

// The ride.

inline mzt_body body(const mzt_pose &front, const mzt_pose &rear) {
    return detail::fetch<mzt_body>(mzt_body_from_poses, &front, &rear);
}

// Zero unless the poses had MZT_AXLE_BEND. Snapshot::cab_input needs no such care.
inline mzt_cab_input cab_input(const mzt_body &body, double speed_m_s, double dt_s) {
    return detail::fetch<mzt_cab_input>(mzt_body_cab_input, &body, speed_m_s, dt_s);
}

class Profile : public detail::Handle<mzt_profile, mzt_profile_destroy> {
public:
    using Handle::Handle;
    explicit Profile(std::span<const mzt_profile_point> points)
        : Handle(detail::fetch<mzt_profile *>(mzt_profile_create, points.data(), points.size())) {}

    static Profile parse(std::string_view text) {
        return Profile(detail::fetch<mzt_profile *>(mzt_profile_parse, text.data(), text.size()));
    }
    static Profile read(const std::filesystem::path &path) {
        return Profile(
            detail::fetch<mzt_profile *>(mzt_profile_read, detail::native(path).c_str()));
    }
};

// The points of a description's profile, which is null for the built-in one.
inline std::vector<mzt_profile_point> profile_points(const mzt_profile *profile) {
    return detail::list<mzt_profile_point>(mzt_profile_points, profile);
}

class Snapshot : public detail::Handle<mzt_snapshot, mzt_snapshot_destroy> {
public:
    using Handle::Handle;

    [[nodiscard]] Snapshot clone() const {
        return Snapshot(detail::fetch<mzt_snapshot *>(mzt_snapshot_clone, get()));
    }
    [[nodiscard]] std::vector<mzt_track> tracks() const {
        return detail::list<mzt_track>(mzt_snapshot_tracks, get());
    }
    [[nodiscard]] mzt_track_info track(mzt_track track) const {
        return detail::fetch<mzt_track_info>(mzt_snapshot_track, get(), track);
    }
    [[nodiscard]] mzt_track_desc desc(mzt_track track) const & {
        mzt_track_desc desc = track_desc();
        check(mzt_snapshot_desc(get(), track, &desc));
        return desc;
    }
    // Its profile would be gone with the snapshot.
    void desc(mzt_track) const && = delete;
    [[nodiscard]] mzt_path_info path(mzt_track track, std::uint32_t path = 0) const {
        return detail::fetch<mzt_path_info>(mzt_snapshot_path, get(), track, path);
    }
    [[nodiscard]] mzt_place place(mzt_track track, std::uint32_t path, double s_m) const {
        return detail::fetch<mzt_place>(mzt_snapshot_place, get(), track, path, s_m);
    }
    [[nodiscard]] mzt_place nearest(mzt_track track, std::uint32_t path, mzt_vec3 point) const {
        return detail::fetch<mzt_place>(mzt_snapshot_nearest, get(), track, path, &point);
    }
    [[nodiscard]] std::vector<mzt_vec3> polyline(mzt_track track, std::uint32_t path,
                                                 double tolerance_m) const {
        return detail::list<mzt_vec3>(mzt_snapshot_polyline, get(), track, path, tolerance_m);
    }
    [[nodiscard]] mzt_pose pose(const mzt_axle &axle) const {
        return detail::fetch<mzt_pose>(mzt_snapshot_pose, get(), &axle);
    }
    // Reuses the memory of `poses` from call to call.
    void poses(std::span<const mzt_axle> axles, std::vector<mzt_pose> &poses) const {
        poses.resize(axles.size());
        check(mzt_snapshot_poses(get(), axles.data(), axles.size(), poses.data()));
    }
    [[nodiscard]] mzt_cab_input cab_input(const mzt_axle &front, const mzt_axle &rear,
                                          double speed_m_s, double dt_s) const {
        return detail::fetch<mzt_cab_input>(mzt_snapshot_cab_input, get(), &front, &rear, speed_m_s,
                                            dt_s);
    }
    [[nodiscard]] std::vector<mzt_vec3> displacements(std::span<const mzt_vec3> points,
                                                      double full_m, double zero_m) const {
        std::vector<mzt_vec3> moves(points.size());
        check(mzt_snapshot_displacements(get(), points.data(), points.size(), full_m, zero_m,
                                         moves.data()));
        return moves;
    }
    [[nodiscard]] mzt_buckle_shape buckle(mzt_track track) const {
        return detail::fetch<mzt_buckle_shape>(mzt_snapshot_buckle, get(), track, nullptr,
                                               std::uint64_t{0});
    }
    // Where a buckle would lie, without setting it.
    [[nodiscard]] mzt_buckle_shape try_buckle(mzt_track track, const mzt_buckle &wanted,
                                              std::uint64_t seed = 0) const {
        return detail::fetch<mzt_buckle_shape>(mzt_snapshot_buckle, get(), track, &wanted, seed);
    }
    [[nodiscard]] double buckle_curvature(const mzt_axle &pivot, double wheelbase_m) const {
        return detail::fetch<double>(mzt_snapshot_buckle_curvature, get(), &pivot, wheelbase_m);
    }
    [[nodiscard]] mzt_heat_limits heat_limits(mzt_track track) const {
        return detail::fetch<mzt_heat_limits>(mzt_snapshot_heat_limits, get(), track);
    }
    [[nodiscard]] double draw(mzt_track track, std::uint64_t seed, std::uint64_t purpose,
                              std::uint64_t number = 0) const {
        return detail::fetch<double>(mzt_snapshot_draw, get(), track, seed, purpose, number);
    }
    [[nodiscard]] mzt_turnout turnout(mzt_track track, std::uint32_t path) const {
        return detail::fetch<mzt_turnout>(mzt_snapshot_turnout, get(), track, path);
    }
    [[nodiscard]] mzt_mesh_request request(mzt_track track) const {
        mzt_mesh_request request;
        check(mzt_mesh_request_init(&request, get(), track));
        return request;
    }
    [[nodiscard]] std::vector<mzt_change>
    changes_since(const Snapshot &before, const mzt_mesh_options &options = mesh_options()) const {
        const detail::Handle<mzt_changes, mzt_changes_destroy> changes(
            detail::fetch<mzt_changes *>(mzt_changes_create, before.get(), get(), &options));
        return detail::list<mzt_change>(mzt_changes_list, changes.get());
    }
};

// One wheelset's memory of the rail joints.
class Clatter {
public:
    explicit Clatter(double offset_m = 0) { check(mzt_clatter_init(&state_, offset_m)); }

    // Whether it has passed a joint since the last step.
    bool step(const Snapshot &snapshot, const mzt_axle &axle, double moved_m) {
        return detail::fetch<std::uint32_t>(mzt_clatter_step, &state_, snapshot.get(), &axle,
                                            moved_m) != 0;
    }

private:
    mzt_clatter state_{};
};

class Scenery : public detail::Handle<mzt_scenery, mzt_scenery_destroy> {
public:
    using Handle::Handle;

    static Scenery read(const std::filesystem::path &path,
                        const mzt_read_options &options = read_options()) {
        return Scenery(
            detail::fetch<mzt_scenery *>(mzt_scenery_read, detail::native(path).c_str(), &options));
    }
    static Scenery parse(std::string_view text, const mzt_read_options &options = read_options()) {
        return Scenery(
            detail::fetch<mzt_scenery *>(mzt_scenery_parse, text.data(), text.size(), &options));
    }

    [[nodiscard]] mzt_settings settings() const {
        mzt_settings result = mzt::settings();
        check(mzt_scenery_settings(get(), &result));
        return result;
    }
    [[nodiscard]] std::size_t size() const {
        return detail::fetch<std::size_t>(mzt_scenery_entries, get(), nullptr, std::size_t{0});
    }
    [[nodiscard]] std::vector<mzt_entry> entries() const & {
        return detail::list<mzt_entry>(mzt_scenery_entries, get());
    }
    [[nodiscard]] mzt_track_desc desc(std::size_t entry) const & {
        mzt_track_desc desc = track_desc();
        check(mzt_scenery_desc(get(), entry, &desc));
        return desc;
    }
    [[nodiscard]] std::vector<const char *> materials() const & {
        return detail::list<const char *>(mzt_scenery_materials, get());
    }
    [[nodiscard]] std::vector<mzt_warning> warnings() const & {
        return detail::list<mzt_warning>(mzt_scenery_warnings, get());
    }

    // What these give points into the scenery, so they are not to be had from a temporary.
    void entries() const && = delete;
    void desc(std::size_t) const && = delete;
    void materials() const && = delete;
    void warnings() const && = delete;
};

class Network : public detail::Handle<mzt_network, mzt_network_destroy> {
public:
    // Also refuses a library that is older than this header.
    explicit Network(const mzt_settings &settings = mzt::settings()) : Handle(create(settings)) {}

    // NOLINTBEGIN(readability-make-member-function-const): these change what the handle owns.
    void configure(const mzt_settings &settings) { check(mzt_network_configure(get(), &settings)); }
    // The text of a table of waves.
    void set_waves(std::string_view table) {
        // Empty text is a bad table, and must not pass for the null that means the built-in one.
        check(mzt_network_set_waves(get(), table.empty() ? "" : table.data(), table.size()));
    }
    void reset_waves() { check(mzt_network_set_waves(get(), nullptr, 0)); }
    mzt_track add(const mzt_track_desc &desc) {
        return detail::fetch<mzt_track>(mzt_network_add, get(), &desc);
    }
    std::vector<mzt_track> add(const Scenery &scenery) {
        std::vector<mzt_track> tracks(scenery.size());
        check(mzt_network_add_scenery(get(), scenery.get(), tracks.data(), tracks.size()));
        return tracks;
    }
    void update(mzt_track track, const mzt_track_desc &desc) {
        check(mzt_network_update(get(), track, &desc));
    }
    void remove(mzt_track track) { check(mzt_network_remove(get(), track)); }
    void link(mzt_track track, mzt_end end, mzt_track other_track, mzt_end other_end) {
        check(mzt_network_link(get(), track, end, other_track, other_end));
    }
    void unlink(mzt_track track, mzt_end end) { check(mzt_network_unlink(get(), track, end)); }
    void open_end(mzt_track track, mzt_end end) { check(mzt_network_open_end(get(), track, end)); }
    [[nodiscard]] Snapshot commit() {
        return Snapshot(detail::fetch<mzt_snapshot *>(mzt_network_commit, get()));
    }
    // NOLINTEND(readability-make-member-function-const)

    [[nodiscard]] mzt_track_desc desc(mzt_track track) const {
        mzt_track_desc desc = track_desc();
        check(mzt_network_desc(get(), track, &desc));
        return desc;
    }
    [[nodiscard]] mzt_outline outline(mzt_track track, std::uint32_t path = 0) const {
        return detail::fetch<mzt_outline>(mzt_network_outline, get(), track, path);
    }

private:
    static mzt_network *create(const mzt_settings &settings) {
        check(mzt_version_check(MZT_VERSION));
        return detail::fetch<mzt_network *>(mzt_network_create, &settings);
    }
};

class Context : public detail::Handle<mzt_context, mzt_context_destroy> {
public:
    explicit Context(std::uint32_t workers = MZT_WORKERS_AUTO)
        : Handle(detail::fetch<mzt_context *>(mzt_context_create, workers)) {}

    [[nodiscard]] std::uint32_t workers() const {
        return detail::fetch<std::uint32_t>(mzt_context_workers, get());
    }
};

// A build in the background. It keeps its buffers' memory alive until it ends, and destroying it
// cancels it.
class Build {
public:
    Build() = default;
    explicit operator bool() const noexcept { return raw_ != nullptr; }

    [[nodiscard]] bool poll() const {
        return detail::fetch<std::uint32_t>(mzt_build_poll, raw_.get()) != 0;
    }
    void collect() {
        Build ended = std::move(*this);
        check(mzt_build_collect(ended.raw_.release()));
    }
    void cancel() noexcept { *this = {}; }

private:
    friend class Plan;
    // As part of the deleter, the memory is let go only after the build is cancelled.
    struct Cancel {
        std::shared_ptr<const void> memory;
        void operator()(mzt_build *raw) const noexcept { mzt_build_cancel(raw); }
    };
    std::unique_ptr<mzt_build, Cancel> raw_;
};

class Plan : public detail::Handle<mzt_plan, mzt_plan_destroy> {
public:
    using Handle::Handle;
    Plan(const Snapshot &snapshot, std::span<const mzt_mesh_request> requests,
         const mzt_mesh_options &options = mesh_options())
        : Handle(detail::fetch<mzt_plan *>(mzt_plan_create, snapshot.get(), requests.data(),
                                           requests.size(), &options)) {}

    [[nodiscard]] std::vector<mzt_chunk> chunks() const {
        return detail::list<mzt_chunk>(mzt_plan_chunks, get());
    }

    template <std::unsigned_integral Index>
    [[nodiscard]] std::vector<Index> indices() const {
        return detail::list<Index>(mzt_plan_indices, get(), std::uint32_t{sizeof(Index)});
    }

    // On this thread alone.
    void build(std::span<const mzt_buffer> buffers) const {
        check(mzt_plan_build(get(), nullptr, buffers.data(), buffers.size()));
    }
    void build(const Context &context, std::span<const mzt_buffer> buffers) const {
        check(mzt_plan_build(get(), context.get(), buffers.data(), buffers.size()));
    }
    // `memory` owns what the buffers point to. Do not resize that until the build ends.
    [[nodiscard]] Build start(const Context &context, std::span<const mzt_buffer> buffers,
                              std::shared_ptr<const void> memory) const {
        if (memory.use_count() == 0) {
            throw std::invalid_argument("a background build needs the owner of its buffers");
        }
        Build build;
        build.raw_ = {detail::fetch<mzt_build *>(mzt_plan_start, get(), context.get(),
                                                 buffers.data(), buffers.size()),
                      Build::Cancel{std::move(memory)}};
        return build;
    }
};

} // namespace mzt

#endif // MASZYNA_TRACK_HPP
