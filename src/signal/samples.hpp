#pragma once

#include "../elementwise/map_step.hpp"
#include "signal_tables.hpp"

// What the kernels of signals share.
namespace weft::detail {

inline SampleCopies library_sample_copies() { return {&library_copy_engine(), &library_copy_engine()}; }

inline bool is_complex(const ITensorInfo& info) { return info.num_channels() == 2; }

/// Requires F32 of one or two channels, or S16 of two.
Parameter sample_input(const char* name, int slot, const ITensorInfo* info);
/// Of F32, with the input's layout tag.
Parameter sample_output(const ITensorInfo* output, const TensorShape& shape, bool is_complex, const ITensorInfo& input);

/// Makes floats of an input, which are complex if it is or if `needs_complex`. None if it holds those already.
std::optional<MapStep> widening_step(const ITensorInfo& input, bool needs_complex);
/// The product of two tensors' elements. The first is complex if the second is.
MapStep product_step(const ITensorInfo& first, const ITensorInfo& second);

/// Has `configure` call make() before it measures a job, so that validation makes no tables.
void make_tables_with(Job& job, std::function<Status()> make);

} // namespace weft::detail
