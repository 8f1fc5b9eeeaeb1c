#!/usr/bin/env python3
"""report.py FOLDER COMMAND...: runs the benchmark, prints ratios and targets as Markdown, and draws FOLDER/speed.svg."""
import json
import os
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import TextIO

from chart import draw_chart
from tables import print_table, verdict

PEERS = ["OpenCV", "libyuv", "VOLK", "Eigen", "OpenBLAS", "oneDNN", "std", "loop"]
TIE = 1.05
SWEEP_MEAN, SWEEP_LEAST = 0.5, 0.15
# Two ratios of four timings: the same margin as for a tie.
SCALING_LIMIT = 1.05


def microseconds(time: float | None) -> str:
    return "" if time is None else f"{time:.3g}" if time < 1000 else f"{time:.0f}"


def best_peer(times: dict[str, float]) -> str | None:
    return min((peer for peer in PEERS if peer in times), key=times.get, default=None)


def judge(time: float, times: dict[str, float], baseline: str, limit: float) -> str:
    other = times.get(best_peer(times) if baseline == "best peer" else baseline)
    if other is None:
        return f"{baseline} skipped"
    return f"{time / other:.2f} of {baseline}, at most {limit:.2f}: {verdict(time / other <= limit)}"


def speed_against(time: float, other: float) -> str:
    gain = other / time
    result = "win" if gain > TIE else "tie" if time / other <= TIE else "**loss**"
    return f"{gain:.2f}x {result}"


def report_kernels(contests: list[dict]) -> None:
    rows = []
    for contest in contests:
        times, peer = contest["times"], best_peer(contest["times"])
        slower = max(times[layer] for layer in ("weft", "typed") if layer in times)
        figures = [microseconds(times.get(name)) for name in ("weft", "typed", "copy")]
        target = judge(slower, times, *contest["targets"][0])
        rows.append([contest["name"], *figures, f"{peer} {microseconds(times[peer])}", speed_against(slower, times[peer]), target])
    print_table("Kernels", ["Case", "Facade", "Typed", "Copy", "Best peer", "Speed against it", "Time against target"], rows)


def report_operations(contests: list[dict]) -> None:
    rows = []
    for contest in contests:
        times, peer = contest["times"], best_peer(contest["times"])
        against = [f"{peer} {microseconds(times[peer])}", speed_against(times["weft"], times[peer])] if peer else ["", ""]
        rows.append([contest["name"], microseconds(times["weft"]), microseconds(times["copy"]), *against])
    print_table("Operations at 640x480", ["Case", "weft", "Copy", "Best peer", "Speed against it"], rows)


def report_movement(contests: list[dict]) -> None:
    rows = []
    for contest in contests:
        times, limits = contest["times"], dict(contest["targets"])
        row = [contest["name"], microseconds(times["weft"])]
        for baseline in ("copy", "OpenCV"):
            ratio = times["weft"] / times[baseline] if baseline in times else None
            target = f"{limits[baseline]:g}: {verdict(ratio <= limits[baseline])}" if baseline in limits else ""
            row += ["" if ratio is None else f"{ratio:.2f}", target]
        rows.append(row)
    print_table("Data movement", ["Case", "weft", "Times copy", "At most", "Times OpenCV", "At most"], rows)


def report_images(title: str, contests: list[dict]) -> None:
    rows = []
    for contest in contests:
        times, peer = contest["times"], best_peer(contest["times"])
        slower = max(times[layer] for layer in ("weft", "typed") if layer in times)
        peers = ", ".join(f"{name} {microseconds(times[name])}" for name in PEERS if name in times)
        against = [peers, judge(slower, times, *contest["targets"][0])] if peer or contest["targets"][0][0] in times else ["", ""]
        rows.append([contest["name"], *(microseconds(times.get(name)) for name in ("weft", "typed", "copy")), *against])
    print_table(title, ["Case", "Facade", "Typed", "Copy", "Peers", "Time against target"], rows)


def report_transforms(contests: list[dict]) -> None:
    rows = []
    for contest in contests:
        times = contest["times"]
        figures = [microseconds(times.get(name)) for name in ("weft", "typed", "FFTW estimate", "FFTW measured")]
        rows.append([contest["name"], *figures, *(judge(max(times["weft"], times["typed"]), times, *target) for target in contest["targets"])])
    print_table("Fourier transforms", ["Case", "Facade", "Typed", "FFTW estimate", "FFTW measured", "Time against one target", "And the other"], rows)


def report_shapes(contests: list[dict]) -> None:
    times = [(contest["name"], contest["times"]["weft"], contest["targets"][0][1]) for contest in contests]
    rows = [[name, microseconds(time), f"under {limit}: {verdict(time < limit)}"] for name, time, limit in times]
    print_table("Shapes that change from call to call", ["Case", "weft", "Target"], rows)


def report_chains(contests: list[dict]) -> None:
    rows = [[contest["name"], *(microseconds(contest["times"].get(name)) for name in ("typed", "copy", "OpenCV")),
             judge(contest["times"]["typed"], contest["times"], *contest["targets"][0])] for contest in contests]
    print_table("Chains at 1080p", ["Case", "Typed", "Copy", "OpenCV", "Time against target"], rows)


def report_stages(title: str, own: str, contests: list[dict]) -> None:
    rows = [[contest["name"], *(microseconds(contest["times"][name]) for name in ("typed", contest["targets"][0][0])),
             judge(contest["times"]["typed"], contest["times"], *contest["targets"][0])] for contest in contests]
    print_table(title, ["Case", own, "Baseline", "Time against target"], rows)


def report_layouts(contests: list[dict]) -> None:
    kinds = ["padded", "region", "unaligned", "odd width"]
    rows = []
    for contest in contests:
        ratios = [contest["times"][kind] / contest["times"]["dense"] for kind in kinds]
        limit = contest["targets"][0][1]
        rows.append([contest["name"], microseconds(contest["times"]["dense"]), *(f"{ratio:.2f}" for ratio in ratios),
                     f"at most {limit}: {verdict(max(ratios) <= limit)}"])
    print_table("Layouts", ["Case", "Dense", *(kind.capitalize() for kind in kinds), "Target"], rows)


def report_scaling(contests: list[dict]) -> None:
    rows = []
    for contest in contests:
        weft, copy = (contest["times"][name + " x10"] / contest["times"][name] for name in ("weft", "copy"))
        rows.append([contest["name"], f"{weft:.2f}", f"{copy:.2f}", verdict(weft <= copy * SCALING_LIMIT)])
    print_table("Ten times the size", ["Case", "weft's growth per element", "Copy's", "No more than copy's"], rows)


def report_threads(contests: list[dict]) -> None:
    rows = [[contest["name"], *(microseconds(contest["times"][name]) for name in ("caller", "scheduled")),
             judge(contest["times"]["scheduled"], contest["times"], *contest["targets"][0])] for contest in contests]
    print_table("Threads", ["Case", "Caller", "Scheduled", "Time against target"], rows)


def report_sweep(contests: list[dict]) -> None:
    speeds = sorted((contest["times"]["copy"] / contest["times"]["weft"], contest["name"]) for contest in contests)
    mean = statistics.geometric_mean(speed for speed, _ in speeds)
    rows = [[f"Geometric mean of {len(speeds)}", f"{mean:.1%}", f"at least {SWEEP_MEAN:.0%}: {verdict(mean >= SWEEP_MEAN)}"]]
    shown = max(5, sum(speed < SWEEP_LEAST for speed, _ in speeds))
    rows += [[name, f"{speed:.1%}", f"at least {SWEEP_LEAST:.0%}: {verdict(speed >= SWEEP_LEAST)}"] for speed, name in speeds[:shown]]
    print_table("Random permutations", ["Mean, then the worst cases (axis 0 first)", "Speed against copy", "Target"], rows)


def peer_settings() -> dict[str, str]:
    """Peers read these as they are loaded. They get one thread, and no AVX-512 if weft is to have none."""
    capped = {"DNNL_MAX_CPU_ISA": "AVX2", "OPENBLAS_CORETYPE": "Haswell"} if os.environ.get("WEFT_ISA") == "avx2" else {}
    return {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"} | capped


def run(command: tuple[str, ...], log: TextIO) -> tuple[dict, list[dict]]:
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


def main(folder: str, *command: str) -> None:
    # A shared machine has slow spells that outlast a contest, so the whole list runs twice.
    with open(Path(folder, "results.jsonl"), "w", encoding="utf-8") as log:
        header, contests = run(command, log)
        for contest, again in zip(contests, run(command, log)[1], strict=True):
            contest["times"] = {name: min(time, again["times"][name]) for name, time in contest["times"].items()}
    isa = " with ".join(filter(None, (header["isa"], header["extension"])))
    print(f"\n{isa}, {header['compiler']}. Times in microseconds. Peers: {header['peers'] or 'none'}, and a plain loop.")
    if header["skipped"]:
        print(f"Skipped, because not installed: {header['skipped']}.")
    reports = {"kernels": report_kernels, "operations": report_operations, "movement": report_movement,
               "images": partial(report_images, "Image kernels at 1080p"), "filters": partial(report_images, "Filters of any size and type"),
               "statistics": partial(report_images, "Statistics at 1080p"), "shapes": report_shapes, "colour": partial(report_images, "Colour"),
               "resize": partial(report_images, "Resizing"), "warp": partial(report_images, "Warps"),
               "products": partial(report_images, "Matrix products, M by N by K"), "layers": partial(report_images, "Network layers"),
               "detection": partial(report_images, "Detection"), "growth": partial(report_stages, "84000 candidates against 8400", "Typed"),
               "models": partial(report_images, "Whole networks"), "transforms": report_transforms,
               "streams": partial(report_images, "FIR filters and oscillators"),
               "by transforms": partial(report_images, "Convolutions and frames by transforms"),
               "features": partial(report_images, "Features, at 1080p unless named"), "spiral": partial(report_stages, "The longest edge", "Typed"),
               "chains": report_chains, "stages": partial(report_stages, "Fused against separate steps", "Fused"),
               "layouts": report_layouts, "scaling": report_scaling, "threads": report_threads,
               "sweep": report_sweep}
    for group, report in reports.items():
        if chosen := [contest for contest in contests if contest["group"] == group]:
            report(chosen)
    bars = []
    for contest in (contest for contest in contests if contest["group"] == "kernels"):
        times, peer = contest["times"], best_peer(contest["times"])
        bars.append((contest["name"], times["copy"] / max(times.get("weft", 0), times["typed"]), peer, times["copy"] / times[peer]))
    if bars:
        Path(folder, "speed.svg").write_text(draw_chart(bars), encoding="utf-8")
        print(f"\nChart: {Path(folder, 'speed.svg')}")


if __name__ == "__main__":
    main(*sys.argv[1:])
