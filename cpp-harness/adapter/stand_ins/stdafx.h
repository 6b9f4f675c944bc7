// Stand-ins: this folder declares, under the simulator's file names, just the members that the
// adapter uses, so that it can be compiled and tested without the simulator.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

constexpr int GL_TRIANGLES = 4;

// The floats are aligned as under MSVC, which gives the 64-byte vertex.
namespace glm {

struct vec2 {
    float x = 0, y = 0;
};
struct alignas(16) vec3 {
    float x = 0, y = 0, z = 0;
};
struct alignas(16) vec4 {
    float x = 0, y = 0, z = 0, w = 0;
};
inline vec4 operator+(const vec4 &a, const vec4 &b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
inline vec4 operator*(const vec4 &v, float factor) {
    return {v.x * factor, v.y * factor, v.z * factor, v.w * factor};
}
using mat4 = std::array<vec4, 4>;

struct ivec2 {
    int x = 0, y = 0;
};

struct dmat4 : std::array<std::array<double, 4>, 4> {
    explicit dmat4(double diagonal) : array{} {
        for (std::size_t index = 0; index < size(); ++index) {
            (*this)[index][index] = diagonal;
        }
    }
};

struct dvec3 {
    double x = 0, y = 0, z = 0;
    bool operator==(const dvec3 &) const = default;
};
inline dvec3 operator+(const dvec3 &a, const dvec3 &b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline dvec3 operator-(const dvec3 &a, const dvec3 &b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline dvec3 operator*(const dvec3 &v, double factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}

} // namespace glm
