"""What President shows and asks, at the terminal, in a picture and on a web page."""

from collections.abc import Sequence

from cardrules._core import display
from cardrules._core.cards import Card
from cardrules._core.display import Kind, Row, Scene, Seat, Transfer, Words, usual_kind
from cardrules.president._actions import Pass, Play
from cardrules.president._config import Config, Mode
from cardrules.president._events import (
    Dealt,
    Discarded,
    Event,
    Exchanged,
    HandedOn,
    Passed,
    Played,
    TrickClosed,
)
from cardrules.president._pack import by_strength
from cardrules.president._plays import action_key
from cardrules.president._round import Phase
from cardrules.president._state import State, View

is_trick_taking = False
signs_points = False
texts: dict[str, dict[str, str]] = {}
"""None of its own, since the language files have them."""

_KINDS: dict[type, Kind] = {
    Dealt: Kind.DEAL,
    Exchanged: Kind.MOVE,
    HandedOn: Kind.MOVE,
    Discarded: Kind.MOVE,
    Played: Kind.PLAY,
    Passed: Kind.PASS,
    TrickClosed: Kind.TRICK,
}


def scene(view: View, say: Words) -> Scene:
    rounds, in_exchange = view.config.rounds, view.phase is Phase.EXCHANGE
    seats = tuple(_seat(view, seat, say) for seat in range(len(view.scores)))
    held = (f"{seat.held} ({seat.said})" if seat.said else str(seat.held) for seat in seats)
    caption, long_caption = _captions(view, say)
    direction = "" if view.clockwise else say("label.anticlockwise")
    is_owing = view.phase in (Phase.HAND_ON, Phase.DISCARD)
    owing = say(f"label.{view.phase}", count=view.owed) if is_owing else ""
    prompt, typed_prompt = _prompts(view, say)
    return Scene(
        title=say(
            "label.round_of" if rounds else "label.round",
            round=view.deal_number + 1,
            rounds=rounds,
        ),
        seats=seats,
        hand=tuple(
            by_strength(view.hand, revolution=view.revolution, ace_high=view.config.ace_high)
        ),
        playable=_playable(view) if view.legal_actions else None,
        winners=view.winners if any(view.scores) else (),
        caption=" · ".join(filter(None, [caption, direction, owing])),
        long_caption=" · ".join(filter(None, [long_caption, direction])),
        is_alarming=view.revolution,
        goal=say("help.president.goal"),
        tally=(say("play.held"), tuple(held)),
        trick_name="" if in_exchange else say("label.trick"),
        trick=tuple(_laid_out(play, view.config) for play in view.trick),
        marks={mark: say.language.mark(view.game, mark) for mark in sorted(view.marks)},
        notice=(say("label.exchange"),) if in_exchange else (),
        transfers=_transfers(view) if in_exchange else (),
        reminder=_own_exchange(view, say),
        prompt=prompt,
        typed_prompt=typed_prompt,
        choices=_wild_plays(view, say),
    )


def rows(state: State, say: Words) -> list[Row]:
    return [
        Row(
            deal_number=result.deal_number,
            name=say("label.round", round=result.deal_number + 1),
            scores=result.scores,
            titles=tuple(map(say.language.title, result.titles)),
        )
        for result in state.results
    ]


def kind(event: Event) -> Kind:
    if isinstance(event, Exchanged) and event.forced:
        return Kind.SETUP
    return _KINDS.get(type(event)) or usual_kind(event)


def dealt(event: Dealt, config: Config, say: Words) -> tuple[str, Sequence[Sequence[Card] | None]]:
    return "", [hand and by_strength(hand, ace_high=config.ace_high) for hand in event.hands]


def typing_help(view: View, say: Words) -> list[str]:
    config = view.config
    topics = {
        "ranks": True,
        "cards": True,
        "sequence": config.sequences,
        "joker": config.jokers,
        "wild": config.jokers and config.wild_jokers,
        "pass": True,
        "jump": config.jump_in,
    }
    return [say(f"help.president.{topic}") for topic, applies in topics.items() if applies]


def is_race(config: Config) -> bool:
    return config.mode is Mode.QUICK


def _seat(view: View, seat: int, say: Words) -> Seat:
    said = say("label.passed") if seat in view.passed else ""
    said = next((say.language.title(out.title) for out in view.finished if out.seat == seat), said)
    return Seat(
        score=view.scores[seat],
        held=view.hand_sizes[seat],
        standing=say.language.title(view.titles[seat]) if view.titles else "",
        said="" if view.is_over else said,
        is_acting=seat in view.to_act,
    )


def _captions(view: View, say: Words) -> tuple[str, str]:
    """The order in force if it is not the usual one, in brief and in full. Or else, quick mode."""
    if view.reversed_for_trick:
        order = "reversed" if view.revolution else "restored"
    elif view.revolution:
        order = "revolution"
    else:
        return say("mode.quick") if view.config.mode is Mode.QUICK else "", ""
    return say(f"label.{order}"), say(f"play.{order}")


def _playable(view: View) -> frozenset[Card]:
    moves = (move for move in view.legal_actions if not isinstance(move, Pass))
    return frozenset(card for move in moves for card in move.cards)


def _laid_out(play: Play, config: Config) -> display.Play:
    """A sequence lies in order, with each joker in the place of the card that it stands for."""
    stand_ins = iter(play.stand_ins)
    meant = [(next(stand_ins, card) if card.is_joker else card, card) for card in play.cards]
    order = by_strength([place for place, _ in meant], ace_high=config.ace_high)
    meant.sort(key=lambda pair: order.index(pair[0]))
    cards = tuple(card for _, card in meant)
    return display.Play(play.seat, cards, tuple(place for place, card in meant if place != card))


def _transfers(view: View) -> tuple[Transfer, ...]:
    return tuple(Transfer(it.giver, it.receiver, it.count, it.cards) for it in view.exchanges)


def _own_exchange(view: View, say: Words) -> str:
    """What the seat gave and got, until it makes its first move of the round."""
    moves = (each for each in view.history if isinstance(each, Play | Pass))
    if view.is_over or any(move.seat == view.seat for move in moves):
        return ""
    return " ".join(say.language.event(each, say.names) for each in view.exchanges if each.cards)


def _prompts(view: View, say: Words) -> tuple[str, str]:
    """What a player is asked who points at cards, and one who types them."""
    may_pass = any(isinstance(move, Pass) for move in view.legal_actions)
    if not view.legal_actions:
        asked = ""
    elif view.seat not in view.to_act:
        asked = say("prompt.jump", cards=say.language.play(view.legal_actions[0]))
    elif view.phase is Phase.HAND_ON:
        asked = say("ask.hand_on", count=view.owed, receiver=view._round.pending[0].receiver)
    elif view.phase is Phase.DISCARD:
        asked = say("ask.discard", count=view.owed)
    elif view.phase is Phase.EXCHANGE:
        receiver = next(each.giver for each in view.exchanges if each.receiver == view.seat)
        asked = say("ask.give", count=view.to_give, receiver=receiver)
    elif view.top is None:
        return say("prompt.open"), say(
            "ask.open.sequences" if view.config.sequences else "ask.open"
        )
    elif not _playable(view):
        asked = say("prompt.only_pass")
    elif view.bound:
        first = view.top.cards[0]
        asked = say(
            "ask.match" if may_pass else "ask.must_match",
            rank=first if first.is_joker else first.rank,
        )
    else:
        asked = say("ask.beat" if may_pass else "ask.must_beat", cards=say.language.play(view.top))
    return asked, asked


def _wild_plays(view: View, say: Words) -> tuple[tuple[Play, str], ...]:
    """Each meaning that some cards can have, where a joker's stand-in makes a difference."""
    plays: dict[object, Play] = {}
    for play in view.legal_actions:
        if isinstance(play, Play) and play.stand_ins:
            plays.setdefault((play.cards, action_key(play, view.config)), play)
    return tuple((play, say.language.cards(play.stand_ins)) for play in plays.values())
