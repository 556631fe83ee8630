"""Right searches in several styles, of which mine_traps.py makes variants. Model-written.

The first word of a name is the exercise. `trace_back` is shared, and is never edited.
"""

import heapq
import math
from collections import deque


def trace_back(came_from, cell):
    path = []
    while cell is not None:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]


def bfs_as_in_the_lesson(grid, start, goal):
    frontier = deque([start])
    came_from = {start: None}
    while frontier:
        current = frontier.popleft()
        if current == goal:
            return trace_back(came_from, goal)
        for neighbor in grid.neighbors(current):
            if neighbor not in came_from:
                came_from[neighbor] = current
                frontier.append(neighbor)
    return None


def bfs_with_paths_in_the_queue(grid, start, goal):
    paths, closed = [[start]], set()
    while paths:
        path = paths.pop(0)
        if path[-1] == goal:
            return path
        if path[-1] in closed:
            continue
        closed.add(path[-1])
        for neighbor in grid.neighbors(path[-1]):
            paths.append([*path, neighbor])
    return None


def bfs_with_a_table_of_infinities(grid, start, goal):
    moves = [[math.inf] * grid.width for _ in range(grid.height)]
    moves[start[1]][start[0]] = 0
    frontier, came_from = deque([start]), {start: None}
    while frontier:
        x, y = frontier.popleft()
        for a, b in grid.neighbors((x, y)):
            if moves[y][x] + 1 < moves[b][a]:
                moves[b][a] = moves[y][x] + 1
                came_from[a, b] = x, y
                frontier.append((a, b))
    return trace_back(came_from, goal) if goal in came_from else None


def bfs_ring_by_ring_then_downhill(grid, start, goal):
    moves, ring = {goal: 0}, [goal]
    while ring and start not in moves:
        ring, inner = [], ring
        for cell in inner:
            for neighbor in grid.neighbors(cell):
                if neighbor not in moves:
                    moves[neighbor] = moves[cell] + 1
                    ring.append(neighbor)
    if start not in moves:
        return None
    path = [start]
    while path[-1] != goal:
        path.append(min(grid.neighbors(path[-1]), key=lambda cell: moves.get(cell, math.inf)))
    return path


def dijkstra_as_in_the_lesson(grid, start, goal):
    frontier = [(0, start)]
    came_from, cost_so_far = {start: None}, {start: 0}
    while frontier:
        _, current = heapq.heappop(frontier)
        if current == goal:
            return trace_back(came_from, goal)
        for neighbor, price in grid.moves(current):
            new_cost = cost_so_far[current] + price
            if new_cost < cost_so_far.get(neighbor, math.inf):
                cost_so_far[neighbor] = new_cost
                came_from[neighbor] = current
                heapq.heappush(frontier, (new_cost, neighbor))
    return None


def dijkstra_with_paths_and_a_closed_set(grid, start, goal):
    frontier, closed = [(0, start, [start])], set()
    while frontier:
        cost, current, path = heapq.heappop(frontier)
        if current in closed:
            continue
        closed.add(current)
        if current == goal:
            return path
        for neighbor, price in grid.moves(current):
            heapq.heappush(frontier, (cost + price, neighbor, [*path, neighbor]))
    return None


def dijkstra_by_min_over_every_cell(grid, start, goal):
    costs = {(x, y): math.inf for x in range(grid.width) for y in range(grid.height)}
    costs[start] = 0
    unvisited, came_from = set(costs), {start: None}
    while goal in unvisited:
        current = min(unvisited, key=costs.get)
        if costs[current] == math.inf:
            return None
        unvisited.remove(current)
        for neighbor, price in grid.moves(current):
            if costs[current] + price < costs[neighbor]:
                costs[neighbor] = costs[current] + price
                came_from[neighbor] = current
    return trace_back(came_from, goal)


def astar_as_in_the_lesson(grid, start, goal):
    frontier = [(0, start)]
    came_from, cost_so_far = {start: None}, {start: 0}
    while frontier:
        _, current = heapq.heappop(frontier)
        if current == goal:
            return trace_back(came_from, goal)
        for neighbor, price in grid.moves(current):
            new_cost = cost_so_far[current] + price
            if neighbor not in cost_so_far or new_cost < cost_so_far[neighbor]:
                cost_so_far[neighbor] = new_cost
                came_from[neighbor] = current
                heapq.heappush(frontier, (new_cost + grid.estimate(neighbor, goal), neighbor))
    return None


def astar_with_nodes_and_a_counter(grid, start, goal):
    class Node:
        def __init__(self, cell, parent, cost):
            self.cell, self.parent, self.cost = cell, parent, cost

    ticket, came_from = 0, {}
    frontier = [(0, 0, Node(start, None, 0))]
    while frontier:
        node = heapq.heappop(frontier)[2]
        if node.cell in came_from:
            continue
        came_from[node.cell] = node.parent
        if node.cell == goal:
            return trace_back(came_from, goal)
        for cell, price in grid.moves(node.cell):
            child = Node(cell, node.cell, node.cost + price)
            ticket += 1
            heapq.heappush(frontier, (child.cost + grid.estimate(cell, goal), ticket, child))
    return None


def astar_with_its_own_octile_estimate(grid, start, goal):
    def total(cell):
        dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        return costs[cell] + 0.5 * (max(dx, dy) + 0.414 * min(dx, dy))

    waiting, came_from, costs = {start}, {start: None}, {start: 0}
    while waiting:
        cell = min(waiting, key=total)
        if cell == goal:
            return trace_back(came_from, goal)
        waiting.remove(cell)
        for neighbor, price in grid.moves(cell):
            if costs[cell] + price < costs.get(neighbor, math.inf):
                costs[neighbor] = costs[cell] + price
                came_from[neighbor] = cell
                waiting.add(neighbor)
    return None


def bfs_that_stops_on_sight(grid, start, goal):
    if start == goal:
        return [start]
    line, came_from = [start], {start: None}
    for cell in line:
        fresh = [neighbor for neighbor in grid.neighbors(cell) if neighbor not in came_from]
        came_from.update(dict.fromkeys(fresh, cell))
        if goal in fresh:
            return trace_back(came_from, goal)
        line.extend(fresh)
    return []


def bfs_that_numbers_cells_and_walks_back(grid, start, goal):
    steps, frontier = {start: 0}, deque([start])
    while frontier and steps.get(goal, math.inf) == math.inf:
        cell = frontier.popleft()
        for neighbor in grid.neighbors(cell):
            if steps.get(neighbor, math.inf) > steps[cell] + 1:
                steps[neighbor] = steps[cell] + 1
                frontier.append(neighbor)
    if goal not in steps:
        return None
    path = [goal]
    for step in reversed(range(steps[goal])):
        path.append(next(cell for cell in grid.neighbors(path[-1]) if steps.get(cell) == step))
    return path[::-1]


def dijkstra_that_skips_stale_entries(grid, start, goal):
    frontier, best, came_from = [(0, start, None)], {start: 0}, {}
    while frontier and goal not in came_from:
        cost, cell, parent = heapq.heappop(frontier)
        if cost > best[cell]:
            continue
        came_from[cell] = parent
        for neighbor, price in grid.moves(cell):
            if cost + price >= best.get(neighbor, math.inf):
                continue
            best[neighbor] = cost + price
            heapq.heappush(frontier, (best[neighbor], neighbor, cell))
    return trace_back(came_from, goal) if goal in came_from else None


def dijkstra_from_the_goal_with_a_sorted_list(grid, start, goal):
    waiting, onward = [(0, goal, None)], {}
    while waiting:
        waiting.sort(key=lambda entry: entry[0], reverse=True)
        cost, cell, after = waiting.pop()
        if cell not in onward:
            onward[cell] = after
            if cell == start:
                return trace_back(onward, start)[::-1]
            for neighbor in grid.neighbors(cell):
                waiting.append((cost + dict(grid.moves(neighbor))[cell], neighbor, cell))
    return None


def astar_with_open_and_closed_sets(grid, start, goal):
    opened, closed = {start: 0}, set()
    g, came_from = {start: 0}, {start: None}
    while opened:
        cell = min(opened, key=opened.get)
        del opened[cell]
        closed.add(cell)
        if cell == goal:
            return trace_back(came_from, goal)
        for neighbor, price in grid.moves(cell):
            if neighbor in closed or (neighbor in opened and g[cell] + price >= g[neighbor]):
                continue
            came_from[neighbor], g[neighbor] = cell, g[cell] + price
            opened[neighbor] = g[neighbor] + grid.estimate(neighbor, goal)
    return None


def astar_with_paths_and_a_straight_line(grid, start, goal):
    frontier, done = [(0, 0, (start,))], set()
    while frontier:
        _, cost, path = heapq.heappop(frontier)
        if path[-1] == goal:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for cell, price in grid.moves(path[-1]):
                left = math.dist(cell, goal) / 2
                heapq.heappush(frontier, (cost + price + left, cost + price, (*path, cell)))
    return None


def dijkstra_with_a_branch_for_new_cells(grid, start, goal):
    frontier, came_from, cost = [(0, start)], {start: None}, {start: 0}
    while frontier:
        _, current = heapq.heappop(frontier)
        if current == goal:
            return trace_back(came_from, goal)
        for neighbor, price in grid.moves(current):
            offer = cost[current] + price
            if neighbor not in cost:  # noqa: SIM114
                cost[neighbor], came_from[neighbor] = offer, current
                heapq.heappush(frontier, (offer, neighbor))
            elif offer < cost[neighbor]:
                cost[neighbor], came_from[neighbor] = offer, current
                heapq.heappush(frontier, (offer, neighbor))
    return None
