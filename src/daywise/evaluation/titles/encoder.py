"""The multilingual sentence encoder whose knowledge the title model inherits, and the words it is asked."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ENGLISH_WORDS, _OTHER_WORDS = 40_000, 15_000
_BATCH = 256


def common_words(languages: Iterable[str]) -> list[str]:
    from wordfreq import top_n_list

    lists = (top_n_list(each, _ENGLISH_WORDS if each == "en" else _OTHER_WORDS) for each in languages)
    return sorted({word for listed in lists for word in listed if word.isalpha()})


def encode(texts: Sequence[str], cache: Path) -> np.ndarray:
    """A unit vector for each text. Only those that the cache lacks are encoded."""
    lowered = [text.lower() for text in texts]  # as the word lists are
    known: dict[str, np.ndarray] = {}
    if cache.exists():
        with np.load(cache) as kept:
            known = dict(zip(kept["texts"].tolist(), kept["vectors"], strict=True))
    if missing := sorted(set(lowered) - known.keys()):
        known.update(zip(missing, _run_encoder(missing), strict=True))
        with cache.open("wb") as file:
            np.savez(file, texts=list(known), vectors=list(known.values()))
    return np.array([known[text] for text in lowered], np.float32)


def _run_encoder(texts: list[str]) -> np.ndarray:
    import torch
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(NAME, dtype=torch.bfloat16)
    tokens = AutoTokenizer.from_pretrained(NAME)(texts)["input_ids"]
    lengths = np.array(list(map(len, tokens)))
    vectors = np.empty((len(texts), model.config.hidden_size), np.float16)
    for length in np.unique(lengths):  # Texts of one length need no padding.
        alike = np.flatnonzero(lengths == length)
        for batch in np.split(alike, range(_BATCH, len(alike), _BATCH)):
            with torch.inference_mode():
                states = model(torch.tensor([tokens[at] for at in batch])).last_hidden_state
                vectors[batch] = torch.nn.functional.normalize(states.float().mean(1)).numpy()
    return vectors
