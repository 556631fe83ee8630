"""Model-written and model-labelled."""

import bisect
import math
from collections import defaultdict, deque, namedtuple
from heapq import heapify, heappop, heappush
from queue import PriorityQueue, SimpleQueue

import numpy as np

SAMPLES = []
INF = float("inf")


def sample(exercise, *bugs):
    def add(function):
        SAMPLES.append((function, exercise, bugs))
        return function

    return add


@sample("bfs", "depth_first")
def joins_the_front_of_the_line(grid, start, goal):
    line = [start]
    found_from = {start: start}
    while line != []:
        square = line.pop(0)
        if square == goal:
            route = [square]
            while square != start:
                square = found_from[square]
                route.insert(0, square)
            return route
        for beside in grid.neighbors(square):
            if beside not in found_from:
                found_from[beside] = square
                line.insert(0, beside)
    return None


@sample("bfs", "depth_first")
def recursive_maze_solver(grid, start, goal):
    tried = np.zeros(grid.costs.shape, dtype=bool)
    solution = []

    def solve(x, y):
        if x < 0 or y < 0 or x >= grid.width or y >= grid.height:
            return False
        if tried[y, x] or np.isinf(grid.costs[y, x]):
            return False
        tried[y, x] = True
        solution.append((x, y))
        if (x, y) == goal:
            return True
        if solve(x, y + 1) or solve(x + 1, y) or solve(x, y - 1) or solve(x - 1, y):
            return True
        solution.pop()
        return False

    return solution if solve(*start) else None


@sample("bfs", "wrong_priority")
def heap_of_bare_cells(grid, start, goal):
    queue = [start]
    source = {start: None}
    while queue:
        cell = heappop(queue)
        if cell == goal:
            answer = []
            while cell:
                answer.append(cell)
                cell = source[cell]
            return answer[::-1]
        for n in grid.neighbors(cell):
            if n not in source:
                source[n] = cell
                heappush(queue, n)
    return None


@sample("bfs", "parent_loop")
def parent_table_written_before_the_test(grid, start, goal):
    seen = [[0] * grid.width for _ in range(grid.height)]
    par = [[None] * grid.width for _ in range(grid.height)]
    seen[start[1]][start[0]] = 1
    q = deque([start])
    while q:
        x, y = q.popleft()
        for a, b in ((x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)):
            if a in range(grid.width) and b in range(grid.height) and grid.costs[b][a] != INF:
                par[b][a] = (x, y)
                if seen[b][a]:
                    continue
                seen[b][a] = 1
                q.append((a, b))
    if not seen[goal[1]][goal[0]]:
        return None
    ans = [goal]
    while ans[-1] != start:
        x, y = ans[-1]
        ans.append(par[y][x])
    return ans[::-1]


@sample("bfs", "parent_loop")
def set_of_start(grid, start, goal):
    visited = set(start)
    parents = {start: None}
    to_visit = deque([start])
    while to_visit:
        node = to_visit.popleft()
        if node == goal:
            result = []
            while node is not None:
                result.append(node)
                node = parents[node]
            return list(reversed(result))
        for child in grid.neighbors(node):
            if child not in visited:
                visited.add(child)
                parents[child] = node
                to_visit.append(child)
    return None


@sample("bfs", "missing_end")
def first_path_is_empty(grid, start, goal):
    q = SimpleQueue()
    q.put((start, []))
    reached = {start}
    while not q.empty():
        place, steps = q.get()
        if place == goal:
            return steps
        for n in grid.neighbors(place):
            if n not in reached:
                reached.add(n)
                q.put((n, [*steps, n]))
    return None


@sample("bfs", "reversed_path")
def reversed_result_thrown_away(grid, start, goal):
    before = {start: None}
    frontier = deque([start])
    while frontier and goal not in before:
        cell = frontier.popleft()
        for n in grid.neighbors(cell):
            if n not in before:
                before[n] = cell
                frontier.append(n)
    if goal not in before:
        return None
    route = [goal]
    while before[route[-1]]:
        route.append(before[route[-1]])
    reversed(route)
    return route


@sample("bfs", "crash")
def pair_unpacked_by_deque(grid, start, goal):
    queue = deque((start, [start]))
    known = {start}
    while queue:
        (x, y), path = queue.popleft()
        if (x, y) == goal:
            return path
        for n in grid.neighbors((x, y)):
            if n not in known:
                known.add(n)
                queue.append((n, [*path, n]))
    return None


@sample("bfs", "crash")
def whole_path_as_a_key(grid, start, goal):
    paths = [[start]]
    checked = {}
    while paths:
        path = paths.pop(0)
        if path[-1] == goal:
            return path
        if path[-1] in checked:
            continue
        checked[path] = True
        paths.extend([*path, n] for n in grid.neighbors(path[-1]))
    return None


@sample("bfs", "crash", "illegal_move", "gives_up")
def costs_indexed_x_then_y(grid, start, goal):
    compass = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
    trail = {start: [start]}
    q = deque([start])
    while q:
        here = q.popleft()
        if here == goal:
            return trail[here]
        for dx, dy in compass.values():
            x, y = here[0] + dx, here[1] + dy
            on_map = 0 <= x < grid.width and 0 <= y < grid.height
            if on_map and (x, y) not in trail and grid.costs[x][y] != INF:
                trail[x, y] = [*trail[here], (x, y)]
                q.append((x, y))
    return None


@sample("bfs", "illegal_move")
def zero_means_wall(grid, start, goal):
    Entry = namedtuple("Entry", "x y path")
    mat = grid.costs
    used = {start}
    q = deque([Entry(*start, [start])])
    while q:
        e = q.popleft()
        if (e.x, e.y) == goal:
            return e.path
        for dx, dy in zip((-1, 0, 0, 1), (0, -1, 1, 0), strict=True):
            x, y = e.x + dx, e.y + dy
            if 0 <= y < len(mat) and 0 <= x < len(mat[0]) and mat[y][x] and (x, y) not in used:
                used.add((x, y))
                q.append(Entry(x, y, [*e.path, (x, y)]))
    return None


@sample("bfs", "no_route")
def loops_until_goal_found(grid, start, goal):
    queue = deque()
    link = {start: None}
    current = start
    while current != goal:
        for n in grid.neighbors(current):
            if n not in link:
                link[n] = current
                queue.append(n)
        current = queue.popleft()
    path = []
    while current is not None:
        path.append(current)
        current = link[current]
    return path[::-1]


@sample("bfs", "start_is_goal")
def no_parent_means_no_route(grid, start, goal):
    adjacency = defaultdict(list)
    for y, x in np.argwhere(np.isfinite(grid.costs)).tolist():
        adjacency[x, y].extend(grid.neighbors((x, y)))
    edge_to = {}
    marked = {start}
    q = deque([start])
    while q:
        v = q.popleft()
        for w in adjacency[v]:
            if w not in marked:
                marked.add(w)
                edge_to[w] = v
                q.append(w)
    if goal not in edge_to:
        return None
    stack = [goal]
    while stack[-1] != start:
        stack.append(edge_to[stack[-1]])
    return stack[::-1]


notebook_queue = deque()


@sample("bfs", "leftover_state")
def queue_kept_in_the_notebook(grid, start, goal):
    notebook_queue.append([start])
    seen = {start}
    while notebook_queue:
        path = notebook_queue.popleft()
        if path[-1] == goal:
            return path
        for n in grid.neighbors(path[-1]):
            if n not in seen:
                seen.add(n)
                notebook_queue.append([*path, n])
    return None


@sample("bfs", "never_stops")
def trail_never_steps_back(grid, start, goal):
    came_from = {start: None}
    frontier = [start]
    for cell in frontier:
        for n in grid.neighbors(cell):
            if n not in came_from:
                came_from[n] = cell
                frontier.append(n)
    if goal not in came_from:
        return None
    path = [goal]
    cell = goal
    while cell != start:
        path.append(came_from[cell])
    return path[::-1]


@sample("bfs", "gives_up")
def return_none_inside_the_loop(grid, start, goal):
    options = deque([[start]])
    been = {start}
    while options:
        route = options.popleft()
        if route[-1] == goal:
            return route
        for n in grid.neighbors(route[-1]):
            if n not in been:
                been.add(n)
                options.append([*route, n])
        return None


@sample("dijkstra", "ignores_costs")
def ordered_by_path_length(grid, start, goal):
    pq = PriorityQueue()
    pq.put((1, [start]))
    finished = set()
    while not pq.empty():
        _, path = pq.get()
        end = path[-1]
        if end == goal:
            return path
        if end in finished:
            continue
        finished.add(end)
        for n, _price in grid.moves(end):
            pq.put((len(path) + 1, [*path, n]))
    return None


@sample("dijkstra", "ignores_costs", "wrong_priority")
def bfs_that_adds_up_prices(grid, start, goal):
    queue = deque([(0, start)])
    came_from = {start: None}
    while queue:
        spent, cell = queue.popleft()
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = came_from[cell]
            return path[::-1]
        for n, price in grid.moves(cell):
            if n not in came_from:
                came_from[n] = cell
                queue.append((spent + price, n))
    return None


@sample("dijkstra", "wrong_priority")
def priority_given_as_block(grid, start, goal):
    frontier = PriorityQueue()
    frontier.put(start, 0)
    paid = {start: 0}
    origin = {}
    while not frontier.empty():
        at = frontier.get()
        if at == goal:
            way = [at]
            while way[0] != start:
                way.insert(0, origin[way[0]])
            return way
        for to, toll in grid.moves(at):
            if to not in paid or paid[at] + toll < paid[to]:
                paid[to] = paid[at] + toll
                origin[to] = at
                frontier.put(to, paid[to])
    return None


@sample("dijkstra", "wrong_priority", "depth_first")
def sorts_then_pops_the_dearest(grid, start, goal):
    candidates = [(0, start, [start])]
    done = set()
    while candidates:
        candidates.sort()
        cost, cell, route = candidates.pop()
        if cell == goal:
            return route
        if cell not in done:
            done.add(cell)
            for n, price in grid.moves(cell):
                if n not in done:
                    candidates.append((cost + price, n, [*route, n]))
    return None


@sample("dijkstra", "wrong_priority")
def heap_used_as_a_list(grid, start, goal):
    heap = []
    heappush(heap, (0, start))
    dist = {start: 0}
    pred = {}
    while heap:
        _, u = heap.pop(0)
        if u == goal:
            p = [u]
            while p[-1] in pred:
                p.append(pred[p[-1]])
            return p[::-1]
        for v, w in grid.moves(u):
            if dist[u] + w < dist.get(v, INF):
                dist[v] = dist[u] + w
                pred[v] = u
                heappush(heap, (dist[v], v))
    return None


@sample("dijkstra", "stops_early")
def found_flag(grid, start, goal):
    cheapest = {start: 0}
    way = {start: [start]}
    heap = [(0, start)]
    found = start == goal
    while heap and not found:
        so_far, cell = heappop(heap)
        for n, price in grid.moves(cell):
            if so_far + price < cheapest.get(n, INF):
                cheapest[n] = so_far + price
                way[n] = [*way[cell], n]
                heappush(heap, (cheapest[n], n))
            if n == goal:
                found = True
    return way.get(goal)


@sample("dijkstra", "stops_early")
def array_scan_until_goal_is_finite(grid, start, goal):
    dist = np.full(grid.costs.shape, np.inf)
    done = np.zeros(grid.costs.shape, bool)
    dist[start[::-1]] = 0
    back = {}
    while np.isinf(dist[goal[::-1]]):
        masked = np.where(done, np.inf, dist)
        y, x = divmod(int(masked.argmin()), grid.width)
        if np.isinf(masked[y, x]):
            return None
        done[y, x] = True
        for (i, j), w in grid.moves((x, y)):
            if dist[y, x] + w < dist[j, i]:
                dist[j, i] = dist[y, x] + w
                back[i, j] = (x, y)
    path = [goal]
    while path[-1] != start:
        path.append(back[path[-1]])
    return path[::-1]


@sample("dijkstra", "never_reprices")
def visited_when_pushed(grid, start, goal):
    visited = {start}
    dist = {start: 0}
    prev = {start: None}
    pq = [(0, start)]
    while pq:
        d, u = heappop(pq)
        if u == goal:
            res = []
            while u:
                res.append(u)
                u = prev[u]
            return res[::-1]
        for v, w in grid.moves(u):
            if v not in visited and d + w < dist.get(v, INF):
                visited.add(v)
                dist[v], prev[v] = d + w, u
                heappush(pq, (d + w, v))
    return None


@sample("dijkstra", "never_reprices")
def frontier_class_refuses_duplicates(grid, start, goal):
    class Frontier:
        def __init__(self):
            self.items = {}

        def add(self, state, cost, path):
            if state not in self.items:
                self.items[state] = (cost, path)

        def take(self):
            state = min(self.items, key=lambda s: self.items[s][0])
            return state, *self.items.pop(state)

    frontier = Frontier()
    frontier.add(start, 0, [start])
    explored = set()
    while frontier.items:
        state, cost, path = frontier.take()
        if state == goal:
            return path
        explored.add(state)
        for child, step in grid.moves(state):
            if child not in explored:
                frontier.add(child, cost + step, [*path, child])
    return None


@sample("dijkstra", "wrong_parent")
def cheaper_branch_forgets_parent(grid, start, goal):
    price_to = {start: 0}
    came_from = {}
    frontier = [(0, start)]
    while frontier:
        paid, cell = heappop(frontier)
        if cell == goal:
            route = [cell]
            while cell != start:
                cell = came_from[cell]
                route.append(cell)
            return route[::-1]
        for n, price in grid.moves(cell):
            if n not in price_to:
                came_from[n] = cell
            elif paid + price >= price_to[n]:
                continue
            price_to[n] = paid + price
            heappush(frontier, (paid + price, n))
    return None


@sample("dijkstra", "stale_priority")
def queued_only_if_not_in_the_queue(grid, start, goal):
    table = {start: (0, None)}
    pq = PriorityQueue()
    pq.put((0, start))
    while not pq.empty():
        cell = pq.get()[1]
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = table[cell][1]
            return path[::-1]
        for n, w in grid.moves(cell):
            alt = table[cell][0] + w
            if n not in table or alt < table[n][0]:
                table[n] = (alt, cell)
                if n not in [item[1] for item in pq.queue]:
                    pq.put((alt, n))
    return None


@sample("dijkstra", "not_cheapest")
def integer_distance_table(grid, start, goal):
    dist = np.full((grid.width, grid.height), 10**9)
    dist[start] = 0
    parent = {}
    settled = set()
    heap = [(0, start)]
    while heap:
        _, u = heappop(heap)
        if u == goal:
            path = [u]
            while path[-1] != start:
                path.append(parent[path[-1]])
            return path[::-1]
        if u in settled:
            continue
        settled.add(u)
        for v, w in grid.moves(u):
            if v not in settled and dist[u] + w < dist[v]:
                dist[v] = dist[u] + w
                parent[v] = u
                heappush(heap, (dist[v], v))
    return None


@sample("dijkstra", "ignores_moves")
def graph_of_four_sides(grid, start, goal):
    land = {(x, y): c for y, row in enumerate(grid.costs) for x, c in enumerate(row) if c < INF}
    edges = {
        (x, y): [p for p in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if p in land]
        for x, y in land
    }
    todo = [(0, start, [start])]
    fixed = set()
    while todo:
        risk, p, path = heappop(todo)
        if p == goal:
            return path
        if p not in fixed:
            fixed.add(p)
            for q in edges[p]:
                heappush(todo, (risk + land[q], q, [*path, q]))
    return None


@sample("dijkstra", "not_a_path")
def returns_the_parent_table(grid, start, goal):
    came_from = {start: None}
    cost_so_far = {start: 0}
    frontier = [(0, start)]
    while frontier:
        cost, cell = heappop(frontier)
        if cell == goal:
            break
        for n, price in grid.moves(cell):
            if cost + price < cost_so_far.get(n, INF):
                cost_so_far[n] = cost + price
                came_from[n] = cell
                heappush(frontier, (cost + price, n))
    return came_from, cost_so_far


@sample("dijkstra", "parent_loop")
def start_has_no_cost(grid, start, goal):
    costs = {}
    parents = {start: None}
    heap = [(0, start)]
    while heap:
        c, node = heappop(heap)
        if node == goal:
            path = []
            while node is not None:
                path.append(node)
                node = parents[node]
            return path[::-1]
        for n, w in grid.moves(node):
            if n not in costs or c + w < costs[n]:
                costs[n] = c + w
                parents[n] = node
                heappush(heap, (c + w, n))
    return None


@sample("dijkstra", "repeated_work")
def closed_set_not_tested_on_pop(grid, start, goal):
    fringe = [(0, [start])]
    closed = set()
    while fringe:
        cost, path = heappop(fringe)
        node = path[-1]
        if node == goal:
            return path
        closed.add(node)
        for n, w in grid.moves(node):
            if n not in closed:
                heappush(fringe, (cost + w, [*path, n]))
    return None


@sample("dijkstra", "not_cheapest", "wrong_priority")
def running_total_shared_by_neighbours(grid, start, goal):
    ordered = [(0, start, (start,))]
    finished = set()
    while ordered:
        total, cell, route = ordered.pop(0)
        if cell == goal:
            return route
        if cell in finished:
            continue
        finished.add(cell)
        for n, price in grid.moves(cell):
            if n not in finished:
                total += price
                bisect.insort(ordered, (total, n, (*route, n)))
    return None


@sample("dijkstra", "missing_end")
def trail_begins_at_the_goals_parent(grid, start, goal):
    labels = {start: (0, None)}
    temporary = {start}
    while temporary:
        v = min(temporary, key=lambda c: labels[c][0])
        temporary.discard(v)
        if v == goal:
            route = deque()
            while labels[v][1] is not None:
                v = labels[v][1]
                route.appendleft(v)
            return route
        for u, length in grid.moves(v):
            if u not in labels or labels[v][0] + length < labels[u][0]:
                labels[u] = (labels[v][0] + length, v)
                temporary.add(u)
    return None


@sample("astar", "overestimates")
def manhattan_scaled_but_not_for_diagonals(grid, start, goal):
    gx, gy = goal
    unit = grid.costs.min()
    heap = [(0, 0, start, [start])]
    best = {start: 0}
    while heap:
        _, g, cell, path = heappop(heap)
        if cell == goal:
            return path
        for (x, y), price in grid.moves(cell):
            if g + price < best.get((x, y), INF):
                best[x, y] = g + price
                h = unit * (abs(x - gx) + abs(y - gy))
                heappush(heap, (g + price + h, g + price, (x, y), [*path, (x, y)]))
    return None


@sample("astar", "overestimates")
def ten_and_fourteen(grid, start, goal):
    class Tile:
        def __init__(self, xy):
            dx, dy = abs(xy[0] - goal[0]), abs(xy[1] - goal[1])
            self.xy, self.g, self.parent = xy, INF, None
            self.h = 14 * min(dx, dy) + 10 * abs(dx - dy)

    tiles = {start: Tile(start)}
    tiles[start].g = 0
    open_tiles = [tiles[start]]
    while open_tiles:
        best = open_tiles[0]
        for t in open_tiles:
            if t.g + t.h < best.g + best.h:
                best = t
        open_tiles.remove(best)
        if best.xy == goal:
            retraced = []
            while best:
                retraced.append(best.xy)
                best = best.parent
            return retraced[::-1]
        for xy, price in grid.moves(best.xy):
            t = tiles.setdefault(xy, Tile(xy))
            if best.g + price < t.g:
                t.g, t.parent = best.g + price, best
                if t not in open_tiles:
                    open_tiles.append(t)
    return None


@sample("astar", "overestimates")
def estimate_times_the_price(grid, start, goal):
    spent = {start: 0}
    last = {}
    frontier = [(0, start)]
    while frontier:
        here = heappop(frontier)[1]
        if here == goal:
            route = [here]
            while route[-1] != start:
                route.append(last[route[-1]])
            return route[::-1]
        for there, price in grid.moves(here):
            if spent[here] + price < spent.get(there, INF):
                spent[there] = spent[here] + price
                last[there] = here
                heappush(frontier, (spent[there] + price * grid.estimate(there, goal), there))
    return None


@sample("astar", "overestimates")
def chebyshev_forgets_roads(grid, start, goal):
    def h(p):
        return max(abs(p[0] - goal[0]), abs(p[1] - goal[1]))

    pq = PriorityQueue()
    pq.put((h(start), h(start), start))
    g = {start: 0}
    paths = {start: [start]}
    while not pq.empty():
        p = pq.get()[-1]
        if p == goal:
            return paths[p]
        for q, w in grid.moves(p):
            if q not in g or g[p] + w < g[q]:
                g[q] = g[p] + w
                paths[q] = [*paths[p], q]
                pq.put((g[q] + h(q), h(q), q))
    return None


@sample("astar", "wrong_priority")
def last_price_plus_estimate(grid, start, goal):
    open_heap = [(0, start)]
    g_cost = {start: 0}
    parent = {start: None}
    while open_heap:
        _, node = heappop(open_heap)
        if node == goal:
            path = []
            while node is not None:
                path.insert(0, node)
                node = parent[node]
            return path
        for n, cost in grid.moves(node):
            new_cost = g_cost[node] + cost
            if new_cost < g_cost.get(n, INF):
                g_cost[n] = new_cost
                parent[n] = node
                heappush(open_heap, (cost + grid.estimate(n, goal), n))
    return None


@sample("astar", "wrong_priority", "overestimates")
def estimate_from_the_cell_left(grid, start, goal):
    heap = [(0, 0, start, [start])]
    closed = set()
    while heap:
        _, g, current, path = heappop(heap)
        if current == goal:
            return path
        if current in closed:
            continue
        closed.add(current)
        for n, price in grid.moves(current):
            f = g + price + grid.estimate(current, goal)
            heappush(heap, (f, g + price, n, [*path, n]))
    return None


@sample("astar", "never_reprices")
def skips_cells_with_a_score(grid, start, goal):
    g = {start: 0}
    came_from = {}
    heap = [(0, start)]
    while heap:
        _, cell = heappop(heap)
        if cell == goal:
            data = [cell]
            while data[-1] in came_from:
                data.append(came_from[data[-1]])
            return data[::-1]
        for n, price in grid.moves(cell):
            if n in g:
                continue
            tentative = g[cell] + price
            if tentative < g.get(n, INF):
                g[n] = tentative
                came_from[n] = cell
                heappush(heap, (tentative + grid.estimate(n, goal), n))
    return None


@sample("astar", "stops_early")
def details_table_checks_successors(grid, start, goal):
    if start == goal:
        return [goal]
    details = [[{"g": INF, "from": None} for _ in range(grid.height)] for _ in range(grid.width)]
    details[start[0]][start[1]]["g"] = 0
    open_list = [(0.0, *start)]
    while open_list:
        _, i, j = heappop(open_list)
        for (a, b), step in grid.moves((i, j)):
            if (a, b) == goal:
                trace, p = [goal], (i, j)
                while p:
                    trace.append(p)
                    p = details[p[0]][p[1]]["from"]
                return trace[::-1]
            g_new = details[i][j]["g"] + step
            if g_new < details[a][b]["g"]:
                details[a][b] = {"g": g_new, "from": (i, j)}
                heappush(open_list, (g_new + grid.estimate((a, b), goal), a, b))
    return None


@sample("astar", "stale_priority")
def g_lowered_and_f_left(grid, start, goal):
    g, f, parent = {start: 0}, {start: 0}, {}
    opened, closed = [start], set()
    while opened:
        cell = min(opened, key=f.get)
        if cell == goal:
            path = [cell]
            while path[0] in parent:
                path.insert(0, parent[path[0]])
            return path
        opened.remove(cell)
        closed.add(cell)
        for n, price in grid.moves(cell):
            if n in closed:
                continue
            if n not in opened:
                g[n], parent[n] = g[cell] + price, cell
                f[n] = g[n] + grid.estimate(n, goal)
                opened.append(n)
            elif g[cell] + price < g[n]:
                g[n], parent[n] = g[cell] + price, cell
    return None


@sample("astar", "wrong_parent")
def parent_attribute_misspelt(grid, start, goal):
    class Node:
        def __init__(self, cell, g, parent):
            self.cell, self.g, self.parent = cell, g, parent

        def __lt__(self, other):
            mine = self.g + grid.estimate(self.cell, goal)
            return mine < other.g + grid.estimate(other.cell, goal)

    nodes = {start: Node(start, 0, None)}
    heap = [nodes[start]]
    while heap:
        node = heappop(heap)
        if node.cell == goal:
            cells = []
            while node:
                cells.append(node.cell)
                node = node.parent
            return cells[::-1]
        for cell, price in grid.moves(node.cell):
            if cell not in nodes:
                nodes[cell] = Node(cell, node.g + price, node)
                heappush(heap, nodes[cell])
            elif node.g + price < nodes[cell].g:
                nodes[cell].g = node.g + price
                nodes[cell].parnet = node
                heapify(heap)
    return None


@sample("astar", "no_estimate")
def default_heuristic_left_in(grid, start, goal):
    def best_first(successors, heuristic=lambda state: 0):
        fringe = [(0, 0, start, [start])]
        expanded = set()
        while fringe:
            _, g, state, plan = heappop(fringe)
            if state == goal:
                return plan
            if state not in expanded:
                expanded.add(state)
                for s, c in successors(state):
                    heappush(fringe, (g + c + heuristic(s), g + c, s, [*plan, s]))
        return None

    return best_first(grid.moves)


@sample("astar", "no_estimate")
def cost_comes_before_f(grid, start, goal):
    heap = [(0, grid.estimate(start, goal), start)]
    cost = {start: 0}
    via = {}
    while heap:
        g, _, cell = heappop(heap)
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(via[path[-1]])
            return path[::-1]
        for n, price in grid.moves(cell):
            if g + price < cost.get(n, INF):
                cost[n] = g + price
                via[n] = cell
                heappush(heap, (cost[n], cost[n] + grid.estimate(n, goal), n))
    return None


@sample("astar", "ignores_moves")
def solver_class_with_four_actions(grid, start, goal):
    class Maze:
        actions = ((0, -1), (-1, 0), (0, 1), (1, 0))

        def successors(self, p):
            for dx, dy in self.actions:
                x, y = p[0] + dx, p[1] + dy
                if 0 <= x < grid.width and 0 <= y < grid.height and grid.costs[y, x] < INF:
                    yield (x, y), grid.costs[y, x]

        def solve(self):
            g = {start: 0}
            heap = [(0, [start])]
            while heap:
                path = heappop(heap)[1]
                p = path[-1]
                if p == goal:
                    return path
                for q, c in self.successors(p):
                    if g[p] + c < g.get(q, INF):
                        g[q] = g[p] + c
                        heappush(heap, (g[q] + grid.estimate(q, goal), [*path, q]))
            return None

    return Maze().solve()


@sample("astar", "illegal_move")
def goal_added_twice(grid, start, goal):
    frontier = [(0, start)]
    g = {start: 0}
    came_from = {start: None}
    while frontier:
        _, cell = heappop(frontier)
        if cell == goal:
            path = [goal]
            while cell is not None:
                path.append(cell)
                cell = came_from[cell]
            return path[::-1]
        for n, price in grid.moves(cell):
            if n not in g or g[cell] + price < g[n]:
                g[n] = g[cell] + price
                came_from[n] = cell
                heappush(frontier, (g[n] + grid.estimate(n, goal), n))
    return None


@sample("astar", "not_a_path")
def returns_route_with_its_total(grid, start, goal):
    Item = namedtuple("Item", "f g cell route")
    queue = PriorityQueue()
    queue.put(Item(0, 0, start, [start]))
    closed = set()
    while not queue.empty():
        item = queue.get()
        if item.cell == goal:
            return item.route, item.g
        if item.cell not in closed:
            closed.add(item.cell)
            for n, price in grid.moves(item.cell):
                g = item.g + price
                queue.put(Item(g + grid.estimate(n, goal), g, n, [*item.route, n]))
    return None, INF


@sample("astar", "not_started")
def heuristic_still_to_do(grid, start, goal):
    def heuristic(cell):
        # YOUR CODE HERE
        raise NotImplementedError

    heap = [(heuristic(start), 0, [start])]
    done = set()
    while heap:
        _, g, path = heappop(heap)
        if path[-1] == goal:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for n, price in grid.moves(path[-1]):
                heappush(heap, (g + price + heuristic(n), g + price, [*path, n]))
    return None


@sample("bfs")
def right_skips_repeats_on_pop(grid, start, goal):
    queue = deque([[start]])
    done = set()
    while queue:
        path = queue.popleft()
        if path[-1] == goal:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            queue.extend([*path, n] for n in grid.neighbors(path[-1]))
    return []


@sample("bfs")
def right_goal_tested_on_sight(grid, start, goal):
    if start == goal:
        return [start]
    parent = {start: None}
    line = [start]
    while line:
        cell = line.pop(0)
        for n in grid.neighbors(cell):
            if n in parent:
                continue
            parent[n] = cell
            if n == goal:
                route = []
                while n:
                    route.append(n)
                    n = parent[n]
                return reversed(route)
            line.append(n)
    return None


@sample("bfs")
def right_padded_array(grid, start, goal):
    free = np.pad(np.isfinite(grid.costs), 1)
    free[start[1] + 1, start[0] + 1] = False
    q = deque([(start,)])
    while q:
        path = q.popleft()
        x, y = path[-1]
        if (x, y) == goal:
            return np.array(path)
        for a, b in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if free[b + 1, a + 1]:
                free[b + 1, a + 1] = False
                q.append((*path, (a, b)))
    return None


@sample("dijkstra")
def right_textbook_dijkstra(grid, start, goal):
    dist = {start: 0}
    prev = {}
    heap = [(0, start)]
    while heap:
        d, u = heappop(heap)
        if d > dist[u]:
            continue
        if u == goal:
            path = [u]
            while path[-1] in prev:
                path.append(prev[path[-1]])
            return path[::-1]
        for v, w in grid.moves(u):
            if d + w < dist.get(v, INF):
                dist[v], prev[v] = d + w, u
                heappush(heap, (d + w, v))
    return None


@sample("dijkstra")
def right_own_prices(grid, start, goal):
    ordered = [(0, start, [start])]
    settled = set()
    while ordered:
        total, cell, route = ordered.pop(0)
        if cell == goal:
            return route
        if cell in settled:
            continue
        settled.add(cell)
        for x, y in grid.neighbors(cell):
            if (x, y) not in settled:
                price = grid.costs[y, x] * math.dist(cell, (x, y))
                bisect.insort(ordered, (total + price, (x, y), [*route, (x, y)]))
    return None


@sample("astar")
def right_min_over_open_set(grid, start, goal):
    open_set = {start}
    g = defaultdict(lambda: INF, {start: 0})
    came_from = {}
    while open_set:
        cell = min(open_set, key=lambda c: g[c] + grid.estimate(c, goal))
        if cell == goal:
            path = deque([cell])
            while path[0] in came_from:
                path.appendleft(came_from[path[0]])
            return path
        open_set.remove(cell)
        for n, price in grid.moves(cell):
            if g[cell] + price < g[n]:
                g[n], came_from[n] = g[cell] + price, cell
                open_set.add(n)
    return None


@sample("astar")
def right_node_objects(grid, start, goal):
    class Node:
        def __init__(self, cell, g=0, parent=None):
            self.cell, self.g, self.parent = cell, g, parent
            self.h = grid.estimate(cell, goal)

        def __lt__(self, other):
            return (self.g + self.h, self.h) < (other.g + other.h, other.h)

    pq = PriorityQueue()
    pq.put(Node(start))
    closed = set()
    while not pq.empty():
        node = pq.get()
        if node.cell == goal:
            path = []
            while node:
                path.append(node.cell)
                node = node.parent
            return path[::-1]
        if node.cell not in closed:
            closed.add(node.cell)
            for cell, price in grid.moves(node.cell):
                if cell not in closed:
                    pq.put(Node(cell, node.g + price, node))
    return None


@sample("astar")
def right_paths_in_entries(grid, start, goal):
    heap = [(0, 0, [start])]
    best = {start: 0}
    while heap:
        _, g, path = heappop(heap)
        if path[-1] == goal:
            return path
        if g > best[path[-1]]:
            continue
        for n, price in grid.moves(path[-1]):
            if g + price < best.get(n, INF):
                best[n] = g + price
                heappush(heap, (best[n] + grid.estimate(n, goal), best[n], [*path, n]))
    return []
