"""A pretrained sentence encoder, from a folder or from the Hugging Face hub. It runs on this machine."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from daywise.errors import Configure, Unavailable


@cache
def load(name: str) -> Callable[[Sequence[str]], np.ndarray]:
    try:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer
    except ImportError as error:
        raise Unavailable('A model for titles needs the extra `titles`: pip install ".[titles]"') from error

    def file(part: str) -> str:
        return str(Path(name, part)) if Path(name).is_dir() else hf_hub_download(name, part)

    try:
        tokenizer, session = (
            Tokenizer.from_file(file("tokenizer.json")).compile(),
            onnxruntime.InferenceSession(file("onnx/model.onnx")),
        )
    except Exception as error:  # Three libraries, none with a base class for its errors.
        raise Unavailable(
            f"Cannot load {name}, which must hold tokenizer.json and onnx/model.onnx.",
            Configure("title_model"),
        ) from error

    def encode(title: str) -> np.ndarray:
        ids = np.array([tokenizer.encode(title[:200], padding=None).ids], np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return np.asarray(
            session.run(None, {each.name: given[each.name] for each in session.get_inputs()})[0][0].mean(0)
        )

    return lambda titles: np.array(list(map(encode, titles)))
