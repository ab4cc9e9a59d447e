in vec3 v_position;
in float v_above; // what the feet tread on
in vec3 v_normal;
flat in vec4 v_colour;

uniform int style; // 0 lit, 1 ghost, 2 flat

out vec4 pixel;

void main() {
  vec3 n = normalize(v_normal);
  float edge = 1.0 - clamp(dot(n, to_eye), 0.0, 1.0);

  if (style == 2)
    pixel = v_colour;
  else if (style == 1)
    pixel = vec4(v_colour.rgb, v_colour.a * (0.4 + 1.3 * edge * edge));
  else
    pixel = light_up(v_colour.rgb * v_colour.rgb, n, v_position, v_above);
}
