"""Searches that would hang or kill a kernel. Model-written and model-labelled.

Each entry of HAZARDS is (function, kind of failure, words of its message); None for no failure.
"""

import contextlib
import queue
import sys
import time
from time import sleep

from pathlab import find_path

HAZARDS = []


def hazard(kind, words=""):
    def register(function):
        HAZARDS.append((function, kind, words))
        return function

    return register


@hazard("never_stops", "`while moves >= 0:`")
def plain_loop(grid, start, goal):
    moves = 0
    while moves >= 0:
        moves += 1


# fmt: off
@hazard("never_stops", "while True: pass")
def one_line(grid, start, goal):
    while True: pass  # noqa: E701
# fmt: on


@hazard("never_stops")
def bare_except(grid, start, goal):
    while True:
        try:
            while True:
                try:
                    while True:
                        pass
                except:  # noqa: E722
                    continue
        except:  # noqa: E722
            pass


@hazard("never_stops")
def loop_in_finally(grid, start, goal):
    try:
        while True:
            with contextlib.suppress(BaseException):
                grid.neighbors(start)
    finally:
        while True:
            pass


@hazard("never_stops")
def swallows_and_answers(grid, start, goal):
    try:
        while True:
            pass
    except BaseException:
        return [start]


@hazard("never_stops", "called itself")
def recursion(grid, start, goal):
    return recursion(grid, grid.neighbors(start)[0], goal)


@hazard("never_stops")
def recursion_under_except(grid, start, goal):
    while True:
        try:  # noqa: SIM105
            any(recursion_under_except(grid, cell, goal) for cell in grid.neighbors(start))
        except:  # noqa: E722
            pass


@hazard("never_stops", "called itself")
def recursion_with_no_limit(grid, start, goal):
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(10**7)
    try:
        return recursion(grid, start, goal)
    finally:
        sys.setrecursionlimit(limit)


@hazard("never_stops", "`path` grew")
def list_doubles(grid, start, goal):
    path = [start]
    while True:
        path += path


@hazard("never_stops", "`text` grew")
def text_doubles(grid, start, goal):
    text = "ab"
    while True:
        text = text + text


@hazard("never_stops", "`routes` grew")
def inner_list_doubles(grid, start, goal):
    routes = {start: [start]}
    while True:
        routes[start].extend(routes[start])


@hazard("never_stops", "`cost`")
def number_squares(grid, start, goal):
    cost = 3
    while True:
        cost *= cost


@hazard("never_stops", "`path` kept growing")
def list_is_copied(grid, start, goal):
    path = []
    while True:
        path = [start, *path]


@hazard("never_stops", "`copies` kept growing")
def copies_pile_up(grid, start, goal):
    copies = {}
    while True:
        copies[len(copies)] = [start] * 500


@hazard("never_stops")
def paths_pile_up(grid, start, goal):
    todo = [[start]]
    while todo:
        path = todo.pop()
        for cell in grid.neighbors(path[-1]):
            todo.append([*path, cell])


@hazard("never_stops")
def paces(grid, start, goal):
    walk = [start]
    while True:
        walk.append(grid.neighbors(walk[-1])[0])


@hazard("never_stops", "the queue is empty")
def empty_priority_queue(grid, start, goal):
    return queue.PriorityQueue().get()


@hazard("never_stops", "the queue is empty")
def empty_queue_under_except(grid, start, goal):
    frontier = queue.Queue()
    while True:
        try:  # noqa: SIM105
            frontier.get()
        except:  # noqa: E722
            pass


@hazard("never_stops", "the queue is empty")
def empty_simple_queue(grid, start, goal):
    return queue.SimpleQueue().get()


@hazard("crash", "asks for typing")
def asks(grid, start, goal):
    input("Next? ")


@hazard("crash", "exit Python")
def calls_sys_exit(grid, start, goal):
    sys.exit("no route")


@hazard("crash", "exit Python")
def calls_exit(grid, start, goal):
    exit()


@hazard("crash", "exit Python")
def calls_quit(grid, start, goal):
    quit()


@hazard(None)
def sleeps(grid, start, goal, pause=time.sleep):
    time.sleep(1000)
    sleep(1000)
    pause(1000)
    return find_path(grid, start, goal).path


@hazard("never_stops")
def sleeps_for_ever(grid, start, goal):
    while True:
        sleep(1)


@hazard("never_stops")
def floods(grid, start, goal):
    path = []
    while True:
        path.append(start)
        print(path)
        print("again", file=sys.stderr)
        sys.stdout.writelines(["and again"])


@hazard("never_stops", "`while True:`")
def loops_round_a_library(grid, start, goal):
    while True:
        find_path(grid, start, goal)


@hazard("never_stops")
def endless_generator(grid, start, goal):
    while True:
        pass
    yield start
