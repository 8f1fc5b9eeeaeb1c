#include <weft/runtime/tensor_pack.hpp>

namespace weft {

void ITensorPack::put(const Entry& entry) {
    if (entry.slot >= ACL_SRC_VEC) {
        listed_.insert_or_assign(entry.slot, entry);
        return;
    }
    std::erase_if(entries_, [&](const Entry& old) { return old.slot == entry.slot; });
    entries_.push_back(entry);
}

ITensorPack::Entry ITensorPack::find(int slot) const {
    const Entry none{slot, nullptr, nullptr};
    if (slot >= ACL_SRC_VEC) {
        const auto found = listed_.find(slot);
        return found == listed_.end() ? none : found->second;
    }
    const auto found = std::ranges::find(entries_, slot, &Entry::slot);
    return found == entries_.end() ? none : *found;
}

} // namespace weft
