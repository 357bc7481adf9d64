"""Pure folds of the log: the view, the narration and exports.

This package is private and may change in any release.
"""
