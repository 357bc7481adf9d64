"""Figures from several runs, and their Markdown."""

from statistics import median


def number(value):
    """Three significant digits, with no exponent."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if abs(rounded) >= 100 else f"{rounded:g}"


def spread(values):
    middle = number(median(values))
    return f"{middle} ({number(min(values))}–{number(max(values))})" if len(values) > 1 else middle


def percentile(values, percent):
    return sorted(values)[len(values) * percent // 100]


def table(header, rows):
    print()
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, cells))} |")


def note(text):
    print(f"\n{text}")


class Figures:
    """A table in which every cell gathers one value from each run."""

    def __init__(self):
        self.rows = {}

    def add(self, row, values):
        for column, value in values.items():
            self.rows.setdefault(row, {}).setdefault(column, []).append(value)

    def median(self, row, column):
        return median(self.rows[row][column])

    def show(self, corner):
        columns = list(dict.fromkeys(column for row in self.rows.values() for column in row))
        rows = [
            [name, *(spread(row[column]) if column in row else "" for column in columns)]
            for name, row in self.rows.items()
        ]
        table([corner, *columns], rows)
