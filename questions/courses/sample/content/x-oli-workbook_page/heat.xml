<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE workbook_page PUBLIC "-//Carnegie Mellon University//DTD Workbook Page MathML 3.8//EN" "http://oli.web.cmu.edu/dtd/oli_workbook_page_mathml_3_8.dtd">
<workbook_page id="heat">
  <head>
    <title>Heat and How It Travels</title>
    <objref idref="heat-objective"/>
  </head>
  <body>
    <p><term>Temperature</term> is a measure of the average kinetic energy of the particles in a substance.
      <term>Heat</term> is energy that flows from one object to another because their temperatures differ.
      Left to itself, heat always flows from the warmer object to the cooler one. Two objects are in
      <term>thermal equilibrium</term> when they have reached the same temperature, so that no net heat
      flows between them.</p>
    <p>Materials differ in how quickly they warm up. <term>Specific heat capacity</term> is the energy
      needed to raise the temperature of one kilogram of a substance by one degree Celsius. Water has a high
      specific heat capacity, so the sea warms and cools more slowly than the land, and coasts have milder
      winters than places far inland.</p>
    <section>
      <title>Ways in which heat travels</title>
      <body>
        <p>Heat leaves a warm object in several ways:</p>
        <ul>
          <li><term>Conduction</term> is the transfer of heat by direct contact, as particles collide with their
            neighbors. It makes the handle of a metal spoon hot in a pot of soup.</li>
          <li><term>Convection</term> is the transfer of heat by the movement of a liquid or gas. Warm air rises
            because it is less dense than the cool air around it.</li>
          <li><term>Radiation</term> is the transfer of heat by electromagnetic waves. It needs no matter to
            travel through, so it is how the Sun warms the Earth.</li>
          <li><term>Evaporative cooling</term> is the loss of heat from a liquid as its fastest molecules escape
            as vapor. It is how sweating cools the skin.</li>
        </ul>
        <p>Metals conduct heat well because their free electrons carry energy quickly. Wool and foam conduct
          heat poorly because they trap pockets of still air.</p>
      </body>
    </section>
  </body>
</workbook_page>
