"""An operator's work on stored battles: backup, restore, delete and rebuild."""
