// The streamer's example in the manual of 1.1.0, with what that leaves to its reader. The display
// has taken the changelog's step for 1.2.0: `show` and `release` in place of `exchange`.

#include <maszyna_track_host.hpp>

#include <array>

using Vertex = std::array<float, 12>;
using Matrix = std::array<float, 16>;

struct MyDisplay : mzt::Display<Vertex, Matrix> {
    void show(const mzt::Batch<Vertex, Matrix> &batch) override { shown += batch.count; }
    void release(std::uint64_t /*id*/) override {}

    std::size_t shown = 0;
};

int main(int /*count*/, char **arguments) {
    const mzt::Scenery scenery = mzt::Scenery::read(arguments[1]);
    mzt::Network network(scenery.settings());
    const mzt_track track = network.add(scenery).at(0);
    const mzt::Snapshot snapshot = network.commit();
    const mzt_mesh_options options = mzt::mesh_options(MZT_LAYOUT_FLOAT_48, MZT_TOPOLOGY_INDEXED);
    const mzt::Camera camera;

#include EXAMPLE

    do {
        streamer.update(camera);
    } while (!streamer.is_settled());
    return display.shown > 0 ? 0 : 1;
}
