"""One Ctrl-C ends the program quietly, wherever it falls."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130


@contextmanager
def quiet_interruption() -> Iterator[None]:
    is_pressed = False

    def interrupt(*_: object) -> None:
        nonlocal is_pressed
        is_pressed = True
        # A second press does not wait for the tidying up.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    def unraisable(what: "sys.UnraisableHookArgs") -> None:
        if is_pressed:  # In a finalizer, after which Python would go on.
            os._exit(INTERRUPTED)
        sys.__unraisablehook__(what)

    # A shell's background job ignores it.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = unraisable
    try:
        yield
    except BaseException:
        # On its way here it may have been turned into another error, such as a failed import.
        if is_pressed:
            sys.exit(INTERRUPTED)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise
