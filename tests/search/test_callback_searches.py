import math
import pickle

import pytest
from search_answers import RULES, best_costs, graph_of, price, random_grids, same

from pathlab import CallbackWorld, find_path


def asking(grid, cheapest):
    def cost(cell):
        assert cell in grid, "asked about a cell out of bounds"
        return grid.costs[cell[::-1]]

    return CallbackWorld(
        lambda cell: cost(cell) == math.inf,
        lambda cell: cell in grid,
        cost=cost,
        cheapest=cheapest,
        diagonal=grid.diagonal,
        corners=grid.corners,
    )


def nothing(cell):
    return False


@pytest.mark.parametrize("rules", RULES)
def test_callbacks_and_grids_agree_with_networkx(rules):
    for grid in random_grids(60, *rules):
        graph = graph_of(grid)
        best = best_costs(graph, grid.start)
        x, y = anywhere = (grid.width - 1, grid.height // 2)  # it may be rock

        def lucky(cell):
            return sum(cell) % 7 == 6

        questions = [({"goal": grid.goal}, [grid.goal]), ({"is_done": lucky}, filter(lucky, best))]
        for n in 1, 2:
            near = [cell for cell in best if max(abs(cell[0] - x), abs(cell[1] - y)) <= n]
            questions.append(({"goal": anywhere, "within": n}, near))
            questions.append(({"goal": anywhere, "within": n, "heuristic": grid.estimate}, near))
        for options, ends in questions:
            costs = {end: best[end] for end in ends if end in best}
            for world in grid, asking(grid, 0.5), asking(grid, None):
                result = find_path(world, grid.start, **options)
                assert result.status == ("found" if costs else "unreachable")
                if costs:
                    assert result.path[-1] in costs
                    assert same(result.cost, min(costs.values()))
                    assert same(result.cost, price(graph, result.path))
        assert asking(grid, None).moves(grid.start) == grid.moves(grid.start)
        assert asking(grid, None).neighbors(grid.start) == grid.neighbors(grid.start)


@pytest.mark.parametrize("diagonal", [False, True])
def test_close_enough_still_aims(diagonal):
    result = find_path(CallbackWorld(nothing, diagonal=diagonal), (0, 0), (-48, 30), within=2)
    assert result.path[-1] == (-46, 28)
    assert result.expanded == len(result.path)


def test_with_costs_it_aims_only_when_told_the_cheapest():
    def work(algorithm="astar", **options):
        world = CallbackWorld(nothing, cost=lambda cell: 2, **options)
        return find_path(world, (0, 0), (6, 0), algorithm=algorithm).expanded

    assert work(cheapest=2) == 7 < work() == work("dijkstra")
    with pytest.raises(ValueError, match="no estimate"):
        work("greedy_best_first")


def test_a_sealed_goal_in_an_endless_world():
    world = CallbackWorld(lambda cell: max(abs(cell[0] - 9), abs(cell[1])) == 1)
    result = find_path(world, (0, 0), (9, 0))
    assert (result.status, result.expanded, result.path) == ("gave_up", 500_000, None)
    assert result.closest == [(x, 0) for x in range(8)]
    assert find_path(world, (0, 0), (9, 0), max_expansions=200).closest == result.closest


def test_a_wall_that_appears_is_respected():
    walls = set()
    world = CallbackWorld(walls.__contains__)
    assert find_path(world, (0, 0), (2, 0)).cost == 2
    walls.add((1, 0))
    assert find_path(world, (0, 0), (2, 0)).cost == 4


def test_a_walker_may_leave_a_wall_but_not_enter_one():
    world = CallbackWorld(lambda cell: cell == (0, 0))
    assert find_path(world, [0, 0], [2, 0]).cost == 2
    assert find_path(world, (2, 0), (0, 0)).status == "blocked"


def test_an_infinite_cost_is_rock_with_corners():
    world = CallbackWorld(nothing, cost=lambda c: math.inf if c == (1, 0) else 1, diagonal=True)
    assert find_path(world, (0, 0), (1, 1)).cost == 2


@pytest.mark.parametrize("error", [KeyError(1), TypeError("mine"), StopIteration()])
@pytest.mark.parametrize("name", ["blocked", "in_bounds", "cost", "heuristic", "is_done"])
def test_a_callbacks_exception_arrives_unchanged(name, error):
    def callback(role, answer):
        def ask(cell, *goal):
            if role == name and cell == (1, 0):
                raise error
            return answer

        return ask

    world = CallbackWorld(
        callback("blocked", 0), callback("in_bounds", 1), cost=callback("cost", 1)
    )
    with pytest.raises(type(error)) as caught:
        find_path(world, (0, 0), heuristic=callback("heuristic", 0), is_done=callback("is_done", 0))
    assert caught.value is error


@pytest.mark.parametrize("cost", [0, -1, math.nan, -math.inf, 0.5, None, "2"])
def test_a_bad_cost_names_its_cell(cost):
    world = CallbackWorld(nothing, cost=lambda cell: cost if cell == (1, 0) else 1, cheapest=1)
    with pytest.raises(ValueError, match=r"\(1, 0\)"):
        find_path(world, (0, 0), (3, 0))


@pytest.mark.parametrize(
    "options",
    [{"blocked": {(0, 0)}}, {"cost": 2}, {"cheapest": 0}, {"cheapest": 2}, {"corners": "cut"}],
)
def test_a_bad_world_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        CallbackWorld(**{"blocked": nothing} | options)


def test_an_end_out_of_bounds_is_refused():
    with pytest.raises(ValueError, match=r"goal \(-1, 0\) is off the map"):
        find_path(CallbackWorld(nothing, lambda cell: min(cell) >= 0), (0, 0), (-1, 0))


def test_a_world_can_be_sent_to_another_process():
    world = CallbackWorld(frozenset({(1, 0)}).__contains__, diagonal=True)
    copy = pickle.loads(pickle.dumps(world))
    assert find_path(copy, (0, 0), (2, 0)) == find_path(world, (0, 0), (2, 0))
