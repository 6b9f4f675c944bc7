// The little vector arithmetic that the harness needs.
#pragma once

#include <cmath>

namespace baseline {

struct Vec3 {
    double x = 0, y = 0, z = 0;
};

inline constexpr Vec3 up{0, 1, 0};

inline Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vec3 operator*(Vec3 a, double k) {
    return {a.x * k, a.y * k, a.z * k};
}
inline double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double length(Vec3 a) {
    return std::sqrt(dot(a, a));
}

inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The zero vector stays zero.
inline Vec3 normalised(Vec3 a) {
    const double size = length(a);
    return size > 0 ? a * (1 / size) : a;
}

/// The level unit vector to the right of a direction. Heading along +z, that is -x.
inline Vec3 right_of(Vec3 direction) {
    return normalised({-direction.z, 0, direction.x});
}

/// Cheaper than `std::lerp`, whose guarantees the baseline should not be charged for.
template <class T>
T mix(T from, T to, T share) {
    return from + (to - from) * share;
}

} // namespace baseline
