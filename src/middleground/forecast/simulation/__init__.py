"""Odds, advice and a tournament's size, from playing many tournaments at once with NumPy.

- A *run* is one simulated tournament. A *batch* is many, held as arrays with a row for each seat and a column for each.
- A *lot* is one random number from 0 to 65,535.
- A player's *performance* is their strength plus chance. The highest performance in a game wins it.
- A *swing* is the territories that sets bring a player, or take from them.

Read `seats` for the array arithmetic, `draws` for chance, `steps` for one round's rules and `playout` for the loop.
"""
