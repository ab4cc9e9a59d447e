in vec3 v_position;
in vec3 v_normal;
in vec3 v_tint;

uniform vec3 colour;
uniform vec3 underfoot; // a plane: its rise along X and Z, and its height

out vec4 pixel;

void main() {
  pixel = light_up(colour * v_tint, face_eye(v_normal), v_position,
                   v_position.y - dot(underfoot, vec3(v_position.xz, 1.0)));
}
