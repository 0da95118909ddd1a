"""A request body of a type that nothing is known about, and how it compares with what Azure holds."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

from .._compare import Instant, Region, Secret, matches, pair_up
from .._dates import parse_date
from .._errors import invalid
from .._report import Report
from .._tags import check_tags

#: `unshown` may be a value that Azure never returns, and `reworded` text that Azure rewrites. `wrong` is neither.
Flaw = Literal["unshown", "reworded", "wrong"]

_SECRET_KEY = re.compile(
    r"(?i)(password|passphrase|secret|token|connectionstring|customdata|(access|account|api|primary|secondary|private|shared)key)$"
)
_SHORTEST_SECRET = 6
#: Enumerations, such as `Static` and `Standard_LRS`, and resource IDs: Azure changes their letter case.
_ANY_CASE = re.compile(r"(?i)[a-z_]+|/subscriptions/.*")


def check_body(given: object, report: Report) -> Any:
    """The body as JSON, with tags as Azure stores them. Its secrets are kept out of all output."""
    body = given
    if isinstance(given, str):
        try:
            body = json.loads(given)
        except ValueError as error:
            raise invalid(f"The body is text, but not JSON ({error}): give a mapping, or valid JSON.") from None
    body = _mark_secrets(body, "", report)
    if isinstance(body, dict) and isinstance(body.get("tags"), dict):
        body["tags"] = check_tags(body["tags"])
    return body


def _mark_secrets(value: Any, key: str, report: Report) -> Any:
    if isinstance(value, dict):
        inside = key == "protectedSettings"
        return {name: _mark_secrets(item, key if inside else str(name), report) for name, item in value.items()}
    if isinstance(value, list):
        return [_mark_secrets(item, key, report) for item in value]
    if isinstance(value, str) and (key == "protectedSettings" or _SECRET_KEY.search(key)):
        if len(value) >= _SHORTEST_SECRET:  # Ansible blanks it wherever it occurs, also inside other words.
            report.secrets.add(value)
        return Secret(value)
    return value


def flaws(wanted: object, actual: object, path: str = "") -> Iterator[tuple[str, Flaw]]:
    """Each dotted path at which `actual` does not show what is wanted. What is not mentioned is not compared."""
    if isinstance(wanted, dict) and (isinstance(actual, dict) or actual is None):
        held = {str(key).lower(): value for key, value in (actual or {}).items()}
        for key, value in wanted.items():
            yield from flaws(value, held.get(str(key).lower()), f"{path}.{key}".removeprefix("."))
    elif not _same(wanted, actual, path):
        if path.startswith("tags."):
            yield path, "wrong"
        elif actual is None:
            yield path, "unshown"
        else:
            yield path, "wrong" if isinstance(wanted, (bool, int, float)) else "reworded"


def _same(wanted: object, actual: object, path: str) -> bool:
    if actual is None:
        return not path.startswith("tags.") and (wanted is False or wanted in (None, "", []))
    if isinstance(wanted, list):
        return isinstance(actual, list) and _same_items(wanted, actual)
    if isinstance(wanted, str) and not isinstance(wanted, Secret) and not path.startswith("tags."):
        if path.rpartition(".")[2] == "location":
            return Region(wanted).matches(actual)
        if _ANY_CASE.fullmatch(wanted):
            return matches(wanted, actual)
        if "T" in wanted and parse_date(wanted):
            return Instant(wanted).matches(actual)
    # A template makes text of numbers and flags, and Azure reads them all the same.
    return wanted == actual or _as_text(wanted) == _as_text(actual)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _same_items(wanted: list[Any], actual: list[Any]) -> bool:
    """Objects in any order. Plain values in theirs, which may matter, as it does for name servers."""
    if len(wanted) != len(actual):
        return False
    if not all(isinstance(item, dict) for item in wanted):
        return all(_same(ours, theirs, "") for ours, theirs in zip(wanted, actual, strict=True))
    return pair_up(wanted, actual, lambda ours, theirs: not any(flaws(ours, theirs)))
