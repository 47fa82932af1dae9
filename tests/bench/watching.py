"""What the watcher costs a still scene, and how soon it takes a save, with the system's events and without."""
import os
import statistics
import time
from pathlib import Path

from editing import resident_bytes
from rig import Rig

GAME = """
local word = "{word}"
g.InitCanvasStatic("watching", 200, 200)
local next_file = 1
function g.updateListener()
  if next_file > {files} then return end
  for i = next_file, {files} do g.LeerArchivo(("rooms/%d/%d.txt"):format(i // 100, i)) end
  next_file = {files} + 1
  print("ready") io.stdout:flush()
end
function g.reloadListener() print("shown " .. word) io.stdout:flush() end
g.Animar()
"""


def busy_share(pid: int, seconds: float) -> float:
    def busy() -> int:
        return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir())

    before = busy()
    time.sleep(seconds)
    return (busy() - before) / 1e9 / seconds


def measure(rig: Rig, files: int) -> None:
    """A write through a hard link in another folder sends no event, as on a network. Until the first is found, the
    watcher relies on events; from then on it polls."""
    folder = rig.scratch / f"watching{files}"
    for index in range(1, files + 1):
        (folder / f"rooms/{index // 100}").mkdir(parents=True, exist_ok=True)
        (folder / f"rooms/{index // 100}/{index}.txt").write_text("room")
    main, link = folder / "main.lua", rig.scratch / f"link{files}"
    main.write_text(GAME.format(word="start", files=files))
    os.link(main, link)
    game = rig.start([rig.engine, main])

    def wait_for(line: str) -> None:
        while game.stdout.readline() not in (line + "\n", ""):
            pass

    def save(path: Path, word: str) -> float:
        start = time.perf_counter()
        path.write_text(GAME.format(word=word, files=files))
        wait_for("shown " + word)
        return (time.perf_counter() - start) * 1000

    wait_for("ready")
    print(f"{files} files: {resident_bytes(game.pid) / 1e6:.1f} MB")
    for label, path in (("with events", main), ("without", link)):
        first, times = save(path, label), []
        for index in range(9):
            time.sleep(0.7 + index * 0.017)
            times.append(save(path, f"{label} {index}"))
        time.sleep(2)
        print(f"  {label}: first save {first:.0f} ms, then median {statistics.median(times):.0f} ms and worst "
              f"{max(times):.0f} ms; still, {busy_share(game.pid, 4):.2%} of a core", flush=True)
    game.terminate()
    game.wait()


def watching(rig: Rig) -> None:
    for files in (10, 1000, 10_000):
        measure(rig, files)
