// Draws a line around whatever is opaque.
uniform vec4 color;

vec4 efecto(vec2 uv) {
  float near = 0.0;
  for (float angle = 0.0; angle < 6.28; angle += 0.785)
    near = max(near, muestra(uv + 3.0 * vec2(cos(angle), sin(angle)) / tamano).a);
  vec4 own = muestra(uv);
  return vec4(mix(color.rgb, own.rgb, own.a), max(own.a, near * color.a));
}
