// What reaches the speakers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, it } from "node:test";
import { until } from "./browser.mjs";
import { open, play, useBrowser } from "./common.mjs";

const PITCH = 441;
const tone = (type, rate) =>
  execFileSync("sox", [
    "-V1",
    "-n",
    "-r",
    rate,
    "-b",
    "16",
    "-t",
    type,
    "-",
    "synth",
    "2",
    "sine",
    `${PITCH}`,
    "vol",
    "0.5",
  ]);

const long = execFileSync("sox", ["-V1", "-n", "-c", "2", "-t", "ogg", "-", "synth", "30", "sine", "300"]);

// Runs in the page first: keeps the left channel of all that is played, as the audio thread renders it.
function listen() {
  const worklet = `registerProcessor("tap", class extends AudioWorkletProcessor {
    process([[left]]) { this.port.postMessage(left ?? new Float32Array(128)); return true; }
  })`;
  const connect = AudioNode.prototype.connect;
  window.samples = [];
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      window.audio = this.context;
      audio.audioWorklet.addModule(URL.createObjectURL(new Blob([worklet], { type: "text/javascript" }))).then(() => {
        const tap = new AudioWorkletNode(audio, "tap", { numberOfOutputs: 0 });
        tap.port.onmessage = ({ data }) => samples.push(...data);
        connect.call(this, tap);
      });
    }
    return connect.call(this, target);
  };
}

// The samples from the first sound on, once `seconds` of them are loud.
async function hear(tab, seconds) {
  await until("sound", () =>
    tab.run((count) => samples.filter((sample) => Math.abs(sample) > 0.05).length > count, seconds * 44100),
  );
  return tab.run(() => samples.slice(samples.findIndex((sample) => sample !== 0)));
}

// A pure tone's next sample follows from the last two. A click is a sample that does not.
function loudestClick(samples) {
  const factor = 2 * Math.cos((2 * Math.PI * PITCH) / 44100);
  return samples
    .slice(2)
    .reduce((most, sample, at) => Math.max(most, Math.abs(sample - factor * samples[at + 1] + samples[at])), 0);
}

function commonestPeriod(samples) {
  const rises = [...samples.keys()].filter((at) => samples[at - 1] < 0.01 && samples[at] >= 0.01);
  const periods = rises
    .slice(1)
    .map((at, index) => at - rises[index])
    .sort((a, b) => a - b);
  return periods[periods.length >> 1];
}

describe("sound", () => {
  useBrowser();

  for (const [name, rate, script] of [
    ["tone.wav", "44100", `g.Sonido{ src = "tone.wav", bucle = true }:Reproducir()`],
    ["tone.aiff", "22050", `g.Sonido{ src = "tone.aiff", bucle = true, canal = "voces" }:Reproducir()`],
    ["tone.flac", "48000", `g.Musica("tone.flac")`],
    ["tone.ogg", "32000", `g.Musica("tone.ogg")`],
    ["tone.mp3", "44100", `g.Musica("tone.mp3")`],
  ]) {
    it(`starts at the first click, and plays ${name} in tune`, async () => {
      const tab = await play(script, { files: { [name]: tone(name.slice(5), rate) }, before: listen });
      assert.equal(await tab.run(() => typeof audio), "undefined");
      await tab.click(10, 10);
      const samples = await hear(tab, 0.5);
      assert.equal(commonestPeriod(samples), 100);
      assert.ok(Math.abs(samples.reduce((a, b) => Math.max(a, b)) - 0.5) < 0.08);
    });
  }

  it("has no click, even when a frame takes half a second", async () => {
    const tab = await play(
      `g.Sonido{ src = "tone.wav", bucle = true }:Reproducir()
      function g.textListener() local start = os.clock(); while os.clock() < start + 0.5 do end; print("stalled") end`,
      { files: { "tone.wav": tone("wav", "44100") }, before: listen },
    );
    await tab.press("Enter");
    await hear(tab, 1);
    await tab.press("KeyS", "s");
    await tab.line("stalled");
    const samples = (await hear(tab, 3)).slice(1000); // The tap may have joined in mid-wave.
    assert.ok(
      samples.some((_, at) => samples[at] === 0 && samples[at + 1] === 0 && samples[at + 1000] === 0),
      "a gap",
    );
    assert.ok(loudestClick(samples) < 0.02, `${loudestClick(samples)}`);
  });

  it("goes on through a frame that loads for a second", async () => {
    const copies = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`${at}.ogg`, long]));
    const tab = await play(
      `g.Sonido{ src = "tone.wav", bucle = true }:Reproducir()
      function g.textListener()
        local start, count = os.clock(), 0
        while os.clock() < start + 1 and count < 40 do g.Sonido(count .. ".ogg"); count = count + 1 end
        print("loaded")
      end`,
      { files: { "tone.wav": tone("wav", "44100"), ...copies }, before: listen },
    );
    await tab.press("Enter");
    await hear(tab, 0.5);
    await tab.run(() => {
      const start = AudioBufferSourceNode.prototype.start;
      window.blocks = { inFrames: 0 };
      AudioBufferSourceNode.prototype.start = function (time) {
        blocks.inFrames += new Error().stack.includes("wasm");
        start.call(this, time);
      };
    });
    await tab.press("KeyS", "s");
    await tab.line("loaded");
    assert.ok((await tab.run(() => blocks.inFrames)) > 3);
  });

  it("is heard for the click that starts it, and not for what came before", async () => {
    const tab = await play(
      `local beep = g.Sonido("tone.wav")
      for _ = 1, 5 do beep:Reproducir{ tono = 4 } end
      g.Despues(1.5, function() print("over") end)
      function g.pointerListener(_, _, _, pulsado) if pulsado then beep:Reproducir() end end
      g.Animar()`,
      { files: { "tone.wav": tone("wav", "44100") }, before: listen },
    );
    await tab.line("over");
    await tab.click(200, 150);
    assert.ok((await hear(tab, 0.5)).every((sample) => Math.abs(sample) < 0.55));
  });

  it("pauses while its tab is hidden", async () => {
    const tab = await play(`g.Musica("tone.wav")`, { files: { "tone.wav": tone("wav", "44100") }, before: listen });
    await tab.click(10, 10);
    await hear(tab, 0.1);
    await open("about:blank");
    await until("silence", () => tab.run(() => audio.state === "suspended"));
    await tab.run(() => void (samples.length = 0));
    await tab.show();
    await hear(tab, 0.1);
  });
});
