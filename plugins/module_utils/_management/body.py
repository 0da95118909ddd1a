"""A request body of a type that nothing is known about, and how it compares with what Azure holds."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

from .._compare import Instant, Region, Secret, matches, pair_up
from .._context import Params
from .._dates import parse_date
from .._errors import Failure, attempt, invalid
from .._tags import check_tags

#: `unshown` may be a value that Azure never returns, and `reworded` text that Azure rewrites. `wrong` is neither.
Flaw = Literal["unshown", "reworded", "wrong"]

_SECRET_KEY = re.compile(
    r"(?i)(password|passphrase|secret|token|connectionstring|customdata|(access|account|api|primary|secondary|private|shared)key)$"
)
_SHORTEST_SECRET = 6
#: Enumerations, such as `Static` and `Standard_LRS`, and resource IDs: Azure changes their letter case.
_ANY_CASE = re.compile(r"(?i)[a-z_]+|/subscriptions/.*")


def check_body(given: object) -> Any:
    """The body as JSON, with tags as Azure stores them and its secrets marked."""
    body = mark_secrets(_parse(given))
    if isinstance(body, dict) and isinstance(body.get("tags"), dict):
        body["tags"] = check_tags(body["tags"])
    return body


def _parse(given: object) -> Any:
    try:
        return json.loads(given) if isinstance(given, str) else given
    except ValueError as error:
        raise invalid(f"The body is text, but not JSON ({error}): give a mapping, or valid JSON.") from None


def mark_secrets(value: Any, secret: bool = False, protected: bool = False) -> Any:
    """A secret is known by its key. A `value`, as of a template's parameter or an app setting, is known by its name."""
    if isinstance(value, dict):
        named = secret or _speaks_of_a_secret(value.get("name"))
        return {
            key: mark_secrets(
                item, named if key == "value" else _speaks_of_a_secret(key), protected or key == "protectedSettings"
            )
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [mark_secrets(item, secret, protected) for item in value]
    return Secret(value) if isinstance(value, str) and (secret or protected) else value


def _speaks_of_a_secret(name: object) -> bool:
    return bool(_SECRET_KEY.search(re.sub("[-_]", "", str(name))))


def body_secrets(given: Params) -> Iterator[str]:
    """What Ansible must hide before it logs the options. Text that is not JSON may hold anything."""
    raw = given.get("body")
    body = attempt(lambda: _parse(raw))
    for secret in [str(raw)] if isinstance(body, Failure) else _secrets_in(mark_secrets(body)):
        if len(secret) >= _SHORTEST_SECRET:  # Ansible blanks it wherever it occurs, also inside other words.
            yield from (secret, json.dumps(secret)[1:-1])


def _secrets_in(value: object) -> Iterator[str]:
    if isinstance(value, Secret):
        yield str(value)
    elif isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _secrets_in(item)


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
        # Not so `false`: a flag that Azure does not show may be on, as `allowSharedKeyAccess` is.
        return not path.startswith("tags.") and wanted in (None, "", [])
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
