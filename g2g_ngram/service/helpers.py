"""A helper: a process that a worker starts for slow requests, and can kill.

The pools of multiprocessing and anyio would run the main script of the user's program again in
each process, and only the latter can end one task.
"""

import os
import pickle
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from g2g_ngram.convert.model import Model
from g2g_ngram.errors import G2GError
from g2g_ngram.service.faults import Fault

Answerer = Callable[[Model, Any], str]


class Helper:
    """Its calls block, and it takes one at a time."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A warning may quote a request.
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            # Out of the reach of Ctrl+C, after which the worker still finishes its requests.
            start_new_session=True,
        )
        self.kill = weakref.finalize(self, _kill, self._process)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def load(self, model: Model) -> None:
        """The first call."""
        self._ask(model)

    def answer(self, answerer: Answerer, query: object) -> bytes:
        answer: bytes = self._ask((answerer, query))
        return answer

    def _ask(self, message: object) -> Any:
        assert self._process.stdin and self._process.stdout
        _send(self._process.stdin, pickle.dumps(message))
        reply = pickle.load(self._process.stdout)
        if isinstance(reply, Exception):
            raise reply
        return reply


def _kill(process: "subprocess.Popen[bytes]") -> None:
    # Leaving the block closes the pipes, and reaps the process.
    with suppress(BrokenPipeError), process:
        process.kill()


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _help(requests: IO[bytes], replies: IO[bytes]) -> None:
    """Ends by an EOFError when the worker is gone."""
    model = None
    while True:
        message, reply = pickle.load(requests), b""
        try:
            if model is None:
                model = pickle.loads(message)
            else:
                answerer, query = pickle.loads(message)
                reply = answerer(model, query).encode()
        except Exception as error:
            # A traceback would not survive the way to the worker.
            _send(replies, error if isinstance(error, G2GError) else Fault.of(error))
        else:
            _send(replies, reply)


if __name__ == "__main__":
    _help(sys.stdin.buffer, sys.stdout.buffer)
