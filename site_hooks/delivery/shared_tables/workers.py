"""The processes in which the engine runs. One that takes too long is killed, and meanwhile others take its place."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import Any

from pyengine.errors import LimitError, RollbookError

USUAL = min(os.cpu_count() or 1, 3)
MOST = 8
SLOW = 0.25
"""A job that has taken this many seconds has another worker started in its place."""
LONGEST = 10
LONGEST_LINE = 200_000_000


class JobError(RollbookError):
    pass


class Workers:
    def __init__(self, data: Path, folder: Path | None) -> None:
        module = "site_hooks.delivery.shared_tables.worker"
        self.command = [sys.executable, "-P", "-m", module, str(data), str(folder.resolve()) if folder else ""]
        self.idle: asyncio.Queue[Process] = asyncio.Queue()
        self.all: set[Process] = set()
        self.slow = 0
        self.starting = asyncio.Lock()

    async def fill(self) -> None:
        async with self.starting:
            while len(self.all) < min(USUAL + self.slow, MOST):
                worker = await asyncio.create_subprocess_exec(
                    *self.command, stdin=PIPE, stdout=PIPE, limit=LONGEST_LINE
                )
                self.all.add(worker)
                self.idle.put_nowait(worker)

    async def run(self, job: dict[str, Any]) -> Any:
        worker = await self.idle.get()
        answering = asyncio.create_task(exchange(worker, job))
        if not (await asyncio.wait([answering], timeout=SLOW))[0]:
            self.slow += 1
            await self.fill()
            await asyncio.wait([answering], timeout=LONGEST)
            self.slow -= 1
        line = answering.result() if answering.done() else b""
        if line.endswith(b"\n") and len(self.all) <= USUAL + self.slow + 1:
            self.idle.put_nowait(worker)
        else:
            await self.stop(worker)
            await self.fill()
        if not line.endswith(b"\n"):
            raise LimitError(f"the rules crashed, or took over the limit of {LONGEST} seconds, and were stopped")
        answer = json.loads(line)
        if "error" in answer:
            raise JobError(answer["error"])
        return answer["ok"]

    async def stop(self, worker: Process) -> None:
        self.all.discard(worker)
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.wait()

    async def close(self) -> None:
        await asyncio.gather(*map(self.stop, list(self.all)))


async def exchange(worker: Process, job: dict[str, Any]) -> bytes:
    """Empty if the worker has died."""
    assert worker.stdin and worker.stdout
    worker.stdin.write(json.dumps(job).encode() + b"\n")
    return await worker.stdout.readline()
