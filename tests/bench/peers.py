"""Times enginejs beside its peers on the same scenes, in turns.

A frame's time is the difference between a long and a short run of the whole process, so no program times itself.
The short run is one frame, or as many as the scene takes to fill.
Without a GPU, LÖVE draws on Mesa's llvmpipe. Of two peers the faster counts.
"""
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from rig import HERE, Rig

ROUNDS = 3
OURS = "enginejs"
BUILDS = {
    "box2d": "c++ -O2 box2d.cpp -lbox2d",
    "chipmunk": "cc -O2 chipmunk.c -lchipmunk -lm",
    "sdl_software": "cc -O2 sdl_software.c $(pkg-config --cflags --libs SDL2_image) -lm",
}
# These can print the work that they have done, which shows that no side is fast by being less exact.
SCENES_WITH_WORK = {"horde", "bullets", "dungeon", "effects", "tables", "circles", "rigid"}
# A case's name starts with its mode of rig.py, or with one of these.
MODE_OF_FAMILY = {"game": "feed", "lua": "headless", "physics": "headless"}


class Case(NamedTuple):
    kind: str
    count: int
    peers: str  # With spaces between them.
    target: float
    scene: str = "draw"  # Of scenes/. LÖVE's has the same name in peers/love.
    frames: int = 0  # Where the usual count would be too short to time.
    short: int = 1  # The frames of the short run.
    love_scene: str = ""  # Where LÖVE has a second way to write the scene.


CASES = {
    "game-horde": Case("horde", 3_000, "love", 2, "horde", 601),
    "game-bullets": Case("bullets", 20_000, "love", 2, "bullets", 800, short=200),
    "game-dungeon": Case("dungeon", 500, "love", 2, "dungeon", 301),
    "game-effects": Case("effects", 50_000, "love", 2, "effects", 360, short=60),
    "cpu-sprites": Case("sprites", 10_000, "love", 30),
    "cpu-sprites-sdl": Case("sprites", 10_000, "sdl_software", 5),
    "cpu-rotated": Case("rotated", 10_000, "love", 10),
    "cpu-rects": Case("rects", 10_000, "love", 15),
    "cpu-circles": Case("circles", 10_000, "love", 20),
    "feed-scripted": Case("sprites", 100_000, "love", 2),
    "feed-batch": Case("sprites", 100_000, "love", 1, love_scene="batch"),
    "feed-bodies": Case("bodies", 100_000, "love", 4),
    "feed-atlas": Case("sprites", 10_000, "love", 3, "atlas", 601),
    "feed-atlas-bodies": Case("bodies", 10_000, "love", 3, "atlas", 601),
    "feed-lights": Case("shadows", 200, "love", 2, "lights", 5001),
    "feed-brush-mixed": Case("mixed", 20_000, "love", 2, "brush"),
    "feed-brush-grouped": Case("grouped", 20_000, "love", 2, "brush"),
    "feed-lienzo-bytes": Case("bytes", 320 * 180, "love", 1, "brush", 5001),
    "feed-lienzo-pixels": Case("pixels", 320 * 180, "love", 1, "brush", 601),
    "feed-shader-scripted": Case("sprites", 1_000, "love", 2, "shader", 10_001),
    "feed-shader-bodies": Case("bodies", 1_000, "love", 2, "shader", 10_001),
    "lua-tables": Case("tables", 5_000, "lua5.4", 1, "tables", 201),
    "lua-arithmetic": Case("arithmetic", 10_000, "luajit", 0, "arithmetic", 1001),  # No target: it says what we give up.
    "physics-classic": Case("classic", 10_000, "chipmunk", 20, "physics"),
    "physics-rain": Case("rain", 10_000, "chipmunk", 20, "physics"),
    "physics-swarm": Case("swarm", 10_000, "chipmunk", 5, "physics"),
    "physics-crowd": Case("crowd", 2_000, "chipmunk", 2, "circles", 301),
    "physics-heap": Case("heap", 2_000, "chipmunk", 2, "circles", 241),
    "physics-pyramid": Case("pyramid", 2_016, "chipmunk box2d", 2, "rigid"),
    "physics-tumbler": Case("tumbler", 1_500, "chipmunk box2d", 2, "rigid", 301),
    "physics-chains": Case("chains", 3_000, "chipmunk box2d", 2, "rigid", 601),
    "start": Case("sprites", 1, "love", 4),
}


def peer_command(peer: str, case: Case, scratch: Path) -> list:
    if peer == "love":
        return ["love", HERE / "peers/love", case.love_scene or case.scene]
    if peer in ("lua5.4", "luajit"):
        return [peer, HERE / f"scenes/{case.scene}.lua"]
    program = scratch / peer
    if not program.exists():
        subprocess.run(["sh", "-c", BUILDS[peer] + ' -o "$0"', program], cwd=HERE / "peers", check=True)
    return [program]


def play(rig: Rig, mode: str, case: Case, side: str, frames: int, work: bool = False) -> tuple[float, str]:
    """The milliseconds that one whole process takes, and the last line that it prints."""
    arguments = [case.kind, case.count]
    if side == OURS:
        command = rig.scene_command(mode, case.scene, frames, [*arguments, frames] if work else arguments)
    else:
        last = [HERE / "scenes/ball.png"] if side == "sdl_software" else ["work"] * work
        command = [*peer_command(side, case, rig.scratch), *arguments, frames, *last]
    start = time.perf_counter()
    output = rig.run(command, mode).output
    return (time.perf_counter() - start) * 1000, output.strip().rpartition("\n")[2]


def measure(rig: Rig, mode: str, case: Case, sides: list[str], frames: int) -> dict[str, float]:
    """The median milliseconds of each side."""
    samples: dict[str, list[float]] = {side: [] for side in sides}
    for _ in range(ROUNDS):
        for side, times in samples.items():
            short = min(play(rig, mode, case, side, case.short)[0] for _ in range(2))
            times.append(short if mode == "start" else
                         (play(rig, mode, case, side, frames)[0] - short) / (frames - case.short))
    return {side: max(statistics.median(times), 0.001) for side, times in samples.items()}


def report(rig: Rig, name: str, case: Case) -> bool:
    family = name.split("-")[0]
    mode = MODE_OF_FAMILY.get(family, family)
    frames = case.frames or (41 if family == "cpu" else 121)
    sides = [*case.peers.split(), OURS]
    times = measure(rig, mode, case, sides, frames)
    ours = times.pop(OURS)
    ratio = min(times.values()) / ours
    peers = "  ".join(f"{peer:12} {milliseconds:8.2f} ms" for peer, milliseconds in times.items())
    print(f"{name:18} n={case.count:<7} {peers}  {OURS} {ours:7.2f} ms  {ratio:5.2f}x  (target {case.target}x)",
          flush=True)
    if case.scene in SCENES_WITH_WORK:
        for side in sides:
            print(f"  {side:9} {play(rig, mode, case, side, frames, work=True)[1]}", flush=True)
    return ratio >= case.target
