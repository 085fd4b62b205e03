"""Writes the benchmark's inputs: texts, and the peer's models and tokens for them."""

import argparse
import json
import shutil
import zipfile
from pathlib import Path

import onnx
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from inputs import authors, datasets, documents, first_words, paragraphs

PEER = "Xenova/all-MiniLM-L6-v2"
CHUNK = 128


def cut_to_three_layers(stock: Path, file: Path) -> None:
    """The stock model up to its third layer is the architecture of our encoder."""
    model = onnx.load(stock)
    output = "/encoder/layer.2/output/LayerNorm/Add_1_output_0"
    model.graph.value_info.append(onnx.helper.make_tensor_value_info(output, 1, ["batch", "tokens", 384]))
    onnx.save(onnx.utils.Extractor(model).extract_model([i.name for i in model.graph.input], [output]), file)


def prepare(data: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(hf_hub_download(PEER, "onnx/model_quantized.onnx"), out / "stock.onnx")
    cut_to_three_layers(out / "stock.onnx", out / "same.onnx")
    settings = Tokenizer.from_file(hf_hub_download(PEER, "tokenizer.json"))
    settings.padding = settings.truncation = None
    tokenizer = settings.compile()

    def chunks(text: str) -> list[list[int]]:
        """As our encoder cuts a long paragraph, which spares the peer long attention too."""
        ids = tokenizer.encode(text).ids
        size = -(-len(ids) // -(-len(ids) // CHUNK))
        return [ids[start : start + size] for start in range(0, len(ids), size)]

    single, long = (paragraphs(data / "prose/check" / name) for name in ("single", "long"))
    sets = {
        "short": first_words([p for p in single if len(p.split()) <= 40], 3000),
        "long": first_words([p for p in single if len(p.split()) >= 150], 3000),
        "paste": first_words(long, 5000),
        "edit": long[len(first_words(long, 5000)) :][:20],
    }
    for name, texts in sets.items():
        (out / f"{name}.txt").write_text("\n".join(texts))
        (out / f"{name}.json").write_text(json.dumps([chunk for text in texts for chunk in chunks(text)]))
    for write in (documents, authors, datasets):
        write(data, out)
    with zipfile.ZipFile(out / "part.zip", "w") as archive:
        for file in sorted((data / "pan21/validation").glob("problem-*.txt"))[:400]:
            archive.write(file, file.name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    prepare(**vars(parser.parse_args()))
