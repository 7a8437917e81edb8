"""Names each stage's folder after all that it depends on, so that a changed recipe never reuses old work."""

import ast
import hashlib
from collections.abc import Sequence
from pathlib import Path

from models.training.real import RealScreen

HERE = Path(__file__).parent
_MIXER = ["example.py", "captures.py", "overlays.py"]
RECIPES = {
    "render": ["render.py", "generator/*.js", "generator/stage.html", "generator/package.json"],
    "first-look": [
        *_MIXER,
        "lookalikes.py",
        "oddities.py",
        "edits.py",
        "mixing.py",
        "backbone.py",
        "network.py",
        "train.py",
    ],
    "calibration": ["real.py", "views.py", "calibrate.py"],
    "close-look": [*_MIXER, "crops.py", "backbone.py", "network.py", "train.py", "close.py"],
}
_TYPES = ("annotation", "returns")


def recipe_hash(stage: str, root: Path = HERE) -> str:
    files = [path for pattern in RECIPES[stage] for path in sorted(root.glob(pattern))]
    return key(*(_meaning(path) for path in files if path.name != "eslint.config.js"))


def data_hash(screens: Sequence[RealScreen]) -> str:
    """Of each picture's bytes and labels, and whether it is held out."""
    return key(
        *((hashlib.sha256(s.path.read_bytes()).hexdigest(), s.label, s.kind, s.owner, s.held_out) for s in screens)
    )


def key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _meaning(path: Path) -> object:
    """Python counts without its comments, docstrings, types and assertions, none of which change the weights."""
    text = path.read_text(encoding="utf-8")
    return _code(ast.parse(text)) if path.suffix == ".py" else text


def _code(node: object) -> object:
    """Unlike `ast.dump`, the same in every version of Python: the fields that versions add are empty here."""
    match node:
        case ast.Expr(value=ast.Constant(value=str())) | ast.Assert() | ast.ImportFrom(module="typing"):
            return None
        case ast.AnnAssign(target=target, value=ast.expr() as value):
            return _code(ast.Assign([target], value))
        case ast.AST():
            fields = {name: _code(value) for name, value in ast.iter_fields(node) if name not in _TYPES}
            return type(node).__name__, {name: value for name, value in fields.items() if value}
        case list():
            return [code for each in node if (code := _code(each))]
        case None:
            return None
    return repr(node)
