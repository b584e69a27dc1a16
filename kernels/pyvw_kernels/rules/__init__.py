"""Update rules, one a module. Each exports `learn`."""
