"""Where `cardc` starts."""

from cardc.compiler.tools.cli import main

__all__ = ["main"]

if __name__ == "__main__":
    main(prog_name="cardc")
