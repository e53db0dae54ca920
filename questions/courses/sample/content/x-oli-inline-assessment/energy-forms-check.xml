<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE assessment PUBLIC "-//Carnegie Mellon University//DTD Inline Assessment 1.4//EN" "http://oli.web.cmu.edu/dtd/oli_inline_assessment_1_4.dtd">
<assessment id="energy-forms-check">
  <title>Forms of Energy: check yourself</title>
  <question id="q1">
    <body><p>A 2 kg ball flies at 3 m/s. Its kinetic energy is <input_ref input="answer"/> joules.</p></body>
    <numeric id="answer"/>
    <part id="p1">
      <skillref idref="energy-forms-skill-2"/>
      <response input="answer" match="9" score="1">
        <feedback><p>Correct. Half of 2, times 3 squared, is 9.</p></feedback>
      </response>
      <response input="answer" match="*" score="0"><feedback><p>Square the speed first.</p></feedback></response>
    </part>
  </question>
</assessment>
