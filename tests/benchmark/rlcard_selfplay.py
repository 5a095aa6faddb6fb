"""The peer's side of the self-play benchmark: random Uno with RLCard 1.2.0.

usage: python rlcard_selfplay.py CPU_SECONDS env|raw

"env" steps through the environment, which builds an observation each time; "raw" steps the bare
game. A decision is one step, even one with a single legal action.
"""

import random
import sys
import time

import numpy as np
import rlcard

budget, is_raw = float(sys.argv[1]), sys.argv[2] == "raw"
np.random.seed(1)
rng = random.Random(1)
env = rlcard.make("uno", config={"seed": 1})
decisions = 0
began = time.process_time()
while time.process_time() - began < budget:
    state, _ = env.game.init_game() if is_raw else env.reset()
    while not env.is_over():
        action = rng.choice(list(state["legal_actions"]))
        state, _ = env.game.step(action) if is_raw else env.step(action)
        decisions += 1
print(f"{decisions / (time.process_time() - began):.0f} decisions/CPU-s")
