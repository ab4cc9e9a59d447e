// For the shaders that take the figure's shadow. shadow.frag draws it as it falls on `underfoot`.
uniform sampler2D shadows;
uniform vec3 underfoot; // a plane: its rise along X and Z, and its height
uniform vec2 slant;
uniform float reach;
uniform float shadow_strength;
uniform float shadow_share; // of the map's width that was drawn on

vec3 daylight(vec3 point) {
  float above = point.y - dot(underfoot, vec3(point.xz, 1.0));
  vec2 spot = point.xz + slant * above;
  vec3 shade = textureLod(shadows, shadow_share * (spot / (2.0 * reach) + 0.5), 0.0).rgb;

  shade.r *= 1.0 - smoothstep(0.01, 0.05, above - shade.b);
  shade.g *= 1.0 - smoothstep(0.02, 0.05, abs(above));
  shade *= shadow_strength * (1.0 - smoothstep(0.8, 1.0, max(abs(spot.x), abs(spot.y)) / reach));
  return (1.0 - shade.r * vec3(0.31, 0.30, 0.26)) * (1.0 - 0.5 * shade.g);
}
