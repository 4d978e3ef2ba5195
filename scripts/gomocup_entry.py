#!/usr/bin/env python3
"""Packs a Windows build of pbrain-plyline as an entry for Gomocup.

The networks are inside the program, so the one entry plays every league.
"""

import argparse
import io
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LICENCES = ["LICENSE-APACHE", "LICENSE-MIT"]
# The judge speaks the Gomocup protocol only to a program whose name starts so.
PROGRAM_NAME = "pbrain-plyline.exe"
# The rules say 8 MB, and this is the stricter reading.
LARGEST_ENTRY = 8_000_000


def is_windows_program(content: bytes) -> bool:
    """Whether it has a DOS header that points to a PE header."""
    header = int.from_bytes(content[60:64], "little")
    return content.startswith(b"MZ") and content[header : header + 4] == b"PE\0\0"


def pack(program: Path, options: Path | None) -> bytes:
    """The entry's bytes, which depend on the files' contents alone."""
    files = {PROGRAM_NAME: program.read_bytes()}
    if not is_windows_program(files[PROGRAM_NAME]):
        raise ValueError(f"{program} is not a Windows program: see docs/gomocup.md")
    files |= {name: (ROOT / name).read_bytes() for name in LICENCES}
    if options:
        files["plyline.cfg"] = options.read_bytes()
    entry = io.BytesIO()
    with zipfile.ZipFile(entry, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    if entry.tell() > LARGEST_ENTRY:
        raise ValueError(f"the entry has {entry.tell():,} bytes, over {LARGEST_ENTRY:,}")
    return entry.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="pbrain-plyline.exe")
    parser.add_argument("--options", type=Path, metavar="FILE", help="packed as plyline.cfg")
    parser.add_argument("--out", type=Path, default="plyline.zip", help="default: %(default)s")
    arguments = parser.parse_args()
    try:
        size = arguments.out.write_bytes(pack(arguments.program, arguments.options))
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
    print(f"{arguments.out}: {size:,} of {LARGEST_ENTRY:,} bytes")


if __name__ == "__main__":
    main()
