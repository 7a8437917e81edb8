"""The files that a project's code may read: its own, and no others."""

import posixpath
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from fluency.errors import UsageError
from fluency.messages import Text
from fluency.userfiles.json_file import read_json

NO_APP = Text(
    "{path} has no app.json, so there is no mini-program to run.", "{path} 中没有 app.json，没有可运行的小程序。"
)
NO_BUNDLE = Text(
    "This copy of fluency has no simulator: it was installed from source, and npm was missing or failed. "
    "Install Node.js 20 or later, which brings npm, and then install fluency again.",
    "当前的 fluency 不含模拟器：从源码安装时没有 npm，或 npm 运行失败。"
    "请安装 Node.js 20 或更高版本（自带 npm），再重新安装 fluency。",
)

BUNDLE = Path(__file__).with_name("bundle")

_PACKAGES = "node_modules"
_PLUGINS = ["typescript", "less", "sass"]
_SOURCES = frozenset({".js", ".ts", ".json", ".wxml", ".wxss", ".wxs"})
_SENT_WITH_LISTING_BYTES = 50_000


class Source:
    """Paths start at the folder of app.json. Its `node_modules` also holds the packages installed elsewhere."""

    def __init__(self, root: Path) -> None:
        if not (BUNDLE / "host.js").is_file():
            raise UsageError(NO_BUNDLE())
        self._root = root.resolve()
        config = _object_in(self._root / "project.config.json")
        self._app = (self._root / str(config.get("miniprogramRoot") or "")).resolve()
        if not self.file("app.json"):
            self._app = self._root
        if not self.file("app.json"):
            raise UsageError(NO_APP(path=root))
        app = _object_in(self._app / "app.json")
        private = _object_in(self._root / "project.private.config.json")
        setting = {**(config.get("setting") or {}), **(private.get("setting") or {})}
        self.plugins: list[str] = (setting.get("useCompilerPlugins") or []) if config else _PLUGINS
        manifests = [each.get("packageJsonPath", "") for each in setting.get("packNpmRelationList") or []]
        homes = [self._app, *((self._root / manifest).parent for manifest in manifests), self._root]
        self._packages = [home / _PACKAGES / inner for home in homes for inner in ("", f".pnpm/{_PACKAGES}")]
        if (app.get("useExtendedLib") or {}).get("weui"):
            self._packages.append(BUNDLE / "libraries")
        self.listing = cache(self._listing)

    def file(self, path: str) -> Path | None:
        return next((place for place in self._places(path) if place.is_file()), None)

    def text(self, path: str) -> str:
        file = self.file(path)
        return _text_of(file) if file else ""

    def from_root(self, path: str) -> str:
        """Give the path as the user knows it, starting at the project's root."""
        return posixpath.normpath(posixpath.join(self._app.relative_to(self._root).as_posix(), path))

    def _listing(self, folder: str) -> dict[str, str | None]:
        """A folder's name ends in a slash. Small sources come with their text, which saves a trip for each."""
        entries: dict[str, str | None] = {} if folder else {f"{_PACKAGES}/": None}
        for place in filter(Path.is_dir, self._places(folder)):
            for child in place.iterdir():
                with suppress(OSError):
                    if child.name.startswith(".") or not self._is_own(child):
                        continue
                    if child.is_dir():
                        entries[f"{child.name}/"] = None
                    elif child.is_file():
                        small = child.suffix in _SOURCES and child.stat().st_size <= _SENT_WITH_LISTING_BYTES
                        entries.setdefault(child.name, _text_of(child) if small else None)
        return entries

    def _places(self, path: str) -> list[Path]:
        first, _, rest = path.partition("/")
        if "\\" in path or any(part.startswith(".") and part != ".." for part in path.split("/")):
            return []
        places = [home / rest for home in self._packages] if first == _PACKAGES else [self._app / path]
        return list(filter(self._is_own, places))

    def _is_own(self, place: Path) -> bool:
        """A link is followed only as long as it stays in the project."""
        try:
            real = place.resolve()
        except (OSError, RuntimeError, ValueError):
            return False
        return real.is_relative_to(self._root) or real.is_relative_to(BUNDLE.resolve())


def _text_of(file: Path) -> str:
    return file.read_text("utf-8-sig", errors="replace")


def _object_in(file: Path) -> dict[str, Any]:
    data = read_json(file, limit_mb=2).data if file.is_file() else {}
    return data if isinstance(data, dict) else {}
