#!/usr/bin/env python3
"""report.py [--manual] FOLDER COMMAND...: runs the benchmark, and prints its figures and targets as Markdown.

--manual also writes the figures, without the targets, into docs/figures.md and docs/speed.svg.
"""
import json
import os
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import TextIO

from chart import draw_chart
from tables import DOCS, Table, against, verdict

OURS = ("weft", "typed", "scheduled")
SWEEP_MEAN, SWEEP_LEAST = 0.55, 0.2
# Two ratios of four timings: the same margin as for a tie.
SCALING_LIMIT = 1.05
PLACEMENTS = ("padded", "region", "unaligned", "odd width")


def microseconds(time: float | None) -> str:
    return "" if time is None else f"{time:.3g}" if time < 1000 else f"{time:.0f}"


def own_time(times: dict[str, float]) -> float:
    """That of the slower layer."""
    return max(times[name] for name in OURS if name in times)


def peers_of(times: dict[str, float]) -> list[str]:
    """The fastest first."""
    return sorted(times.keys() - {*OURS, "copy"}, key=times.get)


def judge(contest: dict) -> str:
    times, verdicts = contest["times"], []
    for baseline, limit in contest["targets"]:
        other = times.get(next(iter(peers_of(times)), None) if baseline == "best peer" else baseline)
        if other is not None:
            verdicts.append(f"{own_time(times) / other:.2f} of {baseline}, at most {limit:.2f}: {verdict(own_time(times) <= limit * other)}")
    return "; ".join(verdicts)


def beside_peers(contests: list[dict], own: str = "Facade", others: str = "Peers") -> Table:
    rows = []
    for contest in contests:
        times, peers, errors = contest["times"], peers_of(contest["times"]), contest["errors"]
        figures = [microseconds(time) for time in (times.get("weft", times.get("scheduled")), times.get("typed"), times.get("copy"))]
        rows.append([contest["name"], *figures, ", ".join(f"{name} {microseconds(times[name])}" for name in peers),
                     against(own_time(times), times[peers[0]]) if peers else "",
                     ", ".join(f"{name} {errors[name]:.2g}" for name in ("weft", *peers) if name in errors), judge(contest)])
    return Table(["Case", own, "Typed", "Copy", others, "Speed against the first", "Largest error, in ULP"], rows)


def growth(contests: list[dict]) -> Table:
    rows = []
    for contest in contests:
        times, baseline = contest["times"], contest["targets"][0][0]
        rows.append([contest["name"], microseconds(own_time(times)), f"{own_time(times) / times[baseline]:.2f} of {baseline}", judge(contest)])
    return Table(["Case", "weft", "Time"], rows)


def shapes(contests: list[dict]) -> Table:
    times = [(contest["name"], contest["times"]["weft"], contest["targets"][0][1]) for contest in contests]
    return Table(["Case", "weft"], [[name, microseconds(time), f"under {limit}: {verdict(time < limit)}"] for name, time, limit in times])


def layouts(contests: list[dict]) -> Table:
    rows = []
    for contest in contests:
        times, limit = contest["times"], contest["targets"][0][1]
        ratios = [(times[kind] / times["dense"], times[f"copy, {kind}"] / times["copy, dense"]) for kind in PLACEMENTS]
        is_met = all(own <= max(limit, copy * SCALING_LIMIT) for own, copy in ratios)
        rows.append([contest["name"], microseconds(times["dense"]), *(f"{own:.2f} ({copy:.2f})" for own, copy in ratios),
                     f"at most {limit}, or the copy's: {verdict(is_met)}"])
    return Table(["Case", "Dense", *map(str.capitalize, PLACEMENTS)], rows)


def scaling(contests: list[dict]) -> Table:
    rows = []
    for contest in contests:
        weft, copy = (contest["times"][name + " x10"] / contest["times"][name] for name in ("weft", "copy"))
        rows.append([contest["name"], f"{weft:.2f}", f"{copy:.2f}", f"at most the copy's: {verdict(weft <= copy * SCALING_LIMIT)}"])
    return Table(["Case", "weft's growth per element", "Copy's"], rows)


def sweep(contests: list[dict]) -> Table:
    speeds = sorted((contest["times"]["copy"] / contest["times"]["weft"], contest["name"]) for contest in contests)
    mean = statistics.geometric_mean(speed for speed, _ in speeds)
    rows = [[f"Geometric mean of {len(speeds)}", f"{mean:.1%}", f"at least {SWEEP_MEAN:.0%}: {verdict(mean >= SWEEP_MEAN)}"]]
    shown = max(5, sum(speed < SWEEP_LEAST for speed, _ in speeds))
    rows += [[name, f"{speed:.1%}", f"at least {SWEEP_LEAST:.0%}: {verdict(speed >= SWEEP_LEAST)}"] for speed, name in speeds[:shown]]
    return Table(["Mean, then the worst cases (axis 0 first)", "Speed against a copy"], rows)


# Any other group stands beside its peers.
TABLES = {"stages": partial(beside_peers, others="Separate"), "threads": partial(beside_peers, own="Scheduled", others="One thread"),
          "models": partial(beside_peers, own="weft"), "growth": growth, "shapes": shapes, "layouts": layouts, "scaling": scaling, "sweep": sweep}


def peer_settings() -> dict[str, str]:
    """Peers read these as they are loaded. They get one thread, and no AVX-512 if weft is to have none."""
    capped = {"DNNL_MAX_CPU_ISA": "AVX2", "OPENBLAS_CORETYPE": "Haswell"} if os.environ.get("WEFT_ISA") == "avx2" else {}
    return {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"} | capped


def run(command: list[str], log: TextIO) -> tuple[dict, list[dict]]:
    """Returns the header and the contests, showing progress."""
    results = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=peer_settings() | dict(os.environ)) as bench:
        for line in bench.stdout:
            log.write(line)
            results.append(json.loads(line))
            if "name" in results[-1]:
                ending = "\033[K\r" if sys.stderr.isatty() else "\n"
                print(f"[{len(results) - 1}] {results[-1]['group']}/{results[-1]['name']}", end=ending, file=sys.stderr)
    if bench.returncode != 0:
        sys.exit("the benchmark failed")
    if len(results) == 1:
        sys.exit(f"no case's name holds {command[-1]!r}")
    return results[0], results[1:]


def write_chart(contests: list[dict]) -> None:
    bars = []
    for contest in contests:
        times, peer = contest["times"], peers_of(contest["times"])[0]
        bars.append((contest["name"], times["copy"] / own_time(times), peer, times["copy"] / times[peer]))
    (DOCS / "speed.svg").write_text(draw_chart(bars), encoding="utf-8")


def main(arguments: list[str]) -> None:
    writes_manual = arguments[0] == "--manual"
    folder, *command = arguments[writes_manual:]
    # A shared machine has slow spells that outlast a contest, so the whole list runs twice.
    with open(Path(folder, "results.jsonl"), "w", encoding="utf-8") as log:
        header, contests = run(command, log)
        for contest, again in zip(contests, run(command, log)[1], strict=True):
            contest["times"] = {name: min(time, again["times"][name]) for name, time in contest["times"].items()}
    isa = " with ".join(filter(None, (header["isa"], header["extension"])))
    print(f"\n{isa}, {header['compiler']}. Times in microseconds. Peers: {header['peers'] or 'none'}, and a plain loop.")
    if header["skipped"]:
        print(f"Skipped, because not installed: {header['skipped']}.")
    for group in dict.fromkeys(contest["group"] for contest in contests):
        chosen = [contest for contest in contests if contest["group"] == group]
        table = TABLES.get(group, beside_peers)(chosen)
        table.print(group.capitalize())
        if writes_manual:
            table.write("figures.md", group)
            if group == "kernels":
                write_chart(chosen)


if __name__ == "__main__":
    main(sys.argv[1:])
