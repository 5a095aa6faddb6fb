"""What each check here yields."""

from cardc.grammar.tree import Node

#: The words in doubt, how they are read, and what to type for the other reading.
Doubt = tuple[Node, str, str]
