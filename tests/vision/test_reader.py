import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.drawing import Phone

# This fails on any use of a socket, and prints whether the check loaded the reader's models.
WATCHED = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from pathlib import Path
from tests.judging import judge_bytes
judge_bytes(Path(sys.argv[1]).read_bytes(), sys.argv[2])
from fluency.vision import reader
print(bool(reader._sessions), end="")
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


@pytest.mark.parametrize(("depth", "loaded"), [("thorough", "True"), ("quick", "False")])
def test_the_reader_loads_only_when_needed_and_is_silent_and_offline(repo, tmp_path, depth, loaded):
    Phone().notice("网络异常").image.save(tmp_path / "page.png")
    command = [sys.executable, "-c", WATCHED, tmp_path / "page.png", depth]
    done = subprocess.run(command, cwd=repo, capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == (loaded, "")
