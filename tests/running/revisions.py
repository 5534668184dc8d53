"""Fingerprints of the costly tasks' code, with all of sitegen that it reaches.

`python -m tests.running.revisions` records them, for the tasks whose revision was raised. With
`--same-results` it also records changes that leave the results as they were.
"""

import ast
import hashlib
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
RECORD = Path(__file__).with_name("revisions.txt")
# These run a task or report its failure, and do not shape its result.
PLUMBING = ("sitegen.running", "sitegen.errors", "sitegen.watchdog", "sitegen.processes", "sitegen.programs")


@cache
def module_tree(root, module):
    path = root.joinpath(*module.split(".")).with_suffix(".py")
    return ast.parse(path.read_bytes()) if path.exists() else None


@cache
def definitions(root, module):
    found = {}
    for node in module_tree(root, module).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            names = (n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
            found |= {name.id: node for name in names}
    return found


@cache
def imports(root, module):
    return {
        alias.asname or alias.name: (node.module, alias.name)
        for node in ast.walk(module_tree(root, module))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sitegen")
        for alias in node.names
    }


def used_by(root, module, definition):
    for node in ast.walk(definition):
        if isinstance(node, ast.Name):
            yield imports(root, module).get(node.id, (module, node.id))
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imports(root, module):
            yield ".".join(imports(root, module)[node.value.id]), node.attr


def shape(node):
    """The code without its comments, docstrings and layout, the same in every version of Python."""
    if isinstance(node, list):
        return [part for item in node for part in shape(item)]
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return []
    if isinstance(node, ast.AST):
        return [type(node).__name__, *shape([value for _, value in ast.iter_fields(node)]), ")"]
    return [] if node is None else [ascii(node)]


def fingerprint(root, module, name):
    reached, waiting = {}, [(module, name)]
    while waiting:
        module, name = place = waiting.pop()
        if place in reached or module.startswith(PLUMBING) or not module_tree(root, module):
            continue
        if definition := definitions(root, module).get(name):
            reached[place] = shape(definition)
            waiting += used_by(root, module, definition)
        elif name in imports(root, module):
            waiting.append(imports(root, module)[name])
    return hashlib.sha256(ascii(sorted(reached.values())).encode()).hexdigest()[:12]


def current(root=ROOT):
    """Each costly task's revision and fingerprint."""
    tasks = {}
    for path in sorted((root / "sitegen").rglob("*.py")):
        module = ".".join(path.relative_to(root).with_suffix("").parts)
        for name, node in definitions(root, module).items():
            for mark in getattr(node, "decorator_list", ()):
                if ast.unparse(mark).startswith("costly("):
                    revision = ast.unparse(mark.keywords[0].value)
                    tasks[f"{module}.{name}"] = (revision, fingerprint(root, module, name))
    return tasks


def recorded():
    lines = map(str.split, RECORD.read_text().strip().split("\n\n"))
    return {task: (revision, code) for task, revision, code in lines}


def main():
    before, tasks = recorded(), current()
    unraised = [t for t, now in tasks.items() if t in before and now != before[t] and now[0] == before[t][0]]
    if unraised and "--same-results" not in sys.argv:
        sys.exit(f"Changed under the same revision: {', '.join(unraised)}. Raise it, or pass --same-results.")
    # Blank lines let git merge changes to neighbouring tasks.
    RECORD.write_text("\n".join(f"{task} {revision} {code}\n" for task, (revision, code) in tasks.items()))


if __name__ == "__main__":
    main()
