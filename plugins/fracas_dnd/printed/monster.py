"""One printed block, as the JSON that the SRD's importer reads."""

import re
from fractions import Fraction
from typing import Any, get_args

from fracas import PrintedBlock
from fracas_dnd.moves import ABILITIES, DamageType
from fracas_dnd.printed.layout import ENTRY, SECTION
from fracas_dnd.printed.multiattack import routines
from fracas_dnd.printed.spells import spellcasting
from fracas_dnd.srd.hits import set_aside
from fracas_dnd.srd.monsters import SCORES, read_monster
from fracas_dnd.srd.prose import Keys, number

_SECTIONS = {
    "traits": "special_abilities",
    "bonus actions": "special_abilities",
    "actions": "actions",
    "reactions": "reactions",
    "legendary actions": "legendary_actions",
}
_BONUS = re.compile(r"([A-Za-z]+):? ([+-]) ?(\d{1,3})")
_SCORE = r"(?<![\d(+-])(?<![(+-] )(\d{1,2})\b"


def read_block(block: PrintedBlock) -> None:
    values, block.values = block.values, {}
    ac, hp = (number(r"^(\d{1,9})\b(?!d)", values[key].replace(",", "")) for key in ("ac", "hp"))
    monster = {"name": block.name, "hit_points": hp, **_body(block, values), **_entries(block)}
    monster["armor_class"] = _armour_class(block, values["ac"], ac) if ac else 0
    if hp and re.search(r"\d", re.sub(r"^[\d,]+ ?(?:\([\dd +-]+\))?", "", values["hp"])):
        block.keep(f"Hit Points {values['hp']}")
    block.values |= {key: values[key] for key, found in (("ac", ac), ("hp", hp)) if found is None}
    fighter = read_monster(monster)
    block.unmodelled += fighter.get("unmodelled", ())
    if "challenge_rating" in monster:
        block.keys |= {key: fighter[key] for key in ("notes", "tier")}
    for stat, value in fighter["dnd"].items():
        if not block.put(stat, value):
            _put_in_part(block, stat, value)
    _keep_losses(block, monster)


def _armour_class(block: PrintedBlock, text: str, first: int) -> int:
    """Mage Armor lasts all day, so it is taken as cast. Other second values are not."""
    warded = number(r"(\d{1,3}) with mage armou?r", text.lower())
    if warded:
        block.remarks.append(f"Mage Armor is taken as cast, for an Armor Class of {warded}")
    # A signed number is a magic item's bonus, and the 2024 books put Initiative on this line.
    scores = re.findall(r"(?<![\d+-])\d+", text.partition("Initiative")[0])
    if len(scores) > 1:
        block.keep(f"Armor Class {text}", matters=not warded or len(scores) > 2)
    return warded or first


def _body(block: PrintedBlock, values: dict[str, str]) -> Keys:
    size, kind, *_ = [*re.findall(r"\w+", re.sub(r" or \w+", "", values.get("kind", ""))), "", ""]
    speeds = re.findall(r"(?:([a-z]+) )?(\d{1,4}) ?f", values.get("speed", "30 ft").lower())
    saves = _bonuses(values.get("saves", ""))
    saves |= _bonuses(re.sub(r" \d+ [+-]\d+(?= [+-]\d)", "", values.get("scores", "")))
    bonuses = {f"saving-throw-{name[:3]}": n for name, n in saves.items() if name[:3] in ABILITIES}
    bonuses |= {f"skill-{name}": n for name, n in _bonuses(values.get("skills", "")).items()}
    body: Keys = {
        "size": size or "medium",
        "type": kind or "humanoid",
        "speed": {way or "walk": feet for way, feet in reversed(speeds)},
        "proficiencies": [{"proficiency": {"index": k}, "value": n} for k, n in bonuses.items()],
        "senses": dict.fromkeys(re.findall(r"\w+", values.get("senses", "").lower())),
        **dict(zip(SCORES, _scores(block, values.get("scores", "")), strict=True)),
    }
    harms, _, states = values.get("immunities", "").partition(";")
    if states.istitle():  # The 2024 books list the conditions here.
        values |= {"immunities": harms, "condition_immunities": states}
    conditions = re.findall(r"[a-z]+", values.get("condition_immunities", "").lower())
    body["condition_immunities"] = [{"index": each} for each in conditions if each != "and"]
    for key in ("resistances", "immunities", "vulnerabilities"):
        body[f"damage_{key}"] = _harms(values.get(key, ""))
    if rating := re.match(r"\d{1,2}(?:/[248])?", values.get("challenge", "")):
        body["challenge_rating"] = float(Fraction(rating[0]))
        body["proficiency_bonus"] = max(2, 2 + (int(body["challenge_rating"]) - 1) // 4)
    return body


def _bonuses(text: str) -> dict[str, int]:
    return {name.lower(): int(sign + digits) for name, sign, digits in _BONUS.findall(text)}


def _scores(block: PrintedBlock, text: str) -> list[int]:
    """The six scores, whether they follow all their names or each its own."""
    named = [number(rf"\b{name}\w*:? {_SCORE}", text.lower()) for name in ABILITIES]
    scores = [each for each in named if each is not None]
    if len(scores) != len(ABILITIES):
        scores = [*map(int, re.findall(_SCORE, text))]
    if len(scores) == len(ABILITIES):
        return scores
    block.kept += [text] if text else []
    block.unmodelled.append("ability scores (all are taken as 10)")
    return [10] * len(ABILITIES)


def _harms(text: str) -> list[str]:
    """Types of damage, and whole phrases such as "bludgeoning, and slashing from ..."."""
    harms = []
    for part in re.split(r";", text.lower().replace("non-magical", "nonmagical")):
        listed, _, source = part.partition(" from ")
        words = [each for each in re.split(r",? and |, ?", listed.strip(" .")) if each]
        plain = [each for each in words if each in get_args(DamageType)]
        if source:
            plain = [each for each in plain if each not in ("bludgeoning", "piercing", "slashing")]
        harms += plain
        harms += [part.strip()] if source else [each for each in words if each not in plain]
    return [each for each in harms if any(map(str.isalpha, each)) and each != "none"]


def _entries(block: PrintedBlock) -> dict[str, list[Keys]]:
    entries: dict[str, list[Keys]] = {each: [] for each in _SECTIONS.values()}
    paragraphs, block.prose, section = block.prose, [], "traits"
    for text in paragraphs:
        if SECTION.fullmatch(text):
            section = text.lower()
            block.unmodelled += [section] if section.startswith(("lair", "mythic")) else []
        elif section not in _SECTIONS:
            block.keep(text, matters=False)
        elif found := ENTRY.fullmatch(text):
            entry = _entry(found[1], found[2])
            entry["desc"], unread = set_aside(entry["desc"])
            for clause in unread:
                block.keep(f"{found[1]}: {clause}", matters="with two hands" not in clause)
            is_action = section == "traits" and re.match(r"Multiattack|.{,90}? to hit, r", text)
            listed = "special_abilities" if "spellcasting" in entry else _SECTIONS[section]
            entries["actions" if is_action else listed].append(entry)
        elif section == "legendary actions" and "legendary action" in text.lower():
            if (count := number(r"(\d) legendary actions", text)) not in (None, 3):
                block.put("legendary_actions", count)
        else:
            block.prose.append(text)
    for action in entries["actions"]:
        if action["name"].startswith("Multiattack"):
            lists = routines(action["desc"], entries["actions"])
            action["action_options"] = {"from": {"options": [{"items": each} for each in lists]}}
            if re.search(r"in place of|instead of|replace|casts", action["desc"]):
                block.unmodelled.append("the substitutions of Multiattack")
    return entries


def _entry(name: str, text: str) -> Keys:
    # The 2024 books word an attack otherwise, and give types of damage a capital.
    text = re.sub(r"Attack Roll: ([+-]\d+)(?: to hit)?", r"Attack: \1 to hit", text)
    text = re.sub(r"(?<=[\d)] )[A-Z]\w+(?= damage)", lambda kind: kind[0].lower(), text)
    text = re.sub(r"(Hit: |plus )(\d+d\d+(?: ?[+-] ?\d+)?) ", r"\g<1>0 (\2) ", text)
    entry: Keys = {"name": name, "desc": text}
    if least := number(r"Recharge (\d)", name):
        entry["usage"] = {"type": "recharge on roll", "min_value": least}
    elif times := number(r"(?i)(\d{1,3})/day", name):
        entry["usage"] = {"type": "per day", "times": times}
    elif "Recharges after" in name:
        entry["usage"] = {"type": "recharge after rest", "rest_types": name.lower()}
    if "Spellcasting" in name and (casting := spellcasting(text, entry.get("usage", {}))):
        entry["spellcasting"] = casting
    return entry


def _put_in_part(block: PrintedBlock, stat: str, value: Any) -> None:
    """Keep the actions that the rules accept, when they refuse one."""
    if stat != "actions":
        block.keep(f"{stat} {value}")
        return
    moves = {name: move for name, move in value.items() if block.accepts(stat, {name: move})}
    block.unmodelled += (name for name in value if name not in moves)
    block.stats[stat] = moves
    for key in ("multiattack", "legendary"):
        if any(name in str(block.stats.get(key)) for name in value.keys() - moves.keys()):
            del block.stats[key]
            block.unmodelled.append(key)


def _keep_losses(block: PrintedBlock, monster: Keys) -> None:
    """Put the whole text of each entry that has no rule in the fighter's notes."""
    for section in dict.fromkeys(_SECTIONS.values()):
        for entry in monster[section]:
            name = entry["name"].partition(" (")[0]
            if any(lost == name or lost.endswith(f" of {name}") for lost in block.unmodelled):
                notes = [block.keys.get("notes"), f"{entry['name']}. {entry['desc']}"]
                block.keys["notes"] = "\n".join(filter(None, notes))
