"""Reading a character sheet as people type it on a forum. Start at `preview.py`."""
