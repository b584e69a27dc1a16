"""The encoder file: a zip archive of one JSON document and some raw little-endian arrays."""

import io
import json
import zipfile

from pyvw_cli.core.errors import DataError
from pyvw_cli.core.files import Output
from pyvw_cli.core.streams import InputFile
from pyvw_cli.tools.table.encoders import Encoder
from pyvw_cli.tools.table.fitting import fitted_class
from pyvw_cli.tools.table.plan import KINDS, Input, LogColumns, Plan

VERSION = 2
_DOCUMENT = "pyvw-encoder.json"


def save(path: str, plan: Plan, encoder: Encoder) -> None:
    arrays = {f"array-{at}": array for at, array in enumerate(encoder.arrays)}
    document = {
        "version": VERSION,
        "plan": plan._asdict()
        | {
            "inputs": [column._asdict() for column in plan.inputs],
            "label": plan.label and plan.label._asdict(),
            "log": plan.log and plan.log._asdict(),
        },
        "encoding": encoder.name,
        "values": encoder.values,
        "arrays": list(arrays),
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        # A ZipInfo has a fixed date, so the same fit gives the same bytes.
        archive.writestr(zipfile.ZipInfo(_DOCUMENT), json.dumps(document, ensure_ascii=False))
        for name, array in arrays.items():
            archive.writestr(zipfile.ZipInfo(name), array)
    with Output(path) as output:
        output.write(content.getbuffer())


def load(path: str) -> tuple[Plan, Encoder]:
    with io.BufferedReader(InputFile(path)) as file:
        content = file if file.seekable() else io.BytesIO(file.read())
        try:
            return _read(zipfile.ZipFile(content), path)
        except (DataError, MemoryError):
            raise
        except Exception as error:  # zipfile and json have many ways to fail on foreign bytes
            raise DataError(
                f"{path} is not an encoder from pyvw table -f, or is damaged"
            ) from error


def _read(archive: zipfile.ZipFile, path: str) -> tuple[Plan, Encoder]:
    document = json.loads(archive.read(_DOCUMENT))
    if document["version"] not in range(1, VERSION + 1):
        raise DataError(
            f"{path} has encoder format {document['version']}, and this pyvw reads up to {VERSION}"
        )
    saved = document["plan"]
    # Format 1 kept the spellings of a value apart, and its models know them so.
    migrated = {"is_verbatim": True} if document["version"] == 1 else {}
    saved["inputs"] = [Input(**column | migrated) for column in saved["inputs"]]
    saved["label"] = saved["label"] and Input(**saved["label"] | migrated)
    saved["log"] = LogColumns(**saved["log"]) if saved.get("log") else None
    plan = Plan(**saved)
    if not plan.inputs or any(column.kind not in KINDS for column in plan.inputs):
        raise ValueError("no columns of a known kind")
    if document["encoding"] == Encoder.name:
        return plan, Encoder(plan.fields())
    encoder = fitted_class(document["encoding"])(plan.fields(), document["values"])
    if hasattr(encoder, "load"):
        encoder.load([memoryview(archive.read(name)) for name in document["arrays"]])
    return plan, encoder
