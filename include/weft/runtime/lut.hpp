#pragma once

#include <weft/runtime/tensor.hpp>

namespace weft {

/// A look-up table. Its size and memory must last as long as the kernels configured with it; its values may change.
class ILut {
public:
    virtual ~ILut() = default;

    virtual std::size_t num_elements() const = 0;
    /// The entry for an input of 0.
    virtual std::uint32_t index_offset() const = 0;
    virtual std::size_t size_in_bytes() const = 0;
    virtual DataType type() const = 0;
    virtual std::uint8_t* buffer() const = 0;
    /// Sets every entry to 0.
    virtual void clear() = 0;

protected:
    ILut() = default;
    ILut(const ILut&) = default;
    ILut(ILut&&) = default;
    ILut& operator=(const ILut&) = default;
    ILut& operator=(ILut&&) = default;
};

/// A table that owns its entries, which start as 0. An S16 table has the entry for 0 in its middle.
class Lut : public ILut {
public:
    Lut() = default;
    Lut(std::size_t count, DataType type) { init(count, type); }

    /// Gives an empty table its entries. Throws Error if it has some, since kernels may point to them.
    void init(std::size_t count, DataType type) {
        if (buffer() != nullptr) {
            throw Error("Lut: init was called on a table that has entries; wanted an empty one");
        }
        entries_.allocator()->init(TensorInfo(TensorShape(count), 1, type));
        entries_.allocator()->allocate();
    }
    /// For ACL's `lut.allocator()->init(count, type)`.
    Lut* allocator() { return this; }

    std::size_t num_elements() const override { return entries_.info()->tensor_shape().total_size(); }
    std::uint32_t index_offset() const override {
        return type() == DataType::S16 ? static_cast<std::uint32_t>(num_elements() / 2) : 0;
    }
    std::size_t size_in_bytes() const override { return entries_.info()->total_size(); }
    DataType type() const override { return entries_.info()->data_type(); }
    std::uint8_t* buffer() const override { return entries_.buffer(); }
    void clear() override { std::fill_n(buffer(), size_in_bytes(), 0); }

private:
    Tensor entries_;
};

} // namespace weft
