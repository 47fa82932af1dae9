"""Times enginejs beside its peers on the same scenes, in turns.

A frame's time is the difference between a long and a one-frame run of the whole process, so no program times
itself. Without a GPU, LÖVE draws on Mesa's llvmpipe.
"""
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from rig import HERE, Rig

ROUNDS = 3


class Case(NamedTuple):
    kind: str
    count: int
    peer: str
    target: float
    scene: str = "draw"  # Of scenes/. LÖVE's is in peers/love, or for another in peers/love_SCENE.
    frames: int = 0  # Where the usual count would be too short to time.


CASES = {
    "cpu-sprites": Case("sprites", 10_000, "love", 10),
    "cpu-sprites-sdl": Case("sprites", 10_000, "sdl_software", 2),
    "cpu-rotated": Case("rotated", 10_000, "love", 4),
    "cpu-rects": Case("rects", 10_000, "love", 6),
    "cpu-circles": Case("circles", 10_000, "love", 10),
    "feed-scripted": Case("sprites", 100_000, "love", 1),
    "feed-bodies": Case("bodies", 100_000, "love", 3),
    "feed-atlas": Case("sprites", 10_000, "love", 3, "atlas", 601),
    "feed-atlas-bodies": Case("bodies", 10_000, "love", 3, "atlas", 601),
    "feed-lights": Case("shadows", 200, "love", 2, "lights", 5001),
    "feed-brush-mixed": Case("mixed", 20_000, "love", 2, "brush"),
    "feed-brush-grouped": Case("grouped", 20_000, "love", 2, "brush"),
    "feed-lienzo-bytes": Case("bytes", 320 * 180, "love", 1, "brush", 5001),
    "feed-lienzo-pixels": Case("pixels", 320 * 180, "love", 1, "brush", 601),
    "feed-shader-scripted": Case("sprites", 1_000, "love", 2, "shader", 10_001),
    "feed-shader-bodies": Case("bodies", 1_000, "love", 2, "shader", 10_001),
    "physics-classic": Case("classic", 10_000, "chipmunk", 15),
    "physics-rain": Case("rain", 10_000, "chipmunk", 10),
    "physics-swarm": Case("swarm", 10_000, "chipmunk", 4),
    "start": Case("sprites", 1, "love", 3),
}


def peer_command(case: Case, frames: int, scratch: Path) -> list:
    arguments = [case.kind, case.count, frames, HERE / "scenes/ball.png"]
    if case.peer == "love":
        return ["love", HERE / ("peers/love" if case.scene == "draw" else f"peers/love_{case.scene}"), *arguments]
    program = scratch / case.peer
    if not program.exists():
        libraries = ["-lchipmunk"] if case.peer == "chipmunk" else subprocess.check_output(
            ["pkg-config", "--cflags", "--libs", "SDL2_image"], text=True).split()
        subprocess.run(["cc", "-O2", HERE / f"peers/{case.peer}.c", *libraries, "-lm", "-o", program], check=True)
    return [program, *arguments]


def measure(rig: Rig, name: str, case: Case) -> list[float]:
    """Median milliseconds of the peer and of ours."""
    family = name.split("-")[0]
    mode, scene = ("headless", "physics") if family == "physics" else (family, case.scene)
    frames = case.frames or (41 if family == "cpu" else 121)

    def milliseconds(command: list) -> float:
        start = time.perf_counter()
        rig.run(command, mode)
        return (time.perf_counter() - start) * 1000

    sides = [lambda n: peer_command(case, n, rig.scratch),
             lambda n: rig.scene_command(mode, scene, n, [case.kind, case.count])]
    samples: list[list[float]] = [[] for _ in sides]
    for _ in range(ROUNDS):
        for command, times in zip(sides, samples):
            first = min(milliseconds(command(1)) for _ in range(2))
            times.append(first if name == "start" else (milliseconds(command(frames)) - first) / (frames - 1))
    return [max(statistics.median(times), 0.001) for times in samples]


def report(rig: Rig, name: str, case: Case) -> bool:
    peer, ours = measure(rig, name, case)
    print(f"{name:18} n={case.count:<7} {case.peer:12} {peer:8.2f} ms  enginejs {ours:7.2f} ms  {peer / ours:5.1f}x"
          f"  (target {case.target}x)", flush=True)
    return peer / ours >= case.target
