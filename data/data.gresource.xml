<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/footing/Footing">
    <file>samples/character.glb</file>
    <file>samples/ground-sit.bvh</file>
    <file>samples/walk.bvh</file>
  </gresource>
  <gresource prefix="/app/footing/Footing/icons/scalable">
    <file alias="apps/app.footing.Footing.svg">icons/app.footing.Footing.svg</file>
    <file alias="apps/app.footing.Footing-symbolic.svg">icons/app.footing.Footing-symbolic.svg</file>
    <file alias="actions/ft-clean-up-symbolic.svg">icons/ft-clean-up-symbolic.svg</file>
    <file alias="actions/ft-linked-symbolic.svg">icons/ft-linked-symbolic.svg</file>
    <file alias="actions/ft-unlinked-symbolic.svg">icons/ft-unlinked-symbolic.svg</file>
  </gresource>
</gresources>
