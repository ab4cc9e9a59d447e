<?xml version="1.0" encoding="UTF-8"?>
<!-- Users have values stored under these keys, so none is ever renamed or given another type. -->
<schemalist gettext-domain="footing">
  <schema id="app.footing.Footing" path="/app/footing/Footing/">
    <key name="window-size" type="(ii)">
      <default>(1280, 900)</default>
      <summary>The editor’s width and height when it is not maximised</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the editor is maximised</summary>
    </key>
    <key name="queue-size" type="(ii)">
      <default>(960, 700)</default>
      <summary>The conversion queue’s width and height when it is not maximised</summary>
    </key>
    <key name="queue-maximized" type="b">
      <default>false</default>
      <summary>Whether the conversion queue is maximised</summary>
    </key>

    <key name="queue-setup" type="a{sv}">
      <default>{}</default>
      <summary>The conversion queue’s preset and fields, as they were last left</summary>
    </key>

    <key name="view" type="s">
      <choices>
        <choice value="orbit"/>
        <choice value="front"/>
        <choice value="side"/>
        <choice value="top"/>
      </choices>
      <default>'orbit'</default>
      <summary>Where the camera looks from</summary>
    </key>
    <key name="show-ghost" type="b">
      <default>true</default>
      <summary>Whether the source’s ghost is shown</summary>
    </key>
    <key name="show-onion-skin" type="b">
      <default>false</default>
      <summary>Whether neighbouring frames are shown</summary>
    </key>
    <key name="show-skeleton" type="b">
      <default>false</default>
      <summary>Whether the skeleton is shown through a character’s skin</summary>
    </key>
    <key name="show-flat-rig" type="b">
      <default>false</default>
      <summary>Whether the 2D rig is shown in the front and side views</summary>
    </key>
    <key name="looping" type="b">
      <default>true</default>
      <summary>Whether playback starts again at the end</summary>
    </key>

    <key name="clip-folder" type="s">
      <default>''</default>
      <summary>The URI of the folder where a clip was last opened or saved</summary>
    </key>
    <key name="export-folder" type="s">
      <default>''</default>
      <summary>The URI of the folder that was last exported or converted to</summary>
    </key>
    <key name="rig-folder" type="s">
      <default>''</default>
      <summary>The URI of the folder of the last skeleton or joint map</summary>
    </key>
    <key name="last-character" type="s">
      <default>''</default>
      <summary>The paths of the last character, with semicolons between them</summary>
    </key>
  </schema>
</schemalist>
