"""A task's login: one cloud, one transport and a token that is kept fresh."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import Any

from .._clock import Deadline
from .._errors import Failure, invalid
from .._http import RequestLog, open_transport
from .._report import Report
from .._sdk import Channel, NoReply, no_reply
from .clouds import Cloud, endpoint_of, resolve_cloud
from .credentials import build_credential
from .sources import Login, choose_login

_RENEW_AHEAD_SECONDS = 60


class AzureSession:
    """Sends nothing until the first token is asked for."""

    def __init__(self, login: Login, log_path: str | None, deadline: Deadline, report: Report) -> None:
        values = login.values
        report.secrets.update(values[name] for name in ("secret", "password", "oidc_token") if name in values)
        validation = values.get("cert_validation_mode", "validate").lower()
        if validation not in ("validate", "ignore"):
            raise invalid(f"cert_validation_mode is {validation!r}: use validate or ignore.")
        self._login, self._deadline, self._report = login, deadline, report
        self._setting = values.get("cloud_environment", "AzureCloud")
        self._cloud: Cloud | None = None
        self._token, self._renew_at = "", 0.0
        self._lock = deadline.clock.lock()
        self.endpoint = endpoint_of(self._setting)
        self.subscription_id = values.get("subscription_id")
        self._transport = open_transport(deadline, validation == "validate", RequestLog(log_path) if log_path else None)
        self.channel = Channel(self._transport)

    def token(self, rejected: str | None = None) -> str:
        with self._lock:
            if self._token in ("", rejected) or self._deadline.clock.now() >= self._renew_at:
                self._renew()
            return self._token

    def _renew(self) -> None:
        clock, secrets = self._deadline.clock, self._report.secrets
        try:
            cloud = self._cloud = self._cloud or resolve_cloud(self._setting, self.channel)
            # A new credential each time: an old one would hand back the rejected token from its cache.
            credential = build_credential(self._login, cloud, self._transport, self._deadline.remaining(), secrets)
            issued = credential.get_token(f"{cloud.audience}/.default")
        except (Failure, NoReply, ImportError):
            raise
        except Exception as error:
            raise no_reply(error) or self._refusal(error) from error
        secrets.add(issued.token)
        lifetime = issued.expires_on - clock.utc().timestamp()
        self._token, self._renew_at = issued.token, clock.now() + max(lifetime / 2, lifetime - _RENEW_AHEAD_SECONDS)

    def _refusal(self, error: Exception) -> Failure:
        said = " ".join(str(getattr(error, "message", error)).split())
        code = re.search(r"AADSTS\d+", said)
        source = {"cli": "the Azure CLI", "msi": "the managed identity"}.get(self._login.source, self._login.source)
        return Failure(
            "authentication",
            f"Could not log in with {source} ({said.rstrip('.')}); check the credentials, the tenant and the cloud.",
            code=code[0] if code else None,
            message=said,
        )


def connect(params: Mapping[str, Any], deadline: Deadline, report: Report) -> AzureSession:
    if params["api_profile"] not in (None, "latest"):
        raise invalid("The modules pin their own api-versions: leave api_profile out, or set it to latest.")
    return AzureSession(choose_login(params, os.environ, deadline), params["log_path"], deadline, report)
