"""The back ends: a checked set as Python, as wording and as sheets."""
