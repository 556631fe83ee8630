"""The levels of the course, from gentle to impossible."""

from pathlab.stealth.guard import Guard
from pathlab.stealth.level import Level
from pathlab.worlds.grid import Grid

LEVELS = {
    "courtyard": Level(
        Grid.from_text("""
            #############
            #S..#.......#
            #...#.......#
            #...........#
            #...........#
            #.......#...#
            #.......#..G#
            #############
        """),
        [Guard([(6, 6), (6, 1)], reach=3)],
        about="One guard and one yard: get caught, learn the cone, and cross behind its back.",
    ),
    "alcove": Level(
        Grid.from_text("""
            ###############
            #...###########
            #.S.###.###...#
            #.............#
            #...#####.#.G.#
            #...#######...#
            ###############
        """),
        [Guard([(12, 3), (5, 3)], reach=3)],
        about="Waiting is a move: however you pace about, you only get past by standing still.",
    ),
    "parade": Level(
        Grid.from_text("""
            ###################
            #.................#
            #...##..###..##...#
            #.................#
            #.................#
            #.................#
            #.................#
            #S...............G#
            #.................#
            #...##..###..##...#
            ###################
        """),
        [Guard([(13, 7), (3, 7)], reach=3), Guard([(16, 9), (16, 4)], reach=3)],
        about="Dijkstra and A* spend ticks on a wide berth; greedy best-first hugs the lane.",
    ),
    "pillars": Level(
        Grid.from_text("""
            ###############
            #..#.......#..#
            #S...#...#....#
            #..#...#...#..#
            ####.......####
            #..#...#...#..#
            #....#...#...G#
            #..#.......#..#
            ###############
        """),
        [Guard([(4, 4), (10, 4)], reach=6, angle=110), Guard([(10, 1), (4, 1)], reach=5, angle=90)],
        about="Cover matters: if these guards could see through rock, there would be no way.",
    ),
    "clockwork": Level(
        Grid.from_text("""
            #################
            #..#...#...#....#
            #S.....#...#....#
            #..#...#........#
            #..#...#...#....#
            #..#...#...#....#
            ####.......#..G.#
            ####...#...#....#
            #################
        """),
        [
            Guard([(5, 3), (5, 6)], reach=3),
            Guard([(9, 2), (9, 6)], reach=3),
            Guard([(13, 1), (13, 7)], reach=3),
        ],
        about="Patrols of 6, 8 and 12 ticks make a level that repeats only every 24.",
    ),
    "museum": Level(
        Grid.from_text("""
            ###################
            #S..#.......#.....#
            #...#..#.#..#..#..#
            #.................#
            ##.##..#.#..###.###
            #...#.......#.....#
            #...####.####.....#
            #.............##..#
            #...#.......#.#G..#
            #...#.......#.....#
            ###################
        """),
        [
            Guard([(11, 3), (5, 3)]),
            Guard([(5, 7), (11, 7)], reach=3),
            Guard([(17, 6), (13, 6)], reach=3),
            Guard([(2, 6), (2, 9)], reach=3),
        ],
        about="Four guards, and more than one way around them: the algorithms part company.",
    ),
    "bridges": Level(
        Grid.from_text("""
            ###############
            #...#######...#
            #.............#
            #...#######...#
            #.S.#######.G.#
            #...#######...#
            #.............#
            #...#######...#
            ###############
        """),
        [Guard([(9, 2), (5, 2)], reach=3), Guard([(5, 6), (9, 6)], reach=3)],
        about="There is no way through, and a few captures are enough to prove it.",
    ),
}
