"""Solves a fight of millions of positions, by leaving out the least likely and counting them.

A position is a row of numbers (rows.py). A step is cut into stages (stages.py), each of which reads
few columns, so that a few runs of the rules tell what it does to any row (learning.py). From there
on it is arithmetic on arrays: moves.py, chain.py and solving.py.
"""

from fracas.odds.exact.bulk.solving import solve_in_bulk

__all__ = ["solve_in_bulk"]
