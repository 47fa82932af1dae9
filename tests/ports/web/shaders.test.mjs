// Games' shaders, through WebGL 2.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { play, showing, useBrowser } from "./common.mjs";
import { ROOT } from "./site.mjs";

const FILES = {
  "ball.png": readFileSync(join(ROOT, "assets/ball.png")),
  "uv.glsl": `\ufeff#version 300 es\r\n// Año\r\nprecision mediump float;\r\nuniform float color;
    vec4 efecto(vec2 uv) { return vec4(step(0.5, uv), color, 1.0); }`,
  "swap.glsl": "vec4 efecto(vec2 uv) { return muestra(uv).gbra; }",
  "mirror.glsl": "vec4 efecto(vec2 uv) { return muestra(vec2(1.0 - uv.x, uv.y)); }",
  "alpha.glsl": "uniform sampler2D map; vec4 efecto(vec2 uv) { return vec4(texture(map, uv).aaa, 1.0); }",
  "bad.glsl": "vec4 efecto(vec2 uv) {\n\n  return nothing;\n}",
};

const SCENE = `
  g.InitCanvasStatic("", 200, 100)
  g.fondo = "#102030"
  local function add(tipo, transform, padre)
    return g.AgregarFigura(g.Figura{ tipo = tipo, padre = padre, transform = g.Transform(transform) })
  end
  local function build()
    add("cuadrado", { anchura = 40, altura = 40, sombreador = g.Sombreador("uv.glsl", { color = 0.2 }) })
    local group = add("grupo", { x = 50, anchura = 40, altura = 40, sombreador = g.Sombreador("mirror.glsl") })
    add("cuadrado", { anchura = 10, altura = 10, relleno = "red", sombreador = g.Sombreador("swap.glsl") }, group)
    local alpha = g.Sombreador("alpha.glsl", { map = g.Imagen("ball.png") })
    add("cuadrado", { y = 50, anchura = 40, altura = 40, sombreador = alpha })
  end
  function g.keyListener(tecla, pulsada)
    if tecla == "b" and pulsada then build() end
    if tecla == "c" then g.sombreador = g.Sombreador("swap.glsl") end
    if tecla == "e" and pulsada then print(select(2, pcall(g.Sombreador, "bad.glsl")):match("bad.glsl:%d+")) end
  end`;

const SHADED = [
  [5, 5, "#000033"],
  [35, 5, "#ff0033"],
  [5, 35, "#00ff33"],
  [85, 5, "#0000ff"],
  [55, 5, "#102030"],
  [20, 70, "#ffffff"],
  [0, 50, "#000000"],
];

describe("a shader", () => {
  useBrowser();

  it("shades figures, groups and the canvas, and comes back with a lost context", async () => {
    const tab = await play(`${SCENE} build()`, { files: FILES, size: [200, 100] });
    await showing(tab, ...SHADED);
    await tab.press("KeyC", "c");
    await showing(tab, [35, 5, "#0033ff"], [85, 5, "#00ff00"], [55, 5, "#203010"]);
    await tab.run(async () => {
      const canvas = document.querySelector("canvas");
      const loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
      await Promise.all([event("webglcontextlost"), loser.loseContext()]);
      await Promise.all([event("webglcontextrestored"), loser.restoreContext()]);
    });
    await showing(tab, [35, 5, "#0033ff"], [85, 5, "#00ff00"], [20, 70, "#ffffff"]);
    tab.faults = tab.faults.filter((fault) => !/CONTEXT_LOST_WEBGL/.test(fault));
  });

  it("can be made in play, and names the line of a mistake", async () => {
    const tab = await play(SCENE, { files: FILES, size: [200, 100] });
    await tab.press("KeyB", "b");
    await showing(tab, ...SHADED);
    await tab.press("KeyE", "e");
    await tab.line("bad.glsl:3");
    assert.deepEqual(tab.errors, []);
  });
});
