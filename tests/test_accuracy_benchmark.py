import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parent.parent / "benchmarks" / "accuracy.py"


def test_a_clone_holds_whole_versions_one_after_another(tmp_path):
    files = {
        "greeklish": "kalimera file\nthelo nero\n",
        "greek": "Καλημέρα φίλε\nΘέλω νερό\nΚαλημέρα φίλε\nΘέλω καφέ\n",
    }
    for side, text in files.items():
        folder = tmp_path / "data" / "real_world" / side
        folder.mkdir(parents=True)
        (folder / f"{side}_survivorbot_msc.txt").write_text(text, "utf-8")
    table = subprocess.check_output([sys.executable, SCRIPT, tmp_path], encoding="utf-8")
    assert "| survivorbot-msc |" in table
    assert "/ 12.50 |" in table
