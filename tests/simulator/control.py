"""`/_simulator`: how a playbook sets the stage and learns the truth."""

from __future__ import annotations

from .access import Role
from .cloud import Cloud
from .messages import Request, Response
from .settings import UNCONFIRMED


def handle_control(cloud: Cloud, request: Request) -> Response:
    """GET returns the state. POST takes `seed`, `remove`, `settings`, `roles` and `faults` first."""
    cloud.catch_up()
    try:
        for key, value in (request.body or {}).items():
            _apply(cloud, key, value)
    except (TypeError, KeyError, AttributeError) as error:
        return Response(400, {"error": f"{type(error).__name__}: {error}"})
    log = [{"method": entry.method, "path": entry.path, "status": entry.status} for entry in cloud.log]
    return Response(200, {"resources": cloud.resources, "log": log, "unconfirmed": UNCONFIRMED})


def _apply(cloud: Cloud, key: str, value) -> None:
    if key == "seed":
        for resource in value:
            cloud.seed(resource["id"], **{name: item for name, item in resource.items() if name != "id"})
    elif key == "remove":
        for resource_id in value:
            cloud.remove(resource_id)
    elif key == "settings":
        for name, setting in value.items():
            getattr(cloud.settings, name)
            setattr(cloud.settings, name, setting)
    elif key == "roles":
        cloud.access.roles = [Role(**role) for role in value]
    elif key == "faults":
        cloud.faults = []
        for fault in value:
            cloud.inject(**fault)
    else:
        raise KeyError(key)
