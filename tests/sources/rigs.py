"""The files that each test tool writes for one execution of one test."""

import io
import json
import tarfile
import zipfile
from datetime import datetime, timedelta

from fluency.sources import load_run
from fluency.values.run import Selection

START = datetime(2026, 12, 1, 10)


def at(day):
    return START + timedelta(days=day)


def epoch_ms(day):
    return round(at(day).timestamp() * 1000)


def minium(root, day, test, pictures, broke=False):
    """`pictures` gives each step's bytes, or None for a file that is listed and absent."""
    folder = f"{root}/{at(day):%Y%m%d%H%M%S}/{test}/{at(day):%Y%m%d%H%M%S}000001"
    screens = [{"name": step, "path": f"images/{step}.png"} for step in pictures]
    result = {"case_name": test, "test_type": "Pages", "screen_info": screens, "success": not broke}
    return {f"{folder}/result.json": result} | _files(f"{folder}/images/{{}}.png", pictures)


def allure(root, day, test, pictures, broke=False, **fields):
    name = f"{day}{test}"
    attachments = [{"name": step, "source": f"{name}{step}-attachment.png", "type": "image/png"} for step in pictures]
    result = {"name": test, "fullName": f"pages#{test}", "start": epoch_ms(day), "attachments": attachments}
    result |= {"status": "broken" if broke else "passed", **fields}
    return {f"{root}/{name}-result.json": result} | _files(f"{root}/{name}{{}}-attachment.png", pictures)


def maestro(root, day, test, pictures, broke=False):
    folder = f"{root}/{at(day):%Y-%m-%d_%H%M%S}/{test}"
    commands = [
        {
            "command": {"takeScreenshotCommand": {"path": step}},
            "metadata": {
                "status": "COMPLETED",
                "timestamp": epoch_ms(day),
                "artifacts": [{"type": "TAKE_SCREENSHOT", "path": f"takeScreenshot/{step}.png"}],
            },
        }
        for step in pictures
    ]
    commands.append({"command": {"tapOnElement": {}}, "metadata": {"status": "FAILED" if broke else "COMPLETED"}})
    files = {f"{folder}/commands.json": commands, f"{folder}/manifest.json": {}}
    return files | _files(f"{folder}/takeScreenshot/{{}}.png", pictures)


def airtest(root, day, test, pictures, broke=False):
    folder, calls = f"{root}/{test}.air/log/{at(day):%Y%m%d%H%M%S}", [(1, {"name": "start_app"})]
    named = {epoch_ms(day) + index: content for index, content in enumerate(pictures.values(), 1)}
    for step, time in zip(pictures, named, strict=True):
        calls.append((2, {"name": "try_log_screen", "ret": {"screen": f"{time}.jpg"}}))
        calls.append((1, {"name": "snapshot", "call_args": {"msg": step}}))
    lines = (json.dumps({"depth": depth, "time": at(day).timestamp(), "data": data}) for depth, data in calls)
    return {f"{folder}/log.txt": "\n".join(lines)} | _files(f"{folder}/{{}}.jpg", named)


def run_json(root, day, test, pictures, broke=False):
    folder = f"{root}/{test}-{at(day):%Y%m%d-%H%M%S}"
    turns = [{"query": step, "shots": [{"file": f"{step}.png"}]} for step in pictures] or [{"query": "查订单"}]
    run = {"created_at": at(day).isoformat(), "cases": [{"id": test, "turns": turns}]}
    return {f"{folder}/run.json": run} | _files(f"{folder}/{{}}.png", pictures)


TOOLS = (minium, allure, maestro, airtest, run_json)


def _files(pattern, pictures):
    return {pattern.format(step): content for step, content in pictures.items() if content is not None}


def read_sheet(path, encoding=None):
    return load_run([path], Selection(), encoding)


def as_bytes(content):
    text = content if isinstance(content, str | bytes) else json.dumps(content)
    return text.encode() if isinstance(text, str) else text


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return stored.getvalue()


def tarred(files, mode="w:gz"):
    stored = io.BytesIO()
    with tarfile.open(fileobj=stored, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return stored.getvalue()
