"""The options that every module takes, and the checks that need a task's values before Ansible converts them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ._errors import invalid

Spec = Mapping[str, Mapping[str, Any]]

LOGIN_OPTIONS: Spec = {
    "auth_source": {"type": "str", "choices": ["auto", "cli", "env", "credential_file", "msi"]},
    "profile": {"type": "str"},
    "subscription_id": {"type": "str"},
    "client_id": {"type": "str"},
    "secret": {"type": "str", "no_log": True},
    "tenant": {"type": "str"},
    "ad_user": {"type": "str"},
    "password": {"type": "str", "no_log": True},
    "x509_certificate_path": {"type": "path"},
    "thumbprint": {"type": "str"},
    "oidc_token": {"type": "str", "no_log": True},
    "oidc_token_file_path": {"type": "path", "no_log": False},
    "cloud_environment": {"type": "str"},
    "cert_validation_mode": {"type": "str", "choices": ["validate", "ignore"]},
    "adfs_authority_url": {"type": "str"},
    "disable_instance_discovery": {"type": "bool"},
    "api_profile": {"type": "str", "default": "latest"},
    "log_mode": {"type": "str"},
    "log_path": {"type": "path"},
}

WAIT_OPTIONS: Spec = {
    "wait_timeout": {"type": "int", "default": 3600},
    "confirmations": {"type": "int", "default": 2},
    "allow_missing": {"type": "str", "choices": ["target", "parent", "nothing"], "default": "target"},
}

STATE_OPTION: Spec = {"state": {"type": "str", "choices": ["absent", "present"], "default": "present"}}


def _options(spec: Spec, given: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Mapping[str, Any], Any]]:
    """Every given option at any depth, with its path and its spec. An unknown one has an empty spec."""
    known = {name: option for key, option in spec.items() for name in (key, *option.get("aliases", ()))}
    for name, value in given.items():
        option = known.get(name, {})
        yield f"{prefix}{name}", option, value
        for item in value if isinstance(value, list) else [value]:
            if "options" in option and isinstance(item, dict):
                yield from _options(option["options"], item, f"{prefix}{name}.")


def misplaced_login(spec: Spec, given: Mapping[str, Any]) -> dict[str, list[Any]]:
    """Login options inside another option, where Ansible would not know to hide their values."""
    found: dict[str, list[Any]] = {}
    for path, option, value in _options(spec, given):
        if not option and path.rpartition(".")[2] in LOGIN_OPTIONS:
            found.setdefault(path, []).append(value)
    return found


def check_given(spec: Spec, given: Mapping[str, Any], refused: Mapping[str, str]) -> None:
    """Refuse what Ansible would convert in silence: YAML reads `1.10` as 1.1, which is another name."""
    for path in misplaced_login(spec, given):
        outer, _dot, name = path.rpartition(".")
        raise invalid(f"{name} is a login option and does not belong inside {outer}: move it to the task.")
    for path, option, value in _options(spec, given):
        if path in refused and value is not None:
            raise invalid(f"The option {path} is not supported: {refused[path]}.")
        if option.get("type") == "int" and isinstance(value, bool):
            raise invalid(f"{path} arrived as the bool {value}, not as a number: give a number, or leave it out.")
        listed = option.get("type") == "list" and option.get("elements") == "str"
        if "choices" in option or not (listed or option.get("type") == "str"):
            continue
        for item in value if listed and isinstance(value, list) else [value]:
            if isinstance(item, (bool, float, list, dict)):
                shown = "" if option.get("no_log") or isinstance(item, (list, dict)) else f" {item!r}"
                raise invalid(f"{path} arrived as the {type(item).__name__}{shown}, not as text: quote it.")
