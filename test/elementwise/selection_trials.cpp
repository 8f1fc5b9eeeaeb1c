// The element-wise kernels that pick or make values, and compute nothing from their inputs.
#include "../support/values.hpp"
#include "trials.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;

namespace {

Scenario selected(Random& random, const TensorInfo& model) {
    const std::size_t last = model.num_dimensions() - 1;
    const bool picks_slices = last > 0 && random.one_in(3);
    const TensorShape shape = picks_slices ? TensorShape(model.dimension(last)) : model.tensor_shape();
    return {call<SelectKernel>(In{0}, In{1}, In{2}, Out{}),
            {bytes_of(shape), model, model},
            model,
            [=](const scenario::Tensors& inputs, const Indices& at, std::byte* element) {
                const bool is_true = inputs[0]->array().get<std::uint8_t>(picks_slices ? Indices{at[last]} : at) != 0;
                std::memcpy(element, inputs[is_true ? 1 : 2]->array().address_of(at), model.element_size());
            }};
}

property::Trial filled(Random& random) {
    const TensorInfo model = random_model(random, 200);
    const std::uint64_t value = random.bits();
    const auto fill = [=](const scenario::Tensors& /*inputs*/, const Indices& /*at*/, std::byte* element) {
        std::memcpy(element, &value, model.element_size());
    };
    return Scenario{call<FillKernel>(Out{}, pixel_with_bits(value)),
                    {},
                    model,
                    model.element_size() > 8 ? scenario::Reference() : fill,
                    OutputShape::given};
}

property::Trial counted(Random& random) {
    const DataType type = property::type_among(random, {U8, S8, U16, S16, U32, S32, F16, F32});
    const Index count = random.between(1, 100);
    const auto start = static_cast<float>(random.between(-20, 100));
    const auto step = random.pick<float>({1, 1, 2, -1, 0});
    const float end = start + step * static_cast<float>(count);
    const auto number = [=](const scenario::Tensors& /*inputs*/, const Indices& at, std::byte* element) {
        store(type, start + step * static_cast<float>(at[0]), element);
    };
    return Scenario{call<RangeKernel>(Out{}, start, end, step),
                    {},
                    {TensorShape(count), 1, type},
                    step == 0 ? scenario::Reference() : number};
}

property::Trial looked_up(Random& random) {
    const bool is_wide = random.one_in(2);
    const Index count = is_wide ? random.between(1, 600) : random.pick<Index>({256, 256, 256, 200});
    const auto table = std::make_shared<Lut>(static_cast<std::size_t>(count), is_wide ? S16 : U8);
    std::generate_n(table->buffer(), table->size_in_bytes(), [&] { return static_cast<std::uint8_t>(random.bits()); });
    const auto entry = [=](const Point& point) -> double {
        const Index index = static_cast<Index>(point.a) + (is_wide ? count / 2 : 0);
        if (index < 0 || index >= count) {
            return point.before;
        }
        return is_wide ? reinterpret_cast<const std::int16_t*>(table->buffer())[index] : table->buffer()[index];
    };
    const Call subject = around<TableLookupKernel>(static_cast<const ILut*>(table.get()));
    return property::elementwise(random, subject, {{table->type()}},
                                 [&](const Signature&) { return test::Reference(entry); });
}

const property::Entrant selects("select", std::vector<Generator>{selected});
const property::Entrant fills("fill", filled);
const property::Entrant ranges("range", counted);
const property::Entrant lookups("table lookup", looked_up);

} // namespace
