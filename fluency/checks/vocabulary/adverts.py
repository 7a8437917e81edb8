"""What full-screen adverts say."""

from fluency.checks.vocabulary import Phrase

TIMED_SKIP = (
    Phrase("skip with a countdown", r"\d\W{0,3}[s秒]?\W{0,3}(跳[过過]|skip)|(跳[过過]|skip)\W{0,3}\d", "跳过 3"),
    Phrase("skip the advert", r"(跳[过過]|关闭)[广廣]告|(skip|close) ad\b", "跳过广告"),
)
"""Only an advert says these. A welcome tour may have a plain 跳过 too."""
SKIP = (*TIMED_SKIP, Phrase("skip", r"跳[过過]|\bskip", "跳过"))
CLOSE = (
    Phrase("close", r"关闭|\bclose\b|no,? thanks|not now", "No thanks"),
    Phrase("skip, half legible", r"^\d? .?[过過] \d?$|^\d? 跳.? \d?$", "2排过"),
    Phrase("cross", "^[x×]$", "×"),
    Phrase("countdown", r"^\d\d? [s秒]$|\d seconds|\d 秒后", "5s"),
)
MARKS = (
    Phrase("advert", r"[广廣]告|^ads?\b|advertisement|sponsored|\btest ad\b", "广告"),
    Phrase("call to leave", "跳转|第三方应用|摇一摇|(立即|点击)(下载|安装|查看)|了解更多|查看详情", "点击跳转详情页"),
    Phrase("call to leave, in English", r"^(install|download|learn more|(click|play|shop) now)|google play", "Install"),
)
