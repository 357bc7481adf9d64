"""Opposed dice: attacks against saving rolls, with shields, fields, healing and conditions.

Start at `rule_set.py`, which lists its parts, or at `moves.py`.
"""
