"""What other systems would install and run, as far as that can be told from here."""

import subprocess
import tomllib

import pytest
from packaging.requirements import Requirement

from app import DATA
from tests.support.processes import program


@pytest.mark.parametrize(
    ("system", "machine", "release", "has_wheels"),
    [
        ("linux", "x86_64", "6.1.0-18-amd64", True),
        ("linux", "aarch64", "6.1.0-18-arm64", True),
        ("darwin", "arm64", "24.1.0", True),
        ("win32", "AMD64", "11", True),
        ("win32", "ARM64", "11", False),
        ("linux", "armv7l", "6.6.51+rpt-rpi-v7", False),
        ("linux", "aarch64", "6.6.51+rpt-rpi-v8", False),  # the 32-bit system on a Raspberry Pi 4
    ],
)
def test_no_system_is_asked_for_a_wheel_that_it_lacks(system, machine, release, has_wheels):
    platform = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    declared = map(
        Requirement, tomllib.loads((DATA / "pyproject.toml").read_text())["project"]["dependencies"]
    )
    wanted = {(one.name, *one.extras) for one in declared if not one.marker or one.marker.evaluate(platform)}
    choices = {("psycopg", "binary"), ("rustworkx",), ("networkx",)}
    assert wanted & choices == (choices - {("networkx",)} if has_wheels else {("networkx",)})


@pytest.mark.parametrize(
    ("system", "machine", "newest"),
    [
        ("linux", "x86_64", 99),
        ("linux", "armv7l", 99),
        ("win32", "ARM64", 99),
        ("darwin", "arm64", 99),
        ("darwin", "x86_64", 48),
        ("linux", "armv6l", None),
        ("linux", "i686", None),
    ],
)
def test_cryptography_is_locked_only_at_a_version_that_has_a_wheel(system, machine, newest):
    lines = (DATA / "requirements.lock").read_text().splitlines()
    pins = [Requirement(line.rstrip(" \\")) for line in lines if line.startswith("cryptography==")]
    platform = {"sys_platform": system, "platform_machine": machine}
    majors = [int(str(pin.specifier)[2:].split(".")[0]) for pin in pins if pin.marker.evaluate(platform)]
    assert [major <= (newest or 0) for major in majors] == ([True] if newest else [])


def test_make_uses_windows_own_folder_and_leaves_the_settings_to_kozyr():
    def planned(*variables):
        command = program("make"), "--dry-run", "--always-make", "run", *variables
        env = {"KOZYR_PORT": "tcp://10.96.0.7:80"}
        return subprocess.run(command, cwd=DATA, env=env, capture_output=True, text=True, check=True).stdout

    assert ".venv/bin" not in planned("OS=Windows_NT")
    assert planned("HOST=0.0.0.0").splitlines()[-1].split() == [
        ".venv/bin/kozyr",
        "serve",
        "--host",
        "0.0.0.0",
    ]
