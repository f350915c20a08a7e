"""Taking fighters, encounters and campaigns to another game, with no code for any pair of games.

Start with conversion.py, then placing.py.
"""

from fracas.converting.conversion import Conversion, convert, takes_columns

__all__ = ["Conversion", "convert", "takes_columns"]
