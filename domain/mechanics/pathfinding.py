"""An arena's walls, laid out so that a search of all its cells takes a few milliseconds."""

from collections.abc import Iterable, Iterator

Cell = tuple[int, int]


class Pathfinder:
    """A byte for each cell, column by column, with a wall all round in place of checks at the edges."""

    def __init__(self, width: int, height: int, walls: Iterable[Cell]) -> None:
        self._stride = height + 2
        edge, column = bytes(self._stride), bytes([0, *[1] * height, 0])
        self._open = bytearray(edge + column * width + edge)
        for index in self._indices(walls):
            self._open[index] = False

    def is_wall(self, cell: Cell) -> bool:
        return not self._open[self._indices([cell])[0]]

    def rings(self, starts: Iterable[Cell], taken: Iterable[Cell]) -> Iterator[list[Cell]]:
        """The free cells one step from any start, in order, then those two steps away, and so on."""
        stride, free, ring = self._stride, self._open.copy(), self._indices(starts)
        for index in ring + self._indices(taken):
            free[index] = False
        steps = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        while ring:
            outer: list[int] = []
            for index in ring:
                for step in steps:
                    if free[index + step]:
                        free[index + step] = False
                        outer.append(index + step)
            ring = sorted(outer)
            yield [divmod(index - stride - 1, stride) for index in ring]

    def _indices(self, cells: Iterable[Cell]) -> list[int]:
        return [(x + 1) * self._stride + y + 1 for x, y in cells]
