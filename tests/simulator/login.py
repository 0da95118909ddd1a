"""The login host and the cloud's metadata, which need no token."""

from __future__ import annotations

from .access import CLIENT_ID
from .cloud import TENANT_ID, Cloud
from .messages import Request, Response

SECRET = "simulated-client-secret"


def handle_login(cloud: Cloud, request: Request) -> Response | None:
    """None if the request is for ARM."""
    base, path = cloud.base_url, request.path
    tenant = path.split("/")[1]
    if path == "/metadata/endpoints":
        described = {
            "name": "Simulator",
            "resourceManager": f"{base}/",
            "authentication": {"loginEndpoint": f"{base}/", "audiences": [f"{base}/"]},
            "suffixes": {"sqlServerHostname": "database.test"},
        }
        return Response(200, [described] if request.api_version == "2019-05-01" else described)
    if path.endswith("/.well-known/openid-configuration"):
        endpoints = {f"{name}_endpoint": f"{base}/{tenant}/oauth2/v2.0/{name}" for name in ("token", "authorization")}
        return Response(200, {**endpoints, "issuer": f"{base}/{tenant}/v2.0"})
    if path.endswith("/oauth2/v2.0/token"):
        form = request.body or {}
        if (tenant, form.get("client_id"), form.get("client_secret")) != (TENANT_ID, CLIENT_ID, SECRET):
            description = "AADSTS7000215: Invalid client secret provided."
            return Response(401, {"error": "invalid_client", "error_description": description})
        token = {"access_token": cloud.issue_token(), "expires_in": cloud.settings.token_seconds}
        return Response(200, {**token, "token_type": "Bearer"})
    return None
