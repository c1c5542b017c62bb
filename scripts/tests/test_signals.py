"""A signal to quit is obeyed at once and in silence, whatever code it interrupts."""

import os
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import weakref
from contextlib import suppress

from judging.running.worker import Quit, WorkerDied, in_worker, quit_on_signals


def terminate(*_):
    signal.raise_signal(signal.SIGTERM)


class Terminating:
    __del__ = terminate


def in_a_finalizer():
    Terminating()


def in_each_of_two_finalizers():
    both = [Terminating(), Terminating()]
    both.clear()


def in_a_weak_references_callback():
    weakref.finalize(set(), terminate)


def in_a_fork_hook():
    os.register_at_fork(after_in_parent=terminate)
    subprocess.run(["true"], preexec_fn=os.setpgrp)


def under_a_bare_except():
    with suppress(BaseException):
        terminate()


def before_a_failing_finally():
    try:
        terminate()
    finally:
        raise ChildProcessError


# Python prints and discards an exception that is raised in these places.
DISCARDING = [
    in_a_finalizer,
    in_each_of_two_finalizers,
    in_a_weak_references_callback,
    in_a_fork_hook,
]


class Signals(unittest.TestCase):
    def silently(self, work):
        """Call `work` in a worker, which must print no error."""
        with tempfile.TemporaryFile("w+", 1) as errors:

            def redirected(_runner):
                sys.stderr = errors
                return work()

            try:
                return in_worker(redirected)
            finally:
                errors.seek(0)
                self.assertEqual(errors.read(), "")

    def test_a_worker_ends(self):
        for place in [terminate, *DISCARDING, under_a_bare_except, before_a_failing_finally]:
            with self.subTest(place.__name__), self.assertRaises(WorkerDied):
                self.silently(place)

    def test_the_script_quits_before_it_next_waits_and_cleans_up_undisturbed(self):
        def as_the_script():
            quit_on_signals()
            try:
                place()
                time.sleep(0)
            except Quit as request:
                terminate()
                return request.number
            finally:
                signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The pool ends its worker by this.

        for place in [terminate, *DISCARDING]:
            with self.subTest(place.__name__):
                self.assertEqual(self.silently(as_the_script), signal.SIGTERM)

    def test_a_worker_that_misses_the_signal_gets_another(self):
        def miss(*_):
            signal.signal(signal.SIGTERM, obey)

        def obey(*_):
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            log.write(b"obeyed")
            os._exit(0)

        def work(_runner):
            signal.signal(signal.SIGTERM, miss)

        with tempfile.TemporaryFile(buffering=0) as log:
            in_worker(work)
            log.seek(0)
            self.assertEqual(log.read(), b"obeyed")

    def test_a_hook_may_end_a_fork_of_its_own(self):
        def hook():
            fork = os.fork()
            if fork == 0:
                terminate()
            os.waitpid(fork, 0)
            return os.path.isdir(tempfile.gettempdir())

        self.assertTrue(self.silently(hook))
