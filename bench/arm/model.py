#!/usr/bin/env python3
"""model.py [--manual] TEXT WEFT_CASES [ACL_CASES]: modelled Arm cycles of two static AArch64 builds of cases.cpp.

qemu lists the instructions that each case really executes, and llvm-mca replays them on a model of each core.
The model has no caches and predicts every branch. Only the cases with TEXT in their names are run.
"""
import hashlib
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Set
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))
from tables import Table, against, verdict

CORES = ["cortex-a55", "neoverse-n1"]
Figures = dict[str, tuple[int, int, int]]


def output_of(*command: str, text_in: str | None = None) -> str:
    return subprocess.run(command, input=text_in, capture_output=True, text=True, check=True).stdout


def disassemble(program: str) -> tuple[dict[int, str], dict[str, int]]:
    """Returns each address's instruction, and each symbol's address."""
    with tempfile.NamedTemporaryFile() as copy:
        # ACL writes its dot products as data, which is decoded only without the symbols that mark it.
        output_of("aarch64-linux-gnu-objcopy", "--wildcard", "--strip-symbol=$d*", program, copy.name)
        listing = output_of("llvm-objdump-19", "-d", "--no-show-raw-insn", copy.name)
    symbols = {name: int(address, 16) for address, name in re.findall(r"^([0-9a-f]+) <(.*)>:$", listing, re.M)}
    # llvm-mca reads no absolute targets, and follows no branch anyway.
    instructions = {int(address, 16): re.sub(r"0x[0-9a-f]+ <.*>", ".", text.split("//")[0])
                    for address, text in re.findall(r"^ +([0-9a-f]+): *\t(.*)$", listing, re.M)}
    return instructions, symbols


def executed_blocks(log: Iterable[bytes], lengths: dict[int, int]) -> Iterator[int]:
    """Yields the address of each block that runs, and counts its instructions in `lengths` as it is translated."""
    start = None
    for line in log:
        if line.startswith(b"Trace "):
            start = None
            yield int(line.split(b"/", 2)[1], 16)
        elif line.startswith(b"0x"):
            address = int(line.split(b":", 1)[0], 16)
            start = start or address
            lengths[start] = (address - start) // 4 + 1
        elif not line.startswith((b"IN:", b"---", b"\n")):  # The program's own complaints.
            sys.stderr.buffer.write(line)


def trace_cases(program: str, text: str, symbols: dict[str, int]) -> list[tuple[str, int, list[int]]]:
    """Returns each case's name, target and the addresses of the instructions that it executes."""
    command = ["qemu-aarch64", "-cpu", "neoverse-n1", "-d", "in_asm,exec,nochain", program, text]
    traces, lengths = [], {}
    # The log comes through a pipe, since it would fill gigabytes.
    with tempfile.TemporaryFile("w+") as names, subprocess.Popen(command, stdout=names, stderr=subprocess.PIPE) as qemu:
        blocks = executed_blocks(qemu.stderr, lengths)
        while symbols["cost_begin"] in blocks:
            traces.append([address for start in iter(blocks.__next__, symbols["cost_end"])
                           for address in range(start, start + 4 * lengths[start], 4)])
        if qemu.wait():
            sys.exit(f"{program} failed after {len(traces)} cases")
        names.seek(0)
        cases = [line.rstrip().split(" ", 1) for line in names]
    return [(name, int(target), trace) for (target, name), trace in zip(cases, traces, strict=True)]


def cycles(instructions: list[str], core: str) -> int:
    summary = output_of("llvm-mca-19", "-mtriple=aarch64", f"-mcpu={core}", "-iterations=1", "--call-latency=1",
                        "--skip-unsupported-instructions=any", "--all-views=0", "--summary-view", text_in="\n".join(instructions))
    return int(re.search(r"Total Cycles: +(\d+)", summary)[1])


def model(program: str, text: str) -> Figures:
    """Returns, by case, the target and the cycles on each core. A target of 0 means no slower than ACL."""
    print(f"Modelling {Path(program).name}", file=sys.stderr)
    results = {}
    instructions, symbols = disassemble(program)
    with ThreadPoolExecutor(len(CORES)) as pool:
        for name, target, addresses in trace_cases(program, text, symbols):
            executed = [instructions[address] for address in addresses]
            results[name] = (target, *pool.map(cycles, [executed] * len(CORES), CORES))
    return results


def cached_model(program: str, text: str, names: Set[str]) -> Figures:
    """The same, kept beside the program until it or this script changes. A name that the program lacks gets None."""
    cache = Path(program + ".json")
    key = hashlib.sha256(Path(program).read_bytes() + Path(__file__).read_bytes()).hexdigest()
    results = json.loads(cache.read_text()).get(key, {}) if cache.exists() else {}
    if missing := names - results.keys():
        results |= dict.fromkeys(missing) | model(program, text)
        cache.write_text(json.dumps({key: results}))
    return results


def table_of(weft: Figures, acl: Figures) -> Table:
    rows = []
    for name, (target, a55, n1) in weft.items():
        row, targets = [name, n1, "", "", a55, "", ""], [f"at most {target} on N1: {verdict(n1 <= target)}"] * bool(target)
        if acl.get(name):
            _, acl_a55, acl_n1 = acl[name]
            row = [name, n1, acl_n1, against(n1, acl_n1), a55, acl_a55, against(a55, acl_a55)]
            targets.append(f"no slower than ACL: {verdict(a55 <= acl_a55 and (target > 0 or n1 <= acl_n1))}")
        rows.append([*row, "; ".join(targets)])
    return Table(["Case (axis 0 first)", "N1: weft", "ACL", "Speed", "A55: weft", "ACL", "Speed"], rows)


def main(text: str, weft_program: str, acl_program: str | None = None, writes_manual: bool = False) -> None:
    weft = model(weft_program, text)
    if not weft:
        sys.exit(f"No case has '{text}' in its name.")
    acl = cached_model(acl_program, text, weft.keys()) if acl_program else {}
    for title, has_target in (("headline", True), ("others", False)):
        if chosen := {name: figures for name, figures in weft.items() if bool(figures[0]) == has_target}:
            table = table_of(chosen, acl)
            table.print(f"Modelled cycles: {title}")
            if writes_manual:
                table.write("arm-figures.md", title)
    if not acl_program:
        print("\nSkipped, because it could not be fetched: Arm Compute Library.")


if __name__ == "__main__":
    main(*(argument for argument in sys.argv[1:] if argument != "--manual"), writes_manual="--manual" in sys.argv)
