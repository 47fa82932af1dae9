// Sways the picture from side to side, by `fuerza` pixels.
uniform float fuerza;

vec4 efecto(vec2 uv) {
  return muestra(uv + vec2(sin(uv.y * 14.0 + tiempo * 4.0) * fuerza / tamano.x, 0.0));
}
