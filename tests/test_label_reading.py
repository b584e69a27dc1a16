"""`pyvw eval` must find the rows, labels and weights that the trainer does, in any text."""

import random
import re

import pytest

from fuzz import PIECES
from pyvw_cli.options.arguments import parse
from pyvw_cli.readers.parser import TextParser
from pyvw_cli.readers.sources import Job
from pyvw_cli.tools.evaluation.column_reader import ColumnReader
from pyvw_kernels.records.batch import LABELLED, SAVE_COMMAND, UNLABELLED
from pyvw_kernels.records.columns import NO_LABEL, PRESENT


def test_random_text_gives_the_trainers_rows():
    rng, job, parser = random.Random(0), Job(), TextParser(parse(["--skip_bad_lines"]))
    file, labelled = ColumnReader("", are_labels=True), 0
    for _ in range(3000):
        text = b"".join(rng.choices(PIECES, k=rng.randrange(1, 12))) + b"\n"
        if re.search(rb"save.*\|", text):
            continue  # whether that is a command depends on features, which eval does not parse
        job.chunk.fill(text)
        parser.parse(job.chunk, job.batch)
        file.start_over("", 1)
        file.add(job.chunk, lambda _row: True)
        examples = [job.batch.examples[index] for index in range(job.batch.count)]
        examples = [example for example in examples if example.role != SAVE_COMMAND]
        assert (file.record.count, file.record.line) == (len(examples), job.batch.line_count), text
        absences, weights = file.array("absences"), file.weights()
        for row, example in enumerate(examples):
            if example.role == LABELLED:
                labelled += 1
                assert absences[row] == PRESENT, text
                assert file.array("numbers")[row] == pytest.approx(example.label), text
                assert (1 if weights is None else weights[row]) == example.weight, text
            elif example.role == UNLABELLED and b"|" in text.splitlines()[example.line]:
                assert absences[row] == NO_LABEL, text
    assert labelled > 200
