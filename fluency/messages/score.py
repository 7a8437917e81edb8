"""Texts of the whole scorecard."""

from fluency.messages import Texts

TEXTS: Texts = {
    "csv-yes-or-no": ("yes, no or empty", "「是」「否」或留空"),
    "csv-exclusion": ("platform, system or empty", "「平台」「系统」或留空"),
    "csv-number": ("a plain number, such as 1200", "普通数字，如 1200"),
    "csv-turn": ("a whole number that this case has not used", "该用例中未使用过的整数"),
    "csv-file": ("the path of a picture file, not a picture in the cell", "图片文件的路径，而不是单元格内嵌图片"),
    "csv-inside": ("a path inside the CSV's own folder", " CSV 所在文件夹之内的路径"),
}
