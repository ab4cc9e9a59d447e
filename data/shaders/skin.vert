// Its vertices come posed.
layout(location = 0) in vec4 position; // and how far it is dimmed
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 tint;

uniform mat4 view_projection;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec3 v_tint;
out float v_dim;

void main() {
  v_position = position.xyz;
  v_dim = position.w;
  v_normal = normal;
  v_uv = uv;
  v_tint = tint.rgb;
  gl_Position = view_projection * vec4(position.xyz, 1.0);
}
