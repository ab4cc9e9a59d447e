// Covers the part of the shadow map that one capsule can darken.
layout(location = 1) in vec4 from;
layout(location = 2) in vec4 to;
layout(location = 4) in vec4 from_sweep;
layout(location = 5) in vec4 to_sweep;

uniform vec3 underfoot; // the plane that it falls on: its rise along X and Z, and its height
uniform vec2 slant; // how far a shadow moves for each unit of height
uniform float reach; // from the middle of the map to its edge

out vec2 v_floor;
flat out vec4 v_from;
flat out vec4 v_to;

void main() {
  float from_y = from.y - dot(underfoot, vec3(from.xz, 1.0));
  float to_y = to.y - dot(underfoot, vec3(to.xz, 1.0));

  // A slab's shadow is soft enough to pass as a thicker capsule's.
  v_from = vec4(from.x, max(from_y, 0.0), from.z, from.w + 0.5 * length(from_sweep.xyz));
  v_to = vec4(to.x, max(to_y, 0.0), to.z, to.w + 0.5 * length(to_sweep.xyz));

  vec2 a = from.xz + slant * v_from.y;
  vec2 b = to.xz + slant * v_to.y;
  float margin = 2.6 * max(v_from.w, v_to.w) + 0.09 * max(v_from.y, v_to.y);
  vec2 low = min(min(a, b), min(from.xz, to.xz)) - margin;
  vec2 high = max(max(a, b), max(from.xz, to.xz)) + margin;

  v_floor = mix(low, high, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = vec4(v_floor / reach, 0.0, 1.0);
  if (max(from_y + from.w, to_y + to.w) < 0.0)
    gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
