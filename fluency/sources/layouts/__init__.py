"""A layout is a pure function from a listing to claims: the cases that it finds, and the other files that it used."""

from collections.abc import Callable, Iterable

from fluency.sources.claims import Claim
from fluency.sources.layouts.airtest import airtest
from fluency.sources.layouts.allure import allure
from fluency.sources.layouts.by_products import by_products
from fluency.sources.layouts.loose import loose
from fluency.sources.layouts.maestro import maestro
from fluency.sources.layouts.minium import minium
from fluency.sources.layouts.own_output import own_output
from fluency.sources.layouts.runs import runs
from fluency.sources.layouts.sheet import sheets
from fluency.sources.layouts.unread import unread
from fluency.sources.listing import Listing

# Each sees only the files that those before it left. A new one goes before `runs`, which sets aside unlisted pictures.
LAYOUTS: tuple[Callable[[Listing], Iterable[Claim]], ...] = (
    own_output,
    minium,
    airtest,
    allure,
    maestro,
    by_products,
    runs,
    sheets,
    unread,
    loose,
)
