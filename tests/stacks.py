"""Draws stacks from the registry, and makes data for their label types."""

import contextlib
import random

from pyvw_cli.core.errors import UsageError
from pyvw_cli.options import arguments, registry
from pyvw_cli.options.declared import DECLARED
from pyvw_cli.options.unsupported import VW_FLAGS
from pyvw_cli.reductions.stack import Stack

CLASSES = 5
# A layer's option gets the first of these that it accepts.
_VALUES = (str(CLASSES), "ab3", "m")
# These take a file, more passes or other options, or only print. Each has tests of its own.
_LEFT_OUT = ("lda", "rank", "feature_mask", "audit", "bfgs")
_LEFT_OUT += ("svrg", "freegrad", "conjugate_gradient")
_LEFT_OUT += ("plt", "oaa_subsample", "active", "cs_active", "top", "marginal", "interact")
# In some stacks, these differ from vw on purpose.
_LEFT_OUT += ("bootstrap", "boosting", "confidence", "autolink", "replay_b", "replay_m")
_LEFT_OUT += ("replay_c", "baseline", "multiworld_test")
_APART = {"--nn", "--ccb_explore_adf"}  # under -t, vw's network uses up random numbers


def _flags_of(name):
    read = DECLARED[name].read
    for value in _VALUES if read else ():
        with contextlib.suppress(ValueError):
            read(value)
            return [f"--{name}", value]
    return [f"--{name}"]


def choices():
    """The flags that choose each layer that vw has too."""
    names = (name for name in registry.CHOSEN_BY if name in VW_FLAGS and name not in _LEFT_OUT)
    return [_flags_of(name) for name in names if not _has_own_tests(name)]


def _has_own_tests(name):
    """Most bandit layers need the flags of others."""
    return registry.CHOSEN_BY[name].startswith("bandits.") and not name.endswith("_adf")


def stack_of(words):
    """None if the layers do not fit together."""
    try:
        return Stack(arguments.parse(words))
    except UsageError:
        return None


def draw(generator, first, others=2):
    """The flags of a stack with this layer, and up to so many others that fit."""
    words, added = list(first), 0
    for other in generator.sample(choices(), len(choices())):
        is_new = other[0] not in words and not {*words, *other} >= _APART
        if added < others and is_new and stack_of(words + other):
            words, added = words + other, added + 1
    return words


def features(generator, cause):
    """Two namespaces, whose first words tell of the cause."""
    a = f"a{cause} n{generator.randrange(9)} x:{generator.uniform(0.2, 1):.2f}"
    return f"|a {a} |b b{(cause + generator.randrange(2)) % CLASSES} m{generator.randrange(5)}"


def _costs(generator, best):
    listed = sorted({best, *generator.sample(range(CLASSES), 3)})
    return [
        (slot + 1, 0 if slot == best else round(generator.uniform(0.3, 1), 2)) for slot in listed
    ]


def _number(generator, cause):
    return f"{1 if cause > 1 else -1} {features(generator, cause)}\n"


def _class(generator, cause):
    return f"{cause + 1} {features(generator, cause)}\n"


def _set(generator, cause):
    listed = sorted({cause, generator.randrange(CLASSES)})
    return f"{','.join(map(str, listed))} {features(generator, cause)}\n"


def _cost_list(generator, cause):
    label = " ".join(f"{name}:{cost}" for name, cost in _costs(generator, cause))
    return f"{label} {features(generator, cause)}\n"


def ldf_event(generator, cause):
    lines = [f"shared |a a{cause} x:{generator.uniform(0.2, 1):.2f}\n"]
    for name, cost in _costs(generator, cause):
        lines.append(f"{name}:{cost} |b b{name} y:{generator.uniform(0.2, 1):.2f}\n")
    return "".join(lines) + "\n"


def bandit_event(generator, cause):
    """The action that is named as the cause tends to cost least."""
    names = generator.sample(range(CLASSES), generator.randint(2, CLASSES))
    chosen = generator.choice(names)
    cost = generator.uniform(0, 0.3) + 0.7 * (chosen != cause)
    lines = [f"shared |a a{cause} x:{generator.uniform(0.2, 1):.2f}\n"]
    for name in names:
        label = f"0:{cost:.2f}:{1 / len(names):.3f} " * (name == chosen)
        lines.append(f"{label}|b b{name} y:{generator.uniform(0.2, 1):.2f}\n")
    return "".join(lines) + "\n"


def bandit_line(generator, cause):
    chosen = generator.randrange(CLASSES)
    cost = generator.uniform(0, 0.3) + 0.7 * (chosen != cause)
    return f"{chosen + 1}:{cost:.2f}:{1 / CLASSES} {features(generator, cause)}\n"


def _chance(generator, cost, action):
    return f"{action}:{cost + generator.uniform(0, 0.3):.2f}:{generator.uniform(0.2, 0.9):.2f}"


def ccb_event(generator, cause):
    """Some slots allow only some of the actions, and a few have no label."""
    names = generator.sample(range(CLASSES), generator.randint(3, CLASSES))
    lines = [f"ccb shared |a a{cause} x:{generator.uniform(0.2, 1):.2f}"]
    lines += (f"ccb action |b b{name} y:{generator.uniform(0.2, 1):.2f}" for name in names)
    for chosen in generator.sample(range(len(names)), generator.randint(1, 3)):
        label = _chance(generator, 0.7 * (names[chosen] != cause), chosen)
        allowed = ",".join(map(str, {chosen, *generator.sample(range(len(names)), 2)}))
        words = [label] * (generator.random() < 0.9) + [allowed] * (generator.random() < 0.3)
        own = generator.choice(["", f" s{generator.randrange(3)}", "a t:0.5 |c u"])
        lines.append(f"{' '.join(['ccb slot', *words])} |{own}")
    return "\n".join(lines) + "\n\n"


def slate(generator, cause):
    pools = [
        generator.sample(range(CLASSES), generator.randint(1, 3)) for _ in range(cause % 3 + 1)
    ]
    chosen = [generator.randrange(len(pool)) for pool in pools]
    cost = generator.uniform(0, 0.3) + 0.7 * (pools[0][chosen[0]] != cause)
    lines = [f"slates shared {cost:.2f} |a a{cause} x:{generator.uniform(0.2, 1):.2f}"]
    for slot, pool in enumerate(pools):
        lines += (f"slates action {slot} |b b{n} y:{generator.uniform(0.2, 1):.2f}" for n in pool)
    for slot, pool in enumerate(pools):
        lines.append(f"slates slot {chosen[slot]}:{1 / len(pool):.3f} | s{slot}")
    return "\n".join(lines) + "\n\n"


def continuous_line(generator, cause):
    """Actions go from 0 to 32, and the cause tells which costs least."""
    action = generator.uniform(0, 32)
    cost = abs(action - 7 * cause - 2) / 32 - 0.3
    return f"ca {action:.2f}:{cost:.3f}:{1 / 32} {features(generator, cause)}\n"


# By the name of a label type.
EXAMPLES = {
    "numbers": _number,
    "classes": _class,
    "sets of classes": _set,
    "costs": _cost_list,
    "events with costs": ldf_event,
    "bandit events": bandit_event,
    "events with slots": ccb_event,
    "slates": slate,
    "continuous actions": continuous_line,
    "continuous actions, for a density": continuous_line,
    "bandit lines": bandit_line,
    "legacy bandit lines": bandit_line,
}


def examples(label_type_name, count, seed=0):
    generator = random.Random(seed)
    return [
        EXAMPLES[label_type_name](generator, generator.randrange(CLASSES)) for _ in range(count)
    ]
