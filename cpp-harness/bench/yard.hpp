// A made-up junction station that is as large and as dense as a real big one: 49 km of track in
// 1,196 plain tracks and 226 switches, a third of it within 250 m of the middle.
#pragma once

#include <string>

namespace bench {

/// The text of a scenery, the same on every system. Its tracks have no `uneven` values.
std::string yard_text();

} // namespace bench
