"""What every case needs: the engine, a screen of its own and a scratch folder."""
import mmap
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent

# cpu: no GPU. feed: OpenGL into Mesa's no-op driver, which leaves the processor's share of a GPU frame.
MODES = {
    "cpu": ["--uncapped", "--renderer", "cpu"],
    "feed": ["--uncapped", "--renderer", "gpu"],
    "headless": ["--headless"],
    "start": ["--uncapped"],
}


class Outcome(NamedTuple):
    output: str
    peak_bytes: int


class Rig:
    def __init__(self, engine: Path):
        self.engine = engine

    def __enter__(self):
        self._folder = tempfile.TemporaryDirectory()
        self.scratch = Path(self._folder.name)
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24", "-fbdir", self.scratch],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self._display = ":" + self._server.stdout.readline().strip()
        with open(self.scratch / "Xvfb_screen0", "rb") as screen:
            self._screen = mmap.mmap(screen.fileno(), 0, prot=mmap.PROT_READ)
        return self

    def __exit__(self, *_):
        self._server.terminate()
        self._server.wait()
        self._folder.cleanup()

    def environment(self, mode: str) -> dict:
        # With its thread on, the no-op driver hoards replaced buffers, and LÖVE pays for the page faults.
        extra = {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"} if mode == "feed" else {}
        return dict(os.environ, DISPLAY=self._display, SDL_AUDIODRIVER="dummy", XDG_DATA_HOME=str(self.scratch), **extra)

    def start(self, command: list, mode: str = "cpu", **variables) -> subprocess.Popen:
        return subprocess.Popen([str(word) for word in command], env=self.environment(mode) | variables,
                                cwd=HERE.parents[1], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def run(self, command: list, mode: str = "cpu", **variables) -> Outcome:
        process = self.start(command, mode, **variables)
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{Path(command[0]).name} exited {process.returncode}: {output.strip()[:600]}")
        return Outcome(output, usage.ru_maxrss * 1024)

    def scene_command(self, mode: str, scene: str, frames: int, arguments: list, *options) -> list:
        return [self.engine, *MODES[mode], *options, "--frames", frames, HERE / f"scenes/{scene}.lua", "--", *arguments]

    def centre_pixel(self) -> int:
        """0xRRGGBB, from the XWD file in which Xvfb keeps its screen."""
        header = struct.unpack_from(">20I", self._screen)
        offset = header[0] + 12 * header[19] + 450 * header[12] + 700 * 4
        return struct.unpack_from("=I", self._screen, offset)[0] & 0xFFFFFF
