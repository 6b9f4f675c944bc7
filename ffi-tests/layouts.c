// Every vertex layout holds the same numbers, and the bytes between them stay the host's.

#include "support/fixtures.h"

enum { largest_stride = 500, spare_bytes = 7 };

// The simulator's vertex under GCC, and under MSVC, which aligns its vector types to 16 bytes.
typedef struct {
    float position[3], normal[3], uv[2], tangent[4];
} gcc_vertex;

typedef struct {
    float position[3], gap1, normal[3], gap2, uv[2], gap3[2], tangent[4];
} msvc_vertex;

#define LAYOUT_OF(type)                                                                            \
    ((mzt_vertex_layout){sizeof(type), offsetof(type, position), offsetof(type, normal),           \
                         offsetof(type, uv), offsetof(type, tangent), MZT_DIRECTION_FLOAT,         \
                         MZT_UV_FLOAT})

static void check_preset(uint32_t preset, mzt_vertex_layout wanted) {
    mzt_vertex_layout layout;
    CHECK_OK(mzt_vertex_layout_init(&layout, preset));
    CHECK(memcmp(&layout, &wanted, sizeof layout) == 0);
}

static void put(unsigned char *vertex, int32_t offset, const float *numbers, size_t size) {
    if (offset != MZT_ABSENT) {
        memcpy(vertex + offset, numbers, size);
    }
}

static void check_layout(const demo *world, const meshes *plain, mzt_mesh_options options,
                         mzt_vertex_layout layout) {
    options.layout = layout;
    meshes other = meshes_create(world->snapshot, world->tracks, world->count, &options);
    for (size_t i = 0; i < other.count; ++i) {
        const size_t size = other.buffers[i].size_bytes + spare_bytes;
        free(other.buffers[i].data);
        other.buffers[i] = (mzt_buffer){memset(allocate(size, 1), filler, size), size};
    }
    CHECK_OK(mzt_plan_build(other.plan, NULL, other.buffers, other.count));
    CHECK(other.count == plain->count);

    for (size_t i = 0; i < other.count; ++i) {
        if (other.chunks[i].primitive == MZT_PRIMITIVE_MATRICES) {
            continue;
        }
        CHECK(other.chunks[i].size_bytes == plain->chunks[i].count * layout.stride);
        const gcc_vertex *from = plain->buffers[i].data;
        const unsigned char *got = other.buffers[i].data;
        for (size_t n = 0; n < other.chunks[i].count; ++n, ++from, got += layout.stride) {
            unsigned char wanted[largest_stride];
            memset(wanted, filler, sizeof wanted);
            put(wanted, layout.position, from->position, sizeof from->position);
            put(wanted, layout.normal, from->normal, sizeof from->normal);
            put(wanted, layout.uv, from->uv, sizeof from->uv);
            put(wanted, layout.tangent, from->tangent, sizeof from->tangent);
            CHECK(memcmp(got, wanted, layout.stride) == 0);
            // The simulator works out tangents itself unless w is set.
            CHECK(from->tangent[3] == 1 || from->tangent[3] == -1);
        }
        CHECK(is_filled(got, spare_bytes, filler));
    }
    meshes_destroy(&other);
}

int main(void) {
    check_preset(MZT_LAYOUT_FLOAT_48, LAYOUT_OF(gcc_vertex));
    check_preset(MZT_LAYOUT_FLOAT_64, LAYOUT_OF(msvc_vertex));

    demo world = demo_create();

    const mzt_vertex_layout layouts[] = {
        LAYOUT_OF(gcc_vertex),
        LAYOUT_OF(msvc_vertex),
        // Reordered and unaligned; far apart; without tangents; positions alone.
        {53, 41, 1, 30, 14, MZT_DIRECTION_FLOAT, MZT_UV_FLOAT},
        {largest_stride, 30, 1, 17, MZT_ABSENT, MZT_DIRECTION_FLOAT, MZT_UV_FLOAT},
        {32, 0, 12, 24, MZT_ABSENT, MZT_DIRECTION_FLOAT, MZT_UV_FLOAT},
        {16, 4, MZT_ABSENT, MZT_ABSENT, MZT_ABSENT, MZT_DIRECTION_FLOAT, MZT_UV_FLOAT},
    };
    mzt_mesh_options options = default_options();
    for (; options.topology <= MZT_TOPOLOGY_INDEXED; ++options.topology) {
        meshes plain = meshes_built(world.snapshot, world.tracks, world.count, &options);
        for (size_t i = 0; i < sizeof layouts / sizeof *layouts; ++i) {
            check_layout(&world, &plain, options, layouts[i]);
        }
        meshes_destroy(&plain);
    }
    demo_destroy(&world);
    return 0;
}
