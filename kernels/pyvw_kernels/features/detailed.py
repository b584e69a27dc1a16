"""The expander with trimming and tracing compiled in, which the usual run does without."""

from pyvw_kernels.features.expansion import expand_examples
from pyvw_kernels.lang.core import export
from pyvw_kernels.records.batch import Batch
from pyvw_kernels.records.detail import Detail
from pyvw_kernels.records.features import FeatureConfig, Features


@export
def expand(
    config: FeatureConfig, batch: Batch, first: int, stop: int, features: Features, detail: Detail
) -> None:
    detail.origin_count, detail.prefix_size = 1, 0
    expand_examples(config, batch, first, stop, features, detail)
