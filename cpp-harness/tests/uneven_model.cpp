// The checks of the simulator's own unit test that need no track: 1, 3 to 8, 12, 13 and 15.

#include "support.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <string>

namespace {

using Triple = std::array<float, 3>;
constexpr float absent = MZT_ABSENT;

Triple triple(const mzt_amounts &amounts) {
    return {amounts.up_mm, amounts.side_mm, amounts.cross_mm};
}

std::uint32_t replaced_shake(mzt_amounts amounts) {
    return fetch<std::uint32_t>(mzt_amounts_shake, &amounts);
}

mzt_uneven plain(const char *token) {
    return mzt::parse_uneven(token, MZT_KIND_PLAIN);
}
mzt_uneven of_switch(const char *token) {
    return mzt::parse_uneven(token, MZT_KIND_SWITCH);
}

Triple declared(const mzt_uneven &uneven, mzt_kind kind, std::uint32_t path) {
    mzt_amounts amounts;
    fetch<float>(mzt_uneven_amounts, &uneven, kind, path, &amounts);
    return triple(amounts);
}

Triple fade(mzt_amounts own, mzt_amounts start, mzt_amounts end, double length_m, double s_m) {
    return triple(fetch<mzt_amounts>(mzt_amounts_fade, &own, &start, &end, length_m, s_m));
}

double fade_one(float own, float start, float end, double length_m, double s_m) {
    return fade({own, 0, 0}, {start, 0, 0}, {end, 0, 0}, length_m, s_m)[0];
}

} // namespace

TEST_CASE("1: sideways waves replace the cab's sway, and either wave its jolts") {
    constexpr std::uint32_t both = MZT_SHAKE_SWAY | MZT_SHAKE_JOLTS;
    CHECK(replaced_shake({18, 18, 18}) == both);
    CHECK(replaced_shake({0, 18, 0}) == both);
    CHECK(replaced_shake({18, 0, 0}) == std::uint32_t{MZT_SHAKE_JOLTS});
    CHECK(replaced_shake({0, 0, 18}) == 0);
    CHECK(replaced_shake({0, 0, 0}) == 0);
}

TEST_CASE("3: the unevenness of a place never changes") {
    const auto exactly = [](double value) { return Near{value, 1e-9 * std::abs(value)}; };
    const Vec3 place{1234.5, 0, -678.9};
    const mzt_field field = field_at(place, {1, 0, 0});
    CHECK(field.displacement[0] == exactly(0.309777548158));
    CHECK(field.displacement[1] == exactly(0.311350299745));
    CHECK(field.displacement[2] == exactly(-0.328429734019));
    CHECK(field.cross_level == exactly(0.53 * -0.178598957983));
    CHECK(field_at(place, {0, 0, 1}).cross_level == exactly(0.53 * -0.868291889902));
}

TEST_CASE("4: tracks that face each other lean the same way, and a turn changes that smoothly") {
    const Vec3 place{812.25, 0, 3071.5};
    const mzt_field forwards = field_at(place, {0.6, 0, -0.8});
    const mzt_field backwards = field_at(place, {-0.6, 0, 0.8});
    REQUIRE(std::abs(forwards.cross_level) > 0.01);
    REQUIRE(std::abs(forwards.roll) > 0.01);
    CHECK(backwards.cross_level == Near{-forwards.cross_level, 1e-12});
    CHECK(backwards.roll == Near{-forwards.roll, 1e-12});

    constexpr int steps = 3600;
    const auto level_at = [&](int step) {
        const double angle = 2 * std::numbers::pi * step / steps;
        return field_at(place, {std::cos(angle), 0, std::sin(angle)}).cross_level;
    };
    for (int step = 0; step < steps; ++step) {
        REQUIRE(level_at(step + 1) == Near{level_at(step), 0.002});
    }
}

TEST_CASE("5: the field stays within its bounds, and comes near them") {
    double sideways = 0;
    double vertical = 0;
    for (int i = 0; i < 20000; ++i) {
        const Vec3 moved = vec3(field_at({3.7 * i - 30000, 0, 41000 - 2.9 * i}).displacement);
        sideways = std::max({sideways, std::abs(moved.x), std::abs(moved.z)});
        vertical = std::max(vertical, std::abs(moved.y));
    }
    CHECK(sideways > 0.5);
    CHECK(sideways <= 1);
    CHECK(vertical > 0.5);
    CHECK(vertical <= 1.69);
}

TEST_CASE("6: fields are clamped or absent, and are written back as they were") {
    using Fields = std::array<float, 5>;
    const auto fields = [](const char *token) {
        const mzt_uneven read = plain(token);
        return Fields{read.overall_mm, read.up_mm, read.side_mm, read.cross_mm, read.dip_mm};
    };
    CHECK(fields("18") == Fields{18, absent, absent, absent, absent});
    CHECK(fields("14;35") == Fields{14, 35, absent, absent, absent});
    CHECK(fields("18.5;;;25;6") == Fields{18.5, absent, absent, 25, 6});
    CHECK(fields("500;-3;x") == Fields{100, 0, absent, absent, absent});
    for (const char *token : {"14;35", "18.5;;;25;6", "0;;30", "18"}) {
        CHECK(mzt::format_uneven(plain(token), MZT_KIND_PLAIN) ==
              "uneven " + std::string(token) + " ");
    }
}

TEST_CASE("7: the attribute goes by the kind of its entry") {
    const mzt_uneven full = plain("18;22;19;25;6");
    CHECK(mzt::format_uneven(full, MZT_KIND_PLAIN) == "uneven 18;22;19;25;6 ");
    CHECK(mzt::format_uneven(full, MZT_KIND_SWITCH) == "uneven 18;;22;19 ");

    CHECK(declared(of_switch("18;;22;19"), MZT_KIND_SWITCH, 0) == Triple{22, 19, 0});
    CHECK(declared(of_switch("18;;22;19"), MZT_KIND_SWITCH, 1)[0] == 22);

    const mzt_uneven branching = of_switch("14;35;16;17");
    CHECK(mzt::format_uneven(branching, MZT_KIND_SWITCH) == "uneven 14;35;16;17 ");
    CHECK(mzt::format_uneven(branching, MZT_KIND_PLAIN) == "uneven 14;16;17 ");
    CHECK(declared(branching, MZT_KIND_SWITCH, 1) == Triple{35, 35, 0});

    CHECK(declared(plain("18;;30"), MZT_KIND_PLAIN, 0) == Triple{18, 30, 18});
    CHECK(mzt::format_uneven(plain("0;;;;6"), MZT_KIND_PLAIN) == "uneven 0;;;;6 ");
    CHECK(mzt::format_uneven(mzt::track_desc().uneven, MZT_KIND_PLAIN).empty());
    CHECK(mzt::format_uneven(mzt::track_desc().uneven, MZT_KIND_SWITCH).empty());
}

TEST_CASE("8: each component fades alone") {
    CHECK(fade({18, 16, 14}, {5, 4, 3}, {7, 8, 9}, 500, 0) == Triple{5, 4, 3});
    CHECK(fade({18, 16, 14}, {5, 4, 3}, {7, 8, 9}, 500, 250) == Triple{18, 16, 14});
    CHECK(fade({18, 16, 14}, {5, 4, 3}, {7, 8, 9}, 500, 500) == Triple{7, 8, 9});
}

TEST_CASE("12: where two tracks meet, the lower of each component holds") {
    const mzt_amounts one{14, 9, 0};
    const mzt_amounts other{7, 35, 3};
    CHECK(triple(fetch<mzt_amounts>(mzt_amounts_min, &one, &other)) == Triple{7, 9, 0});
    CHECK(fade_one(35, 7, 35, 30, 0) == 7);
    CHECK(fade_one(35, 7, 35, 30, 30) == 35);
}

TEST_CASE("13: an amount goes smoothly from its ends to its own value over 20 m") {
    CHECK(fade_one(20, 5, 7, 500, 0) == 5);
    CHECK(fade_one(20, 5, 7, 500, 250) == 20);
    CHECK(fade_one(20, 5, 7, 500, 500) == 7);
    CHECK(fade_one(20, 20, 20, 500, 3) == 20);
    CHECK(fade_one(18, 35, 18, 500, 0) == 35);
    CHECK(fade_one(18, 35, 18, 500, 20) == 18);
    for (int step = 0; step < 2000; ++step) {
        const double before = fade_one(18, 35, 0, 500, 0.25 * step);
        REQUIRE(fade_one(18, 35, 0, 500, 0.25 * (step + 1)) == Near{before, 0.5});
    }
    // A short track never reaches its own value.
    CHECK(fade_one(20, 0, 0, 5, 2.5) < 1);
    CHECK(fade_one(18, 35, 35, 0.5, 0.25) == Near{35, 0.35});
}

TEST_CASE("15: a dip reaches 3 m from its joint, and the joints repeat both ways") {
    CHECK(fetch<double>(mzt_dip_share, 0.0) == Near{1, 1e-6});
    CHECK(fetch<double>(mzt_dip_share, 1.0) == Near{0.75, 1e-6});
    CHECK(fetch<double>(mzt_dip_share, 3.0) == Near{0, 1e-6});
    CHECK(fetch<double>(mzt_dip_phase, 26.0, 25.0) == Near{1, 1e-12});
    CHECK(fetch<double>(mzt_dip_phase, -1.0, 25.0) == Near{24, 1e-12});
}
