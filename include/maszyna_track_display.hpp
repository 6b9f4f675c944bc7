// What passes between the streamer and a host's renderer, and how its memory is reused. MPL-2.0.
#ifndef MASZYNA_TRACK_DISPLAY_HPP
#define MASZYNA_TRACK_DISPLAY_HPP

#include <maszyna_track.hpp>

#include <algorithm>
#include <deque>
#include <utility>

namespace mzt {

// One chunk, in vectors that a renderer can take over.
template <class Vertex>
struct Mesh {
    mzt_chunk chunk{};
    std::vector<Vertex> vertices;
    // For MZT_PRIMITIVE_TRIANGLES.
    std::vector<std::uint32_t> indices;
};

enum class Form : std::uint8_t { coarse, fine };

// One form of one track.
struct Slot {
    mzt_track track = 0;
    Form form = Form::coarse;
    // The column and row of its section. The coarse forms of a section come and go together, so
    // they can share a vertex buffer.
    std::pair<std::int64_t, std::int64_t> section;
};

// The host's side of a streamer. Draw a track's fine form if it has one, and else its coarse form.
//
// Memory changes hands by exchange: the host keeps the vectors that it is given, and leaves in
// their place those that it no longer needs, which the streamer reuses. The calls come on the
// streamer's thread, and must not call the streamer.
template <class Vertex, class Matrix>
class Display {
public:
    virtual ~Display() = default;

    // Where a track's origin is, and how its drive stands. `parts` is ignored.
    virtual mzt_mesh_request request(const Snapshot &snapshot, mzt_track track) {
        return snapshot.request(track);
    }
    // Replaces all that the slot holds. No meshes means that it is released.
    virtual void exchange(const Slot &slot, std::vector<Mesh<Vertex>> &meshes) = 0;
    // Each moving part replaces the vertices of the slot's chunk with the same role and path. Its
    // count and its indices are the same as before.
    virtual void exchange_blades(const Slot &slot, std::vector<Mesh<Vertex>> &blades) = 0;
    // The last `timbers` of the matrices are timbers, which only the setting `turnouts` makes.
    virtual void exchange_sleepers(mzt_track track, std::vector<Matrix> &sleepers,
                                   std::size_t timbers) = 0;
    // The library would not build a track. It is left out until it next changes.
    virtual void refused(mzt_track track, const Error &error) = 0;
};

namespace detail {

template <class Item>
std::size_t bytes_of(const std::vector<Item> &items) {
    return items.capacity() * sizeof(Item);
}

// Vectors kept for reuse, so that a frame does not wait for fresh pages.
template <class Item>
class Spares {
public:
    explicit Spares(std::size_t limit_bytes) : limit_bytes_(limit_bytes) {}

    std::vector<Item> take(std::size_t count) {
        std::vector<Item> items;
        if (count * sizeof(Item) >= page_bytes) {
            const auto fit = std::ranges::find_if(kept_, [count](const std::vector<Item> &kept) {
                return kept.capacity() >= count && kept.capacity() <= count + count / 4;
            });
            if (fit != kept_.end()) {
                items = remove(fit);
            }
        }
        items.resize(count);
        return items;
    }

    void give(std::vector<Item> items) {
        if (bytes_of(items) < page_bytes) {
            return;
        }
        bytes_ += bytes_of(items);
        kept_.push_back(std::move(items));
        while (bytes_ > limit_bytes_) {
            remove(kept_.begin());
        }
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    // The allocator itself reuses what is smaller.
    static constexpr std::size_t page_bytes = 4096;

    std::vector<Item> remove(typename std::deque<std::vector<Item>>::iterator at) {
        std::vector<Item> items = std::move(*at);
        kept_.erase(at);
        bytes_ -= bytes_of(items);
        return items;
    }

    std::size_t limit_bytes_;
    std::size_t bytes_ = 0;
    std::deque<std::vector<Item>> kept_; // Oldest first.
};

// The memory that builds write into.
template <class Vertex, class Matrix>
class Stock {
public:
    // What is built for one request, and the state of its track at the time.
    struct Item {
        mzt_track id = 0;
        std::uint64_t edition = 0;
        double drive_m = 0;
        std::vector<Mesh<Vertex>> meshes;
        std::vector<Matrix> sleepers;
        std::size_t timbers = 0;
    };

    struct Loan {
        // One for each request of a plan.
        std::vector<Item> items;
        std::vector<mzt_buffer> buffers;
        std::size_t bytes = 0;
    };

    explicit Stock(std::size_t spare_bytes)
        : vertices_(spare_bytes), indices_(spare_bytes), sleepers_(spare_bytes) {}

    // Gives the items their vectors. The plan has either meshes or sleepers.
    void lend(const Plan &plan, Loan &loan) {
        const std::vector<mzt_chunk> chunks = plan.chunks();
        const std::vector<std::uint32_t> indices = plan.indices<std::uint32_t>();
        loan.buffers.reserve(chunks.size());
        for (auto first = chunks.begin(); first != chunks.end();) {
            const auto last = std::find_if(first, chunks.end(), [first](const mzt_chunk &chunk) {
                return chunk.request != first->request;
            });
            Item &item = loan.items[first->request];
            if (first->primitive == MZT_PRIMITIVE_MATRICES) {
                lend_sleepers({first, last}, item, loan);
            } else {
                lend_meshes({first, last}, indices, item, loan);
            }
            first = last;
        }
    }

    void take_back(Item &item) {
        for (Mesh<Vertex> &mesh : item.meshes) {
            vertices_.give(std::move(mesh.vertices));
            indices_.give(std::move(mesh.indices));
        }
        sleepers_.give(std::move(item.sleepers));
    }

    [[nodiscard]] std::size_t bytes() const {
        return vertices_.bytes() + indices_.bytes() + sleepers_.bytes();
    }

private:
    void lend_meshes(std::span<const mzt_chunk> chunks, std::span<const std::uint32_t> indices,
                     Item &item, Loan &loan) {
        item.meshes.reserve(chunks.size());
        for (const mzt_chunk &chunk : chunks) {
            item.meshes.push_back(
                {chunk, vertices_.take(chunk.count), indices_.take(chunk.index_count)});
            Mesh<Vertex> &mesh = item.meshes.back();
            std::ranges::copy(indices.subspan(chunk.first_index, chunk.index_count),
                              mesh.indices.begin());
            loan.buffers.push_back({mesh.vertices.data(), chunk.size_bytes});
            loan.bytes += bytes_of(mesh.vertices) + bytes_of(mesh.indices);
        }
    }

    // A track's sleepers and its timbers, which come in that order, share one vector.
    void lend_sleepers(std::span<const mzt_chunk> chunks, Item &item, Loan &loan) {
        std::size_t count = 0;
        for (const mzt_chunk &chunk : chunks) {
            count += chunk.count;
            item.timbers += chunk.role == MZT_ROLE_SLEEPERS ? 0 : chunk.count;
        }
        item.sleepers = sleepers_.take(count);
        loan.bytes += bytes_of(item.sleepers);
        Matrix *next = item.sleepers.data();
        for (const mzt_chunk &chunk : chunks) {
            loan.buffers.push_back({std::exchange(next, next + chunk.count), chunk.size_bytes});
        }
    }

    Spares<Vertex> vertices_;
    Spares<std::uint32_t> indices_;
    Spares<Matrix> sleepers_;
};

} // namespace detail

} // namespace mzt

#endif // MASZYNA_TRACK_DISPLAY_HPP
