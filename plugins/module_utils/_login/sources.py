"""Which source of credentials a task uses. The first that applies wins whole: sources are never merged."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ansible.module_utils.parsing.convert_bool import boolean

from .._clock import Deadline
from .._errors import Failure, invalid
from .._options import LOGIN_OPTIONS
from . import cli
from .profiles import credentials_path, read_profile

_IDENTITY_VARIABLES = {
    "client_id": ("AZURE_CLIENT_ID",),
    "secret": ("AZURE_SECRET", "AZURE_CLIENT_SECRET"),
    "tenant": ("AZURE_TENANT", "AZURE_TENANT_ID"),
    "ad_user": ("AZURE_AD_USER",),
    "password": ("AZURE_PASSWORD",),
    "x509_certificate_path": ("AZURE_X509_CERTIFICATE_PATH",),
    "thumbprint": ("AZURE_THUMBPRINT",),
    "oidc_token": ("AZURE_FEDERATED_TOKEN",),
    "oidc_token_file_path": ("AZURE_FEDERATED_TOKEN_FILE",),
    "subscription_id": ("AZURE_SUBSCRIPTION_ID",),
}
#: These hold for every source: the option, else the profile, else the variable.
_SETTING_VARIABLES = {
    "cloud_environment": ("AZURE_CLOUD_ENVIRONMENT",),
    "cert_validation_mode": ("AZURE_CERT_VALIDATION_MODE",),
    "adfs_authority_url": ("AZURE_ADFS_AUTHORITY_URL",),
    "disable_instance_discovery": ("AZURE_DISABLE_INSTANCE_DISCOVERY",),
}


@dataclass(frozen=True)
class Login:
    #: `cli`, `msi`, or words for where the credentials came from.
    source: str
    #: By option name, without the empty ones.
    values: Mapping[str, str] = field(repr=False)

    @property
    def label(self) -> str:
        return {"cli": "the Azure CLI", "msi": "the managed identity"}.get(self.source, self.source)

    @property
    def validates_certificates(self) -> bool:
        mode = self.values.get("cert_validation_mode", "validate").lower()
        if mode not in ("validate", "ignore"):
            raise invalid(f"cert_validation_mode is {mode!r}: use validate or ignore.")
        return mode == "validate"

    @property
    def skips_instance_discovery(self) -> bool:
        value = self.values.get("disable_instance_discovery", "false")
        try:
            return bool(boolean(value))
        except TypeError:
            raise invalid(f"disable_instance_discovery is {value!r}: use true or false.") from None


def choose_login(params: Mapping[str, Any], environ: Mapping[str, str], deadline: Deadline) -> Login:
    options = {name: str(params[name]) for name in LOGIN_OPTIONS if params.get(name) not in (None, "")}
    source = options.get("auth_source") or environ.get("ANSIBLE_AZURE_AUTH_SOURCE") or "auto"
    if source not in LOGIN_OPTIONS["auth_source"]["choices"]:
        raise invalid(f"ANSIBLE_AZURE_AUTH_SOURCE is {source!r}: use auto, cli, env, credential_file or msi.")
    chosen = _choose_source(source, options, environ)
    overriding = {name: options[name] for name in (*_SETTING_VARIABLES, "subscription_id") if name in options}
    values = {**_from_variables(_SETTING_VARIABLES, environ), **chosen.values, **overriding}
    if chosen.source == "cli":
        values.update(cli.account_settings(values, deadline))
    if "subscription_id" not in values and chosen.source != "msi":
        raise _no_login(f"{chosen.source} name no subscription; set the subscription_id option")
    return Login(chosen.source, values)


def passed_over(params: Mapping[str, Any], login: Login) -> list[str]:
    """The task's credential options that lost to another source."""
    given = [name for name in _IDENTITY_VARIABLES if params.get(name) and name != "subscription_id"]
    return [name for name in given if login.values.get(name) != params[name]]


def _choose_source(source: str, options: Mapping[str, str], environ: Mapping[str, str]) -> Login:
    variables = _from_variables(_IDENTITY_VARIABLES, environ)
    subscription = {name: value for name, value in variables.items() if name == "subscription_id"}
    if source == "msi":
        client_id = options.get("client_id") or variables.get("client_id")
        return Login("msi", {**subscription, **({"client_id": client_id} if client_id else {})})
    if source == "cli":
        return Login("cli", subscription)
    if source == "credential_file":
        return _named_profile(options.get("profile") or environ.get("AZURE_PROFILE") or "default")
    if source == "auto" and "profile" in options:
        return _named_profile(options["profile"])
    if source == "auto" and _names_someone(options):
        return Login("the task's options", options)
    if environ.get("AZURE_PROFILE"):
        return _named_profile(environ["AZURE_PROFILE"])
    if _names_someone(variables) and (source == "env" or subscription or "subscription_id" in options):
        return Login("the environment variables", variables)
    if source == "env":
        raise _no_login("auth_source is env, but neither AZURE_CLIENT_ID nor AZURE_AD_USER is set; set one")
    default = _profile("default")
    if default and "subscription_id" in default.values:
        return default
    if cli.is_installed():
        return Login("cli", subscription)
    raise _no_login(
        f"no credentials and subscription are in the options, the AZURE_* variables or {credentials_path()}, "
        "and az is not installed; provide one of them, or set auth_source: msi for a managed identity"
    )


def _names_someone(values: Mapping[str, str]) -> bool:
    return "client_id" in values or "ad_user" in values


def _from_variables(table: Mapping[str, tuple[str, ...]], environ: Mapping[str, str]) -> dict[str, str]:
    return {option: environ[name] for option, names in table.items() for name in reversed(names) if environ.get(name)}


def _profile(name: str) -> Login | None:
    settings = read_profile(name)
    if settings is None:
        return None
    return Login(f"the settings of profile {name!r}", {key: value for key, value in settings.items() if value})


def _named_profile(name: str) -> Login:
    """A mistyped profile fails: falling back would act as somebody else."""
    login = _profile(name)
    if login is None:
        raise _no_login(f"{credentials_path()} has no profile {name!r}; check the name")
    return login


def _no_login(why: str) -> Failure:
    return Failure("authentication", f"Could not log in: {why}.")
