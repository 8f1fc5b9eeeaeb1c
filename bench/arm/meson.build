# Static, so that qemu's trace has the addresses of the disassembly.
executable('weft-cases', 'cases.cpp', dependencies: weft_dep, link_args: '-static', override_options: cpp20, build_by_default: false)
