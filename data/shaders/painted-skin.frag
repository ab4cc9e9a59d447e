in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec3 v_tint;
in float v_dim;

uniform vec3 colour;
uniform sampler2D image;
uniform float cutoff;
uniform vec3 underfoot; // a plane: its rise along X and Z, and its height

out vec4 pixel;

void main() {
  vec4 texel = texture(image, v_uv);

  if (texel.a < cutoff)
    discard;
  pixel = light_up(dim(colour * v_tint * texel.rgb, v_dim), face_eye(v_normal), v_position,
                   v_position.y - dot(underfoot, vec3(v_position.xz, 1.0)));
}
