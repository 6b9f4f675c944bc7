#include "display.hpp"

#include "baseline/import.hpp"
#include "stopwatch.hpp"
#include "train.hpp"

#include <thread>

namespace host {

std::size_t Display::Held::bytes() const {
    return std::span(vertices).size_bytes() + std::span(indices).size_bytes() +
           std::span(matrices).size_bytes();
}

mzt_look Display::look(mzt_track track) {
    const auto found = looks.find(track);
    return found != looks.end() ? found->second : mzt::look();
}

void Display::show(const mzt::Batch<baseline::Vertex, baseline::Matrix> &batch) {
    const baseline::Vec3 origin = baseline::vec3(batch.origin);
    const auto corner = [origin](const float(&at)[3]) {
        return origin + baseline::Vec3{at[0], at[1], at[2]};
    };
    const Held &held = batches[batch.id] = {batch.material,
                                            batch.key,
                                            origin,
                                            {corner(batch.low), corner(batch.high)},
                                            batch.copy_vertices(),
                                            batch.copy_indices(),
                                            batch.copy_matrices(),
                                            batch.copy_parts()};
    held_bytes += held.bytes();
    received_bytes += held.bytes();
}

void Display::release(std::uint64_t id) {
    held_bytes -= batches.at(id).bytes();
    batches.erase(id);
}

std::map<mzt_track, std::vector<Display::Part>> Display::parts() const {
    std::map<mzt_track, std::vector<Part>> all;
    for (const auto &[id, batch] : batches) {
        for (const mzt_batch_part &part : batch.parts) {
            all[part.track].push_back({&batch, part});
        }
    }
    return all;
}

void pass_frame(const Streamer &streamer) {
    const Stopwatch frame;
    while (streamer.status().building != 0 && frame.ms() < 1000 * frame_s) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
}

} // namespace host
