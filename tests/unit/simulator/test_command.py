"""`python -m tests.simulator`."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
from pathlib import Path

import requests
from ansible_collections.verified.azure.tests.support.playbooks import COLLECTION, ansible_environment

COMMAND = [sys.executable, "-m", "tests.simulator"]
PLAYBOOK = """
- hosts: localhost
  gather_facts: false
  tasks:
    - verified.azure.galleryimageversion:
        {resource_group: rg, gallery_name: g, gallery_image_name: i, name: 1.0.0, state: absent, allow_missing: parent}
      register: result
    - ansible.builtin.debug: {var: "result.deletions[0].outcome"}
"""


def run(*arguments, env=None):
    command = [*COMMAND, *arguments]
    return subprocess.run(
        command, cwd=COLLECTION, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )


def test_it_prints_the_variables_serves_and_cleans_up_when_stopped():
    environment = {**os.environ, "AZURE_FEDERATED_TOKEN": "mine", "no_proxy": "intranet.test"}
    with subprocess.Popen(COMMAND, cwd=COLLECTION, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = []
            for line in server.stdout:
                lines.append(shlex.split(line))
                if line.startswith("export no_proxy="):
                    break
            variables = dict(text.split("=", 1) for verb, text in lines if verb == "export")
            with requests.Session() as session:
                session.trust_env, session.verify = False, variables["REQUESTS_CA_BUNDLE"]
                state = session.get(f"{variables['AZURE_CLOUD_ENVIRONMENT']}/_simulator", timeout=30).json()
        finally:
            server.terminate()
    assert (state["resources"], variables["no_proxy"]) == ({}, "intranet.test,127.0.0.1")
    assert ["unset", "AZURE_FEDERATED_TOKEN"] in lines
    assert (server.returncode, Path(variables["REQUESTS_CA_BUNDLE"]).exists()) == (0, False)


def test_it_runs_a_playbook_whatever_login_the_user_has(tmp_path):
    (tmp_path / "play.yml").write_text(PLAYBOOK)
    environment = ansible_environment(tmp_path, {"AZURE_FEDERATED_TOKEN": "mine", "AZURE_PROFILE": "mine"})
    done = run("ansible-playbook", str(tmp_path / "play.yml"), env=environment)
    assert (done.returncode, '"already_absent"' in done.stdout) == (0, True), done.stdout


def test_it_passes_on_the_commands_exit_status():
    assert run("--", "sh", "-c", "exit 7").returncode == 7


def test_a_port_in_use_is_one_line(simulator):
    done = run("--port", simulator.url.rpartition(":")[2])
    assert (done.returncode, len(done.stderr.splitlines()), "in use" in done.stderr) == (1, 1, True)
