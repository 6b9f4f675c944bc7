// Short ways to say things through the C ABI.
#pragma once

#include "baseline/import.hpp"
#include "baseline/mesh.hpp"
#include "host/meshes.hpp"

#include <doctest/doctest.h>

#include <ostream>
#include <vector>

using baseline::vec3;
using baseline::Vec3;
using mzt::detail::fetch;

/// Equal to whatever lies within an absolute margin of a value.
struct Near {
    double value, margin;

    friend bool operator==(double got, const Near &near) {
        return std::abs(got - near.value) <= near.margin;
    }
    friend std::ostream &operator<<(std::ostream &out, const Near &near) {
        return out << near.value << " +- " << near.margin;
    }
};

inline mzt_field field_at(Vec3 point, Vec3 right = {1, 0, 0}) {
    return fetch<mzt_field>(mzt_field_sample, point.x, point.z, right.x, right.z, 1.435);
}

inline void store(double *xyz, Vec3 value) {
    xyz[0] = value.x;
    xyz[1] = value.y;
    xyz[2] = value.z;
}

/// Straight plain track with rails and ballast.
inline mzt_track_desc straight(Vec3 start, Vec3 end, const char *uneven = "0") {
    mzt_track_desc desc = mzt::track_desc();
    store(desc.paths[0].start, start);
    store(desc.paths[0].end, end);
    desc.materials[0].id = 1;
    desc.materials[1].id = 2;
    desc.uneven = mzt::parse_uneven(uneven, MZT_KIND_PLAIN);
    return desc;
}

/// Some tracks, settled in a network of their own.
struct Tracks {
    Tracks(std::initializer_list<mzt_track_desc> descs) {
        mzt::Network network;
        for (const mzt_track_desc &desc : descs) {
            ids.push_back(network.add(desc));
        }
        snapshot = network.commit();
    }

    [[nodiscard]] mzt_path_info path(std::size_t track) const { return snapshot.path(ids[track]); }

    std::vector<mzt_track> ids;
    mzt::Snapshot snapshot;
};

/// All of one track's vertices or sleepers, chunk after chunk.
template <class Item>
std::vector<Item> build(const mzt::Snapshot &snapshot, mzt_track track, mzt_parts parts) {
    const mzt::Plan plan = host::plan_tracks(snapshot, {&track, 1}, parts);
    const std::vector<mzt_chunk> chunks = plan.chunks();
    std::vector<Item> items(host::totals(chunks).bytes / sizeof(Item));
    plan.build(host::lay_out(chunks, std::as_writable_bytes(std::span(items))));
    return items;
}

inline Vec3 vec3(const std::array<float, 3> &xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}
