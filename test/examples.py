#!/usr/bin/env python3
"""examples.py NAME COMMAND...: runs an example as a user would, and checks what it prints and writes."""
import os
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

name, command = sys.argv[1], [os.path.abspath(word) if os.path.isfile(word) else word for word in sys.argv[2:]]


def run(*arguments, **environment):
    return subprocess.run([*command, *arguments], capture_output=True, text=True, check=False, env=os.environ | environment)


def write_grey(path, width, height, pixels):
    Path(path).write_bytes(b"P5 %d %d 255\n" % (width, height) + bytes(pixels))


def read_one_row_png(path):
    data = Path(path).read_bytes()
    start = data.index(b"IDAT")
    (length,) = struct.unpack(">I", data[start - 4 : start])
    kind, *row = zlib.decompress(data[start + 4 : start + 4 + length])
    # On a first row each of PNG's filters predicts nothing, the pixel to the left, or half of it.
    for i in range(3, len(row)):
        row[i] = (row[i] + [0, row[i - 3], 0, row[i - 3] // 2, row[i - 3]][kind]) % 256
    return row


def check_edges():
    write_grey("step.pgm", 10, 1, [0] * 5 + [40] * 5)
    assert run("step.pgm", "out.png").returncode == 0
    assert read_one_row_png("out.png")[::3] == [255] * 3 + [0] * 4 + [255] * 3
    assert "missing.png" in run("missing.png", "out.png").stderr


def check_frequency_shift():
    assert run().stdout.split() == ["before:", "1000.0", "Hz", "after:", "1250.0", "Hz"]


def check_motion():
    drawn = run()
    assert drawn.returncode == 0 and drawn.stdout.count("GB/s") == 2 and Path("motion.png").exists(), drawn

    # The speck on the left goes, and the three pixels on the right grow by one.
    write_grey("a.pgm", 9, 1, [100, 70, 100, 100, 100, 100, 70, 70, 70])
    write_grey("b.pgm", 9, 1, [100] * 9)
    assert "4 of 9x1 pixels moved" in run("a.pgm", "b.pgm", "out.png").stdout
    assert read_one_row_png("out.png") == [55, 55, 55] * 5 + [255, 15, 15] * 4

    write_grey("small.pgm", 2, 1, [0, 0])
    Path("broken.png").write_bytes(Path("motion.png").read_bytes()[:500])
    for result, words in [
        (run("missing.png", "b.pgm", "no.png"), "missing.png"),
        (run("a.pgm", "broken.png", "no.png"), "broken.png"),
        (run("a.pgm", "small.pgm", "no.png"), "2x1"),
        (run("a.pgm", "b.pgm", "absent/no.png"), "cannot write"),
        (run("a.pgm", "b.pgm", "b.pgm"), "is an input"),
        (run("a.pgm"), "OUT.png"),
    ]:
        assert result.returncode == 1 and len(result.stderr.splitlines()) == 1 and words in result.stderr, result
    assert not Path("no.png").exists()


def check_network_input():
    Path("photo.ppm").write_bytes(b"P6 2 1 255\n" + bytes([0, 10, 20, 255, 200, 100]))
    assert "(3, 1, 2)" in run("photo.ppm", "out.f32").stdout
    planes = zip([(0, 255), (10, 200), (20, 100)], [0.485, 0.456, 0.406], [0.229, 0.224, 0.225])
    wanted = [(value / 255 - mean) / deviation for values, mean, deviation in planes for value in values]
    assert all(abs(a - b) < 1e-5 for a, b in zip(struct.unpack("6f", Path("out.f32").read_bytes()), wanted))
    for arguments in [("missing.png", "no.f32"), ("photo.ppm", "absent/no.f32"), ("photo.ppm", "photo.ppm"), ()]:
        assert run(*arguments).returncode == 1 and not Path("no.f32").exists(), arguments


def check_own_kernel():
    wanted = [f"{grey} becomes {round(255 * (grey / 255) ** (1 / 2.2))}" for grey in (0, 1, 64, 128, 255)]
    assert run().stdout.splitlines() == wanted


def check_own_pool():
    assert run().stdout == "8 pixels changed, in 4 jobs\n"
    refused = run(WEFT_ISA="mmx")
    assert refused.returncode == 1 and 'WEFT_ISA is "mmx"' in refused.stderr, refused


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    globals()["check_" + name]()
