"""Running `sds` in tests: in this process where that will do, else in a real one."""

import contextlib
import io
import json
import subprocess
import sys
import time
from typing import NamedTuple

from sdslib.cli import main

SDS = [sys.executable, "-m", "sdslib"]
PATIENCE = 120
"""Seconds after which a test takes a process to have hung."""


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def is_refusal(self, *words):
        one_line = (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return one_line and all(str(word) in self.err for word in words)


def sds(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main(list(map(str, arguments)))
    return Result(status, out.getvalue(), err.getvalue())


def sds_process(*arguments, input=b"", **options):
    command = [*SDS, *map(str, arguments)]
    done = subprocess.run(command, input=input, capture_output=True, timeout=PATIENCE, **options)
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


@contextlib.contextmanager
def running(command, **options):
    """A process that does not outlive the test."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
