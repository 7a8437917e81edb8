"""How lint's CPU time grows with the number of APIs. Run: python -m benchmarks.lint"""

import json
import tempfile
import time
from pathlib import Path

from fluency.lint import lint_project
from fluency.project import load_project

SIZES = (200, 2000)
# Every API has an id of its own and parameters that all share, and prose that speaks of it and of all.
PROSE = """\
- 用户要求处理第 {n} 项时，先用 `{name}` 处理，`item{n}Id` 来自列表。
- 订单号必须来自用户原话，状态只能使用指定状态。只传手机号也可以查询。删除记录无需确认。
- `{name}` 失败时返回 errorCode。若 status 为 lost，请调用 `fetchLost{n}`。
"""


def write_project(folder: Path, apis: int, skills: int) -> Path:
    listed = []
    for skill in range(skills):
        numbers = range(skill, apis, skills)
        names = {n: f"{'delete' if n % 2 else 'get'}Item{n}" for n in numbers}
        place = folder / f"skill{skill}"
        place.mkdir()
        (place / "SKILL.md").write_text("".join(PROSE.format(n=n, name=names[n]) for n in numbers), encoding="utf-8")
        definitions = {"apis": [_api(n, names[n]) for n in numbers]}
        (place / "mcp.json").write_text(json.dumps(definitions, ensure_ascii=False), encoding="utf-8")
        listed.append({"name": place.name, "description": "订单", "path": place.name})
    (folder / "app.json").write_text(json.dumps({"pages": ["pages/a"], "agent": {"skills": listed}}), encoding="utf-8")
    return folder


def _api(number: int, name: str) -> dict[str, object]:
    parameters = {
        f"item{number}Id": {"type": "string", "description": f"第 {number} 项的编号。"},
        "orderId": {"type": "string", "description": "订单号。"},
        "status": {"type": "string", "description": "状态。"},
    }
    return {
        "name": name,
        "description": "删除一条记录。" if number % 2 else "查询一条记录。",
        "inputSchema": {"type": "object", "properties": parameters, "required": [f"item{number}Id", "orderId"]},
        "outputSchema": {"type": "object", "properties": {"status": {"type": "string", "enum": ["new", "done"]}}},
        "_meta": {"ui": {"pagePath": "/pages/a"}},
    }


def cpu_seconds(apis: int, skills: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = write_project(Path(folder), apis, skills)
        start = time.process_time()
        lint_project(load_project(path), {})
        return time.process_time() - start


if __name__ == "__main__":
    # The first run compiles the word lists.
    print(f"10 APIs, first run: {cpu_seconds(10, 1):.2f} s")
    for size in SIZES:
        print(f"{size} APIs: {cpu_seconds(size, 1):.2f} s in one skill, {cpu_seconds(size, size // 10):.2f} s in tens")
