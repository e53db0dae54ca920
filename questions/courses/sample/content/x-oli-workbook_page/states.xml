<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page MathML 3.8//EN" "http://oli.web.cmu.edu/dtd/oli_workbook_page_mathml_3_8.dtd">
<workbook_page id="states" xmlns:wb="http://oli.web.cmu.edu/activity/workbook/">
  <head>
    <title>States of Matter</title>
    <objref idref="states-objective"/>
  </head>
  <body>
    <p>The state of a substance depends on how fast its particles move and how strongly they attract one
      another. Four states are common in nature:</p>
    <ul>
      <li>A <term>solid</term> keeps both its shape and its volume, because its particles only vibrate about
        fixed positions.</li>
      <li>A <term>liquid</term> keeps its volume but takes the shape of its container, because its particles
        stay close together while sliding past one another.</li>
      <li>A <term>gas</term> spreads out to fill its container, because its neutral particles are far apart
        and move freely.</li>
      <li>A <term>plasma</term> conducts electricity and responds to magnetic fields, because electrons have
        been stripped from its atoms. Stars are made mostly of plasma.</li>
    </ul>
    <p>Gases are easy to compress because there is so much empty space between their particles. Solids and
      liquids can hardly be compressed at all.</p>
    <section>
      <title>Changes of state</title>
      <body>
        <p>Heating or cooling a substance can move it from one state to another without changing what it is made
          of. Each change has its own name:</p>
        <ul>
          <li><term>Melting</term> is the change from a solid to a liquid.</li>
          <li><term>Freezing</term> is the change from a liquid to a solid.</li>
          <li><term>Vaporization</term> is the change from a liquid to a gas.</li>
          <li><term>Condensation</term> is the change from a gas to a liquid, as when dew forms on cool
            grass.</li>
          <li><term>Sublimation</term> is the change from a solid directly to a gas, as when dry ice disappears
            without leaving a puddle.</li>
          <li><term>Deposition</term> is the change from a gas directly to a solid, as when frost grows on a
            cold window.</li>
        </ul>
        <p>The temperature of a pure substance stays constant while it melts, because the added energy goes into
          loosening its particles instead of speeding them up.</p>
      </body>
    </section>
    <wb:inline idref="states-check" purpose="didigetthis"/>
  </body>
</workbook_page>
