// Lays a skin on the shadow map, along the sun's rays.
layout(location = 0) in vec3 position;

uniform vec3 underfoot; // the plane that it falls on: its rise along X and Z, and its height
uniform vec2 slant;
uniform float reach; // from the middle of the map to its edge

out float v_above;

void main() {
  v_above = position.y - dot(underfoot, vec3(position.xz, 1.0));
  gl_Position = vec4((position.xz + slant * max(v_above, 0.0)) / reach, 0.0, 1.0);
}
