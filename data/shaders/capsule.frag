in vec3 v_position;
in float v_above; // what the feet tread on
in vec3 v_normal;
flat in vec4 v_colour;

uniform int style; // 0 lit, 1 ghost, 2 flat
uniform vec3 to_sun;
uniform vec3 to_eye;
uniform vec3 warning;
uniform vec3 sunk_below; // the plane under which flesh is in the floor
uniform float pixel_scale;

out vec4 pixel;

void main() {
  vec3 n = normalize(v_normal);
  float edge = 1.0 - clamp(dot(n, to_eye), 0.0, 1.0);

  if (style == 2) {
    pixel = v_colour;
    return;
  }
  if (style == 1) {
    pixel = vec4(v_colour.rgb, v_colour.a * (0.4 + 1.3 * edge * edge));
    return;
  }

  // Stripes as well as colour say "under the floor".
  float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / (9.0 * pixel_scale)));
  bool is_sunk = v_position.y < dot(sunk_below, vec3(v_position.xz, 1.0));
  vec3 paint = is_sunk ? mix(warning, vec3(1.0), 0.28 * stripe) : v_colour.rgb;

  // Squaring and the square root stand in for the sRGB curve, so that light adds up linearly.
  float sun = clamp(dot(n, to_sun) * 0.8 + 0.2, 0.0, 1.0);
  float near_floor = 1.0 - smoothstep(0.0, 0.09, abs(v_above));
  vec3 sky = mix(vec3(0.27, 0.26, 0.27), vec3(0.52, 0.55, 0.61), n.y * 0.5 + 0.5);
  vec3 light = sky * (1.0 - near_floor * (0.3 - 0.3 * n.y)) + vec3(0.66, 0.62, 0.55) * sun;
  float gloss = max(dot(n, normalize(to_sun + to_eye)), 0.0);

  gloss *= gloss;
  gloss *= gloss;
  gloss *= gloss;
  gloss *= gloss;
  pixel = vec4(sqrt(paint * paint * light + 0.07 * gloss * gloss + 0.07 * edge * edge * edge), 1.0);
}
