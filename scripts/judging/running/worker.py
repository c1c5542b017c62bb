"""Worker processes, which run the programs, and the pool that hands them their tasks.

Signal handlers, resource limits and adopted orphans belong to a whole process. So each run needs
a process of its own, and threads would not do.
"""

from __future__ import annotations

import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes import c_ulong
from selectors import EVENT_READ
from typing import Any, BinaryIO, Callable, NoReturn, TypeVar

from ..errors import CompileError, JudgeError, explain
from ..terminal import flush
from . import procfs
from .folders import remove_tree
from .limits import MB
from .process import kill
from .runner import Runner
from .waiting import ready, selector_for

T = TypeVar("T")
QUIT_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_CLEAN_UP_SECONDS = 5  # A worker that takes longer to end is killed.
_SIGNALS_PER_SECOND = 20
# Results wait in memory for their turn, so each worker may get only this many tasks ahead.
_MOST_AHEAD = 16


class Quit(BaseException):
    """A signal has told this process to end."""

    def __init__(self, number: int) -> None:
        self.number = number


class WorkerDied(JudgeError):
    pass


def handle_quit_signals(handler: Callable[[int, object], None]) -> None:
    for number in QUIT_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # Under nohup, SIGHUP stays ignored.
            signal.signal(number, handler)


def quit_on_signals() -> None:
    """Raise Quit on Ctrl-C and its like, so that every `with` and `finally` cleans up."""
    quitting = False

    def handle(number: int, _frame: object) -> None:
        nonlocal quitting
        if not quitting:  # A second signal must not interrupt the cleaning up.
            quitting = True
            raise Quit(number)

    sys.unraisablehook = _raise_a_discarded_quit_again
    handle_quit_signals(handle)


def _raise_a_discarded_quit_again(discarded: sys.UnraisableHookArgs) -> None:
    """Python discards an exception that is raised in a finalizer, and a signal may arrive in one.

    This hook cannot raise either. It sets a profile function, which raises at the next call, and
    which Python then unsets.
    """
    request = discarded.exc_value
    if not isinstance(request, Quit):
        sys.__unraisablehook__(discarded)
        return

    def raise_at_a_call(_frame: object, event: str, _argument: object) -> None:
        if event in ("call", "c_call"):
            raise request

    sys.setprofile(raise_at_a_call)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Delay Ctrl-C and its like until the block has ended."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, QUIT_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def affordable_jobs(megabytes: float) -> int:
    """One job for each core that we may use, or fewer if memory does not allow that many."""
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):  # macOS lacks it.
        cores = len(os.sched_getaffinity(0))
    return max(1, min(cores, int(procfs.available_memory() / MB / megabytes)))


def in_worker(work: Callable[[Runner], T]) -> T:
    with Pool() as pool:
        return pool.run_alone(work)


class Pool:
    """Leaving its `with` block ends every worker, and leaves no process or temporary file."""

    def __init__(self, jobs: int = 1) -> None:
        self.jobs = jobs
        self._workers: list[_Worker] = []
        self._busy: dict[_Worker, int] = {}  # The number of each one's task.
        self._selector = selector_for([])  # It watches the pipes of the busy ones.
        self._results: dict[int, Any] = {}

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        with uninterrupted():
            for worker in list(self._workers):
                self._close(worker)
            self._selector.close()

    def map(self, work: Callable[[Runner, int], T], count: int) -> Iterator[T | WorkerDied]:
        """Yield the results of `work` for 0 to `count - 1`, in order. A pool does this once."""
        started = 0

        def start_more(awaited: int) -> None:
            nonlocal started
            end = min(count, awaited + _MOST_AHEAD * self.jobs)
            while len(self._busy) < self.jobs and started < end:
                idle = [worker for worker in self._workers if worker not in self._busy]
                worker = idle[0] if idle else self._new_worker(work)
                self._busy[worker] = started
                self._selector.register(worker.results, EVENT_READ, worker)
                worker.send(started)
                started += 1

        for number in range(count):
            while number not in self._results:
                start_more(number)
                self._collect()
            result = self._results.pop(number)
            if isinstance(result, Exception) and not isinstance(result, WorkerDied):
                raise result
            if self.jobs > 1:  # Keep the workers busy while the caller prints.
                start_more(number)
            yield result

    def run_alone(self, work: Callable[[Runner], T]) -> T:
        """Wait for the running tasks to end, and then call `work` in a new worker."""
        while self._busy:
            self._collect()
        worker = self._new_worker(lambda runner, _: work(runner))
        worker.send(0)
        result: T | Exception = worker.receive()
        self._close(worker)
        if isinstance(result, Exception):
            raise result
        return result

    def _new_worker(self, work: Callable[[Runner, int], object]) -> _Worker:
        with uninterrupted():
            self._workers.append(_Worker(work))
        return self._workers[-1]

    def _collect(self) -> None:
        """Wait for the next result of any worker."""
        key, _ = self._selector.select()[0]
        worker = key.data
        self._selector.unregister(worker.results)
        result = self._results[self._busy.pop(worker)] = worker.receive()
        if isinstance(result, WorkerDied):
            self._close(worker)

    def _close(self, worker: _Worker) -> None:
        with uninterrupted():
            self._workers.remove(worker)
            worker.close()


class _Worker:
    """A fork of the script, which calls `work` on each number that it is sent."""

    def __init__(self, work: Callable[[Runner, int], object]) -> None:
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)  # If the worker dies, we adopt its programs.
        flush()  # Or both processes would print what is buffered.
        self._directory = tempfile.mkdtemp(prefix="judge-")
        its_tasks, self._tasks = _pipe()
        self.results, its_results = _pipe()
        self.pid = os.fork()
        if self.pid == 0:
            self._tasks.close()
            self.results.close()
            self._serve(work, its_tasks, its_results)
        its_tasks.close()
        its_results.close()

    def send(self, number: int) -> None:
        with suppress(BrokenPipeError):  # `receive` reports that it has died.
            _send(number, self._tasks)

    def receive(self) -> Any:
        """What `work` returned, or the error that it raised."""
        try:
            return pickle.load(self.results)
        except (EOFError, pickle.UnpicklingError):
            return WorkerDied("the process that watched this run has died")

    def close(self) -> None:
        """End it, whatever it is doing."""
        # If a signal arrives just before Python blocks in a read, its handler waits for that read.
        # A second signal interrupts the read.
        for _ in range(_CLEAN_UP_SECONDS * _SIGNALS_PER_SECOND):
            os.kill(self.pid, signal.SIGTERM)
            if self._ends_within(1 / _SIGNALS_PER_SECOND):
                break
        os.kill(self.pid, signal.SIGKILL)
        _, status = os.waitpid(self.pid, 0)
        if os.waitstatus_to_exitcode(status) != 0:  # It did not get to kill its programs.
            # They are in its session. Our other children may be jobs of the shell that we replaced.
            _kill_children(lambda pid: procfs.session_of(pid) == self.pid)
        with suppress(BrokenPipeError):
            self._tasks.close()
        self.results.close()
        remove_tree(self._directory)

    def _ends_within(self, seconds: float) -> bool:
        """Its end closes its pipe. A result that is still in there is discarded."""
        pipe = self.results.fileno()
        while ready([pipe], seconds):
            if not os.read(pipe, MB):
                return True
        return False

    def _serve(
        self, work: Callable[[Runner, int], object], tasks: BinaryIO, results: BinaryIO
    ) -> NoReturn:
        """Runs in the fork, and must never return into the script's own code."""
        try:
            self._detach()
            runner = Runner(self._directory)
            while True:  # A closed pipe ends this, if the script is killed.
                _send(_result_or_error(work, runner, pickle.load(tasks)), results)
        finally:
            self._exit()

    def _detach(self) -> None:
        self.pid = os.getpid()
        os.setsid()  # Ctrl-Z must not stop the worker while its program runs on.
        if os.nice(0) > 0:  # Linux may share the cores by session, and a new one is not nice.
            with suppress(OSError), open("/proc/self/autogroup", "w") as session:
                session.write(str(os.nice(0)))
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)  # Adopt orphans, so that none escapes the limits.
        _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)  # End with the script, even if that is killed.
        tempfile.tempdir = self._directory
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The script may have been told to ignore it.
        # The handler raises nothing, since the code that it interrupts could lose an exception.
        handle_quit_signals(lambda *_: self._exit())
        signal.pthread_sigmask(signal.SIG_SETMASK, [])

    def _exit(self) -> NoReturn:
        """Kill the worker's programs, remove its files, and end it. This is safe at any moment."""
        code = 1
        try:
            handle_quit_signals(lambda *_: None)
            _kill_children()
            if os.getpid() == self.pid:  # A hook's own forks inherit the signal handler.
                remove_tree(self._directory)
            code = 0
        finally:
            os._exit(code)


def _result_or_error(work: Callable[[Runner, int], object], runner: Runner, number: int) -> object:
    try:
        return work(runner, number)
    except (CompileError, JudgeError) as error:
        return error
    except Exception as error:
        return JudgeError(explain(error))
    finally:
        flush()  # A hook may have printed.


def _kill_children(is_chosen: Callable[[int], bool] = lambda _: True) -> None:
    """Kill these children of ours with all their descendants, whom we adopt one level at a time."""
    descendants: set[int] = set()
    while procfs.may_have_children():
        processes = procfs.processes()
        children = [process.pid for process in processes if process.parent == os.getpid()]
        chosen = [pid for pid in children if pid in descendants or is_chosen(pid)]
        if not chosen:
            return
        descendants = {process.pid for process in procfs.tree_of(chosen, processes)}
        # Only a child's id is sure to stay its own, since no one else can reap it.
        for pid in chosen if procfs.HAS_PROC else descendants:
            kill(pid)
        for pid in chosen:
            os.waitpid(pid, 0)
            descendants.remove(pid)


def _prctl(option: int, value: int) -> None:
    if procfs.LIBC:
        procfs.LIBC.prctl(option, *map(c_ulong, (value, 0, 0, 0)))


def _pipe() -> tuple[BinaryIO, BinaryIO]:
    reader, writer = os.pipe()
    return open(reader, "rb"), open(writer, "wb")


def _send(message: object, pipe: BinaryIO) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
