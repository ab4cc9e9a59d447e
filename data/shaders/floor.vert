// One triangle over the whole picture, carrying the ray through each pixel.
uniform mat4 unproject;

out vec3 v_origin;
out vec3 v_ray;
out float v_height;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  vec4 near = unproject * vec4(corner, -1.0, 1.0);
  vec4 far = unproject * vec4(corner, 0.5, 1.0);

  v_origin = near.xyz / near.w;
  v_ray = far.xyz / far.w - v_origin;
  v_height = corner.y * 0.5 + 0.5;
  gl_Position = vec4(corner, 0.0, 1.0);
}
