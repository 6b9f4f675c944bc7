// The simulator's assertions on buckles and welded rail, where they concern geometry.

#include "host/world.hpp"
#include "support.hpp"

namespace {

mzt_track_desc with_attributes(mzt_track_desc desc, const char *text, bool is_flawed = false) {
    std::string warnings;
    // Neither attribute points to anything, so the storage can go.
    (void)mzt::Attributes::parse(text, desc, {}, &warnings);
    CHECK(warnings.empty() != is_flawed);
    return desc;
}

/// Straight, even track along z, whose right is -x.
struct Site : Tracks {
    explicit Site(const char *attributes, double length_m = 200)
        : Tracks({with_attributes(straight({0, 0, 0}, {0, 0, length_m}), attributes)}) {}

    [[nodiscard]] double shift_m(double s_m) const {
        return -snapshot.pose({ids[0], s_m, 0, 0}).displacement[0];
    }
    [[nodiscard]] double curvature(double s_m, double wheelbase_m = 0) const {
        return snapshot.buckle_curvature({ids[0], s_m, 0, 0}, wheelbase_m);
    }
    [[nodiscard]] mzt_buckle_shape shape() const { return snapshot.buckle(ids[0]); }
    [[nodiscard]] mzt_heat_limits heat() const { return snapshot.heat_limits(ids[0]); }
};

mzt_heat_limits limits_on_arc(double radius_m) {
    const double angle_rad = 100 / radius_m;
    const double handle_m = 4.0 / 3 * std::tan(angle_rad / 4) * radius_m;
    const Vec3 heading{std::sin(angle_rad), 0, std::cos(angle_rad)};
    mzt_track_desc desc = straight({}, Vec3{1 - heading.z, 0, heading.x} * radius_m);
    store(desc.paths[0].start_control, {0, 0, handle_m});
    store(desc.paths[0].end_control, heading * -handle_m);
    const Tracks tracks{desc};
    return tracks.snapshot.heat_limits(tracks.ids[0]);
}

} // namespace

TEST_CASE("a buckle's fields are read, clamped and written back") {
    struct Case {
        const char *text;
        mzt_buckle value;
        const char *written;
        bool is_flawed;
    };
    constexpr float absent = MZT_ABSENT;
    for (const Case &one : {
             Case{"buckle 400;18;60", {400, 18, 60, 0}, "buckle 400;18;60 ", false},
             Case{"buckle 250;;;-1", {250, absent, absent, -1}, "buckle 250;;;-1 ", false},
             Case{"buckle 5000;100;-5;3", {1000, 60, absent, 1}, "buckle 1000;60;;1 ", true},
             Case{"buckle 300;1", {300, 4, absent, 0}, "buckle 300;4; ", true},
             Case{"buckle 300;0;0;+1", {300, absent, 0, 1}, "buckle 300;;0;1 ", false},
             Case{"buckle 300;1e99;nan", {300, absent, absent, 0}, "buckle 300;; ", true},
             Case{"buckle 0;18;60", {0, absent, absent, 0}, "", false},
             Case{"buckle -5", {0, absent, absent, 0}, "", true},
             Case{"buckle x", {0, absent, absent, 0}, "", true},
         }) {
        INFO(std::string(one.text));
        const mzt_track_desc desc = with_attributes(mzt::track_desc(), one.text, one.is_flawed);
        CHECK(desc.buckle.amplitude_mm == one.value.amplitude_mm);
        CHECK(desc.buckle.lobe_m == one.value.lobe_m);
        CHECK(desc.buckle.centre_m == one.value.centre_m);
        CHECK(desc.buckle.side == one.value.side);
        CHECK(mzt::format_attributes(desc) == one.written);
    }
}

TEST_CASE("the state of welded rail is clamped and written back, unless it is the default") {
    const auto written = [](const char *text, bool is_flawed) {
        return mzt::format_attributes(with_attributes(mzt::track_desc(), text, is_flawed));
    };
    CHECK(written("cwr 20;2;1", false) == "cwr 20;2;1 ");
    CHECK(written("cwr 22", false) == "cwr 22;1 ");
    CHECK(written("cwr ;1.6;-1", false) == "cwr 26;2 ");
    CHECK(written("cwr 99;7", true) == "cwr 60;2 ");
    CHECK(written("cwr -30;0", true) == "cwr -20;0 ");
    CHECK(written("cwr 26;1;0", false).empty());
}

TEST_CASE("a buckle has a middle lobe, two of a quarter its size, and smooth ends") {
    const Site site("buckle 400;14;100;1");
    CHECK(site.shift_m(100) == Near{0.4, 1e-9});
    for (const double sign : {-1, 1}) {
        CHECK(site.shift_m(100 + sign * 3) == Near{0.297247462, 1e-9});
        CHECK(site.shift_m(100 + sign * 7) == Near{0, 1e-9});
        CHECK(site.shift_m(100 + sign * 10) == Near{-0.134016651, 1e-9});
        CHECK(site.shift_m(100 + sign * 14) == Near{-0.1, 1e-9});
        CHECK(site.shift_m(100 + sign * 18) == Near{-0.012348980, 1e-9});
        CHECK((site.shift_m(100 + sign * 21) == 0 && site.shift_m(100 + sign * 30) == 0));
        CHECK(site.shift_m(100 + sign * 20.99) / 0.01 == Near{0, 1e-6});
        CHECK(site.curvature(100 + sign * 20.999) == Near{0, 1e-5});
        CHECK(site.curvature(100 + sign * 20.99999) == Near{0, 1e-6});
        CHECK(site.curvature(100 + sign * 21.5, 2.5) == 0);
    }
    CHECK(site.curvature(100, 2.5) == Near{-0.0239817, 1e-7});
}

TEST_CASE("a buckle's least radius follows from its amplitude and its lobe") {
    const auto least_radius_m = [](const char *attribute) {
        const Site site(attribute);
        double most_per_m = 0;
        for (int dm = 500; dm <= 1500; ++dm) {
            most_per_m = std::max(most_per_m, std::abs(site.curvature(dm / 10.0)));
        }
        return 1 / most_per_m;
    };
    CHECK(least_radius_m("buckle 400;14;100") == Near{41, 0.02 * 41});
    CHECK(least_radius_m("buckle 200;11;100") == Near{49.6, 0.02 * 49.6});
    CHECK(least_radius_m("buckle 300;20;100") == Near{110.5, 0.01 * 110.5});
}

TEST_CASE("a buckle keeps 2 m from the ends of its track, or is left out") {
    CHECK(Site("buckle 400;18;5").shape().centre_m == Near{29, 1e-6});
    CHECK(Site("buckle 400;18;195").shape().centre_m == Near{171, 1e-6});
    const mzt_buckle_shape tight = Site("buckle 400;18;60", 58).shape();
    CHECK((std::abs(tight.amplitude_m) == Near{0.4, 1e-6} && tight.centre_m == Near{29, 1e-6}));
    const Site too_short("buckle 400;18;60", 57.9);
    CHECK(too_short.shape().amplitude_m == 0);
    CHECK(mzt::warnings(too_short.snapshot.desc(too_short.ids[0])) ==
          "`buckle` is not used: it needs 58.0 m of track, and this has 57.9 m");
}

TEST_CASE("a track's name chooses the place and the side that a buckle leaves out") {
    mzt_track_desc desc = with_attributes(straight({}, {0, 0, 200}), "buckle 400");
    desc.name_key = mzt::name_key("tor_1234");
    CHECK(desc.name_key == 0xf1795c6616380af7);
    const Tracks tracks{desc};
    CHECK(tracks.snapshot.draw(tracks.ids[0], 7, 1, 3) == Near{0.425218135587, 1e-12});
    const mzt_buckle_shape shape = tracks.snapshot.buckle(tracks.ids[0]);
    CHECK(shape.centre_m == Near{23 + 154 * 0.211361434908, 1e-6});
    CHECK((shape.amplitude_m == -0.4 && shape.lobe_m == 14));
    CHECK(tracks.snapshot.draw(tracks.ids[0], 0, 3) == Near{0.211361434908, 1e-12});
    CHECK(tracks.snapshot.draw(tracks.ids[0], 0, 4) == Near{0.088881883080, 1e-12});
    CHECK(tracks.snapshot.try_buckle(tracks.ids[0], desc.buckle, 0).centre_m == shape.centre_m);
    CHECK(tracks.snapshot.try_buckle(tracks.ids[0], desc.buckle, 1).centre_m != shape.centre_m);

    // A track without a name has its position for one.
    desc.name_key = mzt::name_key("0.0;0.2;100.0");
    const Tracks by_place{desc};
    CHECK(by_place.snapshot.buckle(by_place.ids[0]).centre_m ==
          Site("buckle 400").shape().centre_m);
}

TEST_CASE("bad ballast, curves and sideways unevenness lower the heat that a track stands") {
    using Figures = std::array<double, 4>;
    const auto figures = [](const mzt_heat_limits &heat) {
        return Figures{heat.low_c, heat.high_c, heat.natural.amplitude_mm, heat.natural.lobe_m};
    };
    CHECK(figures(Site("").heat()) == Figures{58, 71, 400, 14});
    CHECK(figures(Site("cwr 20;0", 40).heat()) == Figures{60, 75, 0, MZT_ABSENT});
    CHECK(figures(limits_on_arc(500)) == Figures{26 + 29, 68, 200, 11});
    CHECK(Site("cwr 20;0;1").heat().low_c == 42);
    CHECK(Site("uneven 20").heat().high_c == 26 + 42);
    CHECK(limits_on_arc(250).low_c == 26 + 26);
    CHECK(limits_on_arc(150).natural.amplitude_mm == 0);
    const Tracks points{mzt::track_desc(MZT_KIND_SWITCH)};
    CHECK_THROWS_AS((void)points.snapshot.heat_limits(points.ids[0]), mzt::Error);
}

TEST_CASE("an empty table of waves is refused, and does not pass for the built-in one") {
    mzt::Network network;
    CHECK_THROWS_AS(network.set_waves({}), mzt::Error);
    CHECK_NOTHROW(network.reset_waves());
}

TEST_CASE("the hot day's scenery reads without a warning, and its switch follows its pieces") {
    const host::World world(host::hot_day_scenery);
    CHECK(world.scenery.warnings().empty());
    CHECK(world.snapshot.buckle(world.tracks.at(0)).amplitude_m == Near{-0.12, 1e-6});
    // The blade is straight, at 25 minutes of arc.
    const mzt_place blade = world.snapshot.place(world.tracks.at(2), 1, 2);
    CHECK(blade.direction[0] == Near{0.00727, 1e-4});
}
