// The streamer's sleepers and timbers, as lists of instances. MPL-2.0.
#pragma once

#include "view.hpp"

namespace track_adapter {

// How far a view draws sleepers: the simulator's distance, and further through a long lens.
double sleeper_range_m(const View &view);

// It holds one list for each tile and model. Those are culled in short rows, never one by one.
class Sleepers {
public:
    // What stands for a track's model and skin.
    std::uint64_t key_of(const TTrack &track);
    void show(const mzt::Batch<gfx::basic_vertex, glm::mat4> &batch);
    void release(std::uint64_t id);

    void draw(const View &view, std::size_t most, const std::function<void(const Copies &)> &draw);

private:
    // Some neighbours in a tile's list.
    struct Row {
        Box box;
        std::span<const glm::mat4> matrices;
    };
    struct Tile {
        std::uint64_t id = 0, key = 0;
        glm::dvec3 origin;
        Box box;
        std::vector<glm::mat4> matrices;
        std::vector<Row> rows;
    };
    struct Seen {
        // Rows of one kind share their draws: it is their key, and their band of distance.
        std::pair<std::uint64_t, int> kind;
        const Tile *tile;
        const Row *row;
    };

    void find_seen(const View &view);

    std::vector<Tile> tiles_;
    // Models and their skins, by key.
    std::vector<std::pair<TModel3d *, int>> models_;
    // These two are kept for their memory.
    std::vector<Seen> seen_;
    std::vector<glm::mat4> modelviews_;
};

} // namespace track_adapter
