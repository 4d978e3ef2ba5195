"""The trainer and the engine agree on the network file."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "scripts/training"))
import weights  # noqa: E402


def analyse(game, network):
    command = ["plyline", "analyse", "--game", game, "--nodes", "50"]
    command += ["--option", f"EvalFile={network}"]
    return subprocess.run(command, input="h8 i9\n", capture_output=True, text=True)


class NetworkFile(unittest.TestCase):
    def test_each_built_in_file_is_written_back_as_it_was(self):
        for rule in weights.RULE_NUMBERS:
            path = weights.built_in(rule)
            self.assertEqual(weights.pack(rule, weights.read(path)), path.read_bytes())

    def test_the_engine_takes_another_rules_weights_only_once_they_are_fitted(self):
        for source, rule in ("freestyle", "renju"), ("renju", "caro"):
            refused = analyse(rule, weights.built_in(source))
            self.assertIn(f"its rule is {source}", refused.stderr)
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "fitted.bin")
                colours = weights.fit(weights.read(weights.built_in(source)), rule)
                path.write_bytes(weights.pack(rule, colours))
                self.assertEqual(analyse(rule, path).returncode, 0)


if __name__ == "__main__":
    unittest.main()
