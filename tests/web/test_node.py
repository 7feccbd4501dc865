"""The web client's own unit tests."""

import subprocess


def test_the_typescript_tests_pass(web):
    done = subprocess.run(["npm", "test"], cwd=web, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
