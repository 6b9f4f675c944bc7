#pragma once

#include "gl/buffer.h"
#include "rendering/geometrybank.h"

#include <deque>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

using material_handle = int;

// A material and its one texture.
struct StandInMaterial {
    int handle = 0;
    glm::vec2 size{-1, -1};
    int width = 256, height = 256;

    glm::vec2 GetSize() const { return size; }
    int GetTexture(int /*slot*/) const { return handle; }
    int get_width() const { return width; }
    int get_height() const { return height; }
};

// Keeps what it is given, by the rules of the OpenGL banks. A bank's buffer is laid out when it is
// next drawn, after a chunk has been added or exchanged.
struct StandInRenderer {
    struct Chunk {
        gfx::vertex_array vertices;
        gfx::index_array indices;
        int type = 0;
        // What the buffer has room for, and what has been uploaded to it.
        std::size_t vertex_room = 0, index_room = 0;
        bool is_uploaded = false;
        gfx::vertex_array uploaded_vertices{};
        gfx::index_array uploaded_indices{};
    };
    struct Bank {
        std::vector<Chunk> chunks;
        std::optional<gl::buffer> buffer;
    };
    std::deque<Bank> banks;
    std::map<int, StandInMaterial> materials;

    StandInMaterial *Material(material_handle handle) {
        return &materials.try_emplace(handle, StandInMaterial{handle}).first->second;
    }
    const StandInMaterial &Texture(int handle) { return *Material(handle); }
    material_handle Fetch_Material(const std::string &name) {
        return Material(static_cast<int>(100 + name.size()))->handle;
    }

    Bank &bank(const gfx::geometry_handle &handle) { return banks.at(handle.bank - 1); }
    Chunk &chunk(const gfx::geometry_handle &handle) {
        return bank(handle).chunks.at(handle.chunk - 1);
    }
    const gfx::vertex_array &Vertices(const gfx::geometry_handle &handle) {
        return chunk(handle).vertices;
    }
    const gfx::index_array &Indices(const gfx::geometry_handle &handle) {
        return chunk(handle).indices;
    }

    gfx::geometrybank_handle Create_Bank() {
        banks.emplace_back();
        return {static_cast<std::uint32_t>(banks.size()), 0};
    }
    gfx::geometry_handle Insert(gfx::index_array &indices, gfx::vertex_array &vertices,
                                gfx::userdata_array & /*userdata*/,
                                const gfx::geometrybank_handle &handle, int type) {
        bank(handle).chunks.push_back(
            {std::exchange(vertices, {}), std::exchange(indices, {}), type});
        bank(handle).buffer.reset();
        return {handle.bank, static_cast<std::uint32_t>(bank(handle).chunks.size())};
    }
    void Replace(gfx::vertex_array &vertices, gfx::userdata_array & /*userdata*/,
                 const gfx::geometry_handle &handle, int /*type*/) {
        Chunk &old = chunk(handle);
        if (vertices.size() != old.vertices.size()) {
            throw std::logic_error("a chunk was replaced by one of another size");
        }
        old.vertices.swap(vertices);
        old.is_uploaded = false;
    }
    void Exchange(gfx::index_array &indices, gfx::vertex_array &vertices,
                  const gfx::geometry_handle &handle) {
        chunk(handle).indices.swap(indices);
        chunk(handle).vertices.swap(vertices);
        bank(handle).buffer.reset();
    }

    const Chunk &draw(const gfx::geometry_handle &handle) {
        std::optional<gl::buffer> &buffer = bank(handle).buffer;
        if (!buffer) {
            buffer.emplace();
            for (Chunk &each : bank(handle).chunks) {
                each.vertex_room = each.vertices.size();
                each.index_room = each.indices.size();
                each.is_uploaded = false;
            }
        }
        Chunk &drawn = chunk(handle);
        if (drawn.vertex_room != drawn.vertices.size() ||
            drawn.index_room != drawn.indices.size()) {
            throw std::logic_error("a chunk does not fit its place in the buffer");
        }
        if (!std::exchange(drawn.is_uploaded, true)) {
            buffer->upload();
            drawn.uploaded_vertices = drawn.vertices;
            drawn.uploaded_indices = drawn.indices;
        }
        return drawn;
    }

    std::size_t bytes() const {
        std::size_t sum = 0;
        for (const Bank &each : banks) {
            for (const Chunk &held : each.chunks) {
                sum += held.vertices.capacity() * sizeof(gfx::basic_vertex) +
                       held.indices.capacity() * sizeof(std::uint32_t);
            }
        }
        return sum;
    }
};

inline std::unique_ptr<StandInRenderer> GfxRenderer;
