<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE assessment PUBLIC "-//Carnegie Mellon University//DTD Inline Assessment 1.4//EN" "http://oli.web.cmu.edu/dtd/oli_inline_assessment_1_4.dtd">
<assessment id="relationships-check">
  <title>Living Together: check yourself</title>
  <question id="q1">
    <body><p>Why does a grassland support far fewer foxes than rabbits?</p></body>
    <short_answer id="answer"/>
    <part id="p1">
      <skillref idref="relationships-skill-1"/>
      <response input="answer" match="*" score="1"/>
      <explanation>Rabbits use up most of the energy that they eat, so little of it reaches the foxes.</explanation>
    </part>
  </question>
</assessment>
