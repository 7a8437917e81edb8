"""Finding the mini-program that Taro or uni-app has built from a source root."""

import re
from pathlib import Path
from typing import NamedTuple

from fluency.errors import UsageError
from fluency.files import read_text
from fluency.messages import Text

NOT_BUILT = Text(
    "{path} is a {framework} project with no build for WeChat. In that folder, run: {command}",
    "{path} 是 {framework} 项目，尚未构建微信小程序。请在该目录中运行：{command}",
)
NOT_BUILT_IN_HBUILDER = Text(
    "{path} is a uni-app project with no build for WeChat. In HBuilderX, choose 发行 > 小程序-微信, which writes "
    "unpackage/dist/build/mp-weixin.",
    "{path} 是 uni-app 项目，尚未构建微信小程序。请在 HBuilderX 中选择「发行 > 小程序-微信」，"
    "产物位于 unpackage/dist/build/mp-weixin。",
)


class Framework(NamedTuple):
    name: str
    scope: str
    """Its npm packages start with this."""
    sources: tuple[str, ...]
    """Any of these files marks its source."""
    outputs: tuple[str, ...]
    script: str
    command: str
    """This builds a project whose package.json lacks the usual script."""


_TARO = Framework(
    "Taro", "@tarojs/", ("src/app.config.*",), ("dist", "dist/*"), "build:weapp", "npx taro build --type weapp"
)
_UNI_APP = Framework(
    "uni-app",
    "@dcloudio/",
    ("pages.json", "src/pages.json"),
    ("dist/*/mp-weixin", "unpackage/dist/*/mp-weixin"),
    "build:mp-weixin",
    "npx uni build -p mp-weixin",
)
# Taro's settings are code. A folder's name that is written plainly there is followed.
_OUTPUT_ROOT = re.compile(r"""outputRoot\s*:\s*['"`](?:\./)?(\w[\w./-]*)""")


def build_output(root: Path) -> Path | None:
    """Gives the newest build for WeChat, or None where `root` is no framework's. Says how to make a missing one."""
    package = read_text(root / "package.json") if (root / "package.json").is_file() else ""
    for framework in (_TARO, _UNI_APP):
        uses_npm = f'"{framework.scope}' in package
        if not (uses_npm or any(any(root.glob(source)) for source in framework.sources)):
            continue
        named = [name for file in root.glob("config/*.[jt]s") for name in _OUTPUT_ROOT.findall(read_text(file))]
        outputs = (*framework.outputs, *named, *(f"{name.rstrip('/')}/*" for name in named))
        apps = [app for output in outputs for app in root.glob(f"{output}/app.json")]
        # Builds for other platforms have an app.json too.
        if apps := [app for app in apps if any(app.parent.rglob("*.wxml"))]:
            return max(apps, key=lambda app: app.stat().st_mtime).parent
        if framework is _UNI_APP and not uses_npm:
            raise UsageError(NOT_BUILT_IN_HBUILDER(path=root))
        command = f"npm run {framework.script}" if f'"{framework.script}"' in package else framework.command
        raise UsageError(NOT_BUILT(path=root, framework=framework.name, command=command))
    return None
