"""Short ways to a verdict, for tests."""

from fluency.pipeline.batch import judge_frame, judge_shots
from fluency.sources.frames import frame_at
from fluency.values.frames import Frame
from fluency.values.options import Options
from fluency.values.run import Shot, Turn


def judge_bytes(data, depth="thorough"):
    return judge_frame(Frame.of(data), Options(depth=depth))


def judge_files(files, workers=None, depth="thorough"):
    shots = [(Shot(file.name, frame=frame_at(file.parent, file.name)), Turn()) for file in files]
    return judge_shots(shots, Options(depth=depth), workers=workers)
