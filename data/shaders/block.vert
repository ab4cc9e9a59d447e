// A stair, rung or ramp: its top, then its four sides.
layout(location = 0) in vec4 centre;
layout(location = 1) in vec4 along; // and the thickness
layout(location = 2) in vec4 across; // and the height that it goes down to at most
layout(location = 3) in vec4 colour;

uniform mat4 view_projection;

out vec3 v_position;
out vec2 v_face; // from -1 to 1 between its edges
flat out vec3 v_normal;
flat out vec4 v_colour;

const vec2 corners[6] = vec2[6](vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0),
                                vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0));
const vec2 outwards[5] =
    vec2[5](vec2(0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0));

void main() {
  vec2 corner = corners[gl_VertexID % 6];
  vec2 outward = outwards[gl_VertexID / 6];
  bool is_top = gl_VertexID < 6;
  vec2 at = is_top ? corner : outward + corner.x * vec2(-outward.y, outward.x);

  v_position = centre.xyz + at.x * along.xyz + at.y * across.xyz;
  if (!is_top && corner.y > 0.0)
    v_position.y = min(v_position.y, max(v_position.y - along.w, across.w));
  v_face = corner;
  v_normal = normalize(is_top ? vec3(0.0, 1.0, 0.0) : outward.x * along.xyz + outward.y * across.xyz);
  v_colour = colour;
  gl_Position = view_projection * vec4(v_position, 1.0);
}
