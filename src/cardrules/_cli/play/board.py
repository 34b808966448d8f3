"""What the player needs in sight, drawn from the seat's view alone."""

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from rich.text import Text

from cardrules import Card, Suit, king, president
from cardrules._cli.screen import Screen
from cardrules._cli.sheets import glued, in_order, signed

View: TypeAlias = president.View | king.View
_Rows: TypeAlias = list[tuple[str, str]]
"""Each row's label and text."""

_PLAYABLE = r"\[[^\]]*\]"
_LAST_PLAYS = 4


def board(screen: Screen, view: View, seconds_left: float | None) -> list[Text]:
    if isinstance(view, king.View):
        title, rows = _king(screen, view)
    else:
        title, rows = _president(screen, view)
    rows.append((screen.text("play.hand"), _hand(screen, view)))
    width = max(len(label) for label, _ in rows)
    lines = [screen.line(text, indent=f"{label:{width}}  ") for label, text in rows]
    lines[-1].highlight_regex(_PLAYABLE, "bold")
    ask = _question(screen, view)
    if seconds_left is not None:
        ask = f"{screen.text('play.clock', seconds=math.ceil(seconds_left))} {ask}"
    return [screen.rule(title), *lines, screen.line(ask, "green" if view.legal_actions else "dim")]


def _listed(items: Iterable[str]) -> str:
    return ", ".join(map(glued, items))


def _by_seat(screen: Screen, values: Iterable[object]) -> str:
    return _listed(f"{name} {value}" for name, value in zip(screen.names, values, strict=True))


def _president(screen: Screen, view: president.View) -> tuple[str, _Rows]:
    number, rounds = view.deal_number + 1, view.config.rounds
    title = screen.text("label.round_of" if rounds else "label.round", round=number, rounds=rounds)
    if view.revolution:
        title += f": {screen.text('play.revolution')}"
    out = {each.seat: screen.language.title(each.title) for each in view.finished}
    passed = f" ({screen.text('label.passed')})"
    held = [
        f"({out[seat]})" if seat in out else f"{size}{passed * (seat in view.passed)}"
        for seat, size in enumerate(view.hand_sizes)
    ]
    rows = [
        (screen.text("label.score"), _by_seat(screen, view.scores)),
        (screen.text("play.held"), _by_seat(screen, held)),
    ]
    if view.phase is president.Phase.PLAY:
        plays = [f"{screen.names[p.seat]} {screen.language.cards(p.cards)}" for p in view.trick]
        earlier = ["..."] * (len(plays) > _LAST_PLAYS)
        rows.append((screen.text("label.trick"), _listed(earlier + plays[-_LAST_PLAYS:]) or "-"))
    return title, rows


def _king(screen: Screen, view: king.View) -> tuple[str, _Rows]:
    title = screen.text("label.hand_of", hand=view.deal_number + 1, hands=len(view.config.schedule))
    if view.owner is None:
        title += f": {screen.language.contract(view.contract)}"
    elif view.declaration is None:
        title += f": {screen.text('play.festa', owner=view.owner)}"
    else:
        key = "tell.festa.trumps" if view.trump else "tell.festa"
        way = view.declaration.direction
        title += f": {screen.text(key, owner=view.owner, direction=way, trump=view.trump)}"
    rows = [(screen.text("label.score"), _by_seat(screen, map(signed, view.scores)))]
    if view.phase is not king.Phase.PLAY:
        return title, [*rows, (screen.text("label.auction"), _auction(screen, view) or "-")]
    rows.append((screen.text("play.so_far"), _by_seat(screen, map(signed, view.points))))
    plays = [f"{screen.names[p.seat]} {screen.language.cards(p.card)}" for p in view.trick]
    trick = screen.text("play.trick", trick=sum(view.tricks_won) + 1)
    return title, [*rows, (trick, _listed(plays) or "-")]


def _auction(screen: Screen, view: king.View) -> str:
    last_words = {bid.seat: bid for bid in view.bids}
    spoken = [bid for bid in view.bids if last_words[bid.seat] is bid]
    return _listed(
        f"{screen.names[bid.seat]} "
        + (screen.text("label.passed") if isinstance(bid, king.Pass) else _offer(screen, bid))
        for bid in spoken
    )


def _offer(screen: Screen, offer: king.Bid | king.Counter) -> str:
    told = screen.text("label.offer", tricks=offer.tricks, direction=offer.direction)
    return f"{told} ({offer.worth})"


def _hand(screen: Screen, view: View) -> str:
    """Sorted by the order in force, with brackets round the cards that may be played."""
    playable: set[Card] = set()
    for move in view.legal_actions:
        if isinstance(move, king.Play):
            playable.add(move.card)
        elif isinstance(move, president.Play | president.Give):
            playable.update(move.cards)
    revolution = isinstance(view, president.View) and view.revolution
    hand = in_order(view.game, view.hand, revolution=revolution)
    runs = [
        f"[{screen.language.cards(run)}]" if may_play else screen.language.cards(run)
        for may_play, run in itertools.groupby(hand, playable.__contains__)
    ]
    return " ".join(runs) or "-"


def _question(screen: Screen, view: View) -> str:
    moves: Sequence[object] = view.legal_actions
    if not moves:
        return screen.text("play.waiting", to_act=view.to_act)
    if len(moves) == 1:
        return screen.text("ask.only_move", move=screen.move(moves[0]))
    return _ask_king(screen, view) if isinstance(view, king.View) else _ask_president(screen, view)


def _ask_president(screen: Screen, view: president.View) -> str:
    if view.phase is president.Phase.EXCHANGE:
        receiver = next(each.giver for each in view.exchanges if each.receiver == view.seat)
        return screen.text("ask.give", count=view.to_give, receiver=receiver)
    if view.top is None:
        return screen.text("ask.open")
    key = "ask.match" if view.bound else "ask.beat"
    return screen.text(key, cards=view.top.cards, rank=view.top.cards[0].rank)


def _ask_king(screen: Screen, view: king.View) -> str:
    if view.phase is king.Phase.PLAY:
        card = next(move.card for move in view.legal_actions if isinstance(move, king.Play))
        letter = screen.text(f"suit.{card.suit}.letter")
        example = screen.text(f"rank.{card.rank}.symbol").lower() + letter
        return screen.text("ask.card", example=example, letters=suit_letters(screen))
    if offer := view.phase in ("offer", "counter") and (view.counter or view.high_bid):
        facts = {"tricks": offer.tricks, "direction": offer.direction, "points": offer.worth}
        return screen.text(f"ask.{view.phase}", seat=offer.seat, **facts)
    if view.phase is king.Phase.DECLARE:
        return screen.text(f"ask.declare.{view.sale.direction}" if view.sale else "ask.declare")
    least = min((m for m in view.legal_actions if isinstance(m, king.Bid)), key=lambda m: m.worth)
    return screen.text("ask.bid", tricks=least.tricks, direction=least.direction)


def suit_letters(screen: Screen) -> str:
    """Such as ``c clubs, d diamonds, h hearts, s spades``."""
    return _listed(f"{screen.text(f'suit.{s}.letter')} {screen.language.suit(s)}" for s in Suit)
