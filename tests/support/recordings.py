"""Real ARM traffic, from the folder that `ARM_RECORDINGS` names. It is other projects' data, and not kept here."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pytest

from ..simulator.messages import Request, Response, clone

#: Each holds the calls of one test run. `errors` holds unrelated single calls.
SESSIONS = [
    "disk",
    "gallery",
    "gallery-image",
    "gallery-image-version",
    "lock",
    "managed-image",
    "resource-group",
    "resource-group-404",
    "snapshot",
    "vm",
    "vm-attach-detach",
    "vm-force-delete",
    "vmss",
    "vmss-uniform-instances",
]

needs_recordings = pytest.mark.skipif(not os.environ.get("ARM_RECORDINGS"), reason="ARM_RECORDINGS is not set")


@dataclass
class Call:
    method: str
    url: str
    request_body: Any
    status: int
    headers: dict[str, str]
    body: Any

    @property
    def request(self):
        return Request(self.method, self.url, {}, clone(self.request_body))

    @property
    def response(self):
        return Response(self.status, clone(self.body) or None, dict(self.headers))

    @property
    def operation_url(self):
        return self.headers.get("Azure-AsyncOperation") or self.headers.get("Location")


def place(url):
    """What tells two URLs apart, other than letter case and signed parameters."""
    request = Request("GET", url, {})
    return request.path.lower(), "monitor" in request.query


def load(name, substitutes=()):
    """With the test host in place of Azure's, and without the escaped slashes that one client sends.

    `substitutes` is pairs of a regular expression and its replacement, for the file's text.
    """
    text = Path(os.environ["ARM_RECORDINGS"], f"{name}.json").read_text()
    for pattern, replacement in substitutes:
        text = re.sub(pattern, replacement, text)
    calls = json.loads(text.replace("https://management.azure.com", "https://arm.test"))
    return [Call(**{**call, "url": unquote(call["url"])}) for call in calls]
