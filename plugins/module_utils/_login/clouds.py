"""Azure's clouds: where ARM is, who signs its tokens, and for which audience."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import urlsplit

from .._compare import dig
from .._errors import Failure, invalid
from .._sdk import Channel


@dataclass(frozen=True)
class Cloud:
    endpoint: str
    authority: str
    audience: str


CLOUDS = {
    "AzureCloud": Cloud(
        "https://management.azure.com", "https://login.microsoftonline.com", "https://management.core.windows.net/"
    ),
    "AzureUSGovernment": Cloud(
        "https://management.usgovcloudapi.net",
        "https://login.microsoftonline.us",
        "https://management.core.usgovcloudapi.net/",
    ),
    "AzureChinaCloud": Cloud(
        "https://management.chinacloudapi.cn",
        "https://login.chinacloudapi.cn",
        "https://management.core.chinacloudapi.cn/",
    ),
}


def known_cloud(setting: str) -> Cloud | None:
    key = setting.lower().rstrip("/")
    return next((cloud for name, cloud in CLOUDS.items() if key in (name.lower(), cloud.endpoint)), None)


def endpoint_of(setting: str) -> str:
    """ARM's URL for a cloud setting, without a request."""
    known = known_cloud(setting)
    if known:
        return known.endpoint
    parts = urlsplit(setting)
    if parts.scheme != "https" or not parts.hostname or parts.username or parts.path.strip("/") or parts.query:
        raise invalid(f"cloud_environment names no cloud: use {', '.join(CLOUDS)} or an https URL with no path.")
    return f"https://{parts.netloc}"


def resolve_cloud(setting: str, channel: Channel) -> Cloud:
    """A cloud that is not in the table describes itself at `/metadata/endpoints`."""
    known = known_cloud(setting)
    if known:
        return known
    endpoint = endpoint_of(setting)
    doing = f"read the cloud's metadata at {endpoint}/metadata/endpoints"
    described = channel.exchange("GET", f"{endpoint}/metadata/endpoints?api-version=2022-09-01", {}).checked(doing).body
    if isinstance(described, list):
        own = [c for c in described if str(dig(c, "resourceManager")).lower().rstrip("/") == endpoint.lower()]
        described = own[0] if own else None
    authority, audiences = dig(described, "authentication.loginEndpoint"), dig(described, "authentication.audiences")
    if not str(authority).startswith("https://") or not isinstance(audiences, list) or not audiences:
        raise Failure("service", f"Could not {doing}: it names no https login host and audience; check the URL.")
    return Cloud(endpoint, authority.rstrip("/"), audiences[0])
