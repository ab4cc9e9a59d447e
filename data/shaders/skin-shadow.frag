// The colours mean what they do in shadow.frag.
in float v_above;

out vec4 pixel;

void main() {
  float above = max(v_above, 0.0);
  float contact = 1.0 - smoothstep(0.0, 0.03, above);

  pixel = step(-0.01, v_above) * vec4(1.0 / (1.0 + 0.9 * above), contact * contact, above, 1.0);
}
