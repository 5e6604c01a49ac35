"""The epidemic model on a torus, in vectorised NumPy. Usage: epidemic.py SIZE GENERATIONS. It prints how many are sick."""
import sys

import numpy as np

HEALTHY, SICK, IMMUNE = range(3)
size, generations = map(int, sys.argv[1:])
random = np.random.default_rng(1)

# The chance of moving on to the next state, by state and by sick neighbours.
chances = np.empty((3, 9), np.float32)
chances[HEALTHY] = 1 - 0.8 ** np.arange(9)
chances[SICK] = 0.1
chances[IMMUNE] = 0.01

cells = (random.random((size, size)) < 0.01).astype(np.uint8)
for _ in range(generations):
    is_sick = (cells == SICK).view(np.uint8)
    padded = np.pad(is_sick, 1, mode="wrap")
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    sick = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] - is_sick
    cells += random.random(cells.shape, np.float32) < chances.take(cells * np.uint8(9) + sick)
    cells *= cells <= IMMUNE

print(np.count_nonzero(cells == SICK))
