"""Every layer that a stack can have. Each is imported only when a run needs it."""

import importlib
from collections.abc import Container, Iterator, Mapping
from typing import Any

from pyvw_cli.options.option import LOADED, Option

# Each line has a class in `pyvw_cli.reductions`, and the options that choose it.
OPTIMIZERS = [
    ("optimizers.ftrl.Ftrl", "ftrl"),
    ("optimizers.ftrl.Pistol", "pistol"),
    ("optimizers.ftrl.Coin", "coin"),
    ("optimizers.bfgs.Bfgs", "bfgs conjugate_gradient"),
    ("optimizers.freegrad.Freegrad", "freegrad"),
    ("optimizers.svrg.Svrg", "svrg"),
    ("optimizers.factorization.MatrixFactorization", "rank"),
    ("optimizers.lda.Lda", "lda"),
    ("optimizers.bayes.NaiveBayes", "naive_bayes"),
    ("optimizers.bayes.Nbsvm", "nbsvm"),
]
DEFAULT_OPTIMIZER = "optimizers.gd.GradientDescent"
# From the bottom up, in vw's order. One that no option chooses is always there.
REDUCTIONS = [
    ("feature_mask.FeatureMask", "feature_mask"),
    ("audit.AuditLayer", "audit"),
    ("baseline.Baseline", "baseline"),
    ("replay.ScoreReplay", "replay_b"),
    ("uncertainty.ActiveLearning", "active"),
    ("uncertainty.Confidence", "confidence"),
    ("nn.NeuralNetwork", "nn"),
    ("marginal.MarginalReduction", "marginal"),
    ("autolink.Autolink", "autolink"),
    ("lrq.LowRankQuadratic", "lrq"),
    ("lrq.FieldAwareLrq", "lrqfa"),
    ("interact.Interact", "interact"),
    ("bandits.actions.ActionWeights", "cb cb_explore cbify"),
    ("scorer.Scorer", ""),
    ("ensembles.Bootstrap", "bootstrap"),
    ("ensembles.Boosting", "boosting"),
    ("binary.Binary", "binary"),
    ("replay.LabelReplay", "replay_m"),
    ("top.TopK", "top"),
    ("oaa.OneAgainstAll", "oaa"),
    ("oaa_subsample.SubsampledOaa", "oaa_subsample"),
    ("ect.ErrorCorrectingTournament", "ect"),
    ("log_multi.LogMulti", "log_multi"),
    ("recall_tree.RecallTreeLearner", "recall_tree"),
    ("oaa.MultilabelOaa", "multilabel_oaa"),
    ("plt.ProbabilisticLabelTree", "plt"),
    ("uncertainty.CostSensitiveActive", "cs_active"),
    ("oaa.CostSensitiveOaa", "csoaa"),
    ("replay.CostReplay", "replay_c"),
    ("csoaa_ldf.CsoaaLdf", "csoaa_ldf"),
    ("csoaa_ldf.WapLdf", "wap_ldf"),
    ("bandits.legacy.CbAlgs", "cb"),
    ("bandits.legacy.CbExplore", "cb_explore"),
    ("bandits.cb_adf.CbAdf", "cb_adf"),
    ("mwt.MultiworldTest", "multiworld_test"),
    ("bandits.explorers.Greedy", "cb_explore_adf"),
    ("bandits.explorers.Softmax", "softmax"),
    ("bandits.ensembles.Rnd", "rnd"),
    ("bandits.confidence.RegCb", "regcb regcbopt"),
    ("bandits.confidence.SquareCb", "squarecb"),
    ("bandits.explorers.SynthCover", "synthcover"),
    ("bandits.explorers.First", "first"),
    ("bandits.ensembles.Cover", "cover"),
    ("bandits.ensembles.Bag", "bag"),
    ("bandits.dro.CbDro", "cb_dro"),
    ("bandits.sample.CbSample", "cb_sample"),
    ("bandits.explore_eval.ExploreEval", "explore_eval"),
    ("bandits.slots.Ccb", "ccb_explore_adf"),
    ("bandits.slots.Slates", "slates"),
    ("bandits.warm_cb.WarmCb", "warm_cb"),
    ("bandits.warm_cb.WarmCbCosts", "warm_cb"),
    ("bandits.cats.CatsPdf", "cats_pdf"),
    ("bandits.cats.Cats", "cats"),
    ("bandits.cbify.Cbify", "cbify"),
    ("bandits.cbify.CbifyCosts", "cbify"),
    ("bandits.cbify.LegacyCbify", "cbify"),
    ("bandits.cbify.LegacyCbifyCosts", "cbify"),
    ("bandits.cbify.CbifyLdf", "cbify_ldf"),
    ("bandits.actions.CbToCbAdf", "cb cb_explore"),
]
_PACKAGE, _NAMES = "pyvw_cli.reductions.", dict(OPTIMIZERS + REDUCTIONS)
CHOSEN_BY = {name: place for place, names in _NAMES.items() for name in names.split()}


def load(place: str) -> Any:
    module, _, name = place.rpartition(".")
    return getattr(importlib.import_module(_PACKAGE + module), name)


def load_all() -> list[Any]:
    return [load(DEFAULT_OPTIMIZER), *map(load, _NAMES)]


def flag_of(kind: type, given: Container[str] = ()) -> str:
    """The given flag that chose this layer, or else its first. Empty if it needs none."""
    place = f"{kind.__module__.removeprefix(_PACKAGE)}.{kind.__name__}"
    names = _NAMES.get(place, "").split()
    return next((f"--{name}" for name in sorted(names, key=lambda n: n not in given)), "")


def resolve(given: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """The classes of the layers that these options ask for, bottom first.

    Also returns the options with those that the layers imply for their bases.
    """
    layers = []
    for place, names in reversed(_NAMES.items()):
        is_named = not names or any(name in given for name in names.split())
        if is_named and (kind := load(place)).is_chosen(given):
            layers.append(kind)
            given = kind.imply(given)
    if not layers[-1].is_optimizer:
        layers.append(load(DEFAULT_OPTIMIZER))
    return layers[::-1], given


class Declarations(Mapping[str, Option[Any]]):
    """Every option by its name, the layers' own among them."""

    def __getitem__(self, name: str) -> Option[Any]:
        if name not in LOADED:
            load(CHOSEN_BY.get(name, DEFAULT_OPTIMIZER))
        if name not in LOADED:
            load_all()
        return LOADED[name]

    def __iter__(self) -> Iterator[str]:
        load_all()
        return iter(LOADED)

    def __len__(self) -> int:
        load_all()
        return len(LOADED)
