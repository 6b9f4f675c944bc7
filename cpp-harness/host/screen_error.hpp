// How far what a display holds is from the finest meshes, measured on the triangles themselves.
#pragma once

#include "display.hpp"

namespace host {

/// The largest distance of a point of either from the other, in pixels at its place in the picture.
/// It is infinite if a track is missing. The search ends once it has found more than `enough_px`.
double screen_error_px(const mzt::Snapshot &snapshot, Display &display, const mzt::Camera &camera,
                       double enough_px = 1e9);

} // namespace host
