"""What goes wrong, and when: drawn from a seed."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from ..simulator.messages import Request
from ..simulator.settings import UNCONFIRMED

FOR_EVER = 10**9


def step_of(request: Request) -> str:
    if request.writes:
        return "write"
    return "poll" if "operation" in request.address.type.rpartition("/")[2].lower() else "read"


@dataclass(frozen=True)
class Strike:
    """Hits `times` requests of one step in a row, after `skip` of them."""

    #: `read`, `write`, `poll` or `any`.
    step: str
    skip: int
    times: int
    #: `fault` (the simulator's, with `detail` as its fields), `false_404`, `kill` or `second_writer`.
    kind: str
    detail: dict[str, Any]

    def hits(self, step: str, sent: Counter[str]) -> bool:
        return self.step in (step, "any") and self.skip <= sent[self.step] < self.skip + self.times


@dataclass(frozen=True)
class Schedule:
    strikes: tuple[Strike, ...]
    #: Fields of the simulator's `Settings`.
    settings: dict[str, Any]
    check_mode: bool
    confirmations: int
    wait_timeout: int
    #: Seconds between the end of the faults and the last run.
    rest: int


def _refusal(random: Random) -> dict[str, Any]:
    status = random.choice((400, 401, 403, 404, 409, 412, 429))
    codes = {
        401: (None, "ExpiredAuthenticationToken"),
        404: ("SubscriptionNotFound", "InvalidResourceType"),
        409: (None, "ScopeLocked", "CannotDeleteResource", "OperationNotAllowed", "MissingSubscriptionRegistration"),
        429: (None, "OperationNotAllowed"),
    }
    detail = {"status": status, "code": random.choice(codes.get(status, (None,)))}
    return {**detail, "retry_after": random.choice((None, 1, 30, 5000))} if status == 429 else detail


def _outage(random: Random) -> dict[str, Any]:
    status = random.choice((408, 500, 502, 503, 504))
    return {"status": status, "after": random.random() < 0.5, "retry_after": random.choice((None, None, 2, 90))}


def _proxy_page(random: Random) -> dict[str, Any]:
    return {"status": random.choice((403, 404, 502)), "text": "<html>No.</html>"}


#: Weight, kind, the steps that it can hit, and its detail.
_EVERY_STEP = ("read", "read", "write", "write", "poll", "any")
_MENU = (
    (6, "fault", _EVERY_STEP, _refusal),
    (4, "fault", _EVERY_STEP, _outage),
    (1, "fault", _EVERY_STEP, _proxy_page),
    (3, "fault", _EVERY_STEP, lambda random: {"lose": True, "after": random.random() < 0.7}),
    (1, "fault", _EVERY_STEP, lambda random: {"delay": random.choice((3, 40, 100))}),
    (1, "fault", _EVERY_STEP, lambda random: {"expire_tokens": True}),
    (2, "fault", ("read",), lambda random: {"stale": True}),
    (5, "fault", ("write",), lambda random: {"operation": random.choice(("fail", "cancel", "lie", "lie", "hang"))}),
    (5, "false_404", ("read", "read", "read", "write", "poll", "any"), lambda random: {}),
    (3, "kill", _EVERY_STEP, lambda random: {"after": random.random() < 0.5}),
    (3, "second_writer", _EVERY_STEP, lambda random: {"seed": random.randrange(2**30)}),
)


def _strike(random: Random, calm: Counter[str]) -> Strike:
    _weight, kind, steps, detail = random.choices(_MENU, [row[0] for row in _MENU])[0]
    step = random.choice(steps)
    times = 1 if kind in ("kill", "second_writer") else random.choice((1, 1, 1, 1, 2, 3, 8, FOR_EVER))
    # Faults add requests, so some strikes aim past the end of a calm run.
    reach = calm[step] + (3 if random.random() < 0.25 else 0)
    return Strike(step, random.randrange(max(1, reach)), times, kind, detail(random))


def draw(seed: int, calm: Counter[str]) -> Schedule:
    """`calm` counts the requests of each step in a run without faults."""
    random = Random(seed)
    settings = {
        "operation_seconds": random.choice((0.2, 0.2, 3, 25)),
        "retry_after": random.choice((None, None, 0, 30)),
        "page_size": random.choice((100, 100, 2)),
        "empty_pages": random.random() < 0.15,
        "throttling": random.random() < 0.3,
        "token_seconds": random.choice((3600, 3600, 10)),
        # Each from its own generator, so that a new choice changes no seed's faults.
        "choices": {name: Random(f"{seed} {name}").choice(options) for name, options in UNCONFIRMED.items()},
        **{lag: random.choice((0, 0, 0, 2, 20)) for lag in ("parent_lag", "list_lag", "read_lag", "lock_lag")},
    }
    return Schedule(
        strikes=tuple(_strike(random, calm) for _count in range(random.choice((1, 1, 2, 2, 3, 5)))),
        settings=settings,
        check_mode=random.random() < 0.1,
        confirmations=random.choice((2, 2, 2, 3, 1)),
        wait_timeout=random.choice((5, 40, 40, 150, 150, 420)),
        rest=random.choice((0, 0, 60)),
    )
