"""Words to trees: the grammar, the phrase lexer and the node classes."""
