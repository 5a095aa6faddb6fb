"""Where `cardc` starts. It takes charge of Ctrl-C before anything slow is imported."""

import gc
import os
import signal
import sys
from importlib import import_module

_COMMANDS = "cardc.compiler.tools.cli"
_INTERRUPTED = 130


def run() -> None:
    is_pressed = False

    def interrupt(*_: object) -> None:
        nonlocal is_pressed
        is_pressed = True
        # A second press does not wait for the tidying up.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    def unraisable(what: "sys.UnraisableHookArgs") -> None:
        if is_pressed:  # In a finalizer, after which Python would go on.
            os._exit(_INTERRUPTED)
        sys.__unraisablehook__(what)

    # A shell's background job ignores it.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = unraisable
    try:
        import_module(_COMMANDS).main(prog_name="cardc")
    except BaseException:
        # On its way here it may have been turned into another error, such as a failed import.
        if not is_pressed:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            raise
        sys.exit(_INTERRUPTED)
    finally:
        # Python would sweep up every tree before it ends.
        gc.freeze()


def __getattr__(name: str) -> object:
    if name == "main":
        return import_module(_COMMANDS).main
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if __name__ == "__main__":
    run()
