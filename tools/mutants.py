"""Every slip that is one edit away from some right code, to prove that a judge catches them.

Only the insides of functions are edited, and no edit needs a new import. A variant may still be
right, or may never end: whoever runs it must settle that, under a budget.
"""

import ast
import copy
import warnings
from collections.abc import Iterator
from contextlib import suppress

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}

# What a call might be mistaken for. {it} is what stands before the dot; {0} and {1} are arguments.
_DX, _DY = "abs({0}[0] - {1}[0])", "abs({0}[1] - {1}[1])"
_DISTANCES = [f"({_DX} + {_DY})", f"({_DX} ** 2 + {_DY} ** 2) ** 0.5", f"max({_DX}, {_DY})"]
CALLS = {
    "heappop": ["{0}.pop(0)", "{0}.pop()", "{0}[0]"],
    "heappush": ["{0}.append({1})", "{0}.insert(0, {1})"],
    "popleft": ["{it}.pop()", "{it}[0]"],
    "pop": ["{it}.pop()", "{it}.pop(0)"],
    "append": ["{it}.insert(0, {0})", "{it}.extend({0})"],
    "appendleft": ["{it}.append({0})"],
    "neighbors": ["{it}.moves({0})", "{it}.neighbors({0})[1:]", "{it}.neighbors({0})[:-1]"],
    "moves": [
        "{it}.neighbors({0})",
        "{it}.moves({0})[:4]",
        "[(cell, 1) for cell in {it}.neighbors({0})]",
    ],
    "estimate": [
        "0",
        *(f"{factor} * {{it}}.estimate({{0}}, {{1}})" for factor in (0.5, 1.01, 1.1, 1.5, 2)),
        *(f"{factor} * {distance}" for distance in _DISTANCES for factor in (0.5, 0.6, 0.75, 1)),
    ],
    "min": ["next(iter({0}))"],
    **{name: ["{0}"] for name in ("abs", "reversed", "sorted", "round", "int", "set")},
}
TWINS = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max", "x": "y", "y": "x"}
TWINS |= {"width": "height", "height": "width", "start": "goal", "goal": "start"}
INFINITIES = ("inf", "math.inf", "np.inf", "float('inf')")
ROUNDINGS = ("int({})", "round({})", "round({}, 1)")

_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
_BLOCKS = (ast.If, ast.For, ast.While)


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each distinct variant that compiles, as (what was changed, its whole source).

    >>> dict(mutants("def twice(n): return n + n"))["twice: n + n -> n * n"]
    'def twice(n):\\n    return n * n'
    """
    tree = ast.parse(source)
    sources, descriptions = {ast.unparse(tree)}, set()
    for function in _outermost_functions(tree):
        for description in _edit_in_turn(function, _local_names(function)):
            variant = ast.unparse(tree)
            if variant in sources or not _compiles(variant):
                continue
            description = f"{getattr(function, 'name', 'lambda')}: {description}"
            while description in descriptions:
                description += ", again"
            sources.add(variant)
            descriptions.add(description)
            yield description, variant


def _outermost_functions(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, _FUNCTIONS) else _outermost_functions(child)


def _local_names(function: ast.AST) -> list[str]:
    nodes = list(ast.walk(function))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return sorted((stored | {n.arg for n in nodes if isinstance(n, ast.arg)}) - {"_"})


def _compiles(source: str) -> bool:
    try:
        # Compiling finds a stray `break`, but also warns of such things as `0[1]`.
        with warnings.catch_warnings(action="ignore"):
            compile(source, "<variant>", "exec")
    except SyntaxError:
        return False
    return True


def _edit_in_turn(node: ast.AST, names: list[str], line: str = "") -> Iterator[str]:
    """Make each edit under `node` in place, say what it is, and undo it before the next."""
    line = _first_line(node) if isinstance(node, ast.stmt) else line
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns") or _is_docstring(node):
            continue
        children = value if isinstance(value, list) else [value]
        if children and isinstance(children[0], ast.stmt):
            for description, block in _block_edits(value):
                setattr(node, field, block or [ast.Pass()])
                yield description
            setattr(node, field, value)
        for at, child in enumerate(children):
            if isinstance(child, ast.expr):
                for other in _expression_edits(child, names, is_test=field in ("test", "ifs")):
                    others = [*children[:at], other, *children[at + 1 :]]
                    setattr(node, field, others if isinstance(value, list) else other)
                    old, new = ast.unparse(child), ast.unparse(other)
                    yield f"{old} -> {new}" + ("" if line.endswith(old) else f" in `{line}`")
                setattr(node, field, value)
            if isinstance(child, ast.AST):
                yield from _edit_in_turn(child, names, line)


def _block_edits(block: list[ast.stmt]) -> Iterator[tuple[str, list[ast.stmt]]]:
    for at, statement in enumerate(block):
        if _is_docstring(statement):
            continue
        before, after, line = block[:at], block[at + 1 :], _first_line(statement)
        yield f"drop `{line}`", before + after
        for other in _statement_edits(statement):
            yield f"{line} -> {_first_line(other)}", [*before, other, *after]
        if after:
            swapped = [*before, after[0], statement, *after[1:]]
            yield f"swap `{line}` with `{_first_line(after[0])}`", swapped
        if isinstance(statement, _BLOCKS):
            first, last = statement.body[0], statement.body[-1]
            if len(statement.body) > 1:
                rest = _but(statement, body=statement.body[:-1])
                yield f"move `{_first_line(last)}` below `{line}`", [*before, rest, last, *after]
                rest = _but(statement, body=statement.body[1:])
                yield f"move `{_first_line(first)}` above `{line}`", [*before, first, rest, *after]
            if after:
                longer = _but(statement, body=[*statement.body, after[0]])
                yield f"move `{_first_line(after[0])}` into `{line}`", [*before, longer, *after[1:]]
            if before:
                longer = _but(statement, body=[before[-1], *statement.body])
                yield (
                    f"move `{_first_line(before[-1])}` into `{line}`",
                    [*before[:-1], longer, *after],
                )
            ended = _but(statement, body=[*statement.body, ast.Break()])
            yield f"break at the end of `{line}`", [*before, ended, *after]


def _statement_edits(statement: ast.stmt) -> Iterator[ast.stmt]:
    match statement:
        case ast.Break() | ast.Continue() | ast.Return():
            yield from (ast.Break(), ast.Continue(), ast.Return(ast.Constant(None)))
        case ast.While(test, body, orelse):
            yield ast.If(test, body, orelse)
        case ast.AugAssign(target, op, value):
            yield ast.copy_location(ast.Assign([target], value), statement)
            yield from (_but(statement, op=other()) for other in OPERATORS.get(type(op), []))


def _expression_edits(node: ast.expr, names: list[str], is_test: bool) -> Iterator[ast.expr]:
    if is_test:
        yield from (ast.Constant(True), ast.Constant(False), ast.UnaryOp(ast.Not(), node))
    if ast.unparse(node) in INFINITIES:
        yield from map(ast.Constant, (0, 99, 999, 9999))
    match node:
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other, ast.Load()) for other in names)
        case ast.Name(name, ast.Load()) if name in TWINS:
            yield _but(node, id=TWINS[name])
        case ast.Attribute(attr=name) if name in TWINS:
            yield _but(node, attr=TWINS[name])
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from map(ast.Constant, (value + 1, value - 1, value * 2, 0))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.BoolOp(op, values):
            yield _but(node, op=OPERATORS[type(op)][0]())
            yield from (_but(node, values=[v for v in values if v is not cut]) for cut in values)
        case ast.Compare(_, ops):
            for at, op in enumerate(ops):
                for other in OPERATORS[type(op)]:
                    yield _but(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.BinOp(left, op, right):
            yield from (left, right, ast.BinOp(right, op, left))
            yield from (ast.BinOp(left, other(), right) for other in OPERATORS.get(type(op), []))
            if isinstance(op, (ast.Add, ast.Mult, ast.Div)):
                yield from (_parse(form.format(ast.unparse(node))) for form in ROUNDINGS)
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            for at in range(len(items) - 1):
                yield _but(node, elts=[*items[:at], items[at + 1], items[at], *items[at + 2 :]])
            if len(items) == 1 or not isinstance(node, ast.Tuple):
                yield from (_but(node, elts=[i for i in items if i is not cut]) for cut in items)
        case ast.Dict([_, *_]):
            yield ast.Dict([], [])
        case ast.Subscript(whole, ast.Slice(), ast.Load()):
            yield whole
        case ast.Subscript(ast.Subscript(table, row) as inner, column):
            yield _but(node, value=_but(inner, value=table, slice=column), slice=row)
        case ast.Call():
            yield from _call_edits(node)


def _call_edits(call: ast.Call) -> Iterator[ast.expr]:
    it, _, name = ast.unparse(call.func).rpartition(".")
    arguments = [f"({ast.unparse(argument)})" for argument in call.args]
    for form in CALLS.get(name, []):
        with suppress(IndexError, SyntaxError):  # The form is for another function of this name.
            yield _parse(form.format(*arguments, it=it))
    if len(call.args) == 2:
        yield _but(call, args=call.args[::-1])
    for cut in call.keywords:
        yield _but(call, keywords=[keyword for keyword in call.keywords if keyword is not cut])


def _but(node, **fields):
    """A copy of the node, with these fields changed."""
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def _parse(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body


def _first_line(statement: ast.stmt) -> str:
    return ast.unparse(statement).strip().partition("\n")[0].removesuffix(":")


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
