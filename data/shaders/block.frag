in vec3 v_position;
in vec2 v_face;
flat in vec3 v_normal;
flat in vec4 v_colour;

uniform vec4 ink; // of the edges
uniform vec3 to_sun;
uniform float opacity;
uniform float fade_radius;
uniform float pixel_scale;

out vec4 pixel;

void main() {
  vec2 to_edge = (1.0 - abs(v_face)) / (fwidth(v_face) * pixel_scale + 1e-9);
  float edge = 1.0 - smoothstep(0.4, 1.4, min(to_edge.x, to_edge.y));
  float presence = 1.0 - smoothstep(0.4, 1.0, length(v_position.xz) / fade_radius);
  bool is_top = v_normal.y > 0.9;
  vec3 light = is_top ? daylight(v_position) : vec3(0.85 + 0.12 * dot(v_normal, to_sun));
  vec3 solid = mix(v_colour.rgb * light, ink.rgb, 1.6 * ink.a * edge);

  // What can be seen through keeps its own colour at the edges, and darkens what is behind it.
  vec4 sheer = vec4(v_colour.rgb * mix(light * light, vec3(1.0), edge),
                    max(v_colour.a + 0.6 * (1.0 - light.g), edge));

  pixel = v_colour.a < 1.0 ? sheer : vec4(solid, 1.0);
  pixel.a *= opacity * presence;
}
