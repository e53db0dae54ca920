<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE organization PUBLIC "-//Carnegie Mellon University//DTD Content Organization Simple 2.3//EN" "http://oli.web.cmu.edu/dtd/oli_content_organization_simple_2_3.dtd">
<organization id="introductory-science-default" version="1.0">
  <title>Default Organization</title>
  <description>The whole course, in order.</description>
  <audience>Beginning science students</audience>
  <sequences>
    <sequence id="course" category="content" audience="all">
      <title>Introductory Science</title>
      <unit id="physical-science">
        <title>Physical Science</title>
        <module id="matter">
          <title>Matter</title>
          <item><resourceref idref="atoms"/></item>
          <item><resourceref idref="states"/></item>
        </module>
        <module id="energy">
          <title>Energy</title>
          <item><resourceref idref="energy-forms"/></item>
          <item><resourceref idref="heat"/></item>
        </module>
      </unit>
      <unit id="life-science">
        <title>Life Science</title>
        <module id="cells">
          <title>Cells</title>
          <item><resourceref idref="organelles"/></item>
          <item><resourceref idref="transport"/></item>
        </module>
        <module id="ecosystems">
          <title>Ecosystems</title>
          <item><resourceref idref="relationships"/></item>
          <item><resourceref idref="populations"/></item>
        </module>
      </unit>
    </sequence>
  </sequences>
</organization>
