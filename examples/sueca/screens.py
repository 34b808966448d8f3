"""The part ``display``: what a position shows and asks, at the terminal and in a picture."""

from collections.abc import Mapping, Sequence

from cardrules import Card, display
from cardrules.display import Kind, Scene, Seat, Words

from . import rules
from .model import Dealt, Event, Play, Result, TrickWon, View

KINDS = {Dealt: Kind.DEAL, Play: Kind.PLAY, TrickWon: Kind.TRICK, Result: Kind.SCORE}
ENGLISH = {
    "event.dealt": "The dealer showed {trump_card} for trumps.",
    "event.play": "{seat} played {card}.",
    "event.trick_won": "{seat} took the trick, with {points} {points:point|points}.",
    "event.result": "The deal ended. The sides' points: {points}.",
    "move.play": "Play {card}",
}


def in_order(cards: Sequence[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=lambda card: (card.suit, rules.strength(card))))


class Display(display.Display):
    @property
    def texts(self) -> Mapping[str, Mapping[str, str]]:
        return {"en": ENGLISH}

    def scene(self, view: View, say: Words) -> Scene:
        played = [display.Play(play.seat, (play.card,)) for play in view.plays]
        finished = len(played) - len(view.trick)
        points = [view.points[seat % 2] for seat in range(4)]
        return Scene(
            title=say("label.hand", hand=view.deal_number + 1),
            seats=tuple(
                Seat(
                    score=view.scores[seat],
                    held=10 - sum(play.seat == seat for play in played),
                    standing=f"{say('label.points')}: {points[seat]}",
                    is_acting=seat in view.to_act,
                )
                for seat in range(4)
            ),
            hand=in_order(view.hand),
            playable=frozenset(move.card for move in view.legal_actions) or None,
            winners=view.winners,
            caption=say("label.trumps", trump=view.trump_card.suit),
            trump=view.trump_card.suit,
            goal="With the seat opposite, take more than 60 of the 120 points.",
            tally=(say("label.points"), tuple(map(str, points))),
            trick_name=say("play.trick", trick=finished // 4 + 1),
            trick=tuple(played[finished:]),
            last_trick=tuple(played[:finished][-4:]),
            prompt=say("prompt.turn") if view.legal_actions else "",
        )

    def kind(self, event: Event) -> Kind:
        return KINDS[type(event)]

    def typing_help(self, view: View, say: Words) -> list[str]:
        return ["7h: play the seven of hearts"]
