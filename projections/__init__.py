"""Pure folds of the log: the view, the narration and exports."""
