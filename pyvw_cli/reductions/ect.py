"""--ect: error-correcting tournaments."""

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.classes import class_count
from pyvw_cli.options.declared import Options
from pyvw_cli.options.option import FIXED, Option, whole
from pyvw_cli.reductions.class_tree import ClassTree
from pyvw_cli.reductions.parameters import Parameters
from pyvw_kernels.memory import U8, U32, Span
from pyvw_kernels.records.class_trees import EctState, Match

MAX_ERRORS = 1000


class ErrorCorrectingTournament(ClassTree):
    ect = class_count("Learn this many classes by a knockout tournament.")
    error = Option(whole(0, MAX_ERRORS), 0, "The wrong matches that --ect survives.", kept=FIXED)

    unit = "reductions.ect"

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.problems = self.classes * (self.error + 1) - 1 if self.classes > 1 else 1

    def attach(self, parameters: Parameters) -> None:
        super().attach(parameters)
        matches = _draw(self.classes, self.error + 1)
        self._matches = Span.of(Match, matches)
        self._finals = Span.of(U32, (n for n, match in enumerate(matches) if match.is_final))
        if self.classes > 1 and len(self._finals) != self.error + 1:
            raise UsageError(f"--error {self.error} does not suit {self.classes} classes")

    def make_state(self) -> EctState:
        return EctState(
            classes=self.classes,
            matches=self._matches,
            finals=self._finals,
            height=self.error.bit_length(),
            has_won=Span(U8, self.error + 1),
        )


def _draw(classes: int, tournaments: int) -> list[Match]:
    """Pair the entrants round by round. An entrant is a class, or an earlier match's outcome."""
    matches = [Match() for _ in range(classes)]
    entrants = [list(range(classes))] + [[] for _ in range(tournaments)]
    while any(len(field) > 1 for field in entrants[:tournaments]):
        following: list[list[int]] = [[] for _ in entrants]
        for tournament, field in enumerate(entrants[:tournaments]):
            is_final = len(field) == 2 and not (tournament and entrants[tournament - 1])
            for left, right in zip(field[::2], field[1::2], strict=False):
                number = len(matches)
                matches.append(Match(tournament, left, right, is_final=is_final))
                for source in (matches[left], matches[right]):
                    outcome = "winner" if source.tournament == tournament else "loser"
                    setattr(source, outcome, number)
                if matches[left].is_final:
                    matches[left].winner = number
                following[tournament + is_final].append(number)
                following[tournament + 1].append(number)
            following[tournament] += field[len(field) // 2 * 2 :]
        entrants = following
    return matches
