"""Mods put the past right: old results, duels that were refereed by hand, and opening records."""

from tests.faults.oracles.results import has_result
from tests.faults.platforms import ADMIN


def reverse_an_old_result(crowd):
    _reverse(crowd, crowd.pick(_decided(crowd)))


def reverse_a_tournament_result(crowd):
    _reverse(crowd, crowd.pick([each for each in _decided(crowd) if "fixture" in each][-3:]))


def _decided(crowd):
    return [each for each in crowd.stored("duel") if "ending" in each and has_result(each)]


def _reverse(crowd, duel):
    if mod := duel and crowd.admin(duel["league"]):
        verdict = crowd.pick(("draw", "void", *(crowd.naming(seat, mod) for seat in duel["seats"])))
        crowd.plan("mod reversal", mod, f"mod reverse {duel['id']} confirm=yes")
        crowd.type("mod preview", mod, f'mod reverse {duel["id"]} {verdict} "{crowd.hostile()}"')


def record_a_duel(crowd):
    mod, game = _mod_and_game(crowd)
    one, verb, other = crowd.someone_known_to(mod), crowd.pick(("beats", "beats", "draws")), crowd.someone_known_to(mod)
    crowd.type("mod record", mod, f'mod record {one} {verb} {other} {game} "{crowd.hostile()}"')


def correct_an_opening_record(crowd):
    mod, game = _mod_and_game(crowd)
    values = (f"wins={crowd.random.randint(0, 9)} losses=2", f"rating={crowd.random.randint(1200, 1900)}")
    crowd.type("mod opening", mod, f"mod opening {crowd.someone_known_to(mod)} {game} {crowd.pick(values)}")


def _mod_and_game(crowd):
    member, game = crowd.player_and_game(("dragons", "dragons", "wolves"))
    return member._replace(name=ADMIN), game


WEIGHTS = {reverse_an_old_result: 0.8, reverse_a_tournament_result: 1, record_a_duel: 1, correct_an_opening_record: 0.4}
