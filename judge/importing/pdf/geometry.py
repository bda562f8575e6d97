"""Boxes on a page, in points from its top left corner."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        """Of its centre."""
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def shares_x(self, other: "Box") -> bool:
        return self.left < other.right and other.left < self.right

    def distance(self, other: "Box") -> float:
        across = max(self.left - other.right, other.left - self.right, 0)
        return across + max(self.top - other.bottom, other.top - self.bottom, 0)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def turned(self, angle: int) -> "Box":
        corners = [turned(x, y, angle) for x in (self.left, self.right) for y in (self.top, self.bottom)]
        return around_points(corners)


def turned(x: float, y: float, angle: int) -> tuple[float, float]:
    """As seen by one who turns the page until text that runs at this angle, clockwise in degrees, is level."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def around_points(points: Iterable[tuple[float, float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def touching(boxes: Sequence[Box], reach: float) -> list[list[int]]:
    """The indexes of each group of boxes that touch. Its time is quadratic, so callers bound their number."""
    left, top, right, bottom = np.array(boxes).reshape(-1, 4).T
    is_free = np.ones(len(boxes), bool)
    groups = []
    for start in range(len(boxes)):
        if is_free[start]:
            is_free[start] = False
            groups.append([start])
            for index in groups[-1]:
                box = boxes[index]
                near = is_free & (left <= box.right + reach) & (right >= box.left - reach)
                near &= (top <= box.bottom + reach) & (bottom >= box.top - reach)
                is_free &= ~near
                groups[-1] += np.flatnonzero(near).tolist()
    return groups
