"""A real etcd, kube-apiserver and controller manager on loopback. There is no kubelet, so no pod ever runs."""

from __future__ import annotations

import json
import secrets
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import requests
import trustme
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

PROGRAMS = [
    *(f"control-plane/bin/{name}" for name in ("etcd", "kube-apiserver", "kube-controller-manager")),
    "helm3/bin/helm",
    "helm4/bin/helm",
]
_CONTROLLERS = "namespace,garbagecollector,serviceaccount,deployment,replicaset,statefulset,job,pvc-protection"
_GROUPS = {
    "Deployment": "apps/v1",
    "ReplicaSet": "apps/v1",
    "StatefulSet": "apps/v1",
    "Job": "batch/v1",
    "Role": "rbac.authorization.k8s.io/v1",
    "RoleBinding": "rbac.authorization.k8s.io/v1",
    "ClusterRole": "rbac.authorization.k8s.io/v1",
    "ClusterRoleBinding": "rbac.authorization.k8s.io/v1",
    "CustomResourceDefinition": "apiextensions.k8s.io/v1",
    "Sandbox": "example.com/v1",
    "Database": "example.com/v1",
    "Note": "example.com/v1",
}


def until(condition, what, seconds=90):
    """Poll until `condition` returns something true, and return that."""
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"Gave up waiting for {what}"
        time.sleep(0.03)
    return result


def manifest(kind, name, /, annotations=None, finalizers=None, namespace=None, api_version=None, **fields):
    metadata = {"name": name, "namespace": namespace, "annotations": annotations, "finalizers": finalizers}
    return {
        "apiVersion": api_version or _GROUPS.get(kind, "v1"),
        "kind": kind,
        "metadata": {key: value for key, value in metadata.items() if value},
        **fields,
    }


def plural(kind):
    return f"{kind.lower()}{'es' if kind.endswith('x') else 's'}"


def definition(kind, group="example.com", status=False, versions=("v1",), **fields):
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    served = {"served": True, "schema": schema, "subresources": {"status": {}} if status else {}}
    spec = {
        "group": group,
        "scope": "Namespaced",
        "names": {"kind": kind, "plural": plural(kind)},
        "versions": [{"name": version, "storage": version == versions[0], **served} for version in versions],
    }
    return manifest("CustomResourceDefinition", f"{plural(kind)}.{group}", spec=spec, **fields)


def _free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _n in range(count)]


class ControlPlane:
    """A context manager. `admin` may do anything, and `limited` what a test grants it."""

    def __init__(self, tools: Path, folder: Path):
        self.tools, self.folder = tools, folder
        self.tokens = {user: secrets.token_hex(16) for user in ("admin", "limited")}
        self.ca_file = str(folder / "ca.pem")
        self.authority = trustme.CA()
        self._running = []
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.verify = self.ca_file
        self._session.headers["Authorization"] = f"Bearer {self.tokens['admin']}"

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        for process in reversed(self._running):
            process.kill()
            process.wait()

    def _start(self):
        folder = self.folder
        client, peer, port = _free_ports(3)
        self.url, etcd, peers = f"https://127.0.0.1:{port}", f"http://127.0.0.1:{client}", f"http://127.0.0.1:{peer}"
        self.authority.cert_pem.write_to_path(self.ca_file)
        self.authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        pem = (serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption())
        (folder / "accounts.pem").write_bytes(ec.generate_private_key(ec.SECP256R1()).private_bytes(*pem))
        (folder / "tokens.csv").write_text(
            "{admin},admin,1,system:masters\n{limited},limited,2\n".format(**self.tokens)
        )
        self._spawn(
            "etcd",
            data_dir=folder / "etcd",
            listen_client_urls=etcd,
            advertise_client_urls=etcd,
            listen_peer_urls=peers,
            initial_advertise_peer_urls=peers,
            initial_cluster=f"default={peers}",
            unsafe_no_fsync="true",
        )
        self._spawn(
            "kube-apiserver",
            etcd_servers=etcd,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            endpoint_reconciler_type="none",
            secure_port=port,
            cert_dir=folder,
            tls_cert_file=folder / "server.pem",
            tls_private_key_file=folder / "server.pem",
            client_ca_file=self.ca_file,
            token_auth_file=folder / "tokens.csv",
            authorization_mode="RBAC",
            service_account_issuer=self.url,
            service_account_key_file=folder / "accounts.pem",
            service_account_signing_key_file=folder / "accounts.pem",
            service_cluster_ip_range="10.0.0.0/16",
        )
        until(self._is_ready, "the API server")
        # The garbage collector looks for new kinds only every 30 s, so these come before it.
        self.define(definition("Sandbox", status=True))
        self.define(definition("Database", status=True))
        self.define(definition("Note"))
        self._spawn(
            "kube-controller-manager",
            kubeconfig=self.kubeconfig("admin"),
            secure_port=0,
            leader_elect="false",
            controllers=_CONTROLLERS,
            kube_api_qps=500,
            kube_api_burst=500,
        )
        self.create(manifest("ConfigMap", "probe"), "default")
        self.request("DELETE", self.path("ConfigMap", "probe", "default"), {"propagationPolicy": "Foreground"})
        until(lambda: self._is_ready() and not self.get("ConfigMap", "probe", "default"), "the garbage collector")

    def _spawn(self, program, **flags):
        command = [self.tools / "control-plane/bin" / program]
        command += [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
        with open(self.folder / f"{program}.log", "wb") as log:
            environment = {"HOME": str(self.folder)}
            self._running.append(subprocess.Popen(command, env=environment, stdout=log, stderr=log))

    def _is_ready(self):
        for process in self._running:
            assert process.poll() is None, (self.folder / f"{process.args[0].name}.log").read_text()[-2000:]
        try:
            return self.request("GET", "/readyz").ok and self.get("Namespace", "default")
        except (requests.ConnectionError, AssertionError):
            return False

    def config(self, user="admin", login=None, **cluster):
        return {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "clusters": [
                {"name": "test", "cluster": {"server": self.url, "certificate-authority": self.ca_file, **cluster}}
            ],
            "users": [{"name": "test", "user": login or {"token": self.tokens[user]}}],
        }

    def kubeconfig(self, user):
        path = self.folder / f"{user}.kubeconfig"
        if not path.exists():
            path.write_text(json.dumps(self.config(user)))
            path.chmod(0o600)
        return str(path)

    @staticmethod
    def path(kind, name="", namespace=None, api_version=None):
        version = api_version or _GROUPS.get(kind, "v1")
        scoped = namespace and not kind.startswith(("Cluster", "Namespace", "CustomResource"))
        scope = f"/namespaces/{namespace}" if scoped else ""
        return f"/{'apis' if '/' in version else 'api'}/{version}{scope}/{plural(kind)}/{name}".rstrip("/")

    def request(self, method, path, body=None):
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        return self._session.request(method, self.url + path, json=body, headers={"Content-Type": kind}, timeout=60)

    def checked(self, method, path, body=None):
        response = self.request(method, path, body)
        assert response.ok, response.text
        return response.json()

    def get(self, kind, name, namespace=None, api_version=None):
        response = self.request("GET", self.path(kind, name, namespace, api_version))
        assert response.status_code in (200, 404), response.text
        return response.json() if response.ok else None

    def create(self, body, namespace=None):
        return self.checked("POST", self.path(body["kind"], "", namespace, body["apiVersion"]), body)

    def define(self, crd):
        self.create(crd)
        self.await_kind(crd, served=True)

    def await_kind(self, crd, served):
        spec = crd["spec"]
        path = f"/apis/{spec['group']}/{spec['versions'][0]['name']}"
        until(lambda: (f'"{spec["names"]["plural"]}"' in self.request("GET", path).text) == served, "discovery")
