// Stand-ins: this folder declares, under the simulator's file names, just the members that the
// adapter uses, so that it can be compiled and tested without the simulator.
#pragma once

// As the simulator does. Elsewhere, these are the macros of that header that most often bite.
#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#define near
#define far
#endif

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

using GLuint = unsigned;
constexpr int GL_TRIANGLES = 4, GL_TRIANGLE_STRIP = 5;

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
    float operator[](int index) const { return std::array{x, y, z, w}.at(index); }
};
inline vec4 operator+(const vec4 &a, const vec4 &b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
inline vec4 operator*(const vec4 &v, float factor) {
    return {v.x * factor, v.y * factor, v.z * factor, v.w * factor};
}
using mat4 = std::array<vec4, 4>;

struct dvec2 {
    double x = 0, y = 0;
};
struct ivec2 {
    int x = 0, y = 0;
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

inline dvec3 min(const dvec3 &a, const dvec3 &b) {
    return {std::fmin(a.x, b.x), std::fmin(a.y, b.y), std::fmin(a.z, b.z)};
}
inline dvec3 max(const dvec3 &a, const dvec3 &b) {
    return {std::fmax(a.x, b.x), std::fmax(a.y, b.y), std::fmax(a.z, b.z)};
}
inline double dot(const dvec3 &a, const dvec3 &b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double length(const dvec3 &v) {
    return std::sqrt(dot(v, v));
}
inline dvec3 cross(const dvec3 &a, const dvec3 &b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

} // namespace glm
