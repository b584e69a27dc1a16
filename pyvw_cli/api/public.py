"""The names that `pyvw_cli` exports."""

from pyvw_cli.api.examples import PredictionType as PredictionType
from pyvw_cli.api.examples import TextExample, VwLabelType
from pyvw_cli.api.fitted import Predictor as Predictor
from pyvw_cli.api.fitted import load as load
from pyvw_cli.api.workspace import Workspace as Workspace
from pyvw_cli.core.errors import DataError as DataError
from pyvw_cli.core.errors import UsageError as UsageError

# As vowpalwabbit names them.
Example = TextExample
LabelType = VwLabelType
