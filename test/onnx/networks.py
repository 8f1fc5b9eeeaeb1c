"""networks.py RUN_ONNX [FACES]: whole networks, broken files and the example, as a user meets them."""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from graphs import Graph, detector

programs = [os.path.abspath(path) for path in sys.argv[1:]]


def run(*arguments, program=0):
    return subprocess.run([programs[program], *arguments], capture_output=True, text=True, check=False)


def passes(*arguments):
    result = run(*arguments)
    assert result.returncode == 0 and not result.stderr, result
    return result.stdout


def is_refused(folder, words):
    result = run(folder)
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1 and words in result.stderr, result


def check_detector():
    report = passes("--profile", "--time", detector("one"))
    assert re.search(r"ok, \d+\.\d\d ms$", report), report
    # Nothing is transposed, and only what has two readers is left outside the layers.
    kernels = [name for name in re.findall(r"us  (\w+)Kernel", report) if name != "ConvolutionLayer"]
    assert kernels == ["Pooling", "Resize", "Concatenate", "Activation", "Multiplication", "Softmax", "Copy"], kernels
    detector("batch", 3)
    assert passes(detector("batch", 3, data_set=1)).count("ok") == 2


def shapes_and_lists(data_set):
    g = Graph(data_set=data_set)
    x = g.input(g.noise(2, 6, 5))
    size = g.node("Gather", [g.node("Shape", [x], np.shape), g.constant(1)], np.take)
    third = g.node("Div", [g.node("Neg", [size], np.negative), g.constant(4)], lambda a, b: int(a / b))
    sizes = g.node("Concat", [g.node("Unsqueeze", [third, g.constant([0])], lambda a, _: [a]), g.constant([10])], np.append, axis=0)
    rows = g.node("Reshape", [x, sizes], np.reshape)
    places = g.node("NonZero", [g.relu(rows)], lambda value: np.array(np.nonzero(value)))
    back = g.node("Slice", [rows, *(g.constant([number]) for number in (-1, -2**63, 1, -3))], lambda value, *_: value[:, ::-3])
    image, regions = g.input(np.arange(16.0).reshape(1, 1, 4, 4)), g.constant([[0.0, 0, 1, 2, 3]])
    bins = g.node("MaxRoiPool", [image, regions], lambda value, _: np.lib.stride_tricks.sliding_window_view(value[:, :, 1:, :3], (2, 2), (2, 3)).max((4, 5)), pooled_shape=[2, 2])
    return g.write("shapes", [places, back, bins])


def check_shapes_and_lists():
    shapes_and_lists(0)
    assert passes(shapes_and_lists(1)).count("ok") == 2


def check_integers_and_nothing():
    g = Graph()
    powers = g.node("Pow", [g.input(np.int32([600, -1000, 46340])), g.constant(2)], lambda a, b: np.int32(a**b))
    quotients = g.node("Div", [g.input(np.int8([-128, -128, 7, -7])), g.input(np.int8([2, 3, -2, -2]))], lambda a, b: np.int8(a / b))
    nothing = g.node("Resize", [g.input(np.zeros((0, 2, 3, 3))), "", g.constant([1.0, 1, 2, 2])], lambda *_: np.zeros((0, 2, 6, 6)))
    passes(g.write("integers", [powers, quotients, nothing]))


def check_64_bits():
    g = Graph()
    doubles = g.input([0.0])
    g.values[doubles] = np.array([1e-60, 0.0, -0.0, -5e-324, 2.0, np.nan, -np.inf])
    passes(g.write("doubles", [g.node("Cast", [doubles], lambda x: x != 0, to=9), g.node("NonZero", [doubles], lambda x: np.array(np.nonzero(x)))]))
    is_refused(one_node("one-off", "Identity", lambda x: x - 1, np.int64([2**53 + 1])), "is 9007199254740993")


def one_node(folder, kind, function=np.negative, value=(1.0, -2.0), **attributes):
    g = Graph()
    return g.write(folder, [g.node(kind, [g.input(value)], function, **attributes)])


def check_refusals():
    passes(one_node("near", "Neg", lambda x: -x * 1.0009))
    is_refused(one_node("far", "Neg", lambda x: -x * 1.0012), "element 0 of the output")
    is_refused(one_node("nan", "Sqrt"), "element 0")
    is_refused(one_node("shape", "Neg", lambda x: -x[None]), "wanted F32 [1, 2]")
    is_refused(one_node("operator", "Frobnicate"), "the operator Frobnicate is not supported")
    is_refused(one_node("attribute", "Neg", twice=1), "Neg: the attribute twice is not supported")
    is_refused(one_node("kind", "LeakyRelu", alpha=2), "alpha is INT; wanted FLOAT")
    is_refused(one_node("index", "Neg", lambda x: 1 - x, value=[8000]), "is -8000; wanted -7999")
    is_refused(one_node("alone", "Add"), "input 1 is missing")
    is_refused(one_node("long", "Neg", value=[2**40]), "64 bits")
    is_refused(one_node("input", "Conv"), "Conv: input 1 is missing")
    is_refused("absent", "absent/model.onnx")
    for name in ["model.onnx", "test_data_set_0/input_0.pb", "test_data_set_0/output_0.pb"]:
        path = Path(one_node("cut-" + Path(name).stem, "Neg"), name)
        path.write_bytes(path.read_bytes()[:-3])
        is_refused(path.parts[0], name)
    mixed = run("near", "far", "near")
    assert mixed.returncode == 1 and mixed.stdout.count("ok") == 2 and run().returncode == run("--tme", "near").returncode == 2


def check_faces():
    """With YuNet's outputs. A cell's score is its mean red, and its box is twice its size."""
    g = Graph()
    x, names = g.input(g.noise(1, 3, 64, 64)), []
    for stride in (8, 16, 32):
        cells = g.node("AveragePool", [x], lambda value: value[:, :, ::stride, ::stride], kernel_shape=[stride] * 2, strides=[stride] * 2)
        for name, weights, bias in [("cls", [[0, 0, 1 / 255]], [0.0]), ("obj", [[0.0, 0, 0]], [1.0]), ("bbox", np.zeros((4, 3)), [0.5, 0.5, np.log(2), np.log(2)])]:
            head = g.conv(cells, len(bias), 1, weights=np.reshape(weights, (-1, 3, 1, 1)))
            g.named(bias, g.constants[-1])
            names.append(g.rows(head, len(bias), f"{name}_{stride}"))
    model = g.write("faces", names) + "/model.onnx"
    # It is halved, and lies 16 rows down in the network's input.
    photo = np.zeros((64, 128, 3), np.uint8)
    photo[16:32, 48:64, 0] = 255
    Path("photo.ppm").write_bytes(b"P6 128 64 255\n" + photo.tobytes())
    found = run(model, "photo.ppm", "out.png", program=1)
    assert re.fullmatch(r"1 face\nscore 0.9\d, from \(40, 8\) to \(72, 40\)\n", found.stdout) and Path("out.png").exists(), found
    for arguments, words in [(("one/model.onnx", "photo.ppm", "no.png"), "wanted YuNet or UltraFace"), ((model, "none.png", "no.png"), "none.png"),
                             (("photo.ppm", "photo.ppm", "no.png"), "photo.ppm"), ((model, "photo.ppm", model), "is an input"), ((), "OUT.png")]:
        result = run(*arguments, program=1)
        assert result.returncode == 1 and words in result.stderr and not Path("no.png").exists(), result


with tempfile.TemporaryDirectory() as temporary:
    os.chdir(temporary)
    for check in [check_detector, check_shapes_and_lists, check_integers_and_nothing, check_64_bits, check_refusals] + [check_faces] * (len(programs) > 1):
        check()
