#pragma once

#include "stdafx.h"

#include <set>
#include <stdexcept>

// A driver that gives each new buffer the lowest free name, and unbinds one that is deleted.
inline struct StandInDriver {
    std::set<GLuint> names;
    GLuint bound = 0;
} driver;

namespace gl {

// Like the simulator's, it skips a bind that its cache of bindings takes to be in force.
class buffer {
public:
    buffer() {
        while (!driver.names.insert(name_).second) {
            ++name_;
        }
    }
    buffer(const buffer &) = delete;
    buffer &operator=(const buffer &) = delete;
    ~buffer() {
// What the patch adds to the real destructor.
#include "patched/gl/buffer.cpp.inc"
        driver.names.erase(name_);
        driver.bound = driver.bound == name_ ? 0 : driver.bound;
    }

    explicit operator GLuint() const {
        return name_;
    }

    void upload() const {
        if (binding_points[0] != name_) {
            binding_points[0] = driver.bound = name_;
        }
        if (driver.bound != name_) {
            throw std::logic_error("an upload went to a buffer that is not bound");
        }
    }

private:
    static inline std::array<GLuint, 1> binding_points{};
    GLuint name_ = 1;
};

} // namespace gl
