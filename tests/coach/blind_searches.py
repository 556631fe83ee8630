"""Searches in the styles of beginners, written without sight of how `check` diagnoses them.

Model-written and model-labelled. SAMPLES holds (function, exercise, bugs): `bugs` is empty
for a correct search, and otherwise lists every name that would be a fair diagnosis.
"""

import bisect
import heapq
import math
import queue
from collections import defaultdict, deque
from dataclasses import dataclass, field

SAMPLES = []


def sample(exercise, *bugs):
    def keep(function):
        SAMPLES.append((function, exercise, bugs))
        return function

    return keep


class Node:
    def __init__(self, pos, parent=None, g=0, h=0):
        self.pos = pos
        self.parent = parent
        self.g = g
        self.h = h

    def __lt__(self, other):
        return self.g + self.h < other.g + other.h

    def route(self):
        if self.parent is None:
            return [self.pos]
        return [*self.parent.route(), self.pos]


def unwind(links, first, last):
    steps = [last]
    while steps[0] != first:
        steps.insert(0, links[steps[0]])
    return steps


# Correct


@sample("bfs")
def my_bfs(grid, start, goal):
    q = queue.Queue()
    q.put(Node(start))
    been = [start]
    while not q.empty():
        n = q.get()
        print("looking at", n.pos)
        if n.pos == goal:
            print("FOUND IT!!")
            return n.route()
        for p in grid.neighbors(n.pos):
            if p not in been:
                been.append(p)
                q.put(Node(p, n))
    print("no way through")


@sample("bfs")
def flood_from_the_goal(grid, start, goal):
    number = {goal: 0}
    cells = [goal]
    for c in cells:
        for d in grid.neighbors(c):
            if d not in number:
                number[d] = number[c] + 1
                cells.append(d)
    if start not in number:
        return []
    walk = [start]
    while walk[-1] != goal:
        walk.append(min(grid.neighbors(walk[-1]), key=number.get))
    return walk


@sample("bfs")
def meet_in_the_middle(grid, start, goal):
    ours, theirs = {start: [start]}, {goal: [goal]}

    def grow(edge, routes):
        fresh = []
        for a in edge:
            for b in grid.neighbors(a):
                if b not in routes:
                    routes[b] = routes[a] + [b]
                    fresh.append(b)
        return fresh

    left, right = [start], [goal]
    while left and right:
        both = ours.keys() & theirs.keys()
        if both:
            m = min(both, key=lambda c: len(ours[c]) + len(theirs[c]))
            return ours[m] + theirs[m][::-1][1:]
        if len(left) <= len(right):
            left = grow(left, ours)
        else:
            right = grow(right, theirs)
    return None


@sample("bfs")
def ripple(grid, start, goal, wave=None, wet=None):
    if wave is None:
        wave, wet = {start: (start,)}, {start}
    if goal in wave:
        return wave[goal]
    if len(wave) == 0:
        return None
    outer = {n: p + (n,) for c, p in wave.items() for n in grid.neighbors(c) if n not in wet}  # noqa: RUF005
    return ripple(grid, start, goal, outer, wet | set(outer))


@sample("bfs")
def table_of_parents(grid, start, goal):
    table = [[None] * grid.width for _ in range(grid.height)]
    table[start[1]][start[0]] = "start"
    line = deque([start])
    while True:
        try:
            x, y = line.pop()
        except IndexError:
            return None
        if (x, y) == goal:
            break
        for i, j in grid.neighbors((x, y)):
            if table[j][i] is None:
                table[j][i] = (x, y)
                line.appendleft((i, j))
    answer = [[x, y]]
    while table[y][x] != "start":
        x, y = table[y][x]
        answer.append([x, y])
    return answer[::-1]


crumbs = {}


@sample("bfs")
def hansel(grid, start, goal):
    global crumbs
    crumbs = {}
    waiting = [(start, start)]
    while waiting != []:
        here, before = waiting[0]
        del waiting[0]
        if here in crumbs:
            continue
        crumbs[here] = before
        waiting += [(n, here) for n in grid.neighbors(here)]
    return unwind(crumbs, start, goal) if goal in crumbs else None


@sample("dijkstra")
def textbook(grid, start, goal):
    unvisited = {(x, y): math.inf for x in range(grid.width) for y in range(grid.height)}
    unvisited[start] = 0
    prev = {}
    while unvisited:
        u = min(unvisited, key=unvisited.get)
        d = unvisited.pop(u)
        if d == math.inf:
            break
        if u == goal:
            return unwind(prev, start, goal)
        for v, w in grid.moves(u):
            if v in unvisited and d + w < unvisited[v]:
                unvisited[v] = d + w
                prev[v] = u
    return []


@sample("dijkstra")
def dikstra(grid, start, goal):
    pq = queue.PriorityQueue()
    pq.put((0, [start]))
    done = set()
    while pq.qsize() > 0:
        total, trip = pq.get()
        end = trip[-1]
        if end == goal:
            return trip
        if end not in done:
            done.add(end)
            for move in grid.moves(end):
                pq.put((total + move[1], [*trip, move[0]]))


@sample("dijkstra")
def cheapest_from_the_far_end(grid, start, goal):
    to_go = {goal: 0}
    onward = {}
    heap = [(0, goal)]
    while heap:
        left, cell = heapq.heappop(heap)
        if cell == start:
            return unwind(onward, goal, start)[::-1]
        if left > to_go[cell]:
            continue
        for source in grid.neighbors(cell):
            slant = math.dist(source, cell)
            total = left + slant * grid.costs[cell[1], cell[0]]
            if source not in to_go or total < to_go[source]:
                to_go[source] = total
                onward[source] = cell
                heapq.heappush(heap, (total, source))
    return None


@sample("dijkstra")
def shopping_list(grid, start, goal):
    offers = [(0, start, start)]
    bought = {}
    while offers:
        offers.sort(reverse=True)
        money, shop, last_shop = offers.pop()
        if shop in bought:
            continue
        bought[shop] = last_shop
        offers.extend((money + p, s, shop) for s, p in grid.moves(shop) if s not in bought)
    if goal in bought:
        return unwind(bought, start, goal)


class Solver:
    def __init__(self, world):
        self.world = world
        self.best = defaultdict(lambda: 999999)
        self.via = {}
        self.pending = []

    def offer(self, cell, cost, via):
        if cost < self.best[cell]:
            self.best[cell] = cost
            self.via[cell] = via
            bisect.insort(self.pending, (cost, cell))

    def run(self, a, b):
        self.offer(a, 0, None)
        while self.pending:
            cost, cell = self.pending.pop(0)
            if cell == b:
                return unwind(self.via, a, b)
            for other, price in self.world.moves(cell):
                self.offer(other, cost + price, cell)


@sample("dijkstra")
def with_a_solver(grid, start, goal):
    return Solver(grid).run(start, goal)


@sample("astar")
def a_star_nodes(grid, start, goal):
    openList = [Node(start)]
    closedList = []
    while len(openList) > 0:
        currentNode = min(openList)
        openList.remove(currentNode)
        closedList.append(currentNode.pos)
        if currentNode.pos == goal:
            return currentNode.route()
        for pos, price in grid.moves(currentNode.pos):
            if pos in closedList:
                continue
            child = Node(pos, currentNode, currentNode.g + price, grid.estimate(pos, goal))
            twins = [n for n in openList if n.pos == pos]
            if not twins:
                openList.append(child)
            elif child.g < twins[0].g:
                twins[0].g, twins[0].parent = child.g, currentNode
    return None


@sample("astar")
def homemade_octile(grid, start, goal):
    cheapest = grid.costs.min()

    def h(c):
        short, long = sorted([abs(c[0] - goal[0]), abs(c[1] - goal[1])])
        if grid.diagonal:
            return cheapest * (long + 0.414 * short)
        return cheapest * (long + short)

    G, P, todo = {start: 0}, {}, {start}
    while todo:
        c = min(todo, key=lambda c: (G[c] + h(c), h(c)))
        todo.discard(c)
        if c == goal:
            return unwind(P, start, goal)
        for n, w in grid.moves(c):
            if n not in G or G[n] > G[c] + w:
                G[n], P[n] = G[c] + w, c
                todo.add(n)


@dataclass(order=True)
class Ticket:
    f: float
    g: float = field(compare=False)
    trail: tuple = field(compare=False)


@sample("astar")
def tickets(grid, start, goal):
    box = queue.PriorityQueue()
    box.put(Ticket(0, 0, (start,)))
    stamped = {}
    while not box.empty():
        t = box.get()
        *_, at = t.trail
        if at == goal:
            return t.trail
        if stamped.get(at):
            continue
        stamped[at] = True
        for to, fare in grid.moves(at):
            box.put(Ticket(t.g + fare + grid.estimate(to, goal), t.g + fare, (*t.trail, to)))
    return []


@sample("astar")
def buscar(grid, inicio, meta):
    abiertos, coste, padre = {inicio: 0}, {inicio: 0}, {}
    while True:
        if not abiertos:
            return None
        actual = sorted(abiertos.items(), key=lambda par: par[1])[0][0]
        del abiertos[actual]
        if actual == meta:
            return deque(unwind(padre, inicio, meta))
        for vecino, precio in grid.moves(actual):
            nuevo = coste[actual] + precio
            if nuevo >= coste.get(vecino, float("inf")):
                continue
            coste[vecino], padre[vecino] = nuevo, actual
            abiertos[vecino] = nuevo + grid.estimate(vecino, meta)


# Faulty


@sample("astar", "not_started")
def only_the_setup(grid, start, goal):
    frontier = [(grid.estimate(start, goal), start)]
    print(frontier)
    raise NotImplementedError("your code here")


@sample("bfs", "crash")
def deque_of_two_numbers(grid, start, goal):
    q = deque(start)
    parent = {start: None}
    while q:
        c = q.popleft()
        if c == goal:
            return unwind(parent, start, goal)
        for n in grid.neighbors(c):
            if n not in parent:
                parent[n] = c
                q.append(n)


@sample("dijkstra", "crash")
def ties_compare_dicts(grid, start, goal):
    heap = [(0, {"at": start, "way": [start]})]
    closed = set()
    while heap:
        cost, info = heapq.heappop(heap)
        if info["at"] == goal:
            return info["way"]
        if info["at"] not in closed:
            closed.add(info["at"])
            for n, p in grid.moves(info["at"]):
                heapq.heappush(heap, (cost + p, {"at": n, "way": info["way"] + [n]}))


@sample("bfs", "never_stops")
def peeks_but_never_pops(grid, start, goal):
    todo, back = [start], {start: None}
    while len(todo):
        first = todo[0]
        if first == goal:
            return unwind(back, start, goal)
        for n in grid.neighbors(first):
            if n not in back:
                back[n] = first
                todo.append(n)


@sample("dijkstra", "never_stops")
def walks_back_on_the_spot(grid, start, goal):
    solver = Solver(grid)
    if solver.run(start, goal) is None:
        return None
    way, spot = [goal], goal
    while spot != start:
        way.append(solver.via[spot])
    return way[::-1]


@sample("bfs", "not_a_path")
def counts_the_steps(grid, start, goal):
    q, seen = [(start, 0)], {start}
    for cell, steps in q:
        if cell == goal:
            return steps
        for n in set(grid.neighbors(cell)) - seen:
            seen.add(n)
            q.append((n, steps + 1))


@sample("dijkstra", "not_a_path")
def path_and_cost_together(grid, start, goal):
    s = Solver(grid)
    path = s.run(start, goal)
    if path:
        return path, s.best[goal]


@sample("bfs", "reversed_path")
def forgets_the_brackets(grid, start, goal):
    nodes, seen = deque([Node(start)]), {start}
    while nodes:
        node = nodes.popleft()
        if node.pos == goal:
            out = []
            while node:
                out.append(node.pos)
                node = node.parent
            out.reverse  # noqa: B018
            return out
        for p in grid.neighbors(node.pos):
            if p not in seen:
                seen.add(p)
                nodes.append(Node(p, node))


@sample("astar", "missing_end")
def goal_never_joins_the_trail(grid, start, goal):
    heap, shut = [(0, 0, start, [])], set()
    while heap:
        _, g, at, trail = heapq.heappop(heap)
        if at == goal:
            return trail
        if at in shut:
            continue
        shut.add(at)
        for n, p in grid.moves(at):
            heapq.heappush(heap, (g + p + grid.estimate(n, goal), g + p, n, [*trail, at]))


@sample("bfs", "illegal_move", "not_a_path")
def returns_everything_it_visited(grid, start, goal):
    q, path = [start], []
    while q:
        c = q.pop(0)
        path.append(c)
        if c == goal:
            return path
        q.extend(n for n in grid.neighbors(c) if n not in path and n not in q)


@sample("bfs", "illegal_move")
def own_neighbours_forget_rock(grid, start, goal):
    q, came = deque([start]), {start: None}
    while q:
        x, y = q.popleft()
        if (x, y) == goal:
            return unwind(came, start, goal)
        for n in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
            if 0 <= n[0] < grid.width and 0 <= n[1] < grid.height and n not in came:
                came[n] = (x, y)
                q.append(n)


@sample("dijkstra", "no_route")
def min_of_nothing(grid, start, goal):
    edge, fixed, prev = {start: 0}, set(), {}
    while goal not in fixed:
        c = min(edge, key=edge.get)
        d = edge.pop(c)
        fixed.add(c)
        for n, p in grid.moves(c):
            if n not in fixed and d + p < edge.get(n, 1e9):
                edge[n], prev[n] = d + p, c
    return unwind(prev, start, goal)


@sample("bfs", "no_route", "never_stops")
def spreads_until_it_arrives(grid, start, goal):
    routes, rim = {start: [start]}, [start]
    while goal not in routes:
        old, rim = rim, []
        for a in old:
            for b in grid.neighbors(a):
                if b not in routes:
                    routes[b] = routes[a] + [b]
                    rim.append(b)
    return routes[goal]


@sample("bfs", "start_is_goal")
def only_tests_the_neighbours(grid, start, goal):
    q = queue.SimpleQueue()
    q.put([start])
    marked = {start}
    while not q.empty():
        p = q.get()
        for n in grid.neighbors(p[-1]):
            if n == goal:
                return [*p, n]
            if n not in marked:
                marked.add(n)
                q.put([*p, n])


@sample("bfs", "gives_up")
def return_indented_too_far(grid, start, goal):
    q, came = deque([start]), {start: None}
    while q:
        c = q.popleft()
        if c == goal:
            return unwind(came, start, goal)
        for n in grid.neighbors(c):
            if n not in came:
                came[n] = c
                q.append(n)
        return None


@sample("dijkstra", "gives_up")
def recursion_drops_the_answer(grid, start, goal):
    heap, over = [Node(start)], set()

    def step():
        while heap and heap[0].pos in over:
            heapq.heappop(heap)
        if not heap:
            return None
        node = heapq.heappop(heap)
        if node.pos == goal:
            return node.route()
        over.add(node.pos)
        for n, p in grid.moves(node.pos):
            heapq.heappush(heap, Node(n, node, node.g + p))
        step()

    return step()


@sample("bfs", "leftover_state")
def default_list(grid, start, goal, explored=[]):  # noqa: B006
    paths = [[start]]
    while paths:
        p = paths.pop(0)
        if p[-1] == goal:
            return p
        if p[-1] not in explored:
            explored.append(p[-1])
            paths += [[*p, n] for n in grid.neighbors(p[-1])]


DIST = {}


@sample("dijkstra", "leftover_state")
def distances_from_the_cell_above(grid, start, goal):
    DIST[start] = 0
    heap = [(0, [start])]
    while heap:
        d, p = heapq.heappop(heap)
        if p[-1] == goal:
            return p
        for n, w in grid.moves(p[-1]):
            if d + w < DIST.get(n, math.inf):
                DIST[n] = d + w
                heapq.heappush(heap, (d + w, [*p, n]))


@sample("bfs", "depth_first")
def joins_at_the_front(grid, start, goal):
    line, came = [start], {start: None}
    while line:
        c, *line = line
        if c == goal:
            return unwind(came, start, goal)
        for n in grid.neighbors(c):
            if n not in came:
                came[n] = c
                line.insert(0, n)


@sample("bfs", "depth_first")
def maze_solver(grid, start, goal):
    tried = set()

    def go(cell):
        if cell == goal:
            return [cell]
        tried.add(cell)
        for n in grid.neighbors(cell):
            if n not in tried and (rest := go(n)):
                return [cell, *rest]

    return go(start)


@sample("bfs", "repeated_work", "never_stops")
def marks_when_it_leaves(grid, start, goal):
    q, visited = deque([Node(start)]), set()
    while q:
        node = q.popleft()
        visited.add(node.pos)
        if node.pos == goal:
            return node.route()
        q.extend(Node(n, node) for n in grid.neighbors(node.pos) if n not in visited)


@sample("dijkstra", "repeated_work", "never_stops")
def equal_is_good_enough(grid, start, goal):
    heap, best, prev = [(0, start)], {start: 0}, {}
    while heap:
        d, c = heapq.heappop(heap)
        if c == goal:
            return unwind(prev, start, goal)
        for n, p in grid.moves(c):
            if d + p <= best.get(n, math.inf):
                best[n], prev[n] = d + p, c
                heapq.heappush(heap, (d + p, n))


@sample("dijkstra", "ignores_costs")
def priority_is_path_length(grid, start, goal):
    options, done = [[start]], set()
    while options:
        options.sort(key=len)
        p = options.pop(0)
        if p[-1] == goal:
            return p
        if p[-1] not in done:
            done.add(p[-1])
            options += [[*p, n] for n, price in grid.moves(p[-1])]


@sample("dijkstra", "wrong_priority")
def queues_the_last_price(grid, start, goal):
    pq = queue.PriorityQueue()
    pq.put((0, start))
    total, prev = {start: 0}, {}
    while not pq.empty():
        c = pq.get()[1]
        if c == goal:
            return unwind(prev, start, goal)
        for n, price in grid.moves(c):
            if n not in total or total[c] + price < total[n]:
                total[n], prev[n] = total[c] + price, c
                pq.put((price, n))


@sample("dijkstra", "wrong_priority")
def cell_before_cost(grid, start, goal):
    heap, best, prev = [(start, 0)], {start: 0}, {}
    while heap:
        c, d = heapq.heappop(heap)
        if c == goal:
            return unwind(prev, start, goal)
        for n, p in grid.moves(c):
            if d + p < best.get(n, math.inf):
                best[n], prev[n] = d + p, c
                heapq.heappush(heap, (n, d + p))


@sample("dijkstra", "stops_early")
def until_the_goal_has_a_price(grid, start, goal):
    price, prev, todo = {start: 0}, {}, {start}
    while todo and goal not in price:
        c = min(todo, key=price.get)
        todo.remove(c)
        for n, p in grid.moves(c):
            if n not in price or price[c] + p < price[n]:
                price[n], prev[n] = price[c] + p, c
                todo.add(n)
    return unwind(prev, start, goal) if goal in price else None


@sample("dijkstra", "never_reprices")
def first_offer_wins(grid, start, goal):
    nodes, known = [Node(start)], {start}
    while nodes:
        node = heapq.heappop(nodes)
        if node.pos == goal:
            return node.route()
        for n, p in grid.moves(node.pos):
            if n not in known:
                known.add(n)
                heapq.heappush(nodes, Node(n, node, node.g + p))


@sample("astar", "never_reprices")
def skips_what_is_already_open(grid, start, goal):
    opened, closed = {start: Node(start)}, set()
    while opened:
        node = opened.pop(min(opened.values()).pos)
        closed.add(node.pos)
        if node.pos == goal:
            return node.route()
        for n, p in grid.moves(node.pos):
            if n in closed or n in opened:
                continue
            opened[n] = Node(n, node, node.g + p, grid.estimate(n, goal))


def a_star_with(h, grid, start, goal):
    heap, closed = [Node(start)], set()
    while heap:
        node = heapq.heappop(heap)
        if node.pos == goal:
            return node.route()
        if node.pos not in closed:
            closed.add(node.pos)
            for n, p in grid.moves(node.pos):
                heapq.heappush(heap, Node(n, node, node.g + p, h(n, goal)))


@sample("astar", "overestimates")
def crow_flies_faster_by_road(grid, start, goal):
    return a_star_with(math.dist, grid, start, goal)


@sample("astar", "overestimates")
def in_a_hurry(grid, start, goal):
    return a_star_with(lambda a, b: 3 * grid.estimate(a, b), grid, start, goal)


@sample("astar", "no_estimate")
def estimates_from_the_start(grid, start, goal):
    return a_star_with(lambda a, b: grid.estimate(start, b), grid, start, goal)


@sample("astar", "no_estimate")
def works_out_f_and_sorts_by_g(grid, start, goal):
    rows, done = [{"path": [start], "g": 0, "f": 0}], set()
    while rows:
        rows.sort(key=lambda r: r["g"])
        row = rows.pop(0)
        at = row["path"][-1]
        if at == goal:
            return row["path"]
        if at not in done:
            done.add(at)
            for n, p in grid.moves(at):
                g = row["g"] + p
                rows.append({"path": row["path"] + [n], "g": g, "f": g + grid.estimate(n, goal)})


@sample("dijkstra", "not_cheapest")
def backwards_at_forward_prices(grid, start, goal):
    path = Solver(grid).run(goal, start)
    return path and path[::-1]
