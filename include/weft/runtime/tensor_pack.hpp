#pragma once

#include <weft/runtime/tensor.hpp>

#include <unordered_map>

namespace weft {

/// The slots of an ITensorPack.
enum TensorType : std::int32_t {
    ACL_UNKNOWN = -1,
    ACL_SRC_DST = 0,
    ACL_SRC = 0,
    ACL_SRC_0 = 0,
    ACL_SRC_1 = 1,
    ACL_SRC_2 = 2,
    ACL_SRC_3 = 3,
    ACL_SRC_4 = 4,
    ACL_SRC_5 = 5,
    ACL_DST = 30,
    ACL_DST_0 = 30,
    ACL_DST_1 = 31,
    ACL_DST_2 = 32,
    ACL_DST_3 = 33,
    ACL_DST_4 = 34,
    ACL_DST_5 = 35,
    ACL_INT = 50,
    ACL_INT_0 = 50,
    ACL_INT_1 = 51,
    ACL_INT_2 = 52,
    ACL_INT_3 = 53,
    ACL_SRC_VEC = 256,
};

/// The tensors for one run of a stateless kernel, by slot. It borrows them.
class ITensorPack {
public:
    /// Replaces what the slot held.
    void add_tensor(int slot, ITensor* tensor) { put({slot, tensor, tensor}); }
    void add_tensor(int slot, const ITensor* tensor) { put({slot, tensor, nullptr}); }
    void add_const_tensor(int slot, const ITensor* tensor) { add_tensor(slot, tensor); }

    /// Null for a slot that is missing, or that holds a const tensor.
    ITensor* get_tensor(int slot) const { return find(slot).writable; }
    /// Null for a slot that is missing.
    const ITensor* get_const_tensor(int slot) const { return find(slot).readable; }

    std::size_t size() const { return entries_.size() + listed_.size(); }
    bool empty() const { return size() == 0; }

private:
    struct Entry {
        int slot;
        const ITensor* readable;
        ITensor* writable;
    };

    void put(const Entry& entry);
    Entry find(int slot) const;

    /// The few named slots are searched, and a list may be long.
    std::vector<Entry> entries_;
    std::unordered_map<int, Entry> listed_;
};

} // namespace weft
