"""The model-labelled titles, and the variations that people would type of them.

`labelled/` has a file for each language. A line `# KIND fixed` or `# KIND flexible` labels the titles below
it, which ` | ` separates.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from daywise.schedule.language.title_model import KINDS, SILENCING, TitleKind

_FOLDER = Path(__file__).parent
_IN_COMPANY = {
    "cs": "{} s {}", "da": "{} med {}", "de": "{} mit {}", "en": "{} with {}", "es": "{} con {}",
    "fi": "{} {} kanssa", "fr": "{} avec {}", "it": "{} con {}", "ja": "{1}と{0}", "ko": "{1}와 {0}",
    "nb": "{} med {}", "nl": "{} met {}", "pl": "{} z {}", "pt": "{} com {}", "ru": "{} с {}",
    "sv": "{} med {}", "tr": "{1} ile {0}", "zh": "和{1}{0}",
}  # fmt: skip
LANGUAGES = tuple(_IN_COMPANY)
_FIXED_BY_COMPANY = {"breakfast", "lunch", "dinner", "exercise"}
_GATHERINGS = {"meeting", "social", "class", "performance", "appointment"}


class Example(NamedTuple):
    title: str
    language: str
    kind: TitleKind
    fixed: bool


def labelled() -> list[Example]:
    examples = []
    for language in LANGUAGES:
        for section in (_FOLDER / "labelled" / f"{language}.txt").read_text("utf-8").split("# ")[1:]:
            heading, *lines = section.splitlines()
            kind, time = heading.split()
            label = KINDS[KINDS.index(kind)], {"fixed": True, "flexible": False}[time]
            examples += [Example(title, language, *label) for line in lines for title in line.split(" | ")]
    return examples


class Typist:
    """Adds the names, codes and slips that real titles have."""

    def __init__(self, words: Sequence[str], seed: int = 0) -> None:
        self._words = words
        self._random = Random(seed)
        self._names = (_FOLDER / "names.txt").read_text("utf-8").split()

    def opaque(self, count: int) -> list[Example]:
        """Bare names and codes. They say nothing, and most of what is in a calendar is an appointment."""
        parts = self._name, self._name, self._code
        titles = (
            " ".join(part() for part in self._random.choices(parts, k=1 + at % 2)) for at in range(count)
        )
        return [Example(title, "", "other", True) for title in titles]

    def variations(self, examples: Sequence[Example], rounds: int) -> Iterator[Example]:
        gatherings = defaultdict(list)
        for example in examples:
            if example.kind in _GATHERINGS:
                gatherings[example.language].append(example)
        for example in list(examples) * rounds:
            yield self._varied(example)
            if example.kind in SILENCING:  # "Holiday party" is a party.
                gathering = self._random.choice(gatherings[example.language])
                yield gathering._replace(title=self._joined(example.title, gathering.title))

    def _varied(self, example: Example) -> Example:
        title, language, kind, _ = example
        match self._random.choice(("name", "code", "word", "word", "slip")):
            case "name" if kind in _FIXED_BY_COMPANY:
                return example._replace(title=_IN_COMPANY[language].format(title, self._name()), fixed=True)
            case "name" if kind in ("leave", "location"):  # It is someone else's.
                return Example(self._joined(title, self._name()), language, "other", True)
            case "name":
                title = self._joined(title, self._name())
            case "code" if example.fixed:
                title = self._joined(title, self._code())
            case "word" if kind not in SILENCING:
                title = f"{title} {self._random.choice(self._words)}"
            case "slip" if len(title) > 6:
                at = self._random.randrange(1, len(title))
                title = title[:at] + title[at + 1 :]
        return example._replace(title=title)

    def _joined(self, one: str, other: str) -> str:
        return f"{one} {other}" if self._random.random() < 0.7 else f"{other} {one}"

    def _name(self) -> str:
        return self._random.choice(self._names)

    def _code(self) -> str:
        shape = self._random.choice(("AAA", "AAA1", "AA 1", "1A", "A1", "1A/A1", "AAAA-1", "AA/1", "1"))
        return "".join(self._random.choice(ascii_uppercase) if each == "A" else each for each in shape)
