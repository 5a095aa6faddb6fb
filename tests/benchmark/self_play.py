"""Plays random games with whichever cardc is installed, and prints its speed and their digest.

usage: python self_play.py GAMES SET...
"""

import hashlib
import random
import sys
import time

from cardc.compiler import build_pool, load_sets
from cardc.runtime import Game


def play(pool, games, trail):
    named = [name for name, deck in pool.decks.items() if deck.format == "standard"]
    rules = pool.formats["standard"]
    is_shared = any(zone.shared for zone in rules.zones if zone.key == "deck")
    decks = named[: 1 if is_shared else 2] or ([] if getattr(pool, "piles", None) else [pool.cards])
    rng = random.Random(1)

    def answer(choice):
        trail.append(given := choice.random_answer(rng))
        return given

    players = max(rules.min_players, min(2, rules.max_players))
    decks = decks if len(decks) in (0, players) else decks[:1]
    return [Game(pool, decks, seed=seed, players=players).play(answer)[:4] for seed in range(games)]


if __name__ == "__main__":
    pools = [build_pool(each) for path in sys.argv[2:] for each in load_sets(path)]
    answers, began = [], time.process_time()
    results = [play(pool, int(sys.argv[1]), answers) for pool in pools]
    speed = len(answers) / (time.process_time() - began)
    digest = hashlib.sha256(repr((answers, results)).encode()).hexdigest()[:16]
    print(f"{speed:.0f} decisions/CPU-s, games {digest}")
