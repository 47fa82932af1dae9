// An old monitor: scan lines, and dark corners.
vec4 efecto(vec2 uv) {
  float lines = 0.92 + 0.08 * cos(uv.y * tamano.y * 2.094);
  return vec4(muestra(uv).rgb * lines * (1.0 - dot(uv - 0.5, uv - 0.5)), 1.0);
}
