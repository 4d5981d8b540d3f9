import shutil

import pytest

from pecule.services.wiring import Wiring
from pecule.settings import Settings
from pecule.web.demo import fill_demo
from tests.web.support import NAME, NOW, Site


@pytest.fixture(scope="session")
def demo_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("demo")
    fill_demo(Wiring(Settings(pecule_home=home)), NAME, NOW.date())
    return home


@pytest.fixture
def blank(tmp_path):
    """The app of a household that has stored nothing."""
    return Site(Settings(pecule_home=tmp_path / "blank"))


@pytest.fixture
def demo(demo_home, tmp_path):
    return Site(Settings(pecule_home=shutil.copytree(demo_home, tmp_path / "demo")))
