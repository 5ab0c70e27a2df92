"""What the person told Daywise, read once for the length of a use case."""

from collections import defaultdict
from typing import Any

Statements = defaultdict[str, dict[str, Any]]
