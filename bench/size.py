#!/usr/bin/env python3
"""size.py [--manual] INCLUDE_FOLDER LIBRARY: what weft costs in compile time and in program size."""
import os
import platform
import subprocess
import sys
import tempfile

from tables import Table, verdict

MOST_SECONDS, MOST_KILOBYTES = 5, 400
ASSIGNS = {
    "absdiff": ("std::uint8_t", "weft::absdiff(in, in)"),
    "permute": ("std::uint8_t", "weft::permute<1, 2, 0>(in)"),
    "normalise": ("float", "(weft::cast<float>(weft::permute<1, 2, 0>(in)) - weft::along<2>(1.F, 2.F, 3.F)) * 0.5F"),
}
KERNELS = {
    "PermuteKernel": "&t, &t, {0}",
    "AbsoluteDifferenceKernel": "&t, &t, &t",
    "SelectKernel": "&t, &t, &t, &t",
    "ComplexPixelWiseMultiplicationKernel": "&t, &t, &t",
}
writes_manual = sys.argv[1] == "--manual"
include, library = sys.argv[1 + writes_manual:]


def build(source: str, output: str, *arguments: str) -> float:
    """Returns the seconds of processor time that it took."""
    start = sum(os.times()[2:4])
    command = [os.environ.get("CXX", "c++"), "-std=c++20", "-O2", f"-I{include}", "-o", output, "-xc++", "-", "-xnone", *arguments]
    subprocess.run(command, input=source, text=True, check=True)
    return sum(os.times()[2:4]) - start


with tempfile.TemporaryDirectory() as folder:
    output = os.path.join(folder, "output")
    rows = []
    for name, (element, expression) in ASSIGNS.items():
        source = f"""#include <weft/weft.hpp>
            weft::Status f(weft::View<{element}, 3> out, weft::View<const std::uint8_t, 3> in) {{ return weft::assign(out, {expression}); }}"""
        flags = ["-march=x86-64-v3"] if platform.machine() == "x86_64" else []
        for dependency, defines in (("weft", ["-DWEFT_LINKED"]), ("weft-headers", [])):
            seconds = min(build(source, output, "-c", *flags, *defines) for _ in range(3))
            rows.append([f"Compiling one assign at -O2 with {dependency}: {name}", f"{seconds:.1f} s",
                         f"under {MOST_SECONDS}: {verdict(seconds < MOST_SECONDS)}"])

    build("int main() {}", output, "-s")
    empty = os.path.getsize(output)
    for kernel, arguments in KERNELS.items():
        build(f"""#include <weft/runtime.hpp>
            int main() {{ weft::Tensor t; weft::Function<weft::{kernel}> f; f.configure({arguments}); f.run(); }}""", output, library, "-pthread", "-s")
        kilobytes = (os.path.getsize(output) - empty) / 1000
        rows.append([f"A stripped program's growth: {kernel}", f"{kilobytes:.0f} KB", f"under {MOST_KILOBYTES}: {verdict(kilobytes < MOST_KILOBYTES)}"])
table = Table(["Case", "Measured"], rows)
table.print("Compile time and size")
if writes_manual:
    table.write("performance.md", "size")
