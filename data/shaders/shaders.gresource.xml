<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/footing/Footing/shaders">
    <file>capsule.frag</file>
    <file>capsule.vert</file>
    <file>floor.frag</file>
    <file>floor.vert</file>
    <file>shadow.frag</file>
    <file>shadow.vert</file>
  </gresource>
</gresources>
