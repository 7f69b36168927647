"""A transformer small enough to write, convert and train in a test."""

import json

import numpy as np
from safetensors import numpy as safetensors

WIDTH, HEADS, LAYERS, POSITIONS = 32, 4, 2, 64
VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "ana", "lost", "her", "key", "##s", ".", "[", "]", "sep", "a", "##a"]
TOKENIZER = json.dumps(
    {
        "version": "1.0",
        "added_tokens": [
            {"id": number, "content": mark, "special": True}
            | dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
            for number, mark in enumerate(VOCABULARY[:3])
        ],
        "normalizer": {
            "type": "BertNormalizer",
            "strip_accents": None,
            **dict.fromkeys(["clean_text", "handle_chinese_chars", "lowercase"], True),
        },
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: number for number, piece in enumerate(VOCABULARY)},
        },
    }
)


def write_model(folder, family="bert", **settings):
    """Write a random model, and return its weights as a plain BERT would hold them."""
    random, embedded = np.random.default_rng(0), WIDTH // 2 if family == "electra" else WIDTH
    dense = {"embeddings_project": (WIDTH, embedded)} if family == "electra" else {}
    norms = {"embeddings": embedded}
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        for part in ("self.query", "self.key", "self.value", "output.dense"):
            dense[f"{layer}.attention.{part}"] = (WIDTH, WIDTH)
        dense |= {f"{layer}.intermediate.dense": (48, WIDTH), f"{layer}.output.dense": (WIDTH, 48)}
        norms |= {f"{layer}.attention.output": WIDTH, f"{layer}.output": WIDTH}
    weights = {
        f"embeddings.{table}_embeddings.weight": random.normal(size=(rows, embedded))
        for table, rows in [("word", len(VOCABULARY)), ("position", POSITIONS), ("token_type", 2)]
    }
    for name, shape in dense.items():
        weights[f"{name}.weight"] = random.normal(0, 0.15, shape)
        weights[f"{name}.bias"] = random.normal(0, 0.2, shape[0])
    for name, size in norms.items():
        weights[f"{name}.LayerNorm.weight"] = random.normal(1, 0.1, size)
        weights[f"{name}.LayerNorm.bias"] = random.normal(0, 0.2, size)

    stored = {f"{family}.{name}": value.astype(np.float32) for name, value in weights.items()}
    if family == "roberta":
        positions = "roberta.embeddings.position_embeddings.weight"
        stored[positions] = np.pad(stored[positions], [(2, 0), (0, 0)])
    if family == "bert":
        stored = {name.replace("Norm.weight", "Norm.gamma"): value for name, value in stored.items()}
    config = {"model_type": family, "num_hidden_layers": LAYERS, "num_attention_heads": HEADS}
    folder.mkdir(exist_ok=True)
    safetensors.save_file(stored, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config | settings))
    (folder / "tokenizer.json").write_text(TOKENIZER)
    return weights
