#pragma once

#include "stdafx.h"

class opengl_camera {
public:
    const glm::dvec3 &position() const { return place; }
    const glm::mat4 &projection() const { return lens; }
    const glm::mat4 &modelview() const { return turn; }

    glm::dvec3 place;
    glm::mat4 lens{}, turn{};
};
