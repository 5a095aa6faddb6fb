"""The end of the chain of verbs."""

from cardc.runtime.effects.defined import Defined


class Context(Defined):
    """What an effect can do to the game: one method for each verb of the card language.

    Each is one instruction, after which the game settles. Each returns how much it did.
    """
