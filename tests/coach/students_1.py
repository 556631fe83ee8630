"""Model-written and model-labelled."""

import heapq
import itertools
import math
from collections import defaultdict, deque
from dataclasses import dataclass, field
from queue import LifoQueue, PriorityQueue, Queue

SAMPLES = []


def sample(exercise, *bugs):
    def add(function):
        SAMPLES.append((function, exercise, bugs))
        return function

    return add


@sample("bfs", "depth_first")
def pops_the_right_end(grid, start, goal):
    frontier = deque([start])
    came_from = {start: None}
    while frontier:
        current = frontier.pop()
        if current == goal:
            path = []
            while current is not None:
                path.append(current)
                current = came_from[current]
            return path[::-1]
        for nxt in grid.neighbors(current):
            if nxt not in came_from:
                came_from[nxt] = current
                frontier.append(nxt)
    return None


@sample("bfs", "depth_first")
def lifo_queue_of_paths(grid, start, goal):
    maze = grid.costs.tolist()
    q = LifoQueue()
    q.put([start])
    seen = {start}
    while not q.empty():
        path = q.get()
        x, y = path[-1]
        if (x, y) == goal:
            return path
        for x2, y2 in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            inside = 0 <= x2 < grid.width and 0 <= y2 < grid.height
            if inside and maze[y2][x2] != math.inf and (x2, y2) not in seen:
                q.put([*path, (x2, y2)])
                seen.add((x2, y2))
    return None


@sample("bfs", "wrong_priority")
def frontier_is_a_set(grid, start, goal):
    todo = {start}
    routes = {start: [start]}
    while todo:
        here = todo.pop()
        if here == goal:
            return routes[here]
        for there in grid.neighbors(here):
            if there not in routes:
                routes[there] = [*routes[here], there]
                todo.add(there)
    return None


@sample("bfs", "parent_loop")
def parent_set_outside_the_if(grid, start, goal):
    queue = [start]
    visited = [start]
    parent = {}
    while len(queue) > 0:
        node = queue.pop(0)
        if node == goal:
            path = [goal]
            while path[-1] != start:
                path.append(parent[path[-1]])
            path.reverse()
            return path
        for n in grid.neighbors(node):
            parent[n] = node
            if n not in visited:
                visited.append(n)
                queue.append(n)
    return None


@sample("bfs", "parent_loop")
def start_never_marked(grid, start, goal):
    prev = {}
    q = deque([start])
    while q:
        u = q.popleft()
        if u == goal:
            out = []
            while u is not None:
                out.append(u)
                u = prev.get(u)
            return out[::-1]
        for v in grid.neighbors(u):
            if v not in prev:
                prev[v] = u
                q.append(v)
    return []


@sample("bfs", "missing_end")
def trail_stops_before_start(grid, start, goal):
    frontier = Queue()
    frontier.put(start)
    came_from = {start: None}
    while not frontier.empty():
        current = frontier.get()
        if current == goal:
            break
        for step in grid.neighbors(current):
            if step not in came_from:
                frontier.put(step)
                came_from[step] = current
    if goal not in came_from:
        return None
    path = []
    current = goal
    while current != start:
        path.append(current)
        current = came_from[current]
    path.reverse()
    return path


@sample("bfs", "reversed_path")
def wave_table_walked_back(grid, start, goal):
    wave = [[-1] * grid.width for _ in range(grid.height)]
    wave[start[1]][start[0]] = 0
    q = deque([start])
    while q:
        x, y = q.popleft()
        for a, b in grid.neighbors((x, y)):
            if wave[b][a] < 0:
                wave[b][a] = wave[y][x] + 1
                q.append((a, b))
    x, y = goal
    if wave[y][x] < 0:
        return None
    route = [goal]
    for k in range(wave[y][x] - 1, -1, -1):
        route.append(next(c for c in grid.neighbors(route[-1]) if wave[c[1]][c[0]] == k))
    return route


@sample("bfs", "crash")
def deque_of_start(grid, start, goal):
    queue = deque(start)
    paths = {start: [start]}
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return paths[cell]
        for other in grid.neighbors(cell):
            if other not in paths:
                paths[other] = [*paths[cell], other]
                queue.append(other)
    return None


@sample("bfs", "crash")
def list_in_a_set(grid, start, goal):
    dx = [0, 0, 1, -1]
    dy = [1, -1, 0, 0]
    seen = {start}
    q = deque([(start, [start])])
    while q:
        pos, path = q.popleft()
        if tuple(pos) == goal:
            return path
        for i in range(4):
            new = [pos[0] + dx[i], pos[1] + dy[i]]
            if not (0 <= new[0] < grid.width and 0 <= new[1] < grid.height):
                continue
            if grid.costs[new[1], new[0]] < math.inf and new not in seen:
                seen.add(new)
                q.append((new, [*path, new]))
    return None


@sample("bfs", "illegal_move", "gives_up")
def takes_cells_as_row_col(grid, start, goal):
    rows, cols = grid.costs.shape
    q = deque([(start, [start])])
    visited = {start}
    while q:
        (r, c), path = q.popleft()
        if (r, c) == goal:
            return path
        for dr, dc in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
            nr, nc = r + dr, c + dc
            if nr < 0 or nc < 0 or nr >= rows or nc >= cols:
                continue
            if math.isinf(grid.costs[nr][nc]) or (nr, nc) in visited:
                continue
            visited.add((nr, nc))
            q.append(((nr, nc), [*path, (nr, nc)]))
    return None


@sample("bfs", "gives_up")
def zero_means_open(grid, start, goal):
    maze = grid.costs

    def is_free(x, y):
        return 0 <= x < len(maze[0]) and 0 <= y < len(maze) and maze[y][x] == 0

    trails = {start: (start,)}
    line = deque([start])
    while line:
        x, y = line.popleft()
        if (x, y) == goal:
            return trails[goal]
        for spot in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]:
            if is_free(*spot) and spot not in trails:
                trails[spot] = (*trails[x, y], spot)
                line.append(spot)
    return None


@sample("bfs", "no_route")
def graph_first_trusts_the_goal(grid, start, goal):
    graph = {}
    for y in range(grid.height):
        for x in range(grid.width):
            if grid.costs[y, x] != math.inf:
                graph[x, y] = list(grid.neighbors((x, y)))
    pred = {start: None}
    order = [start]
    for vertex in order:
        for w in graph[vertex]:
            if w not in pred:
                pred[w] = vertex
                order.append(w)
    path = deque([goal])
    while pred[path[0]] is not None:
        path.appendleft(pred[path[0]])
    return path


@sample("bfs", "start_is_goal")
def only_tests_neighbours(grid, start, goal):
    seen = {start}
    layer = [[start]]
    while layer:
        following = []
        for route in layer:
            for cell in grid.neighbors(route[-1]):
                if cell in seen:
                    continue
                if cell == goal:
                    return [*route, cell]
                seen.add(cell)
                following.append([*route, cell])
        layer = following
    return None


@sample("bfs", "leftover_state")
def visited_default_argument(grid, start, goal, visited=set()):  # noqa: B006
    waiting = [(start, [start])]
    visited.add(start)
    while waiting:
        cell, path = waiting.pop(0)
        if cell == goal:
            return path
        for n in grid.neighbors(cell):
            if n not in visited:
                visited.add(n)
                waiting.append((n, [*path, n]))
    return None


@sample("bfs", "never_stops")
def peeks_and_never_pops(grid, start, goal):
    queue = [start]
    way = {start: [start]}
    while queue:
        current = queue[0]
        if current == goal:
            return way[goal]
        for n in grid.neighbors(current):
            if n not in way:
                way[n] = [*way[current], n]
                queue.append(n)
    return None


@sample("bfs", "not_started")
def helper_left_as_a_stub(grid, start, goal):
    def reconstruct(came_from):
        raise NotImplementedError("TODO")

    came_from = {start: None}
    frontier = deque([start])
    while frontier:
        cell = frontier.popleft()
        if cell == goal:
            return reconstruct(came_from)
        for n in grid.neighbors(cell):
            if n not in came_from:
                came_from[n] = cell
                frontier.append(n)
    return None


@sample("dijkstra", "ignores_costs")
def adds_one_per_step(grid, start, goal):
    heap = [(0, start)]
    dist = {start: 0}
    prev = {}
    while heap:
        d, u = heapq.heappop(heap)
        if u == goal:
            path = [u]
            while u in prev:
                u = prev[u]
                path.append(u)
            return path[::-1]
        for v in grid.neighbors(u):
            if d + 1 < dist.get(v, math.inf):
                dist[v] = d + 1
                prev[v] = u
                heapq.heappush(heap, (d + 1, v))
    return None


@sample("dijkstra", "ignores_costs")
def graph_weighted_by_length(grid, start, goal):
    cells = [(x, y) for y in range(grid.height) for x in range(grid.width)]
    cells = [c for c in cells if math.isfinite(grid.costs[c[1], c[0]])]
    graph = {c: {n: math.dist(c, n) for n in grid.neighbors(c)} for c in cells}
    pq = [(0, [start])]
    done = set()
    while pq:
        length, path = heapq.heappop(pq)
        v = path[-1]
        if v == goal:
            return path
        if v not in done:
            done.add(v)
            for w, weight in graph[v].items():
                heapq.heappush(pq, (length + weight, [*path, w]))
    return None


@sample("dijkstra", "wrong_priority")
def cell_before_cost(grid, start, goal):
    frontier = [(start, 0)]
    cost_so_far = {start: 0}
    came_from = {start: None}
    while frontier:
        current, _ = heapq.heappop(frontier)
        if current == goal:
            path = []
            while current:
                path.insert(0, current)
                current = came_from[current]
            return path
        for nxt, price in grid.moves(current):
            new_cost = cost_so_far[current] + price
            if nxt not in cost_so_far or new_cost < cost_so_far[nxt]:
                cost_so_far[nxt] = new_cost
                came_from[nxt] = current
                heapq.heappush(frontier, (nxt, new_cost))
    return None


@sample("dijkstra", "wrong_priority")
def queued_by_last_price(grid, start, goal):
    pq = PriorityQueue()
    pq.put((0, start))
    total = {start: 0}
    best = {start: [start]}
    while not pq.empty():
        cell = pq.get()[1]
        if cell == goal:
            return best[cell]
        for n, price in grid.moves(cell):
            if total[cell] + price < total.get(n, math.inf):
                total[n] = total[cell] + price
                best[n] = [*best[cell], n]
                pq.put((price, n))
    return None


@sample("dijkstra", "wrong_priority")
def appends_to_a_heap(grid, start, goal):
    heap = [(0, start, [start])]
    settled = set()
    while heap:
        cost, cell, path = heapq.heappop(heap)
        if cell in settled:
            continue
        settled.add(cell)
        if cell == goal:
            return path
        for n, w in grid.moves(cell):
            if n not in settled:
                heap.append((cost + w, n, [*path, n]))
    return None


@sample("dijkstra", "stops_early")
def breaks_when_goal_is_priced(grid, start, goal):
    dist = {start: 0}
    parent = {start: None}
    heap = [(0, start)]
    while heap and goal not in dist:
        d, cell = heapq.heappop(heap)
        if d > dist[cell]:
            continue
        for n, w in grid.moves(cell):
            if n not in dist or d + w < dist[n]:
                dist[n] = d + w
                parent[n] = cell
                heapq.heappush(heap, (d + w, n))
    if goal not in dist:
        return None
    path = [goal]
    while parent[path[-1]] is not None:
        path.append(parent[path[-1]])
    return reversed(path)


@sample("dijkstra", "stops_early")
def sorted_paths_return_on_sight(grid, start, goal):
    if start == goal:
        return [start]
    agenda = [{"cost": 0, "path": [start]}]
    extended = set()
    while agenda:
        agenda.sort(key=lambda item: item["cost"])
        item = agenda.pop(0)
        tip = item["path"][-1]
        if tip in extended:
            continue
        extended.add(tip)
        for cell, price in grid.moves(tip):
            longer = [*item["path"], cell]
            if cell == goal:
                return longer
            agenda.append({"cost": item["cost"] + price, "path": longer})
    return None


@sample("dijkstra", "never_reprices")
def keeps_the_bfs_test(grid, start, goal):
    frontier = [(0, start)]
    came_from = {start: None}
    while frontier:
        cost, current = heapq.heappop(frontier)
        if current == goal:
            path = []
            while current is not None:
                path.append(current)
                current = came_from[current]
            return path[::-1]
        for nxt, price in grid.moves(current):
            if nxt not in came_from:
                came_from[nxt] = current
                heapq.heappush(frontier, (cost + price, nxt))
    return None


@sample("dijkstra", "never_reprices")
def table_filled_once(grid, start, goal):
    table = [[None] * grid.width for _ in range(grid.height)]
    table[start[1]][start[0]] = (0, None)
    active = {start}
    while active:
        x, y = min(active, key=lambda c: table[c[1]][c[0]][0])
        active.remove((x, y))
        if (x, y) == goal:
            route, at = [], goal
            while at:
                route.append(at)
                at = table[at[1]][at[0]][1]
            return route[::-1]
        for (i, j), w in grid.moves((x, y)):
            if table[j][i] is None:
                table[j][i] = (table[y][x][0] + w, (x, y))
                active.add((i, j))
    return None


@sample("dijkstra", "wrong_parent")
def parent_by_setdefault(grid, start, goal):
    dist = defaultdict(lambda: math.inf)
    dist[start] = 0
    prev = {}
    pq = [(0, start)]
    while pq:
        d, u = heapq.heappop(pq)
        if u == goal:
            path = [goal]
            while path[0] != start:
                path.insert(0, prev[path[0]])
            return path
        for v, w in grid.moves(u):
            if d + w < dist[v]:
                dist[v] = d + w
                prev.setdefault(v, u)
                heapq.heappush(pq, (dist[v], v))
    return None


@sample("dijkstra", "stale_priority")
def pushes_only_new_cells(grid, start, goal):
    cost = {start: 0}
    back = {}
    frontier = [(0, start)]
    while frontier:
        _, here = heapq.heappop(frontier)
        if here == goal:
            route = [here]
            while here != start:
                here = back[here]
                route.append(here)
            return route[::-1]
        for there, price in grid.moves(here):
            offer = cost[here] + price
            if there not in cost:
                cost[there] = offer
                back[there] = here
                heapq.heappush(frontier, (offer, there))
            elif offer < cost[there]:
                cost[there] = offer
                back[there] = here
    return None


@sample("dijkstra", "not_cheapest")
def diagonals_at_straight_price(grid, start, goal):
    weights = grid.costs
    heap = [(0.0, start, (start,))]
    closed = set()
    while heap:
        total, pos, trail = heapq.heappop(heap)
        if pos == goal:
            return list(trail)
        if pos in closed:
            continue
        closed.add(pos)
        for x, y in grid.neighbors(pos):
            heapq.heappush(heap, (total + weights[y, x], (x, y), (*trail, (x, y))))
    return []


@sample("dijkstra", "ignores_moves")
def four_offsets_always(grid, start, goal):
    h, w = grid.costs.shape
    dist = [[math.inf] * w for _ in range(h)]
    dist[start[1]][start[0]] = 0
    came = {}
    heap = [(0, *start)]
    while heap:
        d, x, y = heapq.heappop(heap)
        if (x, y) == goal:
            path = [goal]
            while path[-1] in came:
                path.append(came[path[-1]])
            return path[::-1]
        for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            nx, ny = x + dx, y + dy
            if 0 <= nx < w and 0 <= ny < h and d + grid.costs[ny, nx] < dist[ny][nx]:
                dist[ny][nx] = d + grid.costs[ny, nx]
                came[nx, ny] = (x, y)
                heapq.heappush(heap, (dist[ny][nx], nx, ny))
    return None


@sample("dijkstra", "not_a_path")
def returns_path_and_cost(grid, start, goal):
    queue = [(0, start, [])]
    seen = set()
    while queue:
        cost, node, path = heapq.heappop(queue)
        if node not in seen:
            seen.add(node)
            path = [*path, node]
            if node == goal:
                return path, cost
            for other, c in grid.moves(node):
                heapq.heappush(queue, (cost + c, other, path))
    return None


@sample("dijkstra", "parent_loop")
def parent_line_dedented(grid, start, goal):
    distance = {start: 0}
    previous = {}
    heap = [(0, start)]
    while heap:
        d, cell = heapq.heappop(heap)
        if cell == goal:
            path = [cell]
            while cell != start:
                cell = previous[cell]
                path.append(cell)
            return path[::-1]
        for n, price in grid.moves(cell):
            if d + price < distance.get(n, math.inf):
                distance[n] = d + price
                heapq.heappush(heap, (d + price, n))
            previous[n] = cell
    return None


@sample("dijkstra", "repeated_work")
def ties_pushed_again(grid, start, goal):
    best = {start: 0}
    heap = [(0, start, [start])]
    while heap:
        cost, cell, path = heapq.heappop(heap)
        if cell == goal:
            return path
        for n, price in grid.moves(cell):
            if cost + price <= best.get(n, math.inf):
                best[n] = cost + price
                heapq.heappush(heap, (cost + price, n, [*path, n]))
    return None


@sample("dijkstra", "not_cheapest")
def vertex_objects_always_relaxed(grid, start, goal):
    class Vertex:
        def __init__(self, cell):
            self.cell = cell
            self.distance = math.inf
            self.previous = None
            self.visited = False

    vertices = {start: Vertex(start)}
    vertices[start].distance = 0
    while True:
        waiting = [v for v in vertices.values() if not v.visited]
        if not waiting:
            return None
        u = min(waiting, key=lambda v: v.distance)
        u.visited = True
        if u.cell == goal:
            path = []
            while u:
                path.append(u.cell)
                u = u.previous
            return path[::-1]
        for cell, weight in grid.moves(u.cell):
            v = vertices.setdefault(cell, Vertex(cell))
            if not v.visited:
                v.distance = u.distance + weight
                v.previous = u


@sample("dijkstra", "missing_end")
def goal_tested_before_it_is_added(grid, start, goal):
    fringe = PriorityQueue()
    fringe.put((0, start, []))
    closed = set()
    while fringe.qsize():
        g, state, before = fringe.get()
        if state == goal:
            return before
        if state in closed:
            continue
        closed.add(state)
        for successor, step_cost in grid.moves(state):
            fringe.put((g + step_cost, successor, [*before, state]))
    return None


@sample("astar", "overestimates")
def plain_manhattan(grid, start, goal):
    def heuristic(a, b):
        return abs(a[0] - b[0]) + abs(a[1] - b[1])

    frontier = [(0, start)]
    came_from = {start: None}
    g = {start: 0}
    while frontier:
        current = heapq.heappop(frontier)[1]
        if current == goal:
            path = []
            while current is not None:
                path.append(current)
                current = came_from[current]
            return path[::-1]
        for n, price in grid.moves(current):
            if n not in g or g[current] + price < g[n]:
                g[n] = g[current] + price
                came_from[n] = current
                heapq.heappush(frontier, (g[n] + heuristic(n, goal), n))
    return None


@sample("astar", "overestimates")
def nodes_with_squared_distance(grid, start, goal):
    class Node:
        def __init__(self, position, parent, g):
            self.position, self.parent, self.g = position, parent, g
            self.f = g + (position[0] - goal[0]) ** 2 + (position[1] - goal[1]) ** 2

    open_list = [Node(start, None, 0)]
    closed = set()
    while open_list:
        node = min(open_list, key=lambda n: n.f)
        open_list.remove(node)
        if node.position in closed:
            continue
        closed.add(node.position)
        if node.position == goal:
            path = []
            while node:
                path.append(node.position)
                node = node.parent
            return path[::-1]
        for position, price in grid.moves(node.position):
            if position not in closed:
                open_list.append(Node(position, node, node.g + price))
    return None


@sample("astar", "overestimates")
def doubled_for_speed(grid, start, goal):
    g = {start: 0}
    route = {start: [start]}
    heap = [(0, start)]
    while heap:
        _, cell = heapq.heappop(heap)
        if cell == goal:
            return route[cell]
        for n, price in grid.moves(cell):
            new = g[cell] + price
            if new < g.get(n, math.inf):
                g[n] = new
                route[n] = [*route[cell], n]
                heapq.heappush(heap, (new + 2 * grid.estimate(n, goal), n))
    return None


@sample("astar", "overestimates")
def straight_line_forgets_roads(grid, start, goal):
    open_set = {start}
    g_score = {start: 0}
    parents = {start: start}
    while open_set:
        n = min(open_set, key=lambda v: g_score[v] + math.dist(v, goal))
        if n == goal:
            path = [n]
            while parents[n] != n:
                n = parents[n]
                path.append(n)
            return path[::-1]
        open_set.remove(n)
        for m, weight in grid.moves(n):
            if g_score[n] + weight < g_score.get(m, math.inf):
                g_score[m] = g_score[n] + weight
                parents[m] = n
                open_set.add(m)
    return None


@sample("astar", "wrong_priority")
def estimate_alone(grid, start, goal):
    frontier = [(0, start)]
    spent = {start: 0}
    came_from = {}
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for n, price in grid.moves(cell):
            if n not in spent or spent[cell] + price < spent[n]:
                spent[n] = spent[cell] + price
                came_from[n] = cell
                heapq.heappush(frontier, (grid.estimate(n, goal), n))
    return None


@sample("astar", "wrong_priority", "not_cheapest")
def popped_f_used_as_g(grid, start, goal):
    heap = [(0, start, [start])]
    closed = set()
    while heap:
        cost, cell, path = heapq.heappop(heap)
        if cell == goal:
            return path
        if cell in closed:
            continue
        closed.add(cell)
        for n, price in grid.moves(cell):
            if n not in closed:
                heapq.heappush(heap, (cost + price + grid.estimate(n, goal), n, [*path, n]))
    return None


@sample("astar", "never_reprices")
def skips_children_already_open(grid, start, goal):
    @dataclass(order=True)
    class Node:
        f: float
        g: float = field(compare=False)
        pos: tuple = field(compare=False)
        parent: object = field(compare=False, default=None)

    opened = [Node(0, 0, start)]
    closed = set()
    while opened:
        node = heapq.heappop(opened)
        closed.add(node.pos)
        if node.pos == goal:
            out = deque()
            while node is not None:
                out.appendleft(node.pos)
                node = node.parent
            return list(out)
        for pos, step in grid.moves(node.pos):
            if pos in closed or any(o.pos == pos for o in opened):
                continue
            g = node.g + step
            heapq.heappush(opened, Node(g + grid.estimate(pos, goal), g, pos, node))
    return None


@sample("astar", "stops_early")
def returns_inside_the_neighbour_loop(grid, start, goal):
    if start == goal:
        return [start]
    g = {start: 0}
    parent = {}
    heap = [(grid.estimate(start, goal), start)]
    while heap:
        _, cell = heapq.heappop(heap)
        for n, price in grid.moves(cell):
            if g[cell] + price < g.get(n, math.inf):
                g[n] = g[cell] + price
                parent[n] = cell
                if n == goal:
                    path = [n]
                    while path[-1] in parent:
                        path.append(parent[path[-1]])
                    return path[::-1]
                heapq.heappush(heap, (g[n] + grid.estimate(n, goal), n))
    return None


@sample("astar", "stale_priority")
def priority_queue_with_a_member_set(grid, start, goal):
    count = itertools.count()
    open_set = PriorityQueue()
    open_set.put((0, next(count), start))
    members = {start}
    came_from = {}
    g_score = defaultdict(lambda: math.inf, {start: 0})
    while not open_set.empty():
        current = open_set.get()[2]
        members.remove(current)
        if current == goal:
            path = [current]
            while current in came_from:
                current = came_from[current]
                path.append(current)
            return path[::-1]
        for neighbor, price in grid.moves(current):
            temp = g_score[current] + price
            if temp < g_score[neighbor]:
                came_from[neighbor] = current
                g_score[neighbor] = temp
                if neighbor not in members:
                    open_set.put((temp + grid.estimate(neighbor, goal), next(count), neighbor))
                    members.add(neighbor)
    return None


@sample("astar", "wrong_parent")
def record_updated_without_parent(grid, start, goal):
    info = {start: {"g": 0, "parent": None}}
    open_cells = [start]
    while open_cells:
        open_cells.sort(key=lambda c: info[c]["g"] + grid.estimate(c, goal))
        cell = open_cells.pop(0)
        if cell == goal:
            path = []
            while cell is not None:
                path.insert(0, cell)
                cell = info[cell]["parent"]
            return path
        for n, price in grid.moves(cell):
            g = info[cell]["g"] + price
            if n not in info:
                info[n] = {"g": g, "parent": cell}
                open_cells.append(n)
            elif g < info[n]["g"]:
                info[n]["g"] = g
    return None


@sample("astar", "no_estimate")
def works_out_f_and_pushes_g(grid, start, goal):
    g, f, parent = {start: 0}, {}, {start: None}
    heap = [(0, start)]
    while heap:
        _, cell = heapq.heappop(heap)
        if cell == goal:
            path = []
            while cell:
                path.append(cell)
                cell = parent[cell]
            return path[::-1]
        for n, price in grid.moves(cell):
            if n not in g or g[cell] + price < g[n]:
                g[n] = g[cell] + price
                f[n] = g[n] + grid.estimate(n, goal)
                parent[n] = cell
                heapq.heappush(heap, (g[n], n))
    return None


@sample("astar", "no_estimate")
def estimates_the_start_each_time(grid, start, goal):
    pq = [(0, 0, start, [start])]
    done = set()
    while pq:
        _, g, cell, path = heapq.heappop(pq)
        if cell == goal:
            return path
        if cell in done:
            continue
        done.add(cell)
        for n, price in grid.moves(cell):
            h = grid.estimate(start, goal)
            heapq.heappush(pq, (g + price + h, g + price, n, [*path, n]))
    return None


@sample("astar", "ignores_moves", "illegal_move")
def eight_offsets_always(grid, start, goal):
    motions = [(a, b, math.hypot(a, b)) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
    low = grid.costs.min()
    best = {start: 0}
    heap = [(0, start, [start])]
    while heap:
        _, (x, y), path = heapq.heappop(heap)
        if (x, y) == goal:
            return path
        for a, b, length in motions:
            p = (x + a, y + b)
            if not (0 <= p[0] < grid.width and 0 <= p[1] < grid.height):
                continue
            g = best[x, y] + length * grid.costs[p[1], p[0]]
            if g < best.get(p, math.inf):
                best[p] = g
                heapq.heappush(heap, (g + low * math.dist(p, goal), p, [*path, p]))
    return None


@sample("astar", "illegal_move")
def returns_the_closed_list(grid, start, goal):
    g = {start: 0}
    heap = [(0, start)]
    path = []
    while heap:
        _, cell = heapq.heappop(heap)
        if cell in path:
            continue
        path.append(cell)
        if cell == goal:
            return path
        for n, price in grid.moves(cell):
            if g[cell] + price < g.get(n, math.inf):
                g[n] = g[cell] + price
                heapq.heappush(heap, (g[n] + grid.estimate(n, goal), n))
    return None


@sample("astar", "crash")
def nodes_cannot_be_compared(grid, start, goal):
    class State:
        def __init__(self, cell, g=0, parent=None):
            self.cell, self.g, self.parent = cell, g, parent

        def path(self):
            return [*(self.parent.path() if self.parent else []), self.cell]

    heap = [(0, State(start))]
    closed = set()
    while heap:
        s = heapq.heappop(heap)[1]
        if s.cell == goal:
            return s.path()
        if s.cell not in closed:
            closed.add(s.cell)
            for cell, price in grid.moves(s.cell):
                child = State(cell, s.g + price, s)
                heapq.heappush(heap, (child.g + grid.estimate(cell, goal), child))
    return None


@sample("astar", "reversed_path")
def reverse_never_called(grid, start, goal):
    class Planner:
        def __init__(self):
            self.open = [(0, start)]
            self.g = {start: 0}
            self.parent = {}

        def extract(self):
            path = [goal]
            while path[-1] != start:
                path.append(self.parent[path[-1]])
            path.reverse  # noqa: B018
            return path

        def run(self):
            while self.open:
                _, s = heapq.heappop(self.open)
                if s == goal:
                    return self.extract()
                for t, c in grid.moves(s):
                    if self.g[s] + c < self.g.get(t, math.inf):
                        self.g[t] = self.g[s] + c
                        self.parent[t] = s
                        heapq.heappush(self.open, (self.g[t] + grid.estimate(t, goal), t))
            return None

    return Planner().run()


@sample("bfs")
def right_textbook_bfs(grid, start, goal):
    came_from = {start: None}
    frontier = deque([start])
    while frontier:
        cell = frontier.popleft()
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = came_from[cell]
            return path[::-1]
        for n in grid.neighbors(cell):
            if n not in came_from:
                came_from[n] = cell
                frontier.append(n)
    return None


@sample("bfs")
def right_row_col_offsets(grid, start, goal):
    rows, cols = grid.costs.shape
    seen = [[False] * cols for _ in range(rows)]
    seen[start[1]][start[0]] = True
    q = deque([(start[1], start[0], [start])])
    while q:
        r, c, path = q.popleft()
        if (c, r) == goal:
            return path
        for i, j in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
            if 0 <= i < rows and 0 <= j < cols and not seen[i][j] and grid.costs[i, j] < math.inf:
                seen[i][j] = True
                q.append((i, j, [*path, (j, i)]))
    return []


@sample("bfs")
def right_backwards_from_goal(grid, start, goal):
    toward = {goal: None}
    ring = [goal]
    while ring and start not in toward:
        outer = []
        for cell in ring:
            for n in grid.neighbors(cell):
                if n not in toward:
                    toward[n] = cell
                    outer.append(n)
        ring = outer
    if start not in toward:
        return None
    path = [start]
    while path[-1] != goal:
        path.append(toward[path[-1]])
    return tuple(path)


@sample("dijkstra")
def right_lazy_heap(grid, start, goal):
    heap = [(0, start, start)]
    parent = {}
    while heap:
        d, cell, via = heapq.heappop(heap)
        if cell in parent:
            continue
        parent[cell] = via
        if cell == goal:
            path = [cell]
            while path[-1] != start:
                path.append(parent[path[-1]])
            return path[::-1]
        for n, price in grid.moves(cell):
            heapq.heappush(heap, (d + price, n, cell))
    return None


@sample("dijkstra")
def right_graph_and_min(grid, start, goal):
    graph = {
        (x, y): dict(grid.moves((x, y)))
        for x in range(grid.width)
        for y in range(grid.height)
        if grid.costs[y, x] < math.inf
    }
    dist = dict.fromkeys(graph, math.inf)
    dist[start] = 0
    prev = {}
    unvisited = {start}
    while unvisited:
        u = min(unvisited, key=dist.get)
        unvisited.remove(u)
        for v, w in graph[u].items():
            if dist[u] + w < dist[v]:
                dist[v], prev[v] = dist[u] + w, u
                unvisited.add(v)
    if dist[goal] == math.inf:
        return None
    path = deque([goal])
    while path[0] != start:
        path.appendleft(prev[path[0]])
    return path


@sample("dijkstra")
def right_priority_queue(grid, start, goal):
    pq = PriorityQueue()
    pq.put((0, [start]))
    best = {start: 0}
    while not pq.empty():
        cost, path = pq.get()
        if path[-1] == goal:
            return path
        for n, price in grid.moves(path[-1]):
            if cost + price < best.get(n, math.inf):
                best[n] = cost + price
                pq.put((best[n], [*path, n]))
    return None


@sample("astar")
def right_textbook_astar(grid, start, goal):
    frontier = [(0, start)]
    g = {start: 0}
    came_from = {}
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            path = [cell]
            while path[-1] in came_from:
                path.append(came_from[path[-1]])
            return path[::-1]
        for n, price in grid.moves(cell):
            if n not in g or g[cell] + price < g[n]:
                g[n] = g[cell] + price
                came_from[n] = cell
                heapq.heappush(frontier, (g[n] + grid.estimate(n, goal), n))
    return None


@sample("astar")
def right_scaled_straight_line(grid, start, goal):
    cheapest = float(grid.costs.min())
    waiting = {start: (0, [start])}
    closed = set()
    while waiting:
        cell = min(waiting, key=lambda c: waiting[c][0] + cheapest * math.dist(c, goal))
        g, path = waiting.pop(cell)
        if cell == goal:
            return path
        closed.add(cell)
        for n, price in grid.moves(cell):
            if n not in closed and (n not in waiting or g + price < waiting[n][0]):
                waiting[n] = (g + price, [*path, n])
    return None
