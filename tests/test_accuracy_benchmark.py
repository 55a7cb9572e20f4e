import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parent.parent / "benchmarks" / "accuracy.py"


def add_set(folder, name, typed, greek):
    for side, text in (("greeklish", typed), ("greek", greek)):
        (folder / side).mkdir(parents=True, exist_ok=True)
        (folder / side / f"{side}_{name}.txt").write_text(text, "utf-8")


def word_error_rates(clone):
    table = subprocess.check_output([sys.executable, SCRIPT, clone], encoding="utf-8")
    rows = [line.split("|") for line in table.strip().splitlines()[2:]]
    return [(row[1].strip(), float(row[2].split("/")[1])) for row in rows]


def test_a_clone_holds_whole_versions_one_after_another(tmp_path):
    greek = "Καλημέρα φίλε\nΘέλω νερό\nΚαλημέρα φίλε\nΘέλω καφέ\n"
    add_set(tmp_path / "data/real_world", "survivorbot_msc", "kalimera file\nthelo nero\n", greek)
    assert word_error_rates(tmp_path) == [("survivorbot-msc", 12.5)]


def test_only_the_papers_own_synthetic_sets_are_scored(tmp_path):
    folder = tmp_path / "data/artificial"
    for name in ("europarl_test_300", "friends_test", "para5_test"):
        add_set(folder, name, "thelo nero\n", "θέλω νερό\n")
    for name in ("europarl_test", "europarl_test_5k", "friends_test_5k", "para5_test_5k", "para5"):
        add_set(folder, name, "thelo nero\n", "άλλο κείμενο\n")
    assert word_error_rates(tmp_path) == [("europarl", 0), ("friends", 0), ("para5", 0)]
