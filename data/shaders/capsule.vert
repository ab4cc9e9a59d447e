// Stretches a unit mesh into a tapered capsule: two part-spheres and the cone that touches both.
layout(location = 0) in vec4 mesh; // cos and sin around the axis, pole to seam, which end
layout(location = 1) in vec4 from; // centre and radius
layout(location = 2) in vec4 to;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 from_sweep; // draws the capsule out sideways into a slab
layout(location = 5) in vec4 to_sweep;

uniform mat4 view_projection;
uniform vec3 underfoot; // a plane: its rise along X and Z, and its height
uniform bool is_mark; // pressed flat, to the slope of that

out vec3 v_position;
out float v_above;
out vec3 v_normal;
flat out vec4 v_colour;

void main() {
  vec3 span = to.xyz - from.xyz;
  float len = length(span);
  vec3 axis = len > 1e-7 ? span / len : vec3(0.0, 1.0, 0.0);
  vec3 sideways = cross(axis, cross(from_sweep.xyz + to_sweep.xyz, axis));
  vec3 other = cross(axis, abs(axis.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0));
  vec3 u = normalize(length(sideways) > 1e-7 ? sideways : other);
  vec3 sweep = mix(from_sweep.xyz, to_sweep.xyz, mesh.w) * clamp(100.0 * mesh.x, -1.0, 1.0);
  float seam = asin(clamp((from.w - to.w) / max(len, 1e-7), -1.0, 1.0));
  float latitude = mix((mesh.w * 2.0 - 1.0) * 1.5707963, seam, mesh.z);
  vec4 ball = mix(from, to, mesh.w);

  v_normal = cos(latitude) * (mesh.x * u + mesh.y * cross(axis, u)) + sin(latitude) * axis;
  v_position = ball.xyz + sweep + ball.w * v_normal;
  if (is_mark)
    v_position.y = ball.y + dot(underfoot.xy, v_position.xz - ball.xz);
  v_above = v_position.y - dot(underfoot, vec3(v_position.xz, 1.0));
  v_colour = colour;
  gl_Position = view_projection * vec4(v_position, 1.0);
}
