"""The starter for Neutreeko and Neutron knows the rules. It needs Plyline's programs on PATH."""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
sys.path.insert(0, str(EXAMPLES))
sys.dont_write_bytecode = True

from sliding_engine import Position, answer_query, move_name, result_of  # noqa: E402

ENGINE = f"cmd={EXAMPLES / 'sliding_engine.py'}"


def run(*words, **options):
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


class Starter(unittest.TestCase):
    def test_its_rules_are_plyline_s(self):
        chance = random.Random(1)
        games = ["neutreeko", "neutreeko:6,8", "neutreeko:8,7", "neutron", "neutron:7,5"]
        for game in games:
            questions, answers = [], []
            for _ in range(8):
                history, names = [Position.start(game)], []
                while result_of(history) == "none" and len(names) < 60:
                    move = chance.choice(list(history[-1].moves()))
                    history.append(history[-1].after(move))
                    names.append(move_name(move))
                    questions.append(f"position startpos moves {' '.join(names)}")
                    for question in ["moves", "result"]:
                        questions.append(f"query {question}")
                        answers.append(sorted(answer_query(history, question).split()))
            replies = run("plyline", "--game", game, input="\n".join(questions) + "\n")
            self.assertEqual([sorted(line.split()[1:]) for line in replies.splitlines()], answers)

    def test_it_passes_the_check_without_a_note(self):
        for game in ["neutreeko", "neutron"]:
            points = run("plyline-referee", "check", "--game", game, ENGINE, "timemargin=2000")
            self.assertEqual({line.split()[0] for line in points.splitlines()[1:-1]}, {"ok"})

    def test_it_plays_whole_games(self):
        with tempfile.TemporaryDirectory() as folder:
            flags = "--game neutreeko neutron --openings random=2 --each nodes=100 --out m"
            run(
                "plyline-referee",
                "match",
                *flags.split(),
                "--engine",
                ENGINE,
                "--engine",
                cwd=folder,
            )
            records = map(json.loads, Path(folder, "m").read_text().splitlines())
            endings = [record["termination"] for record in records if record["type"] == "game"]
        self.assertEqual(endings, ["normal"] * 8)


if __name__ == "__main__":
    unittest.main()
