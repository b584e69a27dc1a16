"""`Workspace`, which stands in for `vowpalwabbit.Workspace`."""

import operator
import os
import shlex
import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from pyvw_cli.api import arguments, examples, weights
from pyvw_cli.api.examples import Namespaces, TextExample
from pyvw_cli.api.session import Session
from pyvw_cli.api.sources import Lines, sources_of
from pyvw_cli.core.errors import UsageError
from pyvw_cli.options.arguments import unparse

if TYPE_CHECKING:
    from numpy.typing import NDArray

Request = str | TextExample | Sequence[str] | Sequence[TextExample] | Namespaces


class Workspace:
    """A model that learns and predicts from lines in vw's format.

    It takes the command line's options as a string, a list and keywords:
    `Workspace("--loss_function logistic -q un", quiet=True, b=20)`. With `-d`, it first makes the
    run that the command line would.
    """

    def __init__(
        self,
        arg_str: str | None = None,
        enable_logging: bool = False,
        arg_list: Iterable[str] | None = None,
        **kw: Any,
    ) -> None:
        self._log: list[str] | None = [] if enable_logging else None
        self._adopt(Session(arguments.parse(arg_str, arg_list, kw), self._log))

    def _adopt(self, session: Session) -> None:
        self._session, self._model = session, session.model
        weakref.finalize(self, session.finish)  # vw's programs count on it to write -f

    def learn(self, ec: Request) -> None:
        """Learn from a line, or from an event's lines. A bad one raises `DataError`."""
        if type(ec) is str:
            self._session.answer(ec.encode(errors="surrogateescape"), True, False)
        else:
            self._answer(ec, learns=True)

    def predict(self, ec: Request, prediction_type: int | None = None) -> Any:
        """Returns what vowpalwabbit would: a number, a class or a list."""
        if type(ec) is str:
            return self._session.answer(ec.encode(errors="surrogateescape"), False, True)
        return self._answer(ec, learns=False)

    def _answer(self, request: Any, *, learns: bool) -> Any:
        if isinstance(request, dict):
            request = examples.text_of(request)
        lines = [request] if isinstance(request, str | TextExample) else request
        if not isinstance(lines, list | tuple):
            raise TypeError(f"expected a line, an example or a list, not {type(request).__name__}")
        if not lines:
            raise ValueError("the list is empty")
        if lines is request and not self._model.label_type.is_multiline:
            raise TypeError("this model takes single lines; see learn_many and predict_many")
        head, session = lines[0], self._session
        if not isinstance(head, TextExample):
            text = "\n".join([line.rstrip("\r\n") for line in lines])
            return session.answer(text.encode(errors="surrogateescape"), learns, not learns)
        text = "\n".join([line.text for line in lines])
        with session.lock:
            before = session.totals()
            head._prediction = session.answer(text.encode(errors="surrogateescape"), learns, True)
            after = session.totals()
            if head._share:  # as in vw, it counts once, however often it is used
                session.set_totals(list(map(operator.sub, after, head._share)))
            head._share = list(map(operator.sub, after, before))
            return head._prediction

    def learn_many(self, lines: Lines) -> "NDArray[Any]":
        """Learn from the lines or events of an iterable, or from the file at a path.

        Returns each one's prediction from before it was learned. A bad line raises `DataError`
        once those before it are learned.
        """
        return self._run(lines, learns=True)

    def predict_many(self, lines: Lines) -> "NDArray[Any]":
        """Returns a prediction for each line or event of an iterable, or of the file at a path."""
        return self._run(lines, learns=False)

    def _run(self, lines: Lines, *, learns: bool) -> "NDArray[Any]":
        from pyvw_cli.api.arrays import PredictionArray

        array = PredictionArray(self._model.label_type)
        self._session.run(sources_of(lines, self._model, is_aligned=not learns), learns, [array])
        return array.joined()

    def parse(self, str_ex: Request, labelType: int | None = None) -> Any:
        """Returns an example, or a list of them if the model takes events."""
        items: Any = [str_ex] if isinstance(str_ex, str | TextExample) else str_ex
        if items and all(isinstance(item, TextExample) for item in items):
            return str_ex
        text = "\n".join(line.rstrip("\r\n") for line in items).strip()
        if self._model.label_type.is_multiline:
            return [TextExample(line) for line in text.split("\n")]
        return TextExample(text)

    def example(
        self, stringOrDict: str | Namespaces | None = None, labelType: int | None = None
    ) -> TextExample:
        """From a line, or from features by namespace: `{"user": ["new", ("age", 31)]}`."""
        if isinstance(stringOrDict, str):
            return TextExample(stringOrDict.rstrip("\r\n"))
        return TextExample(examples.text_of(stringOrDict or {" ": []}))

    def finish_example(self, ex: TextExample | Sequence[TextExample]) -> None:
        """If it is used again, it counts again in the losses. Its memory needs no such call."""
        (ex if isinstance(ex, TextExample) else ex[0])._share = []

    def save(self, filename: str | os.PathLike[str]) -> None:
        self._session.save(os.fspath(filename))

    def finish(self) -> None:
        """Write -f and the other outputs, and print the summary. The model stays usable."""
        self._session.finish()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_failure: object) -> None:
        self.finish()

    def __getstate__(self) -> dict[str, Any]:
        from pyvw_cli.api import pickling

        own = {n: v for n, v in vars(self).items() if n not in ("_session", "_model")}
        return own | {"_session": pickling.state_of(self._session)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        from pyvw_cli.api import pickling

        vars(self).update(state)
        self._adopt(pickling.session_of(state["_session"], self._log))

    def get_sum_loss(self) -> float:
        return self._session.stats.loss.total

    def get_holdout_sum_loss(self) -> float:
        return self._session.stats.holdout_loss.total

    def get_weighted_examples(self) -> float:
        return self._session.stats.loss.weight + self._session.stats.unlabelled_weight

    def get_arguments(self) -> str:
        return shlex.join(unparse(self._model.options.given))

    def get_log(self) -> list[str]:
        if self._log is None:
            raise UsageError("get_log needs enable_logging=True")
        return list(self._log)

    def hash_space(self, name: str) -> int:
        return weights.hash_name(self._model.options, name, self._model.options.hash_seed)

    def hash_feature(self, name: str, space_hash: int) -> int:
        return weights.hash_name(self._model.options, name, space_hash) % self.num_weights()

    def num_weights(self) -> int:
        return 1 << self._model.options.bit_precision

    def get_weight(self, index: int, offset: int = 0) -> float:
        """`index` is as in --readable_model. An offset above 0 reads the optimizer's state."""
        return weights.get_weight(self._model, operator.index(index), offset)

    def set_weight(self, index: int, offset: int, value: float) -> None:
        with self._session.lock:
            weights.set_weight(self._model, operator.index(index), offset, value)

    def get_weight_from_name(self, feature_name: str, namespace_name: str = " ") -> float:
        """With several classes, the first one's."""
        row = self.hash_feature(feature_name, self.hash_space(namespace_name))
        return self.get_weight(row << self._model.table.width_bits)
