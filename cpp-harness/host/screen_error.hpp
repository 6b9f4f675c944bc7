// How far the drawn track lies from the full mesh, measured on the triangles themselves.
#pragma once

#include "display.hpp"

namespace host {

/// The largest distance from a point of either surface to the other surface, in pixels at that
/// point's distance from the camera. It goes chunk by chunk, unless a level has other chunks than
/// the full mesh. The points are the vertices, the middle of each triangle, and one every 4 m along
/// its edges. Only those in range count, and if the camera has a direction, only those in the cone
/// through the screen's corners. A missing track gives infinity.
double screen_error_px(const mzt::Snapshot &snapshot, Display &display, const mzt::Camera &camera);

} // namespace host
