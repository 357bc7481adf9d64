"""Opposed dice: attacks against saving rolls, with shields, fields, healing and conditions."""
