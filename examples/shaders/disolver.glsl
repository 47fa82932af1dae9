// Burns the picture away as `avance` goes from 0 to 1.
uniform float avance;

vec4 efecto(vec2 uv) {
  vec2 cell = floor(uv * tamano / 4.0);
  float left = fract(sin(dot(cell, vec2(12.9, 78.2))) * 437.5) * 0.4 + uv.y * 0.6 - avance;
  vec4 own = muestra(uv);
  return vec4(left < 0.08 ? vec3(1.0, 0.6, 0.1) : own.rgb, left < 0.0 ? 0.0 : own.a);
}
