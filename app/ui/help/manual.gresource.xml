<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lifebridge/Lifebridge/manual">
    <file compressed="true">README.md</file>
    <file compressed="true">docs/architecture.md</file>
    <file compressed="true">docs/bus.md</file>
    <file compressed="true">docs/challenge.md</file>
    <file compressed="true">docs/command-line.md</file>
    <file compressed="true">docs/connection.md</file>
    <file compressed="true">docs/editing.md</file>
    <file compressed="true">docs/engine.md</file>
    <file compressed="true">docs/exhibition.md</file>
    <file compressed="true">docs/figures.md</file>
    <file compressed="true">docs/formats.md</file>
    <file compressed="true">docs/glossary.md</file>
    <file compressed="true">docs/hardware.md</file>
    <file compressed="true">docs/installing.md</file>
    <file compressed="true">docs/computing.md</file>
    <file compressed="true">docs/lessons.md</file>
    <file compressed="true">docs/protocol.md</file>
    <file compressed="true">docs/schnellstart.md</file>
    <file compressed="true">docs/scripts.md</file>
    <file compressed="true">docs/setup.md</file>
    <file compressed="true">docs/simulator.md</file>
    <file compressed="true">docs/standalone.md</file>
    <file compressed="true">docs/stored-files.md</file>
    <file compressed="true">docs/teaching.md</file>
    <file compressed="true">docs/tile.md</file>
    <file compressed="true">docs/tile-firmware.md</file>
    <file compressed="true">docs/tile-body.md</file>
    <file compressed="true">docs/tile-programming.md</file>
    <file compressed="true">docs/troubleshooting.md</file>
    <file compressed="true">docs/unterricht.md</file>
    <file compressed="true">docs/window.md</file>
    <file compressed="true">docs/your-own-rule.md</file>
    <file compressed="true">docs/windows.md</file>
    <file compressed="true">docs/worksheets.md</file>
    <file compressed="true">docs/your-own-sketch.md</file>
    <file>docs/images/exhibition.png</file>
    <file>docs/images/tile-backplane.png</file>
    <file>docs/images/tile-board.png</file>
    <file>docs/images/tile-body.png</file>
    <file>docs/images/tile-carrier.png</file>
    <file>docs/images/window.png</file>
  </gresource>
</gresources>
