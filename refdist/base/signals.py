"""Lets a command be stopped without leaving half of its work behind."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

STOPS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def unwinding_on_stop() -> AbstractContextManager[None]:
    """A signal that would end the process on the spot runs its clean-up first, as Ctrl-C does."""

    def leave(number: int, _: object) -> None:
        raise SystemExit(128 + number)

    return _handling([each for each in STOPS if signal.getsignal(each) == signal.SIG_DFL], leave)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A request to stop takes effect when the block ends."""
    received: list[int] = []
    try:
        with _handling(STOPS, lambda number, _: received.append(number)):
            yield
    finally:
        for number in received:
            signal.raise_signal(number)


@contextmanager
def _handling(signals: Iterable[signal.Signals], handler: Callable[[int, object], None]) -> Iterator[None]:
    before = {each: signal.signal(each, handler) for each in signals}
    try:
        yield
    finally:
        for each, previous in before.items():
            signal.signal(each, previous)
