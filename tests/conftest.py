import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    """No test touches the saves of the person who runs it."""
    monkeypatch.setenv("LIFEGLOW_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def small_budgets(monkeypatch):
    """Identify's usual look ends before the R-pentomino settles, and one look further does not."""
    budgets = {"BUDGET": 10**6, "_WATCH_BUDGET": 10**6, "LONGEST_RUN": 128, "_LONGEST_SETTLING": 400}
    for package in ("game", "_lifeglow"):  # the API has its own copy of the modules
        for name, value in budgets.items():
            monkeypatch.setattr(f"{package}.world.analysis.identify.identify.{name}", value)
