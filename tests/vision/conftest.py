import io

import pytest
from PIL import Image


@pytest.fixture(scope="session")
def saved():
    """A picture's bytes in a format."""

    def save(image, format="PNG", **options):
        file = io.BytesIO()
        image.save(file, format, **options)
        return file.getvalue()

    return save


@pytest.fixture(scope="session")
def page(screens):
    """A sample screenshot, at half its size for speed."""
    return lambda name: Image.open(screens / f"{name}.png").reduce(2)
