<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE assessment PUBLIC "-//Carnegie Mellon University//DTD Inline Assessment 1.4//EN" "http://oli.web.cmu.edu/dtd/oli_inline_assessment_1_4.dtd">
<assessment id="organelles-check">
  <title>Inside a Cell: check yourself</title>
  <question id="q1">
    <body>
      <p>Match each job with the organelle that does it.</p>
      <ul>
        <li>Packages proteins for delivery: <input_ref input="job1"/></li>
        <li>Digests worn-out cell parts: <input_ref input="job2"/></li>
        <li>Makes sugar using light: <input_ref input="job3"/></li>
      </ul>
    </body>
    <fill_in_the_blank id="job1" shuffle="true">
      <choice value="a">Golgi apparatus</choice>
      <choice value="b">lysosome</choice>
      <choice value="c">chloroplast</choice>
    </fill_in_the_blank>
    <fill_in_the_blank id="job2" shuffle="true">
      <choice value="a">Golgi apparatus</choice>
      <choice value="b">lysosome</choice>
      <choice value="c">chloroplast</choice>
    </fill_in_the_blank>
    <fill_in_the_blank id="job3" shuffle="true">
      <choice value="a">Golgi apparatus</choice>
      <choice value="b">lysosome</choice>
      <choice value="c">chloroplast</choice>
    </fill_in_the_blank>
    <part id="p1">
      <skillref idref="organelles-skill-1"/>
      <response input="job1" match="a" score="1"><feedback><p>Correct.</p></feedback></response>
      <response input="job1" match="*" score="0"><feedback><p>Not that one.</p></feedback></response>
    </part>
    <part id="p2">
      <skillref idref="organelles-skill-1"/>
      <response input="job2" match="b" score="1"><feedback><p>Correct.</p></feedback></response>
      <response input="job2" match="*" score="0"><feedback><p>Not that one.</p></feedback></response>
    </part>
    <part id="p3">
      <skillref idref="organelles-skill-1"/>
      <response input="job3" match="c" score="1"><feedback><p>Correct.</p></feedback></response>
      <response input="job3" match="*" score="0"><feedback><p>Not that one.</p></feedback></response>
    </part>
  </question>
</assessment>
