#pragma once

#include "rendering/geometrybank.h"

#include <map>
#include <stdexcept>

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

// Keeps what it is given, for the tests to look at.
struct StandInRenderer {
    struct Chunk {
        gfx::vertex_array vertices;
        int type = 0;
        int replacements = 0;
    };
    std::vector<Chunk> chunks;
    std::map<int, StandInMaterial> materials;

    StandInMaterial *Material(material_handle handle) {
        return &materials.try_emplace(handle, StandInMaterial{handle}).first->second;
    }
    const StandInMaterial &Texture(int handle) { return *Material(handle); }

    Chunk &chunk(const gfx::geometry_handle &handle) { return chunks.at(handle.chunk - 1); }
    const gfx::vertex_array &Vertices(const gfx::geometry_handle &handle) {
        return chunk(handle).vertices;
    }
    gfx::geometry_handle Insert(gfx::vertex_array &vertices, gfx::userdata_array & /*userdata*/,
                                const gfx::geometrybank_handle &bank, int type) {
        chunks.push_back({std::move(vertices), type});
        return {bank.bank, static_cast<std::uint32_t>(chunks.size())};
    }
    void Replace(gfx::vertex_array &vertices, gfx::userdata_array & /*userdata*/,
                 const gfx::geometry_handle &handle, int /*type*/) {
        if (vertices.size() != Vertices(handle).size()) {
            throw std::logic_error("a chunk was replaced by one of another size");
        }
        chunk(handle).vertices.swap(vertices);
        ++chunk(handle).replacements;
    }
};

inline std::unique_ptr<StandInRenderer> GfxRenderer;
