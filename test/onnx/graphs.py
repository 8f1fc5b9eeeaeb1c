"""Builds ONNX graphs from seeded weights, and computes their values with NumPy as it goes."""
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def described(name, value):
    return helper.make_tensor_value_info(name, numpy_helper.from_array(value).data_type, value.shape)


class Graph:
    def __init__(self, seed=0, data_set=0):
        """The data sets of a model have the same numbers as inputs, in different places."""
        self.data_set = data_set
        self.random = np.random.default_rng(seed)
        self.values, self.nodes, self.inputs, self.constants = {}, [], [], []

    def named(self, value, name=None):
        name = name or f"v{len(self.values)}"
        self.values[name] = np.asarray(value, np.float32 if np.asarray(value).dtype == float else None)
        return name

    def noise(self, *shape, low=-1):
        return self.random.uniform(low, 1, shape)

    def input(self, value):
        self.inputs.append(self.named(np.roll(value, 7 * self.data_set)))
        return self.inputs[-1]

    def constant(self, value):
        self.constants.append(self.named(value))
        return self.constants[-1]

    def node(self, kind, inputs, function, name=None, **attributes):
        output = self.named(function(*(self.values[one] for one in inputs if one)), name)
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def conv(self, x, outputs, side, stride=1, groups=1, weights=None):
        channels = self.values[x].shape[1] // groups
        weights = self.noise(outputs, channels, side, side) * (3 / channels) ** 0.5 / side if weights is None else weights

        def convolve(image, filters, bias):
            padded = np.pad(image.astype(float), [(0, 0)] * 2 + [(side // 2, side // 2)] * 2)
            windows = np.lib.stride_tricks.sliding_window_view(padded, (side, side), (2, 3))[:, :, ::stride, ::stride]
            sums = np.einsum("ngchwyx,gocyx->ngohw", windows.reshape(len(image), groups, channels, *windows.shape[2:]),
                             filters.reshape(groups, -1, channels, side, side))
            return sums.reshape(len(image), outputs, *sums.shape[3:]) + bias[:, None, None]

        return self.node("Conv", [x, self.constant(weights), self.constant(self.noise(outputs))], convolve,
                         group=groups, strides=[stride] * 2, pads=[side // 2] * 4)

    def batch_norm(self, x):
        statistics = [self.constant(self.noise(self.values[x].shape[1], low=low)) for low in (0.5, -1, -1, 0.5)]

        def normalize(image, *given):
            gamma, beta, mean, variance = (one[:, None, None] for one in given)
            return (image - mean) / np.sqrt(variance + 1e-5) * gamma + beta

        return self.node("BatchNormalization", [x, *statistics], normalize)

    def relu(self, x):
        return self.node("Relu", [x], lambda value: np.maximum(value, 0))

    def rows(self, x, width, name=None):
        """From planes to a row for each pixel."""
        pixels = self.node("Transpose", [x], lambda value: value.transpose(0, 2, 3, 1), perm=[0, 2, 3, 1])
        return self.node("Reshape", [pixels, self.constant([0, -1, width])], lambda value, _: value.reshape(len(value), -1, width), name)

    def write(self, folder, outputs, opset=13):
        graph = helper.make_graph(self.nodes, "graph", *([described(name, self.values[name]) for name in names] for names in (self.inputs, outputs)),
                                  [numpy_helper.from_array(self.values[name], name) for name in self.constants])
        data = Path(folder, f"test_data_set_{self.data_set}")
        data.mkdir(parents=True)
        onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)]), str(Path(folder, "model.onnx")))
        for kind, names in [("input", self.inputs), ("output", outputs)]:
            for k, name in enumerate(names):
                (data / f"{kind}_{k}.pb").write_bytes(numpy_helper.from_array(self.values[name]).SerializeToString())
        return str(folder)


def detector(folder, batch=1, data_set=0):
    """A small detector with what real ones have: separable and residual blocks, a pyramid, and narrow heads."""
    g = Graph(batch, data_set)
    x = g.relu(g.batch_norm(g.conv(g.input(g.noise(batch, 3, 72, 120)), 16, 3, 2)))
    x = g.relu(g.conv(g.conv(x, 16, 1), 16, 3, groups=16))
    x = g.node("MaxPool", [x], lambda value: value.reshape(batch, 16, 18, 2, 30, 2).max((3, 5)), kernel_shape=[2, 2], strides=[2, 2])
    fine = g.node("Clip", [g.batch_norm(g.conv(x, 24, 1)), g.constant(0.0), g.constant(1.5)], np.clip)
    fine = g.relu(g.node("Add", [fine, g.batch_norm(g.conv(fine, 24, 3))], np.add))
    coarse = g.node("Sigmoid", [g.conv(g.conv(fine, 24, 3, 2, 24), 24, 1)], lambda value: 1 / (1 + np.exp(-value)))
    larger = g.node("Resize", [coarse, "", g.constant([1.0, 1, 2, 2])], lambda value, _: value.repeat(2, 2).repeat(2, 3))
    both = g.node("Concat", [fine, larger], lambda *parts: np.concatenate(parts, 1), axis=1)
    # This one has two readers, so it cannot take over its activation.
    shared = g.conv(both, 10, 1)
    gated = g.node("Mul", [g.relu(shared), shared], np.multiply)
    heads = [g.rows(g.conv(g.conv(both, width, 1), width, 3, groups=width), width) for width in (1, 4)]
    scores = g.node("Softmax", [g.rows(gated, 2)], lambda value: np.exp(value) / np.exp(value).sum(-1, keepdims=True))
    return g.write(folder, [*heads, scores, coarse])


if __name__ == "__main__":
    import sys

    detector(sys.argv[1])
