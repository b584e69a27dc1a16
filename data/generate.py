"""Writes the samples in this folder: `python data/generate.py`."""

import json
from datetime import date, timedelta
from pathlib import Path
from random import Random

PARTS = "plot acting script ending soundtrack dialogue pacing cast direction photography"
PRAISE = "great moving clever funny gripping fresh charming superb convincing memorable"
BLAME = "dull clumsy predictable flat boring awful tedious confusing lifeless forgettable"
DEGREES = ["", "", "really ", "rather ", "simply "]
ASIDES = ["i saw it last night", "we went with friends", "it runs two hours", "it is a sequel"]
TOPICS = [
    "match goal coach league season striker final referee stadium title",
    "shares profit bank market merger rates investors quarter prices debt",
    "rain storm wind forecast snow heat flood coast frost clouds",
    "recipe oven flour butter sauce garlic dinner bake pepper soup",
]
COMMON = "the a of in after before new big today week report says city people more"
DISTRICTS = {"centre": 90, "harbour": 45, "park": 20, "station": 0, "outskirts": -40}
EXTRAS = {"balcony": 12, "garage": 20, "lift": 8, "garden": 25}
PLANS = {"monthly": 1.0, "yearly": -0.5, "family": -1.0, "student": 0.3}
REGIONS = ["North", "South", "East", "West", "New Harbour", "Islands", "Old Town"]
OFFERS = {"coupon": 0.5, "free shipping": 0.3, "gift": 0.1, "none": 0.1}  # and their usual chances
BEST_OFFERS = {"new": "coupon", "returning": "free shipping", "member": "gift"}


def review(random: Random, _: int) -> str:
    """Negation makes bigrams worth having."""
    liked, clauses = random.random() < 0.5, [random.choice(ASIDES)]
    for part in random.sample(PARTS.split(), random.randint(2, 4)):
        favourable, negated = liked == (random.random() < 0.92), random.random() < 0.25
        adjective = random.choice((PRAISE if favourable != negated else BLAME).split())
        clauses.append(f"the {part} is {'not ' if negated else random.choice(DEGREES)}{adjective}")
    return f"{1 if liked else -1} |text {' and '.join(clauses)}"


def headline(random: Random, _: int) -> str:
    topic = random.randrange(len(TOPICS))
    sources = [TOPICS[topic], " ".join(TOPICS), COMMON]
    chosen = random.choices(sources, weights=[4, 2, 5], k=random.randint(6, 12))
    return f"{topic + 1} |text {' '.join(random.choice(source.split()) for source in chosen)}"


def house(random: Random, number: int) -> str:
    area, age = random.uniform(30, 160), random.randint(1, 90)
    district = random.choice(list(DISTRICTS))
    extras = random.sample(list(EXTRAS), random.randint(1, 3))
    price = 60 + 2.1 * area - 0.5 * age + DISTRICTS[district] + sum(map(EXTRAS.__getitem__, extras))
    return (
        f"{(price + random.gauss(0, 12)) / 100:.2f} {random.choice([1, 1, 1, 2, 0.5])} 'id{number}"
        f"|size area:{area:.1f} rooms:{round(area / 28)} age:{age}"
        f" |place district={district} |extras:0.5 {' '.join(extras)}"
    )


def review_record(random: Random, number: int) -> str:
    label, _, *words = review(random, number).split()
    text = " ".join(words).replace(" and the ", ". The ").capitalize().replace(". the", ". The")
    record = {"id": f"r{number}", "label": "pos" if label == "1" else "neg", "text": f"{text}."}
    return json.dumps(record)


def customer(random: Random, number: int) -> str:
    plan, region = random.choice(list(PLANS)), random.choice(REGIONS)
    joined = date(2023, 1, 1) + timedelta(random.randrange(730))
    calls, bill = int(random.expovariate(0.4)), random.uniform(10, 90)
    risk = PLANS[plan] + 0.4 * calls + (region == "New Harbour") - 1.5 + random.gauss(0, 0.8)
    shown = "" if random.random() < 0.05 else f"{bill:.2f}"
    row = f"c{number},{'yes' if risk > 0 else 'no'},{plan},{region},{joined},{calls},{shown}"
    return ("id,left,plan,region,joined,calls,bill\n" if number == 1 else "") + row


def offer(random: Random, number: int) -> str:
    """A visitor buys with a chance of 0.4 after the right offer, and 0.1 after another."""
    visitor, device = random.choice(list(BEST_OFFERS)), random.choice(["phone", "tablet", "desk"])
    (shown,) = random.choices(list(OFFERS), list(OFFERS.values()))
    bought = random.random() < (0.4 if shown == BEST_OFFERS[visitor] else 0.1)
    row = f"{visitor},{device},{random.randint(1, 9)},{shown},{OFFERS[shown]},{bought:d}"
    return ("visitor,device,pages,offer,probability,bought\n" if number == 1 else "") + row


SAMPLES = {
    "reviews.train.vw": (review, 1000),
    "reviews.test.vw": (review, 200),
    "topics.vw": (headline, 600),
    "houses.vw": (house, 500),
    "reviews.jsonl": (review_record, 300),
    "customers.train.csv": (customer, 400),
    "customers.test.csv": (customer, 100),
    "offers.train.csv": (offer, 2000),
    "offers.test.csv": (offer, 2000),
}

if __name__ == "__main__":
    for name, (row, count) in SAMPLES.items():
        random = Random(name)
        text = "".join(f"{row(random, number)}\n" for number in range(1, count + 1))
        Path(__file__).with_name(name).write_text(text)
