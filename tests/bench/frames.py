"""Frame times and peak memory of enginejs alone, at sizes ten times apart."""
import random
import re
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

from rig import Rig

SECONDS_A_RUN = 1.5


class Case(NamedTuple):
    modes: list[str]
    scene: str
    runs: list[list]  # The scene's arguments.
    frames: int = 0  # Where the cost changes as the scene plays, so that every size must play as long.


def sized(modes: list[str], scene: str, name: str, *counts: int, frames: int = 0) -> Case:
    return Case(modes, scene, [[name, count] for count in counts], frames)


DRAWN, HEADLESS = ["cpu", "feed"], ["headless"]
LAYOUTS = ("swarm fast column classic_column row mixed_sizes planks sparse masked heap one_spot listeners "
           "spawning rays").split()

GROUPS = {
    "drawing": {
        "sprites": sized(DRAWN, "crowd", "sprites", 100, 10_000, 100_000, 1_000_000),
        **{name: sized(DRAWN, "crowd", name, 10_000, 100_000) for name in ("scaled", "translucent", "mixed")},
        **{name: sized(DRAWN, "crowd", name, 1000, 10_000)
           for name in ("labels", "scores", "proportional", "words", "fading")},
        "particles": sized(DRAWN, "crowd", "particles", 10_000, 100_000),
        "lights": sized(DRAWN, "lights", "shadows", 50, 200, 2000),
        "tiles": Case(DRAWN, "tile_map", [[100, 1], [1000, 1], [1000, 2.5], [1000, 0.25]]),
    },
    "physics": {
        **{f"bodies-{name}": sized(HEADLESS, "layouts", name, 10_000, 100_000) for name in LAYOUTS},
        "followers": sized(HEADLESS, "followers", "followers", 1000, 10_000),
        "pyramids": sized(HEADLESS, "rigid", "pyramids", 1100, 11_000, frames=300),
        "drum": sized(HEADLESS, "rigid", "tumbler", 1500, 15_000, frames=300),
        "chains": sized(HEADLESS, "rigid", "chains", 3000, 30_000, frames=300),
        "town": sized(HEADLESS, "rigid", "town", 2000, 20_000, frames=300),
        "crowd": sized(HEADLESS, "circles", "crowd", 2000, 20_000, frames=300),
        **{name: sized(HEADLESS, "chasers", name, 1000, 10_000, frames=300) for name in ("chasing", "gathered")},
    },
    "scripting": {
        **{name: sized(HEADLESS, "crowd", name, 10_000, 100_000)
           for name in ("spawning", "firing", "pooling", "expiring",
                        "colours", "raising", "lowering", "sorting", "restarting", "saving")},
        **{name: sized(HEADLESS, "flow", name, 10_000, 100_000) for name in ("tweens", "look-ups")},
        **{name: sized(HEADLESS, "flow", name, 10_000, 100_000, frames=300) for name in ("timers", "chains")},
    },
}


def write_png(path: Path, side: int, colour: bytes) -> None:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    def alpha(x: int, y: int) -> bytes:
        return b"\xff" if abs(2 * x - side) + abs(2 * y - side) < 1.4 * side else b"\0"

    rows = b"".join(b"\0" + b"".join(colour + alpha(x, y) for x in range(side)) for y in range(side))
    header = struct.pack(">2I5B", side, side, 8, 6, 0, 0, 0)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def image_folder(rig: Rig) -> Path:
    folder = rig.scratch / "images"
    if not folder.exists():
        folder.mkdir()
        chance = random.Random(1)
        for index in range(1, 501):
            write_png(folder / f"{index}.png", chance.randint(16, 40), chance.randbytes(3))
    return folder


def time_frames(rig: Rig, mode: str, scene: str, arguments: list, frames: int) -> tuple[float, float, int]:
    outcome = rig.run(rig.scene_command(mode, scene, frames, arguments, "--timings"), mode)
    median, slow = re.search(r"median ([\d.]+) ms, 99th percentile ([\d.]+)", outcome.output).groups()
    return float(median), float(slow), outcome.peak_bytes


def frames_in_a_run(rig: Rig, mode: str, scene: str, arguments: list) -> int:
    estimate, _, _ = time_frames(rig, mode, scene, arguments, 4)
    return int(min(300, max(12, SECONDS_A_RUN * 1000 / max(estimate, 0.001))))


def report(rig: Rig, name: str, case: Case) -> None:
    for mode in case.modes:
        for run in case.runs:
            arguments = [*run, image_folder(rig)] if name == "mixed" else run
            frames = case.frames or frames_in_a_run(rig, mode, case.scene, arguments)
            median, slow, peak = time_frames(rig, mode, case.scene, arguments, frames)
            size = " ".join(str(word) for word in run if not isinstance(word, str))
            print(f"{name:22} {mode:8} {size:>9}  median {median:8.2f} ms  p99 {slow:8.2f} ms  {peak / 1e6:6.0f} MB"
                  f"  ({frames} frames)", flush=True)
