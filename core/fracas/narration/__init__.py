"""Events as text for people and as plain data for programs. There is no terminal here."""

from typing import TYPE_CHECKING

from fracas.lazy import on_demand

if TYPE_CHECKING:
    from fracas.narration.chat import chat_text
    from fracas.narration.data import event_data, events_data, fight_data, fighter_data
    from fracas.narration.hindsight import Restated
    from fracas.narration.narrator import Line, Narrator, narrate, retell, this_round
    from fracas.narration.retelling import Retold
    from fracas.narration.standings import fighter_rows
    from fracas.narration.transcript import markdown
    from fracas.narration.veil import (
        NO_SIDE,
        Hid,
        Revealed,
        StillHid,
        Veil,
        concealed,
        known_fighters,
        secret_sides,
    )
    from fracas.narration.wording import health_text, outcome_text, state_text
else:
    # In the order of need, so that a narrated fight loads only the first few.
    __getattr__, __dir__ = on_demand(
        globals(),
        *("wording", "retelling", "hindsight", "veil", "narrator", "standings"),
        *("data", "chat", "transcript"),
    )

__all__ = [
    "NO_SIDE",
    "Hid",
    "Line",
    "Narrator",
    "Restated",
    "Retold",
    "Revealed",
    "StillHid",
    "Veil",
    "chat_text",
    "concealed",
    "event_data",
    "events_data",
    "fight_data",
    "fighter_data",
    "fighter_rows",
    "health_text",
    "known_fighters",
    "markdown",
    "narrate",
    "outcome_text",
    "retell",
    "secret_sides",
    "state_text",
    "this_round",
]
