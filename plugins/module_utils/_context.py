"""Everything that one task works with."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from . import _threads
from ._api_versions import pinned
from ._arm import Arm, Session
from ._clock import Backoff, Deadline
from ._errors import Failure, first_of, invalid
from ._ids import SUBSCRIPTION, ResourceId
from ._names import check_name
from ._report import Report

T = TypeVar("T")
R = TypeVar("R")

Params = dict[str, Any]
Connect = Callable[[Params, Deadline, Report], Session]


class Context:
    def __init__(self, params: Params, check_mode: bool, deadline: Deadline, connect: Connect) -> None:
        self.params = params
        self.check_mode = check_mode
        self.deadline = deadline
        self.clock = deadline.clock
        self.confirmations: int = params["confirmations"]
        self.allow_missing: str = params["allow_missing"]
        self.report = Report()
        self.once = _threads.Once(self.clock)
        self._connect = connect
        self._idle_workers = _threads.MOST_WORKERS
        self._workers_lock = threading.Lock()

    @property
    def _session(self) -> Session:
        return self.once("session", lambda: self._connect(self.params, self.deadline, self.report))

    @property
    def arm(self) -> Arm:
        """Logs in on first use, so a task that needs no Azure needs no credentials."""
        return self.once("arm", lambda: Arm(self._session, self.deadline, self.report, self.check_mode))

    @property
    def subscription(self) -> ResourceId:
        return self.once("subscription", self._find_subscription)

    def _find_subscription(self) -> ResourceId:
        if self._session.subscription_id:
            return ResourceId.for_subscription(self._session.subscription_id)
        listed = self.arm.pages(f"/subscriptions?api-version={pinned(SUBSCRIPTION)}", "list the subscriptions")
        if not listed:
            raise invalid("The identity sees no subscription: give it a role, or set subscription_id.")
        return ResourceId.for_subscription(listed[0]["subscriptionId"])

    def group(self, name: object) -> ResourceId:
        checked = check_name(name, "resource group name")
        return self.subscription.in_group(checked)

    def resource_id(self, group: object, full_type: str, *names: object) -> ResourceId:
        """The ID of a resource, with one name for each level of `full_type`. Every name is checked first."""
        namespace, *kinds = full_type.split("/")
        levels = [(kind, check_name(name, f"name in {kind}")) for kind, name in zip(kinds, names, strict=True)]
        return ResourceId((*self.group(group).pairs, ("providers", namespace), *levels))

    def backoff(self, doing: str) -> Backoff:
        """`doing` completes "Could not ..." if the deadline comes first."""
        return Backoff(self.deadline, doing)

    def each(
        self, action: Callable[[T], R], items: Iterable[T], workers: int = _threads.MOST_WORKERS
    ) -> list[R | Failure]:
        """Run `action` on the items in parallel, and return each one's result or failure, in order.

        Nested calls draw on one allowance of threads, and work in turn when it is used up.
        """
        items = list(items)
        with self._workers_lock:
            extra = max(0, min(min(workers, len(items)) - 1, self._idle_workers))
            self._idle_workers -= extra
        try:
            return _threads.each(self.clock, action, items, extra + 1)
        finally:
            with self._workers_lock:
                self._idle_workers += extra

    def all(self, action: Callable[[T], R], items: Iterable[T], workers: int = _threads.MOST_WORKERS) -> list[R]:
        """Like `each`, but fails once all have ended if any of them failed."""
        results = self.each(action, items, workers)
        failures = [result for result in results if isinstance(result, Failure)]
        if failures:
            raise first_of(failures)
        return [result for result in results if not isinstance(result, Failure)]
