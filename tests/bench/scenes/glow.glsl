uniform float fuerza;

vec4 efecto(vec2 uv) {
  return muestra(uv) + vec4(vec3(fuerza * sin(tiempo + uv.x)), 0.0);
}
