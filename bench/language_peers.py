"""Writes SmolLM2-135M for the peers, as int8 ONNX and as Q8_0 GGUF, and the texts that they read."""

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any, TypeAlias

import gguf
import numpy as np
import onnx
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from safetensors import deserialize
from tokenizers import Tokenizer

from inputs import first_words, paragraphs

Weights: TypeAlias = dict[str, NDArray[Any]]
SOURCE = json.loads((Path(__file__).parent.parent / "models/manifest.json").read_bytes())["language_model"]
LAYERS, ROTARY_BASE, CONTEXT, FREQUENT = 30, 100_000, 2048, 3072


def published(name: str) -> Path:
    return Path(hf_hub_download(SOURCE["repository"], name, revision=SOURCE["revision"]))


def write_onnx(weights: Weights, file: Path) -> None:
    """With onnxruntime's own fused operators, and the same small output layer as ours."""
    nodes, constants = list[onnx.NodeProto](), list[onnx.TensorProto]()

    def constant(name: str, values: NDArray[Any]) -> str:
        constants.append(numpy_helper.from_array(values, name))
        return name

    def node(kind: str, *inputs: str, outputs: int = 1, **attributes: Any) -> str:  # noqa: ANN401
        names = [f"{len(nodes)}.{index}" for index in range(outputs)]
        nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names[0]

    def norm(x: str, name: str) -> str:
        gains = constant(name, weights[f"model.{name}.weight"])
        return node("SimplifiedLayerNormalization", x, gains, epsilon=1e-5, axis=-1)

    def linear(x: str, *names: str) -> str:
        matrix = np.concatenate([weights[f"model.{name}.weight"] for name in names])
        return node("MatMul", x, constant(names[0], matrix.T))

    angles = np.outer(np.arange(CONTEXT), float(ROTARY_BASE) ** -(np.arange(32) / 32)).astype(np.float32)
    rotary = constant("cosines", np.cos(angles)), constant("sines", np.sin(angles))
    x = node("Gather", constant("embeddings", weights["model.embed_tokens.weight"]), "tokens")
    for layer in (f"layers.{index}." for index in range(LAYERS)):
        qkv = linear(norm(x, f"{layer}input_layernorm"), *(f"{layer}self_attn.{n}_proj" for n in "qkv"))
        inputs = qkv, "", "", "", "", "last", "length", *rotary
        heads = {"num_heads": 9, "kv_num_heads": 3, "do_rotary": 1}
        mixed = node("GroupQueryAttention", *inputs, outputs=3, domain="com.microsoft", **heads)
        x = node("Add", x, linear(mixed, f"{layer}self_attn.o_proj"))
        inner = norm(x, f"{layer}post_attention_layernorm")
        gate, up = (linear(inner, f"{layer}mlp.{name}_proj") for name in ("gate", "up"))
        gated = node("Mul", node("Mul", gate, node("Sigmoid", gate)), up)
        x = node("Add", x, linear(gated, f"{layer}mlp.down_proj"))
    value, types = helper.make_tensor_value_info, onnx.TensorProto
    given = [
        value("tokens", types.INT32, [1, "n"]),
        value("last", types.INT32, [1]),
        value("length", types.INT32, [1]),
    ]
    frequent = constant("frequent", weights["model.embed_tokens.weight"][:FREQUENT].T)
    predicted = node("LogSoftmax", node("MatMul", norm(x, "norm"), frequent))
    outputs = [value(predicted, types.FLOAT, [1, "n", FREQUENT])]
    operators = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph(nodes, "smollm2", given, outputs, constants)
    with tempfile.NamedTemporaryFile(suffix=".onnx") as exact:
        onnx.save(helper.make_model(graph, opset_imports=operators, ir_version=10), exact.name)
        quantize_dynamic(exact.name, file, extra_options={"DefaultTensorType": types.FLOAT})


def write_gguf(weights: Weights, file: Path) -> None:
    writer, vocabulary = (
        gguf.GGUFWriter(file, "llama"),
        json.loads(published("tokenizer.json").read_bytes())["model"],
    )
    for key, number in {
        "block_count": LAYERS,
        "context_length": CONTEXT,
        "embedding_length": 576,
        "feed_forward_length": 1536,
        "attention.head_count": 9,
        "attention.head_count_kv": 3,
    }.items():
        writer.add_uint32(f"llama.{key}", number)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_rope_freq_base(ROTARY_BASE)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary["vocab"], key=vocabulary["vocab"].get))
    writer.add_token_merges(vocabulary["merges"])
    writer.add_bos_token_id(0)
    writer.add_eos_token_id(0)
    names, kind = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, LAYERS), gguf.GGMLQuantizationType.Q8_0
    for name, values in weights.items():
        if "q_proj" in name or "k_proj" in name:  # It rotates neighbouring channels, and not the two halves.
            values = values.reshape(-1, 2, 32, 576).swapaxes(1, 2).reshape(values.shape)
        stored = (
            {"tensor": values}
            if values.ndim == 1
            else {"tensor": gguf.quantize(values, kind), "raw_dtype": kind}
        )
        writer.add_tensor(names.get_name(name, [".weight"]), **stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()


def prepare(data: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    weights = {
        name: (np.frombuffer(bfloats["data"], np.uint16).astype(np.uint32) << 16)
        .view(np.float32)
        .reshape(bfloats["shape"])
        for name, bfloats in deserialize(published("model.safetensors").read_bytes())
    }
    write_onnx(weights, out / "smollm2.onnx")
    write_gguf(weights, out / "smollm2.gguf")

    tokenizer = Tokenizer.from_file(str(published("tokenizer.json"))).compile()
    essay = first_words(paragraphs(data / "prose/check/long"), 1000)
    ids = tokenizer.encode(" ".join(essay)).ids
    sets = {
        f"{size}-tokens": [ids[start : start + size] for start in range(0, 451 - size, size)]
        for size in (100, 450)
    }
    for name, stretches in (sets | {"essay": [ids]}).items():
        (out / f"{name}.txt").write_text(
            "\n".join(essay if name == "essay" else map(tokenizer.decode, stretches))
        )
        (out / f"{name}.json").write_text(json.dumps(stretches))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    prepare(**vars(parser.parse_args()))
