"""A monster's actions, multiattack and legendary actions."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import Factory, define

from fracas import Dice
from fracas_dnd.srd import prose
from fracas_dnd.srd.hits import is_misread, set_aside
from fracas_dnd.srd.prose import Keys
from fracas_dnd.srd.vocabulary import HARMLESS_ACTIONS, TOO_ODD_ACTIONS

COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_GRAB = "Grab"
_MOST_ATTACKS = 100


@define
class Actions:
    """The `moves` that have been read, by name, and the names of what was `lost`."""

    moves: dict[str, Keys] = Factory(dict)
    lost: list[str] = Factory(list)

    def find(self, name: str) -> str | None:
        """Return the move that a description calls by this name, in any case or number."""
        wanted = _stem(name)
        return next((each for each in self.moves if _stem(each) == wanted), None)

    def add(self, action: dict[str, Any], **more: Any) -> None:
        name, text = plain_name(action["name"]), prose.tidy(action["desc"])
        more |= _usage(action.get("usage", {}))
        breaths = re.findall(r"(\w+ Breath)\. (.*?)(?=\w+ Breath\. |$)", text)
        for each, part in breaths or [(name, text)]:
            if each in HARMLESS_ACTIONS:
                continue
            losses, (kept, unread) = prose.losses(part), set_aside(part)
            if unread and is_misread(part, kept):
                losses.append("conditional part")
                part = kept
            found = {} if each in TOO_ODD_ACTIONS else dict(self._read(each, part))
            shared = {"shares": name} if breaths else {}
            self.moves |= {key: move | more | shared for key, move in found.items()}
            self.lost += [f"the {x} of {each}" for x in losses] if found else [each]

    def _read(self, name: str, text: str) -> Iterator[tuple[str, Keys]]:
        melee, ranged = prose.attacks(text)
        if melee and "Instead of dealing damage" in text:
            yield name, melee | {"on_hit": {}}
            escape = prose.number(r"escape DC (\d+)", text)
            hold = {"condition": ["grappled"], "until": "escape", "escape": escape}
            yield _GRAB, melee | {"damage": [], "on_hit": hold}
        elif (attack := melee or ranged) and (attack["damage"] or attack["on_hit"]):
            if melee:
                yield name, melee
            if ranged:
                yield f"Thrown {name}" if melee else name, ranged
        elif "makes one bite attack against" in text and (bite := self.find("bite")):
            swallow = prose.consequences(text)
            limits = {key: swallow.pop(key, None) for key in ("needs", "largest")}
            yield name, self.moves[bite] | limits | {"on_hit": swallow}
        elif (dice := prose.dice_in(text)) and "magically regains" in text:
            yield name, {"target": "ally" if "touches" in text else "self", "heal": dice}
        elif (effect := prose.consequences(text)).get("save"):
            # One that waits on a grapple is of no use unless something grapples.
            grapples = any(
                "grappled" in m.get("on_hit", {}).get("condition", ()) for m in self.moves.values()
            )
            if grapples or not effect.get("needs"):
                yield name, effect | prose.scope(text)

    def multiattack(self, action: dict[str, Any], traits: str) -> list[list[str]]:
        text = prose.tidy(action["desc"])
        if after := re.search(r"with its (\w+)\. If that attack hits, .* one (\w+) attack", text):
            first, second = map(self.find, after.groups())
            if first and second:
                self.moves[first]["on_hit"] = {"then": second}
                return []
        choices = action.get("action_options", {}).get("from", {}).get("options")
        lists = [each.get("items", [each]) for each in choices or ()] or [action.get("actions", [])]
        routines = [self._routine(items, text, traits) for items in lists]
        tidy = [each for each in routines if len(each) > 1 and not self._mixes_ranges(each)]
        if not (kept := tidy or [each for each in routines if len(each) > 1]):
            self.lost.append("Multiattack")
        return [list(each) for each in dict.fromkeys(map(tuple, kept))]

    def _routine(self, items: list[dict[str, Any]], text: str, traits: str) -> list[str]:
        steps: list[str] = []
        for item in items:
            if name := self.find(plain_name(item["action_name"])):
                steps += [name] * min(_MOST_ATTACKS, self._count(name, item["count"], text, traits))
        shots = re.search(r"(\w+) ranged attacks", text)
        if shots and COUNTS.get(shots[1]) == len(steps) and len(set(steps)) == 1:
            steps = [self.find(f"Thrown {steps[0]}") or steps[0]] * len(steps)
        steps.sort(key=lambda name: bool(self.moves[name].get("needs")))
        if _GRAB in self.moves and steps and self.moves[steps[-1]].get("needs"):
            steps[0] = _GRAB
        return steps

    def _count(self, name: str, count: object, text: str, traits: str) -> int:
        if f"also make a {name.lower()} attack" in text:
            return 1
        if str(count).isdigit():
            return int(str(count))
        if heads := re.search(r"has (\w+) heads", traits):
            return COUNTS.get(heads[1], 1)
        self.lost.append("a rolled number of attacks")
        return int(Dice.parse(str(count)).mean)

    def _mixes_ranges(self, routine: list[str]) -> bool:
        attacks = [self.moves[name] for name in routine if "to_hit" in self.moves[name]]
        return len({"range" in each for each in attacks}) > 1

    def legendary(self, listed: list[dict[str, Any]], cantrips: list[str]) -> dict[str, int]:
        costs: dict[str, int] = {}
        for action in listed:
            name, text = plain_name(action["name"]), prose.tidy(action["desc"])
            named = re.findall(
                r"(?:makes (?:one|a)|or|uses|with)(?: its)? (?!attack|uses)([\w ]+?)"
                r"(?= attack| or |\.$)",
                text,
            )
            names = [found for each in named if (found := self.find(each))]
            if "casts a cantrip" in text:
                names = cantrips
            elif (not names and " makes one " not in text) or "saving throw" in text:
                self.add(action, when="legendary")
                names = [name] if name in self.moves else []
            costs |= dict.fromkeys(names, prose.number(r"Costs (\d)", action["name"]) or 1)
        return costs


def plain_name(name: str) -> str:
    """Return a name without its remark in brackets."""
    return name.partition("(")[0].strip()


def _stem(name: str) -> str:
    return name.casefold().removesuffix("s")


def _usage(usage: dict[str, Any]) -> Keys:
    match usage.get("type"):
        case "recharge on roll":
            return {"recharge": usage["min_value"]}
        case "per day":
            return {"uses": usage["times"]}
        case "recharge after rest":
            return {"uses": 1, "per": "short rest" if "short" in usage["rest_types"] else None}
    return {}
