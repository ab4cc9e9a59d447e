// How a figure is lit, whether it is flesh or skin.
uniform vec3 to_sun;
uniform vec3 to_eye;
uniform vec3 warning;
uniform vec3 left_out;
uniform vec3 sunk_below; // the plane under which it is in the floor
uniform float pixel_scale;

// Squaring and the square root stand in for the sRGB curve, so that light adds up linearly. `paint`
// is linear already. `above` is the height over what the feet tread on.
vec4 light_up(vec3 paint, vec3 n, vec3 position, float above) {
  float edge = 1.0 - clamp(dot(n, to_eye), 0.0, 1.0);
  // Stripes as well as colour say "under the floor".
  float stripe = step(0.5, fract((gl_FragCoord.x + gl_FragCoord.y) / (9.0 * pixel_scale)));
  vec3 striped = mix(warning, vec3(1.0), 0.28 * stripe);
  bool is_sunk = position.y < dot(sunk_below, vec3(position.xz, 1.0));

  float sun = clamp(dot(n, to_sun) * 0.8 + 0.2, 0.0, 1.0);
  float near_floor = 1.0 - smoothstep(0.0, 0.09, abs(above));
  vec3 sky = mix(vec3(0.27, 0.26, 0.27), vec3(0.52, 0.55, 0.61), n.y * 0.5 + 0.5);
  vec3 light = sky * (1.0 - near_floor * (0.3 - 0.3 * n.y)) + vec3(0.66, 0.62, 0.55) * sun;
  float gloss = max(dot(n, normalize(to_sun + to_eye)), 0.0);

  gloss *= gloss;
  gloss *= gloss;
  gloss *= gloss;
  gloss *= gloss;
  paint = is_sunk ? striped * striped : paint;
  return vec4(sqrt(paint * light + 0.07 * gloss * gloss + 0.07 * edge * edge * edge), 1.0);
}

// For what a clip leaves to other animations.
vec3 dim(vec3 paint, float share) {
  return mix(paint, left_out * left_out, 0.75 * share);
}

// For the inside of a sleeve, or the back of a lock of hair. Many files have their winding wrong.
vec3 face_eye(vec3 normal) {
  vec3 n = normalize(normal);

  return dot(n, to_eye) < -0.35 ? -n : n;
}
