// The streamer's batches, on the banks of the OpenGL renderers. MPL-2.0.
#pragma once

#include "sleepers.hpp"

namespace track_adapter {

// A bank is one vertex buffer, and is uploaded anew whenever a chunk of it changes size. So each
// batch has a bank to itself. No call removes a bank or a chunk, so they are emptied and used
// again.
class Batches final : public mzt::Display<gfx::basic_vertex, glm::mat4> {
public:
    mzt_look look(mzt_track track) override;
    void show(const mzt::Batch<gfx::basic_vertex, glm::mat4> &batch) override;
    void release(std::uint64_t id) override;

    std::span<Group> visible(Pass pass, const opengl_camera &camera);

    Sleepers sleepers;

private:
    struct Held {
        std::uint64_t id = 0;
        int environment = 0, material = 0;
        glm::dvec3 origin;
        Box box;
        gfx::geometry_handle chunk;

        auto state() const { return std::tie(environment, material, origin.x, origin.y, origin.z); }
    };

    gfx::geometry_handle store(gfx::index_array indices, gfx::vertex_array vertices);

    // Those that cast no shadow, and those that do; each in the order of their states.
    std::array<std::vector<Held>, 2> held_;
    // More than the last pass needed, since they are kept for their memory.
    std::vector<Group> groups_;
    std::vector<gfx::geometry_handle> empty_chunks_;
};

} // namespace track_adapter
