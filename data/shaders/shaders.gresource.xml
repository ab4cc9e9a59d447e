<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/footing/Footing/shaders">
    <file>backdrop.vert</file>
    <file>block.frag</file>
    <file>block.vert</file>
    <file>capsule.frag</file>
    <file>capsule.vert</file>
    <file>daylight.frag</file>
    <file>flesh.frag</file>
    <file>floor.frag</file>
    <file>floor.vert</file>
    <file>painted-skin.frag</file>
    <file>ruler.frag</file>
    <file>shadow.frag</file>
    <file>shadow.vert</file>
    <file>skin-shadow.frag</file>
    <file>skin-shadow.vert</file>
    <file>skin.frag</file>
    <file>skin.vert</file>
    <file>sky.frag</file>
  </gresource>
</gresources>
