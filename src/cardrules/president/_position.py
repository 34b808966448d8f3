"""Setting up a round that is under way, and changing the seats between two rounds."""

from collections import Counter
from collections.abc import Iterable

import attrs

from cardrules._core.cards import Card
from cardrules._core.dealing import DealLike, Hands, check_hands, in_order, read_deal, read_hand
from cardrules._core.errors import ConfigError, shown
from cardrules._core.match import Match, checked_seats, match_at
from cardrules._core.options import checked_whole
from cardrules._core.pack import together, without
from cardrules._core.refusals import check_instance
from cardrules.president._config import Config, pack_of, points_by_place, reaches_target
from cardrules.president._engine import Referee, dealt_hands
from cardrules.president._events import Result
from cardrules.president._round import Start
from cardrules.president._rulebook import rulebook_of
from cardrules.president._state import State
from cardrules.president.rules import Rule


def position(
    config: Config,
    hands: DealLike,
    *,
    seed: int | None = None,
    deal_number: int = 0,
    scores: Iterable[int] | None = None,
    ranking: Iterable[int] = (),
    finished: Iterable[int] = (),
    penalised: Iterable[int] = (),
    opener: int | None = None,
    revolution: bool = False,
    clockwise: bool = True,
    unseen: Iterable[Card | str] | str | None = None,
) -> State:
    """A state between two tricks, with any exchange over.

    Cards in no hand count as played in sight of all. Under ``hand_size`` they stay unseen, or just
    those do that ``unseen`` lists. Later rounds come from ``seed``.

    ``ranking`` is the round before, from first to last. ``finished`` holds the seats that are out,
    in order, and ``penalised`` those of them that fouled or fell. ``opener`` defaults to the first
    seat with cards. ``revolution`` and ``clockwise`` give the order and the direction in force.

    An impossible position raises :class:`~cardrules.ConfigError`. The checks are of what you
    state, and do not search for a line of play that leads there.

    >>> state = position(Config(players=3), "8c 2h | | 4s Ks", finished=[1], opener=2)
    >>> state.to_act, state.hand_sizes
    ((2,), (2, 0, 2))
    """
    match = match_of(config, seed, deal_number, scores)
    held = read_deal(hands, "hands")
    check_hands(held, "hands", config.players, 0, pack_of(config).deck)
    if opener is None:
        opener = next((seat for seat, hand in enumerate(held) if hand), 0)
    out = checked_seats("finished", finished, config.players)
    fouled = checked_seats("penalised", penalised, config.players)
    start = Start(
        played=_seen(config, held, unseen),
        opener=checked_whole("opener", opener, 0, config.players - 1),
        finished=out,
        penalised=tuple(sorted(fouled, key=(out + fouled).index)),
        revolution=revolution,
        clockwise=clockwise,
    )
    return first_state(match, held, checked_ranking(match, ranking), start)


def match_of(
    config: Config, seed: int | None, deal_number: int, scores: Iterable[int] | None
) -> Match[Config, Result]:
    check_instance(config, Config)
    widest = max(map(abs, points_by_place(config)))
    match: Match[Config, Result] = match_at(
        config,
        seed,
        deal_number,
        scores,
        players=config.players,
        length=config.rounds,
        widest=widest,
    )
    if reaches_target(config, match.scores):
        raise ConfigError(f"scores reach the target of {config.target_score}: the match is over.")
    return match


def checked_ranking(match: Match[Config, Result], ranking: Iterable[int]) -> tuple[int, ...]:
    players = match.config.players
    seats = checked_seats("ranking", ranking, players)
    if seats and not match.deal_number:
        raise ConfigError("ranking is that of the round before, so give a deal_number from 1.")
    if len(seats) not in (0, players):
        raise ConfigError(f"ranking takes all {players} seats, from first to last, not {seats}.")
    return seats


def first_state(
    match: Match[Config, Result], hands: Hands, ranking: tuple[int, ...], start: Start | None
) -> State:
    """Where the match's current round begins: at its deal, or else at ``start``."""
    if start is not None:
        _check_seats(match.config, hands, start)
        _check_past(match.config, hands, start)
        _check_penalties(match.config, ranking, start)
    return Referee.at_deal(match, hands, ranking, start).state()


def _in_no_hand(config: Config, hands: Hands) -> tuple[Card, ...]:
    pack = pack_of(config)
    return pack.cards_in(without(pack.whole, together(map(pack.set_of, hands))))


def _seen(
    config: Config, hands: Hands, unseen: Iterable[Card | str] | str | None
) -> tuple[Card, ...]:
    """The cards in no hand, less those that were set aside (P32)."""
    if unseen is None and config.hand_size:
        return ()
    outside, aside = Counter(_in_no_hand(config, hands)), Counter(read_hand(unseen or (), "unseen"))
    if aside and not config.hand_size:
        raise ConfigError("unseen needs the option hand_size. Without it, every card is dealt.")
    for card in aside - outside:
        raise ConfigError(
            f"unseen takes cards that are in no hand, and the pack has no {card} left."
        )
    return tuple((outside - aside).elements())


def _check_seats(config: Config, hands: Hands, start: Start) -> None:
    check_hands(hands, "hands", config.players, 0, pack_of(config).deck)
    if sum(map(bool, hands)) < 2:
        raise ConfigError("hands must give cards to two seats or more, or the round is over.")
    finished = checked_seats("finished", start.finished, config.players)
    for seat, hand in enumerate(hands):
        if hand and seat in finished:
            raise ConfigError(f"finished names seat {seat}, which still has cards.")
        if not hand and seat not in finished:
            raise ConfigError(f"finished must name seat {seat}, which has no cards.")
    if start.penalised != tuple(seat for seat in finished if seat in start.penalised):
        raise ConfigError(f"penalised takes seats that are in finished, not {start.penalised}.")
    if not hands[checked_whole("opener", start.opener, 0, config.players - 1)]:
        raise ConfigError(f"opener is seat {start.opener}, which has no cards.")


def _check_past(config: Config, hands: Hands, start: Start) -> None:
    outside = _in_no_hand(config, hands)
    seen = Counter(outside) & Counter(start.played if config.hand_size else outside)
    if start.played != tuple(seen.elements()):
        raise ConfigError("played must be the cards that are in no hand, in the deck's order.")
    if len(outside) < len(start.finished):
        raise ConfigError("finished names more seats than there are cards outside the hands.")
    for name in ("revolution", "clockwise"):
        if type(flag := getattr(start, name)) is not bool:
            raise ConfigError(f"{name} takes true or false, not {shown(flag)}.")
    if not (start.clockwise or _has_effects(config)):
        raise ConfigError("clockwise is false, but nothing in these rules changes the direction.")
    if start.revolution and not (config.revolution or _has_effects(config)):
        raise ConfigError("revolution is in force, but nothing in these rules turns the order.")


def _check_penalties(config: Config, ranking: tuple[int, ...], start: Start) -> None:
    """A penalised seat has fouled, or is the president and fell as first place was taken (P35)."""
    fouled = set(start.penalised)
    first = next((n for n, seat in enumerate(start.finished) if seat not in fouled), None)
    if config.president_falls and ranking and first is not None:
        president, up_to_first = ranking[0], start.finished[: first + 1]
        if president not in up_to_first:
            if start.finished[first + 1 : first + 2] != (president,) or president not in fouled:
                raise ConfigError(
                    f"seat {president} is a president that has fallen. It has no cards, it is in "
                    f"penalised, and in finished it comes right after seat {up_to_first[-1]}."
                )
            fouled.remove(president)
    if fouled and not rulebook_of(config).has_hook("fouls"):
        raise ConfigError(f"penalised names seat {min(fouled)}, but these rules have no foul.")


def _has_effects(config: Config) -> bool:
    """Whether a house rule has effects. Which they are is not known until it is asked."""
    return any(type(rule).effects is not Rule.effects for rule in config.house_rules)


def reseat(
    state: State,
    seats: Iterable[int | None],
    *,
    config: Config | None = None,
    seed: int | None = None,
) -> State:
    """The round dealt again after players have joined or left, before its first card is played.

    ``seats`` gives, for each seat of the new table, the old seat of its player, or ``None`` for a
    newcomer. Those who stay keep their totals and their order in the ranking. Newcomers start with
    0 points in the middle of the ranking, so none is president or scum while two others stay.

    The options stay, unless ``config`` gives others. The cards come from a new seed, since the
    players have seen those of the old one. ``results`` starts empty.

    >>> from cardrules import president
    >>> last = position(Config(players=3), "3c | 4c 5c | ", finished=[2])
    >>> between = president.apply(last, president.Play(0, "3c"))
    >>> four = reseat(between, [0, 1, 2, None])
    >>> four.scores, president.view(four, 3).previous_ranking
    ((1, 0, 2, 0), (2, 0, 3, 1))
    """
    check_instance(state, State)
    if state.is_over:
        raise ConfigError("The match is over, so there is no next round to join or leave.")
    if state._round.history or state.start:
        raise ConfigError("Seats change between rounds, and this round is under way.")
    if not in_order(seats):
        raise ConfigError(f"seats takes a list of old seats and None, not {shown(seats)}.")
    old = list(seats)
    checked_seats("seats", [seat for seat in old if seat is not None], state.config.players)
    if config is None:
        config = attrs.evolve(state.config, players=len(old))
    elif type(config) is Config and config.players != len(old):
        raise ConfigError(f"seats names {len(old)} players, but config has {config.players}.")

    scores = [0 if seat is None else state.scores[seat] for seat in old]
    ranking = [old.index(seat) for seat in state.previous_ranking if seat in old]
    if state.deal_number:
        middle = (len(ranking) + 1) // 2
        ranking[middle:middle] = [seat for seat, was in enumerate(old) if was is None]
    match = match_of(config, seed, state.deal_number, scores)
    return first_state(match, dealt_hands(match), tuple(ranking), None)
