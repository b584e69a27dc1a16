"""What the trees that predict one class have in common."""

from pyvw_cli.core.errors import DamagedModelError
from pyvw_cli.labels.trees import TreeClassLabel
from pyvw_cli.options.declared import Options
from pyvw_cli.reductions.reduction import Reduction


class ClassTree(Reduction):
    section, label_type, prediction_type = "Very many classes", TreeClassLabel, "classes"
    learn_returns_prediction, needs_online_optimizer = False, True

    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self.classes = max(options.classes, 1)


def check_tree(is_sound: bool) -> None:
    if not is_sound:
        raise DamagedModelError("its tree is damaged")
