#include "display.hpp"

#include "stopwatch.hpp"
#include "train.hpp"

#include <thread>

namespace host {

template <class Item>
void Display::count(const std::vector<Item> &taken, const std::vector<Item> &given_back) {
    received_bytes += taken.size() * sizeof(Item);
    held_bytes += taken.capacity() * sizeof(Item);
    held_bytes -= given_back.capacity() * sizeof(Item);
}

std::vector<Mesh> &Display::meshes_of(const mzt::Slot &slot) {
    Held &held = tracks_[slot.track];
    return slot.form == mzt::Form::coarse ? held.coarse : held.fine;
}

mzt_mesh_request Display::request(const mzt::Snapshot &snapshot, mzt_track track) {
    mzt_mesh_request request = snapshot.request(track);
    if (const auto drive = drives_m.find(track); drive != drives_m.end()) {
        request.drive_m = drive->second;
    }
    return request;
}

void Display::exchange(const mzt::Slot &slot, std::vector<Mesh> &meshes) {
    std::vector<Mesh> &held = meshes_of(slot);
    held.swap(meshes);
    for (const Mesh &mesh : held) {
        count(mesh.vertices, {});
        count(mesh.indices, {});
    }
    for (const Mesh &mesh : meshes) {
        count({}, mesh.vertices);
        count({}, mesh.indices);
    }
}

void Display::exchange_blades(const mzt::Slot &slot, std::vector<Mesh> &blades) {
    for (Mesh &blade : blades) {
        for (Mesh &mesh : meshes_of(slot)) {
            if (mesh.chunk.role == blade.chunk.role && mesh.chunk.path == blade.chunk.path) {
                mesh.vertices.swap(blade.vertices);
                count(mesh.vertices, blade.vertices);
            }
        }
    }
}

void Display::exchange_sleepers(mzt_track track, std::vector<baseline::Matrix> &sleepers,
                                std::size_t /*timbers*/) {
    std::vector<baseline::Matrix> &held = tracks_[track].sleepers;
    held.swap(sleepers);
    count(held, sleepers);
}

void Display::refused(mzt_track track, const mzt::Error & /*error*/) {
    refusals.push_back(track);
}

const Display::Held &Display::held(mzt_track track) const {
    static const Held nothing;
    const auto found = tracks_.find(track);
    return found != tracks_.end() ? found->second : nothing;
}

void pass_frame(const Streamer &streamer) {
    const Stopwatch frame;
    while (streamer.is_building() && frame.ms() < 1000 * frame_s) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
}

} // namespace host
