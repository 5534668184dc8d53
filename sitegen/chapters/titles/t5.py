"""Merging the title adapters into flan-t5 and converting it for CTranslate2, in int8, a tensor at a time."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from sitegen.tensors import quantise, read_tensor


def convert(files: Mapping[str, Path], adapters: Path, target: Path) -> None:
    """`files` are the base model's, by their names on the hub."""
    config = json.loads(files["config.json"].read_bytes())
    changes = {name: tensor.astype(np.float32) for name, tensor in load_file(adapters).items()}

    def weight(name: str) -> NDArray[np.float32]:
        base = read_tensor(files["model.safetensors"], f"{name}.weight")
        return base + changes[f"{name}.up"] @ changes[f"{name}.down"] if f"{name}.up" in changes else base

    def linear(part: Any, *names: str) -> None:
        part.weight, part.weight_scale = quantise(np.concatenate([weight(name) for name in names]))

    def attention(part: Any, at: str, kind: str, *groups: str) -> None:
        part.queries_scale = 1.0
        part.layer_norm.gamma = weight(f"{at}.layer_norm")
        for projection, group in zip(part.linear, groups, strict=True):
            linear(projection, *(f"{at}.{kind}.{letter}" for letter in group))

    spec = TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        activation=Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    for side in ("encoder", "decoder"):
        stack = getattr(spec, side)
        stack.scale_embeddings = False
        stack.layer_norm.gamma = weight(f"{side}.final_layer_norm")
        positions = weight(f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias")
        for number, layer in enumerate(stack.layer):
            at = f"{side}.block.{number}.layer"
            attention(layer.self_attention, f"{at}.0", "SelfAttention", "qkv", "o")
            layer.self_attention.relative_attention_bias = positions
            layer.self_attention.relative_attention_max_distance = np.int32(
                config["relative_attention_max_distance"]
            )
            if side == "decoder":
                attention(layer.attention, f"{at}.1", "EncDecAttention", "q", "kv", "o")
            last = f"{at}.{2 if side == 'decoder' else 1}"
            layer.ffn.layer_norm.gamma = weight(f"{last}.layer_norm")
            linear(layer.ffn.linear_0, f"{last}.DenseReluDense.wi_0")
            linear(layer.ffn.linear_0_noact, f"{last}.DenseReluDense.wi_1")
            linear(layer.ffn.linear_1, f"{last}.DenseReluDense.wo")
    linear(spec.encoder.embeddings[0], "shared")
    linear(spec.decoder.embeddings, "shared")
    linear(spec.decoder.projection, "lm_head")

    tokenizer = Tokenizer.from_file(str(files["tokenizer.json"]))
    vocabulary = [tokenizer.id_to_token(at) or f"<unused_{at}>" for at in range(config["vocab_size"])]
    spec.register_source_vocabulary(vocabulary)
    spec.register_target_vocabulary(vocabulary)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    spec.validate()
    spec.optimize()
    spec.save(str(target))
    tokenizer.save(str(target / "tokenizer.json"))
