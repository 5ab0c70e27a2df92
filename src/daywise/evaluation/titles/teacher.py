"""Labels for words that no example holds, from their nearness in meaning to the examples."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from daywise.evaluation.titles.examples import Example
from daywise.evaluation.titles.student import targets

_SHARPNESS, _RIDGE = 2.0, 0.3
_BATCH = 4096


def teach(examples: Sequence[Example], known: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """Soft targets for the vectors `asked`, by kernel ridge regression on the examples' vectors, `known`."""
    wanted = targets(examples)
    centred = wanted - wanted.mean(0)
    inverse = np.linalg.inv(_kernel(known, known) + _RIDGE * np.eye(len(known), dtype=np.float32))
    dual = inverse @ centred
    # Scores become probabilities by how each example would have scored, had it been left out.
    left_out = centred - dual / inverse.diagonal()[:, None]
    fixed = LogisticRegression(max_iter=500).fit(left_out, wanted[:, 0])
    kinds = LogisticRegression(C=3, max_iter=500).fit(left_out, wanted[:, 1:].argmax(1))
    batches = np.split(asked, range(_BATCH, len(asked), _BATCH))
    scores = np.vstack([_kernel(batch, known) @ dual for batch in batches])
    return np.hstack([fixed.predict_proba(scores)[:, 1:], kinds.predict_proba(scores)], dtype=np.float32)


def _kernel(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(_SHARPNESS * (ours @ theirs.T - 1)))
