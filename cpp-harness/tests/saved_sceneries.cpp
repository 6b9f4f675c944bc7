// The reader through the C ABI, on a scenery as different editors save it.

#include <doctest/doctest.h>
#include <maszyna_track.hpp>

#include <array>
#include <string>

TEST_CASE("a scenery reads alike in UTF-8, Windows-1250 and UTF-16, and names come back as UTF-8") {
    const std::string head = "node -1 0 ";
    const std::string tail = "uraw track normal 0 1.435 0.15 25 20 0 flat novis\r"
                             "0 0.2 0 0  0 0 0  0 0 0  0 0.2 70 0  0 uneven 18;9 endtrack";
    const auto widen = [](const std::string &ascii) {
        std::string wide;
        for (const char letter : ascii) {
            wide += {letter, '\0'};
        }
        return wide;
    };
    const std::array texts{head + "\xc5\xbc" + tail, head + "\xbf" + tail,
                           "\xff\xfe" + widen(head) + "|\x01" + widen(tail)};
    for (const std::string &text : texts) {
        const mzt::Scenery scenery = mzt::Scenery::parse(text);
        REQUIRE(scenery.size() == 1);
        CHECK(std::string(scenery.entries()[0].name) == "\xc5\xbcuraw");
        CHECK(scenery.desc(0).paths[0].end[2] == 70);
        CHECK(scenery.desc(0).uneven.up_mm == 9);
    }
}
