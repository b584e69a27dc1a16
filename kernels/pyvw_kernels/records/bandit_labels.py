"""The faults of a bandit's labels, beside the parser's own."""

(
    BAD_ACTION,
    BAD_OUTCOME,
    NO_PROBABILITY,
    BAD_PROBABILITY,
    SECOND_COST,
    SECOND_LABEL,
    REPEATED_CHOICE,
    TOUCHES_BAR,
    NO_POLICY_ACTION,
) = range(100, 109)
