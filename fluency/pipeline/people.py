"""What people have said of a run."""

from collections.abc import Mapping

from fluency.sources.judgements import load_judgements
from fluency.values.judgements import Key
from fluency.values.options import Options
from fluency.values.run import Judgement, Run


def judgements_for(run: Run, options: Options) -> Mapping[Key, Judgement]:
    """On text validity and page validity."""
    return load_judgements(run.root)
