"""Playing a move with every throw of the engine's own dice."""

from fractions import Fraction

from engine.rules.dice import Dice


class _Odometer(Dice):
    """Shows the given faces and then ones, and notes the sides of each die that is asked for."""

    def __init__(self, faces):
        super().__init__()
        self.faces, self.asked = list(faces), []

    def _face(self, name, index, sides):
        self.asked.append(sides)
        if len(self.faces) < len(self.asked):
            self.faces.append(1)
        return self.faces[len(self.asked) - 1]


def every_throw(game, state, seat, move):
    """Each throw's chance, and the state and events that it leads to."""
    faces = []
    while True:
        dice = _Odometer(faces)
        after, events = game.play(state, seat, move, dice)
        throws = 1
        for sides in dice.asked:
            throws *= sides
        yield Fraction(1, throws), after, events
        faces = dice.faces
        while faces and faces[-1] == dice.asked[len(faces) - 1]:
            faces.pop()
        if not faces:
            return
        faces[-1] += 1


def enumerated(game, state, seat, move, *, attacker, hit):
    """The chance to hit, the target's average loss, and the chance that the attacker wins."""
    hits = loss = wins = Fraction(0)
    for chance, after, events in every_throw(game, state, seat, move):
        before, left = (game.gauges(each, 1 - attacker)[0].value for each in (state, after))
        hits += chance * any(map(hit, events))
        loss += chance * (before - left)
        wins += chance * bool(after.result and after.result.winner == attacker)
    return hits, loss, wins
