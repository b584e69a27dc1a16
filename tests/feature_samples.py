"""Seeded examples with every shape of namespace and feature that the feature options treat."""

import random

WORDS = ["the", "Oslo", "e.g.", "USA", "x", "42", "2nd", "12345678901", "naïve", "well-known"]
WORDS += ["a_name_of_well_over_sixteen_bytes", "A1", "running", "runner", "ran", "7"]
TITLES = ["", "a", "author", "b", "c:0.5", "d", "9"]


def _feature(pick):
    word, kind = pick.choice(WORDS), pick.random()
    if kind < 0.2:
        return f"{word}:{pick.choice([2, -1, 0.25, 1.5, -0.5, 0])}"
    if kind < 0.27:
        return f"{word}:{pick.choice(['red', 'blue'])}"
    return f":{pick.choice([1, 3])}" if kind < 0.3 else word


def examples(count=60, classes=0, most_words=5, seed=1):
    pick, lines = random.Random(seed), []
    for number in range(count):
        label = pick.randint(1, classes) if classes else pick.choice([0, 0.25, 0.5, 1])
        segments = [
            " ".join([f"|{title}", *(_feature(pick) for _ in range(pick.randint(1, most_words)))])
            for title in pick.choices(TITLES, k=pick.randint(1, 5))
        ]
        tag = f"'row{number} " if number % 3 == 0 else ""
        lines.append(f"{label} {tag}{' '.join(segments)}\n")
    return "".join(lines)
