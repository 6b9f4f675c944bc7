// The streamer keeps a display within a pixel of the full mesh, and holds nothing that it can
// spare.

#include "host/screen_error.hpp"
#include "host/world.hpp"
#include "support.hpp"

#include <maszyna_track_host.hpp>

#include <cstring>
#include <random>

namespace {

/// Without workers, what one frame starts is ready in the next, so that every run is the same.
mzt::StreamSettings without_workers() {
    mzt::StreamSettings settings;
    settings.workers = 0;
    return settings;
}

mzt::Camera camera_at(Vec3 eye) {
    mzt::Camera camera;
    camera.position = {eye.x, eye.y, eye.z};
    return camera;
}

mzt_track_desc turnout(double x_m) {
    mzt_track_desc desc = straight({x_m, 0, 0}, {x_m, 0, 33});
    desc.kind = MZT_KIND_SWITCH;
    desc.uneven = mzt::parse_uneven("18;35", MZT_KIND_SWITCH);
    desc.paths[1] = {{x_m, 0, 0}, {0, 0, 11}, {-1.2, 0, -11}, {x_m + 1.8, 0, 33}, 0, 0, 300};
    return desc;
}

struct Screen {
    explicit Screen(const mzt::StreamSettings &settings = without_workers())
        : streamer(display, host::streamed_form(), settings) {}

    /// Returns the number of frames that it took.
    int settle(const mzt::Camera &camera) {
        streamer.follow(live.snapshot());
        int frames = 0;
        do {
            streamer.update(camera);
            host::pass_frame(streamer);
            REQUIRE(++frames < 2000);
        } while (!streamer.is_settled());
        return frames;
    }

    /// Uneven track along z from 0, in pieces of 100 m.
    std::vector<mzt_track> lay_line(int pieces, double x_m = 0) {
        std::vector<mzt_track> tracks;
        tracks.reserve(static_cast<std::size_t>(pieces));
        for (int piece = 0; piece < pieces; ++piece) {
            mzt_track_desc desc =
                straight({x_m, 0, 100.0 * piece}, {x_m, 0, 100.0 * (piece + 1)}, "30");
            desc.sleepers.step_m = 0.6F;
            tracks.push_back(live.edit().add(desc));
        }
        streamer.follow(live.snapshot());
        return tracks;
    }

    double error_px(const mzt::Camera &camera) {
        return host::screen_error_px(live.snapshot(), display, camera);
    }

    /// Whether what is drawn of a track has the very bits of a fresh build at its level.
    bool is_current(mzt_track track) {
        mzt_mesh_request request = display.request(live.snapshot(), track);
        const auto fresh = mzt::build_meshes<baseline::Vertex, baseline::Matrix>(
            live.snapshot(), {&request, 1},
            mzt::with_error(host::streamed_form(), streamer.error_m(track).value_or(0)));
        const auto same = [](const auto &a, const auto &b) {
            return a.size() == b.size() &&
                   std::memcmp(a.data(), b.data(), a.size() * sizeof a[0]) == 0;
        };
        const host::Display::Held &held = display.held(track);
        return (held.sleepers.empty() || same(held.sleepers, fresh[0].sleepers)) &&
               std::ranges::equal(held.drawn(), fresh[0].meshes, [&](const auto &a, const auto &b) {
                   return same(a.vertices, b.vertices) && same(a.indices, b.indices);
               });
    }

    mzt::LiveNetwork live;
    host::Display display;
    host::Streamer streamer;
};

} // namespace

TEST_CASE_FIXTURE(Screen, "what comes into range is drawn in that frame, and refined later") {
    const std::vector<mzt_track> line = lay_line(30);
    const mzt::Camera camera = camera_at({2, 3, 50});
    CHECK(error_px(camera) == INFINITY);
    streamer.update(camera);
    for (const mzt_track track : line) {
        CHECK(display.held(track).coarse.size() == 3);
    }
    CHECK(error_px(camera) > 5);
    CHECK(settle(camera) < 10);
    CHECK(error_px(camera) <= 1);
    CHECK(streamer.error_m(line.front()) == 0);
    CHECK(display.held(line.back()).fine.empty());
}

TEST_CASE("what lies behind the camera may wait, but not once the camera turns") {
    mzt::StreamSettings settings = without_workers();
    settings.frame_tracks = 5;
    Screen screen(settings);
    const std::vector<mzt_track> line = screen.lay_line(90);
    mzt::Camera camera = camera_at({0, 3, 4500});
    camera.direction = {0, 0, 1};
    screen.streamer.update(camera);
    CHECK(screen.streamer.error_m(line.back()));
    CHECK_FALSE(screen.streamer.error_m(line.front()));
    SUBCASE("in time") {
        screen.settle(camera);
    }
    SUBCASE("at once") {
        camera.direction.z = -1;
        screen.streamer.update(camera);
    }
    CHECK(screen.streamer.error_m(line.front()));
}

TEST_CASE("every kind of track stays within a pixel, from anywhere and through any lens") {
    const host::World world(host::demo_scenery);
    host::Display display;
    host::Streamer streamer(display, host::streamed_form());
    streamer.follow(world.snapshot);
    std::mt19937 random(1);
    for (const double lens_deg : {75, 45, 10, 3}) {
        const mzt_track track = world.tracks[random() % world.tracks.size()];
        const mzt_place place = world.snapshot.place(track, 0, 1);
        mzt::Camera camera = camera_at(vec3(place.position) + Vec3{1, 2.5, 0});
        camera.field_of_view_rad = lens_deg * std::numbers::pi / 180;
        camera.direction = {place.direction[0], 0, place.direction[2]};
        do {
            streamer.update(camera);
            host::pass_frame(streamer);
        } while (!streamer.is_settled());
        CAPTURE(lens_deg);
        CHECK(host::screen_error_px(world.snapshot, display, camera) <= 1);
    }
}

TEST_CASE_FIXTURE(Screen, "a long lens refines what lies ahead, and leaves what lies behind") {
    const std::vector<mzt_track> line = lay_line(21);
    mzt::Camera camera = camera_at({0, 3, 1050});
    camera.direction = {0, 0, 1};
    camera.field_of_view_rad /= 8;
    settle(camera);
    CHECK(streamer.error_m(line.back()) < streamer.error_m(line.front()));
    camera.direction = {};
    settle(camera);
    CHECK(streamer.error_m(line.back()) == streamer.error_m(line.front()));
}

TEST_CASE_FIXTURE(Screen, "a moving camera finds the track refined before it gets there") {
    lay_line(6);
    settle(camera_at({0, 3, -200}));
    for (int frame = 1; frame <= 60; ++frame) {
        const mzt::Camera camera = camera_at({0, 3, -200.0 + 10 * frame});
        streamer.update(camera);
        if (frame % 3 == 0) {
            CHECK(error_px(camera) <= 1);
        }
    }
}

TEST_CASE("a frame takes little more than its budget, and the nearest track comes first") {
    mzt::StreamSettings settings = without_workers();
    SUBCASE("in bytes") {
        settings.frame_bytes = 200'000;
    }
    SUBCASE("in tracks") {
        settings.frame_tracks = 2;
    }
    Screen screen(settings);
    const mzt_track nearest = screen.lay_line(3)[0];
    for (int line = 1; line < 8; ++line) {
        screen.lay_line(3, 5.0 * line);
    }
    const mzt::Camera camera = camera_at({0, 3, 50});
    screen.streamer.update(camera);
    for (int frame = 0; !screen.streamer.is_settled(); ++frame) {
        const std::size_t before = screen.display.received_bytes;
        screen.streamer.update(camera);
        // The full mesh of one track has 0.1 MB, and a batch has two.
        CHECK(screen.display.received_bytes - before < 420'000);
        CHECK((frame == 0 || screen.streamer.error_m(nearest) == 0));
    }
    CHECK(screen.error_px(camera) <= 1);
}

TEST_CASE_FIXTURE(Screen, "what is out of range is released, even if it was never drawn") {
    lay_line(10);
    SUBCASE("when settled") {
        settle(camera_at({0, 3, 50}));
    }
    SUBCASE("with builds under way") {
        streamer.update(camera_at({0, 3, 50}));
        REQUIRE_FALSE(streamer.is_settled());
    }
    settle(camera_at({0, 3, 20'000}));
    CHECK(display.held_bytes == 0);
    CHECK(streamer.own_bytes() < 3 * mzt::StreamSettings{}.spare_bytes + 10'000);
}

TEST_CASE_FIXTURE(Screen, "a camera that wavers rebuilds nothing") {
    lay_line(30);
    const auto waver = [this] {
        for (int frame = 0; frame < 20; ++frame) {
            streamer.update(camera_at({0, 3, 1500 + 0.3 * (frame % 2)}));
        }
    };
    waver();
    const std::size_t received = display.received_bytes;
    waver();
    CHECK(display.received_bytes == received);
}

TEST_CASE_FIXTURE(Screen, "memory that the display gives back is built into again") {
    const mzt_track track = lay_line(1)[0];
    settle(camera_at({0, 3, 50}));
    const baseline::Vertex *ballast = display.held(track).fine.at(0).vertices.data();
    settle(camera_at({0, 3, 5000}));
    REQUIRE(display.held(track).fine.empty());
    CHECK(streamer.own_bytes() > 100'000);
    settle(camera_at({0, 3, 50}));
    CHECK(display.held(track).fine.at(0).vertices.data() == ballast);
    CHECK(streamer.own_bytes() < 1000);
}

TEST_CASE_FIXTURE(Screen, "sleepers are built only where they are drawn") {
    const std::vector<mzt_track> line = lay_line(10);
    mzt::Camera camera = camera_at({0, 3, 0});
    settle(camera);
    for (std::size_t piece = 0; piece < line.size(); ++piece) {
        CHECK(display.held(line[piece]).sleepers.size() == (piece < 3 ? 167 : 0));
    }
    camera.sleeper_range_m = 0;
    settle(camera);
    CHECK(display.held(line[0]).sleepers.empty());
}

TEST_CASE_FIXTURE(Screen, "blades that move during a build arrive where they now stand") {
    const mzt_track track = live.edit().add(turnout(0));
    streamer.follow(live.snapshot());
    streamer.update(camera_at({0, 3, 0}));
    display.drives_m[track] = MZT_DRIVE_BRANCH_M;
    streamer.move_blades(track);
    CHECK(is_current(track));
    streamer.update(camera_at({0, 3, 0}));
    CHECK(streamer.error_m(track) == 0);
    CHECK(is_current(track));
}

TEST_CASE_FIXTURE(Screen, "after any mix of edits, throws and jumps, nothing stale is drawn") {
    std::mt19937 random(7);
    const auto up_to = [&random](unsigned most) { return static_cast<double>(random() % most); };
    const auto any_track = [&] {
        const double x_m = 700 * up_to(4);
        mzt_track_desc desc =
            up_to(2) == 0 ? turnout(x_m) : straight({x_m, 0, 33}, {x_m, 0, 40 + up_to(40)}, "30");
        desc.sleepers.step_m = static_cast<float>(up_to(2));
        desc.visible = up_to(8) == 0 ? 0 : 1;
        return desc;
    };
    std::vector<mzt_track> tracks(8);
    std::ranges::generate(tracks, [&] { return live.edit().add(any_track()); });
    mzt::Camera camera;
    camera.range_m = 900;
    for (int step = 0; step < 400; ++step) {
        mzt_track &track = tracks[random() % tracks.size()];
        switch (random() % 5) {
        case 0:
            live.edit().update(track, any_track());
            break;
        case 1:
            live.edit().remove(track);
            streamer.follow(live.snapshot());
            REQUIRE(display.held(track).drawn().empty());
            track = live.edit().add(any_track());
            break;
        case 2:
            display.drives_m[track] = up_to(15) / 100;
            streamer.move_blades(track);
            break;
        case 3:
            camera.position = {700 * up_to(4) + up_to(3) * up_to(100), 3, 30};
            break;
        default:
            break;
        }
        streamer.follow(live.snapshot());
        streamer.update(camera);
        for (const mzt_track each : tracks) {
            CAPTURE(step);
            REQUIRE(
                (streamer.error_m(each) ? is_current(each) : display.held(each).drawn().empty()));
        }
    }
    settle(camera);
    CHECK(error_px(camera) <= 1);
    settle(camera_at({1e5, 0, 0}));
    CHECK(display.held_bytes == 0);
}

TEST_CASE_FIXTURE(Screen, "a track that the library refuses is named once, and costs no other") {
    const mzt_track good = live.edit().add(turnout(0));
    const mzt_track bad = live.edit().add(turnout(9));
    display.drives_m[bad] = 9;
    settle(camera_at({0, 3, 0}));
    CHECK(display.refusals == std::vector{bad});
    CHECK(is_current(good));
    CHECK(display.held(bad).drawn().empty());

    display.drives_m.clear();
    live.edit().update(bad, turnout(10));
    settle(camera_at({0, 3, 0}));
    CHECK(is_current(bad));
}

TEST_CASE_FIXTURE(Screen, "a camera or settings that make no sense are refused") {
    lay_line(1);
    const auto refuses = [this](auto spoil) {
        mzt::Camera camera;
        spoil(camera);
        CHECK_THROWS_AS(streamer.update(camera), std::invalid_argument);
    };
    refuses([](mzt::Camera &camera) { camera.position.y = NAN; });
    refuses([](mzt::Camera &camera) { camera.field_of_view_rad = 45; });
    refuses([](mzt::Camera &camera) { camera.height_px = 0; });
    refuses([](mzt::Camera &camera) { camera.range_m = NAN; });
    CHECK(display.held_bytes == 0);
    settle(camera_at({0, 3, 0}));
    CHECK(error_px(camera_at({0, 3, 0})) <= 1);

    mzt::StreamSettings settings;
    settings.errors_m = {1, 0};
    CHECK_THROWS_AS(Screen{settings}, std::invalid_argument);
    CHECK_THROWS_AS(host::Streamer(display, mzt::mesh_options(MZT_LAYOUT_FLOAT_64)),
                    std::invalid_argument);
}
