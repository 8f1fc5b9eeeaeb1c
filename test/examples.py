#!/usr/bin/env python3
"""examples.py NAME COMMAND...: runs an example as a user would, and checks what it prints and writes."""
import cmath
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


def read_png(path):
    """Returns the rows of an RGB picture."""
    data = Path(path).read_bytes()
    (width,) = struct.unpack(">I", data[16:20])
    start = data.index(b"IDAT")
    (length,) = struct.unpack(">I", data[start - 4 : start])
    lines = zlib.decompress(data[start + 4 : start + 4 + length])
    rows = [[0] * (3 * width + 3)]
    for first in range(0, len(lines), 3 * width + 1):
        kind, above, row = lines[first], rows[-1], [0, 0, 0, *lines[first + 1 : first + 1 + 3 * width]]
        for i in range(3, len(row) if kind else 0):
            left, up, corner = row[i - 3], above[i], above[i - 3]
            nearest = min(left, up, corner, key=lambda value: abs(left + up - corner - value)) if kind == 4 else 0
            row[i] = (row[i] + [0, left, up, (left + up) // 2, nearest][kind]) % 256
        rows.append(row)
    return [row[3:] for row in rows[1:]]


def write_deep_png(path, rows):
    """Grey, in 16 bits."""
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 16, 0, 0, 0, 0)
    lines = zlib.compress(b"".join(struct.pack(f">x{len(row)}H", *row) for row in rows))
    chunks = [b"IHDR" + header, b"IDAT" + lines, b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def check_blobs():
    assert run().stdout.startswith("144 blobs") and Path("blobs.png").exists()

    # The square on the right is darker than the ground on the left, until the flat field evens them out.
    gains = [4] * 40 + [1] * 40
    squares = [[900 if 10 <= x % 40 < 30 and 10 <= y < 30 else 300 for x in range(80)] for y in range(40)]
    write_deep_png("raw.png", [[100 + light * gain for light, gain in zip(row, gains)] for row in squares])
    write_deep_png("dark.png", [[100] * 80] * 40)
    write_deep_png("flat.png", [[100 + 950 * gain for gain in gains]] * 40)
    assert run("raw.png", "dark.png", "flat.png", "out.png").stdout.startswith("2 blobs")
    row = read_png("out.png")[20]
    assert [x for x in range(80) if row[3 * x : 3 * x + 3] == [255, 0, 0]] == [10, 29, 50, 69]

    write_deep_png("small.png", [[1]])
    for files, words in [("raw.png missing.png flat.png no.png", "missing.png"), ("raw.png small.png flat.png no.png", "size"),
                         ("raw.png dark.png flat.png flat.png", "is an input"), ("raw.png", "OUT.png")]:
        result = run(*files.split())
        assert result.returncode == 1 and words in result.stderr and not Path("no.png").exists(), result


def check_camera():
    red, blue = [200, 30, 40], [20, 60, 220]
    Path("photo.ppm").write_bytes(b"P6 16 3 255\n" + bytes(red * 8 + blue * 8) * 3)
    assert "from (4, 0) to (12, 3)" in run("photo.ppm", "out.png").stdout
    rows = read_png("out.png")
    assert len(rows) == 640 and rows[259] == rows[380] == [114] * 3 * 640
    assert all(abs(a - b) <= 2 for row in rows[260:380] for a, b in zip(row[:3] + row[-3:], red + blue))
    for arguments in [("missing.png", "no.png"), ("photo.ppm", "photo.ppm"), ()]:
        assert run(*arguments).returncode == 1 and not Path("no.png").exists(), arguments


def check_edges():
    write_grey("step.pgm", 10, 1, [0] * 5 + [40] * 5)
    assert run("step.pgm", "out.png").returncode == 0
    assert read_png("out.png")[0][::3] == [255] * 3 + [0] * 4 + [255] * 3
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
    assert read_png("out.png")[0] == [55, 55, 55] * 5 + [255, 15, 15] * 4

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


def check_spectrogram():
    assert "512x511" in run().stdout and Path("spectrogram.png").exists()

    # The first tone is 64 bins above the station. The second would fold onto the column 64 below it.
    tones = [sum(9000 * cmath.exp(2j * cmath.pi * hertz * n / 2.4e6) for hertz in (337500, 562500)) for n in range(9000)]
    Path("band.cs16").write_bytes(b"".join(struct.pack("<2h", round(tone.real), round(tone.imag)) for tone in tones))
    assert "512x3" in run("band.cs16", "out.png").stdout
    greens = read_png("out.png")[2][1::3]
    assert [x for x, green in enumerate(greens) if green > 0] == list(range(317, 324)), greens

    Path("short.cs16").write_bytes(bytes(400))
    for arguments, words in [(("short.cs16", "no.png"), "too few"), (("missing.cs16", "no.png"), "missing.cs16"), (("band.cs16",) * 2, "is an input")]:
        result = run(*arguments)
        assert result.returncode == 1 and words in result.stderr and not Path("no.png").exists(), result


def check_tracking():
    assert "followed" in run().stdout
    rows = read_png("tracking.png")
    yellow = [(x, y) for y, row in enumerate(rows) for x in range(640) if bytes(row[3 * x:3 * x + 3]) == b"\xff\xff\0"]
    # The wall's tracks are level, and start at its tiles' corners. The disc's slope.
    assert all(y % 37 in (0, 1, 35, 36) for x, y in yellow if y < 80) and sum(y < 80 for x, y in yellow) > 100
    assert len({y for x, y in yellow if abs(x - 300) < 50 and abs(y - 230) < 50}) > 50

    Path("flat.pgm").write_bytes(b"P5 2 1 255\n" + bytes(2))
    assert "0 of 0" in run("flat.pgm", "flat.pgm", "out.png").stdout
    for arguments, words in [(("flat.pgm", "tracking.png", "no.png"), "one size"), (("flat.pgm",) * 3, "is an input"), (("missing.png",) * 2 + ("no.png",), "missing.png")]:
        result = run(*arguments)
        assert result.returncode == 1 and words in result.stderr and not Path("no.png").exists(), result


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    globals()["check_" + name]()
