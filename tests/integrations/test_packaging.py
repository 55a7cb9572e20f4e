import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_each_licence_that_the_package_names_ships_with_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    shipped = {path.stem for pattern in project["license-files"] for path in ROOT.glob(pattern)}
    code, data = project["license"].split(" AND ")
    assert code == "MIT"
    assert data.startswith("LicenseRef-")
    assert shipped >= {"LICENSE", data, "Apache-2.0", "MPL-1.1", "model-card"}
