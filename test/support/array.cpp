#include "array.hpp"

#include "doctest.hpp"

#include <sys/mman.h>
#include <unistd.h>

namespace test {

GuardedBytes::GuardedBytes(std::size_t size, bool at_end) {
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t usable = (size + page - 1) / page * page;
    void* const start = mmap(nullptr, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw std::bad_alloc();
    }
    mapping_ = {static_cast<std::byte*>(start), usable + 2 * page};
    if (mprotect(&mapping_[page], usable, PROT_READ | PROT_WRITE) != 0) {
        throw std::bad_alloc();
    }
    bytes_ = mapping_.subspan(page + (at_end ? usable - size : 0), size);
}

GuardedBytes::~GuardedBytes() { munmap(mapping_.data(), mapping_.size()); }

Array::Layout Array::choose_layout(Random& random, const Indices& extents, ElementKind kind, Layouts layouts) {
    const bool plain = layouts == Layouts::dense || random.one_in(3);
    std::vector<std::size_t> order = random.order(extents.size());
    if (plain || !random.one_in(3)) {
        std::ranges::sort(order);
    }
    Layout layout{Indices(extents.size()), 0, kind.size};
    Index stride = kind.size * (!plain && random.one_in(4) ? random.between(2, 5) : 1);
    for (const std::size_t axis : order) {
        const bool reversed = !plain && layouts == Layouts::any && random.one_in(5);
        layout.strides[axis] = reversed ? -stride : stride;
        layout.first += reversed ? stride * (extents[axis] - 1) : 0;
        layout.size += stride * (extents[axis] - 1);
        stride = stride * extents[axis] + (!plain && random.one_in(3) ? kind.alignment * random.between(1, 9) : 0);
    }
    return layout;
}

Array::Array(Random& random, Indices extents, ElementKind kind, Layouts layouts)
    : extents_(std::move(extents)), element_size_(kind.size), layout_(choose_layout(random, extents_, kind, layouts)),
      memory_(static_cast<std::size_t>(layout_.size), random.one_in(2)) {
    for (std::size_t i = 0; i < bytes().size(); i += 8) {
        const std::uint64_t word = random.bits();
        std::memcpy(&bytes()[i], &word, std::min<std::size_t>(8, bytes().size() - i));
    }
}

std::size_t Array::offset_of(const Indices& position) const {
    Index offset = layout_.first;
    for (std::size_t axis = 0; axis < extents_.size(); ++axis) {
        offset += extents_[axis] == 1 ? 0 : position[axis] * layout_.strides[axis];
    }
    return static_cast<std::size_t>(offset);
}

std::string Array::description() const {
    return weft::detail::concatenate_text(element_size_, "-byte ", extents_, " by ", strides());
}

Box Box::random_part(Random& random, const Indices& extents) {
    Box box(extents);
    if (random.one_in(2)) {
        for (std::size_t axis = 0; axis < extents.size(); ++axis) {
            if (random.one_in(2)) {
                box.start[axis] = random.between(0, extents[axis] - 1);
                box.end[axis] = random.between(box.start[axis] + 1, extents[axis]);
            }
        }
    }
    return box;
}

void Box::for_each(const std::function<void(const Indices&)>& body) const {
    if (!std::ranges::equal(start, end, std::less())) {
        return;
    }
    Indices position = start;
    for (std::size_t axis = 0; axis < end.size();) {
        body(position);
        for (axis = 0; axis < end.size() && ++position[axis] == end[axis]; ++axis) {
            position[axis] = start[axis];
        }
    }
}

Indices broadcast_part(Random& random, Indices extents) {
    if (random.one_in(3)) {
        std::ranges::replace_if(extents, [&](Index /*extent*/) { return random.one_in(2); }, 1);
    }
    return extents;
}

Expectation::Expectation(const Array& output, const Box& box,
                         const std::function<void(const Indices&, std::byte*)>& reference)
    : output_(output), expected_(output.snapshot()) {
    box.for_each([&](const Indices& at) { reference(at, &expected_[output.offset_of(at)]); });
}

bool Expectation::is_met(bool floats) const {
    const std::span<const std::byte> actual = output_.bytes();
    if (std::memcmp(actual.data(), expected_.data(), actual.size()) == 0) {
        return true;
    }
    const auto is_nan = [](const std::byte& first) {
        float value = 0;
        std::memcpy(&value, &first, sizeof(value));
        return std::isnan(value);
    };
    for (std::size_t i = 0; i < actual.size(); ++i) {
        if (actual[i] != expected_[i] && !(floats && is_nan(actual[i / 4 * 4]) && is_nan(expected_[i / 4 * 4]))) {
            MESSAGE("byte ", i, " of ", output_.description(), " is ", static_cast<int>(actual[i]), ", not ",
                    static_cast<int>(expected_[i]));
            return false;
        }
    }
    return true;
}

} // namespace test
