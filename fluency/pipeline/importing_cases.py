"""WeChat's test-case file to the upload rules that it meets, and a workbook of its turns."""

from dataclasses import dataclass
from pathlib import Path

from fluency.lint.upload_rules import UploadRule, check_upload_rules
from fluency.messages import Lang, Message, Text
from fluency.project import Project
from fluency.sources.turns_template import turns_template
from fluency.userfiles.cases_file import read_cases_file
from fluency.userfiles.json_file import repeated_keys

REPEATED_KEY = Text("stands twice, and only the last counts", "重复出现，只有最后一处生效")

TURNS_FILE = "turns.xlsx"


@dataclass(frozen=True)
class ImportedCases:
    workbook: bytes
    rules: tuple[UploadRule, ...]
    warnings: tuple[Message, ...]


def import_cases(path: Path, project: Project, lang: Lang) -> ImportedCases:
    """`lang` is that of the workbook's titles."""
    file, document = read_cases_file(path)
    return ImportedCases(
        turns_template([case.intent for case in file.cases], lang),
        tuple(check_upload_rules(file, project)),
        tuple(document.remark(location, REPEATED_KEY()) for location in repeated_keys(document)),
    )
