// The streamer keeps a display within a pixel of the finest meshes, within its budgets.

#include "host/screen_error.hpp"
#include "host/world.hpp"
#include "support.hpp"

#include <maszyna_track_host.hpp>

#include <random>

namespace {

/// Without workers, what one frame starts is ready in the next, so that every run is the same.
mzt::StreamSettings without_workers() {
    mzt::StreamSettings settings;
    settings.workers = 0;
    return settings;
}

mzt::Camera camera_at(Vec3 eye, Vec3 direction = {0, 0, 1}) {
    mzt::Camera camera;
    camera.position = {eye.x, eye.y, eye.z};
    camera.direction = {direction.x, direction.y, direction.z};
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

    /// Returns the bytes that it has delivered.
    std::size_t frame(std::span<const mzt_camera> cameras) {
        const std::size_t before = display.received_bytes;
        streamer.update(cameras);
        host::pass_frame(streamer);
        return display.received_bytes - before;
    }
    std::size_t frame(const mzt_camera &camera) { return frame({&camera, 1}); }

    /// Returns the most bytes that a frame has delivered.
    template <class Cameras>
    std::size_t settle(const Cameras &cameras) {
        streamer.follow(live.snapshot());
        std::size_t most_bytes = 0;
        int frames = 0;
        do {
            most_bytes = std::max(most_bytes, frame(cameras));
            REQUIRE(++frames < 2000);
        } while (!streamer.is_settled());
        return most_bytes;
    }

    /// Uneven track along z from 0, in lengths of 100 m.
    std::vector<mzt_track> lay_line(int count, double x_m = 0) {
        std::vector<mzt_track> tracks;
        tracks.reserve(static_cast<std::size_t>(count));
        for (int index = 0; index < count; ++index) {
            mzt_track_desc desc =
                straight({x_m, 0, 100.0 * index}, {x_m, 0, 100.0 * (index + 1)}, "30");
            desc.sleepers.step_m = 0.6F;
            tracks.push_back(live.edit().add(desc));
        }
        streamer.follow(live.snapshot());
        return tracks;
    }

    void lay_station() {
        for (int line = -10; line <= 10; ++line) {
            lay_line(6, 5.0 * line);
        }
    }

    double error_px(const mzt::Camera &camera) {
        return host::screen_error_px(live.snapshot(), display, camera);
    }

    /// Vertices or matrices.
    std::size_t count(mzt_track track, mzt_role role) const {
        std::size_t sum = 0;
        auto all = display.parts();
        for (const host::Display::Part &one : all[track]) {
            sum += one.part.role == role ? one.part.count : 0;
        }
        return sum;
    }

    void set_drive(mzt_track track, double drive_m) {
        display.looks.try_emplace(track, mzt::look()).first->second.drive_m = drive_m;
        streamer.move_blades(track);
    }

    mzt::LiveNetwork live;
    host::Display display;
    host::Streamer streamer;
};

} // namespace

TEST_CASE_FIXTURE(Screen, "after a jump, no track in the picture is missing in the second frame") {
    lay_station();
    const mzt::Camera camera = camera_at({0, 3, 50});
    frame(camera);
    frame(camera);
    CHECK(std::isfinite(error_px(camera)));
    for (int more = 0; more < 4; ++more) {
        frame(camera);
    }
    CHECK(error_px(camera) <= 1);
}

TEST_CASE("after a jump, the picture does not wait behind workers that lag") {
    Screen screen{mzt::StreamSettings()};
    screen.lay_station();
    for (int jump = 0; jump < 10; ++jump) {
        screen.settle(camera_at({0, 3, 50'000}));
        // This one looks away, so the station is ordered for whenever the workers have time.
        screen.streamer.update(camera_at({0, 3, -500}, {0, 0, -1}));
        screen.streamer.update(camera_at({0, 3, -200}));
        screen.streamer.update(camera_at({0, 3, -200}));
        REQUIRE(screen.display.parts().size() == 126);
    }
}

TEST_CASE("every kind of track stays within a pixel, from anywhere and through any lens") {
    for (const char *file : {"/demo/demo.scn", "/demo/turnouts.scn", "/demo/tramway.scn",
                             "/demo/hot_day.scn", "/tests/data/roads.scn"}) {
        const host::World world(MZT_SOURCE_DIR + std::string(file), MZT_TURNOUTS_ALL);
        const std::vector<mzt_track> tracks = world.snapshot.tracks();
        host::Display display;
        host::Streamer streamer(display, host::streamed_form());
        streamer.follow(world.snapshot);
        std::minstd_rand random(1);
        for (const double away_m : {4, 40, 150, 600, 1500}) {
            const mzt_track track = tracks[random() % tracks.size()];
            const Vec3 middle = vec3(world.snapshot.path(track).outline.middle);
            const Vec3 way{0.6, 0.3, -0.74};
            mzt::Camera camera = camera_at(middle + way * away_m, way * -1);
            camera.field_of_view_rad = random() % 3 == 0 ? 0.1 : 1.2;
            do {
                streamer.update(camera);
                host::pass_frame(streamer);
            } while (!streamer.is_settled());
            CHECK(host::screen_error_px(world.snapshot, display, camera) <= 1);
        }
    }
}

TEST_CASE_FIXTURE(Screen, "far track is little more than its ballast, unless it has none") {
    const mzt_track bedded = live.edit().add(straight({0, 0, 0}, {0, 0, 100}, "18"));
    mzt_track_desc desc = straight({9, 0, 0}, {9, 0, 100}, "18");
    desc.materials[1].id = 0;
    const mzt_track bare = live.edit().add(desc);
    settle(camera_at({0, 3, -1500}));
    CHECK((count(bedded, MZT_ROLE_BALLAST) == 10 && count(bedded, MZT_ROLE_LEFT_RAIL) == 0));
    CHECK(count(bare, MZT_ROLE_LEFT_RAIL) == 8);
}

TEST_CASE_FIXTURE(Screen, "a long track is fine only near the camera, and keeps the budget") {
    const mzt_track track = live.edit().add(straight({0, 0, 0}, {0, 0, 10'000}, "18"));
    const mzt::Camera camera = camera_at({0, 3, 4000});
    CHECK(settle(camera) < 500'000);
    CHECK(count(track, MZT_ROLE_LEFT_RAIL) < 5000 * 12 / 20);
    CHECK(error_px(camera) <= 1);
}

TEST_CASE_FIXTURE(Screen, "each camera gets what it needs, within its own range") {
    const std::vector<mzt_track> line = lay_line(50);
    mzt::Camera mirror = camera_at({2, 3, 4500}, {0, 0, -1});
    mirror.range_m = 300;
    mzt::Camera driver = camera_at({0, 3, 0});
    driver.range_m = 1000;
    settle(std::array<mzt_camera, 2>{driver, mirror});
    CHECK((error_px(driver) <= 1 && error_px(mirror) <= 1));
    CHECK(count(line[25], MZT_ROLE_BALLAST) == 0);
    settle(driver);
    CHECK(count(line[44], MZT_ROLE_BALLAST) == 0);
    settle(std::span<const mzt_camera>{});
    CHECK(display.batches.empty());
}

TEST_CASE_FIXTURE(Screen, "a long lens refines what lies ahead, and leaves what lies behind") {
    const std::vector<mzt_track> line = lay_line(11);
    mzt::Camera lens = camera_at({0, 3, 550});
    lens.field_of_view_rad = 0.05;
    settle(lens);
    CHECK(error_px(lens) <= 1);
    CHECK(count(line[8], MZT_ROLE_BALLAST) > 5 * count(line[2], MZT_ROLE_BALLAST));
}

TEST_CASE_FIXTURE(Screen, "a camera that moves or turns finds the track sharp in every frame") {
    lay_line(12);
    lay_line(12, 20);
    double step_m = 0;
    double turn_rad = 0;
    SUBCASE("at 160 km/h") {
        step_m = 0.74;
    }
    SUBCASE("at 10 m a frame") {
        step_m = 10;
    }
    SUBCASE("at 180 degrees a second") {
        turn_rad = 0.052;
    }
    settle(camera_at({0, 3, 300}));
    for (int number = 1; number <= 70; ++number) {
        const mzt::Camera camera =
            camera_at({0, 3, 300 + number * step_m},
                      {std::sin(number * turn_rad), 0, std::cos(number * turn_rad)});
        frame(camera);
        if (number % 3 == 0) {
            REQUIRE(error_px(camera) <= 1);
        }
    }
}

TEST_CASE("a frame delivers little more than its budget, and the picture comes first") {
    mzt::StreamSettings settings = without_workers();
    settings.frame_bytes = 300'000;
    Screen screen(settings);
    screen.lay_station();
    const mzt::Camera camera = camera_at({0, 3, 300});
    const mzt::Camera behind = camera_at({0, 3, 300}, {0, 0, -1});
    while (host::screen_error_px(screen.live.snapshot(), screen.display, camera, 1) > 1) {
        REQUIRE(screen.frame(camera) <= 400'000);
        REQUIRE(!screen.streamer.is_settled());
    }
    CHECK(screen.error_px(behind) > 10);
    CHECK(screen.settle(camera) <= 400'000);
    // Three pixels in the middle are five in a corner.
    CHECK(screen.error_px(behind) <= 5.2);
}

TEST_CASE("under a ceiling, detail gives way evenly, and comes back when there is room") {
    for (const std::uint64_t ceiling_bytes : {500'000U, 2'000'000U}) {
        mzt::StreamSettings settings = without_workers();
        settings.ceiling_bytes = ceiling_bytes;
        Screen screen(settings);
        screen.lay_station();
        mzt::Camera camera = camera_at({0, 3, -200});
        for (int step = 0; step < 100; ++step) {
            camera.position.z += step == 50 ? 150 : 3;
            screen.frame(camera);
            REQUIRE(screen.display.held_bytes <= ceiling_bytes);
        }
        screen.settle(camera);
        const double kept_px = screen.streamer.status().error_px;
        CHECK((kept_px > 1 && screen.error_px(camera) <= kept_px));
        CHECK(screen.display.held_bytes > ceiling_bytes / 4);
        screen.settle(camera_at({0, 3, -3000}));
        CHECK(screen.streamer.status().error_px == 1);
    }
}

TEST_CASE("under a ceiling, it settles where one step of detail would bring in all the rails") {
    mzt::StreamSettings settings = without_workers();
    settings.ceiling_bytes = 500'000;
    Screen screen(settings);
    for (int line = 0; line < 120; ++line) {
        screen.lay_line(2, line);
    }
    for (const double away_m : {1500, 3000, 4500, 6000}) {
        mzt::Camera camera = camera_at({60, 3, -away_m});
        camera.field_of_view_rad = 0.05;
        screen.settle(camera);
        CHECK(screen.streamer.status().error_px > 1);
    }
}

TEST_CASE("no hole opens when more tracks change their keys than a frame can build") {
    mzt::StreamSettings settings = without_workers();
    settings.frame_bytes = 100'000;
    Screen screen(settings);
    screen.lay_station();
    const mzt::Camera camera = camera_at({0, 3, -20});
    screen.settle(camera);
    const std::vector<mzt_track> tracks = screen.live.snapshot().tracks();
    for (const mzt_track track : tracks) {
        std::ranges::fill(screen.display.looks.try_emplace(track, mzt::look()).first->second.keys,
                          1);
        screen.streamer.refresh(track);
    }
    do {
        REQUIRE(screen.frame(camera) <= 200'000);
        REQUIRE(std::ranges::all_of(
            tracks, [&](mzt_track track) { return screen.count(track, MZT_ROLE_BALLAST) > 0; }));
    } while (!screen.streamer.is_settled());
    CHECK(
        std::ranges::all_of(screen.display.batches, [](auto &one) { return one.second.key == 1; }));
}

TEST_CASE_FIXTURE(Screen, "what is out of range is released, even if it was never drawn") {
    lay_line(10);
    frame(camera_at({0, 3, 500}));
    settle(camera_at({0, 3, 50'000}));
    CHECK(display.batches.empty());
}

TEST_CASE_FIXTURE(Screen, "a camera that wavers rebuilds nothing") {
    lay_line(10);
    std::size_t bytes = 0;
    for (int number = 0; number < 200; ++number) {
        const double sway = std::sin(number * 0.9);
        mzt::Camera camera = camera_at({0.02 * sway, 3, 500 + 0.02 * sway}, {0.01 * sway, 0, 1});
        camera.field_of_view_rad *= 1 + 1e-6 * sway;
        bytes = frame(camera) + (number > 40 ? bytes : 0);
    }
    CHECK(bytes == 0);
}

TEST_CASE_FIXTURE(Screen, "sleepers are built only where they are drawn, and each once") {
    mzt_track_desc desc = straight({0, 0, 0}, {0, 0, 3000}, "18");
    desc.sleepers.step_m = 0.6F;
    const mzt_track track = live.edit().add(desc);
    mzt::Camera camera = camera_at({0, 3, 1500});
    settle(camera);
    CHECK(count(track, MZT_ROLE_SLEEPERS) >= 500 / 0.6);
    CHECK(count(track, MZT_ROLE_SLEEPERS) <= 801 / 0.6);
    camera.sleeper_range_m = 2000;
    settle(camera);
    CHECK(count(track, MZT_ROLE_SLEEPERS) == 5000);
    camera.sleeper_range_m = 0;
    settle(camera);
    CHECK(count(track, MZT_ROLE_SLEEPERS) == 0);
}

TEST_CASE_FIXTURE(Screen, "a moving switch is rebuilt alone, and joins the others at rest") {
    std::vector<mzt_track> switches(60);
    std::ranges::generate(
        switches, [this, x_m = 0.0]() mutable { return live.edit().add(turnout(x_m += 5)); });
    const mzt::Camera camera = camera_at({150, 3, -400});
    settle(camera);
    const std::size_t batches = display.batches.size();
    const std::size_t held_bytes = display.held_bytes;
    for (int step = 1; step <= 20; ++step) {
        // Far enough to show from there.
        set_drive(switches[30], 0.06 * (step % 2) - 0.05);
        const auto before = display.batches;
        const std::size_t bytes = frame(camera);
        REQUIRE(bytes > 0);
        REQUIRE((step <= 2 || bytes < held_bytes / 50));
        const auto is_its = [&](const mzt_batch_part &part) { return part.track == switches[30]; };
        for (const auto &[id, batch] : before) {
            REQUIRE((display.batches.contains(id) || std::ranges::any_of(batch.parts, is_its)));
        }
        for (const auto &[id, batch] : display.batches) {
            REQUIRE((step <= 2 || before.contains(id) || std::ranges::all_of(batch.parts, is_its)));
        }
    }
    CHECK(error_px(camera) <= 1);
    CHECK(display.batches.size() > batches);
    for (int rest = 0; rest < 70; ++rest) {
        frame(camera);
        REQUIRE(count(switches[30], MZT_ROLE_BLADE) > 0);
    }
    CHECK((display.batches.size() == batches && display.held_bytes <= held_bytes * 101 / 100));
}

TEST_CASE(
    "many switches that move at once keep the budget and their rails, and end where they should") {
    mzt::StreamSettings settings = without_workers();
    settings.frame_bytes = 100'000;
    Screen screen(settings);
    std::vector<mzt_track> switches(140);
    std::ranges::generate(
        switches, [&, x_m = 0.0]() mutable { return screen.live.edit().add(turnout(x_m += 3)); });
    const mzt::Camera camera = camera_at({200, 3, -30});
    screen.settle(camera);
    for (int step = 1; step <= 20; ++step) {
        for (const mzt_track track : std::span(switches).first(step < 10 ? 100 : 140)) {
            screen.set_drive(track, 0.01 * step - 0.05);
        }
        REQUIRE(screen.frame(camera) <= 200'000);
        REQUIRE(screen.count(switches[66], MZT_ROLE_BLADE) > 0);
    }
    screen.settle(camera);
    CHECK(screen.error_px(camera) <= 1);
}

TEST_CASE_FIXTURE(Screen, "blades that move by less than shows are built once, when they stop") {
    const mzt_track track = live.edit().add(turnout(0));
    const mzt::Camera camera = camera_at({0, 3, -300});
    settle(camera);
    for (int step = 1; step <= 10; ++step) {
        set_drive(track, 0.002 * step - 0.05);
        REQUIRE(frame(camera) == 0);
        REQUIRE(!streamer.is_settled());
    }
    CHECK(frame(camera) > 0);
}

TEST_CASE("after any mix of edits, throws and jumps, nothing stale is drawn") {
    mzt::StreamSettings settings = without_workers();
    SUBCASE("without workers") {}
    SUBCASE("with workers") {
        settings.workers = 2;
    }
    Screen screen(settings);
    std::vector<mzt_track> tracks = screen.lay_line(4);
    std::minstd_rand random(7);
    const auto below = [&random](std::size_t end) { return random() % end; };
    const auto metres = [&below](std::size_t end) { return static_cast<double>(below(end)); };
    mzt::Camera camera = camera_at({0, 3, 0});
    for (int step = 1; step <= 300; ++step) {
        const std::size_t at = below(tracks.size());
        mzt_look &look = screen.display.looks.try_emplace(tracks[at], mzt::look()).first->second;
        switch (below(8)) {
        case 0:
            tracks.push_back(screen.live.edit().add(turnout(10 + 7.0 * step)));
            break;
        case 1:
            screen.live.edit().remove(tracks[at]);
            tracks[at] = screen.live.edit().add(turnout(-10 - metres(90)));
            break;
        case 2:
            screen.live.edit().update(
                tracks[at],
                straight({metres(50), 0, 0}, {metres(5000), 0, 300 + metres(300)}, "25"));
            break;
        case 3:
            screen.set_drive(tracks[at], 0.01 * metres(15));
            break;
        case 4:
            look.hidden = 1 - look.hidden;
            screen.streamer.refresh(tracks[at]);
            break;
        case 5:
            look.keys[below(3)] = below(3);
            screen.streamer.refresh(tracks[at]);
            break;
        default:
            camera = camera_at({0, 3, below(4) == 0 ? -9000 : -metres(300)});
        }
        screen.streamer.follow(screen.live.snapshot());
        screen.streamer.update(camera);
        if (step % 30 != 0) {
            continue;
        }
        screen.settle(camera);
        REQUIRE(screen.error_px(camera) <= 1);
        for (const auto &[track, parts] : screen.display.parts()) {
            const mzt_look now = screen.display.look(track);
            REQUIRE((std::ranges::count(tracks, track) == 1 && now.hidden == 0));
            for (const auto &[batch, part] : parts) {
                REQUIRE((part.role != MZT_ROLE_BALLAST || batch->key == now.keys[MZT_LAYER_BED]));
            }
        }
    }
}

TEST_CASE_FIXTURE(Screen, "a ray picks the nearest track that it meets") {
    const mzt_track low = live.edit().add(straight({0, 0, 0}, {0, 0, 100}, "18"));
    const mzt_track bridge = live.edit().add(straight({-50, 6, 50}, {50, 6, 50}, "18"));
    settle(camera_at({0, 30, 0}));
    CHECK(streamer.pick({0, 30, 0}, {0, -24, 50}) == bridge);
    CHECK(streamer.pick({0, 30, 0}, {0, -30, 20}) == low);
    CHECK(streamer.pick({0, 30, 0}, {3, -30, 20}) == 0);
    CHECK(streamer.pick({0, 30, 0}, {0, 30, -20}) == 0);
}

TEST_CASE_FIXTURE(Screen, "a camera or settings that make no sense are refused") {
    lay_line(1);
    settle(camera_at({0, 3, 0}));
    CHECK_THROWS_AS(frame(camera_at({NAN, 0, 0})), mzt::Error);
    CHECK_THROWS_AS(frame(std::vector<mzt_camera>(65, mzt::Camera())), mzt::Error);
    CHECK((frame(camera_at({0, 3, 0})) == 0 && streamer.is_settled()));
    CHECK_THROWS_AS(host::Streamer(display, mzt::mesh_options(MZT_LAYOUT_FLOAT_64)),
                    std::invalid_argument);
}
