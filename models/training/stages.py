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
    "close-look": [*_MIXER, "crops.py", "backbone.py", "network.py", "train.py", "close.py"],
}
_TYPING = ("typing", "collections.abc", "numpy.typing")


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


def _meaning(path: Path) -> str:
    """Python counts without its comments, docstrings and types: rewording those should not cost hours of training."""
    text = path.read_text(encoding="utf-8")
    return ast.unparse(_CodeOnly().generic_visit(ast.parse(text))) if path.suffix == ".py" else text


class _CodeOnly(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST | None:
        match node:
            case ast.Expr(value=ast.Constant(value=str())):
                return None
            case ast.ImportFrom(module=module) if module in _TYPING:
                return None
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                node = ast.Assign([target], value, lineno=0)
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef():
                node.returns = None
        return self.generic_visit(node)
