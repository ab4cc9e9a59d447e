in vec2 v_spot;

uniform vec3 sky_top;
uniform vec3 sky_bottom;
uniform float picture_height;
uniform vec3 ground;
uniform vec4 ink; // of the grid
uniform float cell;
uniform vec2 phase; // of the grid, which stays put while the scene's origin follows the figure
uniform float fade_radius;
uniform float pixel_scale;

out vec4 pixel;

// Lines a pixel wide at whole numbers, which fade before they can shimmer.
float lines(vec2 at, vec2 per_pixel) {
  vec2 cover = 1.0 - min(abs(fract(at + 0.5) - 0.5) / (per_pixel * pixel_scale + 1e-9), 1.0);

  cover *= 1.0 - min(per_pixel * 5.0, 1.0);
  return max(cover.x, cover.y);
}

void main() {
  vec3 sky = mix(sky_bottom, sky_top, gl_FragCoord.y / picture_height);
  vec2 at = (v_spot + phase) / cell;
  vec2 per_pixel = fwidth(at);
  float presence = 1.0 - smoothstep(0.15, 1.0, length(v_spot) / fade_radius);
  float grid = max(0.45 * lines(at, per_pixel), lines(at / 5.0, per_pixel / 5.0));
  // A figure that has gone down below the floor takes its shadow along.
  float has_left = smoothstep(0.0, 0.04, -underfoot.z);
  vec3 light = mix(daylight(vec3(v_spot.x, 0.0, v_spot.y)), vec3(1.0), has_left);
  vec3 colour = mix(ground, ink.rgb, ink.a * grid) * light;

  pixel = vec4(mix(sky, colour, presence), 1.0);
}
