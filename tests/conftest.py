from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

SLOW = {"test_page", "test_firefox", "test_cluster", "test_quality"}


@pytest.fixture(scope="session")
def shared():
    """The folder of corpora and gold lists that lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the corpora in ../shared, which are not part of this project")
    return folder


def pytest_collection_modifyitems(items):
    """Tests with a browser, a cluster or the corpora run only on request, and in CI."""
    for item in items:
        if "shared" in item.fixturenames or item.path.stem in SLOW:
            item.add_marker(pytest.mark.slow)
