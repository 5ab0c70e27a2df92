"""From labelled titles to a trained title model."""

from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

import numpy as np

from daywise.evaluation.titles.encoder import common_words, encode
from daywise.evaluation.titles.examples import LANGUAGES, Example, Typist
from daywise.evaluation.titles.student import Size, Student, fit, targets
from daywise.evaluation.titles.teacher import teach
from daywise.schedule.words import plain

SIZE = Size(time=2_000_000, kinds=100_000)
_ROUNDS = 10
_OPAQUE_FOR_TEACHER, _OPAQUE_FOR_STUDENT = 200, 4000
_WORD_IMPORTANCE = 2


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Four fifths and one fifth. A title that several languages share falls on one side."""
    parts: tuple[list[Example], list[Example]] = [], []
    for example in examples:
        parts[crc32(plain(example.title).encode()) % 5 == 0].append(example)
    return parts


def train(examples: Sequence[Example], cache: Path, *, size: Size = SIZE, taught: bool = True) -> Student:
    words = common_words(LANGUAGES)
    typist = Typist(words)
    shown = [*examples, *typist.opaque(_OPAQUE_FOR_TEACHER)]
    typed = [*shown, *examples, *typist.opaque(_OPAQUE_FOR_STUDENT), *typist.variations(examples, _ROUNDS)]
    texts, wanted = [each.title for each in typed], targets(typed)
    if taught:
        vectors = encode([each.title for each in shown] + words, cache)
        texts += words
        wanted = np.vstack([wanted, teach(shown, vectors[: len(shown)], vectors[len(shown) :])])
    importance = np.where(np.arange(len(texts)) < len(typed), 1, _WORD_IMPORTANCE).astype(np.float32)
    return fit(texts, wanted, importance, size)
