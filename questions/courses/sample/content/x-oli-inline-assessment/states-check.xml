<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE assessment PUBLIC "-//Carnegie Mellon University//DTD Inline Assessment 1.4//EN" "http://oli.web.cmu.edu/dtd/oli_inline_assessment_1_4.dtd">
<assessment id="states-check">
  <title>States of Matter: check yourself</title>
  <question id="q1">
    <body><p>A mirror fogs up during a hot shower. Which change of state causes this?</p></body>
    <multiple_choice id="answer" select="single" shuffle="true">
      <choice value="a">Sublimation</choice>
      <choice value="b">Condensation</choice>
      <choice value="c">Melting</choice>
      <choice value="d">Vaporization</choice>
    </multiple_choice>
    <part id="p1">
      <skillref idref="states-skill-2"/>
      <response input="answer" match="a" score="0">
        <feedback><p>Sublimation turns a solid into a gas.</p></feedback>
      </response>
      <response input="answer" match="b" score="1">
        <feedback><p>Correct. Water vapor cools on the glass and becomes liquid.</p></feedback>
      </response>
      <response input="answer" match="c" score="0">
        <feedback><p>Nothing solid is turning into a liquid.</p></feedback>
      </response>
      <response input="answer" match="d" score="0">
        <feedback><p>Vaporization makes the vapor, not the droplets.</p></feedback>
      </response>
    </part>
  </question>
</assessment>
