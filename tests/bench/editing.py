"""What is felt while making a game: reloading, rewinding, loading, idling and memory."""
import os
import re
import resource
import shutil
import statistics
import sys
import time
from pathlib import Path

from rig import HERE, Rig

FUNCTION = """function M.step{0}(a, b)
  local result = {{ name = "step {0}", value = a }}
  if a > b then
    result.value = a * SPEED + {0}
  else
    result.value = b - SPEED
  end
  return result, function() return result.value end
end

"""


FIGURES = """for i = 1, {figures} do
  local transform = g.Transform{{ x = i % 100 * 8, y = i // 100 * 8, anchura = 6, altura = 6, relleno = "#{crowd:06x}" }}
  list[i] = g.AgregarFigura(g.Figura{{ tipo = "cuadrado", transform = transform, rigido = g.Rigido(0), vida = 3 }})
end
{extra}
local mark = g.AgregarFigura(g.Figura{{ tipo = "circulo", transform = g.Transform{{ x = 400, y = 400, radio = 90, relleno = "#{mark:06x}" }} }})
function g.updateListener()
  list[1].transform.x = M.step1(g.contador % 9, 1).value
  for i = #world + 1, {tables} do world[i] = {{ x = i, y = -i }} end
  {paint}
end
"""


def game_source(edit: str, colour: int, figures: int, tables: int = 0, scene: bool = False, played: bool = False) -> str:
    """Some 2,000 lines, with a figure of the given colour in the middle of the window. `edit` says what else follows it."""
    body = FIGURES.format(
        figures=figures, tables=tables, crowd=colour if edit == "every figure" else 0x8080, mark=0 if edit == "a function" else colour,
        extra='g.AgregarFigura(g.Figura{ tipo = "grupo", transform = g.Transform() })\n' * (colour if edit == "a new figure" else 0),
        paint=f'mark.transform.relleno = "#{colour:06x}"' if edit == "a function" else "")
    if played:
        loop, rest = body.split("\nend\n", 1)
        rest = rest.replace("  list[1]", "  if not list[1] then return end\n  list[1]").replace("radio = 90", "radio = 90, plano = 1")
        body = f"g.Despues(0, function() {loop} end end)\n{rest}"
    if scene:
        body = (f'g.Escena("a", function() {body} end)\n'
                f'g.Escena("b", function() g.Despues(0, function() for i = 1, {tables} do world[i] = {{ x = i, y = -i }} end '
                'g.CambiarEscena("a") end) end)\ng.CambiarEscena("b")\n')
    return ("local M, SPEED, list, world = {}, 2, {}, {}\n" + "".join(FUNCTION.format(index) for index in range(200))
            + body + "g.Animar()\n")


def resident_bytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def time_saves(rig: Rig, saves: int, pause: float, edit: str, **size) -> tuple[list[float], list[int]]:
    """Milliseconds from each save to its colour on the screen, and the memory after it."""
    main, times, memory, game = rig.scratch / "main.lua", [], [], None
    for colour in range(1, saves + 2):
        source = game_source(edit, colour, **size)
        start = time.perf_counter()
        main.write_text(source)
        game = game or rig.start([rig.engine, main])
        while rig.centre_pixel() != colour:
            if game.poll() is not None or time.perf_counter() > start + 20:
                game.kill()
                sys.exit(f"the edit never showed: {game.stdout.read()}")
            time.sleep(0.0005)
        times.append((time.perf_counter() - start) * 1000)
        time.sleep(pause)
        memory.append(resident_bytes(game.pid))
    game.terminate()
    game.wait()
    return times[1:], memory[1:]


# By game: what takes it into the middle of play, and edits as a file, a text and another.
PLAYED_GAMES = {
    "roguelike": ("""
        require("rules.dungeon").begin(5)
        g.CambiarEscena("play")
        for _ = 1, 40 do g.Esperar(0.03) require("spec.bot").turn() end""", {
        "a function": ("view/hud.lua", '"Level "', '"Rank "'),
        "a message that is in the log": ("rules/combat.lua", '"You %s the', '"You %s a'),
        "an item": ("rules/items.lua", "attack = 5", "attack = 6"),
        "the live monsters": ("rules/bestiary.lua", "health = 9", "health = 12"),
    }),
    "survivors": ("""
        g.CambiarEscena("play")
        g.Esperar(0.1)
        require("run").health, require("run").level = 1e6, 99
        require("night").send({ "zombie", "bat" }, 500)
        g.Esperar(1)""", {
        "a function": ("hud.lua", '"Level "', '"Rank "'),
        "a constant": ("hero.lua", "SPEED = 80", "SPEED = 90"),
        "the live monsters": ("kinds.lua", "health = 14,", "health = 20,"),
    }),
}


def reload_games(rig: Rig) -> None:
    """From the save to the line that acknowledges it. The first save also parses the game and analyses the trace."""
    for name, (opening, edits) in PLAYED_GAMES.items():
        folder = Path(shutil.copytree(HERE.parents[1] / "examples" / name, rig.scratch / name))
        with open(folder / "main.lua", "a") as main:
            main.write(f'local function open() {opening}\n  io.stderr:write("ready\\n") end\n'
                       "g.Rutina(function() g.Esperar(0.1) open() end)\n")
        game = rig.start([rig.engine, "--renderer", "cpu", "--seed", 5, folder])

        def wait_for(word: str) -> None:
            if not any(word in line for line in iter(game.stdout.readline, "")):
                sys.exit(f"examples/{name} ended before it said '{word}'")

        wait_for("ready")
        for edit, (file, old, new) in edits.items():
            source, times = (folder / file).read_text(), []
            if old not in source:
                sys.exit(f"examples/{name}/{file} no longer has {old}")
            for save in range(8):
                time.sleep(0.4)
                start = time.perf_counter()
                (folder / file).write_text(source if save % 2 else source.replace(old, new))
                wait_for("reloaded")
                times.append((time.perf_counter() - start) * 1000)
            print(f"reload of {edit} in examples/{name}: median {statistics.median(times):.0f} ms, "
                  f"first {times[0]:.0f} ms", flush=True)
        game.terminate()
        game.wait()


def reload(rig: Rig) -> None:
    for edit, size in (
        ("a function", {"figures": 100}), ("one figure", {"figures": 100}),
        ("a function", {"figures": 100, "tables": 300_000}), ("a function", {"figures": 100, "tables": 3_000_000}),
        ("one figure", {"figures": 100, "tables": 300_000}), ("one figure", {"figures": 100, "tables": 300_000, "scene": True}),
        ("a function", {"figures": 10_000}), ("one figure", {"figures": 10_000}), ("every figure", {"figures": 10_000}),
        ("a new figure", {"figures": 10_000}), ("every figure", {"figures": 10_000, "scene": True}),
        ("a function", {"figures": 10_000, "played": True}), ("every figure", {"figures": 10_000, "played": True}),
        ("a function", {"figures": 100_000}), ("one figure", {"figures": 100_000}),
    ):
        times, _ = time_saves(rig, 9, 0.307 + size["figures"] * 5e-6 + size.get("tables", 0) * 2e-7, edit, **size)
        print(f"reload of {edit}, 2,000 lines, {size}: save to screen, median {statistics.median(times):.0f} ms, "
              f"worst {max(times):.0f} ms", flush=True)


def reload_memory(rig: Rig) -> None:
    _, memory = time_saves(rig, 1000, 0, "one figure", figures=100)
    print("memory after 100, 500 and 1,000 reloads:", *(f"{memory[count - 1] / 1e6:.1f} MB" for count in (100, 500, 1000)))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def reload_cost(rig: Rig) -> None:
    """Headless, so without checkpoints. Processor time, the best of five runs in turns."""
    games = [(kind, [1000, HERE / "scenes/developing.lua", "--", kind]) for kind in ("top-level", "played", "figures", "spawning")]
    games.append(("survivors", [1200, "examples/survivors", "--", "horde"]))
    for name, arguments in games + [(game, [36000, f"examples/{game}"]) for game in ("platformer", "shooter")]:
        runs = {"on": [], "off": []}
        for _ in range(5):
            for mode, options in (("on", []), ("off", ["--no-reload"])):
                start = children_seconds()
                outcome = rig.run([rig.engine, "--headless", "--seed", 1, *options, "--frames", *arguments])
                runs[mode].append((children_seconds() - start, outcome.peak_bytes, float(outcome.output or 0)))
        on, off = ([min(column) for column in zip(*runs[mode])] for mode in ("on", "off"))
        print(f"{name}, reload on against off: {on[0] / off[0]:.2f} times the {off[0]:.2f} s, {on[1] / off[1]:.2f} times the "
              f"{off[1] / 1e6:.0f} MB; a change of scene {on[2]} against {off[2]} ms", flush=True)


def figure_memory(rig: Rig) -> None:
    for label, scene, name in (("figure", "crowd", "resting"), ("figure with a body", "layouts", "sparse")):
        small, large = (rig.run(rig.scene_command("headless", scene, 2, [name, count])).peak_bytes
                        for count in (100, 1_000_100))
        print(f"peak memory of a {label}, among a million: {(large - small) / 1e6:.0f} bytes")
    for game in ("classic/ball", "breakout", "platformer"):
        peak = rig.run([rig.engine, "--renderer", "cpu", "--frames", 120, f"examples/{game}"]).peak_bytes
        print(f"peak memory of examples/{game} on the CPU renderer: {peak / 1e6:.1f} MB")


def idle(rig: Rig) -> None:
    def busy_seconds(pid: int) -> float:
        return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9

    game = rig.start([rig.engine, "examples/classic/ball"])
    time.sleep(2.5)
    before = busy_seconds(game.pid)
    time.sleep(4)
    print(f"a still scene with its animation running: {(busy_seconds(game.pid) - before) / 4:.2%} of a core")
    game.terminate()
    game.wait()


def map_loading(rig: Rig) -> None:
    for kind in ("tmx", "json"):
        output = rig.run(rig.scene_command("headless", "tile_map", 1, [1000, 1, kind])).output
        print(f"a 1,000 x 1,000 map as {kind}: {output.strip()}")
    for count in (1000, 10000):
        output = rig.run(rig.scene_command("headless", "map_objects", 1, [count, rig.scratch])).output
        print(f"a map of {count:,} objects with classes: {output.strip()}")


def files(rig: Rig) -> None:
    for label, options in (("Lua's own io", ["--no-reload"]), ("recorded", ["--record", rig.scratch / "files.replay"])):
        scene = rig.scratch / "files.lua"  # Beside the file that it writes, which a recording then holds whole.
        scene.write_bytes((HERE / "scenes/files.lua").read_bytes())
        output = rig.run([rig.engine, "--headless", *options, scene, "--", rig.scratch / "lines.txt"]).output
        print(f"files, {label}: {output.strip()}")


def crossings(rig: Rig) -> None:
    print(rig.run(rig.scene_command("headless", "crossings", 1, [])).output, end="")


def searches(rig: Rig) -> None:
    print(rig.run(rig.scene_command("headless", "searches", 1, [])).output, end="")


def rewind(rig: Rig) -> None:
    print(rig.run([rig.engine, "test", HERE / "rewind.lua"]).output, end="")


def clicks(rig: Rig) -> None:
    print("clicks:", re.search(r"[^\n]* ms", rig.run([rig.engine, "test", HERE / "clicks.lua"]).output).group())


CASES = {
    "reload": reload,
    "reload-games": reload_games,
    "reload-memory": reload_memory,
    "reload-cost": reload_cost,
    "memory": figure_memory,
    "idle": idle,
    "map-loading": map_loading,
    "files": files,
    "crossings": crossings,
    "searches": searches,
    "rewind": rewind,
    "clicks": clicks,
}


def report(rig: Rig, _name: str, case) -> None:
    case(rig)
    sys.stdout.flush()
