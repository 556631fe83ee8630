"""The verdicts of lessons 01 to 05, on the mistakes that beginners make."""

import re
from collections import deque
from functools import cache

import nbformat
from refresh import LESSONS

from pathlab import Stepper, lesson_map, verdict


@cache
def sources(lesson):
    return [cell.source for cell in nbformat.read(LESSONS / f"{lesson}.ipynb", as_version=4).cells]


def defined(lesson, *functions, old="", new=""):
    """The names that a lesson's listings define, after one edit."""
    names = {"deque": deque}
    for function in functions:
        source = next(text for text in sources(lesson) if text.startswith(f"def {function}("))
        exec(source.split("\n\n\nStepper")[0].replace(old, new), names)
    return names


def walker(at_a_dead_end):
    functions = "distance", "closest", "my_walker"
    return defined("01_greedy", *functions, old="break  # change", new=f"{at_a_dead_end} #")


def test_the_solution_map_beats_a_walker_that_backs_out():
    names = walker("path.pop()")
    help_ = next(text for text in sources("01_greedy") if "```python\nmy_map" in text)
    exec("from pathlab import Grid\n" + re.search("```python(.*?)```", help_, re.DOTALL)[1], names)
    report = verdict("beat the walker", names["my_map"], names["my_walker"])
    assert report.passed
    assert "12 moves, and the shortest 8" in report.message


def test_backing_out_from_the_wrong_end_is_explained():
    assert "ended up empty" in verdict("back out", walker("path.pop(0)")["my_walker"]).message


def test_a_queue_of_the_starts_letters_is_not_a_queue_of_the_start():
    def search(first):
        def count_doors(graph, start):
            frontier, steps = deque(first(start)), {start: 0}
            while frontier:
                current = frontier.popleft()
                for room in graph[current]:
                    if room not in steps:
                        steps[room] = steps[current] + 1
                        frontier.append(room)
            return steps

        return count_doors

    assert verdict("any graph", search(lambda start: [start])).passed
    assert not verdict("any graph", search(lambda start: start)).passed
    assert "returning" in verdict("any graph", lambda graph, start: None).message


def test_the_cheapest_route_must_beat_more_than_the_first():
    def against(rival):
        new = f"path_cost(grid, route) < path_cost(grid, {rival})"
        names = defined("04_mud", "path_cost", "cheapest_of", old="len(route) < len(best)", new=new)
        return verdict("cheapest of", names["cheapest_of"])

    assert against("best").passed
    assert "another costs" in against("routes[0]").message


def test_a_ripple_that_forgets_is_told_of_numbers_not_prices():
    names = defined("02_breadth_first", "count_steps", old="neighbor not in steps", new="True")
    stepper = Stepper(lesson_map("small world"), names["count_steps"], step=4)
    assert "The number on (2, 0) rises from 1 to 3." in stepper.caption
