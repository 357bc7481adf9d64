"""Opposed dice: attacks against saving rolls, with shields, fields, healing and conditions.

Start at `rules.py`. A file with a namesake in `ap/` does the same job; the rest are `tables`, `exchange`,
`guards`, `body` and `upkeep`.
"""
