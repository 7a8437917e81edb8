import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.drawing import Phone, menu

# Fails on any use of a socket, and prints which of the reader's modules the check loaded.
WATCHED = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from pathlib import Path
from tests.judging import judge_bytes
judge_bytes(Path(sys.argv[1]).read_bytes(), sys.argv[2])
print(*[name for name in ("fluency.vision.reader", "rapidocr") if name in sys.modules], end="")
"""


def test_lines_come_in_reading_order_with_regions_in_the_pictures_own_pixels():
    lines = Phone(None).rows(("生椰拿铁", "¥28.00"), "Pick up at the counter", top=300).seen().text
    assert [line.text.replace("￥", "¥") for line in lines] == ["生椰拿铁", "¥28.00", "Pick up at the counter"]
    x, y, width, height = lines[0].region
    assert (x, x + width, y + height / 2) == pytest.approx((40, 160, 600), abs=15)


def test_threads_that_share_the_reader_read_the_same_as_one_alone():
    page = Phone().notice("暂无订单", "Nothing here yet")
    with ThreadPoolExecutor(3) as pool:
        readings = set(
            pool.map(lambda seen: tuple(line.as_text() for line in seen.lines), [page.seen() for _ in "abc"])
        )
    assert readings == {tuple(line.as_text() for line in page.seen().lines)}


@pytest.mark.parametrize(
    ("draw", "depth", "loaded"),
    [
        (lambda: Phone().notice("网络异常"), "default", "fluency.vision.reader"),
        (lambda: Phone().notice("网络异常"), "quick", ""),
        (lambda: menu().box(20, 100, 355, 260, "#c08040"), "default", ""),
    ],
    ids=["a sparse page", "quick", "a full, good page"],
)
def test_the_reader_loads_only_when_needed_and_is_silent_and_offline(repo, tmp_path, draw, depth, loaded):
    draw().image.save(tmp_path / "page.png")
    command = [sys.executable, "-c", WATCHED, tmp_path / "page.png", depth]
    done = subprocess.run(command, cwd=repo, capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == (loaded, "")
