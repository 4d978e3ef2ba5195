"""No modules import each other in a circle, and no layer imports from one declared below it.

The modules compared are the parts of one folder, each with all that lies inside it. An item is
traced through re-exports to the file that defines it. What a folder's mod.rs defines itself is
common to its parts, and code that is compiled only for tests is left out.
"""

import graphlib
import re
import unittest
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
NOT_CODE = re.compile(r"""//.*|\br(#*)"(?s:.*?)"\1|'\\?"'|"(?:[^"\\]|\\(?s:.))*\"""")
TEST_MODULE = r"#\[cfg\(test\)\]\s*(?:pub\S* )?mod "


def rust_modules():
    """Each module's path in the crate, and its code."""
    modules = {}
    for file in SOURCE.rglob("*.rs"):
        path = file.relative_to(SOURCE).with_suffix("").parts
        code = NOT_CODE.sub("", file.read_text(encoding="utf-8"))
        modules[path[:-1] if path[-1] in ("mod", "lib") else path] = code
    return modules


def without_tests(modules):
    tests = {
        (*path, name)
        for path, code in modules.items()
        for name in re.findall(TEST_MODULE + r"(\w+);", code)
    }
    return {
        path: re.sub(TEST_MODULE + r"\w+ \{(?s:.*?)\n\}", "", code)
        for path, code in modules.items()
        if not any(path[: len(test)] == test for test in tests)
    }


def paths_in(code):
    """Every path of several names, with the name that it goes by. Braces are multiplied out."""
    groups, names, last = [], (), ""
    for token in re.findall(r"\w+|::|\S", code):
        if token == "{":
            groups.append(names if last == "::" else ())
            names = ()
        elif last == "as" and len(names) > 1:
            yield names, token
            names = ()
        elif last == "::" and token.isidentifier():
            names = (*names, token)
        elif token not in ("::", "as"):
            if len(names) > 1:
                yield names, names[-1]
            if token == "}":
                groups.pop()
            names = (*(groups[-1] if groups else ()), token) if token.isidentifier() else ()
        last = token


def rust_imports(modules):
    """Pairs of a module and one that defines something that it names."""
    uses = {
        path: {
            alias: names for names, alias in paths_in(" ".join(re.findall(r"\buse [^;]*;", code)))
        }
        for path, code in modules.items()
    }

    def home(module, names):
        for place, name in enumerate(names):
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in modules:
                module = (*module, name)
            elif name in uses[module] and uses[module][name][0] != name:
                return home(module, (*uses[module][name], *names[place + 1 :]))
            else:
                break
        return module

    code = modules.items()
    return {(path, home(path, names)) for path, text in code for names, _ in paths_in(text)}


def javascript_imports():
    for file in SOURCE.rglob("*.js"):
        text = file.read_text(encoding="utf-8")
        for name in re.findall(r'^(?:import|export|\} from)[^"\n]*"(\.[^"]+)";', text, re.M):
            yield file.parts, (file.parent / name).resolve().parts


def between_siblings(imports):
    """Each import as one between the two parts of the folder where its ends part ways."""
    for user, used in imports:
        for depth, (one, other) in enumerate(zip(user, used), 1):
            if one != other:
                yield user[:depth], used[:depth]
                break


def circles(imports):
    graph, found = defaultdict(set), []
    for user, used in between_siblings(imports):
        graph[used].add(user)
    while True:
        try:
            graphlib.TopologicalSorter({key: sorted(graph[key]) for key in sorted(graph)}).prepare()
            return found
        except graphlib.CycleError as error:
            circle = error.args[1]
            found.append(" -> ".join("/".join(part[-2:]) for part in circle))
            graph[circle[1]].remove(circle[0])


class Imports(unittest.TestCase):
    maxDiff = None

    def test_a_circle_is_found_through_braces_and_re_exports(self):
        modules = {
            (): "mod a;",
            ("a",): "mod x; mod y; pub use x::{X as Ex}; pub use y::Y;",
            ("a", "x"): "use super::{y::{self}, Z};",
            ("a", "y"): "fn f() { crate::a::Ex::new() }",
        }
        self.assertEqual(circles(rust_imports(modules)), ["a/x -> a/y -> a/x"])
        self.assertEqual(circles(rust_imports({**modules, ("a", "y"): "use super::Z;"})), [])

    def test_rust_has_no_circle(self):
        self.assertEqual(circles(rust_imports(without_tests(rust_modules()))), [])

    def test_javascript_has_no_circle(self):
        self.assertEqual(circles(javascript_imports()), [])

    def test_a_layer_imports_only_from_those_declared_above_it(self):
        modules = without_tests(rust_modules())
        layers = [(name,) for name in re.findall(r"\bmod (\w+);", modules[()])]
        pairs = {pair for pair in between_siblings(rust_imports(modules)) if pair[0] in layers}
        self.assertEqual([(a, b) for a, b in pairs if layers.index(a) < layers.index(b)], [])


if __name__ == "__main__":
    unittest.main()
