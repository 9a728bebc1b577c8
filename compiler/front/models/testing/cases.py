"""Writes models into a folder, each with an input and the right answer: cases.py FOLDER OPERATOR...

`operators` and `networks` are answered by ONNX Runtime. `specification` has ONNX's own examples for these operators.
"""

import itertools
import json
import re
import sys
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper
from onnx.backend.test.case.node import collect_testcases

folder, known = Path(sys.argv[1]), set(sys.argv[2:])
random = np.random.default_rng(0)
cases = {"operators": [], "networks": [], "specification": []}
onnxruntime.set_default_logger_severity(4)
NEWEST = 23
ML = {"Scaler", "LinearClassifier", "LinearRegressor", "Normalizer", "ArrayFeatureExtractor"}


def normal(*shape, spread=1.0):
    return random.normal(0, spread, shape).astype(np.float32)


def ints(*values):
    return np.array(values, np.int64)


def save(group, name, model, x, answers, samples=None):
    stem = f"{group}-{len(cases[group])}"
    onnx.save(model, folder / f"{stem}.onnx")
    np.save(folder / f"{stem}.npy", np.asarray(x if samples is None else samples, np.float64))
    outputs = [
        {"name": port.name, "shape": list(y.shape), "values": y.astype(float).ravel().tolist()}
        for port, y in zip(model.graph.output, answers)
    ]
    cases[group].append({"name": name, "stem": stem, "rows": len(x), "outputs": outputs})


class Net:
    """A graph that is built node by node. An array among a node's inputs becomes a weight."""

    def __init__(self, opset):
        self.opset, self.nodes, self.weights = opset, [], []

    def __call__(self, operator, *inputs, outputs=1, **attributes):
        names = [each if isinstance(each, str) else self.weight(each) for each in inputs]
        results = [f"{operator}_{len(self.nodes)}_{index}" for index in range(outputs)]
        domain = "ai.onnx.ml" if operator in ML else ""
        self.nodes.append(helper.make_node(operator, names, results, domain=domain, **attributes))
        return results[0] if outputs == 1 else results

    def weight(self, array):
        self.weights.append(numpy_helper.from_array(np.asarray(array), f"w{len(self.weights)}"))
        return self.weights[-1].name

    def dense(self, x, inputs, outputs):
        return self("Gemm", x, normal(outputs, inputs, spread=inputs**-0.5), normal(outputs, spread=0.1), transB=1)

    def norm(self, x, channels, **attributes):
        statistics = [1 + normal(channels, spread=0.1), normal(channels), normal(channels), 1 + normal(channels) ** 2]
        return self("BatchNormalization", x, *statistics, **attributes)

    def model(self, shape, results):
        port = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, shape)
        outputs = [onnx.ValueInfoProto(name=name) for name in ([results] if isinstance(results, str) else results)]
        opsets = [helper.make_opsetid("", self.opset), helper.make_opsetid("ai.onnx.ml", 1)]
        graph = helper.make_graph(self.nodes, "net", [port], outputs, self.weights)
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)


def answers(model, x):
    return onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"x": x})


def operator(name, shape, *inputs, opset=NEWEST, x=None, **attributes):
    net, x = Net(opset), normal(*shape) if x is None else x
    model = net.model(shape, net(name, *(inputs if any(each is X for each in inputs) else (X, *inputs)), **attributes))
    shown = [f"{list(each.shape)}" for each in inputs if not isinstance(each, str)]
    told = {key: value for key, value in attributes.items() if key not in ("coefficients", "intercepts")}
    save("operators", f"{name}-{opset} of {list(shape)} {' '.join(shown)} {told}", model, x, answers(model, x))


def network(name, row, build, batch=None, opset=17, rows=3):
    """A model for a fixed batch is answered row by row."""
    net, samples = Net(opset), normal(200, *row)
    model, x = net.model([batch or "batch", *row], build(net)), samples[:rows]
    alone = [answers(model, np.stack([each] * (batch or 1))) for each in x]
    save("networks", name, model, x, [np.stack([y[0] for y in ys]) for ys in zip(*alone)], samples)


X = "x"
PADDINGS = [{}, {"auto_pad": "SAME_UPPER"}, {"auto_pad": "SAME_LOWER"}, {"auto_pad": "VALID"}]

for a, b in itertools.product([0, 1], repeat=2):
    operator("Gemm", (3, 3), normal(3, 3), normal(3), transA=a, transB=b, alpha=0.5, beta=-2.0)
operator("Gemm", (2, 3), normal(4, 2), X, normal(4, 1), opset=11)
for left, right in [((2, 3), (3,)), ((2, 4, 3), (3, 2)), ((2, 4, 3), (2, 3, 2))]:
    operator("MatMul", left, normal(*right))
operator("MatMul", (2, 3, 2), normal(4, 3), X)
operator("MatMul", (2, 3, 3), X, X)
for padding in [*PADDINGS, {"pads": [2, 0, 1, 1]}]:
    operator("Conv", (2, 2, 5, 6), normal(3, 2, 2, 3), normal(3), strides=[2, 1], **padding)
    for ceil, counted in itertools.product([0, 1], repeat=2):
        options = {"ceil_mode": ceil, "count_include_pad": counted, **padding}
        operator("AveragePool", (1, 2, 6, 5), kernel_shape=[3, 2], strides=[2, 2], **options)
operator("Conv", (1, 4, 6, 5), normal(6, 2, 2, 2), group=2, dilations=[2, 1], pads=[1, 0, 1, 2], opset=11)
operator("Conv", (2, 3, 9), normal(3, 1, 3), normal(3), group=3, dilations=[2], strides=[2], pads=[1, 2])
operator("AveragePool", (2, 2, 8), kernel_shape=[2], dilations=[2], strides=[3], pads=[1, 1], ceil_mode=1)
for shape in [(2, 3), (2, 3, 4), (2, 3, 2, 2)]:
    operator("BatchNormalization", shape, normal(3), normal(3), normal(3), 1 + normal(3) ** 2, epsilon=0.1)
operator("GlobalAveragePool", (2, 3, 4))
operator("GlobalAveragePool", (2, 3, 2, 4))
for name in ["Add", "Sub", "Mul", "Div"]:
    operator(name, (2, 3, 2), 3 + normal(3, 1, spread=0.1))
operator("Sub", (2, 3), normal(4, 1, 1), X)
operator("Sum", (2, 3), X, normal(3), X)
operator("Pow", (2, 3), np.float32(2))
operator("Pow", (2, 3), ints(3))
for name, opset in [("ReduceSum", 13), ("ReduceMean", 18)]:
    operator(name, (2, 3, 4), axes=[-1, 0], keepdims=0, opset=opset - 1)
    operator(name, (2, 3, 4), ints(1), opset=opset)
    operator(name, (2, 3), opset=opset)
    operator(name, (2, 3), noop_with_empty_axes=1, opset=opset)
operator("Reshape", (2, 3, 4), ints(0, -1, 2))
for axis in [0, 2, -1, 3]:
    operator("Flatten", (2, 3, 2), axis=axis)
operator("Transpose", (2, 3, 4), perm=[1, 2, 0])
operator("Squeeze", (2, 1, 3, 1), axes=[-1], opset=11)
operator("Squeeze", (2, 1, 3, 1))
operator("Unsqueeze", (2, 3), axes=[-1, 1], opset=11)
operator("Unsqueeze", (2, 3), ints(3, 0))
operator("Expand", (2, 1), ints(3, 1, 4))
operator("Concat", (2, 3), X, normal(2, 1), X, axis=-1)
operator("Split", (2, 5), axis=1, split=[1, 4], outputs=2, opset=11)
operator("Split", (2, 5), axis=1, num_outputs=2, outputs=2)
operator("Slice", (3, 7), ints(1, -1), ints(2**63 - 1, -(2**63)), ints(0, -1), ints(1, -2))
operator("Slice", (3, 7), starts=[1], ends=[-1], opset=9)
operator("Gather", (2, 4), np.int64(-1), axis=1)
operator("Gather", (3, 2), ints([0, 2], [2, 1]))
for mode in ["constant", "reflect", "edge", "wrap"]:
    operator("Pad", (2, 3, 4), ints(0, 1, 2, 0, 2, 1), mode=mode)
operator("Pad", (2, 5), ints(-1, 2), np.float32(1.5), ints(-1))
operator("Pad", (2, 5), ints(0, -1, 0, 2), mode="edge", opset=11)
operator("Cast", (2, 3), to=onnx.TensorProto.DOUBLE)
operator("Dropout", (2, 3), np.float32(0.5))
operator("Dropout", (2, 3), ratio=0.5, opset=11)
for name in ["Identity", "Neg", "Relu", "LeakyRelu", "Sigmoid", "Tanh", "Gelu", "Erf", "Softplus", "Exp"]:
    operator(name, (3, 4))
operator("LeakyRelu", (3, 4), alpha=0.3)
operator("Gelu", (3, 4), approximate="tanh")
for name, opset in itertools.product(["Softmax", "LogSoftmax"], [11, 13]):
    operator(name, (2, 3, 4), opset=opset)
    operator(name, (2, 3, 4), axis=0, opset=opset)
for name in ["ArgMax", "ArgMin"]:
    operator(name, (3, 4))
    operator(name, (3, 4), axis=-1, keepdims=0, select_last_index=1)
operator("Scaler", (2, 3), offset=[1.0, 2.0, 3.0], scale=[2.0, 0.5, -1.0])
operator("Scaler", (2, 3), offset=[1.0], scale=[2.0])
for norm in ["MAX", "L1", "L2"]:
    operator("Normalizer", (4, 3), norm=norm)
for targets in [1, 2]:
    weights = {"coefficients": normal(3 * targets).tolist(), "intercepts": normal(targets).tolist()}
    operator("LinearRegressor", (4, 3), targets=targets, **weights)
operator("LinearRegressor", (4, 3), coefficients=normal(3).tolist())
for transform, (rows, labels) in itertools.product(
    ["NONE", "LOGISTIC", "SOFTMAX"], [(1, [4, 7]), (2, [0, 1]), (3, [3, 5, 9])]
):
    # With one row for two classes, ONNX Runtime and ONNX's reference agree only on LOGISTIC.
    if rows == 1 and transform != "LOGISTIC":
        continue
    weights = {"coefficients": normal(3 * rows).tolist(), "intercepts": normal(rows).tolist()}
    operator("LinearClassifier", (6, 3), outputs=2, classlabels_ints=labels, post_transform=transform, **weights)
operator("ArrayFeatureExtractor", (2, 4), ints(3, 0))


def lenet(net):
    x = net("Conv", X, normal(2, 1, 3, 3, spread=0.3), normal(2), pads=[1] * 4)
    x = net.norm(x, 2)
    x = net("AveragePool", net("Mul", x, x), kernel_shape=[2, 2], strides=[2, 2])
    return net.dense(net("Reshape", x, ints(1, 18)), 18, 4)


def residual(net):
    x = net.dense(X, 6, 6)
    x = net("Add", x, net.dense(net("Tanh", net.norm(net.dense(x, 6, 4), 4)), 4, 6))
    return net("Softmax", net.dense(x, 6, 3))


def signals(net):
    x = net("Conv", X, normal(4, 1, 3, spread=0.5), group=2, dilations=[2])
    x = net("GlobalAveragePool", net("Pow", x, np.float32(2)))
    rows = net("Unsqueeze", net("Gather", net("Shape", x), np.int64(0)), ints(0))
    return net("Sigmoid", net.dense(net("Reshape", x, net("Concat", rows, ints(-1), axis=0)), 4, 1))


def hidden_sigmoid(net):
    return net.dense(net("Sigmoid", net.dense(X, 5, 4)), 4, 2)


def batch_in_the_middle(net):
    x = net("Reshape", net("Transpose", X, perm=[1, 0, 2]), ints(2, 3))
    return net("Reshape", net.dense(x, 3, 2), ints(1, 4))


def spelled_out(net):
    x = net.dense(X, 5, 4)
    gate = net("Add", net("Erf", net("Div", x, np.float32(2**0.5))), np.float32(1))
    x = net.dense(net("Mul", net("Mul", x, gate), np.float32(0.5)), 4, 4)
    return net("Where", net("Greater", x, np.float32(20)), x, net("Softplus", x))


def gated(slope):
    def build(net):
        x = net.dense(X, 5, 4)
        return net("Mul", x, net("Sigmoid", net("Mul", x, np.float32(slope))))

    return build


def pipeline(net):
    x = net("Scaler", X, offset=normal(5).tolist(), scale=normal(5).tolist())
    weights = {"coefficients": normal(15).tolist(), "intercepts": normal(3).tolist()}
    label, p = net("LinearClassifier", x, outputs=2, classlabels_ints=[3, 5, 9], post_transform="LOGISTIC", **weights)
    return [net("Normalizer", p, norm="L1"), label]


network("convolution, batch norm, square, pooling and dense, for a batch of 1", (1, 6, 6), lenet, batch=1)
network("a residual block and softmax, for a batch of 4", (6,), residual, batch=4)
network("a grouped 1-d convolution, with arithmetic on shapes", (2, 8), signals)
network("GELU and softplus, as PyTorch spells them out", (5,), spelled_out)
network("a gate that is SiLU", (5,), gated(1))
network("a gate that is only near GELU", (5,), gated(1.702))
network("a sigmoid between two layers", (5,), hidden_sigmoid, opset=11)
network("a batch of 1 that is reshaped away", (2, 3), batch_in_the_middle, batch=1)
network("a scaler, a classifier and a normalizer", (5,), pipeline, rows=20)


def is_plain(array):
    return isinstance(array, (np.ndarray, np.generic)) and array.dtype.kind in "fiub" and np.isfinite(array).all()


# The examples' inputs become weights, as some operators take only constants.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    examples = collect_testcases(None)
for example in examples:
    graph, (inputs, outputs) = example.model.graph, example.data_sets[0]
    arrays = [*inputs, *outputs]
    if re.search("training|mask", example.name):
        continue
    if not all(node.op_type in known for node in graph.node) or not all(map(is_plain, arrays)):
        continue
    # Integers that wrap round, empty arrays and those of many axes are not what a network computes with.
    if any(each.ndim > 4 or each.size > 20_000 or each.dtype.kind in "iu" and each.itemsize < 4 for each in arrays):
        continue
    if not inputs or inputs[0].size == 0 or any(each.size == 0 for each in outputs):
        continue
    for port, array in zip(graph.input, inputs):
        graph.initializer.append(numpy_helper.from_array(np.asarray(array), port.name))
    graph.input.append(helper.make_tensor_value_info("unread", onnx.TensorProto.FLOAT, [1]))
    save("specification", example.name, example.model, normal(1), map(np.asarray, outputs))

(folder / "cases.json").write_text(json.dumps(cases))
