"""Writes random card text, by putting every part of the language wherever it can stand."""

import re

from cardc.compiler.check.phrasebook import fillings

PARTS = {
    "line": [
        "<effects>", "<effects>", "<label>: <effects>", "<trigger>, <effects>",
        "<trigger>, <reaction>", "<standing>", "<standing>", "while <condition>, <standing>",
        "if <fate>, <simple> instead", "to play this, <cost>", "play only if <condition>",
        "the first time each turn <happening>, <simple>", "the first time <happening>, <simple>",
        "<label>: <simple>. use only once per game", "when this battles <one>, <sequel>",
        "attach to <one>. it <trait>",
        "Ripen <number>", "<label>: <simple>. use only if <condition>",
    ],
    "effects": [
        "<sentence>", "<sentence>", "<sentence>. <sentence>", "<opening>. <sequel>",
        "<opening>, then <sequel>", "<opening>. if <test of it>, <sequel>",
        "<opening>. at the end of this turn, <sequel>",
        "if <condition>, <simple>. otherwise, <simple>",
        "you may <cost>. if you do, <simple>",
        "flip a coin. if heads, <simple>. otherwise, <simple>",
        "roll a die and draw that many cards", "roll a die. on a 4 or more, <simple>",
        "look at the top <number> cards of {your_deck}. put one of them into your hand and the "
        "rest into {your_discard}",
        "look at <whose> hand and choose a card. they discard it",
        "each player discards their hand, then draws that many cards",
        "each player may discard a card. if they do, they draw <number>",
        "reveal cards from {your_deck} until you reveal a <noun>. put it into your hand and "
        "discard the rest",
        "<opening>. at the start of each of its owner's turns, <sequel>",
        "destroy all <plural>. draw a card for each card destroyed this way",
    ],
    "sentence": [
        "<simple>", "<simple>", "<simple>", "<simple> and <simple>", "<simple>, then <simple>",
        "if <condition>, <simple>", "<simple> if <condition>", "<simple> unless <condition>",
        "you may <order>", "<cost> to <order>", "<cost>: <simple>", "<simple> for each <counted>",
        "choose one: <simple>; or <simple>", "<lasting> <duration>", "<lasting> <duration>",
        "this turn, <event>, <simple>", "at the start of your next turn, <simple>",
        "<simple> for every 2 <plural>", "draw 1, or 2 if <condition>",
        "deal X damage to <anyone>, where X is <amount>", "<lasting> for its next attack",
        "<simple> unless your opponent discards a card",
    ],
    "simple": ["<order>", "<order>", "<order>", "<lasting>", "<player> <does>"],
    "order": [
        "draw <number>", "draw cards equal to <amount>", "discard a card", "discard your hand",
        "discard <number> cards at random", "deal <number> damage to <anyone>",
        "deal damage equal to <amount> to <anyone>", "gain <number> {points}",
        "lose {points} equal to <amount>", "destroy <cards>", "sacrifice a {unit}",
        "return <cards> to its owner's hand", "put <cards> on top of {your_deck}",
        "return a <noun> from {your_discard} to your hand",
        "shuffle {your_discard} into {your_deck}",
        "put the top <number> cards of <whose> {deck} into their {discard}",
        "search {your_deck} for a <noun> and put it into your hand", "look at <whose> hand",
        "reveal the top card of {your_deck}", "summon a <noun> from {your_discard}",
        'summon "Plain" from your hand or {deck}', 'create <number> "Plain" tokens',
        'create "Plain" tokens equal to <amount>', "create a copy of <cards>",
        "combine two {units} you control", "combine this with <cards>", "take control of <cards>",
        "swap the {stats} of this and target {unit}", "set the {stat} of <cards> to <amount>",
        "double the {stat} of <cards>", "heal <cards> by <amount>", "fully heal <cards>",
        "put <number> mold counters on <cards>", "remove all mold counters from <cards>",
        "prevent the next <number> damage to <anyone>", "take an extra turn", "cancel the attack",
        "destroy target opponent", "swap hands with <player>", "gain <number> {resources}",
        "exchange control of this and target enemy {unit}", "repair a shield", "gain a shield",
        "deal <number> damage divided as you choose among <cards>", "this fights <one>", "scry 2",
        "redirect the attack to <one>", "exile <cards>", "deal 1 damage to a random {unit} 3 times",
        "put a {spell} from {your_discard} onto the field face down",
        "use the effect of <cards> again", "end the turn", "steal 1 {stat} from <one>",
        "raise the {stat} of <cards> by 2, to a maximum of 5",
    ],
    "does": [
        "draws <number>", "discards a card", "sacrifices a {unit}", "loses <number> {points}",
        "gains 1 {point} for each {unit} they control", "skips their next turn", "mills <number>",
        "loses a shield", "returns a {unit} they control to their hand", "may draw a card",
        "discards a card or sacrifices a {unit}", "draws a card and discards a card",
        "discards a card of your choice",
    ],
    "lasting": [
        "<cards> gains <number> {stats}", "<cards> loses {stats} equal to <amount>",
        "<cards> gets +<number> {stats}", "<cards> <trait>", "<cards> loses its effects",
        "<cards> gains Ripen <number>", "<player> cannot play {spells}", "<rule>",
    ],
    "standing": [
        "<group> has +<number> {stats}", "<group> has -1 {stat} for each <counted>",
        "<group> <trait>", "<group> has Ripen 1", "<rule>", "your opponent cannot play <plural>",
        "this card's {stat} is equal to <amount>",
    ],
    "trait": [
        "cannot attack", "cannot be attacked", "cannot be targeted", "can attack directly",
        "cannot be destroyed", "cannot be destroyed by effects", "must be attacked first",
        "cannot be attacked by <plural>", "cannot be targeted by {spells}", "may attack twice",
        "takes <number> less damage", "deals 1 more damage in battle", "cannot defend",
        "cannot attack the turn it is played", "must attack if able", "cannot attack <plural>",
        "cannot be returned to its owner's hand", "cannot change control", "cannot lose {stats}",
        "takes 1 less damage from {spells}",
        "can only attack <plural>", "cannot take more than 1 damage", "defends for free",
    ],
    "rule": [
        "your hand limit is <number>", "attacking costs you <number> less {resources}",
        "you may play 1 more {unit}", "your {spells} cost 1 less", "you take 1 less damage",
        "each opponent cannot draw cards", "your opponent can only play 1 {spell}",
        "your opponent must pay 2 {points} to play {spells}", "your opponent cannot attack this",
        "your opponent plays with their hand revealed", "attacking you costs 2 more {resources}",
        "each card in {your_discard} is worth 1 more {resources}",
        "attacking costs <player> 1 {point}", "your opponent cannot activate face-down cards",
    ],
    "cost": [
        "discard a card", "sacrifice this", "sacrifice another {unit}", "pay <number> {points}",
        "pay <number> {resources}", "remove <number> mold counters from this",
        "return a {unit} you control to your hand", "<cost> and <cost>",
    ],
    "opening": [
        "choose <cards>", "destroy <cards>", "<cards> gains 1 {stat}", "create a copy of <cards>",
    ],
    "sequel": [
        "it gains <number> {stats}", "return it to its owner's hand", "its owner draws a card",
        "draw cards equal to its {stat}", "it deals 1 damage to <anyone>", "it <trait> <duration>",
        "it gains {stats} equal to its {stat}", "destroy all other {units}",
        "<simple> for each mold counter on it", "its owner <does> for each card in their hand",
    ],
    "reaction": ["<sequel>", "that player discards a card", "draw that many cards", "cancel it"],
    "test of it": [
        "its {stat} is <bound>", "it is damaged", "it is a smelly {unit}", "you control it",
    ],
    "trigger": [
        "<event>", "<event>", "at the start of your turn", "at the end of each turn",
        "at the start of your opponent's turn",
    ],
    "event": [
        "when this is <done>", "when <one> is <done>", "when this attacks", "after <one> attacks",
        "when this destroys <one>", "whenever <someone> plays a {spell}", "when you are attacked",
        "whenever you draw a card", "whenever <one> deals damage to <someone>",
        "whenever you gain {points}", "whenever you lose a shield", "when this defends",
        "whenever <someone> uses an ability", "when this is paid as {resources}",
        "whenever this or another {unit} is destroyed", "when this leaves the field",
    ],
    "happening": ["this is <done>", "<one> is <done>", "you draw a card", "this attacks"],
    "done": ["played", "summoned", "destroyed", "discarded", "combined", "damaged", "attacked"],
    "fate": ["this would be destroyed", "<one> would be damaged", "you would draw a card"],
    "condition": ["<test>", "<test>", "<test>", "<test> and <test>", "<test> or <test>"],
    "test": [
        "you have <bound> {points}", "you have fewer {points} than your opponent",
        "<someone> controls <bound> <plural>", "your opponent controls no {units}",
        "your hand is empty", "this has <bound> mold counters", "<amount> is <bound>",
        'you control "Plain"', "there are <bound> <plural> in {your_discard}", "it is your turn",
        "you played a {spell} this turn", "you have more cards in your hand than <someone>",
        "this attacked during your last turn",
        "you do not control a <noun>", "you have <bound> shields",
    ],
    "bound": ["<number> or more", "<number> or fewer", "exactly <number>", "more than <number>"],
    "duration": [
        "this turn", "until end of turn", "until your next turn", "during their next turn",
        "for one complete turn", "until the end of your next turn", "for this attack",
    ],
    "amount": [
        "<atom>", "<atom>", "<atom>", "twice <atom>", "half <atom>", "half <atom>, rounded up",
        "<atom> plus <number>", "<atom> minus <atom>",
    ],
    "atom": [
        "<number>", "this card's {stat}", "the number of <plural>", "your {points}",
        "the number of cards in <whose> hand", "the number of mold counters on this",
        "the {stat} of target {unit}", "this card's printed {stat}",
        "the highest {stat} among <plural>", "the damage dealt in this attack",
    ],
    "counted": ["<noun>", "<noun> you control", "card in <whose> hand", "mold counter on this"],
    "anyone": ["<cards>", "<cards>", "<player>", "any target", "this and <player>"],
    "cards": [
        "this", "target <noun>", "target <noun>", "<one>", "two <plural>", "up to two <plural>",
        "all <plural>", "each <noun>", "a random <noun>", "the {unit} with the highest {stat}",
    ],
    "group": ["this", "this", "each <noun>"],
    "one": ["a <noun>", "another <noun>"],
    "noun": ["<before> {unit} <after>", "{unit}", "card"],
    "plural": ["<before> {units} <after>", "{units}"],
    "before": ["", "", "enemy", "smelly", "damaged", "non-token"],
    "after": [
        "", "", "", "you control", "with {stat} <bound>", 'named "Plain"', "with a mold counter",
        "with {stat} less than this card's {stat}", "with Ripen", "with {stat} 2 to 4",
    ],
    "player": [
        "your opponent", "target opponent", "target player", "each player", "each opponent",
        "a random player",
    ],
    "someone": ["your opponent", "a player", "an opponent"],
    "whose": ["your", "your opponent's", "target player's"],
    "number": ["1", "2", "2", "3"],
}  # fmt: skip


def write_line(rng, game):
    words = fillings(game)
    labels = [name for name, label in game.labels.items() if not label.is_cost]

    def part(match):
        options = labels if match[1] == "label" else PARTS[match[1]]
        usable = [text for text in (each.format_map(words) for each in options) if "?" not in text]
        return re.sub("<(.*?)>", part, rng.choice(usable or ["?"]))

    return " ".join(re.sub("<(.*?)>", part, "<line>").split())


def write_set(rng, game, name, size):
    """The text of a set of random cards, which are called Card 0, Card 1 and so on."""
    words = fillings(game)
    stat = words["stat"]
    keyword = "at the start of your turn, " + (
        "draw N" if stat == "?" else f"this gains N {words['stats']}"
    )

    def card(kind, title, *lines):
        stats = [f"{each}: {rng.randint(1, 6)}" for each in game.types[kind].stats]
        return f'{kind} "{title}"\n' + "".join(f"  {line}\n" for line in (*stats, *lines))

    parts = [f"game: {name}\n", f'keyword "Ripen N"\n  {keyword}\n']
    parts.append(card(words["unit"], "Plain", "tags: smelly"))
    for number in range(size):
        kind = rng.choice([words["unit"], words["unit"], *game.types])
        parts.append(card(kind, f"Card {number}", write_line(rng, game)))
    return "\n".join(parts)
