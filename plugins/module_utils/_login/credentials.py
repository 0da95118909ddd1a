"""The only door to azure-identity: a chosen login as a credential."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ansible.module_utils.parsing.convert_bool import boolean

from .._errors import Failure
from .clouds import Cloud
from .sources import Login

if TYPE_CHECKING:
    from azure.core.credentials import TokenCredential

    from .._sdk import Transport

#: The Azure CLI's public application, through which a user without an application of their own signs in.
_CLI_CLIENT_ID = "04b07795-8ddb-461a-bbee-02f9e1bf7b46"


def build_credential(
    login: Login, cloud: Cloud, transport: Transport, seconds: float, secrets: set[str]
) -> TokenCredential:
    """Within a source the order is OIDC token, OIDC file, secret, certificate, user and password."""
    from azure import identity

    values = login.values
    if login.source == "cli":
        return identity.AzureCliCredential(subscription=values["subscription_id"], process_timeout=max(1, int(seconds)))
    # Retries are `Arm.send`'s, which knows the deadline.
    network: dict[str, Any] = {"transport": transport, "retry_total": 0}
    if login.source == "msi":
        return identity.ManagedIdentityCredential(client_id=values.get("client_id"), transport=transport)

    authority = values.get("adfs_authority_url", cloud.authority).rstrip("/")
    tenant = values.get("tenant")
    if authority.lower().endswith("/adfs"):
        authority, tenant = authority[: -len("/adfs")], "adfs"
    network["authority"] = authority
    network["disable_instance_discovery"] = boolean(values.get("disable_instance_discovery", False), strict=False)

    def assertion() -> str:
        """Read for every token, because the platform rotates the file."""
        token = values.get("oidc_token") or _read(values["oidc_token_file_path"]).decode("utf-8-sig").strip()
        secrets.add(token)
        return token

    client_id = values.get("client_id")
    if client_id and tenant:
        if "oidc_token" in values or "oidc_token_file_path" in values:
            return identity.ClientAssertionCredential(tenant, client_id, assertion, **network)
        if "secret" in values:
            return identity.ClientSecretCredential(tenant, client_id, values["secret"], **network)
        if "x509_certificate_path" in values:
            certificate = _read(values["x509_certificate_path"])
            return identity.CertificateCredential(tenant, client_id, certificate_data=certificate, **network)
    if "ad_user" in values and "password" in values:
        return identity.UsernamePasswordCredential(
            client_id or _CLI_CLIENT_ID, values["ad_user"], values["password"], tenant_id=tenant, **network
        )
    raise Failure(
        "authentication",
        f"Could not log in: {login.source} are incomplete; give client_id and tenant with one of secret, oidc_token, "
        "oidc_token_file_path and x509_certificate_path, or give ad_user and password.",
    )


def _read(path: str) -> bytes:
    try:
        return Path(path).expanduser().read_bytes()
    except OSError as error:
        raise Failure(
            "authentication", f"Could not log in: {path} cannot be read ({error.strerror}); check it."
        ) from None
