"""The way to real Azure, tried on a simulator that the harness knows only from `integration_config.yml`."""

from __future__ import annotations

import json
import shutil
import subprocess
import sys

import pytest
from ansible_collections.verified.azure.tests.support.playbooks import COLLECTION, ansible_environment

HARNESS = "ansible_collections.verified.azure.tests.integration.harness"


def run(command, folder, home, **variables):
    return subprocess.run(
        command,
        cwd=folder,
        env=ansible_environment(home, variables),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )


def run_failing_target(folder):
    target = folder / "targets/sample"
    (target / "tasks").mkdir(parents=True)
    task = {"ansible.builtin.fail": {"msg": "simulated={{ simulated }} in {{ location }}"}}
    (target / "tasks/main.yml").write_text(json.dumps([task]))
    inventory = folder / "inventory"
    inventory.write_text("testhost ansible_connection=local")
    variables = {"INVENTORY_PATH": str(inventory), "PYTHONPATH": str(COLLECTION.parents[2])}
    return run([sys.executable, "-m", HARNESS, "-vvv"], target, folder, **variables)


def test_a_configured_cloud_is_used_and_left_clean_after_a_failure(simulator, tmp_path):
    config = {"azure_environment": simulator.environment, "location": "westeurope"}
    (tmp_path / "integration_config.yml").write_text(json.dumps(config))

    result = run_failing_target(tmp_path)

    assert result.returncode == 2
    assert "simulated=False in westeurope" in result.stdout
    assert simulator.environment["AZURE_SECRET"] not in result.stdout
    writes = [entry for entry in simulator.cloud.log if entry.request.writes]
    assert [entry.method for entry in writes] == ["PUT", "DELETE"]
    assert "/ansible-test-sample-" in writes[0].path
    assert simulator.cloud.get(writes[0].path) is None


def test_an_unfilled_template_does_not_fall_back_to_the_simulator(tmp_path):
    shutil.copy(COLLECTION / "tests/integration/integration_config.yml.template", tmp_path / "integration_config.yml")
    result = run_failing_target(tmp_path)
    assert result.returncode == 1
    assert "gives no AZURE_SUBSCRIPTION_ID" in result.stdout


@pytest.mark.skipif(not (COLLECTION / ".git").exists(), reason="needs a git checkout")
def test_the_wrapper_fails_if_ansible_test_skips_everything(tmp_path):
    command = [
        COLLECTION / ".ci/ansible-test",
        "integration",
        "galleryimageversion",
        "--exclude",
        "galleryimageversion",
    ]
    result = run(command, tmp_path, tmp_path, INTEGRATION_CONFIG="")
    assert result.returncode == 1
    assert "skipped everything" in result.stdout
