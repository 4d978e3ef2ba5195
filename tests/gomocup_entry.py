"""scripts/gomocup_entry.py packs what the judge looks for, and refuses what it would."""

import random
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

SCRIPT = Path(__file__).resolve().parent.parent / "scripts" / "gomocup_entry.py"
HEADERS = b"MZ".ljust(60, b"\0") + (64).to_bytes(4, "little") + b"PE\0\0"


class Entry(unittest.TestCase):
    def pack(self, content):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "any name").write_bytes(content)
        command = [sys.executable, SCRIPT, "any name"]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        return run, folder / "plyline.zip"

    def test_the_program_is_at_the_root_under_the_protocols_name(self):
        _, entry = self.pack(HEADERS)
        with zipfile.ZipFile(entry) as archive:
            self.assertEqual(archive.read("pbrain-plyline.exe"), HEADERS)

    def test_an_entry_that_would_be_refused_is_not_written(self):
        noise = random.Random(1).randbytes(8_000_000)
        for content, cause in [(b"\x7fELF", "not a Windows"), (HEADERS + noise, "over 8,000,000")]:
            run, entry = self.pack(content)
            self.assertEqual((run.returncode, entry.exists()), (1, False))
            self.assertIn(cause, run.stderr)


if __name__ == "__main__":
    unittest.main()
