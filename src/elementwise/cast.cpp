#include "map_job.hpp"

#include <weft/kernels/elementwise/conversion.hpp>

namespace weft {

using namespace detail;

namespace {

using enum DataType;

/// Finds the steps of a cast. All but one are exact, or else change nothing that the next would not change the same
/// way.
class CastRoute {
public:
    CastRoute(ConvertPolicy policy, RoundingPolicy rounding) : policy_(policy), rounding_(rounding) {}

    void add(DataType from, DataType to) {
        if (const MapEntry* const direct = find(from, to)) {
            steps[count_++] = direct;
        } else if (is_floating(to) && size_of(to) < 8 && !fits_float(from)) {
            add_rounding_once(from, to);
        } else {
            const DataType hub = hub_between(from, to);
            add(from, hub);
            add(hub, to);
        }
    }

    std::array<const MapEntry*, 4> steps{};

private:
    static bool fits_float(DataType type) { return size_of(type) < 4 || type == F32; }

    static DataType hub_between(DataType from, DataType to) {
        if (size_of(from) < 4 || size_of(to) < 4) {
            const bool has_half = (is_floating(from) && size_of(from) == 2) || (is_floating(to) && size_of(to) == 2);
            return has_half ? F32 : S32;
        }
        return from == F32 ? F64 : S64;
    }

    const MapEntry* find(DataType from, DataType to) const {
        const Variant variant = is_floating(from) ? Variant(rounding_) : Variant(policy_);
        const MapEntry* found = find_conversion(widening_table.active(), from, to, policy_);
        return found == nullptr ? find_conversion(cast_table.active(), from, to, variant) : found;
    }

    /// Steps that round to odd keep a trace of what they drop, so the last rounds as if it had it all.
    void add_rounding_once(DataType from, DataType to) {
        const auto add_to_odd = [&](DataType wide, DataType narrow) {
            steps[count_++] = find_conversion(odd_cast_table.active(), wide, narrow);
        };
        if (from != F64) {
            size_of(from) == 8 ? add_to_odd(from, F64) : add(from, F64);
        }
        if (to != F32) {
            add_to_odd(F64, F32);
        }
        add(to == F32 ? F64 : F32, to);
    }

    ConvertPolicy policy_;
    RoundingPolicy rounding_;
    std::size_t count_ = 0;
};

DataType number_type(const char* name, DataType type) {
    if (type == QS8 || type == QS16) {
        refuse(name, " has type ", type, "; wanted an integer, a quantised type or a float");
    }
    return with_stored_type(type, []<class T>(T /*zero*/) { return data_type_of<T>; });
}

MapChoice choose_cast(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                      RoundingPolicy rounding, std::uint32_t shift) {
    const DataType from = number_type("input", check_input("input", input).data_type());
    const DataType to = number_type("output", check_typed_output(output).data_type());
    check_policy(policy);
    check_rounding(rounding);
    MapChoice choice = choose_conversion(*input, output, output->data_type());
    if (shift > (is_floating(from) || is_floating(to) ? 0 : 7)) {
        refuse("shift is ", shift, "; wanted 0 to 7 between integers, and 0 with floats");
    }
    if (shift > 0) {
        choice.settings.shift = static_cast<int>(shift);
        choice.entry = find_conversion(shifted_cast_table.active(), from, to, policy);
        if (choice.entry == nullptr) {
            refuse("shift is ", shift, " from ", input->data_type(), " to ", output->data_type(),
                   "; wanted 0, or U8 to U16, 8 bits to S16 or S32 or back, U16 to U8 or U32, or S16 to S32");
        }
        return choice;
    }
    CastRoute route(is_floating(from) ? ConvertPolicy::SATURATE : policy, rounding);
    route.add(from, to);
    choice.entry = route.steps[0];
    std::copy(route.steps.begin() + 1, route.steps.end(), choice.conversions.after.begin());
    return choice;
}

} // namespace

MapChoice CastKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                              RoundingPolicy rounding) {
    return choose_cast(input, output, policy, rounding, 0);
}

MapChoice DepthConvertKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                                      std::uint32_t shift) {
    return choose_cast(input, output, policy, RoundingPolicy::TO_ZERO, shift);
}

} // namespace weft
