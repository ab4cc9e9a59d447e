// Red is the sun's shadow, which blurs with height. Green is the dark where flesh meets the floor.
// Blue is the height of what casts the shadow, which cannot fall on anything higher.
in vec2 v_floor;
flat in vec4 v_from;
flat in vec4 v_to;

uniform vec2 slant;

out vec4 pixel;

vec4 nearest_ball(vec3 point, vec3 a, vec3 b) {
  float t = dot(point - a, b - a) / max(dot(b - a, b - a), 1e-12);

  return mix(v_from, v_to, clamp(t, 0.0, 1.0));
}

vec3 cast_down(vec4 ball) {
  return vec3(ball.x + slant.x * ball.y, 0.0, ball.z + slant.y * ball.y);
}

void main() {
  vec3 point = vec3(v_floor.x, 0.0, v_floor.y);
  vec4 caster = nearest_ball(point, cast_down(v_from), cast_down(v_to));
  float blur = 0.25 * caster.w + 0.06 * caster.y + 1e-5;
  float sun = 1.0 - smoothstep(caster.w - blur, caster.w + blur, distance(point, cast_down(caster)));
  vec4 near = nearest_ball(point, v_from.xyz, v_to.xyz);
  float contact = 1.0 - smoothstep(0.8, 2.6, distance(point, near.xyz) / max(near.w, 1e-7));

  pixel = vec4(sun / (1.0 + 0.9 * caster.y), contact * contact, sun > 0.0 ? caster.y : 0.0, 1.0);
}
