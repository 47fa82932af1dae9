"""What a packed game pays for recording its player's run."""
import os
import sys

from rig import Rig

GAME = """
g.InitCanvasStatic("recording", 200, 200)
local first
for i = 1, {figures} do
  first = g.AgregarFigura(g.Figura{{ tipo = "cuadrado",
    transform = g.Transform{{ x = i % 190, y = i // 190 % 190, anchura = 2, altura = 2 }} }})
end
function g.updateListener() first.transform.x = math.random(190) end
g.Animar()
"""


def processor_seconds(rig: Rig, command: list) -> float:
    _, status, usage = os.wait4(rig.start(command).pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime


def recording(rig: Rig) -> None:
    """Processor time of a frame in a window at 60 a second, start-up included: the best of three runs of 5 s."""
    frames = 300
    for figures in (100, 10_000, 100_000):
        folder = rig.scratch / f"recording{figures}"
        folder.mkdir()
        (folder / "main.lua").write_text(GAME.format(figures=figures))
        times = {}
        for name, options in (("with", []), ("without", ["--no-recording"])):
            rig.run([rig.engine, "pack", folder, "-o", folder / f"{name}.zip", *options])
            command = [rig.engine, folder / f"{name}.zip", "--renderer", "cpu", "--frames", frames]
            times[name] = min(processor_seconds(rig, command) for _ in range(3)) / frames * 1000
        print(f"{figures} figures: {times['with']:.2f} ms a frame, and {times['without']:.2f} without recording",
              flush=True)
