"""How a game reads the lines that players of different games read differently."""

from cardc.compiler.files.records import Text
from cardc.compiler.games.document import Node
from cardc.compiler.games.references import References
from cardc.grammar.dialect import Readings


def targets(game: Node) -> dict[str, Text]:
    """Whom damage and healing are for where a card does not say, as it was typed."""
    table = game.node("readings")
    return {key: line for key in ("damage", "healing") for line in table.node(key).lines[:1]}


def readings(game: Node, references: References) -> Readings:
    table, types = game.node("readings"), game.entries("types").items()
    return Readings(
        targets={key: text.value for key, text in targets(game).items()},
        plain_text_on_play=table.get("plain_text") == "when played",
        new_cards=table.get("new_cards", False),
        hidden_at_random=table.get("hidden_cards") == "random",
        reminders=table.get("brackets") == "reminders",
        enemy=references.resolve("type", table.node("enemy")),
        unique=frozenset(key for key, node in types if node.get("unique")),
        choices_are_targets=table.get("choices") == "targets",
        counts_itself="counts_itself" not in table.table or table.get("counts_itself", False),
        with_players=frozenset(key for key, node in types if node.get("includes_players")),
        verbs={key: node.get("verb") for key, node in types if node.get("verb")},
    )
