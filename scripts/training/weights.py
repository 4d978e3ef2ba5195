"""The network file, which `docs/training.md` describes and the engine's `network/file.rs` reads."""

import hashlib
import struct
from pathlib import Path

CHANNELS, HIDDEN, NARROW = 32, 32, 16
WIDTH = 2 * CHANNELS
# The pairs of a line's rank in freestyle and under the rule.
SHIFTS = 64

RULE_NUMBERS = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9, "caro6": 8}
BUILT_IN = Path(__file__).resolve().parents[2] / "src/games/mnk/network/weights"

MAGIC, VERSION = b"PLYLNNET", 1
HEADER = struct.Struct("<8s6H32s")


def built_in(rule: str) -> Path:
    return BUILT_IN / f"{rule}.bin"


def colour_count(rule: str) -> int:
    """Black and White play different games only under renju."""
    return 2 if rule == "renju" else 1


def fit(colours: list[bytes], rule: str) -> list[bytes]:
    """One colour's weights serve for two. Of two, White's serve for one, as it has no fouls."""
    return (2 * colours)[-colour_count(rule) :]


def pack(rule: str, colours: list[bytes]) -> bytes:
    body, shape = b"".join(colours), (len(colours), CHANNELS, HIDDEN, NARROW)
    checksum = hashlib.sha256(body).digest()
    return HEADER.pack(MAGIC, VERSION, RULE_NUMBERS[rule], *shape, checksum) + body


def read(path: Path) -> list[bytes]:
    """Each colour's weights, whatever the file's rule."""
    content = path.read_bytes()
    if len(content) < HEADER.size or not content.startswith(MAGIC):
        raise SystemExit(f"error: {path} is not a Plyline network file")
    _, version, _, colours, *shape, checksum = HEADER.unpack_from(content)
    body = content[HEADER.size :]
    if version != VERSION or shape != [CHANNELS, HIDDEN, NARROW] or colours not in (1, 2):
        raise SystemExit(f"error: {path} has another version or shape")
    if hashlib.sha256(body).digest() != checksum:
        raise SystemExit(f"error: {path} is damaged: its checksum does not match")
    length = len(body) // colours
    return [body[start : start + length] for start in range(0, len(body), length)]
