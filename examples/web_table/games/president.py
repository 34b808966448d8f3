"""The words on a table of President, and the pace of its bots."""

from collections.abc import Collection

from cardrules import president

from ..words import Words

GAME = president
SEAT_OPTIONS: tuple[str, ...] = ()
READING_SECONDS: dict[type, float] = {
    president.Passed: -0.4,
    president.Skipped: 0.8,
    president.Revolution: 1.2,
    president.TrickClosed: 0.7,
    president.Dealt: 2.5,
}


def is_race(config: president.Config, events: Collection[type]) -> bool:
    return config.mode is president.Mode.QUICK and president.Passed not in events


def goals(config: president.Config, words: Words) -> list[tuple[str, str]]:
    return []


def row(result: president.Result, words: Words) -> dict[str, object]:
    return {"name": words("label.round", round=result.deal_number + 1), "roles": {}}


def captions(view: president.View, words: Words) -> dict[str, object]:
    rounds = view.config.rounds
    key = "label.round_of" if rounds else "label.round"
    return {
        "deal": words(key, round=view.deal_number + 1, rounds=rounds),
        "contract": words(_order(view)),
        "marks": [words.language.mark(president, mark) for mark in sorted(view.marks)],
        "note": _exchange(view, words),
        "prompt": _prompt(view, words),
        "moves": _wild_plays(view, words),
    }


def _order(view: president.View) -> str:
    if view.reversed_for_trick:
        return "label.reversed" if view.revolution else "label.restored"
    if view.revolution:
        return "label.revolution"
    is_exchange = view.phase is president.Phase.EXCHANGE
    return "label.exchange" if is_exchange else f"mode.{view.config.mode}"


def _exchange(view: president.View, words: Words) -> str:
    """What the seat gave and got, until it makes its first move of the round."""
    moves = [each for each in view.history if isinstance(each, president.Play | president.Pass)]
    if view.is_over or any(move.seat == view.seat for move in moves):
        return ""
    own = [swap for swap in view.exchanges if swap.cards]
    return " ".join(words.language.event(swap, words.names) for swap in own)


def _prompt(view: president.View, words: Words) -> str:
    if not view.legal_actions:
        return ""
    if view.phase is president.Phase.EXCHANGE:
        giver = next(swap.giver for swap in view.exchanges if swap.receiver == view.seat)
        return words("page.give", count=view.to_give, name=words.names[giver])
    if view.top is None:
        return words("page.open")
    return words("page.answer" if len(view.legal_actions) > 1 else "page.only_pass")


def _wild_plays(view: president.View, words: Words) -> list[dict[str, object]]:
    """Each meaning that some cards can have, where a joker's stand-in makes a difference."""
    plays: dict[object, president.Play] = {}
    for play in view.legal_actions:
        if isinstance(play, president.Play) and play.stand_ins:
            plays.setdefault((play.cards, president.action_key(play, view.config)), play)
    return [
        words.move(play, words.language.cards(play.stand_ins))
        | {"cards": [str(card) for card in play.cards]}
        for play in plays.values()
    ]
