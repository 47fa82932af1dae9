"""Memory over many rooms that each have their own files, and the time of going back one. ROOMS sets how many."""
import os
import struct
import sys
import wave
import zlib
from pathlib import Path

from rig import HERE, Rig

ROOMS = int(os.environ.get("ROOMS", 2000))
MODES = {
    "headless": ["--headless"],
    "headless, --no-reload": ["--headless", "--no-reload"],
    "CPU window": ["--uncapped", "--renderer", "cpu"],
    "GPU window": ["--uncapped", "--renderer", "gpu"],
}
MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="256" tileheight="256">
<tileset firstgid="1" name="room" tilewidth="256" tileheight="256"><image source="{}.tiles.png" trans="ff00ff"/></tileset>
<layer name="floor" width="1" height="1"><data encoding="csv">1</data></layer></map>"""


def write_png(path: Path, side: int) -> Path:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    rows = zlib.compress((b"\0" + bytes([side % 256, 90, 200]) * side) * side)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b""))
    return path


def write_wav(path: Path, frames: int) -> Path:
    with wave.open(str(path), "wb") as sound:
        sound.setparams((2, 2, 44100, frames, "NONE", ""))
        sound.writeframes(bytes(4 * frames))
    return path


def fill(folder: Path, sides: list) -> None:
    """A room's image has one of these sides, and its sound as many bytes. The engine takes links for separate files."""
    folder.mkdir()
    sources = {
        "png": [write_png(folder / f"side{side}.png", side) for side in sides],
        "wav": [write_wav(folder / f"side{side}.wav", side * side) for side in sides],
        "ttf": [HERE.parents[1] / "assets/DejaVuSans.ttf"],
        "ogg": [HERE.parents[1] / "assets/music.ogg"],
    }
    sources["tiles.png"] = sources["png"][::-1]
    for room in range(1, ROOMS + 1):
        (folder / f"{room}.tmx").write_text(MAP.format(room))
        for ending, files in sources.items():
            (folder / f"{room}.{ending}").symlink_to(files[room % len(files)])


def report(rig: Rig, name: str, case: tuple) -> None:
    contents, sides = case
    folder = rig.scratch / name
    fill(folder, sides)
    for mode, options in MODES.items():
        output = rig.run([rig.engine, *options, HERE / "scenes/rooms.lua", "--", folder, contents, ROOMS]).output
        print(f"{name}, {mode}:", *output.split())
        sys.stdout.flush()


CASES = {
    "rooms-images": ("images", [1024]),
    "rooms-sounds": ("sounds", [1024]),
    "rooms-fonts": ("fonts", [256]),
    "rooms-everything": ("everything", [300, 1100, 520, 777, 256, 1024, 640]),
}
