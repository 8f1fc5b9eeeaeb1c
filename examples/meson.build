examples = {
  'frequency_shift': executable('frequency_shift', 'frequency_shift.cpp', dependencies: weft_headers_dep, override_options: cpp20),
  'own_kernel': executable('own_kernel', 'own_kernel.cpp', dependencies: weft_dep, override_options: cpp20),
  'own_pool': executable('own_pool', 'own_pool.cpp', dependencies: weft_dep, override_options: cpp20),
}

if cpp.has_header('stb/stb_image.h', required: get_option('examples').enabled())
  stb = static_library('stb', 'stb.cpp', override_options: cpp20 + ['warning_level=0', 'werror=false', 'b_sanitize=none'])
  examples += {
    'camera': executable('camera', 'camera.cpp', dependencies: weft_dep, link_with: stb, override_options: cpp20),
    'edges': executable('edges', 'edges.cpp', dependencies: weft_dep, link_with: stb, override_options: cpp20),
    # With the headers alone, so that the demo does not wait for the library.
    'motion': executable('motion', 'motion.cpp', cpp_args: isas.get('avx2', []), dependencies: weft_headers_dep, link_with: stb, override_options: cpp20),
    'network_input': executable('network_input', 'network_input.cpp', dependencies: weft_dep, link_with: stb, override_options: cpp20),
  }
endif
