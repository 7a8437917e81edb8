import asyncio
import json
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright

from fluency.capture.chromium import Chromium


def test_chromium_asks_no_host_of_its_own_accord(tmp_path):
    async def idle():
        # No name resolves, so a request is logged and goes nowhere.
        arguments = [f"--log-net-log={tmp_path / 'log.json'}", "--host-resolver-rules=MAP * ~NOTFOUND"]
        async with async_playwright() as playwright:
            browser = await Chromium(playwright, arguments=arguments).browser()
            await (await browser.new_page()).set_content("<form><input name=email><input type=password></form>")
            await asyncio.sleep(3)
            await browser.close()

    asyncio.run(idle())
    events = json.loads((tmp_path / "log.json").read_text())["events"]
    hosts = {urlsplit(event.get("params", {}).get("url", "")).hostname for event in events}
    assert events
    assert hosts <= {None, "127.0.0.1"}


@pytest.mark.skipif(not shutil.which("fc-list"), reason="hides the fonts through fontconfig")
def test_without_a_chinese_font_capture_says_so_and_records_nothing(cli, repo, tmp_path):
    fonts = subprocess.run(["fc-list", ":lang=en", "file"], capture_output=True, text=True).stdout
    (tmp_path / "fonts").mkdir()
    shutil.copy(
        next(line.strip(": ") for line in fonts.splitlines() if "CJK" not in line and ".ttf" in line),
        tmp_path / "fonts",
    )
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}/fonts</dir><cachedir>{tmp_path}/cache</cachedir></fontconfig>"
    )
    environment = {"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    done = cli("capture", repo / "samples" / "chat" / "plan.yaml", "--out", "run", "--check", env=environment)
    assert (done.returncode, "no Chinese font" in done.stderr, (tmp_path / "run").exists()) == (2, True, False)
