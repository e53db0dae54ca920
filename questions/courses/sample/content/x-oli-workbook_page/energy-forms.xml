<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page MathML 3.8//EN" "http://oli.web.cmu.edu/dtd/oli_workbook_page_mathml_3_8.dtd">
<workbook_page id="energy-forms" xmlns:wb="http://oli.web.cmu.edu/activity/workbook/"
    xmlns:m="http://www.w3.org/1998/Math/MathML">
  <head>
    <title>Forms of Energy</title>
    <objref idref="energy-forms-objective"/>
  </head>
  <body>
    <p>Energy is the ability to do work, and it is measured in joules. It takes several forms:</p>
    <ul>
      <li><term>Kinetic energy</term> is the energy that an object has because it is moving.</li>
      <li><term>Gravitational potential energy</term> is the energy that an object stores because of its
        height.</li>
      <li><term>Elastic potential energy</term> is the energy stored in an object that is stretched or
        squeezed, such as a drawn bow.</li>
      <li><term>Chemical energy</term> is the energy that a substance, such as food or fuel, can release by
        reacting.</li>
      <li><term>Nuclear energy</term> is the energy released when the nuclei of atoms split or fuse.</li>
    </ul>
    <p>The <term>law of conservation of energy</term> states that energy is never created or destroyed, only
      transferred or changed in form. As an apple falls, its gravitational potential energy becomes kinetic
      energy.</p>
    <section>
      <title>Calculating energy</title>
      <body>
        <p>The kinetic energy of an object depends on its mass <em style="italic">m</em> and its speed <em
          style="italic">v</em>:</p>
        <formula>
          <m:math>
            <m:msub><m:mi>E</m:mi><m:mi>k</m:mi></m:msub><m:mo>=</m:mo>
            <m:mfrac><m:mn>1</m:mn><m:mn>2</m:mn></m:mfrac>
            <m:mi>m</m:mi><m:msup><m:mi>v</m:mi><m:mn>2</m:mn></m:msup>
          </m:math>
        </formula>
        <p>Doubling the mass doubles the kinetic energy. Doubling the speed makes the kinetic energy four times
          as large, because the speed is squared. That is why a fast car needs a much longer distance to stop
          than a slow one.</p>
        <p><term>Work</term> is the energy transferred when a force moves an object through a distance.
          <term>Power</term> is the rate at which energy is transferred, and it is measured in watts.
          <term>Efficiency</term> is the fraction of the energy supplied to a machine that comes out in a useful
          form. No real engine is perfectly efficient, because some energy always escapes as heat.</p>
      </body>
    </section>
    <wb:inline idref="energy-forms-check" purpose="didigetthis"/>
  </body>
</workbook_page>
