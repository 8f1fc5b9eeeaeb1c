# The cases that run in both libraries. tools/compare-acl also builds these sources against Arm Compute Library.
catalogue = static_library(
  'catalogue',
  files(
    'catalogue.cpp',
    'catalogue/activations.cpp',
    'catalogue/arithmetic.cpp',
    'catalogue/blocks.cpp',
    'catalogue/channels.cpp',
    'catalogue/colour.cpp',
    'catalogue/comparisons.cpp',
    'catalogue/conversions.cpp',
    'catalogue/convolutions.cpp',
    'catalogue/detection.cpp',
    'catalogue/features.cpp',
    'catalogue/filters.cpp',
    'catalogue/generators.cpp',
    'catalogue/image_operations.cpp',
    'catalogue/joining.cpp',
    'catalogue/movement.cpp',
    'catalogue/multiplications.cpp',
    'catalogue/normalizations.cpp',
    'catalogue/padding.cpp',
    'catalogue/pooling.cpp',
    'catalogue/products.cpp',
    'catalogue/reductions.cpp',
    'catalogue/resizing.cpp',
    'catalogue/signals.cpp',
    'catalogue/slicing.cpp',
    'catalogue/unary.cpp',
    'catalogue/warps.cpp',
    'instance.cpp',
    'operand.cpp',
  ),
  dependencies: weft_acl_dep.partial_dependency(includes: true, compile_args: true),
  cpp_pch: '../precompiled/catalogue.hpp',
  override_options: cpp20 + ['optimization=0'],
  build_by_default: false,
)

# Static, so that qemu's trace has the addresses of the disassembly.
catalogue_program = {'dependencies': weft_acl_dep, 'link_with': catalogue, 'link_args': '-static', 'override_options': cpp20, 'build_by_default': false}
executable('differential', 'dump.cpp', kwargs: catalogue_program)
