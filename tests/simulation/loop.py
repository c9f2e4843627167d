"""An event loop on simulated time: it never waits, and it has no threads."""

import asyncio
from selectors import SelectSelector

JOB_SECONDS = 0.004  # that the writer thread takes over a job, so that events queue up behind it


class Killed(BaseException):
    """Raised in a process that has crashed. It is no `Exception`, so the bot cannot handle it."""


class _Skipping(SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        if timeout is None:
            raise RuntimeError("everything waits, and nothing is scheduled")
        self.now += timeout
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipping = _Skipping()
        self._busy_until = 0.0
        self.unfinished = {}  # held, so that a lost task shows at the end and not by luck
        super().__init__(self._skipping)

    def time(self):
        return self._skipping.now

    def create_task(self, coroutine, **options):
        task = super().create_task(coroutine, **options)
        self.unfinished[task] = None
        task.add_done_callback(self.unfinished.pop)
        return task

    def run_in_executor(self, executor, job, *arguments):
        """Runs the job at once, and reports a moment later. A killed job never reports."""
        future = self.create_future()
        self._busy_until = max(self._busy_until, self.time()) + JOB_SECONDS
        try:
            report = future.set_result, job(*arguments)
        except Killed:
            return future
        except Exception as error:
            report = future.set_exception, error
        self.call_at(self._busy_until, _unless_cancelled, future, *report)
        return future


def _unless_cancelled(future, report, outcome):
    if not future.cancelled():
        report(outcome)
