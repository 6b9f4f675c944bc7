#pragma once

#include "stdafx.h"

namespace gfx {

struct basic_vertex {
    glm::vec3 position, normal;
    glm::vec2 texture;
    glm::vec4 tangent;
};
using vertex_array = std::vector<basic_vertex>;
using index_array = std::vector<std::uint32_t>;
using userdata_array = std::vector<glm::vec4>;

// Chunk 0 is none.
struct geometry_handle {
    std::uint32_t bank = 0, chunk = 0;
};
using geometrybank_handle = geometry_handle;

} // namespace gfx
