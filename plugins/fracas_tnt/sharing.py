"""How the losers share out the hits."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress

from attrs import define

from fracas import Fight, Fighter
from fracas_tnt.damage import armour_left
from fracas_tnt.stats import Character

SAFEST = "safest"
EVENLY = "evenly"
BEST_ARMOUR = "best armour"
BY_HAND = "by hand"
CHOICES = (SAFEST, EVENLY, BEST_ARMOUR, BY_HAND)


@define
class Bearers:
    """Fighters, with the armour and health that the hits dealt so far will leave each of them."""

    fighters: list[Fighter]
    armour: list[int]
    health: list[int]

    def take(self, place: int, hits: int, ignores_armour: bool) -> None:
        if not ignores_armour:
            absorbed = min(hits, self.armour[place])
            self.armour[place] -= absorbed
            hits -= absorbed
        health = self.health[place]
        self.health[place] = health - hits if hits < health else 0

    def alive(self) -> "Bearers":
        """Return those who have any health left."""
        if all(health := self.health):
            return self
        fighters, armour = compress(self.fighters, health), compress(self.armour, health)
        return Bearers([*fighters], [*armour], [*filter(None, health)])

    def rooms(self) -> list[int]:
        """Say how many hits each can take and stay standing."""
        return [armour + health - 1 for armour, health in self.ranks()]

    def ranks(self) -> list[tuple[int, int]]:
        """Return each one's armour and health, which is the order in which they take hits."""
        return [*zip(self.armour, self.health, strict=True)]


def as_bearers(fighters: Iterable[Fighter], *, armoured: bool) -> Bearers:
    """Take stock of some fighters. Their armour counts as 0 unless they are `armoured`."""
    listed = [*fighters]
    armour = [_armour(fighter) for fighter in listed] if armoured else [0] * len(listed)
    # Another game's damage mechanic may keep someone fighting at 0 or below.
    health = [left if (left := fighter.health) > 0 else 1 for fighter in listed]
    return Bearers(listed, armour, health)


def _armour(fighter: Fighter) -> int:
    extra = sum(each.bonus("armour") for _, each in fighter.effects()) if fighter.affected else 0
    return armour_left(fighter, extra)


@define
class Split:
    """What a way of sharing settles: a share for each bearer, by their place in the list.

    The way cannot choose between those at the `tied` places, who also take one each of the `rest`.
    """

    settled: list[int]
    tied: Sequence[int] = ()
    rest: Sequence[int] = ()

    def shares(self) -> list[int]:
        """Return each whole share, with the `rest` handed out in the order of `tied`."""
        shares = self.settled.copy()
        for turn, place in enumerate(self.tied):
            shares[place] += self.rest[turn]
        return shares


def evenly(hits: int, bearers: Bearers) -> Split:
    """Give equal shares. Odd hits go to the healthiest, and to wizards last."""
    each, odd = divmod(hits, len(bearers.fighters))
    sturdy = [not fighter.stats(Character).calling.spared for fighter in bearers.fighters]
    split = _fill(odd, [1] * len(sturdy), [*zip(sturdy, bearers.health, strict=True)])
    split.settled = [each + share for share in split.settled]
    return split


def best_armour(hits: int, bearers: Bearers) -> Split:
    """Give the best armoured all that they can take and stay standing, then the next best."""
    rooms = bearers.rooms()
    return _fell(hits, rooms) if hits >= sum(rooms) else _fill(hits, rooms, bearers.ranks())


def safest(hits: int, bearers: Bearers) -> Split:
    """Fill everyone's armour, then take the rest off whoever has the most health."""
    wounds = hits - sum(bearers.armour)
    if wounds < 0:
        return _fill(hits, bearers.armour, bearers.ranks())
    level, odd = _level(wounds, bearers.health)
    if level <= 1:
        return _fell(hits, bearers.rooms())
    shares, tied = bearers.armour.copy(), []
    for place, health in enumerate(bearers.health):
        if health >= level:
            shares[place] += health - level
            tied.append(place)
    return Split(shares, tied, [1] * odd + [0] * (len(tied) - odd)) if odd else Split(shares)


def _level(wounds: int, healths: Sequence[int]) -> tuple[int, int]:
    """Return the health to which wounds bring the healthiest down, and how many are left over."""
    count, left = 0, -wounds
    for health in sorted(healths, reverse=True):
        if count and left >= health * count:
            break
        count += 1
        left += health
    return -(-left // count), -left % count


def _fill(hits: int, rooms: Sequence[int], ranks: Sequence[tuple[int, int]]) -> Split:
    """Fill each bearer's room, from the highest rank down. Those of one rank have equal room."""
    shares = [0] * len(rooms)
    for place in sorted(range(len(rooms)), key=ranks.__getitem__, reverse=True):
        if hits < rooms[place]:
            break
        shares[place] = rooms[place]
        hits -= rooms[place]
    shares[place] += hits
    if ranks.count(last := ranks[place]) == 1:
        return Split(shares)
    tied, rest = [], []
    for place, rank in enumerate(ranks):
        if rank == last:
            tied.append(place)
            rest.append(shares[place])
            shares[place] = 0
    return Split(shares, tied, rest)


def _fell(hits: int, rooms: list[int]) -> Split:
    """Share hits that do not fit in the room above everyone's last point. The last fall first."""
    each, odd = divmod(hits - sum(rooms), len(rooms))
    return Split(rooms, range(len(rooms)), [each] * (len(rooms) - odd) + [each + 1] * odd)


Way = Callable[[int, Bearers], Split]
WAYS: dict[str, Way] = {
    SAFEST: safest,
    EVENLY: evenly,
    BEST_ARMOUR: best_armour,
}

# More shares than this would make no list that a player could read.
_MOST_HITS_BY_HAND = 1_000


def fairly(fight: Fight, way: str, hits: int, bearers: Bearers) -> list[int]:
    """Share in one of the `WAYS`. If the bearers' order would matter, it is drawn by lot."""
    split, fighters = WAYS[way](hits, bearers), bearers.fighters
    if not (tied := split.tied):
        return split.settled
    if split.rest[0] != split.rest[-1] and _are_mixed(fighters[tied[0] : tied[-1] + 1]):
        places = {fighters[place]: place for place in tied}
        split.tied = [places[drawn] for drawn in fight.shuffle_groups(fighters) if drawn in places]
    return split.shares()


def _are_mixed(fighters: Sequence[Fighter]) -> bool:
    """The members of one group are alike, so their order needs no lot."""
    group = fighters[0].sheet.group
    return fighters[-1].sheet.group != group or any(f.sheet.group != group for f in fighters)


def by_choice(fight: Fight, hits: int, bearers: Bearers) -> list[int]:
    """Ask the losers how to share, unless they will all fall whatever they say."""
    if hits >= sum(bearers.armour) + sum(bearers.health):
        return fairly(fight, SAFEST, hits, bearers)
    ways = CHOICES if hits <= _MOST_HITS_BY_HAND else [*WAYS]
    way = fight.choose(_speaker(fight, bearers.fighters), "sharing", ways, SAFEST)
    return _by_hand(fight, hits, bearers) if way == BY_HAND else fairly(fight, way, hits, bearers)


def _speaker(fight: Fight, fighters: Sequence[Fighter]) -> Fighter:
    """Return who answers for the side: someone whose tactics name a way, if anyone's do."""
    views: dict[str, Fighter] = {}
    for fighter in fighters:
        for name in fighter.sheet.tactics.prefer:
            if (way := name.casefold()) in CHOICES:
                views.setdefault(way, fighter)
                break
    return fight.pick(list(views.values())) if views else fighters[0]


def _by_hand(fight: Fight, hits: int, bearers: Bearers) -> list[int]:
    """Ask each for their share until none are left. Nobody takes more than would fell them."""
    shares = []
    room = sum(bearers.armour) + sum(bearers.health)
    for place, fighter in enumerate(bearers.fighters):
        most = bearers.armour[place] + bearers.health[place]
        room -= most
        possible = range(max(0, hits - room), min(hits, most) + 1)
        rest = Bearers(bearers.fighters[place:], bearers.armour[place:], bearers.health[place:])
        shares.append(fight.choose(fighter, "share", possible, safest(hits, rest).shares()[0]))
        hits -= shares[-1]
    return shares
