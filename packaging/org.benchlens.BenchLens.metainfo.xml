<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.benchlens.BenchLens</id>
  <name>BenchLens</name>
  <summary>See what got faster or slower, and whether it is real</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      BenchLens compares benchmark results of GPU libraries and neural-network inference. Open a folder of
      measurements, pick a reference and the runs to compare with it, and see:
    </p>
    <ul>
      <li>Performance and speedup plots, with intervals</li>
      <li>A significance test and a verdict for every case</li>
      <li>The differences between the machines</li>
      <li>The layers of a network in which the time went</li>
    </ul>
    <p>Charts and tables can be exported, and the command line does the same work without a display.</p>
  </description>
  <launchable type="desktop-id">benchlens.desktop</launchable>
  <provides>
    <binary>benchlens</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
