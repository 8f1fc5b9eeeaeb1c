examples = {
  'frequency_shift': executable('frequency_shift', 'frequency_shift.cpp', dependencies: weft_headers_dep, override_options: cpp20),
  'own_kernel': executable('own_kernel', 'own_kernel.cpp', dependencies: weft_dep, override_options: cpp20),
  'own_pool': executable('own_pool', 'own_pool.cpp', dependencies: weft_dep, override_options: cpp20),
}

if cpp.has_header('stb/stb_image.h', required: get_option('examples').enabled())
  as_it_is = cpp20 + ['warning_level=0', 'werror=false', 'b_sanitize=none']
  stb = static_library('stb', 'stb.cpp', override_options: as_it_is)
  # stb 2.27 swaps the bytes of a 16-bit PGM.
  stb_png = static_library('stb-png', 'stb.cpp', cpp_args: '-DSTBI_ONLY_PNG', override_options: as_it_is)
  examples += {
    'blobs': executable('blobs', 'blobs.cpp', dependencies: weft_dep, link_with: stb_png, override_options: cpp20),
    'camera': executable('camera', 'camera.cpp', dependencies: weft_dep, link_with: stb, override_options: cpp20),
    'edges': executable('edges', 'edges.cpp', dependencies: weft_dep, link_with: stb, override_options: cpp20),
    # With the headers alone, so that the demo does not wait for the library.
    'motion': executable('motion', 'motion.cpp', cpp_args: isas.get('avx2', []), dependencies: weft_headers_dep, link_with: stb, override_options: cpp20),
    'network_input': executable('network_input', 'network_input.cpp', dependencies: weft_dep, link_with: stb, override_options: cpp20),
    'tracking': executable('tracking', 'tracking.cpp', dependencies: weft_dep, link_with: stb, override_options: cpp20),
    'spectrogram': executable('spectrogram', 'spectrogram.cpp', dependencies: weft_dep, link_with: stb, override_options: cpp20),
  }
endif

subdir('onnx')
