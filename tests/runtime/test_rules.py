"""Rules of the card language that are easy to get wrong."""

from hand_built import (
    staged,
    unit,
)


def test_a_choice_is_never_changed_after_it_is_asked():
    game, *cards = staged(*[(unit(), "deck", 0)] * 3)
    asked = []
    game.intervene(
        0, lambda ctx: ctx.arrange(0, cards), lambda choice: asked.append(choice) or (0,)
    )
    assert [choice.options for choice in asked] == [cards, cards[1:]]
