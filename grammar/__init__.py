"""The card language: a line of words to its typed tree."""

from cardc.grammar.tree import nodes

__all__ = ["nodes"]
