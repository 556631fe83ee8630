"""Model-written and model-labelled"""

import heapq
import math
from collections import defaultdict, deque
from dataclasses import dataclass, field
from heapq import heappop, heappush
from queue import PriorityQueue, Queue

SAMPLES = []


def sample(exercise, *bugs):
    def add(function):
        SAMPLES.append((function, exercise, bugs))
        return function

    return add


@sample("bfs", "depth_first")
def b01(grid, start, goal):
    todo = deque([[start]])
    seen = {start}
    while todo:
        way = todo.popleft()
        if way[-1] == goal:
            return way
        for n in grid.neighbors(way[-1]):
            if n not in seen:
                seen.add(n)
                todo.appendleft([*way, n])


@sample("bfs", "depth_first")
def b02(grid, start, goal):
    queue = [(start[0], start[1], [start])]
    seen = [[False] * grid.width for _ in range(grid.height)]
    seen[start[1]][start[0]] = True
    while queue:
        x, y, path = queue.pop()
        if (x, y) == goal:
            return path
        for a, b in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if (
                0 <= a < grid.width
                and 0 <= b < grid.height
                and not seen[b][a]
                and grid.costs[b, a] < math.inf
            ):
                seen[b][a] = True
                queue.append((a, b, [*path, (a, b)]))
    return []


@sample("bfs", "wrong_priority")
def b03(grid, start, goal):
    q = PriorityQueue()
    q.put(start)
    back = {start: None}
    while not q.empty():
        c = q.get()
        if c == goal:
            out = []
            while c:
                out.append(c)
                c = back[c]
            return out[::-1]
        for n in grid.neighbors(c):
            if n not in back:
                back[n] = c
                q.put(n)


@sample("bfs", "wrong_priority")
def b04(grid, start, goal):
    waiting = {start}
    routes = {start: [start]}
    while waiting:
        here = waiting.pop()
        for there in grid.neighbors(here):
            if there not in routes:
                routes[there] = routes[here] + [there]
                waiting.add(there)
    return routes.get(goal)


@sample("bfs", "parent_loop")
def b05(grid, start, goal):
    frontier = Queue()
    frontier.put(start)
    came = {}
    while not frontier.empty():
        cur = frontier.get()
        for n in grid.neighbors(cur):
            if n not in came:
                came[n] = cur
                frontier.put(n)
    if goal != start and goal not in came:
        return None
    path = [goal]
    while path[-1] in came:
        path.append(came[path[-1]])
    return path[::-1]


@sample("bfs", "parent_loop")
def b06(grid, start, goal):
    prev = [[None] * grid.width for _ in range(grid.height)]
    q = deque([start])
    seen = {start}
    while q:
        x, y = q.popleft()
        if (x, y) == goal:
            p = [goal]
            while (x, y) != start:
                x, y = prev[y][x]
                p.insert(0, (x, y))
            return p
        for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            a, b = x + dx, y + dy
            if a in range(grid.width) and b in range(grid.height) and grid.costs[b][a] != math.inf:
                prev[b][a] = (x, y)
                if (a, b) not in seen:
                    seen.add((a, b))
                    q.append((a, b))


@sample("bfs", "missing_end")
def b07(grid, start, goal):
    q = deque([(start, [])])
    seen = {start}
    while q:
        c, before = q.popleft()
        if c == goal:
            return before
        for n in grid.neighbors(c):
            if n not in seen:
                seen.add(n)
                q.append((n, [*before, c]))


@sample("bfs", "reversed_path")
def b08(grid, start, goal):
    class Node:
        def __init__(self, pos, parent):
            self.pos = pos
            self.parent = parent

    nodes = [Node(start, None)]
    seen = {start}
    for node in nodes:
        if node.pos == goal:
            out = []
            while node:
                out.append(node.pos)
                node = node.parent
            reversed(out)
            return out
        for p in grid.neighbors(node.pos):
            if p not in seen:
                seen.add(p)
                nodes.append(Node(p, node))


@sample("bfs", "repeated_work")
def b09(grid, start, goal):
    queue = deque([[start]])
    visited = set()
    while queue:
        path = queue.popleft()
        last = path[-1]
        visited.add(last)
        if last == goal:
            return path
        for n in grid.neighbors(last):
            if n not in visited:
                queue.append([*path, n])


@sample("bfs", "illegal_move")
def b10(grid, start, goal):
    q = deque([start])
    paths = {start: [start]}
    while q:
        x, y = q.popleft()
        if (x, y) == goal:
            return paths[goal]
        for n in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]:
            if (
                0 <= n[0] < grid.width
                and 0 <= n[1] < grid.height
                and grid.costs[n[1], n[0]] != 0
                and n not in paths
            ):
                paths[n] = paths[x, y] + [n]
                q.append(n)


@sample("bfs", "gives_up")
def b11(grid, start, goal):
    q = [start]
    way = {start: [start]}
    while len(q) > 0:
        c = q.pop(0)
        if c == goal:
            return way[c]
        for n in grid.neighbors(c):
            if n in way:
                break
            way[n] = way[c] + [n]
            q.append(n)


@sample("bfs", "leftover_state")
def b12(grid, start, goal, visited=set()):  # noqa: B006
    q = deque([(start, [start])])
    while q:
        c, p = q.popleft()
        if c == goal:
            return p
        if c in visited:
            continue
        visited.add(c)
        q.extend((n, [*p, n]) for n in grid.neighbors(c))


@sample("bfs", "crash")
def b13(grid, start, goal):
    rows, cols = len(grid), len(grid[0])
    q = deque([[start]])
    seen = {start}
    while q:
        p = q.popleft()
        x, y = p[-1]
        if (x, y) == goal:
            return p
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= a < cols and 0 <= b < rows and grid[b][a] != "#" and (a, b) not in seen:
                seen.add((a, b))
                q.append([*p, (a, b)])


@sample("bfs", "no_route")
def b14(grid, start, goal):
    q = deque([start])
    parent = {start: None}
    while q:
        c = q.popleft()
        for n in grid.neighbors(c):
            if n not in parent:
                parent[n] = c
                q.append(n)
    route = [goal]
    while route[0] != start:
        route.insert(0, parent[route[0]])
    return route


@sample("bfs", "start_is_goal")
def b15(grid, start, goal):
    layer = [[start]]
    seen = {start}
    while layer:
        following = []
        for p in layer:
            for n in grid.neighbors(p[-1]):
                if n in seen:
                    continue
                if n == goal:
                    return [*p, n]
                seen.add(n)
                following.append([*p, n])
        layer = following


@sample("bfs", "never_stops")
def b16(grid, start, goal):
    queue = [start]
    ways = {start: [start]}
    while queue:
        c = queue[0]
        if c == goal:
            return ways[c]
        for n in grid.neighbors(c):
            if n not in ways:
                ways[n] = ways[c] + [n]
                queue.append(n)


@sample("bfs", "not_a_path")
def b17(grid, start, goal):
    q = deque([(start, "")])
    seen = {start}
    while q:
        (x, y), word = q.popleft()
        if (x, y) == goal:
            return word
        for letter, n in {
            "U": (x, y - 1),
            "D": (x, y + 1),
            "L": (x - 1, y),
            "R": (x + 1, y),
        }.items():
            if n in grid.neighbors((x, y)) and n not in seen:
                seen.add(n)
                q.append((n, word + letter))


@sample("bfs", "wrong_priority")
def b18(grid, start, goal):
    graph = {
        (x, y): grid.neighbors((x, y))
        for y in range(grid.height)
        for x in range(grid.width)
        if grid.costs[y, x] < math.inf
    }
    q = [[start]]
    seen = {start}
    while q:
        q.sort(key=lambda p: abs(p[-1][0] - goal[0]) + abs(p[-1][1] - goal[1]))
        p = q.pop(0)
        if p[-1] == goal:
            return p
        for n in graph[p[-1]]:
            if n not in seen:
                seen.add(n)
                q.append([*p, n])


@sample("bfs", "not_started")
def b19(grid, start, goal):
    def expand(cell):
        raise NotImplementedError("step 2")

    q = deque([start])
    while q:
        q.extend(expand(q.popleft()))


@sample("bfs", "illegal_move", "ignores_moves")
def b20(grid, start, goal):
    q = deque([[start]])
    seen = {start}
    while q:
        p = q.popleft()
        x, y = p[-1]
        if p[-1] == goal:
            return p
        for a in range(max(0, x - 1), min(grid.width, x + 2)):
            for b in range(max(0, y - 1), min(grid.height, y + 2)):
                if (a, b) not in seen and math.isfinite(grid.costs[b, a]):
                    seen.add((a, b))
                    q.append([*p, (a, b)])


@sample("dijkstra", "never_reprices")
def d01(grid, start, goal):
    pq = [(0, start, [start])]
    seen = {start}
    while pq:
        d, c, p = heappop(pq)
        if c == goal:
            return p
        for n, w in grid.moves(c):
            if n not in seen:
                seen.add(n)
                heappush(pq, (d + w, n, [*p, n]))


@sample("dijkstra", "never_reprices")
def d02(grid, start, goal):
    dist = [[math.inf] * grid.width for _ in range(grid.height)]
    dist[start[1]][start[0]] = 0
    prev = {}
    todo = {start}
    while todo:
        u = min(todo, key=lambda c: dist[c[1]][c[0]])
        todo.remove(u)
        if u == goal:
            p = [u]
            while p[-1] != start:
                p.append(prev[p[-1]])
            return p[::-1]
        for (x, y), w in grid.moves(u):
            if dist[y][x] == math.inf:
                dist[y][x] = dist[u[1]][u[0]] + w
                prev[x, y] = u
                todo.add((x, y))


@sample("dijkstra", "stops_early")
def d03(grid, start, goal):
    if start == goal:
        return [start]
    q = PriorityQueue()
    q.put((0, [start]))
    done = set()
    while not q.empty():
        cost, p = q.get()
        if p[-1] in done:
            continue
        done.add(p[-1])
        for n, w in grid.moves(p[-1]):
            if n == goal:
                return [*p, n]
            q.put((cost + w, [*p, n]))


@sample("dijkstra", "wrong_parent")
def d04(grid, start, goal):
    cost = {start: 0}
    came = {start: None}
    heap = [(0, start)]
    while heap:
        _, c = heappop(heap)
        if c == goal:
            p = []
            while c is not None:
                p.append(c)
                c = came[c]
            return p[::-1]
        for n, w in grid.moves(c):
            if cost[c] + w < cost.get(n, math.inf):
                cost[n] = cost[c] + w
                came.setdefault(n, c)
                heappush(heap, (cost[n], n))


@sample("dijkstra", "stale_priority")
def d05(grid, start, goal):
    cost = {start: 0}
    way = {start: [start]}
    heap = [(0, start)]
    while heap:
        c = heappop(heap)[1]
        if c == goal:
            return way[c]
        for n, w in grid.moves(c):
            if n not in cost or cost[c] + w < cost[n]:
                cost[n] = cost[c] + w
                way[n] = way[c] + [n]
                if all(n != e[1] for e in heap):
                    heappush(heap, (cost[n], n))


@sample("dijkstra", "wrong_priority")
def d06(grid, start, goal):
    heap = [(start, 0, [start])]
    done = set()
    while heap:
        c, d, p = heapq.heappop(heap)
        if c == goal:
            return p
        if c not in done:
            done.add(c)
            for n, w in grid.moves(c):
                heapq.heappush(heap, (n, d + w, [*p, n]))


@sample("dijkstra", "wrong_priority")
def d07(grid, start, goal):
    q = PriorityQueue()
    q.put((0, start))
    total = {start: 0}
    way = {start: [start]}
    while not q.empty():
        _, c = q.get()
        if c == goal:
            return way[c]
        for n, price in grid.moves(c):
            if total[c] + price < total.get(n, 1e9):
                total[n] = total[c] + price
                way[n] = way[c] + [n]
                q.put((price, n))


@sample("dijkstra", "ignores_costs")
def d08(grid, start, goal):
    graph = {
        (x, y): {n: math.dist((x, y), n) for n in grid.neighbors((x, y))}
        for x in range(grid.width)
        for y in range(grid.height)
        if grid.costs[y, x] < math.inf
    }
    dist = dict.fromkeys(graph, math.inf)
    dist[start] = 0
    paths = {start: [start]}
    left = set(graph)
    while left:
        u = min(left, key=dist.get)
        left.remove(u)
        for v, w in graph[u].items():
            if dist[u] + w < dist[v]:
                dist[v] = dist[u] + w
                paths[v] = paths[u] + [v]
    return paths.get(goal)


@sample("dijkstra", "ignores_moves")
def d09(grid, start, goal):
    h, w = grid.costs.shape
    pq = [(0, start, (start,))]
    done = set()
    while pq:
        d, (x, y), p = heappop(pq)
        if (x, y) == goal:
            return list(p)
        if (x, y) in done:
            continue
        done.add((x, y))
        for a, b in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= a < w and 0 <= b < h and grid.costs[b, a] < math.inf:
                heappush(pq, (d + grid.costs[b, a], (a, b), (*p, (a, b))))


@sample("dijkstra", "not_cheapest")
def d10(grid, start, goal):
    pq = [(0, start, [start])]
    best = {start: 0}
    while pq:
        d, c, p = heappop(pq)
        if c == goal:
            return p
        for x, y in grid.neighbors(c):
            nd = d + grid.costs[y, x]
            if nd < best.get((x, y), math.inf):
                best[x, y] = nd
                heappush(pq, (nd, (x, y), [*p, (x, y)]))


@sample("dijkstra", "wrong_priority")
def d11(grid, start, goal):
    heap = [(0, start, [start])]
    settled = set()
    while heap:
        d, c, p = heapq.heappop(heap)
        if c == goal:
            return p
        if c in settled:
            continue
        settled.add(c)
        for n, w in grid.moves(c):
            if n not in settled:
                heap.append((d + w, n, [*p, n]))


@sample("dijkstra", "parent_loop")
def d12(grid, start, goal):
    dist = defaultdict(lambda: math.inf, {start: 0})
    prev = {}
    pq = [(0, start)]
    while pq:
        d, u = heappop(pq)
        if u == goal:
            path = deque([u])
            while u != start:
                u = prev[u]
                path.appendleft(u)
            return path
        for v, w in grid.moves(u):
            if d + w < dist[v]:
                dist[v] = d + w
                heappush(pq, (d + w, v))
            prev[v] = u


@sample("dijkstra", "missing_end")
def d13(grid, start, goal):
    dist = {start: 0}
    prev = {}
    todo = [start]
    while todo:
        todo.sort(key=dist.get)
        u = todo.pop(0)
        if u == goal:
            path = []
            while u in prev:
                path.append(u)
                u = prev[u]
            return path[::-1]
        for v, w in grid.moves(u):
            if v not in dist or dist[u] + w < dist[v]:
                dist[v] = dist[u] + w
                prev[v] = u
                todo.append(v)


@sample("dijkstra", "not_a_path")
def d14(grid, start, goal):
    q = [(0, start, [])]
    seen = set()
    while q:
        cost, v, path = heappop(q)
        if v in seen:
            continue
        seen.add(v)
        path = [*path, v]
        if v == goal:
            return cost, path
        for n, w in grid.moves(v):
            heappush(q, (cost + w, n, path))


@sample("dijkstra", "repeated_work")
def d15(grid, start, goal):
    best = {start: 0}
    pq = [(0, start, [start])]
    while pq:
        d, c, p = heappop(pq)
        if c == goal:
            return p
        for n, w in grid.moves(c):
            if d + w <= best.get(n, math.inf):
                best[n] = d + w
                heappush(pq, (d + w, n, [*p, n]))


@sample("dijkstra", "wrong_parent")
def d16(grid, start, goal):
    class Vertex:
        def __init__(self, pos, d, via):
            self.pos, self.d, self.via = pos, d, via

    known = {start: Vertex(start, 0, None)}
    pending = [known[start]]
    while pending:
        u = min(pending, key=lambda v: v.d)
        pending.remove(u)
        if u.pos == goal:
            out = []
            while u:
                out.insert(0, u.pos)
                u = u.via
            return out
        for n, w in grid.moves(u.pos):
            if n not in known:
                known[n] = Vertex(n, u.d + w, u)
                pending.append(known[n])
            elif u.d + w < known[n].d:
                known[n].d = u.d + w


@sample("dijkstra", "stale_priority")
def d17(grid, start, goal):
    @dataclass(order=True)
    class Item:
        priority: float
        cost: float = field(compare=False)
        trail: list = field(compare=False)

    items = {start: Item(0, 0, [start])}
    heap = [items[start]]
    while heap:
        it = heappop(heap)
        if it.trail[-1] == goal:
            return it.trail
        for n, w in grid.moves(it.trail[-1]):
            if n not in items:
                items[n] = Item(it.cost + w, it.cost + w, [*it.trail, n])
                heappush(heap, items[n])
            elif it.cost + w < items[n].cost:
                items[n].cost = it.cost + w
                items[n].trail = [*it.trail, n]


@sample("dijkstra", "not_cheapest")
def d18(grid, start, goal):
    opened = {start: (0, [start])}
    closed = set()
    while opened:
        c = min(opened, key=opened.get)
        d, p = opened.pop(c)
        closed.add(c)
        if c == goal:
            return p
        for n, w in grid.moves(c):
            if n not in closed:
                opened[n] = (d + w, [*p, n])


@sample("dijkstra", "crash")
def d19(grid, start, goal):
    class State:
        def __init__(self, path):
            self.path = path

    heap = [(0, State([start]))]
    done = set()
    while heap:
        d, s = heappop(heap)
        c = s.path[-1]
        if c == goal:
            return s.path
        if c in done:
            continue
        done.add(c)
        for n, w in grid.moves(c):
            heappush(heap, (d + w, State([*s.path, n])))


@sample("dijkstra", "not_cheapest")
def d20(grid, start, goal):
    edges = defaultdict(list)
    for y, row in enumerate(grid.costs):
        for x, value in enumerate(row):
            if value < math.inf:
                for n, w in grid.moves((x, y)):
                    edges[x, y].append((round(w), n))
    pq = [(0, start, [start])]
    done = set()
    while pq:
        d, u, p = heappop(pq)
        if u == goal:
            return p
        if u not in done:
            done.add(u)
            for w, v in edges[u]:
                heappush(pq, (d + w, v, [*p, v]))


@sample("astar", "overestimates")
def a01(grid, start, goal):
    g = {start: 0}
    way = {start: [start]}
    heap = [(0, start)]
    while heap:
        _, c = heappop(heap)
        if c == goal:
            return way[c]
        for n, w in grid.moves(c):
            if g[c] + w < g.get(n, math.inf):
                g[n] = g[c] + w
                way[n] = way[c] + [n]
                heappush(heap, (g[n] + abs(n[0] - goal[0]) + abs(n[1] - goal[1]), n))


@sample("astar", "overestimates")
def a02(grid, start, goal):
    class Node:
        def __init__(self, pos, g, parent):
            self.pos, self.g, self.parent = pos, g, parent
            self.f = g + (pos[0] - goal[0]) ** 2 + (pos[1] - goal[1]) ** 2

        def __lt__(self, other):
            return self.f < other.f

    opened = [Node(start, 0, None)]
    closed = set()
    while opened:
        cur = heappop(opened)
        if cur.pos == goal:
            p = []
            while cur:
                p.append(cur.pos)
                cur = cur.parent
            return p[::-1]
        if cur.pos in closed:
            continue
        closed.add(cur.pos)
        for n, w in grid.moves(cur.pos):
            heappush(opened, Node(n, cur.g + w, cur))


@sample("astar", "overestimates")
def a03(grid, start, goal):
    pq = [(0, start, [start])]
    done = set()
    while pq:
        cost, c, p = heappop(pq)
        if c == goal:
            return p
        if c in done:
            continue
        done.add(c)
        for n, w in grid.moves(c):
            heappush(pq, (cost + w + grid.estimate(n, goal), n, [*p, n]))


@sample("astar", "overestimates")
def a04(grid, start, goal):
    g = {start: 0}
    todo = {start}
    way = {start: [start]}
    while todo:
        c = min(todo, key=lambda p: g[p] + math.dist(p, goal))
        todo.discard(c)
        if c == goal:
            return way[c]
        for n, w in grid.moves(c):
            if n not in g or g[c] + w < g[n]:
                g[n] = g[c] + w
                way[n] = way[c] + [n]
                todo.add(n)


@sample("astar", "wrong_priority")
def a05(grid, start, goal):
    q = PriorityQueue()
    q.put((0, start))
    g = {start: 0}
    way = {start: [start]}
    while not q.empty():
        c = q.get()[1]
        if c == goal:
            return way[c]
        for n, w in grid.moves(c):
            new = g[c] + w
            if n not in g or new < g[n]:
                g[n] = new
                way[n] = way[c] + [n]
                q.put((grid.estimate(n, goal), n))


@sample("astar", "no_estimate")
def a06(grid, start, goal):
    heap = [(0, 0, start, [start])]
    done = set()
    while heap:
        g, _f, c, p = heappop(heap)
        if c == goal:
            return p
        if c in done:
            continue
        done.add(c)
        for n, w in grid.moves(c):
            heappush(heap, (g + w, g + w + grid.estimate(n, goal), n, [*p, n]))


@sample("astar", "no_estimate")
def a07(grid, start, goal):
    g = {start: 0}
    f = {start: 0}
    way = {start: [start]}
    while f:
        c = min(f, key=f.get)
        del f[c]
        if c == goal:
            return way[c]
        for n, w in grid.moves(c):
            if g[c] + w < g.get(n, math.inf):
                g[n] = g[c] + w
                f[n] = g[n] + grid.estimate(start, goal)
                way[n] = way[c] + [n]


@sample("astar", "never_reprices")
def a08(grid, start, goal):
    opened = [{"at": start, "g": 0, "path": [start]}]
    closed = []
    while opened:
        opened.sort(key=lambda e: e["g"] + grid.estimate(e["at"], goal))
        cur = opened.pop(0)
        if cur["at"] == goal:
            return cur["path"]
        closed.append(cur["at"])
        for n, w in grid.moves(cur["at"]):
            if n in closed or any(e["at"] == n for e in opened):
                continue
            opened.append({"at": n, "g": cur["g"] + w, "path": cur["path"] + [n]})


@sample("astar", "never_reprices")
def a09(grid, start, goal):
    came = {start: None}
    g = {start: 0}
    heap = [(0, start)]
    while heap:
        _, c = heappop(heap)
        if c == goal:
            p = [c]
            while came[p[-1]]:
                p.append(came[p[-1]])
            return p[::-1]
        for n, w in grid.moves(c):
            if n not in came:
                came[n] = c
                g[n] = g[c] + w
                heappush(heap, (g[n] + grid.estimate(n, goal), n))


@sample("astar", "stale_priority")
def a10(grid, start, goal):
    count = 0
    q = PriorityQueue()
    q.put((0, count, start))
    inside = {start}
    came = {}
    g = {(x, y): math.inf for x in range(grid.width) for y in range(grid.height)}
    g[start] = 0
    while not q.empty():
        c = q.get()[2]
        inside.remove(c)
        if c == goal:
            p = [c]
            while c in came:
                c = came[c]
                p.append(c)
            return p[::-1]
        for n, w in grid.moves(c):
            if g[c] + w < g[n]:
                came[n] = c
                g[n] = g[c] + w
                if n not in inside:
                    count += 1
                    q.put((g[n] + grid.estimate(n, goal), count, n))
                    inside.add(n)


@sample("astar", "stale_priority")
def a11(grid, start, goal):
    g = {start: 0}
    f = {start: 0}
    way = {start: [start]}
    todo = {start}
    while todo:
        c = min(todo, key=f.get)
        todo.remove(c)
        if c == goal:
            return way[c]
        for n, w in grid.moves(c):
            if n not in g:
                g[n] = g[c] + w
                f[n] = g[n] + grid.estimate(n, goal)
                way[n] = way[c] + [n]
                todo.add(n)
            elif g[c] + w < g[n]:
                g[n] = g[c] + w
                way[n] = way[c] + [n]


@sample("astar", "stops_early")
def a12(grid, start, goal):
    g = {start: 0}
    way = {start: [start]}
    heap = [(0, start)]
    while heap and goal not in way:
        _, c = heappop(heap)
        for n, w in grid.moves(c):
            if g[c] + w < g.get(n, math.inf):
                g[n] = g[c] + w
                way[n] = way[c] + [n]
                heappush(heap, (g[n] + grid.estimate(n, goal), n))
    return way.get(goal)


@sample("astar", "wrong_parent")
def a13(grid, start, goal):
    g = {start: 0}
    par = {start: None}
    heap = [(0, start)]
    while heap:
        _, c = heappop(heap)
        if c == goal:
            p = []
            while c:
                p.insert(0, c)
                c = par[c]
            return p
        for n, w in grid.moves(c):
            if n not in g:
                par[n] = c
                g[n] = math.inf
            if g[c] + w < g[n]:
                g[n] = g[c] + w
                heappush(heap, (g[n] + grid.estimate(n, goal), n))


@sample("astar", "ignores_costs")
def a14(grid, start, goal):
    def h(p):
        return max(abs(p[0] - goal[0]), abs(p[1] - goal[1]))

    heap = [(h(start), [start])]
    done = set()
    while heap:
        _, p = heappop(heap)
        if p[-1] == goal:
            return p
        if p[-1] in done:
            continue
        done.add(p[-1])
        for n in grid.neighbors(p[-1]):
            heappush(heap, (len(p) + h(n), [*p, n]))


@sample("astar", "parent_loop")
def a15(grid, start, goal):
    class Spot:
        def __init__(self):
            self.g = math.inf
            self.parent = None

    spots = defaultdict(Spot)
    heap = [(0, 0, start)]
    while heap:
        _, g, c = heappop(heap)
        if c == goal:
            p = []
            while c is not None:
                p.append(c)
                c = spots[c].parent
            return p[::-1]
        for n, w in grid.moves(c):
            if g + w < spots[n].g:
                spots[n].g = g + w
                spots[n].parent = c
                heappush(heap, (g + w + grid.estimate(n, goal), g + w, n))


@sample("astar", "reversed_path")
def a16(grid, start, goal):
    heap = [(0, 0, (start,))]
    done = set()
    while heap:
        _, g, p = heappop(heap)
        if p[0] == goal:
            return list(p)
        if p[0] in done:
            continue
        done.add(p[0])
        for n, w in grid.moves(p[0]):
            heappush(heap, (g + w + grid.estimate(n, goal), g + w, (n, *p)))


@sample("astar", "wrong_priority")
def a17(grid, start, goal):
    todo = [(0, 0, start, [start])]
    done = set()
    while todo:
        todo.sort()
        _, g, c, p = todo.pop()
        if c == goal:
            return p
        if c in done:
            continue
        done.add(c)
        todo += [
            (g + w + grid.estimate(n, goal), g + w, n, [*p, n])
            for n, w in grid.moves(c)
            if n not in done
        ]


@sample("astar", "repeated_work")
def a18(grid, start, goal):
    opened = [(0, 0, start, [start])]
    closed = set()
    while opened:
        _, g, c, p = heappop(opened)
        closed.add(c)
        if c == goal:
            return p
        for n, w in grid.moves(c):
            if n in closed:
                continue
            for other in opened:
                if other[2] == n and other[1] <= g + w:
                    continue
            heappush(opened, (g + w + grid.estimate(n, goal), g + w, n, [*p, n]))


@sample("astar", "no_route")
def a19(grid, start, goal):
    g = {start: 0}
    way = {start: [start]}
    todo = {start}
    c = start
    while c != goal:
        todo.remove(c)
        for n, w in grid.moves(c):
            if g[c] + w < g.get(n, math.inf):
                g[n] = g[c] + w
                way[n] = way[c] + [n]
                todo.add(n)
        c = min(todo, key=lambda p: g[p] + grid.estimate(p, goal))
    return way[goal]


@sample("astar", "illegal_move")
def a20(grid, start, goal):
    heap = [(0, 0, start, [start])]
    done = set()
    while heap:
        _, g, c, p = heappop(heap)
        if c == goal:
            return p
        if c in done:
            continue
        done.add(c)
        for n, w in grid.moves(c):
            p.append(n)
            heappush(heap, (g + w + grid.estimate(n, goal), g + w, n, p))


@sample("bfs")
def r01(grid, start, goal):
    toward = {goal: None}
    order = [goal]
    for c in order:
        for n in grid.neighbors(c):
            if n not in toward:
                toward[n] = c
                order.append(n)
    if start not in toward:
        return None
    p = [start]
    while p[-1] != goal:
        p.append(toward[p[-1]])
    return p


@sample("bfs")
def r02(grid, start, goal):
    q = deque([[start]])
    seen = {start}
    while q:
        p = q.pop()
        x, y = p[-1]
        if (x, y) == goal:
            return p
        for a, b in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if (
                0 <= a < grid.width
                and 0 <= b < grid.height
                and grid.costs[b, a] < math.inf
                and (a, b) not in seen
            ):
                seen.add((a, b))
                q.appendleft([*p, (a, b)])


@sample("dijkstra")
def r03(grid, start, goal):
    q = PriorityQueue()
    q.put((0, [start]))
    done = set()
    while not q.empty():
        d, p = q.get()
        if p[-1] == goal:
            return p
        if p[-1] not in done:
            done.add(p[-1])
            for n, w in grid.moves(p[-1]):
                q.put((d + w, [*p, n]))


@sample("dijkstra")
def r04(grid, start, goal):
    dist = {(x, y): math.inf for x in range(grid.width) for y in range(grid.height)}
    dist[start] = 0
    left = set(dist)
    way = {start: [start]}
    while left:
        u = min(left, key=dist.get)
        left.remove(u)
        if dist[u] == math.inf:
            break
        for v, w in grid.moves(u):
            if dist[u] + w < dist[v]:
                dist[v] = dist[u] + w
                way[v] = way[u] + [v]
    return way.get(goal, [])


@sample("astar")
def r05(grid, start, goal):
    g = {start: 0}
    todo = {start}
    way = {start: [start]}
    while todo:
        c = min(todo, key=lambda p: g[p] + grid.estimate(p, goal))
        todo.remove(c)
        if c == goal:
            return way[c]
        for n, w in grid.moves(c):
            if g[c] + w < g.get(n, math.inf):
                g[n] = g[c] + w
                way[n] = way[c] + [n]
                todo.add(n)


@sample("astar")
def r06(grid, start, goal):
    low = float(grid.costs.min())
    heap = [(0, 0, start, None)]
    par = {}
    while heap:
        _, g, c, via = heappop(heap)
        if c in par:
            continue
        par[c] = via
        if c == goal:
            p = []
            while c:
                p.append(c)
                c = par[c]
            return p[::-1]
        for n, w in grid.moves(c):
            heappush(heap, (g + w + low * math.dist(n, goal), g + w, n, c))
