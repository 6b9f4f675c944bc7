// Buckles that events and heat make during play. MPL-2.0.
#include "scene.hpp"

#include "vehicle/DynObj.h"
#include "world/Track.h"

namespace track_adapter {
namespace {

// A vehicle works out its place only when it moves, so one that stands would stay beside the rails.
void nudge_vehicles(const TTrack &track) {
    // A copy, since a vehicle that moves may leave the list. One is listed under a single pivot, so
    // its other pivot may be on the next track.
    std::vector<TDynamicObject *> vehicles;
    for (const TTrack *each :
         std::initializer_list<const TTrack *>{track.trPrev, &track, track.trNext}) {
        if (each != nullptr) {
            vehicles.insert(vehicles.end(), each->Dynamics.begin(), each->Dynamics.end());
        }
    }
    for (TDynamicObject *vehicle : vehicles) {
        vehicle->Move(1e-6);
    }
}

} // namespace

bool set_buckle(TTrack &track, std::string_view value) {
    const std::string attribute = "buckle " + std::string(value);
    bool fits = false;
    guarded([&] {
        mzt_track_desc plain = mzt::track_desc();
        const auto storage = mzt::Attributes::parse(attribute, plain);
        fits = plain.buckle.amplitude_mm == 0 ||
               scene().live.snapshot().try_buckle(id_of(track), plain.buckle).amplitude_m != 0;
    });
    if (!fits) {
        complain(track, "`" + attribute + "` needs plain track that is long enough");
        return false;
    }
    read_attributes(track, attribute);
    update(track);
    nudge_vehicles(track);
    return true;
}

std::optional<HeatLimits> heat_limits(const TTrack &track, std::uint64_t seed) {
    std::optional<HeatLimits> result;
    if (kind_of(track) != MZT_KIND_PLAIN) {
        return result;
    }
    guarded([&] {
        const mzt::Snapshot &snapshot = scene().live.snapshot();
        const mzt_heat_limits limits = snapshot.heat_limits(id_of(track));
        const mzt_buckle_shape shape = snapshot.try_buckle(id_of(track), limits.natural, seed);
        if (shape.amplitude_m == 0) {
            return;
        }
        mzt_track_desc desc = mzt::track_desc();
        desc.buckle = {limits.natural.amplitude_mm, static_cast<float>(shape.lobe_m),
                       static_cast<float>(shape.centre_m), shape.amplitude_m > 0 ? 1 : -1};
        const std::string attribute = mzt::format_attributes(desc);
        result = {limits.low_c, limits.high_c, attribute.substr(attribute.find(' ') + 1)};
    });
    return result;
}

double chance(const TTrack &track, std::uint64_t seed, std::uint64_t purpose,
              std::uint64_t number) {
    double result = 0;
    guarded([&] { result = scene().live.snapshot().draw(id_of(track), seed, purpose, number); });
    return result;
}

} // namespace track_adapter
