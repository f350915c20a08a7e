"""From users' files to rules and sheets. Start with encounters/load.py."""

from typing import TYPE_CHECKING

from fracas.lazy import on_demand
from fracas.registry import API_VERSION, Imported, Importer, Library, Plugin

if TYPE_CHECKING:
    from fracas.loading.encounters.encounter import Encounter, run_in_a_row
    from fracas.loading.encounters.load import is_save, load_encounter
    from fracas.loading.encounters.writing import text_with_orders
    from fracas.loading.rosters.bestiary import BestiaryEntry, bestiary
    from fracas.loading.rosters.importing import ImportedRoster, import_roster, read_stat_blocks
    from fracas.loading.rulesets.ruleset import Ruleset, load_ruleset
else:
    # In the order of need, so that a narrated fight loads only the first few.
    __getattr__, __dir__ = on_demand(
        globals(),
        *("encounters.load", "encounters.encounter", "rosters.bestiary"),
        *("encounters.writing", "rosters.importing"),
    )

__all__ = [
    "API_VERSION",
    "BestiaryEntry",
    "Encounter",
    "Imported",
    "ImportedRoster",
    "Importer",
    "Library",
    "Plugin",
    "Ruleset",
    "bestiary",
    "import_roster",
    "is_save",
    "load_encounter",
    "load_ruleset",
    "read_stat_blocks",
    "run_in_a_row",
    "text_with_orders",
]
