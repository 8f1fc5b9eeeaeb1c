#!/usr/bin/env python3
"""tidy.py SOURCE...: runs clang-tidy, from the project's root.

It takes version 22, which does not search the standard headers. Parsing them is still slow, so each folder's sources are joined into one. Tests and tables aside,
two of them therefore cannot use one name for different things.
"""
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FLAGS = """-std=c++20 -Wall -Wextra -Wpedantic -Wshadow -ferror-limit=0 -Iinclude -Ibuild-lint -isystem/usr/include/opencv4
    -isystem/usr/include/eigen3 -fopenmp -DWEFT_LINKED -DWEFT_WITH_AVX2 -DWEFT_WITH_OPENMP -DWITH_OPENCV -DWITH_LIBYUV -DWITH_VOLK -DWITH_EIGEN
    -DWITH_OPENBLAS -DWITH_ONEDNN -DWITH_FFTW -DWITH_OPENCV_DNN -DWITH_OPENCV_FEATURES -DWEFT_WITH_EXTENSION -DONNX_NAMESPACE=onnx -DONNX_ML=1
    -DCOMPILER=__VERSION__ -DPEERS=__FILE__ -DSKIPPED=__FILE__""".split()
# The tables instantiate the SIMD layer, so they are checked for every instruction set.
TABLE_TARGETS = ["-march=x86-64-v3", "-msse2", "--target=aarch64-linux-gnu"]
# This one sees the engines as `weft-headers` gives them.
HEADERS_ALONE = {"examples/frequency_shift.cpp": ["-UWEFT_LINKED"]}
# ACL's helper code changes what `half` is, so only the program that uses it sees it.
OWN_FLAGS = {"test/acl_client": ["-isystembuild-acl/helpers"]}


def isolated(source: Path) -> list[str]:
    """Returns a source's lines. Tests and tables define nothing for others, so they get a namespace of their own."""
    text = source.read_text(encoding="utf-8")
    if "TEST_CASE" in text:
        text = re.sub(r"(.*\n#include [^\n]*\n)\n", rf"\1namespace of_{source.stem} {{\n", "\n" + text, count=1, flags=re.S)[1:] + "}"
    elif source.parent.name == "tables":
        text = text.replace("namespace weft::detail", f"namespace weft::detail::of_{source.parts[1]}_{source.stem}")
    return text.splitlines()


def join(sources: list[Path]) -> tuple[list[str], list[str]]:
    """Returns the lines of one source, and the place that each came from."""
    lines, places, included = [], [], set()
    for source in sources:
        for number, line in enumerate(isolated(source), 1):
            # Tables of several folders are joined, so their includes start from the root.
            if (name := re.match(r'#include "(.*)"', line)) and (source.parent / name[1]).exists():
                line = f'#include "{os.path.normpath(source.parent / name[1])}"'
            lines.append("" if line in included else line)
            places.append(f"{source}:{number}")
        included.update(line for line in lines if line.startswith("#include"))
    return lines, places


def tidy(sources: list[Path], target: str) -> bool:
    """Prints the findings, and returns whether there were none."""
    lines, places = join(sources)
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", encoding="utf-8") as joined:
        joined.write("\n".join(lines) + "\n")
        joined.flush()
        command = ["clang-tidy-22", "--quiet", "--config-file=.clang-tidy", joined.name, "--", target, f"-iquote{Path.cwd()}", *FLAGS]
        command += OWN_FLAGS.get(str(sources[0].parent), []) + HEADERS_ALONE.get(str(sources[0]), [])
        result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    findings = re.sub(re.escape(joined.name) + r":(\d+)", lambda place: places[int(place[1]) - 1], result.stdout)
    print(re.sub(r".* generated\.\n", "", findings), end="", flush=True)
    return result.returncode == 0


groups = defaultdict(list)
for path in map(Path, sys.argv[1:]):
    stands_alone = re.search(r"^int main\(|_IMPLEMENT", path.read_text(encoding="utf-8"), re.M)
    groups["tables" if path.parent.name == "tables" else str(path if stands_alone else path.parent)].append(path)
jobs = [(sources, target) for name, sources in groups.items() for target in TABLE_TARGETS[: 3 if name == "tables" else 1]]
with ThreadPoolExecutor(os.cpu_count()) as pool:
    sys.exit(0 if all(list(pool.map(lambda job: tidy(*job), sorted(jobs, key=lambda job: -len(job[0]))))) else 1)
